import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, grid_edges

distance_oracle = tk.summarize.distance_oracle


def test_karate():
    g = tk.datasets.karate()
    oracle, pairs = distance_oracle(g, 2), list(itertools.combinations(range(34), 2))
    estimates, exact = oracle.distances(pairs), tk.distances(g, g.labels)[np.triu_indices(34, 1)]
    assert (oracle.medians.tolist(), oracle.cost) == ([0, 33], 35)
    assert (estimates.sum(), (estimates == exact).sum()) == (1715, 336)
    assert oracle.clusters.edge_data["distance"].tolist() == [2]
    assert distance_oracle(g, 34).distances(pairs).tolist() == exact.tolist()


def test_autonomous_systems():
    g = real_graph("graphs/as20graph.txt.gz")
    oracle, sources = distance_oracle(g), np.random.default_rng(0).choice(g.labels, 100)
    exact = tk.distances(g, sources).ravel()
    pairs = np.column_stack([np.repeat(sources, g.num_nodes), np.tile(g.labels, 100)])
    ratio = oracle.distances(pairs)[exact > 0] / exact[exact > 0]
    assert len(oracle.medians) == 81
    assert (oracle.radius.mean(), ratio.mean()) == pytest.approx((1.28, 1.09), abs=0.02)


@given(
    graphs(min_nodes=1, max_nodes=9, weights=st.integers(0, 4)),
    st.sampled_from([None, "weight"]),
    st.sampled_from([{}, {"refine": 5}, {"levels": 3}, {"repeats": 3}]),
)
def test_estimates_are_the_lengths_of_walks(g, distance, options):
    oracle = distance_oracle(g, distance=distance, ignore_direction=True, seed=0, **options)
    exact = tk.distances(g.to_undirected(), g.labels, distance=distance)
    to_medians = exact[:, oracle.medians]
    assert oracle.radius.tolist() == to_medians.min(axis=1).tolist()
    if distance is None:
        assert oracle.median_of.tolist() == oracle.medians[to_medians.argmin(axis=1)].tolist()
    tied = {frozenset(edge) for edge in g.edges.tolist()}
    for u, v in itertools.combinations_with_replacement(range(g.num_nodes), 2):
        estimate, walk = oracle.distance(u, v), oracle.walk(u, v)
        slack = np.inf if "levels" in options else 2 * (oracle.radius[u] + oracle.radius[v])
        assert exact[u, v] <= estimate <= exact[u, v] + slack
        assert walk[:1] + walk[-1:] == ([u, v] if np.isfinite(exact[u, v]) else [])
        assert all(frozenset(step) in tied for step in itertools.pairwise(walk))
        assert not walk or sum(exact[step] for step in itertools.pairwise(walk)) == estimate


def test_refinement_finds_the_centre():
    g = tk.Graph.from_edges(grid_edges(9, 9))
    costs = [distance_oracle(g, 1, refine=rounds).cost for rounds in range(8)]
    assert costs == sorted(costs, reverse=True)
    assert distance_oracle(g, 1, refine=20).medians.tolist() == [40]


def test_many_components_need_no_table():
    oracle = distance_oracle(tk.Graph.from_edges([(0, 1)], num_nodes=300_000), 5)
    assert oracle.distances([(0, 1), (1, 2), (7, 8)]).tolist() == [1, np.inf, np.inf]


def test_direction_is_dropped_only_on_request():
    with pytest.raises(ValueError, match="ignore_direction"):
        distance_oracle(tk.Graph.from_edges([(0, 1)], directed=True))
