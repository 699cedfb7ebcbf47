"""Named entities in OntoNotes' labels, from proper-noun tags and the categories of mentions."""

import numpy as np

from corefkit.mentions import Column, Tokens
from corefkit.mentions._arrays import Ints, found_or, last_within, marked
from corefkit.mentions._candidates import Spans
from corefkit.mentions._tags import PROPER_NOUNS, UNTYPED_NAME

# The first label of each category is the one that is predicted; the rest are understood in training data.
_LABELS = {
    "person": ("PERSON", "PER"),
    "organization": ("ORG",),
    "place": ("GPE", "LOC", "FAC"),
    "time": ("DATE", "TIME"),
    "event": ("EVENT",),
    "object": ("PRODUCT", "VEH"),
    "abstract": ("WORK_OF_ART", "LAW", "LANGUAGE"),
}
_CATEGORIES = {label: category for category, labels in _LABELS.items() for label in labels}
_INSIDE_NAMES = frozenset({"-", "&"})


def category_of(label: str) -> str | None:
    """The category that a named entity's label implies."""
    return _CATEGORIES.get(label)


def named_entities(tokens: Tokens, categories: Column, heads: Ints) -> Spans:
    """Each run of proper nouns, labelled by the category of its last token that heads a mention; and each year."""
    proper = tokens.tags.isin(PROPER_NOUNS)
    joining = tokens.words.isin(_INSIDE_NAMES)
    joining[tokens.sentence_starts[:-1]] = joining[tokens.sentence_starts[1:] - 1] = False
    runs = Spans.of_runs(tokens, proper | (joining & np.roll(proper, 1) & np.roll(proper, -1)), UNTYPED_NAME)
    is_head = marked(heads, len(tokens))
    last = found_or(last_within(is_head, runs.start, runs.end), runs.end - 1)
    labels = categories.take(last).map(lambda category: _LABELS.get(category, (None,))[0]).fill(UNTYPED_NAME)
    dates = Spans.of_tokens(is_head & tokens.tags.isin({"CD"}) & categories.isin({"time"}), "DATE")
    return Spans.chain([Spans(runs.start, runs.end, labels), dates])
