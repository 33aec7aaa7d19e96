"""Work made of numbered random trials, and the estimates that come from it."""

import math
from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

import numpy as np

from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array

Part = TypeVar("Part")

#: Kernels count trials in 32 bits.
MAX_TRIALS = 2**31 - 1


class Trials(Protocol[Part]):
    """A job whose trials can run in any ranges, anywhere, and merge to the same bits.

    Parts can be pickled. A job cannot: each process makes its own, from the graph and the same
    arguments, a fixed seed among them.
    """

    def run(self, first: int, last: int, run: Run) -> Part:
        """Return the outcome of trials `first` to ``last - 1``."""

    def merge(self, parts: Sequence[Part]) -> Part:
        """Return the outcome of consecutive ranges, given in order, as that of one."""


def trial_count(trials: Any, bytes_each: int, name: str = "trials") -> int:
    """Check a number of trials, and that their results can be held."""
    count = checks.integer(name, trials, 1, MAX_TRIALS)
    if count * bytes_each > 2**24:
        checks.fits_in_memory(count * bytes_each, f"{count:,} {name}", f"ask for fewer {name}")
    return count


def mean_and_stderr(values: Array) -> tuple[float, float]:
    """Return a sample's mean and that mean's standard error; NaN where there are too few values."""
    count = len(values)
    mean = float(values.sum()) / count if count else math.nan
    if count < 2:
        return mean, math.nan
    return mean, math.sqrt(float(np.square(values - mean).sum()) / (count - 1) / count)


def share_stderr(share: Any, trials: int) -> Any:
    """Return the standard error of the share of the trials in which something happened."""
    return np.sqrt(share * (1 - share) / (trials - 1 if trials > 1 else math.nan))
