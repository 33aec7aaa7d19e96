"""Cutting long work into steps. NumPy hears Ctrl-C only between calls."""

#: NumPy is soon done with so many cells of a table.
CELLS_AT_ONCE = 2**18


def slices(count: int, size: int) -> list[slice]:
    """Return `count` items in runs of `size`."""
    return [slice(first, first + size) for first in range(0, count, size)]


def row_slices(count: int, width: int = 1, cells: int | None = None) -> list[slice]:
    """Return the rows of a table in runs of about so many cells."""
    return slices(count, max((cells or CELLS_AT_ONCE) // max(width, 1), 1))
