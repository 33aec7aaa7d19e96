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
    succeeded = False
    try:
        yield Run(outer.threads), outer.report
        succeeded = True
    finally:
        outer.finish(succeeded)
