"""Peers' graphs in the forms that the structural measures read."""

import networkx as nx

import tiekit as tk
from support.data import data_path
from support.graphs import to_igraph, to_networkx


def loop_free(g):
    peer = to_networkx(g)
    peer.remove_edges_from(list(nx.selfloop_edges(peer)))
    return peer


def simple(g):
    return loop_free(g.to_undirected())


def simple_igraph(g):
    return to_igraph(g.to_undirected()).simplify(combine_edges="first")


def as_sets(groups):
    return sorted(sorted(map(int, group)) for group in groups)


def gml_graph(name):
    """Read with igraph, so that no reader of ours is involved."""
    import igraph

    peer = igraph.Graph.Read_GML(str(data_path(f"graphs/{name}")))
    return tk.Graph.from_edges(
        peer.get_edgelist(), directed=peer.is_directed(), num_nodes=peer.vcount()
    )
