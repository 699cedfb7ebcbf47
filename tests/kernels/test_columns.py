import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit_ext import columns

VALUES = ["a", "b", "c", "d", "e"]
CODES = st.lists(st.integers(-1, len(VALUES) - 1)).map(lambda codes: np.array(codes, np.int32))


@given(st.lists(st.sampled_from([None, "a", "b", 3, (1, 2)])))
def test_intern_numbers_values_in_order_of_appearance(items):
    codes, values = columns.intern(items)
    assert values == [item for item in dict.fromkeys(items) if item is not None]
    assert codes.tolist() == [-1 if item is None else values.index(item) for item in items]


@given(CODES, st.sampled_from([np.int32, np.int64]))
def test_take_is_indexing_with_none_for_negative_rows(rows, dtype):
    codes = np.array([7, -1, 3, 3, 0], np.int32)
    assert columns.take(codes, rows.astype(dtype)).tolist() == np.where(rows < 0, -1, codes[rows]).tolist()


@given(CODES)
def test_compact_closes_the_gaps(codes):
    renumbered, kept = columns.compact(codes, len(VALUES))
    assert kept == np.unique(codes[codes >= 0]).tolist()
    assert renumbered.tolist() == np.where(codes < 0, -1, np.searchsorted(kept, codes)).tolist()


@given(CODES)
def test_each_value_is_tested_once(codes):
    asked = []
    flags = columns.test(codes, VALUES, lambda value: asked.append(value) or value in "bd")
    assert flags.tolist() == np.isin(codes, [1, 3]).tolist()
    assert sorted(asked) == [VALUES[code] for code in np.unique(codes[codes >= 0])]


@given(CODES)
def test_translate_looks_values_up(codes):
    expected = np.array([0, 9, 0, 4, 0, -1])[codes]
    assert columns.translate(codes, VALUES, {"b": 9, "d": 4}).tolist() == expected.tolist()


@given(CODES, st.data())
def test_ranges_are_joined(codes, data):
    codes, place = np.abs(codes), st.integers(0, len(codes))
    ranges = data.draw(st.lists(st.tuples(place, place)))
    start, end = np.array(ranges, np.int32).reshape(-1, 2).T.copy()
    expected = ["+".join(np.array(list(VALUES))[codes[a:b]]) for a, b in ranges]
    assert columns.join_ranges(codes, list(VALUES), start, end, "+") == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda bad: columns.take(np.zeros(5, np.int32), bad),
        lambda bad: columns.compact(bad, 5),
        lambda bad: columns.test(bad, VALUES, bool),
        lambda bad: columns.translate(bad, VALUES, {}),
        lambda bad: columns.join_ranges(bad, list(VALUES), bad - 5, bad - 4, " "),
        lambda bad: columns.join_ranges(bad - 5, list(VALUES), bad - 5, bad, " "),
    ],
)
def test_a_code_past_the_end_is_refused(call):
    with pytest.raises(IndexError):
        call(np.array([5], np.int32))
