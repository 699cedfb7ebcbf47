"""How a broken rule is reported, and the rules that all components share."""

import inspect
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corefkit._archive import describe, read_archive, write_archive
from corefkit._component import Component, State


@contextmanager
def rule(component: object, statement: str) -> Iterator[None]:
    """Report any error in the block as a breach of ``statement``."""
    try:
        yield
    except Exception as error:
        detail = str(error) if isinstance(error, AssertionError) else f"{type(error).__name__}: {error}"
        message = f"{type(component).__name__} breaks the rule that {statement}"
        raise AssertionError(f"{message}: {detail}" if detail else message) from error


def require(condition: object, detail: str = "") -> None:
    """``assert``, but not switched off by ``python -O``."""
    if not condition:
        raise AssertionError(detail)


def check_settings(component: Component, base: type[Component]) -> None:
    with rule(component, f"it is an instance of {base.__name__}"):
        require(isinstance(component, base))
    with rule(component, "a constructor stores each argument under its own name, in a form that can be saved"):
        parameters = inspect.signature(type(component)).parameters.values()
        names = {p.name for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
        missing = sorted(names - component.settings().keys())
        require(not missing, f"there is no attribute {', '.join(missing)}")
        require(describe(type(component)(**component.settings())) == describe(component), "a rebuilt one differs")


def through_file(state: State) -> State:
    """The state as it comes back from a model file."""
    with tempfile.TemporaryDirectory() as folder:
        write_archive(Path(folder, "state.npz"), {"state": state})
        return read_archive(Path(folder, "state.npz"))["state"]
