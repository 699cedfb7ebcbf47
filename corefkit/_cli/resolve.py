"""``corefkit resolve``"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from typing import TypeVar

import click

import corefkit
from corefkit._cli._losses import protect_inputs, report_dropped
from corefkit._cli._options import model_path
from corefkit._corpus import Job, plan_shards, remove_drafts
from corefkit._output import FORMATS, format_of, write_resolved
from corefkit._terminal import printable
from corefkit.errors import InputError
from corefkit.readers import INPUT_FORMATS, find_files

Item = TypeVar("Item")

# Resolving adds these to documents that lack them, so a notice would come with nearly every run.
_BY_PRODUCTS = ("tags", "mention heads", "mention types")


class _Skipped:
    """Reports bad records as they come, and their number at the end."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: InputError) -> None:
        self.count += 1
        click.echo(f"skipped: {printable(str(error))}", err=True)

    def summarise(self) -> None:
        if self.count:
            click.echo(f"warning: skipped {self.count:,} bad record{'s' * (self.count > 1)}", err=True)


@click.command("resolve")
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@click.option(
    "-m", "--model", metavar="MODEL", help="A model file, or 'bundled' for the English one.  [default: bundled]"
)
@click.option("-o", "--output", metavar="OUT", help="A file, or a directory to get a file for each input file.")
@click.option("--to", "format", type=click.Choice(FORMATS), help="The output format.  [default: by OUT's extension]")
@click.option("--from", "input_format", type=click.Choice(INPUT_FORMATS), help="The input format, if not recognised.")
@click.option("--threads", type=click.IntRange(min=1), default=1, metavar="N", help="Threads to resolve with.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    metavar="X",
    help="The confidence that a link needs. Higher is more precise.  [default: the model's own choice]",
)
@click.option(
    "--on-error",
    type=click.Choice(["stop", "skip"]),
    default="stop",
    show_default=True,
    help="Whether a bad record stops the run, or is reported and skipped.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Share the files among this Dask scheduler's workers.")
@click.option(
    "--overwrite",
    is_flag=True,
    help="Redo the files that a directory OUT has, or let OUT replace an input or brat files.",
)
def command(
    inputs: tuple[str, ...],
    model: str | None,
    output: str | None,
    format: str | None,
    input_format: str | None,
    threads: int,
    threshold: float | None,
    on_error: str,
    scheduler: str | None,
    overwrite: bool,
) -> None:
    """Find the coreference in text or in a corpus.

    Each INPUT is a file, a directory, a quoted glob, or - for standard input. Without --to or an extension that
    names a format, annotated input comes back in its own format, and raw text as readable clusters.
    """
    if not inputs and sys.stdin.isatty():
        raise click.UsageError("Name an INPUT, or pipe text in.")
    inputs = inputs or ("-",)
    output = None if output == "-" else output
    if scheduler and not output:
        raise click.UsageError("--scheduler needs -o DIR, a directory that the workers can write to.")
    model = model_path(model)
    job = Job(corefkit.load(model), input_format, threads, threshold, skip_errors=on_error == "skip")
    skipped = _Skipped()
    if output and (scheduler or (format != "brat" and (os.path.isdir(output) or output.endswith(("/", os.sep))))):
        _to_shards(job, inputs, output, format, scheduler, overwrite, skipped)
    else:
        files = find_files(inputs, format=input_format)
        if output and not overwrite:
            protect_inputs([*files, model], output, has_overwrite=True)
        documents = job.documents(files, skipped)
        if output or not sys.stdout.isatty():
            documents = _with_progress(documents, " tokens", size=len)
        dropped = write_resolved(documents, output, format or (format_of(output) if output else None), overwrite)
        report_dropped({what: count for what, count in dropped.items() if what not in _BY_PRODUCTS})
    skipped.summarise()


def _to_shards(
    job: Job,
    inputs: Sequence[str],
    directory: str,
    format: str | None,
    scheduler: str | None,
    overwrite: bool,
    skipped: _Skipped,
) -> None:
    shards = plan_shards(inputs, directory, job.input_format, format)
    missing = [shard for shard in shards if overwrite or not os.path.exists(shard.target)]
    if len(missing) < len(shards):
        done = len(shards) - len(missing)
        click.echo(f"{done:,} of {len(shards):,} files are done already; --overwrite does them again", err=True)
    if scheduler and missing:
        from corefkit._cluster import run_shards

        outcomes = run_shards(job, missing, scheduler)
    else:
        outcomes = (job.run(shard) for shard in missing)
    with closing(outcomes):
        for errors in _with_progress(outcomes, " files", total=len(missing)):
            for error in errors:
                skipped(error)
    remove_drafts(shards)


def _with_progress(
    items: Iterable[Item], unit: str, *, size: Callable[[Item], int] | None = None, total: int | None = None
) -> Iterator[Item]:
    """``items``, counted on standard error if that is a terminal and they take a while."""
    if not sys.stderr.isatty():
        yield from items
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=unit, unit_scale=size is not None, delay=0.5) as bar:
        for item in items:
            yield item
            bar.update(1 if size is None else size(item))
