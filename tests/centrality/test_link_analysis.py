import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.data import graphalytics_graph, graphalytics_output, real_graph
from support.graphs import graphs, grid_edges, in_order, to_igraph, to_networkx

weights = st.sampled_from([0, 0.25, 1, 3, 1000])


def pagerank_by_solving(g, damping, teleport):
    a = g.to_scipy().toarray()
    out = a.sum(axis=1, keepdims=True)
    walk = np.where(out > 0, a / np.where(out > 0, out, 1), teleport)
    return np.linalg.solve(np.eye(len(a)) - damping * walk.T, (1 - damping) * teleport)


@given(
    graphs(min_nodes=1, max_nodes=30, weights=weights),
    st.sampled_from([0, 0.3, 0.85, 0.999]),
    st.sampled_from([1e-2, 1e-6, 1e-10]),
    st.booleans(),
)
def test_tol_bounds_the_error_of_pagerank(g, damping, tol, personal):
    teleport = (np.arange(g.num_nodes) % 3 == 0) if personal else np.ones(g.num_nodes)
    ranks = tk.pagerank(g, damping=damping, tol=tol, personalization=teleport if personal else None)
    assert np.abs(ranks - pagerank_by_solving(g, damping, teleport / teleport.sum())).sum() <= tol
    assert ranks.min() >= 0


@given(graphs(min_nodes=1, weights=st.integers(1, 5)))
def test_pagerank_equals_networkx(g):
    expected = nx.pagerank(to_networkx(g), personalization={0: 2}, tol=1e-13, max_iter=1000)
    assert_allclose(tk.pagerank(g, personalization={0: 2}), in_order(expected), atol=1e-9)


@pytest.mark.parametrize(
    ("name", "directed"), [("graphs/wiki-Vote.txt.gz", True), ("graphs/out.arenas-email", False)]
)
def test_real_graphs_equal_igraph(name, directed, each_simd_level):
    g = real_graph(name, directed)
    peer = to_igraph(g)
    assert np.abs(tk.pagerank(g) - peer.pagerank()).sum() < 1e-9
    if directed:
        for ours, theirs in zip(tk.hits(g), (peer.hub_score, peer.authority_score), strict=True):
            with pytest.warns(RuntimeWarning, match="zeros"):
                expected = np.array(theirs())
            assert_allclose(ours, expected / expected.sum(), atol=1e-10)


@pytest.mark.parametrize(
    ("graph", "output", "directed", "steps"),
    [
        ("pr/dir-input", "pr/dir-output", True, 14),
        ("pr/undir-input", "pr/undir-output", False, 26),
        ("example/example-directed", "example/example-directed-PR", True, 2),
        ("example/example-undirected", "example/example-undirected-PR", False, 2),
    ],
)
def test_graphalytics(graph, output, directed, steps):
    g = graphalytics_graph(graph, directed)
    ranks = tk.pagerank(g, weight=None, iterations=steps)
    assert_allclose(ranks, graphalytics_output(output, g), rtol=1e-4)


def test_the_tolerance_does_not_grow_with_the_graph():
    g = tk.Graph.from_edges([(v, v + 1) for v in range(4)], directed=True, num_nodes=2000)
    ranks = tk.pagerank(g)
    assert ranks[4] / ranks[0] == pytest.approx(3.70863125, abs=1e-6)


@pytest.mark.parametrize("closed", [False, True])
def test_long_chains_on_which_krylov_methods_stall(closed):
    n = 400
    g = tk.Graph.from_edges([(v, (v + 1) % n) for v in range(n - 1 + closed)], directed=True)
    teleport = np.eye(n)[0]
    ranks = tk.pagerank(g, personalization=teleport, damping=0.99)
    assert np.abs(ranks - pagerank_by_solving(g, 0.99, teleport)).sum() <= 1e-10


def test_damping_one_is_refused_unless_steps_are_counted():
    g = tk.Graph.from_edges([(0, 1), (1, 0), (1, 2), (2, 0)], directed=True)
    with pytest.raises(ValueError, match="damping 1"):
        tk.pagerank(g, damping=1)
    assert_allclose(tk.pagerank(g, damping=1, iterations=200), [0.4, 0.4, 0.2])


@pytest.mark.parametrize("measure", [tk.pagerank, tk.hits])
def test_a_tolerance_below_rounding_is_an_error(measure):
    with pytest.raises(tk.ConvergenceError, match="tol"):
        measure(real_graph("graphs/wiki-Vote.txt.gz"), tol=1e-30)


@pytest.mark.parametrize("bad", [{0: 0}, {0: -1}, {0: np.nan}, [1, 2]])
def test_bad_personalization(bad):
    with pytest.raises(ValueError, match="personalization"):
        tk.pagerank(tk.datasets.karate(), personalization=bad)


@given(graphs(min_nodes=1, weights=st.integers(1, 3)))
def test_hits_is_the_projection_of_uniform_hubs(g):
    a = g.to_scipy().toarray()
    values, vectors = np.linalg.eigh(a @ a.T)
    top = vectors[:, values >= values[-1] * (1 - 1e-12)]
    hubs = top @ top.sum(axis=0)
    authorities = a.T @ hubs if a.any() else hubs
    found = tk.hits(g, tol=1e-12)
    assert_allclose(found.hubs, hubs / hubs.sum(), atol=1e-7)
    assert_allclose(found.authorities, authorities / authorities.sum(), atol=1e-7)
    assert min(found.hubs.min(), found.authorities.min()) >= 0


@pytest.mark.parametrize(
    "edges",
    [[(0, v) for v in range(1, 500)], grid_edges(1, 3000), grid_edges(3, 700), grid_edges(40, 40)],
    ids=["star", "path", "strip", "grid"],
)
@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_hits_converges_where_the_gap_is_small(edges, scale):
    g = tk.Graph.from_edges(edges, weight=np.full(len(edges), scale))
    hubs, a = tk.hits(g).hubs, g.to_scipy(None)
    after = a @ (a.T @ hubs)
    assert np.abs(after / after.sum() - hubs).sum() <= 1.01e-10


def test_hits_runs_plain_steps_when_asked():
    g = tk.datasets.les_miserables()
    a, hubs = g.to_scipy(), np.ones(g.num_nodes)
    for _ in range(3):
        authorities = a.T @ hubs
        hubs = a @ authorities
    found = tk.hits(g, iterations=3)
    assert_allclose(found.hubs, hubs / hubs.sum())
    assert_allclose(found.authorities, authorities / authorities.sum())


@pytest.mark.parametrize("directed", [False, True])
def test_pagerank_of_a_large_graph_with_hubs(directed):
    # Large and skewed enough for the nodes to be renumbered inside.
    rng, n = np.random.default_rng(0), 140_000
    edges = rng.permutation(n)[(n * rng.random((3 * n, 2)) ** 3).astype(int)]
    g = tk.Graph.from_edges(edges, directed=directed, weight=rng.random(3 * n), num_nodes=n)
    teleport = rng.dirichlet(np.ones(n))
    a = g.to_scipy()
    out = a.sum(axis=1)
    ranks = np.full(n, 1 / n)
    for step in range(40):
        if step == 3:
            found = tk.pagerank(g, damping=0.5, personalization=teleport, iterations=3)
            assert_allclose(found, ranks)
        ranks = 0.5 * (ranks / np.where(out > 0, out, 1)) @ a
        ranks += (1 - ranks.sum()) * teleport
    assert np.abs(tk.pagerank(g, damping=0.5, personalization=teleport) - ranks).sum() < 1e-10
