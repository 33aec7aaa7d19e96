import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.cluster import KMeans

import tiekit as tk
from support.community import INSTRUCTOR, modularity_matrix, planted, quality, same_groups
from support.graphs import grid_edges, random_graph
from tiekit.base.run import Run
from tiekit.community.linear import cluster_directions
from tiekit.community.modes import Laplacian
from tiekit.graph import gate


def test_every_form_of_attributes_gives_one_answer():
    g = tk.Graph.from_edges([("a", "b"), ("a", "c")])
    table = np.array([[0, 1, 1, 0], [1, 1, 0, 0], [1, 1, 0, 1]])
    named = g.with_node_data(**dict(zip("wxyz", table.T, strict=True)))
    forms = [
        table,
        scipy.sparse.csr_array(table),
        dict(zip("cba", table[::-1].tolist(), strict=True)),
        pd.DataFrame(table, index=list("abc")).iloc[::-1],
        list("wxyz"),
    ]
    assert [tk.attribute_agreement(named, form).tolist() for form in forms] == [[2, 1]] * 5


@pytest.mark.parametrize("missing", [None, np.nan])
def test_missing_values_never_agree(missing):
    g = tk.Graph.from_edges([(0, 1), (2, 3)])
    assert tk.attribute_agreement(g, [missing, missing, 1, 1]).tolist() == [0, 1]


@pytest.mark.parametrize("method", ["shi_malik", "karger", "majorclust"])
@pytest.mark.parametrize("directed", [False, True])
def test_attributes_divide_a_complete_graph(method, directed):
    g = tk.Graph.from_edges(list(itertools.permutations(range(8), 2)), directed=directed)
    side = np.arange(8) % 2
    table = np.column_stack([np.zeros(8), *[side] * 12])
    assert same_groups(tk.attribute_clustering(g, table, method=method, seed=0), side)


def test_majorclust_takes_no_count():
    with pytest.raises(ValueError, match="takes no k"):
        tk.attribute_clustering(tk.datasets.karate(), "club", 2, method="majorclust")


def test_the_normalised_cut_of_karate():
    g = tk.datasets.karate()
    side = tk.spectral_clustering(g, 2).groups[0]
    assert set(side) == INSTRUCTOR - {8}
    assert tk.normalized_cut(g, side) == pytest.approx(0.256579, abs=1e-6)


def test_the_ratio_cut_follows_the_fiedler_vector():
    g = random_graph(200, 900).largest_component()
    a = g.to_scipy().toarray()
    order = g.labels[np.argsort(np.linalg.eigh(np.diag(a.sum(axis=1)) - a)[1][:, 1])]
    expected = np.isin(g.labels, tk.sweep_cut(g, order, score="ratio_cut").nodes)
    assert same_groups(tk.spectral_clustering(g, 2, normalized=False), expected)


@pytest.mark.parametrize(("k", "method"), [(5, "kmeans"), (5, "recursive"), (None, None)])
def test_spectral_clustering_recovers_planted_groups(k, method):
    g, truth = planted(5, 60, 14, 1)
    assert same_groups(tk.spectral_clustering(g, k, method=method, seed=0), truth)


@pytest.mark.parametrize("method", ["kmeans", "recursive"])
def test_components_come_first_and_isolates_do_not_count(method):
    edges = [*nx.barbell_graph(5, 0).edges, (10, 11), (12, 13), (11, 12)]
    g = tk.Graph.from_edges(edges, weight=[1] * (len(edges) - 1) + [0], num_nodes=15)
    assert tk.spectral_clustering(g, 2, method=method).sizes.tolist() == [10, 2, 2, 1]
    assert tk.spectral_clustering(g, 4, method=method, seed=0).sizes.tolist() == [5, 5, 2, 2, 1]
    with pytest.raises(ValueError, match="at most 14"):
        tk.spectral_clustering(g, 15)


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize(
    "g",
    [
        random_graph(400, 500, weighted=True),
        tk.Graph.from_edges(grid_edges(20, 20)),
        tk.Graph.from_edges([(0, v) for v in range(1, 300)]),
        tk.Graph.from_edges(list(nx.windmill_graph(40, 6).edges)),
        tk.Graph.from_edges(list(nx.complete_graph(160).edges)),
        tk.Graph.from_edges(np.arange(400).reshape(-1, 2)),
    ],
)
def test_the_lowest_modes_are_the_dense_ones_even_if_repeated(g, normalized):
    csr = tk.graph.gate.strength_csr(g, ..., loops=False)
    a = tk.graph.gate.as_scipy(csr).toarray()
    masses = a.sum(axis=1) if normalized else np.full(len(a), a.sum(axis=1).max())
    scale = np.where(masses > 0, masses, 1) ** -0.5
    matrix = scale[:, None] * (np.diag(a.sum(axis=1)) - a) * scale
    values, vectors = Laplacian(csr, normalized, Run()).lowest_modes(12)
    expected = np.linalg.eigvalsh(matrix)[len(tk.components(g)) :][:12]
    np.testing.assert_allclose(values, expected, atol=1e-8)
    np.testing.assert_allclose(matrix @ vectors, vectors * values, atol=1e-8)
    np.testing.assert_allclose(vectors.T @ vectors, np.eye(12), atol=1e-8)


def test_k_means_is_as_close_as_scikit_learns():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(6, 5))[rng.integers(6, size=1001)] + rng.normal(0, 0.5, (1001, 5))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    found = cluster_directions(points, 6, 0, Run())
    spread = sum(points[found == c].var(axis=0).sum() * (found == c).sum() for c in range(6))
    assert spread <= KMeans(6, n_init=10, random_state=0).fit(points).inertia_ * 1.001
    assert same_groups(cluster_directions(points[found], 9, 0, Run()), found)


def test_a_long_path_is_cut_in_the_middle():
    path = tk.Graph.from_edges([(v, v + 1) for v in range(3999)])
    assert tk.spectral_clustering(path, 2).sizes.tolist() == [2000, 2000]
    assert tk.spectral_clustering(path, 2, normalized=False).sizes.tolist() == [2000, 2000]


@pytest.mark.parametrize("shape", ["path", "ring"])
def test_the_modes_of_a_chain_are_cosines(shape):
    n, ring = 3000, shape == "ring"
    g = tk.Graph.from_edges([(v, (v + 1) % n) for v in range(n - 1 + ring)])
    values, modes = Laplacian(gate.as_csr(g), True, Run()).lowest_modes(4)
    angles = 2 * np.pi * np.array([1, 1, 2, 2]) / n if ring else np.pi * np.arange(1, 5) / (n - 1)
    assert values == pytest.approx(1 - np.cos(angles), rel=1e-6)
    assert modes.T @ modes == pytest.approx(np.eye(4), abs=1e-6)
    walk = modes / np.sqrt(tk.degree(g))[:, None]
    assert (walk[2:] + walk[:-2]) / 2 == pytest.approx(walk[1:-1] * np.cos(angles), abs=1e-9)


@pytest.mark.parametrize("directed", [False, True])
def test_one_kind_of_tie_is_plain_leiden(directed):
    g = random_graph(500, 2000, directed=directed, weighted=True)
    g = g.with_edge_data(kind=["only"] * g.num_edges)
    found = tk.multiplex_leiden(g, "kind", seed=1)
    assert np.array_equal(found, tk.leiden(g, seed=1))
    assert found.modularities == {"only": found.modularity}


@pytest.mark.parametrize("directed", [False, True])
def test_no_move_raises_the_summed_modularity(directed, tmp_path):
    layers = [random_graph(25, m, directed=directed, weighted=True, seed=m) for m in (30, 150)]
    rows = [
        f"{u},{v},{weight},{kind}"
        for kind, g in enumerate(layers)
        for (u, v), weight in zip(g.edges, g.edge_data["weight"], strict=True)
    ]
    (tmp_path / "ties.csv").write_text("\n".join(["source,target,weight,kind", *rows]))
    g = tk.read(tmp_path / "ties.csv", directed=directed)
    matrix = sum(map(modularity_matrix, layers))[np.ix_(g.labels, g.labels)]
    found = tk.multiplex_leiden(g, "kind", iterations=None, seed=0)
    reached = quality(matrix, found)
    assert sum(found.modularities.values()) == pytest.approx(reached)
    for v, group in itertools.product(range(g.num_nodes), range(len(found) + 1)):
        assert (
            quality(matrix, np.where(np.arange(g.num_nodes) == v, group, found)) <= reached + 1e-12
        )


def test_bad_kinds_of_tie_are_named():
    g = tk.Graph.from_edges([("a", "b"), ("b", "c")]).with_edge_data(kind=["work", None])
    with pytest.raises(KeyError, match="columns are: 'kind'"):
        tk.multiplex_leiden(g, "knid")
    with pytest.raises(ValueError, match="'b' - 'c' has no 'kind'"):
        tk.multiplex_leiden(g, "kind")
