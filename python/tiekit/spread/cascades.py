"""Independent cascades and linear thresholds from given seeds."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import spread as kernels
from tiekit.base import checks
from tiekit.base.jobs import run_range
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.trials import mean_and_stderr, share_stderr, trial_count
from tiekit.base.types import Array, Floats, Ints, Labels, Nodes, PerNode, Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.spread.influence import (
    Model,
    Probability,
    influence,
    number_or_per_node,
)


class Spread(Result):
    """How far cascades went.

    Attributes
    ----------
    mean, stderr : float
        The mean number of nodes reached, seeds included, and its standard error.
    sizes : numpy.ndarray
        The number reached in each trial.
    chance, chance_stderr : numpy.ndarray
        For each node, the share of the trials that reached it, and its standard error.
    """

    mean: float
    stderr: float
    sizes: Ints
    _reached: Nodes = dataclasses.field(repr=False)
    _times_active: Array = dataclasses.field(repr=False)
    _num_nodes: int = dataclasses.field(repr=False)

    # On demand: small cascades in a large network cost less than an array of its nodes.
    @functools.cached_property
    def chance(self) -> Floats:
        """For each node, the share of the trials that reached it."""
        chance = np.zeros(self._num_nodes)
        chance[self._reached] = self._times_active / len(self.sizes)
        return chance

    @property
    def chance_stderr(self) -> Floats:
        """The standard error of each node's chance."""
        errors: Floats = share_stderr(self.chance, len(self.sizes))
        return errors

    def _shown(self) -> dict[str, Any]:
        return super()._shown() | {"chance": self.chance}


class Cascade(Result):
    """The course of one cascade.

    Attributes
    ----------
    size : int
        The nodes reached, seeds included.
    active : numpy.ndarray
        Their labels, round by round.
    new : numpy.ndarray
        How many each round added. Round 0 is the seeds.
    round : numpy.ndarray
        Each node's round; -1 if it was not reached.
    """

    size: int
    active: Array
    new: Ints
    round: Nodes = dataclasses.field(repr=False)


class CascadePart(NamedTuple):
    """The outcome of a range of trials."""

    sizes: Ints
    reached: Nodes
    times_active: Array


class CascadeTrials:
    """The :class:`tiekit.base.jobs.Job` behind :func:`simulate`."""

    def __init__(
        self,
        g: Graph,
        seeds: Labels,
        *,
        model: Model,
        probability: Probability,
        weight: Weight,
        seed: int,
        run: Run,
    ) -> None:
        self._influence = influence(g, model, probability, weight, run)
        self._seeds = gate.distinct_positions(g, seeds)
        self._seed = seed

    def run(self, first: int, last: int, run: Run) -> CascadePart:
        """Return the outcome of trials `first` to ``last - 1``."""
        return CascadePart(
            *kernels.cascade_trials(*self._influence, self._seeds, self._seed, first, last, run)
        )

    @staticmethod
    def merge(parts: Sequence[CascadePart]) -> CascadePart:
        """Return the outcome of consecutive ranges as that of one."""
        sizes, reached, times_active = map(np.concatenate, zip(*parts, strict=True))
        totals = np.bincount(reached, times_active).astype(np.int32)
        nodes = np.flatnonzero(totals).astype(np.int32)
        return CascadePart(sizes, nodes, totals[nodes])

    def result(self, whole: CascadePart) -> Spread:
        """Return the estimates from all the trials."""
        mean, stderr = mean_and_stderr(whole.sizes)
        return Spread(mean, stderr, *whole, self._influence.csr.num_nodes)


def simulate(
    g: Graph,
    seeds: Labels,
    *,
    model: Model = "ic",
    probability: Probability = None,
    weight: Weight = None,
    trials: int = 1000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Spread:
    """Estimate how far a cascade from some nodes goes [1]_.

    In an independent cascade, a node that turns active has one try at each of its out-neighbours.
    Under linear thresholds, a node turns active once the weights from its active in-neighbours
    reach a threshold drawn uniformly from 0 to 1. A trial costs the arcs out of the nodes it
    reaches. With the same `seed`, different `seeds` meet the same luck, so they compare closely.

    Parameters
    ----------
    g : Graph
        An arc acts on its target, and an undirected edge both ways. Self-loops are ignored.
    seeds : label or list of labels
        The nodes that start active.
    model : {"ic", "lt"}
        Independent cascade or linear threshold.
    probability : float, str or array, optional
        Each edge's chance or threshold weight; by default 1 / the in-degree of its target. Repeated
        rows are separate chances. The threshold weights into a node must sum to at most 1.
    weight : str or array, optional
        Tie strengths, in place of `probability`: an arc gets its share of those into its target.
    trials : int
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Spread

    References
    ----------
    .. [1] D. Kempe, J. Kleinberg and É. Tardos, "Maximizing the spread of influence through a
       social network", KDD 2003.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (0, 2), (1, 3), (2, 3)], directed=True)
    >>> spread = tk.spread.simulate(g, [0], probability=0.5, trials=20_000, seed=0)
    >>> round(spread.mean, 1), spread.chance.round(1).tolist()
    (2.4, [1.0, 0.5, 0.5, 0.4])
    """
    run, bits = Run(threads, progress, "cascades"), checks.seed_bits(seed)
    job = CascadeTrials(
        g, seeds, model=model, probability=probability, weight=weight, seed=bits, run=run
    )
    return job.result(run_range(job, 0, trial_count(trials, 24), run))


def cascade(
    g: Graph,
    seeds: Labels,
    *,
    model: Model = "ic",
    probability: Probability = None,
    weight: Weight = None,
    thresholds: float | PerNode | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Cascade:
    """Follow one cascade round by round: the first trial of :func:`simulate` with the same seed.

    Parameters
    ----------
    g, seeds, model, probability, weight
        As for :func:`simulate`.
    thresholds : float or per-node values, optional
        With ``model="lt"``, the thresholds, from 0 to 1. They leave nothing to chance.
    seed, threads
        See :mod:`tiekit`.

    Returns
    -------
    Cascade

    Examples
    --------
    Each member follows once half of their friends have:

    >>> g = tk.datasets.karate()
    >>> tk.spread.cascade(g, g.labels[[0, 33]], model="lt", thresholds=0.5).size
    29
    """
    run, bits = Run(threads), checks.seed_bits(seed)
    csr, common, starts = influence(g, model, probability, weight, run)
    at = gate.distinct_positions(g, seeds)
    if thresholds is None:
        rounds = kernels.cascade_rounds(csr, common, starts, at, bits, run)
    elif model == "lt":
        levels = number_or_per_node(g, thresholds, "thresholds", 0, 1)
        rounds = kernels.fixed_threshold_rounds(csr, common, at, levels, run)
    else:
        raise ValueError('thresholds belong to the linear threshold model: give model="lt"')
    active = np.flatnonzero(rounds >= 0)
    active = active[np.argsort(rounds[active], kind="stable")]
    return Cascade(len(active), g.labels[active], np.bincount(rounds[active]), rounds)
