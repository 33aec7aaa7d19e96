import numpy as np
import pytest
from hypothesis import given
from scipy import stats
from scipy.linalg import expm
from scipy.special import softmax

import tiekit as tk
from support.graphs import graphs
from support.models import actor_definitions, adjacency, every_graph, with_covariates
from tiekit.models import DegenerateModelError, actor_model, actor_simulate, actor_statistics

EFFECTS = ["outdegree", "reciprocity", "transitive_triplets"]


def strangers(n):
    return tk.Graph.from_edges([], num_nodes=n, directed=True)


def planted_waves(n, effects, weights, rate, count):
    waves = [actor_simulate(strangers(n), effects, weights, rate=10 * rate, seed=0)]
    for seed in range(1, count):
        waves.append(actor_simulate(waves[-1], effects, weights, rate=rate, seed=seed))
    return waves


@given(graphs(directed=True, min_nodes=2))
def test_effects_match_their_definitions(g):
    g, covariates = with_covariates(g)
    expected = {k: v.sum() for k, v in actor_definitions(adjacency(g), g, covariates).items()}
    assert actor_statistics(g, list(expected), covariates=covariates) == pytest.approx(expected)


def exact_chances(weights, rate):
    """The chance of each graph on three nodes one period after the empty one."""
    stack = every_graph(3, True)
    effects = actor_definitions(stack, *with_covariates(strangers(3)))
    utility = sum(weight * effects[name] for name, weight in weights.items())
    flow = -3 * np.eye(64)
    for state in range(64):
        for actor in range(3):
            options = [state, state ^ 1 << 2 * actor, state ^ 2 << 2 * actor]
            flow[state, options] += softmax(utility[options, actor])
    return stack, expm(rate * flow)[0]


def test_simulation_follows_the_exact_chain():
    known = exact_chances(dict(zip(EFFECTS, (-1, 1.5, 0.5), strict=True)), 2)[1]
    assert known[0] == pytest.approx(0.236102, abs=1e-6)
    g, covariates = with_covariates(strangers(3))
    names = list(actor_definitions(adjacency(g), g, covariates))
    weights = [0.5, 0.6, 0.5, -0.7, 0.4, -0.4, 0.3, -0.3, 0.2, 0.4, 0.2]
    stack, chances = exact_chances(dict(zip(names, weights, strict=True)), 4)
    seen = np.zeros(64)
    for seed in range(2000):
        after = actor_simulate(g, names, weights, rate=4, covariates=covariates, seed=seed)
        seen[(stack == adjacency(after)).all(axis=(1, 2))] += 1
    assert stats.chisquare(seen, 2000 * chances).pvalue > 1e-3


def test_planted_parameters_are_recovered():
    waves = planted_waves(50, EFFECTS, [-2.2, 2, 0.3], 3, 3)
    fit = actor_model(waves, EFFECTS, seed=0)
    assert fit.terms == ["rate 1", "rate 2", *EFFECTS]
    assert (np.abs(fit.coefficients - [3, 3, -2.2, 2, 0.3]) < 3 * fit.standard_errors).all()
    assert (fit.standard_errors < [0.8, 0.8, 0.25, 0.35, 0.3]).all()
    assert np.abs(fit.t_ratios).max() < 0.1


def test_the_rate_alone_has_its_closed_form_whatever_the_order_and_threads():
    before, after = planted_waves(20, [], [], 2, 2)
    changed = np.abs(adjacency(before) - adjacency(after)).sum()
    fit = actor_model([before, after], [], seed=0, threads=1)
    assert fit.coefficients[0] == pytest.approx(-10 * np.log(1 - changed / 190), abs=0.04)
    named = [tk.Graph.from_edges(g.edges.astype(str), directed=True) for g in (before, after)]
    assert actor_model(named, [], seed=0).jaccard == fit.jaccard
    assert actor_model([before, after], [], seed=0, threads=3).covariance == fit.covariance


def test_bad_waves_are_named():
    before, after = planted_waves(12, ["outdegree"], [-0.5], 1, 2)
    for waves, cause in [
        (before, "2 or more"),
        ([before, before], "same ties"),
        ([before, strangers(13)], "12 is in only one"),
        ([before.to_undirected(), after], "directed"),
    ]:
        with pytest.raises(ValueError, match=cause):
            actor_model(waves)
    with pytest.raises(ValueError, match="unknown term"):
        actor_model([before, after], ["edges"])
    with pytest.raises(DegenerateModelError, match=r"collinear.*outdegree, same\(x\)"):
        actor_model([before.with_node_data(x=[1] * 12), after], "outdegree + same(x)", seed=0)


def test_waves_that_no_rate_can_join_are_an_error():
    forth = tk.Graph.from_edges(np.argwhere(np.tri(6, k=-1)), directed=True)
    with pytest.warns(UserWarning, match=r"share only 0\.0%"), pytest.raises(tk.ConvergenceError):
        actor_model([forth, forth.reverse()], ["outdegree"], seed=0)


def test_an_effect_at_its_extreme_is_an_error():
    ring = [(v, (v + step) % 15) for v in range(15) for step in (1, 2)]
    waves = [
        tk.Graph.from_edges(e, directed=True) for e in (ring, [*ring[6:], (0, 5), (1, 7), (2, 9)])
    ]
    with pytest.raises(tk.ConvergenceError, match="reciprocity"):
        actor_model(waves, seed=0)
