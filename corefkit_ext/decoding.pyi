import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Ints = NDArray[np.int32]

class Clashes:
    def __init__(self, referents: NDArray[np.uint8], apart: _Ints, penalty: float) -> None: ...

class Decoder:
    options: _Ints
    shares: _Floats
    linked: NDArray[np.uint8]
    def __init__(self, mentions: int, temperature: float, clashes: Clashes | None = None) -> None: ...
    def decode(self, first: int, starts: NDArray[np.int64], candidates: _Ints, link: _Floats, new: _Floats) -> int: ...

def follow_links(antecedents: _Ints) -> _Ints: ...
