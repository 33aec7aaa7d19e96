"""Eccentricity and its extremes."""

import numpy as np

from tiekit._core import distances as kernels
from tiekit.base.types import Array, Direction, Distance, Floats, Labels, Progress
from tiekit.graph import Graph, gate
from tiekit.paths.sums import distance_sums, oriented, search_run


def eccentricity(
    g: Graph,
    nodes: Labels = None,
    *,
    distance: Distance = None,
    direction: Direction = "out",
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return the distance from each node to the farthest node that it reaches.

    The values are exact. A few searches settle most of them by bounds [1]_; at worst, O(nm).

    Parameters
    ----------
    g : Graph
    nodes : label or list of labels, optional
        Measure only these, in this order.
    distance : str or array, optional
        Edge lengths, none negative. The default counts hops.
    direction : {"out", "in", "all"}
        Follow arcs, go against them, or ignore their direction.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        0 for a node that reaches no other.

    References
    ----------
    .. [1] F. W. Takes and W. A. Kosters, "Computing the eccentricity distribution of large
       graphs", Algorithms 6(1), 2013.

    Examples
    --------
    >>> tk.eccentricity(tk.Graph.from_edges([(0, 1), (1, 2)], num_nodes=4)).tolist()
    [2.0, 1.0, 2.0, 0.0]
    """
    csr = oriented(g, distance, direction)
    run = search_run(csr, threads, progress, "eccentricity")
    if nodes is None:
        return kernels.eccentricities(csr, run)
    return distance_sums(csr, gate.positions(g, nodes), run).farthest


def diameter(
    g: Graph, *, distance: Distance = None, threads: int | None = None, progress: Progress = None
) -> float:
    """Return the largest distance between two nodes that a path joins. Arcs are followed.

    Exact, and found by bounds: most networks need a few dozen searches.

    Parameters
    ----------
    g : Graph
    distance : str or array, optional
        Edge lengths, none negative. The default counts hops.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.diameter(tk.datasets.karate())
    5.0
    """
    csr = gate.length_csr(g, distance)
    return kernels.diameter(csr, search_run(csr, threads, progress, "diameter"))


def radius(
    g: Graph, *, distance: Distance = None, threads: int | None = None, progress: Progress = None
) -> float:
    """Return the smallest :func:`eccentricity`, found by bounds.

    A node that reaches no other makes it 0, so you may want ``g.largest_component()``.

    Parameters
    ----------
    g : Graph
    distance : str or array, optional
        Edge lengths, none negative. The default counts hops.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.radius(tk.datasets.karate())
    3.0
    """
    csr = gate.length_csr(g, distance)
    return kernels.radius(csr, search_run(csr, threads, progress, "radius"))


def center(
    g: Graph, *, distance: Distance = None, threads: int | None = None, progress: Progress = None
) -> Array:
    """Return the labels of the nodes whose :func:`eccentricity` is the radius.

    Parameters
    ----------
    g : Graph
    distance, threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.center(tk.Graph.from_edges([("a", "b"), ("b", "c")])).tolist()
    ['b']
    """
    values = eccentricity(g, distance=distance, threads=threads, progress=progress)
    return _labels_at(g, values, values.min(initial=np.inf))


def periphery(
    g: Graph, *, distance: Distance = None, threads: int | None = None, progress: Progress = None
) -> Array:
    """Return the labels of the nodes whose :func:`eccentricity` is the diameter.

    Parameters
    ----------
    g : Graph
    distance, threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.periphery(tk.Graph.from_edges([("a", "b"), ("b", "c")])).tolist()
    ['a', 'c']
    """
    values = eccentricity(g, distance=distance, threads=threads, progress=progress)
    return _labels_at(g, values, values.max(initial=0))


def _labels_at(g: Graph, values: Floats, extreme: float) -> Array:
    # The same lengths, added from either end of a path, can round differently.
    whole = (values == np.round(values)).all()
    labels: Array = g.labels[np.isclose(values, extreme, rtol=0 if whole else 1e-13, atol=0)]
    return labels
