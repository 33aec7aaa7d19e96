"""Connected components."""

from tiekit._core import graph as kernels
from tiekit.base.run import Run
from tiekit.base.types import Progress
from tiekit.graph import Graph, Partition, gate


def components(g: Graph, *, threads: int | None = None, progress: Progress = None) -> Partition:
    """Return the groups of nodes that paths join, whatever the direction of the arcs.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Partition

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (2, 3)], num_nodes=5)
    >>> tk.components(g).membership.tolist()
    [0, 0, 1, 1, 2]
    """
    csr = gate.as_csr(g)
    return Partition(g, kernels.weak_components(csr, Run(threads, progress, "components")))
