"""Options and arguments that mean the same in every command."""

import os

import click

from corefkit._archive import BUNDLED_MODEL

link_option = click.option(
    "--link", "links", metavar="LABEL", multiple=True, help="A brat or WebAnno link that means identity."
)


def model_path(name: str | None) -> str:
    """The file that a MODEL stands for. A file that is really called ``bundled`` is taken at its word."""
    return os.fspath(BUNDLED_MODEL) if name is None or (name == "bundled" and not os.path.isfile(name)) else name
