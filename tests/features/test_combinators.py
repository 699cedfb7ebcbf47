import pickle

import numpy as np
import pytest

from corefkit import features as f
from corefkit.errors import SettingsError
from corefkit.features._vocabulary import Vocabulary
from tests.features.examples import STORY, encode, learn, values
from tests.models import TRAIN, longer, suffix


def pair_values(feature, document):
    found = values(learn([feature], [document]), document)
    return {key: value.get(feature.name) for key, value in found.items() if isinstance(key, tuple)}


def head(mention):
    return mention.head_word.lower()


@pytest.mark.parametrize(
    ("compiled", "function"),
    [
        (f.same(suffix), lambda a, b: head(a)[-3:] == head(b)[-3:]),
        (f.same(f.first_word, f.head), lambda a, b: a.words[0].lower() == head(b)),
        (f.cross(f.gender, f.length), lambda a, b: f"{a.gender}+{len(b.words)}"),
        (f.contains(f.phrase, suffix), lambda a, b: head(b)[-3:] in a.phrase),
        (f.contains(f.phrase, suffix, reverse=True), lambda a, b: head(a)[-3:] in b.phrase),
        (f.distance(f.position, (0, 2, 3)), lambda a, b: {1: "0-1", 2: "2"}.get(a.index - b.index, "3+")),
        (f.of_anaphor(f.head).when(antecedent=f.closed_class), lambda a, b: head(a) if b.closed_class else None),
        (f.of_antecedent(f.length.among(2, 3)), lambda a, b: len(b.words) in (2, 3)),
        (f.of_antecedent(f.head.when(f.open_class)), lambda a, b: None if b.closed_class else head(b)),
        (longer * f.of_anaphor(f.head), lambda a, b: f"{str(len(a.words) > len(b.words)).lower()}+{head(a)}"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_combinator_equals_the_python_function_that_says_the_same(compiled, function):
    for document in (STORY, TRAIN[0]):
        expected = pair_values(f.pair(function, name="slow"), document)
        assert pair_values(compiled, document) == expected
        assert len(set(expected.values())) > 1


def test_match_rank():
    found = pair_values(f.match_rank(f.head, cap=2), STORY)
    ranks = [found["A Red Boat", candidate] for candidate in ("the boat of her dreams", "a red boat", "She")]
    assert ranks == ["1", "2+", "no match"]


def test_a_mention_feature_runs_once_for_each_mention():
    seen = []

    @f.mention
    def initial(mention):
        seen.append(mention.phrase)
        return None if mention.closed_class else mention.phrase[0]

    mentions, _ = encode(Vocabulary(initial + f.same(initial) + f.cross(initial)), [STORY], learning=True)
    assert seen == mentions.phrase.tolist()
    found = values(learn([initial], [STORY]))
    assert (found["Velde"], found["She"]) == ({"initial": "V"}, {})


@pytest.mark.parametrize(
    ("value", "spelling"), [(np.int64(3), "3"), (np.True_, "true"), (0.5, "0.5"), (("a", 1), "('a', 1)"), ("", "")]
)
def test_any_plain_value_serves(value, spelling):
    assert values(learn([f.mention(lambda _: value, name="fixed")], [STORY]))["She"] == {"fixed": spelling}


def test_sets_of_features_add_and_drop():
    features = f.BASIC + suffix + f.BASIC - "head_match" - f.length
    assert len(features) == len(f.BASIC) - 1 and features["suffix"] is suffix
    assert not {"head_match", "length"} & {feature.name for feature in features}


def test_decorated_features_pickle_as_themselves():
    assert pickle.loads(pickle.dumps(f.BASIC_PLUS + suffix + longer)) == f.BASIC_PLUS + suffix + longer


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: f.mention(lambda mention: 1), "needs a name"),
        (lambda: f.BASIC + head, "is not a feature"),
        (lambda: f.same(head), "is not a mention feature"),
        (lambda: f.BASIC + f.mention(head), "two different features are named 'head'"),
        (lambda: f.BASIC - "colour", "no feature named 'colour'"),
        (lambda: f.distance(f.position, (1, 2)), "rise from 0"),
        (lambda: f.distance(f.position, (0, 1.5)), "whole numbers"),
        (lambda: learn([f.distance(f.head)], [STORY]), "distance needs whole numbers"),
    ],
)
def test_mistakes_are_explained(build, message):
    with pytest.raises(SettingsError, match=message):
        build()
