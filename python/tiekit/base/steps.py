"""Cutting long work into steps. NumPy hears Ctrl-C only between calls."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

#: NumPy is soon done with so many cells of a table.
CELLS_AT_ONCE = 2**18


def slices(count: int, size: int) -> list[slice]:
    """Return `count` items in runs of `size`."""
    return [slice(first, first + size) for first in range(0, count, size)]


def row_slices(count: int, width: int = 1, cells: int | None = None) -> list[slice]:
    """Return the rows of a table in runs of about so many cells."""
    return slices(count, max((cells or CELLS_AT_ONCE) // max(width, 1), 1))


def interruptible(call: Callable[[], T], cells: int) -> T:
    """Wait for a call that cannot be cut up, but releases the GIL, on a table of so many cells.

    After Ctrl-C it runs on to its end, unseen, so it must work on arrays of its own.
    """
    if cells <= CELLS_AT_ONCE:
        return call()
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    try:
        outcome = pool.submit(call)
        # A signal that reaches another thread would not end a wait without a limit.
        while not wait([outcome], 0.05).done:
            pass
        return outcome.result()
    finally:
        pool.shutdown(wait=False)
