"""A result's clusters and mentions: light views that look things up in the document when asked."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, overload

from corefkit.document import Span
from corefkit.results._phrases import main_phrase
from corefkit.results._prose import Prose

_PADDING = -2


class Source:
    """What the views of one document share."""

    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self.decisions = prose.document.decisions

    @cached_property
    def rows(self) -> dict[tuple[int, int], int]:
        """Each mention's row in the decisions."""
        spans = [] if self.decisions is None else self.decisions.spans.tolist()
        return {(start, end): row for row, (start, end) in enumerate(spans)}

    def link(self, row: int, confidence: float) -> "Link":
        assert self.decisions is not None
        antecedent = None if row < 0 else TextMention(self, Span(*self.decisions.spans[row].tolist()))
        return Link(antecedent, confidence)


class Link(NamedTuple):
    """One option that a resolver weighed for a mention."""

    antecedent: "TextMention | None"
    """The earlier mention, or ``None`` for the option of starting a new entity."""
    confidence: float
    """The estimated probability that this option is right."""


class TextMention:
    """A mention as it stands in a text. Ranges are half-open, and ``result.text[start_char:end_char]`` is ``text``."""

    __slots__ = ("_source", "_span")

    def __init__(self, source: Source, span: Span) -> None:
        self._source = source
        self._span = span

    @property
    def span(self) -> Span:
        """Its tokens, as ``(start, end)``."""
        return self._span

    @property
    def start(self) -> int:
        """Its first token, counted through the whole document."""
        return self._span.start

    @property
    def end(self) -> int:
        """The token after its last."""
        return self._span.end

    @property
    def start_char(self) -> int:
        """Its first character."""
        return self._source.prose.starts[self.start]

    @property
    def end_char(self) -> int:
        """The character after its last."""
        return self._source.prose.ends[self.end - 1]

    @property
    def text(self) -> str:
        """Its own piece of the text."""
        return self._source.prose.text[self.start_char : self.end_char]

    @property
    def antecedent(self) -> "TextMention | None":
        """The mention that the resolver linked this one to; ``None`` if it starts an entity or was not predicted."""
        link = self._chosen()
        return None if link is None else link.antecedent

    @property
    def confidence(self) -> float | None:
        """The estimated probability that ``antecedent`` is right; ``None`` if the clusters were not predicted."""
        link = self._chosen()
        return None if link is None else link.confidence

    @property
    def runners_up(self) -> tuple[Link, ...]:
        """The best options that would have put this mention in another entity, best first."""
        decisions, row = self._source.decisions, self._source.rows.get(self._span)
        if decisions is None or row is None:
            return ()
        options = zip(decisions.runners_up[row].tolist(), decisions.runner_up_confidence[row].tolist(), strict=True)
        return tuple(self._source.link(*option) for option in options if option[0] != _PADDING)

    def _chosen(self) -> Link | None:
        decisions, row = self._source.decisions, self._source.rows.get(self._span)
        if decisions is None or row is None:
            return None
        return self._source.link(int(decisions.antecedents[row]), float(decisions.confidence[row]))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TextMention):
            return NotImplemented
        return self._span == other._span and self._source.prose.text == other._source.prose.text

    def __hash__(self) -> int:
        return hash(self._span)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.text!r} {self.start_char}:{self.end_char}>"


class Cluster(Sequence[TextMention]):
    """The mentions of one entity, in the order of the text."""

    def __init__(self, source: Source, spans: Sequence[Span]) -> None:
        self._source = source
        self._mentions = tuple(TextMention(source, span) for span in spans)

    @cached_property
    def main(self) -> TextMention:
        """The mention that names the entity best: a name before a description, and a description before a pronoun."""
        return TextMention(self._source, main_phrase(self._source.prose, [mention.span for mention in self]).span)

    @overload
    def __getitem__(self, index: int) -> TextMention: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[TextMention]: ...
    def __getitem__(self, index: int | slice) -> TextMention | Sequence[TextMention]:
        return self._mentions[index]

    def __iter__(self) -> Iterator[TextMention]:
        return iter(self._mentions)

    def __len__(self) -> int:
        return len(self._mentions)

    def __eq__(self, other: object) -> bool:
        return self._mentions == other._mentions if isinstance(other, Cluster) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._mentions)

    def __repr__(self) -> str:
        shown = [repr(mention.text) for mention in self[:8]]
        return f"[{', '.join(shown)}{f', and {len(self) - 8} more' if len(self) > 8 else ''}]"
