"""Degree and strength."""

from tiekit._core import graph as kernels
from tiekit._core.structure import Counted, count_degrees
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import DIRECTIONS, Array, Direction, Floats, Weight
from tiekit.graph import Graph, gate

_COUNTED = {"all": Counted.ALL, "in": Counted.IN, "out": Counted.OUT}


def counted_arcs(name: str, direction: Direction) -> Counted:
    """Check a direction, and return it as kernels take it."""
    return _COUNTED[checks.choice(name, direction, DIRECTIONS)]


def degree(
    g: Graph, *, direction: Direction = "all", weight: Weight = None, threads: int | None = None
) -> Array:
    """Return the number of edges at each node. A self-loop has two ends, so it counts twice.

    Parameters
    ----------
    g : Graph
    direction : {"all", "in", "out"}
        Which arcs to count in a directed graph.
    weight : str or array, optional
        Add up these weights instead, as :func:`strength` does.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        Integers, unless weighted.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (0, 2), (2, 0)], directed=True)
    >>> tk.degree(g).tolist(), tk.degree(g, direction="in").tolist()
    ([3, 1, 2], [1, 1, 1])
    """
    if weight is not None:
        return strength(g, direction=direction, weight=weight, threads=threads)
    csr = gate.as_csr(g)
    return count_degrees(csr, counted_arcs("direction", direction), g.num_loops > 0, Run(threads))


def strength(
    g: Graph, *, direction: Direction = "all", weight: Weight = ..., threads: int | None = None
) -> Floats:
    """Return the summed weight of the edges at each node. A self-loop counts twice.

    Parameters
    ----------
    g : Graph
    direction : {"all", "in", "out"}
        Which arcs to count in a directed graph.
    weight : str, array or None
        By default the "weight" column, if there is one. Negative weights are allowed.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 1)], weight=[1.5, 2, 1])
    >>> tk.strength(g).tolist()
    [2.5, 4.5, 2.0]
    """
    csr = gate.strength_csr(g, weight, signed=True)
    if not csr.weighted:
        return degree(g, direction=direction, threads=threads).astype(float)
    checks.choice("direction", direction, DIRECTIONS)
    run = Run(threads)
    if direction == "in":
        return kernels.in_strengths(csr, run)
    sums = kernels.out_strengths(csr, run)
    if direction == "all" and csr.directed:
        sums += kernels.in_strengths(csr, run)
    return sums
