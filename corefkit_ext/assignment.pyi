import numpy as np
from numpy.typing import ArrayLike, NDArray

def best_matching(rows: ArrayLike, columns: ArrayLike, weights: ArrayLike) -> NDArray[np.int64]: ...
