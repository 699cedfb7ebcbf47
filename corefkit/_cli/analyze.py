"""``corefkit analyze``"""

import json

import click

import corefkit
from corefkit._atomic import atomic_output
from corefkit._cli._losses import protect_inputs
from corefkit._cli._options import link_option, model_path
from corefkit._cli._scoring_options import json_option, singletons_option, with_links
from corefkit._terminal import printable
from corefkit.evaluation import analyze
from corefkit.evaluation._analysis import check_kind, is_link_error
from corefkit.evaluation._inputs import load_documents
from corefkit.evaluation._matching import Singletons
from corefkit.readers._files import choose_files


@click.command("analyze")
@click.argument("key")
@click.argument("response", required=False)
@click.option(
    "-m",
    "--model",
    metavar="MODEL",
    help="Resolve KEY with this model file, or 'bundled', and judge its link decisions too.",
)
@click.option("--examples", "kinds", metavar="KIND", multiple=True, help="List the mistakes of this kind, or 'all'.")
@click.option("--html", metavar="FILE", help="Write a report that shows every mistake in its document.")
@singletons_option("drop")
@link_option
@json_option
def command(
    key: str,
    response: str | None,
    model: str | None,
    kinds: tuple[str, ...],
    html: str | None,
    singletons: Singletons,
    links: tuple[str, ...],
    as_json: bool,
) -> None:
    """Sort the mistakes of RESPONSE, or of a model, into kinds.

    A KIND is an error type such as divided_entity, pleonastic, or with a model a link error such as false_link,
    false_link/pronoun or false_link/pronoun/singleton.
    """
    if (response is None) == (model is None):
        raise click.UsageError("give either RESPONSE or --model")
    for kind in kinds:
        check_kind(None if kind == "all" else kind)
        if model is None and is_link_error(kind):
            raise click.UsageError(
                f"--examples {kind} needs -m MODEL in place of RESPONSE: files hold no link decisions"
            )
    if html is not None:
        files, _ = choose_files([key] if response is None else [key, response])
        protect_inputs(files if model is None else [*files, model_path(model)], html)
    keys = load_documents(key, "key", links or None)
    if response is None:
        analysis = analyze(keys, corefkit.load(model_path(model)).predict(keys), singletons=singletons)
    else:
        analysis = analyze(keys, with_links(response, "response", links), singletons=singletons)
    examples = [mistake for kind in kinds for mistake in analysis.examples(None if kind == "all" else kind)]
    if html is not None:
        with atomic_output(html) as stream:
            stream.write(analysis.to_html().encode())
    if as_json:
        listed = {"examples": [mistake.to_dict() for mistake in examples]} if kinds else {}
        click.echo(json.dumps(analysis.to_dict() | listed, indent=2))
        return
    for mistake in examples:
        start = (mistake.response or mistake.key)[0].start
        click.echo(printable(f"{mistake.document}, token {start}: {mistake.kind}: {mistake.description}"))
    click.echo(f"\n{analysis}" if examples else analysis)
