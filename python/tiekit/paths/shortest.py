"""Shortest paths from given nodes."""

from typing import Any

from tiekit._core import paths as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Distance, Floats, Label, Labels, Progress
from tiekit.graph import Graph, gate


def distances(
    g: Graph,
    source: Labels,
    *,
    distance: Distance = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return the length of the shortest path from a node to every node.

    Hops are counted by direction-optimising breadth-first search [1]_, in O(n + m) a source, and
    lengths are added by Dijkstra's algorithm, with buckets for a heap where they suit.
    Arcs are followed.

    Parameters
    ----------
    g : Graph
    source : label or list of labels
    distance : str or array, optional
        Edge lengths, none negative. The default counts hops.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        One distance a node, infinite if there is no path; for a list of sources, one row each.

    References
    ----------
    .. [1] S. Beamer, K. Asanović and D. Patterson, "Direction-optimizing breadth-first search",
       SC 2012.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "b"), ("b", "c"), ("d", "a")], directed=True)
    >>> tk.distances(g, "a").tolist()
    [0.0, 1.0, 2.0, inf]
    """
    # Self-loops cannot shorten a path, so they may stay.
    csr = gate.valued_csr(g, distance, gate.LENGTH)
    run = Run(threads, progress, "distances")
    if gate.is_one_node(g, source):
        return kernels.distances_from(csr, gate.position(g, source), run)
    sources = gate.positions(g, source)
    checks.fits_in_memory(
        8 * len(sources) * g.num_nodes,
        f"distances from {len(sources):,} sources",
        "call tk.distances on a few sources at a time",
    )
    return kernels.distances(csr, sources, run).reshape(len(sources), g.num_nodes)


def shortest_path(
    g: Graph,
    source: Label,
    target: Label,
    *,
    distance: Distance = None,
    threads: int | None = None,
    progress: Progress = None,
) -> list[Any]:
    """Return the labels along one shortest path, found by searching from both ends.

    Parameters
    ----------
    g : Graph
    source, target : label
    distance : str or array, optional
        Edge lengths, none negative. The default counts hops.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    list
        From `source` to `target`, both included; empty if there is no path.

    Examples
    --------
    >>> g = tk.datasets.florentine_families()
    >>> tk.shortest_path(g, "Pazzi", "Strozzi")
    ['Pazzi', 'Salviati', 'Medici', 'Ridolfi', 'Strozzi']
    """
    csr = gate.valued_csr(g, distance, gate.LENGTH)
    ends = gate.position(g, source), gate.position(g, target)
    path = kernels.shortest_path(csr, *ends, Run(threads, progress, "shortest path"))
    labels: list[Any] = g.labels[path].tolist()
    return labels
