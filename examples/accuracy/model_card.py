"""The model card's figures: ``python examples/accuracy/model_card.py DATA [MODEL ...]``.

DATA holds ``ontogum/dev.conllu``, ``litbank/dev/``, ``gap/gap-validation.tsv`` and ``winobias/dev_*``. Without a MODEL,
the bundled one is measured.
"""

import argparse
from pathlib import Path

from summary import print_means

import corefkit as ck
from corefkit.evaluation import calibration, evaluate_gap
from corefkit.resolvers import Resolver
from corefkit.tokenizer import tokenize


def words_only(document: ck.Document) -> ck.Document:
    return ck.Document(document.id, document.words, document.sentence_starts, part=document.part)


def ontogum(model: Resolver, data: Path) -> dict[str, float]:
    key = ck.read(data / "ontogum" / "dev.conllu")
    from_words = model.predict(map(words_only, key))
    with_speakers = model.predict(words_only(document).replace(speakers=document.speakers) for document in key)
    from_text = model.predict(tokenize(document.text or "", document.id) for document in key)
    errors = calibration(key, from_words)
    return {
        "OntoGUM dev, words only: CoNLL F1": ck.evaluate(key, from_words).conll,
        "OntoGUM dev, words and speakers: CoNLL F1": ck.evaluate(key, with_speakers).conll,
        "OntoGUM dev, raw text: CoNLL F1": ck.evaluate(key, from_text).conll,
        "Expected calibration error, %: links": 100 * errors.links,
        "Expected calibration error, %: all decisions": 100 * errors.decisions,
    }


def litbank(model: Resolver, data: Path) -> dict[str, float]:
    key = ck.read(data / "litbank" / "dev")
    report = ck.evaluate(key, model.predict(map(words_only, key)), singletons="drop")
    return {"LitBank dev, singletons dropped: CoNLL F1": report.conll}


def gap(model: Resolver, data: Path) -> dict[str, float]:
    key = ck.read(data / "gap" / "gap-validation.tsv")
    report = evaluate_gap(key, model.predict(tokenize(row.text or "", row.id) for row in key))
    return {f"GAP validation, {part}: F1": getattr(report, part).f1 for part in ("overall", "masculine", "feminine")}


def winobias(model: Resolver, data: Path) -> dict[str, float]:
    figures = {}
    for kind in (1, 2):
        for side in ("pro", "anti"):
            key = ck.read(data / "winobias" / f"dev_type{kind}_{side}_stereotype.v4_auto_conll")
            report = ck.evaluate(key, model.predict(map(words_only, key)))
            figures[f"WinoBias dev, type {kind}, {side}-stereotypical: CoNLL F1"] = report.conll
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", type=Path, nargs="*", default=[None])
    options = parser.parse_args()
    models = [ck.load(path) for path in options.models]
    for measure in (ontogum, litbank, gap, winobias):
        print_means([measure(model, options.data) for model in models])


if __name__ == "__main__":
    main()
