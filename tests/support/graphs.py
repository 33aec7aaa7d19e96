"""Generated graphs, and the same graphs for the peers. Peers' nodes are positions."""

import igraph
import networkx as nx
import numpy as np
from hypothesis import strategies as st

import tiekit as tk


@st.composite
def graphs(draw, *, directed=None, min_nodes=0, max_nodes=12, weights=None, loops=True):
    """Small graphs that reach the empty one, isolates, self-loops and repeated rows."""
    n = draw(st.integers(min_nodes, max_nodes))
    node = st.integers(0, max(n - 1, 0))
    size = draw(st.integers(0, 4 * n))
    edges = draw(st.lists(st.tuples(node, node), min_size=size, max_size=size))
    edges = [(u, v) for u, v in edges if loops or u != v]
    return tk.Graph.from_edges(
        edges,
        num_nodes=n,
        directed=draw(st.booleans()) if directed is None else directed,
        weight=None if weights is None else [draw(weights) for _ in edges],
    )


def random_graph(n, m, *, directed=False, weighted=False, seed=0):
    """A graph with hubs, leaves and isolates; weights are the integers 1 to 9."""
    rng = np.random.default_rng(seed)
    edges = rng.permutation(n)[(n * rng.random((m, 2)) ** 2.5).astype(int)]
    weight = rng.integers(1, 10, m) if weighted else None
    return tk.Graph.from_edges(edges, num_nodes=n, directed=directed, weight=weight)


def grid_edges(rows, columns):
    ids = np.arange(rows * columns).reshape(rows, columns)
    across = np.stack([ids[:, :-1].ravel(), ids[:, 1:].ravel()], axis=1)
    return np.concatenate([across, np.stack([ids[:-1].ravel(), ids[1:].ravel()], axis=1)])


def to_networkx(g):
    peer = nx.DiGraph() if g.directed else nx.Graph()
    peer.add_nodes_from(range(g.num_nodes))
    columns = {name: values.tolist() for name, values in g.edge_data.items()}
    for i, (u, v) in enumerate(g.edges.tolist()):
        peer.add_edge(u, v, **{name: values[i] for name, values in columns.items()})
    return peer


def to_igraph(g):
    columns = {name: values.tolist() for name, values in g.edge_data.items()}
    return igraph.Graph(g.num_nodes, g.edges.tolist(), directed=g.directed, edge_attrs=columns)


def in_order(by_position):
    return np.array([by_position[v] for v in range(len(by_position))])
