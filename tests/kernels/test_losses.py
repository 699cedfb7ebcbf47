import numpy as np
import pytest
from numpy.testing import assert_allclose

from corefkit.errors import SettingsError
from corefkit.resolvers import OneBestMargin, SlackMargin, SoftmaxMargin
from corefkit.scorers import Scores
from tests.kernels.arrays import floats, runs, starts_of

COSTS = FALSE_LINK, FALSE_NEW, WRONG_LINK = 0.5, 1.25, 2.0


def slack_margin(scores, costs):
    return (costs * (1 + scores - scores[costs == 0].max())).max()


def one_best_margin(scores, costs):
    return costs[scores.argmax()] + scores.max() - scores[costs == 0].max()


def softmax_margin(scores, costs):
    return np.logaddexp.reduce(scores + costs) - np.logaddexp.reduce(scores[costs == 0])


TWINS = [
    (SlackMargin(*COSTS), slack_margin),
    (OneBestMargin(*COSTS), one_best_margin),
    (SoftmaxMargin(*COSTS, floor=0), softmax_margin),
]


def total(twin, flat, starts, correct):
    """``flat`` has the scores of the links, then those of "new"."""
    loss = 0.0
    for link, new, right in zip(runs(flat, starts), flat[starts[-1] :], runs(correct, starts), strict=True):
        costs = [*np.where(right, 0, WRONG_LINK), FALSE_NEW] if right.any() else [*[FALSE_LINK] * len(link), 0]
        loss += twin(np.append(link, new), np.array(costs))
    return loss


@pytest.mark.parametrize(("loss", "twin"), TWINS)
@pytest.mark.parametrize(("mentions", "scale"), [(0, 1), (1, 1), (25, 1), (25, 4), (25, 300)])
def test_a_loss_equals_its_twin_and_its_slopes_equal_finite_differences(rng, loss, twin, mentions, scale):
    starts = starts_of(np.arange(mentions) % 6)
    scores = Scores(scale * floats(rng, starts[-1]), scale * floats(rng, mentions))
    correct, flat = rng.random(starts[-1]) < 0.3, np.concatenate(scores, dtype=np.float64)
    value, slopes = loss(scores, starts, correct)
    assert value == pytest.approx(total(twin, flat, starts, correct), rel=1e-5)
    ahead = [total(twin, flat + step, starts, correct) for step in 1e-6 * np.eye(len(flat))]
    assert_allclose(np.concatenate(slopes), (np.array(ahead) - total(twin, flat, starts, correct)) / 1e-6, atol=1e-4)


def test_ties_go_to_the_earliest_link_and_new_comes_last():
    scores, correct = Scores(np.zeros(4), np.zeros(1)), np.array([False, True, False, True])
    for loss in (SlackMargin(1, 1, 1), OneBestMargin()):
        value, slopes = loss(scores, starts_of([4]), correct)
        assert (value, slopes.link.tolist(), slopes.new.tolist()) == (1, [1, -1, 0, 0], [0])


def test_the_floor_gathers_small_slopes_without_losing_them(rng):
    arguments = Scores(8 * floats(rng, 40), floats(rng, 1)), starts_of([40]), np.arange(40) == 7
    (exact_loss, exact), (loss, slopes) = SoftmaxMargin(floor=0)(*arguments), SoftmaxMargin(floor=0.01)(*arguments)
    assert loss == exact_loss
    assert np.abs(slopes.link[slopes.link != 0]).min() >= 0.01
    assert_allclose(np.cumsum(slopes.link), np.cumsum(exact.link), atol=0.01)
    assert 0 < np.count_nonzero(slopes.link) < np.count_nonzero(exact.link)


@pytest.mark.parametrize(("links", "mentions", "labels"), [(2, 1, 3), (3, 2, 3), (3, 1, 2)])
def test_arrays_of_the_wrong_length_never_reach_the_kernel(links, mentions, labels):
    with pytest.raises(SettingsError):
        SlackMargin()(Scores(np.zeros(links), np.zeros(mentions)), starts_of([3]), np.zeros(labels, bool))
