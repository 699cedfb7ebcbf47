"""What MIRA adds to the perceptron, and rank prefixes to MIRA, by cross-validation on train."""

import models
from experiment import Experiment, Runs, run
from printing import METRICS, print_gains, print_table, sources, spread

from corefkit import presets

MODELS = {"perceptron": models.limeric_perceptron, "limeric": presets.limeric, "limeric-ar": presets.limeric_ar}
GAINS = {"MIRA over the perceptron": ("perceptron", "limeric"), "Rank prefixes": ("limeric", "limeric-ar")}


def report(experiment: Experiment, *, folds: int = 3) -> None:
    train, splits = experiment.corpus.train, list(experiment.corpus.train.folds(folds))
    by_fold = {name: [experiment.runs(recipe, *split) for split in splits] for name, recipe in MODELS.items()}
    pooled = {
        name: Runs(train, [[each for fold in runs for each in fold.responses[seed]] for seed in experiment.seeds])
        for name, runs in by_fold.items()
    }
    print_table(
        f"Cross-validation, F1. {sources(f'{train.name} in {folds} folds, scored together', experiment.seeds)}",
        ["Model", *METRICS.values()],
        [[name, *(spread(runs.figures(metric)) for metric in METRICS)] for name, runs in pooled.items()],
    )
    print_gains({name: (pooled[first], pooled[second]) for name, (first, second) in GAINS.items()})

    conll = {name: [score for fold in runs for score in fold.figures("conll")] for name, runs in by_fold.items()}
    rows = []
    for name, (first, second) in GAINS.items():
        gains = [b - a for a, b in zip(conll[first], conll[second], strict=True)]
        rows.append([name, spread(gains, sign="+"), f"{sum(gain > 0 for gain in gains)} of {len(gains)}"])
    print_table("The same gains in CoNLL F1, over single folds and seeds.", ["Comparison", "Gain", "Above zero"], rows)


if __name__ == "__main__":
    run(report, folds="how many folds to cut train into")
