"""Wiseman et al.'s Figure 1: how little a raw feature says alone, of anaphoricity or of a link."""

import numpy as np
from experiment import Experiment, run
from matplotlib.figure import Figure
from printing import print_table, sources

from corefkit.features import BASIC_PLUS
from corefkit.resolvers import AntecedentTask
from corefkit.scorers import AntecedentHead


class Tally:
    """How often each feature occurs, and how often the label is then true."""

    def __init__(self, features: int) -> None:
        self.seen, self.true = np.zeros(features), np.zeros(features)

    def add(self, ids: np.ndarray, labels: np.ndarray) -> None:
        for total, rows in ((self.seen, ids), (self.true, ids[labels])):
            total += np.bincount(rows[rows >= 0], minlength=len(total))


def tallies(experiment: Experiment) -> dict[str, list[Tally]]:
    # The task is fitted only for its vocabulary.
    task = AntecedentTask(BASIC_PLUS, AntecedentHead(1), epochs=1).fit(experiment.corpus.train.documents)
    mention_ids, pair_ids = map(len, task.feature_names())
    own, anaphor, antecedent, pair = map(Tally, (mention_ids, mention_ids, mention_ids, pair_ids))
    for choices, correct, anaphoric in task.examples(experiment.corpus.dev.documents):
        own.add(choices.mentions, anaphoric)
        anaphor.add(choices.mentions[choices.anaphors()], correct)
        antecedent.add(choices.antecedents[choices.candidates], correct)
        pair.add(choices.pair_features(), correct)
    return {"the mention is anaphoric": [own], "the pair corefers": [anaphor, antecedent, pair]}


def report(experiment: Experiment) -> None:
    figure, rows = Figure(figsize=(7, 5), layout="constrained"), []
    for axes, (outcome, parts) in zip(figure.subplots(2), tallies(experiment).items(), strict=True):
        seen, true = np.concatenate([part.seen for part in parts]), np.concatenate([part.true for part in parts])
        chance, share = true / np.maximum(seen, 1), 100 * seen / seen.sum()
        axes.hist(chance, bins=20, range=(0, 1), weights=share, edgecolor="white")
        axes.set(xlabel=f"Probability that {outcome}, given one feature", ylabel="% of occurrences", xlim=(0, 1))
        rows.append([outcome.capitalize(), *(f"{share[chance > level].sum():.2f}" for level in (0.5, 0.9))])
    figure.suptitle(f"Raw BASIC+ features on {experiment.corpus.dev.name}")
    figure.savefig(path := experiment.figure_path("wiseman_figure1.png"))
    print_table(
        f"Wiseman Figure 1, drawn in {path}. {sources(experiment.corpus.dev.name)}",
        ["Outcome", "% of feature occurrences with a probability over 0.5", "over 0.9"],
        rows,
    )


if __name__ == "__main__":
    run(report)
