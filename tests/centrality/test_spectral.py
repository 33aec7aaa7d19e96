import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.sparse import csgraph

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, grid_edges, in_order, random_graph, to_igraph, to_networkx
from support.measures import cycle_graph, karate, path_graph, star_graph


def unit(x):
    return np.asarray(x) / np.linalg.norm(x)


def dense_radius(a):
    """By strong components, in which the largest eigenvalue is simple and so well conditioned."""
    count, part = csgraph.connected_components(a, connection="strong")
    return max(abs(np.linalg.eigvals(a[part == c][:, part == c])).max() for c in range(count))


@given(graphs(min_nodes=1, directed=False, weights=st.integers(0, 3)))
def test_undirected_eigenvector_is_the_limit_from_equal_scores(g):
    values, vectors = np.linalg.eigh(g.to_scipy().toarray())
    top = vectors[:, values > values[-1] - 1e-9]
    assert_allclose(tk.eigenvector(g, weight="weight"), unit(top @ top.sum(axis=0)), atol=1e-7)


@settings(max_examples=150)
@given(graphs(min_nodes=1, directed=True, weights=st.integers(0, 2)))
def test_directed_eigenvector_belongs_to_the_largest_eigenvalue(g):
    a = g.to_scipy().toarray()
    radius = dense_radius(a)
    assert_allclose(tk.spectral_radius(g, weight="weight"), radius, atol=1e-8)
    if radius == 0 and a.any():
        with pytest.raises(ValueError, match=r"no cycle.*katz.*pagerank"):
            tk.eigenvector(g, weight="weight")
        return
    x = tk.eigenvector(g, weight="weight")
    assert x.min() >= 0
    assert_allclose(np.linalg.norm(x), 1)
    assert_allclose(a.T @ x, radius * x, atol=1e-7)


def test_twin_components_share_alike():
    triangles = [(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)]
    for directed in (False, True):
        assert_allclose(tk.eigenvector(tk.Graph.from_edges(triangles, directed=directed)), 6**-0.5)


def test_oscillation_and_small_gaps_converge():
    assert_allclose(tk.eigenvector(star_graph(101)), unit([10] + [1] * 100))
    n = 2000
    arch = unit(np.sin(np.pi * np.arange(1, n + 1) / (n + 1)))
    assert_allclose(tk.eigenvector(path_graph(n)), arch, atol=1e-6)
    both_ways = np.concatenate([grid_edges(1, n), grid_edges(1, n)[:, ::-1]])
    assert_allclose(tk.eigenvector(tk.Graph.from_edges(both_ways, directed=True)), arch, atol=1e-6)


@pytest.mark.parametrize("measure", [tk.eigenvector, lambda g: unit(tk.hits(g).hubs)])
def test_long_twin_paths_share_alike_and_leave_nothing_to_a_shorter(measure):
    n = 8001
    edges = [grid_edges(1, size) + first for first, size in [(0, n), (n, n), (2 * n, n // 2)]]
    found = measure(tk.Graph.from_edges(np.concatenate(edges), num_nodes=3 * n))
    arch = np.sin(np.pi * np.arange(1, n + 1) / (n + 1))
    assert_allclose(found, unit(np.concatenate([arch, arch, np.zeros(n)])), atol=1e-8)


def test_a_long_directed_cycle_with_one_heavy_arc():
    n = 500
    x = tk.eigenvector(cycle_graph(n, directed=True), weight=[1] * (n - 1) + [2])
    assert_allclose(x, unit(2 ** (-np.arange(n) / n)), rtol=1e-7)


def test_of_two_equal_cycles_in_a_row_the_later_takes_all():
    g = tk.Graph.from_edges([(0, 1), (1, 0), (1, 2), (2, 3), (3, 2)], directed=True)
    assert_allclose(tk.eigenvector(g), unit([0, 0, 1, 1]), atol=1e-8)


def test_a_well_fed_weak_cycle_does_not_hide_the_strongest():
    layers = np.arange(400).reshape(40, 10)
    arcs = [(u, v) for i in range(39) for u in layers[i] for v in layers[i + 1]]
    arcs += [(399, 400), (400, 400), (401, 401)]
    g = tk.Graph.from_edges(arcs, directed=True)
    x = tk.eigenvector(g, weight=[1] * (len(arcs) - 1) + [1.2])
    assert_allclose(x[401], 1)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_unit_of_weight_does_not_matter(scale):
    assert_allclose(tk.eigenvector(karate(), weight=np.full(78, scale)), tk.eigenvector(karate()))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("name", "directed"), [("ca-GrQc", False), ("wiki-Vote", True)])
def test_real_graphs_match_igraph(name, directed):
    g = real_graph(f"graphs/{name}.txt.gz", directed)
    g = g.filter_edges(g.edges[:, 0] != g.edges[:, 1])
    assert_allclose(tk.eigenvector(g), unit(to_igraph(g).eigenvector_centrality()), atol=1e-8)


@given(graphs(min_nodes=1, weights=st.integers(0, 3)), st.sampled_from([0.01, 0.3, 0.99]))
def test_katz_solves_its_equations_or_names_the_limit(g, alpha):
    a = g.to_scipy().toarray()
    if alpha * dense_radius(a) >= 1:
        with pytest.raises(ValueError, match="must be below"):
            tk.katz(g, alpha=alpha, weight="weight")
        return
    for beta in (np.full(g.num_nodes, 2.0), np.arange(g.num_nodes) - 1.0):
        expected = np.linalg.solve(np.eye(g.num_nodes) - alpha * a.T, beta)
        found = tk.katz(g, alpha=alpha, beta=beta, weight="weight", normalized=False)
        assert_allclose(found, expected, rtol=1e-6, atol=1e-7)


def test_katz_defaults():
    assert_allclose(tk.katz(karate()), in_order(nx.katz_centrality_numpy(to_networkx(karate()))))
    with pytest.raises(ValueError, match=r"below 0\.333"):
        tk.katz(tk.Graph.from_edges(list(nx.complete_graph(4).edges)), alpha=0.5)
    dense = random_graph(200, 4000, directed=True)
    alpha = 0.9 / dense_radius(dense.to_scipy().toarray())
    assert_allclose(tk.katz(dense), in_order(nx.katz_centrality_numpy(to_networkx(dense), alpha)))


def test_katz_takes_any_alpha_without_cycles():
    chain = path_graph(400, directed=True)
    assert_allclose(tk.katz(chain, alpha=2, normalized=False), 2.0 ** np.arange(1, 401) - 1)
    with pytest.raises(ValueError, match="too large"):
        tk.katz(chain, alpha=100)
