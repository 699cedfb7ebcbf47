"""GAP (Webster et al. 2018): does a pronoun refer to either of two names?"""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from corefkit._version import __version__
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.evaluation._inputs import Mention, Source, load_documents, place
from corefkit.evaluation._markup import layout
from corefkit.evaluation._matching import heads_by_rule, stated_heads
from corefkit.evaluation._metrics import fractions
from corefkit.evaluation._pairing import Pair, pair_up
from corefkit.evaluation._report import Score
from corefkit.evaluation._tables import Row, table
from corefkit.readers._blemishes import Blemishes

_FEMININE = frozenset({"she", "her", "hers", "herself"})
_MASCULINE = frozenset({"he", "him", "his", "himself"})
_ANSWER = re.compile(r"\s*([^\t]+)\t\s*(true|false)\s*\t\s*(true|false)\s*", re.IGNORECASE)
_HEADER = re.compile(r"ID\tA-coref\tB-coref\s*", re.IGNORECASE)

Answer = tuple[bool, bool]
"""Whether the pronoun refers to name A, and to name B."""


@dataclass(frozen=True)
class GapReport:
    """What :func:`evaluate_gap` returns: percentages over all decisions, and by the pronoun's gender."""

    overall: Score
    masculine: Score
    feminine: Score
    signature: str = f"corefkit:{__version__}|task:gap"

    @property
    def bias(self) -> float | None:
        """Feminine F1 over masculine F1, or ``None`` if the latter is zero."""
        return self.feminine.f1 / self.masculine.f1 if self.masculine.f1 else None

    def to_dict(self) -> dict[str, Any]:
        """Every figure and the signature, ready for JSON."""
        scores = {name: score.to_dict() for name, score in self._scores().items()}
        return {**scores, "bias": self.bias, "signature": self.signature}

    def __str__(self) -> str:
        rows: list[Row] = [("GAP", "Recall", "Precision", "F1")]
        rows += [(name.title(), score.recall, score.precision, score.f1) for name, score in self._scores().items()]
        rows.append(("Bias (F/M)", "", "", "-" if self.bias is None else self.bias))
        return f"{table(rows)}\n{self.signature}"

    def _scores(self) -> dict[str, Score]:
        return {"overall": self.overall, "masculine": self.masculine, "feminine": self.feminine}


def evaluate_gap(key: Source, response: Source) -> GapReport:
    """Score a response on GAP.

    Args:
        key: GAP's file, or the documents read from it.
        response: Predicted documents or a path to them, or a file in GAP's format for system output. From clusters,
            a name counts as chosen when a mention in the pronoun's entity has its head within that name.
    """
    keys = load_documents(key, "key")
    for document in keys:
        if "gap" not in document.metadata:
            raise InputError(f"document {document.name!r} is not a row of GAP", document.file, document.line)
    if isinstance(response, str | os.PathLike) and (stated := _read_answers(response)):
        answers = _answers_by_id(keys, stated, os.fspath(response))
    else:
        pairs = pair_up([document._with(clusters=()) for document in keys], load_documents(response, "response"))
        answers = list(map(_answer, keys, pairs))
    said = np.array(answers)
    true = np.array([[document.metadata["gap"][f"{name}_coref"] for name in "ab"] for document in keys], np.bool_)
    pronouns = [layout(document)[0][slice(*document.metadata["gap"]["pronoun"])].lower() for document in keys]

    def score(rows: list[bool]) -> Score:
        right = (said & true)[rows].sum()
        counts = np.array([right, true[rows].sum(), right, said[rows].sum()], np.float64)
        recall, precision, f1 = (100 * fractions(counts)).tolist()
        return Score(recall, precision, f1, tuple(counts.tolist()))

    masculine, feminine = ([word in forms for word in pronouns] for forms in (_MASCULINE, _FEMININE))
    return GapReport(score([True] * len(keys)), score(masculine), score(feminine))


def _answer(document: Document, pair: Pair) -> Answer:
    _, starts, ends = layout(document)
    row = document.metadata["gap"]

    def touches(token: int, span: str) -> bool:
        return bool(starts[token] < row[span][1] and row[span][0] < ends[token])

    def is_the_pronoun(mention: Mention) -> bool:
        return mention[1] - mention[0] == 1 and touches(mention[0], "pronoun")

    mentions = [mention for entity in pair.response if any(map(is_the_pronoun, entity)) for mention in entity]
    heads = stated_heads(pair.response_document, pair.alignment) if pair.response_document is not None else {}
    heads |= heads_by_rule(document, [mention for mention in mentions if mention not in heads])
    a, b = (any(touches(heads[mention], name) for mention in mentions) for name in "ab")
    return a, b


def _read_answers(path: str | os.PathLike[str]) -> dict[str, Answer]:
    """The rows of a system-output file; nothing if the file is of another kind."""
    answers: dict[str, Answer] = {}
    if not Path(path).is_file():
        return answers
    with open(path, encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip() or _HEADER.fullmatch(line):
                continue
            if not (match := _ANSWER.fullmatch(line)):
                if not answers:
                    break
                raise InputError("expected an id, then TRUE or FALSE twice, between tabs", os.fspath(path), number)
            if match[1] in answers:
                raise InputError(f"answers {match[1]!r} a second time", os.fspath(path), number)
            answers[match[1]] = match[2].lower() == "true", match[3].lower() == "true"
    return answers


def _answers_by_id(keys: list[Document], stated: dict[str, Answer], file: str) -> list[Answer]:
    ids = {document.id for document in keys}
    if ids.isdisjoint(stated):
        raise InputError(f"has no row in common with the key, which starts with {place(keys[0])}", file)
    blemishes = Blemishes()
    for document in keys:
        if document.id not in stated:
            blemishes.add("key rows without an answer, scored as false", place(document))
    for unused in (id for id in stated if id not in ids):
        blemishes.add("answers that are not in the key, and are ignored", f"{unused!r} in {file}")
    blemishes.warn()
    return [stated.get(document.id, (False, False)) for document in keys]
