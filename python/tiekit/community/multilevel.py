"""Louvain and Leiden."""

from typing import Any, Literal

import numpy as np

from tiekit._core import community as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Progress, Weight
from tiekit.community.arguments import UNLIMITED, checked_resolution, count_limit, starting_groups
from tiekit.community.hierarchy import Hierarchy
from tiekit.graph import Graph, gate

_STRENGTHS: Floats = np.empty(0)


def leiden(
    g: Graph,
    *,
    weight: Weight = ...,
    resolution: float = 1.0,
    objective: Literal["modularity", "cpm"] = "modularity",
    initial: Any = None,
    iterations: int | None = 2,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Hierarchy:
    r"""Return communities of high modularity, each of them connected [1]_.

    The method to try first. One seed gives one partition at any thread count. A directed graph is
    judged by directed modularity, and its communities are weakly connected.

    Parameters
    ----------
    g : Graph
    weight : str, array or None
        By default the "weight" column, if there is one.
    resolution : float
        :math:`\gamma`. Higher values give smaller groups.
    objective : {"modularity", "cpm"}
        The constant Potts model, "cpm", maximises :math:`\sum_c L_c - \gamma n_c (n_c - 1) / 2`
        (without the halving if directed). Its resolution is the least density of a community, so
        for an unweighted graph choose one well below 1.
    initial : Partition, str, per-node values or list of groups, optional
        The communities to start from, instead of single nodes.
    iterations : int or None
        The most runs, each from the result of the last. ``None`` goes on until one gains nothing.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Hierarchy
        A Partition whose ``levels`` are the nested parts that its communities were built from.

    References
    ----------
    .. [1] V. A. Traag, L. Waltman and N. J. van Eck, "From Louvain to Leiden: guaranteeing
       well-connected communities", Scientific Reports 9, 5233, 2019.

    Examples
    --------
    >>> tk.leiden(tk.datasets.karate(), seed=0)
    Hierarchy(4 groups, sizes [12, 11, 6, 5], modularity 0.4198)
    """
    csr = gate.strength_csr(g, weight)
    factor = resolution = checked_resolution(resolution)
    masses = _STRENGTHS
    if checks.choice("objective", objective, ("modularity", "cpm")) == "cpm":
        masses, factor = np.ones(g.num_nodes), resolution * (2 if g.directed else 1)
    found = kernels.multilevel(
        csr,
        masses,
        factor,
        starting_groups(g, initial),
        True,
        count_limit("iterations", iterations),
        UNLIMITED,
        0.0,
        checks.seed_bits(seed),
        Run(threads, progress, "Leiden"),
    )
    return Hierarchy(g, *found, weight=weight, resolution=resolution)


def louvain(
    g: Graph,
    *,
    weight: Weight = ...,
    resolution: float = 1.0,
    initial: Any = None,
    max_levels: int | None = None,
    tol: float = 1e-7,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Hierarchy:
    """Return communities of high modularity by moving nodes, then whole groups [1]_.

    Quicker than :func:`leiden`, but its modularity is lower and a community can be disconnected.
    One seed gives one partition at any thread count. A directed graph is judged by directed
    modularity.

    Parameters
    ----------
    g : Graph
    weight : str, array or None
        By default the "weight" column, if there is one.
    resolution : float
        Above 1 favours smaller groups.
    initial : Partition, str, per-node values or list of groups, optional
        The communities to start from, instead of single nodes.
    max_levels : int, optional
        Stop after this many levels.
    tol : float
        Stop after a level, past the first, that gains no more modularity than this.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Hierarchy
        A Partition whose ``levels`` are the communities after each level.

    References
    ----------
    .. [1] V. D. Blondel, J.-L. Guillaume, R. Lambiotte and E. Lefebvre, "Fast unfolding of
       communities in large networks", Journal of Statistical Mechanics, P10008, 2008.

    Examples
    --------
    >>> groups = tk.louvain(tk.datasets.les_miserables(), seed=0)
    >>> len(groups), len(groups.levels[0]) > len(groups)
    (6, True)
    """
    csr = gate.strength_csr(g, weight)
    resolution = checked_resolution(resolution)
    found = kernels.multilevel(
        csr,
        _STRENGTHS,
        resolution,
        starting_groups(g, initial),
        False,
        1,
        count_limit("max_levels", max_levels),
        checks.real("tol", tol, 0),
        checks.seed_bits(seed),
        Run(threads, progress, "Louvain"),
    )
    return Hierarchy(g, *found, weight=weight, resolution=resolution)
