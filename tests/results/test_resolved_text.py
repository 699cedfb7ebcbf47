from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.document import Document
from corefkit.errors import SettingsError
from corefkit.results import Result
from corefkit.tokenizer import tokenize
from tests.results.markup import marked

LINES = Path(__file__).with_name("resolved_text.tsv").read_text("utf-8").splitlines()
CASES = [line.split("\t") for line in LINES if not line.startswith("#")]


def resolved(markup, tags=None, **options):
    return Result(marked(markup, tags)).resolved_text(**options)


@pytest.mark.parametrize(("markup", "expected"), CASES, ids=[markup for markup, _ in CASES])
def test_without_tags(markup, expected):
    assert resolved(markup) == (marked(markup).text if expected == "=" else expected)


@pytest.mark.parametrize(
    ("markup", "tags", "expected"),
    [
        ("[Ada]1 fell. We saw [her]1 duck.", "NNP VBD . PRP VBD PRP VB .", "Ada fell. We saw Ada duck."),
        ("[Ada]1 fell. We saw [her]1 duck.", "NNP VBD . PRP VBD PRP$ NN .", "Ada fell. We saw Ada's duck."),
        ("[Ada]1 sat by [her]1 door.", "NNP VBD IN PRP NN .", "Ada sat by Ada's door."),
        ("[Ada]1 rang. I let [her]1 know.", "NNP VBD . PRP VBD PRP$ NN .", "Ada rang. I let Ada know."),
        ("[Ada]1 rang. I let [her]1 dog out.", "NNP VBD . PRP VBD PRP$ NN RP .", "Ada rang. I let Ada's dog out."),
        ("[Copper]1 rose. We sold [it]1.", "NN VBD . PRP VBD PRP .", "Copper rose. We sold copper."),
        ("[Apple]1 rose. We sold [it]1.", "NNP VBD . PRP VBD PRP .", "Apple rose. We sold Apple."),
        ("[Omar]1 said [he]1'd put it back.", "NNP VBD PRP VBD VBN PRP RB .", "Omar said Omar had put it back."),
        ("[Sam]1 says [they]1 cut hair.", "NNP VBZ PRP VBP NN .", "Sam says Sam cuts hair."),
        ("[Sam]1 says [they]1 cut hair.", "NNP VBZ PRP VBD NN .", "Sam says Sam cut hair."),
        ("We [protest]1. [It]1 helps.", "PRP VBP . PRP VBZ .", "We protest. It helps."),
        ("I hear [dogs bite]1. [It]1 scares me.", "PRP VBP NNS VBP . PRP VBZ PRP .", "I hear dogs bite. It scares me."),
    ],
)
def test_tags_settle_what_spelling_cannot(markup, tags, expected):
    assert resolved(markup, tags) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("[Mira Voll]1 won. [The cellist]1 bowed. [She]1 left.", "Mira Voll won. Mira Voll bowed. Mira Voll left."),
        ("[Acme]1 grew. We saw [the firm's]1 lab.", "Acme grew. We saw Acme's lab."),
        ("[Acme]1 grew. We saw [the firm]1's lab.", "Acme grew. We saw Acme's lab."),
        ("[Ada]1 won. [The girl, who is six,]1 smiled.", "Ada won. Ada, who is six, smiled."),
        ("[Ada]1, [the winner]1, smiled.", "Ada, the winner, smiled."),
        ("[The winner]1, [Ada]1, smiled.", "The winner, Ada, smiled."),
        ("[Ada]1 is [the winner]1.", "Ada is the winner."),
        ("[Tom]1 rang [Ada]2. [[His]1 sister]2 was out.", "Tom rang Ada. Ada was out."),
        ("Tom bought [a kite]1. [The toy]1 tore.", "Tom bought a kite. The kite tore."),
        ("Prices [rose]1. [The rise]1 hurt, and [it]1 lasted.", "Prices rose. The rise hurt, and the rise lasted."),
    ],
)
def test_other_mentions_on_request(markup, expected):
    assert resolved(markup, pronouns_only=False) == expected


def test_the_caller_chooses_the_main_mention():
    markup = "[A cellist]1 won. [Mira]1 thanked [[her]1 aunts]2 and [their]2 dog."
    first = resolved(markup, main=lambda cluster: cluster[0])
    assert first == "A cellist won. Mira thanked the cellist's aunts and the cellist's aunts' dog."
    written = resolved(markup, main=lambda cluster: "Ms Voll" if len(cluster) == 3 else None)
    assert written == "A cellist won. Mira thanked Ms Voll's aunts and their dog."


@pytest.mark.parametrize("choice", [0, Result(marked("[Bob]1 ran.")).clusters[0][0]])
def test_a_main_mention_from_elsewhere_is_refused(choice):
    with pytest.raises(SettingsError, match="a mention of this text"):
        resolved("[Ada]1 said [she]1 ran.", main=lambda cluster: choice)


@pytest.mark.parametrize("quotes", ['""', "“”", "''", "‘’"])
def test_quoted_speech_can_be_left_as_it_was_said(quotes):
    markup = "[Ada]1 left. {}[She]1's tired,{} said Tom, who knew [her]1.".format(*quotes)
    assert resolved(markup, in_quotes=False) == "Ada left. {}She's tired,{} said Tom, who knew Ada.".format(*quotes)


def test_a_quotation_left_open_ends_with_its_paragraph():
    assert resolved('[Ada]1 said, "Wait.\n\n[She]1 left.', in_quotes=False) == 'Ada said, "Wait.\n\nAda left.'


def test_my_is_not_carried_to_another_speaker():
    words = [["My", "aunt", "left", "."], ["She", "did", "?"]]
    document = Document.from_sentences(words, speakers=["A"] * 4 + ["B"] * 3, clusters=[[(0, 2), (4, 5)]])
    assert Result(document).resolved_text() == "My aunt left. She did?"


def test_whitespace_is_kept_but_not_copied():
    assert resolved("  [The old\nferry]1\tsank.\r\n\r\n[It]1  leaked. ") == (
        "  The old\nferry\tsank.\r\n\r\nThe old ferry  leaked. "
    )


def test_a_long_chain_of_owners_gives_short_names():
    chain = "".join(f"[[His]{n} son]{n + 1} came. " for n in range(1, 1500))
    text = resolved(f"[Tom]1 came. {chain}")
    assert text.startswith("Tom came. Tom's son came. Tom's son's son came.")
    assert max(map(len, text.split(". "))) < 50


WORDS = st.sampled_from(
    [
        "he",
        "her",
        "Her",
        "they",
        "it",
        "my",
        "'s",
        "'d",
        "'",
        "a",
        "the",
        "of",
        "and",
        ",",
        ".",
        '"',
        "-",
        "Ada",
        "dogs",
    ]
)


@given(st.lists(WORDS | st.text(max_size=3), max_size=25).map(" ".join), st.booleans(), st.data())
def test_any_clusters_over_any_text(text, pronouns_only, data):
    document = tokenize(text)
    assert Result(document.replace(clusters=[])).resolved_text() == text
    spans = [(start, end) for end in range(len(document) + 1) for start in range(max(0, end - 5), end)]
    if spans:
        clusters = data.draw(st.lists(st.lists(st.sampled_from(spans), min_size=1, max_size=5), max_size=5))
        result = Result(document.replace(clusters=clusters))
        assert result.resolved_text(main=lambda cluster: None) == text
        rewritten = result.resolved_text(pronouns_only=pronouns_only)
        assert rewritten.startswith(text[: document.char_starts[0]])
        assert rewritten.endswith(text[document.char_ends[-1] :])
        assert all(cluster.main in cluster for cluster in result.clusters)
