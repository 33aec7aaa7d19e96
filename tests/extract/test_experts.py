import networkx as nx
import pytest

import tiekit as tk

experts = tk.extract.experts
PAPERS = ["graph mining graph", "graph theory", "text mining"]
PEOPLE = ["X", ["X", "Y"], "Z"]
SCORES = {"X": 131 / 206, "Y": 39 / 206, "Z": 36 / 206}


def scores(found):
    return dict(zip(found.labels, found.scores, strict=True))


def test_three_papers():
    assert scores(experts(PAPERS, "Graph zebra", people=PEOPLE)) == pytest.approx(SCORES)
    assert len(experts(PAPERS, "zebra", people=PEOPLE)) == 0


def test_a_long_query_does_not_underflow():
    assert experts(PAPERS, "text " * 5000, people=PEOPLE).labels.tolist() == ["Z"]


def test_mentions_count_the_nearest_hundred():
    pages = ["Bo on graphs and much else besides"] * 60 + ["Ana, graphs"] * 60 + ["Cy cooks"]
    found = experts(pages, "graphs", names=["Ana", "Bo", "Cy"], method="mentions", evidence=2)
    assert scores(found) == {"Ana": 0.6, "Bo": 0.4}
    assert found.evidence.tolist() == [(60, 61), (0, 1)]


def test_spread_matches_networkx():
    arcs = [("X", "Y", 1), ("X", "W", 3), ("W", "Y", 1)]
    g = tk.Graph.from_edges([a[:2] for a in arcs], weight=[a[2] for a in arcs], directed=True)
    peer = nx.DiGraph()
    peer.add_weighted_edges_from(arcs)
    peer.add_node("Z")
    expected = nx.pagerank(peer, 0.5, SCORES, tol=1e-12)
    assert scores(experts(PAPERS, "graph", people=PEOPLE, graph=g)) == pytest.approx(expected)


@pytest.mark.parametrize(
    "bad",
    [{"method": "votes"}, {"smoothing": 0}, {"people": None}, {"people": ["X"]}, {"evidence": -1}],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        experts(PAPERS, "graph", **{"people": PEOPLE} | bad)


def test_steps_of_sorting_change_nothing(monkeypatch):
    texts = [f"w{k % 7} w{k % 5} w{k}" for k in range(20)]
    whole = tk.extract.experts(texts, "w1 w3", people=[k % 9 for k in range(20)])
    monkeypatch.setattr("tiekit.extract.words._STEP", 4)
    assert tk.extract.words.count_terms(texts).vocabulary.tolist() == sorted(
        set(" ".join(texts).split())
    )
    stepped = tk.extract.experts(texts, "w1 w3", people=[k % 9 for k in range(20)])
    assert stepped.evidence.tolist() == whole.evidence.tolist()
