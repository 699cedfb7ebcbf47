"""What a resolver, with all of its parts, must do."""

import copy
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from corefkit._component import Component
from corefkit._loading import load
from corefkit.conformance._documents import degenerate_documents, stories
from corefkit.conformance._rules import check_settings, require, rule
from corefkit.document import Document
from corefkit.evaluation import evaluate
from corefkit.resolvers import Resolver

_LEAST_CONLL = 50


def check_resolver(resolver: Resolver, *, documents: Iterable[Document] | None = None) -> None:
    """Train copies of a resolver, and check that they learn, predict soundly and repeatably, and survive saving.

    Args:
        resolver: Any features, scorer, learner and detector of your own are checked with it.
        documents: A few annotated documents, if it needs more than tags, trees and dependencies.

    Raises:
        AssertionError: It names the first rule that is broken.
    """
    check_settings(resolver, Resolver)
    documents = stories() if documents is None else list(documents)
    model = copy.deepcopy(resolver)
    with rule(model, "fit returns the resolver"):
        require(model.fit(documents) is model)
    with rule(model, "predict gives copies of the documents, in order, with sound clusters and decisions"):
        predicted = model.predict(documents)
        for document, response in zip(documents, predicted, strict=True):
            _check_response(document, response)
    with rule(model, "it learns its training documents"):
        conll = evaluate(documents, predicted).conll
        require(conll >= _LEAST_CONLL, f"their CoNLL F1 is {conll:.1f}")
    with rule(model, "prediction does not read gold clusters"):
        require(_same(model.predict([document.replace(clusters=None) for document in documents]), predicted))
    with rule(model, "a document's clusters do not depend on what is resolved with it"):
        alone = [model.predict([document])[0].clusters for document in documents]
        require(alone == [document.clusters for document in predicted])
    with rule(model, "documents of one word or none have no links"):
        for response in model.predict(degenerate_documents()):
            require(response.clusters is not None and all(len(cluster) == 1 for cluster in response.clusters))
    with rule(model, "a copy predicts the same, on any number of threads"):
        require(_same(copy.deepcopy(model).predict(documents, threads=2), predicted))
    with tempfile.TemporaryDirectory() as folder:
        first, second = Path(folder, "first.npz"), Path(folder, "second.npz")
        with rule(model, "a saved model predicts exactly the same"):
            model.save(first)
            require(_same(load(first, custom=[model.features, *_classes(model)]).predict(documents), predicted))
        with rule(model, "the same seed gives the same model, on any number of threads"):
            copy.deepcopy(resolver).fit(documents, threads=2).save(second)
            require(first.read_bytes() == second.read_bytes())


def _check_response(document: Document, response: Document) -> None:
    require(response is not document and (response.id, response.words) == (document.id, document.words))
    clusters, decisions = response.clusters, response.decisions
    if clusters is None or decisions is None:
        raise AssertionError(f"{document.name!r} came back without them")
    spans = list(chain.from_iterable(clusters))
    require(len(set(spans)) == len(spans), "a mention is in two clusters")
    require(all(0 <= start < end <= len(document) for start, end in spans), "a mention is outside its document")
    require((decisions.antecedents < np.arange(len(decisions))).all(), "an antecedent does not precede its mention")
    require(((decisions.confidence >= 0) & (decisions.confidence <= 1)).all(), "a confidence is not from 0 to 1")


def _same(some: list[Document], others: list[Document]) -> bool:
    def outcome(document: Document) -> tuple[object, bytes]:
        return document.clusters, b"" if document.decisions is None else document.decisions.confidence.tobytes()

    return list(map(outcome, some)) == list(map(outcome, others))


def _classes(setting: object) -> Iterator[type[Component]]:
    if isinstance(setting, Component):
        yield type(setting)
        setting = list(setting.settings().values())
    if isinstance(setting, list | tuple):
        yield from chain.from_iterable(map(_classes, setting))
