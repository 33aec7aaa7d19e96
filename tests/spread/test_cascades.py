import pickle

import numpy as np
import pytest
from hypothesis import given

import tiekit as tk
from support.graphs import random_graph
from support.spread import assert_near, diamond, exact_chances, karate, tiny_models
from tiekit.base.run import Run
from tiekit.spread.cascades import CascadeTrials


@given(tiny_models())
def test_chances_match_enumeration(case):
    model, g, arcs = case
    truth = exact_chances(model, g.num_nodes, arcs, [0])
    found = tk.spread.simulate(g, [0], model=model, probability="weight", trials=20_000, seed=1)
    assert_near(found.chance, np.sqrt(truth * (1 - truth) / 20_000), truth, 1e-4)
    assert found.mean == pytest.approx(found.chance.sum())


@pytest.mark.parametrize(
    ("graph", "seeds", "options", "truth", "slack"),
    [
        (diamond, [0], {"probability": 0.5}, 2.4375, 0),
        (diamond, [0], {"probability": 0.5, "model": "lt"}, 2.5, 0),
        (karate, [0], {"probability": 0.1}, 3.41, 0.03),
        (karate, [0, 33], {"probability": 0.1}, 6.43, 0.03),
        (karate, [0, 33], {}, 17.72, 0.03),
        (karate, [0, 33], {"model": "lt"}, 22.61, 0.06),
    ],
)
def test_known_spreads(graph, seeds, options, truth, slack):
    found = tk.spread.simulate(graph(), seeds, trials=50_000, seed=0, **options)
    assert_near(found.mean, found.stderr, truth, slack)
    assert found.stderr == pytest.approx(found.sizes.std(ddof=1) / 50_000**0.5)


def test_thresholds_drawn_by_the_definition_give_the_same_spread():
    g, rng = karate(), np.random.default_rng(0)
    drawn = [
        tk.spread.cascade(g, [0], model="lt", thresholds=1 - rng.random(34)).size
        for _ in range(2000)
    ]
    found = tk.spread.simulate(g, [0], model="lt", trials=50_000, seed=0)
    assert_near(np.mean(drawn), np.std(drawn) / 2000**0.5, found.mean)


def test_fixed_thresholds():
    assert tk.spread.cascade(karate(), [0], model="lt", thresholds=0.5).size == 5
    assert tk.spread.cascade(karate(), [0, 33], model="lt", thresholds=0.5).size == 29
    star = tk.Graph.from_edges([(v, 10) for v in range(10)], directed=True)
    assert tk.spread.cascade(star, range(10), model="lt", thresholds=1).new.tolist() == [10, 1]
    eager = tk.spread.cascade(diamond(), [], model="lt", thresholds=[0, 1, 1, 1])
    assert eager.round.tolist() == [1, 2, 2, 3]


def test_certain_cascades_are_breadth_first(each_simd_level):
    g = random_graph(9000, 60_000, directed=True)
    source = g.labels[tk.degree(g).argmax()]
    hops = tk.distances(g, source)
    course = tk.spread.cascade(g, source, probability=1)
    assert np.array_equal(course.round, np.where(np.isfinite(hops), hops, -1))
    star = tk.Graph.from_edges([(0, v) for v in range(1, 10_000)])
    assert tk.spread.cascade(star, 5, probability=1).new.tolist() == [1, 1, 9998]


@pytest.mark.parametrize("model", ["ic", "lt"])
def test_ranges_merge_to_the_same_bits_at_every_level(model, each_simd_level):
    g = random_graph(500, 4000)
    job = CascadeTrials(g, range(9), model=model, probability=None, weight=None, seed=3, run=Run())
    parts = [pickle.loads(pickle.dumps(job.run(*r, Run(1)))) for r in [(0, 1), (1, 1), (1, 300)]]
    merged = job.result(job.merge(parts))
    whole = tk.spread.simulate(g, range(9), model=model, trials=300, seed=3)
    assert pickle.dumps(merged) == pickle.dumps(whole)
    assert tk.spread.cascade(g, range(9), model=model, seed=3).size == whole.sizes[0]


@pytest.mark.parametrize("model", ["ic", "lt"])
def test_cascades_in_corners_of_a_large_network(model):
    ends = [3, 1023, 1024, 99_999]
    g = tk.Graph.from_edges([(50_000, v) for v in ends], num_nodes=100_000)
    found = tk.spread.simulate(g, 3, model=model, trials=5000, seed=0, threads=3)
    assert np.flatnonzero(found.chance).tolist() == sorted([*ends, 50_000])
    assert_near(found.chance[ends], found.chance_stderr[ends], [1, 0.25, 0.25, 0.25])
    with pytest.raises(ValueError, match=r"into node 50000 sum to 1\.2,"):
        tk.spread.simulate(g, 3, model="lt", probability=0.3)


def test_repeated_rows_and_weights():
    twice = tk.Graph.from_edges([(0, 1), (0, 1), (2, 1), (1, 1)], directed=True)
    for options, truth in [
        ({"probability": 0.3}, 0.51),
        ({"probability": 0.3, "model": "lt"}, 0.6),
        ({}, 0.5),
        ({"weight": "count"}, 2 / 3),
    ]:
        found = tk.spread.simulate(twice, [0, 0], trials=20_000, seed=0, **options)
        assert_near(found.chance[1], found.chance_stderr[1], truth)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"probability": 1.5}, "probability must be at most 1"),
        ({"probability": -0.1}, "probability must be at least 0"),
        ({"probability": [0.1, 0.1, 2, 0.1]}, "edge 1 -> 3 has probability 2"),
        ({"probability": 0.6, "model": "lt"}, "into node 3 sum to 1.2"),
        ({"probability": 0.5, "weight": [1, 1, 1, 1]}, "not both"),
        ({"model": "sir"}, "model must be one of"),
        ({"trials": 0}, "trials"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(ValueError, match=message):
        tk.spread.simulate(diamond(), [0], **options)


def test_unknown_seed_is_named():
    with pytest.raises(KeyError, match="99"):
        tk.spread.simulate(diamond(), [0, 99])
