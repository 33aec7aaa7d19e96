import itertools

import numpy as np
import pytest
from hypothesis import given, settings

import tiekit as tk
from support.graphs import graphs, random_graph
from support.links import adjacency, cora, score_matrix, with_a_hub


@pytest.mark.parametrize(
    "method", ["jaccard", "adamic_adar", "preferential_attachment", "distance", "katz"]
)
@settings(max_examples=15)
@given(graphs(max_nodes=8, directed=False))
def test_anomalies_score_each_edge_without_itself(method, g):
    found = tk.links.anomalies(g, method, 100)
    assert len(found) == g.num_edges - g.num_loops
    assert found.scores.tolist() == sorted(found.scores)
    for x, y, score in found:
        rest = g.filter_edges((np.sort(g.edges, axis=1) != (x, y)).any(axis=1))
        assert score == pytest.approx(score_matrix(rest, method)[x, y], abs=1e-14)


def test_anomalies_put_the_better_connected_first_among_equals():
    g = random_graph(60, 150)
    everything, degree = tk.links.anomalies(g, k=1000), adjacency(g).sum(axis=1)
    keys = [(score, -(degree[x] - 1) * (degree[y] - 1), x, y) for x, y, score in everything]
    assert keys == sorted(keys)
    for k in (0, 7, 120):
        assert list(tk.links.anomalies(g, k=k)) == list(everything)[:k]


def test_markov_chain():
    paths = [list("abc"), list("abd"), list("abc")]
    for order in (1, 2):
        chain = tk.links.markov(paths[:1], order=order).updated(paths[1:])
        assert dict(chain.predict(["a", "b"])) == pytest.approx({"c": 2 / 3, "d": 1 / 3})
    assert dict(chain.predict("c")) == pytest.approx(
        {"a": 3 / 9, "b": 3 / 9, "c": 2 / 9, "d": 1 / 9}
    )
    assert chain.tour("a", 3) == ["a", "b", "c"]
    result = chain.evaluate([list("abd"), ["a", "unseen"]])
    assert (result.steps, result.top_k, result.mean_rank) == pytest.approx((3, 1 / 3, 8 / 3))
    with pytest.raises(KeyError, match="unseen"):
        chain.predict("unseen")


@pytest.mark.parametrize(("combine", "merge"), [("sum", np.sum), ("max", np.max)])
def test_markov_history_on_a_graph(combine, merge):
    g = random_graph(6, 80, directed=True, weighted=True)
    steps = g.to_scipy().toarray()
    steps /= steps.sum(axis=1, keepdims=True)
    votes = merge(
        [np.linalg.matrix_power(steps, n)[v] / 2**n for n, v in ((1, 4), (2, 0), (3, 2))], axis=0
    )
    found = tk.links.markov(g, order=3, combine=combine).predict([5, 2, 0, 4])
    assert found.values == pytest.approx(votes[found.labels] / votes.sum())


@given(graphs(min_nodes=2))
def test_the_relational_model_counts_every_pair(g):
    kind = np.arange(g.num_nodes) % 3
    model, a = tk.links.relational_model(g, {"kind": kind}), adjacency(g)
    pairs = list(
        (itertools.permutations if g.directed else itertools.combinations)(range(g.num_nodes), 2)
    )
    cell = tuple if g.directed else sorted
    for (x, y), chance in zip(pairs, model.score(pairs), strict=True):
        alike = [a[u, v] for u, v in pairs if cell(kind[[u, v]]) == cell(kind[[x, y]])]
        assert chance == pytest.approx((sum(alike) + 1) / (len(alike) + 2))


def test_cora_citations():
    g, topic, _, fold = cora()
    model = tk.links.relational_model(g, {"fold": fold, "topic": topic}, select=True, smoothing=0)
    assert model.source_parents == model.target_parents == ("topic",)
    nets, theory = (
        model.source_kinds.tolist().index(name) for name in ("Neural_Networks", "Theory")
    )
    assert model.probability[nets, [nets, theory]] == pytest.approx(
        [1220 / 818 / 817, 88 / 818 / 351]
    )
    assert model.score([(35, v) for v in g.labels], reference=True).sum() == pytest.approx(1)
    counts = tk.links.path_counts(g, 2)
    assert (counts.paths.sum(), counts.reached.sum()) == (9183, 8330)


def test_paths_through_filters():
    g = random_graph(20, 70, directed=True)
    allowed = np.arange(20) % 2 == 0
    walks = (adjacency(g) * allowed) @ adjacency(g).T
    counts = tk.links.path_counts(g, [g, g.reverse()], through=[allowed, None])
    assert np.array_equal(counts.paths, walks.sum(axis=1))
    assert np.array_equal(counts.reached, (walks > 0).sum(axis=1))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("steps", [1, 2, 3])
def test_paths_past_a_hub(directed, steps):
    g = with_a_hub(150, directed)
    walks, counts = np.linalg.matrix_power(adjacency(g), steps), tk.links.path_counts(g, steps)
    assert np.array_equal(counts.paths, walks.sum(axis=1))
    assert np.array_equal(counts.reached, (walks > 0).sum(axis=1))


def test_poisson_regression_finds_a_planted_rate():
    rng = np.random.default_rng(0)
    x = rng.normal(size=2000)
    counts = rng.poisson(np.exp(1 + x / 2))
    found = tk.links.cardinality(tk.Graph.from_edges([], num_nodes=2000), x, counts=counts)
    assert found.expected.sum() == pytest.approx(counts.sum())
    assert found.expected == pytest.approx(np.exp(1 + x / 2), rel=0.15)


def test_completing_the_southern_women_events():
    result = tk.links.evaluate_completion(tk.datasets.davis_women())
    assert result.cases == 89
    assert result.mean_rank[:4] == pytest.approx([5.882022, 4.898876, 3.331461, 2.921348], abs=1e-6)
    result = tk.links.evaluate_completion(tk.datasets.davis_women(), "all", folds=2)
    assert (result.mean_rank[1:] < result.mean_rank[0]).all()


def test_completion_scores():
    groups = [["a", "b", "c"], ["a", "c"], ["b", "d"], ["d", "e"]]
    expected = {
        "naive_bayes": np.log(3 / 6 * 3 / 4 * 2 / 4),
        "empirical_bayes": np.log(3 / 2) + np.log(2 / 2),
        "nearest_neighbors": 2 / 3 + 1 / 3,
        "cgraph": (1 / 2 + 1) / 2 + (1 / 2) / 2,
    }
    for method, value in expected.items():
        assert tk.links.complete(groups, ["a", "b"], method)[0] == ("c", pytest.approx(value))
    # With two members the tree is the whole joint table, smoothed by a half.
    odds = tk.links.complete([["a", "b"]] * 3 + [["a"], ["b"]], "a", "bayes_net").values
    assert odds == pytest.approx(np.log([3.5 / 1.5]))
    with pytest.raises(KeyError, match="nobody"):
        tk.links.complete(groups, ["nobody"])
