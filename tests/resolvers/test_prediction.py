import itertools
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import corefkit as ck
from corefkit.errors import InputError, MissingLayerError, SettingsError, TrainingError
from corefkit.resolvers import Candidates, _inputs
from corefkit.resolvers._candidates import CandidateLists
from tests.kernels.arrays import runs
from tests.mentions.builders import from_trees
from tests.models import DEV, KINDS, SAMPLE, TRAIN, Sums, joined, outcome, ranker, trained

DEGENERATE = [ck.Document("empty", ()), from_trees("(NP She/PRP)"), from_trees("(VP Go/VB)")]


@pytest.fixture(params=KINDS)
def model(request):
    return trained(request.param)


def test_unseen_documents_are_resolved(model):
    assert ck.evaluate(DEV, model.predict(DEV)).conll > 70


def test_blanking_the_coreference_column_changes_nothing(model, tmp_path):
    lines = (SAMPLE / "dev.conll").read_text().splitlines()
    blanked = [line.rpartition("\t")[0] + "\t-" if "\t" in line else line for line in lines]
    (tmp_path / "blank.conll").write_text("\n".join(blanked))
    documents = ck.read(tmp_path / "blank.conll")
    assert not any(document.clusters for document in documents)
    assert outcome(model.predict(documents)) == outcome(model.predict(DEV))


def test_a_document_is_resolved_alike_in_any_batch(model):
    documents = [DEGENERATE[0], *DEV[:2], *DEGENERATE, *TRAIN[:3], DEGENERATE[2]]
    for together, document in zip(model.predict(documents), documents, strict=True):
        (alone,) = model.predict([document])
        assert alone == together
        assert alone.decisions.antecedents.tolist() == together.decisions.antecedents.tolist()
        assert alone.decisions.confidence == pytest.approx(together.decisions.confidence, abs=1e-4)


def test_documents_with_nothing_to_link(model):
    assert model.predict([]) == []
    for document, mentions in zip(DEGENERATE, (0, 1, 0), strict=True):
        (predicted,) = model.predict([document])
        assert (predicted.clusters, len(predicted.decisions)) == ((), mentions)


def test_results_do_not_depend_on_threads(model, monkeypatch):
    monkeypatch.setattr(_inputs, "BATCH_TOKENS", 150)
    monkeypatch.setattr("corefkit.resolvers._ranker._PAIRS_A_BLOCK", 9000)
    documents = [*DEV, joined(TRAIN), *TRAIN]
    assert outcome(model.predict(documents, threads=3)) == outcome(model.predict(documents))


def test_one_model_serves_several_threads(model):
    shared = pickle.loads(pickle.dumps(model))  # has not yet built what it builds on first use
    with ThreadPoolExecutor(4) as pool:
        assert list(map(outcome, pool.map(shared.predict, [DEV] * 8))) == [outcome(model.predict(DEV))] * 8


def resolve_on_threads(kind):
    return outcome(trained(kind).predict(DEV, threads=2))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_model_works_after_fork():
    kinds = ["g2", "limeric"]
    expected = list(map(resolve_on_threads, kinds))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(resolve_on_threads, kinds).get(timeout=120) == expected


@pytest.mark.parametrize("threads", [1, 2])
def test_streaming_is_lazy(threads, monkeypatch):
    monkeypatch.setattr(_inputs, "BATCH_TOKENS", 150)
    stream = trained("linear").stream(itertools.cycle(DEV), threads=threads)
    assert [document.id for document in itertools.islice(stream, 8)] == [document.id for document in DEV * 2]


def test_a_higher_threshold_gives_fewer_and_surer_links(model):
    counts = []
    for threshold in (0, 0.5, 0.95):
        decisions = [document.decisions for document in model.predict(DEV, threshold=threshold)]
        linked = np.concatenate([own.confidence[own.antecedents >= 0] for own in decisions])
        assert (linked >= threshold).all()
        counts.append(len(linked))
    assert counts[0] == sum(len(own) - 1 for own in decisions) > counts[1] >= counts[2]


def test_supplied_mentions_replace_detected_ones():
    spans = sorted(span for cluster in DEV[0].clusters for span in cluster)[:5]
    (predicted,) = trained("g1").predict([DEV[0].replace(mentions=spans)])
    assert sorted(map(tuple, predicted.decisions.spans.tolist())) == spans


def test_candidates_are_bounded_but_reach_distant_matches():
    fillers = [f"(NP thing{number}/NN)" for number in range(30)]
    document = from_trees(*["(NP the/DT boat/NN)"] * 3, *fillers, "(NP that/DT boat/NN)")
    mentions = ck.SyntaxDetector().detect([document, document])
    starts, candidates = CandidateLists(Candidates(recent=4, matches=2), mentions).of(0, len(mentions))
    lists = [run.tolist() for run in runs(candidates, starts)]
    assert lists[20] == [16, 17, 18, 19]
    assert lists[33] == [1, 2, 29, 30, 31, 32]
    assert lists[34:] == [[34 + row for row in listed] for listed in lists[:34]]


def test_pronouns_can_look_further_back_than_nouns():
    fillers = [f"(NP thing{number}/NN)" for number in range(8)]
    mentions = ck.SyntaxDetector().detect([from_trees(*fillers, "(NP it/PRP)")])
    starts, candidates = CandidateLists(Candidates(5, open_class_recent=2), mentions).of(7, 9)
    assert [run.tolist() for run in runs(candidates, starts)] == [[5, 6], [3, 4, 5, 6, 7]]
    with pytest.raises(ck.errors.SettingsError, match="open_class_recent"):
        Candidates(5, open_class_recent=6)


class Widest(Sums):
    """Notes the most candidates that any mention has had."""

    widest = 0

    def score(self, choices):
        self.widest = max(self.widest, np.diff(choices.starts).max(initial=0))
        return super().score(choices)


def test_live_entities_are_bounded():
    model = ck.IncrementalResolver(ck.features.BASIC, Widest(), ck.MIRA(), max_entities=5, epochs=1).fit(TRAIN)
    assert model.predict([joined(TRAIN)])[0].clusters
    assert model.scorer.widest == 5


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda model: model.resolve("She left."), MissingLayerError, "no trees layer"),
        (lambda model: model.predict(DEV[0]), InputError, "put a single one in a list"),
        (lambda model: model.predict([3]), InputError, "cannot resolve this int"),
        (lambda model: model.predict(DEV, threshold=2), SettingsError, "between 0 and 1"),
        (lambda model: model.predict(DEV, threads=0), SettingsError, "1 or more"),
        (lambda model: ranker(ck.Linear()).predict(DEV), TrainingError, "has not been trained"),
    ],
)
def test_mistakes_are_explained(call, error, message):
    with pytest.raises(error, match=message):
        call(trained("linear"))
