"""Resolving on a Dask cluster. It needs the ``dask`` extra."""

import uuid
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import corefkit
from corefkit._extras import import_extra
from corefkit.errors import InputError

if TYPE_CHECKING:
    from dask.bag import Bag

    from corefkit.resolvers import Resolver

__all__ = ["resolve_bag"]


def resolve_bag(bag: "Bag", model: "Resolver | None" = None, *, threshold: float | None = None) -> "Bag":
    """Resolve every item of a bag, lazily and in order. The model is sent once to each worker.

    Args:
        bag: Strings and documents each give a :class:`~corefkit.results.Result`. A dictionary with a ``text``
            comes back with ``clusters`` added, in characters, as in the ``jsonl`` format.
        model: Left out, the bundled model.
        threshold: The confidence that a link needs, from 0 to 1. Left out, the model's own choice.
    """
    # As a task of its own, the model is a dependency that the partitions share, and not a copy inside each.
    shared = import_extra("dask", "dask").delayed(
        corefkit.load() if model is None else model, name=f"corefkit-{uuid.uuid4().hex}", traverse=False
    )
    return bag.map_partitions(_resolve_partition, shared, threshold)


def _resolve_partition(partition: Iterable[Any], model: "Resolver", threshold: float | None) -> list[Any]:
    items = list(partition)
    results = model.resolve_many(map(_resolvable, items), threshold=threshold)
    return [
        {**item, "clusters": [[[m.start_char, m.end_char] for m in cluster] for cluster in result.clusters]}
        if isinstance(item, Mapping)
        else result
        for item, result in zip(items, results, strict=True)
    ]


def _resolvable(item: Any) -> Any:
    if not isinstance(item, Mapping):
        return item
    if not isinstance(item.get("text"), str):
        raise InputError(f"a record needs a string under 'text', and one has only these keys: {list(item)}")
    return item["text"]
