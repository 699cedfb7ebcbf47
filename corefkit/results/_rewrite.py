"""Resolved text: mentions are replaced by their entities' names, and every other character is kept."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corefkit.document import Span
from corefkit.results import _lexicon as lexicon
from corefkit.results._grammar import contraction_after, is_possessive_pronoun, resists_replacement, singular_verbs
from corefkit.results._morphology import cased_like, third_person
from corefkit.results._names import Names
from corefkit.results._phrases import Kind, Phrase, analyse, pronouns_of
from corefkit.results._prose import Prose


class _Edit(NamedTuple):
    """New text for a range of tokens."""

    start: int
    end: int
    text: str


class Rewriter:
    """Rewrites one document, given its clusters in the order of the text and a main phrase or a name for each."""

    def __init__(self, prose: Prose, clusters: Sequence[Sequence[Span]], mains: Sequence[Phrase | str | None]) -> None:
        self._prose = prose
        self._clusters = clusters
        self._mains = mains
        pronouns = {span.start: n for n, spans in enumerate(clusters) for span in spans if prose.pronoun(span)}
        self._names = Names(prose, mains, pronouns)
        self._phrase_starts = {start for spans in clusters for start, end in spans if end - start > 1}
        self._ends = {(n, span.end) for n, spans in enumerate(clusters) for span in spans}

    def text(self, *, pronouns_only: bool, in_quotes: bool) -> str:
        prose = self._prose
        edits = [edit for n in range(len(self._clusters)) for edit in self._edits(n, pronouns_only, in_quotes)]
        pieces, done = [], 0
        for start, end, text in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if prose.starts[start] >= done:  # An edit inside another has gone with the words around it.
                pieces += [prose.text[done : prose.starts[start]], text]
                done = prose.ends[end - 1]
        return "".join([*pieces, prose.text[done:]])

    def _edits(self, cluster: int, pronouns_only: bool, in_quotes: bool) -> Iterator[_Edit]:
        prose, spans, main = self._prose, self._clusters[cluster], self._mains[cluster]
        pronouns = pronouns_of(prose, spans)
        reach = -1
        for span in spans:
            # "A man who lost the man's hat" and "Ada, Ada, left" are worse than what was there.
            is_inside = span.start < reach
            is_apposed = span.start == reach or (span.start == reach + 1 and prose.lower(reach) in (",", "("))
            reach = max(reach, span.end)
            if is_inside or self._is_equated(span, main) or not (in_quotes or prose.quotation(span.start) == 0):
                continue
            pronoun = prose.pronoun(span)
            if pronoun in lexicon.REPLACEABLE and not (pronoun == "that" and is_apposed):
                yield from self._replace_pronoun(cluster, span.start)
            elif not (pronoun or pronouns_only or is_apposed):
                yield from self._replace_phrase(cluster, analyse(prose, span, pronouns))

    def _is_equated(self, span: Span, main: Phrase | str | None) -> bool:
        """Whether a mention and the main one stand on either side of "is", as in "this is my brother"."""
        if not isinstance(main, Phrase) or main.is_possessive:
            return False
        first, second = sorted((span, main.span))
        between = self._prose.lower(first.end)
        is_next = self._prose.after_adverbs(first.end + 1) == second.start
        is_owner = self._prose.tag(second.start) == "PRP$" and second.end == second.start + 1
        return between in lexicon.COPULAS and is_next and not is_owner and self._prose.lower(second.end) != "'s"

    def _replace_pronoun(self, cluster: int, position: int) -> Iterator[_Edit]:
        prose = self._prose
        if resists_replacement(prose, position):
            return
        # An object that referred to its own subject would be "herself", so "Ada hurt her back" has a possessive.
        follows_own_subject = (cluster, position - 1) in self._ends and prose.tag(position - 1).startswith("VB")
        owns = is_possessive_pronoun(
            prose, position, is_expected=follows_own_subject or position in self._phrase_starts
        )
        name = self._names.at(cluster, position, short=owns)
        if name is None or self._changes_meaning(self._mains[cluster], position, owns):
            return
        text = name.possessive(prose.apostrophe) if owns else name.text
        becomes_singular = prose.lower(position) == "they" and not name.is_plural
        verb = None if owns else contraction_after(prose, position)
        if verb is not None:
            text += " " + (third_person(verb) if becomes_singular and verb in lexicon.SINGULAR_VERBS else verb)
        elif becomes_singular:
            for token, singular in singular_verbs(prose, position):
                yield _Edit(token, token + 1, cased_like(singular, prose.written(token)))
        absorbs_next = verb is not None or (text.endswith(".") and prose.lower(position + 1) == ".")
        yield _Edit(position, position + 1 + absorbs_next, cased_like(text, prose.written(position)))

    def _changes_meaning(self, main: Phrase | str | None, position: int, owns: bool) -> bool:
        """Whether the name would say something else: "most doctors say most doctors agree", "one of the boys' knee"."""
        if not isinstance(main, Phrase) or main.kind is Kind.NAME:
            return False
        prose, start = self._prose, main.span.start
        is_bound = prose.lower(start) in ("many", "most") and prose.same_sentence(start, position)
        return is_bound or (owns and prose.lower(start + 1) == "of" and prose.tag(main.short_end - 1) == "NNS")

    def _replace_phrase(self, cluster: int, phrase: Phrase) -> Iterator[_Edit]:
        prose, main, start = self._prose, self._mains[cluster], phrase.span.start
        if phrase.kind > Kind.DESCRIPTION:
            return
        if isinstance(main, Phrase):
            is_beside_main = start <= main.span.start <= phrase.span.end + (prose.lower(phrase.span.end) in ",(")
            if is_beside_main:
                return
        has_ending = prose.tag(phrase.end) == "POS"
        name = self._names.at(cluster, start, short=has_ending)
        is_modifier = prose.tag(start - 1) in ("DT", "PRP$") and not prose.opens_sentence(start)
        if name is None or is_modifier or prose.is_hyphenated(start) or prose.is_hyphenated(phrase.end - 1):
            return
        text = name.possessive(prose.apostrophe) if has_ending else name.text
        if prose.opens_sentence(start) and prose.written(start)[:1].isupper():
            text = cased_like(text, "A")
        yield _Edit(start, phrase.end + has_ending, text)
