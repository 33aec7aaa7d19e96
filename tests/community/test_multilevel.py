import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

import tiekit as tk
from support.community import adjacency, modularity_matrix, planted, quality, same_groups
from support.graphs import graphs, random_graph

METHODS = [tk.leiden, tk.louvain]
weighted_graphs = graphs(weights=st.sampled_from([0, 0.1, 1, 2, 7.5]))


def assert_no_move_gains(matrix, membership):
    reached = quality(matrix, membership)
    for v in range(len(membership)):
        for group in range(membership.max() + 2):
            moved = membership.copy()
            moved[v] = group
            assert quality(matrix, moved) <= reached + 1e-9
    for a in range(membership.max(initial=0) + 1):
        for b in range(a):
            assert quality(matrix, np.where(membership == a, b, membership)) <= reached + 1e-9


@given(weighted_graphs, st.sampled_from([0.3, 1, 2]))
def test_stable_leiden_is_a_local_optimum(g, resolution):
    assume(adjacency(g).sum() > 0)
    found = tk.leiden(g, resolution=resolution, iterations=None, seed=0)
    assert_no_move_gains(modularity_matrix(g, resolution), found.membership)
    assert found.modularity == tk.modularity(g, found, resolution=resolution)


@given(weighted_graphs, st.sampled_from([0.05, 0.4, 1.5]))
def test_stable_potts_is_a_local_optimum(g, resolution):
    found = tk.leiden(g, resolution=resolution, objective="cpm", iterations=None, seed=0)
    assert_no_move_gains(adjacency(g) - resolution, found.membership)


@given(weighted_graphs, st.sampled_from(METHODS), st.integers(1, 4))
def test_the_start_is_never_made_worse(g, method, count):
    assume(adjacency(g).sum() > 0)
    start = np.arange(g.num_nodes) % count
    assert method(g, initial=start, seed=1).modularity >= tk.modularity(g, start) - 1e-12


@pytest.mark.parametrize("resolution", [0.2, 1, 5])
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("n", [300, 30_000])
def test_every_leiden_community_is_connected(n, directed, resolution):
    g = random_graph(n, 2 * n, directed=directed)
    for initial in (None, np.arange(n) % 3):
        found = tk.leiden(g, resolution=resolution, initial=initial, iterations=1, seed=0)
        source, target = found.membership[g.edges].T
        assert same_groups(found, tk.components(g.filter_edges(source == target)))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("groups", "size"), [(4, 50), (40, 500)])
def test_planted_groups_are_recovered(method, directed, groups, size):
    g, truth = planted(groups, size, 12, 2, directed=directed)
    assert same_groups(method(g, seed=0), truth)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("weighted", [False, True])
def test_batched_moves_repeat_at_any_thread_count(method, weighted):
    g = random_graph(20_000, 200_000)
    weight = np.random.default_rng(0).random(g.num_edges) if weighted else None
    first, *others = (method(g, weight=weight, seed=3, threads=t) for t in (1, 2, 7))
    assert all(np.array_equal(first.merges, other.merges) for other in others)
    assert not same_groups(first, method(g, weight=weight, seed=4))


@pytest.mark.parametrize("method", METHODS)
def test_levels_are_nested_and_end_in_the_result(method):
    found = method(random_graph(2000, 4000), seed=0)
    assert len(found.levels) > 2
    assert np.array_equal(found.levels[-1], found)
    for fine, coarse in zip(found.levels, found.levels[1:], strict=False):
        assert len(set(zip(fine.membership, coarse.membership, strict=True))) == len(fine)
    np.testing.assert_allclose(found.modularities, [level.modularity for level in found.levels])
    assert hierarchy.is_valid_linkage(found.to_linkage())
    with pytest.raises(ValueError, match=f"nearest have {found.counts[1]} and {found.counts[0]}"):
        found.cut(found.counts[0] - 1)


def test_louvain_stops_when_told():
    g = random_graph(2000, 4000)
    assert len(tk.louvain(g, max_levels=1, seed=0).levels) == 1
    assert len(tk.louvain(g, tol=1, seed=0).levels) == 2


@pytest.mark.parametrize("method", [tk.cnm, *METHODS])
def test_split_edgeless_and_empty_graphs(method):
    split = method(tk.Graph.from_edges([(0, 1), (2, 3)], num_nodes=5))
    assert (split.membership.tolist(), split.modularity) == ([0, 0, 1, 1, 2], 0.5)
    assert method(tk.Graph.from_edges([], num_nodes=3)).membership.tolist() == [0, 1, 2]
    assert len(method(tk.Graph.from_edges([]))) == 0


@pytest.mark.parametrize("method", METHODS)
def test_gains_the_size_of_rounding_do_not_cycle(method):
    ring = tk.Graph.from_edges([(v, (v + 1) % 6) for v in range(6)], weight=[0.1] * 6)
    assert max(method(ring, seed=seed).modularity for seed in range(100)) == pytest.approx(1 / 6)
