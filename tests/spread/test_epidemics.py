import itertools
import math
import pickle

import numpy as np
import pytest
import scipy.linalg

import tiekit as tk
from support.spread import assert_near, karate
from tiekit.base.run import Run
from tiekit.spread.epidemics import STATES, EpidemicTrials

EDGE = tk.Graph.from_edges([(0, 1)])


def exact_counts(g, start, model, discrete, beta, gamma, sigma, times):
    """The mean and variance of each count, from the Markov chain over all states."""
    weights = g.to_scipy().toarray()
    states = list(
        itertools.product({"sir": "SIR", "seir": "SEIR", "sis": "SI"}[model], repeat=len(start))
    )
    after = {
        "S": "E" if model == "seir" else "I",
        "E": "I",
        "I": "S" if model == "sis" else "R",
        "R": "R",
    }
    moves = np.zeros((len(states), len(states)))
    for at, state in enumerate(states):
        exposure = np.array([s == "I" for s in state]) @ weights
        caught = 1 - (1 - beta) ** exposure if discrete else beta * exposure
        rates = [{"S": caught[v], "E": sigma, "I": gamma, "R": 0}[s] for v, s in enumerate(state)]
        for changed in itertools.product([0, 1], repeat=len(state)):
            new = tuple(after[s] if c else s for s, c in zip(state, changed, strict=True))
            if discrete:
                moves[at, states.index(new)] += np.where(changed, rates, 1 - np.array(rates)).prod()
            elif sum(changed) == 1:
                moves[at, states.index(new)] += np.dot(changed, rates)
                moves[at, at] -= np.dot(changed, rates)
    step = moves if discrete else scipy.linalg.expm(moves)
    laws = np.array([np.linalg.matrix_power(step, int(t))[states.index(start)] for t in times])
    counts = np.array([[state.count(s) for s in "SEIR"] for state in states])
    return laws @ counts, np.maximum(laws @ counts**2 - (laws @ counts) ** 2, 0)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("discrete", [False, True])
@pytest.mark.parametrize("model", ["sir", "seir", "sis"])
def test_counts_match_the_markov_chain(model, discrete, directed):
    g = tk.Graph.from_edges(
        [(0, 1), (1, 2), (2, 0), (1, 1)], weight=[2, 0.5, 1, 3], directed=directed
    )
    rates = {"beta": 0.4, "gamma": 0.35, "sigma": 0.6 if model == "seir" else None}
    found = tk.spread.epidemic(
        g,
        0,
        model=model,
        discrete=discrete,
        horizon=6,
        step=1,
        weight="weight",
        trials=40_000,
        seed=0,
        **rates,
    )
    assert found.times.tolist() == list(range(7))
    means, variances = exact_counts(g, tuple("ISS"), model, discrete, **rates, times=found.times)
    for state, mean, variance in zip(STATES, means.T, variances.T, strict=True):
        error = np.sqrt(variance / 40_000)
        assert_near(getattr(found, state), error, mean)
        assert found.counts_stderr[state] == pytest.approx(error, rel=0.15, abs=1e-7)


def test_closed_forms():
    many = {"trials": 50_000, "seed": 0}
    one_arc = tk.spread.epidemic(EDGE, 0, beta=0.3, gamma=0.5, discrete=True, **many)
    assert_near(one_arc.chance[1], one_arc.chance_stderr[1], 0.3 / 0.65)
    triangle = tk.Graph.from_edges([(0, 1), (1, 2), (0, 2)])
    sizes = tk.spread.epidemic(triangle, 0, beta=1, gamma=1, **many).sizes
    assert_near(np.bincount(sizes)[1:] / 50_000, 0.0023, [1 / 3, 1 / 6, 1 / 2])
    sis = tk.spread.epidemic(EDGE, 0, beta=1, gamma=1, model="sis", horizon=1000, **many)
    assert_near(sis.duration, sis.duration_stderr, 1.5)
    cascade = tk.spread.epidemic(karate(), [0, 33], beta=0.1, gamma=1, discrete=True, **many)
    assert_near(cascade.mean, cascade.stderr, 6.43, 0.03)


def test_immune_nodes_block_the_way():
    path = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)])
    for model, horizon in [("sir", None), ("sis", 50)]:
        found = tk.spread.epidemic(
            path, 0, beta=1, gamma=0, immune=[2], model=model, horizon=horizon, seed=0
        )
        assert found.chance.tolist() == [1, 1, 0, 0]
        assert (found.recovered[0], found.infectious[-1]) == (1, 2)


@pytest.mark.parametrize(
    "options", [{"model": "seir", "sigma": 0.5}, {"model": "sis", "horizon": 9}]
)
@pytest.mark.parametrize("discrete", [False, True])
def test_an_outbreak_is_the_first_trial(options, discrete):
    g = karate()
    options = options | {"beta": 0.4, "gamma": 0.3, "discrete": discrete, "seed": 2}
    log = tk.spread.outbreak(g, [0, 33], **options)
    trial = tk.spread.epidemic(g, [0, 33], trials=1, **options)
    assert len(set(log.node)) == trial.sizes[0] > 10
    ill = [((log.onset <= t) & (t < log.recovered)).sum() for t in log.onset]
    assert (trial.peak, trial.peak_time) == (max(ill), log.onset[np.equal(ill, max(ill))].min())
    for u, v, t in zip(log.infector[2:], log.node[2:], log.infected[2:], strict=True):
        assert tk.distances(g, u)[v] == 1
        assert ((log.node == u) & (log.onset < t) & (t <= log.recovered)).any()


def test_ranges_merge_to_the_same_bits():
    options = {
        "beta": 0.3,
        "gamma": 0.5,
        "sigma": None,
        "model": "sir",
        "discrete": False,
        "seed": 5,
    }
    options |= dict.fromkeys(["immune", "horizon", "step", "weight"])
    job = EpidemicTrials(karate(), [0], **options)
    merged = job.result(job.merge([job.run(*r, Run(1)) for r in [(0, 1), (1, 1), (1, 400)]]))
    assert pickle.dumps(merged) == pickle.dumps(
        tk.spread.epidemic(karate(), 0, trials=400, **options)
    )
    assert merged.infectious[-1] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "sis"}, "needs horizon"),
        ({"model": "seir"}, "needs sigma"),
        ({"sigma": 1}, "no use for it"),
        ({"beta": 2, "discrete": True}, "beta must be at most 1"),
        ({"gamma": -1}, "gamma must be at least 0"),
        ({"immune": 0}, "both a seed and immune"),
        ({"step": 1e-12}, "larger step"),
        ({"step": 1e-12, "horizon": 1}, "larger step"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(ValueError, match=message):
        tk.spread.epidemic(EDGE, 0, **{"beta": 1, "gamma": 1} | options)


@pytest.mark.parametrize(
    ("options", "peak", "when"),
    [({}, 0.300796, 38.36), ({"model": "seir", "sigma": 0.2}, 0.196667, 74.34)],
)
def test_compartments(options, peak, when):
    course = tk.spread.compartments(1000, beta=0.3, gamma=0.1, **options)
    assert (course.final_size, course.peak) == pytest.approx((0.940552, peak), abs=1e-6)
    assert course.peak_time == pytest.approx(when, abs=0.01)
    assert course.recovered[-1] == pytest.approx(course.final_size, abs=1e-7)


@pytest.mark.parametrize("model", ["sir", "seir", "sis"])
@pytest.mark.parametrize(("beta", "gamma"), [(3, 1), (0.5, 1), (0, 1), (1, 0), (0, 0)])
def test_the_final_size_is_where_the_equations_end(model, beta, gamma):
    sigma = 1 if model == "seir" else None
    end = tk.spread.compartments(
        [500], beta=beta, gamma=gamma, sigma=sigma, model=model, immune=0.2
    )
    assert end.final_size == pytest.approx(0.8 - end.susceptible[0], abs=1e-7)


def test_thresholds():
    found = tk.spread.epidemic_threshold(karate())
    assert (found.sir, found.sis) == pytest.approx((0.147727, 1 / 6.725698), abs=1e-6)
    assert (
        tk.spread.epidemic_threshold(EDGE).sir,
        tk.spread.epidemic_threshold(EDGE).sis,
    ) == pytest.approx((math.inf, 1))
