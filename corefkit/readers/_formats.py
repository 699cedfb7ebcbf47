"""The table of formats, and how each is recognised."""

import os
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

from corefkit.errors import SettingsError
from corefkit.readers._source import Record, Source


class _Format(NamedTuple):
    reader: str
    """The module whose ``records`` reads the format. Modules are imported on first use, to keep start-up short."""
    writer: str | None = None
    """The module that writes it."""


_FORMATS = {
    "conll": _Format("_conll", "_conll_writer"),
    "conllu": _Format("_conllu", "_conllu_writer"),
    "jsonl": _Format("_jsonl", "_jsonl_writer"),
    "e2e-jsonl": _Format("_jsonl", "_e2e_writer"),
    "wl-jsonl": _Format("_jsonl"),
    "preco": _Format("_jsonl"),
    "brat": _Format("_brat", "_brat_writer"),
    "webanno": _Format("_webanno"),
    "gap": _Format("_gap"),
    "trees": _Format("_trees"),
    "text": _Format("_text"),
}
INPUT_FORMATS = tuple(_FORMATS)
"""The names of the formats that can be read."""
OUTPUT_FORMATS = tuple(name for name, format in _FORMATS.items() if format.writer)
"""The names of the formats that can be written."""

_EXTENSIONS = {
    ".conll": "conll",
    ".conllu": "conllu",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".jsonlines": "e2e-jsonl",
    ".e2e-jsonl": "e2e-jsonl",
    ".ann": "brat",
    ".brat": "brat",
    ".ptb": "trees",
    ".mrg": "trees",
    ".parse": "trees",
    ".txt": "text",
    ".text": "text",
}

# What the first line that is not a comment looks like.
_FIRST_LINES = (
    ("jsonl", re.compile(r'\s*(\[\s*)?\{\s*"(\\.|[^"\\])*"\s*:')),
    ("conllu", re.compile(r"1(-\d+)?\t([^\t]*\t){5}(\d+|_|-)?\t[^\t]*\t[^\t]*\t[^\t]*\s*$")),
    ("brat", re.compile(r"T\d+\t\S+ \d+ \d+|[R*]\d*\t\S+ (\w+:)?T\d+ ")),
    ("conll", re.compile(r"\S+\s+\d+\s+[01]\s+\S+\s+\S+\s+(\([A-Z]\S*\*\)*|[-_])\s")),
)
GAP_HEADER = re.compile(r"(?i)(?=[\w\s\",;-]{,300}$)(?=.*pronoun.offset)(?=.*\ba.offset)(?=.*\bb.coref)")
# Lines that give a format away wherever they stand near the top.
_MARKERS = (
    ("conll", re.compile(r"\s*#\s*begin document")),
    ("gap", GAP_HEADER),
    ("webanno", re.compile(r"#FORMAT=WebAnno")),
    ("conllu", re.compile(r"#\s*(newdoc(\s+id\s*=|\s*$)|sent_id\s*=|global\.Entity\s*=)")),
)
_TREE = re.compile(r"\s*\(\s*([A-Z][\w=-]*\s*)?\(\s*[A-Z][\w$=-]*(\s*\(|\s+[^\s()]+\s*\)\s*[()])")


def extension_format(path: str | os.PathLike[str]) -> str | None:
    """The format that a file's name suggests."""
    name = os.path.basename(path).lower().removesuffix(".gz")
    if name.endswith((".e2e.jsonl", ".e2e.json")):
        return "e2e-jsonl"
    return "conll" if name.endswith(("_conll", "_skel")) else _EXTENSIONS.get(os.path.splitext(name)[1])


def output_format(path: str | os.PathLike[str]) -> str | None:
    """The format that :func:`write` takes from a file's extension, ``.gz`` aside, or ``None`` if it names none."""
    format = extension_format(path)
    return format if format in OUTPUT_FORMATS else None


def content_format(lines: list[str]) -> str | None:
    """The annotated format that a file's first lines are in, if any."""
    body = [line for line in lines if not line.lstrip().startswith("#")]
    for line in lines[: lines.index(body[0]) + 20] if body else lines:
        for format, marker in _MARKERS:
            if marker.match(line):
                return format
    if not body:
        return None
    for format, first_line in _FIRST_LINES:
        if first_line.match(body[0]):
            return format
    if _TREE.match(" ".join(body[:8])):
        return "trees"
    # JSON lines whose first record is bad, or one JSON value laid out over many lines.
    json_start = _FIRST_LINES[0][1]
    if 2 * sum(bool(json_start.match(line)) for line in body) > len(body) or json_start.match("".join(body[:3])):
        return "jsonl"
    return None


def recognise(source: Source) -> str:
    """The format of a file. Its name counts only when its content says nothing.

    So a damaged ``.conll`` file gets that reader's error, and is not taken for raw text.
    """
    if source.name.endswith(".txt") and os.path.isfile(source.name.removesuffix(".txt") + ".ann"):
        return "brat"
    return content_format(source.head()) or extension_format(source.name) or "text"


def reader(format: str) -> Callable[[Source], Iterator[Record]]:
    if format not in INPUT_FORMATS:
        raise SettingsError(f"cannot read the format {format!r}: choose from {', '.join(INPUT_FORMATS)}")
    return import_module(f"{__package__}.{_FORMATS[format].reader}").records


def writer(format: str) -> Any:
    """The module that writes a format.

    It has ``dropped(document)``, the names of what the format cannot hold, and ``render(documents, blemishes)``,
    which gives pieces of text.
    """
    if format not in OUTPUT_FORMATS:
        raise SettingsError(f"cannot write the format {format!r}: choose from {', '.join(OUTPUT_FORMATS)}")
    return import_module(f"{__package__}.{_FORMATS[format].writer}")
