"""Newman's leading eigenvector method."""

from tiekit._core import community as kernels
from tiekit.base.run import Run
from tiekit.base.types import Progress, Weight
from tiekit.community.arguments import checked_resolution, count_limit
from tiekit.graph import Graph, Partition, gate


def leading_eigenvector(
    g: Graph,
    *,
    max_groups: int | None = None,
    refine: bool = False,
    weight: Weight = ...,
    resolution: float = 1.0,
    threads: int | None = None,
    progress: Progress = None,
) -> Partition:
    """Return the communities found by splitting along the modularity matrix's eigenvector [1]_.

    It starts from the components, and splits while modularity rises. A directed graph is split in
    its symmetric form.

    Parameters
    ----------
    g : Graph
    max_groups : int, optional
        Stop at this many groups. The splits that gain most come first.
    refine : bool
        Improve each split by moving single nodes. That costs O(n²) a pass.
    weight : str, array or None
        By default the "weight" column, if there is one.
    resolution : float
        Above 1 favours smaller groups.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Partition

    References
    ----------
    .. [1] M. E. J. Newman, "Modularity and community structure in networks", PNAS 103(23),
       8577-8582, 2006.

    Examples
    --------
    >>> tk.leading_eigenvector(tk.datasets.karate())
    Partition(4 groups, sizes [12, 9, 7, 6], modularity 0.3934)
    """
    csr = gate.strength_csr(g, weight, symmetric=True)
    resolution = checked_resolution(resolution)
    most = min(count_limit("max_groups", max_groups), g.num_nodes)
    run = Run(threads, progress, "leading eigenvector")
    membership = kernels.leading_eigenvector(csr, resolution, most, bool(refine), run)
    return Partition(g, membership, weight=weight, resolution=resolution)
