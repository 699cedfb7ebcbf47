import copy
import signal

import numpy as np
import pytest

import corefkit as ck
from corefkit.errors import CorefkitWarning, InputError, ModelFileError, SettingsError, TrainingError
from corefkit.features import BASIC, BASIC_PLUS, LIMERIC
from corefkit.resolvers import AnaphoricityTask, AntecedentTask, OneBestMargin, SlackMargin, SoftmaxMargin
from corefkit.scorers import AnaphoricityHead, AntecedentHead
from tests.models import DEV, KINDS, TRAIN, UNITS, Descent, Sums, has_pronoun, joined, ranker, suffix, trained

RESOLVERS = [ck.MentionRanker, ck.IncrementalResolver]


@pytest.fixture
def bytes_of(tmp_path):
    def save(model):
        model.save(tmp_path / "model.npz")
        return (tmp_path / "model.npz").read_bytes()

    return save


@pytest.mark.parametrize("kind", ["g1", "g2"])
def test_the_seed_decides_the_model_and_threads_do_not(kind, bytes_of):
    documents = [joined(TRAIN[:6]), *DEV]  # long enough to be shared out
    first = bytes_of(KINDS[kind](seed=1, epochs=2).fit(documents))
    assert bytes_of(KINDS[kind](seed=1, epochs=2).fit(documents, threads=3)) == first
    weights = [KINDS[kind](seed=seed, epochs=1).fit(DEV).scorer.weights["mention"] for seed in (1, 2)]
    assert not np.array_equal(*weights)


@pytest.mark.parametrize("resolver", RESOLVERS)
@pytest.mark.parametrize("learner", [ck.MIRA, ck.Perceptron, ck.AdaGrad, Descent])
@pytest.mark.parametrize("loss", [SlackMargin, OneBestMargin])
def test_each_learner_works_with_each_resolver(resolver, learner, loss):
    model = resolver(BASIC_PLUS, ck.Linear(), learner(), loss=loss(), epochs=5).fit(TRAIN)
    assert ck.evaluate(TRAIN, model.predict(TRAIN)).conll > 75


def test_the_incremental_resolver_can_learn_from_its_own_history():
    model = ck.IncrementalResolver(LIMERIC, ck.Linear(), ck.MIRA(), history="own").fit(TRAIN)
    assert ck.evaluate(DEV, model.predict(DEV)).conll > 75
    assert model.named_weights() != trained("limeric").named_weights()


@pytest.mark.parametrize("resolver", RESOLVERS)
@pytest.mark.parametrize(
    ("parts", "settings", "reason"),
    [
        ((BASIC, ck.G1(), ck.MIRA()), {}, "linear in the weights"),
        ((BASIC, ck.G2(), ck.Perceptron()), {}, "linear in the weights"),
        ((BASIC, ck.Linear(), ck.MIRA()), {"loss": SoftmaxMargin()}, "no margin"),
        ((BASIC + ck.features.CONJUNCTIONS, ck.G1(), ck.AdaGrad()), {}, "depends on both mentions"),
        ((BASIC, ck.G1, ck.AdaGrad()), {}, "not an instance of corefkit.scorers.Scorer"),
        (((), ck.G1(), ck.AdaGrad()), {}, "at least one feature"),
        ((BASIC, ck.G1(), ck.AdaGrad()), {"epochs": 0}, "epochs must be"),
        (([ck.features.prefix(ck.features.length.among(n)) for n in range(32)], ck.Linear(), ck.MIRA()), {}, "at most"),
    ],
)
def test_unsound_pairings_are_refused_at_construction(resolver, parts, settings, reason):
    with pytest.raises(SettingsError, match=reason):
        resolver(*parts, **settings)


@pytest.mark.parametrize("feature", [has_pronoun, ck.features.entity_size])
def test_the_ranker_refuses_entity_features(feature):
    with pytest.raises(SettingsError, match="use IncrementalResolver"):
        ranker(ck.Linear(), BASIC + feature)


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ([], "no documents"),
        (["She left."], "use corefkit.read"),
        ([*TRAIN, DEV[0].replace(clusters=None)], "no coreference layer"),
        ([DEV[0].replace(clusters=[[(0, 1)]])], "no entity has two mentions"),
        ([DEV[0].replace(parse_bits=None)], "no trees layer"),
    ],
)
def test_unusable_data_is_refused(documents, message):
    with pytest.raises(InputError, match=message):
        ranker(ck.Linear()).fit(documents)


@pytest.mark.parametrize("kind", ["g1", "limeric"])
def test_empty_documents_may_be_among_the_data(kind):
    empty = ck.Document("empty", (), clusters=())
    model = KINDS[kind]().fit([empty, *TRAIN, empty], [empty, *DEV, empty])
    assert max(epoch["score"] for epoch in model.training["epochs"]) > 70


@pytest.mark.parametrize("resolver", RESOLVERS)
@pytest.mark.parametrize("scorer", [ck.Linear, lambda: ck.G1(**UNITS, pretrain=False)])
def test_divergence_is_an_error_and_leaves_the_model_untrained(resolver, scorer):
    model = resolver(BASIC, scorer(), Descent(1e38), epochs=3)
    with pytest.raises(TrainingError, match=r"diverged in epoch.*Lower the learning rate of Descent"):
        model.fit(TRAIN)
    with pytest.raises(TrainingError, match="has not been trained"):
        model.predict(DEV)
    model.learner.rate = 0.01
    assert np.isfinite(model.fit(TRAIN).training["epochs"][-1]["loss"])


def test_failed_fine_tuning_leaves_the_model_as_it_was(bytes_of):
    model = ck.MentionRanker(BASIC, ck.G1(**UNITS), Descent(0.01), epochs=2).fit(TRAIN[:4])
    model.learner.rate = 1e38
    before = bytes_of(model)
    with pytest.raises(TrainingError):
        model.fit(TRAIN)
    assert bytes_of(model) == before


class Spoiler(Descent):
    """Undoes its own work after a good start."""

    steps = 0

    def step(self, gradient, loss):
        self.steps += 1
        super().step(gradient, loss)
        for array in self.weights.values() if self.steps == 3 * len(TRAIN) else ():
            array *= -1


def test_the_best_epoch_on_dev_is_kept():
    model = ck.MentionRanker(BASIC_PLUS, ck.Linear(), Spoiler(), epochs=3).fit(TRAIN, DEV)
    scores = [epoch["score"] for epoch in model.training["epochs"]]
    assert ck.evaluate(DEV, model.predict(DEV)).conll == pytest.approx(max(scores))
    assert scores[-1] < max(scores) - 20


def test_a_later_epoch_within_the_tolerance_is_kept():
    model = ck.MentionRanker(BASIC_PLUS, ck.Linear(), Spoiler(), epochs=3, epoch_tolerance=100).fit(TRAIN, DEV)
    assert ck.evaluate(DEV, model.predict(DEV)).conll == pytest.approx(model.training["epochs"][-1]["score"])


def test_fine_tuning_takes_a_share_of_the_rates():
    def weights(rate, **settings):
        model = ck.MentionRanker(BASIC_PLUS, ck.Linear(), ck.AdaGrad(**settings), epochs=1).fit(TRAIN)
        model.learner.rate = rate
        return model.fit(DEV).named_weights()

    assert weights(0.5, fine_tuning=0.25) == weights(0.125, fine_tuning=1) != weights(0.5, fine_tuning=1)


def test_without_dev_a_slice_of_a_large_enough_corpus_is_held_out():
    documents = [document.replace(id=str(number)) for number, document in enumerate(TRAIN * 3)]
    training = ranker(ck.Linear(), epochs=1, held_out=0.25).fit(documents).training
    assert training["data"]["held_out_documents"] == 9 and "score" in training["epochs"][0]
    assert trained("g1").training["data"]["held_out_documents"] == 0


class Idle(Descent):
    def step(self, gradient, loss):
        pass


@pytest.mark.parametrize("kind", ["linear", "g1", "limeric-ar"])
def test_fine_tuning_grows_the_vocabulary_and_keeps_the_weights(kind):
    model = KINDS[kind]().fit(TRAIN[:3])
    names, before = model.feature_names(), copy.deepcopy(model.scorer.state())
    tuned = copy.deepcopy(model).fit(DEV)
    assert tuned.training["continued_from"] == model.training
    assert ck.evaluate(DEV, tuned.predict(DEV)).conll >= ck.evaluate(DEV, model.predict(DEV)).conll

    model.learner = Idle()
    for old, new in zip(names, model.fit(DEV).feature_names(), strict=True):
        assert len(new) > len(old) and new[: len(old)] == old
    for name, after in model.scorer.state().items():
        if isinstance(after, np.ndarray):
            after, added = np.split(after, [len(before[name])])
            assert name == "pair_owners" or not added.any()
        np.testing.assert_equal(after, before[name])


def test_singletons_are_predicted_only_if_the_scheme_marks_them():
    def with_singletons(document):
        mentions = ck.SyntaxDetector().detect([document])
        linked = {span for cluster in document.clusters for span in cluster}
        alone = [[m.span] for m in mentions if m.span not in linked and m.entity_type != "DATE"]
        return document.replace(clusters=[*document.clusters, *alone])

    def singletons(documents):
        return {(d.id, cluster[0]) for d in documents for cluster in d.clusters if len(cluster) == 1}

    key = list(map(with_singletons, TRAIN))
    model = ck.presets.limeric().fit(key)
    assert len(singletons(model.predict(key)) ^ singletons(key)) < len(singletons(key)) / 4
    assert not singletons(trained("limeric").predict(key))


def test_the_subtasks_can_be_trained_and_measured_alone():
    assert AnaphoricityTask(BASIC_PLUS, AnaphoricityHead(16)).fit(TRAIN).measure(DEV).f1 > 75
    assert AntecedentTask(BASIC_PLUS, AntecedentHead(32)).fit(TRAIN, DEV).measure(DEV) > 75
    assert AntecedentTask(BASIC_PLUS, Sums()).fit(TRAIN).measure(DEV) > 60


class Interrupts(SlackMargin):
    """Presses Ctrl-C in the middle of a step."""

    countdown = -1

    def __call__(self, *arguments):
        self.countdown -= 1
        if self.countdown == 0:
            signal.raise_signal(signal.SIGINT)
        return super().__call__(*arguments)


@pytest.fixture
def interrupt(tmp_path):
    def run(model, after, dev=None):
        model.loss.countdown = after
        with pytest.raises(KeyboardInterrupt):
            model.fit(TRAIN, dev, checkpoint=tmp_path / "checkpoint.npz")
        return tmp_path / "checkpoint.npz"

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield run
    signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("dev", [None, DEV], ids=["last epoch", "best epoch"])
@pytest.mark.parametrize(
    ("build", "after"),
    [
        (lambda: ranker(ck.G1(**UNITS), loss=Interrupts(), dropout=0.2), 17),
        (lambda: ck.IncrementalResolver(LIMERIC, ck.Linear(), ck.MIRA(), loss=Interrupts(), epochs=3), 251),
    ],
    ids=["ranker", "incremental"],
)
def test_a_resumed_run_equals_an_uninterrupted_one(interrupt, bytes_of, build, after, dev, capsys):
    model = build()
    checkpoint = interrupt(model, after, dev)
    assert ck.evaluate(DEV, ck.load(checkpoint, custom=[Interrupts]).predict(DEV)).conll > 40
    interrupt(model, 3, dev)
    model.fit(TRAIN, dev, checkpoint=checkpoint, progress=True)
    assert "resuming" in capsys.readouterr().err and not checkpoint.exists()
    assert bytes_of(model) == bytes_of(build().fit(TRAIN, dev))


def test_a_checkpoint_of_another_run_is_not_resumed(interrupt, bytes_of):
    checkpoint = interrupt(ranker(ck.Linear(), loss=Interrupts()), 5)
    with pytest.warns(CorefkitWarning, match="other data or settings"):
        model = ranker(ck.Linear()).fit(DEV, checkpoint=checkpoint)
    assert bytes_of(model) == bytes_of(ranker(ck.Linear()).fit(DEV))

    model.save(checkpoint)
    with pytest.raises(ModelFileError, match="finished model"):
        ranker(ck.Linear()).fit(DEV, checkpoint=checkpoint)
    assert checkpoint.read_bytes() == bytes_of(model)


def test_composing_a_model_of_the_papers_size(tmp_path):
    features = ck.features.BASIC_PLUS + suffix + ck.features.same(suffix)
    model = ck.MentionRanker(features, ck.G1(), ck.AdaGrad()).fit(TRAIN)
    report = ck.evaluate(DEV, model.predict(DEV))
    assert report.conll > 75
    model.save(tmp_path / "g1.npz")
    assert str(ck.evaluate(DEV, ck.load(tmp_path / "g1.npz", custom=[suffix]).predict(DEV))) == str(report)
