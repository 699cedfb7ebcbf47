"""The words that stand in for an entity's other mentions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from corefkit.document import Span
from corefkit.results import _lexicon as lexicon
from corefkit.results._grammar import is_possessive_pronoun
from corefkit.results._morphology import looks_plural
from corefkit.results._phrases import Kind, Phrase
from corefkit.results._prose import Prose

_DEEPEST_NESTING = 3
"""Past this many owners, as in "Ada's father's cook's son", a pronoun reads better."""
_LONGEST_EXPANSION = 200
_NOT_ACTIONS = lexicon.ATTITUDES | lexicon.COPULAS | {"said", "thought", "knew"}
_ADJECTIVE_ENDINGS = ("ic", "al", "ar", "ary", "ent", "ant", "ble", "ern", "ive")


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    is_plural: bool
    ends_in_plural: bool

    @classmethod
    def given(cls, text: str) -> "Name":
        """A name that the caller wrote."""
        words = text.split() or [""]
        ends_in_plural = looks_plural(words[-1].lower()) and (words[-1].islower() or words[0].lower() == "the")
        return cls(text, ends_in_plural or "and" in words, ends_in_plural)

    def possessive(self, apostrophe: str) -> str:
        if self.text.endswith(("'s", "’s")):
            return self.text
        return self.text + apostrophe + ("" if self.ends_in_plural and self.text.endswith(("s", "S")) else "s")


class _Unnameable(Exception):
    """The entity being named turns out to be named after itself, or after an unknown speaker."""


class Names:
    """Names for clusters, with the pronouns inside them resolved as well: "his sister" gives "the pilot's sister"."""

    def __init__(self, prose: Prose, mains: Sequence[Phrase | str | None], pronouns: Mapping[int, int]) -> None:
        """``mains`` has an entry for each cluster, and ``pronouns`` gives the cluster of each pronoun's token."""
        self._prose = prose
        self._mains = mains
        self._pronouns = pronouns
        self._cache: dict[tuple[int, bool, bool], Name | None] = {}

    def at(self, cluster: int, position: int, *, short: bool) -> Name | None:
        """A cluster's name as it would be written at a token, or ``None`` if it has none.

        A ``short`` name can take a possessive ending.
        """
        main = self._mains[cluster]
        if not isinstance(main, Phrase):
            return None if main is None else Name.given(main)
        key = (cluster, short, self._prose.same_voice(main.span.start, position))
        if key not in self._cache:
            try:
                self._cache[key] = self._name((cluster,), short, same_voice=key[2])
            except _Unnameable:
                self._cache[key] = None
        return self._cache[key]

    def _name(self, trail: tuple[int, ...], short: bool, same_voice: bool) -> Name | None:
        """The name of the last cluster in ``trail``, which is needed for the names of those before it."""
        main = self._mains[trail[-1]]
        if not isinstance(main, Phrase):
            return None if main is None else Name.given(main)
        if main.kind > Kind.DESCRIPTION:
            return None
        prose = self._prose
        span = _balanced(prose, Span(main.span.start, main.short_end if short else main.end))
        text, start = _article(prose, main, span)
        for position in range(start, span.end):
            if text and (position == start or not prose.is_attached(position)):
                text += " "
            text += self._word(position, main, trail, same_voice)
        if len(trail) > 1 and len(text) > _LONGEST_EXPANSION:
            return None
        last = span.end - 1
        ends_in_plural = prose.tag(last) in ("NNS", "NNPS") and (main.kind is not Kind.NAME or main.is_plural)
        is_plural_head = main.is_plural and last == main.head and not main.is_coordinated
        return Name(text, main.is_plural, ends_in_plural or is_plural_head)

    def _word(self, position: int, main: Phrase, trail: tuple[int, ...], same_voice: bool) -> str:
        prose = self._prose
        pronoun = prose.pronoun((position, position + 1))
        must_change = pronoun in lexicon.DEICTIC and not same_voice
        owner = self._pronouns.get(position)
        if owner is not None and (must_change or pronoun in lexicon.REPLACEABLE):
            if owner == trail[0] and len(trail) > 1:
                raise _Unnameable
            if owner not in trail and len(trail) <= _DEEPEST_NESTING:
                owns = is_possessive_pronoun(prose, position, is_expected=position < main.head)
                if name := self._inner_name(owner, position, trail, owns, same_voice):
                    return name.possessive(prose.apostrophe) if owns else name.text
        if must_change:
            raise _Unnameable
        word = prose.written(position)
        if word in ("a", "an") and main.is_coordinated and prose.lower(position - 1) in ("and", ","):
            return "the"
        return word.lower() if position == main.span.start and _has_borrowed_capital(prose, main) else word

    def _inner_name(self, owner: int, position: int, trail: tuple[int, ...], short: bool, voice: bool) -> Name | None:
        main = self._mains[owner]
        same_voice = voice and isinstance(main, Phrase) and self._prose.same_voice(main.span.start, position)
        return self._name((*trail, owner), short, same_voice)


def _balanced(prose: Prose, span: Span) -> Span:
    """A span without a first or last quotation mark whose partner lies outside it."""
    marks = [position for position in range(*span) if prose.written(position) in ('"', "“", "”")]
    if span.end - span.start == 1:
        return span
    return Span(span.start + (marks == [span.start]), span.end - (marks == [span.end - 1]))


def _article(prose: Prose, main: Phrase, span: Span) -> tuple[str, int]:
    """The definite article for an indefinite phrase, if it needs one, and the token at which the rest starts."""
    start, end = span
    if main.kind is Kind.NAME and prose.lower(start) not in ("a", "an"):
        return "", start
    words = tuple(prose.lower(position) for position in range(start, min(end, start + 4)))
    is_title = main.kind is Kind.NAME and not prose.opens_sentence(start) and prose.written(start)[:1].isupper()
    if is_title or prose.is_hyphenated(start) or (words[1:2] == ("of",) and words[0] != "lots"):
        return "", start
    for opening, article in lexicon.INDEFINITE.items():
        if words[: len(opening)] == opening and len(words) > len(opening):
            rest = start + len(opening)
            return ("" if prose.tag(rest) in ("DT", "PRP$") else article), rest
    is_counted = prose.tag(start) == "CD" and main.is_plural and main.head > start
    # "We picked apples" is about some apples, where "we like apples" is about all of them.
    is_bare = prose.tag(start) in ("NN", "NNS", "JJ") and not any(prose.tag(p) == "POS" for p in range(start, end))
    is_particular = is_bare and prose.tag(start - 1) == "VBD" and prose.lower(start - 1) not in _NOT_ACTIONS
    return ("the" if is_counted or is_particular else ""), start


def _has_borrowed_capital(prose: Prose, main: Phrase) -> bool:
    """Whether a phrase starts with a capital only because of where it stands."""
    start = main.span.start
    word, lower = prose.written(start), prose.lower(start)
    if not prose.opens_sentence(start) or word == "I" or word[1:] != word[1:].lower():
        return False
    is_modifier = main.kind is Kind.DESCRIPTION and main.head > start and prose.tag(start + 1) in ("NN", "NNS", "JJ")
    if is_modifier and prose.document.tags is None and lower.endswith(_ADJECTIVE_ENDINGS):
        return lower not in lexicon.NATIONALITIES
    is_name = prose.tag(start).startswith("NNP") or (main.kind is Kind.NAME and prose.tag(start).startswith("NN"))
    is_name = is_name or (main.kind is Kind.NAME and main.head == start)
    return lower == "the" or not (is_name or lower in lexicon.NATIONALITIES)
