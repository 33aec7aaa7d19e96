"""Components, and what lies upstream and downstream of a node."""

import numpy as np

from tiekit._core import structure as kernels
from tiekit._core.graph import weak_components
from tiekit.base.result import Result, format_table
from tiekit.base.run import Run
from tiekit.base.types import Array, Labels, Progress
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.labels import MAX_NODES

BOW_TIE_PARTS = ("core", "in", "out", "tubes", "tendrils", "disconnected")


class BowTie(Result):
    """The parts of a directed network around its largest strong component.

    Attributes
    ----------
    part : numpy.ndarray
        Each node's part: "core", "in", "out", "tubes", "tendrils" or "disconnected".
    sizes : dict
        The number of nodes in each part.
    """

    part: Array
    sizes: dict[str, int]

    def __repr__(self) -> str:
        return format_table(
            {"part": np.array(list(self.sizes)), "nodes": np.array(list(self.sizes.values()))}
        )


def components(
    g: Graph, *, strong: bool = False, threads: int | None = None, progress: Progress = None
) -> Partition:
    """Return the groups of nodes that paths join.

    Parameters
    ----------
    g : Graph
    strong : bool
        Follow the arcs: two nodes are together only if each can reach the other. By default
        direction is ignored.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Partition

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 0), (2, 3)], num_nodes=5, directed=True)
    >>> tk.components(g).membership.tolist()
    [0, 0, 1, 1, 2]
    >>> tk.components(g, strong=True).membership.tolist()
    [0, 0, 1, 2, 3]
    """
    csr = gate.as_csr(g)
    find = kernels.strong_components if strong and csr.directed else weak_components
    return Partition(g, find(csr, Run(threads, progress, "components")))


def out_component(
    g: Graph, nodes: Labels, *, threads: int | None = None, progress: Progress = None
) -> Array:
    """Return the labels of the given nodes and of all that they can reach, in node order.

    Parameters
    ----------
    g : Graph
    nodes : label or list of labels
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.out_component(tk.Graph.from_edges([(0, 1), (1, 2)], directed=True), 1).tolist()
    [1, 2]
    """
    csr, run = gate.as_csr(g), Run(threads, progress, "component")
    return g.labels.take(kernels.reachable(csr, gate.positions(g, nodes), MAX_NODES, run))


def in_component(
    g: Graph, nodes: Labels, *, threads: int | None = None, progress: Progress = None
) -> Array:
    """Return the labels of the given nodes and of all that can reach them, in node order.

    Parameters
    ----------
    g : Graph
    nodes : label or list of labels
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.in_component(tk.Graph.from_edges([(0, 1), (1, 2)], directed=True), 1).tolist()
    [0, 1]
    """
    csr, run = gate.as_csr(g), Run(threads, progress, "component")
    return g.labels.take(kernels.reaching(csr, gate.positions(g, nodes), run))


def bow_tie(g: Graph, *, threads: int | None = None, progress: Progress = None) -> BowTie:
    """Return each node's place relative to the largest strong component [1]_.

    That component is the "core". "in" reaches it and "out" is reached from it. "tubes" lie on paths
    from "in" to "out" that pass the core by, "tendrils" are the rest of its weak component, and
    other nodes are "disconnected".

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    BowTie

    References
    ----------
    .. [1] A. Broder et al., "Graph structure in the Web", Computer Networks 33, 309-320, 2000.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (2, 1), (2, 3), (0, 4)], directed=True)
    >>> tk.bow_tie(g).part.tolist()
    ['in', 'core', 'core', 'out', 'tendrils']
    """
    part = kernels.bow_tie(gate.as_csr(g), Run(threads, progress, "bow tie"))
    sizes = np.bincount(part, minlength=len(BOW_TIE_PARTS)).tolist()
    return BowTie(
        np.array(BOW_TIE_PARTS, dtype=object).take(part),
        dict(zip(BOW_TIE_PARTS, sizes, strict=True)),
    )
