"""The error analysis as one self-contained page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from corefkit.document import Document
from corefkit.evaluation._error_types import ERROR_TYPES
from corefkit.evaluation._findings import Mistake
from corefkit.evaluation._inputs import Clustering
from corefkit.evaluation._markup import Mark, as_text, mark_up_document
from corefkit.evaluation._overlap import Overlap
from corefkit.evaluation._report import Report, group_rows, score_rows
from corefkit.evaluation._tables import Row, cell
from corefkit_ext.assignment import best_matching

_TITLES = ERROR_TYPES | {
    "pleonastic": "Pleonastic pronoun",
    "false_link": "False link",
    "false_new": "False new",
    "wrong_link": "Wrong link",
}
# Steps of the golden angle keep the hues of neighbouring entities far apart.
_HUE_STEP = 137.5


class Section(NamedTuple):
    """One document, with the clusterings that were compared and the mistakes found."""

    document: Document
    key: Clustering
    response: Clustering
    mistakes: list[Mistake]


def page(report: Report, sections: Sequence[Section], link_rows: Sequence[Row], note: str, signature: str) -> str:
    counts = Counter(_family(mistake) for section in sections for mistake in section.mistakes)
    kinds = [kind for kind in _TITLES if kind in ERROR_TYPES or counts[kind]]
    options = "".join(f'<option value="{kind}">{_TITLES[kind]} ({counts[kind]})</option>' for kind in kinds)
    scores, genres = report.by_document, report.by_genre
    cards = [
        _card("Scores", f"{_table(score_rows(report))}<p>{as_text(report.signature)}</p>"),
        _card("Error types", f"{_chart(counts)}<p>{as_text(note)}</p>"),
        _card("Link decisions", _table(link_rows, headings=2)) if link_rows else "",
        _card("F1 by genre", _table(group_rows("Genre", genres)), folded=True) if len(genres) > 1 else "",
    ]
    documents = (_document(each, scores[each.document.name].conll, not number) for number, each in enumerate(sections))
    style, script = (Path(__file__).with_name(name).read_text("utf-8") for name in ("_report.css", "_report.js"))
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Coreference error analysis</title><link rel="icon" href="data:,"><style>{style}</style></head>
<body><h1>Coreference error analysis</h1>
<div class="cards">{"".join(cards)}</div>
<nav><label>Show <select id="filter"><option value="">All mistakes</option>{options}</select></label>
<span>Entities that correspond share a colour and a number. Choose a mistake to see its mentions.</span></nav>
{"".join(documents)}
<footer>{as_text(signature)}</footer><script>{script}</script></body></html>
"""


def _family(mistake: Mistake) -> str:
    return mistake.kind.partition("/")[0]


def _card(title: str, content: str, folded: bool = False) -> str:
    return f'<details class="card"{"" if folded else " open"}><summary>{title}</summary>{content}</details>'


def _table(rows: Sequence[Row], headings: int = 1) -> str:
    def line(row: Row, tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{as_text(cell(value))}</{tag}>' for value in row)}</tr>"

    return f"<table>{''.join(line(row, 'th' if at < headings else 'td') for at, row in enumerate(rows))}</table>"


def _chart(counts: Counter[str]) -> str:
    most = max(1, *(counts[kind] for kind in ERROR_TYPES))
    return "".join(
        f'<button class="bar" value="{kind}"><span>{title}</span>'
        f'<span><i style="width:{100 * counts[kind] / most:.1f}%"></i></span><b>{counts[kind]}</b></button>'
        for kind, title in ERROR_TYPES.items()
    )


def _document(section: Section, conll: float, unfolded: bool) -> str:
    items = "".join(
        f'<li data-kind="{_family(mistake)}"><button value="{number}"><b>{_TITLES[_family(mistake)]}</b> '
        f"{as_text(mistake.description)} <small>{', '.join(mistake.kind.replace('_', ' ').split('/')[1:])}</small>"
        "</button></li>"
        for number, mistake in enumerate(section.mistakes)
    )
    key = _pane(section.document, section.key, range(len(section.key)), [each.key for each in section.mistakes])
    response = _pane(
        section.document, section.response, _response_numbers(section), [each.response for each in section.mistakes]
    )
    return (
        f'<details class="document"{" open" if unfolded else ""}><summary>{as_text(section.document.name)}'
        f'<small>CoNLL {conll:.2f} · mistakes: <span class="count">{len(section.mistakes)}</span></small></summary>'
        f'<div class="panes"><h3>Key</h3><h3>Response</h3><h3>Mistakes</h3>{key}{response}<ul>{items}</ul></div>'
        "</details>\n"
    )


def _response_numbers(section: Section) -> list[int]:
    """The number of the key entity that each response entity is aligned with, or else a new one."""
    shared = Overlap(section.key, section.response).shared
    cells = list(shared)
    chosen = best_matching([key for key, _ in cells], [response for _, response in cells], list(shared.values()))
    aligned = {cells[edge][1]: cells[edge][0] for edge in chosen}
    unaligned = [number for number in range(len(section.response)) if number not in aligned]
    aligned.update((number, new) for new, number in enumerate(unaligned, len(section.key)))
    return [aligned[number] for number in range(len(section.response))]


def _pane(
    document: Document, clustering: Clustering, numbers: Iterable[int], concerned: list[Sequence[tuple[int, int]]]
) -> str:
    mistakes_at = defaultdict(list)
    for number, spans in enumerate(concerned):
        for span in spans:
            mistakes_at[span].append(str(number))
    marks = []
    for entity, number in zip(clustering, numbers, strict=True):
        look = {"class": "mention", "style": f"--hue:{number * _HUE_STEP % 360:.0f}"}
        for start, end, *_ in entity:
            mistakes = " ".join(mistakes_at.pop((start, end), ()))
            marks.append(Mark(start, end, look | {"data-mistakes": mistakes}, str(number + 1)))
    # A mention that was wrongly left unlinked is in no entity.
    for (start, end), rest in mistakes_at.items():
        marks.append(Mark(start, end, {"class": "mention unlinked", "data-mistakes": " ".join(rest)}))
    return f'<div class="text">{mark_up_document(document, marks)}</div>'
