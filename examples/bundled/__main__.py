"""Trains the bundled English model: ``python examples/bundled DATA -o corefkit/english.npz``.

DATA holds ``ontogum/train.conllu``, ``gum-all-entities/train.conllu``, ``litbank/train/`` and
``gap/gap-development.tsv``. Only the training splits, and of GUM only the genres that allow commercial use, are read.
"""

import argparse
import pickle
from collections.abc import Sequence
from pathlib import Path

import corpora
import front_end
import numpy as np

import corefkit as ck

# Weights on this grid lose no accuracy and compress to half the size.
WEIGHT_STEP = 1 / 256


class Trained(ck.mentions.Detector):
    """Lends a detector to ``fit`` without letting it learn from the resolver's partly labelled documents."""

    def __init__(self, detector: ck.mentions.Detector) -> None:
        self.detector = detector

    def detect(self, documents: Sequence[ck.Document]) -> ck.mentions.Mentions:
        return self.detector.detect(documents)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0, help="the resolver's seed")
    parser.add_argument("--front-end", type=Path, help="a pickle in which to keep the front end between runs")
    options = parser.parse_args()

    short = corpora.short_texts(Path(__file__).with_name("short-texts.txt"))
    if options.front_end and options.front_end.exists():
        detector, unseen = pickle.loads(options.front_end.read_bytes())
    else:
        detector, unseen = front_end.train(options.data, short, progress=True)
        if options.front_end:
            options.front_end.write_bytes(pickle.dumps((detector, unseen)))

    # Half keep their speakers, so that the model uses them when it has them and copes when it has not.
    annotated = front_end.training_documents(options.data)
    gum = [corpora.words_only(document, speakers=k % 2 == 0) for k, document in enumerate(annotated)]
    gap = corpora.gap(options.data / "gap" / "gap-development.tsv", detector)
    litbank = corpora.litbank(options.data / "litbank" / "train")[::2]
    held_out = gum[1::12] + short[::20]
    held_ids = {document.id for document in held_out}
    training = [document for document in gum + litbank + 2 * gap + 2 * short if document.id not in held_ids]

    model = ck.presets.text(seed=options.seed)
    model.detector = Trained(unseen)
    model.fit(training, held_out, progress=True)
    # Fine-tuning takes these settings. They did best on the genres of GUM that are left out here, and on LitBank.
    model.epochs, model.learner.fine_tuning, detector.epochs, detector.folds = 4, 0.04, 6, 2
    model.detector = detector
    model.training["preset"] = "text"
    model.training["data"]["files"] = ["OntoGUM and GUM (commercial-use genres)", "LitBank", "GAP", "short-texts.txt"]
    for weights in model.scorer.weights.values():
        if weights.size > 100_000:
            weights[:] = np.round(weights / WEIGHT_STEP) * WEIGHT_STEP + 0
    model.save(options.output)


main()
