"""Clusters for people to read: in a terminal, a notebook or a page."""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence

from corefkit._terminal import printable
from corefkit.evaluation._markup import Mark, as_text, mark_up
from corefkit.results._clusters import Cluster, TextMention

_COLOURS = (34, 31, 32, 35, 36, 33)
_GOLDEN_ANGLE = 137.5
"""Steps of this many degrees keep the hues of neighbouring clusters far apart."""
_LISTED_FORMS = 12

PAGE_START = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Coreference</title>
<style>
body { font-family: system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1rem; margin-top: 2rem; overflow-wrap: anywhere; }
</style>
</head>
<body>
"""
PAGE_END = "</body>\n</html>\n"


def wants_colour() -> bool:
    """Whether standard output is a terminal whose user has not turned colour off."""
    is_terminal = sys.stdout is not None and sys.stdout.isatty()
    return is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def bracketed(text: str, clusters: Sequence[Cluster], colour: bool) -> str:
    """``text`` with each mention as ``[mention]1``."""
    opening: dict[int, list[tuple[int, int]]] = defaultdict(list)
    edges: set[int] = set()
    for number, cluster in enumerate(clusters, 1):
        for mention in cluster:
            opening[mention.start_char].append((mention.end_char, number))
            edges.update((mention.start_char, mention.end_char))
    pieces: list[str] = []
    unclosed: list[tuple[int, int]] = []
    done = 0
    for edge in sorted(edges):
        pieces.append(_painted(_shown(text[done:edge]), unclosed[-1][1] if unclosed and colour else None))
        done = edge
        pieces += [_painted(f"]{n}", n if colour else None) for end, n in reversed(unclosed) if end <= edge]
        starting = sorted(opening.get(edge, ()), reverse=True)
        pieces += [_painted("[", n if colour else None) for _, n in starting]
        unclosed = [entry for entry in unclosed if entry[0] > edge] + starting
    return "".join(pieces) + _shown(text[done:])


def listing(clusters: Sequence[Cluster], colour: bool) -> str:
    """A numbered line for each cluster."""
    width = len(str(len(clusters)))
    lines = (
        _painted(f"{number:>{width}}. {_one_line(cluster.main)}", number if colour else None) + f": {_forms(cluster)}"
        for number, cluster in enumerate(clusters, 1)
    )
    return "\n".join(lines) or "No coreference."


def html_fragment(text: str, clusters: Sequence[Cluster]) -> str:
    """Highlighted text and a list of its clusters. Styles are inline, since notebooks drop style sheets."""
    marks, items = [], []
    for number, cluster in enumerate(clusters, 1):
        hue = (210 + (number - 1) * _GOLDEN_ANGLE) % 360
        style = f"background:hsla({hue:.0f},80%,55%,.25);border-radius:.25em;padding:.1em .2em"
        name = _one_line(cluster.main)
        for mention in cluster:
            title = name[:80] if mention.antecedent is None else f"{name[:80]} ({mention.confidence:.0%})"
            marks.append(Mark(mention.start_char, mention.end_char, {"style": style, "title": title}, str(number)))
        items.append(f'<li><span style="{style}">{as_text(name)}</span>: {as_text(_forms(cluster))}</li>')
    prose = f'<p style="white-space:pre-wrap;line-height:1.9">{mark_up(text.rstrip(), marks)}</p>'
    legend = f'<ol style="line-height:1.9">{"".join(items)}</ol>' if items else "<p><em>No coreference.</em></p>"
    return f'<div class="corefkit" style="overflow-wrap:anywhere">{prose}{legend}</div>'


def html_section(title: str, fragment: str) -> str:
    """One of the documents on a page."""
    return f"<section><h2>{as_text(title)}</h2>{fragment}</section>\n"


def _forms(cluster: Cluster) -> str:
    """The distinct wordings of a cluster, so that a character with 3,000 mentions still takes one line."""
    counts = Counter(map(_one_line, cluster))
    forms = [form if count == 1 else f"{form} (×{count})" for form, count in counts.items()]
    hidden = len(forms) - _LISTED_FORMS
    return " | ".join(forms[:_LISTED_FORMS]) + (f" | and {hidden} more" if hidden > 0 else "")


def _one_line(mention: TextMention) -> str:
    return printable(" ".join(mention.text.split()))


def _shown(text: str) -> str:
    return printable(text.replace("\r\n", "\n").replace("\r", "\n"))


def _painted(text: str, number: int | None) -> str:
    return text if number is None or not text else f"\x1b[{_COLOURS[(number - 1) % len(_COLOURS)]}m{text}\x1b[0m"
