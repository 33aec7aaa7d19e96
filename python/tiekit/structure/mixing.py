"""Whether ties join like to like."""

import numpy as np

from tiekit._core import structure as kernels
from tiekit._core.graph import arc_ends, transposed
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import DIRECTIONS, Direction, Floats, Ints, Nodes, PerNode, Weight
from tiekit.graph import Graph, gate
from tiekit.graph.partition import as_membership
from tiekit.structure.degree import counted_arcs, degree, strength


class DegreeConnectivity(TableResult):
    """The mean degree of the neighbours, `neighbor_degree`, of the nodes with each `degree`."""

    degree: Ints
    neighbor_degree: Floats


def degree_assortativity(
    g: Graph,
    *,
    source_degree: Direction = "out",
    target_degree: Direction = "in",
    weight: Weight = None,
    threads: int | None = None,
) -> float:
    """Return the correlation of the degrees at the two ends of an edge [1]_.

    It is NaN if either end's degree never varies.

    Parameters
    ----------
    g : Graph
    source_degree, target_degree : {"out", "in", "all"}
        Which degree to take at each end of an arc.
    weight : str or array, optional
        Correlate strengths instead. Every edge still counts once.
    threads
        See :mod:`tiekit`.

    References
    ----------
    .. [1] M. E. J. Newman, "Mixing patterns in networks", Physical Review E 67, 026126, 2003.

    Examples
    --------
    >>> round(tk.degree_assortativity(tk.datasets.karate()), 4)
    -0.4756
    """
    csr = gate.as_csr(g)
    ends = (
        counted_arcs("source_degree", source_degree),
        counted_arcs("target_degree", target_degree),
    )
    run = Run(threads)
    if weight is None:
        return kernels.degree_correlation(csr, _pairs(g, run), *ends, g.num_loops > 0, run)
    x = strength(g, direction=source_degree, weight=weight, threads=threads)
    y = strength(g, direction=target_degree, weight=weight, threads=threads)
    return kernels.arc_correlation(csr, _pairs(g, run), x, y, run)


def attribute_assortativity(g: Graph, membership: PerNode, *, threads: int | None = None) -> float:
    """Return how much more often than by chance edges stay within a category.

    It is 1 if they all do, 0 if they mix at random, and NaN if they touch one category only.

    Parameters
    ----------
    g : Graph
    membership : str, array, dict, Series or Partition
        Each node's category, or the name of a node column.
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> round(tk.attribute_assortativity(tk.datasets.karate(), "club"), 4)
    0.7175
    """
    csr, run = gate.as_csr(g), Run(threads)
    return kernels.group_assortativity(csr, _pairs(g, run), as_membership(g, membership), run)


def _pairs(g: Graph, run: Run) -> Nodes:
    """Return the rows if each is an edge of its own and no self-loop, or else the arcs."""
    rows = gate.rows_of(g)
    plain = rows.num_rows == rows.num_edges and not (rows.folded or rows.census.loops)
    return rows.ends if plain else arc_ends(rows.csr, run)


def numeric_assortativity(g: Graph, values: PerNode, *, threads: int | None = None) -> float:
    """Return the correlation of a number, such as age, at the two ends of an edge.

    It is NaN if the number never varies at either end.

    Parameters
    ----------
    g : Graph
    values : str, array, dict or Series
        One number a node, or the name of a node column.
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (2, 3)])
    >>> round(tk.numeric_assortativity(g, [20, 22, 60, 58]), 3)
    0.994
    """
    x, run = gate.node_numbers(g, values, "values"), Run(threads)
    return kernels.arc_correlation(gate.as_csr(g), _pairs(g, run), x, x, run)


def average_neighbor_degree(
    g: Graph,
    *,
    direction: Direction = "out",
    neighbor_degree: Direction = "out",
    weight: Weight = None,
    threads: int | None = None,
) -> Floats:
    """Return the mean degree of each node's neighbours; 0 if it has none.

    Parameters
    ----------
    g : Graph
    direction : {"out", "in", "all"}
        Which arcs lead to the neighbours.
    neighbor_degree : {"out", "in", "all"}
        Which of their degrees to take.
    weight : str or array, optional
        Weigh each neighbour by the tie to it.
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.average_neighbor_degree(tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)])).tolist()
    [2.0, 1.5, 1.5, 2.0]
    """
    return ratio(*_neighbor_degrees(g, direction, neighbor_degree, weight, threads))


def average_degree_connectivity(
    g: Graph,
    *,
    direction: Direction = "all",
    neighbor_degree: Direction = "all",
    weight: Weight = None,
    threads: int | None = None,
) -> DegreeConnectivity:
    """Return, for each degree, the mean degree of those nodes' neighbours.

    A rising curve means that the network is assortative.

    Parameters
    ----------
    g : Graph
    direction, neighbor_degree, weight
        See :func:`average_neighbor_degree`. Nodes are grouped by their degree in `direction`.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    DegreeConnectivity

    Examples
    --------
    >>> tk.average_degree_connectivity(tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)]))
    degree  neighbor_degree
         1                2
         2              1.5
    """
    sums, totals = _neighbor_degrees(g, direction, neighbor_degree, weight, threads)
    own = degree(g, direction=direction, threads=threads)
    present = np.flatnonzero(np.bincount(own))
    means = ratio(np.bincount(own, sums), np.bincount(own, totals))
    return DegreeConnectivity(present, means[present])


def _neighbor_degrees(
    g: Graph, direction: Direction, neighbor_degree: Direction, weight: Weight, threads: int | None
) -> tuple[Floats, Floats]:
    """Return each node's weighted sum of its neighbours' degrees, and the sum of those weights."""
    csr = gate.strength_csr(g, weight)
    checks.choice("neighbor_degree", neighbor_degree, DIRECTIONS)
    totals = strength(g, direction=direction, weight=weight, threads=threads)
    same = neighbor_degree == direction and not csr.weighted
    theirs = (
        totals if same else strength(g, direction=neighbor_degree, weight=None, threads=threads)
    )
    run = Run(threads)
    sums = kernels.neighbor_sums(transposed(csr, run) if direction == "in" else csr, theirs, run)
    if direction == "all" and csr.directed:
        sums += kernels.neighbor_sums(transposed(csr, run), theirs, run)
    return sums, totals
