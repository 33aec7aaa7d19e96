"""Degree and strength."""

from typing import Literal, get_args

import numpy as np

from tiekit._core import graph as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Weight
from tiekit.graph import Graph, gate

Direction = Literal["all", "in", "out"]
DIRECTIONS = get_args(Direction)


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
    sums = strength(g, direction=direction, weight=weight, threads=threads)
    return sums.astype(np.int64) if weight is None else sums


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
    checks.choice("direction", direction, DIRECTIONS)
    run = Run(threads)
    if direction == "in":
        return kernels.in_strengths(csr, run)
    sums = kernels.out_strengths(csr, run)
    if direction == "all" and csr.directed:
        sums += kernels.in_strengths(csr, run)
    return sums
