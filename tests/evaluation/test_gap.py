import pytest

from corefkit.errors import CorefkitWarning, InputError
from corefkit.evaluation import evaluate_gap
from tests.evaluation.helpers import with_text

ROW = {"a": [0, 3], "a_coref": True, "b": [8, 10], "b_coref": False}


def row(id, pronoun, clusters=(), **layers):
    text = f"Kim met Al of Rome and {pronoun} left"
    return with_text(text, text, clusters, id, metadata={"gap": ROW | {"pronoun": [23, 23 + len(pronoun)]}}, **layers)


KEY = [row("1", "she").replace(clusters=None), row("2", "he").replace(clusters=None)]


@pytest.mark.parametrize(("head", "precision", "bias"), [(2, 200 / 3, 2 / 3), (4, 100, 1)])
def test_a_name_is_chosen_by_a_head_within_it(head, precision, bias):
    feminine = row("1", "she", [[(0, 3), (8, 18), (23, 26)]], mention_heads={(2, 5): head})
    report = evaluate_gap(KEY, [feminine, row("2", "he", [[(0, 3), (23, 25)]])])
    assert (report.overall.recall, report.overall.precision, report.bias) == pytest.approx((100, precision, bias))


def test_system_output_files(tmp_path):
    answers = tmp_path / "answers.tsv"
    answers.write_text("1\tTRUE\tfalse\n")
    with pytest.warns(CorefkitWarning, match="without an answer"):
        report = evaluate_gap(KEY, answers)
    assert (report.feminine.f1, report.masculine.f1, report.bias) == (100, 0, None)
    for text, cause in [("1\tTRUE\tFALSE\n2\tyes\n", "answers.tsv:2"), ("9\tTRUE\tFALSE\n", "no row in common")]:
        answers.write_text(text)
        with pytest.raises(InputError, match=cause):
            evaluate_gap(KEY, answers)
