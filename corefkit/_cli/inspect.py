"""``corefkit inspect``"""

import json
import os
from collections.abc import Iterator
from typing import Any

import click

from corefkit._cli._corpus_facts import corpus_facts
from corefkit._cli._model_facts import model_facts
from corefkit._cli._options import link_option, model_path
from corefkit._terminal import printable
from corefkit.readers import INPUT_FORMATS

_WIDTH = 120


@click.command("inspect")
@click.argument("inputs", metavar="CORPUS...|MODEL", nargs=-1, required=True)
@click.option("--from", "format", type=click.Choice(INPUT_FORMATS), help="The corpus's format, if not recognised.")
@link_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(inputs: tuple[str, ...], format: str | None, links: tuple[str, ...], as_json: bool) -> None:
    """Describe a corpus, or a model file ('bundled' for the one that comes with corefkit).

    For a corpus: its formats, layers, counts and problems, and the share of its gold mentions that detection reaches.
    For a model: its settings, the data that it learned from, and its size.
    """
    if not any(map(_is_model, inputs)):
        facts = corpus_facts(inputs, format, links or None)
    elif len(inputs) == 1:
        facts = model_facts(model_path(inputs[0]))
    else:
        raise click.UsageError("Inspect one model at a time, with no corpus beside it.")
    click.echo(json.dumps(facts, indent=2) if as_json else printable("\n".join(_lines(facts))))


def _is_model(path: str) -> bool:
    if not os.path.isfile(path):
        return path.endswith(".npz") or (path == "bundled" and not os.path.exists(path))
    with open(path, "rb") as stream:
        return path.endswith(".npz") or stream.read(4) == b"PK\x03\x04"


def _lines(facts: dict[str, Any], indent: str = "") -> Iterator[str]:
    """Nested facts as an outline, with whatever fits on one line kept there."""
    for key, value in facts.items():
        label = f"{indent}{key.replace('_', ' ')}:"
        if isinstance(value, dict) and value:
            yield label
            yield from _lines(value, f"{indent}  ")
        elif isinstance(value, list) and len(f"{label} {_spelled(value)}") > _WIDTH:
            yield label
            yield from (f"{indent}  {_spelled(item)}" for item in value)
        else:
            yield f"{label} {_spelled(value)}"


def _spelled(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, dict) and value:
        return ", ".join(f"{key} {_spelled(item)}" for key, item in value.items())
    if isinstance(value, list) and value:
        return ("; " if isinstance(value[0], dict) else ", ").join(map(_spelled, value))
    return str(value or "none")
