"""Rebuilds features from their descriptions in a model file, without importing or running anything that it names."""

from collections.abc import Iterable, Iterator
from typing import Any

from corefkit._type_checks import build
from corefkit.errors import ModelFileError
from corefkit.features import _attributes, _rich_attributes
from corefkit.features._entity import Agrees, AnyMember, EntityCount
from corefkit.features._feature import Feature, Features, Function
from corefkit.features._mention import Among, Backoff, Joined, When
from corefkit.features._pair import PairFeature
from corefkit.features._prefix import Prefix
from corefkit.features._terms import Bins, Contains, Distance, Gate, MatchRank, Nested, Same, Value

_CLASSES: dict[str, Any] = {
    part._kind: part
    for part in (
        *(Among, Backoff, Joined, When, PairFeature, Prefix, Bins),
        *(Contains, Distance, Gate, MatchRank, Nested, Same, Value, Agrees, AnyMember, EntityCount),
    )
}


def rebuild_features(descriptions: list[Any], custom: Iterable[Feature]) -> Features:
    """``custom`` supplies the users' functions; features made from them by the combinators need not be listed."""
    supplied = [function for feature in custom for function in feature._functions()]
    functions = {(function._kind, function.label): function for function in (*_built_in(), *supplied)}

    def rebuild(value: Any) -> Any:
        if isinstance(value, list):
            return tuple(map(rebuild, value))
        if not isinstance(value, dict):
            return value
        if value["kind"] in _CLASSES:
            fields = {name: rebuild(field) for name, field in value.items() if name != "kind"}
            return build(_CLASSES[value["kind"]], fields)
        return function_for(value)

    def function_for(description: dict[str, Any]) -> Function:
        function = functions[description["kind"], description["name"]]
        if function.version != description["version"]:
            raise ModelFileError(
                f"was trained with version {description['version']} of the feature {function.label!r}, "
                f"not version {function.version}"
            )
        return function

    missing = [name for kind, name in dict.fromkeys(_leaves(descriptions)) if (kind, name) not in functions]
    if missing:
        call = f"load(path, custom=[{', '.join(missing)}])"
        raise ModelFileError(f"needs features that are not built in: pass them in Python, as in {call}")
    return Features(map(rebuild, descriptions))


def _leaves(value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and value["kind"] not in _CLASSES:
        yield value["kind"], value["name"]
    elif isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _leaves(child)


def _built_in() -> Iterator[Function]:
    for module in (_attributes, _rich_attributes):
        yield from (value for value in vars(module).values() if isinstance(value, Function))
