"""A job on its way to the workers, and what they do with it."""

import io
import pickle
import threading
from typing import Any

import numpy as np

import tiekit
from tiekit._core import Combine, Csr
from tiekit._core import graph as kernels
from tiekit.base.jobs import Job
from tiekit.base.run import Run
from tiekit.base.types import Floats, Ints, Nodes


def _rebuild_csr(offsets: Ints, targets: Nodes, values: Floats, directed: bool) -> Csr:
    n, run = len(offsets) - 1, Run(1)
    ends = np.column_stack([np.repeat(np.arange(n, dtype=np.int32), np.diff(offsets)), targets])
    ends = ends if directed else ends[ends[:, 0] <= ends[:, 1]]
    csr = kernels.build_csr(n, ends, np.empty(0), directed, Combine.SUM, run)
    if not len(values):
        return csr
    return kernels.with_edge_values(csr, values, np.arange(csr.num_arcs), run)


class _Pickler(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, Csr):
            return _rebuild_csr, (obj.offsets, obj.targets, obj.values, obj.directed)
        return NotImplemented


def pack(job: Job[Any]) -> bytes:
    """Return a job as bytes."""
    packed = io.BytesIO()
    _Pickler(packed, pickle.HIGHEST_PROTOCOL).dump(job)
    return packed.getvalue()


class Parcel:
    """A packed job, which each worker opens once and shares among its tasks."""

    def __init__(self, packed: bytes, version: str) -> None:
        if version != tiekit.__version__:
            raise ImportError(f"a worker has tiekit {tiekit.__version__}, and the client {version}")
        self._packed = packed
        self._job: Job[Any] | None = None
        self._opening = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Parcel, (self._packed, tiekit.__version__)

    def run(self, first: int, last: int, threads: int) -> Any:
        """Run a range as a Dask task, and stop early if the task is cancelled."""
        import distributed

        worker = distributed.get_worker()
        key = worker.get_current_task()

        def stop_if_cancelled(done: float) -> None:
            if done < 1 and worker.state.tasks[key].state == "cancelled":
                raise InterruptedError("the task was cancelled")

        with self._opening:
            if self._job is None:
                self._job = pickle.loads(self._packed)
        return self._job.run(first, last, Run(threads, stop_if_cancelled))
