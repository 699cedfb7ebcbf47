import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]

def adagrad(
    weights: _Floats,
    squares: _Floats,
    moved: _Floats | None,
    rows: NDArray[np.int64],
    values: _Floats,
    rate: float,
    l1: float,
    age: float,
) -> None: ...
def descend(
    weights: _Floats, moved: _Floats | None, rows: NDArray[np.int64], values: _Floats, step: float, age: float
) -> None: ...
