import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, in_order, random_graph, to_networkx
from support.structure import as_sets, loop_free, simple_igraph

DIRECTIONS = st.sampled_from(["in", "out", "all"])


def facing(peer, direction):
    if not peer.is_directed() or direction == "out":
        return peer
    return peer.reverse() if direction == "in" else peer.to_undirected()


@given(graphs(min_nodes=1, weights=st.just(1)), DIRECTIONS, st.integers(0, 2), st.booleans())
def test_ego_networks_match_networkx(g, direction, radius, center):
    theirs = sorted(nx.ego_graph(facing(to_networkx(g), direction), 0, radius, center))
    options = {"direction": direction, "center": center}
    assert tk.ego_network(g, 0, radius=radius, **options).labels.tolist() == theirs
    halves = np.full(g.num_edges, 0.5)
    assert (
        tk.ego_network(g, 0, radius=radius / 2, distance=halves, **options).labels.tolist()
        == theirs
    )


def check_ego_measures(g, egos, direction):
    ours, peer = tk.ego_measures(g, egos, direction=direction), loop_free(g)
    for row, ego in enumerate(egos):
        alters = peer.subgraph(facing(peer, direction)[ego]).copy()
        network = peer.subgraph([ego, *alters]).copy()
        theirs = [
            *(ego, len(alters), alters.size(), nx.density(alters)),
            nx.number_connected_components(alters.to_undirected()),
            math.comb(len(alters), 2) - alters.to_undirected().size(),
            nx.betweenness_centrality(network, normalized=False)[ego],
        ]
        assert_allclose([column[row] for column in ours.columns().values()], theirs)


@given(graphs(), DIRECTIONS)
def test_ego_measures_match_networkx(g, direction):
    check_ego_measures(g, range(g.num_nodes), direction)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("rows", [900, 5000])
def test_ego_measures_of_hubs(directed, rows):
    g = random_graph(110, rows, directed=directed)
    check_ego_measures(g, [int(tk.degree(g).argmax())], "all")


@given(graphs(min_nodes=1, weights=st.integers(1, 5)), st.sampled_from([None, "weight"]))
def test_holes_match_networkx(g, weight):
    peer = loop_free(g)
    with np.errstate(all="ignore"):
        assert_allclose(
            tk.constraint(g, weight=weight), in_order(nx.constraint(peer, weight=weight))
        )
    # Unless given the nodes, NetworkX scales each tie by the wrong end's strongest.
    theirs = in_order(nx.effective_size(peer, list(peer), weight))
    sends = in_order({v: len(peer[v]) > 0 for v in peer})
    assert_allclose(tk.effective_size(g, weight=weight)[sends], theirs[sends])


@given(graphs(min_nodes=1, weights=st.integers(0, 3)))
def test_ego_only_is_the_measure_within_the_ego_network(g):
    ours = tk.structural_holes(g, weight="weight", ego_only=True)
    network = tk.ego_network(g.filter_edges(g.edge_data["weight"] > 0), 0)
    for name, column in tk.structural_holes(network, weight="weight").columns().items():
        assert_allclose(getattr(ours, name)[0], column[0], atol=1e-12)


@pytest.mark.parametrize("directed", [False, True])
def test_many_small_ego_networks_keep_their_rows_in_order(directed):
    rng = np.random.default_rng(0)
    rows = rng.permutation([(u, (u + step) % 500) for u in range(500) for step in (0, 1, 2)])
    g = tk.Graph.from_edges(rows, directed=directed)
    for ego in range(40):
        near = (np.abs((rows - ego + 250) % 500 - 250) <= 2).all(axis=1)
        found = tk.ego_network(g, ego)
        assert found.labels[found.edges].tolist() == rows[near].tolist()


def test_holes_in_real_graphs():
    holes = tk.structural_holes(tk.datasets.karate())
    assert_allclose(holes.efficiency[[0, 33]], [13.75 / 16, 15.235294 / 17], atol=1e-6)
    assert_allclose(holes.hierarchy[[0, 33, 11]], [0.087545, 0.241609, 1], atol=1e-6)
    g = real_graph("graphs/ca-GrQc.txt.gz")
    assert_allclose(tk.constraint(g), simple_igraph(g).constraint())


def compared(x, y, measure):
    if measure in ("euclidean", "hamming"):
        return np.linalg.norm(x - y) if measure == "euclidean" else (x != y).sum()
    if measure == "correlation":
        return np.corrcoef(x, y)[0, 1] if len(set(x)) > 1 and len(set(y)) > 1 else math.nan
    return x @ y / np.sqrt((x @ x) * (y @ y)) if x.any() and y.any() else math.nan


@given(
    graphs(max_nodes=6, weights=st.sampled_from([-1, 0, 0.1, 2])),
    st.sampled_from(["euclidean", "hamming", "correlation", "cosine"]),
    st.sampled_from([None, "weight"]),
)
def test_equivalence_matches_the_definition(g, measure, weight):
    n, a = g.num_nodes, g.to_scipy(weight).toarray()
    theirs, same = np.empty((n, n)), np.empty((n, n), dtype=bool)
    for i, j in itertools.product(range(n), repeat=2):
        third = [k for k in range(n) if k not in (i, j)]
        x, y = (np.concatenate([a[v, third], a[third, v]][: 1 + g.directed]) for v in (i, j))
        theirs[i, j], same[i, j] = compared(x, y, measure), (x == y).all() and a[i, j] == a[j, i]
    ours = tk.structural_equivalence(g, measure=measure, weight=weight)
    assert_allclose(ours, theirs, atol=1e-12)
    pairs = np.indices((n, n)).reshape(2, -1).T
    assert_array_equal(
        tk.structural_equivalence(g, pairs, measure=measure, weight=weight), ours.ravel()
    )
    classes = tk.equivalence_classes(g, weight=weight).membership
    assert ((classes[:, None] == classes) == same).all()


def test_further_relations_are_aligned_by_label():
    friends = tk.Graph.from_edges([("a", "x"), ("b", "x"), ("c", "x")])
    advice = tk.Graph.from_edges([("x", "c"), ("b", "x"), ("a", "x")], directed=True)
    classes = tk.equivalence_classes(friends, relations=[advice])
    assert [c.tolist() for c in classes] == [["a", "b"], ["x"], ["c"]]
    differing = tk.structural_equivalence(
        friends, [("a", "c")], measure="hamming", relations=[advice]
    )
    assert differing.tolist() == [2]
    with pytest.raises(ValueError, match="same 4 nodes"):
        tk.equivalence_classes(friends, relations=[advice.subgraph(["a"])])


def test_equivalence_check_values():
    g = tk.datasets.karate()
    assert_allclose(
        tk.structural_equivalence(g, [(0, 1)], measure="correlation"), 0.470016, atol=1e-6
    )
    assert as_sets(c for c in tk.equivalence_classes(g) if len(c) > 1)[1] == [17, 21]
    with pytest.raises(MemoryError, match="pairs="):
        tk.structural_equivalence(tk.Graph.from_edges([], num_nodes=2_000_000))
