"""The degree distribution, and whether it follows a power law."""

import dataclasses
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import overview as kernels
from tiekit._core.structure import count_degrees
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.result import Result, TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Direction, Floats, Ints, Progress
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.structure.degree import counted_arcs, degree

# The law's first values are drawn from their exact chances, and the rest from the continuous law.
_EXACT_VALUES = 512
_SAMPLES_AT_ONCE = 100


class DegreeDistribution(TableResult):
    """For each degree that occurs: its nodes, their share, and the share with that or more."""

    degree: Ints
    count: Ints
    share: Floats
    at_least: Floats


class LawComparison(TableResult):
    """Other laws against the power law, on the same tail.

    Attributes
    ----------
    law : numpy.ndarray
    log_ratio : numpy.ndarray
        The power law's log-likelihood less the other's: above 0 favours the power law.
    p_value : numpy.ndarray
        The chance of so large a ratio if neither were better. Trust the sign only below 0.1.
    """

    law: Array
    log_ratio: Floats
    p_value: Floats


class PowerLaw(Result):
    """A fit of p(x) ~ x^-alpha to the values from `xmin` on.

    Attributes
    ----------
    alpha, standard_error : float
    xmin, tail_size : int
    ks_distance : float
        The largest gap between the tail's distribution function and the law's.
    p_value : float
        The share of samples from the law that fit as badly; 0.1 or less rejects it. NaN if no
        samples were drawn.
    values, counts : numpy.ndarray
        The tail's distinct values, and how often each occurs.
    """

    alpha: float
    standard_error: float
    xmin: int
    tail_size: int
    ks_distance: float
    p_value: float
    values: Floats = dataclasses.field(repr=False)
    counts: Floats = dataclasses.field(repr=False)

    def compare(self) -> LawComparison:
        """Fit a geometric, a Poisson and a log-normal law to the same tail, and test each."""
        ours = kernels.power_law_log_chances(self.values, self.alpha, self.xmin, Run(1))
        gains = np.array(
            [ours - law(self.values, self.counts, self.xmin) for law in _LAWS.values()]
        )
        ratios = gains @ self.counts
        spread = np.sqrt(np.square(gains - ratios[:, None] / self.tail_size) @ self.counts)
        p_values = [
            math.erfc(abs(ratio) / (math.sqrt(2) * sigma)) if sigma > 0 else 1.0
            for ratio, sigma in zip(ratios, spread, strict=True)
        ]
        return LawComparison(np.array(list(_LAWS), dtype=object), ratios, np.array(p_values))


def ties_per_node(g: Graph, direction: Direction = "all") -> Ints:
    """Return each node's degree without its self-loop."""
    csr = gate.as_csr(g, loops=False)
    return count_degrees(csr, counted_arcs("direction", direction), False, Run())


def degree_distribution(g: Graph, *, direction: Direction = "all") -> DegreeDistribution:
    """Return how many nodes have each :func:`degree`.

    Parameters
    ----------
    g : Graph
    direction : {"all", "in", "out"}

    Examples
    --------
    >>> tk.degree_distribution(tk.Graph.from_edges([(0, 1), (0, 2), (0, 3)]))
    degree  count  share  at_least
         1      3   0.75         1
         3      1   0.25      0.25
    """
    counts = np.bincount(degree(g, direction=direction))
    degrees = np.flatnonzero(counts)
    counts, n = counts[degrees], g.num_nodes
    return DegreeDistribution(degrees, counts, counts / n, np.cumsum(counts[::-1])[::-1] / n)


def power_law(
    data: Any,
    *,
    xmin: int | None = None,
    direction: Direction = "all",
    samples: int = 0,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> PowerLaw:
    """Fit a discrete power law by maximum likelihood, and test it [1]_.

    Parameters
    ----------
    data : Graph or array
        A graph's degrees, without self-loops, or any whole numbers. Zeros are dropped.
    xmin : int, optional
        Where the law begins. By default the value, of those that leave ten points or more, from
        which it fits best.
    direction : {"all", "in", "out"}
        Which degrees of a directed graph.
    samples : int
        How many synthetic samples to refit for the p-value; 2,500 give it to about 0.01.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    PowerLaw
        Its ``compare()`` tests other laws.

    References
    ----------
    .. [1] A. Clauset, C. R. Shalizi and M. E. J. Newman, "Power-law distributions in empirical
       data", SIAM Review 51(4), 2009.

    Examples
    --------
    >>> fit = tk.power_law(np.random.default_rng(0).zipf(2.5, 50_000), samples=100, seed=0)
    >>> round(fit.alpha, 1), fit.p_value > 0.1
    (2.5, True)
    """
    values, counts = _histogram(data, direction)
    fixed = 0 if xmin is None else checks.integer("xmin", xmin, 1)
    samples, bits = checks.integer("samples", samples), checks.seed_bits(seed)
    bounds = np.array([0, len(values)])
    alpha, start, size, gap = kernels.fit_power_laws(
        values, counts, bounds, fixed, Run(threads)
    ).tolist()
    if math.isnan(alpha):
        least = f"from xmin={fixed} on" if fixed else "among ten or more above zero"
        raise ValueError(f"a power law needs at least two different values {least}")
    tail = values >= start
    error = (alpha - 1) / math.sqrt(size)
    fit = PowerLaw(alpha, error, int(start), int(size), gap, math.nan, values[tail], counts[tail])
    with looping(threads, progress, "power law") as (run, report):
        if not samples:
            return fit
        rng, as_bad = np.random.default_rng(bits), 0
        for done in range(0, samples, _SAMPLES_AT_ONCE):
            count = min(_SAMPLES_AT_ONCE, samples - done)
            drawn = _synthetic(fit, values[~tail], counts[~tail], count, rng)
            gaps = kernels.fit_power_laws(*drawn, fixed, run)[3::4]
            as_bad += int((gaps >= gap).sum())
            report((done + count) / samples)
    return dataclasses.replace(fit, p_value=as_bad / samples)


def _histogram(data: Any, direction: Direction) -> tuple[Floats, Floats]:
    """Return the distinct values above zero, and their counts."""
    if isinstance(data, Graph):
        data = ties_per_node(data, direction)
    given = numbers("data", data)
    if given.ndim != 1:
        raise ValueError("data must be a Graph or a flat list of whole numbers")
    values, counts = np.unique(given, return_counts=True)
    bad = ~((values >= 0) & (values < 2**53) & (values == np.floor(values)))
    if bad.any():
        raise ValueError(f"data must be whole numbers, none negative, but holds {values[bad][0]}")
    return values[values > 0], counts[values > 0].astype(np.float64)


def _synthetic(
    fit: PowerLaw, below: Floats, below_counts: Floats, count: int, rng: np.random.Generator
) -> tuple[Floats, Floats, Ints]:
    """Return histograms that follow the data below xmin and the law from there on."""
    size = int(below_counts.sum()) + fit.tail_size
    near = fit.xmin + np.arange(_EXACT_VALUES, dtype=np.float64)
    chances = np.exp(kernels.power_law_log_chances(near, fit.alpha, fit.xmin, Run(1)))
    shares = np.concatenate([below_counts, chances * fit.tail_size * (1 - 1e-12), [0]]) / size
    table = rng.multinomial(size, shares, count)
    listed = np.concatenate([below, near])
    values, counts = [], []
    for row in table:
        growth = np.minimum(rng.exponential(1 / (fit.alpha - 1), row[-1]), 300)
        far = np.unique(np.floor((near[-1] + 0.5) * np.exp(growth) + 0.5), return_counts=True)
        seen = np.flatnonzero(row[:-1])
        values.append(np.concatenate([listed[seen], far[0]]))
        counts.append(np.concatenate([row[seen], far[1]]))
    return np.concatenate(values), np.concatenate(counts), np.cumsum([0, *map(len, values)])


def _geometric(values: Floats, counts: Floats, xmin: int) -> Floats:
    mean = float(np.average(values - xmin, weights=counts))
    return -(values - xmin) * math.log1p(1 / mean) - math.log1p(mean)


def _poisson(values: Floats, counts: Floats, xmin: int) -> Floats:
    from scipy.special import gammainc, gammaln, hyp1f1

    def log_chances(parameters: Floats) -> Floats:
        log_rate = parameters[0]
        rate = math.exp(min(log_rate, 100))
        # The log of the sum of rate^x / x! from xmin on, in the form that keeps its digits.
        if rate < xmin:
            whole = xmin * log_rate - gammaln(xmin + 1) + np.log(hyp1f1(1, xmin + 1, rate))
        else:
            whole = rate + np.log(gammainc(xmin, rate))
        return np.asarray(values * log_rate - gammaln(values + 1) - whole)

    return _likeliest(log_chances, [math.log(np.average(values, weights=counts))], counts)


def _lognormal(values: Floats, counts: Floats, xmin: int) -> Floats:
    from scipy.special import log_ndtr

    def log_chances(parameters: Floats) -> Floats:
        # A value stands for all that round to it. The law nears a power law as sigma grows, and
        # `slope` keeps that ridge straight.
        slope, sigma = parameters[0], math.exp(min(max(parameters[1], -20), 5))

        def log_above(x: Any) -> Floats:
            return np.asarray(log_ndtr(-np.log(x / (xmin - 0.5)) / sigma - slope * sigma))

        low, high = log_above(values - 0.5), log_above(values + 0.5)
        return low + np.log(np.maximum(-np.expm1(high - low), 1e-300)) - log_above(xmin - 0.5)

    logs = np.log(values / (xmin - 0.5))
    mean = np.average(logs, weights=counts)
    variance = np.average(np.square(logs - mean), weights=counts)
    return _likeliest(log_chances, [-mean / variance, math.log(variance) / 2], counts)


def _likeliest(log_chances: Callable[[Floats], Floats], start: list[Any], counts: Floats) -> Floats:
    from scipy.optimize import minimize

    def loss(parameters: Floats, *_: Any, **__: Any) -> float:
        return -float(log_chances(parameters) @ counts)

    return log_chances(minimize(loss, start, method="Nelder-Mead").x)


_LAWS = {"geometric": _geometric, "Poisson": _poisson, "log-normal": _lognormal}
