"""The same network as each library's graph. Values, when given, are named "weight"."""

import numpy as np


def _tiekit(net, values):
    import tiekit as tk

    return tk.Graph.from_edges(net.edges, directed=net.directed, weight=values, num_nodes=net.n)


def _igraph(net, values):
    import igraph

    g = igraph.Graph(net.n, net.edges, directed=net.directed)
    if values is not None:
        g.es["weight"] = values.tolist()
    return g


def _networkit(net, values):
    import networkit

    ends = tuple(np.ascontiguousarray(column, dtype=np.uint64) for column in net.edges.T)
    g = networkit.Graph(net.n, weighted=values is not None, directed=net.directed)
    g.addEdges(ends if values is None else (values, ends))
    return g


def _graph_tool(net, values):
    import graph_tool

    g = graph_tool.Graph(net.n, directed=net.directed)
    g.add_edge_list(net.edges)
    if values is not None:
        g.ep["weight"] = g.new_ep("double", vals=values)
    return g


def _weighted_edges(net, values):
    weights = [1.0] * len(net.edges) if values is None else values.tolist()
    return list(zip(*net.edges.T.tolist(), weights, strict=True))


def _rustworkx(net, values):
    import rustworkx

    g = rustworkx.PyDiGraph() if net.directed else rustworkx.PyGraph()
    g.add_nodes_from(range(net.n))
    g.add_edges_from(_weighted_edges(net, values))
    return g


def _networkx(net, values):
    import networkx

    g = networkx.DiGraph() if net.directed else networkx.Graph()
    g.add_nodes_from(range(net.n))
    if values is None:
        g.add_edges_from(net.edges.tolist())
    else:
        g.add_weighted_edges_from(_weighted_edges(net, values))
    return g


def _scipy(net, values):
    import scipy.sparse

    data = np.ones(len(net.edges)) if values is None else values
    a = scipy.sparse.csr_matrix((data, tuple(net.edges.T)), shape=(net.n, net.n))
    return a if net.directed else a + a.T


# name: (module, builder)
LIBRARIES = {
    "tiekit": ("tiekit", _tiekit),
    "graph-tool": ("graph_tool", _graph_tool),
    "igraph": ("igraph", _igraph),
    "networkit": ("networkit", _networkit),
    "rustworkx": ("rustworkx", _rustworkx),
    "scipy": ("scipy", _scipy),
    "scikit-network": ("sknetwork", _scipy),
    "networkx": ("networkx", _networkx),
}
