import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

import tiekit as tk
from support.community import INSTRUCTOR, groups_of, modularity_matrix, planted, same_groups
from support.graphs import graphs, grid_edges, random_graph, to_networkx


def assert_removals_follow_the_definition(g):
    tree = tk.girvan_newman(g)
    peer = to_networkx(g)
    peer.remove_edges_from(list(nx.selfloop_edges(peer)))
    for (u, v), score in zip(tree.removed.tolist(), tree.betweenness, strict=True):
        hops = nx.edge_betweenness_centrality(peer, normalized=False)
        scores = {e: b / peer.edges[e].get("weight", 1) for e, b in hops.items()}
        assert score == pytest.approx(max(scores.values()))
        assert (u, v) == min(e for e, b in scores.items() if b >= score * (1 - 1e-9))
        peer.remove_edge(u, v)
        parts = set(map(frozenset, nx.connected_components(peer.to_undirected(as_view=True))))
        assert groups_of(tree.cut(len(parts))) == parts
    assert peer.number_of_edges() == 0


@given(graphs(max_nodes=9, weights=st.sampled_from([1, 2, 0.5])))
def test_each_removal_is_the_highest_edge(g):
    assert_removals_follow_the_definition(g)


def test_each_removal_is_the_highest_edge_of_a_larger_graph():
    assert_removals_follow_the_definition(random_graph(90, 110))


def test_a_large_component_starts_with_its_highest_edge():
    g = random_graph(400, 900).largest_component()
    tree = tk.girvan_newman(g, k=2)
    hops = nx.edge_betweenness_centrality(to_networkx(g), normalized=False)
    assert tuple(g.index(tree.removed[0])) == max(hops, key=hops.get)
    assert tree.betweenness[0] == pytest.approx(max(hops.values()))


def test_girvan_newman_on_karate():
    tree = tk.girvan_newman(tk.datasets.karate())
    assert tree.betweenness[0] == pytest.approx(71.392857)
    assert set(tree.cut(2).groups[0]) == INSTRUCTOR - {2, 8}
    assert tree.modularity == pytest.approx(0.401298, abs=1e-6)
    assert tree.modularity == pytest.approx(tree.modularities.max())
    assert hierarchy.is_valid_linkage(tree.to_linkage())


def test_stopping_early_keeps_the_top_of_the_tree():
    g = tk.datasets.karate()
    whole, top = tk.girvan_newman(g), tk.girvan_newman(g, k=4)
    assert top.counts.tolist() == [4, 3, 2, 1]
    assert len(top.removed) < len(whole.removed)
    assert all(np.array_equal(top.cut(k), whole.cut(k)) for k in top.counts)
    with pytest.raises(ValueError, match="nearest have 4 and 34"):
        top.cut(5)


def test_ties_without_strength_go_first():
    g = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)], weight=[1, 1, 0])
    assert tk.girvan_newman(g).removed[0].tolist() == [2, 3]


def test_tyler_on_karate():
    found = tk.tyler_communities(tk.datasets.karate(), runs=12, seed=0)
    assert {4, 5, 6, 10, 16} in groups_of(found)
    assert {0, 1, 3, 7, 11, 12, 13, 17, 19, 21} in groups_of(found)
    assert (found.strength == 1).all()


def test_tyler_recovers_planted_groups():
    g, truth = planted(4, 30, 4, 1)
    assert same_groups(tk.tyler_communities(g, runs=3, samples=10, seed=1), truth)


def test_sampled_runs_vary_and_are_combined():
    found = tk.tyler_communities(tk.datasets.karate(), runs=10, samples=10, seed=1)
    shares = found.strengths.toarray()
    assert {4, 5, 6, 10, 16} in groups_of(found)
    assert found.strength.min() < 1
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    assert (shares[np.arange(34), found.membership] == shares.max(axis=1)).all()


@pytest.mark.parametrize(("refine", "expected"), [(False, 0.393409), (True, 0.418803)])
def test_leading_eigenvector_on_karate(refine, expected):
    found = tk.leading_eigenvector(tk.datasets.karate(), refine=refine)
    assert found.modularity == pytest.approx(expected, abs=1e-6)


@given(graphs(directed=False, min_nodes=2, weights=st.floats(0.1, 5)), st.sampled_from([0.7, 1, 2]))
def test_the_first_split_follows_the_dense_eigenvector(g, resolution):
    g = g.largest_component()
    assume(g.num_nodes > 1)
    matrix = modularity_matrix(g, resolution)
    matrix -= np.diag(matrix.sum(axis=1))
    values, vectors = np.linalg.eigh(matrix)
    assume(values[-1] - values[-2] > 1e-6 and abs(vectors[:, -1]).min() > 1e-6)
    signs = np.sign(vectors[:, -1])
    expected = signs if signs @ matrix @ signs > 1e-9 else np.zeros(g.num_nodes)
    assert same_groups(tk.leading_eigenvector(g, max_groups=2, resolution=resolution), expected)


def test_leading_eigenvector_recovers_planted_halves():
    g, truth = planted(2, 2000, 10, 2)
    assert same_groups(tk.leading_eigenvector(g), truth)


@pytest.mark.parametrize("width", [1, 3])
@pytest.mark.parametrize("spread", [0, 1e-4])
@pytest.mark.parametrize("resolution", [0.5, 1])
def test_the_first_split_of_a_strip_follows_the_dense_eigenvector(width, spread, resolution):
    rng = np.random.default_rng(0)
    edges = rng.permutation(220 * width)[grid_edges(width, 220)]
    g = tk.Graph.from_edges(edges, weight=1 + spread * rng.random(len(edges)))
    matrix = modularity_matrix(g, resolution)
    vector = np.linalg.eigh(matrix - np.diag(matrix.sum(axis=1)))[1][:, -1]
    assert same_groups(tk.leading_eigenvector(g, max_groups=2, resolution=resolution), vector > 0)


def test_a_long_path_is_halved_again_and_again():
    path = tk.Graph.from_edges(grid_edges(1, 2**15))
    found = tk.leading_eigenvector(path, threads=1)
    assert found.modularity > 0.985
    assert (np.diff(found.membership) >= 0).all()
    assert np.array_equal(found, tk.leading_eigenvector(path, threads=4))
