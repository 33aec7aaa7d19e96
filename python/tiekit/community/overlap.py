"""Communities that may share members."""

from collections.abc import Iterator

import numpy as np

from tiekit._core import Combine
from tiekit._core import community as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.machine import memory_limit
from tiekit.base.result import Result, brief, counted
from tiekit.base.run import Run
from tiekit.base.types import Array, Ints, Progress
from tiekit.graph import Graph, gate


class Cover(Result):
    """Groups that may overlap, and need not hold every node, largest first.

    ``len()`` counts the groups and iteration gives their labels.

    Attributes
    ----------
    groups : list of numpy.ndarray
        The labels in each.
    counts : numpy.ndarray
        The number of groups that each node is in.
    """

    groups: list[Array]
    counts: Ints

    @property
    def sizes(self) -> Ints:
        """The number of nodes in each group."""
        return np.array([len(group) for group in self.groups], dtype=np.int64)

    def __len__(self) -> int:
        return len(self.groups)

    def __iter__(self) -> Iterator[Array]:
        return iter(self.groups)

    def __repr__(self) -> str:
        shared = counted(int((self.counts > 1).sum()), "node")
        return (
            f"Cover({counted(len(self), 'group')}, sizes {brief(self.sizes)}, {shared} in several)"
        )


def clique_percolation(
    g: Graph, k: int = 3, *, threads: int | None = None, progress: Progress = None
) -> Cover:
    """Return the communities made of k-cliques that each share k - 1 nodes with the next [1]_.

    Weights and self-loops are ignored, and a directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    k : int
        At least 2. Up to 3, memory is O(n + m). Above, all maximal cliques are held, and a graph
        with very dense parts has too many.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Cover

    References
    ----------
    .. [1] G. Palla, I. Derényi, I. Farkas and T. Vicsek, "Uncovering the overlapping community
       structure of complex networks in nature and society", Nature 435, 814-818, 2005.

    Examples
    --------
    >>> tk.clique_percolation(tk.datasets.karate())
    Cover(3 groups, sizes [25, 6, 3], 2 nodes in several)
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    run, n = Run(threads, progress, "clique percolation"), g.num_nodes
    if checks.integer("k", k, 2, 2**31 - 2) == 2:
        tied = np.flatnonzero(np.diff(csr.offsets)).astype(np.int32)
        pairs = np.column_stack([graph_kernels.weak_components(csr, run)[tied], tied])
    else:
        pairs = kernels.percolate_cliques(csr, k, min(memory_limit() // 40, 2**31 - 2), run)
    names, pairs[:, 0] = graph_kernels.number_int32(pairs[:, 0], run)
    rows = graph_kernels.build_csr(max(n, len(names)), pairs, np.empty(0), True, Combine.SUM, run)
    offsets = rows.offsets[: len(names) + 1]
    order = np.lexsort((rows.targets[offsets[:-1]], -np.diff(offsets))).tolist()
    labels, ends = g.labels[rows.targets], offsets.tolist()
    return Cover(
        [labels[ends[c] : ends[c + 1]] for c in order], np.bincount(rows.targets, minlength=n)
    )
