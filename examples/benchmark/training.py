"""The parts that work on annotated corpora: training, resolving CoNLL files and scoring them."""

import random
from itertools import chain
from pathlib import Path

from bench import Bench
from measuring import run_corefkit, run_python, seconds, show
from pairs import baseline_pass_seconds

import corefkit as ck


def scoring(bench: Bench) -> None:
    """All metrics, whole process."""
    show("train against itself", run_corefkit("score", bench.conll("train"), bench.conll("train")))
    mentions, rng = bench.size(50_000), random.Random(0)
    sides = [bench.scratch / name for name in ("key.jsonl", "response.jsonl")]
    for path in sides:  # unrelated random partitions make one large assignment problem for CEAF
        spans = [(k, k + 1) for k in rng.sample(range(mentions), mentions)]
        clusters = [spans[k : k + 5] for k in range(0, mentions, 5)]
        ck.write([ck.Document("long", ["word"] * mentions, clusters=clusters)], path)
    show(f"one document of {mentions:,} mentions", run_corefkit("score", *sides))


def file_to_file(bench: Bench) -> None:
    """g1 on train, CoNLL file in to file out."""
    command = "resolve", bench.conll("train"), "-m", bench.trained("g1"), "-o", bench.scratch / "out.conll"
    one, two = (run_corefkit(*command, "--threads", count) for count in (1, 2))
    bench.show_rate(sum(map(len, bench.train)), one)
    show("speed-up on two threads, by the clock", f"{one.wall / two.wall:.2f}x")


def g1(bench: Bench) -> None:
    """Training g1, pre-training included, whole process."""
    show("g1", bench.training("g1"))
    if one_pass := baseline_pass_seconds(bench):
        show("in forward passes of the baseline", f"{bench.training('g1').cpu / one_pass:.2f}")


def limeric(bench: Bench) -> None:
    """Training the incremental presets."""
    _against_g1(bench, "limeric", "limeric-ar")


def best(bench: Bench) -> None:
    """Training best."""
    _against_g1(bench, "best")


def large_corpus(bench: Bench) -> None:
    """Pre-training and one epoch of g1 on train, and on train repeated 7 times."""
    epochs = []
    for copies in (1, 7):
        cost = run_python(Path(__file__).with_name("one_epoch.py"), bench.conll("train"), copies)
        epochs.append(float(cost.output))
        show(f"{copies * sum(map(len, bench.train)):,} tokens", f"{epochs[-1]:.2f} s an epoch; whole process {cost}")
    show("time an epoch", f"{epochs[1] / epochs[0]:.1f}x")


def incremental(bench: Bench) -> None:
    """limeric on dev as one document, and on one of ten times the length."""
    model, times = ck.load(bench.trained("limeric")), []
    for copies in (1, 10):
        document = _joined(bench.dev * copies)
        times.append(seconds(model.predict, [document], repeats=2))
        show(f"{len(document):,} tokens", f"{times[-1]:.2f} s")
    show("time", f"{times[1] / times[0]:.1f}x")


def _against_g1(bench: Bench, *presets: str) -> None:
    one_pass = baseline_pass_seconds(bench)
    for preset in presets:
        cost = bench.training(preset)
        passes = f", {cost.cpu / one_pass:.2f} forward passes" if one_pass else ""
        show(preset, f"{cost}; {cost.cpu / bench.training('g1').cpu:.2f}x the time of g1{passes}")


def _joined(documents: list[ck.Document]) -> ck.Document:
    sentences, entities, offset = [], [], 0
    for document in documents:
        sentences += [document.words[start:end] for start, end in document.sentences]
        entities += [(start + offset, end + offset, label) for start, end, label in document.named_entities or ()]
        offset += len(document)
    layers = {
        name: list(chain.from_iterable(getattr(document, name) or [""] * len(document) for document in documents))
        for name in ("tags", "parse_bits", "speakers")
    }
    return ck.Document.from_sentences(sentences, named_entities=entities, **layers)
