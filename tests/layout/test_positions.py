import numpy as np
import pytest
from scipy.spatial import KDTree

import tiekit as tk
from support.graphs import grid_edges, random_graph


def test_planted_communities_can_be_seen():
    rng = np.random.default_rng(0)
    u, far = rng.integers(0, 6000, (2, 36_000))
    v = np.where(rng.random(len(u)) < 0.85, u // 500 * 500 + far % 500, far)
    xy = tk.layout.force(tk.Graph.from_edges(np.c_[u, v], num_nodes=6000))
    nearest = KDTree(xy).query(xy, k=2)[1][:, 1]
    assert np.mean(nearest // 500 == np.arange(6000) // 500) > 0.95


@pytest.mark.parametrize("layout", [tk.layout.force, tk.layout.spectral])
def test_a_grid_is_not_folded(layout):
    xy = layout(tk.Graph.from_edges(grid_edges(20, 24))).reshape(20, 24, 2)
    across, down = np.diff(xy, axis=1)[:-1], np.diff(xy, axis=0)[:, :-1]
    turns = np.sign(across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0])
    assert abs(turns.mean()) > 0.98


@pytest.mark.parametrize("g", [tk.datasets.karate(), tk.Graph.from_edges(grid_edges(2, 150))])
def test_spectral_axes_are_the_slowest_modes(g):
    a = g.to_scipy().toarray()
    scale = a.sum(axis=1) ** -0.5
    modes = scale[:, None] * np.linalg.eigh(scale[:, None] * a * scale)[1][:, [-2, -3]]
    for ours, theirs in zip(tk.layout.spectral(g).T, modes.T, strict=True):
        assert abs(np.corrcoef(ours, theirs)[0, 1]) == pytest.approx(1)


def test_the_slowest_modes_of_a_long_path_are_cosines():
    xy = tk.layout.spectral(tk.Graph.from_edges(grid_edges(1, 100_000)))
    expected = np.cos(np.outer(np.linspace(0, np.pi, 100_000), [1, 2]))
    np.testing.assert_allclose(xy / xy[0], expected, atol=1e-4)


@pytest.mark.parametrize("layout", [tk.layout.force, tk.layout.spectral, None])
def test_components_do_not_overlap(layout):
    g = random_graph(600, 300)
    parts = tk.components(g)
    xy = layout(g) if layout else tk.layout.grouped(g, parts)
    assert np.abs(xy).max() == pytest.approx(1)
    for group in range(len(parts)):
        own, others = xy[parts.membership == group], xy[parts.membership != group]
        centre = (own.min(axis=0) + own.max(axis=0)) / 2
        assert np.hypot(*(others - centre).T).min() > np.hypot(*(own - centre).T).max()


def test_two_modes_untangle_separate_stars():
    pairs = [(f"p{i}", f"e{i % 3}") for i in range(12)]
    g = tk.Graph.from_frame(
        dict(zip(("a", "b"), map(list, zip(*pairs, strict=True)), strict=True)), two_mode=True
    )
    height = tk.layout.two_mode(g)[:, 1][g.edges]
    assert (np.diff(height[np.argsort(height[:, 0]), 1]) >= 0).all()
    with pytest.raises(ValueError, match="not two-mode"):
        tk.layout.two_mode(tk.datasets.karate())


def test_cliques_do_not_collapse():
    xy = tk.layout.force(tk.datasets.les_miserables())
    assert KDTree(xy).query(xy, k=2)[0][:, 1].min() > 0.05


def test_a_giant_of_a_quarter_of_the_nodes_gets_half_the_width():
    knots = [(v // 5 * 5 + i, v) for v in range(400) for i in range(v % 5)]
    tree = [(5 * knot, 5 * (knot // 2)) for knot in range(1, 80)]
    small = [(v - 1, v) for v in range(401, 1600) if v % 4]
    xy = tk.layout.force(tk.Graph.from_edges(knots + tree + small))
    assert np.ptp(xy[:400], axis=0).min() > 0.8


def test_a_star_surrounds_its_hub():
    xy = tk.layout.force(tk.Graph.from_edges([(0, v) for v in range(1, 5000)]))
    assert np.hypot(*(xy[0] - xy.mean(axis=0))) < 0.1
    assert len(np.unique(xy.round(5), axis=0)) == 5000


def test_a_path_stays_a_line():
    xy = tk.layout.force(tk.Graph.from_edges([(v, v + 1) for v in range(999)]))
    nearest = KDTree(xy).query(xy, k=2)[1][:, 1]
    assert np.mean(np.abs(nearest - np.arange(1000)) <= 2) > 0.95
