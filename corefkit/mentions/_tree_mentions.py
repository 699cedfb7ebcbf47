"""Mentions from constituency trees."""

import numpy as np

from corefkit.mentions._arrays import flag_at
from corefkit.mentions._candidates import Spans
from corefkit.mentions._heads import tree_heads
from corefkit.mentions._tags import PRONOUNS
from corefkit.mentions._tokens import Tokens
from corefkit.mentions._trees import Trees


def berkeley_mentions(tokens: Tokens, trees: Trees, names: Spans) -> Spans:
    """The names, and the noun phrases and pronouns outside them.

    Of spans that share a head the largest is kept, and so is any that a comma or a conjunction follows.
    """
    phrases = Spans.of(trees.start, trees.end, "phrase").where(trees.label.isin({"NP"}))
    others = Spans.chain([Spans.of_tokens(tokens.tags.isin(PRONOUNS), "pronoun"), phrases])
    spans = Spans.chain([names, others.where(~others.inside(names, len(tokens)))]).distinct()
    heads, widths = tree_heads(tokens.parents, spans.start, spans.end), spans.end - spans.start
    widest = np.zeros(len(tokens), widths.dtype)
    np.maximum.at(widest, heads, widths)
    set_off = flag_at(tokens.tags.isin({",", "CC"}), tokens.neighbours(spans.end - 1, 1))
    return spans.where((widths == widest[heads]) | set_off)
