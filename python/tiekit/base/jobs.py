"""Work that can be cut into ranges of sources or trials, and run here or on a cluster."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

from tiekit.base.run import Run

Part = TypeVar("Part")


class Job(Protocol[Part]):
    """Numbered items of work whose ranges merge to the same bits, however they are cut.

    Jobs and parts can be pickled, given a way to pickle a Csr.
    """

    def run(self, first: int, last: int, run: Run) -> Part:
        """Return the outcome of items `first` to ``last - 1``."""

    def merge(self, parts: Sequence[Part]) -> Part:
        """Return the outcome of consecutive ranges, given in order, as that of one."""


#: While set, ranges go to this function instead of running in this process.
ELSEWHERE: ContextVar[Callable[[Any, int, int, Run], Any]] = ContextVar("elsewhere")


def run_range(job: Job[Part], first: int, last: int, run: Run) -> Part:
    """Return ``job.run(first, last, run)``, from wherever this call's work goes."""
    elsewhere = ELSEWHERE.get(None)
    part: Part = elsewhere(job, first, last, run) if elsewhere else job.run(first, last, run)
    return part
