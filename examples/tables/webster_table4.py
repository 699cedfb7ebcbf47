"""Webster and Nothman's Table 4: what prefixes of accessibility ranks add, with gold and automatic preprocessing."""

from corpora import Preprocessing
from experiment import Experiment, run
from printing import METRICS, f1_cells, print_gains, print_table, sources

from corefkit import presets

MODELS = {"limeric": presets.limeric, "limeric-ar": presets.limeric_ar}
PUBLISHED: dict[Preprocessing, dict[str, tuple[float, ...]]] = {
    "gold": {
        "Fernandes et al. 2012": (72.18, 59.17, 55.72, 62.36),
        "Björkelund and Kuhn 2014": (73.80, 62.00, 59.06, 64.95),
        "limeric": (74.07, 60.91, 58.57, 64.52),
        "limeric-ar": (74.73, 61.72, 59.43, 65.29),
    },
    "auto": {
        "Fernandes et al. 2012": (70.51, 57.58, 53.86, 60.65),
        "Björkelund and Kuhn 2014": (70.72, 58.58, 55.61, 61.63),
        "limeric": (70.36, 56.60, 54.42, 60.46),
        "limeric-ar": (70.72, 57.40, 55.26, 61.13),
    },
}


def report(experiment: Experiment) -> None:
    for preprocessing, published in PUBLISHED.items():
        title, corpus = f"Webster and Nothman Table 4, {preprocessing}", experiment.preprocessed(preprocessing)
        if corpus is None:
            print(f"{title}: left out, as the data has no such annotation.\n")
            continue
        runs = {name: experiment.runs(recipe, corpus.train, corpus.test) for name, recipe in MODELS.items()}
        rows = [
            [name, *f1_cells(runs[name], figures)]
            if name in runs
            else [f"{name} (published)", *(f"({figure:.2f})" for figure in figures)]
            for name, figures in published.items()
        ]
        ours = f"{corpus.test.name} ({corpus.annotation})"
        print_table(f"{title}, F1. {sources(ours, experiment.seeds, 'test')}", ["System", *METRICS.values()], rows)
        print_gains({f"Rank prefixes, {preprocessing}": (runs["limeric"], runs["limeric-ar"])}, list(METRICS))


if __name__ == "__main__":
    run(report)
