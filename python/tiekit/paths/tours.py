"""Walks that take in every edge or every node."""

from typing import Any

from tiekit._core import routes as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Label, Progress
from tiekit.graph import Graph, gate


def euler_path(
    g: Graph, source: Label = None, *, closed: bool = False, threads: int | None = None
) -> list[Any]:
    """Return the labels along a walk that uses every edge once; empty if there is none. O(n + m).

    Repeated rows are separate edges here, and self-loops are walked too. Isolates are ignored.

    Parameters
    ----------
    g : Graph
    source : label, optional
        Where the walk must start.
    closed : bool
        Whether it must end where it starts.
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.euler_path(tk.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)]))
    [2, 1, 0, 2, 3]
    """
    rows = gate.rows_of(g)
    start = -1 if source is None else gate.position(g, source)
    run = Run(threads)
    if not g.num_edges:
        return list(g.labels[max(start, 0) :][:1].tolist())
    walk = kernels.euler_path(g.num_nodes, rows.ends, g.directed, bool(closed), start, run)
    return list(g.labels[walk].tolist())


def hamilton_path(
    g: Graph,
    *,
    closed: bool = False,
    max_steps: int = 10_000_000,
    threads: int | None = None,
    progress: Progress = None,
) -> list[Any]:
    """Return the labels along a path that visits every node once; empty if there is none.

    The problem is NP-complete. Up to 24 nodes it is always decided; above that, not always.

    Parameters
    ----------
    g : Graph
    closed : bool
        Find a cycle. Its first label is repeated at the end.
    max_steps : int
        How many times the search may extend a path, above 24 nodes.
    threads, progress
        See :mod:`tiekit`.

    Raises
    ------
    ConvergenceError
        If the steps run out, and so the answer is unknown.

    Examples
    --------
    >>> tk.hamilton_path(tk.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)]))
    [3, 2, 0, 1]
    """
    csr = gate.as_csr(g, loops=False)
    max_steps = checks.integer("max_steps", max_steps, 1)
    run = Run(threads, progress, "Hamilton path")
    if g.num_nodes < 2:
        return [] if closed else list(g.labels.tolist())
    path = list(g.labels[kernels.hamilton_path(csr, bool(closed), max_steps, run)].tolist())
    return path + path[:1] if closed else path
