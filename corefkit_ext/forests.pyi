import numpy as np
from numpy.typing import NDArray

def break_cycles(parents: NDArray[np.int32], confidence: NDArray[np.float32]) -> None: ...
