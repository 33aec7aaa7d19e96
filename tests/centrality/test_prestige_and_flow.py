from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import tiekit as tk
from support.data import data_path, real_graph
from support.graphs import graphs, grid_edges, in_order, random_graph, to_networkx
from support.measures import cora, cycle_graph, karate, simple, star_graph


def test_prestige_check_values():
    g = cora()
    paper = g.index(35)
    assert_allclose(tk.degree_prestige(g)[paper], 166 / 2707)
    assert_allclose(tk.proximity_prestige(g)[paper], 0.087336, atol=1e-6)
    neurons = nx.parse_gml(
        data_path("graphs/celegansneural.gml")
        .read_text()
        .replace("directed 1", "directed 1 multigraph 1"),
        "id",
    )
    g = tk.Graph.from_edges(list(neurons.edges()), directed=True)
    prestige = tk.rank_prestige(g)
    assert_allclose(g.to_scipy().T @ prestige, 9.150728 * prestige, atol=1e-6)


@given(graphs(min_nodes=1))
def test_degree_centrality_matches_networkx(g):
    assert_allclose(tk.degree_centrality(g), in_order(nx.degree_centrality(to_networkx(g))))


def test_centralization():
    measures = ("degree", "closeness", "betweenness")
    found = [tk.centralization(karate(), measure) for measure in measures]
    assert_allclose(found, [0.399621, 0.298195, 0.405557], atol=1e-6)
    for measure in measures:
        assert_allclose(tk.centralization(star_graph(9), measure), 1)
        assert_allclose(tk.centralization(cycle_graph(9, directed=True), measure), 0, atol=1e-12)
    outward = star_graph(9, directed=True)
    for measure in measures[:2]:
        assert_allclose(tk.centralization(outward, measure), 1)
        assert_allclose(tk.centralization(outward.reverse(), measure, direction="in"), 1)
    assert_allclose(tk.centralization(outward, "betweenness", direction="all"), 1)
    with pytest.raises(ValueError, match="connected"):
        tk.centralization(tk.Graph.from_edges([(0, 1), (2, 3)]), "closeness")


@given(graphs(max_nodes=20, loops=False))
def test_voterank_matches_the_definition(g):
    voters = to_networkx(g).adj
    ability, elected = dict.fromkeys(voters, Fraction(1)), []
    while any(votes := [sum(ability[u] for u in voters[v]) * (v not in elected) for v in voters]):
        elected.append(votes.index(max(votes)))
        ability[elected[-1]] = 0
        for u in voters[elected[-1]]:
            ability[u] = max(0, ability[u] - Fraction(len(voters), sum(map(len, voters.values()))))
    assert tk.voterank(g).tolist() == elected


@pytest.mark.parametrize("directed", [False, True])
def test_voterank_matches_networkx(directed):
    g = random_graph(300, 2000, directed=directed)
    g = g.filter_edges(g.edges[:, 0] != g.edges[:, 1])
    assert tk.voterank(g, 15).tolist() == nx.voterank(to_networkx(g), 15)


@given(graphs(max_nodes=40), st.booleans())
def test_load_matches_networkx(g, normalized):
    expected = nx.load_centrality(to_networkx(g), normalized=normalized)
    assert_allclose(tk.load(g, normalized=normalized), in_order(expected))
    lengths = np.full(g.num_edges, 0.1)
    assert_allclose(tk.load(g, distance=lengths, normalized=normalized), in_order(expected))


def test_load_by_lengths_matches_networkx():
    g = random_graph(60, 200, directed=True)
    g = g.with_edge_data(km=np.random.default_rng(0).uniform(1, 2, g.num_edges))
    assert_allclose(
        tk.load(g, distance="km"), in_order(nx.load_centrality(to_networkx(g), weight="km"))
    )


def assert_electrical(g):
    """Against NetworkX, one component at a time."""
    peer = to_networkx(g.to_undirected())
    peer.remove_edges_from([(u, v) for u, v, w in peer.edges(data="weight") if u == v or w == 0])
    closeness, through = (dict.fromkeys(peer, 0) for _ in range(2))
    for nodes in nx.connected_components(peer):
        if len(nodes) > 1:
            part = peer.subgraph(nodes)
            closeness |= nx.information_centrality(part, weight="weight", solver="full")
            through |= nx.current_flow_betweenness_centrality(part, False, "weight")
    assert_allclose(tk.information(g, weight="weight"), in_order(closeness))
    found = tk.current_flow_betweenness(g, weight="weight", normalized=False)
    assert_allclose(found, in_order(through), atol=1e-8)


@given(graphs(weights=st.integers(0, 5)))
def test_electrical_scores_of_small_graphs(g):
    assert_electrical(g)


@pytest.mark.parametrize("at_once", [1000, 20])
def test_electrical_scores_with_dense_cores(monkeypatch, at_once):
    monkeypatch.setattr("tiekit.centrality.electrical._INVERTED_AT_ONCE", at_once)
    monkeypatch.setattr("tiekit.centrality.electrical._TILE", 16)
    part = random_graph(90, 900, weighted=True)
    edges = np.concatenate([part.edges, part.edges + 90])
    assert_electrical(tk.Graph.from_edges(edges, weight=np.tile(part.edge_data["weight"], 2)))


def test_electrical_check_values():
    g = karate()
    assert_allclose(
        tk.information(g, scale="mean")[[0, 33, 11]], [1.991282, 2.012219, 0.692825], atol=1e-6
    )
    assert_allclose(tk.information(g, scale="share").sum(), 1)
    expected = nx.current_flow_betweenness_centrality(to_networkx(g))
    assert_allclose(tk.current_flow_betweenness(g), in_order(expected), atol=1e-12)


def test_on_a_tree_current_takes_the_one_path():
    n = 1200
    tree = tk.Graph.from_edges([(v, v // 3) for v in range(1, n)])
    assert_allclose(tk.current_flow_betweenness(tree), tk.betweenness(tree), atol=1e-12)
    assert_allclose(tk.information(tree, scale="mean"), tk.closeness(tree) * n / (n - 1))


def test_current_flow_refuses_what_cannot_fit():
    with pytest.raises(MemoryError, match="approximate_betweenness"):
        tk.current_flow_betweenness(tk.Graph.from_edges(grid_edges(1, 500_000)))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("distance", "error"), [(None, 0.015), ("weight", 0.06)])
def test_approximate_betweenness_keeps_its_promise(directed, distance, error):
    g = simple(random_graph(3000, 7000, directed=directed, weighted=True))
    found = tk.approximate_betweenness(g, error, distance=distance, seed=0)
    exact = tk.betweenness(g, distance=distance)
    assert 1e-6 < abs(found - exact).max() <= error
    assert_allclose(found.sum(), exact.sum(), rtol=0.2 if distance else 0.03)


def test_approximate_betweenness_on_a_real_graph():
    g = real_graph("graphs/ca-GrQc.txt.gz")
    assert 0 < abs(tk.approximate_betweenness(g, seed=0) - tk.betweenness(g)).max() <= 0.01


def test_sampled_paths_are_uniform_past_the_largest_double():
    layers = np.arange(3 * 1500).reshape(-1, 3)
    edges = np.stack([layers[:-1].repeat(3, axis=1), np.tile(layers[1:], 3)], axis=-1)
    g = tk.Graph.from_edges(edges.reshape(-1, 2))
    middle = tk.approximate_betweenness(g, 0.05, seed=0)[layers[700:800]]
    assert_allclose(middle.mean(axis=0), 1 / 6, rtol=0.08)


def test_small_graphs_get_exact_betweenness():
    assert_array_equal(tk.approximate_betweenness(karate()), tk.betweenness(karate()))
