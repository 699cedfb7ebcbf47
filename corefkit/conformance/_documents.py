"""Tiny documents with trees, dependencies and coreference."""

from itertools import product

from corefkit.document import Document

_WOMEN, _MEN = ("Anna", "Helen", "Ruth"), ("David", "Paul")
_THINGS = ("lamp", "boat", "kettle", "ladder")

# Each token's word, tag, piece of the tree, dependency parent and relation.
_STORY = (
    "{woman} NNP (TOP(S(NP*) 1 nsubj | bought VBD (VP* -1 root | a DT (NP* 3 det | {thing} NN *)) 1 obj"
    " | . . *)) 1 punct",
    "She PRP (TOP(S(NP*) 6 nsubj | liked VBD (VP* -1 root | it PRP (NP*)) 6 obj | . . *)) 6 punct",
    "The DT (TOP(S(NP* 10 det | {thing} NN *) 11 nsubj | pleased VBD (VP* -1 root | {man} NNP (NP*)) 11 obj"
    " | . . *)) 11 punct",
    "He PRP (TOP(S(NP*) 15 nsubj | sent VBD (VP* -1 root | {woman} NNP (NP*) 15 iobj | flowers NNS (NP*)) 15 obj"
    " | . . *)) 15 punct",
)
_CLUSTERS = (((0, 1), (5, 6), (16, 17)), ((2, 4), (7, 8), (9, 11)), ((12, 13), (14, 15)))


def stories() -> list[Document]:
    """One story, told with different names and things."""
    return [_story(*words) for words in product(_WOMEN, _MEN, _THINGS)]


def _story(woman: str, man: str, thing: str) -> Document:
    sentences = [
        [token.split() for token in sentence.format(woman=woman, man=man, thing=thing).split("|")]
        for sentence in _STORY
    ]
    _, tags, bits, parents, relations = zip(*(token for sentence in sentences for token in sentence), strict=True)
    return Document.from_sentences(
        [[token[0] for token in sentence] for sentence in sentences],
        f"{woman}-{man}-{thing}",
        tags=tags,
        parse_bits=bits,
        parents=list(map(int, parents)),
        relations=relations,
        clusters=_CLUSTERS,
    )


def degenerate_documents() -> list[Document]:
    """With no words, with one word that is a mention, and with one that is not."""
    return [
        Document("empty", ()),
        Document("one", ("She",), tags=("PRP",), parse_bits=("(TOP(NP*))",), parents=(-1,), relations=("root",)),
        Document("none", ("Go",), tags=("VB",), parse_bits=("(TOP(VP*))",), parents=(-1,), relations=("root",)),
    ]
