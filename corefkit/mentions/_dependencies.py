"""Dependency trees in one scheme, whether they came in Universal Dependencies' labels or in spaCy's English ones."""

from itertools import chain, repeat

import numpy as np

from corefkit.mentions._arrays import Flags, Ints, flag_at, follow, nearest_flagged, select
from corefkit.mentions._column import Column
from corefkit.mentions._tags import NOUNS
from corefkit.mentions._tokens import Tokens

_UNIVERSAL = {
    "acomp": "xcomp",
    "agent": "case",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "case",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}


def stated_dependencies(tokens: Tokens, chosen: Flags | None = None) -> tuple[Ints, Column]:
    """The parents and labels of those documents that have them, or only of the ``chosen`` ones."""
    parents = np.full(len(tokens), -1, np.int32)
    labels = []
    for k, document in enumerate(tokens.documents):
        wanted = chosen is None or chosen[k]
        if wanted and document.parents:
            own, first = np.array(document.parents, np.int32), tokens.document_starts[k]
            parents[first : first + len(own)] = np.where(own < 0, -1, own + first)
        labels.append(document.relations if wanted and document.relations else repeat("", len(document)))
    parents[parents == np.arange(len(parents))] = -1  # spaCy's roots are their own parents.
    return parents, Column.of(list(chain.from_iterable(labels))).map(str.lower)


def universal_dependencies(tokens: Tokens, chosen: Flags | None = None) -> tuple[Ints, Column]:
    """Parents and labels as in Universal Dependencies, except that a name is headed by its last word."""
    parents, relations = stated_dependencies(tokens, chosen)
    parents, relations = _raise_prepositional_objects(tokens, parents, relations)
    relations = relations.map(lambda label: _UNIVERSAL.get(label, label))
    conjunct = relations.isin({"conj"})  # spaCy hangs each conjunct on the one before it.
    parents = np.where(conjunct, nearest_flagged(parents, ~conjunct), parents)
    return _head_names_last(parents, relations)


def _raise_prepositional_objects(tokens: Tokens, parents: Ints, relations: Column) -> tuple[Ints, Column]:
    is_object = relations.isin({"pobj"}) & (parents >= 0)
    if not is_object.any():
        return parents, relations
    objects = np.flatnonzero(is_object)
    heir = np.arange(len(parents))
    heir[parents[objects[::-1]]] = objects[::-1]
    raised = _hand_over(parents, heir)
    of_noun = flag_at(tokens.tags.isin(NOUNS | {"CD", "DT", "PRP"}), raised)
    demoted = heir != np.arange(len(parents))
    changed = select([(demoted, "case"), (is_object & of_noun, "nmod"), (is_object, "obl")], None)
    return raised, changed.fill(relations)


def _head_names_last(parents: Ints, relations: Column) -> tuple[Ints, Column]:
    """Surnames, not first names, are what later mentions repeat."""
    position = np.arange(len(parents))
    flat = relations.test(lambda label: label.startswith("flat"))
    parts = np.flatnonzero(flat & (parents >= 0) & (parents < position) & ~flag_at(flat, parents))
    heir = position.copy()
    np.maximum.at(heir, parents[parts], parts)
    swapped = heir.copy()
    swapped[heir[parents[parts]]] = parents[parts]
    return _hand_over(parents, heir), relations.take(swapped)


def _hand_over(parents: Ints, heir: Ints) -> Ints:
    """Let each token's heir, one of its children or itself, take its place and its other children."""
    replaced = np.flatnonzero(heir != np.arange(len(parents)))
    inherited = follow(heir, parents)
    result = inherited.copy()
    result[heir[replaced]] = inherited[replaced]
    result[replaced] = heir[replaced]
    return np.where(result == np.arange(len(parents)), -1, result)
