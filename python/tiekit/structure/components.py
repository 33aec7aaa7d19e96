"""Connected components."""

from tiekit._core import structure as kernels
from tiekit._core.graph import weak_components
from tiekit.base.run import Run
from tiekit.base.types import Progress
from tiekit.graph import Graph, Partition, gate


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
