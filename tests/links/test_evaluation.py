import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

import tiekit as tk
from support.graphs import random_graph
from support.links import COLLEGE_SPLIT, absent, adjacency, college, ranking_matrix
from tiekit.links.methods import METHODS


@pytest.mark.parametrize("directed", [False, True])
def test_figures_equal_those_of_a_full_ranking(directed):
    past, future = tk.links.holdout(random_graph(18, 70, directed=directed), 0.3, seed=1)
    pairs = absent(past)
    active = (adjacency(past) + adjacency(past).T).any(axis=1)
    pairs = pairs[active[pairs].all(axis=1)]
    truth = adjacency(future)[*pairs.T] > 0
    result = tk.links.evaluate(past, future, "all", k=7)
    assert (result.candidates, result.new_links) == (len(pairs), truth.sum())
    for row, method in enumerate(METHODS):
        scores = np.maximum(ranking_matrix(past, method)[*pairs.T], -1e9)
        scores = scores if method == "katz" else scores.round(14)
        scores = np.array([float(f"{value:.11g}") for value in scores])
        cut = np.sort(scores)[-7]
        hits = truth[scores > cut].sum() + (7 - (scores > cut).sum()) * truth[scores == cut].mean()
        assert result.hits[row] == pytest.approx(hits), method
        assert result.auc[row] == pytest.approx(roc_auc_score(truth, scores), abs=2e-3), method
        expected = average_precision_score(truth, scores)
        assert result.average_precision[row] == pytest.approx(expected, abs=2e-3), method


def test_a_constant_score_does_as_well_as_chance_and_an_oracle_perfectly():
    past, future = tk.links.holdout(tk.datasets.karate(), 0.2, seed=0)
    truth = adjacency(future)
    methods = {
        "constant": lambda pairs: np.ones(len(pairs)),
        "oracle": lambda pairs: np.where(truth[*pairs.T], np.inf, -np.inf),
    }
    result = tk.links.evaluate(past, future, methods)
    assert result.lift[[0, 2]] == pytest.approx(1)
    assert result.auc.tolist() == [0.5, 1, 0.5]
    assert result.average_precision == pytest.approx([result.base_rate, 1, result.base_rate])


def test_college_messages():
    methods = ["common_neighbors", "jaccard", "adamic_adar", "katz", "preferential_attachment"]
    result = tk.links.evaluate(*college().split_time(COLLEGE_SPLIT), methods)
    assert (result.nodes, result.candidates, result.new_links) == (641, 199650, 2094)
    assert result.hits[:5] == pytest.approx([38.256, 24.030, 43, 47, 87.25], abs=1e-3)
    assert result.auc[:5] == pytest.approx([0.5751, 0.5465, 0.5817, 0.6356, 0.6613], abs=1e-4)


def test_periods_read_separately_are_matched_by_label():
    past, future = tk.links.holdout(tk.datasets.les_miserables(), 0.2, seed=0)
    apart = [g.labels[g.edges][::-1].tolist() for g in (past, future)]
    apart[1].append(["Valjean", "a newcomer"])
    separate = tk.links.evaluate(*map(tk.Graph.from_edges, apart))
    together = tk.links.evaluate(past, future)
    assert separate.candidates == together.candidates
    assert separate.auc == pytest.approx(together.auc)


def test_periods_that_cannot_be_judged():
    g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 1)], time=[1, 2, 3])
    for moment, message in ((0, "past period is empty"), (9, "future period"), (3, "no new link")):
        with pytest.raises(ValueError, match=message):
            tk.links.evaluate(*g.split_time(moment))
    with pytest.raises(ValueError, match="share no node"):
        tk.links.evaluate(g, tk.Graph.from_edges([("0", "2")]))
    with pytest.raises(ValueError, match="directed"):
        tk.links.evaluate(g, tk.Graph.from_edges([(0, 2)], directed=True))
    with pytest.raises(ValueError, match="takes beta"):
        tk.links.evaluate(g, tk.Graph.from_edges([(0, 2)]), "jaccard", beta=0.1)


def test_predictors_of_one_name_each_get_a_row():
    methods = [lambda pairs: pairs[:, 0], lambda pairs: -pairs[:, 0]]
    result = tk.links.evaluate(tk.datasets.karate(), methods=methods, seed=0)
    assert result.method.tolist() == ["<lambda>", "<lambda> 2", "random"]
    assert result.auc[0] + result.auc[1] == pytest.approx(1)
