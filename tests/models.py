"""The sample corpus, a small model of every kind, and parts as a user would write them."""

from functools import cache
from pathlib import Path

import numpy as np

import corefkit as ck
from corefkit.features import BASIC_PLUS, LIMERIC, RICH
from corefkit.learners import Learner
from corefkit.resolvers import Candidates, SoftmaxMargin
from corefkit.scorers import Rows, Scorer, Scores

SAMPLE = Path(__file__).parents[1] / "examples" / "sample"
TRAIN, DEV = ck.read(SAMPLE / "train.conll"), ck.read(SAMPLE / "dev.conll")
UNITS = {"mention_units": 9, "pair_units": 21}


def ranker(scorer, features=BASIC_PLUS, *, epochs=4, **settings):
    return ck.MentionRanker(features, scorer, ck.AdaGrad(upper_rate=0.05), epochs=epochs, **settings)


KINDS = {
    "linear": ck.presets.linear,
    "g1": lambda **settings: ranker(ck.G1(**UNITS), **settings),
    "g2": lambda **settings: ranker(ck.G2(**UNITS, hidden_units=11), **settings),
    "fully connected": lambda **settings: ranker(ck.FullyConnected(2, units=19, mention_units=9), **settings),
    "rich": lambda **settings: ranker(
        ck.G1(**UNITS, pretrain=False), RICH, loss=SoftmaxMargin(), candidates=Candidates(8, 2), **settings
    ),
    "limeric": ck.presets.limeric,
    "limeric-ar": ck.presets.limeric_ar,
    "incremental network": lambda **settings: ck.IncrementalResolver(
        LIMERIC - "prefix(coarse_type)" - "pair_prefix(coarse_type)",
        ck.G1(**UNITS),
        ck.AdaGrad(upper_rate=0.05),
        epochs=2,
        **settings,
    ),
}


@cache
def trained(kind):
    """Shared between tests, so not to be changed."""
    return KINDS[kind]().fit(TRAIN)


def outcome(documents):
    """All that was predicted, in a form that compares exactly."""
    return [(d.clusters, d.decisions.antecedents.tolist(), d.decisions.confidence.tolist()) for d in documents]


def joined(documents):
    """One long document, whose clusters stay apart."""
    offsets = np.cumsum([0, *map(len, documents)]).tolist()
    placed = list(zip(documents, offsets, strict=False))
    return ck.Document(
        "long",
        [word for document in documents for word in document.words],
        [start + offset for document, offset in placed for start in document.sentence_starts],
        tags=[tag for document in documents for tag in document.tags],
        parse_bits=[bit for document in documents for bit in document.parse_bits],
        clusters=[[(a + offset, b + offset) for a, b in c] for document, offset in placed for c in document.clusters],
    )


@ck.features.mention
def suffix(mention):
    return mention.head_word[-3:].lower()


@ck.features.pair
def longer(anaphor, antecedent):
    return len(anaphor.words) > len(antecedent.words)


@ck.features.entity
def has_pronoun(mention, members):
    return any(member.closed_class for member in members)


class Sums(Scorer):
    """A link scores the sum of its pair features' weights, and "new" that of its mention's."""

    linear = True

    def __init__(self, scale=1.0):
        self.scale = scale

    def initialize(self, sizes, rng):
        self.weights = {"link": np.zeros((sizes.pair, 1), np.float32), "new": np.zeros((sizes.mention, 1), np.float32)}

    def score(self, choices):
        ids = {"link": choices.pair_features(), "new": choices.mentions}
        return Scores(*(self.scale * (self.weights[k][ids[k], 0] * (ids[k] >= 0)).sum(axis=1) for k in ids))

    def gradient(self, choices, slopes):
        gradient = {}
        for name, ids, part in (("link", choices.pair_features(), slopes.link), ("new", choices.mentions, slopes.new)):
            dense = np.zeros_like(self.weights[name])
            np.add.at(dense[:, 0], ids, self.scale * part[:, None] * (ids >= 0))
            gradient[name] = Rows.dense(dense)
        return gradient


class Descent(Learner):
    def __init__(self, rate=0.1):
        self.rate = rate

    def step(self, gradient, loss):
        for name, (rows, values) in gradient.items():
            self.weights[name][rows] -= self.rate * values
