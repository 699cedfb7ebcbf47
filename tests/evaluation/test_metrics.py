from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from corefkit.errors import CorefkitWarning, SettingsError
from corefkit.evaluation import evaluate
from corefkit_ext.assignment import best_matching
from tests.evaluation.helpers import clusterings, document, tokens

pytestmark = pytest.mark.filterwarnings("ignore:every score is zero")
SYMMETRIC = ("mentions", "muc", "bcub", "ceafm", "ceafe", "lea")


def test_figures_worked_by_hand():
    report = evaluate(tokens([0, 1, 2], [3, 4, 5, 6]), tokens([0, 1], [2, 3], [5, 6, 7, 8]))
    assert report.mentions.counts == (6, 7, 6, 8)
    assert report.muc.counts == (2, 5, 2, 5)
    assert report.bcub.counts == pytest.approx((35 / 12, 7, 4, 8))
    assert report.ceafm.counts == (4, 7, 4, 8)
    assert report.ceafe.counts == pytest.approx((1.3, 2, 1.3, 3))
    assert report.blanc.counts == (2, 9, 2, 8, 8, 12, 8, 20)
    assert report.lea.counts == pytest.approx((5 / 3, 7, 8 / 3, 8))
    assert report.conll == pytest.approx((40 + 500 / 11 + 52) / 3)
    assert str(report).endswith("|match:exact|singletons:keep")


def test_a_key_span_in_two_entities_is_credited_to_the_last():
    report = evaluate(tokens([0, 1], [1, 2, 3]), tokens([0, 1], [2, 3]))
    assert report.muc.counts == (1, 3, 1, 2)
    assert report.bcub.counts == pytest.approx((8 / 3, 5, 3.5, 4))
    assert report.ceafe.counts == pytest.approx((1.8, 2, 1.8, 2))


def test_any_number_of_repeated_response_spans_stay_in_their_first_entity():
    assert evaluate(tokens(range(30)), tokens(range(30), range(30))).conll == 100


def test_singletons_can_be_dropped():
    key, response = tokens([0, 1], [2]), tokens([0, 1], [3])
    assert evaluate(key, response).lea.counts == (2, 3, 2, 3)
    assert evaluate(key, response, singletons="drop").conll == 100
    with pytest.raises(SettingsError, match="'keep' or 'drop'"):
        evaluate(key, response, singletons=False)


@pytest.mark.parametrize(
    ("key", "response", "cause"),
    [([], tokens([0]), "key has no"), (tokens([0]), [], "response has no"), (tokens([0]), [[(0, 0)]], "span ends")],
)
def test_a_zero_is_never_silent(key, response, cause):
    with pytest.warns(CorefkitWarning, match=cause):
        assert evaluate(key, response).conll == 0


@pytest.mark.parametrize(
    ("span", "head", "found"),
    [
        ((0, 3), 2, (1, 1, 1)),
        ((1, 3), 2, (0, 1, 1)),
        ((1, 4), 2, (0, 1, 0)),
        ((0, 3), 1, (1, 0, 1)),
        ((0, 2), 1, (0,) * 3),
    ],
)
def test_exact_head_and_partial_matching(span, head, found):
    key = document("the old mill there", [[(0, 3)]], mention_heads={(0, 3): 2})
    response = key.replace(clusters=[[span]], mention_heads={span: head})
    assert tuple(evaluate(key, response, match=way).mentions.counts[0] for way in ("exact", "head", "partial")) == found


def test_heads_come_from_syntax_when_none_are_stated():
    key = document("mills of stone", [[(0, 3)]], parents=[-1, 2, 0], relations=["root", "case", "nmod"])
    assert evaluate(key, document("mills of stone", tokens([0])), match="head").mentions.f1 == 100
    assert evaluate(key, document("mills of stone", tokens([2])), match="head").mentions.f1 == 0
    with pytest.raises(SettingsError, match="no heads"):
        evaluate(tokens([0]), tokens([0]), match="head")


@given(st.lists(st.tuples(clusterings, clusterings), min_size=1, max_size=4), st.randoms())
def test_order_changes_nothing(pairs, random):
    def corpus(side, arrange):
        return arrange(
            [
                document("w " * 15, arrange([arrange(entity) for entity in pair[side]]), str(number))
                for number, pair in enumerate(pairs)
            ]
        )

    before = evaluate(corpus(0, list), corpus(1, list))
    after = evaluate(*(corpus(side, lambda items: random.sample(items, len(items))) for side in (0, 1)))
    for metric in (*SYMMETRIC, "blanc"):
        assert after[metric].counts == pytest.approx(before[metric].counts)


@given(clusterings, clusterings)
def test_swapping_the_sides_swaps_precision_and_recall(one, other):
    forward, backward = evaluate(one, other), evaluate(other, one)
    for metric in SYMMETRIC:
        assert (forward[metric].recall, forward[metric].f1) == pytest.approx(
            (backward[metric].precision, backward[metric].f1)
        )


@given(st.lists(st.lists(st.integers(0, 6), min_size=1, max_size=5), max_size=5), clusterings)
def test_blanc_counts_the_pairs_that_listing_them_gives(key, response):
    def listed(entities):
        within = {frozenset(two) for entity in entities for two in combinations(entity, 2)}
        return within, {frozenset(two) for both in combinations(entities, 2) for two in product(*both)}

    expected = []
    for ours, theirs in zip(listed(tokens(*key)), listed(response), strict=True):
        expected += [len(ours & theirs), len(ours), len(ours & theirs), len(theirs)]
    assert evaluate(tokens(*key), response).blanc.counts == tuple(expected)


@given(st.integers(0, 10**6), st.integers(1, 40), st.integers(1, 40), st.sampled_from([2, 4, 1000]))
def test_the_assignment_agrees_with_scipy(seed, height, width, levels):
    random = np.random.default_rng(seed)
    weights = random.integers(0, levels, (height, width)) / 7 * (random.random((height, width)) < random.random())
    rows, columns = weights.nonzero()
    chosen = best_matching(rows, columns, weights[rows, columns])
    assert len(set(rows[chosen])) == len(set(columns[chosen])) == len(chosen)
    best = weights[linear_sum_assignment(weights, maximize=True)].sum()
    assert weights[rows[chosen], columns[chosen]].sum() == pytest.approx(best)


@pytest.mark.parametrize("edges", [([-1], [0], [1.0]), ([0], [0, 1], [1.0]), ([0], [0], [np.nan])])
def test_the_assignment_refuses_bad_edges(edges):
    with pytest.raises(ValueError, match="rows"):
        best_matching(*edges)


def test_fifty_thousand_mentions_in_one_tangle():
    key = tokens(*(range(start, start + 2) for start in range(0, 50_000, 2)))
    response = tokens(*((start, (start + 1) % 50_000) for start in range(1, 50_000, 2)))
    figures = evaluate(key, response).to_dict()
    assert [figures[metric]["f1"] for metric in ("muc", "bcub", "ceafm", "ceafe", "lea")] == [0, 50, 50, 50, 0]
