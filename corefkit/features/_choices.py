"""What a scorer is given: some mentions, their candidates, and the ids of their features."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefkit_ext.pairs import spell_pairs


class Sizes(NamedTuple):
    """How many feature ids a scorer needs weights for."""

    mention: int
    """The ids of mention features are below this."""
    pair: int
    """The ids of pair features are below this."""
    prefix_columns: int = 1
    """The copies that prefixes make of each feature, the plain one included."""


class Runs(NamedTuple):
    """The candidates of consecutive mentions of a table, from ``first`` on."""

    first: int
    starts: NDArray[np.int64]
    candidates: NDArray[np.int32]
    given: NDArray[np.int32]
    """A row for each term that the pair kernel does not evaluate itself, and a column for each pair."""


@dataclass(slots=True, eq=False)
class Choices:
    """Each mention may link to one of its candidates or start a new entity. Feature ids are padded with -1.

    A *pair* is a mention with one of its candidates. Pairs are numbered mention by mention, earliest candidate first.
    """

    mentions: NDArray[np.int32]
    """A row of mention feature ids for each mention being resolved."""
    antecedents: NDArray[np.int32]
    """A row of mention feature ids for each distinct candidate."""
    starts: NDArray[np.int64]
    """Mention ``i`` has the pairs from ``starts[i]`` up to ``starts[i + 1]``."""
    candidates: NDArray[np.int32]
    """Each pair's row in ``antecedents``."""

    # Where the mentions and antecedents stand in their table.
    _first: int
    _antecedent_rows: NDArray[np.int32]
    # Pair feature ids come in bundles that many pairs share; see corefkit_ext.pairs.
    _bundle_of: NDArray[np.int32]
    _bundle_starts: NDArray[np.int32]
    _bundle_ids: NDArray[np.int32]
    _pair_width: int
    # Prefix columns; see corefkit_ext.linear.
    _prefixes: NDArray[np.int32]
    _antecedent_prefixes: NDArray[np.int32]

    def anaphors(self) -> NDArray[np.intp]:
        """Each pair's row in ``mentions``."""
        return np.repeat(np.arange(len(self.mentions)), np.diff(self.starts))

    def pair_features(self, pairs: NDArray[np.integer] | None = None) -> NDArray[np.int32]:
        """A row of pair feature ids for each pair, or for the given ones."""
        bundle_of = self._bundle_of if pairs is None else self._bundle_of[pairs]
        return spell_pairs(bundle_of, self._bundle_starts, self._bundle_ids, self._pair_width)

    def _candidate_rows(self) -> NDArray[np.int32]:
        """Each pair's candidate as a row of the table."""
        return self._antecedent_rows[self.candidates]

    def _keep_pairs(self, of_mentions: NDArray[np.bool_]) -> "Choices":
        """The same mentions, of which only the marked ones still have candidates."""
        counts = np.diff(self.starts)
        kept = np.repeat(of_mentions, counts)
        starts = np.concatenate([[0], np.cumsum(counts * of_mentions)]).astype(np.int64)
        return replace(self, starts=starts, candidates=self.candidates[kept], _bundle_of=self._bundle_of[kept])

    def _without_pairs(self) -> "Choices":
        """The same mentions with no candidates."""
        starts = np.zeros_like(self.starts)
        return replace(self, starts=starts, candidates=self.candidates[:0], _bundle_of=self._bundle_of[:0])

    def _drop_features(self, rate: float, rng: np.random.Generator) -> "Choices":
        """A copy without a random share of the features of its mentions and of its antecedents."""

        def thinned(ids: NDArray[np.int32]) -> NDArray[np.int32]:
            return np.where(rng.random(ids.shape, np.float32) < rate, np.int32(-1), ids)

        return replace(self, mentions=thinned(self.mentions), antecedents=thinned(self.antecedents))
