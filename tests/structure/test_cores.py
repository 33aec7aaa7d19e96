import networkx as nx
import pytest
from hypothesis import given

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, in_order, random_graph, to_igraph
from support.structure import loop_free, simple


@given(graphs())
def test_cores_and_layers_match_networkx(g):
    assert tk.core_number(g).tolist() == in_order(nx.core_number(loop_free(g))).tolist()
    assert tk.onion_layers(g).tolist() == in_order(nx.onion_layers(simple(g))).tolist()


@pytest.mark.parametrize("direction", ["all", "in", "out"])
def test_directed_cores_match_igraph(direction):
    g = real_graph("tasks/email-Eu-core/email-Eu-core.txt", True)
    theirs = to_igraph(g).simplify().coreness(direction)
    assert tk.core_number(g, direction=direction).tolist() == theirs


def check_trusses(g):
    ours, peer = tk.truss_number(g), simple(g)
    for k in range(2, ours.max(initial=0) + 2):
        peer = nx.k_truss(peer, k)
        assert (ours >= k).tolist() == [peer.has_edge(u, v) for u, v in g.edges.tolist()]


@given(graphs())
def test_trusses_match_networkx(g):
    check_trusses(g)


def test_trusses_around_hubs():
    check_trusses(random_graph(1500, 9000))
