import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Ints = NDArray[np.int32]

MAX_PREFIXES: int

class Cells:
    def __init__(
        self,
        width: int,
        offsets: tuple[int, int, int, int, int],
        slots: _Ints,
        mentions: _Ints,
        antecedents: _Ints,
        prefixes: _Ints,
        antecedent_prefixes: _Ints,
        starts: NDArray[np.int64],
        candidates: _Ints,
        bundle_of: _Ints,
        bundle_starts: _Ints,
        bundle_ids: _Ints,
    ) -> None: ...
    def scores(self, weights: _Floats) -> tuple[_Floats, _Floats]: ...
    def gradient(
        self, link_slopes: _Floats, new_slopes: _Floats, slots: _Ints, used: int
    ) -> tuple[NDArray[np.int64], _Floats, int]: ...
