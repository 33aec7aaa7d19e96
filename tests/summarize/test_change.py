import math

import networkx as nx
import numpy as np
import pytest
import scipy.stats

import tiekit as tk
from support.extract import enron

sm = tk.summarize


def test_enron_in_two_octobers():
    change = sm.compare_periods(enron(), ("2000-10", "2000-11"), ("2001-10", "2001-11"))
    expected = {
        "messages": (818, 1912),
        "nodes": (106, 138),
        "edges": (274, 580),
        "components": (2, 1),
        "density": (0.049236, 0.061356),
        "centralization": (0.202198, 0.404358),
    }
    for name, pair in expected.items():
        assert change.figures[name] == pytest.approx(pair, abs=1e-6)
    assert change.singular_values[:, 0] == pytest.approx([9.561984, 14.445097], abs=1e-6)
    assert (len(change.edges_kept), change.top_overlap) == (80, 3)
    assert (change.jaccard, change.likeness) == pytest.approx((0.103359, 0.140569), abs=1e-6)


def test_graphs_are_matched_by_label():
    peers = [nx.relabel_nodes(nx.gnm_random_graph(20 + s, 50, seed=s), str) for s in (0, 3)]
    a, b = (tk.Graph.from_edges(list(peer.edges)) for peer in peers)
    change = sm.compare_graphs(a, b, centrality=tk.closeness, top=1)
    assert change.figures["clustering"] == pytest.approx([nx.average_clustering(p) for p in peers])
    assert change.figures["mean_distance"] == pytest.approx(
        [nx.average_shortest_path_length(p) for p in peers]
    )
    before, after = (nx.closeness_centrality(peer) for peer in peers)
    both = [[round(scores[v], 12) for v in before] for scores in (before, after)]
    assert change.spearman == pytest.approx(scipy.stats.spearmanr(*both).statistic)
    assert change.movers.values[0] == pytest.approx(max(after[v] for v in change.nodes_gained))
    assert set(map(frozenset, change.edges_lost)) == {
        frozenset(e) for e in peers[0].edges if not peers[1].has_edge(*e)
    }
    assert sm.compare_graphs(a, a).likeness == pytest.approx(1)


def test_an_empty_period_gives_nan():
    change = sm.compare_periods(tk.Graph.from_edges([(0, 1)], time=[5]), (0, 1), (1, 9))
    assert change.figures["edges"] == (0, 1)
    undefined = [
        change.figures["density"][0],
        change.figures["centralization"][1],
        change.spearman,
        change.likeness,
    ]
    assert all(map(math.isnan, undefined))


def test_growth_matches_networkx():
    rng = np.random.default_rng(0)
    edges, days = (
        rng.integers(0, 40, (150, 2)),
        np.datetime64("2024-01-10") + rng.integers(0, 70, 150),
    )
    grown = sm.growth(tk.Graph.from_edges(edges, time=days, directed=True), "month")
    assert [str(end)[:10] for end in grown.end] == ["2024-02-01", "2024-03-01", "2024-04-01"]
    for at, end in enumerate(grown.end):
        peer = nx.Graph([(u, v) for u, v in edges[days < end].tolist() if u != v])
        hops = [d for _, row in nx.all_pairs_shortest_path_length(peer) for d in row.values() if d]
        assert (grown.nodes[at], grown.edges[at]) == (len(peer), peer.size())
        assert grown.clustering[at] == pytest.approx(nx.average_clustering(peer))
        assert grown.mean_distance[at] == pytest.approx(np.mean(hops))
        assert grown.largest_share[at] == max(map(len, nx.connected_components(peer))) / len(peer)


def test_attachment_slopes():
    n = 5000
    preferential = np.array(nx.barabasi_albert_graph(n, 3, seed=0).edges)
    newcomers = np.repeat(np.arange(1, n), 3)
    uniform = np.column_stack([newcomers, np.random.default_rng(0).integers(0, newcomers)])
    for edges, slope in ((preferential, 1), (uniform, 0)):
        grown = sm.growth(tk.Graph.from_edges(edges, time=edges.max(axis=1)), sources=1)
        assert grown.slope == pytest.approx(slope, abs=0.08)
        assert (len(grown.end), grown.nodes[-1]) == (10, n)


def test_stray_times_make_one_period_at_each_end():
    days = np.datetime64("2001-01-10") + np.arange(300) % 70
    days[:2], days[-1] = np.datetime64("1979-12-31"), np.datetime64("2044-05-05")
    g = tk.Graph.from_edges(np.arange(300)[:, None] + [0, 1], time=days)
    grown = sm.growth(g, "month")
    ends = ["2001-01", "2001-02", "2001-03", "2001-04", "2044-06"]
    assert [str(end)[:7] for end in grown.end] == ends
    assert grown.edges.tolist() == [(days < end).sum() for end in grown.end]
    by_default = sm.growth(g).edges
    assert (len(by_default), by_default[0], by_default[-1]) == (12, 2, 300)
    assert (np.diff(by_default) > 0).all()


@pytest.mark.parametrize("ticks", [1, 10**3, 10**9])
def test_calendar_periods_of_unix_times_in_any_unit(ticks):
    seconds = np.array(["2024-01-31", "2024-02-01", "2024-03-01"], "M8[s]").astype(np.int64)
    grown = sm.growth(tk.Graph.from_edges([(0, 1), (1, 2)], time=seconds[:2] * ticks), "month")
    assert grown.end.tolist() == (seconds[1:] * ticks).tolist()
