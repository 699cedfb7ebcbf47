import pytest

from corefkit.errors import MissingLayerError
from corefkit.mentions import coverage, match_shares, rank_distribution, rank_transitions, singleton_shares
from tests.mentions.builders import from_trees, whole

EXAMPLES = [
    (1, "harbour/NN pilot/NN Ines/NNP Duarte/NNP", (2, 4, "PERSON")),
    (1, "sunny/JJ Lisbon/NNP", (1, 2, "GPE")),
    (2, "Ines/NNP Duarte/NNP 's/POS", (0, 2, "PERSON")),
    (2, "the/DT Red/NNP Sea/NNP", (0, 3, "LOC")),
    (3, "a/DT rusty/JJ anchor/NN", None),
    (3, "old/JJ charts/NNS", None),
    (4, "an/DT anchor/NN", None),
    (4, "charts/NNS", None),
    (5, "the/DT rusty/JJ anchor/NN", None),
    (5, "her/PRP$ boat/NN", None),
    (6, "the/DT anchor/NN", None),
    (6, "the/DT pilot/NN 's/POS", None),
    (7, "Duarte/NNP", (0, 1, "PERSON")),
    (7, "the/DT Tagus/NNP", None),
    (8, "(NP those/DT) (PP on/IN (NP deck/NN))", None),
    (8, "(NP that/DT) (SBAR which/WDT floats/VBZ)", None),
    (9, "(NP these/DT) (PP on/IN (NP deck/NN))", None),
    (9, "(NP this/DT) (ADVP here/RB)", None),
    (10, "that/DT boat/NN", None),
    (10, "those/DT old/JJ charts/NNS", None),
    (11, "these/DT charts/NNS", None),
    (11, "this/DT Friday/NNP", (0, 2, "DATE")),
    (12, "that/DT", None),
    (12, "Those/DT", None),
    (13, "this/DT", None),
    (13, "these/DT", None),
    (14, "she/PRP", None),
    (14, "their/PRP$", None),
]
PILOT = from_trees(
    "(S (NP Harbour/NN pilot/NN Ines/NNP Duarte/NNP) (VP moored/VBD (NP her/PRP$ launch/NN)"
    " (SBAR before/IN (S (NP she/PRP) (VP slept/VBD)))))",
    named_entities=[(2, 4, "PERSON")],
    clusters=[[(0, 4), (5, 6), (8, 9)]],
)


@pytest.mark.parametrize(("rank", "tokens", "entity"), EXAMPLES)
def test_ranks(rank, tokens, entity):
    assert whole(tokens, entity).accessibility == rank


def test_a_modified_name_reduces_to_pronouns():
    transitions = rank_transitions([PILOT])
    assert transitions.counts == {(1, 14): 2, (14, 14): 1}
    assert transitions.shares == {(1, 14): 1, (14, 14): 1}
    assert transitions.initial == {1: 1}


def test_a_mention_has_at_most_three_antecedents():
    document = from_trees(*["(NP it/PRP)"] * 5, clusters=[[(k, k + 1) for k in range(5)]])
    assert rank_transitions([document]).counts == {(14, 14): 1 + 2 + 3 + 3}


def test_shares_of_ranks_and_singletons():
    assert {rank: share for rank, share in rank_distribution([PILOT]).items() if share} == {1: 0.25, 5: 0.25, 14: 0.5}
    assert singleton_shares([PILOT]) == {1: 0, 5: 1, 14: 0}
    with pytest.raises(MissingLayerError, match="coreference"):
        singleton_shares([PILOT.replace(clusters=None)])


def test_match_shares():
    trees = ["(NP the/DT boat/NN)", "(NP The/DT boat/NN)", "(NP the/DT boat/NN 's/POS)"]
    document = from_trees(*trees, clusters=[[(0, 2), (2, 4), (4, 7)]])
    assert match_shares([document]) == {6: (3, 1, 1 / 3)}


def test_coverage():
    found = coverage([PILOT.replace(clusters=[[(0, 4), (4, 5)]])])
    assert (found, found.recall) == ((2, 4, 1), 0.5)
