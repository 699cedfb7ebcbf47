"""Output files that appear whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from corefkit.errors import InputError


@contextmanager
def atomic_output(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Write to a hidden neighbour of ``path``, which replaces it only if the block succeeds."""
    if os.path.isdir(path):
        raise InputError("is a directory, so it cannot be written as a file", os.fspath(path))
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe must be written through: renaming over it would destroy it.
        with open(path, "wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:80]}.{uuid.uuid4().hex[:8]}.part")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", os.fspath(path)) from None
    try:
        with open(draft, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
