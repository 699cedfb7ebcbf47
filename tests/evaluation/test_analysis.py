import numpy as np
import pytest

from corefkit.document import Decisions
from corefkit.errors import MissingLayerError, SettingsError
from corefkit.evaluation import analyze, calibration
from corefkit.mentions._analyser_heads import analyser_heads
from tests.evaluation.helpers import document, tokens

TEXT = "Ada Bo Cy Di she her it the mill ."


@pytest.mark.parametrize(
    ("key", "response", "expected"),
    [
        ([[(6, 7), (7, 9)]], [[(6, 7), (8, 10)]], {"span_error": 1}),
        (tokens([0, 1], [2, 3]), tokens([0, 1, 2, 3]), {"conflated_entities": 1}),
        (tokens([0, 1, 2, 3]), tokens([0, 1], [2, 3]), {"divided_entity": 1}),
        (tokens([0, 1]), tokens([0, 1, 2]), {"extra_mention": 1}),
        (tokens([0, 1, 2]), tokens([0, 1]), {"missing_mention": 1}),
        (tokens([0, 1]), tokens([0, 1], [2, 3]), {"extra_entity": 1}),
        (tokens([0, 1], [2, 3]), tokens([0, 1]), {"missing_entity": 1}),
        (tokens([0, 1, 4, 5]), tokens([4, 5]), {"missing_entity": 1, "divided_entity": 1}),
        (tokens([0, 1], [2]), tokens([0, 1], [1, 3]), {}),
    ],
)
def test_error_types(key, response, expected):
    analysis = analyze(document(TEXT, key), response)
    assert {kind: count for kind, count in analysis.counts.items() if count} == expected
    assert {kind: len(analysis.examples(kind)) for kind in expected} == expected
    assert analysis.links is None


def test_an_unpredicted_singleton_is_a_missing_entity():
    analysis = analyze(document(TEXT, tokens([0, 1], [2])), tokens([0, 1]), singletons="keep")
    assert [(each.kind, each.key) for each in analysis.examples()] == [("missing_entity", ((2, 3),))]
    with pytest.raises(SettingsError, match="missing_entity"):
        analysis.examples("missing")


def test_the_analysers_heads():
    bits = ["(TOP(NP(NP(NP*", "*)", "*)", "(PP*", "(NP*))))"]
    tree = document("Ada 's map of Rome", [], tags=["NNP", "POS", "NN", "IN", "NNP"], parse_bits=bits)
    assert analyser_heads(tree, [(0, 2), (0, 3), (0, 5), (3, 5), (1, 4)]) == [1, 2, 2, 3, 3]


@pytest.fixture
def decided():
    key = document("Ada mill it it mill she her", tokens([0, 5, 6], [1, 4]))
    positions = np.arange(7)
    decisions = Decisions(
        np.stack([positions, positions + 1], axis=1),
        positions,
        np.array([-1, 0, -1, 2, -1, 0, 3]),
        np.array([1, 0.25, 1, 0.25, 0.75, 0.75, 0.75]),
        np.empty((7, 0)),
        np.empty((7, 0)),
    )
    return key, key.replace(clusters=tokens([0, 1, 5], [2, 3, 6]), decisions=decisions)


def test_link_errors(decided):
    analysis = analyze(*decided)
    assert analysis.links["no_head_match"]["first"] == {"false_link": 1, "mentions": 2}
    assert analysis.links["head_match"]["anaphoric"] == {"false_new": 1, "wrong_link": 0, "mentions": 1}
    assert analysis.links["pronoun"]["singleton"] == {"false_link": 1, "mentions": 2}
    assert analysis.links["pronoun"]["anaphoric"] == {"false_new": 0, "wrong_link": 1, "mentions": 2}
    assert [each.description for each in analysis.examples("wrong_link/pronoun")] == ["“her” was linked to “it”"]
    assert "No head match" in str(analysis)
    assert 'class="mention unlinked"' in analysis.to_html()


def test_pleonastic_pronouns_with_and_without_decisions(decided):
    key, response = decided
    for each in (response, response.replace(decisions=None)):
        assert analyze(key, each).pleonastic == {"false_links": 1, "same_pronoun": 1}


def test_calibration(decided):
    errors = calibration(*decided)
    assert (errors.links, errors.decisions) == pytest.approx(((0.5 + 0.5) / 4, (0.5 + 1.25) / 7))
    with pytest.raises(MissingLayerError, match="no link decisions"):
        calibration(decided[0], decided[0])
