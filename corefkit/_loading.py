"""Opens model files. Only the classes listed here, and those that the caller hands over, are ever built."""

import os
from collections.abc import Iterable
from typing import Any

from corefkit._archive import BUNDLED_MODEL, read_archive
from corefkit._component import Component
from corefkit._type_checks import build
from corefkit.errors import ModelFileError
from corefkit.features import Feature, Features
from corefkit.features._registry import rebuild_features
from corefkit.learners import MIRA, AdaGrad, Adam, Perceptron
from corefkit.mentions import SyntaxDetector
from corefkit.resolvers import (
    Candidates,
    IncrementalResolver,
    MentionRanker,
    OneBestMargin,
    Resolver,
    SlackMargin,
    SoftmaxMargin,
)
from corefkit.scorers import G1, G2, AnaphoricityHead, AntecedentHead, FullyConnected, Linear
from corefkit.text import FrontEnd

_BUILT_IN: dict[str, type[Component]] = {
    component.__name__: component
    for component in (
        *(MentionRanker, IncrementalResolver, Candidates, SlackMargin, SoftmaxMargin, OneBestMargin),
        *(Linear, G1, G2, FullyConnected, AnaphoricityHead, AntecedentHead),
        *(AdaGrad, Adam, MIRA, Perceptron, SyntaxDetector, FrontEnd),
    )
}


def load(
    path: str | os.PathLike[str] | None = None, *, custom: Iterable[Feature | Features | type[Component]] = ()
) -> Resolver:
    """Open a saved model, or without a path the bundled English one.

    Loading never imports or runs anything that the file names. A model with features, scorers, learners or detectors of
    your own needs them in ``custom``: the features (or a set that holds them) and the classes.
    """
    path = BUNDLED_MODEL if path is None else path
    parts: list[Any] = [custom] if isinstance(custom, Feature | type) else list(custom)
    classes = {part.__name__: part for part in parts if isinstance(part, type)}
    features = [feature for part in parts if not isinstance(part, type) for feature in Features([part])]
    content = read_archive(path)
    try:
        model = _rebuild(content["model"], classes, features)
        if not isinstance(model, Resolver):
            raise ModelFileError("does not hold a resolver")
        model.restore(content["state"])
    except ModelFileError as error:
        raise ModelFileError(error.cause, os.fspath(path)) from None
    except Exception as error:  # any part may reject its settings or its state, in its own way
        raise ModelFileError(f"is not a sound model ({type(error).__name__}: {error})", os.fspath(path)) from None
    return model


def _rebuild(value: Any, classes: dict[str, type[Component]], features: list[Feature]) -> Any:
    if isinstance(value, list):
        return tuple(_rebuild(item, classes, features) for item in value)
    if not isinstance(value, dict):
        return value
    if "features" in value:
        return rebuild_features(value["features"], features)
    if "mapping" in value:
        return {key: _rebuild(item, classes, features) for key, item in value["mapping"].items()}
    name = value["class"]
    component = (classes if value["custom"] else _BUILT_IN).get(name)
    if component is None and value["custom"]:
        raise ModelFileError(
            f"needs a class that is not built in: pass it in Python, as in load(path, custom=[{name}])"
        )
    if component is None:
        raise ModelFileError(f"needs {name}, which this version of corefkit lacks: upgrade it")
    if value["version"] != component.version:
        raise ModelFileError(f"was saved with version {value['version']} of {name}, not version {component.version}")
    settings = {key: _rebuild(item, classes, features) for key, item in value["settings"].items()}
    return component(**settings) if value["custom"] else build(component, settings)
