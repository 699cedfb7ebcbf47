"""What every resolver offers: prediction in all its forms, training and saving."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from corefkit._archive import describe, write_archive
from corefkit._component import State
from corefkit._threads import Workers
from corefkit._version import __version__
from corefkit.document import Document
from corefkit.errors import SettingsError
from corefkit.features import Feature, Features
from corefkit.features._encoder import Encoder
from corefkit.learners import Learner
from corefkit.mentions import Detector, Mentions
from corefkit.resolvers import _inputs
from corefkit.resolvers._confidence import Calibrator
from corefkit.resolvers._epochs import reset
from corefkit.resolvers._fitting import Fitting
from corefkit.resolvers._inputs import Resolvable
from corefkit.resolvers._losses import Loss
from corefkit.resolvers._model import Corpus, Model
from corefkit.resolvers._output import predicted_documents
from corefkit.resolvers._singletons import worth_keeping
from corefkit.resolvers._weight_names import named_weights
from corefkit.results import Result
from corefkit.scorers import Linear, Scorer
from corefkit_ext.decoding import Decoder


class Resolver(Model):
    """The base of :class:`MentionRanker` and :class:`IncrementalResolver`.

    A trained resolver can be shared between threads, pickled, and used after ``fork``. Wherever ``threshold`` is an
    argument, it is the confidence from 0 to 1 that a link needs: higher gives fewer and surer links. Left out, the
    model's own setting holds.
    """

    training: dict[str, Any]
    """How the model was trained: its ``data``, its ``seed``, and the loss and held-out score of its ``epochs``."""

    def __init__(
        self,
        features: Features | Iterable[Feature],
        scorer: Scorer,
        learner: Learner,
        loss: Loss,
        detector: Detector | None,
        epochs: int,
        held_out: float,
        threshold: float | None,
        seed: int,
    ) -> None:
        super().__init__(features, scorer, learner, detector, epochs, held_out, seed)
        self.loss = loss
        self.threshold = _checked_threshold(threshold)
        self.training = {}
        self._calibrator = Calibrator()
        self._singleton_weights: NDArray[np.float32] | None = None
        self._refuse_unsound_learner(loss)

    def fit(
        self,
        documents: Iterable[Document],
        dev: Iterable[Document] | None = None,
        *,
        threads: int = 1,
        progress: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Self:
        """Train, and return the model. One that has been trained continues from its weights, with a larger vocabulary.

        The epoch is chosen, and confidence calibrated, on ``dev``. Without it, the ``held_out`` share of the documents
        serves, if there are at least 25; otherwise the last epoch is kept. If the documents mark singletons, the model
        learns to predict them. If training fails or is interrupted, the model is left as it was.

        Args:
            documents: Documents with coreference.
            dev: Documents with coreference that are not trained on.
            threads: For scoring pairs. The model does not depend on it.
            progress: Show a progress bar and each epoch's figures on standard error.
            checkpoint: A model file to write between epochs and on interruption. If it holds an unfinished run of the
                same model on the same data, training resumes there. It is deleted when training ends.
        """
        Fitting(self, documents, dev, progress, checkpoint).run(threads)
        return self

    def check(self, document: Document) -> None:
        """Raise :class:`~corefkit.errors.MissingLayerError` if the document lacks a layer that this model needs."""
        self.detector.check(document)

    def predict(
        self, documents: Iterable[Resolvable], *, threads: int = 1, threshold: float | None = None
    ) -> list[Document]:
        """Copies of the documents with predicted ``clusters`` and ``decisions``. Strings are tokenised first."""
        return list(self.stream(documents, threads=threads, threshold=threshold))

    def stream(
        self, documents: Iterable[Resolvable], *, threads: int = 1, threshold: float | None = None
    ) -> Iterator[Document]:
        """As :meth:`predict`, but lazily: in order and in constant memory. Results do not depend on ``threads``."""
        self._trained_vocabulary()
        threshold = self.threshold if threshold is None else _checked_threshold(threshold)

        def predict_batch(batch: list[tuple[int, Resolvable]]) -> list[Document]:
            return self._predict_batch([_inputs.as_document(item, str(number)) for number, item in batch], threshold)

        def is_long(batch: list[tuple[int, Resolvable]]) -> bool:
            return _inputs.size_in_tokens(batch[0][1]) > 2 * _inputs.BATCH_TOKENS

        with Workers(threads) as workers:
            for long, batches in groupby(_inputs.batches(documents), is_long):
                if not long:
                    yield from chain.from_iterable(workers.map(predict_batch, batches))
                    continue
                for batch in batches:  # one long document is shared out among the threads instead
                    with workers.lend():
                        predicted = predict_batch(batch)
                    yield from predicted

    def resolve(
        self,
        text: Resolvable,
        *,
        speakers: Sequence[str] | Sequence[Sequence[str]] | None = None,
        mentions: Iterable[tuple[int, int]] | None = None,
        threshold: float | None = None,
    ) -> Result:
        """Resolve one text.

        Args:
            text: A string, one sentence's tokens, a list of sentences of tokens, or a document.
            speakers: A name for each sentence, or for each token.
            mentions: The spans to cluster, in place of detected ones. They are half-open, in characters if ``text`` is
                a string and otherwise in tokens.
            threshold: The confidence that a link needs.
        """
        document = _inputs.as_document(text)
        if speakers is not None:
            document = _inputs.with_speakers(document, speakers)
        if mentions is not None:
            spans = _inputs.covering_tokens(document, mentions) if isinstance(text, str) else list(mentions)
            document = document.replace(mentions=spans)
        return Result(self.predict([document], threshold=threshold)[0])

    def resolve_many(
        self, texts: Iterable[Resolvable], *, threads: int = 1, threshold: float | None = None
    ) -> Iterator[Result]:
        """A result for each text, lazily and in order. On short texts it is many times faster than :meth:`resolve`."""
        return map(Result, self.stream(texts, threads=threads, threshold=threshold))

    def named_weights(self) -> list[tuple[str, float]]:
        """A linear model's non-zero weights, largest in size first, under names such as ``6+6-head_match=true``."""
        if not isinstance(self.scorer, Linear):
            raise SettingsError(
                "only a Linear scorer has one weight for each feature; see feature_names for the others"
            )
        return named_weights(self._trained_vocabulary(), self.scorer.state())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one ``.npz`` file, whole or not at all, that :func:`corefkit.load` opens."""
        write_archive(path, self._file_content())

    def state(self) -> State:
        return {
            "detector": self.detector.state(),
            "vocabulary": self._trained_vocabulary().state(),
            "scorer": self.scorer.state(),
            "calibration": self._calibrator._asdict(),
            "singletons": self._singleton_weights,
            "training": self.training,
        }

    def restore(self, state: State) -> None:
        vocabulary = self._empty_vocabulary()
        vocabulary.restore(state["vocabulary"])
        self.detector.restore(state["detector"])
        reset(self.scorer, vocabulary.sizes, state["scorer"])
        self._calibrator = Calibrator(**{name: float(value) for name, value in state["calibration"].items()})
        if not (np.isfinite(self._calibrator).all() and self._calibrator.temperature > 1e-6):
            raise ValueError("the calibration is out of range")
        singletons = state["singletons"]
        if singletons is not None and (singletons.shape, singletons.dtype) != (
            (vocabulary.sizes.mention, 1),
            np.float32,
        ):
            raise ValueError("the weights for singletons do not match the vocabulary")
        self._singleton_weights, self.training, self._vocabulary = singletons, dict(state["training"]), vocabulary

    def _file_content(self) -> dict[str, Any]:
        return {"corefkit_version": __version__, "model": describe(self), "state": self.state()}

    def _predict_batch(self, documents: list[Document], threshold: float | None) -> list[Document]:
        mentions = self.detector.detect([_inputs.without_gold(document) for document in documents])
        encoder = Encoder(self._trained_vocabulary(), mentions)
        decoder = self._decoder(mentions, self._calibrator.temperature)
        self._decode(encoder, 0, decoder)
        weights = self._singleton_weights
        singletons = None if weights is None else worth_keeping(weights, encoder.mention_ids)
        return predicted_documents(documents, mentions, self._calibrator.links(decoder, threshold), singletons)

    def _epoch_tolerance(self) -> float:
        return 0.0

    def _decoder(self, mentions: Mentions, temperature: float) -> Decoder:
        return Decoder(len(mentions), temperature)

    def _decode(self, encoder: Encoder, first: int, decoder: Decoder) -> None:
        """Decide a table's mentions from ``first``, which starts a document, to its end."""
        raise NotImplementedError

    def _prepare(self, corpus: Corpus, first_held_out: int) -> tuple[Sequence[Any], Callable[[Decoder], None]]:
        """Count the corpus's pair features; give the steps of an epoch, and what decides the held-out mentions."""
        raise NotImplementedError

    def _prepare_dev(self, corpus: Corpus) -> Callable[[Decoder], None]:
        """What decides all of a corpus's mentions, again after each epoch."""
        return lambda decoder: self._decode(corpus.encoder, 0, decoder)

    def _pretrain(self, examples: Sequence[Any], decode_held_out: Callable[[Decoder], None], progress: bool) -> None:
        """Improve on the scorer's random start."""

    def _learn_from(self, example: Any, rng: np.random.Generator) -> float:
        """Update the weights on one of the steps that ``_prepare`` gave, and return its loss."""
        raise NotImplementedError


def _checked_threshold(threshold: float | None) -> float | None:
    if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
        raise SettingsError(f"the threshold must lie between 0 and 1, not {threshold!r}")
    return threshold
