"""The graph of communities."""

from typing import Any

import numpy as np

from tiekit._core import community as kernels
from tiekit.base.run import Run
from tiekit.base.types import Weight
from tiekit.graph import Graph, gate
from tiekit.graph.partition import as_membership
from tiekit.graph.rows import WEIGHT, Rows


def community_graph(
    g: Graph, membership: Any, *, weight: Weight = ..., loops: bool = True
) -> Graph:
    """Return the graph with one node a community, and the summed weight between each two.

    Parameters
    ----------
    g : Graph
    membership : Partition, str, per-node values or list of groups
        Communities are numbered from 0 in order of their first nodes, as in a Partition.
    weight : str, array or None
        By default the "weight" column, if there is one. Without weights, edges are counted.
    loops : bool
        Keep the weight inside each community as a self-loop.

    Returns
    -------
    Graph
        With the edge column "weight" and the node column "size".

    Examples
    --------
    >>> sides = tk.community_graph(tk.datasets.karate(), "club")
    >>> sides.edges.tolist(), sides.edge_data["weight"].tolist()
    ([[0, 0], [0, 1], [1, 1]], [35.0, 11.0, 32.0])
    """
    csr, group_of = gate.strength_csr(g, weight), as_membership(g, membership)
    pairs, sums, sizes = kernels.group_ties(csr, group_of, bool(loops), g.num_loops > 0, Run())
    rows = Rows(len(sizes), pairs, {WEIGHT: sums}, directed=g.directed)
    return Graph(labels=np.arange(len(sizes)), rows=rows, node_data={"size": sizes})
