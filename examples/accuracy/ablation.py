"""What each part of ``best`` is worth: ``python examples/accuracy/ablation.py TRAIN``.

Each part is taken out in turn, and the rest is cross-validated on TRAIN. Each fold has its own seed.
"""

import argparse
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import corefkit as ck
from corefkit.evaluation import compare
from corefkit.features import BASIC_PLUS, RICH, RICH_GROUPS
from corefkit.resolvers import SlackMargin


def changes() -> Iterator[tuple[str, dict[str, Any]]]:
    yield "BASIC+ in place of the rich features", {"features": BASIC_PLUS}
    for name, group in RICH_GROUPS.items():
        yield f"No {name} features", {"features": RICH - group}
    yield "Berkeley's mentions, not the extended ones", {"detector": ck.SyntaxDetector()}
    yield "g1 in place of g2", {"scorer": ck.G1(mention_units=64, pair_units=192, pretrain=False)}
    yield "Wiseman's margin loss", {"loss": SlackMargin()}
    yield "No weight averaging", {"learner": ck.AdaGrad()}
    yield "No dropout", {"dropout": 0.0}
    yield "One document a step", {"pairs_per_step": None}
    yield "No penalty for clashes", {"clash_penalty": 0.0}


def cross_validated(documents: list[ck.Document], folds: int, change: dict[str, Any]) -> list[ck.Document]:
    response = []
    for fold in range(folds):
        model = ck.MentionRanker(**ck.presets.best(seed=fold).settings() | deepcopy(change))
        model.fit(document for k, document in enumerate(documents) if k % folds != fold)
        response += model.predict(documents[fold::folds])
    return response


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("train", type=Path)
    parser.add_argument("--folds", type=int, default=3)
    options = parser.parse_args()
    documents = ck.read(options.train)
    whole = cross_validated(documents, options.folds, {})
    print("| Model | CoNLL F1 | Change | 95% interval |\n|---|---|---|---|")
    print(f"| `best` | {ck.evaluate(documents, whole).conll:.1f} | | |", flush=True)
    for part, change in changes():
        loss = compare(documents, whole, cross_validated(documents, options.folds, change))["conll"]
        low, high = loss.interval
        print(f"| {part} | {loss.b:.1f} | {loss.difference:+.1f} | {low:+.1f} to {high:+.1f} |", flush=True)


if __name__ == "__main__":
    main()
