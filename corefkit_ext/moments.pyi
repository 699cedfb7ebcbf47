import numpy as np
from numpy.typing import NDArray

def adam(
    weights: NDArray[np.float32],
    means: NDArray[np.float32],
    squares: NDArray[np.float32],
    rows: NDArray[np.int64],
    values: NDArray[np.float32],
    rate: float,
    momentum: float,
    memory: float,
    shrink: float,
) -> None: ...
