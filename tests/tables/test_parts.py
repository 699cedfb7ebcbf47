from importlib import import_module

import numpy as np
import pytest

import corefkit as ck
from corefkit.errors import InputError
from corefkit.features import BASIC
from corefkit.resolvers import AnaphoricityTask
from tests.tables.conftest import SAMPLE


@pytest.fixture
def corpora():
    return import_module("corpora")


@pytest.fixture
def train(corpora):
    return corpora.load(SAMPLE, "auto").train


@pytest.mark.parametrize("kind", ["gold", "auto"])
def test_ontonotes_gives_one_kind_of_the_english_files(corpora, ontonotes, kind):
    corpus = corpora.load(ontonotes, kind)
    splits = [split.documents for split in (corpus.train, corpus.dev, corpus.test)]
    assert list(map(len, splits)) == [12, 2, 2]
    for documents in splits:
        assert any(document.named_entities for document in documents) == (kind == "gold")
        assert all(document.clusters for document in documents)


def test_gold_dependencies_take_the_named_entities_of_the_trees(corpora, tmp_path):
    for split in ("train", "dev"):
        documents = ck.read(SAMPLE / f"{split}.conll")
        ck.write(documents, tmp_path / f"{split}.conll")
        flat = [
            document.replace(
                id=document.id.rpartition("/")[2],
                parents=[-1 if k == start else start for start, end in document.sentences for k in range(start, end)],
                relations=["dep"] * len(document),
                named_entities=None,
            )
            for document in reversed(documents)
        ]
        ck.write(flat, tmp_path / f"{split}.conllu")
    gold = corpora.load(tmp_path, "gold").dev.documents
    assert all("dependencies" in document.layers and "trees" not in document.layers for document in gold)
    assert [each.named_entities for each in reversed(gold)] == [each.named_entities for each in documents]

    ck.write(documents[1:], tmp_path / "dev.conll")
    with pytest.raises(InputError, match="no copy of the same length"):
        corpora.load(tmp_path, "gold")


def test_folds_hold_out_each_text_once_with_all_its_parts(corpora, ontonotes):
    train = corpora.load(ontonotes, "gold").train
    folds = list(train.folds(3))
    assert sorted(each.name for _, held in folds for each in held.documents) == sorted(d.name for d in train.documents)
    for rest, held in folds:
        assert len(rest.documents) + len(held.documents) == 12
        assert not {document.id for document in rest.documents} & {document.id for document in held.documents}


def test_the_cache_tells_apart_settings_and_data(corpora, train):
    digest, models = import_module("cache").digest, import_module("models")
    recipes = [ck.presets.g1, models.g1_basic, models.g1_random, models.fully_connected_1, models.fully_connected_2]
    unlabelled = corpora.Split(train.name, [*train.documents[:-1], train.documents[-1].replace(clusters=())])
    keys = {digest(recipe(seed=seed), split) for recipe in recipes for seed in (0, 1) for split in (train, unlabelled)}
    assert len(keys) == 20
    assert digest(ck.presets.g1(), corpora.load(SAMPLE, "auto").train) in keys


def test_a_task_gives_its_examples_under_named_features(train):
    story = train.documents[0]
    task = AnaphoricityTask(BASIC, epochs=1).fit(train.documents)
    [(choices, correct, anaphoric)] = task.examples([story])
    assert anaphoric.sum() == sum(len(cluster) - 1 for cluster in story.clusters)
    assert correct.sum() == sum(len(cluster) * (len(cluster) - 1) // 2 for cluster in story.clusters)
    assert "length=2" in {task.feature_names()[0][id] for id in choices.mentions[0] if id >= 0}  # Harlow Mills


def test_figure_1_counts_each_occurrence_with_its_label():
    tally = import_module("wiseman_figure1").Tally(3)
    tally.add(np.array([[0, 2], [0, -1], [2, -1]]), np.array([True, False, True]))
    assert (tally.seen.tolist(), tally.true.tolist()) == ([2, 0, 2], [1, 0, 2])


def test_figure_4_lists_false_links_and_quotes_those_with_matching_heads(train):
    response = ck.presets.limeric().fit(train.documents).predict(train.documents[:1])
    spurious_links = import_module("wiseman_figure4").spurious_links
    assert spurious_links(response, response) == {}
    found = spurious_links([train.documents[0].replace(clusters=())], response)
    assert len(found) == (response[0].decisions.antecedents >= 0).sum()
    assert ("the factory", "a new factory") in found.values()
    assert None in found.values()
