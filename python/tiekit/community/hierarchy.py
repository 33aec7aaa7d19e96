"""Nested partitions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tiekit._core import community as kernels
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Floats, Ints, Nodes
from tiekit.graph import Partition, gate
from tiekit.graph.rows import frozen


class Hierarchy(Partition):
    """A partition, together with the tree of finer and coarser ones that it was chosen from.

    Attributes
    ----------
    merges : numpy.ndarray
        The two groups that each merge joins, from single nodes upwards. As in SciPy, the n nodes
        are the groups 0 to n - 1, by position, and merge i makes the group n + i.
    heights : numpy.ndarray
        The level, counted from 1, to which each merge belongs.

    Examples
    --------
    >>> tree = tk.cnm(tk.datasets.karate())
    >>> len(tree), tree.cut(2).sizes.tolist(), tree.to_linkage().shape
    (3, [17, 17], (33, 4))
    """

    merges: Nodes
    heights: Nodes

    def __post_init__(self) -> None:
        super().__post_init__()
        frozen(self.merges)
        frozen(self.heights)

    @property
    def counts(self) -> Ints:
        """The number of groups at each level, finest first."""
        last_of_level = np.flatnonzero(np.diff(self.heights, append=-1))
        return self.graph.num_nodes - 1 - last_of_level

    @property
    def levels(self) -> Sequence[Partition]:
        """The partition at each level above the single nodes, finest first."""
        return _Levels(self)

    @property
    def modularities(self) -> Floats:
        """The modularity at each level, finest first."""
        csr = gate.strength_csr(self.graph, self.weight)
        scores = kernels.merge_modularities(csr, self.merges, self.resolution, Run())
        return scores[self.graph.num_nodes - self.counts]

    def cut(self, k: int) -> Partition:
        """Return the level that has k groups."""
        membership = membership_at(self.graph.num_nodes, self.merges, self.heights, k)
        return Partition(self.graph, membership, weight=self.weight, resolution=self.resolution)

    def to_linkage(self) -> Floats:
        """Return the tree as ``scipy.cluster.hierarchy`` takes it.

        Groups that the method never joined, such as components, are joined one level above the top.
        """
        n = self.graph.num_nodes
        made = n + len(self.merges)
        roots = roots_of(self)
        chain = np.concatenate([roots[:1], made + np.arange(len(roots) - 1)])[:-1]
        merges = np.concatenate([self.merges, np.sort(np.column_stack([chain, roots[1:]]))])
        top = np.full(len(chain), self.heights.max(initial=0) + 1)
        sizes = kernels.merge_sizes(n, merges, Run())
        return np.column_stack([merges, np.append(self.heights, top), sizes]).astype(np.float64)


class _Levels(Sequence[Partition]):
    """Cuts a level only when it is asked for: a tree can have as many levels as nodes."""

    def __init__(self, tree: Hierarchy) -> None:
        self._tree = tree
        self._counts = tree.counts

    def __len__(self) -> int:
        return len(self._counts)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self._tree.cut(k) for k in self._counts[at]]
        return self._tree.cut(self._counts[at])

    def __repr__(self) -> str:
        return f"Levels(counts={brief(self._counts)})"


def roots_of(tree: Hierarchy) -> Ints:
    """Return the groups that no merge takes in."""
    made = tree.graph.num_nodes + len(tree.merges)
    return np.flatnonzero(np.bincount(tree.merges.ravel(), minlength=made) == 0)


def membership_at(n: int, merges: Nodes, heights: Nodes, k: int) -> Nodes:
    """Return the level of a tree on n nodes that has k groups."""
    done = n - checks.integer("k", k, 0, n)
    if done > len(merges):
        raise ValueError(
            f"k must be at least {n - len(merges):,}, not {k}: the method leaves that many groups "
            "apart, and no group spans two components"
        )
    if 0 < done < len(merges) and heights[done - 1] == heights[done]:
        finer, coarser = n - np.searchsorted(heights, heights[done] + np.arange(2))
        raise ValueError(f"no level has k={k} groups; the nearest have {coarser:,} and {finer:,}")
    return kernels.apply_merges(n, merges[:done], Run(1))
