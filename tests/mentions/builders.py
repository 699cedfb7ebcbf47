"""Documents from short notations."""

import re

from corefkit.document import Document
from corefkit.mentions import SyntaxDetector


def from_trees(*trees, **layers):
    """A document from bracketed trees whose leaves are word/TAG."""
    sentences, tags, bits = [], [], []
    for tree in trees:
        leaves = re.findall(r"((?:\([A-Z-]+ )*)([^\s()]+)/([^\s()]+)(\)*)", f"(TOP {tree})")
        sentences.append([word for _, word, _, _ in leaves])
        tags += [tag for _, _, tag, _ in leaves]
        bits += [f"{opened.replace(' ', '')}*{closed}" for opened, _, _, closed in leaves]
    return Document.from_sentences(sentences, tags=tags, parse_bits=bits, **layers)


def from_dependencies(sentence, **layers):
    """A document from tokens written word/TAG/parent/relation, with parents counted from 1."""
    words, tags, parents, relations = zip(*(token.split("/") for token in sentence.split()), strict=True)
    return Document("d", words, tags=tags, parents=[int(p) - 1 for p in parents], relations=relations, **layers)


def detect(document, **settings):
    return SyntaxDetector(**settings).detect([document])


def phrases(document, **settings):
    return detect(document, **settings).phrase.tolist()


def by_phrase(document, attribute, **settings):
    return {mention.phrase: getattr(mention, attribute) for mention in detect(document, **settings)}


def whole(tokens, entity=None, **settings):
    """The mention that is all of a flat noun phrase. ``entity`` is a named entity's start, end and label."""
    document = from_trees(f"(NP {tokens})", named_entities=[entity] if entity else [])
    return detect(document.replace(mentions=[(0, len(document))]), **settings)[0]
