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
        r"(pronoun_)?(genders|numbers)=(?!unknown)(\w+)\+\3",
        r"(pronoun_)?(genders|numbers)=(?!unknown)(\w+)\+(?!\3|unknown)\w+",
    ),
    "[P] pronoun, against other": (r"types=(i|you|he|she|it|we|they)\+.*", r"(?i)types=(nominal|proper)\+.*"),
}
UNITS = 10


def report(experiment: Experiment) -> None:
    train = experiment.corpus.train
    model = experiment.trained(presets.g1(), train)
    # Only the pair features that training has touched own a row of W_p.
    state, names = model.scorer.state(), model.feature_names()[1]
    weights, owners = state["pair"], [names[id] for id in state["pair_owners"]]

    def mean_row(pattern: str) -> np.ndarray:
        rows = [row for row, name in enumerate(owners) if re.fullmatch(pattern, name)]
        return weights[rows].sum(axis=0) / max(len(rows), 1)

    contrasts = np.array([mean_row(inside) - mean_row(outside) for inside, outside in CLASSES.values()])
    # tanh is odd, so a unit's sign is arbitrary: turn each so that more activation speaks for the link.
    contrasts *= np.sign(state["link_pair"])
    units = np.argsort(-np.abs(contrasts).sum(axis=0), kind="stable")[:UNITS]

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    axes, limit = figure.subplots(), np.abs(contrasts[:, units]).max()
    image = axes.imshow(contrasts[:, units], cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")
    axes.set_xticks(range(len(units)), map(str, units))
    axes.set_yticks(range(len(CLASSES)), CLASSES)
    axes.set(xlabel="Hidden unit", title=f"$W_p$ of g1, trained on {train.name}")
    figure.colorbar(image, label="Weight in favour of a link")
    figure.savefig(path := experiment.figure_path("wiseman_figure3.png"))
    print(f"Wiseman Figure 3, drawn in {path}. Ours: the {len(units)} units that weigh these classes most, seed 0.\n")


if __name__ == "__main__":
    run(report)
