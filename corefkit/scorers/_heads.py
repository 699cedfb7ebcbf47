"""The scorers of the two subtasks, whose first layers can start a full network."""

import numpy as np

from corefkit.features import Choices, Sizes
from corefkit.scorers._layered import Layered, active, checked_units
from corefkit.scorers._layers import MentionLayer, PairLayer, biases, dot, gaussian_output
from corefkit.scorers._rows import Gradient, Rows
from corefkit.scorers._scorer import Scores


class AnaphoricityHead(Layered):
    """Scores only "new", from h_a. Minus that score is the paper's s_a. Links all score zero."""

    def __init__(self, units: int = 128) -> None:
        self.units = checked_units(units)

    def initialize(self, sizes: Sizes, rng: np.random.Generator) -> None:
        self._mention_layer = MentionLayer(sizes, self.units, rng)
        self._assemble(sizes, {"new_output": gaussian_output(self.units, rng), "new_bias": -biases(1)})

    def score(self, choices: Choices) -> Scores:
        new = dot(self._mention_layer.forward(choices.mentions), self.weights["new_output"])
        return Scores(np.zeros(len(choices.candidates), np.float32), new + self.weights["new_bias"][0])

    def gradient(self, choices: Choices, slopes: Scores) -> Gradient:
        rows = np.flatnonzero(slopes.new)
        hidden = self._mention_layer.forward(choices.mentions[rows])
        gradient, hidden_slopes = self._output_gradient("new_output", hidden, slopes.new[rows])
        gradient["new_bias"] = Rows.dense(slopes.new.sum())
        return gradient | self._mention_layer.backward(choices.mentions[rows], hidden, hidden_slopes)


class AntecedentHead(Layered):
    """Scores only links, from h_p: the paper's s_p, without the bias that no ranking depends on. "New" scores zero."""

    def __init__(self, units: int = 700) -> None:
        self.units = checked_units(units)

    def initialize(self, sizes: Sizes, rng: np.random.Generator) -> None:
        self._pair_layer = PairLayer(sizes, self.units, rng)
        self._assemble(sizes, {"link_pair": gaussian_output(self.units, rng)})

    def score(self, choices: Choices) -> Scores:
        link = self._pair_layer.scores(choices, self.weights["link_pair"])
        return Scores(link, np.zeros(len(choices.mentions), np.float32))

    def gradient(self, choices: Choices, slopes: Scores) -> Gradient:
        _, pairs = active(choices, slopes)
        selected = self._pair_layer.select(choices, pairs)
        gradient, hidden_slopes = self._output_gradient("link_pair", selected.activations, slopes.link[pairs])
        return gradient | selected.backward(hidden_slopes)
