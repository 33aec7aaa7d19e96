"""Cliques: groups in which everyone is tied to everyone."""

import itertools
from collections.abc import Iterator
from typing import Any

from tiekit._core import structure as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Nodes, Progress
from tiekit.graph import Graph
from tiekit.graph.labels import MAX_NODES, label_lists
from tiekit.structure.arcs import ties_of


def cliques(
    g: Graph,
    *,
    min_size: int = 1,
    max_size: int | None = None,
    maximal: bool = True,
    threads: int | None = None,
) -> Iterator[list[Any]]:
    """Return an iterator over the maximal cliques, each a list of labels in node order.

    Their number can grow exponentially, so they are found in batches as you ask for them [1]_, in
    memory that does not depend on how many there are. A directed graph is taken in its symmetric
    form.

    Parameters
    ----------
    g : Graph
    min_size, max_size : int, optional
        Give only cliques of these sizes, which also shortens the search.
    maximal : bool
        With ``False``, cliques that lie inside larger ones come too: ``min_size=3, max_size=3``
        then lists the triangles.
    threads
        See :mod:`tiekit`.

    References
    ----------
    .. [1] D. Eppstein, M. Löffler and D. Strash, "Listing all maximal cliques in large sparse
       real-world graphs", ACM Journal of Experimental Algorithmics 18, 2013.

    Examples
    --------
    >>> sorted(tk.cliques(tk.datasets.karate(), min_size=5))
    [[0, 1, 2, 3, 7], [0, 1, 2, 3, 13]]
    """
    ties = ties_of(g)
    least = checks.integer("min_size", min_size, 1, MAX_NODES)
    most = MAX_NODES if max_size is None else checks.integer("max_size", max_size, least, MAX_NODES)
    run = Run(threads)

    def batches() -> Iterator[list[list[Any]]]:
        stream = kernels.clique_stream(ties, least, most, bool(maximal), run)
        labels = g.labels.astype(object)
        while True:
            members, ends = stream.next(run)
            if not len(ends):
                return
            yield label_lists(labels, members, ends)

    return itertools.chain.from_iterable(batches())


def maximum_clique(g: Graph, *, threads: int | None = None, progress: Progress = None) -> list[Any]:
    """Return the labels of one largest clique.

    The search is exact. It is quick on sparse networks, but exponential at worst: dense graphs of
    more than a few hundred nodes may be out of reach. A directed graph is taken in its symmetric
    form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> len(tk.maximum_clique(tk.datasets.les_miserables()))
    10
    """
    members = kernels.maximum_clique(ties_of(g), Run(threads, progress, "maximum clique"))
    labels: list[Any] = g.labels[members].tolist()
    return labels


def clique_number(g: Graph, *, threads: int | None = None, progress: Progress = None) -> Nodes:
    """Return the size of the largest clique that holds each node.

    Exponential at worst. A directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.clique_number(tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)])).tolist()
    [3, 3, 3, 2]
    """
    return kernels.clique_numbers(ties_of(g), Run(threads, progress, "clique numbers"))
