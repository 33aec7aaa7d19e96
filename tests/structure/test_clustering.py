import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.data import graphalytics_graph, graphalytics_output, real_graph
from support.graphs import graphs, in_order, random_graph
from support.structure import loop_free, simple, simple_igraph


@given(graphs(min_nodes=1, weights=st.integers(1, 9)))
def test_clustering_matches_networkx(g):
    peer = loop_free(g)
    assert tk.triangles(g).tolist() == in_order(nx.triangles(simple(g))).tolist()
    assert tk.transitivity(g) == pytest.approx(nx.transitivity(peer))
    for weight in (None, "weight"):
        assert_allclose(
            tk.clustering(g, weight=weight), in_order(nx.clustering(peer, weight=weight))
        )
    assert tk.average_clustering(g) == pytest.approx(nx.average_clustering(peer))
    if tk.triangles(g).any():
        theirs = nx.average_clustering(peer, count_zeros=False)
        assert tk.average_clustering(g, count_zeros=False) == pytest.approx(theirs)


def test_a_real_graph_matches_igraph():
    g = real_graph("graphs/ca-GrQc.txt.gz")
    peer = simple_igraph(g)
    assert_allclose(tk.clustering(g), peer.transitivity_local_undirected(mode="zero"))
    assert tk.transitivity(g) == pytest.approx(peer.transitivity_undirected())


@pytest.mark.parametrize("directed", [False, True])
def test_barrat_matches_igraph(directed):
    g = random_graph(300, 3000, directed=directed, weighted=True)
    theirs = simple_igraph(g).transitivity_local_undirected(mode="zero", weights="weight")
    assert_allclose(tk.clustering(g, weight="weight", method="barrat"), theirs)


def test_a_zero_weight_is_still_a_neighbour():
    g = tk.Graph.from_edges([(0, 1), (1, 2), (2, 0), (3, 0)], weight=[1, 1, 1, 0], directed=True)
    theirs = in_order(nx.clustering(loop_free(g), weight="weight"))
    assert_allclose(tk.clustering(g, weight="weight"), theirs)
    assert not tk.clustering(g, weight=np.zeros(4)).any()


@pytest.mark.parametrize(
    ("source", "expected", "directed"),
    [
        ("lcc/dir-input", "lcc/dir-output", True),
        ("lcc/undir-input", "lcc/undir-output", False),
        ("example/example-directed", "example/example-directed-LCC", True),
        ("example/example-undirected", "example/example-undirected-LCC", False),
    ],
)
def test_graphalytics_clustering(source, expected, directed):
    g = graphalytics_graph(source, directed)
    ours = tk.clustering(g, method="graphalytics")
    assert_allclose(ours, graphalytics_output(expected, g), rtol=1e-4)


@given(graphs())
def test_square_clustering_matches_networkx(g):
    assert_allclose(tk.square_clustering(g), in_order(nx.square_clustering(simple(g))))


def test_a_crowd_of_isolates_changes_nothing():
    few = random_graph(60, 300, seed=0)
    rng = np.random.default_rng(0)
    place, weight = rng.choice(20_000, 60, replace=False), rng.uniform(1, 9, few.num_edges)
    place[:2] = 0, 19_999
    g = tk.Graph.from_edges(place[few.edges], num_nodes=20_000)

    def barrat(graph):
        return tk.clustering(graph, weight=weight, method="barrat")

    for measure in tk.triangles, tk.clustering, tk.square_clustering, barrat:
        expected = np.zeros(g.num_nodes)
        expected[place] = measure(few)
        assert expected.any()
        assert_allclose(measure(g), expected)
    for measure in tk.neighborhood_overlap, tk.truss_number:
        assert_allclose(measure(g), measure(few))
