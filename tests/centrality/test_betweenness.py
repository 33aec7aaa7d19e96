from fractions import Fraction
from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, grid_edges, in_order, random_graph, to_igraph, to_networkx

lengths = st.integers(1, 3)


def by_edge(g, scores):
    return [scores.get((u, v), scores.get((v, u))) for u, v in g.edges.tolist()]


def raw(edges, distance=None, directed=False):
    g = tk.Graph.from_edges(edges, directed=directed, weight=distance)
    return tk.betweenness(g, distance=distance and "weight", normalized=False)


@st.composite
def graphs_of_blocks(draw):
    """Past the size at which the reductions start, and full of trees, twins and cut nodes."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    edges, n = [], 1
    while n < 70:
        anchors = rng.integers(0, n, rng.integers(0, 4))
        twins = range(n, n + rng.integers(1, 4))
        edges += product(anchors, twins)
        edges += product(twins, twins) if rng.random() < 0.4 else []
        n = twins.stop
    edges = np.array(edges, dtype=int).reshape(-1, 2)
    return tk.Graph.from_edges(
        rng.permutation(n)[edges],
        num_nodes=n,
        directed=draw(st.sampled_from([False, False, True])),
        weight=rng.integers(1, 4, len(edges)),
    )


@given(graphs(weights=lengths) | graphs_of_blocks(), st.booleans(), st.booleans(), st.booleans())
def test_equals_networkx(g, weighted, normalized, endpoints):
    distance = g.edge_data["weight"] if weighted else None
    peer, options = (
        to_networkx(g),
        {"normalized": normalized, "weight": "weight" * weighted or None},
    )
    assert_allclose(
        tk.betweenness(g, distance=distance, normalized=normalized, endpoints=endpoints),
        in_order(nx.betweenness_centrality(peer, endpoints=endpoints, **options)),
        atol=1e-12,
    )
    assert_allclose(
        tk.edge_betweenness(g, distance=distance, normalized=normalized),
        by_edge(g, nx.edge_betweenness_centrality(peer, **options)),
        atol=1e-12,
    )


@given(graphs(min_nodes=3) | graphs_of_blocks(), st.data())
def test_subsets_equal_networkx(g, data):
    nodes = st.lists(st.integers(0, g.num_nodes - 1), unique=True)
    sources, targets = data.draw(nodes), data.draw(nodes)
    assert_allclose(
        tk.betweenness(g, sources=sources, targets=targets, normalized=False),
        in_order(nx.betweenness_centrality_subset(to_networkx(g), sources, targets)),
        atol=1e-12,
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: real_graph("graphs/out.arenas-email"),
        lambda: real_graph("tasks/email-Eu-core/email-Eu-core.txt", directed=True),
        lambda: tk.Graph.from_edges(grid_edges(20, 25)),
    ],
)
def test_equals_igraph_at_each_vector_level(make, each_simd_level):
    g = make()
    peer = to_igraph(g)
    for distance in (None, np.random.default_rng(0).integers(1, 6, g.num_edges)):
        ours = {"distance": distance, "normalized": False}
        assert_allclose(tk.betweenness(g, **ours), peer.betweenness(weights=distance), 1e-10)
        assert_allclose(
            tk.edge_betweenness(g, **ours), peer.edge_betweenness(weights=distance), 1e-10
        )


def test_far_apart_sources_on_a_ring():
    n = 3000
    g = tk.Graph.from_edges([(v, (v + 1) % n) for v in range(n)])
    distance = np.random.default_rng(0).integers(1, 50, n)
    sources = list(range(0, n, 200))
    assert_allclose(
        tk.betweenness(g, distance=distance, sources=sources, normalized=False),
        to_igraph(g).betweenness(weights=distance, sources=sources),
    )


def test_path_counts_past_64_bits():
    diamonds = [
        (3 * i + a, 3 * i + b) for i in range(70) for a, b in [(0, 1), (0, 2), (1, 3), (2, 3)]
    ]
    assert_allclose(raw(diamonds, directed=True)[::3], [9 * i * (70 - i) for i in range(71)])


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("weighted", [False, True])
def test_path_counts_past_the_largest_double(directed, weighted):
    edges = [(2 * i + a, 2 * i + 2 + b) for i in range(1039) for a in (0, 1) for b in (0, 1)]
    layer = np.arange(2080) // 2
    expected = 2.0 * layer * (1039 - layer)
    if not directed:
        # The two nodes of a layer also meet through the layers beside it.
        expected += np.convolve([0.5, *[0.25] * 1038, 0.5], [1, 0, 1], "same")[layer]
    assert_allclose(raw(edges, [0.1] * len(edges) if weighted else None, directed), expected)
    g = tk.Graph.from_edges(edges, directed=True)
    before = g.edges[:, 0] // 2
    assert_allclose(tk.edge_betweenness(g, normalized=False), (before + 1) * (1039 - before))


@pytest.mark.parametrize(
    ("distance", "expected"),
    [
        ([0.1, 0.2, 0.15, 0.15], [1, 0.5, 0, 0.5]),
        ([1e11, 2e11, 1e11, 2e11 + 1], [1, 1, 0, 0]),
        ([1e-12, 2e-12, 1e-12, 5e-12], [2, 2, 0, 0]),
        ([2.0**51, 2.0**52, 2.0**51, 2.0**52 + 1], [1, 1, 0, 0]),
        ([0.1, 0.2, 0.1, 0.2 + 1e-14], [1, 1, 0, 0]),
    ],
)
def test_ties_are_those_of_rounding_alone(distance, expected):
    assert_allclose(raw([(0, 1), (1, 2), (0, 3), (3, 2)], distance), expected)


@given(graphs_of_blocks(), st.sampled_from([10, 3, 7 * 10**12]))
def test_fractions_tie_as_they_do_on_paper(g, denominator):
    peer = to_networkx(g)
    for *_, data in peer.edges(data=True):
        data["weight"] = Fraction(int(data["weight"]), denominator)
    assert_allclose(
        tk.betweenness(g, distance=g.edge_data["weight"] / denominator),
        in_order(nx.betweenness_centrality(peer, weight="weight")),
        atol=1e-12,
    )


def test_a_length_lost_in_the_sum_still_counts():
    assert raw([(0, 1), (1, 2), (2, 3)], [1, 1e-30, 1]).tolist() == [0, 2, 2, 0]


@pytest.mark.parametrize("bad", [-1, 0, np.inf, np.nan])
def test_bad_lengths_name_the_edge(bad):
    g = tk.Graph.from_edges([("a", "b"), ("b", "c")], weight=[1, bad])
    with pytest.raises(ValueError, match="'b' - 'c'"):
        tk.betweenness(g, distance="weight")


@pytest.mark.parametrize("measure", [tk.betweenness, tk.edge_betweenness])
@pytest.mark.parametrize("directed", [False, True])
def test_samples_are_unbiased_and_all_are_exact(measure, directed):
    g = random_graph(80, 250, directed=directed)
    exact = measure(g)
    assert (measure(g, samples=80, seed=1) == exact).all()
    draws = np.array([measure(g, samples=10, seed=seed) for seed in range(1500)])
    error = draws.std(axis=0) / np.sqrt(len(draws))
    assert error.max() > 0
    assert (np.abs(draws.mean(axis=0) - exact) <= 5 * error + 1e-12).all()


@pytest.mark.parametrize("turned", [False, True])
def test_a_lopsided_bow_tie_is_the_same_from_either_side(turned):
    # Few receive and many send, some of them to the same nodes.
    rng = np.random.default_rng(0)
    core = rng.integers(0, 40, (160, 2))
    senders = np.stack([np.arange(40, 240).repeat(2), rng.integers(0, 12, 400)], axis=1)
    receivers = np.stack([rng.integers(0, 4, 20), np.arange(240, 260)], axis=1)
    edges = np.concatenate([core, senders, receivers])
    g = tk.Graph.from_edges(edges[:, ::-1] if turned else edges, directed=True)
    peer = to_igraph(g)
    for distance in (None, rng.integers(1, 4, g.num_edges)):
        ours = {"distance": distance, "normalized": False}
        assert_allclose(tk.betweenness(g, **ours), peer.betweenness(weights=distance), atol=1e-9)
        assert_allclose(
            tk.edge_betweenness(g, **ours), peer.edge_betweenness(weights=distance), atol=1e-9
        )
