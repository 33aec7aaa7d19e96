import networkx as nx
import pytest

import tiekit as tk
from support.graphs import grid_edges, random_graph, to_igraph
from tiekit.overview import summary


@pytest.mark.parametrize("directed", [False, True])
def test_describe_matches_igraph(directed):
    g = random_graph(200, 400, directed=directed)
    peer = to_igraph(g).simplify()
    linked = peer.as_undirected()
    expected = {
        "nodes": 200,
        "edges": g.num_edges,
        "self-loops": g.num_edges - peer.ecount(),
        "repeated rows": 400 - g.num_edges,
        "density": peer.density(),
        "mean degree": 2 * peer.ecount() / 200,
        "largest degree": peer.maxdegree(),
        "isolates": peer.degree().count(0),
        "components": len(linked.components()),
        "largest component": max(linked.components().sizes()),
        "mean clustering": linked.transitivity_avglocal_undirected("zero"),
        "transitivity": linked.transitivity_undirected(),
        "degree assortativity": linked.assortativity_degree(),
        "deepest core": max(linked.coreness()),
        "mean distance": peer.average_path_length(),
        "diameter": peer.diameter(),
    }
    if directed:
        expected |= {"strong components": len(peer.components()), "reciprocity": peer.reciprocity()}
    figures = dict(tk.describe(g))
    assert {name: figures[name] for name in expected} == pytest.approx(expected)


def test_describe_says_what_it_estimated(monkeypatch):
    g = tk.Graph.from_edges(grid_edges(40, 50))
    assert "sources" not in repr(tk.describe(g))
    monkeypatch.setattr(summary, "_EXACT_UP_TO", 0)
    figures = tk.describe(g)
    assert figures["mean distance"] == pytest.approx(30, rel=0.02)
    assert figures["diameter"] == 88
    assert "from 1,024 sources" in repr(figures)
    with pytest.raises(KeyError, match="there are: nodes"):
        figures["size"]


@pytest.mark.parametrize(
    ("make", "kind"),
    [
        (lambda: nx.barabasi_albert_graph(3000, 2, seed=0), "scale-free"),
        (lambda: nx.watts_strogatz_graph(1000, 10, 0.1, seed=0), "small-world"),
        (lambda: nx.watts_strogatz_graph(1000, 10, 0), "regular"),
        (lambda: nx.Graph(grid_edges(30, 30).tolist()), "regular"),
        (lambda: nx.gnm_random_graph(1000, 5000, seed=0), "random"),
        (lambda: nx.gnm_random_graph(100, 2000, seed=0), "random"),
        (lambda: nx.star_graph(100), "none of these"),
    ],
)
def test_models_are_recognised(make, kind):
    assert tk.network_type(tk.Graph.from_edges(list(make().edges))).kind == kind
