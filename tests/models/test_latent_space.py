import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist, pdist
from scipy.special import expit
from scipy.stats import bernoulli

import tiekit as tk
from support.models import adjacency
from tiekit._core import models as kernels
from tiekit.base.machine import SIMD_LEVELS, set_simd_level
from tiekit.base.run import Run
from tiekit.graph import gate
from tiekit.models import dynamic_latent_space, latent_space


def drawn(chances, rng, directed=False):
    ties = rng.random(chances.shape) < chances
    np.fill_diagonal(ties, False)
    edges = np.argwhere(ties if directed else np.triu(ties))
    return tk.Graph.from_edges(edges, num_nodes=len(ties), directed=directed)


def log_likelihood(g, chances):
    logs = bernoulli.logpmf(adjacency(g), chances)[~np.eye(g.num_nodes, dtype=bool)]
    return logs.sum() / (1 if g.directed else 2)


def agreement(truth, positions):
    return np.corrcoef(pdist(truth), pdist(positions))[0, 1]


def test_planted_positions_are_recovered():
    rng = np.random.default_rng(0)
    truth = rng.normal(scale=2, size=(100, 2))
    g = drawn(expit(2 - cdist(truth, truth)), rng)
    fit = latent_space(g, seed=0)
    assert agreement(truth, fit.positions) > 0.85
    assert fit.coefficients[0] == pytest.approx(2, abs=0.5)
    assert fit.log_likelihood == pytest.approx(log_likelihood(g, fit.probabilities()))


def test_the_fit_is_a_maximum_and_its_posterior_covers_the_truth():
    rng = np.random.default_rng(1)
    truth, x = rng.normal(scale=2, size=(40, 2)), rng.normal(size=(40, 40))
    g = drawn(expit(2 + 0.8 * x - cdist(truth, truth)), rng, directed=True)
    settings = {"variance": 4, "restarts": 1, "draws": 200, "burn_in": 500, "seed": 0}
    fit = latent_space(g, covariates={"x": x}, **settings)

    def objective(values):
        z, (intercept, slope) = values[:80].reshape(40, 2), values[80:]
        return log_likelihood(g, expit(intercept + slope * x - cdist(z, z))) - (z**2).sum() / 8

    slopes = approx_fprime(np.append(fit.positions, fit.coefficients), objective)
    assert np.median(np.abs(slopes)) < 0.01
    assert np.abs(slopes[80:]).max() < 0.1
    posterior = fit.posterior
    assert (np.abs(posterior.coefficients - [2, 0.8]) < 3 * posterior.standard_errors).all()
    assert (posterior.standard_errors < 0.3).all()
    assert np.abs(posterior.position_draws.mean(axis=0) - fit.positions).mean() < 0.3


def radius_chances(distances, radii, noise):
    kernel = np.where(distances < radii, (1 - (distances / radii) ** 2) ** 2, 0)
    return kernel * expit(radii - distances) + noise * (1 - kernel)


@pytest.fixture(scope="module")
def drifting():
    rng = np.random.default_rng(0)
    truth, snapshots = rng.uniform(0, 10, (200, 2)), []
    for _ in range(6):
        truth = truth + rng.normal(scale=0.05, size=truth.shape)
        snapshots.append(drawn(radius_chances(cdist(truth, truth), 3, 0.01), rng))
    return truth, snapshots


def test_memory_and_refinement_each_help(drifting):
    truth, snapshots = drifting
    forgetful, blended, refined = (
        dynamic_latent_space(snapshots, noise=0.01, memory=memory, refine=refine)
        for memory, refine in ((0, False), (10, False), (10, True))
    )
    scores = [agreement(truth, fit.positions[-1]) for fit in (forgetful, blended, refined)]
    assert 0.5 < scores[0] < scores[1] < scores[2]
    assert (refined.log_likelihoods > blended.log_likelihoods).all()


def test_the_first_positions_are_classical_scaling_of_capped_hops():
    g = tk.Graph.from_edges(tk.datasets.les_miserables().edges, num_nodes=80)
    centering = np.eye(80) - 1 / 80
    gram = -centering @ np.minimum(tk.distances(g, g.labels), 3) ** 2 @ centering / 2
    values, vectors = np.linalg.eigh(gram)
    found = dynamic_latent_space([g], refine=False).positions[0]
    assert pdist(found) == pytest.approx(pdist(vectors[:, -2:] * values[-2:] ** 0.5), abs=1e-5)


@pytest.mark.parametrize("dimension", [1, 3])
def test_the_tree_finds_every_pair_that_counts(drifting, dimension):
    assert radius_chances(1, 2, 0.1) == pytest.approx(0.454970, abs=1e-6)
    snapshots = drifting[1][:2]
    fit = dynamic_latent_space(snapshots, dimension, threads=1)
    degrees = tk.degree(snapshots[1])
    radii = fit.scales[1] * (np.maximum.outer(degrees, degrees) + 1)
    chances = radius_chances(cdist(fit.positions[1], fit.positions[1]), radii, fit.noise)
    assert fit.log_likelihoods[1] == pytest.approx(log_likelihood(snapshots[1], chances))
    assert fit.probabilities([(0, v) for v in range(200)]) == pytest.approx(chances[0])


def test_awkward_snapshots():
    pair, nothing = tk.Graph.from_edges([(0, 1)]), tk.Graph.from_edges([], num_nodes=2)
    assert np.isfinite(dynamic_latent_space([nothing, pair, nothing], 3).positions).all()
    with pytest.raises(ValueError, match="no ties"):
        dynamic_latent_space([nothing])
    with pytest.raises(ValueError, match="noise"):
        dynamic_latent_space([pair], noise=0)
    with pytest.raises(ValueError, match=r"collinear.*intercept, x"):
        latent_space(tk.datasets.karate(), covariates={"x": np.ones((34, 34))})


@pytest.mark.parametrize("directed", [False, True])
def test_the_likelihood_and_its_slopes_over_several_runs_of_pairs(directed):
    rng, n, before = np.random.default_rng(0), 531, tk.simd_level()
    x = rng.normal(size=(n, n))
    x = x if directed else x + x.T
    g = drawn(np.full((n, n), 0.02), rng, directed)
    at, way = rng.normal(size=(2, 3 * n + 2))

    def slowly(values):
        z = values[:-2].reshape(n, 3)
        return log_likelihood(g, expit(values[-2] + values[-1] * x - cdist(z, z)))

    found = []
    try:
        for level in SIMD_LEVELS:
            set_simd_level(level)
            found.append(kernels.latent_likelihood(gate.as_csr(g), 3, x, at, 1e-30, Run()))
    finally:
        set_simd_level(before)
    assert len({(value, slopes.tobytes()) for value, slopes in found}) == 1
    assert found[0][0] == pytest.approx(slowly(at), rel=1e-12)
    rise = slowly(at + 1e-5 * way) - slowly(at - 1e-5 * way)
    assert found[0][1] @ way == pytest.approx(rise / 2e-5, rel=1e-6)
