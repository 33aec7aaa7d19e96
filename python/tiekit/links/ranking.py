"""Scoring given pairs, and finding the best absent links."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Array, Floats, Labels, PerEdge, Progress
from tiekit.graph import Graph, gate
from tiekit.links.methods import check_ranks, make_scorer
from tiekit.links.scorer import Scored, joined

BYTES_PER_LINK = 96


class Links(TableResult):
    """Pairs of nodes and their scores. Iteration gives (source, target, score).

    Attributes
    ----------
    pairs : numpy.ndarray
        Two labels a row.
    scores : numpy.ndarray
    """

    pairs: Array
    scores: Floats

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return {"source": self.pairs[:, 0], "target": self.pairs[:, 1], "score": self.scores}

    def __len__(self) -> int:
        return len(self.scores)

    def __iter__(self) -> Iterator[tuple[Any, Any, float]]:
        return zip(*(column.tolist() for column in self.columns().values()), strict=True)


def labelled(g: Graph, found: Scored) -> Links:
    """Return scored positions as a result."""
    pairs = np.empty(found[0].shape, g.labels.dtype)
    for part in row_slices(len(pairs), 2):
        pairs[part] = g.labels.take(found[0][part])
    return Links(pairs, found[1])


def links_wanted(csr: Csr, k: int) -> int:
    """Return a checked k, cut to the number of absent links."""
    absent = csr.num_nodes * (csr.num_nodes - 1) - csr.num_arcs
    k = min(checks.integer("k", k), absent if csr.directed else absent // 2)
    if k > 2**16:
        checks.fits_in_memory(BYTES_PER_LINK * k, f"{k:,} links", "ask for a smaller k")
    return k


def score(
    g: Graph,
    pairs: Any,
    method: str = "adamic_adar",
    *,
    weight: PerEdge | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Floats:
    """Return how likely a link between each pair is, on the method's own scale; higher is likelier.

    Self-loops are ignored. In a directed graph a pair (x, y) stands for the arc from x to y: walks
    follow arcs, a common neighbour is a path x → z → y, and SimRank compares in-neighbours. Pass
    ``g.to_undirected()`` to ignore direction. Most methods are those compared in [1]_.

    Across the sides of a two-mode graph, walks of three steps stand in for common neighbours.

    Parameters
    ----------
    g : Graph
    pairs : sequence of pairs of labels
        They need not be absent links.
    method : str
        From the neighbours: "common_neighbors", "jaccard", "adamic_adar", "resource_allocation",
        "preferential_attachment". From the whole graph: "distance", "min_cut", "katz",
        "rooted_pagerank", "hitting_time", "normed_hitting_time", "commute_time", "simrank".
        Distances and times are negated, and are minus infinity where there is no way.
    weight : str or array, optional
        Tie strengths, used only when given.
    threads, progress
        See :mod:`tiekit`.
    **options
        ``distance`` (edge lengths) for "distance"; ``beta`` (0.005, or less if the sum needs it)
        for "katz"; ``restart`` (0.15) for "rooted_pagerank"; ``decay`` (0.8) and ``tol`` (1e-8)
        for "simrank".

    Returns
    -------
    numpy.ndarray
        One score a pair.

    References
    ----------
    .. [1] D. Liben-Nowell and J. Kleinberg, "The link-prediction problem for social networks",
       JASIST 58(7), 1019-1031, 2007.

    Examples
    --------
    >>> tk.links.score(tk.datasets.karate(), [(0, 33), (2, 33)], "common_neighbors").tolist()
    [4.0, 6.0]
    """
    gate.rows_of(g)
    positions = gate.pair_positions(g, pairs)
    run = Run(threads, progress, "link scores")
    return make_scorer(g, method, weight, options, run).pairs(positions, run)


def top(
    g: Graph,
    method: str = "adamic_adar",
    k: int = 10,
    *,
    weight: PerEdge | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Links:
    """Return the k absent links with the highest scores, exactly, best first.

    Ties go to the earlier nodes. The five scores from neighbours need O(n + m + k) memory a thread
    and skip the nodes that cannot reach the top. In an undirected graph, rooted PageRank and the
    hitting times add up both orders of a pair. In a two-mode graph only pairs across the sides
    count.

    Parameters
    ----------
    g : Graph
    method, weight, **options
        As for :func:`score`.
    k : int
        Fewer come back only if fewer links are absent.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Links

    Examples
    --------
    >>> tk.links.top(tk.datasets.florentine_families(), "common_neighbors", 1).scores.tolist()
    [2.0]
    """
    k = links_wanted(gate.as_csr(g, loops=False), k)
    run = Run(threads, progress, "top links")
    check_ranks(g, method)
    scorer = make_scorer(g, method, weight, options, run, ranks_all=True)
    return labelled(g, scorer.top(k) if k else joined([]))


def top_per_node(
    g: Graph,
    method: str = "adamic_adar",
    k: int = 10,
    *,
    nodes: Labels = None,
    weight: PerEdge | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Links:
    """Return each node's k best absent links, exactly: node after node, and best first in each.

    Parameters
    ----------
    g : Graph
    method, weight, **options
        As for :func:`score`.
    k : int
    nodes : label or list of labels, optional
        Whom to suggest links for; by default everyone. Each is the first of its pairs.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Links

    Examples
    --------
    >>> tk.links.top_per_node(tk.datasets.karate(), "common_neighbors", 2, nodes=0)
    source  target  score
         0      33      4
         0      32      3
    """
    n = gate.as_csr(g).num_nodes
    sources = np.arange(n, dtype=np.int32) if nodes is None else gate.positions(g, nodes)
    k = min(checks.integer("k", k), n)
    total = k * len(sources)
    checks.fits_in_memory(BYTES_PER_LINK * total, f"{total:,} links", "give nodes= or a smaller k")
    check_ranks(g, method)
    scorer = make_scorer(g, method, weight, options, Run(threads, progress, "top links"))
    return labelled(g, scorer.top_of_each(sources, k) if k else joined([]))
