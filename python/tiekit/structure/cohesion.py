"""Cohesive blocks: nested groups by how many nodes it takes to split them."""

from typing import Any

import numpy as np

from tiekit._core import structure as kernels
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Nodes, Progress
from tiekit.graph import Graph
from tiekit.graph.labels import label_lists
from tiekit.structure.arcs import ties_of


class CohesiveBlocks(TableResult):
    """A tree of nested blocks, which may overlap. Block 0 is the whole graph.

    Attributes
    ----------
    blocks : list of lists
        The labels in each block.
    cohesion : numpy.ndarray
        Each block's node connectivity.
    parent : numpy.ndarray
        The block that each lies in; -1 for block 0.
    node_cohesion : numpy.ndarray
        For each node, the greatest cohesion among its blocks.
    """

    blocks: list[list[Any]]
    cohesion: Nodes
    parent: Nodes
    node_cohesion: Nodes

    def columns(self) -> dict[str, Array]:
        """Return one row a block."""
        sizes = np.array([len(block) for block in self.blocks], dtype=np.int64)
        numbers = np.arange(len(sizes))
        return {"block": numbers, "size": sizes, "cohesion": self.cohesion, "parent": self.parent}

    def _shown(self) -> dict[str, Any]:
        return self.columns()


def cohesive_blocks(
    g: Graph, *, threads: int | None = None, progress: Progress = None
) -> CohesiveBlocks:
    """Return ever more cohesive groups, each inside the last, by Moody and White's procedure [1]_.

    The nodes of all smallest cuts are removed. Each part that is left, with the cut nodes next to
    it, is searched in turn, and so is the set of cut nodes. A set is kept if it is more cohesive
    than the block it came from and lies in no other that is as cohesive. It suits some thousands
    of nodes. A directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    CohesiveBlocks

    References
    ----------
    .. [1] J. Moody and D. R. White, "Structural cohesion and embeddedness: a hierarchical concept
       of social groups", American Sociological Review 68(1), 103-127, 2003.

    Examples
    --------
    >>> tk.cohesive_blocks(tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)]))
    block  size  cohesion  parent
        0     4         1      -1
        1     3         2       0
    """
    run = Run(threads, progress, "cohesive blocks")
    members, ends, cohesion, parent = kernels.cohesive_blocks(ties_of(g), run)
    deepest = np.zeros(g.num_nodes, dtype=np.int32)
    np.maximum.at(deepest, members, np.repeat(cohesion, np.diff(ends, prepend=0)))
    return CohesiveBlocks(label_lists(g.labels, members, ends), cohesion, parent, deepest)
