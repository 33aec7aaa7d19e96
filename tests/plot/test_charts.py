import numpy as np
import pytest
from sklearn.metrics import precision_recall_curve

import tiekit as tk
from support.plot import drawn, label_boxes, legend_texts, note

KARATE = tk.datasets.karate()


def lines(figure):
    return [line.get_data() for line in figure.axes[0].lines]


def ticks(axis):
    return [text.get_text() for text in axis.get_ticklabels()]


def test_degrees_and_their_fit():
    degree, fit = tk.degree(KARATE), tk.power_law(KARATE)
    (x, y), (tail, law) = lines(tk.plot.degrees(KARATE))
    assert y == pytest.approx([np.mean(degree >= d) for d in x])
    chances = np.arange(fit.xmin, 10**6) ** -fit.alpha
    assert (tail[0], law[0]) == pytest.approx((fit.xmin, np.mean(degree >= fit.xmin)))
    assert law[-1] / law[0] == pytest.approx(chances[17 - fit.xmin :].sum() / chances.sum(), 1e-4)


def test_robustness_sets_attack_against_failure():
    (_, failure), (x, attack) = lines(tk.plot.robustness(KARATE))
    assert (34 * attack[:4]).round().tolist() == [34, 33, 26, 20]
    assert x[-1] == 1
    assert failure.sum() > attack.sum()


def test_each_kind_of_spread():
    sick = tk.spread.epidemic(KARATE, [0], beta=1, gamma=1, trials=20, seed=0)
    figure = tk.plot.spread(sick)
    assert legend_texts(figure) == ["susceptible", "infectious", "recovered"]
    assert sum(y for _, y in lines(figure)) == pytest.approx(34)
    assert legend_texts(tk.plot.spread({"a": sick, "b": sick}))[1] == "b: infectious"
    mixed = tk.spread.compartments(20, beta=1, gamma=0.5)
    assert sum(y for _, y in lines(tk.plot.spread(mixed))) == pytest.approx(1)
    seeds = tk.spread.maximize(KARATE, 3, seed=0)
    assert lines(tk.plot.spread(seeds))[0][1][-1] == pytest.approx(seeds.spread)
    cascade = tk.spread.cascade(KARATE, [0], seed=0)
    assert lines(tk.plot.spread(cascade))[0][1][-1] == cascade.size
    many = tk.spread.simulate(KARATE, [0], trials=50, seed=0)
    ((x, y),) = lines(tk.plot.spread(many))
    assert y == pytest.approx([np.mean(many.sizes >= size) for size in x])
    with pytest.raises(ValueError, match="same kind"):
        tk.plot.spread({"a": sick, "b": many})
    with pytest.raises(TypeError, match=r"tk\.spread, not Graph"):
        tk.plot.spread(KARATE)


def test_precision_and_recall_agree_with_scikit_learn():
    past, future = tk.links.holdout(KARATE, 0.2, seed=1)
    judged = tk.links.evaluate(past, future, "common_neighbors")
    tied = past.to_numpy() > 0
    pairs = np.argwhere(np.triu(~tied & np.outer(tied.any(0), tied.any(0)), 1))
    new = future.to_numpy()[tuple(pairs.T)] > 0
    precision, recall, _ = precision_recall_curve(
        new, tk.links.score(past, pairs, "common_neighbors")
    )
    (x, y), (_, chance) = lines(tk.plot.precision_recall(judged))
    theirs = set(zip(recall.round(9), precision.round(9), strict=True))
    assert set(zip(x[1:].round(9), y[1:].round(9), strict=True)) <= theirs
    assert np.diff(x) @ y[1:] == pytest.approx(judged.average_precision[0])
    assert chance == pytest.approx(new.mean())


def test_change_counts_each_period():
    g = tk.Graph.from_edges([(0, 1), (1, 0), (1, 2), (0, 1), (3, 4)], time=[1, 1, 1, 3, 3])
    figure = tk.plot.change(g, columns=["rows", "edges", "new_edges", "nodes"])
    assert [y.tolist() for _, y in lines(figure)] == [[3, 0, 2], [2, 0, 2], [2, 0, 1], [3, 0, 4]]
    grown = tk.summarize.growth(g, [2, 4])
    assert [y.tolist() for _, y in lines(tk.plot.change(grown))] == [[2, 3], [3, 5]]
    with pytest.raises(ValueError, match="no times"):
        tk.plot.change(KARATE)


@pytest.mark.parametrize("unix", [False, True])
def test_a_false_date_does_not_squeeze_the_rest(unix):
    days = np.append(np.datetime64("2001-01-01") + np.arange(999), np.datetime64("1980-01-01"))
    times = days.astype("M8[s]").astype(np.int64) if unix else days
    figure = tk.plot.change(tk.Graph.from_edges([(0, 1)] * 1000, time=times), columns="rows")
    ((x, y),) = lines(figure)
    assert (x[0], y[:2].tolist()) == (days[0], [31, 28])
    assert "1 row" in note(figure)


def test_the_dendrogram_keeps_groups_together_and_counts_every_node():
    tree = tk.cnm(KARATE)
    rows = [int(text) for text in ticks(tk.plot.dendrogram(tree).axes[0].yaxis)]
    assert sorted(rows) == list(range(34))
    for k in (2, 3, 9):
        assert np.count_nonzero(np.diff(tree.cut(k).membership[rows])) == k - 1
    top = tk.plot.dendrogram(tree, leaves=3).axes[0]
    assert sorted(ticks(top.yaxis)) == ["0 and 7 more", "2 and 8 more", "33 and 16 more"]
    assert ticks(top.xaxis) == ["2", "1"]


def test_the_matrix_is_the_adjacency_in_the_order_of_its_labels():
    g = tk.Graph.from_edges(KARATE.edges, directed=True)
    ax = tk.plot.blockmodel(g, KARATE.node_data["club"]).axes[0]
    order = [int(text) for text in ticks(ax.yaxis)]
    assert np.array_equal(ax.images[0].get_array().filled(0), g.to_numpy()[np.ix_(order, order)])
    assert len(set(KARATE.node_data["club"][order[:17]])) == 1


def test_densities_belong_to_their_groups():
    g = tk.Graph.from_edges([(0, 1), (1, 2), (3, 0), (3, 4)], directed=True, num_nodes=6)
    ax = tk.plot.blockmodel(g, list("cbbaaa"), density=True).axes[0]
    assert ticks(ax.yaxis) == ["a", "b", "c"]
    expected = [[1 / 6, 0, 1 / 3], [0, 1 / 2, 0], [0, 1 / 2, 0]]
    assert np.allclose(ax.images[0].get_array().filled(0), expected)


def test_a_large_matrix_is_averaged():
    ring = tk.Graph.from_edges([(v, (v + 1) % 1000) for v in range(1000)])
    figure = tk.plot.blockmodel(ring, np.arange(1000) // 500)
    assert 16 * figure.axes[0].images[0].get_array().sum() == pytest.approx(2000)
    assert "4 by 4 nodes" in note(figure)


def test_the_interest_map():
    found = tk.summarize.interest_map(tk.datasets.davis_women(), 3, seed=0)
    figure = tk.plot.interests(found, labels=3)
    points = drawn(figure, "nodes")[0].get_offsets().tolist()
    assert sorted(points) == sorted(found.coordinates[:, :2].tolist())
    named = np.isin(found.interests, list(label_boxes(figure)))
    assert sorted(found.cluster[named]) == [0, 1, 2]
    bars = tk.plot.interests(found, shares=True).axes[0].patches
    assert [bar.get_width() for bar in bars] == pytest.approx(found.shares.T.ravel())
