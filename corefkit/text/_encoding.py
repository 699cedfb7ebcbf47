"""One pass of the network over some sentences, and its derivative."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit.mentions._arrays import Ints, int32
from corefkit.scorers._rows import Gradient, Rows, Weights
from corefkit.text._network import DIRECTIONS, LAYERS, POINTERS, Network
from corefkit_ext.dense import Matrix, Pointers, Recurrence
from corefkit_ext.layers import scatter_rows, sum_rows

Floats = NDArray[np.float32]

_LONGEST_SENTENCE = 512


def pieces(sentence_starts: Ints) -> tuple[Ints, Ints]:
    """The first token and the length of each sentence; an overlong one is cut, so that memory stays bounded."""
    counts = -(-np.diff(sentence_starts) // _LONGEST_SENTENCE)
    firsts = np.repeat(sentence_starts[:-1], counts) + _LONGEST_SENTENCE * ranges(np.zeros_like(counts), counts)
    return firsts, np.diff(firsts, append=sentence_starts[-1])


def ranges(firsts: Ints, lengths: Ints) -> Ints:
    """The numbers of each range, end to end."""
    return np.repeat(firsts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def batches(firsts: Ints, lengths: Ints, size: int) -> Iterator[tuple[Ints, Ints]]:
    """Runs of sentences with about ``size`` tokens: the tokens' positions, and the sentences' lengths."""
    cuts = np.flatnonzero(np.diff((np.cumsum(lengths) - lengths) // size, prepend=-1)).tolist()
    for start, end in zip(cuts, [*cuts[1:], len(lengths)], strict=False):
        yield ranges(firsts[start:end], lengths[start:end]), lengths[start:end]


def sigmoid(scores: Floats) -> Floats:
    """Scores as probabilities. It is written with tanh, which cannot overflow."""
    return (1 + np.tanh(scores / 2)) / np.float32(2)


class Encoding:
    """Each token's state in its sentence, from which the heads are computed. ``features`` has a row for each token."""

    def __init__(self, network: Network, features: NDArray[np.int32], lengths: Ints) -> None:
        self.network = network
        self.weights = weights = network.weights
        self.bounds = np.concatenate(([0], np.cumsum(lengths)))
        self._sentence_start = int32(np.repeat(self.bounds[:-1], lengths))
        self._sentence_end = int32(np.repeat(self.bounds[1:], lengths))
        self._recurrences = {name: Recurrence(self.bounds, name == "backward") for name in DIRECTIONS}
        self._keys: dict[str, Floats] = {}
        states = np.zeros((len(features), weights["embeddings"].shape[1]), np.float32)
        sum_rows(weights["embeddings"], features, states)
        for layer in range(LAYERS):
            output = self._layer(layer, states)
            states = output + states if layer else output
        self.states = states

    def head(self, name: str, tokens: Ints | None = None) -> Floats:
        """A head's output for the given tokens, or for all."""
        return self.network.matrices[name].apply(self.states if tokens is None else self.states[tokens])

    def pointers(self, name: str, tokens: Ints, slot: int = 0) -> Pointers:
        """Where one kind of pointer may go from each of the given tokens."""
        if name not in self._keys:
            self._keys[name] = self.head(f"{name} keys")
        anchors = int32(tokens - POINTERS[name].before)
        lows = np.maximum(anchors, self._sentence_start[tokens])
        highs = np.minimum(int32(tokens + POINTERS[name].after + 1), self._sentence_end[tokens])
        queries = self.head(f"{name} queries {slot}", tokens)
        return Pointers(queries, self._keys[name], self.weights[f"{name} distances"], anchors, lows, highs)

    def _layer(self, layer: int, inputs: Floats) -> Floats:
        return self._run(layer, inputs, remember=False)[0]

    def _run(self, layer: int, inputs: Floats, *, remember: bool) -> tuple[Floats, list[Any]]:
        width = self.network.width
        output = np.empty((len(inputs), 2 * width), np.float32)
        memories = []
        for k, (name, recurrence) in enumerate(self._recurrences.items()):
            entering, recurrent = (self.network.matrices[f"{layer} {name}{part}"] for part in ("", " recurrent"))
            units = output[:, k * width : (k + 1) * width]
            memories.append(recurrence.forward(inputs, entering, recurrent, units, remember))
        return output, memories


class Dropout:
    """Masks, cut at random places from one long run of draws, since drawing each afresh costs as much as a layer.

    The run is several times as long as the largest mask, which a batch of overlong sentences needs.
    """

    def __init__(self, rate: float, random: np.random.Generator) -> None:
        self._random = random
        self._draws = ((random.random(2**20) >= rate) / (1 - rate)).astype(np.float32)

    def mask(self, like: Floats) -> Floats:
        """Zeros for the units to drop, and a weight that makes up for them for the rest."""
        start = self._random.integers(len(self._draws) - like.size)
        return self._draws[start : start + like.size].reshape(len(like), -1)


class TrainingEncoding(Encoding):
    """An encoding with dropout, which is told the slopes of its heads and then gives the gradient."""

    def __init__(self, network: Network, features: NDArray[np.int32], lengths: Ints, dropout: Dropout) -> None:
        self._features = features
        self._dropout = dropout
        self._tape: list[tuple[Floats, Floats, Floats, list[Any]]] = []
        # The weights have moved since the last step, so a fresh network must make its matrices anew.
        super().__init__(replace(network), features, lengths)
        self._mask = dropout.mask(self.states)
        self.states = self.states * self._mask
        self._slopes = np.zeros_like(self.states)
        self._gradient: Weights = {}

    def pull_head(self, name: str, slopes: Floats, tokens: Ints | None = None) -> None:
        """Take the slopes of a head's output at the given distinct tokens, or at all."""
        rows = slice(None) if tokens is None else tokens
        self._add(name, np.vstack((self.states[rows].T @ slopes, slopes.sum(0))))
        self._slopes[rows] += slopes @ self.weights[name][:-1].T

    def pull_pointers(self, name: str, tokens: Ints, targets: Ints, slot: int, weight: float) -> None:
        """Take the log loss of pointing from distinct tokens to their targets, times ``weight``."""
        queries, keys, distances = self.pointers(name, tokens, slot).slopes(int32(targets))
        self.pull_head(f"{name} queries {slot}", weight * queries, tokens)
        self.pull_head(f"{name} keys", weight * keys)
        self._add(f"{name} distances", weight * distances)

    def gradient(self) -> Gradient:
        """The gradient of all that has been pulled."""
        slopes = self._slopes * self._mask
        for layer in reversed(range(LAYERS)):
            below = self._pull_layer(layer, slopes)
            slopes = below + slopes if layer else below
        gradient = {name: Rows.dense(values) for name, values in self._gradient.items()}
        return gradient | {"embeddings": Rows(*scatter_rows(self._features, slopes))}

    def _add(self, name: str, values: Floats) -> None:
        self._gradient[name] = self._gradient[name] + values if name in self._gradient else values

    def _layer(self, layer: int, inputs: Floats) -> Floats:
        mask = self._dropout.mask(inputs)
        inputs = inputs * mask
        output, memories = self._run(layer, inputs, remember=True)
        self._tape.append((mask, inputs, output, memories))
        return output

    def _pull_layer(self, layer: int, slopes: Floats) -> Floats:
        mask, inputs, output, memories = self._tape[layer]
        depth, width = inputs.shape[1], output.shape[1] // 2
        below = np.zeros_like(inputs)
        seen = np.ones((len(inputs), depth + width + 1), np.float32)  # What each row of the weights was multiplied by.
        seen[:, :depth] = inputs
        for k, (name, recurrence) in enumerate(self._recurrences.items()):
            weights, units = self.weights[f"{layer} {name}"], slice(k * width, (k + 1) * width)
            gates = recurrence.backward(memories[k], Matrix(weights[depth:-1].T), slopes[:, units].copy())
            step, openings = (1, self.bounds[:-1]) if name == "forward" else (-1, self.bounds[1:] - 1)
            seen[:, depth:-1] = np.roll(output[:, units], step, axis=0)
            seen[openings, depth:-1] = 0
            self._add(f"{layer} {name}", seen.T @ gates)
            below += Matrix(weights[:depth].T).apply(gates)
        return below * mask
