"""The strength of weak ties: local bridges, overlap, and what removing edges does."""

import math

import numpy as np

from tiekit._core import Combine
from tiekit._core import structure as kernels
from tiekit._core.graph import out_strengths
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Distance, Floats, Ints, Mask, PerEdge, Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.structure.arcs import ties_of

_STRONG = gate.Quantity("strong", Combine.CHANCE, 0, 1, "True or False")
_RANKING = gate.SIGNED_STRENGTH._replace(argument="by")


class LocalBridges(TableResult):
    """Edges from `source` to `target`, each with its `span`: infinite for a true bridge."""

    source: Array
    target: Array
    span: Floats


class OverlapCurve(TableResult):
    """Bins of edges, weakest first: their count, `edges`, and mean `weight` and `overlap`."""

    edges: Ints
    weight: Floats
    overlap: Floats


class EdgeRemoval(TableResult):
    """The network before any edge is removed, and after each.

    Attributes
    ----------
    removed : numpy.ndarray
        The share of the edges that are gone.
    largest : numpy.ndarray
        The share of the nodes in the largest weak component.
    susceptibility : numpy.ndarray
        The sum of the other components' squared sizes, over the number of nodes.
    collapse : float
        The share removed when the susceptibility first peaks.
    """

    removed: Floats
    largest: Floats
    susceptibility: Floats
    collapse: float


def local_bridges(
    g: Graph, *, distance: Distance = None, threads: int | None = None, progress: Progress = None
) -> LocalBridges:
    """Return the edges whose ends share no neighbour, and how far apart those would be without.

    That distance is the span [1]_. A directed graph is taken in its symmetric form, so both arcs of
    a mutual pair are listed.

    Parameters
    ----------
    g : Graph
    distance : str or array, optional
        Edge lengths for the span. The default counts hops.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    LocalBridges
        In the order of ``g.edges``.

    References
    ----------
    .. [1] M. S. Granovetter, "The strength of weak ties", American Journal of Sociology 78(6),
       1360-1380, 1973.

    Examples
    --------
    >>> tk.local_bridges(tk.datasets.karate()).span.tolist()[:3]
    [inf, 3.0, 3.0]
    """
    lengths, ties = gate.length_csr(g, distance, symmetric=True), ties_of(g)
    run = Run(threads, progress, "local bridges")
    edges = g.edges.compress(kernels.overlaps(ties, g.edges, run) == 0, axis=0)
    has_detour = kernels.are_bridges(ties, edges, run) == 0
    span = np.full(len(edges), math.inf)
    span[has_detour] = kernels.spans(lengths, edges.compress(has_detour, axis=0), run)
    return LocalBridges(g.labels.take(edges[:, 0]), g.labels.take(edges[:, 1]), span)


def triadic_closure_violations(
    g: Graph, strong: PerEdge | Mask, *, threads: int | None = None, progress: Progress = None
) -> Ints:
    """Return, for each node, how many pairs of its strong ties lead to nodes that are not tied.

    A node that scores 0 has the strong triadic closure property. Direction is ignored: a pair is
    strongly tied if either arc is strong.

    Parameters
    ----------
    g : Graph
    strong : str or array
        True or False for each edge, or the name of such a column.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (0, 2), (0, 3), (1, 2)], weight=[5, 4, 6, 1])
    >>> tk.triadic_closure_violations(g, g.edge_data["weight"] > 3).tolist()
    [2, 0, 0, 0]
    """
    marked = gate.valued_csr(g, strong, _STRONG, symmetric=True, loops=False)
    if (marked.values % 1).any():
        raise ValueError("strong must be True or False for each edge, as in weight > 3")
    run = Run(threads, progress, "triadic closure")
    closed = kernels.triangle_products(marked, marked.values, np.ones(marked.num_arcs), run)
    count = out_strengths(marked, run).astype(np.int64)
    return count * (count - 1) // 2 - closed.astype(np.int64)


def neighborhood_overlap(
    g: Graph, *, threads: int | None = None, progress: Progress = None
) -> Floats:
    """Return, for each edge, the share of its ends' other neighbours that both have [1]_.

    It is 0 exactly on local bridges, and NaN for a self-loop. A directed graph is taken in its
    symmetric form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] J.-P. Onnela et al., "Structure and tie strengths in mobile communication networks", PNAS
       104(18), 7332-7336, 2007.

    Examples
    --------
    >>> tk.neighborhood_overlap(tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)])).tolist()
    [1.0, 0.5, 0.5, 0.0]
    """
    return kernels.overlaps(ties_of(g), g.edges, Run(threads, progress, "overlap"))


def overlap_by_strength(
    g: Graph,
    *,
    weight: Weight = ...,
    bins: int = 20,
    threads: int | None = None,
    progress: Progress = None,
) -> OverlapCurve:
    """Return the mean :func:`neighborhood_overlap` of weaker and stronger ties.

    The edges, without self-loops, are sorted by weight and cut into bins of equal count.

    Parameters
    ----------
    g : Graph
    weight : str or array
        By default the "weight" column.
    bins : int
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    OverlapCurve

    Examples
    --------
    >>> curve = tk.overlap_by_strength(tk.datasets.les_miserables(), bins=2)
    >>> bool(curve.overlap[0] < curve.overlap[1])
    True
    """
    given = gate.chosen_weight(g, weight)
    if given is None:
        raise ValueError('this needs tie strengths: give weight=, or weight="count" for repeats')
    strengths = gate.edge_values(g, given, gate.SIGNED_STRENGTH)
    overlap = neighborhood_overlap(g, threads=threads, progress=progress)
    order = kernels.rising_order(strengths, Run(threads))
    order = order[~np.isnan(overlap[order])]
    count = min(checks.integer("bins", bins, 1), len(order))
    bin_of = np.arange(len(order)) * count // max(len(order), 1)
    sizes = np.bincount(bin_of)
    means = (ratio(np.bincount(bin_of, values[order]), sizes) for values in (strengths, overlap))
    return OverlapCurve(sizes, *means)


def edge_removal(
    g: Graph,
    by: PerEdge = "overlap",
    *,
    descending: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> EdgeRemoval:
    """Return how the network falls apart as its edges go, in an order fixed at the start.

    In many social networks, removing the weak ties first breaks it early, and removing the strong
    ones first only shrinks it. Self-loops are left out.

    Parameters
    ----------
    g : Graph
    by : str or array
        What to sort the edges by: an edge column such as "weight", "overlap" for
        :func:`neighborhood_overlap`, or one number an edge, such as ``tk.edge_betweenness(g)``.
        Equal edges go in the order of ``g.edges``.
    descending : bool
        Remove the highest first.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    EdgeRemoval

    Examples
    --------
    >>> curve = tk.edge_removal(tk.datasets.les_miserables(), "weight")
    >>> round(77 * float(curve.largest[97]))
    58
    """
    names = gate.rows_of(g).names
    if isinstance(by, str) and by == "overlap" and by not in names:
        values = neighborhood_overlap(g, threads=threads, progress=progress)
    else:
        values = gate.edge_values(g, by, _RANKING)
    run = Run(threads, progress, "removal")
    edges = g.edges.take(kernels.rising_order(-values if descending else values, run), axis=0)
    edges = edges.compress(edges[:, 0] != edges[:, 1], axis=0)
    largest, others = kernels.removal_curve(g.num_nodes, edges, run)
    removed = np.arange(len(edges) + 1) / max(len(edges), 1)
    n = max(g.num_nodes, 1)
    return EdgeRemoval(removed, largest / n, others / n, float(removed[others.argmax()]))
