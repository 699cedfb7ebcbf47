"""``corefkit compare``"""

import json
from typing import Any

import click

from corefkit._cli._options import link_option
from corefkit._cli._scoring_options import json_option, match_option, singletons_option, with_links
from corefkit.evaluation import compare


@click.command("compare")
@click.argument("key")
@click.argument("response_a")
@click.argument("response_b")
@click.option("--samples", default=10_000, show_default=True, help="How many times to draw the documents.")
@click.option("--confidence", default=0.95, show_default=True, help="The share of samples in each interval.")
@click.option("--seed", default=0, show_default=True, help="Fixes the draws.")
@singletons_option("keep")
@match_option
@link_option
@json_option
def command(key: str, response_a: str, response_b: str, links: tuple[str, ...], as_json: bool, **settings: Any) -> None:
    """Test whether two responses really differ.

    Gives confidence intervals and a p-value for each metric, by a paired bootstrap over the documents of KEY.
    """
    a, b = (with_links(response, "response", links) for response in (response_a, response_b))
    comparison = compare(with_links(key, "key", links), a, b, **settings)
    click.echo(json.dumps(comparison.to_dict(), indent=2) if as_json else comparison)
