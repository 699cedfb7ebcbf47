"""Documents from text in which ``[a span]1`` marks entity 1."""

import re
from collections import defaultdict

from corefkit.tokenizer import tokenize


def marked(markup, tags=None):
    text, opened, clusters = "", [], defaultdict(list)
    for piece in re.split(r"(\[|\]\d+)", markup):
        if piece == "[":
            opened.append(len(text))
        elif re.fullmatch(r"\]\d+", piece):
            clusters[piece].append((opened.pop(), len(text)))
        else:
            text += piece
    document = tokenize(text)
    first = {start: token for token, start in enumerate(document.char_starts)}
    last = {end: token + 1 for token, end in enumerate(document.char_ends)}
    spans = [[(first[start], last[end]) for start, end in cluster] for cluster in clusters.values()]
    return document.replace(clusters=spans, tags=tags and tags.split())
