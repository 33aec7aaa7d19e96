import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph

import tiekit as tk
from support.data import graphalytics_graph, graphalytics_output, real_graph
from support.graphs import graphs, in_order, random_graph, to_igraph, to_networkx
from support.structure import as_sets, simple


@given(graphs(directed=True))
def test_components_match_networkx(g):
    peer = to_networkx(g)
    assert as_sets(tk.components(g)) == as_sets(nx.weakly_connected_components(peer))
    assert as_sets(tk.components(g, strong=True)) == as_sets(nx.strongly_connected_components(peer))


@pytest.mark.parametrize("strong", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_large_components_match_igraph(directed, strong):
    for g in (
        random_graph(3000, 30_000, directed=directed),
        random_graph(20_000, 25_000, directed=directed),
        real_graph("graphs/p2p-Gnutella08.txt.gz", directed),
    ):
        theirs = to_igraph(g).connected_components("strong" if strong else "weak")
        assert [group.tolist() for group in tk.components(g, strong=strong)] == [
            g.labels[group].tolist() for group in sorted(theirs)
        ]


def test_a_long_cycle_needs_no_stack():
    nodes = np.arange(500_000)
    g = tk.Graph.from_edges(np.column_stack([nodes, np.roll(nodes, 1)]), directed=True)
    assert len(tk.components(g, strong=True)) == 1


@pytest.mark.parametrize(
    ("source", "expected", "directed"),
    [
        ("wcc/dir-input", "wcc/dir-output", True),
        ("wcc/undir-input", "wcc/undir-output", False),
        ("example/example-directed", "example/example-directed-WCC", True),
        ("example/example-undirected", "example/example-undirected-WCC", False),
    ],
)
def test_graphalytics_components(source, expected, directed):
    g = graphalytics_graph(source, directed)
    theirs, ours = graphalytics_output(expected, g), tk.components(g).membership
    assert ((ours[:, None] == ours) == (theirs[:, None] == theirs)).all()


@given(graphs(weights=st.integers(-5, 9)), st.sampled_from(["all", "in", "out"]))
def test_degree_and_strength_match_networkx(g, direction):
    peer = to_networkx(g)
    view = getattr(peer, f"{direction}_degree" if g.directed and direction != "all" else "degree")
    assert tk.degree(g, direction=direction).tolist() == in_order(view).tolist()
    assert tk.strength(g, direction=direction).tolist() == in_order(view(weight="weight")).tolist()


@given(graphs(min_nodes=1))
def test_in_and_out_components_match_networkx(g):
    peer = to_networkx(g)
    assert tk.out_component(g, 0).tolist() == sorted({0} | nx.descendants(peer, 0))
    assert tk.in_component(g, 0).tolist() == sorted({0} | nx.ancestors(peer, 0))


def test_few_and_many_reached_nodes_match_networkx():
    g = random_graph(3000, 3500, directed=True)
    peer, sizes = to_networkx(g), set()
    for v in range(150):
        theirs = sorted({v} | nx.descendants(peer, v))
        assert tk.out_component(g, [v, v]).tolist() == theirs
        near = tk.ego_network(g, v, radius=2, direction="out")
        assert near.labels.tolist() == sorted(nx.single_source_shortest_path_length(peer, v, 2))
        sizes.add(len(theirs))
    assert 2 in sizes
    assert max(sizes) > 100


def test_every_part_of_the_bow_tie():
    arcs = ["ab", "bc", "cb", "cd", "ae", "ed", "af", "gd", "hf", "xy"]
    found = tk.bow_tie(tk.Graph.from_edges(map(tuple, arcs), directed=True))
    assert found.part.tolist() == [
        *("in", "core", "core", "out", "tubes"),
        *["tendrils"] * 3,
        *["disconnected"] * 2,
    ]
    assert list(found.sizes.values()) == [2, 1, 1, 1, 3, 2]


@given(graphs(min_nodes=1, max_nodes=30), st.integers(1, 3))
def test_bow_tie_matches_the_definition(g, step):
    g = g.filter_edges(np.arange(g.num_edges) % step == 0)
    peer = to_networkx(g).to_directed()

    def reached(graph, nodes):
        return set(nodes).union(*(nx.descendants(graph, v) for v in nodes))

    core = max(sorted(nx.strongly_connected_components(peer), key=min), key=len)
    upstream, downstream = reached(peer.reverse(), core), reached(peer, core)
    nested = {
        "core": core,
        "in": upstream,
        "out": downstream,
        "tubes": reached(peer, upstream) & reached(peer.reverse(), downstream),
        "tendrils": reached(peer.to_undirected(), core),
        "disconnected": peer,
    }
    theirs = [next(part for part, nodes in nested.items() if v in nodes) for v in peer]
    assert tk.bow_tie(g).part.tolist() == theirs


@pytest.mark.parametrize("directed", [False, True])
def test_a_search_on_several_threads_matches_scipy(directed):
    g = random_graph(40_000, 400_000, directed=directed)
    for source in 0, 1, 2, int(tk.degree(g).argmax()):
        theirs = csgraph.shortest_path(g.to_scipy(), unweighted=True, indices=source)
        assert np.array_equal(tk.distances(g, source, threads=3), theirs)


@given(graphs())
def test_blocks_match_networkx(g):
    peer = simple(g)
    assert set(map(frozenset, tk.bridges(g).tolist())) == set(map(frozenset, nx.bridges(peer)))
    assert tk.articulation_points(g).tolist() == sorted(nx.articulation_points(peer))
    assert sorted(tk.biconnected_components(g)) == as_sets(nx.biconnected_components(peer))


def test_real_blocks_match_igraph():
    g = real_graph("graphs/ca-GrQc.txt.gz")
    peer = to_igraph(g)
    assert tk.bridges(g).tolist() == g.labels[g.edges[sorted(peer.bridges())]].tolist()
    assert tk.articulation_points(g).tolist() == sorted(g.labels[peer.articulation_points()])
    theirs = as_sets(g.labels[block] for block in peer.simplify().biconnected_components())
    assert sorted(tk.biconnected_components(g)) == theirs


@pytest.mark.parametrize("edges", [2500, 4000, 13_000, 30_000])
def test_the_first_search_upstream_matches_networkx(edges):
    peer = to_networkx(random_graph(3000, edges, directed=True))
    for goals in [0], [1], [2, 2999, 2], range(0, 3000, 300):
        # A fresh graph has no transpose to search.
        g = random_graph(3000, edges, directed=True)
        theirs = set(goals).union(*(nx.ancestors(peer, v) for v in goals))
        assert tk.in_component(g, goals).tolist() == sorted(theirs)


@pytest.mark.parametrize("seed", range(5))
def test_searching_upstream_among_isolates_matches_networkx(seed):
    rng, n = np.random.default_rng(seed), 100_000
    edges = rng.choice(rng.integers(n, size=40), size=(50, 2))
    peer = nx.DiGraph(edges.tolist())
    for goal in peer:
        g = tk.Graph.from_edges(edges, num_nodes=n, directed=True)
        np.ones(n + 64, dtype=np.uint8)  # Leaves dirty memory for the search to find.
        assert tk.in_component(g, [goal]).tolist() == sorted({goal} | nx.ancestors(peer, goal))


def test_strong_components_with_long_rows_match_networkx():
    rng = np.random.default_rng(0)
    layer = rng.integers(0, 60, 300)
    arcs = np.argwhere((layer[:, None] <= layer) & (rng.random((300, 300)) < 0.4))
    g = tk.Graph.from_edges(arcs, directed=True, num_nodes=310)
    found = tk.components(g, strong=True)
    expected = set(map(frozenset, nx.strongly_connected_components(g.to_networkx())))
    assert g.num_edges > 40 * g.num_nodes
    assert 60 < len(expected) < 300
    assert {frozenset(group.tolist()) for group in found.groups} == expected


def test_searching_upstream_follows_a_chain_in_any_order_of_its_nodes():
    for chain in itertools.permutations(range(6)):
        g = tk.Graph.from_edges(list(itertools.pairwise(chain)), num_nodes=7, directed=True)
        assert tk.in_component(g, chain[4]).tolist() == sorted(chain[:5])
