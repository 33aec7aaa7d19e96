"""Graphs that grow hubs."""

import numpy as np

from tiekit._core import generate as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Progress
from tiekit.generate.common import check_size, count_pairs, numbered_graph
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import node_count


def barabasi_albert(
    n: int,
    k: int,
    *,
    start: Graph | None = None,
    directed: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a graph grown by preferential attachment [1]_.

    Parameters
    ----------
    n : int
        The final number of nodes.
    k : int
        Each new node links to this many older ones, drawn in proportion to their degrees.
    start : Graph, optional
        Its nodes, in order, become the first ones; its self-loops and columns are dropped. The
        default is a star on k + 1 nodes.
    directed : bool
        Point the arcs from new nodes to old.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] A.-L. Barabási and R. Albert, "Emergence of scaling in random networks", Science 286,
       509-512, 1999.

    Examples
    --------
    >>> tk.generate.barabasi_albert(1000, 3, seed=0)
    Graph(1,000 nodes, 2,991 edges, undirected)
    """
    n = node_count("n", checks.integer("n", n, 2))
    k = checks.integer("k", k, 1, n - 1)
    check_size(n, k * (n - k))
    if start is None:
        first_new, first_edges = k + 1, np.zeros((k, 2), dtype=np.int32)
        first_edges[:, 0] = np.arange(1, k + 1)
    else:
        first_new = gate.rows_of(start).csr.num_nodes
        if start.directed != directed:
            raise ValueError(f"start needs directed={start.directed}, to match its own edges")
        checks.integer("n", n, first_new)
        first_edges = start.edges[start.edges[:, 0] != start.edges[:, 1]]
        if (linked := len(np.unique(first_edges))) < k:
            raise ValueError(f"start needs at least k={k} nodes with an edge, and has {linked}")
    run = Run(threads, progress, "Barabási-Albert")
    edges = kernels.barabasi_albert(n, k, first_edges, first_new, checks.seed_bits(seed), run)
    return numbered_graph(n, edges, threads, directed=directed, presorted=start is None)


def albert_barabasi(
    n: int,
    k: int,
    p: float,
    q: float,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a graph that grows, adds edges and rewires them, after Albert and Barabási [1]_.

    It starts from k lone nodes. Far ends are drawn in proportion to degree + 1. When the graph has
    no room for new or moved edges, it gains a node instead.

    Parameters
    ----------
    n : int
        The final number of nodes.
    k : int
        The edges that each step makes or moves.
    p, q : float
        The chances that a step adds edges between old nodes, and that it rewires. Otherwise it
        adds a node, so p + q must be below 1.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] R. Albert and A.-L. Barabási, "Topology of evolving networks: local events and
       universality", Physical Review Letters 85, 5234-5237, 2000.

    Examples
    --------
    >>> tk.generate.albert_barabasi(1000, 2, 0.0, 0.2, seed=0)
    Graph(1,000 nodes, 1,996 edges, undirected)
    """
    n = node_count("n", checks.integer("n", n, 2))
    k = checks.integer("k", k, 1, n - 1)
    p, q = checks.real("p", p, 0), checks.real("q", q, 0)
    if p + q > 1 - 1e-6:
        raise ValueError(f"p + q must be below 1 for nodes to be added, not {p + q:g}")
    check_size(n, min(k * (n - k) * (1 - q) / (1 - p - q), count_pairs(n, False)), 96)
    run = Run(threads, progress, "Albert-Barabási")
    edges = kernels.albert_barabasi(n, k, p, q, checks.seed_bits(seed), run)
    return numbered_graph(n, edges, threads)


def hierarchical(levels: int, size: int = 5) -> Graph:
    """Return Ravasz and Barabási's nested modules [1]_, which involve no chance.

    Parameters
    ----------
    levels : int
        The first level is a clique. Each further one adds ``size - 1`` copies of the graph so far,
        and links their outermost nodes to node 0.
    size : int
        The nodes in a clique. There are ``size ** levels`` in all.

    References
    ----------
    .. [1] E. Ravasz and A.-L. Barabási, "Hierarchical organization in complex networks", Physical
       Review E 67, 026112, 2003.

    Examples
    --------
    >>> tk.generate.hierarchical(3)
    Graph(125 nodes, 394 edges, undirected)
    """
    levels, size = checks.integer("levels", levels, 1, 30), checks.integer("size", size, 2)
    n = node_count("size ** levels", size**levels)
    to_hubs = sum((size - 1) ** h * size ** (levels - h) for h in range(2, levels + 1))
    check_size(n, n * (size - 1) // 2 + to_hubs)
    edges = np.stack(np.triu_indices(size, 1), axis=1).astype(np.int32)
    outer = np.arange(1, size, dtype=np.int32)
    for level in range(1, levels):
        shifts = np.arange(size, dtype=np.int32) * size**level
        outer = np.add.outer(shifts[1:], outer).ravel()
        spokes = np.stack([np.zeros_like(outer), outer], axis=1)
        edges = np.concatenate([np.add.outer(shifts, edges.ravel()).reshape(-1, 2), spokes])
    return numbered_graph(n, edges, None)
