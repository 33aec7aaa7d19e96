"""Degree centrality, prestige, VoteRank and Freeman's centralization."""

import math
from typing import Literal

import numpy as np

from tiekit._core import ranking as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Direction, Distance, Floats, Progress, Weight
from tiekit.centrality.betweenness import betweenness
from tiekit.centrality.nearness import closeness
from tiekit.centrality.spectral import eigenvector_of
from tiekit.graph import Graph, gate
from tiekit.paths.sums import distance_totals, oriented, search_run
from tiekit.structure import degree


def degree_centrality(
    g: Graph, *, direction: Direction = "all", threads: int | None = None
) -> Floats:
    """Return :func:`degree` divided by n - 1; 1 for the only node of a graph, as in NetworkX.

    Parameters
    ----------
    g : Graph
    direction, threads
        As for :func:`degree`.

    Examples
    --------
    >>> tk.degree_centrality(tk.Graph.from_edges([(0, 1), (1, 2)])).tolist()
    [0.5, 1.0, 0.5]
    """
    degrees = degree(g, direction=direction, threads=threads)
    return degrees / (g.num_nodes - 1) if g.num_nodes > 1 else np.ones(g.num_nodes)


def degree_prestige(g: Graph) -> Floats:
    """Return the share of the other nodes that point to each node.

    Examples
    --------
    >>> tk.degree_prestige(tk.Graph.from_edges([(0, 2), (1, 2)], directed=True)).tolist()
    [0.0, 0.0, 1.0]
    """
    chosen = gate.as_csr(g, loops=False).targets
    return np.bincount(chosen, minlength=g.num_nodes) / max(g.num_nodes - 1, 1)


def proximity_prestige(
    g: Graph, *, distance: Distance = None, threads: int | None = None, progress: Progress = None
) -> Floats:
    """Return the share of the others that reach each node, over their mean distance to it.

    This is :func:`closeness` with its defaults.

    Parameters
    ----------
    g : Graph
    distance, threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> chain = tk.Graph.from_edges([(0, 1), (1, 2)], directed=True)
    >>> tk.proximity_prestige(chain).round(2).tolist()
    [0.0, 0.5, 0.67]
    """
    return closeness(g, distance=distance, threads=threads, progress=progress)


def rank_prestige(
    g: Graph, *, weight: Weight = None, threads: int | None = None, progress: Progress = None
) -> Floats:
    """Return status that comes from the status of one's choosers.

    This is :func:`eigenvector` centrality without self-loops: choosing oneself earns nothing.

    Parameters
    ----------
    g : Graph
    weight, threads, progress
        As for :func:`eigenvector`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 0), (2, 0), (2, 2)], directed=True)
    >>> tk.rank_prestige(g).round(4).tolist()
    [0.7071, 0.7071, 0.0]
    """
    csr = gate.strength_csr(g, weight, loops=False)
    return eigenvector_of(csr, 1e-10, Run(threads, progress, "rank prestige"))


def voterank(
    g: Graph, k: int | None = None, *, threads: int | None = None, progress: Progress = None
) -> Array:
    """Return the labels of spreaders that are well connected and far from each other [1]_.

    Each round elects the node with the most votes from the nodes it points to, and weakens those
    voters. Ties go to the first node. Weights and self-loops are ignored.

    Parameters
    ----------
    g : Graph
    k : int, optional
        How many to elect at most. By default, until no votes are left.
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] J.-X. Zhang, D.-B. Chen, Q. Dong and Z.-D. Zhao, "Identifying a set of influential
       spreaders in complex networks", Scientific Reports 6, 27823, 2016.

    Examples
    --------
    >>> tk.voterank(tk.datasets.florentine_families(), 3).tolist()
    ['Medici', 'Strozzi', 'Guadagni']
    """
    csr = gate.as_csr(g, loops=False)
    count = g.num_nodes if k is None else min(checks.integer("k", k), g.num_nodes)
    labels: Array = g.labels[kernels.voterank(csr, count, Run(threads, progress, "VoteRank"))]
    return labels


def centralization(
    g: Graph,
    measure: Literal["degree", "closeness", "betweenness"] = "degree",
    *,
    direction: Direction = "out",
    threads: int | None = None,
    progress: Progress = None,
) -> float:
    """Return how much one node dominates: 1 for a star, 0 if all nodes are alike [1]_.

    It is the summed shortfall of every node from the most central, over that sum in a star.
    Weights and self-loops are ignored.

    Parameters
    ----------
    g : Graph
    measure : {"degree", "closeness", "betweenness"}
        Undirected closeness needs a connected graph. Directed closeness takes a node that cannot be
        reached to be n hops away.
    direction : {"out", "in", "all"}
        Which arcs count in a directed graph; "all" ignores direction.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    float
        NaN for fewer than three nodes.

    References
    ----------
    .. [1] L. C. Freeman, "Centrality in social networks: conceptual clarification", Social
       Networks 1(3), 1979.

    Examples
    --------
    >>> round(tk.centralization(tk.datasets.karate(), "betweenness"), 4)
    0.4056
    """
    checks.choice("measure", measure, ("degree", "closeness", "betweenness"))
    csr = oriented(g, None, direction)
    run = search_run(csr, threads, progress, "centralization")
    n = g.num_nodes
    if measure == "degree":
        scores = np.diff(csr.offsets).astype(np.float64)
        in_a_star = (n - 1) * (n - (1.0 if csr.directed else 2.0))
        run.finish(True)
    elif measure == "betweenness":
        linked = g if csr.directed else g.to_undirected()
        scores, in_a_star = betweenness(linked, threads=threads, progress=progress), n - 1
    else:
        reached, total = distance_totals(csr, run)
        missed = n - 1.0 - reached
        if not csr.directed and missed.any():
            raise ValueError(
                "closeness centralization needs a connected graph; use g.largest_component()"
            )
        scores = (n - 1) / np.maximum(total + n * missed, 1)
        in_a_star = (n - 1) * ((n - 1) / max(n, 1) if csr.directed else (n - 2) / (2 * n - 3))
    return float((scores.max() - scores).sum() / in_a_star) if n >= 3 else math.nan
