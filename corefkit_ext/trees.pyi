import numpy as np
from numpy.typing import NDArray

_Ints = NDArray[np.int32]

def build_phrases(
    opened: _Ints,
    opens: _Ints,
    closes: _Ints,
    tags: _Ints,
    ranks: _Ints,
    rightmost: NDArray[np.uint8],
    punctuation: NDArray[np.uint8],
    conjunction: int,
) -> tuple[_Ints, _Ints]:
    """Match brackets and find heads.

    ``opened`` has each phrase's label in opening order; ``opens`` and ``closes`` count each token's brackets. A
    phrase's head child has the lowest ``ranks[label, child]``, and ``rightmost[label, child]`` breaks ties. Returns
    five rows (label, start, end, head, parent) and, for each token, the lowest phrase over it that it does not head.
    """

def subtree_bounds(parents: _Ints) -> tuple[_Ints, _Ints]:
    """The start and end of each token's descendants, itself included."""

def outward_tokens(parents: _Ints, weights: _Ints, starts: _Ints, ends: _Ints) -> _Ints:
    """For each span, the heaviest token whose parent lies outside it; ties go to the last."""
