"""Wiseman et al.'s Table 3: the linear model and the networks, each with BASIC and with BASIC+ features."""

import models
from experiment import Experiment, run
from printing import METRICS, f1_cells, print_gains, print_table, sources

from corefkit import presets

ROWS = {
    ("linear", "BASIC"): (presets.linear, (70.44, 59.10, 55.57, 61.71)),
    ("g2", "BASIC"): (models.g2_basic, (71.59, 60.56, 57.45, 63.20)),
    ("g1", "BASIC"): (models.g1_basic, (71.86, 60.90, 57.90, 63.55)),
    ("linear", "BASIC+"): (models.linear_basic_plus, (70.92, 60.05, 56.39, 62.45)),
    ("g2", "BASIC+"): (presets.g2, (72.68, 61.70, 58.32, 64.23)),
    ("g1", "BASIC+"): (presets.g1, (72.74, 61.77, 58.63, 64.38)),
}


def report(experiment: Experiment) -> None:
    train, dev = experiment.corpus.train, experiment.corpus.dev
    runs = {row: experiment.runs(recipe, train, dev) for row, (recipe, _) in ROWS.items()}
    print_table(
        f"Wiseman Table 3, F1. {sources(dev.name, experiment.seeds, 'dev')}",
        ["Model", "Features", *METRICS.values()],
        [[*row, *f1_cells(runs[row], published)] for row, (_, published) in ROWS.items()],
    )
    networks = {
        f"{model} over linear, {features}": (runs["linear", features], runs[model, features])
        for model, features in ROWS
        if model != "linear"
    }
    richer = {f"BASIC+ over BASIC, {model}": (runs[model, "BASIC"], runs[model, "BASIC+"]) for model, _ in ROWS}
    print_gains(networks | richer)


if __name__ == "__main__":
    run(report)
