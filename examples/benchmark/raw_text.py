"""The parts that take raw text to clusters."""

import sys
import time
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from bench import Bench
from measuring import Cost, clocked, run_python, show

import corefkit as ck
from corefkit.features._encoder import Encoder

_CORPUS_TOKENS = 500_000


def corpus(bench: Bench) -> None:
    """Raw text in, JSON lines out."""
    tokens = bench.size(_CORPUS_TOKENS)
    bench.show_rate(tokens, bench.resolving(_corpus_file(bench, tokens)))


def short_texts(bench: Bench) -> None:
    """The same for two-sentence texts."""
    texts, sizes = zip(*islice(bench.texts(sys.maxsize, longest=2), bench.size(20_000)), strict=True)
    cost, tokens = bench.resolving(bench.json_lines("short", list(texts))), bench.size(_CORPUS_TOKENS)
    show("texts", f"{len(texts):,}, at {len(texts) / cost.cpu:,.0f} a second")
    bench.show_rate(sum(sizes), cost)
    long_rate = tokens / bench.resolving(_corpus_file(bench, tokens)).cpu
    show("against the rate on whole documents", f"{sum(sizes) / cost.cpu / long_rate:.2f}x")


def stages(bench: Bench) -> None:
    """Where the time goes."""
    tokens, totals = bench.size(200_000), Counter[str]()
    source, model = _corpus_file(bench, tokens), ck.load(bench.model)
    start = time.process_time()
    documents = ck.read(source)
    totals["reading and tokenising"] = time.process_time() - start
    with ExitStack() as clocks:
        for owner, method, name in (
            (model.detector, "detect", "tags, syntax and mentions"),
            (Encoder, "__init__", "attributes and mention features"),
            (Encoder, "encode", "pair features"),
            (model.scorer, "score", "scoring"),
        ):
            clocks.enter_context(clocked(owner, method, totals, name))
        resolved = model.predict(documents)
    totals["candidates, links and clusters"] = time.process_time() - start - totals.total()
    ck.write(resolved, bench.scratch / "resolved.jsonl")
    totals["writing"] = time.process_time() - start - totals.total()
    for name, spent in totals.items():
        show(name, f"{spent / tokens * 1e6:6.2f} us a token {spent / totals.total():4.0%}")


def cold_start(bench: Bench) -> None:
    """One sentence, from a new process."""
    program = "import sys, corefkit; print(corefkit.load(*sys.argv[1:]).resolve('The baker locked her shop.'))"
    costs = [run_python("-c", program, *filter(None, [bench.model])) for _ in range(1 if bench.quick else 5)]
    cost = sorted(costs)[len(costs) // 2]
    show("import, load and resolve (median)", f"{cost}; {cost.wall:.2f} s by the clock")


def threads(bench: Bench) -> None:
    """Two threads against one, by the clock, which needs two idle cores."""
    source = _corpus_file(bench, bench.size(_CORPUS_TOKENS))
    one, two = (bench.resolving(source, count) for count in (1, 2))
    show("one thread, whole process", f"{one.wall:.2f} s")
    show("two threads", f"{two.wall:.2f} s, {two.mib:,.0f} MiB")
    show("speed-up", f"{one.wall / two.wall:.2f}x")


def book(bench: Bench) -> None:
    """One document against one of ten times the length."""
    start_up, short, long = (_one_document(bench, tokens) for tokens in (5, bench.size(28_000), bench.size(280_000)))
    show("time, whole process", f"{long.cpu / short.cpu:.1f}x")
    if short.cpu > start_up.cpu:
        show("time, less the start-up", f"{(long.cpu - start_up.cpu) / (short.cpu - start_up.cpu):.1f}x")


def stream(bench: Bench) -> None:
    """Peak memory on ten times as many documents."""
    sizes = bench.size(200_000), bench.size(2_000_000)
    few, many = costs = [bench.resolving(_corpus_file(bench, tokens)) for tokens in sizes]
    for tokens, cost in zip(sizes, costs, strict=True):
        show(f"{tokens:,} tokens", cost)
    show("peak memory", f"{many.mib / few.mib:.2f}x")


def _corpus_file(bench: Bench, tokens: int) -> Path:
    return bench.json_lines(f"corpus-{tokens}", [text for text, _ in bench.texts(tokens)])


def _one_document(bench: Bench, tokens: int) -> Cost:
    path = bench.scratch / f"book-{tokens}.txt"
    path.write_text("\n\n".join(text for text, _ in bench.texts(tokens)), encoding="utf-8")
    cost = bench.resolving(path)
    show(f"{tokens:,} tokens", cost)
    return cost
