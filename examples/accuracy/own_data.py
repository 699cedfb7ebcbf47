"""What training on other files gives: ``python examples/accuracy/own_data.py DATA [--only PART ...]``.

DATA holds ``ontogum/``, ``litbank/`` and ``scoring/system/cort-dev.conll``. The papers' presets on trees are measured
by ``examples/tables``.
"""

import argparse
from pathlib import Path

from summary import print_means

import corefkit as ck
from corefkit.evaluation import calibration, compare
from corefkit.resolvers import Resolver


def _conll(model: Resolver, key: list[ck.Document]) -> float:
    return ck.evaluate(key, model.predict(key)).conll


def _words_and_clusters(path: Path) -> list[ck.Document]:
    return [ck.Document(each.id, each.words, each.sentence_starts, clusters=each.clusters) for each in ck.read(path)]


def best(data: Path, seed: int) -> dict[str, float]:
    train, dev = (ck.read(data / "ontogum" / f"{split}.conll") for split in ("train", "dev"))
    response = ck.presets.best(seed=seed).fit(train).predict(dev)
    gain = compare(dev, ck.read(data / "scoring" / "system" / "cort-dev.conll"), response)["conll"]
    return {
        "best, OntoGUM dev, trees": gain.b,
        "  gain over cort": gain.difference,
        "  lower end of its 95% interval": gain.interval[0],
        "  p, %": 100 * gain.p_value,
        "  expected calibration error of links, %": 100 * calibration(dev, response).links,
    }


def dependencies(data: Path, seed: int) -> dict[str, float]:
    train, dev = (ck.read(data / "ontogum" / f"{split}.conllu") for split in ("train", "dev"))
    return {
        f"{preset.__name__}, OntoGUM dev, dependencies": _conll(preset(seed=seed).fit(train), dev)
        for preset in (ck.presets.g1, ck.presets.best)
    }


def litbank(data: Path, seed: int) -> dict[str, float]:
    train, dev = (ck.read(data / "litbank" / split) for split in ("train", "dev"))
    response = ck.presets.text(seed=seed).fit(train).predict(dev)
    return {
        "text, LitBank dev, singletons dropped": ck.evaluate(dev, response, singletons="drop").conll,
        "text, LitBank dev, singletons kept": ck.evaluate(dev, response).conll,
    }


def fiction(data: Path, seed: int) -> dict[str, float]:
    """The bundled model has seen none of GUM's fiction."""
    train, dev = (_words_and_clusters(data / "ontogum" / f"{split}.conll") for split in ("train", "dev"))
    stories = [document for document in train + dev if "_fiction_" in document.id]
    first, others = stories[:10], stories[10:]
    tuned = ck.load()
    tuned.seed = seed
    return {
        f"{len(others)} other stories: the bundled model": _conll(ck.load(), others),
        "  text, trained on the first 10": _conll(ck.presets.text(seed=seed).fit(first), others),
        "  the bundled model, fine-tuned on them": _conll(tuned.fit(first), others),
    }


PARTS = {part.__name__: part for part in (best, dependencies, litbank, fiction)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    for name in options.only:
        print_means([PARTS[name](options.data, seed) for seed in range(options.seeds)])


if __name__ == "__main__":
    main()
