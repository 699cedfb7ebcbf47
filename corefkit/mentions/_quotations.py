"""Quoted speech, and the mention that each quotation is attributed to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from corefkit.mentions._arrays import Ints, first_within, flag_at, follow, found_or, last_within, marked, word_set
from corefkit.mentions._tags import BE, VERBS

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions
    from corefkit.mentions._tokens import Tokens

_OPENERS = word_set("“ `` « „")
_CLOSERS = word_set("” '' »")
_SPEAKING = word_set(
    """add added adds admit admits admitted agreed announce announced announces answer answered answers argue argued
    argues ask asked asks began begged begins called claimed claims commented concluded continue continued
    continues cried cries cry declare declared declares demanded enquired exclaim exclaimed exclaims explain
    explained explains guessed guesses inquired insist insisted insists interrupted laughed mumbled mumbles
    murmured mutter muttered mutters note noted notes observed offered promised protested recall recalled
    recalls remark remarked remarks repeated replied replies reply responded retorted returned said say saying
    says screamed screams shout shouted shouts sighed snapped spoke started starts state stated states
    suggested suggests tell tells thinks thought told tweeted warn warned warns whisper whispered whispers
    write writes wrote yelled yells"""
)
_LONGEST = 400
"""An opening mark with no partner within this many tokens is taken as a stray."""
_REACH = 12
"""How many tokens may part a quotation from its verb of speaking."""


@dataclass(frozen=True, eq=False)
class Quotations:
    """The outermost quotations of a batch, in order."""

    opening: Ints
    """The position of each opening mark."""
    closing: Ints
    """The position of each closing mark."""
    speaker: Ints
    """The mention that each is attributed to, or -1."""
    first_part: Ints
    """The quotation that each one resumes after an interruption such as "she said", or else itself."""
    around: Ints
    """For each mention, the quotation that holds all of it, or -1."""


def quotations(mentions: Mentions) -> Quotations:
    """The batch's quotations and their speakers."""
    tokens = mentions.tokens
    opening, closing = _marks(tokens)
    candidate = np.searchsorted(opening, mentions.start) - 1
    around = np.where(mentions.end <= follow(closing, candidate), candidate, -1)
    speaker = _attribute(mentions, opening, closing, around)

    previous_closing = np.roll(closing, 1)
    resumes = (opening > previous_closing) & (opening - previous_closing <= _REACH)
    resumes &= tokens.document[opening] == tokens.document[previous_closing]
    resumes &= (np.roll(speaker, 1) >= 0) & ((speaker < 0) | (speaker == np.roll(speaker, 1)))
    resumes &= tokens.paragraph[opening] == tokens.paragraph[previous_closing]
    resumes &= follow(mentions.head, np.roll(speaker, 1)) > previous_closing
    first_part = np.maximum.accumulate(np.where(resumes, 0, np.arange(len(opening))))
    return Quotations(opening, closing, speaker[first_part], first_part, around)


def _marks(tokens: Tokens) -> tuple[Ints, Ints]:
    positions = np.flatnonzero(tokens.words.isin(_OPENERS | _CLOSERS | {'"'}))
    columns = (tokens.tags.take(positions), tokens.document[positions])
    firsts = tokens.document_starts.tolist()
    pairs = []
    opened, opened_in = -1, -1
    for position, tag, document in zip(positions.tolist(), *(c.tolist() for c in columns), strict=True):
        word = tokens.documents[document].words[position - firsts[document]]  # Still curly, if it was.
        is_open = opened_in == document and position - opened <= _LONGEST
        if is_open and (word in _CLOSERS or (word == '"' and tag != "``")):
            pairs.append((opened, position))
            opened_in = -1
        elif word in _OPENERS or (word == '"' and tag != "''"):
            if is_open:  # A speech of several paragraphs reopens each one, and closes only the last.
                pairs.append((opened, position))
            opened, opened_in = position, document
    opening, closing = np.array(pairs, np.int64).reshape(-1, 2).T
    return opening, closing


def _attribute(mentions: Mentions, opening: Ints, closing: Ints, around: Ints) -> Ints:
    """The subject of a verb of speaking that follows the quotation in its sentence, or else precedes it."""
    tokens = mentions.tokens
    verb = tokens.lower.isin(_SPEAKING) & tokens.tags.isin(VERBS)
    like = np.flatnonzero(tokens.lower.isin({"like"}))  # She was like, "No."
    quotative = like[flag_at(tokens.words.isin({",", '"'}), tokens.neighbours(like, 1))]
    verb |= tokens.lower.isin(BE) & marked(tokens.neighbours(quotative, -1), len(tokens))
    able = ~mentions.type.isin({"it", "which", "that", "this", "who"}) & ~mentions.head_tag.isin(VERBS | {"RB"})
    able &= (around < 0) & ~mentions.role.isin({"possessor", "modifier"})
    row_at = np.full(len(tokens), -1)
    row_at[mentions.head[able]] = np.flatnonzero(able)
    heads = row_at >= 0
    subjects = heads & tokens.relations.test(lambda label: label.startswith("nsubj"))

    def speaker_between(low: Ints, verbs: Ints, high: Ints) -> Ints:
        before = found_or(last_within(subjects, low, verbs), last_within(heads, low, verbs))
        inverted = first_within(heads, verbs, high)
        return np.where(verbs < 0, -1, follow(row_at, found_or(before, inverted)))

    # A full stop inside the closing mark ends the sentence, but "?" and "!" may still be followed by "she asked".
    ended = flag_at(tokens.words.isin({"."}), closing - 1)
    next_token = np.minimum(closing + 1, tokens.document_starts[tokens.document[closing] + 1] - 1)
    high = np.minimum(tokens.sentence_starts[tokens.sentence[next_token] + 1], np.append(opening[1:], len(tokens)))
    verb_after = first_within(verb, closing, np.minimum(high, closing + _REACH))
    continues = ~ended & (tokens.paragraph[next_token] == tokens.paragraph[closing])
    after = speaker_between(closing, np.where(continues, verb_after, -1), high)

    # "She said:" may have been split off as a sentence of its own.
    starts_document = opening == tokens.document_starts[tokens.document[opening]]
    introduced = flag_at(tokens.words.isin({",", ":"}), opening - 1) & ~starts_document
    low = np.maximum(tokens.sentence_starts[tokens.sentence[opening - introduced]], np.append(0, closing)[:-1])
    before = speaker_between(low, last_within(verb, np.maximum(low, opening - _REACH), opening), opening)
    return found_or(before, after)
