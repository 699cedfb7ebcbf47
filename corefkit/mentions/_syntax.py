"""The detector for documents that come with syntax."""

import os
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corefkit._component import State
from corefkit.document import Document
from corefkit.errors import MissingLayerError, SettingsError
from corefkit.mentions._candidates import Spans, entity_labels, entity_mentions, named_entities, supplied_mentions
from corefkit.mentions._dependencies import universal_dependencies
from corefkit.mentions._dependency_mentions import NounPhrases, dependency_mentions
from corefkit.mentions._detector import Detector
from corefkit.mentions._extended import extra_dependency_mentions, extra_tree_mentions
from corefkit.mentions._gender_counts import GenderCounts
from corefkit.mentions._heads import dependency_heads, tree_heads
from corefkit.mentions._table import Mentions
from corefkit.mentions._tokens import Tokens
from corefkit.mentions._tree_mentions import berkeley_mentions
from corefkit.mentions._tree_relations import tree_relations
from corefkit.mentions._trees import Trees, parse_trees

_SYNTAXES = ("trees", "dependencies")
_WITHOUT_SYNTAX = "the bundled model, or one trained with the `text` preset, needs no syntax"


class SyntaxDetector(Detector):
    """Finds mentions in constituency trees, by the Berkeley Coreference System's rules, or in dependency trees.

    Heads and relations differ between the two, so once trained it accepts only the syntax that it learned from.

    Args:
        syntax: ``"trees"`` or ``"dependencies"``. Left out, trees are used if the documents have them.
        extended: Also propose what Berkeley's rules miss, such as names that modify a noun, and verbs.
        gender_counts: The path of Bergsma and Lin's gender and number counts, to consult before corefkit's own
            lists. A saved model carries what it needs of the file.
    """

    def __init__(
        self, *, syntax: str | None = None, extended: bool = False, gender_counts: str | os.PathLike[str] | None = None
    ) -> None:
        if syntax is not None and syntax not in _SYNTAXES:
            raise SettingsError(f"syntax must be 'trees' or 'dependencies', not {syntax!r}")
        self.syntax = syntax
        self.extended = extended
        self.gender_counts = None if gender_counts is None else os.fspath(gender_counts)
        self._learned: str | None = None
        self._counts: GenderCounts | None = None

    def check(self, document: Document) -> None:
        self._check(document, self._syntax_of(document))

    def fit_detect(self, documents: Sequence[Document], *, seed: int = 0, progress: bool = False) -> Mentions:
        """Note which syntax the documents share, and return their mentions."""
        worded = [document for document in documents if len(document)]
        if worded and not self._learned:
            shared = (syntax for syntax in _SYNTAXES if all(syntax in document.layers for document in worded))
            syntax = self.syntax or next(shared, self._syntax_of(worded[0]))
            for document in worded:
                self._check(document, syntax)
            self._learned = syntax
        return self.detect(documents)

    def detect(self, documents: Sequence[Document]) -> Mentions:
        for document in documents:
            self.check(document)
        tokens = Tokens.of(documents)
        entities = named_entities(tokens)
        tokens = replace(tokens, entity_labels=entity_labels(entities, len(tokens)))
        has_trees = np.array([self._syntax_of(document) == "trees" for document in documents], np.bool_)
        in_tree = tokens._spread(has_trees)
        names = entity_mentions(tokens, entities)

        proposed = [supplied_mentions(tokens)]
        if not in_tree.all():
            parents, relations = universal_dependencies(tokens, ~has_trees)
            tokens = replace(tokens, parents=parents.astype(np.int32), relations=relations)
            found = self._in_dependencies(tokens, names)
            proposed.append(found.where(~in_tree[found.start]))
        if in_tree.any():
            trees = parse_trees(tokens, has_trees)
            parents = np.where(in_tree, trees.token_parents, tokens.parents).astype(np.int32)
            relations = tree_relations(tokens, trees).where(in_tree, tokens.relations)
            tokens = replace(tokens, parents=parents, relations=relations)
            found = self._in_trees(tokens, trees, names)
            proposed.append(found.where(in_tree[found.start]))

        spans = Spans.chain(proposed)
        to_detect = tokens._spread([document.mentions is None for document in documents])
        spans = spans.where(to_detect[spans.start] | spans.label.isin({"supplied"})).distinct()
        heads = tree_heads(tokens.parents, spans.start, spans.end)
        if not in_tree.all():
            stated = dependency_heads(tokens.parents, tokens.relations, spans.start, spans.end)
            heads = np.where(in_tree[spans.start], heads, stated)
        return Mentions(tokens, spans.start, spans.end, heads, origin=spans.label, gender_counts=self._read_counts())

    def state(self) -> State:
        counts = self._read_counts()
        return {"syntax": self._learned, **({} if counts is None else {"gender_counts": counts.state()})}

    def restore(self, state: State) -> None:
        learned = state.get("syntax")
        if learned is not None and not (isinstance(learned, str) and learned in _SYNTAXES):
            raise ValueError("the detector's syntax is neither trees nor dependencies")
        if learned and self.syntax and learned != self.syntax:
            raise ValueError(f"the detector is set to use {self.syntax} but learned from {learned}")
        # A model file must never make us open the path that it names.
        self._counts = None if self.gender_counts is None else GenderCounts.from_state(state.get("gender_counts"))
        self._learned = learned

    def _in_trees(self, tokens: Tokens, trees: Trees, names: Spans) -> Spans:
        found = berkeley_mentions(tokens, trees, names)
        return Spans.chain([found, extra_tree_mentions(tokens, trees, names)]) if self.extended else found

    def _in_dependencies(self, tokens: Tokens, names: Spans) -> Spans:
        phrases = NounPhrases(tokens)
        found = dependency_mentions(phrases, names)
        return Spans.chain([found, extra_dependency_mentions(phrases, names)]) if self.extended else found

    def _read_counts(self) -> GenderCounts | None:
        if self._counts is None and self.gender_counts is not None:
            self._counts = GenderCounts.read(self.gender_counts)
        return self._counts

    def _syntax_of(self, document: Document) -> str:
        only_dependencies = document.parse_bits is None and document.parents is not None
        return self._learned or self.syntax or ("dependencies" if only_dependencies else "trees")

    def _check(self, document: Document, syntax: str) -> None:
        if not len(document):
            return
        other = "dependencies" if syntax == "trees" else "trees"
        if other in document.layers:
            reason = "learned from" if self._learned else "is being built on"
            advice = f"this model {reason} {syntax}, so train one on {other} alone; or {_WITHOUT_SYNTAX}"
        else:
            advice = f"this model finds mentions in syntax, so parse the document; or {_WITHOUT_SYNTAX}"
        document.require(syntax, advice)
        document.require("tags", f"this model needs part-of-speech tags beside the {syntax}; {_WITHOUT_SYNTAX}")
        if syntax == "dependencies" and document.relations is None:
            cause = f"document {document.name!r} has dependencies without labels: {_WITHOUT_SYNTAX}"
            raise MissingLayerError(cause, document.file, document.line)
