"""Communities by removing the edges that lie between them."""

from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit._core import community as kernels
from tiekit.base import checks, sorting
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Nodes, Progress, Weight
from tiekit.community.arguments import checked_resolution
from tiekit.community.hierarchy import Hierarchy, membership_at
from tiekit.community.linear import indicator
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.partition import as_membership

if TYPE_CHECKING:
    import scipy.sparse


class Division(Hierarchy):
    """A hierarchy found by removing edges.

    Attributes
    ----------
    removed : numpy.ndarray
        The two labels of each edge, in order of removal.
    betweenness : numpy.ndarray
        Each one's unnormalised betweenness at the time, over its weight.
    """

    removed: Array
    betweenness: Floats


class Consensus(Partition):
    """Each node's usual community over several runs.

    Attributes
    ----------
    strength : numpy.ndarray
        The share of the runs that put each node in its group.
    strengths : scipy.sparse.csr_array
        That share for each node and community. The groups come first; later columns are
        communities that are no node's usual one.
    """

    strength: Floats
    strengths: "scipy.sparse.csr_array[np.float64]"


def girvan_newman(
    g: Graph,
    *,
    k: int | None = None,
    weight: Weight = ...,
    resolution: float = 1.0,
    threads: int | None = None,
    progress: Progress = None,
) -> Division:
    """Return the communities found by always removing the edge of highest betweenness [1]_.

    The level of highest modularity is returned, with the whole tree. The cost is O(m²n), which
    suits up to some ten thousand edges. Paths follow arcs, and groups are weak components. Among
    edges that tie, the first in node order goes.

    Parameters
    ----------
    g : Graph
    k : int, optional
        Stop at this many groups and return them. The tree then has no finer level.
    weight : str, array or None
        By default the "weight" column, if there is one. Betweenness counts hops and is divided by
        the edge's weight, so strong ties go late.
    resolution : float
        Of the modularity that chooses the level.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Division
        A Hierarchy that also lists the edges ``removed``.

    References
    ----------
    .. [1] M. Girvan and M. E. J. Newman, "Community structure in social and biological networks",
       PNAS 99(12), 7821-7826, 2002.

    Examples
    --------
    >>> tree = tk.girvan_newman(tk.datasets.karate())
    >>> tree
    Division(5 groups, sizes [12, 10, 6, 5, 1], modularity 0.4013)
    >>> tree.removed[0].tolist(), tree.cut(2).sizes.tolist()
    ([0, 31], [15, 19])
    """
    csr = gate.strength_csr(g, weight, loops=False)
    resolution = checked_resolution(resolution)
    n = g.num_nodes
    count = n if k is None else checks.integer("k", k, min(n, 1), n)
    run = Run(threads, progress, "Girvan-Newman")
    merges, heights, removed, scores = kernels.girvan_newman(csr, count, run)
    if k is None:
        quality = kernels.merge_modularities(gate.strength_csr(g, weight), merges, resolution, run)
        count = n - int(quality.argmax())
    membership = membership_at(n, merges, heights, count)
    return Division(
        g,
        membership,
        merges,
        heights,
        g.labels[removed],
        scores,
        weight=weight,
        resolution=resolution,
    )


def tyler_communities(
    g: Graph,
    *,
    runs: int = 50,
    samples: int = 50,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Consensus:
    """Return communities, and how firmly each node belongs, after Tyler and others [1]_.

    Edges of high estimated betweenness are removed until each component has under six nodes, or no
    edge busier than a leaf's. The runs' communities are matched to one another by Jaccard overlap.
    Weights are ignored, and a directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    runs : int
    samples : int
        The number of random sources from which betweenness is estimated.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Consensus
        A Partition that also has each node's ``strength``.

    References
    ----------
    .. [1] J. R. Tyler, D. M. Wilkinson and B. A. Huberman, "Email as spectroscopy: automated
       discovery of community structure within organizations", Communities and Technologies, 2003.

    Examples
    --------
    >>> tk.tyler_communities(tk.datasets.karate(), runs=5, seed=0).sizes.tolist()
    [10, 19, 5]
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    n, runs = g.num_nodes, checks.integer("runs", runs, 1, 2**31 - 1)
    samples = min(checks.integer("samples", samples, 1), n)
    checks.fits_in_memory(40 * n * runs, f"{runs:,} runs", "ask for fewer")
    run = Run(threads, progress, "Tyler communities")
    found = kernels.tyler_runs(csr, runs, samples, checks.seed_bits(seed), run)
    if n == 0:
        return Consensus(g, found, np.empty(0), indicator(found), weight=None)
    shares = _votes(found.reshape(runs, n)) / runs
    usual = shares.argmax(axis=1)
    membership = as_membership(g, usual)
    columns = usual[np.unique(membership, return_index=True)[1]]
    shares = shares[:, np.append(columns, np.setdiff1d(np.arange(shares.shape[1]), columns))]
    return Consensus(g, membership, shares.max(axis=1).toarray().ravel(), shares, weight=None)


def _votes(runs: Nodes) -> Any:
    """Count how often each node fell in each community. Those of the first run name the rest."""
    import scipy.sparse

    known = indicator(runs[0])
    votes = known.copy()
    for membership in runs[1:]:
        groups = indicator(membership)
        match = _match(groups, known)
        new = np.flatnonzero(match < 0)
        match[new] = known.shape[1] + np.arange(len(new))
        known = scipy.sparse.hstack([known, groups[:, new]], format="csr")
        votes.resize(known.shape)
        votes += indicator(match[membership], known.shape[1])
    return votes


def _match(groups: Any, known: Any) -> Ints:
    """Pair groups with known communities by falling Jaccard overlap; -1 for those left over."""
    shared = (groups.T @ known).tocoo()
    union = groups.sum(axis=0)[shared.row] + known.sum(axis=0)[shared.col] - shared.data
    order = sorting.lexsort(shared.col, shared.row, -shared.data / union)
    match, taken = [-1] * groups.shape[1], set()
    for group, community in zip(
        shared.row[order].tolist(), shared.col[order].tolist(), strict=True
    ):
        if match[group] < 0 and community not in taken:
            match[group] = community
            taken.add(community)
    return np.array(match)
