"""The genre that a document's id gives away."""

import re

_GENRE = re.compile(r"(bc|bn|mz|nw|pt|tc|wb)(?:/|$)|(?:.*/)?(?:GUM|GENTLE)_([a-z]+)_|([a-z]+)/")


def genre_metadata(id: str) -> dict[str, str]:
    """``{"genre": ...}`` for ids like OntoNotes' ``nw/wsj/00/wsj_0001`` and GUM's ``GUM_news_iodine``."""
    match = _GENRE.match(id)
    return {"genre": match[1] or match[2] or match[3]} if match else {}
