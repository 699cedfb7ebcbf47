"""Floors on OntoGUM dev, for models that are small, or trained on part of the data, so as to be quick."""

import pytest

import corefkit as ck
from corefkit.features import BASIC_PLUS


def briefly(model, epochs):
    model.epochs = epochs
    return model


@pytest.mark.filterwarnings("ignore:spans that are repeated")
@pytest.mark.parametrize(
    ("model", "extension", "floor"),
    [
        (briefly(ck.presets.linear(), 4), "conll", 55.5),
        (briefly(ck.presets.limeric_ar(), 2), "conll", 54.5),
        (ck.MentionRanker(BASIC_PLUS, ck.G1(mention_units=32, pair_units=64), ck.AdaGrad(), epochs=5), "conll", 55.5),
        (briefly(ck.presets.limeric(), 2), "conllu", 56.5),
    ],
    ids=["linear", "limeric-ar", "small g1", "limeric on dependencies"],
)
def test_conll_f1(data, model, extension, floor):
    train, dev = (ck.read(data / "ontogum" / f"{split}.{extension}") for split in ("train", "dev"))
    assert ck.evaluate(dev, model.fit(train[::3]).predict(dev)).conll > floor
