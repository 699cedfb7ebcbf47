"""Judges a resolver's link decisions one by one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corefkit.document import Document
from corefkit.errors import MissingLayerError, SettingsError
from corefkit.evaluation._findings import Mistake, mistake, quoted
from corefkit.evaluation._inputs import Clustering, Mention, Source
from corefkit.evaluation._overlap import memberships
from corefkit.evaluation._pairing import Pair, pair_up
from corefkit.evaluation._pronouns import is_pronoun

MENTION_KINDS = {"head_match": "Head match", "no_head_match": "No head match", "pronoun": "Pronoun"}
ROLE_ERRORS = {"singleton": ("false_link",), "first": ("false_link",), "anaphoric": ("false_new", "wrong_link")}


class Verdict(NamedTuple):
    mention: Mention
    antecedent: Mention | None
    role: str
    """``singleton``, ``first`` or ``anaphoric``, among the mentions that the resolver considered."""
    error: str | None


def verdicts(pair: Pair) -> list[Verdict]:
    """One for each of the response's decisions, if it has any."""
    if pair.response_document is None or (decisions := pair.response_document.decisions) is None:
        return []
    mentions = list(map(pair.alignment.mention, decisions.spans.tolist()))
    homes = memberships(pair.key)
    entities = [set(homes.get(mention, ())) for mention in mentions]
    sizes = Counter(entity for home in entities for entity in home)
    seen: set[int] = set()
    judged = []
    for mention, home, chosen in zip(mentions, entities, decisions.antecedents.tolist(), strict=True):
        if home & seen:
            role, error = "anaphoric", "false_new" if chosen < 0 else None if home & entities[chosen] else "wrong_link"
        else:
            role = "first" if any(sizes[entity] > 1 for entity in home) else "singleton"
            error = None if chosen < 0 else "false_link"
        seen |= home
        judged.append(Verdict(mention, None if chosen < 0 else mentions[chosen], role, error))
    return judged


def link_mistakes(pair: Pair, document: Document, judged: list[Verdict]) -> Iterator[tuple[str, str, Mistake | None]]:
    """Each decision's kind of mention, its role, and the mistake if it is one."""
    if pair.response_document is None or pair.response_document.decisions is None:
        return
    earlier_heads = set()
    for verdict, head in zip(judged, pair.response_document.decisions.heads.tolist(), strict=True):
        word = pair.response_document.words[head].lower()
        kind = "head_match" if word in earlier_heads else "no_head_match"
        kind = "pronoun" if is_pronoun(document, verdict.mention) else kind
        earlier_heads.add(word)
        name = f"{verdict.error}/{kind}/{verdict.role}"
        yield kind, verdict.role, _link(name, document, verdict.mention, verdict.antecedent) if verdict.error else None


def pleonastic_mistakes(
    document: Document, key: Clustering, response: Clustering, judged: list[Verdict]
) -> Iterator[tuple[Mistake, bool]]:
    """Links from an "it" or "you" that the key lacks, and whether each goes to the same word.

    Without decisions, a mention's antecedent is taken to be the one before it in its entity.
    """
    links = [(verdict.antecedent, verdict.mention) for verdict in judged]
    links = links or [link for entity in response for link in pairwise(entity)]
    in_key = memberships(key)
    for antecedent, mention in links:
        if antecedent is not None and mention not in in_key and (word := _word(document, mention)) in ("it", "you"):
            yield _link("pleonastic", document, mention, antecedent), word == _word(document, antecedent)


def _word(document: Document, mention: Mention) -> str | None:
    return document.words[mention[0]].lower() if mention[1] - mention[0] == 1 else None


def _link(kind: str, document: Document, mention: Mention, antecedent: Mention | None) -> Mistake:
    outcome = "was left unlinked" if antecedent is None else f"was linked to {quoted(document, antecedent)}"
    return mistake(kind, document, f"{quoted(document, mention)} {outcome}", response=[mention])


@dataclass(frozen=True)
class Calibration:
    """Expected calibration errors from 0 to 1: the mean gap between confidence and accuracy, over bins."""

    links: float
    """Over the decisions to link."""
    decisions: float
    """Over all decisions, those to start a new entity included."""


def calibration(key: Source, response: Source, *, bins: int = 10) -> Calibration:
    """How well the confidence of a resolver's decisions tells whether they are right.

    A link is right when both mentions are in one key entity. Starting a new entity is right when no earlier mention
    that the resolver considered is in the same key entity. ``response`` is what a resolver's ``predict`` returned, and
    ``bins`` the number of equal ranges of confidence.
    """
    if bins < 1:
        raise SettingsError(f"bins must be at least 1, not {bins}")
    gaps: dict[bool, list[tuple[float, bool]]] = defaultdict(list)
    for pair in pair_up(key, response):
        if pair.response_document is None and pair.key_document is not None:
            continue
        if pair.response_document is None or (decisions := pair.response_document.decisions) is None:
            raise MissingLayerError(f"document {pair.name!r} has no link decisions: pass what `predict` returned")
        for verdict, confidence in zip(verdicts(pair), decisions.confidence.tolist(), strict=True):
            gaps[verdict.antecedent is not None].append((confidence, verdict.error is None))
    return Calibration(_expected_error(gaps[True], bins), _expected_error(gaps[True] + gaps[False], bins))


def _expected_error(outcomes: list[tuple[float, bool]], bins: int) -> float:
    if not outcomes:
        return 0.0
    confidence, right = np.array(outcomes, np.float64).T
    gaps = np.bincount(np.clip((confidence * bins).astype(np.int64), 0, bins - 1), confidence - right)
    return float(np.abs(gaps).sum() / len(outcomes))
