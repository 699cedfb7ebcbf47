"""``corefkit convert``."""

import os

import click

from corefkit.errors import SettingsError
from corefkit.readers import INPUT_FORMATS, OUTPUT_FORMATS, output_format, stream, write


@click.command("convert")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", default="-", help="A file, or a directory for brat.  [default: standard output]")
@click.option(
    "--from", "source_format", type=click.Choice(INPUT_FORMATS), help="Left out, it is recognised by content."
)
@click.option("--to", "target_format", type=click.Choice(OUTPUT_FORMATS), help="Left out, the output's extension says.")
@click.option("--link", "links", metavar="LABEL", multiple=True, help="A brat or WebAnno link that means identity.")
def command(
    inputs: tuple[str, ...], output: str, source_format: str | None, target_format: str | None, links: tuple[str, ...]
) -> None:
    """Convert files, directories or globs to another format, and say what it cannot hold."""
    if not (target_format or output_format(output)) and os.path.splitext(output)[1]:
        raise SettingsError(f"the extension of {output} names no output format: choose one with --to")
    dropped = write(stream(inputs, source_format, links=links or None), output, target_format)
    for what, count in sorted(dropped.items()):
        click.echo(f"dropped {what} from {count:,} document{'s' * (count != 1)}", err=True)
