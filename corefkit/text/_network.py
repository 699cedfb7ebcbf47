"""The front end's weights: embeddings, bidirectional LSTMs, and the heads that share them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit._component import State
from corefkit.scorers._rows import Weights
from corefkit.text._vocabulary import Vocabulary
from corefkit_ext.dense import Matrix
from corefkit_ext.layers import aligned_zeros

LAYERS = 2
DIRECTIONS = ("forward", "backward")
LABELLED = ("tags", "relations", "categories")

SLOTS = 2
"""A word heads at most two mentions: the inner one, and an outer one such as a coordination that it begins."""

_EMBEDDING_WIDTH = 64
_POINTER_WIDTH = 32


class Reach(NamedTuple):
    """How many tokens before and after a word a pointer can go."""

    before: int
    after: int


POINTERS = {"parent": Reach(40, 24), "first": Reach(24, 0), "last": Reach(0, 64)}


@dataclass(frozen=True, eq=False)
class Network:
    """Weights, and the names of their rows and columns."""

    vocabulary: Vocabulary
    labels: dict[str, list[str]]
    weights: Weights

    @classmethod
    def random(cls, width: int, random: np.random.Generator) -> "Network":
        """An untrained network that knows no words or labels."""
        weights = {}
        for name, (rows, columns) in _shapes(width, 0, dict.fromkeys(LABELLED, 0)).items():
            weights[name] = _aligned(random.normal(0, 1 / np.sqrt(max(rows, 1)), (rows, columns)))
            if name.endswith(DIRECTIONS):
                weights[name][-1, width : 2 * width] = 1  # Forget gates start open.
        return cls(Vocabulary(), {name: [] for name in LABELLED}, weights)

    @property
    def width(self) -> int:
        """The units of an LSTM in one direction."""
        return self.weights["0 forward"].shape[1] // 4

    @cached_property
    def matrices(self) -> dict[str, Matrix]:
        """The dense weights, ready to multiply. They are copies, made on first use."""
        matrices = {}
        for name, array in self.weights.items():
            if name.endswith(DIRECTIONS):  # Rows for the input, then for the previous output, then the bias.
                matrices[name] = Matrix(array[: -self.width - 1], array[-1])
                matrices[f"{name} recurrent"] = Matrix(array[-self.width - 1 : -1])
            elif not name.endswith(("embeddings", "distances")):
                matrices[name] = Matrix(array[:-1], array[-1])
        return matrices

    def grown(self, vocabulary: Vocabulary, labels: dict[str, list[str]]) -> "Network":
        """A copy with zero weights for the features and labels that have been appended."""
        weights = {}
        for name, shape in _shapes(self.width, len(vocabulary), {k: len(v) for k, v in labels.items()}).items():
            rows, columns = self.weights[name].shape
            weights[name] = aligned_zeros(*shape)
            weights[name][:rows, :columns] = self.weights[name]
        return Network(vocabulary, labels, weights)

    def state(self) -> State:
        """The network at half precision."""
        weights = {name: array.astype(np.float16) for name, array in self.weights.items()}
        return {"vocabulary": self.vocabulary.names, "labels": self.labels, "weights": weights}

    @classmethod
    def from_state(cls, state: State, width: int) -> "Network":
        """The network that ``state`` describes. Raises ``ValueError`` unless its parts fit one another."""
        labels, arrays = state.get("labels"), state.get("weights")
        if not (isinstance(labels, dict) and isinstance(arrays, dict)):
            raise ValueError("the front end lacks its labels or its weights")
        vocabulary = Vocabulary(_strings(state.get("vocabulary"), "vocabulary"))
        labels = {name: _strings(labels.get(name), name) for name in LABELLED}
        weights = {}
        for name, shape in _shapes(width, len(vocabulary), {k: len(v) for k, v in labels.items()}).items():
            array = arrays.get(name)
            if not (isinstance(array, np.ndarray) and array.dtype == np.float16 and array.shape == shape):
                raise ValueError(f"the front end's weights {name!r} are missing or have the wrong shape")
            weights[name] = _aligned(array)
            if not np.isfinite(weights[name]).all():
                raise ValueError(f"the front end's weights {name!r} are not finite")
        return cls(vocabulary, labels, weights)

    def __reduce__(self) -> tuple[object, ...]:
        return Network.from_state, (self.state(), self.width)


def _shapes(width: int, features: int, labels: dict[str, int]) -> dict[str, tuple[int, int]]:
    shapes = {"embeddings": (features, _EMBEDDING_WIDTH)}
    for layer in range(LAYERS):
        depth = 2 * width if layer else _EMBEDDING_WIDTH
        shapes |= {f"{layer} {direction}": (depth + width + 1, 4 * width) for direction in DIRECTIONS}
    outputs = {name: count + -count % 16 for name, count in {**labels, "slots": 2 * SLOTS}.items()}
    for name, reach in POINTERS.items():
        shapes[f"{name} distances"] = (reach.before + reach.after + 1, _POINTER_WIDTH)
        outputs[f"{name} keys"] = _POINTER_WIDTH
        outputs |= {f"{name} queries {slot}": _POINTER_WIDTH for slot in range(1 if name == "parent" else SLOTS)}
    return shapes | {name: (2 * width + 1, columns) for name, columns in outputs.items()}


def _aligned(array: NDArray[np.floating]) -> NDArray[np.float32]:
    copy = aligned_zeros(*array.shape)
    copy[...] = array
    return copy


def _strings(values: object, name: str) -> list[str]:
    if not (isinstance(values, list) and set(map(type, values)) <= {str} and len(set(values)) == len(values)):
        raise ValueError(f"the front end's {name} must be a list of distinct strings")
    return values
