"""The linear scorers, s_lin and s_lin+."""

import numpy as np
from numpy.typing import NDArray

from corefkit._component import State
from corefkit.features import Choices, Sizes
from corefkit.scorers._rows import Gradient, Rows
from corefkit.scorers._scorer import CompactScorer, Scores, restore_slots, slot_owners
from corefkit_ext.linear import Cells

BLOCKS = ("new", "anaphor", "antecedent", "bias", "pair")
"""The parts of the weight table, in order. Each has a row for a feature and a column for a prefix."""


class Linear(CompactScorer):
    """A weight for each feature and each prefixed copy of it.

    Args:
        separate_new: Give a mention's features other weights for starting an entity than for linking. That is Wiseman
            et al.'s s_lin+; without it, their s_lin.
    """

    linear = True

    def __init__(self, *, separate_new: bool = True) -> None:
        self.separate_new = separate_new

    def initialize(self, sizes: Sizes, rng: np.random.Generator) -> None:
        self._sizes = sizes
        self._slots = np.full(sizes.pair, -1, np.int32)
        self._used = 0
        rows = 3 * sizes.mention + 1 + sizes.pair
        self.weights = {"cells": np.zeros((rows * sizes.prefix_columns, 1), np.float32)}

    def score(self, choices: Choices) -> Scores:
        return Scores(*self._cells(choices).scores(self.weights["cells"]))

    def gradient(self, choices: Choices, slopes: Scores) -> Gradient:
        cells, values, self._used = self._cells(choices).gradient(*slopes, self._slots, self._used)
        return {"cells": Rows(cells, values)}

    def state(self) -> State:
        """The weights that are not zero."""
        state: State = {"pair_owners": slot_owners(self._slots)}
        for name, block in self._blocks().items():
            cells = np.flatnonzero(block != 0)
            state[name] = {"cells": cells, "values": block[cells]}
        return state

    def restore(self, state: State) -> None:
        restore_slots(self._slots, state["pair_owners"])
        self._used = len(state["pair_owners"])
        for name, block in self._blocks().items():
            block[state[name]["cells"]] = state[name]["values"]

    def _blocks(self) -> dict[str, NDArray[np.float32]]:
        mention = self._sizes.mention
        ends = np.cumsum([mention, mention, mention, 1, self._used]) * self._sizes.prefix_columns
        return dict(zip(BLOCKS, np.split(self.weights["cells"][:, 0], ends), strict=False))

    def _cells(self, choices: Choices) -> Cells:
        mention = self._sizes.mention
        offsets = (0 if self.separate_new else mention, mention, 2 * mention, 3 * mention + 1, 3 * mention)
        return Cells(
            self._sizes.prefix_columns,
            offsets,
            self._slots,
            choices.mentions,
            choices.antecedents,
            choices._prefixes,
            choices._antecedent_prefixes,
            choices.starts,
            choices.candidates,
            choices._bundle_of,
            choices._bundle_starts,
            choices._bundle_ids,
        )
