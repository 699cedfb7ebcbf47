"""The networks of Wiseman et al. (2015): g1, g2, and their fully connected counterparts."""

from typing import ClassVar

import numpy as np

from corefkit.errors import SettingsError
from corefkit.features import Choices, Sizes
from corefkit.scorers._heads import AnaphoricityHead, AntecedentHead
from corefkit.scorers._layered import Layered, active, checked_units
from corefkit.scorers._layers import (
    Floats,
    MentionLayer,
    PairLayer,
    biases,
    dot,
    gaussian_output,
    in_pieces,
    sparse_matrix,
    through_tanh,
    uniform_output,
)
from corefkit.scorers._rows import Gradient, Rows, Weights
from corefkit.scorers._scorer import Scores
from corefkit_ext import layers


class Network(Layered):
    """ "New" is scored from h_a. A link is scored from h_p, with or without h_a, directly or through a hidden layer."""

    _links_see_mention_layer: ClassVar[bool] = True

    mention_units: int
    pair_units: int
    hidden_units: int | None = None
    pretrain: bool = False

    def initialize(self, sizes: Sizes, rng: np.random.Generator) -> None:
        self._mention_layer = MentionLayer(sizes, self.mention_units, rng)
        self._pair_layer = PairLayer(sizes, self.pair_units, rng)
        self._assemble(sizes, self._upper_weights(rng))

    def _start_from(self, anaphoricity: AnaphoricityHead, antecedents: AntecedentHead) -> None:
        """Take over the first layers of trained subtask heads."""
        self._mention_layer, self._pair_layer = anaphoricity._mention_layer, antecedents._pair_layer
        self._assemble(self._sizes, {name: array for name, array in self.weights.items() if name in self.upper})

    def _upper_weights(self, rng: np.random.Generator) -> Weights:
        units = self.mention_units
        new_output = uniform_output(units, units, rng) if self.pretrain else gaussian_output(units, rng)
        weights = {"new_output": new_output, "new_bias": biases(1), "link_bias": biases(1)}
        inputs = self.pair_units + self._links_see_mention_layer * units
        if self.hidden_units is None:
            stem, joint = "link", uniform_output(inputs, inputs, rng).T
        else:
            stem, joint = "hidden", sparse_matrix(inputs, self.hidden_units, rng)
            weights["hidden_bias"] = biases(self.hidden_units)
            weights["link_hidden"] = uniform_output(self.hidden_units, self.hidden_units, rng)
        for name, part in (("pair", joint[: self.pair_units]), ("mention", joint[self.pair_units :])):
            if len(part):
                weights[f"{stem}_{name}"] = (part.T if self.hidden_units is None else part).copy(order="C")
        return weights

    def score(self, choices: Choices) -> Scores:
        weights = self.weights
        own = self._mention_layer.forward(choices.mentions)
        if self.hidden_units is not None:
            link = self._score_through_hidden(choices, own)
        else:
            link = self._pair_layer.scores(choices, weights["link_pair"])
            if self._links_see_mention_layer:
                link += np.repeat(dot(own, weights["link_mention"]), np.diff(choices.starts))
        link += weights["link_bias"][0]
        return Scores(link, dot(own, weights["new_output"]) + weights["new_bias"][0])

    def _hidden_offsets(self, own: Floats) -> Floats:
        """The hidden layer's input from h_a and its bias."""
        bias = self.weights["hidden_bias"]
        if self._links_see_mention_layer:
            return own @ self.weights["hidden_mention"] + bias
        return np.repeat(bias, len(own), axis=0)

    def _score_through_hidden(self, choices: Choices, own: Floats) -> Floats:
        link, starts = np.empty(len(choices.candidates), np.float32), choices.starts
        layer, offsets = self._pair_layer.factorised(choices), self._hidden_offsets(own)

        def score_range(first: int, last: int) -> None:
            inputs = layer.activations(first, last)[:, : self.pair_units] @ self.weights["hidden_pair"]
            out = link[starts[first] : starts[last]]
            layers.offset_scores(
                inputs, offsets[first:last], starts[first : last + 1], self.weights["link_hidden"][0], out
            )

        in_pieces(starts, score_range)
        return link

    def gradient(self, choices: Choices, slopes: Scores) -> Gradient:
        rows, pairs = active(choices, slopes)
        own = self._mention_layer.forward(choices.mentions[rows])
        selected = self._pair_layer.select(choices, pairs)
        places = np.searchsorted(rows, selected.anaphors)

        gradient, own_slopes = self._output_gradient("new_output", own, slopes.new[rows])
        gradient |= {"new_bias": Rows.dense(slopes.new.sum()), "link_bias": Rows.dense(slopes.link[pairs].sum())}
        backward = self._link_gradient if self.hidden_units is None else self._hidden_gradient
        upper, input_slopes = backward({"mention": own[places], "pair": selected.activations}, slopes.link[pairs])
        if "mention" in input_slopes:
            reached, values = layers.scatter_rows(places.astype(np.int32).reshape(-1, 1), input_slopes["mention"])
            own_slopes[reached] += values
        gradient |= self._mention_layer.backward(choices.mentions[rows], own, own_slopes)
        return gradient | upper | selected.backward(input_slopes["pair"])

    def _link_inputs(self) -> tuple[str, ...]:
        return ("pair", "mention") if self._links_see_mention_layer else ("pair",)

    def _link_gradient(self, inputs: dict[str, Floats], slopes: Floats) -> tuple[Gradient, dict[str, Floats]]:
        gradient: Gradient = {}
        input_slopes = {}
        for name in self._link_inputs():
            part, input_slopes[name] = self._output_gradient(f"link_{name}", inputs[name], slopes)
            gradient |= part
        return gradient, input_slopes

    def _hidden_gradient(self, inputs: dict[str, Floats], slopes: Floats) -> tuple[Gradient, dict[str, Floats]]:
        hidden = layers.tanh(inputs["pair"] @ self.weights["hidden_pair"] + self._hidden_offsets(inputs["mention"]))
        gradient, hidden_slopes = self._output_gradient("link_hidden", hidden, slopes)
        inner = through_tanh(hidden, hidden_slopes)
        gradient["hidden_bias"] = Rows.dense(inner.sum(axis=0))
        gradient |= {f"hidden_{name}": Rows.dense(inputs[name].T @ inner) for name in self._link_inputs()}
        return gradient, {name: inner @ self.weights[f"hidden_{name}"].T for name in self._link_inputs()}


class G1(Network):
    """A link scores ``u . [h_a; h_p] + u0``, and "new" scores ``v . h_a + v0``.

    Args:
        mention_units: The size of h_a.
        pair_units: The size of h_p.
        pretrain: Start h_a and h_p from the two subtasks instead of at random.
    """

    def __init__(self, *, mention_units: int = 128, pair_units: int = 700, pretrain: bool = True) -> None:
        self.mention_units = checked_units(mention_units)
        self.pair_units = checked_units(pair_units)
        self.pretrain = pretrain


class G2(Network):
    """As :class:`G1`, with a tanh layer of ``hidden_units`` between ``[h_a; h_p]`` and a link's score."""

    def __init__(
        self, *, mention_units: int = 128, pair_units: int = 700, hidden_units: int = 128, pretrain: bool = True
    ) -> None:
        self.mention_units = checked_units(mention_units)
        self.pair_units = checked_units(pair_units)
        self.hidden_units = checked_units(hidden_units)
        self.pretrain = pretrain


class FullyConnected(Network):
    """A plain perceptron of one or two layers over all of a link's features; "new" keeps a layer of its own.

    Args:
        depth: 1 or 2, the counterparts of :class:`G1` and :class:`G2`.
        units: The size of the first layer over links. The default is as many as h_a and h_p have together.
        mention_units: The size of the layer that scores "new", and of the second layer.
    """

    _links_see_mention_layer = False

    def __init__(self, depth: int = 1, *, units: int = 828, mention_units: int = 128) -> None:
        if depth not in (1, 2):
            raise SettingsError(f"a fully connected network has a depth of 1 or 2, not {depth!r}")
        self.depth = depth
        self.units = self.pair_units = checked_units(units)
        self.mention_units = checked_units(mention_units)
        self.hidden_units = mention_units if depth == 2 else None
