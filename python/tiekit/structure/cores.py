"""Nested dense regions: cores, onion layers and trusses."""

from tiekit._core import structure as kernels
from tiekit.base.run import Run
from tiekit.base.types import Direction, Nodes, Progress
from tiekit.graph import Graph, gate
from tiekit.structure.arcs import ties_of
from tiekit.structure.degree import counted_arcs


def core_number(
    g: Graph, *, direction: Direction = "all", threads: int | None = None, progress: Progress = None
) -> Nodes:
    r"""Return how deep each node sits in the network's nested cores.

    The core number [1]_ of :math:`v` is the best minimum degree of any subgraph :math:`H` that
    holds it: :math:`\max_{H \ni v} \min_{u \in H} \deg_H(u)`. The k-core is
    ``g.subgraph(tk.core_number(g) >= k)``.

    Parameters
    ----------
    g : Graph
    direction : {"all", "in", "out"}
        Which arcs count in a directed graph. With "all", a mutual pair counts twice.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        0 for an isolate.

    References
    ----------
    .. [1] S. B. Seidman, "Network structure and minimum degree", Social Networks 5(3), 269-287,
       1983.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)])
    >>> tk.core_number(g).tolist()
    [2, 2, 2, 1]
    """
    csr = gate.as_csr(g, loops=False)
    counted = counted_arcs("direction", direction)
    return kernels.core_number(csr, counted, Run(threads, progress, "cores"))


def onion_layers(g: Graph, *, threads: int | None = None, progress: Progress = None) -> Nodes:
    """Return the round, from 1, in which each node goes when the cores are peeled [1]_.

    A round removes at once every node whose degree is at most the current core number. A directed
    graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray

    References
    ----------
    .. [1] L. Hébert-Dufresne, J. A. Grochow and A. Allard, "Multi-scale structure and topological
       anomaly detection via a new network statistic: the onion decomposition", Scientific Reports
       6, 31708, 2016.

    Examples
    --------
    >>> tk.onion_layers(tk.Graph.from_edges([(0, 1), (1, 2), (2, 3), (3, 4)])).tolist()
    [1, 2, 3, 2, 1]
    """
    return kernels.onion_layers(ties_of(g), Run(threads, progress, "onion layers"))


def truss_number(g: Graph, *, threads: int | None = None, progress: Progress = None) -> Nodes:
    """Return, for each edge, the largest k whose k-truss holds it.

    The k-truss is the largest subgraph in which every edge lies in at least k - 2 triangles [1]_;
    ``g.filter_edges(tk.truss_number(g) >= k)`` gives it, with the other nodes isolated. A directed
    graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        In the order of ``g.edges``: 2 for an edge in no triangle, and 0 for a self-loop.

    References
    ----------
    .. [1] J. Cohen, "Trusses: cohesive subgraphs for social network analysis", National Security
       Agency technical report, 2008.

    Examples
    --------
    >>> tk.truss_number(tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)])).tolist()
    [3, 3, 3, 2]
    """
    ties = ties_of(g)
    return gate.per_edge(g, ties, kernels.truss_number(ties, Run(threads, progress, "trusses")))
