"""Writes brat's standoff files."""

import filecmp
import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.readers._brat import UNTYPED
from corefkit.readers._characters import offsets
from corefkit.readers._escapes import one_field
from corefkit.readers._losses import contents

_LINE = re.compile(r"[^\r\n]+")


def dropped(document: Document) -> set[str]:
    return contents(document) - {"original text", "mention types"}


def write_files(documents: Iterable[Document], path: str, overwrite: bool) -> None:
    """Write a pair of files for each document. None is put in place before all are complete.

    Without ``overwrite``, the only file that may change is the one that ``path`` itself names.
    """
    single = path.endswith(".ann")
    target = Path(os.path.realpath(path))
    folder = target.parent if single else target
    if not (folder.is_dir() or (not single and not folder.exists() and folder.parent.is_dir())):
        raise InputError("cannot be written: brat needs a directory, in a folder that exists", path)
    with tempfile.TemporaryDirectory(prefix=".brat-", dir=folder if folder.is_dir() else folder.parent) as drafts:
        taken: set[str] = set()
        for document in documents:
            if single and taken:
                raise InputError("an .ann file holds one document: name a directory to write several", path)
            name = target.stem if single else _file_name(document, taken)
            taken.add(name.casefold())
            text, annotations = _standoff(document)
            Path(drafts, f"{name}.txt").write_bytes(text.encode("utf-8", "replace"))
            Path(drafts, f"{name}.ann").write_bytes(annotations.encode("utf-8", "replace"))
        if not overwrite:
            _refuse_changes(Path(drafts), folder, named=target)
        folder.mkdir(exist_ok=True)
        for draft in Path(drafts).iterdir():
            draft.replace(folder / draft.name)


def _refuse_changes(drafts: Path, folder: Path, named: Path) -> None:
    for draft in sorted(drafts.iterdir()):
        old = folder / draft.name
        if old != named and old.exists() and not filecmp.cmp(draft, old, shallow=False):
            cause = "would be replaced, as brat writes a .txt and an .ann for each document"
            raise InputError(f"{cause}: choose another output, or pass --overwrite", str(old))


def _file_name(document: Document, taken: set[str]) -> str:
    """A name that stays inside the directory and is the document's alone, even where case is ignored."""
    safe = re.sub(r"[^\w.-]+", "_", document.id).lstrip("._").encode()[:180].decode(errors="ignore") or "document"
    name = stem = f"{safe}_part{document.part}" if document.part else safe
    copy = len(taken)
    while name.casefold() in taken:
        copy += 1
        name = f"{stem}-{copy}"
    return name


def _standoff(document: Document) -> tuple[str, str]:
    text, starts, ends = offsets(document, between_sentences="\n")
    spans: list[str] = []
    chains = []
    for cluster in document.clusters or ():
        ids = []
        for span in cluster:
            # brat wants a mention that runs over lines in one fragment for each.
            fragments = list(_LINE.finditer(text, starts[span.start], ends[span.end - 1]))
            bounds = ";".join(f"{fragment.start()} {fragment.end()}" for fragment in fragments)
            kind = one_field(document.entity_types.get(span, ""), UNTYPED)
            ids.append(f"T{len(spans) + 1}")
            spans.append(f"{ids[-1]}\t{kind} {bounds}\t{' '.join(fragment[0] for fragment in fragments)}\n")
        if len(ids) > 1:
            chains.append(f"*\tCoreference {' '.join(ids)}\n")
    return text, "".join(spans + chains)
