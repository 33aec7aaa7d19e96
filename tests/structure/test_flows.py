import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, grid_edges, random_graph, to_igraph
from support.structure import as_sets, gml_graph, loop_free, simple_igraph

CAPACITIES = st.sampled_from([0, 0.1, 0.2, 0.3, 1, 2.5, 1e9])


def check_flow(g, s, t):
    found, capacity = tk.maximum_flow(g, g.labels[s], g.labels[t]), g.edge_data["weight"]
    assert found.value == pytest.approx(
        to_igraph(g).maxflow_value(s, t, capacity.tolist()), abs=1e-5
    )
    assert (np.abs(found.flow) <= capacity).all()
    assert not g.directed or (found.flow >= 0).all()
    sent, received = (np.bincount(end, found.flow, g.num_nodes) for end in g.edges.T)
    expected = np.zeros(g.num_nodes)
    expected[[s, t]] = found.value, -found.value
    assert_allclose(sent - received, expected, atol=1e-5)
    cut = tk.minimum_cut(g, g.labels[s], g.labels[t])
    assert g.labels[s] in cut.source_side
    assert g.labels[t] in cut.target_side
    check_cut(g, cut, found.value)


def check_cut(g, cut, value):
    first, second = np.isin(g.labels, cut.source_side)[g.edges].T
    crossing = first > second if g.directed else first != second
    assert 0 < len(cut.source_side) == g.num_nodes - len(cut.target_side) < g.num_nodes
    assert cut.edges.tolist() == g.labels[g.edges[crossing]].tolist()
    assert cut.value == pytest.approx(value)
    assert g.edge_data["weight"][crossing].sum() == pytest.approx(value)


@given(graphs(min_nodes=2, weights=CAPACITIES))
def test_flows_are_feasible_and_as_large_as_igraphs(g):
    check_flow(g, 0, 1)


@pytest.mark.parametrize("directed", [False, True])
def test_flows_along_many_long_paths(directed):
    rng = np.random.default_rng(1)
    edges = grid_edges(30, 30)
    edges = np.vstack([edges, edges[:, ::-1]]) if directed else edges
    for whole in [False, True] * 5:
        capacity = rng.integers(0, 9, len(edges)) if whole else rng.random(len(edges))
        # Wide ends leave the narrowest cut to be found in between.
        wide = (edges // 30 < 3).all(axis=1) | (edges // 30 > 26).all(axis=1)
        g = tk.Graph.from_edges(edges, directed=directed, weight=capacity + 1000.0 * wide)
        check_flow(g, 0, 899)


def test_flows_in_a_real_graph_and_a_grid():
    rng = np.random.default_rng(0)
    mail = real_graph("tasks/email-Eu-core/email-Eu-core.txt", True)
    for g in mail, mail.to_undirected(), tk.Graph.from_edges(grid_edges(30, 30)):
        g = g.with_edge_data(weight=rng.random(g.num_edges))
        for s, t in (5, 820), (160, 121):
            check_flow(g, s, t)


def loosely_joined(seed, directed):
    """A few dense groups with few ties between them, so that the smallest cut is not trivial."""
    rng = np.random.default_rng(seed)
    group = rng.integers(0, rng.integers(1, 4), rng.integers(8, 40))
    chance = np.where(group[:, None] == group, rng.uniform(0.3, 0.9), rng.uniform(0.005, 0.05))
    edges = np.argwhere(rng.random(chance.shape) < chance)
    edges = edges[edges[:, 0] != edges[:, 1]]
    return tk.Graph.from_edges(
        edges, directed=directed, weight=rng.random(len(edges)), num_nodes=len(group)
    )


def check_whole_graph(g):
    peer = to_igraph(g).simplify(combine_edges="first")
    assert tk.edge_connectivity(g) == peer.edge_connectivity()
    lightest = min(
        peer.maxflow_value(*pair, "weight" if peer.ecount() else None)
        for v in range(1, g.num_nodes)
        for pair in ((0, v), (v, 0))
    )
    check_cut(g, tk.minimum_cut(g), lightest)
    cut = tk.minimum_node_cut(g)
    assert tk.node_connectivity(g) == len(cut) == peer.vertex_connectivity()
    peer.delete_vertices(cut.tolist())
    assert peer.vcount() == 1 or not peer.is_connected()


@given(graphs(min_nodes=2, max_nodes=7, weights=st.integers(0, 4)))
def test_global_cuts_match_igraph(g):
    check_whole_graph(g)


@pytest.mark.parametrize("directed", [False, True])
def test_global_cuts_between_groups(directed):
    for seed in range(25):
        check_whole_graph(loosely_joined(seed, directed))


def test_a_long_ring_is_cut_quickly():
    nodes = np.arange(100_000)
    g = tk.Graph.from_edges(
        np.vstack([np.column_stack([nodes, np.roll(nodes, k)]) for k in (1, 2)])
    )
    assert tk.edge_connectivity(g) == tk.node_connectivity(g) == 4


@given(graphs(min_nodes=2), st.sampled_from(["edge", "node"]))
def test_independent_paths_meet_their_cut(g, kind):
    found, peer = tk.independent_paths(g, 0, 1, kind=kind), loop_free(g)
    theirs = getattr(nx.connectivity, f"local_{kind}_connectivity")(peer, 0, 1)
    assert found.count == len(found.paths) == theirs == getattr(tk, f"{kind}_connectivity")(g, 0, 1)
    assert all(nx.is_simple_path(peer, p) and (p[0], p[-1]) == (0, 1) for p in found.paths)
    steps = [step for path in found.paths for step in itertools.pairwise(path)]
    inner = [v for path in found.paths for v in path[1:-1]]
    assert len(set(map(tuple if g.directed else frozenset, steps))) == len(steps)
    assert kind == "edge" or len(set(inner)) == len(inner)
    if kind == "node" and peer.has_edge(0, 1):
        assert found.cut is None
        with pytest.raises(ValueError, match="no set of nodes cuts"):
            tk.minimum_node_cut(g, 0, 1)
        return
    assert len(found.cut) == found.count
    getattr(peer, f"remove_{kind}s_from")(found.cut.tolist())
    assert not nx.has_path(peer, 0, 1)


def test_a_pair_is_two_nodes():
    g = tk.datasets.karate()
    with pytest.raises(ValueError, match="both are 3"):
        tk.maximum_flow(g, 3, 3)
    with pytest.raises(ValueError, match="both source and target"):
        tk.minimum_cut(g, 3)


@given(graphs(max_nodes=7, weights=st.sampled_from([0, 0.5, 1, 3])))
def test_flow_betweenness_matches_the_definition(g):
    peer, capacity = to_igraph(g), g.edge_data["weight"]
    lost, whole = np.zeros((2, g.num_nodes))
    for v in range(g.num_nodes):
        without = capacity * (g.edges != v).all(axis=1)
        others = [u for u in range(g.num_nodes) if u != v]
        for s, t in (itertools.permutations if g.directed else itertools.combinations)(others, 2):
            value = peer.maxflow_value(s, t, capacity.tolist())
            whole[v] += value
            lost[v] += value - peer.maxflow_value(s, t, without.tolist())
    assert_allclose(tk.flow_betweenness(g, normalized=False), lost)
    assert_allclose(tk.flow_betweenness(g), lost / np.where(whole > 0, whole, 1))


def test_karate_check_values():
    g = gml_graph("karate.gml")
    assert tk.flow_betweenness(g, normalized=False)[[0, 33, 2, 11]].tolist() == [548, 332, 120, 0]
    assert tk.flow_betweenness(g)[0] == pytest.approx(548 / 1413)
    found = tk.cohesive_blocks(g)
    assert sorted(zip(map(len, found.blocks), found.cohesion.tolist(), strict=True)) == [
        *((5, 3), (5, 4), (5, 4), (6, 2), (7, 3), (10, 3), (28, 2), (34, 1))
    ]


@pytest.mark.parametrize("seed", range(12))
def test_cohesive_blocks_match_igraph(seed):
    g = random_graph(20 + 2 * seed, 50 + 8 * seed, seed=seed)
    ours, theirs = tk.cohesive_blocks(g), simple_igraph(g).cohesive_blocks()
    assert sorted(ours.blocks) == as_sets(theirs)
    assert ours.node_cohesion.tolist() == theirs.max_cohesions()
    for block, cohesion, parent in list(zip(ours.blocks, ours.cohesion, ours.parent, strict=True))[
        1:
    ]:
        assert set(block) < set(ours.blocks[parent])
        assert cohesion > ours.cohesion[parent]
