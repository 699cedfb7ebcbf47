"""Users' features, entity features and prefixes, as resolvers use them."""

import numpy as np
import pytest

import corefkit as ck
from corefkit import features as f
from corefkit.errors import SettingsError
from corefkit.features._encoder import Encoder
from tests.features.examples import STORY
from tests.models import DEV, TRAIN, UNITS, has_pronoun, longer, ranker, suffix, trained

RESOLVERS = [ck.MentionRanker, ck.IncrementalResolver]
# Anna Velde, She, her and Velde; a red boat and A Red Boat.
LABELLED = STORY.replace(clusters=[[(0, 2), (7, 8), (12, 13), (17, 18)], [(3, 6), (19, 22)]])


def entity_values(feature, anaphor):
    """The feature's value against each live entity, by its latest mention, after the right decisions."""
    model = ck.IncrementalResolver([feature], ck.Linear(), ck.MIRA(), epochs=1).fit([LABELLED])
    mentions, names = model.detector.detect([STORY]), model.feature_names()[1]
    encoder, phrases = Encoder(model._vocabulary, mentions), mentions.phrase.tolist()
    entities = encoder.start_history(10)
    for row, phrase in enumerate(phrases[: phrases.index(anaphor)]):
        entities.add(row, 0 if phrase in ("She", "her", "Velde") else -1)
    runs = encoder.step(phrases.index(anaphor), entities)
    ids = encoder.encode(runs).pair_features()[:, 0]
    return {phrases[row]: names[id].partition("=")[2] for row, id in zip(runs.candidates, ids, strict=True)}


@f.entity
def members(mention, entity):
    return "/".join(member.phrase for member in entity)


@pytest.mark.parametrize(
    ("feature", "anaphor", "expected"),
    [
        (f.any_member(f.head), "Velde", {"her": "true", "I": "false"}),
        (f.same(f.head), "Velde", {"her": "false"}),
        (f.entity_size, "Velde", {"her": "3", "I": "0-1"}),
        (f.entity_depth, "Velde", {"I": "0", "her dreams": "1", "her": "2", "a red boat": "4"}),
        (f.agrees(f.number), "I", {"her": "all", "her dreams": "conflict"}),
        (f.agrees(f.person), "I", {"her": "conflict", "a red boat": "unknown"}),
        (f.agrees(f.mention_type), "Velde", {"her": "some"}),
        (members, "Velde", {"her": "Anna Velde/She/her", "I": "I"}),
    ],
)
def test_entity_features(feature, anaphor, expected):
    assert entity_values(feature, anaphor).items() >= expected.items()


@pytest.mark.parametrize("resolver", RESOLVERS)
def test_users_features_get_named_weights(resolver):
    own = suffix + f.same(suffix) + longer
    own += has_pronoun if resolver is ck.IncrementalResolver else f.Features()
    weights = dict(resolver(own, ck.Linear(), ck.MIRA(), epochs=3).fit(TRAIN).named_weights())
    assert weights["same(suffix)=true"] > 0 > weights["same(suffix)=false"]
    assert {"new.suffix=she", "anaphor.suffix=she", "longer=true"} <= weights.keys()
    assert ("has_pronoun=true" in weights) == (resolver is ck.IncrementalResolver)


@pytest.mark.parametrize("features", [[suffix], [f.same(f.head)]], ids=["mentions", "pairs"])
@pytest.mark.parametrize("scorer", [ck.Linear, lambda: ck.G1(**UNITS), lambda: ck.G2(**UNITS)])
def test_features_of_one_level_suffice(features, scorer):
    model = ranker(scorer(), features, epochs=8).fit(TRAIN)
    assert model.training["epochs"][-1]["loss"] < model.training["epochs"][0]["loss"]
    assert len(model.predict(DEV)) == len(DEV)


def test_a_python_pair_feature_is_cached_across_epochs():
    calls = []
    counted = f.pair(lambda anaphor, antecedent: calls.append((anaphor.index, antecedent.index)), name="counted")
    ranker(ck.Linear(), f.BASIC + counted, epochs=3).fit([LABELLED])
    assert calls == [(i, j) for i in range(9) for j in range(i)]


@pytest.mark.parametrize("resolver", RESOLVERS)
def test_a_score_is_the_sum_of_the_weights_that_its_prefixes_name(resolver):
    features = f.length + f.same(f.head) + f.prefix(suffix) + f.pair_prefix(f.accessibility)
    model = resolver(features, ck.Linear(), ck.MIRA(), epochs=3).fit(TRAIN)
    weights, mentions = dict(model.named_weights()), model.detector.detect(TRAIN[:1])
    encoder, anaphor = Encoder(model._vocabulary, mentions), mentions[-1]
    earlier = np.arange(anaphor.index, dtype=np.int32)
    scores = model.scorer.score(encoder.encode(encoder.runs(anaphor.index, np.array([0, len(earlier)]), earlier)))

    def total(ranks, *names):
        prefixes = "", f"{anaphor.head_word[-3:].lower()}-", f"{ranks}-"
        return pytest.approx(sum(weights.get(each + name, 0) for each in prefixes for name in names), abs=1e-5)

    assert scores.new[0] == total(anaphor.accessibility, "new", f"new.length={len(anaphor.words)}")
    for score, other in zip(scores.link, mentions, strict=False):
        assert score == total(
            f"{anaphor.accessibility}+{other.accessibility}",
            f"anaphor.length={len(anaphor.words)}",
            f"antecedent.length={len(other.words)}",
            f"same(head)={str(anaphor.head_word.lower() == other.head_word.lower()).lower()}",
        )
    assert len(set(scores.link)) > 2


def test_weights_are_listed_by_size_under_distinct_names():
    names, weights = zip(*trained("limeric-ar").named_weights(), strict=True)
    assert len(set(names)) == len(names) and all(weights)
    assert list(map(abs, weights)) == sorted(map(abs, weights), reverse=True)
    assert any(name.startswith("6+") and name.endswith("-head_match=true") for name in names)
    with pytest.raises(SettingsError, match="only a Linear scorer"):
        trained("g1").named_weights()


def test_prefixes_with_the_same_values_are_told_apart():
    features = f.same(f.head) + f.prefix(f.length) + f.prefix(f.accessibility)
    weights = dict(ranker(ck.Linear(), features).fit(TRAIN).named_weights())
    assert weights["2-same(head)=false"] != weights["accessibility:2-same(head)=false"]


def test_a_network_takes_a_prefix_as_products():
    model = ranker(ck.G1(**UNITS), f.length + f.same(f.head) + f.prefix(f.coarse_type)).fit(TRAIN)
    mention_names, pair_names = model.feature_names()
    assert {"length=1", "coarse_type*length=pronoun+1"} <= set(mention_names)
    assert {"same(head)=true", "of_anaphor(coarse_type)*same(head)=name+true"} <= set(pair_names)
