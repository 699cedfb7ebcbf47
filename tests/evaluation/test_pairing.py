import numpy as np
import pytest

from corefkit.errors import CorefkitWarning, InputError
from corefkit.evaluation import analyze, evaluate
from tests.evaluation.helpers import document, tokens, with_text

TEXT = "Ada said that she had left her keys by the door of the shed"
KEY = document(TEXT, tokens([0, 3, 6]))


def test_lists_of_spans_for_one_document_or_many():
    one = tokens([0, 3, 6])
    assert evaluate(one, np.array(one)).conll == evaluate(KEY, one).conll == evaluate([KEY], [one]).conll == 100
    assert evaluate([[], one, one], [[], one, []]).muc.counts == (2, 4, 2, 2)
    with pytest.raises(InputError, match="2 documents and the response 1"):
        evaluate([one, one], [one])
    with pytest.raises(InputError, match="list of entities"):
        evaluate(one, [[0, 3]])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [({"id": "news/a"}, {"id": "a"}), ({"id": "a", "part": 0}, {"id": "x/a"}), ({"id": "a", "part": 2}, {"id": "a_2"})],
)
def test_ids_are_paired_across_formats(ours, theirs):
    assert evaluate(KEY.replace(**ours), KEY.replace(**theirs)).conll == 100


def test_documents_on_one_side_only_warn():
    with pytest.warns(CorefkitWarning) as caught:
        report = evaluate([KEY, KEY.replace(id="lost")], [KEY.replace(id="stray"), KEY])
    assert report.muc.counts == (2, 4, 2, 2)
    assert ["'stray'" in str(caught[0].message), "'lost'" in str(caught[1].message)] == [True, True]


def test_reports_by_document_and_genre():
    keys = [KEY.replace(id="news/a"), KEY.replace(id="b", metadata={"genre": "bio"})]
    report = evaluate(keys, [keys[0], keys[1].replace(clusters=tokens([0, 3]))])
    assert {name: each.muc.recall for name, each in report.by_genre.items()} == {"bio": 50, "news": 100}
    assert list(report.by_document) == ["news/a", "b"]


def test_documents_that_share_a_name_are_reported_apart():
    assert list(evaluate([KEY, KEY], [KEY, KEY]).by_document) == ["story #0", "story #1"]


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (KEY.replace(id="other"), "no document in common"),
        (KEY.replace(clusters=None), "no coreference layer"),
        (document(TEXT.replace("had ", ""), []), "the response reads 'left her.*token 4"),
        (document(TEXT.replace("said ", "") + " .", []), "does not line up.*token 1"),
        ([KEY, KEY], "more than one document named 'story'"),
    ],
)
def test_what_does_not_line_up_is_an_error_that_says_where(response, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(KEY, response)


@pytest.mark.parametrize(("ours", "theirs"), [("door", "Dor"), ("’", "'")])
def test_another_spelling_warns(ours, theirs):
    with pytest.warns(CorefkitWarning, match="spell differently: 1"):
        assert evaluate(*(document(TEXT.replace("door", word), KEY.clusters) for word in (ours, theirs))).conll == 100


def test_other_tokens_are_compared_by_characters():
    text = "Jo-Ann's dog bit  her. It ran."
    key = with_text(text, "Jo-Ann 's dog bit her . It ran .", [[(0, 8), (18, 21)], [(0, 12), (23, 25)]])
    words = "Jo - Ann's dog bit her . It ran ."
    right = with_text(text, words, [[(0, 8), (18, 21)], [(0, 12), (23, 25)]])
    assert evaluate(key, right).conll == 100
    assert evaluate(document(" ".join(key.words), key.clusters), right).conll == 100
    within_a_token = with_text(text, words, [[(3, 8), (18, 21)], [(0, 12), (23, 25)]])
    assert evaluate(key, within_a_token).mentions.counts == (3, 4, 3, 4)
    assert analyze(key, within_a_token).counts["span_error"] == 1
