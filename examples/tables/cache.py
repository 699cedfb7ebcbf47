"""Keeps trained models and measured figures on disk, under a digest of the settings and the data behind them."""

import hashlib
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from corpora import Split

import corefkit as ck
from corefkit.resolvers import Resolver


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def trained(self, model: Resolver, train: Split) -> Resolver:
        """The model fitted to these documents alone, now or on an earlier run."""
        path = self._path("npz", model, train)
        if path.exists():
            return ck.load(path)
        start = time.process_time()
        model.fit(train.documents).save(path)
        seconds = time.process_time() - start
        print(f"{model.scorer!r}, seed {model.seed}, {train.name}: trained in {seconds:.0f} CPU s", file=sys.stderr)
        return model

    def measured(self, measure: Callable[..., Any], *arguments: Any) -> Any:
        """``measure(*arguments)``, a JSON value, for models that have no file of their own."""
        path = self._path("json", measure.__name__, *arguments)
        if not path.exists():
            partial = path.with_suffix(".part")
            partial.write_text(json.dumps(measure(*arguments)))
            partial.replace(path)
        return json.loads(path.read_text())

    def _path(self, extension: str, *things: Any) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{digest(ck.__version__, *things)}.{extension}"


def digest(*things: Any) -> str:
    """Stands for models, splits and plain values. A model's defaults count, though its ``repr`` leaves them out."""
    return hashlib.sha256(repr([_spelled_out(thing) for thing in things]).encode()).hexdigest()[:20]


def _spelled_out(thing: Any) -> Any:
    if isinstance(thing, Split):
        return thing.fingerprint
    if hasattr(thing, "settings"):
        return type(thing).__name__, {name: _spelled_out(value) for name, value in thing.settings().items()}
    return thing
