"""Where a network hangs together by one node or one edge."""

from typing import Any

import numpy as np

from tiekit._core import structure as kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Progress
from tiekit.graph import Graph
from tiekit.graph.labels import label_lists
from tiekit.structure.arcs import ties_of


def bridges(g: Graph, *, threads: int | None = None, progress: Progress = None) -> Array:
    """Return the edges whose removal would split a component.

    A directed graph is taken in its symmetric form, so a mutual pair is one tie and both its arcs
    are listed. Repeated rows are one edge too.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        Pairs of labels, in the order of ``g.edges``.

    Examples
    --------
    >>> tk.bridges(tk.datasets.karate()).tolist()
    [[0, 11]]
    """
    found = kernels.are_bridges(ties_of(g), g.edges, Run(threads, progress, "bridges"))
    return g.labels.take(g.edges.compress(found.view(np.bool_), axis=0))


def articulation_points(
    g: Graph, *, threads: int | None = None, progress: Progress = None
) -> Array:
    """Return the labels of the nodes whose removal would split a component, in node order.

    A directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.articulation_points(tk.datasets.florentine_families()).size
    4
    """
    points = kernels.articulation_points(ties_of(g), Run(threads, progress, "articulation points"))
    return g.labels.take(points)


def biconnected_components(
    g: Graph, *, threads: int | None = None, progress: Progress = None
) -> list[list[Any]]:
    """Return the largest groups that the loss of no single node would split.

    They overlap at articulation points. A bridge is a group of two, and an isolate is in none. A
    directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    list of lists
        The labels in each group, in node order.

    Examples
    --------
    >>> sorted(tk.biconnected_components(tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)])))
    [[0, 1, 2], [2, 3]]
    """
    found = kernels.block_members(ties_of(g), Run(threads, progress, "biconnected components"))
    return label_lists(g.labels, *found)
