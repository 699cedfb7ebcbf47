"""Imports of the packages that only an extra installs."""

import importlib
from types import ModuleType

from corefkit.errors import CorefkitError


class MissingExtraError(CorefkitError, ImportError):
    """An optional dependency is not installed."""


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"{error.name} is not installed: run pip install 'corefkit[{extra}]'") from error
