import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, random_graph

METHODS = ["count", "binary", "newman", "jaccard", "overlap", "cosine", "resource_allocation"]


def by_definition(incidence, method, cap=None):
    incidence = incidence * ((incidence > 0).sum(axis=0) <= (cap or np.inf))
    b = (incidence > 0) * 1.0
    shared, k, size = b @ b.T, b.sum(axis=1)[:, None], b.sum(axis=0)
    with np.errstate(invalid="ignore"):
        matrix = {
            "count": incidence @ incidence.T,
            "binary": (shared > 0) * 1.0,
            "newman": b / (size - 1).clip(1) @ b.T,
            "jaccard": shared / (k + k.T - shared),
            "overlap": shared / np.minimum(k, k.T),
            "cosine": shared / np.sqrt(k * k.T),
            "resource_allocation": b / size.clip(1) @ b.T / k,
        }[method]
    np.fill_diagonal(matrix, 0)
    return np.nan_to_num(matrix)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("cap", [None, 4])
def test_projection_matches_the_definition(method, cap):
    incidence = np.random.default_rng(0).integers(-6, 4, (14, 9))
    members, groups = np.nonzero(incidence >= 0)
    edges = np.column_stack([2 * members, 2 * groups + 1])
    g = tk.Graph.from_edges(edges, weight=incidence[members, groups], num_nodes=28)
    ours = tk.project(g, nodes=range(0, 28, 2), method=method, weight="weight", max_group_size=cap)
    theirs = by_definition(incidence.clip(0) * 1.0, method, cap)
    assert_allclose(ours.to_scipy().toarray(), theirs)
    assert ours.to_scipy().nnz == np.count_nonzero(theirs)


@given(graphs(weights=st.integers(0, 3)), st.sampled_from(METHODS))
def test_citation_networks_match_the_definition(g, method):
    a = g.to_scipy().toarray()
    np.fill_diagonal(a, 0)
    for derive, incidence in (tk.bibliographic_coupling, a), (tk.cocitation, a.T):
        ours = derive(g, method=method, weight="weight")
        assert_allclose(ours.to_scipy().toarray(), by_definition(incidence, method))


def test_a_large_result_is_the_graph_its_edges_make(monkeypatch):
    monkeypatch.setenv("TIEKIT_NUM_THREADS", "3")
    g = random_graph(6000, 20_000, directed=True)
    ours = tk.cocitation(g)
    a = g.filter_edges(g.edges[:, 0] != g.edges[:, 1]).to_scipy()
    theirs = (a.T @ a).tocsr()
    theirs.setdiag(0)
    theirs.eliminate_zeros()
    theirs.sort_indices()
    assert ours.num_edges > 200_000
    for mine, expected in zip(
        ours.to_csr(), (theirs.indptr, theirs.indices, theirs.data), strict=True
    ):
        assert np.array_equal(mine, expected)


def test_davis_women():
    g = tk.datasets.davis_women()
    counts = tk.project(g).edge_data["weight"]
    assert (len(counts), counts.sum(), counts[0]) == (139, 322, 6)
    for method, first in ("newman", 1.562637), ("resource_allocation", 0.144345):
        assert tk.project(g, method=method).edge_data["weight"][0] == pytest.approx(first, abs=1e-6)
    assert tk.project(g, 1).labels.tolist() == g.labels[18:].tolist()


def test_cora():
    g = real_graph("tasks/cora/cora.cites", True).reverse()
    for derived, figures in (
        (tk.cocitation(g), (4256, 5687, 20)),
        (tk.bibliographic_coupling(g), (36881, 39596, 5)),
    ):
        weights = derived.edge_data["weight"]
        assert (len(weights), weights.sum(), weights.max()) == figures


def test_what_cannot_be_projected_is_refused():
    g = tk.Graph.from_edges([("a", "x"), ("b", "x"), ("a", "b")])
    with pytest.raises(ValueError, match="two_mode=True"):
        tk.project(g)
    with pytest.raises(ValueError, match="'a' - 'b' joins two nodes of the same mode"):
        tk.project(g, nodes=["a", "b"])
    leaves = np.arange(1, 1_000_000)
    star = tk.Graph.from_edges(np.column_stack([leaves, 0 * leaves]))
    with pytest.raises(MemoryError, match="max_group_size"):
        tk.project(star, nodes=leaves)


@pytest.mark.parametrize("size", [20, 900])
def test_small_and_large_results_carry_their_weights_on_the_right_arcs(size):
    cites = (np.random.default_rng(0).random((size, size)) < 0.05) * (1 - np.eye(size))
    expected = cites.T @ cites * (1 - np.eye(size))
    found = tk.cocitation(tk.Graph.from_scipy(cites, directed=True))
    assert (found.to_numpy() == expected).all()
