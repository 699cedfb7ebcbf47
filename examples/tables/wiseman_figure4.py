"""Wiseman et al.'s Figure 4: spurious head matches that the BASIC+ linear model links and g2 does not."""

import models
from experiment import Experiment, run
from printing import print_table, sources, spread

import corefkit as ck
from corefkit import presets

SHOWN = 10

Place = tuple[str, int]
"""A document's name, and a mention's row among its decisions."""


def spurious_links(key: list[ck.Document], response: list[ck.Document]) -> dict[Place, tuple[str, str] | None]:
    """For each linked mention that is not anaphoric: it and its antecedent if their heads match, or else ``None``."""
    found: dict[Place, tuple[str, str] | None] = {}
    for gold, document in zip(key, response, strict=True):
        assert document.decisions is not None
        anaphoric = {span for cluster in gold.clusters or () for span in sorted(cluster)[1:]}
        spans = [ck.Span(*span) for span in document.decisions.spans.tolist()]
        heads = [document.words[head].lower() for head in document.decisions.heads]
        for row, antecedent in enumerate(document.decisions.antecedents):
            if antecedent >= 0 and spans[row] not in anaphoric:
                phrases = document.phrase(spans[row]), document.phrase(spans[antecedent])
                is_noun = document.tags is not None and document.tags[document.decisions.heads[row]].startswith("NN")
                found[document.name, row] = phrases if is_noun and heads[row] == heads[antecedent] else None
    return found


def report(experiment: Experiment) -> None:
    train, dev = experiment.corpus.train, experiment.corpus.dev
    linear, g2 = (
        [spurious_links(dev.documents, response) for response in experiment.runs(recipe, train, dev).responses]
        for recipe in (models.linear_basic_plus, presets.g2)
    )
    rows = []
    for name, own, others in (("linear, BASIC+", linear, g2), ("g2", g2, linear)):
        matches = [{place for place, phrases in links.items() if phrases} for links in own]
        avoided = [len(places - other.keys()) for places, other in zip(matches, others, strict=True)]
        rows.append([name, spread(list(map(len, matches)), digits=0), spread(avoided, digits=0)])
    print_table(
        f"Wiseman Figure 4, counts. {sources(dev.name, experiment.seeds)}",
        ["Model", "False links with a head match", "Left unlinked by the other model"],
        rows,
    )
    short = [pair for place, pair in linear[0].items() if pair and place not in g2[0] and max(map(len, pair)) <= 40]
    print_table(
        "Some that only the linear model makes, at seed 0.",
        ["Non-anaphoric mention", "Spurious antecedent"],
        short[:: max(1, len(short) // SHOWN)][:SHOWN],
    )


if __name__ == "__main__":
    run(report)
