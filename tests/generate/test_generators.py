"""Each generator against its expected statistics; random checks allow four standard errors."""

import itertools
from collections import Counter

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tiekit as tk
from support.graphs import to_igraph
from tiekit import generate

LARGE = {
    "G(n, p)": lambda **kw: generate.erdos_renyi(20_000, 4e-4, **kw),
    "G(n, m)": lambda **kw: generate.erdos_renyi(20_000, m=80_000, directed=True, **kw),
    "blocks": lambda **kw: generate.stochastic_block([100] * 200, 0.05, between=2e-4, **kw),
    "affiliation": lambda **kw: generate.affiliation(20_000, 1000, 0.004, **kw),
    "memberships": lambda **kw: generate.affiliation([3] * 100, [30] * 10, **kw),
    "rmat": lambda **kw: generate.rmat(13, 70_000, **kw),
    "ring": lambda **kw: generate.watts_strogatz(10_000, 8, 0.3, **kw),
    "dense ring": lambda **kw: generate.watts_strogatz(30, 20, 0.3, add=True, **kw),
    "alpha": lambda **kw: generate.watts_alpha(500, 6, 3, ring=False, **kw),
    "lattice": lambda **kw: generate.kleinberg(120, **kw),
    "attachment": lambda **kw: generate.barabasi_albert(5000, 4, **kw),
    "evolving": lambda **kw: generate.albert_barabasi(2000, 3, 0.3, 0.4, **kw),
    "degrees": lambda **kw: generate.configuration([5] * 1000, **kw),
    "erased": lambda **kw: generate.configuration([20] * 100, method="erased", **kw),
}


def clustering(g):
    return to_igraph(g).transitivity_avglocal_undirected(mode="zero")


def assert_frequencies(graphs, chances):
    seen = sum(g.to_scipy().toarray() for g in graphs)
    spread = np.sqrt(len(graphs) * chances * (1 - chances))
    assert (np.abs(seen - len(graphs) * chances) <= 4 * spread + 1e-9).all()


@pytest.mark.parametrize("name", LARGE)
def test_a_seed_fixes_a_simple_graph_at_any_thread_count(name):
    make, seen = LARGE[name], []
    g = make(seed=1, threads=1, progress=seen.append)
    assert (g.num_loops, g.num_rows, seen[-1]) == (0, g.num_edges, 1)
    assert np.array_equal(g.edges, make(seed=1, threads=3).edges)
    assert not np.array_equal(g.edges, make(seed=2).edges)
    assert not np.array_equal(g.edges, make().edges)
    for setting, bad in {"seed": -1, "threads": 0, "progress": "yes"}.items():
        with pytest.raises(ValueError, match=setting):
            make(**{setting: bad})


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("n", [0, 1, 2, 7, 400])
def test_empty_and_complete(n, directed):
    pairs = n * (n - 1) // (1 if directed else 2)
    for p, m in ((0, 0), (5e-324, 0), (1, pairs)):
        assert generate.erdos_renyi(n, p, directed=directed).num_edges == m
        assert generate.erdos_renyi(n, m=m, directed=directed).num_edges == m


def test_erdos_renyi_size_and_giant_component():
    g = generate.erdos_renyi(100_000, 2 / 99_999, seed=0)
    assert abs(g.num_edges - 100_000) < 4 * 100_000**0.5
    assert tk.components(g).sizes.max() / 100_000 == pytest.approx(0.7968, abs=0.01)


def test_every_graph_of_m_edges_is_as_likely():
    graphs = (generate.erdos_renyi(5, m=2, seed=seed) for seed in range(1500))
    seen = Counter(frozenset(map(tuple, g.edges.tolist())) for g in graphs)
    assert len(seen) == 45
    assert stats.chisquare(list(seen.values())).pvalue > 1e-3


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("planted", [False, True])
def test_block_chances(directed, planted):
    sizes, block = [3, 0, 1, 4], [0, 0, 0, 2, 3, 3, 3, 3]
    p = np.random.default_rng(0).random((4, 4))
    p = np.where(np.eye(4), 0.7, 0.2) if planted else p if directed else (p + p.T) / 2
    chances = {"p": 0.7, "between": 0.2} if planted else {"p": p}
    graphs = [
        generate.stochastic_block(sizes, **chances, directed=directed, seed=s) for s in range(300)
    ]
    assert graphs[0].node_data["block"].tolist() == block
    assert_frequencies(graphs, p[np.ix_(block, block)] * (1 - np.eye(8)))


def test_affiliation():
    g = generate.affiliation(5000, 1000, 0.002, seed=0)
    shared = to_igraph(g).bipartite_projection(g.node_data["side"].tolist(), which=0)
    assert np.mean(shared.degree()) == pytest.approx(19.96, abs=1.5)
    assert shared.transitivity_undirected() == pytest.approx(0.33, abs=0.02)
    g = generate.affiliation([1] * 9, [2, 3, 4], seed=0)
    assert tk.degree(g).tolist() == [1] * 9 + [2, 3, 4]


@pytest.mark.parametrize("scale", [2, 4])
def test_rmat_first_edge_follows_the_kronecker_power(scale):
    chances = np.ones((1, 1))
    for _ in range(scale):
        chances = np.kron(chances, [[0.4, 0.35], [0.25, 0]])
    np.fill_diagonal(chances, 0)
    graphs = [
        generate.rmat(scale, 1, a=0.4, b=0.35, c=0.25, directed=True, seed=s) for s in range(1000)
    ]
    assert_frequencies(graphs, chances / chances.sum())


def test_rmat_can_fill_the_graph():
    assert generate.rmat(3, 28, seed=0).num_edges == 28


@pytest.mark.parametrize(
    ("p", "c", "c_error", "length", "length_error"),
    [
        (0, 2 / 3, 1e-9, 50.450450, 1e-6),
        (0.1, 0.488, 0.024, 4.42, 0.12),
        (1, 0.009, 0.004, 3.27, 0.02),
    ],
)
def test_watts_strogatz(p, c, c_error, length, length_error):
    g = generate.watts_strogatz(1000, 10, p, seed=0)
    assert g.num_edges == 5000
    assert clustering(g) == pytest.approx(c, abs=c_error)
    assert to_igraph(g).average_path_length() == pytest.approx(length, abs=length_error)


def test_added_shortcuts_keep_the_ring_and_full_graphs_end():
    ring = generate.watts_strogatz(1000, 4, 0)
    g = generate.watts_strogatz(1000, 4, 0.5, add=True, seed=0)
    assert set(map(tuple, ring.edges.tolist())) < set(map(tuple, g.edges.tolist()))
    assert abs(g.num_edges - 3000) < 4 * 500**0.5
    assert generate.watts_strogatz(7, 6, 1).num_edges == 21
    assert generate.watts_strogatz(30, 20, 1, add=True).num_edges == 435
    assert generate.watts_alpha(7, 6, 1).num_edges == 21
    assert generate.watts_strogatz(0, 0, 1).num_nodes == 0


@pytest.mark.parametrize(("alpha", "c"), [(0, 0.49), (1, 0.61), (5, 0.8), (10, 0.12), (20, 0.01)])
def test_watts_alpha(alpha, c):
    g = generate.watts_alpha(1000, 10, alpha, seed=0)
    assert clustering(g) == pytest.approx(c, abs=0.03)
    length = to_igraph(g).average_path_length()
    assert length > 10 if alpha <= 5 else length == pytest.approx(3.3, abs=0.2)


@pytest.mark.parametrize("torus", [False, True])
@pytest.mark.parametrize(("side", "dimension"), [(6, 1), (3, 2), (4, 2), (2, 3)])
def test_kleinberg_local_arcs_and_long_links(side, dimension, torus):
    shape = {"side": side, "dimension": dimension, "torus": torus}
    g = generate.kleinberg(**shape, local=2, long_links=0)
    points = np.stack(list(g.node_data.values()), axis=1)
    gaps = np.abs(points[:, None] - points)
    lengths = (np.minimum(gaps, side - gaps) if torus else gaps).sum(axis=2)
    assert np.array_equal(g.to_scipy().toarray(), (lengths >= 1) & (lengths <= 2))
    pull = np.where(lengths, lengths, np.inf) ** -1.5
    graphs = [generate.kleinberg(**shape, local=0, exponent=1.5, seed=s) for s in range(300)]
    assert_frequencies(graphs, pull / pull.sum(axis=1, keepdims=True))


def test_barabasi_albert():
    g = generate.barabasi_albert(100_000, 2, directed=True, seed=0)
    assert g.num_edges == 2 * 99_998
    assert (g.edges[:, 0] > g.edges[:, 1]).all()
    shares = np.bincount(np.bincount(g.edges.ravel()))[2:5] / 100_000
    assert shares == pytest.approx([0.5, 0.2, 0.1], abs=0.01)
    grown = generate.barabasi_albert(50, 3, start=tk.datasets.karate(), seed=0)
    assert np.array_equal(grown.edges[:78], tk.datasets.karate().edges)
    assert grown.num_edges == 78 + 16 * 3


def test_albert_barabasi():
    assert generate.albert_barabasi(500, 3, 0, 0).num_edges == 3 * 497
    g = generate.albert_barabasi(50_000, 2, 0.3, 0.2, seed=0)
    assert 2 * g.num_edges / 50_000 == pytest.approx(6.4, rel=0.02)
    # By the rate equation, (2k + 1) / (k^2 + 3k + 1) of the nodes never gain an edge.
    plain = tk.degree(generate.albert_barabasi(50_000, 2, 0, 0, seed=0))
    assert (plain == 2).mean() == pytest.approx(5 / 11, abs=0.01)
    assert (plain.min(), tk.degree(g).min()) == (2, 0)
    for seed in range(20):
        crowded = generate.albert_barabasi(6, 2, 0.6, 0.39, seed=seed)
        assert (crowded.num_loops, crowded.num_rows) == (0, crowded.num_edges)


@pytest.mark.parametrize(
    ("levels", "m", "hub", "c"),
    [(2, 66, 20, 0.902316), (3, 394, 84, 0.850142), (4, 2226, 340, 0.81499)],
)
def test_hierarchical(levels, m, hub, c):
    g = generate.hierarchical(levels)
    assert (g.num_edges, tk.degree(g)[0]) == (m, hub)
    assert clustering(g) == pytest.approx(c, abs=1e-6)


@given(st.lists(st.integers(0, 6), max_size=9))
def test_configuration_is_exact_or_refuses(degrees):
    if nx.is_graphical(degrees):
        g = generate.configuration(degrees, seed=0)
        assert (tk.degree(g).tolist(), g.num_loops) == (degrees, 0)
    else:
        with pytest.raises(ValueError, match="degrees"):
            generate.configuration(degrees)


def test_directed_configuration_is_exact_or_refuses():
    for sent in itertools.combinations_with_replacement(range(4), 4):
        for received in itertools.product(range(4), repeat=4):
            if sum(sent) != sum(received):
                continue
            if igraph.is_graphical(sent, received):
                a = generate.configuration(sent, received, seed=0).to_scipy().toarray()
                assert (tuple(a.sum(1)), tuple(a.sum(0)), a.trace()) == (sent, received, 0)
            else:
                with pytest.raises(ValueError, match="no graph"):
                    generate.configuration(sent, received)


def test_stub_matching_makes_the_expected_loops():
    graphs = [generate.configuration([2] * 5, method="multigraph", seed=s) for s in range(500)]
    assert all((tk.strength(g, weight="count") == 2).all() for g in graphs)
    assert np.mean([g.num_loops for g in graphs]) == pytest.approx(5 / 9, abs=0.13)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: generate.erdos_renyi(5), "either p"),
        (lambda: generate.erdos_renyi(5, 1.5), "p must be at most 1"),
        (lambda: generate.erdos_renyi(5, m=11), "m must be at most 10"),
        (lambda: generate.erdos_renyi(2.5, 0.1), "n must be a whole"),
        (lambda: generate.stochastic_block([2, 2], 0.5), "between="),
        (lambda: generate.stochastic_block([2, -2], np.eye(2)), r"sizes\[1\]"),
        (lambda: generate.stochastic_block([2, 2], np.eye(3)), "2 x 2"),
        (lambda: generate.stochastic_block([2, 2], [[1, 0], [1, 1]]), "symmetric"),
        (lambda: generate.stochastic_block([2], [[np.nan]]), "from 0 to 1"),
        (lambda: generate.affiliation(5, 5), "give p"),
        (lambda: generate.affiliation([1, 2], [4]), "3 and 4"),
        (lambda: generate.rmat(4, 10, a=0.9), "at most 1"),
        (lambda: generate.rmat(2, 3, a=1, b=0, c=0), "too often"),
        (lambda: generate.watts_strogatz(10, 3, 0.1), "even"),
        (lambda: generate.watts_strogatz(10, 10, 0.1), "k must be at most 9"),
        (lambda: generate.watts_alpha(10, 1, 1), "ring=False"),
        (lambda: generate.watts_alpha(10, 4, -1), "alpha"),
        (lambda: generate.kleinberg(1), "side"),
        (lambda: generate.kleinberg(10**6), r"side \*\* dimension"),
        (lambda: generate.barabasi_albert(5, 5), "k must be at most 4"),
        (lambda: generate.barabasi_albert(9, 3, start=tk.Graph.from_edges([(0, 1)])), "has 2"),
        (lambda: generate.albert_barabasi(9, 2, 0.5, 0.5), "below 1"),
        (lambda: generate.hierarchical(20), "levels"),
        (lambda: generate.configuration([1, 2]), "two ends"),
        (lambda: generate.configuration([1, 1], [2]), "in_degrees"),
        (lambda: generate.configuration([1.5, 0.5]), "whole number"),
    ],
)
def test_impossible_parameters_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_graph_too_large_is_refused_before_it_is_drawn():
    with pytest.raises(MemoryError, match="sparser"):
        generate.erdos_renyi(10**7, 0.5)


@pytest.mark.parametrize("seed", range(4))
def test_rows_that_skip_the_sort_give_the_graph_that_it_would(seed):
    made = [make(seed=seed) for name, make in LARGE.items() if name != "evolving" and not seed]
    made += [generate.watts_strogatz(n, 6, seed / 3, seed=seed) for n in (7, 8, 9, 40)]
    made += [generate.watts_strogatz(12, 4, 0.6, add=True, seed=seed)]
    made += [generate.barabasi_albert(200, k, directed=seed > 2, seed=seed) for k in (1, 9, 70)]
    made += [generate.barabasi_albert(10_000, 20, threads=seed + 1)]
    made += [generate.erdos_renyi(900, 0.1, directed=True, seed=seed)]
    made += [generate.kleinberg(4, local=2, long_links=5, torus=seed > 1, seed=seed)]
    for g in made:
        ours = g.to_scipy()
        rebuilt = tk.Graph.from_edges(g.edges, num_nodes=g.num_nodes, directed=g.directed)
        assert np.array_equal(ours.indptr, rebuilt.to_scipy().indptr)
        assert np.array_equal(ours.indices, rebuilt.to_scipy().indices)
