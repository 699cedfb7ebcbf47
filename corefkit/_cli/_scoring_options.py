"""Options that the evaluation commands share."""

from collections.abc import Callable, Collection
from typing import Any, get_args

import click

from corefkit.evaluation._inputs import Source, load_documents
from corefkit.evaluation._matching import Match, Singletons

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of tables.")
match_option = click.option(
    "--match",
    type=click.Choice(get_args(Match)),
    default="exact",
    show_default=True,
    help="How a response mention must agree with a key mention.",
)


def with_links(path: str, side: str, links: Collection[str]) -> Source:
    """A key or a response, read now only if ``--link`` bears on how."""
    return load_documents(path, side, links) if links else path


def singletons_option(default: Singletons) -> Callable[[Any], Any]:
    return click.option(
        "--singletons",
        type=click.Choice(get_args(Singletons)),
        default=default,
        show_default=True,
        help="What to do with entities of one mention, on both sides.",
    )
