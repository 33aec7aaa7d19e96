"""SIR, SEIR and SIS on a network, in continuous or discrete time."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from tiekit._core import Csr
from tiekit._core import spread as kernels
from tiekit.base import checks
from tiekit.base.jobs import run_range
from tiekit.base.result import TableResult, brief
from tiekit.base.run import Run
from tiekit.base.trials import mean_and_stderr, share_stderr, trial_count
from tiekit.base.types import Array, Floats, Ints, Labels, Nodes, Progress, Weight
from tiekit.graph import Graph, gate

Disease: TypeAlias = Literal["sir", "seir", "sis"]
STATES = ("susceptible", "exposed", "infectious", "recovered")
MAX_STEPS = 10**6


class Epidemic(TableResult):
    """Many runs of an epidemic. As a table it is the mean counts over time.

    Attributes
    ----------
    mean, stderr : float
        The mean number of nodes ever infected, seeds included, and its standard error.
    peak, peak_stderr, peak_time, peak_time_stderr, duration, duration_stderr : float
        The same for the most nodes infectious at once, for when that came, and for when the last
        change came (the horizon, if anyone is still ill then).
    sizes, peaks, peak_times, durations : numpy.ndarray
        Those four for each trial. Sizes often fall in two heaps: early ends and large outbreaks.
    chance, chance_stderr : numpy.ndarray
        For each node, the share of the trials that infected it, and its standard error.
    times, susceptible, exposed, infectious, recovered : numpy.ndarray
        The mean counts over time. Immune nodes count as recovered.
    counts_stderr : dict
        The standard errors of those four, by name.
    """

    mean: float
    stderr: float
    peak: float
    peak_stderr: float
    peak_time: float
    peak_time_stderr: float
    duration: float
    duration_stderr: float
    sizes: Ints
    peaks: Ints
    peak_times: Floats
    durations: Floats
    chance: Floats
    times: Floats
    susceptible: Floats
    exposed: Floats
    infectious: Floats
    recovered: Floats
    counts_stderr: dict[str, Floats] = dataclasses.field(repr=False)

    @property
    def chance_stderr(self) -> Floats:
        """The standard error of each node's chance."""
        errors: Floats = share_stderr(self.chance, len(self.sizes))
        return errors

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return {"time": self.times} | {state: getattr(self, state) for state in STATES}


class Outbreak(TableResult):
    """The infections of one epidemic, in order. Under SIS a node can appear many times.

    Attributes
    ----------
    node, infector : numpy.ndarray
        Labels. A seed is its own infector.
    infected, onset, recovered : numpy.ndarray
        When the node was infected, turned infectious and recovered; infinite if not by the horizon.
    """

    node: Array
    infector: Array
    infected: Floats
    onset: Floats
    recovered: Floats


class EpidemicPart(NamedTuple):
    """The outcome of a range of trials. See cpp/spread/epidemic.hpp."""

    sizes: Ints
    peaks: Ints
    peak_times: Floats
    durations: Floats
    times_infected: Array
    changes: Ints


def checked_rates(
    model: Disease, beta: float, gamma: float, sigma: float | None, most: float = 1e100
) -> tuple[float, float, float]:
    """Check a model and its three rates. Without a latent period, sigma is 0."""
    checks.choice("model", model, ("sir", "seir", "sis"))
    if (sigma is None) == (model == "seir"):
        raise ValueError('model="seir" needs sigma=, and the other models have no use for it')
    return (
        checks.real("beta", beta, 0, most),
        checks.real("gamma", gamma, 0, most),
        0.0 if sigma is None else checks.real("sigma", sigma, 0, most),
    )


class EpidemicTrials:
    """The :class:`tiekit.base.jobs.Job` behind :func:`epidemic`."""

    def __init__(
        self,
        g: Graph,
        seeds: Labels,
        *,
        beta: float,
        gamma: float,
        sigma: float | None,
        model: Disease,
        discrete: bool,
        immune: Labels,
        horizon: float | None,
        step: float | None,
        weight: Weight,
        seed: int,
    ) -> None:
        csr = gate.strength_csr(g, weight, loops=False)
        rates = checked_rates(model, beta, gamma, sigma, 1 if discrete else 1e100)
        if discrete:
            rates = _hazard(rates[0]), _hazard(rates[1]), _hazard(rates[2])
        if horizon is None and model == "sis":
            raise ValueError("an SIS epidemic may never end, so it needs horizon=")
        self._horizon = math.inf if horizon is None else checks.real("horizon", horizon, 0)
        if step is None:
            step = _usual_step(rates, self._horizon, discrete)
        self._step = checks.real("step", step, 0, strict=True)
        if horizon is not None and horizon > self._step * MAX_STEPS:
            raise ValueError(f"horizon is over {MAX_STEPS:,} steps; give a larger step=")
        infected = gate.distinct_positions(g, seeds)
        spared = gate.distinct_positions(g, [] if immune is None else immune)
        if len(spared) and len(both := np.intersect1d(infected, spared)):
            raise ValueError(f"node {brief(g.labels[both[0]])} is both a seed and immune")
        self._disease = (*rates, model == "seir", model == "sis", bool(discrete), self._horizon)
        self._csr, self._infected, self._spared = csr, infected, spared
        self._seed = seed

    @property
    def _setting(self) -> tuple[Csr, kernels.Disease, Nodes, Nodes]:
        return self._csr, kernels.Disease(*self._disease), self._infected, self._spared

    def run(self, first: int, last: int, run: Run) -> EpidemicPart:
        """Return the outcome of trials `first` to ``last - 1``."""
        return EpidemicPart(
            *kernels.epidemic_trials(*self._setting, self._step, self._seed, first, last, run)
        )

    @staticmethod
    def merge(parts: Sequence[EpidemicPart]) -> EpidemicPart:
        """Return the outcome of consecutive ranges as that of one."""
        *per_trial, times_infected, all_changes = zip(*parts, strict=True)
        changes = np.zeros(max(map(len, all_changes)), dtype=np.int64)
        for part in all_changes:
            changes[: len(part)] += part
        return EpidemicPart._make(
            [*map(np.concatenate, per_trial), np.sum(times_infected, axis=0), changes]
        )

    def result(self, whole: EpidemicPart) -> Epidemic:
        """Return the estimates from all the trials."""
        trials = len(whole.sizes)
        sums = np.cumsum(whole.changes.reshape(-1, len(STATES), 3), axis=0)
        if self._horizon < math.inf:
            points = math.ceil(self._horizon / self._step * (1 - 1e-12)) + 1
            sums = sums.take(np.arange(points), axis=0, mode="clip")
        total, low, high = sums.T
        means = total / trials
        variances = np.maximum((high * 2.0**32 + low) / trials - means**2, 0)
        errors = np.sqrt(variances / (trials - 1 or math.nan))
        return Epidemic(
            *mean_and_stderr(whole.sizes),
            *mean_and_stderr(whole.peaks),
            *mean_and_stderr(whole.peak_times),
            *mean_and_stderr(whole.durations),
            sizes=whole.sizes,
            peaks=whole.peaks,
            peak_times=whole.peak_times,
            durations=whole.durations,
            chance=whole.times_infected / trials,
            times=np.minimum(np.arange(len(sums)) * self._step, self._horizon),
            **dict(zip(STATES, means, strict=True)),
            counts_stderr=dict(zip(STATES, errors, strict=True)),
        )

    def first_outbreak(self, labels: Array, run: Run) -> Outbreak:
        """Return the course of trial 0."""
        who, when = kernels.outbreak(*self._setting, self._seed, run)
        infector, node = who.T
        when[when > self._horizon] = math.inf
        return Outbreak(
            labels[node], labels[np.where(infector < 0, node, infector)], *when.reshape(-1, 3).T
        )


def epidemic(
    g: Graph,
    seeds: Labels,
    *,
    beta: float,
    gamma: float,
    sigma: float | None = None,
    model: Disease = "sir",
    discrete: bool = False,
    immune: Labels = None,
    horizon: float | None = None,
    step: float | None = None,
    weight: Weight = None,
    trials: int = 1000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Epidemic:
    """Simulate an epidemic many times, exactly, at O(degree + log n) an infection [1]_.

    Parameters
    ----------
    g : Graph
        Infection follows arcs, and undirected edges both ways.
    seeds : label or list of labels
        The nodes that start infectious.
    beta, gamma, sigma : float
        The rates of transmission along one edge, of recovery, and (SEIR only) of turning
        infectious once exposed.
    model : {"sir", "seir", "sis"}
    discrete : bool
        Whether time goes in steps. The three rates are then chances a step, and every change is
        decided from the state at the start of the step.
    immune : label or list of labels, optional
        Nodes that cannot be infected.
    horizon : float, optional
        When to stop. SIS needs one; the others run to their end by default.
    step : float, optional
        The spacing of the times at which counts are reported. It does not affect the simulation.
    weight : str or array, optional
        An edge of weight w acts as w edges. By default each counts 1.
    trials : int
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Epidemic

    References
    ----------
    .. [1] I. Z. Kiss, J. C. Miller and P. L. Simon, "Mathematics of Epidemics on Networks",
       Springer, 2017.

    Examples
    --------
    >>> triangle = tk.Graph.from_edges([(0, 1), (1, 2), (0, 2)])
    >>> runs = tk.spread.epidemic(triangle, 0, beta=1, gamma=1, trials=50_000, seed=0)
    >>> (np.bincount(runs.sizes)[1:] / 50_000).round(1).tolist()
    [0.3, 0.2, 0.5]
    """
    job = EpidemicTrials(
        g,
        seeds,
        beta=beta,
        gamma=gamma,
        sigma=sigma,
        model=model,
        discrete=discrete,
        immune=immune,
        horizon=horizon,
        step=step,
        weight=weight,
        seed=checks.seed_bits(seed),
    )
    return job.result(
        run_range(job, 0, trial_count(trials, 48), Run(threads, progress, "epidemics"))
    )


def outbreak(
    g: Graph,
    seeds: Labels,
    *,
    beta: float,
    gamma: float,
    sigma: float | None = None,
    model: Disease = "sir",
    discrete: bool = False,
    immune: Labels = None,
    horizon: float | None = None,
    weight: Weight = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Outbreak:
    """Tell who infected whom and when, in the first trial of :func:`epidemic` with the same seed.

    Parameters
    ----------
    g, seeds, beta, gamma, sigma, model, discrete, immune, horizon, weight, seed, threads, progress
        As for :func:`epidemic`.

    Returns
    -------
    Outbreak

    Examples
    --------
    >>> g = tk.Graph.from_edges([("Ana", "Bo"), ("Bo", "Cy")])
    >>> tk.spread.outbreak(g, "Ana", beta=1, gamma=1, discrete=True)
    node  infector  infected  onset  recovered
    Ana   Ana              0      0          1
    Bo    Ana              1      1          2
    Cy    Bo               2      2          3
    """
    job = EpidemicTrials(
        g,
        seeds,
        beta=beta,
        gamma=gamma,
        sigma=sigma,
        model=model,
        discrete=discrete,
        immune=immune,
        horizon=horizon,
        step=None,
        weight=weight,
        seed=checks.seed_bits(seed),
    )
    return job.first_outbreak(g.labels, Run(threads, progress, "outbreak"))


def _hazard(chance: float) -> float:
    """Return the rate at which something comes within one step with this chance."""
    return -math.log1p(-chance) if chance < 1 else math.inf


def _usual_step(rates: tuple[float, float, float], horizon: float, discrete: bool) -> float:
    """Return a round step that is short beside the horizon, or else beside one illness."""
    beta, gamma, sigma = rates
    illness = sum(1 / rate for rate in (gamma or beta, sigma) if rate > 0)
    span = horizon if horizon < math.inf else 5 * illness
    if discrete:
        return max(1, span // 10_000)
    span = min(max(span or 1, 1e-200), 1e200)
    power = 10.0 ** math.floor(math.log10(span / 100))
    return max(step for step in (power, 2 * power, 5 * power) if step <= max(span / 100, power))
