from collections import Counter
from itertools import islice, pairwise, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.graphs import graphs, grid_edges, random_graph, to_networkx
from support.measures import cycle_graph, karate, simple


@given(graphs(min_nodes=1, weights=st.integers(1, 2)), st.sampled_from([None, "weight"]))
def test_all_shortest_paths_match_networkx(g, distance):
    g = simple(g)
    peer = to_networkx(g)
    for target in peer:
        joined = nx.has_path(peer, 0, target)
        expected = sorted(nx.all_shortest_paths(peer, 0, target, distance)) if joined else []
        assert list(tk.all_shortest_paths(g, 0, target, distance=distance)) == expected


def test_all_shortest_paths_see_through_rounding_and_are_lazy():
    square = tk.Graph.from_edges([(0, 1), (1, 2), (0, 3), (3, 2)])
    assert len(list(tk.all_shortest_paths(square, 0, 2, distance=[0.1, 0.2, 0.15, 0.15]))) == 2
    grid = tk.Graph.from_edges(grid_edges(60, 60))
    assert [len(p) for p in islice(tk.all_shortest_paths(grid, 0, 3599), 3)] == [119] * 3


@settings(max_examples=200)
@given(graphs(min_nodes=1, weights=st.integers(-2, 9)))
def test_bellman_ford_matches_networkx(g):
    g = simple(g)
    peer = to_networkx(g)
    if nx.negative_edge_cycle(peer.subgraph({0} | nx.descendants(peer, 0)).copy()):
        with pytest.raises(ValueError, match=r"cycle through .* negative"):
            tk.bellman_ford(g, 0, distance="weight")
        return
    expected = nx.single_source_bellman_ford_path_length(peer, 0)
    assert tk.bellman_ford(g, 0, distance="weight").tolist() == [
        expected.get(v, np.inf) for v in peer
    ]
    for target in peer:
        path = tk.bellman_ford_path(g, 0, target, distance="weight")
        assert (nx.path_weight(peer, path, "weight") if path else None) == expected.get(target)


def test_bellman_ford_undoes_a_potential():
    g = random_graph(3000, 20_000, directed=True)
    rng = np.random.default_rng(0)
    lengths, height = rng.uniform(0.01, 1, g.num_edges), rng.normal(0, 3, g.num_nodes)
    source = g.edges[0, 0]
    shifted = lengths + (height[g.edges[:, 0]] - height[g.edges[:, 1]])
    expected = tk.distances(g, source, distance=lengths) + height[source] - height
    assert_allclose(tk.bellman_ford(g, source, distance=shifted), expected, atol=1e-9)


def test_a_cycle_of_zero_length_is_not_negative():
    lengths = tk.bellman_ford(cycle_graph(3, directed=True), 0, distance=[0.3, -0.1, -0.2])
    assert_allclose(lengths, [0, 0.3, 0.2])


@settings(max_examples=200)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=9), st.booleans()
)
def test_euler_paths_match_networkx(rows, directed):
    g = tk.Graph.from_edges(rows, directed=directed, time=range(len(rows)))
    peer = (nx.MultiDiGraph if directed else nx.MultiGraph)(rows)
    key = tuple if directed else frozenset
    for closed, exists in ((False, nx.has_eulerian_path(peer)), (True, nx.is_eulerian(peer))):
        walk = tk.euler_path(g, closed=closed)
        assert bool(walk) == exists
        if walk:
            assert Counter(map(key, pairwise(walk))) == Counter(map(key, rows))
            assert walk[0] == walk[-1] or not closed


def test_euler_check_values():
    konigsberg = [("N", "I")] * 2 + [("S", "I")] * 2 + [("E", "I"), ("E", "N"), ("E", "S")]
    assert tk.euler_path(tk.Graph.from_edges(konigsberg)) == []
    assert tk.euler_path(karate()) == []
    chain = tk.Graph.from_edges([(0, 1), (1, 2)], num_nodes=4)
    assert [tk.euler_path(chain, v) for v in range(4)] == [[0, 1, 2], [], [2, 1, 0], []]


def assert_tour(peer, path, closed):
    assert sorted(path[closed:]) == sorted(peer)
    assert nx.is_path(peer, path)
    assert path[0] == path[-1] or not closed


@settings(max_examples=150)
@given(graphs(min_nodes=3, max_nodes=6, loops=False), st.booleans())
def test_hamilton_paths_match_brute_force(g, closed):
    peer = to_networkx(g)
    exists = any(nx.is_path(peer, p + p[:closed]) for p in permutations(peer))
    path = tk.hamilton_path(g, closed=closed)
    assert bool(path) == exists
    if exists:
        assert_tour(peer, path, closed)


@pytest.mark.parametrize(
    ("peer", "has_path", "has_cycle"),
    [
        (nx.petersen_graph(), True, False),
        (nx.dodecahedral_graph(), True, True),
        (nx.complete_bipartite_graph(7, 9), False, False),
        (nx.Graph(grid_edges(5, 5).tolist()), True, False),
        (nx.Graph(grid_edges(6, 6).tolist()), True, True),
        (nx.cycle_graph(5000), True, True),
    ],
)
def test_hamilton_on_known_graphs(peer, has_path, has_cycle):
    g = tk.Graph.from_edges(list(peer.edges))
    for closed, exists in ((False, has_path), (True, has_cycle)):
        path = tk.hamilton_path(g, closed=closed)
        assert bool(path) == exists
        if exists:
            assert_tour(peer, path, closed)


def test_an_unfinished_search_is_unknown():
    g = tk.Graph.from_edges(list(nx.complete_bipartite_graph(14, 16).edges))
    with pytest.raises(tk.ConvergenceError, match="unknown"):
        tk.hamilton_path(g, max_steps=1000)
