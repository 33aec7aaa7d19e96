"""Greedy merging by modularity."""

import numpy as np

from tiekit._core import community as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Progress, Weight
from tiekit.community.arguments import checked_resolution
from tiekit.community.hierarchy import Hierarchy, membership_at
from tiekit.graph import Graph, gate

_MOST_EDGES = 2**29


def cnm(
    g: Graph,
    *,
    k: int | None = None,
    weight: Weight = ...,
    resolution: float = 1.0,
    threads: int | None = None,
    progress: Progress = None,
) -> Hierarchy:
    """Return the communities found by always merging the two that raise modularity most [1]_.

    Merging goes on until each component is one group, and the best level is returned. Nothing is
    random. A directed graph is judged by directed modularity.

    Parameters
    ----------
    g : Graph
    k : int, optional
        Return the level with this many groups instead.
    weight : str, array or None
        By default the "weight" column, if there is one.
    resolution : float
        Above 1 favours smaller groups.
    threads, progress
        See :mod:`tiekit`. The merges follow one another, so only the preparation is threaded.

    Returns
    -------
    Hierarchy
        A Partition that also has ``merges`` and ``cut(k)``.

    References
    ----------
    .. [1] A. Clauset, M. E. J. Newman and C. Moore, "Finding community structure in very large
       networks", Physical Review E 70, 066111, 2004.

    Examples
    --------
    >>> tk.cnm(tk.datasets.karate())
    Hierarchy(3 groups, sizes [17, 9, 8], modularity 0.3807)
    """
    csr = gate.strength_csr(g, weight)
    resolution = checked_resolution(resolution)
    if g.num_edges > _MOST_EDGES:
        raise ValueError(f"cnm takes up to {_MOST_EDGES:,} edges; use tk.leiden")
    checks.fits_in_memory(150 * g.num_edges, "the greedy merges", "use tk.leiden")
    merges, gainful = kernels.cnm(csr, resolution, Run(threads, progress, "CNM"))
    heights = np.arange(1, len(merges) + 1, dtype=np.int32)
    n = g.num_nodes
    membership = membership_at(n, merges, heights, n - gainful if k is None else k)
    return Hierarchy(g, membership, merges, heights, weight=weight, resolution=resolution)
