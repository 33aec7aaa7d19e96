"""Samples of a graph."""

import math

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import summarize as kernels
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Array, Mask, Nodes, Progress
from tiekit.centrality import pagerank
from tiekit.graph import Graph, gate
from tiekit.graph.ranking import largest

# The chance that a step takes an edge of a uniform node, and not a uniform edge.
BY_NODE = {"edge": 0.0, "node_edge": 1.0, "hybrid": 0.8}
BY_WEIGHT = ("node", "degree", "pagerank")
METHODS = (*BY_WEIGHT, *BY_NODE, "neighbor", "walk", "jump", "forest_fire")


class Sample(Result):
    """A sample of a graph.

    Attributes
    ----------
    graph : Graph
        With the labels and columns of the original, in its order, and no self-loops.
    nodes : numpy.ndarray
        The labels in the order taken.
    method : str
    population : int or None
        The number of nodes, or of edges, from which a uniform sample of a fixed size was drawn.
    """

    graph: Graph
    nodes: Array
    method: str
    population: int | None

    def scale_up(self, count: float, *, nodes: int, edges: int) -> float:
        """Return an unbiased estimate for the whole graph of a pattern's count in the sample.

        `nodes` and `edges` give the pattern's size: 2 and 1 for edges, 3 and 3 for triangles.
        """
        if self.population is None:
            raise ValueError(
                'only uniform samples scale up without bias: use method="node", or method="edge" '
                "with edges="
            )
        nodes, edges = checks.integer("nodes", nodes, 1), checks.integer("edges", edges)
        by_node = self.method == "node"
        drawn, k = (len(self.nodes), nodes) if by_node else (self.graph.num_edges, edges)
        if not 0 < k <= drawn:
            raise ValueError(
                f"a sample of {drawn:,} {self.method}s says nothing of a pattern with {k}"
            )
        return checks.real("count", count, 0) * math.prod(
            (self.population - i) / (drawn - i) for i in range(k)
        )


def sample(
    g: Graph,
    size: int | float = 0.15,
    *,
    method: str = "forest_fire",
    p: float = 0.7,
    restart: float = 0.15,
    edges: int | None = None,
    induced: bool | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Sample:
    """Draw a sample of a graph by one of the methods of Leskovec and Faloutsos [1]_.

    Walks and forest fires keep a graph's shape best. Weights do not affect the draw. Arcs are
    followed. About O(n + m).

    Parameters
    ----------
    g : Graph
    size : int or float
        The number of nodes, or as a float their share. The edge methods may take one more.
    method : str
        ``"node"``, ``"degree"`` and ``"pagerank"`` draw nodes uniformly or in proportion to that
        score. ``"edge"`` draws uniform edges, ``"node_edge"`` an edge of a uniform node, and
        ``"hybrid"`` the second four times in five. ``"neighbor"`` takes uniform nodes with their
        out-neighbours. ``"walk"`` returns to its start now and then, and ``"jump"`` goes to a
        uniform node. ``"forest_fire"`` burns p / (1 - p) neighbours of each node on average.
    p : float
        The fire's forward probability. Near 0.2 it imitates the graph's own past.
    restart : float
        The chance of a return or a jump at each step.
    edges : int, optional
        For the method "edge": draw exactly this many, whatever the `size`.
    induced : bool, optional
        Whether to keep every edge among the nodes, or only those drawn or followed. By default the
        three edge methods keep only those drawn.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Sample

    References
    ----------
    .. [1] J. Leskovec and C. Faloutsos, "Sampling from large graphs", KDD 2006.

    Examples
    --------
    >>> tk.summarize.sample(tk.datasets.karate(), 10, seed=0).graph.num_nodes
    10
    """
    csr, n = gate.as_csr(g, loops=False), g.num_nodes
    checks.choice("method", method, METHODS)
    if isinstance(size, float | np.floating):
        size = math.floor(checks.real("size, as a share,", size, 0, 1) * n + 0.5)
    size = checks.integer("size", size, 0, n)
    p, restart = checks.real("p", p, 0, 1), checks.real("restart", restart, 1e-3, 1)
    if edges is not None and method != "edge":
        raise ValueError('edges= goes with method="edge"')
    bits, run = checks.seed_bits(seed), Run(threads, progress, "sample")
    induced = method not in BY_NODE if induced is None else induced
    population = n if method == "node" and induced else None
    arcs = np.empty((0, 2), dtype=np.int32)
    if edges is not None:
        pool = np.flatnonzero(g.edges[:, 0] != g.edges[:, 1])
        count = checks.integer("edges", edges, 0, len(pool))
        arcs = g.edges[np.random.default_rng(bits).choice(pool, count, replace=False)]
        nodes = arcs.ravel()[np.sort(np.unique(arcs, return_index=True)[1])]
        population = None if induced else len(pool)
    elif method in BY_WEIGHT:
        nodes = _weighted_nodes(g, csr, method, size, bits, run)
    elif method in BY_NODE:
        nodes, arcs = kernels.sample_edges(csr, size, BY_NODE[method], bits, run)
    elif method == "neighbor":
        nodes, arcs = kernels.sample_neighbors(csr, size, bits, run)
    elif method == "forest_fire":
        nodes, arcs = kernels.sample_fire(csr, size, p, bits, run)
    else:
        nodes, arcs = kernels.sample_walk(csr, size, restart, method == "jump", bits, run)
    taken = np.zeros(n, dtype=bool)
    taken[nodes] = True
    part = (
        _without_loops(g.subgraph(taken))
        if induced
        else g.filter_edges(_among(g, arcs)).subgraph(taken)
    )
    run.finish(True)
    return Sample(part, g.labels[nodes], method, population)


def _without_loops(g: Graph) -> Graph:
    return g.filter_edges(g.edges[:, 0] != g.edges[:, 1]) if g.num_loops else g


def _weighted_nodes(g: Graph, csr: Csr, method: str, size: int, bits: int, run: Run) -> Nodes:
    rng = np.random.default_rng(bits)
    if method == "node":
        return rng.choice(g.num_nodes, size, replace=False).astype(np.int32)
    if method == "pagerank":
        weights = pagerank(_without_loops(g), weight=None, threads=run.threads)
    else:
        weights = graph_kernels.out_strengths(csr, run) + graph_kernels.in_strengths(csr, run)
    # Nodes of no weight come last, in random order.
    waits = rng.standard_exponential(g.num_nodes)
    return largest(np.where(weights > 0, weights / waits, -waits), size).astype(np.int32)


def _among(g: Graph, arcs: Nodes) -> Mask:
    rows = gate.rows_of(g)
    mask = np.zeros(g.num_edges, dtype=bool)
    mask[rows.index.edge_of_arc[graph_kernels.find_arcs(rows.csr, arcs, Run())]] = True
    return mask
