"""Readable names for a linear scorer's weights."""

from collections import defaultdict

from corefkit._component import State
from corefkit.features._vocabulary import Vocabulary


def named_weights(vocabulary: Vocabulary, state: State) -> list[tuple[str, float]]:
    """``state`` is a Linear scorer's: the cells that are not zero, in each block of its table."""
    prefixes, mention, pair = vocabulary.prefix_names(), vocabulary.mention_names(), vocabulary.pair_names()
    rows = {role: {id: f"{role}.{name}" for id, name in mention.items()} for role in ("new", "anaphor", "antecedent")}
    rows["bias"] = {0: "new"}
    rows["pair"] = {slot: pair[id] for slot, id in enumerate(state["pair_owners"].tolist())}
    # A prefix and a pair prefix of one attribute both copy the features of "new", and those copies count together.
    weights: defaultdict[str, float] = defaultdict(float)
    for block, names in rows.items():
        for cell, value in zip(state[block]["cells"].tolist(), state[block]["values"].tolist(), strict=True):
            weights[prefixes[cell % len(prefixes)] + names[cell // len(prefixes)]] += value
    return sorted(weights.items(), key=lambda weight: -abs(weight[1]))
