"""Handing out ranges to Dask workers, and merging what comes back in order."""

import contextlib
import itertools
import warnings
from typing import Any, Self

import tiekit
from tiekit.base import checks
from tiekit.base.jobs import Job, Part
from tiekit.base.looping import in_steps
from tiekit.base.run import Run
from tiekit.distributed.parcel import Parcel, pack

# Enough that the last task, or one lost with its worker, is a small share of the whole.
TASKS_PER_THREAD = 8
PARTS_HELD = 16
SECONDS_BETWEEN_REPORTS = 0.1


class Cluster:
    """One call's use of a client. Leaving it cancels whatever is still running."""

    def __init__(self, client: Any, threads: int) -> None:
        self._dask = checks.require("distributed", "distributed")
        if not isinstance(client, self._dask.Client):
            raise TypeError(
                f"client must be a dask.distributed.Client, not {type(client).__name__}"
            )
        self._client = client
        self._threads = threads
        self._sent: tuple[Job[Any], Any] | None = None
        self._tasks: list[Any] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._client.cancel([*self._tasks, *(self._sent or ())[1:]])

    def run_range(self, job: Job[Part], first: int, last: int, run: Run) -> Part:
        """Return ``job.run(first, last, run)``."""
        slots = sum(self._client.nthreads().values())
        if slots == 0:
            raise ValueError("the cluster has no workers; wait with client.wait_for_workers(1)")
        count = max(min(last - first, slots * TASKS_PER_THREAD), 1)
        bounds = [first + (last - first) * i // count for i in range(count + 1)]
        parcel = self._parcel_of(job)
        self._tasks = [
            self._client.submit(Parcel.run, parcel, *ends, self._threads, pure=False, priority=-i)
            for i, ends in enumerate(itertools.pairwise(bounds))
        ]
        parts: list[Part] = []
        with in_steps(run):
            while self._tasks:
                ready = sum(1 for _ in itertools.takewhile(lambda t: t.done(), self._tasks))
                if ready:
                    parts += self._client.gather(self._tasks[:ready])
                    del self._tasks[:ready]
                    parts = [job.merge(parts)] if len(parts) > PARTS_HELD else parts
                else:
                    with contextlib.suppress(TimeoutError):
                        self._dask.wait(self._tasks[0], timeout=SECONDS_BETWEEN_REPORTS)
                run.report(1 - len(self._tasks) / count)
        return job.merge(parts)

    def _parcel_of(self, job: Job[Any]) -> Any:
        if self._sent is None or self._sent[0] is not job:
            # As a task's result, not scattered: the scheduler can then make it again if every
            # worker that holds it dies. Dask warns of the size, which is the point here.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                parcel = self._client.submit(Parcel, pack(job), tiekit.__version__, pure=False)
            self._sent = job, parcel
        return self._sent[1]
