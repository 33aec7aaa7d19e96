"""The modularity of a given grouping."""

from typing import Any

from tiekit._core import community as kernels
from tiekit.base.run import Run
from tiekit.base.types import Weight
from tiekit.community.arguments import checked_resolution
from tiekit.graph import Graph, gate
from tiekit.graph.partition import as_membership


def modularity(
    g: Graph,
    membership: Any,
    *,
    weight: Weight = ...,
    resolution: float = 1.0,
    threads: int | None = None,
) -> float:
    r"""Return how much more weight lies inside groups than the degrees would predict.

    With :math:`L_c` the weight inside group :math:`c`, :math:`K_c` its summed strength and
    :math:`m` the total weight [1]_:

    .. math:: Q = \sum_c L_c / m - \gamma (K_c / 2m)^2

    In a directed graph the last term is :math:`\gamma K_c^{out} K_c^{in} / m^2`.

    Parameters
    ----------
    g : Graph
    membership : Partition, str, per-node values or list of groups
        Each node's group, by any name; a node column; or a list of collections of labels.
    weight : str, array or None
        By default the "weight" column, if there is one.
    resolution : float
        :math:`\gamma`. Above 1 favours smaller groups.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    float
        NaN for a graph without edges.

    References
    ----------
    .. [1] M. E. J. Newman and M. Girvan, "Finding and evaluating community structure in
       networks", Physical Review E 69, 026113, 2004.

    Examples
    --------
    >>> round(tk.modularity(tk.datasets.karate(), "club"), 6)
    0.358235
    """
    csr = gate.strength_csr(g, weight)
    resolution = checked_resolution(resolution)
    return kernels.modularity(csr, as_membership(g, membership), resolution, Run(threads))
