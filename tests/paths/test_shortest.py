from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph

import tiekit as tk
from support.data import graphalytics_graph, graphalytics_output, real_graph
from support.graphs import graphs, grid_edges, random_graph, to_igraph


@given(graphs(min_nodes=1, max_nodes=20, weights=st.integers(0, 4)), st.booleans())
def test_distances_and_paths_equal_igraph(g, weighted):
    distance = g.edge_data["weight"] if weighted and g.num_edges else None
    expected = np.array(to_igraph(g).distances(weights=distance))
    assert_array_equal(tk.distances(g, g.labels, distance=distance), expected)
    length = {}
    for i, (u, v) in enumerate(g.edges.tolist()):
        length[u, v] = 1 if distance is None else distance[i]
        if not g.directed:
            length[v, u] = length[u, v]
    for target in range(g.num_nodes):
        path = tk.shortest_path(g, 0, target, distance=distance)
        if np.isinf(expected[0, target]):
            assert path == []
        else:
            assert (path[0], path[-1], len(set(path))) == (0, target, len(path))
            assert sum(length[step] for step in pairwise(path)) == expected[0, target]


@pytest.mark.parametrize(
    "make",
    [
        lambda: real_graph("graphs/wiki-Vote.txt.gz", directed=True),
        lambda: real_graph("graphs/ca-HepTh.txt.gz"),
        lambda: random_graph(60_000, 500_000, directed=True),
        lambda: random_graph(60_000, 300_000),
    ],
)
def test_searches_that_change_direction(make):
    g = make()
    peer = to_igraph(g)
    for source in g.edges[:6, 0].tolist():
        assert_array_equal(tk.distances(g, g.labels[source]), peer.distances(source)[0])


@pytest.mark.parametrize(("rows", "columns"), [(1, 300), (2, 200), (40, 50), (300, 300)])
def test_hops_on_chains_and_lattices_are_city_block_distances(rows, columns):
    g = tk.Graph.from_edges(grid_edges(rows, columns))
    places = np.column_stack(np.divmod(g.labels, columns))
    for source in (0, rows // 2 * columns + columns // 2):
        expected = abs(places - places[source]).sum(axis=1)
        assert_array_equal(tk.distances(g, source), expected)
        path = tk.shortest_path(g, source, g.labels[-1])
        assert len(path) - 1 == expected[-1]
        assert (abs(np.diff(places[path], axis=0)).sum(axis=1) == 1).all()


@pytest.mark.parametrize(
    ("graph", "output", "directed", "source"),
    [
        ("bfs/dir-input", "bfs/dir-output", True, 1),
        ("bfs/undir-input", "bfs/undir-output", False, 1),
        ("sssp/dir-input", "sssp/dir-output", True, 1),
        ("sssp/undir-input", "sssp/undir-output", False, 1),
        ("example/example-directed", "example/example-directed-BFS", True, 1),
        ("example/example-undirected", "example/example-undirected-BFS", False, 2),
        ("example/example-directed", "example/example-directed-SSSP", True, 1),
        ("example/example-undirected", "example/example-undirected-SSSP", False, 2),
    ],
)
def test_graphalytics(graph, output, directed, source):
    g = graphalytics_graph(graph, directed)
    expected = graphalytics_output(output, g)
    found = tk.distances(g, source, distance="weight" if "sssp" in output.lower() else None)
    assert_allclose(found, np.where(expected > 9e18, np.inf, expected), rtol=1e-4)


def test_repeated_rows_give_their_smallest_length():
    g = tk.Graph.from_edges([(0, 1), (0, 1), (1, 2), (0, 2)], weight=[1, 9, 1, 3])
    assert tk.distances(g, 0, distance="weight").tolist() == [0, 1, 2]


def test_a_negative_length_names_its_edge():
    g = tk.Graph.from_edges([("a", "b"), ("b", "c")], weight=[1, -1], directed=True)
    with pytest.raises(ValueError, match="'b' -> 'c'"):
        tk.distances(g, "a", distance="weight")


def test_rows_that_cannot_fit_are_refused():
    g = tk.Graph.from_edges([], num_nodes=3_000_000)
    with pytest.raises(MemoryError, match="a few sources at a time"):
        tk.distances(g, g.labels)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, m: rng.uniform(1, 10, m),
        lambda rng, m: rng.choice([0, 1, 1, 2, 500], m),
        lambda rng, m: rng.choice([0, 0, 0, 1], m),
        lambda rng, m: rng.lognormal(0, 8, m),
        lambda rng, m: rng.choice([1e-300, 1e-300, 1e200], m),
    ],
)
def test_lengths_of_any_spread_give_scipys_bits(directed, draw):
    for edges in (random_graph(1500, 5000, directed=directed).edges, grid_edges(8, 200)):
        lengths = draw(np.random.default_rng(0), len(edges))
        g = tk.Graph.from_edges(edges, directed=directed, weight=lengths)
        expected = csgraph.dijkstra(g.to_scipy(), indices=[0, 700])
        assert_array_equal(tk.distances(g, g.labels[[0, 700]], distance="weight"), expected)


@pytest.mark.parametrize("distance", [None, "weight"])
@pytest.mark.parametrize(("target", "path"), [(0, [0]), (2, [0, 1, 2]), (3, []), (999, [])])
def test_the_first_path_from_a_source_that_reaches_few(distance, target, path):
    arcs = [(0, 1), (1, 2), (3, 2)]
    g = tk.Graph.from_edges(arcs, directed=True, num_nodes=1000, weight=[1, 2, 3])
    assert tk.shortest_path(g, 0, target, distance=distance) == path
