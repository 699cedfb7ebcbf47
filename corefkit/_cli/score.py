"""``corefkit score``"""

import json

import click

from corefkit._cli._options import link_option
from corefkit._cli._scoring_options import json_option, match_option, singletons_option, with_links
from corefkit.evaluation import evaluate, evaluate_gap
from corefkit.evaluation._inputs import load_documents
from corefkit.evaluation._matching import Match, Singletons
from corefkit.evaluation._report import group_rows
from corefkit.evaluation._tables import table


@click.command("score")
@click.argument("key")
@click.argument("response")
@singletons_option("keep")
@match_option
@click.option("--by", type=click.Choice(["document", "genre"]), multiple=True, help="Add figures for each of these.")
@link_option
@json_option
def command(
    key: str,
    response: str,
    singletons: Singletons,
    match: Match,
    by: tuple[str, ...],
    links: tuple[str, ...],
    as_json: bool,
) -> None:
    """Score RESPONSE against KEY.

    Each is a file, a directory or a glob, in any format that has coreference. If KEY is a GAP file, the scores are
    GAP's, and RESPONSE may also be in GAP's format for system output.
    """
    keys = load_documents(key, "key", links or None)
    if all("gap" in document.metadata for document in keys):
        if by or (singletons, match) != ("keep", "exact"):
            raise click.UsageError("--by, --singletons and --match do not apply to GAP")
        gap = evaluate_gap(keys, response)
        click.echo(json.dumps(gap.to_dict(), indent=2) if as_json else gap)
        return
    report = evaluate(keys, with_links(response, "response", links), singletons=singletons, match=match)
    groups = {unit: report.by_document if unit == "document" else report.by_genre for unit in by}
    if as_json:
        parts = {f"{unit}s": {name: each.to_dict() for name, each in group.items()} for unit, group in groups.items()}
        click.echo(json.dumps(report.to_dict() | parts, indent=2))
        return
    for unit, group in groups.items():
        click.echo(f"{table(group_rows(f'F1 by {unit}', group))}\n")
    click.echo(report)
