"""What ``corefkit inspect`` says of a model. It comes from the manifest, so a user's own parts need not be at hand."""

import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from corefkit import features
from corefkit._archive import read_archive
from corefkit.errors import ModelFileError
from corefkit.features._registry import rebuild_features
from corefkit.mentions import SyntaxDetector

_DECORATORS: dict[str, Any] = {"mention": features.mention, "pair": features.pair, "entity": features.entity}


def model_facts(path: str | os.PathLike[str]) -> dict[str, Any]:
    content = read_archive(path)
    try:
        return _facts(content, os.path.getsize(path))
    except ModelFileError as error:
        raise ModelFileError(error.cause, os.fspath(path)) from None
    except Exception as error:  # the manifest may hold anything
        raise ModelFileError(f"is not a sound model ({type(error).__name__}: {error})", os.fspath(path)) from None


def _facts(content: dict[str, Any], file_bytes: int) -> dict[str, Any]:
    model, state = content["model"], content["state"]
    nodes = [node for node in _walk(model) if isinstance(node, dict)]
    functions = {(node["kind"], node["name"]): node["version"] for node in nodes if node.get("kind") in _DECORATORS}
    stand_ins = [_DECORATORS[kind](id, name=name, version=version) for (kind, name), version in functions.items()]
    classes = [node["class"] for node in nodes if node.get("custom") is True]
    if any(isinstance(node, np.ndarray) for node in _walk([model, state["training"]])):
        raise ValueError("an array stands where a setting should")
    return {
        "kind": "model",
        "corefkit_version": str(content["corefkit_version"]),
        "format_version": int(content["format_version"]),
        "checkpoint": "checkpoint" in content,
        "file_bytes": file_bytes,
        "weights": {part: _count_weights(state[part]) for part in ("scorer", "detector")},
        "needs_syntax": _needed_syntax(model["settings"]["detector"], state["detector"]),
        "predicts_singletons": state["singletons"] is not None,
        "custom_parts": [*dict.fromkeys(classes), *(name for _, name in functions)],
        "settings": _settings(model, stand_ins),
        "training": state["training"],
    }


def _needed_syntax(detector: dict[str, Any], state: dict[str, Any]) -> str | None:
    return str(state["syntax"]) if detector["class"] == SyntaxDetector.__name__ else None


def _settings(value: Any, stand_ins: list[features.Feature]) -> Any:
    if isinstance(value, list):
        return [_settings(item, stand_ins) for item in value]
    if not isinstance(value, dict):
        return value
    if "features" in value:
        return [feature.name for feature in rebuild_features(value["features"], stand_ins)]
    named = value["mapping"] if "mapping" in value else {"class": value["class"], **value["settings"]}
    return {name: _settings(item, stand_ins) for name, item in named.items()}


def _count_weights(state: Any) -> int:
    return sum(node.size for node in _walk(state) if isinstance(node, np.ndarray) and node.dtype.kind == "f")


def _walk(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _walk(child)
