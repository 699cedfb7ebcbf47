"""A document as running English text: the facts about each token that rewriting asks for."""

import re
from bisect import bisect_right
from functools import cached_property

from corefkit.document import Document
from corefkit.results import _lexicon as lexicon
from corefkit.results._tags import guess_tags

_OPENERS = frozenset(['"', "“", "‘", "'", "``", "`", "«", "(", "[", "-", "–", "—", "*", "•", "_"])
_STOPS = frozenset(".!?:…")
_QUOTE_OR_PARAGRAPH = re.compile(r"""["“”«»]|``|''|(?<![\w.,!?])['‘](?=\w)|(?<=\S)['’](?!\w)|\n[^\S\n]*\n""")


class Prose:
    """The words of a document that has text. Positions outside it hold empty words, so neighbours need no check."""

    def __init__(self, document: Document) -> None:
        assert document.text is not None and document.char_starts is not None and document.char_ends is not None
        self.document = document
        self.text = document.text
        self.starts = document.char_starts
        self.ends = document.char_ends

    def lower(self, position: int) -> str:
        """A word in lower case, with a straight apostrophe."""
        words = self.document.words
        return words[position].lower().replace("’", "'") if 0 <= position < len(words) else ""

    def written(self, position: int) -> str:
        return self.text[self.starts[position] : self.ends[position]]

    def tag(self, position: int) -> str:
        return self._tags[position] if 0 <= position < len(self._tags) else ""

    def is_word(self, position: int) -> bool:
        return self.lower(position)[:1].isalnum()

    def is_attached(self, position: int) -> bool:
        """Whether a token follows the one before it without a space."""
        return 0 < position < len(self.starts) and self.starts[position] == self.ends[position - 1]

    def is_hyphenated(self, position: int) -> bool:
        """Whether a token is one part of a word such as "she-wolf"."""
        return any(
            self.lower(hyphen) == "-" and self.is_attached(hyphen) and self.is_attached(hyphen + 1)
            for hyphen in (position - 1, position + 1)
        )

    def opens_sentence(self, position: int) -> bool:
        """Whether any word here would have a capital: at the start of a sentence, a quotation or a list item."""
        if position in self._sentence_starts or self.lower(position - 1) in _STOPS:
            return True
        if self.lower(position - 1) not in _OPENERS:
            return False
        before = position - 2
        return position - 1 in self._sentence_starts or not self.is_word(before) or self.quotation(position) > 0

    def after_adverbs(self, position: int) -> int:
        """The first token from ``position`` on that is not an adverb or a floating "all" or "both"."""
        while self.tag(position) == "RB" or self.lower(position) in ("all", "both"):
            position += 1
        return position

    def quotation(self, position: int) -> int:
        """A number for the quotation that a token is in, or 0 outside any."""
        edges_passed = bisect_right(self._quotation_edges, self.starts[position])
        return edges_passed if edges_passed % 2 else 0

    def same_sentence(self, one: int, other: int) -> bool:
        starts = self.document.sentence_starts
        return bisect_right(starts, one) == bisect_right(starts, other)

    def same_voice(self, one: int, other: int) -> bool:
        """Whether "I" and "you" mean the same at two tokens."""
        speakers = self.document.speakers
        return self.quotation(one) == self.quotation(other) and (not speakers or speakers[one] == speakers[other])

    def pronoun(self, span: tuple[int, int]) -> str | None:
        """The pronoun that a span consists of, in lower case."""
        start, end = span
        word = self.lower(start)
        if end - start > 1 or word not in lexicon.PRONOUNS:
            return None
        is_acronym = self.written(start) in ("IT", "US", "WHO") and not self._is_shouted(start)
        return None if is_acronym else word

    @cached_property
    def apostrophe(self) -> str:
        """The apostrophe that matches the text's own punctuation."""
        curly = self.text.count("’") + self.text.count("“")
        return "’" if curly > self.text.count("'") else "'"

    def _is_shouted(self, position: int) -> bool:
        return any(len(word) > 1 and word.isupper() for word in self.document.words[position + 1 : position + 2]) or (
            position > 0 and self.document.words[position - 1].isupper() and len(self.lower(position - 1)) > 1
        )

    @cached_property
    def _sentence_starts(self) -> frozenset[int]:
        return frozenset(self.document.sentence_starts)

    @cached_property
    def _tags(self) -> tuple[str, ...] | list[str]:
        if self.document.tags is not None:
            return self.document.tags
        positions = range(len(self.document))
        openings = set(filter(self.opens_sentence, positions))
        return guess_tags(self.document.words, list(map(self.lower, positions)), openings)

    @cached_property
    def _quotation_edges(self) -> list[int]:
        """The characters where outermost quotations open and close, in turn. One left open ends with its paragraph."""
        edges: list[int] = []
        closers: tuple[str, ...] = ()
        for match in _QUOTE_OR_PARAGRAPH.finditer(self.text):
            mark, after = match.group(), self.text[match.end() : match.end() + 1]
            if closers and (mark.isspace() or (mark in closers and not after.isalnum())):
                closers = ()
                edges.append(match.start())
            elif not closers and mark in ('"', "“", "«", "``") and (mark != '"' or after.strip()):
                closers = ('"', "”", "»", "''")
                edges.append(match.end())
            elif not closers and mark in ("'", "‘") and after.isupper():
                closers = ("'", "’")
                edges.append(match.end())
        return edges
