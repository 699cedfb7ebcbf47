import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Ints = NDArray[np.int32]

def sum_rows(weights: _Floats, ids: _Ints, out: _Floats) -> None: ...
def scatter_rows(ids: _Ints, slopes: _Floats) -> tuple[NDArray[np.int64], _Floats]: ...
def tanh(values: _Floats) -> _Floats: ...
def offset_scores(
    rows: _Floats, offsets: _Floats, starts: NDArray[np.int64], output: _Floats, out: _Floats
) -> None: ...
def aligned_zeros(rows: int, width: int) -> _Floats: ...

class PairLayer:
    def __init__(
        self,
        anaphors: _Floats,
        antecedents: _Floats,
        weights: _Floats,
        starts: NDArray[np.int64],
        candidates: _Ints,
        bundle_of: _Ints,
        bundle_starts: _Ints,
        bundle_ids: _Ints,
    ) -> None: ...
    def scores(self, anaphors: NDArray[np.int64], output: _Floats, out: _Floats) -> None: ...
    def activations(self, first: int, last: int) -> _Floats: ...
