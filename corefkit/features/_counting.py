"""Learns the pair part of a vocabulary from training runs, and decides which features to bundle."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from corefkit.features._choices import Runs
from corefkit.features._encoder import Encoder
from corefkit_ext.pairs import Bundler, Counts

_SAMPLE_PAIRS = 40_000
# Adding a row to a bundle's sum, which is written to memory and read back, against adding one to a pair's.
_BUNDLE_ROW_COST = 2.0


def count_pairs(encoder: Encoder, all_runs: Iterable[Runs]) -> None:
    """Add the pair features of ``all_runs`` to the encoder's vocabulary, and end its learning."""
    vocabulary = encoder.vocabulary
    counts = [Counts() for _ in vocabulary.pairs]
    sampled: list[Runs] = []
    room = _SAMPLE_PAIRS
    for runs in all_runs:
        for feature, feature_counts in enumerate(counts):
            encoder.program.count(feature, feature_counts, *runs)
        if room > 0:
            sampled.append(runs)
            room -= len(runs.candidates)
    next_id = vocabulary.sizes.pair
    for entries, feature_counts in zip(vocabulary.pairs, counts, strict=True):
        next_id = entries.add(feature_counts.at_least(entries.feature.min_count), vocabulary.tables, next_id)
    encoder.columns.learning = False

    alone = [[feature] for feature in range(len(counts))]
    values = np.empty((0, len(alone)), np.int32)
    if sampled:
        values = encoder.program.encode(Bundler(vocabulary.lookups(), alone), *_joined(sampled))[0][:_SAMPLE_PAIRS]
    vocabulary.regroup(_choose_groups(encoder, values))


def _joined(consecutive: list[Runs]) -> Runs:
    starts = np.cumsum(np.concatenate([[0], *(np.diff(runs.starts) for runs in consecutive)]), dtype=np.int64)
    candidates = np.concatenate([runs.candidates for runs in consecutive])
    return Runs(consecutive[0].first, starts, candidates, np.hstack([runs.given for runs in consecutive]))


def _choose_groups(encoder: Encoder, values: NDArray[np.int32]) -> list[list[int]]:
    """Greedily merge features while the rows saved on pairs outweigh the rows spent on summing bundles."""
    pairs = max(len(values), 1)

    def cost(features: int, codes: NDArray[np.int64]) -> float:
        return pairs + (features > 1) * _BUNDLE_ROW_COST * (features + 2) * (codes.max(initial=0) + 1)

    def codes_of(keys: NDArray[np.integer]) -> NDArray[np.int64]:
        return np.unique(keys, return_inverse=True)[1].astype(np.int64)

    columns = [codes_of(column) for column in values.T]
    groups: list[tuple[list[int], NDArray[np.int64]]] = []
    for feature in sorted(range(len(columns)), key=lambda k: columns[k].max(initial=0)):
        best, best_extra = None, float(pairs)
        for place, (members, codes) in enumerate(groups):
            merged = codes_of(codes * pairs + columns[feature])
            extra = cost(len(members) + 1, merged) - cost(len(members), codes)
            # A sample this small says nothing about speed, so keep the groups few.
            if (extra < best_extra or pairs < 1000) and encoder.vocabulary.fits([*members, feature]):
                best, best_extra = (place, merged), extra
        if best is None:
            groups.append(([feature], columns[feature]))
        else:
            groups[best[0]] = ([*groups[best[0]][0], feature], best[1])
    return [members for members, _ in groups]
