"""Wiseman et al.'s Table 2: the main results. The other systems' output is not at hand, so gains are over `linear`."""

from experiment import Experiment, run
from printing import METRICS, print_gains, print_table, sources, spread

from corefkit import presets

PUBLISHED = {
    "Durrett and Klein 2013": (74.89, 67.17, 70.82, 64.26, 53.09, 58.14, 58.12, 52.67, 55.27, 61.41),
    "Ma et al. 2014": (81.03, 66.16, 72.84, 66.90, 51.10, 57.94, 68.75, 44.34, 53.91, 61.56),
    "Björkelund and Kuhn 2014": (74.30, 67.46, 70.72, 62.71, 54.96, 58.58, 59.40, 52.27, 55.61, 61.63),
    "Durrett and Klein 2014": (72.73, 69.98, 71.33, 61.18, 56.60, 58.80, 56.20, 54.31, 55.24, 61.79),
    "Wiseman et al., g2": (76.96, 68.10, 72.26, 66.90, 54.12, 59.84, 59.02, 53.34, 56.03, 62.71),
    "Wiseman et al., g1": (76.23, 69.31, 72.60, 66.07, 55.83, 60.52, 59.41, 54.88, 57.05, 63.39),
}
FIGURES = {"precision": "P", "recall": "R", "f1": "F1"}
COLUMNS = [*((metric, figure) for metric in ("muc", "bcub", "ceafe") for figure in FIGURES), ("conll", "f1")]


def report(experiment: Experiment) -> None:
    train, test = experiment.corpus.train, experiment.corpus.test
    ours = {name: experiment.runs(getattr(presets, name), train, test) for name in ("linear", "g2", "g1")}
    rows = [[f"{name} (published)", *(f"{x:.2f}" for x in figures)] for name, figures in PUBLISHED.items()]
    rows += [[name, *(spread(runs.figures(*column)) for column in COLUMNS)] for name, runs in ours.items()]
    print_table(
        f"Wiseman Table 2. {sources(test.name, experiment.seeds)} Published rows: CoNLL-2012 test.",
        ["System", *(f"{METRICS[metric]} {FIGURES[figure]}" for metric, figure in COLUMNS)],
        rows,
    )
    print_gains({f"{name} over linear": (ours["linear"], ours[name]) for name in ("g1", "g2")}, list(METRICS))


if __name__ == "__main__":
    run(report)
