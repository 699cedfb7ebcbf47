"""Resolving files: many into one stream, or each into a file of its own so that a run can be taken up again."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from corefkit._output import FORMATS, write_resolved
from corefkit.document import Document
from corefkit.errors import InputError, SettingsError
from corefkit.readers import find_files, output_format, stream

if TYPE_CHECKING:
    from corefkit.resolvers import Resolver

ErrorHandler = Callable[[InputError], object]

_SUFFIXES = {"e2e-jsonl": ".e2e.jsonl", "resolved": ".resolved.txt", "readable": ".clusters.txt"}
_DRAFT = re.compile(r"\.(.+)\.[0-9a-f]{8}\.part")
"""The name under which ``atomic_output`` writes."""


class Shard(NamedTuple):
    """An input file and the file that its documents go to."""

    source: str
    target: str
    format: str | None


@dataclass(frozen=True)
class Job:
    """A model, and how to run it over files."""

    model: "Resolver"
    input_format: str | None = None
    threads: int = 1
    threshold: float | None = None
    skip_errors: bool = False

    def documents(self, files: Sequence[str], report: ErrorHandler) -> Iterator[Document]:
        """The resolved documents of ``files``. Those that are skipped go to ``report``."""
        documents = stream(files, self.input_format, on_error=report if self.skip_errors else None)
        if self.skip_errors:
            documents = self._resolvable(documents, report)
        return self.model.stream(documents, threads=self.threads, threshold=self.threshold)

    def run(self, shard: Shard) -> list[InputError]:
        """Resolve one shard, and return the errors of the documents that were skipped."""
        skipped: list[InputError] = []
        os.makedirs(os.path.dirname(shard.target), exist_ok=True)
        write_resolved(self.documents([shard.source], skipped.append), shard.target, shard.format)
        return skipped

    def _resolvable(self, documents: Iterable[Document], report: ErrorHandler) -> Iterator[Document]:
        for document in documents:
            try:
                self.model.check(document)
            except InputError as error:
                report(error)
            else:
                yield document


def plan_shards(sources: Sequence[str], directory: str, input_format: str | None, format: str | None) -> list[Shard]:
    """A shard for each input file. The folders under ``directory`` mirror those that the inputs are in."""
    if "-" in sources:
        raise SettingsError("standard input cannot be split into shards: name files, or write to one file")
    if format == "brat" or format not in (None, *FORMATS):
        choices = ", ".join(name for name in FORMATS if name != "brat")
        raise SettingsError(f"shards cannot be written as {format}: choose from {choices}")
    if os.path.exists(directory) and not os.path.isdir(directory):
        raise InputError("is a file, and shards need a directory", directory)
    files = dict.fromkeys(map(os.path.abspath, find_files(sources, format=input_format)))
    folders = [_fixed_folder(source) for source in sources]
    directory = os.path.abspath(directory)
    if os.path.realpath(directory) in map(os.path.realpath, folders):
        raise InputError("holds the input, so choose another directory for the output", directory)
    root = os.path.commonpath(folders)
    # An output directory inside the input holds the results of earlier runs, which are not further input.
    is_nested = not any(_is_within(folder, directory) for folder in folders)
    shards: dict[str, Shard] = {}
    for file in files:
        if not (is_nested and _is_within(file, directory)):
            shard = _shard(file, os.path.join(directory, os.path.relpath(file, root)), format)
            if (other := shards.setdefault(shard.target, shard)) is not shard:
                raise InputError(f"would be written to {shard.target}, and so would {other.source}", file)
    return list(shards.values())


def remove_drafts(shards: Iterable[Shard]) -> None:
    """Delete the unfinished copies that killed workers left of these shards."""
    names = defaultdict(set)
    for shard in shards:
        folder, name = os.path.split(shard.target)
        names[folder].add(name)
    for folder in filter(os.path.isdir, names):
        for name in os.listdir(folder):
            if (draft := _DRAFT.fullmatch(name)) and draft[1] in names[folder]:
                os.unlink(os.path.join(folder, name))


def _fixed_folder(source: str) -> str:
    """The folder that all of a source is in. It does not change when files are added, so output names do not either."""
    if os.path.isdir(source):
        return os.path.abspath(source)
    fixed = source if os.path.exists(source) else re.split(r"[*?[]", source, maxsplit=1)[0]
    return os.path.abspath(os.path.dirname(fixed))


def _is_within(path: str, folder: str) -> bool:
    return os.path.commonpath([path, folder]) == folder


def _shard(source: str, mirrored: str, format: str | None) -> Shard:
    """A file keeps its name if it keeps its format. Otherwise it gains an extension, before any ``.gz``."""
    own = output_format(source)
    if own not in (None, "brat") and format in (None, own):
        return Shard(source, mirrored, format)
    format = format or "jsonl"
    stem = mirrored.removesuffix(".gz")
    return Shard(source, stem + _SUFFIXES.get(format, f".{format}") + mirrored[len(stem) :], format)
