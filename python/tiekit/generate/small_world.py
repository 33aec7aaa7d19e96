"""Graphs with much clustering and short paths."""

import math

import numpy as np

from tiekit._core import generate as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Progress
from tiekit.generate.common import check_size, numbered_graph
from tiekit.graph import Graph
from tiekit.graph.arrays import node_count
from tiekit.graph.labels import MAX_NODES

AXES = ("x", "y", "z", "x4", "x5", "x6", "x7", "x8")


def watts_strogatz(
    n: int,
    k: int,
    p: float,
    *,
    add: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a ring lattice in which some edges have become random shortcuts [1]_.

    Parameters
    ----------
    n : int
        The number of nodes.
    k : int
        Each node's neighbours on the ring: even, and below `n`.
    p : float
        The chance that an edge's far end moves to a uniform node.
    add : bool
        Keep the ring edge beside its shortcut, as Newman and Watts do.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] D. J. Watts and S. H. Strogatz, "Collective dynamics of 'small-world' networks", Nature
       393, 440-442, 1998.

    Examples
    --------
    >>> tk.generate.watts_strogatz(1000, 10, 0.01, seed=0)
    Graph(1,000 nodes, 5,000 edges, undirected)
    """
    n = node_count("n", n)
    k = checks.integer("k", k, 0, max(n - 1, 0))
    if k % 2:
        raise ValueError(f"k must be even, half on each side of the ring, not {k}")
    p = checks.real("p", p, 0, 1)
    check_size(n, n * k / 2 * (1 + p))
    run = Run(threads, progress, "Watts-Strogatz")
    edges = kernels.watts_strogatz(n, k, p, add, checks.seed_bits(seed), run)
    return numbered_graph(n, edges, threads, presorted=True)


def watts_alpha(
    n: int,
    k: float,
    alpha: float,
    *,
    base: float = 1e-10,
    ring: bool = True,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a graph in which people meet through the friends they share [1]_.

    Nodes take turns to make a tie, to someone with c friends in common in proportion to
    ``base + (1 - base) * min(c / k, 1) ** alpha``, and to a stranger in proportion to `base`.

    Parameters
    ----------
    n : int
        The number of nodes.
    k : float
        The mean degree.
    alpha : float
        Near 0, one shared friend is enough and cliques form; when large, ties are random.
    base : float
        The propensity for a stranger.
    ring : bool
        Start from a ring, which keeps the graph connected, or from no edges.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] D. J. Watts, "Small Worlds", Princeton University Press, 1999.

    Examples
    --------
    >>> tk.generate.watts_alpha(1000, 10, 5, seed=0)
    Graph(1,000 nodes, 5,000 edges, undirected)
    """
    n = node_count("n", n)
    k = checks.real("k", k, 0, max(n - 1, 0))
    if ring and k < 2:
        raise ValueError(f"the ring alone has mean degree 2, above k={k:g}; pass ring=False")
    alpha, base = checks.real("alpha", alpha, 0), checks.real("base", base, 0, 1, strict=True)
    m = math.floor(n * k / 2)
    check_size(n, m)
    run = Run(threads, progress, "alpha model")
    edges = kernels.watts_alpha(n, k, m, alpha, base, ring, checks.seed_bits(seed), run)
    return numbered_graph(n, edges, threads)


def kleinberg(
    side: int,
    *,
    dimension: int = 2,
    local: int = 1,
    long_links: int = 1,
    exponent: float | None = None,
    torus: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a directed lattice with long links that favour short distances [1]_.

    The node columns "x", "y", "z", "x4" ... hold the coordinates. Distance is Manhattan.

    Parameters
    ----------
    side, dimension : int
        There are ``side ** dimension`` nodes, in at most 8 dimensions.
    local : int
        A node has an arc to every node within this distance.
    long_links : int
        The targets each node draws. One that repeats an arc merges with it.
    exponent : float, optional
        A target is drawn in proportion to ``distance ** -exponent``. The default, the dimension,
        is the one at which greedy routing finds short paths.
    torus : bool
        Whether the lattice wraps round.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] J. Kleinberg, "The small-world phenomenon: an algorithmic perspective", STOC 2000.

    Examples
    --------
    >>> tk.generate.kleinberg(10, long_links=0)
    Graph(100 nodes, 360 edges, directed; node data: x, y)
    """
    side = checks.integer("side", side, 2)
    dimension = checks.integer("dimension", dimension, 1, len(AXES))
    n = node_count("side ** dimension", side**dimension)
    local = min(checks.integer("local", local), dimension * (side - 1))
    long_links = checks.integer("long_links", long_links, 0, MAX_NODES)
    exponent = dimension if exponent is None else checks.real("exponent", exponent, 0)
    within_reach = sum(
        2**axes * math.comb(dimension, axes) * math.comb(local, axes)
        for axes in range(1, dimension + 1)
    )
    check_size(n, n * (min(within_reach, n) + long_links))
    bits, run = checks.seed_bits(seed), Run(threads, progress, "Kleinberg lattice")
    edges = kernels.kleinberg(side, dimension, local, long_links, exponent, torus, bits, run)
    coordinates = np.indices((side,) * dimension).reshape(dimension, n)[::-1]
    node_data = dict(zip(AXES, coordinates, strict=False))
    return numbered_graph(n, edges, threads, directed=True, node_data=node_data, presorted=True)
