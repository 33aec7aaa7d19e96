from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_info, threadpool_limits

import tiekit as tk
from support.graphs import random_graph
from support.links import COLLEGE_SPLIT, absent, bitcoin, college


def timed(rows, directed=False):
    return tk.Graph.from_edges(rows, directed=directed, time=np.arange(len(rows)))


@pytest.mark.parametrize("directed", [False, True])
def test_the_future_cannot_change_a_prediction(directed):
    rng = np.random.default_rng(0)
    early = (60 * rng.random((400, 2)) ** 2).astype(int) * 2
    pasts = [
        timed(np.vstack([early, rng.integers(0, n, (99, 2))]), directed).split_time(400)[0]
        for n in (20, 500)
    ]
    pairs = early[::7, ::-1] + 0
    pairs[:, 0] = np.roll(pairs[:, 0], 1)
    for predict in (
        lambda g: tk.links.train(g, collective=True, seed=1).score(pairs),
        lambda g: tk.links.gains(g).expected[g.index(np.unique(early))],
        lambda g: tk.links.score(g, pairs, "rooted_pagerank"),
    ):
        assert predict(pasts[0]) == pytest.approx(predict(pasts[1]), rel=1e-9)


def test_evaluate_trains_on_the_past_alone():
    past, future = tk.links.holdout(tk.datasets.les_miserables(), 0.2, seed=0)
    methods = {"inside": "supervised", "outside": tk.links.train(past, seed=3)}
    result = tk.links.evaluate(past, future, methods, seed=3)
    assert result.auc[0] == result.auc[1] > 0.85


def test_attributes_of_each_kind_are_learnt_and_named():
    rng = np.random.default_rng(0)
    team = np.arange(400) % 20
    rows = rng.integers(0, 400, (12_000, 2))
    g = tk.Graph.from_edges(rows[team[rows[:, 0]] == team[rows[:, 1]]], num_nodes=400)
    for values, name in [
        (team.astype(str), "same team"),
        (team, "same team"),
        ([["all", int(t)] for t in team], "shared team"),
        (np.eye(20)[team], "shared team"),
    ]:
        model = tk.links.train(
            g, attributes={"team": values}, estimator=DecisionTreeClassifier(), seed=0
        )
        assert model.importance.labels[0] == name


def test_top_is_the_best_of_all_scores_and_the_chances_add_up():
    g = random_graph(120, 900)
    model = tk.links.train(g, seed=0)
    chances = model.score(absent(g))
    assert model.top(9).scores == pytest.approx(np.sort(chances)[::-1][:9])
    assert 0.1 < chances.sum() / g.num_edges < 0.5


def test_systematic_features_can_be_added():
    model = tk.links.train(tk.datasets.karate(), features=tk.features.pairs, seed=0)
    assert "feature sum reach in shared within 1" in model.importance.labels


def test_collective_chances_solve_the_mean_field_equations():
    g = tk.datasets.karate()
    pairs = absent(g)
    local, off, joint = (tk.links.train(g, coupling=w, seed=0).score(pairs) for w in (None, 0, 0.2))
    assert np.array_equal(local, off)
    expected = g.to_scipy(None).toarray()
    expected[*pairs.T] = expected[*pairs.T[::-1]] = joint * (tk.links.score(g, pairs) > 0)
    odds = np.log(local / (1 - local)) + 0.2 * (expected @ expected)[*pairs.T]
    assert joint == pytest.approx(1 / (1 + np.exp(-odds)), abs=1e-3)


def test_college_messages():
    past, future = college().split_time(COLLEGE_SPLIT)
    balanced = tk.links.cross_validate(past, future, seed=0)
    assert balanced.accuracy > 0.62
    assert balanced.base_rate == 2094 / 199650
    errors = tk.links.gains(past, future).errors
    assert errors.deviance[0] < errors.deviance[1]


def test_bitcoin_signs_beat_the_majority_until_they_are_shuffled():
    g, rng = bitcoin(), np.random.default_rng(0)
    known = rng.random(g.num_edges) < 0.8
    signs = np.sign(g.edge_data["rating"])
    for given, low, high in ((signs, 0.7, 1), (rng.permutation(signs), 0.48, 0.52)):
        found = tk.links.edge_sign(g, given, known).values
        assert low < balanced_accuracy_score(given[~known], found[~known]) < high


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("name", ["edge_type", "edge_sign", "edge_strength"])
def test_hidden_edge_values_cannot_change_a_prediction(name, directed):
    g, rng = random_graph(50, 300, directed=directed), np.random.default_rng(0)
    values, known = rng.choice([-2.0, 1.0, 3.0], g.num_edges), rng.random(g.num_edges) < 0.6
    first, second = (
        getattr(tk.links, name)(g, v, known) for v in (values, np.where(known, values, 77))
    )
    assert np.array_equal(first.values, second.values)
    assert np.array_equal(first.probabilities, second.probabilities)


def test_direction_is_learnt_whichever_way_unknown_edges_are_listed():
    rng = np.random.default_rng(0)
    arcs = np.unique(np.sort(rng.integers(0, 80, (900, 2)), axis=1), axis=0)
    arcs = arcs[arcs[:, 0] < arcs[:, 1]]
    known = rng.random(len(arcs)) < 0.7
    turned = np.where(known[:, None], arcs, arcs[:, ::-1])
    right, wrong = (
        tk.links.edge_direction(tk.Graph.from_edges(e, directed=True), known)
        for e in (arcs, turned)
    )
    assert right.values[~known].mean() > 0.85
    assert right.probabilities[~known] == pytest.approx(wrong.probabilities[~known, ::-1])


def test_a_single_class_is_refused():
    g = tk.datasets.karate()
    with pytest.raises(ValueError, match=r"two classes.*every known edge is 1"):
        tk.links.edge_sign(g, "contexts")
    with pytest.raises(ValueError, match="predict_proba"):
        tk.links.train(g, estimator=object())


def test_fits_on_several_threads_leave_the_blas_threads_as_they_were():
    g = tk.datasets.karate()
    tk.links.train(g, seed=0)
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(4) as pool:
        before = threadpool_info()
        list(pool.map(lambda seed: tk.links.train(g, seed=seed), range(8)))
        assert threadpool_info() == before
