import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.community import groups_of, planted, same_groups
from support.data import graphalytics_graph, graphalytics_output
from support.graphs import graphs, grid_edges, random_graph, to_networkx


def assert_no_node_prefers_another_group(g, found):
    a = g.to_scipy().tolil()
    a.setdiag(0)
    a = (a + a.T).tocsr()
    nodes = np.arange(g.num_nodes)
    member = type(a)((np.ones(g.num_nodes), (nodes, found.membership)))
    pull = a @ member
    assert (pull[nodes, found.membership] >= pull.max(axis=1).toarray().ravel() - 1e-9).all()


@given(
    graphs(min_nodes=1, weights=st.sampled_from([0, 0.1, 0.3, 2])),
    st.sampled_from(["random", "colored"]),
)
def test_labels_settle(g, schedule):
    assert_no_node_prefers_another_group(g, tk.label_propagation(g, schedule=schedule, seed=0))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_batched_labels_settle_alike_on_any_threads(directed, weighted):
    g = random_graph(30_000, 45_000, directed=directed, weighted=weighted)
    found = tk.label_propagation(g, seed=0, threads=1)
    assert_no_node_prefers_another_group(g, found)
    assert np.array_equal(found, tk.label_propagation(g, seed=0, threads=4))


def test_pairs_do_not_swap_labels_for_ever():
    found = tk.majorclust(tk.Graph.from_edges(np.arange(200_000).reshape(-1, 2)), seed=0)
    assert set(found.sizes) == {2}


def test_groups_grow_along_a_chain_without_flooding_it():
    path = tk.Graph.from_edges(grid_edges(1, 5000))
    found = tk.label_propagation(path, seed=0)
    assert found.modularity > 0.9
    assert_no_node_prefers_another_group(path, found)
    # Where a node always stays on a tie, the first pairs and triples are final.
    assert tk.majorclust(path, seed=0).sizes.mean() < 4


@pytest.mark.parametrize("directed", [False, True])
def test_isolates_stay_alone_however_many(directed):
    triangles = [(10 * a + b, 10 * a + (b + 1) % 3) for a in range(1, 4) for b in range(3)]
    g = tk.Graph.from_edges(triangles, directed=directed, num_nodes=40)
    found = tk.label_propagation(g, seed=0)
    assert same_groups(found, tk.components(g))
    assert found.membership[found.origins].tolist() == list(range(len(found)))


@pytest.mark.parametrize("directed", [False, True])
def test_groups_grow_on_a_mesh(directed):
    edges = np.array(grid_edges(150, 150))
    mesh = tk.Graph.from_edges(np.concatenate([edges, edges[:, ::-1]]), directed=directed)
    found = tk.label_propagation(mesh, seed=0, threads=1)
    assert found.modularity > 0.8
    assert_no_node_prefers_another_group(mesh, found)
    assert np.array_equal(found, tk.label_propagation(mesh, seed=0, threads=4))


def test_small_cliques_in_a_ring_are_no_mesh():
    ring = tk.Graph.from_edges(list(nx.ring_of_cliques(200, 5).edges))
    assert tk.nmi(tk.label_propagation(ring, seed=0), np.arange(1000) // 5) > 0.98


def test_planted_groups_are_recovered():
    g, truth = planted(20, 50, 14, 1)
    assert same_groups(tk.label_propagation(g, seed=0), truth)


@given(graphs(directed=False, loops=False))
def test_the_colored_schedule_matches_networkx(g):
    expected = nx.community.label_propagation_communities(to_networkx(g))
    assert groups_of(tk.label_propagation(g, schedule="colored")) == set(map(frozenset, expected))


@given(graphs(loops=False), st.integers(1, 12))
def test_synchronous_rounds_follow_the_definition(g, rounds):
    labels = np.arange(g.num_nodes)
    ends = np.concatenate([g.edges, g.edges[:, ::-1]])
    for _ in range(rounds):
        seen = [labels[ends[ends[:, 0] == v, 1]] for v in range(g.num_nodes)]
        labels = np.array([np.bincount(s).argmax() if len(s) else v for v, s in enumerate(seen)])
    found = tk.label_propagation(g, schedule="synchronous", iterations=rounds)
    assert found.origins[found.membership].tolist() == labels.tolist()


def test_synchronous_rounds_end_when_they_alternate():
    assert len(tk.label_propagation(tk.Graph.from_edges([(0, 1)]), schedule="synchronous")) == 2


@pytest.mark.parametrize(
    ("name", "output", "directed", "rounds"),
    [
        ("cdlp/dir-input", "cdlp/dir-output", True, 5),
        ("cdlp/undir-input", "cdlp/undir-output", False, 5),
        ("example/example-directed", "example/example-directed-CDLP", True, 2),
        ("example/example-undirected", "example/example-undirected-CDLP", False, 2),
    ],
)
def test_graphalytics(name, output, directed, rounds):
    g = graphalytics_graph(name, directed)
    found = tk.label_propagation(g, weight=None, schedule="synchronous", iterations=rounds)
    assert found.origins[found.membership].tolist() == graphalytics_output(output, g).tolist()


def test_majorclust_settles_a_long_chain():
    n = 40_000
    labels = tk.majorclust(
        tk.Graph.from_edges([(v, v + 1) for v in range(n - 1)]), seed=0
    ).membership
    # Each cluster is one stretch, and nobody is alone.
    assert set(np.diff(labels)) == {0, 1}
    assert np.bincount(labels).min() >= 2
