"""Cutting long work into steps. NumPy hears Ctrl-C only between calls."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from tiekit.base.types import Array

T = TypeVar("T")

#: NumPy is soon done with so many cells of a table.
CELLS_AT_ONCE = 2**18


def slices(count: int, size: int) -> list[slice]:
    """Return `count` items in runs of `size`."""
    return [slice(first, first + size) for first in range(0, count, size)]


def row_slices(count: int, width: int = 1, cells: int | None = None) -> list[slice]:
    """Return the rows of a table in runs of about so many cells."""
    return slices(count, max((cells or CELLS_AT_ONCE) // max(width, 1), 1))


def end_to_end(parts: Sequence[Array]) -> Array:
    """Return one or more arrays as one."""
    return interruptible(lambda: np.concatenate(parts), sum(part.size for part in parts))


def interruptible(call: Callable[[], T], cells: int) -> T:
    """Wait for a call that cannot be cut up, but releases the GIL, on a table of so many cells.

    After Ctrl-C it runs on, unseen, to its next line of Python. So it must change nothing that
    outlives it.
    """
    return call() if cells <= CELLS_AT_ONCE else kept_aside(call, cells)()


def kept_aside(make: Callable[[], T], cells: int) -> Callable[[], T]:
    """Like `interruptible`, for a result that its own thread must free. Return its getter."""
    # Only the main thread hears signals.
    if cells <= CELLS_AT_ONCE or threading.current_thread() is not threading.main_thread():
        made = make()
        return lambda: made
    from tiekit.base.aside import Aside

    return Aside(make).result
