"""What corefkit raises and warns. The command line prints these without a traceback and exits with status 2."""

__all__ = [
    "CorefkitError",
    "CorefkitWarning",
    "InputError",
    "MissingLayerError",
    "ModelFileError",
    "SettingsError",
    "TrainingError",
]


class CorefkitError(Exception):
    """The base of every error that corefkit raises on purpose."""


class InputError(CorefkitError, ValueError):
    """Input that cannot be used, with the file and line where they are known."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


class MissingLayerError(InputError):
    """A document lacks a layer, such as trees, that a model or a writer needs."""


class ModelFileError(InputError):
    """A model file is cut short, altered, from a newer version, or needs parts that were not supplied."""


class SettingsError(CorefkitError, ValueError):
    """A setting is out of range, or components were combined in a way that cannot work."""


class TrainingError(CorefkitError, RuntimeError):
    """Training diverged, or a model was used before it was trained."""


class CorefkitWarning(UserWarning):
    """Input had a blemish that corefkit worked around."""
