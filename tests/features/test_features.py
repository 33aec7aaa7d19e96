import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import tiekit as tk
from support.graphs import graphs, grid_edges, random_graph
from support.links import adjacency

FACTION = np.array([*range(1, 10), 11, 12, 13, 14, 17, 18, 20, 22]) - 1


class Definition:
    def __init__(self, g, without=None):
        self.peer = nx.from_numpy_array(adjacency(g) + adjacency(g).T > 0)
        self.peer.remove_edges_from([without] if without else [])
        self.d = nx.floyd_warshall_numpy(self.peer, weight=None)

    def ball(self, x, radius):
        return {v for v in self.peer if 0 < self.d[x, v] <= radius}

    def values(self, operator, members, x, y=None):
        d, pairs = self.d, list(itertools.combinations(members, 2))
        match operator:
            case "tie":
                return [d[a, b] == 1 for a, b in pairs]
            case "distance":
                return [d[a, b] for a, b in pairs if d[a, b] < np.inf]
            case "reach":
                return [min(d[x, v], d[x if y is None else y, v]) for v in members]
            case "degree":
                return [self.peer.degree[v] for v in members]
            case "brokerage":
                return [
                    np.mean([x in path for path in nx.all_shortest_paths(self.peer, *pair)])
                    for pair in pairs
                ]
        via = [min(d[a, x] + d[y, b], d[a, y] + d[x, b]) + 1 for a, b in pairs]
        return [hops <= d[pair] and hops < np.inf for hops, pair in zip(via, pairs, strict=True)]

    def aggregates(self, *arguments):
        values = np.array(self.values(*arguments) or [0], dtype=float)
        return {
            "sum": values.sum(),
            "mean": values.mean(),
            "max": values.max(),
            "min": values.min(),
        }


@given(graphs(max_nodes=9), st.sampled_from([None, None, 2]), st.randoms())
def test_node_features_equal_their_definitions(g, radius, random):
    check_node_features(g, {v for v in range(g.num_nodes) if random.random() < 0.6}, radius)


def check_node_features(g, positive, radius):
    table, truth = tk.features.nodes(g, positive, radius=radius), Definition(g)
    assert table.shape == (g.num_nodes, 64)
    far = "reachable" if radius is None else "radius 2"
    for x, (name, hops), only in itertools.product(
        range(g.num_nodes), [("neighbors", 1), (far, radius or 99)], ["", "positive "]
    ):
        members = truth.ball(x, hops) & positive if only else truth.ball(x, hops)
        for operator in ("tie", "distance", "reach", "brokerage"):
            for aggregate, value in truth.aggregates(operator, members, x).items():
                column = f"{aggregate} {operator} in {only}{name}"
                assert table[column][x] == pytest.approx(value), column


@pytest.mark.parametrize("count", [2, 3, 5, 30])
@pytest.mark.parametrize(
    "g", [random_graph(150, 260), random_graph(90, 500), tk.Graph.from_edges(grid_edges(7, 9))]
)
def test_the_shortcuts_for_whole_components_equal_a_wide_radius(g, count):
    for seed in range(3):
        positive = np.random.default_rng(seed).permutation(g.num_nodes)[:count]
        whole, wide = (tk.features.nodes(g, positive, radius=r, ratios=True) for r in (None, 999))
        np.testing.assert_allclose(whole, wide, atol=1e-9)


@settings(max_examples=25)
@given(graphs(min_nodes=2, max_nodes=8))
def test_pair_features_equal_their_definitions(g):
    pairs = [(0, 1), (g.num_nodes - 1, 0)]
    table = tk.features.pairs(g, pairs)
    for row, (x, y) in enumerate(pairs):
        truth = Definition(g, without=(x, y))
        for radius, operator in itertools.product(
            (1, 2), ("tie", "distance", "reach", "shortcut", "degree")
        ):
            first, second = (truth.ball(v, radius) - {x, y} for v in (x, y))
            shared, joint = (
                truth.aggregates(operator, s, x, y) for s in (first & second, first | second)
            )
            for name, top in shared.items():
                bottom = joint[name]
                forms = {
                    "shared": top,
                    "joint": bottom,
                    "shared/joint": bottom and top / bottom,
                    "joint-shared": bottom - top,
                }
                for form, value in forms.items():
                    assert table[f"{name} {operator} in {form} within {radius}"][
                        row
                    ] == pytest.approx(value)
        around = {"neighbors": 1, "nodes within 2": 2, "reachable": 99}
        for column in table.names[:126]:
            how, rest = column.split(" of ")
            aggregate, operator, _, name = rest.split(" ", 3)
            a, b = sorted(
                truth.aggregates(operator, truth.ball(v, around[name]), v)[aggregate]
                for v in (x, y)
            )
            ways = {
                "mean": (a + b) / 2,
                "gap": b - a,
                "product": a * b,
                "ratio": b and a / b,
                "larger": b,
                "smaller": a,
            }
            assert table[column][row] == pytest.approx(ways[how], abs=1e-9), column


@pytest.mark.parametrize("share", [0.15, 0.6, 1])
def test_the_shortcuts_for_leaves_equal_the_definitions(share, monkeypatch):
    monkeypatch.setattr("tiekit.base.steps.CELLS_AT_ONCE", 200)
    leaves = [(hub, 5 + leaf) for leaf, hub in enumerate([0, 0, 0, 0, 2, 2, 4, 4, 4])]
    g = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3), (3, 0), (3, 4), (14, 15), (14, 16), *leaves])
    chosen = np.random.default_rng(1).random(g.num_nodes) < share
    for radius in (None, 2):
        check_node_features(g, set(np.flatnonzero(chosen).tolist()), radius)


def test_a_star_of_many_leaves():
    n = 30_000
    g = tk.Graph.from_edges(np.column_stack([np.zeros(n, int), np.arange(1, n + 1)]))
    table = tk.features.nodes(g, np.arange(n + 1) % 2 == 1)
    assert table["sum brokerage in neighbors"][0] == n * (n - 1) / 2
    assert table["sum reach in positive reachable"][:3].tolist() == [n / 2, n - 2, n]


def test_karate_values():
    g = tk.datasets.karate()
    table = tk.features.nodes(g, FACTION)
    for name, expected in {
        "neighbors": [18, 222, 16, 85.083333],
        "reachable": [62, 1293, 58, 231.071429],
        "positive neighbors": [18, 192, 15, 72.416667],
    }.items():
        found = [table[f"sum {o} in {name}"][0] for o in ("tie", "distance", "reach", "brokerage")]
        assert found == pytest.approx(expected)
    table = tk.features.pairs(g, [(0, 33)])
    names = ("degree in shared", "tie in joint", "shortcut in joint")
    assert [table[f"sum {name} within 1"][0] for name in names] == [19, 38, 127]


def test_pipelines_take_positives_from_the_training_fold_only():
    club, rows = np.arange(200) // 100, np.random.default_rng(0).integers(0, 100, (1200, 2))
    g = tk.Graph.from_edges(
        np.vstack([rows[:600], rows[600:] + 100, rows[:60] + np.array([0, 100])])
    )
    pipeline = make_pipeline(
        tk.features.NodeFeatures(g, ratios=True), DecisionTreeClassifier(random_state=0)
    )
    assert cross_val_score(pipeline, g.labels, club, cv=3).mean() > 0.85
    pipeline.fit(g.labels[::2], club[::2])
    table = tk.features.nodes(g, g.labels[::2][club[::2] == max(club)], ratios=True)
    assert np.array_equal(pipeline[0].transform(g.labels), table)
    assert "positive" in table.importance(pipeline).labels[0]
    with pytest.raises(ValueError, match="positive="):
        tk.features.NodeFeatures(g).fit([0, 1], [1, 1])
    pairs = make_pipeline(
        tk.features.PairFeatures(tk.datasets.karate()), DecisionTreeClassifier(random_state=0)
    )
    assert pairs.fit([(0, 33), (11, 26)], [1, 0]).predict([(0, 33)]).tolist() == [1]


def test_the_joining_curve_of_the_karate_club():
    cases = tk.features.joining(tk.datasets.karate(), [range(4)], [FACTION])
    curve = cases.curve()
    assert curve.value.tolist() == [1, 2, 4]
    assert (curve.joined.tolist(), curve.cases.tolist()) == ([5, 5, 2], [11, 5, 2])
    assert cases.features["edges to fringe"][0] == 29
    assert cases.curve(friends=2).cases.tolist() == [5]
    assert 0.5 < cases.auc(folds=3, seed=0) <= 1


@given(graphs(min_nodes=6))
def test_joining_features_equal_their_definitions(g):
    groups = {"low": range(4), "even": range(0, g.num_nodes, 2)}
    cases, peer = tk.features.joining(g, groups, {"even": [1, 99]}), Definition(g).peer
    assert len(cases.nodes) == sum(len(nx.node_boundary(peer, m)) for m in groups.values())
    for group, node, joined, row in zip(
        cases.groups, cases.nodes, cases.joined, cases.features.values, strict=True
    ):
        inner = peer.subgraph(groups[group])
        friends = set(peer[node]) & set(inner)
        hops = [
            nx.shortest_path_length(inner, *p)
            for p in itertools.combinations(friends, 2)
            if nx.has_path(inner, *p)
        ]
        beyond = [
            d
            for d in nx.multi_source_dijkstra_path_length(inner, friends, weight=None).values()
            if d
        ]
        closed = sum(nx.triangles(inner).values()) / 3
        opened = sum(
            inner.subgraph(three).size() == 2 for three in itertools.combinations(inner, 3)
        )
        assert joined == ((group, node) == ("even", 1))
        assert row == pytest.approx(
            [
                *(len(friends), hops.count(1), nx.density(inner.subgraph(friends)), len(hops)),
                *(np.mean(hops or [0]), len(beyond), np.mean(beyond or [0]), len(inner)),
                *(len(nx.node_boundary(peer, inner)), nx.cut_size(peer, inner), inner.size()),
                *(opened, closed, opened and closed / opened),
            ]
        )
