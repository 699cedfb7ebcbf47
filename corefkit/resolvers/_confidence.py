"""Turns a decoder's softmax shares into links with calibrated confidence."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit.resolvers._gold import Gold
from corefkit_ext.decoding import Decoder

_TEMPERATURES = (0.125, 0.25, 0.5, 1.0, 2.0, 8.0, 32.0)
_FEWEST_LINKS = 100
NO_OPTION = -2


class Links(NamedTuple):
    """The decisions over a table; the fields are those of ``Decisions``, with rows of the table for mentions."""

    antecedents: NDArray[np.int32]
    confidence: NDArray[np.float32]
    runners_up: NDArray[np.int32]
    runner_up_confidence: NDArray[np.float32]


class Calibrator(NamedTuple):
    """A softmax temperature, then Platt scaling of the share of the best entity and of the share of "new"."""

    temperature: float = 0.5
    link_slope: float = 1.0
    link_offset: float = 0.0
    new_slope: float = 1.0
    new_offset: float = 0.0

    def fit(self, decode: Callable[[float], Decoder], gold: Gold, first: int) -> "Calibrator":
        """The best fit to the held-out mentions from ``first`` on; with too few links among them, this one."""
        fits = []
        anaphoric = gold.anaphoric[first:]
        for temperature in _TEMPERATURES:
            decoder = decode(temperature)
            best, shares = decoder.options[first:, 0], decoder.shares[first:]
            usable = (best >= 0) & gold.labelled[first:]
            if (usable & anaphoric).sum() < _FEWEST_LINKS:
                return self
            right = gold.entity[best] == gold.entity[first:]
            # Fitted where a link is in question, so that the many obvious non-links do not decide the fit.
            likely = usable & (decoder.linked[first:].astype(np.bool_) | (shares[:, 0] > 0.2))
            link = _platt(_logit(shares[likely, 0]), right[likely])
            new = _platt(_logit(shares[usable, -1]), ~anaphoric[usable])
            loss = _log_loss(link, shares[usable, 0], right[usable]) + _log_loss(
                new, shares[usable, -1], ~anaphoric[usable]
            )
            fits.append((loss, Calibrator(temperature, *link, *new)))
        return min(fits)[1]

    def links(self, decoder: Decoder, threshold: float | None) -> Links:
        """Each mention takes its best link if that beats "new", or with a threshold if it is that confident."""
        options, shares = decoder.options, decoder.shares
        link_confidence = _scaled((self.link_slope, self.link_offset), shares[:, 0])
        new_confidence = _scaled((self.new_slope, self.new_offset), shares[:, -1])
        possible = options[:, 0] >= 0
        linked = decoder.linked.astype(np.bool_) if threshold is None else possible & (link_confidence >= threshold)
        confidence = np.where(linked, link_confidence, np.where(possible, new_confidence, 1)).astype(np.float32)

        others = np.column_stack([np.where(options < 0, NO_OPTION, options), np.full(len(options), -1)])
        rest = np.where(others == NO_OPTION, -1, shares)
        rest[np.arange(len(rest)), np.where(linked, 0, -1)] = -1
        order = np.argsort(-rest, axis=1, kind="stable")[:, :2]
        top = np.take_along_axis(rest, order, axis=1)
        runners_up = np.where(top < 0, NO_OPTION, np.take_along_axis(others, order, axis=1)).astype(np.int32)
        # The runners-up divide what the choice leaves, in proportion to their shares.
        total = np.maximum(rest, 0).sum(axis=1) + np.maximum(1 - shares.sum(axis=1), 1e-12)
        left = (np.maximum(top, 0) * ((1 - confidence) / total)[:, None]).astype(np.float32)
        return Links(np.where(linked, options[:, 0], -1).astype(np.int32), confidence, runners_up, left)


def _logit(shares: NDArray[np.float32]) -> NDArray[np.float64]:
    clipped = np.clip(shares.astype(np.float64), 1e-5, 1 - 1e-5)
    return np.log(clipped / (1 - clipped))


def _sigmoid(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(values / 2)


def _scaled(fit: tuple[float, float], shares: NDArray[np.float32]) -> NDArray[np.float64]:
    return _sigmoid(fit[0] * _logit(shares) + fit[1])


def _log_loss(fit: tuple[float, float], shares: NDArray[np.float32], truth: NDArray[np.bool_]) -> float:
    probability = _scaled(fit, shares)
    return float(-np.log(np.where(truth, probability, 1 - probability) + 1e-9).sum())


def _platt(logits: NDArray[np.float64], truth: NDArray[np.bool_]) -> tuple[float, float]:
    """Logistic regression on one input, by Newton's method with a little ridge."""
    inputs, fit = np.column_stack([logits, np.ones(len(logits))]), np.zeros(2)
    for _ in range(25):
        probability = _sigmoid(inputs @ fit)
        curvature = (inputs.T * (probability * (1 - probability))) @ inputs + 0.5 * np.eye(2)
        fit -= np.linalg.solve(curvature, inputs.T @ (probability - truth) + 0.5 * fit)
    return float(fit[0]), float(fit[1])
