"""Webster and Nothman's Table 3: the share of each rank's detected mentions that corefer with nothing."""

from experiment import Experiment, run
from printing import print_table, sources, spread

from corefkit.mentions import ACCESSIBILITY_RANKS, singleton_shares

PUBLISHED = (0.56, 0.65, 0.89, 0.92, 0.75, 0.54, 0.44, 0.69, 1.00, 0.43, 0.41, 0.43, 0.60, 0.21)


def report(experiment: Experiment) -> None:
    dev = experiment.corpus.dev
    shares = singleton_shares(dev.documents)
    print_table(
        f"Webster and Nothman Table 3. {sources(dev.name, published='dev')}",
        ["Rank", "Form", "Singletons"],
        [
            [str(rank), form, spread([shares[rank]], published) if rank in shares else f"no mentions ({published:.2f})"]
            for (rank, form), published in zip(ACCESSIBILITY_RANKS.items(), PUBLISHED, strict=True)
        ],
    )


if __name__ == "__main__":
    run(report)
