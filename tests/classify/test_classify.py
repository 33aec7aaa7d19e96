import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import tiekit as tk
from support.graphs import graphs, random_graph
from support.links import adjacency, cora


def planted(seed=0):
    rng = np.random.default_rng(seed)
    classes = np.arange(150) % 3
    rows = rng.integers(0, 150, (2500, 2))
    rows = rows[rng.random(2500) < np.where(np.diff(classes[rows])[:, 0] == 0, 0.6, 0.05)]
    x = rng.poisson(1 + np.eye(3)[classes])
    return (
        tk.Graph.from_edges(rows, directed=True, num_nodes=150),
        classes,
        rng.random(150) < 0.6,
        x,
    )


OPTIONS = [
    {},
    {"link_features": "binary"},
    {"link_features": "mode"},
    {"method": "gibbs"},
    {"method": "relaxation"},
    {"method": "relaxation", "by_direction": True},
    {"method": "vote"},
    {"joint": True, "by_direction": True},
    {"estimator": LinearDiscriminantAnalysis()},
]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_links_help_and_hidden_classes_are_never_read(options):
    g, classes, known, x = planted()
    found, blind = (
        tk.classify.collective(g, given, known, x, seed=0, **options)
        for given in (classes, np.where(known, classes, 9))
    )
    assert np.array_equal(found.probabilities, blind.probabilities)
    assert np.array_equal(found.classes[known], classes[known])
    assert found.probabilities.sum(axis=1) == pytest.approx(1)
    alone = tk.classify.collective(g, classes, known, x, method="content")
    assert (found.classes == classes).sum() > (alone.classes == classes).sum()


@pytest.mark.parametrize(
    ("method", "expected"), [("content", 0.764), ("iterative", 0.877), ("relaxation", 0.878)]
)
def test_cora(method, expected):
    g, topic, words, fold = cora()
    right = sum(
        (tk.classify.collective(g, topic, fold != i, words, method=method).classes == topic)[
            fold == i
        ].sum()
        for i in range(5)
    )
    assert right / g.num_nodes == pytest.approx(expected, abs=0.007)


@given(graphs(min_nodes=3, weights=st.integers(0, 3)))
def test_the_vote_is_the_mean_of_the_neighbours(g):
    weight = "weight" if g.num_edges else None
    chances = tk.classify.vote(g, {0: "a", 1: "b"}, weight=weight).probabilities
    a = adjacency(g, weight is not None)
    a = a + a.T if g.directed else a
    assert (a @ chances)[2:] == pytest.approx((a.sum(axis=1, keepdims=True) * chances)[2:])
    assert chances[:2].tolist() == [[1, 0], [0, 1]]


def test_edge_types_are_counted_apart():
    g, classes, known, x = planted()
    plain = tk.classify.collective(g, classes, known, x)
    one_type = tk.classify.collective(g, classes, known, x, edge_type=["tie"] * g.num_edges)
    assert np.array_equal(plain.probabilities, one_type.probabilities)

    g, classes = random_graph(200, 2500), np.arange(200) % 2
    kinds = np.where(np.diff(classes[g.edges])[:, 0] == 0, "friend", "foe")
    known = np.arange(200) < 120
    for method in ("iterative", "relaxation"):
        found = tk.classify.collective(
            g.with_edge_data(kind=kinds), classes, known, method=method, edge_type="kind"
        )
        assert (found.classes == classes).mean() > 0.98
    assert (tk.classify.vote(g, classes, known).classes == classes).mean() < 0.9


def test_the_relational_model_finds_classes_that_link_across():
    classes = np.arange(120) % 3
    rows = np.random.default_rng(0).integers(0, 120, (2000, 2))
    g = tk.Graph.from_edges(
        rows[np.diff(classes[rows])[:, 0] % 3 == 1], directed=True, num_nodes=123
    )
    classes, known = np.append(classes, [0, 1, 2]), np.arange(123) < 60
    found = tk.classify.relational(
        g, np.where(known, classes, 7), known, attributes={"badge": classes}
    )
    assert np.array_equal(found.classes, classes)


def test_bad_input_is_named():
    g = tk.datasets.karate()
    with pytest.raises(ValueError, match=r"two classes.*every known node"):
        tk.classify.collective(g, "club", [0, 1])
    with pytest.raises(ValueError, match="no node is known"):
        tk.classify.collective(g, "club", np.zeros(34, bool))
    with pytest.raises(KeyError, match="77"):
        tk.classify.collective(g, {0: "a", 77: "b"})
    with pytest.raises(ValueError, match="mask of numbers"):
        tk.classify.collective(g, "club", np.arange(34) % 2)
    with pytest.raises(ValueError, match="34 nodes"):
        tk.classify.collective(g, "club", [0, 33], np.ones((5, 2)))
    with pytest.raises(ValueError, match="node 2 is known"):
        tk.classify.collective(g, {0: "a", 1: "b"}, [0, 1, 2])
