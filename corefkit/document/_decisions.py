"""The link decisions behind a predicted clustering."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, slots=True)
class Decisions:
    """What a resolver chose for every mention that it considered, unlinked ones included.

    Each array has one row for each mention, in the resolver's order. Mentions are named by that row, and -1 stands
    for "starts a new entity".
    """

    spans: NDArray[np.int32]
    """Start and end token."""
    heads: NDArray[np.int32]
    """The head token."""
    antecedents: NDArray[np.int32]
    """The chosen antecedent, or -1."""
    confidence: NDArray[np.float32]
    """The estimated probability that the choice is right."""
    runners_up: NDArray[np.int32]
    """The best options that would have meant another entity, best first; -2 pads a short row."""
    runner_up_confidence: NDArray[np.float32]
    """The estimated probability of each runner-up."""

    def __len__(self) -> int:
        return len(self.heads)
