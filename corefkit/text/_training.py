"""Trains the network on lessons: all its heads at once, each on the tokens whose answer is known."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from corefkit.errors import TrainingError
from corefkit.learners import Adam
from corefkit.mentions import Column, Tokens
from corefkit.mentions._arrays import Ints
from corefkit.scorers._rows import Weights
from corefkit.text._encoding import Dropout, Floats, TrainingEncoding, batches, pieces, sigmoid
from corefkit.text._lessons import UNKNOWN, Lesson
from corefkit.text._network import LABELLED, SLOTS, Network
from corefkit.text._vocabulary import IDENTIFYING_KINDS, KINDS, SPELLING_KINDS

_BATCH_TOKENS = 400
_FEWEST_BATCHES = 16  # to an epoch, so that a small corpus still gets enough steps
_RATE = 0.008
_CONTINUING_RATE = 0.002
_EMBEDDING_SPEED = 2.0  # Most rows are seldom seen, so they learn faster than the dense layers.
_DECAY = 0.15
_WARM_UP = 0.03
_DROPOUT = 0.25
_RARITY = 1.0  # A word seen this often is hidden half the time.
_HIDDEN_ANYWAY = 0.03
_KNOWN_BONUS = 5  # sightings credited to a feature that the network has learned already
_MENTION_WEIGHT = 2.0  # in the loss, against 1 for tags and syntax
_DISGUISED_NAMES = 0.25
_MOST_NEW_FEATURES = 36_000


def train(
    network: Network, lessons: Sequence[Lesson], epochs: int, random: np.random.Generator, tick: Callable[[int], object]
) -> Network:
    """A trained copy of the network, rounded as a model file rounds it. ``tick`` is told of the tokens gone through."""
    peak = _CONTINUING_RATE if len(network.vocabulary) else _RATE
    course = _Course(network, lessons)
    weights = course.network.weights
    embedder, learner = Adam(peak), Adam(peak, decay=_DECAY)
    embedder.start({"embeddings": weights["embeddings"]})
    learner.start({name: array for name, array in weights.items() if name != "embeddings"})
    dropout = Dropout(_DROPOUT, random)
    firsts, lengths = pieces(course.tokens.sentence_starts)
    size = min(_BATCH_TOKENS, len(course.tokens) // _FEWEST_BATCHES + 1)
    done, total = 0, epochs * len(course.tokens)
    for _ in range(epochs):
        features = course.noisy_features(random)
        order = random.permutation(len(firsts))
        for positions, sentence_lengths in batches(firsts[order], lengths[order], size):
            learner.rate = peak * min((done + size) / (_WARM_UP * total), 1 - done / total)
            embedder.rate = _EMBEDDING_SPEED * learner.rate
            encoding = TrainingEncoding(course.network, features[positions], sentence_lengths, dropout)
            course.correct(encoding, positions)
            gradient = encoding.gradient()
            embedder.step({"embeddings": gradient.pop("embeddings")}, 0.0)
            learner.step(gradient, 0.0)
            done += len(positions)
            tick(len(positions))
    _soften(weights, epochs)
    try:
        return Network.from_state(course.network.state(), network.width)
    except ValueError as error:
        raise TrainingError(f"training diverged: {error}") from None


def _soften(weights: Weights, epochs: int) -> None:
    """Calibrate the probabilities of mentions, which each epoch makes surer than held-out text bears out."""
    temperature = min(1 + 0.02 * epochs, 1.5)
    for name, array in weights.items():
        if name.startswith(("slots", "first queries", "last queries")):
            array /= temperature


class _Course:
    """The lessons end to end, coded for a copy of the network that has been given their words and labels."""

    def __init__(self, network: Network, lessons: Sequence[Lesson]) -> None:
        self.tokens = Tokens.of([lesson.document for lesson in lessons])
        words = self.tokens.words
        counts = np.bincount(words.codes, minlength=len(words.values)).tolist()
        vocabulary = network.vocabulary.grown(words.values, counts, most=_MOST_NEW_FEATURES)
        self._word_features = vocabulary.rows(words.values)
        self._features = self._word_features[words.codes]
        seen = np.bincount(self._features.ravel() + 1, minlength=len(vocabulary) + 1)
        seen[1 : len(network.vocabulary) + 1] += _KNOWN_BONUS
        self._rarity = (_RARITY / (_RARITY + seen[self._features + 1]) + _HIDDEN_ANYWAY).astype(np.float32)

        labels, self._labels = {}, {}
        for name in LABELLED:
            known = network.labels[name]
            column = Column.of([*known, *chain.from_iterable(lesson.labels[name] for lesson in lessons)])
            labels[name], self._labels[name] = list(column.values), column.codes[len(known) :]
        self.network = network.grown(vocabulary, labels)

        proper = Column(self._labels["tags"], labels["tags"]).isin({"NNP"}) & words.test(str.istitle)
        self._names = np.flatnonzero(proper & (self._features[:, KINDS.index("noun")] < 0))

        self._parsed = self.tokens._spread([bool(lesson.parents.any()) for lesson in lessons])
        self._parents = np.concatenate([lesson.parents for lesson in lessons])
        self._annotated = self.tokens._spread([lesson.has_mentions for lesson in lessons])
        self._before = np.concatenate([lesson.before for lesson in lessons])
        self._after = np.concatenate([lesson.after for lesson in lessons])
        self._marked = np.concatenate([lesson.marked for lesson in lessons])

    def noisy_features(self, random: np.random.Generator) -> NDArray[np.int32]:
        """The tokens' features with some hidden, rare ones most often, so that the network learns to meet new words."""
        draws = random.random(self._features.shape, np.float32)
        draws[:, : len(IDENTIFYING_KINDS)] = draws[:, :1]  # Any one of these would give the word away.
        features = np.where(draws < self._rarity, np.int32(-1), self._features)
        # A new name can begin and end like any word, so some names borrow another word's spelling.
        names = self._names[random.random(len(self._names)) < _DISGUISED_NAMES]
        lenders = random.integers(len(self._word_features), size=len(names))
        features[names, : len(SPELLING_KINDS)] = self._word_features[lenders, : len(SPELLING_KINDS)]
        features[names, KINDS.index("word")] = features[names, KINDS.index("prefix5")] = -1
        features[names[::2], KINDS.index("name")] = -1
        return features

    def correct(self, encoding: TrainingEncoding, positions: Ints) -> None:
        """Give the encoding of these tokens the slopes of every head's log loss."""
        for name, codes in self._labels.items():
            if len(known := np.flatnonzero(codes[positions] >= 0)):
                slopes = _softmax(encoding.head(name, known), len(self.network.labels[name]))
                slopes[np.arange(len(known)), codes[positions[known]]] -= 1
                encoding.pull_head(name, slopes, known)
        if len(parsed := np.flatnonzero(self._parsed[positions])):
            encoding.pull_pointers("parent", parsed, parsed + self._parents[positions[parsed]], 0, 1.0)

        before, after = self._before[positions], self._after[positions]
        filled = before != UNKNOWN
        slopes = encoding.head("slots")
        chances = sigmoid(slopes)
        slopes[:] = 0
        slopes[:, :SLOTS] = (chances[:, :SLOTS] - filled) * self._annotated[positions, None]
        slopes[:, SLOTS : 2 * SLOTS] = (chances[:, SLOTS : 2 * SLOTS] - self._marked[positions]) * filled
        encoding.pull_head("slots", _MENTION_WEIGHT * slopes)
        for slot in range(SLOTS):
            if len(heads := np.flatnonzero(filled[:, slot])):
                encoding.pull_pointers("first", heads, heads - before[heads, slot], slot, _MENTION_WEIGHT)
                encoding.pull_pointers("last", heads, heads + after[heads, slot], slot, _MENTION_WEIGHT)


def _softmax(scores: Floats, count: int) -> Floats:
    """The probabilities of the first ``count`` columns; the rest are padding, and get zero."""
    scores[:, count:] = -np.inf
    # The floor keeps probabilities above the subnormal numbers, on which arithmetic is slow.
    chances = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -30))
    chances[:, count:] = 0
    return chances / chances.sum(1, keepdims=True)
