"""Progress for work whose outer loop is Python."""

import contextlib
from collections.abc import Callable, Iterator

from tiekit.base.run import Run
from tiekit.base.types import Progress


@contextlib.contextmanager
def looping(
    threads: int | None, progress: Progress, title: str
) -> Iterator[tuple[Run, Callable[[float], None]]]:
    """Yield a silent Run for the kernels inside a loop, and the loop's own report function."""
    outer = Run(threads, progress, title)
    with in_steps(outer) as silent:
        yield silent, outer.report


@contextlib.contextmanager
def in_steps(outer: Run) -> Iterator[Run]:
    """Yield a silent Run for the kernels of a loop that reports to `outer`, and then finish it."""
    succeeded = False
    try:
        yield Run(outer.threads)
        succeeded = True
    finally:
        outer.finish(succeeded)
