"""Every shortest path of a pair, and shortest paths where lengths may be negative."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tiekit._core import Combine
from tiekit._core import routes as kernels
from tiekit._core.graph import build_csr
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Array, Distance, Floats, Label, Nodes, Progress
from tiekit.graph import Graph, gate
from tiekit.graph.labels import label_lists


def all_shortest_paths(
    g: Graph,
    source: Label,
    target: Label,
    *,
    distance: Distance = None,
    threads: int | None = None,
) -> Iterator[list[Any]]:
    """Return an iterator over every shortest path from one node to another.

    There can be exponentially many, so they are made a few at a time. Lengths that differ only by
    rounding tie.

    Parameters
    ----------
    g : Graph
    source, target : label
    distance : str or array, optional
        Edge lengths, above zero. The default counts hops.
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> square = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3), (3, 0)])
    >>> list(tk.all_shortest_paths(square, 0, 2))
    [[0, 1, 2], [0, 3, 2]]
    """
    csr = gate.length_csr(g, distance, positive=True)
    ends = gate.position(g, source), gate.position(g, target)
    run = Run(threads)
    arcs = kernels.shortest_path_arcs(csr, *ends, run)
    if not len(arcs) and ends[0] != ends[1]:
        return iter(())
    return walks_to_the_end(g.labels, arcs, ends[0], run)


def walks_to_the_end(labels: Array, arcs: Nodes, start: int, run: Run) -> Iterator[list[Any]]:
    """Yield each walk along acyclic arcs to a node that leads nowhere, lower positions first."""
    dag = build_csr(len(labels), arcs, np.empty(0), True, Combine.SUM, run)
    onward = np.array([start], dtype=np.int32)
    while len(onward):
        nodes, ends, onward = kernels.walks_from(dag, onward, run)
        yield from label_lists(labels, nodes, ends)


def bellman_ford(
    g: Graph,
    source: Label,
    *,
    distance: Distance = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return the distances from a node, as :func:`distances` does, where lengths may be negative.

    O(nm) at worst, and usually near O(m).

    Parameters
    ----------
    g : Graph
    source : label
    distance : str or array, optional
        Edge lengths of any sign. The default counts hops.
    threads, progress
        See :mod:`tiekit`.

    Raises
    ------
    ValueError
        If the source reaches a cycle of negative length; the message lists it. A negative self-loop
        or undirected edge is such a cycle.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (0, 2), (2, 1)], directed=True, weight=[1, 3, -4])
    >>> tk.bellman_ford(g, 0, distance="weight").tolist()
    [0.0, -1.0, 3.0]
    """
    return _best_paths(g, source, distance, Run(threads, progress, "Bellman-Ford"))[0]


def bellman_ford_path(
    g: Graph,
    source: Label,
    target: Label,
    *,
    distance: Distance = None,
    threads: int | None = None,
    progress: Progress = None,
) -> list[Any]:
    """Return the labels along one shortest path, where lengths may be negative; empty if none.

    Parameters
    ----------
    g : Graph
    source, target : label
    distance, threads, progress
        As for :func:`bellman_ford`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (0, 2), (2, 1)], directed=True, weight=[1, 3, -4])
    >>> tk.bellman_ford_path(g, 0, 1, distance="weight")
    [0, 2, 1]
    """
    _, parent = _best_paths(g, source, distance, Run(threads, progress, "Bellman-Ford"))
    path = [gate.position(g, target)]
    while parent[path[-1]] >= 0:
        path.append(parent[path[-1]])
    return g.labels[path[::-1]].tolist() if path[-1] == gate.position(g, source) else []


def _best_paths(g: Graph, source: Label, distance: Distance, run: Run) -> tuple[Floats, Nodes]:
    csr = gate.valued_csr(g, distance, gate.SIGNED_LENGTH)
    lengths, parent, cycle = kernels.bellman_ford(csr, gate.position(g, source), run)
    if len(cycle):
        hint = "" if g.directed else " (an undirected edge can be walked back and forth)"
        raise ValueError(
            f"there are no shortest paths from {brief(source)}: "
            f"the cycle through {brief(g.labels[cycle])} has a negative length{hint}"
        )
    return lengths, parent
