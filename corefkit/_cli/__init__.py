"""The command line: a thin layer over the public classes. Each command is the ``command`` of the module of its name."""

import importlib
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from threadpoolctl import threadpool_limits

from corefkit._terminal import printable
from corefkit._version import __version__
from corefkit.errors import CorefkitError, CorefkitWarning

_COMMANDS = ("resolve", "train", "score", "compare", "analyze", "convert", "inspect")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Print warnings and expected errors as single lines on standard error, and exit with 2 on an error."""

    def show(message: Warning | str, *_: Any, **__: Any) -> None:
        click.echo(f"warning: {printable(str(message))}", err=True)

    with warnings.catch_warnings():
        warnings.simplefilter("always", CorefkitWarning)
        warnings.showwarning = show
        try:
            yield
        except BrokenPipeError:
            # The reader has had enough, as `head` does. Silence the flush at exit as well.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)
        except (CorefkitError, OSError) as error:
            click.echo(f"error: {printable(str(error))}", err=True)
            sys.exit(2)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            sys.exit(130)


class _Commands(click.Group):
    """Imports only the command that is run, to keep start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(f"{__name__}.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        # --threads is the only source of parallelism: BLAS's own threads would fight it for the cores.
        with plain_errors(), threadpool_limits(1):
            return super().invoke(ctx)


@click.group("corefkit", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def cli() -> None:
    """Resolve coreference, train resolvers and evaluate their output."""


def main() -> None:
    # Output is UTF-8 in any locale.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    cli()
