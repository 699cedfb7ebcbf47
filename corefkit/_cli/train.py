"""``corefkit train``"""

import os
import signal
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

import corefkit
from corefkit import presets
from corefkit._cli._corpus_facts import has_syntax
from corefkit._cli._losses import protect_inputs
from corefkit._cli._options import link_option, model_path
from corefkit._terminal import printable
from corefkit.document import Document
from corefkit.errors import InputError, SettingsError
from corefkit.readers import INPUT_FORMATS, find_files, read
from corefkit.resolvers import Resolver
from corefkit.resolvers._interrupts import uninterrupted

_PRESETS = {name.replace("_", "-"): getattr(presets, name) for name in presets.__all__}


@click.command("train")
@click.argument("inputs", metavar="TRAIN...", nargs=-1, required=True)
@click.option(
    "--preset",
    type=click.Choice(sorted(_PRESETS)),
    help="The kind of model.  [default: best for data with syntax, otherwise text]",
)
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@click.option("--dev", metavar="DEV", multiple=True, help="Data to choose the epoch on.  [default: a slice of TRAIN]")
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="The same seed gives the same model.")
@click.option("--epochs", type=click.IntRange(min=1), metavar="N", help="Passes over TRAIN.  [default: the preset's]")
@click.option("--init", metavar="MODEL", help="Continue from this model file, or from 'bundled'.")
@click.option("--threads", type=click.IntRange(min=1), default=1, metavar="N", help="Threads to score pairs with.")
@click.option("--from", "format", type=click.Choice(INPUT_FORMATS), help="The input format, if not recognised.")
@link_option
def command(
    inputs: tuple[str, ...],
    preset: str | None,
    output: str,
    dev: tuple[str, ...],
    seed: int | None,
    epochs: int | None,
    init: str | None,
    threads: int,
    format: str | None,
    links: tuple[str, ...],
) -> None:
    """Train a resolver on annotated files, directories or globs.

    A run that is interrupted during its epochs leaves a checkpoint beside MODEL. It is a usable model, and the same
    command resumes from it.
    """
    files, dev_files = find_files(inputs, format=format), find_files(dev, format=format)
    _check_output(output, [*files, *dev_files])
    model = None if init is None else _initial_model(init, preset)
    documents = read(files, format, links=links or None)
    held_out = read(dev_files, format, links=links or None) if dev else None
    if model is None:
        preset = preset or _default_preset(documents)
        model = _PRESETS[preset](seed=seed or 0)
    preset = preset or model.training.get("preset")
    model.seed = model.seed if seed is None else seed
    model.epochs = epochs or model.epochs

    _say(f"training on {len(documents):,} documents, {sum(map(len, documents)):,} tokens")
    checkpoint = f"{output.removesuffix('.npz')}.checkpoint.npz"
    with _resumable(checkpoint):
        model.fit(documents, held_out, threads=threads, progress=True, checkpoint=checkpoint)
        with uninterrupted():  # the checkpoint is gone, so this is the only copy
            if preset:
                model.training["preset"] = preset
            model.save(output)
            _say(f"wrote {output}")


def _say(message: str) -> None:
    click.echo(printable(message), err=True)


def _check_output(output: str, inputs: Sequence[str]) -> None:
    """Find out now, not after an hour of training, that the model cannot be saved."""
    if output == "-" or os.path.isdir(output) or not os.path.basename(output):
        raise InputError("cannot be written as a model: name a file, such as model.npz", output)
    protect_inputs(inputs, output, what="the training data")
    try:
        tempfile.TemporaryFile(dir=Path(output).resolve().parent).close()
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", output) from None


def _default_preset(documents: Sequence[Document]) -> str:
    parsed = any(all(has_syntax(document, syntax) for document in documents) for syntax in ("trees", "dependencies"))
    preset = "best" if parsed else "text"
    _say(f"using the preset {preset}, as the data has {'syntax' if parsed else 'no syntax'}; --preset chooses another")
    return preset


def _initial_model(init: str, preset: str | None) -> Resolver:
    model = corefkit.load(model_path(init))
    if preset is None:
        return model
    recorded = model.training.get("preset")
    if recorded != preset and (recorded or _kind(model) != _kind(_PRESETS[preset]())):
        kind = f"a {recorded} model" if recorded else "another kind of model"
        raise SettingsError(f"--init {init} is {kind}, so it cannot continue as {preset}: leave --preset out")
    return model


def _kind(model: Resolver) -> tuple[type, ...]:
    return type(model), type(model.scorer), type(model.detector)


@contextmanager
def _resumable(checkpoint: str) -> Iterator[None]:
    """Treat a scheduler's SIGTERM as Ctrl-C, and say what either leaves behind."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        if os.path.exists(checkpoint):
            _say(f"{checkpoint} holds the model so far: run the same command again to resume")
        else:
            _say("there is no checkpoint: only a run that is stopped during its epochs leaves one")
        raise
    finally:
        signal.signal(signal.SIGTERM, previous)
