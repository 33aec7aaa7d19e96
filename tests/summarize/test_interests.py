import numpy as np
import pytest

import tiekit as tk

interest_map = tk.summarize.interest_map


def planted():
    rng = np.random.default_rng(0)
    own = np.arange(120)[:, None] % 3 == np.arange(30) // 10
    likes = rng.random((120, 30)) < np.where(own, 0.7, 0.04) * rng.uniform(0.4, 1, 30)
    return likes, tk.Graph.from_edges(np.argwhere(likes) + np.array([0, 120]), num_nodes=150)


def test_planted_clusters_are_recovered():
    likes, g = planted()
    teams = {person: "xyz"[person % 3] for person in range(120)}
    found = interest_map(g, 3, interests=range(120, 150), groups=teams, seed=0)
    assert found.cluster.tolist() == [0] * 10 + [1] * 10 + [2] * 10
    assert found.groups.tolist() == ["x", "y", "z"]
    ties = likes.reshape(40, 3, 3, 10).sum(axis=(0, 3))
    assert found.shares == pytest.approx(ties / ties.sum(axis=1, keepdims=True))
    vectors = likes.T / np.sqrt(likes.sum(axis=0))[:, None]
    u, sigma, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    assert np.abs(found.coordinates) == pytest.approx(np.abs(u * sigma)[:, :2])
    assert found.explained == pytest.approx(sigma[:2] ** 2 / (sigma**2).sum())


def test_the_second_mode_holds_the_interests():
    found = interest_map(tk.datasets.davis_women(), 2, seed=0)
    assert len(found.interests) == 14
    assert found.cluster[0] != found.cluster[-1]
    assert (found.shares.diagonal() > 0.5).all()
    with pytest.raises(ValueError, match="two-mode"):
        interest_map(planted()[1])


@pytest.mark.parametrize("chain", [False, True])
def test_many_interests_get_the_components_of_a_dense_svd(chain):
    n = 400
    likes = np.random.default_rng(0).random((n, n + 1)) < 0.02 * (not chain)
    likes[np.arange(n), np.arange(n)] = likes[np.arange(n), np.arange(n) + 1] = True
    g = tk.Graph.from_edges(np.argwhere(likes) + np.array([0, n]))
    found = interest_map(g, 4, interests=range(n), seed=0)
    vectors = likes / np.sqrt(likes.sum(axis=1))[:, None]
    u, sigma, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    assert np.abs(found.coordinates) == pytest.approx(np.abs(u * sigma)[:, :3], abs=1e-6)
    assert found.explained == pytest.approx(sigma[:3] ** 2 / (sigma**2).sum())


def test_more_components_than_people():
    likes = [(interest, 300 + interest % 3) for interest in range(300)]
    found = interest_map(tk.Graph.from_edges(likes), interests=range(300), min_people=1, seed=0)
    assert found.cluster.tolist() == [0, 1, 2] * 100
    assert found.explained == pytest.approx([0.5, 0.5, 0, 0, 0, 0, 0])
