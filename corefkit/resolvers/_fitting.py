"""One call of a resolver's ``fit``, from documents to a calibrated model."""

import copy
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import threadpool_limits

from corefkit._archive import describe, write_archive
from corefkit._threads import Workers
from corefkit.document import Document
from corefkit.evaluation import evaluate
from corefkit.resolvers._checkpoint import fingerprint, read_checkpoint
from corefkit.resolvers._epochs import Epochs
from corefkit.resolvers._gold import require_coreference
from corefkit.resolvers._model import Corpus
from corefkit.resolvers._output import predicted_documents
from corefkit.resolvers._singletons import fit_singleton_weights, marks_singletons
from corefkit.scorers._layered import Layered
from corefkit_ext.decoding import Decoder

if TYPE_CHECKING:
    from corefkit.resolvers._resolver import Resolver


class HeldOut:
    """The documents of a corpus after the first ``skip``, and how to decide their mentions."""

    def __init__(self, model: "Resolver", corpus: Corpus, skip: int, decide: Callable[[Decoder], None]) -> None:
        self.model, self.corpus, self.skip, self.decide = model, corpus, skip, decide
        self.first = int(corpus.encoder.mentions.document_starts[skip])

    def __bool__(self) -> bool:
        return any(document.clusters for document in self.corpus.documents[self.skip :])

    def decode(self, temperature: float) -> Decoder:
        decoder = self.model._decoder(self.corpus.encoder.mentions, temperature)
        self.decide(decoder)
        return decoder

    def conll(self) -> float:
        documents, calibrator = self.corpus.documents, self.model._calibrator
        links = calibrator.links(self.decode(calibrator.temperature), None)
        predicted = predicted_documents(documents, self.corpus.encoder.mentions, links, None, self.skip)
        key, response = ([document.clusters for document in side] for side in (documents[self.skip :], predicted))
        return evaluate(key, response, singletons="drop").conll


class Fitting:
    def __init__(
        self,
        model: "Resolver",
        documents: Iterable[Document],
        dev: Iterable[Document] | None,
        progress: bool,
        checkpoint: str | os.PathLike[str] | None,
    ) -> None:
        self.model, self.progress, self.checkpoint = model, progress, checkpoint
        self.dev = None if dev is None else list(dev)
        self.documents, self.trained_on = model._split(documents, dev is not None)
        if self.dev is not None:
            require_coreference(self.dev, "choose an epoch on")
        for document in (*self.documents, *(self.dev or ())):
            model.check(document)
        self.run_id = ""
        if checkpoint is not None:
            self.run_id = fingerprint(describe(model), model.training, documents=[*self.documents, *(self.dev or ())])

    def run(self, threads: int) -> None:
        # One BLAS thread: its products here are small, and the same seed must give the same model.
        with Workers(threads) as workers, workers.lend(), threadpool_limits(1, "blas"), self._undone_on_failure():
            self._fit()
        if self.checkpoint is not None:
            Path(self.checkpoint).unlink(missing_ok=True)

    @contextmanager
    def _undone_on_failure(self) -> Iterator[None]:
        """Otherwise the next ``fit`` would continue from diverged weights, or not recognise its checkpoint."""
        model = self.model
        # Training starts on new arrays, so these need no copying.
        detector, trained = model.detector.state(), None if model._vocabulary is None else model.state()
        try:
            yield
        except BaseException:
            if trained is None:
                model.detector.restore(detector)
                model._vocabulary, model.training = None, {}
            else:
                model.restore(trained)
            raise

    def _fit(self) -> None:
        model = self.model
        saved = None if self.checkpoint is None else read_checkpoint(self.checkpoint, self.run_id)
        is_fresh = model._vocabulary is None
        vocabulary = copy.deepcopy(model._vocabulary) or model._empty_vocabulary()
        corpus = model._training_corpus(self.documents, vocabulary, self.progress)
        examples, decide = model._prepare(corpus, int(corpus.encoder.mentions.document_starts[self.trained_on]))
        held = HeldOut(model, corpus, self.trained_on, decide)
        if self.dev is not None:
            dev = model._unseen_corpus(self.dev, vocabulary)
            held = HeldOut(model, dev, 0, model._prepare_dev(dev))

        model._start_weights(vocabulary.sizes)
        if is_fresh and saved is None:
            model._pretrain(examples, held.decide, self.progress)
        model._vocabulary, model._singleton_weights = vocabulary, None
        if marks_singletons(self.documents):
            ids, marked = corpus.encoder.mention_ids, corpus.gold.marked
            model._singleton_weights = fit_singleton_weights(ids, marked, vocabulary.sizes.mention)
        model.training = self._record()

        parts = model.scorer, model.learner, vocabulary.sizes, model.seed
        epochs = Epochs(*parts, "epoch", "CoNLL F1", self.progress, model._epoch_tolerance(), fine_tuning=not is_fresh)
        if saved is not None:
            epochs.resume(saved["checkpoint"]["position"], saved["state"]["scorer"])
            if self.progress:
                print(f"resuming from {self.checkpoint} in epoch {len(epochs.history) + 1}", file=sys.stderr)
        model.training["epochs"] = epochs.history
        save = None if self.checkpoint is None else self._save_checkpoint
        epochs.run(model.epochs, examples, model._learn_from, held.conll if held else None, save)
        if isinstance(model.scorer, Layered):
            _round_to_half(model.scorer.state())
        if held:
            model._calibrator = model._calibrator.fit(held.decode, held.corpus.gold, held.first)

    def _record(self) -> dict[str, Any]:
        files = list(dict.fromkeys(Path(document.file).name for document in self.documents if document.file))
        data = {
            "files": files if len(files) <= 8 else [*files[:7], f"and {len(files) - 7} more"],
            "documents": len(self.documents),
            "tokens": sum(map(len, self.documents)),
            "held_out_documents": len(self.documents) - self.trained_on,
            "dev_documents": len(self.dev or ()),
        }
        earlier = {"continued_from": self.model.training} if self.model.training else {}
        return {"data": data, "seed": self.model.seed} | earlier

    def _save_checkpoint(self, epochs: Epochs) -> None:
        assert self.checkpoint is not None
        content = self.model._file_content()
        content["state"]["scorer"] = epochs.usable_weights()
        write_archive(self.checkpoint, content | {"checkpoint": {"run": self.run_id, "position": epochs.position()}})


def _round_to_half(weights: dict[str, Any]) -> None:
    """Half precision is ample for a network, and rounding the model itself lets its file halve with no change."""
    for array in weights.values():
        if array.dtype == np.float32 and max(array.max(initial=0), -array.min(initial=0)) < 6e4:
            array[:] = array.astype(np.float16)
