"""How far apart nodes are on the whole: mean distance, the histogram and efficiency."""

import math

import numpy as np

from tiekit._core import distances as kernels
from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Distance, Floats, Ints, Progress
from tiekit.graph import Graph, gate
from tiekit.paths.sums import distance_sums, distance_totals, sampled_sources, search_run


class DistanceHistogram(TableResult):
    """How many pairs of nodes lie each number of hops apart.

    Pairs are ordered in a directed graph and unordered otherwise. From a sample of sources the
    counts are scaled up to the whole graph, and so are not whole.

    Attributes
    ----------
    hops, pairs : numpy.ndarray
    unreachable : int or float
        The pairs that no path joins.
    """

    hops: Ints
    pairs: Array
    unreachable: float

    @property
    def mean(self) -> float:
        """The mean distance of the joined pairs; NaN if there are none."""
        return float(np.average(self.hops, weights=self.pairs)) if len(self.hops) else math.nan

    def effective_diameter(self, share: float = 0.9) -> float:
        """Return the hops within which `share` of the joined pairs lie, interpolated."""
        share = checks.real("share", share, 0, 1)
        within = np.concatenate([[0], np.cumsum(self.pairs)])
        return float(np.interp(share * within[-1], within, np.arange(len(within))))


def distance_histogram(
    g: Graph,
    *,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> DistanceHistogram:
    """Count the pairs of nodes at each number of hops. Arcs are followed. O(nm).

    Parameters
    ----------
    g : Graph
    samples : int, optional
        Estimate from this many random sources. They are searched 512 at a time.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    DistanceHistogram

    Examples
    --------
    >>> tk.distance_histogram(tk.datasets.karate()).pairs.tolist()
    [78, 265, 137, 73, 8]
    """
    csr = gate.length_csr(g, None)
    sources = sampled_sources(g, samples, seed)
    run = search_run(csr, threads, progress, "distance histogram")
    found = kernels.hop_histogram(csr, sources, run)
    n, orders = g.num_nodes, 1 if g.directed else 2
    missed = len(sources) * (n - 1) - int(found.sum())
    hops = np.arange(1, len(found) + 1)
    if len(sources) == n:
        return DistanceHistogram(hops, found // orders, missed // orders)
    scale = n / len(sources) / orders
    return DistanceHistogram(hops, found * scale, missed * scale)


def effective_diameter(
    g: Graph,
    share: float = 0.9,
    *,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> float:
    """Return the hops within which most joined pairs lie, interpolated between whole hops.

    Parameters
    ----------
    g : Graph
    share : float
        The share of the joined pairs, from 0 to 1.
    samples, seed, threads, progress
        As for :func:`distance_histogram`.

    Examples
    --------
    >>> round(tk.effective_diameter(tk.datasets.karate()), 2)
    3.34
    """
    checks.real("share", share, 0, 1)
    histogram = distance_histogram(
        g, samples=samples, seed=seed, threads=threads, progress=progress
    )
    return histogram.effective_diameter(share)


def mean_distance(
    g: Graph,
    *,
    distance: Distance = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> float:
    """Return the mean distance over the pairs that a path joins; NaN if there are none.

    Parameters
    ----------
    g : Graph
    distance : str or array, optional
        Edge lengths, none negative. The default counts hops.
    samples : int, optional
        Estimate from this many random sources.
    seed, threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> round(tk.mean_distance(tk.datasets.karate()), 4)
    2.4082
    """
    csr = gate.length_csr(g, distance)
    run = search_run(csr, threads, progress, "mean distance")
    sources = sampled_sources(g, samples, seed)
    if len(sources) == g.num_nodes:
        reached, total = distance_totals(csr, run)
    else:
        reached, total, *_ = distance_sums(csr, sources, run)
    pairs = int(reached.sum())
    return float(total.sum() / pairs) if pairs else math.nan


def efficiency(
    g: Graph,
    *,
    distance: Distance = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> float:
    """Return the global efficiency [1]_: the mean of 1 / distance over all pairs of nodes.

    A pair with no path counts 0. Arcs are followed.

    Parameters
    ----------
    g : Graph
    distance : str or array, optional
        Edge lengths, above zero. The default counts hops.
    samples : int, optional
        Estimate from this many random sources.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] V. Latora and M. Marchiori, "Efficient behavior of small-world networks", Physical
       Review Letters 87(19), 2001.

    Examples
    --------
    >>> round(tk.efficiency(tk.datasets.karate()), 4)
    0.492
    """
    csr = gate.length_csr(g, distance, positive=True)
    sources = sampled_sources(g, samples, seed)
    sums = distance_sums(csr, sources, search_run(csr, threads, progress, "efficiency"))
    return float(sums.reciprocal.sum() / max(len(sources) * (g.num_nodes - 1), 1))


def local_efficiency(g: Graph, *, threads: int | None = None, progress: Progress = None) -> Floats:
    """Return, for each node, the :func:`efficiency` in hops of the network of its neighbours.

    It shows how well they manage without the node. Direction is ignored. The mean over the nodes
    is the graph's local efficiency.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> round(float(tk.local_efficiency(tk.datasets.karate()).mean()), 4)
    0.6451
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    return kernels.local_efficiency(csr, Run(threads, progress, "local efficiency"))
