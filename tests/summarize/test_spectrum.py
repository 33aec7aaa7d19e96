import math

import networkx as nx
import numpy as np
import pytest

import tiekit as tk
from support.extract import enron
from support.graphs import random_graph

low_rank = tk.summarize.low_rank


def test_karate_and_complete_bipartite():
    found = low_rank(tk.datasets.karate(), 3, weight=None)
    assert [*found.values, found.energy[1]] == pytest.approx(
        [6.725698, 4.977074, 4.487229, 0.448758], abs=1e-6
    )
    assert found.effective_rank is None
    both = low_rank(tk.Graph.from_edges([(a, 3 + b) for a in range(3) for b in range(400)]), 4)
    assert both.values == pytest.approx([math.sqrt(1200)] * 2 + [0, 0])
    assert (both.left[:, 0] > 0).all()


def test_enron():
    g = tk.extract.email_network(enron())
    counts, arcs = low_rank(g, 20), low_rank(g, 60, values="binary")
    assert counts.values[:3] == pytest.approx([1453.0744, 1008.6912, 434.8776], abs=1e-4)
    assert (counts.energy[1], arcs.energy[1], arcs.values[0]) == pytest.approx(
        (0.655054, 0.314195, 26.626262), abs=1e-6
    )
    assert (counts.effective_rank, arcs.effective_rank) == (15, 59)
    assert low_rank(enron().to_graph(), 20).values == pytest.approx(counts.values)


@pytest.mark.parametrize("directed", [False, True])
def test_the_sparse_solver_matches_a_dense_one(directed):
    g = random_graph(300, 1500, directed=directed, weighted=True)
    a = np.log1p(g.to_scipy().toarray()) * (1 - np.eye(300))
    u, sigma, v = np.linalg.svd(a)
    signs = np.sign(u[np.abs(u).argmax(axis=0), range(300)])
    found = low_rank(g, 6, values="log")
    assert found.values == pytest.approx(sigma[:6])
    assert found.sender_coordinates == pytest.approx((u * signs * sigma)[:, :2], abs=1e-7)
    assert found.right == pytest.approx((v.T * signs)[:, :6], abs=1e-7)


def test_twin_components_repeat_their_values():
    edges = random_graph(150, 500).edges
    values = low_rank(
        tk.Graph.from_edges(np.concatenate([edges + 150 * k for k in range(4)])), 4
    ).values
    assert values == pytest.approx([values[0]] * 4)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    ("parts", "k"),
    [
        ([nx.gnm_random_graph(90, 400, seed=1)] * 3 + [nx.star_graph(60)], 8),
        ([nx.star_graph(20)] * 30 + [nx.star_graph(200)], 12),
        ([nx.star_graph(400)], 5),
        ([nx.barabasi_albert_graph(500, 2, seed=1)], 1),
        ([nx.barabasi_albert_graph(500, 2, seed=1)], 70),
    ],
)
def test_graphs_with_hubs_and_twins_match_a_dense_solver(parts, k, directed):
    g = tk.Graph.from_edges(list(nx.disjoint_union_all(parts).edges), directed=directed)
    a, found = g.to_scipy().toarray(), low_rank(g, k)
    assert found.values == pytest.approx(np.linalg.svd(a, compute_uv=False)[:k], abs=1e-9)
    assert a @ found.right == pytest.approx(found.left * found.values, abs=1e-7)
    assert found.left.T @ found.left == pytest.approx(np.diag(np.sign(found.values)), abs=1e-7)


def test_a_long_path_has_its_known_values():
    n = 20_000
    found = low_rank(tk.Graph.from_edges(np.arange(n - 1)[:, None] + [0, 1]), 5)
    # The values differ only from their eighth digit on.
    gaps = 2 - 2 * np.cos(np.pi * np.array([1, 1, 2, 2, 3]) / (n + 1))
    assert 2 - found.values == pytest.approx(gaps, rel=1e-4)
    wave = np.sin(np.pi * np.arange(1, n + 1) / (n + 1))
    assert found.left[:, 0] == pytest.approx(wave / np.linalg.norm(wave), abs=1e-7)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "peer",
    [
        nx.cycle_graph(301),
        nx.ladder_graph(150),
        nx.grid_2d_graph(17, 17),
        nx.triangular_lattice_graph(8, 60),
        nx.disjoint_union_all([nx.path_graph(80)] * 3),
        nx.disjoint_union_all([nx.complete_graph(4)] * 60),
    ],
)
def test_lattices_match_a_dense_solver(peer, directed):
    g = tk.Graph.from_edges(list(nx.convert_node_labels_to_integers(peer).edges), directed=directed)
    a, found = g.to_scipy().toarray(), low_rank(g, 7)
    assert found.values == pytest.approx(np.linalg.svd(a, compute_uv=False)[:7], rel=1e-9)
    assert a @ found.right == pytest.approx(found.left * found.values, abs=1e-7)
    assert found.left.T @ found.left == pytest.approx(np.eye(7), abs=1e-7)


@pytest.mark.parametrize("spread", [0, 1e-3])
def test_many_islands_give_their_largest_values(spread):
    weights = 1 + spread * np.random.default_rng(0).random(2000)
    g = tk.Graph.from_edges(np.arange(4000).reshape(-1, 2), weight=weights)
    # A tie of weight w has the eigenvalues w and -w.
    expected = np.sort(weights.repeat(2))[::-1][:10]
    assert np.allclose(tk.summarize.low_rank(g, 10).values, expected, rtol=1e-9, atol=0)
