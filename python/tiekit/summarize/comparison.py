"""What changed between two periods of a network."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import Result, brief, format_table
from tiekit.base.types import Array, Floats
from tiekit.extract.log import MessageLog
from tiekit.extract.pairs import distinct_pairs
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.labels import label_array, number_ids, object_array
from tiekit.graph.ranking import largest
from tiekit.structure import degree
from tiekit.summarize.spectrum import low_rank
from tiekit.summarize.timed import Shape, shape_of

Centrality = Callable[[Graph], Array]


class Comparison(Result):
    """Two periods side by side. Only nodes with an edge count, and an undefined figure is NaN.

    Attributes
    ----------
    figures : dict
        A pair of values for each of "messages", "nodes", "edges", "mean_degree", "density",
        "components", "largest_share", "clustering", "mean_distance" and "centralization".
    singular_values : numpy.ndarray
        One row a period.
    nodes_kept, nodes_gained, nodes_lost : numpy.ndarray
        Labels.
    edges_kept, edges_gained, edges_lost : numpy.ndarray
        Pairs of labels.
    jaccard : float
        Of the two sets of edges.
    top_overlap : int
        The nodes that are among the most central in both.
    spearman : float
        The rank correlation of the centrality, over the nodes kept.
    movers : Ranking
        The nodes whose centrality changed most, with the change.
    likeness : float
        From 0 to 1: how far the leading singular vectors span the same space.
    """

    figures: dict[str, tuple[float, float]]
    singular_values: Floats
    nodes_kept: Array
    nodes_gained: Array
    nodes_lost: Array
    edges_kept: Array
    edges_gained: Array
    edges_lost: Array
    jaccard: float
    top_overlap: int
    spearman: float
    movers: Ranking
    likeness: float

    def columns(self) -> dict[str, Array]:
        """Return the figures of both periods, column by column."""
        first, second = np.array(list(self.figures.values()), dtype=np.float64).T
        return {"figure": object_array(list(self.figures)), "first": first, "second": second}

    def to_pandas(self) -> Any:
        """Return the figures of both periods as a data frame."""
        return checks.require("pandas", "pandas").DataFrame(self.columns())

    def __repr__(self) -> str:
        lines = [format_table(self.columns())]
        for kind in ("nodes", "edges"):
            counts = (
                f"{len(getattr(self, f'{kind}_{f}')):,} {f}" for f in ("kept", "gained", "lost")
            )
            lines.append(f"{kind}: {', '.join(counts)}")
        names = ("jaccard", "top_overlap", "spearman", "likeness")
        return "\n".join([*lines, ", ".join(f"{n}={brief(getattr(self, n))}" for n in names)])


def compare_graphs(
    g: Graph,
    other: Graph,
    *,
    top: int = 10,
    rank: int = 2,
    centrality: Centrality = degree,
    sources: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Comparison:
    """Compare two graphs whose nodes match by label, both taken without direction or weights.

    After Diesner and Carley. The mean distances dominate the cost, O(nm).

    Parameters
    ----------
    g, other : Graph
        The earlier and the later. Each row counts as a message.
    top : int
        How many of the most central nodes to compare, and of the movers to list.
    rank : int
        How many singular vectors to compare.
    centrality : function
        From a graph to one score a node, such as :func:`tiekit.betweenness`.
    sources : int, optional
        Estimate the mean distances from this many random nodes.
    seed, threads
        See :mod:`tiekit`.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> before = tk.Graph.from_edges([("a", "b"), ("b", "c")])
    >>> tk.summarize.compare_graphs(before, tk.Graph.from_edges([("b", "a")])).jaccard
    0.5
    """
    given = [gate.rows_of(graph).ends for graph in (g, other)]
    top, rank, bits = (
        checks.integer("top", top),
        checks.integer("rank", rank, 1),
        checks.seed_bits(seed),
    )
    sources = None if sources is None else checks.integer("sources", sources, 1)
    if not callable(centrality):
        raise ValueError(f"centrality must be a function such as tk.degree, not {centrality!r}")
    labels, at = number_ids(label_array([*g.labels.tolist(), *other.labels.tolist()]))
    n = len(labels)
    rows = [
        places[ends[ends[:, 0] != ends[:, 1]]]
        for places, ends in zip(np.split(at, [g.num_nodes]), given, strict=True)
    ]
    pairs, pair = distinct_pairs(np.concatenate(rows), n, directed=False)
    has_edge, has_node = np.zeros((2, len(pairs)), dtype=bool), np.zeros((2, n), dtype=bool)
    scores, vectors, sigma = np.zeros((2, n)), np.zeros((2, n, rank)), np.full((2, rank), np.nan)
    shapes, leaders = [], []
    for period, used in enumerate(np.split(pair, [len(rows[0])])):
        has_edge[period, used] = True
        part = Graph.from_edges(pairs[has_edge[period]])
        nodes = part.labels
        has_node[period, nodes] = True
        shapes.append(shape_of(part, sources, bits, threads))
        scores[period, nodes] = gate.node_numbers(part, centrality(part), "centrality")
        leaders.append(nodes[largest(scores[period, nodes], top)])
        spectrum = low_rank(part, rank)
        sigma[period, : len(spectrum.values)] = spectrum.values
        vectors[period, nodes, : len(spectrum.values)] = spectrum.left
    kept, change = has_node.all(axis=0), scores[1] - scores[0]
    movers = largest(np.abs(change), min(top, int(np.count_nonzero(change))))
    figures = dict(zip(Shape._fields, zip(*shapes, strict=True), strict=True))
    # A period whose matrix has a lower rank spans fewer dimensions.
    spanned = (sigma > 0).sum(axis=1)
    shared_space = float(((vectors[0].T @ vectors[1]) ** 2).sum())
    nodes_by_fate = [labels[mask] for mask in _fates(has_node)]
    edges_by_fate = [labels[pairs[mask]] for mask in _fates(has_edge)]
    return Comparison(
        figures={"messages": (len(rows[0]), len(rows[1]))} | figures,
        singular_values=sigma,
        nodes_kept=nodes_by_fate[0],
        nodes_gained=nodes_by_fate[1],
        nodes_lost=nodes_by_fate[2],
        edges_kept=edges_by_fate[0],
        edges_gained=edges_by_fate[1],
        edges_lost=edges_by_fate[2],
        jaccard=len(edges_by_fate[0]) / len(pairs) if len(pairs) else math.nan,
        top_overlap=len(np.intersect1d(leaders[0], leaders[1])),
        spearman=_spearman(scores[:, kept]),
        movers=Ranking(labels[movers], change[movers]),
        likeness=shared_space / int(spanned.max()) if spanned.all() else math.nan,
    )


def compare_periods(
    g: Graph | MessageLog, first: tuple[Any, Any], second: tuple[Any, Any], **options: Any
) -> Comparison:
    """Compare two periods of a timed graph or a message log.

    Parameters
    ----------
    g : Graph or MessageLog
    first, second : (start, end)
        The end is not included.
    **options
        For :func:`compare_graphs`.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 1), (0, 3)], time=[1, 2, 11, 12])
    >>> change = tk.summarize.compare_periods(g, (0, 10), (10, 20))
    >>> change.edges_gained.tolist(), change.nodes_lost.tolist()
    ([[0, 3]], [2])
    """
    for name, bounds in (("first", first), ("second", second)):
        if not isinstance(bounds, tuple | list) or len(bounds) != 2:
            raise ValueError(f"{name} must be a pair (start, end), not {brief(bounds)}")
    if not isinstance(g, MessageLog):
        gate.rows_of(g)
        return compare_graphs(g.between(*first), g.between(*second), **options)
    a, b = g.between(*first), g.between(*second)
    comparison = compare_graphs(a.to_graph(), b.to_graph(), **options)
    comparison.figures["messages"] = (
        int(np.count_nonzero(a.num_recipients)),
        int(np.count_nonzero(b.num_recipients)),
    )
    return comparison


def _fates(present: Array) -> tuple[Array, Array, Array]:
    """Return what was kept, gained and lost."""
    before, after = present
    return before & after, ~before & after, before & ~after


def _spearman(scores: Floats) -> float:
    from scipy.stats import spearmanr

    if scores.shape[1] < 2 or not np.ptp(scores, axis=1).all():
        return math.nan
    return float(spearmanr(scores[0], scores[1]).statistic)
