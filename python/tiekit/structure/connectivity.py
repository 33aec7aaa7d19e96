"""How many edges or nodes hold a network together. Weights are ignored."""

from typing import Any, Literal

import numpy as np

from tiekit._core import structure as kernels
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Array, Label, Progress
from tiekit.graph import Graph, gate
from tiekit.graph.labels import label_lists
from tiekit.structure.arcs import edges_leaving, two_nodes


class IndependentPaths(Result):
    """As many paths as can share no edge, or no inner node, and a cut that stops them all.

    Attributes
    ----------
    count : int
    paths : list of lists
        The labels along each.
    cut : numpy.ndarray or None
        `count` pairs of labels, or `count` labels. No nodes can part two that are tied, and then
        it is ``None``.
    """

    count: int
    paths: list[list[Any]]
    cut: Array | None


def independent_paths(
    g: Graph,
    source: Label,
    target: Label,
    *,
    kind: Literal["edge", "node"] = "edge",
    threads: int | None = None,
    progress: Progress = None,
) -> IndependentPaths:
    """Return a largest set of independent paths between two nodes, and a smallest cut.

    By Menger's theorem the two have the same size. Arcs are followed.

    Parameters
    ----------
    g : Graph
    source, target : label
    kind : {"edge", "node"}
        What the paths may not share. A tie between the two nodes is one path of either kind.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    IndependentPaths

    Examples
    --------
    >>> found = tk.independent_paths(tk.datasets.karate(), 0, 33, kind="node")
    >>> found.count, found.cut.tolist()
    (6, [1, 2, 8, 13, 19, 31])
    """
    csr = gate.as_csr(g, loops=False)
    s, t = two_nodes(g, source, target)
    run = Run(threads, progress, "independent paths")
    cut: Array | None
    if checks.choice("kind", kind, ("edge", "node")) == "edge":
        paths, side = kernels.edge_independent_paths(csr, s, t, run)
        cut = edges_leaving(g, side.view(np.bool_))
    else:
        paths, nodes = kernels.node_independent_paths(csr, s, t, run)
        tied = t in csr.targets[csr.offsets[s] : csr.offsets[s + 1]]
        cut = None if tied else g.labels.take(nodes)
    return IndependentPaths(len(paths[1]), label_lists(g.labels, *paths), cut)


def edge_connectivity(
    g: Graph,
    source: Label = None,
    target: Label = None,
    *,
    threads: int | None = None,
    progress: Progress = None,
) -> int:
    """Return the fewest edges whose removal parts two nodes, or splits the graph anywhere.

    A directed graph is split once some node cannot reach another. :func:`minimum_cut` with
    ``weight=None`` gives the edges.

    Parameters
    ----------
    g : Graph
    source, target : label, optional
        Give both, or neither for the whole graph, which scores 0 if it has under two nodes.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> tk.edge_connectivity(g), tk.edge_connectivity(g, 0, 33)
    (1, 10)
    """
    csr = gate.as_csr(g, loops=False)
    run = Run(threads, progress, "edge connectivity")
    if source is None and target is None:
        return int(kernels.global_cut(csr, run)[0]) if g.num_nodes > 1 else 0
    return int(kernels.flow_value(csr, *two_nodes(g, source, target), run))


def node_connectivity(
    g: Graph,
    source: Label = None,
    target: Label = None,
    *,
    threads: int | None = None,
    progress: Progress = None,
) -> int:
    """Return the number of node-independent paths between two nodes, or the least over all pairs.

    For the whole graph that is the fewest nodes whose removal splits it, its structural cohesion:
    0 if it is already split, and n - 1 if it is complete. Arcs are followed.

    Parameters
    ----------
    g : Graph
    source, target : label, optional
        Give both, or neither.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> tk.node_connectivity(g), tk.node_connectivity(g, 0, 33)
    (1, 6)
    """
    csr = gate.as_csr(g, loops=False)
    run = Run(threads, progress, "node connectivity")
    if source is None and target is None:
        return len(kernels.global_node_cut(csr, run))
    (_, path_ends), _ = kernels.node_independent_paths(csr, *two_nodes(g, source, target), run)
    return len(path_ends)


def minimum_node_cut(
    g: Graph,
    source: Label = None,
    target: Label = None,
    *,
    threads: int | None = None,
    progress: Progress = None,
) -> Array:
    """Return the labels of the fewest nodes whose removal parts two others, or splits the graph.

    Arcs are followed. A complete graph cannot be split, and gives all its nodes but one.

    Parameters
    ----------
    g : Graph
    source, target : label, optional
        Give both, or neither. They must not be tied.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.minimum_node_cut(tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)])).tolist()
    [2]
    """
    if source is None and target is None:
        run = Run(threads, progress, "minimum node cut")
        cut = kernels.global_node_cut(gate.as_csr(g, loops=False), run)
        return g.labels.take(cut)
    found = independent_paths(g, source, target, kind="node", threads=threads, progress=progress)
    if found.cut is None:
        tie = gate.edge_name(g, two_nodes(g, source, target))
        raise ValueError(f"no set of nodes cuts the edge {tie}; tk.minimum_cut cuts edges")
    return found.cut
