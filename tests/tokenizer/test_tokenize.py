import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.errors import InputError
from corefkit.readers import read
from corefkit.tokenizer import _tokenize, tokenize

PROSE = (
    "Dr. Zoé Müller didn't leave the U.S. until 9:30. \"Who's there?\" Émile asked. She read The Times in a well-lit "
    "café - as I do - and paid $1,200.50 for it. J. R. Okafor's non-profit closed in 1999. It was 'late', they said."
)


def sentences(text):
    document = tokenize(text)
    return [document.phrase(sentence) for sentence in document.sentences]


def outline(text):
    document = tokenize(text)
    straight = str.maketrans("’“”", '\'""')
    return [unicodedata.normalize("NFC", word).translate(straight) for word in document.words], document.sentence_starts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't, won't or cannot.", "I ca n't , wo n't or can not ."),
        ("She’d DON'T they're shouldn't've", "She ’d DO N'T they 're should n't 've"),
        ("the girls' and O'Neill's o'clock", "the girls ' and O'Neill 's o'clock"),
        ("'Stop' in the '90s, get 'em", "' Stop ' in the '90s , get 'em"),
        ("well-known non-profit e-mail 1990-95", "well - known non-profit e-mail 1990 - 95"),
        ("$1,200.50, 3/4, 12% at 9:30 in 1,2", "$ 1,200.50 , 3/4 , 12 % at 9:30 in 1 , 2"),
        ("Mr. Li, Ph.D., e.g. No. 5 etc.", "Mr. Li , Ph.D. , e.g. No. 5 etc."),
        ("I said no. So did I.", "I said no . So did I ."),
        ("(see https://example.org/a_(b)?c=1).", "( see https://example.org/a_(b)?c=1 ) ."),
        ("Mail a.b-c@example.org, or example.com/x.", "Mail a.b-c@example.org , or example.com/x ."),
        ("R&D and/or friend(s) :) #tag @name", "R&D and / or friend(s) :) #tag @name"),
        ("wait...what?! no--yes—ok", "wait ... what ?! no -- yes — ok"),
        ("It ended.Then it began", "It ended . Then it began"),
        ("hi👩‍👩‍👧👍🏽 there", "hi 👩‍👩‍👧 👍🏽 there"),
        ("\ufeffa\x00b\xa0c\ud800d", "a b c \ud800 d"),
    ],
)
def test_tokens(text, expected):
    assert list(tokenize(text).words) == expected.split(" ")


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. Li met J. K. Rao in St. Ives.", "They talked."],
        ["She left the U.S.", "He joined the U.S. Navy."],
        ['"Who?" Helen asked.', '"Me."', "He came in."],
        ["He chose plan B.", "It failed!", "(Nobody minded.)", "Why?"],
        ["It is old.[3][4]", "It is small."],
        ["he left.", "she stayed."],
        ["Well... maybe not."],
        ["1. Mix the flour.", "Then wait."],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "lines",
    [
        ["A heading", "", "and a line"],
        ["Early life", "She was born on a farm near the coast and grew up there."],
        ["Bring:", "- a tent", "- a lamp"],
        ["1. Mix it", "2. Bake it"],
        ["Anna: hello there", "Tom: good morning"],
    ],
)
def test_headings_and_items_are_sentences(lines, line_end):
    assert sentences(line_end.join(lines)) == [line for line in lines if line]


@pytest.mark.parametrize("width", range(12, 90, 3))
def test_wrapping_changes_nothing(width):
    assert outline(textwrap.fill(PROSE, width, break_on_hyphens=False)) == outline(PROSE)


@pytest.mark.parametrize(
    "retyped",
    [
        unicodedata.normalize("NFD", PROSE),
        PROSE.replace("'", "’").replace(' "', " “").replace('"', "”"),
        *(PROSE.replace(" ", space) for space in ("  ", "\t", "\xa0")),
    ],
)
def test_typography_changes_nothing(retyped):
    assert outline(retyped) == outline(PROSE)


@given(st.text(st.characters()) | st.text(" \n\r.'’\"-@:/(s)[1]ntAIw\u0301\u200d😀\ud800"))
def test_any_string_gives_a_sound_document_that_loses_no_letter(text):
    document = tokenize(text, "any")
    assert document.replace() == document
    spans = list(zip(document.char_starts, document.char_ends, strict=True))
    assert [text[start:end] for start, end in spans] == list(document.words)
    assert all(word and not any(map(str.isspace, word)) for word in document.words)
    assert all(left[1] <= right[0] for left, right in pairwise(spans))
    assert [c for c in "".join(document.words) if c.isalnum()] == [c for c in text if c.isalnum()]


@pytest.mark.parametrize("unit", ["a", "a.", "a-", "a@", "'", ". ", "A. ", "\n", "a\n", "www.", "[1]", "1,", "x.com/("])
def test_long_repetitions_end_where_the_text_does(unit):
    """Any of these would take hours if a rule rescanned what it had read."""
    text = "It " + unit * 200_000 + " ends"
    assert tokenize(text).char_ends[-1] == len(text)


def test_refusals(monkeypatch):
    with pytest.raises(InputError, match="not bytes"):
        tokenize(b"text")
    monkeypatch.setattr(_tokenize, "MAX_DOCUMENT_TOKENS", 2)
    with pytest.raises(InputError, match="3 tokens"):
        tokenize("a b c")
    monkeypatch.setattr(_tokenize, "MAX_DOCUMENT_CHARACTERS", 4)
    with pytest.raises(InputError, match="5 characters"):
        tokenize("abcde")


def test_agreement_with_gum(data):
    def tokens(document):
        return set(zip(document.char_starts, document.char_ends, strict=True))

    def sentence_spans(document):
        return {(document.char_starts[start], document.char_ends[end - 1]) for start, end in document.sentences}

    pairs = [(key, tokenize(key.text)) for key in read(data / "ontogum" / "dev.conllu")]
    for spans, floor in ((tokens, 0.99), (sentence_spans, 0.96)):
        shared = sum(len(spans(key) & spans(found)) for key, found in pairs)
        assert 2 * shared / sum(len(spans(key)) + len(spans(found)) for key, found in pairs) > floor
