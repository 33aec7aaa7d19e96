"""Fitting the actor-oriented model by the method of moments, with Robbins-Monro steps."""

import itertools
import math
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from tiekit._core import ConvergenceError, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import models as kernels
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.run import Run
from tiekit.base.types import Floats, Progress
from tiekit.graph import Graph
from tiekit.models.actor_simulation import arcs_of, effect_model
from tiekit.models.estimates import DegenerateModelError, Estimates, whitening
from tiekit.models.inputs import aligned
from tiekit.models.terms import Covariates, Formula, Model

ATTEMPTS = 5
STAGES = 4
LOW_JACCARD = 0.3
# A rate this many times its first guess has wiped out all trace of the earlier wave.
RUNAWAY_RATE = 30
_STUCK = "these effects cannot be estimated, because they are collinear or never vary: {}"


class ActorFit(Estimates):
    """A fitted actor-oriented model.

    Attributes
    ----------
    terms : list of str
        "rate 1", "rate 2" ... for the periods between waves, then the effects.
    coefficients, standard_errors, p_values, covariance : numpy.ndarray
        A rate is the turns an actor gets in its period.
    t_ratios : numpy.ndarray
        How many standard deviations each simulated statistic lies from the observed; all below 0.1.
    jaccard : numpy.ndarray
        For each period, the ties in both waves as a share of those in either.
    """

    t_ratios: Floats
    jaccard: Floats

    def _heading(self) -> str:
        return "Actor-oriented model by the method of moments"


class _Moments:
    """Simulated statistics minus observed ones: each period's changed arcs, then the effects."""

    def __init__(
        self, waves: list[Csr], model: Model, changed: Floats, seed: int, run: Run
    ) -> None:
        self.periods = len(changed)
        self.names = [f"rate {p + 1}" for p in range(self.periods)] + model.names
        self._starts, self._effects = waves[:-1], model.for_kernel()
        self._seed, self._run, self._drawn = seed, run, 0
        totals = sum(kernels.actor_statistics(wave, self._effects, run) for wave in waves[1:])
        self._target = np.append(changed, totals)
        effects = range(self.periods, len(self.names))
        self._columns = [np.array([period, *effects]) for period in range(self.periods)]

    def _by_period(self, theta: Floats, runs: int) -> Iterable[tuple[Any, Floats]]:
        for period, start in enumerate(self._starts):
            settings = theta[self.periods :], theta[period], self._drawn, runs, self._seed
            table = kernels.actor_moments(start, self._effects, *settings, self._run)
            self._drawn += runs
            yield self._columns[period], table.reshape(runs, 2, -1)

    def deviation(self, theta: Floats) -> Floats:
        """Simulate once."""
        deviation = -self._target
        for columns, table in self._by_period(theta, 1):
            deviation[columns] += table[0, 0]
        return deviation

    def survey(self, theta: Floats, runs: int) -> tuple[Floats, Floats]:
        """Return many deviations, and the derivative of their mean by the score function."""
        deviations = np.tile(-self._target, (runs, 1))
        derivative = np.zeros((len(theta), len(theta)))
        for columns, table in self._by_period(theta, runs):
            statistics, scores = table[:, 0], table[:, 1]
            deviations[:, columns] += statistics
            derivative[np.ix_(columns, columns)] += (statistics - statistics.mean(0)).T @ scores
        whitening(deviations - deviations[0], self.names, _STUCK)
        return deviations, derivative / (runs - 1)


def actor_model(
    waves: Iterable[Graph],
    effects: Formula = ("outdegree", "reciprocity"),
    *,
    covariates: Covariates = None,
    draws: int = 1000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> ActorFit:
    """Fit a stochastic actor-oriented model [1]_ to a network observed several times.

    Parameters
    ----------
    waves : list of Graph
        Two or more directed graphs on the same nodes, in time order. Node columns are read from
        the first. Weights and self-loops are ignored.
    effects : list of str, or str joined by "+"
        ``outdegree``, ``reciprocity``, ``transitive_triplets``, ``three_cycles``, ``popularity``,
        ``activity``; for a node column x, ``ego(x)``, ``alter(x)``, ``same(x)``,
        ``similarity(x)``; and ``dyadic(name)``. Numeric covariates are centred.
    covariates : dict, optional
        For ``dyadic``: by name, an n x n matrix in node order, or a Graph or data frame.
    draws : int
        The simulations that check convergence and give the standard errors.
    seed, threads, progress
        See :mod:`tiekit`.

    Raises
    ------
    DegenerateModelError
        If effects are collinear, or an estimate is infinite.
    tiekit.ConvergenceError
        If five attempts leave a t-ratio above 0.1.

    References
    ----------
    .. [1] T. A. B. Snijders, "The statistical evaluation of social network dynamics", Sociological
       Methodology 31, 361-395, 2001.

    Examples
    --------
    >>> before = tk.generate.erdos_renyi(20, 0.2, directed=True, seed=0)
    >>> after = tk.models.actor_simulate(before, ["outdegree"], [-1], rate=2, seed=0)
    >>> tk.models.actor_model([before, after], ["outdegree"], seed=0).terms
    ['rate 1', 'outdegree']
    """
    graphs = aligned(waves, "waves", 2)
    csrs, model = [arcs_of(g) for g in graphs], effect_model(graphs[0], effects, covariates)
    draws, bits = checks.integer("draws", draws, 200, 10**7), checks.seed_bits(seed)
    with looping(threads, progress, "actor-oriented model") as (run, report):
        changed, jaccard = _turnover(csrs, run)
        moments = _Moments(csrs, model, changed, bits, run)
        theta = _first_guess(csrs, model, changed)
        highest_rates = RUNAWAY_RATE * np.maximum(theta[: len(changed)], 1)
        deviations, derivative = moments.survey(theta, 200 + 10 * len(theta))
        for _ in range(ATTEMPTS):
            theta = _approach(moments, theta, deviations, derivative, highest_rates, report)
            deviations, derivative = moments.survey(theta, draws)
            t_ratios = deviations.mean(axis=0) / deviations.std(axis=0, ddof=1)
            if np.abs(t_ratios).max() < 0.1:
                _check_bounded(deviations, moments.names)
                spread = np.linalg.solve(derivative, (deviations - deviations.mean(axis=0)).T)
                return ActorFit(
                    moments.names, theta, spread @ spread.T / (draws - 1), t_ratios, jaccard
                )
        worst = np.abs(t_ratios).argmax()
        raise ConvergenceError(
            f"the fit did not converge in {ATTEMPTS} attempts: {moments.names[worst]} was off by "
            f"{t_ratios[worst]:.2f} standard deviations. Try fewer effects"
        )


def _turnover(waves: list[Csr], run: Run) -> tuple[Floats, Floats]:
    """Return each period's changed arcs and Jaccard index."""
    changed, jaccard = [], []
    for number, (before, after) in enumerate(itertools.pairwise(waves)):
        kept = (graph_kernels.find_arcs(before, graph_kernels.arc_ends(after, run), run) >= 0).sum()
        either = before.num_arcs + after.num_arcs - kept
        pair = f"waves[{number}] and waves[{number + 1}]"
        if kept == either:
            raise ValueError(f"{pair} have the same ties, so there is no change to model")
        if kept < LOW_JACCARD * either:
            warnings.warn(
                f"{pair} share only {kept / either:.1%} of their ties; below {LOW_JACCARD:.0%}, "
                "change may be too fast for this model",
                stacklevel=3,
            )
        changed.append(either - kept)
        jaccard.append(kept / either)
    return np.array(changed, dtype=np.float64), np.array(jaccard)


def _first_guess(waves: list[Csr], model: Model, changed: Floats) -> Floats:
    n = waves[0].num_nodes
    density = sum(wave.num_arcs for wave in waves) / (len(waves) * n * (n - 1))
    is_outdegree = np.array([name.lower().startswith("outdegree") for name in model.names])
    return np.append(2 * changed / n, is_outdegree * math.log(density / (1 - density)) / 2)


def _approach(
    moments: _Moments,
    theta: Floats,
    deviations: Floats,
    derivative: Floats,
    highest_rates: Floats,
    report: Callable[[float], None],
) -> Floats:
    """Take noisy Newton steps in stages of falling gain, each from the mean of the one before."""
    spread, rates = deviations.std(axis=0), slice(moments.periods)
    # A slope that noise has made tiny or negative would send the steps astray.
    slopes = np.maximum(np.diag(derivative), 0.02 * spread)
    damped = 0.8 * derivative
    np.fill_diagonal(damped, slopes)
    inverse = np.linalg.inv(damped)
    lengths = [math.ceil(2.52 ** (s + 1) * (7 + len(theta))) + 200 for s in range(STAGES)]
    for stage, length in enumerate(lengths):
        total = np.zeros(len(theta))
        for done in range(sum(lengths[:stage]), sum(lengths[: stage + 1])):
            deviation = moments.deviation(theta)
            deviation /= max(1, np.abs(deviation / spread).max() / 5)
            moved = theta - 0.2 / 2**stage * (inverse @ deviation)
            moved[rates] = np.clip(moved[rates], theta[rates] / 2, theta[rates] * 2)
            if (moved[rates] > highest_rates).any():
                raise DegenerateModelError(
                    "a rate grows without bound: these effects cannot make waves differ as much as "
                    "they do. Add effects, or use waves that are closer in time"
                )
            theta = moved
            total += theta
            report(done / sum(lengths))
        theta = total / length
    return theta


def _check_bounded(deviations: Floats, names: list[str]) -> None:
    """Refuse a match that was reached only by heading for infinity."""
    for name, column in zip(names, deviations.T, strict=True):
        if not column.min() < -1e-9 * column.std() or not column.max() > 1e-9 * column.std():
            raise DegenerateModelError(
                f"the estimate is infinite for {name}: the waves are as extreme in it as they "
                "could be; drop the effect"
            )
