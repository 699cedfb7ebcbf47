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
    """One training step: a document's mentions and candidates, or a part of a very long one's, with labels."""

    choices: Choices
    correct: NDArray[np.bool_]
    """Whether each link is right."""
    anaphoric: NDArray[np.bool_]
    """Whether each mention has a right link among its candidates."""


def ranking_examples(encoder: Encoder, candidates: Candidates, gold: Gold) -> list[Example]:
    """The examples of a whole table, in order. A learning encoder first counts their pair features."""
    all_runs = list(_runs(encoder, candidates, gold))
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


def _runs(encoder: Encoder, candidates: Candidates, gold: Gold) -> Iterator[Runs]:
    lists = CandidateLists(candidates, encoder.mentions)
    for bounds in pairwise(encoder.mentions.document_starts.tolist()):
        for first, last in lists.blocks(*bounds, _PAIRS_A_STEP):
            starts, listed = lists.of(first, last)
            if not (labelled := gold.labelled[first:last]).all():
                # A mention without candidates has no loss.
                listed = listed[np.repeat(labelled, np.diff(starts))]
                starts = np.concatenate([[0], np.cumsum(np.diff(starts) * labelled)]).astype(np.int64)
            yield encoder.runs(first, starts, listed)
