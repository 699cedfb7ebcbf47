"""Options that the evaluation commands share."""

from collections.abc import Callable
from typing import Any, get_args

import click

from corefkit.evaluation._matching import Match, Singletons

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of tables.")
match_option = click.option(
    "--match",
    type=click.Choice(get_args(Match)),
    default="exact",
    show_default=True,
    help="How a response mention must agree with a key mention.",
)


def singletons_option(default: Singletons) -> Callable[[Any], Any]:
    return click.option(
        "--singletons",
        type=click.Choice(get_args(Singletons)),
        default=default,
        show_default=True,
        help="What to do with entities of one mention, on both sides.",
    )
