"""Confidence bounds on a spread, each wrong with a chance of at most exp(-a)."""

import math

import numpy as np

from tiekit.base.trials import mean_and_stderr
from tiekit.base.types import Ints


def lower_bound(covered: float, a: float) -> float:
    """Return a count that the expected number of covered sets exceeds."""
    return max((math.sqrt(covered + 2 * a / 9) - math.sqrt(a / 2)) ** 2 - a / 18, 0)


def upper_bound(covered: float, a: float) -> float:
    """Return a count that it falls short of."""
    return (math.sqrt(covered + a / 2) + math.sqrt(a / 2)) ** 2


def lower_bound_from_trials(sizes: Ints, least: int, guess: float, a: float) -> float:
    """Return a number that the expected size exceeds, where no size can be below `least`.

    The empirical Bernstein bound (Maurer and Pontil, COLT 2009) needs a range, so the sizes are
    capped, which can only lower their mean. The range then costs about 2% of `guess`, which must
    not depend on the sizes.
    """
    risk, trials = a + math.log(2), len(sizes)
    span = guess * trials / (100 * risk)
    mean, stderr = mean_and_stderr(np.minimum(sizes, least + span))
    return max(mean - stderr * math.sqrt(2 * risk) - 7 * span * risk / (3 * (trials - 1)), least)
