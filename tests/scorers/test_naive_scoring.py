"""The compiled, factorised scorers against the paper's formulae on dense feature vectors."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import corefkit as ck
from corefkit.errors import SettingsError
from corefkit.features import BASIC_PLUS, Sizes
from corefkit.resolvers import OneBestMargin, SlackMargin, SoftmaxMargin
from corefkit.scorers import AnaphoricityHead, AntecedentHead, Scores
from tests.features.examples import encode, learn
from tests.models import TRAIN, UNITS

VOCABULARY = learn(BASIC_PLUS, TRAIN[:3])
SIZES, CHOICES = VOCABULARY.sizes, encode(VOCABULARY, TRAIN[:1])[1]
SCORERS = [
    *(ck.Linear(), ck.Linear(separate_new=False), ck.G1(**UNITS), ck.G2(**UNITS, hidden_units=5)),
    *(ck.FullyConnected(depth, units=19, mention_units=6) for depth in (1, 2)),
    *(AnaphoricityHead(7), AntecedentHead(35)),
]


def indicators(ids, size):
    return (ids[:, :, None] == np.arange(size)).sum(axis=1).astype(np.float64)


OWN = indicators(CHOICES.mentions, SIZES.mention)
ANAPHOR = OWN[CHOICES.anaphors()]
ANTECEDENT = indicators(CHOICES.antecedents, SIZES.mention)[CHOICES.candidates]
PAIR = indicators(CHOICES.pair_features(), SIZES.pair)


def naive_linear(scorer, weights, pair):
    new, anaphor, antecedent, bias, paired = np.split(weights["cells"][:, 0], np.cumsum([SIZES.mention] * 3 + [1]))
    link = ANAPHOR @ anaphor + ANTECEDENT @ antecedent + pair @ paired[: pair.shape[1]]
    return link, OWN @ (new if scorer.separate_new else anaphor) + bias


def naive_network(scorer, w, pair):
    link, new, layers = np.zeros((len(pair), 1)), np.zeros((len(OWN), 1)), {}
    if "mention" in w:
        h_a = np.tanh(OWN @ w["mention"] + w["mention_bias"])
        new, layers["mention"] = h_a @ w["new_output"].T + w["new_bias"], h_a[CHOICES.anaphors()]
    if "pair" in w:
        sums = ANAPHOR @ w["anaphor"] + ANTECEDENT @ w["antecedent"] + pair @ w["pair"][: pair.shape[1]]
        layers["pair"] = np.tanh(sums + w["pair_bias"])[:, : getattr(scorer, "pair_units", None) or scorer.units]
    if isinstance(scorer, ck.FullyConnected | AnaphoricityHead):
        del layers["mention"]
    if "link_hidden" in w:
        hidden = sum(layer @ w[f"hidden_{name}"] for name, layer in layers.items()) + w["hidden_bias"]
        layers = {"hidden": np.tanh(hidden)}
    link += sum(layer @ w[f"link_{name}"].T for name, layer in layers.items()) + w.get("link_bias", 0)
    return link[:, 0], new[:, 0]


def naive(scorer, weights):
    """In double precision. A pair feature's row is the one that the scorer has given it."""
    pair = PAIR[:, scorer.state().get("pair_owners", [])]
    return (naive_linear if isinstance(scorer, ck.Linear) else naive_network)(scorer, weights, pair)


@pytest.fixture(params=SCORERS, ids=repr)
def scorer(request):
    """With random weights in every row that the choices reach."""
    scorer, rng = request.param, np.random.default_rng(0)
    scorer.initialize(SIZES, rng)
    slopes = Scores(rng.random(len(PAIR), np.float32), rng.random(len(OWN), np.float32))
    for name, (rows, values) in scorer.gradient(CHOICES, slopes).items():
        scorer.weights[name][rows] += rng.normal(0, 0.1, values.shape)
    return scorer


def test_scores(scorer):
    assert_allclose(np.concatenate(scorer.score(CHOICES)), np.concatenate(naive(scorer, scorer.weights)), atol=1e-3)


@pytest.mark.parametrize("loss", [SlackMargin(), OneBestMargin(), SoftmaxMargin()], ids=repr)
def test_the_gradient_of_each_loss_equals_finite_differences(scorer, loss):
    rng = np.random.default_rng(1)
    _, slopes = loss(scorer.score(CHOICES), CHOICES.starts, rng.random(len(PAIR)) < 0.1)
    gradient = scorer.gradient(CHOICES, slopes)
    weights = {name: array.astype(np.float64) for name, array in scorer.weights.items()}
    for name, array in weights.items():
        direction, (rows, values) = rng.standard_normal(array.shape), gradient[name]
        ahead, behind = (naive(scorer, weights | {name: array + step * direction}) for step in (1e-6, -1e-6))
        measured = np.concatenate(slopes) @ (np.concatenate(ahead) - np.concatenate(behind)) / 2e-6
        assert abs((direction[rows] * values).sum() - measured) < 2e-3 * (1 + np.linalg.norm(values))


def test_a_network_starts_sparse_with_biases_of_a_half():
    scorer = ck.G1(mention_units=64, pair_units=64)
    scorer.initialize(Sizes(5000, 5000), np.random.default_rng(0))
    weights = scorer.weights
    for layer in (weights["mention"], np.concatenate([weights[part] for part in ("anaphor", "antecedent", "pair")])):
        assert set(np.count_nonzero(layer, axis=0)) <= {14, 15}  # two of a unit's draws may coincide
        assert layer[layer != 0].std() == pytest.approx(0.25, abs=0.03)
    assert all((array == 0.5).all() for name, array in weights.items() if name.endswith("bias"))
    assert len(scorer.state()["pair"]) < 500


@pytest.mark.parametrize(
    "build", [lambda: ck.G1(pair_units=0), lambda: ck.G2(hidden_units=1.5), lambda: ck.FullyConnected(3)]
)
def test_impossible_sizes_are_refused(build):
    with pytest.raises(SettingsError):
        build()
