"""Each feature of Wiseman et al.'s Figure 2, on one worked example."""

import pytest

from corefkit.features import BASIC, BASIC_PLUS
from tests.features.examples import STORY, learn, values
from tests.mentions.builders import from_trees

NAME, BOAT, DREAM_BOAT, CAPITAL_BOAT = "Anna Velde", "a red boat", "the boat of her dreams", "A Red Boat"

BASIC_VALUES = {
    "head": {NAME: "velde", DREAM_BOAT: "boat", "She": "<PRP>"},
    "first_word": {NAME: "anna", CAPITAL_BOAT: "a", "Velde": "<NNP>"},
    "last_word": {DREAM_BOAT: "dreams", BOAT: "<head>"},
    "previous_word": {BOAT: "bought", "She": "<s>"},
    "next_word": {NAME: "bought", BOAT: "."},
    "length": {"She": "1", DREAM_BOAT: "5"},
    "parent_ancestry": {NAME: "right-VBD", "her dreams": "left-IN"},
    "grandparent_ancestry": {NAME: "right-VBD+root", "her": "right-NNS+left-IN"},
    "mention_type": {NAME: "proper", BOAT: "nominal", "her": "she", "I": "i"},
    "mention_distance": {(BOAT, NAME): "1", ("Velde", NAME): "7"},
    "sentence_distance": {(BOAT, NAME): "0", ("Velde", NAME): "2"},
    "i_within_i": {("her", DREAM_BOAT): "true", ("her dreams", "her"): "true", ("her", "She"): "false"},
    "same_speaker": {("She", NAME): "true", ("I", "She"): "false"},
    "conversation": {("She", NAME): "true"},
    "string_match": {(CAPITAL_BOAT, BOAT): "true", (DREAM_BOAT, BOAT): "false", ("her", "She"): "false"},
    "antecedent_contains": {("Velde", NAME): "true", (CAPITAL_BOAT, BOAT): "false", ("her", DREAM_BOAT): None},
    "anaphor_contains": {("her dreams", "her"): "true", ("Velde", NAME): "false"},
    "antecedent_contains_head": {("her dreams", DREAM_BOAT): "true", ("her dreams", "her"): "false"},
    "anaphor_contains_head": {("her dreams", "her"): "true", ("her dreams", DREAM_BOAT): "false"},
    "head_match": {(CAPITAL_BOAT, DREAM_BOAT): "true", (BOAT, NAME): "false", ("her", "She"): None},
    "parent_ancestries": {("her", "She"): "right-NNS+right-VBD"},
    "grandparent_ancestries": {("her", "She"): "right-NNS+left-IN+right-VBD+root"},
    "antecedent_gender": {("She", NAME): "female", ("She", BOAT): "neuter", (BOAT, NAME): None},
    "antecedent_number": {("I", "her dreams"): "plural", (BOAT, NAME): None},
}
PLUS_VALUES = {
    "governor": {NAME: "right:bought", "her dreams": "left:of"},
    "sentence_index": {"She": "1", "her dreams": "4", "Velde": "2"},
    "entity_type": {NAME: "PERSON", BOAT: "O"},
    "number": {BOAT: "singular", "her dreams": "plural"},
    "animacy": {NAME: "animate", BOAT: "inanimate"},
    "gender": {NAME: "female", "her": "female", "I": "unknown"},
    "person": {"I": "first", "She": "third", BOAT: "unknown"},
    "numbers": {("her dreams", "her"): "plural+singular"},
    "genders": {(BOAT, NAME): "neuter+female"},
    "persons": {("I", "She"): "first+third"},
    "entity_types": {(BOAT, NAME): "O+PERSON"},
    "heads": {(CAPITAL_BOAT, BOAT): "Boat+boat"},
    "types": {("She", NAME): "she+proper"},
}


@pytest.fixture(scope="module")
def found():
    return values(learn(BASIC_PLUS, [STORY] * 20))


def test_the_example_covers_both_sets():
    assert {feature.name for feature in BASIC} == set(BASIC_VALUES)
    assert {feature.name for feature in BASIC_PLUS - BASIC} == set(PLUS_VALUES)


@pytest.mark.parametrize(("name", "expected"), (BASIC_VALUES | PLUS_VALUES).items())
def test_feature(found, name, expected):
    assert {key: found[key].get(name) for key in expected} == expected


def test_words_seen_under_twenty_times_back_off_to_tags():
    found = values(learn(BASIC_PLUS, [STORY] * 19))[DREAM_BOAT]
    words = {name: found[name] for name in ("first_word", "last_word", "previous_word", "governor")}
    assert words == {"first_word": "<DT>", "last_word": "<NNS>", "previous_word": "<VBD>", "governor": "<left:VBD>"}
    assert found["head"] == "boat"  # three times in each copy
    assert values(learn(BASIC_PLUS, [STORY] * 6))[DREAM_BOAT]["head"] == "<NN>"


@pytest.mark.parametrize(("copies", "expected"), [(9, "<rare>"), (10, "She+Velde")])
def test_pairs_of_heads_seen_under_ten_times_share_a_feature(copies, expected):
    assert values(learn(BASIC_PLUS, [STORY] * copies))["She", NAME]["heads"] == expected


def test_distances_stop_at_ten():
    document = from_trees(*(f"(NP {number}/NN)" for number in range(13)))
    found = values(learn(BASIC, [document]), document)
    for name in ("mention_distance", "sentence_distance"):
        assert [found[anaphor, "0"][name] for anaphor in ("9", "10", "12")] == ["9", "10+", "10+"]
    assert found["1", "0"]["conversation"] == "false"


def test_values_unseen_in_training_are_dropped():
    document = from_trees("(S (NP They/PRP) (VP left/VBD (NP us/PRP)))")
    found = values(learn(BASIC_PLUS, [STORY] * 20), document)
    assert "mention_type" not in found["They"] and found["They"]["length"] == "1"
    assert "types" not in found["us", "They"] and found["us", "They"]["heads"] == "<rare>"
