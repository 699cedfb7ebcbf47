"""Reads the names of the features that a vocabulary gives to a document's mentions and pairs."""

from corefkit.features import Features
from corefkit.features._encoder import Encoder
from corefkit.features._vocabulary import Vocabulary
from corefkit.mentions import SyntaxDetector
from corefkit.resolvers import Candidates
from corefkit.resolvers._examples import ranking_examples
from corefkit.resolvers._gold import Gold
from tests.mentions.builders import from_trees

STORY = from_trees(
    "(S (NP Anna/NNP Velde/NNP) (VP bought/VBD (NP a/DT red/JJ boat/NN)) ./.)",
    "(S (NP She/PRP) (VP painted/VBD (NP (NP the/DT boat/NN) (PP of/IN (NP her/PRP$ dreams/NNS)))) ./.)",
    "(S (NP I/PRP) (VP told/VBD (NP Velde/NNP) (PP about/IN (NP A/DT Red/JJ Boat/NN))) ./.)",
    named_entities=[(0, 2, "PERSON"), (17, 18, "PERSON")],
    speakers=["Tom"] * 15 + ["Eve"] * 8,
)


def learn(features, documents):
    """A vocabulary of the documents."""
    vocabulary = Vocabulary(Features(features))
    encode(vocabulary, documents, learning=True)
    return vocabulary


def encode(vocabulary, documents, learning=False):
    """The mentions, and the choices of the first document."""
    mentions = SyntaxDetector().detect(documents)
    encoder = Encoder(vocabulary, mentions, learning)
    return mentions, ranking_examples(encoder, Candidates(), Gold.of(mentions, documents))[0].choices


def values(vocabulary, document=STORY):
    """Each feature's value, for each mention by its phrase and for each pair by the anaphor's and the candidate's."""
    mentions, choices = encode(vocabulary, [document])
    phrases = mentions.phrase.tolist()
    pairs = [(phrases[i], phrases[j]) for i, j in zip(choices.anaphors(), choices.candidates, strict=True)]
    found = {}
    for keys, rows, names in (
        (phrases, choices.mentions, vocabulary.mention_names()),
        (pairs, choices.pair_features(), vocabulary.pair_names()),
    ):
        for key, ids in zip(keys, rows, strict=True):
            found[key] = dict(names[id].split("=", 1) for id in ids if id >= 0)
    return found
