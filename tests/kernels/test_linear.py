import numpy as np
import pytest
from numpy.testing import assert_allclose

from corefkit_ext.linear import Cells
from tests.kernels.arrays import floats, integers, owners, runs, starts_of

IDS, PAIR_IDS, COLUMNS, ABSENT = 6, 5, 400, -(2**29)
OFFSETS = NEW, ANAPHOR, ANTECEDENT, PAIR, BIAS = 0, IDS, 2 * IDS, 3 * IDS + 1, 3 * IDS
ROWS = PAIR + PAIR_IDS


def design_matrix(slots, mentions, antecedents, prefixes, theirs, starts, candidates, bundle_of, *bundles):
    """How often each option counts each cell: the links, then "new"."""
    bundles, count = runs(bundles[1], bundles[0]), theirs.shape[1]
    options = []
    for i, j, own in zip(owners(starts), candidates, bundle_of, strict=True):
        paired = [slots[id] for bundle in own for id in bundles[bundle]]
        parts = (ANAPHOR, mentions[i]), (ANTECEDENT, antecedents[j]), (PAIR, paired)
        options.append((parts, prefixes[i, count:] + theirs[j]))
    options += [(((NEW, ids), (BIAS, [0])), own[:count]) for ids, own in zip(mentions, prefixes, strict=True)]
    matrix = np.zeros((len(options), ROWS, COLUMNS))
    for cells, (parts, columns) in zip(matrix, options, strict=True):
        for row in (offset + id for offset, ids in parts for id in ids if id >= 0):
            np.add.at(cells[row], [0, *columns[columns > 0]], 1)
    return matrix.reshape(len(options), ROWS * COLUMNS)


@pytest.mark.parametrize("lengths", [[], [0], [0, 1, 4, 0, 9, 30]])
@pytest.mark.parametrize("prefixes", [0, 1, 7])
def test_scores_and_gradient_equal_those_of_the_design_matrix(rng, lengths, prefixes):
    def columns(low, *shape):
        return np.where(rng.random(shape) < 0.2, ABSENT, integers(rng, low, COLUMNS // 2, *shape)).astype(np.int32)

    starts, slots = starts_of(lengths), np.array([1, -1, 0, -1, -1], np.int32)
    arrays = (
        *(integers(rng, -1, IDS, len(lengths), 3), integers(rng, -1, IDS, 4, 3)),
        *(columns(1, len(lengths), 2 * prefixes), columns(0, 4, prefixes)),
        *(starts, integers(rng, 0, 4, starts[-1]), integers(rng, 0, 3, starts[-1], 2)),
        *(starts_of([2, 0, 2], np.int32), np.array([0, 1, 2, 4], np.int32)),
    )
    cells, weights = Cells(COLUMNS, OFFSETS, slots, *arrays), floats(rng, ROWS * COLUMNS, 1)
    assert_allclose(np.concatenate(cells.scores(weights)), design_matrix(slots, *arrays) @ weights[:, 0], atol=1e-4)

    slopes = [floats(rng, count) * (rng.random(count) < 0.8) for count in (starts[-1], len(lengths))]
    named, values, used = cells.gradient(*slopes, slots, 2)
    assert used == (4 if starts[-1] else 2)
    assert sorted(slots[slots >= 0]) == list(range(used)) and slots[[0, 2, 3]].tolist() == [1, 0, -1]
    dense = np.zeros(len(weights))
    dense[named] = values[:, 0]
    assert_allclose(dense, np.concatenate(slopes) @ design_matrix(slots, *arrays), atol=1e-4)
