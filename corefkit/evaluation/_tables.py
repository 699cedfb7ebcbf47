"""Plain-text tables."""

from collections.abc import Sequence

from corefkit._terminal import printable

Row = Sequence[str | int | float]


def cell(value: str | int | float) -> str:
    """A value on one line, with two decimals if it is a measure rather than a count."""
    return f"{value:.2f}" if isinstance(value, float) else " ".join(printable(str(value)).split())


def table(rows: Sequence[Row]) -> str:
    """Rows of one length in columns, the first aligned left and the others right."""
    cells = [[cell(value) for value in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    return "\n".join("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in cells)
