"""The base of the scorers that are built on the sparse first layers."""

import numpy as np

from corefkit._component import State
from corefkit.errors import SettingsError
from corefkit.features import Choices, Sizes
from corefkit.scorers._layers import MentionLayer, PairLayer
from corefkit.scorers._rows import Gradient, Rows, Weights
from corefkit.scorers._scorer import CompactScorer, Scores, restore_slots, slot_owners

MAX_UNITS = 8192


def checked_units(units: int) -> int:
    if not (isinstance(units, int | np.integer) and 1 <= units <= MAX_UNITS):
        raise SettingsError(f"a layer has between 1 and {MAX_UNITS} units, not {units!r}")
    return int(units)


class Layered(CompactScorer):
    """Has h_a, h_p or both, and weights of its own above them."""

    upper = frozenset(
        {"new_output", "new_bias", "link_mention", "link_pair", "link_bias"}
        | {"hidden_mention", "hidden_pair", "hidden_bias", "link_hidden"}
    )

    _mention_layer: MentionLayer
    _pair_layer: PairLayer

    def state(self) -> State:
        state = super().state()
        if "pair" in state:
            state["pair"] = state["pair"][: self._pair_layer.used]
            state["pair_owners"] = slot_owners(self._pair_layer.slots)
        return state

    def restore(self, state: State) -> None:
        super().restore(state)
        if "pair" in self.weights:
            if len(state["pair_owners"]) != len(state["pair"]):
                raise ValueError("the rows of pair features do not match their owners")
            restore_slots(self._pair_layer.slots[:-1], state["pair_owners"])
            self._pair_layer.used = len(state["pair"])

    def _rows_in_use(self, name: str) -> int:
        return self._pair_layer.used if name == "pair" else super()._rows_in_use(name)

    def _assemble(self, sizes: Sizes, upper: Weights) -> None:
        self._sizes = sizes
        first_layers = [getattr(self, name) for name in ("_mention_layer", "_pair_layer") if hasattr(self, name)]
        self.weights = {name: array for layer in first_layers for name, array in layer.weights.items()} | upper

    def _output_gradient(self, name: str, activations: np.ndarray, slopes: np.ndarray) -> tuple[Gradient, np.ndarray]:
        """For scores ``weights[name] . activations``: that vector's gradient, and the slopes of the activations."""
        return {name: Rows.dense(np.einsum("i,ij->j", slopes, activations))}, slopes[:, None] * self.weights[name]


def active(choices: Choices, slopes: Scores) -> tuple[np.ndarray, np.ndarray]:
    """The mentions, and the pairs, that have any slope."""
    pairs = np.flatnonzero(slopes.link != 0)
    marked = slopes.new != 0
    marked[np.searchsorted(choices.starts, pairs, side="right") - 1] = True
    return np.flatnonzero(marked), pairs
