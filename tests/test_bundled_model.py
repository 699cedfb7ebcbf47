"""The model that ships, on raw text."""

from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import corefkit as ck
from corefkit._archive import BUNDLED_MODEL
from corefkit.evaluation import calibration, evaluate_gap
from corefkit.tokenizer import tokenize

MODEL = ck.load()
STORY = (Path(__file__).parents[1] / "examples" / "story.txt").read_text(encoding="utf-8")
PIECES = [*STORY.split()[:60], " ", " ", " ", "\n", "\n\n", "“", "”", "\0", "\ud800", "e\u0301", "\u200b", "🙂", "'s"]
TEXTS = st.text(st.characters()) | st.lists(st.sampled_from(PIECES), max_size=80).map("".join)


def clusters(text):
    return [[mention.text for mention in cluster] for cluster in MODEL.resolve(text).clusters]


def test_it_fits_the_package():
    assert Path(BUNDLED_MODEL).stat().st_size <= 10_000_000


def test_one_sentence():
    assert clusters("The baker locked her shop.") == [["The baker", "her"]]


def test_a_coordination_is_plural():
    assert clusters("Ivo and Nell rented a boat. They rowed it home.") == [["Ivo and Nell", "They"], ["a boat", "it"]]


@pytest.mark.parametrize("name", ["**Tom**", "{Tom}", '"Tom"', "*Tom*"])
def test_a_mention_takes_both_marks_around_it_or_neither(name):
    assert clusters(f"{name} said he left.") in ([["Tom", "he"]], [[name, "he"]])


def test_a_list_of_texts_is_not_taken_for_tokens():
    with pytest.raises(ck.errors.InputError, match="resolve_many"):
        MODEL.resolve(["Tom said he left.", "Ann said she left."])


@given(TEXTS)
@example("")
@example(STORY.replace(" ", "\u00a0").replace("\n", "\r\n"))
def test_any_string_is_resolved_and_offsets_slice_it(text):
    result = MODEL.resolve(text)
    assert result.text == text
    for cluster in result.clusters:
        assert len(cluster) > 1
        assert all(mention.text == text[mention.start_char : mention.end_char] != "" for mention in cluster)
    assert result.clusters or result.resolved_text() == text


def test_a_text_is_resolved_alike_alone_and_in_a_batch():
    texts = STORY.split("\n\n")
    for text, result in zip(texts, MODEL.resolve_many(texts), strict=True):
        alone, together = MODEL.resolve(text).document, result.document
        assert alone.clusters == together.clusters
        assert alone.decisions.confidence == pytest.approx(together.decisions.confidence, abs=0.001)


def test_a_character_stays_one_entity_through_a_long_text():
    interlude = "Rain fell on a field. A cart stood in a lane. Smoke rose from a chimney. " * 60
    result = MODEL.resolve("\n\n".join(["Nora Quill opened the door, and she smiled.", interlude] * 20))
    assert [mention.text for mention in result.clusters[0]].count("Nora Quill") == 20


@pytest.mark.filterwarnings("ignore:spans that are repeated")
def test_accuracy_floor_from_raw_text(data):
    key = ck.read(data / "ontogum" / "dev.conllu")
    response = MODEL.predict(tokenize(document.text, document.id) for document in key)
    assert ck.evaluate(key, response).conll > 59
    key_words = (ck.Document(document.id, document.words, document.sentence_starts) for document in key)
    assert calibration(key, MODEL.predict(key_words)).links < 0.05


def test_accuracy_floor_on_gap(data):
    key = ck.read(data / "gap" / "gap-validation.tsv")
    assert evaluate_gap(key, MODEL.predict(tokenize(row.text, row.id) for row in key)).overall.f1 > 69
