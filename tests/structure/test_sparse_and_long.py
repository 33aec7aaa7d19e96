"""The shortcuts for few reached nodes, chains, dense rows and long lists, against SciPy."""

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csgraph

import tiekit as tk
from tiekit.graph import labels
from tiekit.structure import derived


def random_graph(n, m, seed, **options):
    edges = np.random.default_rng(seed).integers(n, size=(m, 2))
    return tk.Graph.from_edges(edges, num_nodes=n, **options)


@pytest.mark.parametrize(("n", "m"), [(140_000, 90_000), (5000, 6000), (300, 20_000)])
def test_searches_agree_before_and_after_the_transpose_is_built(n, m):
    for seed in range(5):
        g = random_graph(n, m, seed, directed=True)
        a = g.to_scipy()
        for node in g.edges[:5, 1].tolist():
            upstream = csgraph.breadth_first_order(a.T.tocsr(), node)[0]
            assert tk.in_component(g, node).tolist() == sorted(upstream)
        for node in g.edges[:5, 0].tolist():
            hops = csgraph.dijkstra(a, indices=node, unweighted=True)
            assert np.array_equal(tk.distances(g, node), hops)
            assert np.array_equal(tk.out_component(g, node), np.isfinite(hops).nonzero()[0])


@pytest.mark.parametrize(("n", "chords"), [(3000, 0), (3000, 20), (600, 150_000)])
@pytest.mark.parametrize("directed", [False, True])
def test_lengths_along_chains_and_long_rows(n, chords, directed):
    rng = np.random.default_rng(0)
    ring = np.column_stack([np.arange(n), np.roll(np.arange(n), -1)])
    g = tk.Graph.from_edges(np.vstack([ring, rng.integers(n, size=(chords, 2))]), directed=directed)
    lengths = rng.uniform(0.1, 10, g.num_edges)
    expected = csgraph.dijkstra(g.to_scipy(lengths), indices=7)
    assert np.array_equal(tk.distances(g, 7, distance=lengths), expected)


@pytest.mark.parametrize(("n", "m"), [(60, 2500), (400, 700), (400, 4000)])
@pytest.mark.parametrize("few", [-1, 1 << 30])
def test_cocitation_of_sparse_and_dense_rows(n, m, few, monkeypatch):
    monkeypatch.setattr(derived, "FEW_PAIRS", few)
    g = random_graph(n, m, 0, directed=True)
    a = g.to_scipy(None).toarray() * (1 - np.eye(n))
    expected = np.triu(a.T @ a, 1)
    cited = tk.cocitation(g)
    assert np.array_equal(cited.edges, np.argwhere(expected))
    assert np.array_equal(cited.edge_data["weight"], expected[expected > 0])


def test_all_shortest_paths_over_several_batches():
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(7, 7))
    found = tk.all_shortest_paths(tk.Graph.from_edges(list(grid.edges)), 0, 48)
    assert list(found) == sorted(nx.all_shortest_paths(grid, 0, 48))


@pytest.mark.parametrize(
    ("items", "dtype"),
    [
        (list(range(9)), np.int64),
        ([*range(8), 2**63], np.uint64),
        ([-1, *range(7), 2**63], object),
        ([*range(8), "a"], object),
        ([(1, 2)] * 9, object),
    ],
)
def test_label_array_in_steps(monkeypatch, items, dtype):
    monkeypatch.setattr(labels, "_LABELS_PER_STEP", 4)
    found = labels.label_array(items)
    assert (found.dtype, found.tolist()) == (dtype, items)


def test_label_lists_in_steps(monkeypatch):
    monkeypatch.setattr(labels, "_LABELS_PER_STEP", 4)
    names, ends = np.arange(100, 120), np.array([0, 3, 4, 4, 15, 16, 20, 20])
    found = labels.label_lists(names, np.arange(20, dtype=np.int32), ends)
    assert found == [part.tolist() for part in np.split(names, ends[:-1])]


@pytest.mark.parametrize("dtype", [np.int64, np.uint64])
@pytest.mark.parametrize(
    "given", [range(40), range(5, 45), range(0, 80, 2), [0, 2, 1, *range(3, 40)], [9, 70, 3, 30]]
)
def test_labels_are_found_whatever_their_order(given, dtype):
    place = {label: at for at, label in enumerate(given)}
    for wanted in ([1], [2, 3], [3, 99], range(-2, 90)):
        expected = [place.get(label, -1) for label in wanted]
        index = labels.LabelIndex(np.array(given, dtype=dtype))
        assert index.find_all(np.array(wanted)).tolist() == expected
        index = labels.LabelIndex(np.array(given, dtype=dtype))
        assert [index.find(label) for label in wanted] == expected
