"""Turns a table of mentions and runs of candidates into feature ids."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from corefkit.features._choices import Choices, Runs
from corefkit.features._columns import Columns
from corefkit.features._entity import EntityTerm, PythonEntityTerm
from corefkit.features._feature import plain
from corefkit.features._history import EntityRows
from corefkit.features._prefix import Prefix
from corefkit.features._terms import GivenTerm, PythonTerm, Term
from corefkit.features._vocabulary import Vocabulary
from corefkit.mentions import Mention, Mentions
from corefkit.mentions._column import Column
from corefkit_ext import terms as kernels
from corefkit_ext.entities import Entities
from corefkit_ext.pairs import Program, renumber

_NO_COLUMN = -(2**29)  # still negative after another column is added to it


class Encoder:
    """A vocabulary applied to one table. While ``learning``, the values that it meets join the vocabulary."""

    def __init__(self, vocabulary: Vocabulary, mentions: Mentions, learning: bool = False) -> None:
        self.vocabulary = vocabulary
        self.mentions = mentions
        self.columns = Columns(mentions, vocabulary.tables, learning)
        self.mention_ids = self._mention_ids()
        self._prefixes, self._antecedent_prefixes = self._prefix_columns()

        terms = list(dict.fromkeys(term for entries in vocabulary.pairs for term in entries.feature.terms))
        self._given_terms = [term for term in terms if isinstance(term, GivenTerm)]
        self._python_terms = [(row, term) for row, term in enumerate(self._given_terms) if isinstance(term, PythonTerm)]
        bound = {term: self._bind(term) for term in terms}
        self._entity_rows = EntityRows(self.columns, self._given_terms) if self._needs_entities() else None
        # Strides come last: binding may have added values to the tables.
        self.program = Program(
            [
                list(
                    zip(map(bound.__getitem__, entries.feature.terms), entries.strides(vocabulary.tables), strict=True)
                )
                for entries in vocabulary.pairs
            ]
        )

    def start_history(self, max_entities: int) -> Entities:
        """An empty list of entities, which :meth:`step` reads and the caller adds to."""
        return (self._entity_rows or EntityRows(self.columns, ())).start(max_entities)

    def runs(
        self,
        first: int,
        starts: NDArray[np.int64],
        candidates: NDArray[np.int32],
        history: tuple[Entities, NDArray[np.int32]] | None = None,
    ) -> Runs:
        """Runs with their given values. ``history`` is the entities before ``first`` and every mention's antecedent."""
        if history is not None and self._entity_rows is not None:
            given = self._entity_rows.given(history[0].replay(first, starts, candidates, history[1]))
        else:
            given = np.empty((len(self._given_terms), len(candidates)), np.int32)
        return self._run_python(Runs(first, starts, candidates, given), history and history[0])

    def step(self, mention: int, entities: Entities) -> Runs:
        """One mention against the live entities, each represented by its latest mention."""
        candidates = entities.candidates()
        if self._entity_rows is None:
            given = np.empty((len(self._given_terms), len(candidates)), np.int32)
        else:
            given = self._entity_rows.given(entities.describe(mention, candidates))
        return self._run_python(Runs(mention, np.array([0, len(candidates)], np.int64), candidates, given), entities)

    def encode(self, runs: Runs) -> Choices:
        first, starts, candidates, given = runs
        last = first + len(starts) - 1
        distinct, places = renumber(candidates)
        return Choices(
            self.mention_ids[first:last],
            self.mention_ids.take(distinct, axis=0),
            starts,
            places,
            first,
            distinct,
            *self.program.encode(self.vocabulary.bundler(), first, starts, candidates, given),
            len(self.vocabulary.pairs),
            self._prefixes[first:last],
            self._antecedent_prefixes.take(distinct, axis=0),
        )

    def _needs_entities(self) -> bool:
        return any(isinstance(term, EntityTerm) for term in self._given_terms)

    def _bind(self, term: Term) -> kernels.Term:
        return kernels.Given(self._given_terms.index(term)) if isinstance(term, GivenTerm) else term.bind(self.columns)

    def _mention_ids(self) -> NDArray[np.int32]:
        numbers = [self.columns.numbers(feature) for feature in self.vocabulary.mention_features]
        if self.columns.learning:
            self.vocabulary.number_mention_values()
        ids = np.empty((len(self.mentions), len(numbers)), np.int32)
        for k, known in enumerate(self.vocabulary.mention_ids):
            ids[:, k] = np.concatenate([[-1], known, [-1]])[numbers[k]]
        return ids

    def _prefix_columns(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The columns as ``corefkit_ext.linear.Cells`` takes them, in the order of ``Vocabulary.prefix_names``."""
        count = len(self.vocabulary.prefixes)
        own, theirs = (
            np.zeros((len(self.mentions), 2 * count), np.int32),
            np.zeros((len(self.mentions), count), np.int32),
        )
        offset = 1
        for k, each in enumerate(self.vocabulary.prefixes):
            value = self._prefix_values(each)
            size = len(self.vocabulary.tables.get(each.name, {}))
            own[:, k] = own[:, count + k] = np.where(value < 0, _NO_COLUMN, offset + value)
            offset += size
            if each.paired:
                own[:, count + k] = np.where(value < 0, _NO_COLUMN, offset + value * size)
                theirs[:, k] = np.where(value < 0, _NO_COLUMN, value)
                offset += size * size
        return own, theirs

    def _prefix_values(self, each: Prefix) -> NDArray[np.int32]:
        column = self.columns[each.feature].compact()
        # A prefix keeps the values of its first training, because they fix the layout of the weights.
        if self.columns.learning and each.name not in self.vocabulary.tables:
            counts = np.bincount(column.codes + 1, minlength=len(column.values) + 1)[1:]
            commonest = np.argsort(-counts, kind="stable")[: each._limit].tolist()
            self.vocabulary.tables[each.name] = {column.values[code]: k + 1 for k, code in enumerate(commonest)}
        table = self.vocabulary.tables.get(each.name, {})
        return np.array([*(table.get(value, 0) - 1 for value in column.values), -1], np.int32)[column.codes]

    def _run_python(self, runs: Runs, entities: Entities | None) -> Runs:
        for row, term in self._python_terms:
            views, values = self.columns.views(), []
            for i, anaphor in enumerate(range(runs.first, runs.first + len(runs.starts) - 1)):
                for candidate in runs.candidates[runs.starts[i] : runs.starts[i + 1]].tolist():
                    other: Mention | Sequence[Mention] = views[candidate]
                    if entities is not None and isinstance(term, PythonEntityTerm):
                        other = [views[member] for member in entities.mentions_of(candidate) if member < anaphor]
                    values.append(plain(term.function(views[anaphor], other)))
            runs.given[row] = self.columns.number(term.label, Column.of(values), term.MAX_VALUES)
        return runs
