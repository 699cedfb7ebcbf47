"""What a scorer must do."""

import copy

import numpy as np
from numpy.typing import NDArray

from corefkit.conformance._documents import stories
from corefkit.conformance._rules import check_settings, require, rule, through_file
from corefkit.features import BASIC, Choices, Sizes
from corefkit.features._encoder import Encoder
from corefkit.features._vocabulary import Vocabulary
from corefkit.mentions import SyntaxDetector
from corefkit.resolvers import Candidates
from corefkit.resolvers._epochs import reset
from corefkit.resolvers._examples import ranking_examples
from corefkit.resolvers._gold import Gold
from corefkit.scorers import Scorer, Scores
from corefkit.scorers._rows import Gradient

_STEP = 2e-3
_TOLERANCE = 0.02  # of the gradient's length
_ROUNDING = 1e-6  # of a float32 score, after some arithmetic


def check_scorer(scorer: Scorer) -> None:
    """Check a scorer's weights and scores, its gradient against finite differences, and that it saves and grows.

    Raises:
        AssertionError: It names the first rule that is broken.
    """
    check_settings(scorer, Scorer)
    scorer, (sizes, choices) = copy.deepcopy(scorer), _example()
    rng = np.random.default_rng(0)
    slopes = Scores(*(rng.standard_normal(len(part), np.float32) for part in (choices.candidates, choices.mentions)))
    _check_start(scorer, sizes)
    _check_scores(scorer, choices)
    with rule(scorer, "a gradient names distinct rows of the weights, with a row of values for each"):
        gradient = scorer.gradient(choices, slopes)
        for name, (rows, values) in gradient.items():
            require(name in scorer.weights, f"there are no weights {name!r}")
            height, width = scorer.weights[name].shape
            require(len(set(rows)) == len(rows) and all(0 <= row < height for row in rows), f"see the rows of {name!r}")
            require(np.shape(values) == (len(rows), width), f"the values of {name!r} have the shape {np.shape(values)}")
    with rule(scorer, "slopes of zero give a gradient of zero"):
        still = scorer.gradient(choices, Scores(0 * slopes.link, 0 * slopes.new))
        require(not any(np.any(values) for _, values in still.values()))
    # Away from the start, where zeros may hide a mistake.
    for name, (rows, values) in gradient.items():
        scorer.weights[name][rows] += 0.05 * rng.standard_normal(np.shape(values), np.float32)
    with rule(scorer, "the gradient is that of sum(slopes * scores)"):
        _compare_with_differences(scorer, choices, slopes, scorer.gradient(choices, slopes), rng)
    _check_state(scorer, sizes, choices)
    with rule(scorer, "one that claims to be linear doubles its scores when its weights are doubled"):
        before = _flat(scorer, choices)
        for array in scorer.weights.values():
            array *= 2
        require(not scorer.linear or np.allclose(_flat(scorer, choices), 2 * before, atol=1e-4))


def _example() -> tuple[Sizes, Choices]:
    documents, vocabulary = stories()[::7], Vocabulary(BASIC)
    mentions = SyntaxDetector().detect(documents)
    examples = ranking_examples(Encoder(vocabulary, mentions, True), Candidates(), Gold.of(mentions, documents))
    return vocabulary.sizes, examples[0].choices


def _flat(scorer: Scorer, choices: Choices) -> NDArray[np.float64]:
    return np.concatenate(scorer.score(choices), dtype=np.float64)


def _check_start(scorer: Scorer, sizes: Sizes) -> None:
    with rule(scorer, "initialize sets weights to contiguous two-dimensional float32 arrays"):
        scorer.initialize(sizes, np.random.default_rng(0))
        require(scorer.weights, "there are none")
        for name, array in scorer.weights.items():
            require(array.dtype == np.float32 and array.ndim == 2 and array.flags.c_contiguous, f"see {name!r}")
    with rule(scorer, "initialize makes new arrays, with no random numbers but those of its generator"):
        first = dict(scorer.weights)
        scorer.initialize(sizes, np.random.default_rng(0))
        for name, array in scorer.weights.items():
            require(array is not first[name] and np.array_equal(array, first[name]), f"see {name!r}")


def _check_scores(scorer: Scorer, choices: Choices) -> None:
    with rule(scorer, "score gives a finite number for each pair and for each mention, even with no pairs"):
        for given in (choices, choices._without_pairs()):
            link, new = scorer.score(given)
            shapes, wanted = (np.shape(link), np.shape(new)), (given.candidates.shape, (len(given.mentions),))
            require(shapes == wanted, f"the shapes are {shapes}, not {wanted}")
            require(np.isfinite(link).all() and np.isfinite(new).all(), "some are not finite")
    with rule(scorer, "the same choices always get the same scores"):
        require(np.array_equal(_flat(scorer, choices), _flat(scorer, choices)))


def _compare_with_differences(
    scorer: Scorer, choices: Choices, slopes: Scores, gradient: Gradient, rng: np.random.Generator
) -> None:
    """Along random directions, so that a row that is left out of the gradient is noticed too."""
    flat_slopes = np.concatenate(slopes)
    noise = _ROUNDING * np.linalg.norm(flat_slopes * (1 + abs(_flat(scorer, choices)))) / _STEP
    for name, array in scorer.weights.items():
        start, dense = array.copy(), np.zeros(array.shape)
        if name in gradient:
            dense[gradient[name][0]] = gradient[name][1]
        for direction in rng.standard_normal((3, *array.shape), np.float32):
            ends = []
            for step in (_STEP, -_STEP):
                array[:] = start + step * direction
                ends.append(flat_slopes @ _flat(scorer, choices))
            array[:] = start
            measured, claimed = (ends[0] - ends[1]) / (2 * _STEP), float((dense * direction).sum())
            require(
                abs(measured - claimed) <= _TOLERANCE * np.linalg.norm(dense) + noise,
                f"along one direction of {name!r} it gives {claimed:.4g}, and finite differences give {measured:.4g}",
            )


def _check_state(scorer: Scorer, sizes: Sizes, choices: Choices) -> None:
    grown = sizes._replace(mention=sizes.mention + 3, pair=sizes.pair + 5)
    for new_sizes, statement in (
        (sizes, "a saved state restores to the same scores"),
        (grown, "a saved state keeps its scores when the vocabulary grows"),
    ):
        with rule(scorer, statement):
            rebuilt = type(scorer)(**scorer.settings())
            reset(rebuilt, new_sizes, through_file(scorer.state()))
            require(np.array_equal(_flat(rebuilt, choices), _flat(scorer, choices)))
    with rule(scorer, "a copy gives the same scores"):
        require(np.array_equal(_flat(copy.deepcopy(scorer), choices), _flat(scorer, choices)))
