"""The models of the tables that are not presets. Each is a preset with one thing changed, and is called like one."""

from collections.abc import Callable
from typing import Any, TypeVar

import corefkit as ck
from corefkit import presets
from corefkit.features import BASIC, BASIC_PLUS
from corefkit.resolvers import Resolver

Recipe = Callable[..., Resolver]
"""Takes ``seed=``, and gives an untrained resolver."""
Part = TypeVar("Part", bound=Any)

PLUS = BASIC_PLUS - BASIC


def changed(part: Part, **settings: Any) -> Part:
    """A new model, scorer or learner like this one, but for some settings."""
    return type(part)(**(part.settings() | settings))


def linear_basic_plus(*, seed: int) -> Resolver:
    model = presets.linear(seed=seed)
    return changed(model, features=model.features + PLUS)


def g1_basic(*, seed: int) -> Resolver:
    model = presets.g1(seed=seed)
    return changed(model, features=model.features - PLUS)


def g2_basic(*, seed: int) -> Resolver:
    model = presets.g2(seed=seed)
    return changed(model, features=model.features - PLUS)


def g1_random(*, seed: int) -> Resolver:
    model = presets.g1(seed=seed)
    return changed(model, scorer=changed(model.scorer, pretrain=False))


def g2_random(*, seed: int) -> Resolver:
    model = presets.g2(seed=seed)
    return changed(model, scorer=changed(model.scorer, pretrain=False))


def fully_connected_1(*, seed: int) -> Resolver:
    return changed(g1_random(seed=seed), scorer=ck.FullyConnected(1))


def fully_connected_2(*, seed: int) -> Resolver:
    return changed(g2_random(seed=seed), scorer=ck.FullyConnected(2))


def limeric_perceptron(*, seed: int) -> Resolver:
    return changed(presets.limeric(seed=seed), learner=ck.Perceptron())
