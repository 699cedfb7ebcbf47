from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from corefkit_ext import pairs, terms
from tests.kernels.arrays import earlier_mentions, integers, owners, runs, starts_of

MENTIONS, FIRST = 40, 3


@pytest.fixture
def table(rng):
    """The arguments that describe runs of candidates."""
    starts, candidates = earlier_mentions(rng, FIRST, MENTIONS)
    return FIRST, starts, candidates, integers(rng, -1, 4, 2, len(candidates))


def sequences(lists, ordered):
    bounds = starts_of(map(len, lists))
    return terms.Sequences(
        np.array([item for items in lists for item in items], np.uint32), bounds[:-1], bounds[1:], ordered
    )


@pytest.fixture
def twins(rng, table):
    """Each term, with a function of the anaphor, the candidate and the pair that gives its value or None."""
    a, b, start = integers(rng, -1, 5, MENTIONS), integers(rng, -1, 5, MENTIONS), integers(rng, 0, 9, MENTIONS)
    end, bins = start + integers(rng, 1, 5, MENTIONS), np.array([0, 1, 1, 2], np.int32)
    occurrence = np.argsort(np.argsort(a, kind="stable")).astype(np.int32)
    strings = [b"", b"ab", b"ba", b"aaba", b"abb"]
    sets = [set(rng.integers(0, 4, rng.integers(4)).tolist()) for _ in range(MENTIONS)]

    def both(value):
        return lambda i, j, p: None if min(a[i], b[j]) < 0 else value(a[i], b[j])

    def nested(i, j, p):
        return start[i] <= start[j] < end[j] <= end[i] or start[j] <= start[i] < end[i] <= end[j]

    def overlap(i, j, p):
        return (1 + (sets[i] <= sets[j]) + 2 * (sets[j] <= sets[i]) if sets[i] & sets[j] else 0) if sets[i] else None

    def match_rank(i, j, p):
        return None if a[i] < 0 else (a[i] == a[j]) * min(3, (a[j:i] == a[i]).sum())

    def distance(i, j, p):
        return None if min(a[i], a[j]) < 0 else bins[min(abs(a[i] - a[j]), 3)]

    return [
        (terms.OfAnaphor(a), lambda i, j, p: None if a[i] < 0 else a[i]),
        (terms.OfAntecedent(b), lambda i, j, p: None if b[j] < 0 else b[j]),
        (terms.Same(a, b), both(lambda mine, theirs: mine == theirs)),
        (terms.MatchRank(a, occurrence, 3), match_rank),
        (terms.Distance(a, bins), distance),
        (terms.Nested(start, end), nested),
        (terms.Given(1), lambda i, j, p: None if table[3][1, p] < 0 else table[3][1, p]),
        (terms.Contains(a, b, sequences(strings, True), False), both(lambda x, y: strings[y] in strings[x])),
        (terms.Contains(a, b, sequences(strings, True), True), both(lambda x, y: strings[x] in strings[y])),
        (terms.Overlap(sequences(sets, False)), overlap),
    ]


def plain_keys(factors, table):
    first, starts, candidates, _ = table
    keys = []
    for p, (i, j) in enumerate(zip(first + owners(starts), candidates, strict=True)):
        values = [(twin(i, j, p), stride) for twin, stride in factors]
        keys.append(None if any(v is None for v, _ in values) else sum(int(v) * stride for v, stride in values))
    return keys


@pytest.mark.parametrize("stride", [5, 2**40], ids=["indexed", "hashed"])
@pytest.mark.parametrize("group_size", [1, 4])
def test_terms_and_their_products_are_counted_and_encoded_as_by_their_twins(rng, table, twins, stride, group_size):
    features = [[(k, 1)] for k in range(len(twins))] + [[(k, stride), (k - 3, 1)] for k in range(len(twins))]
    program = pairs.Program([[(twins[k][0], step) for k, step in feature] for feature in features])
    lookups, expected = [], []
    for number, feature in enumerate(features):
        keys, counts = plain_keys([(twins[k][1], step) for k, step in feature], table), pairs.Counts()
        program.count(number, counts, *table)
        seen = Counter(key for key in keys if key is not None)
        assert counts.at_least(1).tolist() == sorted(seen)
        frequent = counts.at_least(30)
        assert frequent.tolist() == sorted(key for key in seen if seen[key] >= 30)

        rare = 100 * number + 99 if number % 2 else -1
        ids = {key: 100 * number + k for k, key in enumerate(frequent.tolist())}
        lookups.append(pairs.Lookup(frequent, 5 * stride, np.array([-1, rare, *ids.values()], np.int32)))
        expected.append([-1 if key is None else ids.get(key, rare) for key in keys])

    groups = [group.tolist() for group in rng.permutation(len(features)).reshape(-1, group_size)]
    spelled = pairs.spell_pairs(*program.encode(pairs.Bundler(lookups, groups), *table), len(features))
    assert_array_equal(np.sort(spelled), np.sort(np.transpose(expected)))


def test_counts_outgrow_their_table():
    codes, counts = np.arange(3000, dtype=np.int32), pairs.Counts()
    program = pairs.Program([[(terms.OfAntecedent(codes), 7)]])
    for size in (3000, 10):
        program.count(0, counts, 0, starts_of([size]), codes[:size], np.empty((0, size), np.int32))
    assert_array_equal(counts.at_least(1), 7 * codes)
    assert_array_equal(counts.at_least(2), 7 * codes[:10])


@pytest.mark.parametrize(("mentions", "features"), [(0, 1), (2, 1), (2, 0)])
def test_encoding_without_pairs(mentions, features):
    program = pairs.Program([[(terms.OfAnaphor(np.zeros(mentions, np.int32)), 1)]] * features)
    lookup = pairs.Lookup(np.empty(0, np.int64), 1, np.array([-1, -1], np.int32))
    bundler = pairs.Bundler([lookup] * features, [[0]] * features)
    encoded = program.encode(bundler, 0, starts_of([0] * mentions), np.empty(0, np.int32), np.empty((0, 0), np.int32))
    assert pairs.spell_pairs(*encoded, features).shape == (0, features)


@pytest.mark.parametrize(("count", "matches"), [(0, 2), (6, 0), (6, 4)])
def test_list_candidates(rng, count, matches):
    window_start, far = integers(rng, 5, 11, count), np.sort(integers(rng, -1, 5, count, matches))
    starts, candidates = pairs.list_candidates(10, window_start, far)
    expected = [[*sorted(set(far[i]) - {-1}), *range(window_start[i], 10 + i)] for i in range(count)]
    assert [run.tolist() for run in runs(candidates, starts)] == expected


@pytest.mark.parametrize("count", [0, 1, 5, 200])
def test_renumber(rng, count):
    candidates = integers(rng, 40, 90, count)
    for result, expected in zip(pairs.renumber(candidates), np.unique(candidates, return_inverse=True), strict=True):
        assert_array_equal(result, expected)
