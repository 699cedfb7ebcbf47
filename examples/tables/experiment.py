"""What every script starts from: its options, its corpus, and the predictions of a model at each seed."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import corpora
from cache import Cache, digest
from corpora import Corpus, Preprocessing, Split
from models import Part, Recipe, changed

import corefkit as ck
from corefkit.errors import InputError
from corefkit.resolvers import Resolver

_QUICK_DOCUMENTS, _QUICK_UNITS, _QUICK_EPOCHS = 12, 16, 2


@dataclass
class Runs:
    """One model's predictions for a split, and their scores, at each seed."""

    split: Split
    responses: list[list[ck.Document]]

    def __post_init__(self) -> None:
        self.reports = [ck.evaluate(self.split.documents, response) for response in self.responses]

    def figures(self, metric: str, figure: str = "f1") -> list[float]:
        return [report.conll if metric == "conll" else getattr(report[metric], figure) for report in self.reports]


@dataclass
class Experiment:
    data: Path | None
    cache: Cache
    figures: Path
    seeds: range
    quick: bool
    _corpora: dict[str, Corpus | None] = field(default_factory=dict)
    _responses: dict[str, list[ck.Document]] = field(default_factory=dict)

    def preprocessed(self, preprocessing: Preprocessing) -> Corpus | None:
        """The corpus with gold or automatic preprocessing, if the data has that."""
        if preprocessing not in self._corpora:
            corpus = corpora.load(self.data, preprocessing)
            if corpus and self.quick:
                splits = (split.thinned(_QUICK_DOCUMENTS) for split in (corpus.train, corpus.dev, corpus.test))
                corpus = Corpus(corpus.annotation, *splits)
            self._corpora[preprocessing] = corpus
        return self._corpora[preprocessing]

    @property
    def corpus(self) -> Corpus:
        """The corpus with automatic preprocessing, as in the papers, or else with gold."""
        corpus = self.preprocessed("auto") or self.preprocessed("gold")
        if corpus is None:
            raise InputError("has no *_conll files for train and development: fill in the skeletons", str(self.data))
        return corpus

    def sized(self, model: Part) -> Part:
        """The model, or for a quick run a tiny one like it."""
        if not self.quick:
            return model
        units = {name: _QUICK_UNITS for name in model.scorer.settings() if name.endswith("units")}
        return changed(model, scorer=changed(model.scorer, **units), epochs=_QUICK_EPOCHS)

    def trained(self, model: Resolver, train: Split) -> Resolver:
        return self.cache.trained(self.sized(model), train)

    def response(self, model: Resolver, train: Split, split: Split) -> list[ck.Document]:
        """What the model, trained on one split, predicts for another."""
        key = digest(model, train, split)
        if key not in self._responses:
            self._responses[key] = self.trained(model, train).predict(split.documents)
        return self._responses[key]

    def runs(self, recipe: Recipe, train: Split, split: Split) -> Runs:
        return Runs(split, [self.response(recipe(seed=seed), train, split) for seed in self.seeds])

    def figure_path(self, name: str) -> Path:
        self.figures.mkdir(parents=True, exist_ok=True)
        return self.figures / name


def run(report: Callable[..., None], **helps: str) -> None:
    """Call ``report`` as the command line asks. ``helps`` makes options of its keyword arguments, which are counts."""
    parser = argparse.ArgumentParser(description=report.__globals__["__doc__"])
    option = parser.add_argument
    option(
        "--data",
        type=Path,
        help="a folder with train.conll and dev.conll, a checkout of GUM, or a CoNLL-2012 tree of OntoNotes "
        "(default: fetch OntoGUM)",
    )
    option("--seeds", type=_count, help="how many seeds to run, from 0 (default: 3, or 1 with --quick)")
    option("--cache", type=Path, default="build/tables", help="where trained models are kept (default: %(default)s)")
    option("--figures", type=Path, default="build/figures", help="where pictures go (default: %(default)s)")
    option("--quick", action="store_true", help="tiny models on a few documents, to see that the script runs")
    for name, text in helps.items():
        default = (report.__kwdefaults__ or {})[name]
        option(f"--{name.replace('_', '-')}", type=_count, default=default, help=f"{text} (default: {default})")
    given = parser.parse_args()
    seeds = range(given.seeds or (1 if given.quick else 3))
    if given.quick:
        print("A quick run: its figures mean nothing.\n")
    try:
        experiment = Experiment(given.data, Cache(given.cache), given.figures, seeds, given.quick)
        report(experiment, **{name: getattr(given, name) for name in helps})
    except (ck.CorefkitError, OSError) as error:
        print(f"{parser.prog}: error: {error}", file=sys.stderr)
        sys.exit(2)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)
