"""Checkpoints: model files that also hold what training needs to go on."""

import hashlib
import json
import os
import warnings
from collections.abc import Sequence
from typing import Any

from corefkit._archive import read_archive
from corefkit._component import State
from corefkit.document import Document
from corefkit.errors import CorefkitWarning, ModelFileError


def fingerprint(*parts: Any, documents: Sequence[Document]) -> str:
    """Tells one training run from another, by JSON values and by the documents' words and clusters."""
    digest = hashlib.sha256(json.dumps(parts).encode())
    for document in documents:
        digest.update(json.dumps([document.id, document.words, document.clusters]).encode())
    return digest.hexdigest()


def read_checkpoint(path: str | os.PathLike[str], run: str) -> State | None:
    """The file's content, if it is a checkpoint of this run."""
    if not os.path.exists(path):
        return None
    content = read_archive(path)
    if "checkpoint" not in content:
        raise ModelFileError("is a finished model, not a checkpoint, and would be overwritten", os.fspath(path))
    if content["checkpoint"]["run"] == run:
        return content
    message = f"{os.fspath(path)}: the checkpoint is of other data or settings, so training starts from the beginning"
    warnings.warn(message, CorefkitWarning, stacklevel=4)
    return None
