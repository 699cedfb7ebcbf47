"""Wiseman et al.'s Table 1: the two subtasks, for linear models with and without conjunctions and for networks."""

from corpora import Split
from experiment import Experiment, run
from printing import print_table, sources, spread
from svm import svm_scores

import corefkit as ck
from corefkit.features import BASIC, BASIC_PLUS, CONJUNCTIONS, Features
from corefkit.resolvers import AnaphoricityTask, AntecedentTask

FEATURES = {"BASIC": BASIC, "BASIC+": BASIC_PLUS}
PUBLISHED = {
    ("BASIC", "Linear"): (74.15, 74.20, 74.18, 69.10),
    ("BASIC", "Linear, conjoined"): (73.98, 75.04, 74.51, 79.76),
    ("BASIC", "Network"): (75.30, 75.36, 75.33, 81.65),
    ("BASIC+", "Linear"): (74.14, 74.71, 74.43, 74.02),
    ("BASIC+", "Linear, conjoined"): (74.24, 75.39, 74.81, 80.44),
    ("BASIC+", "Network"): (75.84, 76.02, 75.93, 82.86),
}


def anaphoricity_scores(task: AnaphoricityTask, train: Split, split: Split) -> list[float]:
    score = task.fit(train.documents).measure(split.documents)
    return [score.precision, score.recall, score.f1]


def antecedent_accuracy(task: AntecedentTask, train: Split, split: Split) -> float:
    return task.fit(train.documents).measure(split.documents)


def measure(experiment: Experiment, features: Features, model: str, seed: int) -> list[float]:
    """Precision, recall and F1 of anaphoricity, and the accuracy of antecedents."""
    splits, measured = (experiment.corpus.train, experiment.corpus.dev), experiment.cache.measured
    if model == "Network":
        scores = measured(anaphoricity_scores, experiment.sized(AnaphoricityTask(features, seed=seed)), *splits)
        ranker = AntecedentTask(features, seed=seed)
    else:
        conjoined = model == "Linear, conjoined"
        scores = measured(svm_scores, features, conjoined, *splits, seed)
        ranker = AntecedentTask(features + CONJUNCTIONS if conjoined else features, ck.Linear(), epochs=10, seed=seed)
    return [*scores, measured(antecedent_accuracy, experiment.sized(ranker), *splits)]


def report(experiment: Experiment) -> None:
    rows = []
    for (features, model), published in PUBLISHED.items():
        by_seed = [measure(experiment, FEATURES[features], model, seed) for seed in experiment.seeds]
        rows.append([features, model, *map(spread, zip(*by_seed, strict=True), published)])
    print_table(
        f"Wiseman Table 1. {sources(experiment.corpus.dev.name, experiment.seeds, 'dev')}",
        ["Features", "Model", "Anaphoric P", "Anaphoric R", "Anaphoric F1", "Antecedent accuracy"],
        rows,
    )


if __name__ == "__main__":
    run(report)
