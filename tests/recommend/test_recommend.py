import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import tiekit as tk
from support.graphs import random_graph, to_networkx

VALUES = {
    "l1": 0.025,
    "L2": 0.353553,
    "mi1": 0.066096,
    "mi2": 0.110267,
    "idf": 0.830482,
    "log_odds": -1.584963,
}


@pytest.mark.parametrize("method", VALUES)
def test_community_similarity(method):
    groups = {"base": range(20), "other": range(15, 25), "empty": []}
    found = tk.recommend.similarity(
        groups, [("base", "other"), ("empty", "base")], method, users=100
    )
    assert found[0] == pytest.approx(VALUES[method], abs=1e-6)
    assert not np.isnan(found[1])

    g = tk.datasets.davis_women()
    events = g.labels[g.node_data["side"] == 1]
    best = tk.recommend.related(g, method, 3)
    for event in events:
        pairs = np.array([(event, other) for other in events if other != event])
        overlapping = pairs[tk.recommend.similarity(g, pairs) > 0]
        expected = np.sort(tk.recommend.similarity(g, overlapping, method))[::-1][:3]
        assert np.array_equal(best.scores[best.pairs[:, 0] == event], expected)


def by_definition(peer, ratings, user, item, most):
    own = {i: r for (u, i), r in ratings.items() if u == user}
    hops = nx.single_source_shortest_path_length(peer, user, 2) if user in peer else {}
    voices = []
    for rater in sorted(u for u, i in ratings if i == item and u != user):
        theirs = {i: r for (u, i), r in ratings.items() if u == rater}
        x, y = ([mine[i] for i in own if i in theirs] for mine in (own, theirs))
        agreement = max(np.corrcoef(x, y)[0, 1], 0) if len(set(x)) > 1 < len(set(y)) else 0
        trust = 0.3 / hops.get(rater, np.inf) + 0.7 * agreement
        voices += [(trust, theirs[item] - (np.mean([*theirs.values()]) if own else 0))] * int(
            trust > 0
        )
    voices = sorted(voices, key=lambda voice: -round(voice[0], 9))[:most]
    heard = voices and sum(t * r for t, r in voices) / sum(t for t, _ in voices)
    if own:
        return np.mean([*own.values()]) + (heard or 0)
    return heard or np.mean(
        [r for (_, i), r in ratings.items() if i == item] or [*ratings.values()]
    )


@pytest.mark.parametrize("directed", [False, True])
def test_predictions_equal_the_definition(directed):
    g, rng = random_graph(14, 16, directed=directed), np.random.default_rng(0)
    rows = list(
        zip(
            rng.integers(3, 16, 90).tolist(),
            rng.integers(0, 9, 90).tolist(),
            rng.uniform(1, 5, 90),
            strict=True,
        )
    )
    ratings = {(user, item): value for user, item, value in rows}
    pairs = list(itertools.product(range(16), range(10)))
    expected = [by_definition(to_networkx(g), ratings, *pair, 4) for pair in pairs]
    found = tk.recommend.social(g, pd.DataFrame(rows), share=0.3, neighbors=4).predict(pairs)
    assert found == pytest.approx(np.clip(expected, min(ratings.values()), max(ratings.values())))


def test_holdings_without_values():
    g = tk.Graph.from_edges([("me", "a"), ("a", "b"), ("b", "c")])
    model = tk.recommend.social(
        g, [("a", "x"), ("b", "x"), ("b", "y"), ("c", "z"), ("me", "w"), ("a", "w")]
    )
    assert model.top("me") == [("x", 1.5), ("y", 0.5)]
    with pytest.raises(KeyError, match="nobody"):
        model.top("nobody")
    with pytest.raises(ValueError, match="rating 0 is incomplete"):
        tk.recommend.social(g, [("a", "x", np.nan)])


def test_overlaps_equal_those_of_sets_in_any_batches(monkeypatch):
    rng = np.random.default_rng(0)
    groups = [rng.integers(0, 300, size).tolist() for size in [900, 0, *range(1, 30)]]
    pairs = list(itertools.product(range(len(groups)), repeat=2))
    sets = list(map(set, groups))
    expected = [len(sets[a] & sets[b]) / (len(sets[a]) * len(sets[b]) or 1) for a, b in pairs]
    assert tk.recommend.similarity(groups, pairs, "l1").tolist() == expected
    whole = list(tk.recommend.related(groups))
    monkeypatch.setattr("tiekit.recommend.communities.CELLS_AT_ONCE", 20)
    assert list(tk.recommend.related(groups)) == whole
    with pytest.raises(ValueError, match=r"group 2 .* missing"):
        tk.recommend.related([[1, 2], [], [None, 3]])
