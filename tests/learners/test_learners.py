import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import corefkit as ck
from corefkit.errors import SettingsError
from corefkit.features import BASIC_PLUS, CONJUNCTIONS
from corefkit.resolvers import OneBestMargin
from corefkit.scorers import Rows
from tests.features.examples import encode, learn
from tests.kernels.test_updates import dense_adagrad
from tests.models import TRAIN

SHAPES = {"lower": (8, 19), "upper": (1, 5)}


def start(learner):
    rng = np.random.default_rng(0)
    weights = {name: rng.normal(0, 0.1, shape).astype(np.float32) for name, shape in SHAPES.items()}
    learner.start(weights, {"upper"})
    return weights


def gradients(steps=30):
    """Sparse in rows and within them, and now and then empty."""
    rng = np.random.default_rng(1)
    for step in range(steps):
        gradient = {}
        for name, (height, width) in SHAPES.items():
            rows = np.flatnonzero(rng.random(height) < 0.6)
            gradient[name] = Rows(rows, rng.normal(0, 1, (len(rows), width)) * (rng.random((len(rows), width)) < 0.7))
        yield gradient if step % 4 else {}


def test_adagrad_equals_a_dense_reference():
    learner = ck.AdaGrad(0.3, upper_rate=0.02, l1=0.4)
    weights = start(learner)
    expected = {name: (array.astype(np.float64), 0) for name, array in weights.items()}
    for gradient in gradients():
        learner.step(gradient, 1.0)
        for name, (rows, values) in gradient.items():
            dense = np.zeros(SHAPES[name])
            dense[rows] = values
            expected[name] = dense_adagrad(*expected[name], dense, 0.02 if name == "upper" else 0.3, 0.4)
    for name, array in weights.items():
        assert_allclose(array, expected[name][0], atol=1e-5)
    assert (weights["lower"] == 0).any()


@pytest.mark.parametrize(
    ("learner", "importance"),
    [(ck.MIRA(), np.ones(30)), (ck.Perceptron(), np.ones(30)), (ck.AdaGrad(average=True), np.arange(1, 31))],
)
def test_averaged_weights_equal_the_naive_average(learner, importance):
    weights, history = start(learner), []
    for gradient in gradients():
        learner.step(gradient, 2.0)
        history.append(weights["lower"].copy())
        with learner.averaged():
            assert_allclose(weights["lower"], np.average(history, 0, importance[: len(history)]), atol=1e-5)
        assert_array_equal(weights["lower"], history[-1])
    learner.finish()
    assert_allclose(weights["lower"], np.average(history, 0, importance), atol=1e-5)


@pytest.mark.parametrize(("cost", "right"), [(0.7, None), (3.0, 0), (3.0, 5)])
def test_after_an_uncapped_mira_step_the_margin_equals_the_cost(cost, right):
    vocabulary = learn(BASIC_PLUS + CONJUNCTIONS, TRAIN[:2])
    choices = encode(vocabulary, TRAIN[:1])[1]
    choices = choices._keep_pairs(np.arange(len(choices.mentions)) == 8)
    scorer, learner = ck.Linear(), ck.MIRA(None)
    scorer.initialize(vocabulary.sizes, np.random.default_rng(0))
    scorer.weights["cells"][:] = np.random.default_rng(0).normal(0, 0.1, scorer.weights["cells"].shape)
    learner.start(scorer.weights)

    def options():
        link, new = scorer.score(choices)
        return np.append(link, new[8])

    # The first gradient gives rows to the pair features, whose random weights then count.
    correct, loss = np.arange(8) == right, OneBestMargin(cost, cost, cost)
    scorer.gradient(choices, scorer.score(choices))
    predicted, right = options().argmax(), 8 if right is None else right
    assert predicted != right
    value, slopes = loss(scorer.score(choices), choices.starts, correct)
    learner.step(scorer.gradient(choices, slopes), value)
    assert options()[right] - options()[predicted] == pytest.approx(cost, abs=1e-4)


@pytest.mark.parametrize(("learner", "size"), [(ck.MIRA(None), 2), (ck.MIRA(0.5), 0.5), (ck.Perceptron(), 1)])
def test_step_sizes(learner, size):
    weights = {"w": np.zeros((1, 2), np.float32)}
    learner.start(weights)
    learner.step({"w": Rows.dense(np.zeros(2))}, 1.0)
    learner.step({"w": Rows.dense(np.array([3, 4]))}, 50.0)
    assert weights["w"].tolist() == [[-3 * size, -4 * size]]


@pytest.mark.parametrize("build", [lambda: ck.AdaGrad(0), lambda: ck.AdaGrad(l1=-1), lambda: ck.MIRA(0)])
def test_impossible_settings_are_refused(build):
    with pytest.raises(SettingsError):
        build()
