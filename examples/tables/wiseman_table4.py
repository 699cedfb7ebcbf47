"""Wiseman et al.'s Table 4: separate first layers against fully connected ones, and pre-training against none."""

import models
from experiment import Experiment, run
from printing import METRICS, f1_cells, print_gains, print_table, sources

from corefkit import presets

ROWS = {
    "1 layer, fully connected": (models.fully_connected_1, (71.80, 60.93, 57.51, 63.41)),
    "2 layers, fully connected": (models.fully_connected_2, (71.77, 60.84, 57.05, 63.22)),
    "g1, random start": (models.g1_random, (71.92, 61.06, 57.59, 63.52)),
    "g1, pre-trained": (presets.g1, (72.74, 61.77, 58.63, 64.38)),
    "g2, random start": (models.g2_random, (72.31, 61.79, 58.06, 64.05)),
    "g2, pre-trained": (presets.g2, (72.68, 61.70, 58.32, 64.23)),
}
GAINS = {
    "Pre-training, g1": ("g1, random start", "g1, pre-trained"),
    "Pre-training, g2": ("g2, random start", "g2, pre-trained"),
    "Separate layers, g1": ("1 layer, fully connected", "g1, random start"),
    "Separate layers, g2": ("2 layers, fully connected", "g2, random start"),
}


def report(experiment: Experiment) -> None:
    train, dev = experiment.corpus.train, experiment.corpus.dev
    runs = {name: experiment.runs(recipe, train, dev) for name, (recipe, _) in ROWS.items()}
    print_table(
        f"Wiseman Table 4, F1. {sources(dev.name, experiment.seeds, 'dev')}",
        ["Model", *METRICS.values()],
        [[name, *f1_cells(runs[name], published)] for name, (_, published) in ROWS.items()],
    )
    print_gains({name: (runs[first], runs[second]) for name, (first, second) in GAINS.items()})


if __name__ == "__main__":
    run(report)
