"""Webster and Nothman's Table 2: transitions between ranks. Only the figures of their section 4.2 stand beside ours."""

from experiment import Experiment, run
from printing import print_table, sources, spread

from corefkit.mentions import match_shares, rank_transitions

SMALLEST_SHOWN = 0.05
PUBLISHED_MATCHES = {"Short definite": (6, 0.86, 0.60), "Long definite": (5, 0.60, 0.27)}


def report(experiment: Experiment) -> None:
    dev = experiment.corpus.dev
    counts, shares, initial = rank_transitions(dev.documents)
    shown = {pair: f"{share:.2f}" for pair, share in shares.items() if share >= SMALLEST_SHOWN}
    anaphors = sorted({anaphor for _, anaphor in shown})
    rows = []
    for rank in sorted({antecedent for antecedent, _ in counts}):
        pairs = sum(count for (antecedent, _), count in counts.items() if antecedent == rank)
        cells = (shown.get((rank, anaphor), "") for anaphor in anaphors)
        rows.append([str(rank), str(pairs), f"{initial.get(rank, 0):.2f}", *cells])
    print_table(
        f"Webster and Nothman Table 2: the anaphor's rank for each rank of antecedent, from {SMALLEST_SHOWN}. "
        f"{sources(dev.name)}",
        ["Antecedent", "Pairs", "Starts a chain", *map(str, anaphors)],
        rows,
    )

    figures = [
        ("A pronoun is followed by a pronoun", shares.get((14, 14), 0), 0.82),
        ("A chain starts with a long indefinite", initial.get(3, 0), 0.21),
        ("A chain starts with a long definite", initial.get(5, 0), 0.14),
    ]
    matches = match_shares(dev.documents)
    for form, (rank, heads, strings) in PUBLISHED_MATCHES.items():
        if rank in matches:
            figures.append((f"{form} pairs match in head", matches[rank].head_match, heads))
            figures.append((f"{form} pairs match in full", matches[rank].string_match, strings))
    print_table(
        f"Their section 4.2. {sources(dev.name, published='dev')}",
        ["Event", "Share"],
        [[event, spread([ours], published)] for event, ours, published in figures],
    )


if __name__ == "__main__":
    run(report)
