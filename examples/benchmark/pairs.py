"""g1's pair layer three ways: corefkit's, as it is ordinarily written in PyTorch, and with all its data in cache."""

import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec

import numpy as np
from bench import Bench
from measuring import seconds, show

import corefkit as ck
from corefkit.features import Choices
from corefkit.resolvers._candidates import CandidateLists
from corefkit.resolvers._examples import ranking_examples
from corefkit.scorers._layers import _alike_together
from corefkit_ext import layers

_BATCH_PAIRS = 256


def pair_scoring(bench: Bench) -> None:
    """Pair scoring at 700 units over dev, with features precomputed."""
    scorer, documents = _encoded_dev(bench)
    pairs = sum(len(choices.candidates) for choices in documents)
    whole, kernel, ceiling = (
        sum(seconds(prepare(scorer, choices)) for choices in documents) / pairs
        for prepare in (_whole_scorer, _kernel, _kernel_in_cache)
    )
    show(f"all of G1.score, {pairs:,} pairs", f"{whole * 1e9:.0f} ns a pair")
    if baseline := baseline_seconds_a_pair(bench):
        show("against PyTorch", f"{baseline / whole:.1f}x")
    show("its pair kernel alone", f"{kernel * 1e9:.0f} ns a pair")
    show("the same loads and arithmetic in cache", f"{ceiling * 1e9:.0f} ns a pair")
    show("share of that ceiling", f"{ceiling / kernel:.0%} for the kernel, {ceiling / whole:.0%} for all of G1.score")


@cache
def baseline_pass_seconds(bench: Bench) -> float | None:
    """One forward pass of the baseline over train: its time a pair on dev, times the pairs of train."""
    if not (baseline := baseline_seconds_a_pair(bench)):
        return None
    model = ck.presets.g1()
    mentions = model.detector.detect(bench.train)
    pairs = len(CandidateLists(model.candidates, mentions).of(0, len(mentions))[1])
    show(f"one pass of it over {pairs:,} pairs", f"{baseline * pairs:.1f} s")
    return baseline * pairs


@cache
def baseline_seconds_a_pair(bench: Bench) -> float | None:
    """``embedding_bag`` over each pair's full feature list, ``tanh`` and a dot product, with g1's own weights."""
    if find_spec("torch") is None:
        show("PyTorch baseline", "skipped: torch is not installed")
        return None
    import torch

    torch.set_num_threads(1)
    scorer, documents = _encoded_dev(bench)
    layer, weights = scorer._pair_layer, scorer.weights
    # Pair features that training never touched share one row of zeros, which spares the baseline cache misses.
    parts = [weights["anaphor"], weights["antecedent"], weights["pair"][: layer.used], 0 * weights["pair_bias"]]
    table = torch.from_numpy(np.concatenate(parts)[:, : layer.units]).contiguous()
    bias, output = torch.from_numpy(weights["pair_bias"][0, : layer.units]), torch.from_numpy(weights["link_pair"][0])

    def forward(batches: list[tuple[torch.Tensor, torch.Tensor]]) -> list[torch.Tensor]:
        bag = torch.nn.functional.embedding_bag
        with torch.no_grad():
            return [bag(ids, table, offsets, mode="sum").add_(bias).tanh_() @ output for ids, offsets in batches]

    spent = 0.0
    for choices in documents:
        ids, batches = _full_feature_lists(scorer, choices), []
        for batch in np.split(ids, range(_BATCH_PAIRS, len(ids), _BATCH_PAIRS)):
            counts = (batch >= 0).sum(axis=1)
            batches.append((torch.from_numpy(batch[batch >= 0]).long(), torch.from_numpy(counts.cumsum() - counts)))
        spent += seconds(forward, batches, repeats=2)
        theirs = forward(batches[:1])[0].numpy()
        if not np.allclose(theirs, layer.scores(choices, weights["link_pair"])[: len(theirs)], atol=0.01):
            sys.exit("error: the PyTorch baseline and corefkit do not compute the same scores")
    spent /= sum(len(choices.candidates) for choices in documents)
    show("PyTorch baseline", f"{spent * 1e9:,.0f} ns a pair")
    return spent


@cache
def _encoded_dev(bench: Bench) -> tuple[ck.G1, list[Choices]]:
    model = ck.load(bench.trained("g1"))
    if not isinstance(model.scorer, ck.G1):
        sys.exit(f"error: {bench.trained('g1')} is not a g1 model")
    corpus = model._unseen_corpus(bench.dev, model._trained_vocabulary())
    examples = ranking_examples(corpus.encoder, model.candidates, corpus.gold)
    return model.scorer, [example.choices for example in examples if len(example.correct)]


def _full_feature_lists(scorer: ck.G1, choices: Choices) -> np.ndarray:
    """For each pair, its rows of the baseline's table, padded with -1."""
    layer, size = scorer._pair_layer, len(scorer.weights["anaphor"])
    antecedents, own = choices.antecedents[choices.candidates], choices.pair_features()
    slots = np.where(layer.slots[own] < 0, layer.used, layer.slots[own])
    shifted = np.where(antecedents < 0, -1, antecedents + size), np.where(own < 0, -1, slots + 2 * size)
    return np.concatenate([choices.mentions[choices.anaphors()], *shifted], axis=1)


def _whole_scorer(scorer: ck.G1, choices: Choices) -> Callable[[], object]:
    return lambda: scorer.score(choices)


def _kernel(scorer: ck.G1, choices: Choices) -> Callable[[], object]:
    return _scoring(scorer, scorer._pair_layer.factorised(choices), _alike_together(choices), len(choices.candidates))


def _kernel_in_cache(scorer: ck.G1, choices: Choices) -> Callable[[], object]:
    """Each pair sums as many rows as it really does, but all pairs use the same few."""
    layer, (pairs, groups) = scorer._pair_layer, choices._bundle_of.shape
    weighted_before = np.concatenate([[0], np.cumsum(layer.slots[choices._bundle_ids] >= 0)])
    has_row = np.diff(weighted_before[choices._bundle_starts]) > 0
    rows = layers.aligned_zeros(groups + 2, layer.width)
    rows += np.random.default_rng(0).standard_normal(rows.shape, np.float32) / 4
    # Bundle 0 is empty, and bundle g + 1 is row g.
    bundle_of = (has_row[choices._bundle_of] * np.arange(1, groups + 1)).astype(np.int32)
    bundles = np.array([0, *range(groups + 1)], np.int32), np.arange(groups, dtype=np.int32)
    one_anaphor = np.array([0, pairs], np.int64), np.zeros(pairs, np.int32)
    kernel = layers.PairLayer(rows[-1:], rows[-2:-1], rows, *one_anaphor, bundle_of, *bundles)
    return _scoring(scorer, kernel, np.zeros(1, np.int64), pairs)


def _scoring(scorer: ck.G1, kernel: layers.PairLayer, anaphors: np.ndarray, pairs: int) -> Callable[[], object]:
    output, scores = scorer._pair_layer.padded(scorer.weights["link_pair"])[0], np.empty(pairs, np.float32)
    return lambda: kernel.scores(anaphors, output, scores)
