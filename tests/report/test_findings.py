import collections
import json

import networkx as nx
import numpy as np
import pytest

import tiekit as tk
from support.data import data_path
from support.graphs import random_graph
from tiekit.report import measures, view


def findings(g, **options):
    return json.loads(json.dumps(tk.report.build(g, **options).findings, allow_nan=False))


def scores(found):
    return {score["key"]: score["values"] for score in found["view"]["scores"]}


def test_karate_against_networkx():
    found, peer = findings(tk.datasets.karate()), nx.Graph(nx.karate_club_graph().edges)
    for key, expected in [
        ("degree", dict(peer.degree)),
        ("betweenness", nx.betweenness_centrality(peer)),
        ("pagerank", nx.pagerank(peer, tol=1e-12)),
    ]:
        assert scores(found)[key] == pytest.approx([expected[v] for v in range(34)], rel=1e-5)
    groups = [np.flatnonzero(np.equal(found["view"]["community"], k)) for k in (1, 2, 3, 4)]
    assert found["communities"]["inside"] == [peer.subgraph(nodes).size() for nodes in groups]
    assert found["communities"]["outside"] == [nx.cut_size(peer, nodes) for nodes in groups]
    best = sorted((score for *_, score in nx.adamic_adar_index(peer)), reverse=True)
    assert found["new_ties"]["score"] == pytest.approx(best[:50])
    cards = {card["name"]: card["value"] for card in found["headlines"]}
    assert (cards["Steps between nodes"], cards["Closed triangles"]) == ("2.4", "26%")


def test_enemies_are_neither_a_community_nor_a_new_tie():
    ties = [("a", "b"), ("b", "c"), ("a", "c"), ("c", "d"), ("d", "e")]
    found = findings(tk.Graph.from_edges(ties, weight=[1, 1, -5, 1, -1]))
    new = found["new_ties"]
    assert list(zip(new["source"], new["target"], strict=True)) == [("b", "d")]
    assert found["view"]["community"][-1] == 0
    assert "2 negative ties" in " ".join(found["read"])


def test_unusable_weights_are_named_and_ignored():
    g = tk.Graph.from_edges([(0, 1), (1, 2)]).with_edge_data(weight=[1, np.nan])
    assert "weights are ignored, because the edge 1 - 2" in " ".join(findings(g)["read"])
    with pytest.raises(ValueError, match="1 - 2"):
        tk.report.build(g, weight="weight")


def test_two_modes():
    found = findings(tk.datasets.davis_women())
    assert found["headlines"][1]["meaning"].startswith(f"{89 / (18 * 14):.0%}")
    assert found["new_ties"]["title"] == "Most alike pairs"


def test_ids_keep_every_digit_and_gain_their_names():
    g = tk.Graph.from_edges([(2**62 + 1, 7)]).with_node_data(name=["Ana", None])
    assert f'"labels":["Ana (7)","{2**62 + 1}"]' in tk.report.build(g).to_html()


@pytest.mark.parametrize("whole_layout", [10, 1000])
def test_what_is_left_out_is_said(monkeypatch, whole_layout):
    monkeypatch.setattr(view, "MAX_NODES", 100)
    monkeypatch.setattr(view, "MAX_TIES", 50)
    monkeypatch.setattr(view, "_WHOLE_LAYOUT_NODES", whole_layout)
    monkeypatch.setattr(measures, "BETWEENNESS_WORK", 1)
    g = random_graph(400, 3000)
    shown = findings(g)["view"]
    assert (len(shown["x"]), len(shown["source"])) == (100, 50)
    assert "100 of the 400 nodes" in shown["notes"][0]
    assert "random sample of 50" in " ".join(shown["notes"])
    assert "Estimated from 100" in shown["scores"][-2]["meaning"]
    labels, peer = shown["labels"], g.to_networkx()
    assert g.top(tk.pagerank(g), 1).labels[0] in labels
    ties = zip(shown["source"], shown["target"], strict=True)
    assert all(peer.has_edge(labels[u], labels[v]) for u, v in ties)


def test_the_enron_log_by_month_without_its_false_dates():
    g = tk.read(data_path("tasks/enron/enron-log.csv.gz"))
    found, rows = findings(g)["timeline"], g.to_pandas(rows=True)
    assert "174 rows" in found["notes"][1]
    rows = rows[rows.time > "1990"].sort_values("time")
    for key, table in [("rows", rows), ("new_ties", rows.drop_duplicates(["source", "target"]))]:
        expected = collections.Counter(table.time.dt.strftime("%Y-%m"))
        assert found[key] == [expected[month] for month in found["start"]]
        assert sum(found[key]) == len(table)


@pytest.mark.parametrize(
    ("times", "first", "count"),
    [
        ([1999, 2001, 2004], "1999", 6),
        ([5, 5, 5], "5", 1),
        ([0.1, 0.3, 5.0], "0.1", 50),
        ([-300, 0, 300], "-300", 61),
        (np.array([1_600_000_000, 1_600_003_600, 1_600_007_200], np.int32), "2020-09-13 12:00", 3),
        (["2001", "2002", "2003"], "2001", 3),
        (["2001-02-03"] * 3, "2001-02-03", 1),
    ],
)
def test_periods_suit_the_times(times, first, count):
    found = findings(tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)], time=times))["timeline"]
    assert (found["start"][0], len(found["start"]), sum(found["rows"])) == (first, count, 3)
