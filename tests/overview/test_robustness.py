import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, to_networkx
from support.measures import karate


@given(graphs(min_nodes=1, loops=False), st.sampled_from(["degree", "betweenness"]), st.booleans())
def test_attacks_match_the_definition(g, by, adaptive):
    peer = to_networkx(g)
    measure = nx.degree if by == "degree" else nx.betweenness_centrality
    found = tk.robustness(g, by, adaptive=adaptive)
    scores = dict(measure(peer))
    for removed in range(g.num_nodes):
        *others, largest = sorted(map(len, nx.connected_components(peer.to_undirected())))
        assert found.largest[removed] == largest / g.num_nodes
        assert_allclose(found.others[removed], np.mean(others or 0))
        scores = dict(measure(peer)) if adaptive else scores
        assert found.order[removed] == max(peer, key=lambda v: round(scores[v], 9))
        peer.remove_node(found.order[removed])


def test_check_values():
    assert_allclose(tk.robustness(karate()).index, 164 / 34**2)
    assert_allclose(tk.robustness(karate(), adaptive=True).index, 157 / 34**2)
    complete = tk.Graph.from_edges(list(nx.complete_graph(8).edges))
    assert_allclose(tk.robustness(complete, "random").index, 7 / 16)


def test_the_internet_survives_failure_but_not_attack():
    g = real_graph("graphs/as20graph.txt.gz")
    assert round(tk.robustness(g).largest[324] * g.num_nodes) == 26
    assert_allclose(tk.robustness(g, "random", seed=0).largest[324] * g.num_nodes, 6050, rtol=0.02)


def test_own_scores_and_mean_distance():
    found = tk.robustness(karate(), np.arange(34), distance_points=2)
    assert found.order.tolist() == list(range(33, -1, -1))
    left = to_networkx(karate()).subgraph(range(17))
    left = left.subgraph(max(nx.connected_components(left), key=len))
    assert_allclose(found.mean_distance[17], nx.average_shortest_path_length(left))
    assert np.isfinite(found.to_pandas()["mean_distance"]).sum() == 2
    with pytest.raises(ValueError, match="adaptive"):
        tk.robustness(karate(), "random", adaptive=True)
