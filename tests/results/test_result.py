import io
import json
import pickle

import numpy as np
import pytest

from corefkit.document import Decisions, Document
from corefkit.errors import MissingLayerError
from corefkit.results import Link, Result
from corefkit.tokenizer import tokenize
from tests.results.markup import marked


@pytest.fixture
def predicted():
    decisions = Decisions(
        spans=np.array([[0, 1], [2, 3], [4, 5]], np.int32),
        heads=np.array([0, 2, 4], np.int32),
        antecedents=np.array([-1, -1, 0], np.int32),
        confidence=np.array([1, 0.875, 0.5], np.float32),
        runners_up=np.array([[-2, -2], [0, -2], [1, -1]], np.int32),
        runner_up_confidence=np.array([[0, 0], [0.125, 0], [0.375, 0.125]], np.float32),
    )
    return Result(marked("[Ada]1 met Eve. [She]1 smiled.").replace(decisions=decisions))


def test_mentions_have_token_and_character_offsets():
    result = Result(marked("😀  [The baker]1 locked [her]1 shop."))
    her = result.clusters[0][1]
    assert (her.text, her.start, her.end, her.span, her.start_char, her.end_char) == ("her", 4, 5, (4, 5), 20, 23)
    assert result.text[her.start_char : her.end_char] == "her"


def test_clusters_and_mentions_are_in_the_order_of_the_text():
    document = Document("d", ["a", "b", "c", "d"], clusters=[[(3, 4), (1, 2)], [(2, 3), (0, 1), (2, 3)]])
    assert [[m.text for m in cluster] for cluster in Result(document).clusters] == [["a", "c"], ["b", "d"]]


@pytest.mark.parametrize(
    ("markup", "main"),
    [
        ("[She]1 won. [The cellist]1 is [Mira]1.", "Mira"),
        ("[She]1 won, and [the cellist]1 bowed.", "the cellist"),
        ("[She]1 lost [her]1 bow.", "She"),
        ("[Mira's]1 bow broke, so [Mira]1 left.", "Mira"),
        ("[Voll]1 won. [Mira Voll]1 bowed.", "Mira Voll"),
    ],
)
def test_main_mention(markup, main):
    assert Result(marked(markup)).clusters[0].main.text == main


def test_links(predicted):
    ada, she = predicted.clusters[0]
    assert (ada.antecedent, ada.confidence, ada.runners_up) == (None, 1, ())
    assert (she.antecedent, she.confidence) == (ada, 0.5)
    assert (she.runners_up[0].antecedent.text, she.runners_up[0].confidence) == ("Eve", 0.375)
    assert she.runners_up[1] == Link(None, 0.125)


def test_clusters_from_a_corpus_have_no_links():
    mention = Result(marked("[Ada]1 said [she]1 ran.")).clusters[0][1]
    assert (mention.antecedent, mention.confidence, mention.runners_up) == (None, None, ())


def test_tokens_alone_are_given_a_text():
    sentences = [['"', "Ada", "'s", "late", ",", '"', "I", "said", "."], ["She", "did", "n't", "(", "really", ")", "."]]
    result = Result(Document.from_sentences(sentences, clusters=[[(1, 2), (9, 10)]]))
    assert result.text == "\"Ada's late,\" I said. She didn't (really)."
    assert result.clusters[0][1].start_char == 22
    assert result.document.text is None


def test_a_document_without_clusters_is_refused():
    with pytest.raises(MissingLayerError, match="resolve it first"):
        Result(tokenize("Hello."))


def test_json(predicted):
    assert json.loads(json.dumps(predicted.to_dict())) == {
        "id": "document",
        "text": "Ada met Eve. She smiled.",
        "clusters": [[[0, 3], [13, 16]]],
        "main": [[0, 3]],
        "antecedents": [[None, [0, 3]]],
        "confidences": [[1, 0.5]],
    }


def test_pickling(predicted):
    she = predicted.clusters[0][1]
    copy = pickle.loads(pickle.dumps(predicted))
    assert copy == predicted
    assert copy.to_dict() == predicted.to_dict()
    assert pickle.loads(pickle.dumps(she)).antecedent == she.antecedent


def test_plain_display():
    result = Result(marked("[Tom]1 rang [[his]1 aunt]2. [She]2 told [his]1 dog."))
    assert repr(result) == "<Result: ['Tom', 'his', 'his'], ['his aunt', 'She']>"
    assert str(result) == (
        "[Tom]1 rang [[his]1 aunt]2. [She]2 told [his]1 dog.\n\n1. Tom: Tom | his (×2)\n2. his aunt: his aunt | She"
    )
    assert str(Result(marked(""))) == "No coreference."


def test_the_repr_of_a_long_document_is_short():
    result = Result(marked("".join(f"[Ann]{n % 50} ran. " for n in range(1000))))
    assert len(repr(result)) < 1000
    assert repr(result).endswith("and 12 more], and 40 more>")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stdout", "no_color", "coloured"), [(Terminal, "", True), (Terminal, "1", False), (io.StringIO, "", False)]
)
def test_colour_is_for_terminals(predicted, monkeypatch, stdout, no_color, coloured):
    monkeypatch.setattr("sys.stdout", stdout())
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b[34mAda\x1b[0m" in predicted.highlighted()) == coloured


def test_text_stays_text():
    result = Result(marked('[The <b>"x" & y]1 rang \x07. [It]1 <script>\x1bc'))
    assert not {"\x07", "\x1b"} & set(str(result) + repr(result) + result.to_html())
    assert "<b>" not in result.to_html()
    assert "&lt;script&gt;" in result._repr_html_()


def test_a_page_shows_the_main_mention_and_confidence(predicted):
    page = predicted.to_html()
    assert page.startswith("<!DOCTYPE html>")
    assert 'title="Ada (50%)">She<sub>1</sub></span>' in page
