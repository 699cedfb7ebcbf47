"""What resolving a text returns."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from corefkit.document import Document, Span
from corefkit.errors import SettingsError
from corefkit.results._clusters import Cluster, Source, TextMention
from corefkit.results._display import PAGE_END, PAGE_START, bracketed, html_fragment, listing, wants_colour
from corefkit.results._phrases import Phrase, analyse, main_phrase, pronouns_of
from corefkit.results._prose import Prose
from corefkit.results._rewrite import Rewriter
from corefkit.results._spacing import with_text

_CLUSTERS_IN_REPR = 10


class Result:
    """The clusters of a document, as mentions of its text. Nothing is computed until it is asked for.

    Any document with a coreference layer will do, whether it was predicted or read from a corpus.
    """

    def __init__(self, document: Document) -> None:
        document.require("coreference", "resolve it first, or give it clusters")
        self._document = document

    @property
    def document(self) -> Document:
        """The document, for writing to a file or evaluating."""
        return self._document

    @property
    def text(self) -> str:
        """The text that character offsets refer to: the caller's own, or else one made from the tokens."""
        return self._source.prose.text

    @cached_property
    def clusters(self) -> tuple[Cluster, ...]:
        """The entities, in the order of their first mentions."""
        return tuple(Cluster(self._source, spans) for spans in self._spans)

    def resolved_text(
        self,
        *,
        pronouns_only: bool = True,
        in_quotes: bool = True,
        main: Callable[[Cluster], TextMention | str | None] | None = None,
    ) -> str:
        """The text with third-person pronouns replaced by what they refer to, and the grammar adjusted to fit.

        :param pronouns_only: ``False`` replaces names and descriptions as well.
        :param in_quotes: ``False`` leaves quoted speech as it was said.
        :param main: Chooses what stands for a cluster, in place of ``cluster.main``. It returns a mention, a string
            to use as it is, or ``None`` to leave the cluster alone.
        """
        prose = self._source.prose
        mains: list[Phrase | str | None]
        if main is None:
            mains = [main_phrase(prose, spans) for spans in self._spans]
        else:
            mains = [self._chosen(main(cluster), cluster) for cluster in self.clusters]
        return Rewriter(prose, self._spans, mains).text(pronouns_only=pronouns_only, in_quotes=in_quotes)

    def highlighted(self, *, color: bool | None = None) -> str:
        """The text with each mention as ``[mention]1``, then a numbered list of the clusters.

        By default it is coloured if standard output is a terminal and ``NO_COLOR`` is not set.
        """
        colour = wants_colour() if color is None else color
        return f"{bracketed(self.text, self.clusters, colour).rstrip()}\n\n{listing(self.clusters, colour)}".lstrip(
            "\n"
        )

    def to_dict(self) -> dict[str, Any]:
        """The ``id``, ``text`` and ``clusters``, ready for ``json.dumps``. Every range is in characters.

        ``main`` has each cluster's main mention. If the clusters were predicted, ``antecedents`` and ``confidences``
        have an entry for each mention, arranged like ``clusters``.
        """
        record: dict[str, Any] = {
            "id": self._document.id,
            "text": self.text,
            "clusters": [[_characters(mention) for mention in cluster] for cluster in self.clusters],
            "main": [_characters(cluster.main) for cluster in self.clusters],
        }
        if self._document.decisions is not None:
            record["antecedents"] = [[_characters(m.antecedent) for m in cluster] for cluster in self.clusters]
            record["confidences"] = [[mention.confidence for mention in cluster] for cluster in self.clusters]
        return record

    def to_html(self) -> str:
        """A page of highlighted text that needs no other file."""
        return f"{PAGE_START}{self._repr_html_()}\n{PAGE_END}"

    def _repr_html_(self) -> str:
        return html_fragment(self.text, self.clusters)

    def __str__(self) -> str:
        return self.highlighted(color=False)

    def __repr__(self) -> str:
        shown = [repr(cluster) for cluster in self.clusters[:_CLUSTERS_IN_REPR]]
        if (hidden := len(self.clusters) - len(shown)) > 0:
            shown.append(f"and {hidden} more")
        return f"<Result: {', '.join(shown) or 'no coreference'}>"

    def __eq__(self, other: object) -> bool:
        return self._document == other._document if isinstance(other, Result) else NotImplemented

    def __reduce__(self) -> tuple[type["Result"], tuple[Document]]:
        return type(self), (self._document,)

    @cached_property
    def _source(self) -> Source:
        return Source(Prose(with_text(self._document)))

    @cached_property
    def _spans(self) -> list[list[Span]]:
        clusters = (sorted({Span(*span) for span in spans}, key=_text_order) for spans in self._document.clusters or ())
        return sorted(clusters, key=lambda spans: _text_order(spans[0]))

    def _chosen(self, choice: TextMention | str | None, cluster: Cluster) -> Phrase | str | None:
        if choice is None or isinstance(choice, str):
            return choice
        if not isinstance(choice, TextMention) or choice != TextMention(self._source, choice.span):
            raise SettingsError(f"main must return a mention of this text, a string or None, not {choice!r}")
        prose = self._source.prose
        return analyse(prose, choice.span, pronouns_of(prose, [mention.span for mention in cluster]))


def _text_order(span: Span) -> tuple[int, int]:
    return span.start, -span.end


def _characters(mention: TextMention | None) -> list[int] | None:
    return None if mention is None else [mention.start_char, mention.end_char]
