"""Wiseman et al.'s Figure 3: which kinds of raw feature some hidden units of g1's W_p combine."""

import re

import numpy as np
from experiment import Experiment, run
from matplotlib.figure import Figure

from corefkit import presets

# The patterns of the feature names that make up each class, and of those that it is set against.
CLASSES = {
    "[F] string match": ("string_match=true", "string_match=false"),
    "[H] head match": ("head_match=true", "head_match=false"),
    "[D] near, against far": ("(mention|sentence)_distance=[0-2]", "(mention|sentence)_distance=([89]|10).*"),
    "[G] gender and number match": (
        r"(genders|numbers)=(?!unknown)(\w+)\+\2",
        r"(genders|numbers)=(?!unknown)(\w+)\+(?!\2|unknown)\w+",
    ),
    "[P] pronoun, against other": ("mention_type=(i|you|he|she|it|we|they)", "(?i)mention_type=(nominal|proper)"),
}
UNITS_A_CLASS = 2


def report(experiment: Experiment) -> None:
    train = experiment.corpus.train
    model = experiment.trained(presets.g1(), train)
    state, (mention_names, pair_names) = model.scorer.state(), model.feature_names()
    output = state["link_pair"][0]
    # Only the pair features that training has touched own a row of W_p, and rows are padded.
    owners = mention_names + [pair_names[id] for id in state["pair_owners"]]
    weights = np.concatenate([state["anaphor"], state["pair"]])[:, : len(output)]

    def mean_row(pattern: str) -> np.ndarray:
        rows = [row for row, name in enumerate(owners) if re.fullmatch(pattern, name)]
        return weights[rows].sum(axis=0) / max(len(rows), 1)

    contrasts = np.array([mean_row(inside) - mean_row(outside) for inside, outside in CLASSES.values()])
    # tanh is odd, so a unit's sign is arbitrary: turn each so that more activation speaks for the link.
    contrasts *= np.sign(output)
    units: list[int] = []
    for row in contrasts:
        units += [unit for unit in np.argsort(-np.abs(row), kind="stable") if unit not in units][:UNITS_A_CLASS]

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    axes, limit = figure.subplots(), np.abs(contrasts[:, units]).max()
    image = axes.imshow(contrasts[:, units], cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")
    axes.set_xticks(range(len(units)), map(str, units))
    axes.set_yticks(range(len(CLASSES)), CLASSES)
    axes.set(xlabel="Hidden unit", title=f"$W_p$ of g1, trained on {train.name}")
    figure.colorbar(image, label="Weight in favour of a link")
    figure.savefig(path := experiment.figure_path("wiseman_figure3.png"))
    print(f"Wiseman Figure 3, drawn in {path}. Ours: the {UNITS_A_CLASS} units that weigh each class most, seed 0.\n")


if __name__ == "__main__":
    run(report)
