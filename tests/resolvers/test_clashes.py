import numpy as np
import pytest

import corefkit as ck
from corefkit.errors import SettingsError
from corefkit.features import BASIC
from corefkit.resolvers._clashes import clashes
from corefkit_ext.decoding import Decoder
from tests.kernels.arrays import starts_of
from tests.mentions.builders import from_trees
from tests.models import ranker


def chained(*trees, penalty=2):
    """The entities when each mention's one candidate is the mention before it, and outscores "new" by 1."""
    mentions = ck.SyntaxDetector().detect([from_trees(*trees)])
    count = len(mentions)
    decoder = Decoder(count, 1, clashes(mentions, penalty))
    links = np.arange(count - 1, dtype=np.int32), np.ones(count - 1, np.float32)
    decoder.decode(0, starts_of([0] + [1] * (count - 1)), *links, np.zeros(count, np.float32))
    return "".join((" " if linked else " | ") + m.phrase for m, linked in zip(mentions, decoder.linked, strict=True))[
        3:
    ]


@pytest.mark.parametrize(
    ("trees", "entities"),
    [
        (["(NP she/PRP)", "(NP Quill/NNP)", "(NP he/PRP)"], "she Quill | he"),
        (["(NP she/PRP)", "(NP Quill/NNP)", "(NP I/PRP)"], "she Quill I"),
        (["(NP the/DT firm/NN)", "(NP it/PRP)", "(NP they/PRP)"], "the firm it they"),
        (["(NP the/DT oars/NNS)", "(NP he/PRP)"], "the oars | he"),
        (["(NP the/DT aunt/NN)", "(NP he/PRP)"], "the aunt | he"),
        (["(NP his/PRP$ uncle/NN)"], "his | his uncle"),
        (["(S (NP he/PRP) (VP saw/VBD (NP him/PRP)))"], "he | him"),
        (["(S (NP he/PRP) (VP saw/VBD (NP himself/PRP)))"], "he himself"),
    ],
)
def test_a_mention_stays_out_of_an_entity_that_it_clashes_with(trees, entities):
    assert chained(*trees) == entities


def test_a_sure_link_outweighs_a_clash():
    assert chained("(NP she/PRP)", "(NP he/PRP)", penalty=0.5) == "she he"


@pytest.mark.parametrize("penalty", [-1, float("nan"), float("inf")])
def test_the_penalty_is_checked(penalty):
    with pytest.raises(SettingsError, match="clash_penalty"):
        ranker(ck.Linear(), BASIC, clash_penalty=penalty)
