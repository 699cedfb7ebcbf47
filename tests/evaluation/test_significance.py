import pytest

from corefkit.errors import CorefkitWarning, SettingsError
from corefkit.evaluation import compare, evaluate
from tests.evaluation.helpers import tokens

KEY = [tokens(range(size), [20, 21]) for size in range(3, 15)]
WORSE = [tokens(range(1, size), [0, 20, 21]) for size in range(3, 15)]


def test_identical_responses_give_a_p_value_of_one():
    differences = compare(KEY, WORSE, WORSE, samples=200).differences.values()
    assert {(each.p_value, each.interval) for each in differences} == {(1, (0, 0))}


def test_a_gain_in_every_document_is_significant():
    conll = compare(KEY, WORSE, KEY, samples=999)["conll"]
    assert (conll.a, conll.b, conll.p_value) == (evaluate(KEY, WORSE).conll, 100, 0.002)
    assert 0 < conll.interval[0] < conll.difference < conll.interval[1]
    assert conll.a_interval[0] < conll.a < conll.a_interval[1]


def test_a_gain_in_one_document_is_not():
    # A sample shows no gain when it misses that document.
    assert compare(KEY, WORSE, KEY[:1] + WORSE[1:])["muc"].p_value == pytest.approx(2 * (11 / 12) ** 12, abs=0.03)


def test_the_seed_fixes_the_result():
    first, again, other = (compare(KEY, WORSE, KEY, samples=50, seed=seed)["lea"] for seed in (1, 1, 2))
    assert first == again != other


def test_one_document_is_no_evidence():
    with pytest.warns(CorefkitWarning, match="too few documents"):
        assert compare(KEY[0], WORSE[0], KEY[0])["conll"].p_value == 1
    with pytest.raises(SettingsError, match="confidence"):
        compare(KEY, KEY, KEY, confidence=95)
