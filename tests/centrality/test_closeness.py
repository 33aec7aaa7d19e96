from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import tiekit as tk
from support.graphs import graphs, grid_edges, in_order, random_graph, to_igraph, to_networkx
from support.measures import SHAPES, all_distances, finite, karate, simple


@given(graphs(max_nodes=20, weights=st.integers(0, 4)), st.booleans(), st.booleans())
def test_closeness_and_harmonic_match_networkx(g, weighted, scaled):
    g = simple(g)
    peer, distance = to_networkx(g), "weight" if weighted else None
    assert_allclose(
        tk.closeness(g, distance=distance, scale_by_reach=scaled),
        in_order(nx.closeness_centrality(peer, distance=distance, wf_improved=scaled)),
    )
    assert_allclose(
        tk.harmonic(g, distance=distance), in_order(nx.harmonic_centrality(peer, distance=distance))
    )


@given(graphs(min_nodes=4))
def test_harmonic_from_some_sources_matches_networkx(g):
    expected = nx.harmonic_centrality(to_networkx(g), sources=[0, 2])
    assert_allclose(tk.harmonic(g, [3, 2], sources=[0, 2, 0]), [expected[3], expected[2]])


@pytest.mark.parametrize("shape", SHAPES)
def test_many_batches_match_the_definitions(shape):
    g = SHAPES[shape]()
    hops, n = all_distances(g), g.num_nodes
    assert_allclose(tk.harmonic(g), (1 / hops).sum(axis=0))
    assert_allclose(tk.harmonic(g, direction="out", normalized=True), (1 / hops).sum(1) / (n - 1))
    for k in (0, 1, 2.5, np.inf):
        assert_array_equal(tk.reach(g, k), (np.isfinite(hops) & (hops <= k)).sum(axis=1))
    reverse = finite(finite(hops).max() + 1 - hops)
    assert_allclose(tk.radiality(g), reverse.sum(axis=1) / (n - 1))
    assert_allclose(tk.integration(g), reverse.sum(axis=0) / (n - 1))


@pytest.mark.parametrize("weighted", [False, True])
def test_any_split_of_the_nodes_gives_the_same_bits(weighted):
    g = random_graph(1200, 4000, directed=True)
    distance = np.random.default_rng(0).uniform(0.1, 1, g.num_edges) if weighted else None
    for measure in (tk.closeness, tk.harmonic):
        whole = measure(g, distance=distance)
        parts = [measure(g, part, distance=distance) for part in np.split(g.labels, [3, 3, 90])]
        assert_array_equal(np.concatenate(parts), whole)
        assert_array_equal(measure(g, [7, 5, 7], distance=distance), whole[[7, 5, 7]])


def test_direction_can_be_ignored():
    g = random_graph(100, 200, directed=True)
    assert_array_equal(tk.closeness(g, direction="all"), tk.closeness(g.to_undirected()))
    with pytest.raises(ValueError, match="direction"):
        tk.closeness(g, direction="both")


@pytest.mark.parametrize("shape", SHAPES)
def test_top_closeness_is_the_top_of_closeness(shape):
    g = SHAPES[shape]()
    for distance in {None, *g.edge_data}:
        scores = tk.closeness(g, distance=distance)
        for k in (0, 1, 20, 400, 5000):
            assert tk.top_closeness(g, k, distance=distance) == g.top(scores, k)


def test_top_closeness_of_a_worn_mesh():
    edges = grid_edges(30, 70)
    edges = edges[np.random.default_rng(0).random(len(edges)) < 0.7]
    g = tk.Graph.from_edges(edges)
    for k in (1, 2, 10, 30):
        assert tk.top_closeness(g, k) == g.top(tk.closeness(g), k)


@pytest.mark.parametrize("ties", [0, 3, 600])
def test_top_closeness_among_leaves_and_isolates(ties):
    edges = [(leaf % 3, 3 + leaf) for leaf in range(ties)] + [(0, 1)] * (ties > 0)
    for directed in (False, True):
        g = tk.Graph.from_edges(edges, num_nodes=900, directed=directed)
        assert tk.top_closeness(g, 10) == g.top(tk.closeness(g), 10)


def test_check_values():
    g = karate()
    assert_allclose(tk.radiality(g)[[0, 33]], [4.242424, 4.181818], atol=1e-6)
    assert_allclose(tk.radiality(g, normalized=True), tk.radiality(g) / 5)
    assert [tk.reach(g, k)[[0, 33]].tolist() for k in (1, 2, 3)] == [[16, 17], [25, 23], [33, 32]]


@given(graphs(min_nodes=2), st.integers(0, 3))
def test_group_reach_matches_the_definition(g, k):
    within = (all_distances(g)[:2, 2:] <= k).any(axis=0)
    assert tk.group_reach(g, [0, 1, 0], k) == within.sum()


def test_reach_by_length():
    g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 3)], weight=[0.5, 0.5, 2])
    assert tk.reach(g, 1, distance="weight").tolist() == [2, 2, 2, 0]
    with pytest.raises(ValueError, match="k must"):
        tk.reach(g, -1)


def test_closeness_on_a_long_path_has_its_closed_form():
    n = 200_000
    place = np.arange(n)
    g = tk.Graph.from_edges(np.column_stack([place[:-1], place[1:]]))
    total = (place * (place + 1) + (n - 1 - place) * (n - place)) / 2
    assert tk.closeness(g).tolist() == ((n - 1) / total).tolist()


@st.composite
def stretched_graphs(draw):
    """A few junctions, joined by chains that run one way or both, and some bare rings."""
    directed, n, rows = draw(st.booleans()), draw(st.integers(1, 5)), []
    junctions = st.integers(0, n - 1)
    shapes = st.tuples(junctions, junctions, st.sampled_from([0, 1, 2, 150, 201]), st.booleans())
    for start, end, links, both_ways in [(0, 0, 300, False), *draw(st.lists(shapes, max_size=6))]:
        inner = [*range(n, n + links)]
        n += links
        walk = [*inner, *inner[:1]] if draw(st.integers(0, 5)) == 0 else [start, *inner, end]
        rows += [*pairwise(walk), *(pairwise(walk[::-1]) if both_ways else ())]
    shuffled = np.random.default_rng(n).permutation(n)
    return tk.Graph.from_edges(shuffled[np.unique(rows, axis=0)], directed=directed, num_nodes=n)


@settings(max_examples=25)
@given(stretched_graphs())
def test_long_chains_match_the_definitions(g):
    hops = all_distances(g)
    joined = np.isfinite(hops)
    assert_allclose(tk.harmonic(g), (1 / hops).sum(axis=0), rtol=1e-13)
    assert_array_equal(tk.harmonic(g, [70, 3, 70]), tk.harmonic(g)[[70, 3, 70]])
    mean = finite(hops).sum(axis=0) / joined.sum(axis=0).clip(min=1)
    assert_allclose(tk.closeness(g, scale_by_reach=False) * mean, joined.any(axis=0))
    assert_array_equal(tk.eccentricity(g), finite(hops).max(axis=1))
    pairs = tk.distance_histogram(g).pairs * (1 if g.directed else 2)
    assert_array_equal(pairs, np.bincount(hops[joined].astype(int))[1:])


def test_a_long_ring_has_its_closed_forms():
    half = 100_000
    g = tk.Graph.from_edges(np.column_stack([ring := np.arange(2 * half + 1), np.roll(ring, 1)]))
    assert np.unique(tk.closeness(g)).tolist() == [2 / (half + 1)]
    assert_allclose(np.unique(tk.harmonic(g)), [2 * (1 / np.arange(1, half + 1)).sum()], 1e-14)
    assert tk.diameter(g) == half


@pytest.mark.parametrize("shape", ["hubs", "fragments, directed", "grid"])
def test_many_batches_by_length_match_scipy(shape):
    g = SHAPES[shape]()
    lengths = np.random.default_rng(0).choice([0, 0.1, 0.7, 3], g.num_edges)
    g = tk.Graph.from_edges(g.edges, directed=g.directed, weight=lengths, num_nodes=g.num_nodes)
    apart = all_distances(g, weighted=True)
    inverses = 1 / np.where(apart > 0, apart, np.inf)
    assert_allclose(tk.harmonic(g, distance="weight"), inverses.sum(axis=0))
    assert_allclose(tk.mean_distance(g, distance="weight"), apart[np.isfinite(apart)].mean())
    assert_array_equal(tk.eccentricity(g, g.labels, distance="weight"), finite(apart).max(axis=1))
    some = np.random.default_rng(0).integers(g.num_nodes, size=300)
    np.fill_diagonal(apart, 0)
    assert_array_equal(tk.distances(g, some, distance="weight"), apart[some])


def test_top_closeness_of_a_deep_tree_around_a_ring():
    later = np.arange(5, 1500)
    stems = np.random.default_rng(0).integers(np.maximum(later - 5, 0), later)
    g = tk.Graph.from_edges(
        [*zip(later, stems, strict=True), *((v, (v + 1) % 5) for v in range(5))]
    )
    best = np.sort(to_igraph(g).closeness())[::-1][:10]
    assert_allclose(tk.top_closeness(g, 10).values, best)
