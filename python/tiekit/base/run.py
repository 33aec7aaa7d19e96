"""The threads and progress of one call, as kernels take them."""

import sys
import time
from typing import TYPE_CHECKING

from tiekit.base.checks import integer
from tiekit.base.machine import MAX_THREADS, default_threads
from tiekit.base.types import Progress

if TYPE_CHECKING:
    import rich.progress

SECONDS_BEFORE_BAR = 2.0


class Run:
    """The last argument of every kernel. A call that runs several kernels can reuse one."""

    __slots__ = ("_bar", "_progress", "_started", "_title", "threads")

    def __init__(
        self, threads: int | None = None, progress: Progress = False, title: str = ""
    ) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise ValueError(f"progress must be True, False or a function, not {progress!r}")
        self.threads = (
            default_threads() if threads is None else integer("threads", threads, 1, MAX_THREADS)
        )
        self._progress = progress
        self._title = title
        self._started = time.monotonic()
        self._bar: rich.progress.Progress | None = None

    def report(self, done: float) -> None:
        """Take the share of the work that is done."""
        if callable(self._progress):
            self._progress(done)
            return
        if self._bar is None and self._wants_bar():
            self._bar = _start_bar(self._title)
        if self._bar is not None:
            total = 1.0 if done else None
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, refresh=True)

    def finish(self, succeeded: bool) -> None:
        """Take the news that a kernel has ended."""
        if self._bar is not None:
            self._bar.stop()
            self._bar = None
        elif succeeded and callable(self._progress):
            self._progress(1.0)

    def _wants_bar(self) -> bool:
        if self._progress is not None:
            return bool(self._progress)
        if time.monotonic() - self._started < SECONDS_BEFORE_BAR:
            return False
        return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def _start_bar(title: str) -> "rich.progress.Progress":
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    bar = rich.progress.Progress(
        console=console,
        auto_refresh=False,
        # Off a terminal nothing is redrawn, so the last state is all there is to show.
        transient=console.is_terminal or console.is_jupyter,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(title, total=None)
    bar.start()
    return bar
