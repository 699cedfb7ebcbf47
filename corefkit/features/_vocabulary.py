"""The feature values seen in training, and the ids that scorers know them by."""

from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefkit._component import State
from corefkit.errors import SettingsError
from corefkit.features._choices import Sizes
from corefkit.features._columns import ValueTables
from corefkit.features._feature import Features, spelled
from corefkit.features._mention import MentionFeature
from corefkit.features._pair import PairFeature
from corefkit.features._prefix import Prefix
from corefkit.features._terms import table_labels
from corefkit_ext.linear import MAX_PREFIXES
from corefkit_ext.pairs import Bundler, Lookup

MAX_KEY_SPACE = 2**56
MAX_GROUP_SPACE = 2**56
MAX_GROUPS = 62


class PairEntries:
    """The known values of one pair feature: a row of term values for each, and its id."""

    def __init__(self, feature: PairFeature) -> None:
        self.feature = feature
        self.values: NDArray[np.int32] = np.empty((0, len(feature.terms)), np.int32)
        self.ids: NDArray[np.int32] = np.empty(0, np.int32)
        self.rare_id = -1

    def term_sizes(self, tables: ValueTables) -> list[int]:
        sizes = [term.size(tables) for term in self.feature.terms]
        if prod(sizes) >= MAX_KEY_SPACE:
            raise SettingsError(f"{self.feature.name} joins too many values: {' x '.join(map(str, sizes))}")
        return sizes

    def strides(self, tables: ValueTables) -> list[int]:
        """What each term's value is multiplied by in a key."""
        sizes = self.term_sizes(tables)
        return [prod(sizes[k + 1 :]) for k in range(len(sizes))]

    def keys(self, tables: ValueTables) -> NDArray[np.int64]:
        return self.values.astype(np.int64) @ np.array(self.strides(tables), np.int64)

    def add(self, keys: NDArray[np.int64], tables: ValueTables, next_id: int) -> int:
        """Give ids to the keys that lack one, and return the next free id."""
        if self.feature.min_count > 1 and self.rare_id < 0:
            self.rare_id, next_id = next_id, next_id + 1
        fresh = np.setdiff1d(keys, self.keys(tables), assume_unique=True)
        values = np.column_stack(np.unravel_index(fresh, self.term_sizes(tables))).astype(np.int32)
        self.values = np.concatenate([self.values, values])
        self.ids = np.concatenate([self.ids, np.arange(next_id, next_id + len(fresh), dtype=np.int32)])
        return next_id + len(fresh)

    def lookup(self, tables: ValueTables) -> Lookup:
        ids = np.concatenate([[-1, self.rare_id], self.ids]).astype(np.int32)
        return Lookup(self.keys(tables), prod(self.term_sizes(tables)), ids)

    def names(self, tables: ValueTables) -> Iterator[tuple[int, str]]:
        if self.rare_id >= 0:
            yield self.rare_id, f"{self.feature.name}=<rare>"
        labels = [term.labels(tables) for term in self.feature.terms]
        for id, values in zip(self.ids.tolist(), self.values.tolist(), strict=True):
            parts = (term_labels[value] for term_labels, value in zip(labels, values, strict=True))
            yield id, f"{self.feature.name}={'+'.join(filter(None, parts))}"


class Vocabulary:
    """Counted rather than hashed, so that weights have names. Ids are only ever added, so weights survive growth."""

    def __init__(self, features: Features) -> None:
        self.mention_features = [feature for feature in features if isinstance(feature, MentionFeature)]
        self.pairs = [PairEntries(feature) for feature in features if isinstance(feature, PairFeature)]
        self.prefixes = [feature for feature in features if isinstance(feature, Prefix)]
        if len(self.prefixes) > MAX_PREFIXES:
            raise SettingsError(f"a model may have at most {MAX_PREFIXES} prefixes, not {len(self.prefixes)}")
        self.tables: ValueTables = {}
        self.mention_ids: list[NDArray[np.int32]] = [np.empty(0, np.int32) for _ in self.mention_features]
        """For each mention feature, the id of each value in its table."""
        self.groups: list[list[int]] = []
        """The pair features that are bundled together."""
        self._bundler: Bundler | None = None

    @property
    def sizes(self) -> Sizes:
        pair = sum(len(entries.ids) + (entries.rare_id >= 0) for entries in self.pairs)
        return Sizes(sum(map(len, self.mention_ids)), pair, len(self.prefix_names()))

    def number_mention_values(self) -> None:
        """Give ids to the values that have joined the tables."""
        for k, feature in enumerate(self.mention_features):
            next_id = sum(map(len, self.mention_ids))
            fresh = len(self.tables.get(feature._table_name, {})) - len(self.mention_ids[k])
            self.mention_ids[k] = np.append(self.mention_ids[k], np.arange(next_id, next_id + fresh, dtype=np.int32))

    def regroup(self, groups: list[list[int]]) -> None:
        if sorted(feature for group in groups for feature in group) != list(range(len(self.pairs))):
            raise ValueError("each pair feature must be in one group")
        if not all(group and self.fits(group) for group in groups) or len(groups) > MAX_GROUPS:
            raise SettingsError("there are too many large pair features")
        self.groups, self._bundler = groups, None

    def fits(self, group: list[int]) -> bool:
        """Whether these pair features' values can share one key."""
        return prod(len(self.pairs[feature].ids) + 2 for feature in group) < MAX_GROUP_SPACE

    def lookups(self) -> list[Lookup]:
        return [entries.lookup(self.tables) for entries in self.pairs]

    def bundler(self) -> Bundler:
        if self._bundler is None:
            self._bundler = Bundler(self.lookups(), self.groups)
        return self._bundler

    def mention_names(self) -> dict[int, str]:
        return {
            id: f"{feature.name}={label}"
            for feature, ids in zip(self.mention_features, self.mention_ids, strict=True)
            for id, label in zip(ids.tolist(), table_labels(self.tables, feature._table_name)[1:], strict=True)
        }

    def pair_names(self) -> dict[int, str]:
        return {id: name for entries in self.pairs for id, name in entries.names(self.tables)}

    def prefix_names(self) -> list[str]:
        """What each prefix column puts before a feature's name: own values, then for a pair prefix all pairs."""
        names, owners = [""], dict[str, str]()
        for each in self.prefixes:
            values, owner = list(map(spelled, self.tables.get(each.name, {}))), each.feature.name
            # Values that another attribute's prefix has too say whose they are.
            stem = "" if {owners.setdefault(value, owner) for value in values} <= {owner} else f"{owner}:"
            names += [f"{stem}{value}-" for value in values]
            if each.paired:
                names += [f"{stem}{mine}+{theirs}-" for mine in values for theirs in values]
        return names

    def state(self) -> State:
        pairs = {
            str(k): {"values": entries.values, "ids": entries.ids, "rare_id": entries.rare_id}
            for k, entries in enumerate(self.pairs)
        }
        return {
            "tables": [[name, list(table)] for name, table in self.tables.items()],
            "mention_ids": {str(k): ids for k, ids in enumerate(self.mention_ids)},
            "pairs": pairs,
            "groups": self.groups,
        }

    def restore(self, state: State) -> None:
        self.tables = {name: _numbered(values) for name, values in state["tables"]}
        self.mention_ids = [_integers(state["mention_ids"][str(k)], 1) for k in range(len(self.mention_features))]
        for feature, ids in zip(self.mention_features, self.mention_ids, strict=True):
            if len(ids) != len(self.tables.get(feature._table_name, {})):
                raise ValueError(f"the ids of {feature.name} do not match its values")
        for k, entries in enumerate(self.pairs):
            saved = state["pairs"][str(k)]
            entries.values, entries.ids = _integers(saved["values"], 2), _integers(saved["ids"], 1)
            entries.rare_id = max(-1, int(saved["rare_id"]))
            sizes = entries.term_sizes(self.tables)
            if entries.values.shape != (len(entries.ids), len(sizes)) or (entries.values >= sizes).any():
                raise ValueError(f"the values of {entries.feature.name} are out of range")
        if any(len(self.tables.get(each.name, {})) > each._limit for each in self.prefixes):
            raise ValueError("a prefix has too many values")
        rare_ids = np.array([entries.rare_id for entries in self.pairs if entries.rare_id >= 0], np.int64)
        if not (_counts_up(self.mention_ids) and _counts_up([rare_ids, *(entries.ids for entries in self.pairs)])):
            raise ValueError("a feature id is out of range, or used twice")
        self.regroup([[int(feature) for feature in group] for group in state["groups"]])

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_bundler": None}


def _counts_up(parts: list[NDArray[Any]]) -> bool:
    """Whether the arrays hold, between them, each id from 0 on once."""
    ids = np.sort(np.concatenate([np.empty(0, np.int32), *parts]))
    return np.array_equal(ids, np.arange(len(ids)))


def _numbered(values: list[Any]) -> dict[Any, int]:
    table = dict(zip(values, range(1, len(values) + 1), strict=True))
    if len(table) != len(values):
        raise ValueError("a value is listed twice")
    return table


def _integers(array: NDArray[Any], dimensions: int) -> NDArray[np.int32]:
    if array.dtype != np.int32 or array.ndim != dimensions or array.min(initial=0) < 0:
        raise ValueError("a vocabulary array has the wrong type or shape")
    return np.ascontiguousarray(array)
