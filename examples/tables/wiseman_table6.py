"""Wiseman et al.'s Table 6: link errors, by the kind of mention and by its place in the gold entities."""

from experiment import Experiment, run
from printing import print_table, sources, spread

from corefkit import presets
from corefkit.evaluation import analyze

KINDS = {"head_match": "Head match", "no_head_match": "No head match", "pronoun": "Pronoun"}
COLUMNS = {
    ("singleton", "false_link"): "Singleton: false link",
    ("singleton", "mentions"): "of",
    ("first", "false_link"): "First: false link",
    ("first", "mentions"): "of",
    ("anaphoric", "false_new"): "Anaphoric: false new",
    ("anaphoric", "wrong_link"): "wrong link",
    ("anaphoric", "mentions"): "of",
}
PUBLISHED = {
    "g1": ("817 8.2K 147 0.8K 700 318 4.7K", "86 19.8K 41 2.4K 677 59 1.0K", "948 2.6K 257 0.5K 434 875 7.3K"),
    "g2": ("770 8.2K 130 0.8K 803 306 4.7K", "73 19.8K 39 2.4K 699 52 1.0K", "896 2.6K 249 0.5K 456 869 7.3K"),
}


def report(experiment: Experiment) -> None:
    train, dev = experiment.corpus.train, experiment.corpus.dev
    rows, pleonastic = [], []
    for name, published in PUBLISHED.items():
        responses = experiment.runs(getattr(presets, name), train, dev).responses
        analyses = [analyze(dev.documents, response).to_dict() for response in responses]
        for kind, theirs in zip(KINDS, published, strict=True):
            cells = []
            for (role, count), figure in zip(COLUMNS, theirs.split(), strict=True):
                counts = [analysis["links"][kind][role][count] for analysis in analyses]
                cells.append(spread(counts[:1] if count == "mentions" else counts, figure, digits=0))
            rows.append([name, KINDS[kind], *cells])
        found = ([analysis["pleonastic"][count] for analysis in analyses] for count in ("false_links", "same_pronoun"))
        pleonastic.append([name, *(spread(counts, digits=0) for counts in found)])
    caption = f"Wiseman Table 6, counts. {sources(dev.name, experiment.seeds, 'dev')}"
    print_table(caption, ["Model", "Mention", *COLUMNS.values()], rows)
    caption = 'False links from an "it" or "you" that is in no gold entity.'
    print_table(caption, ["Model", "All", "To the same pronoun"], pleonastic)


if __name__ == "__main__":
    run(report)
