import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]

def slack_margin(
    link: _Floats,
    new: _Floats,
    starts: NDArray[np.int64],
    correct: NDArray[np.uint8],
    costs: tuple[float, float, float],
    link_slopes: _Floats,
    new_slopes: _Floats,
) -> float: ...
def one_best_margin(
    link: _Floats,
    new: _Floats,
    starts: NDArray[np.int64],
    correct: NDArray[np.uint8],
    costs: tuple[float, float, float],
    link_slopes: _Floats,
    new_slopes: _Floats,
) -> float: ...
def softmax_margin(
    link: _Floats,
    new: _Floats,
    starts: NDArray[np.int64],
    correct: NDArray[np.uint8],
    costs: tuple[float, float, float],
    link_slopes: _Floats,
    new_slopes: _Floats,
    floor: float,
) -> float: ...
