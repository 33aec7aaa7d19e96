"""Influence maximisation: the few nodes from which a cascade goes furthest."""

from typing import Any

import numpy as np

from tiekit._core import spread as kernels
from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.trials import mean_and_stderr, share_stderr, trial_count
from tiekit.base.types import Array, Floats, Ints, Progress, Weight
from tiekit.community import leiden
from tiekit.graph import Graph
from tiekit.graph.partition import as_membership
from tiekit.spread.influence import Model, Probability, influence
from tiekit.spread.reverse_sets import (
    FIRST_TRIAL,
    WORK_LIMIT,
    Choice,
    ReverseSets,
    choose_seeds,
    seed_count,
)

LEAST_TRIALS = 100


class Seeds(TableResult):
    """Seeds in the order chosen.

    Attributes
    ----------
    seeds : numpy.ndarray
        Their labels.
    gains, gains_stderr : numpy.ndarray
        What each adds to the spread of those before it, and its standard error.
    spread, stderr : float
        Their expected spread, and its standard error. All estimates come from samples that had no
        part in the choice.
    """

    seeds: Array
    gains: Floats
    gains_stderr: Floats
    spread: float
    stderr: float

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return {
            "seed": self.seeds,
            "gain": self.gains,
            "gain_stderr": self.gains_stderr,
            "spread": np.cumsum(self.gains),
        }


class CertifiedSeeds(Seeds):
    """:class:`Seeds` with bounds, which hold together with probability 1 - delta.

    Attributes
    ----------
    lower : float
        These seeds spread to at least this.
    upper : float
        No set of as many seeds spreads to more.
    ratio : float
        ``lower / upper``: the share of the best spread that is certain. The true share is higher.
    sets : int
        The sets that chose the seeds. As many again judged them, unless cascades did.
    """

    lower: float
    upper: float
    ratio: float
    sets: int


def maximize(
    g: Graph,
    k: int,
    *,
    model: Model = "ic",
    probability: Probability = None,
    weight: Weight = None,
    epsilon: float = 0.1,
    delta: float | None = None,
    min_sets: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> CertifiedSeeds:
    """Choose the k nodes from which a cascade spreads furthest, by reverse-reachable sets [1]_.

    Parameters
    ----------
    g, model, probability, weight
        As for :func:`simulate`.
    k : int
        The number of seeds.
    epsilon, delta : float
        The seeds reach 1 - 1/e - epsilon of the best spread, but for a chance of delta. That is
        1 / n by default, and no more than 0.01.
    min_sets : int, optional
        Draw at least this many sets, and stop as soon as the bound holds. By default drawing goes
        on until more sets would hardly improve the seeds.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    CertifiedSeeds

    References
    ----------
    .. [1] J. Tang, X. Tang, X. Xiao and J. Yuan, "Online processing algorithms for influence
       maximization", SIGMOD 2018.

    Examples
    --------
    >>> best = tk.spread.maximize(tk.datasets.les_miserables(), 1, seed=0)
    >>> best.seeds.tolist(), best.lower < best.spread < best.upper
    (['Valjean'], True)
    """
    run, bits = Run(threads, progress, "reverse-reachable sets"), checks.seed_bits(seed)
    chances = influence(g, model, probability, weight, run)
    k = seed_count(k, g.num_nodes)
    job = ReverseSets(chances, k, bits, run)
    choice = choose_seeds(job, k, epsilon, delta, min_sets, run, chances)
    if choice.starved:
        # A huge set says only whether one node is reached; a cascade, as dear, says it of all.
        spread = job.num_roots * int(choice.added.sum()) / choice.sets
        trials = max(LEAST_TRIALS, int(WORK_LIMIT / max(spread, 16 * k)))
        last = FIRST_TRIAL + trials
        added = kernels.seed_gains(*chances, choice.seeds, bits, FIRST_TRIAL, last, run)
        choice = choice._replace(added=added, trials=trials)
    return _certified(g, job, choice)


def reach_communities(
    g: Graph,
    k: int,
    membership: Any = None,
    *,
    model: Model = "ic",
    probability: Probability = None,
    weight: Weight = None,
    epsilon: float = 0.1,
    delta: float | None = None,
    min_sets: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> CertifiedSeeds:
    """Choose the k nodes from which a cascade enters the most communities.

    A community is entered when any of its members turns active.

    Parameters
    ----------
    membership : Partition, column name, per-node values or list of groups, optional
        The communities; by default those of :func:`tiekit.leiden`.
    g, k, model, probability, weight, epsilon, delta, min_sets, seed, threads, progress
        As for :func:`maximize`.

    Returns
    -------
    CertifiedSeeds
        Its spread, gains and bounds count communities.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (0, 2), (0, 3), (4, 5), (4, 6)], directed=True)
    >>> tk.spread.reach_communities(g, 1, [0, 0, 0, 0, 1, 2, 3], seed=0).seeds.tolist()
    [4]
    """
    run, bits = Run(threads, progress, "reverse-reachable sets"), checks.seed_bits(seed)
    if membership is None:
        membership = leiden(g, weight=weight, seed=bits, threads=threads, progress=progress)
    groups = as_membership(g, membership)
    chances = influence(g, model, probability, weight, run)
    k = seed_count(k, g.num_nodes)
    job = ReverseSets(chances, k, bits, run, groups)
    return _certified(g, job, choose_seeds(job, k, epsilon, delta, min_sets, run))


def celf(
    g: Graph,
    k: int,
    *,
    model: Model = "ic",
    probability: Probability = None,
    weight: Weight = None,
    trials: int = 10_000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Seeds:
    """Choose k seeds greedily by simulation, measuring a gain again only when it could win [1]_.

    It starts with `trials` cascades from every node, so on all but small networks :func:`maximize`
    is far faster.

    Parameters
    ----------
    g, model, probability, weight, trials
        As for :func:`simulate`.
    k : int
        The number of seeds.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Seeds

    References
    ----------
    .. [1] J. Leskovec, A. Krause, C. Guestrin, C. Faloutsos, J. VanBriesen and N. Glance,
       "Cost-effective outbreak detection in networks", KDD 2007.

    Examples
    --------
    >>> tk.spread.celf(tk.datasets.les_miserables(), 1, trials=500, seed=0).seeds.tolist()
    ['Valjean']
    """
    run, bits = Run(threads, progress, "CELF"), checks.seed_bits(seed)
    chances = influence(g, model, probability, weight, run)
    k = seed_count(k, g.num_nodes)
    trials = trial_count(trials, g.num_nodes // 8 + 24 + 8 * k)
    seeds, added = kernels.celf(*chances, k, trials, bits, run)
    return Seeds(g.labels[seeds], *_estimates(added, trials))


def _estimates(added: Ints, trials: int) -> tuple[Floats, Floats, float, float]:
    """Return the gains and the spread, with errors, from what each seed adds in each trial."""
    added = added.reshape(-1, trials)
    gains, errors = np.array([mean_and_stderr(row) for row in added]).reshape(-1, 2).T
    return gains, errors, *mean_and_stderr(added.sum(axis=0))


def _set_estimates(added: Ints, sets: int, roots: int) -> tuple[Floats, Floats, float, float]:
    """Return the same from the sets that each seed adds."""
    shares, share = added / sets, int(added.sum()) / sets
    errors, error = share_stderr(shares, sets), float(share_stderr(share, sets))
    return roots * shares, roots * errors, roots * share, roots * error


def _certified(g: Graph, job: ReverseSets, choice: Choice) -> CertifiedSeeds:
    if choice.trials:
        estimates = _estimates(choice.added, choice.trials)
    else:
        estimates = _set_estimates(choice.added, max(choice.sets, 2), job.num_roots)
    ratio = choice.lower / choice.upper if choice.upper else 1.0
    return CertifiedSeeds(
        g.labels[choice.seeds], *estimates, choice.lower, choice.upper, ratio, choice.sets
    )
