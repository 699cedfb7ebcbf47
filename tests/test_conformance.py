import numpy as np
import pytest

import corefkit as ck
from corefkit.conformance import check_learner, check_resolver, check_scorer
from corefkit.learners import Adam
from corefkit.scorers import AnaphoricityHead, AntecedentHead, Rows, Scores
from tests.models import KINDS, TRAIN, UNITS, Descent, Sums, has_pronoun, longer, ranker, suffix

SCORERS = [
    ck.Linear(),
    ck.Linear(separate_new=False),
    ck.G1(),
    ck.G1(**UNITS, pretrain=False),
    ck.G2(**UNITS, hidden_units=7),
    ck.FullyConnected(1, units=33, mention_units=5),
    ck.FullyConnected(2, units=33, mention_units=5),
    AnaphoricityHead(9),
    AntecedentHead(21),
    Sums(0.5),
]
LEARNERS = [
    *(ck.AdaGrad(), ck.AdaGrad(average=True), Adam(decay=0.1), Descent()),
    *(ck.MIRA(), ck.MIRA(None, average=False), ck.Perceptron(), ck.Perceptron(average=False)),
]


@pytest.mark.parametrize("scorer", SCORERS, ids=repr)
def test_scorers_conform(scorer):
    check_scorer(scorer)
    assert not hasattr(scorer, "weights")


@pytest.mark.parametrize("learner", LEARNERS, ids=repr)
def test_learners_conform(learner):
    check_learner(learner)


def test_every_built_in_scorer_and_learner_is_checked():
    unchecked = {*ck.scorers.__all__, *ck.learners.__all__} - {type(part).__name__ for part in SCORERS + LEARNERS}
    assert unchecked == {"Learner", "Rows", "Scorer", "Scores"}


@pytest.mark.parametrize("kind", KINDS)
def test_resolvers_conform(kind):
    resolver = KINDS[kind]()
    resolver.epochs = 3
    check_resolver(resolver)
    assert resolver.training == {}


@pytest.mark.parametrize("preset", [ck.presets.text, ck.presets.best])
def test_the_presets_with_a_front_end_conform(preset):
    resolver = preset()
    getattr(resolver.detector, "learned", resolver.detector).width = 32
    check_resolver(resolver)


def test_a_resolver_on_dependencies_conforms():
    check_resolver(ranker(ck.Linear(), detector=ck.SyntaxDetector(syntax="dependencies"), dropout=0.1))


def test_a_resolver_of_a_users_parts_conforms():
    features = ck.features.BASIC + suffix + longer + has_pronoun
    check_resolver(ck.IncrementalResolver(features, Sums(), Descent(), epochs=3), documents=TRAIN[:4])


class ForgetsScale(Sums):
    def gradient(self, choices, slopes):
        return Sums.gradient(self, choices, Scores(slopes.link * 0.9, slopes.new))


class ForgetsNew(Sums):
    def gradient(self, choices, slopes):
        return {"link": super().gradient(choices, slopes)["link"]}


class RepeatsRows(Sums):
    def gradient(self, choices, slopes):
        return {"new": Rows(np.array([0, 0]), np.ones((2, 1), np.float32))}


class DoublePrecision(Sums):
    def initialize(self, sizes, rng):
        self.weights = {"link": np.zeros((sizes.pair, 1))}


class ScoresTooFew(Sums):
    def score(self, choices):
        return Scores(super().score(choices).link[1:], np.zeros(len(choices.mentions)))


class HidesSetting(Sums):
    def __init__(self, size=1.0):
        self.scale = size


class NotLinear(Sums):
    def score(self, choices):
        return Scores(*(part + 1 for part in super().score(choices)))


@pytest.mark.parametrize(
    ("scorer", "message"),
    [
        (ForgetsScale, "direction of 'link' it gives"),
        (ForgetsNew, "direction of 'new' it gives 0,"),
        (RepeatsRows, "distinct rows"),
        (DoublePrecision, "float32 arrays: see 'link'"),
        (ScoresTooFew, "the shapes are"),
        (HidesSetting, "there is no attribute size"),
        (NotLinear, "claims to be linear"),
        (Descent, "instance of Scorer"),
    ],
)
def test_a_faulty_scorer_is_told_its_fault(scorer, message):
    with pytest.raises(AssertionError, match=f"{scorer.__name__} breaks the rule.*{message}"):
        check_scorer(scorer())


class Copies(Descent):
    def start(self, weights, upper=()):
        self.weights = {name: array.copy() for name, array in weights.items()}


class Slows(Descent):
    steps = 0

    def step(self, gradient, loss):
        self.steps += 1
        super().step({name: Rows(rows, values / self.steps) for name, (rows, values) in gradient.items()}, loss)


class SlowsAfresh(Slows):
    def start(self, weights, upper=()):
        self.weights, self.steps = weights, 0


@pytest.mark.parametrize(
    ("learner", "message"),
    [(Descent(-0.1), "the loss went from"), (Copies(), "in place"), (Slows(), "forgets"), (SlowsAfresh(), "resume")],
)
def test_a_faulty_learner_is_told_its_fault(learner, message):
    with pytest.raises(AssertionError, match=message):
        check_learner(learner)


def test_a_resolver_with_a_random_feature_is_told_its_fault():
    draws = np.random.default_rng(0)
    coin = ck.features.mention(lambda mention: draws.integers(2), name="coin")
    with pytest.raises(AssertionError, match="MentionRanker breaks the rule"):
        check_resolver(ranker(ck.Linear(), ck.features.BASIC + coin))
