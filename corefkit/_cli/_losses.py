"""Keeps a command's output from costing the user data unawares."""

import os
from collections.abc import Iterable, Mapping

import click

from corefkit.errors import InputError
from corefkit.readers._files import with_brat_partners


def protect_inputs(files: Iterable[str], output: str, *, what: str = "the input", has_overwrite: bool = False) -> None:
    """Refuse an output that is an input, the other half of a brat input, or, as brat's is, the folder of one."""
    if not (os.path.isfile(output) or os.path.isdir(output)):
        return
    for file in with_brat_partners(filter(os.path.exists, (file for file in files if file != "-"))):
        if any(os.path.samefile(output, path) for path in (file, os.path.dirname(file) or ".")):
            advice = "choose another output" + ", or pass --overwrite" * has_overwrite
            raise InputError(f"would replace {what}: {advice}", output)


def report_dropped(dropped: Mapping[str, int]) -> None:
    """Say what the output's format could not hold."""
    for what, count in sorted(dropped.items()):
        click.echo(f"dropped {what} from {count:,} document{'s' * (count != 1)}", err=True)
