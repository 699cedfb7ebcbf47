"""Webster and Nothman's Table 1: each accessibility rank's share of the detected mentions."""

from experiment import Experiment, run
from printing import print_table, sources, spread

from corefkit.mentions import ACCESSIBILITY_RANKS, rank_distribution

PUBLISHED = (7.7, 8.7, 18.9, 16.3, 10.2, 5.0, 8.8, 0.2, 0.0, 0.7, 1.2, 0.8, 0.5, 21.0)


def report(experiment: Experiment) -> None:
    dev = experiment.corpus.dev
    shares = rank_distribution(dev.documents)
    print_table(
        f"Webster and Nothman Table 1. {sources(dev.name, published='dev')}",
        ["Rank", "Form", "% of mentions"],
        [
            [str(rank), form, spread([100 * shares[rank]], published, digits=1)]
            for (rank, form), published in zip(ACCESSIBILITY_RANKS.items(), PUBLISHED, strict=True)
        ],
    )


if __name__ == "__main__":
    run(report)
