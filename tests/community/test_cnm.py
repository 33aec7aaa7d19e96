import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

import tiekit as tk
from support.community import adjacency, modularity_matrix, same_groups
from support.graphs import graphs, grid_edges, random_graph


def assert_greedy(g, resolution):
    tree = tk.cnm(g, resolution=resolution)
    gains = modularity_matrix(g, resolution)
    scores = [gains.trace()]
    gains = gains + gains.T
    linked = g.to_scipy(weight=None).toarray() > 0
    linked |= linked.T
    slot = list(range(g.num_nodes))
    for first, second in tree.merges.tolist():
        a, b = slot[first], slot[second]
        np.fill_diagonal(linked, False)
        assert linked[a, b]
        assert gains[a, b] >= gains[linked].max() - 1e-13
        scores.append(scores[-1] + gains[a, b])
        for matrix in (gains, gains.T, linked, linked.T):
            matrix[a] += matrix[b]
            matrix[b] = 0
        slot.append(a)
    assert len(tree.merges) == g.num_nodes - len(tk.components(g))
    assert tree.modularity == pytest.approx(max(scores))
    np.testing.assert_allclose(tree.modularities, scores[1:], atol=1e-12)


@given(graphs(weights=st.sampled_from([0, 0.1, 1, 2, 7.5])), st.sampled_from([0, 0.5, 1, 3]))
def test_every_merge_has_the_largest_gain(g, resolution):
    assume(adjacency(g).sum() > 0)
    assert_greedy(g, resolution)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("rows", [500, 3000])
def test_every_merge_has_the_largest_gain_among_hubs(directed, weighted, rows):
    assert_greedy(random_graph(300, rows, directed=directed, weighted=weighted), 1)


def test_equal_gains_do_not_sweep_a_grid_into_stripes():
    assert_greedy(tk.Graph.from_edges(grid_edges(15, 15)), 1)
    g = tk.Graph.from_edges(grid_edges(70, 70))
    stripes = max(tk.modularity(g, np.arange(4900) // 70 * k // 70) for k in range(2, 20))
    assert tk.cnm(g).modularity > stripes


def test_published_values():
    karate = tk.cnm(tk.datasets.karate())
    assert karate.modularity == pytest.approx(0.380671, abs=1e-6)
    assert sorted(karate.sizes) == [8, 9, 17]
    novel = tk.cnm(tk.datasets.les_miserables(), weight=None)
    assert novel.modularity == pytest.approx(0.5006, abs=1e-4)


@pytest.mark.parametrize("scale", [2.0**-900, 2.0**900])
def test_the_unit_of_weight_does_not_matter(scale):
    g = tk.datasets.les_miserables()
    assert (tk.cnm(g, weight=g.edge_data["weight"] * scale).merges == tk.cnm(g).merges).all()


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_large_star_is_one_group(directed, weighted):
    rng = np.random.default_rng(0)
    edges = rng.permuted(np.column_stack([np.zeros(100_000, int), np.arange(1, 100_001)]), axis=1)
    weight = rng.uniform(1, 2, len(edges)) if weighted else None
    tree = tk.cnm(tk.Graph.from_edges(edges, directed=directed, weight=weight), resolution=0.9)
    assert len(tree) == 1


def test_cuts_agree_with_scipy():
    g = random_graph(60, 70)
    tree = tk.cnm(g)
    linkage = tree.to_linkage()
    assert hierarchy.is_valid_linkage(linkage)
    assert hierarchy.is_monotonic(linkage)
    assert linkage[-1, 3] == 60
    for k, level in zip(tree.counts, tree.levels, strict=True):
        assert len(level) == k
        assert same_groups(level, hierarchy.fcluster(linkage, 60 - k, "distance"))
        assert same_groups(level, tk.cnm(g, k=k))


def test_impossible_cuts_are_refused():
    tree = tk.cnm(tk.Graph.from_edges([(0, 1), (2, 3)], num_nodes=5))
    with pytest.raises(ValueError, match="at least 3"):
        tree.cut(2)
    with pytest.raises(ValueError, match="at most 5"):
        tree.cut(6)


@pytest.mark.parametrize("n", [0, 1, 3])
def test_linkage_without_edges(n):
    assert tk.cnm(tk.Graph.from_edges([], num_nodes=n)).to_linkage().shape == (max(n - 1, 0), 4)


@pytest.mark.parametrize("directed", [False, True])
def test_every_merge_has_the_largest_gain_once_a_hub_outgrows_flat_rows(directed):
    rng = np.random.default_rng(0)
    spokes = np.column_stack([np.zeros(699, int), np.arange(1, 700)])
    edges = rng.permuted(np.vstack([spokes, rng.integers(1, 700, (300, 2))]), axis=1)
    weight = np.append(rng.uniform(1, 2, 699), rng.uniform(0, 0.5, 300))
    assert_greedy(tk.Graph.from_edges(edges, directed=directed, weight=weight), 1)
