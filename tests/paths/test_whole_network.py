import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csgraph

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, random_graph, to_igraph, to_networkx
from support.measures import SHAPES, all_distances, finite, karate, simple


def assert_extremes(g, distance):
    farthest = finite(all_distances(g, distance is not None)).max(axis=1)
    assert_allclose(tk.eccentricity(g, distance=distance), farthest)
    assert_allclose(tk.eccentricity(g, g.labels[:3], distance=distance), farthest[:3])
    assert_allclose(tk.diameter(g, distance=distance), farthest.max())
    assert_allclose(tk.radius(g, distance=distance), farthest.min())
    for function, extreme in ((tk.center, farthest.min()), (tk.periphery, farthest.max())):
        assert_array_equal(function(g, distance=distance), g.labels[np.isclose(farthest, extreme)])


@given(graphs(min_nodes=1, max_nodes=40, weights=st.sampled_from([0.1, 0.2, 0.3, 1, 7])))
def test_extremes_of_small_graphs(g):
    assert_extremes(simple(g), None)
    assert_extremes(simple(g), "weight")


@pytest.mark.parametrize("shape", SHAPES)
def test_extremes_by_bounds(shape):
    g = SHAPES[shape]()
    for distance in {None, *g.edge_data}:
        assert_extremes(g, distance)


def test_bounds_across_several_strong_components():
    part = random_graph(300, 1200, directed=True).edges
    joins = [(300 * i + part[0, 0], 300 * i + 300 + part[0, 0]) for i in range(4)]
    edges = np.concatenate([*(part + 300 * i for i in range(5)), joins])
    for ends in (edges, edges[:, ::-1]):
        g = tk.Graph.from_edges(ends, directed=True, weight=1 + np.arange(len(ends)) % 5)
        assert_extremes(g, "weight")
        assert_extremes(g, None)


@pytest.mark.parametrize(
    ("name", "directed", "diameter"), [("ca-GrQc", False, 17), ("wiki-Vote", True, 10)]
)
def test_real_graphs(name, directed, diameter):
    g = real_graph(f"graphs/{name}.txt.gz", directed)
    assert tk.diameter(g) == diameter
    some = list(range(0, g.num_nodes, 20))
    assert_array_equal(tk.eccentricity(g)[some], to_igraph(g).eccentricity(some, mode="out"))


@given(graphs(min_nodes=2, max_nodes=20))
def test_histogram_mean_and_efficiency(g):
    hops = all_distances(g)
    joined, orders = hops[np.isfinite(hops)].astype(int), 1 if g.directed else 2
    histogram = tk.distance_histogram(g)
    assert_array_equal(histogram.pairs * orders, np.bincount(joined)[1:])
    assert histogram.unreachable * orders == hops.size - g.num_nodes - len(joined)
    mean = joined.mean() if len(joined) else np.nan
    assert_allclose([histogram.mean, tk.mean_distance(g)], mean)
    assert_allclose(tk.efficiency(g), (1 / hops).sum() / (hops.size - g.num_nodes))


def test_lengths_and_samples():
    g = SHAPES["hubs"]().largest_component()
    peer = to_igraph(g)
    assert_allclose(
        tk.mean_distance(g, distance="weight"), peer.average_path_length(weights="weight")
    )
    assert_allclose(tk.mean_distance(g, samples=300, seed=0), peer.average_path_length(), rtol=0.03)
    sampled = tk.distance_histogram(g, samples=300, seed=0)
    assert_allclose(sampled.pairs.sum(), g.num_nodes * (g.num_nodes - 1) / 2)


def test_effective_diameter_interpolates():
    # 480 of the club's 561 pairs lie within 3 hops, and 553 within 4.
    assert_allclose(tk.effective_diameter(karate()), 3 + (0.9 * 561 - 480) / 73)
    assert tk.effective_diameter(karate(), 1) == 5


@given(graphs(min_nodes=1, loops=False))
def test_local_efficiency_matches_networkx(g):
    assert_allclose(
        tk.local_efficiency(g).mean(), nx.local_efficiency(to_networkx(g).to_undirected())
    )


def test_local_efficiency_of_a_wheel():
    rim = 700
    g = tk.Graph.from_edges([(v, w) for v in range(rim) for w in ((v + 1) % rim, rim)])
    around = 2 * (1 / np.arange(1, rim // 2)).sum() + 2 / rim
    assert_allclose(tk.local_efficiency(g), [5 / 6] * rim + [around / (rim - 1)])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("n", "extra"), [(2, 0), (9, 0), (1500, 0), (1500, 40)])
def test_eccentricities_in_forests_and_beside_them(n, extra, seed):
    rng = np.random.default_rng(seed)
    later = np.arange(1, n)
    edges = np.column_stack([later, rng.integers(np.maximum(later - 10, 0), later)])
    if extra:
        edges = np.vstack(
            [rng.permutation(edges)[2 * extra :], rng.integers(n // 4, size=(extra, 2))]
        )
    g = tk.Graph.from_edges(rng.permutation(n)[edges], num_nodes=n)
    hops = csgraph.shortest_path(g.to_scipy(), unweighted=True)
    farthest = np.where(np.isfinite(hops), hops, 0).max(axis=1)
    assert tk.eccentricity(g).tolist() == farthest.tolist()
    assert (tk.radius(g), tk.diameter(g)) == (farthest.min(), farthest.max())
