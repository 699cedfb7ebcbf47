"""What all features share: a name, sums and differences, and a description that a model file can hold."""

import dataclasses
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

import numpy as np

from corefkit.errors import SettingsError


class Part:
    """A node in the definition of a feature: a frozen dataclass whose fields are other parts and JSON values."""

    _kind: ClassVar[str]
    """What model files call this class."""

    def _describe(self) -> dict[str, Any]:
        """The definition as JSON."""
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        return {"kind": self._kind} | {field.name: _as_json(getattr(self, field.name)) for field in fields}

    def _functions(self) -> Iterator["Function"]:
        """The named functions at the leaves of the definition."""
        for field in dataclasses.fields(self):  # type: ignore[arg-type]
            value = getattr(self, field.name)
            for child in value if isinstance(value, tuple) else (value,):
                if isinstance(child, Part):
                    yield from child._functions()


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, np.generic):
        return value.item()
    return value._describe() if isinstance(value, Part) else value


class Function(Part):
    """A leaf: Python code, which a model file refers to by name and version only."""

    def __init__(self, function: Callable[..., Any], name: str | None = None, version: int = 1) -> None:
        self.function = function
        self.label: str = name or getattr(function, "__name__", "")
        self.version = version
        self.__doc__ = function.__doc__
        self.__module__ = getattr(function, "__module__", __name__)
        if not self.label or self.label == "<lambda>":
            raise SettingsError("a feature made from a lambda needs a name: pass name=...")

    def _describe(self) -> dict[str, Any]:
        return {"kind": self._kind, "name": self.label, "version": self.version}

    def _functions(self) -> Iterator["Function"]:
        yield self

    def __reduce__(self) -> Any:
        # A decorator has put a feature where pickle would look for its function, so go through that feature.
        module, name = self.__module__, getattr(self.function, "__name__", "")
        if isinstance(getattr(sys.modules.get(module), name, None), Part):
            return _decorated, (module, name)
        return type(self), (self.function, self.label, self.version)


def _decorated(module: str, name: str) -> Function:
    return next(getattr(__import__(module, fromlist=[name]), name)._functions())


def plain(value: Any) -> Any:
    """A user's feature value in a form that JSON gives back unchanged."""
    if value is None or isinstance(value, str | int):
        return value
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:
        return plain(value.item())
    return str(sorted(map(str, value)) if isinstance(value, set | frozenset) else value)


def spelled(value: Any) -> str:
    """A value as it appears in the name of a weight."""
    return str(value).lower() if isinstance(value, bool) else str(value)


class Feature(Part):
    """A mention feature, a pair feature or a prefix. ``+`` and ``-`` make :class:`Features` of them."""

    @property
    def name(self) -> str:
        """Unique within a model, and the stem of its weights' names."""
        raise NotImplementedError

    def __add__(self, other: "Feature | Features") -> "Features":
        return Features([self]) + other

    def __repr__(self) -> str:
        return f"<feature {self.name}>"


class Features:
    """An ordered set of features. ``+`` adds a feature or a set; ``-`` drops one, given as itself or by name."""

    def __init__(self, features: "Iterable[Feature | Features] | Feature" = ()) -> None:
        self._by_name: dict[str, Feature] = {}
        for item in [features] if isinstance(features, Feature) else features:
            for feature in item if isinstance(item, Features) else [item]:
                if not isinstance(feature, Feature):
                    raise SettingsError(f"{feature!r} is not a feature: decorate it with @corefkit.features.mention")
                if self._by_name.setdefault(feature.name, feature) != feature:
                    raise SettingsError(f"two different features are named {feature.name!r}")

    def __add__(self, other: "Feature | Features") -> "Features":
        return Features([self, other])

    def __sub__(self, other: "Feature | Features | str") -> "Features":
        dropped = [other] if isinstance(other, str) else [feature.name for feature in Features([other])]
        if missing := [name for name in dropped if name not in self._by_name]:
            raise SettingsError(f"there is no feature named {missing[0]!r} among {', '.join(self._by_name)}")
        return Features(feature for feature in self if feature.name not in dropped)

    def _describe(self) -> dict[str, Any]:
        """The definitions as JSON."""
        return {"features": [feature._describe() for feature in self]}

    def __getitem__(self, name: str) -> Feature:
        return self._by_name[name]

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Features) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Features({', '.join(self._by_name)})"
