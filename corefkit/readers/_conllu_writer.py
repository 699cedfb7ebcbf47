"""Writes CoNLL-U with CorefUD's ``Entity=``."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from corefkit.document import Document, Span
from corefkit.readers._blemishes import Blemishes
from corefkit.readers._conll_brackets import CROSSING, count_crossing
from corefkit.readers._conllu import ConlluOriginal, fingerprint
from corefkit.readers._conllu_sentences import ID, MISC, split_comment, split_row
from corefkit.readers._escapes import one_field
from corefkit.readers._losses import contents
from corefkit.readers._penn_tags import PENN_TO_UNIVERSAL

_KEPT = {"original text", "tags", "dependencies", "speakers", "mention heads", "mention types"}
_REWRITTEN_COMMENTS = ("newdoc", "newdoc id", "global.Entity", "meta::part")
# Bridges and split antecedents name entity ids, which do not survive.
_REWRITTEN_ATTRIBUTES = ("Entity=", "Bridge=", "SplitAnte=", "Split=")
_RESERVED = re.compile(r"[-()|=%\s]")

_Line = str | list[str]
"""A comment or a blank line, or else the fields of a row."""


def dropped(document: Document) -> set[str]:
    original = _original(document)
    if original is None:
        return contents(document) - _KEPT
    lost = contents(document) - _KEPT - {"other columns", "metadata"}
    if original.has_mention_attributes or "Bridge=" in original.lines or "SplitAnte=" in original.lines:
        lost.add("other mention attributes")
    return lost


def render(documents: Iterable[Document], blemishes: Blemishes) -> Iterator[str]:
    # CorefUD's ids are unique within a file.
    entity_ids = (f"e{number}" for number in count(1))
    for document in documents:
        crossing = count_crossing(document.clusters or (), shared_token_is_safe=True)
        blemishes.add(CROSSING, f"document {document.name!r}", crossing)
        header = [f"# newdoc id = {_one_line(document.id)}"]
        if document.clusters is not None:
            header.append("# global.Entity = eid-etype-head-other")
        if document.part:
            header.append(f"# meta::part = {document.part}")
        original = _original(document)
        lines = list(_kept_lines(original) if original else _new_lines(document))
        _add_entities(document, [line for line in lines if isinstance(line, list) and "-" not in line[ID]], entity_ids)
        body = "\n".join([*header, *(line if isinstance(line, str) else "\t".join(line) for line in lines)])
        yield body.rstrip("\n") + "\n\n"


def _original(document: Document) -> ConlluOriginal | None:
    """The lines that were read, if they still describe the document. Tags that a model added do not count."""
    original = document.original
    if not isinstance(original, ConlluOriginal) or original.fingerprint != fingerprint(document):
        return None
    whole_sentences = len(_sentence_starts(document)) == len(document.sentence_starts)
    return original if whole_sentences and original.tags in (None, document.tags) else None


def _sentence_starts(document: Document) -> list[int]:
    """A mention may not cross sentences, so those that one does cross are joined."""
    spans = iter(sorted(span for cluster in document.clusters or () for span in cluster))
    starts, reach, span = [], 0, next(spans, None)
    for start in document.sentence_starts:
        while span and span.start < start:
            reach, span = max(reach, span.end), next(spans, None)
        if reach <= start:
            starts.append(start)
    return starts


def _kept_lines(original: ConlluOriginal) -> Iterator[_Line]:
    in_sentence = False
    for line in original.lines.split("\n"):
        if not line.strip():
            if in_sentence:
                yield ""
            in_sentence = False
        elif not line.lstrip().startswith("#"):
            row, in_sentence = split_row(line), True
            if row[MISC] != "_":
                kept = [each for each in row[MISC].split("|") if not each.startswith(_REWRITTEN_ATTRIBUTES)]
                row[MISC] = "|".join(kept) or "_"
            yield row
        elif split_comment(line)[0] not in _REWRITTEN_COMMENTS:
            yield line


def _new_lines(document: Document) -> Iterator[_Line]:
    name = one_field(document.id).replace("/", "_") + (f"-{document.part}" if document.part else "")
    forms = [_one_line(word) or "_" for word in document.words]
    joined = set()
    if document.char_starts and document.char_ends:
        joined = {token for token, start in enumerate(document.char_starts[1:]) if start == document.char_ends[token]}
    for number, (start, end) in enumerate(pairwise([*_sentence_starts(document), len(document)]), 1):
        yield f"# sent_id = {name}-{number}"
        if document.speakers and document.speakers[start]:
            yield f"# speaker = {_one_line(document.speakers[start])}"
        yield "# text = " + "".join(forms[token] + " " * (token not in joined) for token in range(start, end)).rstrip()
        for token in range(start, end):
            tag = one_field(document.tags[token]) if document.tags else "_"
            head = relation = "_"
            if document.parents:
                parent = document.parents[token]
                head = str(parent - start + 1 if start <= parent < end else 0)
                relation = one_field(document.relations[token]) if document.relations else "_"
            universal, misc = PENN_TO_UNIVERSAL.get(tag, "_"), "SpaceAfter=No" if token in joined else "_"
            yield [str(token - start + 1), forms[token], "_", universal, tag, "_", head, relation, "_", misc]
        yield ""


def _add_entities(document: Document, nodes: list[list[str]], entity_ids: Iterator[str]) -> None:
    """Put brackets into the rows of words. Empty nodes get none, but count towards a head's position."""
    node_of = [position for position, row in enumerate(nodes) if "." not in row[ID]]
    closing: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    opening: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    for cluster, id in zip(document.clusters or (), entity_ids, strict=False):
        for span in cluster:
            first, last = node_of[span.start], node_of[span.end - 1]
            kind = _RESERVED.sub(_percent_encode, document.entity_types.get(span, ""))
            head = _head(document, span)
            bracket = f"({id}-{kind}-{'' if head is None else node_of[head] - first + 1}".rstrip("-")
            opening[first].append((-last, bracket + ")" * (first == last)))
            if first != last:
                closing[last].append((-first, f"{id})"))
    for node in closing.keys() | opening.keys():
        opens, closes = sorted(opening[node]), sorted(closing[node])
        # Brackets are read from left to right, so what closes here must come before what stays open.
        brackets = closes + opens if opens and -opens[0][0] > node else opens + closes
        others = [attribute for attribute in nodes[node][MISC].split("|") if attribute != "_"]
        nodes[node][MISC] = "|".join(["Entity=" + "".join(bracket for _, bracket in brackets), *others])


def _head(document: Document, span: Span) -> int | None:
    """The stated head, or else the word that ties the mention to the rest of its tree."""
    if span in document.mention_heads or not document.parents:
        return document.mention_heads.get(span)
    attached = [token for token in range(*span) if not span.start <= document.parents[token] < span.end]
    relations = document.relations
    return min(attached, key=lambda token: bool(relations and relations[token] == "punct"), default=None)


def _percent_encode(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match.group().encode())


def _one_line(text: str) -> str:
    return " ".join(text.split())
