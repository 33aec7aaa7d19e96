"""The graph of communities."""

from typing import Any

import numpy as np

from tiekit.base.types import Weight
from tiekit.community.modularity import indicator
from tiekit.graph import Graph, gate
from tiekit.graph.partition import as_membership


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
    matrix = gate.as_scipy(gate.strength_csr(g, weight))
    group_of = as_membership(g, membership)
    member = indicator(group_of)
    sums = (member.T @ matrix @ member).tocsr().sorted_indices().tocoo()
    inside = sums.row == sums.col
    if not g.directed:
        # An edge inside a community was added from both its ends, but a self-loop only once.
        own = np.bincount(group_of, matrix.diagonal())
        sums.data[inside] = (sums.data[inside] + own[sums.row[inside]]) / 2
    keep = (g.directed | (sums.row <= sums.col)) & (bool(loops) | ~inside)
    return Graph.from_edges(
        np.column_stack([sums.row, sums.col])[keep],
        directed=g.directed,
        weight=sums.data[keep],
        num_nodes=member.shape[1],
    ).with_node_data(size=np.bincount(group_of))
