"""Model files that a release wrote still load, and still predict what they did.

``python -m tests.test_saved_models`` writes the files that ``saved_models`` lacks. Never replace a released one.
"""

import json
from pathlib import Path

import pytest

import corefkit as ck
from corefkit.features import BASIC_PLUS, RICH
from corefkit.learners import Adam
from tests.models import DEV, KINDS, TRAIN, UNITS, ranker

FOLDER = Path(__file__).with_name("saved_models")


def with_detector(detector):
    return ranker(ck.G2(**UNITS, hidden_units=11, pretrain=False), RICH, detector=detector, clash_penalty=2.0)


RECIPES = {name: KINDS[name] for name in ("linear", "g1", "g2", "limeric-ar")} | {
    "fully-connected": lambda: ck.MentionRanker(BASIC_PLUS, ck.FullyConnected(units=19, mention_units=9), Adam(0.02)),
    "text": lambda: with_detector(ck.FrontEnd(width=16, epochs=60)),
    "best": lambda: with_detector(ck.SyntaxDetector(extended=True)),
}


def predictions(name):
    documents = ck.load(FOLDER / f"{name}.npz").predict(DEV)
    return {
        "clusters": [[list(map(list, cluster)) for cluster in document.clusters] for document in documents],
        "confidence": [round(value, 4) for document in documents for value in document.decisions.confidence.tolist()],
    }


@pytest.mark.parametrize("name", RECIPES)
def test_a_saved_model_predicts_what_it_did(name):
    now, then = predictions(name), json.loads((FOLDER / f"{name}.json").read_text())
    assert all(then["clusters"]) and now["clusters"] == then["clusters"]
    # Sums are rounded differently by each instruction set.
    assert now["confidence"] == pytest.approx(then["confidence"], abs=0.01)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, recipe in RECIPES.items():
        if not (FOLDER / f"{name}.npz").exists():
            recipe().fit(TRAIN).save(FOLDER / f"{name}.npz")
            (FOLDER / f"{name}.json").write_text(json.dumps(predictions(name)) + "\n")
