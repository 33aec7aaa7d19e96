"""Maximum flows and minimum cuts, with weights as capacities."""

import numpy as np

from tiekit._core import structure as kernels
from tiekit.base.arithmetic import ratio
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Label, Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.structure.arcs import edges_leaving, two_nodes


class Flow(Result):
    """A maximum flow.

    Attributes
    ----------
    value : float
    flow : numpy.ndarray
        What each edge carries, in the order of ``g.edges``. It is negative where an undirected edge
        carries it from its second node to its first.
    """

    value: float
    flow: Floats


class Cut(Result):
    """A minimum cut.

    Attributes
    ----------
    value : float
        The capacity of its edges.
    edges : numpy.ndarray
        The pairs of labels that it cuts: in a directed graph, the arcs that leave the source side.
    source_side, target_side : numpy.ndarray
        The labels on each side.
    """

    value: float
    edges: Array
    source_side: Array
    target_side: Array


def maximum_flow(
    g: Graph,
    source: Label,
    target: Label,
    *,
    weight: Weight = ...,
    threads: int | None = None,
    progress: Progress = None,
) -> Flow:
    """Return the most that can flow from one node to another, and one way to route it.

    It uses Dinic's algorithm, searching from both ends [1]_. Where that needs many long phases, as
    on roads, it goes on with Boykov and Kolmogorov's search trees.

    Parameters
    ----------
    g : Graph
    source, target : label
    weight : str, array or None
        The capacities: by default the "weight" column, or else 1.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Flow

    References
    ----------
    .. [1] Bläsius, Friedrich and Weyand, "Efficiently computing maximum flows in scale-free
       networks", 2021.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("s", "a"), ("a", "t"), ("s", "t")], weight=[3, 1.5, 1])
    >>> tk.maximum_flow(g, "s", "t")
    Flow(value=2.5, flow=[1.5, 1.5, 1])
    """
    csr = gate.strength_csr(g, weight, loops=False)
    run = Run(threads, progress, "maximum flow")
    return Flow(*kernels.edge_flows(csr, *two_nodes(g, source, target), g.edges, run))


def minimum_cut(
    g: Graph,
    source: Label = None,
    target: Label = None,
    *,
    weight: Weight = ...,
    threads: int | None = None,
    progress: Progress = None,
) -> Cut:
    """Return the lightest set of edges that parts two nodes, or that splits the graph anywhere.

    Of equally light cuts between two nodes, it is the one with the smallest source side. A directed
    graph is split once some node cannot reach another.

    Parameters
    ----------
    g : Graph
    source, target : label, optional
        Give both, or neither for the lightest cut of all.
    weight : str, array or None
        The capacities: by default the "weight" column, or else 1.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Cut

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> tk.minimum_cut(g, 0, 33).value, tk.minimum_cut(g).edges.tolist()
    (10.0, [[0, 11]])
    """
    csr = gate.strength_csr(g, weight, loops=False)
    run = Run(threads, progress, "minimum cut")
    if source is not None or target is not None:
        value, flags = kernels.pair_cut(csr, *two_nodes(g, source, target), run)
    elif g.num_nodes < 2:
        raise ValueError("a cut needs a graph of at least two nodes")
    else:
        value, flags = kernels.global_cut(csr, run)
    side = flags.view(np.bool_)
    return Cut(value, edges_leaving(g, side), g.labels[side], g.labels[~side])


def flow_betweenness(
    g: Graph,
    *,
    weight: Weight = ...,
    normalized: bool = True,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return how much of the maximum flow between other nodes depends on each node [1]_.

    That is the flow which the pairs lose when the node is removed: unordered pairs, or ordered ones
    in a directed graph. It takes n² flows, and in a directed graph some tens of times more, so it
    suits about two thousand nodes, or a few hundred if directed.

    Parameters
    ----------
    g : Graph
    weight : str, array or None
        The capacities: by default the "weight" column, or else 1.
    normalized : bool
        Divide by the flow that those pairs have with the node in place.
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] L. C. Freeman, S. P. Borgatti and D. R. White, "Centrality in valued graphs: a measure of
       betweenness based on network flow", Social Networks 13(2), 141-154, 1991.

    Examples
    --------
    >>> tk.flow_betweenness(tk.datasets.karate(), normalized=False)[[0, 33]].tolist()
    [548.0, 332.0]
    """
    csr = gate.strength_csr(g, weight, loops=False)
    lost, whole = kernels.flow_betweenness(csr, Run(threads, progress, "flow betweenness"))
    if not np.isfinite(whole).all():
        raise ValueError("the weight values are too large to add up; rescale them")
    return ratio(lost, whole) if normalized else lost
