"""Only pairs across the sides are candidates."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import tiekit as tk
from support.links import adjacency, over, ranking_matrix
from tiekit.graph import gate
from tiekit.links.methods import LOCAL, METHODS

RANKING = [method for method in METHODS if method != "simrank"]
SIDE = np.array([0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0])


def two_mode(arcs):
    rng = np.random.default_rng(1)
    pairs = np.argwhere(allowed(arcs))
    pairs = pairs[rng.random(len(pairs)) < 0.5]
    g = tk.Graph.from_edges(pairs, directed=arcs != "none", num_nodes=len(SIDE))
    return as_two_mode(g, SIDE)


def as_two_mode(g, side):
    return tk.Graph(labels=g.labels, rows=gate.rows_of(g), node_data={"side": side}, two_mode=True)


def allowed(arcs):
    compare = {"both": np.not_equal, "back": np.greater}.get(arcs, np.less)
    return compare(SIDE[:, None], SIDE)


def definition(g, method, arcs):
    g = g if arcs == "both" else g.to_undirected()
    a = adjacency(g)
    degree = a.sum(axis=1) + g.directed * a.sum(axis=0)
    shares = {
        "common_neighbors": 1,
        "adamic_adar": over(1, np.log(np.maximum(degree, 1))),
        "resource_allocation": over(1, degree),
    }
    if method == "jaccard":
        return over(a @ a @ a, np.outer(a.sum(axis=1), a.sum(axis=0)))
    if method in shares:
        return (a * shares[method]) @ (a * shares[method]) @ a
    return ranking_matrix(g, method)


@pytest.mark.parametrize("arcs", ["none", "forward", "back", "both"])
@pytest.mark.parametrize("method", RANKING)
def test_rankings_hold_the_absent_pairs_across_the_sides(method, arcs):
    g = two_mode(arcs)
    absent, expected = allowed(arcs) & (adjacency(g) == 0), definition(g, method, arcs)
    best = tk.links.top(g, method, 1000)
    assert sorted(best.pairs.tolist()) == np.argwhere(absent).tolist()
    np.testing.assert_allclose(best.scores, expected[tuple(best.pairs.T)], atol=1e-12)
    np.testing.assert_allclose(tk.links.top(g, method, 3).scores, best.scores[:3])
    each = tk.links.top_per_node(g, method, 1000)
    assert (
        sorted(each.pairs.tolist())
        == np.argwhere(absent if g.directed else absent | absent.T).tolist()
    )
    np.testing.assert_allclose(each.scores, tk.links.score(g, each.pairs, method), atol=1e-12)


@pytest.mark.parametrize("arcs", ["none", "forward", "back", "both"])
def test_evaluation_counts_only_the_pairs_across_the_sides(arcs):
    past, future = tk.links.holdout(two_mode(arcs), 0.25, seed=0)
    a = adjacency(past)
    core = a.sum(axis=0) + a.sum(axis=1) > 0
    candidates = allowed(arcs) & (a == 0) & np.outer(core, core)
    truth = adjacency(future)[candidates]
    given = np.random.default_rng(0).random(a.shape)
    named = ["adamic_adar", "jaccard", "preferential_attachment", "min_cut"]
    methods = [*named, lambda pairs: given[tuple(pairs.T)]]
    result = tk.links.evaluate(past, future, methods)
    assert (result.candidates, result.new_links) == (candidates.sum(), truth.sum())
    for auc, scores in zip(
        result.auc, [*(definition(past, method, arcs) for method in named), given], strict=False
    ):
        assert auc == pytest.approx(roc_auc_score(truth, scores[candidates].round(9)))


def test_models_and_defaults_stay_across_the_sides():
    g = tk.datasets.davis_women()
    side = dict(zip(g.labels, g.node_data["side"], strict=True))
    for best in (tk.links.top(g), tk.links.train(g, seed=0).top(10)):
        assert [(side[x], side[y]) for x, y, _ in best] == [(0, 1)] * 10
    assert tk.links.evaluate(g, methods="all", seed=0).method.tolist() == [*RANKING, "random"]
    with pytest.raises(ValueError, match=r"katz.*tk\.project"):
        tk.links.top(g, "simrank")


def test_nodes_of_one_side_keep_their_common_neighbors():
    a = adjacency(g := two_mode("none"))
    assert tk.links.score(g, [(1, 4)], "common_neighbors") == (a @ a)[1, 4] > 0


@pytest.mark.parametrize("arcs", ["none", "both"])
@pytest.mark.parametrize("method", [*LOCAL, "distance", "katz"])
def test_anomalies_score_each_edge_by_the_walks_around_it(method, arcs):
    g = two_mode(arcs)
    found = tk.links.anomalies(g, method, 1000)
    assert len(found) == g.to_undirected().num_edges
    assert len(set(found.scores)) > 1 or method == "distance"
    for x, y, score in found:
        rest = g.filter_edges(~np.isin(g.edges, (x, y)).all(axis=1))
        assert score == pytest.approx(definition(rest, method, "none")[x, y], abs=1e-12)


def tastes(rows):
    """People and items of five kinds, with ties within a kind, and one tie across."""
    person, item = np.random.default_rng(0).integers(0, 40, (2, rows))
    kind = np.arange(rows) % 5
    edges = np.vstack([np.column_stack([5 * person + kind, 200 + 5 * item + kind]), [(0, 201)]])
    return as_two_mode(tk.Graph.from_edges(edges, num_nodes=400), np.arange(400) // 200)


@pytest.mark.parametrize("method", LOCAL)
@pytest.mark.parametrize("k", [30, 20_000])
def test_rankings_of_a_sparse_graph_skip_nothing(method, k, monkeypatch):
    monkeypatch.setattr(tk.links.scorer, "BLOCK_SCORES", 1)
    g = tastes(300)
    expected = definition(g, method, "none")[:200, 200:][adjacency(g)[:200, 200:] == 0]
    np.testing.assert_allclose(tk.links.top(g, method, k).scores, np.sort(expected)[::-1][:k])


def test_the_tie_across_two_tastes_is_the_least_expected():
    assert tk.links.anomalies(tastes(3000), k=1).pairs.tolist() == [[0, 201]]


def test_models_learn_from_the_walks_of_three_steps():
    model = tk.links.train(tastes(1200), coupling=0.1, seed=0)
    importance = dict(model.importance)
    assert min(importance[name] for name in ("log common neighbors", "larger clustering")) > 0
    alone = tk.links.train(tastes(1200), seed=0)
    pairs = alone.top(5).pairs
    assert (model.score(pairs) > alone.score(pairs)).all()


def test_signs_are_learnt_from_the_balance_of_squares():
    g, rng = tastes(3000), np.random.default_rng(0)
    signs = rng.choice([-1, 1], 400)[g.edges].prod(axis=1)
    known = rng.random(g.num_edges) < 0.8
    assert (tk.links.edge_sign(g, signs, known).values == signs)[~known].mean() > 0.95
