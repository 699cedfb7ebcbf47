"""Wiseman et al.'s Table 5: Kummerfeld and Klein's error types. The first three cost precision, the others recall."""

from experiment import Experiment, run
from printing import print_table, sources, spread

from corefkit import presets
from corefkit.evaluation import analyze

MODELS = ("linear", "g1", "g2")
PUBLISHED = {
    "conflated_entities": (1603, 1434, 1371),
    "extra_mention": (651, 568, 529),
    "extra_entity": (655, 623, 561),
    "divided_entity": (1989, 1837, 1835),
    "missing_mention": (1004, 997, 1005),
    "missing_entity": (1070, 1026, 1114),
}


def report(experiment: Experiment) -> None:
    train, dev = experiment.corpus.train, experiment.corpus.dev
    rows = {kind: [kind.replace("_", " ").capitalize()] for kind in PUBLISHED}
    for column, name in enumerate(MODELS):
        responses = experiment.runs(getattr(presets, name), train, dev).responses
        counts = [analyze(dev.documents, response).counts for response in responses]
        for kind, published in PUBLISHED.items():
            rows[kind].append(spread([each[kind] for each in counts], published[column], digits=0))
    caption = f"Wiseman Table 5, counts. {sources(dev.name, experiment.seeds, 'dev')}"
    print_table(caption, ["Error type", *MODELS], rows.values())


if __name__ == "__main__":
    run(report)
