import numpy as np
from numpy.typing import NDArray

_Ints = NDArray[np.int32]

class Term: ...

class ColumnTerm(Term):
    def __init__(self, mine: _Ints, theirs: _Ints) -> None: ...

class OfAnaphor(ColumnTerm):
    def __init__(self, codes: _Ints) -> None: ...

class OfAntecedent(Term):
    def __init__(self, codes: _Ints) -> None: ...

class Same(ColumnTerm): ...

class MatchRank(ColumnTerm):
    def __init__(self, codes: _Ints, occurrence: _Ints, cap: int) -> None: ...

class Distance(ColumnTerm):
    def __init__(self, positions: _Ints, bins: _Ints) -> None: ...

class Nested(Term):
    def __init__(self, start: _Ints, end: _Ints) -> None: ...

class Given(Term):
    def __init__(self, row: int) -> None: ...

class Sequences:
    def __init__(
        self, items: NDArray[np.uint32], start: NDArray[np.int64], end: NDArray[np.int64], ordered: bool
    ) -> None: ...

class Contains(ColumnTerm):
    def __init__(self, mine: _Ints, theirs: _Ints, strings: Sequences, reverse: bool) -> None: ...

class Overlap(Term):
    def __init__(self, sets: Sequences) -> None: ...
