"""Encodes a table once for all the epochs of a mention-ranking model."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit.features import Choices
from corefkit.features._choices import Runs
from corefkit.features._counting import count_pairs
from corefkit.features._encoder import Encoder
from corefkit.resolvers._candidates import CandidateLists, Candidates
from corefkit.resolvers._gold import Gold

# A step is one document, unless it has more pairs than any of the papers' documents.
_PAIRS_A_STEP = 1_000_000


class Example(NamedTuple):
    """One training step: some mentions and their candidates, with labels."""

    choices: Choices
    correct: NDArray[np.bool_]
    """Whether each link is right."""
    anaphoric: NDArray[np.bool_]
    """Whether each mention has a right link among its candidates."""


def ranking_examples(
    encoder: Encoder, candidates: Candidates, gold: Gold, pairs_per_step: int | None = None, cut: int = 0
) -> list[Example]:
    """The examples of a whole table, in order. A learning encoder first counts their pair features.

    With ``pairs_per_step`` an example may run on from one document to the next, but never across the mention ``cut``.
    """
    mentions = encoder.mentions
    edges = mentions.document_starts.tolist() if pairs_per_step is None else [0, cut, len(mentions)]
    all_runs = list(_runs(encoder, CandidateLists(candidates, mentions), gold, edges, pairs_per_step or _PAIRS_A_STEP))
    if encoder.columns.learning:
        count_pairs(encoder, all_runs)
    all_runs.reverse()
    examples = []
    while all_runs:  # each is freed as it is encoded
        runs = all_runs.pop()
        rows = np.repeat(np.arange(len(runs.starts) - 1), np.diff(runs.starts))
        correct = gold.entity[runs.candidates] == gold.entity[runs.first + rows]
        anaphoric = np.bincount(rows[correct], minlength=len(runs.starts) - 1) > 0
        examples.append(Example(encoder.encode(runs), correct, anaphoric))
    return examples


def _runs(encoder: Encoder, lists: CandidateLists, gold: Gold, edges: list[int], pairs: int) -> Iterator[Runs]:
    for low, high in pairwise(edges):
        for first, last in lists.blocks(low, high, pairs):
            starts, listed = lists.of(first, last)
            if not (labelled := gold.labelled[first:last]).all():
                # A mention without candidates has no loss.
                listed = listed[np.repeat(labelled, np.diff(starts))]
                starts = np.concatenate([[0], np.cumsum(np.diff(starts) * labelled)]).astype(np.int64)
            yield encoder.runs(first, starts, listed)
