"""The metrics. Each gives counts for one document, which add up over a corpus, and a score from their sum."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations
from math import comb, fsum

import numpy as np
from numpy.typing import NDArray

from corefkit.evaluation._overlap import Entities, Overlap, memberships
from corefkit_ext.assignment import best_matching

Counts = tuple[float, ...]
"""Recall's numerator and denominator, then precision's. BLANC has two such runs."""
Array = NDArray[np.float64]


def mention_counts(overlap: Overlap) -> Counts:
    found = len(overlap.found)
    return found, len(overlap.key_entities_of), found, len(set().union(*overlap.response))


def muc_counts(overlap: Overlap) -> Counts:
    right = len(overlap.found) - len(overlap.credited)
    key, response = (sum(sizes) - len(sizes) for sizes in (overlap.key_sizes, overlap.response_sizes))
    return right, key, right, response


def bcub_counts(overlap: Overlap) -> Counts:
    cells = [(*cell, count * overlap.shared[cell]) for cell, count in overlap.credited.items()]
    recall = fsum(pairs / overlap.key_sizes[key] for key, _, pairs in cells)
    precision = fsum(pairs / overlap.response_sizes[response] for _, response, pairs in cells)
    return recall, sum(overlap.key_sizes), precision, sum(overlap.response_sizes)


def ceafm_counts(overlap: Overlap) -> Counts:
    best = _best_alignment(overlap, list(overlap.shared.values()))
    return best, sum(overlap.key_sizes), best, sum(overlap.response_sizes)


def ceafe_counts(overlap: Overlap) -> Counts:
    similarities = [
        2 * count / (overlap.key_sizes[key] + overlap.response_sizes[response])
        for (key, response), count in overlap.shared.items()
    ]
    best = _best_alignment(overlap, similarities)
    return best, len(overlap.key), best, len(overlap.response)


def _best_alignment(overlap: Overlap, similarities: list[float]) -> float:
    keys, responses = [key for key, _ in overlap.shared], [response for _, response in overlap.shared]
    return fsum(similarities[cell] for cell in best_matching(keys, responses, similarities).tolist())


def lea_counts(overlap: Overlap) -> Counts:
    def resolved(count: int, size: int, other_size: int) -> float:
        return size * comb(count, 2) / comb(size, 2) if size > 1 else float(other_size == 1)

    keys, responses = overlap.key_sizes, overlap.response_sizes
    recall = fsum(resolved(count, keys[k], responses[r]) for (k, r), count in overlap.shared.items())
    precision = fsum(resolved(count, responses[r], keys[k]) for (k, r), count in overlap.credited.items())
    return recall, sum(keys), precision, sum(responses)


def blanc_counts(overlap: Overlap) -> Counts:
    """Counts of coreference links, then of non-coreference links. The pairs are counted without being listed."""
    key_links, key_non_links = _link_counts(overlap.key)
    response_links, response_non_links = _link_counts(overlap.response)
    repeated: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)
    for keys, response in overlap.found:
        if len(keys) > 1:
            repeated[response].append(keys)
    links = _pairs(overlap.shared.values()) - sum(map(_counted_twice, repeated.values()))
    plain = [(keys[0], response) for keys, response in overlap.found if len(keys) == 1]
    together_in_key = _pairs_of_equals(key for key, _ in plain)
    together_in_response = _pairs_of_equals(response for _, response in overlap.found)
    non_links = comb(len(overlap.found), 2) - together_in_key - together_in_response + _pairs_of_equals(plain)
    return links, key_links, links, response_links, non_links, key_non_links, non_links, response_non_links


def _link_counts(entities: Entities) -> tuple[int, int]:
    homes = memberships(entities).values()
    repeated = [home for home in homes if len(home) > 1]
    sizes = [len(set(entity)) for entity in entities]
    links = _pairs(sizes) - _counted_twice(repeated)
    non_links = comb(len(homes), 2) - _pairs_of_equals(home for home in homes if len(home) == 1)
    # A repeated mention forms a pair with itself: a link within one entity, and a non-link across two.
    tallies = (Counter(entity) for entity, size in zip(entities, sizes, strict=True) if size < len(entity))
    self_links = {mention for tally in tallies for mention, count in tally.items() if count > 1}
    return links + len(self_links), non_links + len(repeated)


def _counted_twice(homes: list[tuple[int, ...]]) -> int:
    """The excess in a count of links entity by entity, given the entities of each mention that has several."""
    counts = Counter(homes)
    excess = sum(comb(count, 2) * (len(home) - 1) for home, count in counts.items())
    neighbours = defaultdict(list)
    for home in counts:
        for two in combinations(home, 2):
            neighbours[two].append(home)
    for one, other in {both for group in neighbours.values() for both in combinations(group, 2)}:
        excess += counts[one] * counts[other] * (len(set(one) & set(other)) - 1)
    return excess


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _pairs_of_equals(values: Iterable[Hashable]) -> int:
    return _pairs(Counter(values).values())


def _ratio(numerator: Array, denominator: Array) -> Array:
    return numerator / np.where(denominator == 0, 1, denominator)


def fractions(counts: Array) -> Array:
    """Recall, precision and F1, from 0 to 1, along the last axis."""
    recall, precision = _ratio(counts[..., 0], counts[..., 1]), _ratio(counts[..., 2], counts[..., 3])
    return np.stack([recall, precision, _ratio(2 * precision * recall, precision + recall)], axis=-1)


def blanc_fractions(counts: Array) -> Array:
    """The mean over those kinds of link that the key has."""
    kinds = counts.reshape(*counts.shape[:-1], 2, 4)
    in_key = (kinds[..., 1:2] > 0).astype(np.float64)
    return _ratio((fractions(kinds) * in_key).sum(axis=-2), in_key.sum(axis=-2))


@dataclass(frozen=True)
class Metric:
    title: str
    count: Callable[[Overlap], Counts]
    fractions: Callable[[Array], Array] = fractions


METRICS = {
    "mentions": Metric("Mentions", mention_counts),
    "muc": Metric("MUC", muc_counts),
    "bcub": Metric("B-cubed", bcub_counts),
    "ceafm": Metric("CEAF-m", ceafm_counts),
    "ceafe": Metric("CEAF-e", ceafe_counts),
    "blanc": Metric("BLANC", blanc_counts, blanc_fractions),
    "lea": Metric("LEA", lea_counts),
}
CONLL_METRICS = ("muc", "bcub", "ceafe")
