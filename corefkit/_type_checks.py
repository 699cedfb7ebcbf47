"""Checks values from a model file against the annotations of the constructor that they are meant for."""

import inspect
from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

Built = TypeVar("Built")


def build(constructor: Callable[..., Built], arguments: Mapping[str, Any]) -> Built:
    """Call the constructor, unless an argument has the wrong type: it might only be stored, and fail much later."""
    for name, parameter in inspect.signature(constructor, eval_str=True).parameters.items():
        if name in arguments and not _conforms(arguments[name], parameter.annotation):
            raise TypeError(f"the {name} of {constructor.__name__} cannot be this {type(arguments[name]).__name__}")
    return constructor(**arguments)


def _conforms(value: Any, annotation: Any) -> bool:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return any(_conforms(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin is tuple and parts[-1] is ...:
        return isinstance(value, tuple) and all(_conforms(item, parts[0]) for item in value)
    # As lenient as Python was when the model was built, so that whatever trained and saved also loads.
    if annotation in (int, float):
        return isinstance(value, int | float)
    return annotation in (Any, bool) or isinstance(value, origin or annotation)
