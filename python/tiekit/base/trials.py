"""Counts of random trials, and the estimates that come from them."""

import math
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.types import Array

#: Kernels count trials in 32 bits.
MAX_TRIALS = 2**31 - 1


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
