import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.mentions import Tokens
from corefkit.mentions._head_rules import label_code, rule_tables
from corefkit.mentions._trees import parse_trees
from corefkit_ext.trees import build_phrases, outward_tokens, subtree_bounds
from tests.mentions.builders import from_trees

TAGS = st.sampled_from(["NN", "NNP", "DT", "CC", ",", "VBD", "IN", "CD", "JJ", "POS", "PRP"])
LABELS = st.sampled_from(["NP", "VP", "S", "PP", "QP", "FRAG"])
TREES = st.recursive(TAGS, lambda child: st.tuples(LABELS, st.lists(child, min_size=1, max_size=4)), max_leaves=20)


def ints(*values):
    return np.array(values, np.int32)


def bracketed(tree):
    return f"w/{tree}" if isinstance(tree, str) else f"({tree[0]} {' '.join(map(bracketed, tree[1]))})"


def twin_head(tree, parents):
    """The head of a nested tree, noting each token's parent on the way."""
    if isinstance(tree, str):
        parents.append(-1)
        return len(parents) - 1
    ranks, rightmost, punctuation, conjunction = rule_tables()
    label, children = label_code(tree[0]), tree[1]
    heads = [twin_head(child, parents) for child in children]
    codes = [label_code(child if isinstance(child, str) else child[0]) for child in children]
    best = min(range(len(codes)), key=lambda k: (ranks[label, codes[k]], -k if rightmost[label, codes[k]] else k))
    if best >= 2 and codes[best - 1] == conjunction and not punctuation[codes[best - 2]]:
        best -= 2
    for head in set(heads) - {heads[best]}:
        parents[head] = heads[best]
    return heads[best]


@given(st.lists(TREES, min_size=1, max_size=3))
def test_heads_match_a_recursive_walk(trees):
    parents = []
    for tree in trees:
        twin_head(tree, parents)
    assert parse_trees(Tokens.of([from_trees(*map(bracketed, trees))])).token_parents.tolist() == parents


@given(st.data(), st.permutations(range(9)))
def test_subtrees_and_outward_tokens_match_plain_loops(data, order):
    parents = [-1] * len(order)
    for k, token in enumerate(order):
        parents[token] = data.draw(st.sampled_from([-1, *order[:k]]))
    below = [{token} for token in range(len(order))]
    for token in reversed(order):
        if parents[token] >= 0:
            below[parents[token]] |= below[token]
    starts, ends = subtree_bounds(ints(*parents))
    assert list(zip(starts, ends, strict=True)) == [(min(tokens), max(tokens) + 1) for tokens in below]
    weights = [token % 3 for token in order]
    outward = [token for token in range(2, 7) if not 2 <= parents[token] < 7]
    expected = max(outward, key=lambda token: (weights[token], token))
    assert outward_tokens(ints(*parents), ints(*weights), ints(2), ints(7)).tolist() == [expected]


def test_kernels_refuse_what_would_leave_their_arrays():
    with pytest.raises(ValueError, match="parents"):
        subtree_bounds(ints(5))
    with pytest.raises(ValueError, match="span ends"):
        outward_tokens(ints(-1), ints(0), ints(0), ints(2))
    with pytest.raises(ValueError, match="depth"):
        build_phrases(ints(0), ints(0, 1), ints(1, 0), ints(0, 0), *rule_tables())
