import random

import pytest

from corefkit.document import Document
from corefkit.text import FrontEnd

NAMES = ["Anna", "Laura", "Helen", "Zoé", "Maria", "Ruth"]
THINGS = ["lamp", "boat", "kettle", "ladder", "coin", "rope"]
VERBS = ["found", "sold", "bought", "lost"]


def story(number):
    """ "Anna and Ruth found the lamp. It's old.", with every layer and other words for each number."""
    choose = random.Random(number).choice
    sentences = [
        [choose(NAMES), "and", choose(NAMES), choose(VERBS), "the", choose(THINGS), "."],
        ["It", "'s", choose(["old", "new"]), "."],
    ]
    return Document.from_sentences(
        sentences,
        f"story-{number}",
        tags=["NNP", "CC", "NNP", "VBD", "DT", "NN", ".", "PRP", "VBZ", "JJ", "."],
        parents=[3, 2, 0, -1, 5, 3, 3, 9, 9, -1, 9],
        relations=["nsubj", "cc", "conj", "root", "det", "obj", "punct", "nsubj", "cop", "root", "punct"],
        clusters=[[(0, 1)], [(2, 3)], [(0, 3)], [(4, 6), (7, 8)]],
        entity_types={(0, 1): "person", (2, 3): "person", (0, 3): "person", (4, 6): "object", (7, 8): "object"},
    )


@pytest.fixture(scope="session")
def stories():
    return [story(number) for number in range(30)]


@pytest.fixture(scope="session")
def front_end(stories):
    return FrontEnd(width=32, epochs=10).fit(stories)
