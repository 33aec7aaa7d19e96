import functools

import numpy as np
import pytest

import tiekit as tk
from support.data import data_path


@functools.cache
def network(name):
    return tk.read(data_path(f"graphs/{name}"))


@pytest.mark.parametrize(
    ("name", "optimum", "divisive"),
    [
        ("karate", 0.419790, 0.401298),
        ("dolphins", 0.528519, 0.519382),
        ("football", 0.604570, 0.599629),
        ("polbooks", 0.527237, 0.516801),
    ],
)
def test_known_modularities(name, optimum, divisive):
    g = network(f"{name}.gml")
    best = max(tk.leiden(g, seed=seed).modularity for seed in range(100))
    assert best == pytest.approx(optimum, abs=1e-6)
    assert tk.girvan_newman(g).modularity == pytest.approx(divisive, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "best_known"), [("power.gml.gz", 0.9405), ("PGPgiantcompo.graph.gz", 0.8867)]
)
def test_larger_networks_come_near_the_best_known(name, best_known):
    assert tk.leiden(network(name), seed=0).modularity > best_known - 0.003
    assert tk.louvain(network(name), seed=0).modularity > best_known - 0.006


def test_football():
    g = network("football.gml")
    assert tk.nmi(tk.spectral_clustering(g, 12, seed=0), "value") > 0.9
    assert tk.karger(g, seed=0).value == 7


def test_the_corrected_block_model_finds_the_political_sides():
    g = network("polblogs.gml.gz").largest_component()
    assert tk.nmi(tk.fit_block_model(g, 2, seed=0), "value") > 0.7


def test_hits_communities_of_california():
    found = tk.hits_communities(network("California.net.gz"), size=3)
    values = sorted({c.singular_value for c in found}, reverse=True)
    np.testing.assert_allclose(values, [21.550670, 20.133813, 16.975431], atol=1e-6)
    np.testing.assert_allclose(
        found[0].authorities.values, [0.347809, 0.291697, 0.260115], atol=1e-6
    )
