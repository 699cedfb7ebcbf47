"""Puts the links over a table of mentions back into its documents."""

from collections.abc import Sequence
from itertools import pairwise, repeat

import numpy as np
from numpy.typing import NDArray

from corefkit.document import Decisions, Document, Span
from corefkit.mentions import Mentions
from corefkit.resolvers._confidence import Links
from corefkit_ext.decoding import follow_links


def predicted_documents(
    documents: Sequence[Document], mentions: Mentions, links: Links, singletons: NDArray[np.bool_] | None, skip: int = 0
) -> list[Document]:
    """Copies of the table's documents, after the first ``skip``, with clusters in the order of the text.

    An unlinked mention is dropped unless ``singletons`` marks it.
    """
    first_token = mentions.tokens.document_starts[mentions.document]
    spans = np.column_stack([mentions.start, mentions.end]) - first_token[:, None]
    heads = mentions.head - first_token
    rows, cluster_starts = _cluster_rows(mentions, links.antecedents, singletons)

    # Whole-table lists, sliced for each document: the cost for each document is what matters on many short texts.
    kept_spans: list[Span] = list(map(tuple.__new__, repeat(Span), spans[rows].tolist()))
    kept_heads, kept_types = heads[rows].tolist(), mentions.category.take(rows).tolist()
    clusters = [tuple(kept_spans[a:b]) for a, b in pairwise(cluster_starts.tolist())]
    row_bounds = np.searchsorted(mentions.document[rows], np.arange(len(documents) + 1))
    cluster_bounds = np.searchsorted(cluster_starts, row_bounds).tolist()
    kept, mention_bounds = row_bounds.tolist(), mentions.document_starts.tolist()
    token_bounds = mentions.tokens.document_starts.tolist()
    tags = mentions.tokens.tags.tolist() if any(document.tags is None for document in documents) else []

    first_mention = mentions.document_starts[mentions.document]
    antecedents = np.where(links.antecedents < 0, links.antecedents, links.antecedents - first_mention)
    runners_up = np.where(links.runners_up < 0, links.runners_up, links.runners_up - first_mention[:, None])
    predicted = []
    for k, document in enumerate(documents[skip:], skip):
        own, members = slice(mention_bounds[k], mention_bounds[k + 1]), slice(kept[k], kept[k + 1])
        own_tags = document.tags or tuple(tags[token_bounds[k] : token_bounds[k + 1]])
        own_spans, own_types = kept_spans[members], kept_types[members]
        decisions = Decisions(
            spans[own],
            heads[own],
            antecedents[own],
            links.confidence[own],
            runners_up[own],
            links.runner_up_confidence[own],
        )
        predicted.append(
            document._with(
                clusters=tuple(clusters[cluster_bounds[k] : cluster_bounds[k + 1]]),
                mention_heads=dict(zip(own_spans, kept_heads[members], strict=True)),
                entity_types=dict(zip(own_spans, own_types, strict=True)) if all(own_types) else {},
                decisions=decisions,
                tags=own_tags if own_tags and own_tags[0] else document.tags,
            )
        )
    return predicted


def _cluster_rows(
    mentions: Mentions, antecedents: NDArray[np.int32], singletons: NDArray[np.bool_] | None
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The mentions that are kept, cluster by cluster, and where each cluster starts among them."""
    entity = follow_links(antecedents)
    keep = np.bincount(entity, minlength=len(entity))[entity] > 1
    rows = np.flatnonzero(keep if singletons is None else keep | singletons)
    rows = rows[np.lexsort((-mentions.end[rows], mentions.start[rows]))]
    _, first_place, cluster = np.unique(entity[rows], return_index=True, return_inverse=True)
    place = first_place[cluster]
    order = np.argsort(place, kind="stable")
    return rows[order], np.append(np.flatnonzero(np.diff(place[order], prepend=-1)), len(rows))
