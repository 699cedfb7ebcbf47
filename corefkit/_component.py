"""The base of every part of a model: what it was built with, and what it has learned."""

import inspect
from typing import Any, ClassVar

State = dict[str, Any]
"""Nested dictionaries whose leaves are numeric NumPy arrays or JSON values."""


class Component:
    """A part of a model. Its constructor only stores its arguments, each under its own name."""

    version: ClassVar[int] = 1
    """Raised when the meaning of saved state changes, so that old weights are never read in a new way."""

    def settings(self) -> dict[str, Any]:
        """The constructor's arguments, by name."""
        parameters = inspect.signature(type(self).__init__).parameters.values()
        named = [p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
        return {name: getattr(self, name) for name in named if hasattr(self, name)}

    def state(self) -> State:
        """What has been learned, as nested dictionaries of numeric arrays and JSON values."""
        return {}

    def restore(self, state: State) -> None:
        """Take back what :meth:`state` gave. It comes from a file, so raise ``ValueError`` unless it is sound."""

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self).__init__).parameters
        changed = [f"{name}={value!r}" for name, value in self.settings().items() if value != defaults[name].default]
        return f"{type(self).__name__}({', '.join(changed)})"
