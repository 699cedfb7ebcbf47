"""Expands paths, directories and globs into the files to read."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from typing import Literal

from corefkit.errors import InputError, SettingsError
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._formats import content_format, extension_format
from corefkit.readers._source import Source

Sources = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Preference = Literal["gold", "auto"]

_ONTONOTES_KIND = re.compile(r"(?<=[._])(gold|auto)(?=_conll(\.gz)?$)")
_HOUSEKEEPING = re.compile(r"(?i:readme|licen[cs]e|copying|changelog)(\.(txt|md|rst))?$|.*(_skel|_skel\.gz|~|\.bak)$")
_COMPANION = re.compile(
    r"(?i)(readme|licen[cs]e|copying|changelog|citation|makefile)(\.\w+)*$|.*\.(conf|cfg|ini|toml)$"
)


def find_files(source: Sources, *, format: str | None = None, prefer: Preference = "gold") -> list[str]:
    """The files that :func:`read` would read for the same arguments, in order. ``"-"`` stays as it is.

    One warning counts the files in directories that are passed over, though they may hold documents.
    """
    files, passed_over = choose_files(source, format, prefer)
    if passed_over:
        blemishes = Blemishes()
        blemishes.add("files passed over in a directory (name them to read them)", passed_over[0], len(passed_over))
        blemishes.warn()
    return files


def choose_files(
    source: Sources, format: str | None = None, prefer: Preference = "gold"
) -> tuple[list[str], list[str]]:
    """The files to read, and those passed over that a user might miss."""
    if prefer not in ("gold", "auto"):
        raise SettingsError(f"prefer must be 'gold' or 'auto', not {prefer!r}")
    files: list[str] = []
    others: list[str] = []
    for given in [source] if isinstance(source, str | os.PathLike) else source:
        path = os.fspath(given)
        if os.path.isdir(path):
            found = one_kind(_corpus_files(path, format, others), prefer)
            if not found:
                raise InputError(f"holds no {format or 'corpus or text'} files{_skeleton_advice(path)}", path)
            files += found
        elif path == "-" or os.path.exists(path):
            files.append(path)
        else:
            files += one_kind(_matches(path, format, others), prefer)
    # A brat document is two files, and is read once even if both were named.
    annotated = {path.removesuffix(".ann") + ".txt" for path in files if path.endswith(".ann")}
    files = [path for path in files if path not in annotated or format == "text"]
    used = set(map(os.path.abspath, with_brat_partners(files))) if others else set()
    return files, [path for path in dict.fromkeys(others) if os.path.abspath(path) not in used]


def brat_partners(path: str) -> tuple[str, ...]:
    """The names that the other file of a brat document may have, the usual one first."""
    stem, extension = os.path.splitext(path.removesuffix(".gz"))
    other = ".ann" if extension == ".txt" else ".txt"
    return stem + other, f"{stem}{other}.gz", stem + other.upper()


def with_brat_partners(files: Iterable[str]) -> Iterator[str]:
    """Each file, and the other half of any that belongs to a brat document."""
    for path in files:
        yield path
        if extension_format(path) in ("brat", "text"):
            yield from filter(os.path.isfile, brat_partners(path))


def _matches(pattern: str, format: str | None, others: list[str]) -> list[str]:
    files = []
    for path in sorted(glob.glob(pattern, recursive=True)):
        files += _corpus_files(path, format, others) if os.path.isdir(path) else [path]
    if not files:
        raise InputError("matches no files" if re.search(r"[*?[]", pattern) else "no such file or directory", pattern)
    return list(dict.fromkeys(files))


def _walk(directory: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}", error.filename)

    seen = set()
    for folder, subfolders, names in os.walk(directory, onerror=refuse, followlinks=True):
        seen.add(os.path.realpath(folder))
        subfolders[:] = sorted(
            name
            for name in subfolders
            if not name.startswith((".", "__")) and os.path.realpath(os.path.join(folder, name)) not in seen
        )
        yield from (os.path.join(folder, name) for name in sorted(names) if not name.startswith("."))


def _corpus_files(directory: str, format: str | None, others: list[str]) -> list[str]:
    """The files under a directory that hold documents. The rest, its companions aside, are added to ``others``."""
    paths = [path for path in _walk(directory) if not _HOUSEKEEPING.match(os.path.basename(path))]
    kinds = {path: kind for path in paths if os.path.isfile(path) and (kind := _kind(path))}
    chosen = _documents_among(kinds, format)
    # To name a format is to ask for the other annotated formats to be left out.
    expected = {*chosen, *(path for path, kind in kinds.items() if format and kind != "text")}
    others += [path for path in paths if path not in expected and not _COMPANION.match(os.path.basename(path))]
    return chosen


def _documents_among(kinds: dict[str, str], format: str | None) -> list[str]:
    if format:
        wanted = _family(format)
        return [path for path, kind in kinds.items() if kind == wanted] or [
            path for path, kind in kinds.items() if kind == "text"
        ]
    # Beside a corpus, plain text and bare trees are its notes and sources, not further documents.
    if set(kinds.values()) & {"conll", "conllu", "brat", "webanno"}:
        return [path for path, kind in kinds.items() if kind not in ("text", "trees")]
    return list(kinds)


def _family(format: str) -> str:
    return "jsonl" if format.endswith("jsonl") or format == "preco" else format


def _kind(path: str) -> str | None:
    """The family of formats that a file is in, or ``None`` if it is no document."""
    named = extension_format(path)
    if named and named != "text" and not path.endswith(".json"):
        return _family(named)
    try:
        head = Source(path, Blemishes()).head()
    except InputError:
        return named
    kind = content_format(head)
    if kind == "jsonl" and not re.search(r'"(text|tokens|sentences|cased_words)"\s*:', "".join(head)):
        return None
    return kind or ("text" if named == "text" else None)


def one_kind(paths: list[str], prefer: Preference) -> list[str]:
    """OntoNotes has each document twice, with gold and with automatic annotation: keep one of each pair."""
    present = set(paths)
    return [path for path in paths if (twin := _ONTONOTES_KIND.sub(prefer, path)) == path or twin not in present]


def _skeleton_advice(directory: str) -> str:
    if any(path.endswith("_skel") for path in _walk(directory)):
        return ", only skeleton files without words: fill them from OntoNotes with skeleton2conll.sh"
    return ""
