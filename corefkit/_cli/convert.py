"""``corefkit convert``."""

import os

import click

from corefkit._cli._losses import protect_inputs, report_dropped
from corefkit._cli._options import link_option
from corefkit.errors import SettingsError
from corefkit.readers import INPUT_FORMATS, OUTPUT_FORMATS, find_files, output_format, stream, write


@click.command("convert")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", default="-", help="A file, or a directory for brat.  [default: standard output]")
@click.option(
    "--from", "source_format", type=click.Choice(INPUT_FORMATS), help="Left out, it is recognised by content."
)
@click.option("--to", "target_format", type=click.Choice(OUTPUT_FORMATS), help="Left out, the output's extension says.")
@link_option
@click.option("--overwrite", is_flag=True, help="Let the output replace an input or brat files.")
def command(
    inputs: tuple[str, ...],
    output: str,
    source_format: str | None,
    target_format: str | None,
    links: tuple[str, ...],
    overwrite: bool,
) -> None:
    """Convert files, directories or globs to another format, and say what it cannot hold."""
    if not (target_format or output_format(output)) and os.path.splitext(output)[1]:
        raise SettingsError(f"the extension of {output} names no output format: choose one with --to")
    files = find_files(inputs, format=source_format)
    if output != "-" and not overwrite:
        protect_inputs(files, output, has_overwrite=True)
    documents = stream(files, source_format, links=links or None)
    report_dropped(write(documents, output, target_format, overwrite=overwrite))
