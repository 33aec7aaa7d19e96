"""Graphs whose edges are drawn without regard to one another."""

from typing import Any

import numpy as np

from tiekit._core import generate as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Nodes, Progress
from tiekit.generate.common import check_size, count_pairs, counts, numbered_graph
from tiekit.generate.degrees import matching_totals
from tiekit.graph import Graph
from tiekit.graph.arrays import node_count, numbers
from tiekit.graph.graph import SIDE


def erdos_renyi(
    n: int,
    p: float | None = None,
    *,
    m: int | None = None,
    directed: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a uniform random graph, G(n, p) or G(n, m), in O(n + m) [1]_.

    Parameters
    ----------
    n : int
        The number of nodes.
    p : float, optional
        The chance that a pair is an edge.
    m : int, optional
        The exact number of edges, in place of `p`.
    directed : bool
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] V. Batagelj and U. Brandes, "Efficient generation of large random networks", Physical
       Review E 71, 036113, 2005.

    Examples
    --------
    >>> tk.generate.erdos_renyi(1000, m=5000, seed=0)
    Graph(1,000 nodes, 5,000 edges, undirected)
    """
    n = node_count("n", n)
    if (p is None) == (m is None):
        raise ValueError("give either p, the chance of each edge, or m, the number of edges")
    bits, run = checks.seed_bits(seed), Run(threads, progress, "Erdős-Rényi")
    if m is None:
        chance = checks.real("p", p, 0, 1)
        check_size(n, chance * count_pairs(n, directed))
        nodes = np.array([[0, n]], dtype=np.int32)
        edges = kernels.independent_pairs(nodes, nodes, np.array([chance]), directed, bits, run)
    else:
        m = checks.integer("m", m, 0, count_pairs(n, directed))
        check_size(n, m)
        edges = kernels.uniform_pairs(n, m, directed, bits, run)
    return numbered_graph(n, edges, threads, directed=directed, presorted=directed and m is None)


def stochastic_block(
    sizes: Any,
    p: Any,
    *,
    between: float | None = None,
    directed: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a graph in which the chance of an edge depends on the blocks of its ends [1]_.

    Parameters
    ----------
    sizes : list of int
        The nodes in each block. The node column "block" holds each node's.
    p : matrix or float
        The chance for each pair of blocks, symmetric unless directed; or one chance inside every
        block, which needs no matrix however many blocks there are.
    between : float, optional
        With a single `p`, the chance between blocks.
    directed : bool
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] P. W. Holland, K. B. Laskey and S. Leinhardt, "Stochastic blockmodels: first steps",
       Social Networks 5(2), 109-137, 1983.

    Examples
    --------
    >>> tk.generate.stochastic_block([3, 4], 1.0, between=0.0)
    Graph(7 nodes, 9 edges, undirected; node data: block)
    """
    sizes = counts("sizes", sizes)
    n = node_count("the sum of sizes", sizes.sum(dtype=np.int64))
    blocks = sizes.cumsum().repeat(2).reshape(-1, 2)
    blocks[:, 0] -= sizes
    given = numbers("p", p)
    if (given.ndim == 0) == (between is None):
        raise ValueError("give p as a matrix, or as one chance inside blocks along with between=")
    if between is None:
        rows, columns, chances = _matrix_patches(blocks, given, directed)
    else:
        inside = checks.real("p", given.item(), 0, 1)
        outside = checks.real("between", between, 0, 1)
        rows, columns, chances = _planted_patches(blocks, inside, outside, directed)
    edges = _draw_patches(
        n, rows, columns, chances, directed, seed, Run(threads, progress, "blocks")
    )
    block = np.arange(len(sizes)).repeat(sizes)
    return numbered_graph(n, edges, threads, directed=directed, node_data={"block": block})


def _matrix_patches(blocks: Array, p: Floats, directed: bool) -> tuple[Array, Array, Floats]:
    if p.shape != (len(blocks), len(blocks)):
        raise ValueError(f"p must be {len(blocks)} x {len(blocks)}, as sizes is, not {p.shape}")
    if not (allowed := (p >= 0) & (p <= 1)).all():
        a, b = np.argwhere(~allowed)[0]
        raise ValueError(f"p[{a}][{b}] is {p[a, b]}; it must be from 0 to 1")
    if not (directed or (p == p.T).all() or np.allclose(p, p.T, rtol=1e-12, atol=0)):
        raise ValueError("p must be symmetric, unless directed=True")
    first, second = p.nonzero()
    if not directed:
        upper = first <= second
        first, second = first[upper], second[upper]
    return blocks.take(first, axis=0), blocks.take(second, axis=0), p[first, second]


def _planted_patches(
    blocks: Array, inside: float, outside: float, directed: bool
) -> tuple[Array, Array, Floats]:
    first, last = blocks.T
    after = np.stack([last, np.full_like(last, last.max(initial=0))], axis=1)
    before = np.stack([np.zeros_like(first), first], axis=1)
    columns = [blocks, after, before] if directed else [blocks, after]
    chances = np.repeat([inside, outside, outside][: len(columns)], len(blocks))
    return np.tile(blocks, (len(columns), 1)), np.concatenate(columns), chances


def _draw_patches(
    n: int, rows: Array, columns: Array, chances: Floats, directed: bool, seed: int | None, run: Run
) -> Nodes:
    """Draw the edges of patches of the adjacency matrix, each given by its two ranges of nodes."""
    # Even a complete graph this small fits anywhere.
    if n > 1000:
        expected = chances * np.diff(rows)[:, 0] * np.diff(columns)[:, 0]
        expected[(rows[:, 0] == columns[:, 0]) & (not directed)] /= 2
        check_size(n, expected.sum())
    return kernels.independent_pairs(rows, columns, chances, directed, checks.seed_bits(seed), run)


def affiliation(
    actors: Any,
    groups: Any,
    p: float | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a two-mode graph of actors and the groups they join [1]_.

    The actors come first, as side 0. :func:`tiekit.project` links those who share a group.

    Parameters
    ----------
    actors, groups : int or list of int
        With `p`, how many there are. Otherwise how many groups each actor joins, and each group's
        size; places are matched at random, and two in the same group count as one.
    p : float, optional
        The chance that an actor joins a group.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] M. E. J. Newman, D. J. Watts and S. H. Strogatz, "Random graph models of social
       networks", PNAS 99, 2566-2572, 2002.

    Examples
    --------
    >>> tk.generate.affiliation([1, 1, 1, 1], [3, 1], seed=0)
    Graph(6 nodes, 4 edges, undirected, two-mode; node data: side)
    """
    run = Run(threads, progress, "affiliation")
    if p is not None:
        split = node_count("actors", actors)
        n = split + node_count("groups", groups)
        sides = np.array([[0, split]]), np.array([[split, n]])
        edges = _draw_patches(n, *sides, np.array([checks.real("p", p, 0, 1)]), False, seed, run)
    elif np.ndim(actors) == 0:
        raise ValueError("give p with the numbers of actors and groups, or two lists of degrees")
    else:
        joins, sizes = counts("actors", actors), counts("groups", groups)
        split, n = len(joins), len(joins) + len(sizes)
        check_size(n, matching_totals(actors=joins, groups=sizes))
        stubs = np.pad(joins, (0, len(sizes))), np.pad(sizes, (split, 0))
        edges = kernels.match_stubs(*stubs, True, checks.seed_bits(seed), run)
    side = (np.arange(n) >= split).astype(np.int64)
    return numbered_graph(
        n, edges, threads, node_data={SIDE: side}, two_mode=True, presorted=p is not None
    )


def rmat(
    scale: int,
    m: int,
    *,
    a: float = 0.57,
    b: float = 0.19,
    c: float = 0.19,
    directed: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a recursive-matrix graph [1]_, whose degrees are skewed towards the low nodes.

    Each edge falls into a quadrant of the adjacency matrix, then into a quadrant of that, and so
    on. Self-loops and repeats are drawn again.

    Parameters
    ----------
    scale : int
        There are ``2 ** scale`` nodes.
    m : int
        The exact number of edges.
    a, b, c : float
        The chances of the top left, top right and bottom left quadrants; the fourth has the rest.
    directed : bool
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] D. Chakrabarti, Y. Zhan and C. Faloutsos, "R-MAT: a recursive model for graph mining",
       SDM 2004.

    Examples
    --------
    >>> tk.generate.rmat(10, 8000, seed=0)
    Graph(1,024 nodes, 8,000 edges, undirected)
    """
    scale = checks.integer("scale", scale, 0, 30)
    m = checks.integer("m", m, 0, count_pairs(2**scale, directed))
    chances = [checks.real(name, value, 0, 1) for name, value in (("a", a), ("b", b), ("c", c))]
    if sum(chances) > 1 + 1e-12:
        raise ValueError(f"a + b + c must be at most 1, not {sum(chances):g}")
    check_size(2**scale, m, 40)
    quadrants = np.array([*chances, max(1 - sum(chances), 0)])
    run = Run(threads, progress, "R-MAT")
    edges = kernels.rmat(scale, m, quadrants, directed, checks.seed_bits(seed), run)
    return numbered_graph(2**scale, edges, threads, directed=directed)
