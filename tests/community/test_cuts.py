import itertools
import math

import networkx as nx
import numpy as np
import pytest
import scipy.sparse
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.sparse import csgraph

import tiekit as tk
from support.community import INSTRUCTOR, planted
from support.graphs import graphs, grid_edges, random_graph, to_networkx

whole_weights = st.sampled_from([1, 2, 5])


def subsets(nodes):
    return [set(s) for k in range(len(nodes) + 1) for s in itertools.combinations(nodes, k)]


@given(graphs(min_nodes=2, weights=whole_weights), st.data())
def test_scores_match_networkx(g, data):
    nodes = data.draw(st.sets(st.integers(0, g.num_nodes - 1), min_size=1))
    scores, peer = tk.cut_scores(g, nodes), to_networkx(g)
    rest = set(peer) - nodes
    assert scores.cut == nx.cut_size(peer, nodes, rest, "weight")
    assert scores.volume == nx.volume(peer, nodes, "weight")
    assert scores.inside == peer.subgraph(nodes).size("weight")
    pairs = len(nodes) * (len(nodes) - 1) / (1 if g.directed else 2) or math.nan
    ties = sum(u != v for u, v in peer.subgraph(nodes).edges)
    assert scores.density == pytest.approx(ties / pairs, nan_ok=True)
    assert scores.weighted_density == pytest.approx(scores.inside / pairs, nan_ok=True)
    for ours, theirs in [
        (tk.conductance, nx.conductance),
        (tk.expansion, nx.edge_expansion),
        (tk.normalized_cut, nx.normalized_cut_size),
    ]:
        try:
            expected = theirs(peer, nodes, rest, weight="weight")
        except ZeroDivisionError:
            expected = math.nan
        assert ours(g, nodes) == pytest.approx(expected, nan_ok=True)


def test_scores_on_karate():
    g = tk.datasets.karate()
    scores = tk.cut_scores(g, INSTRUCTOR)
    assert (scores.cut, scores.inside, scores.volume) == (11, 35, 81)
    assert (scores.conductance, scores.expansion) == (11 / 75, 11 / 17)
    assert (scores.ratio_cut, scores.cut_ratio, scores.density) == (22 / 17, 11 / 289, 35 / 136)
    assert tk.cut_scores(g, INSTRUCTOR, one_sided=True).conductance == 11 / 81
    peer = to_networkx(g)
    shares = np.array([len(set(peer[v]) - INSTRUCTOR) / len(peer[v]) for v in INSTRUCTOR])
    assert scores.max_out_fraction == shares.max()
    assert scores.mean_out_fraction == pytest.approx(shares.mean())
    assert scores.mostly_outside == (shares > 0.5).mean()


@given(
    graphs(min_nodes=1, weights=st.sampled_from([0.1, 0.7, 3])),
    st.sampled_from(["conductance", "expansion", "normalized_cut", "ratio_cut", "cut_ratio"]),
    st.data(),
)
def test_a_sweep_finds_the_best_prefix(g, score, data):
    order = data.draw(st.permutations(range(g.num_nodes)))
    scores = [getattr(tk.cut_scores(g, order[: k + 1]), score) for k in range(g.num_nodes)]
    found = getattr(tk.sweep_cut(g, order, score=score), score)
    assert found == pytest.approx(np.fmin.reduce(scores), nan_ok=True)


def test_a_sweep_refuses_repeats():
    with pytest.raises(ValueError, match="node 3 twice"):
        tk.sweep_cut(tk.datasets.karate(), [3, 1, 3])


@pytest.mark.parametrize("unit", [None, 1e-6, 1e6])
def test_a_local_community_is_the_planted_one(unit):
    g, truth = planted(200, 50, 12, 1)
    weight = unit and np.full(g.num_edges, unit)
    found = tk.local_community(g, 0, weight=weight)
    assert len(set(found.nodes) ^ set(np.flatnonzero(truth == truth[0]))) <= 1
    assert found.conductance == pytest.approx(tk.conductance(g, found.nodes))


def test_a_busy_seed_finds_its_clique():
    # Each neighbour gets 0.85 / 119 of the rank, which is under its 119 ties' tolerance.
    clique = np.column_stack(np.triu_indices(120, 1))
    g = tk.Graph.from_edges(np.vstack([clique, clique + 120, clique + 240, [(1, 120), (121, 240)]]))
    assert sorted(tk.local_community(g, 0).nodes) == list(range(120))


def test_a_local_community_keeps_its_seeds_and_its_limit():
    g = tk.datasets.karate()
    assert {16, 33} <= set(tk.local_community(g, [16, 33], max_size=5).nodes)
    assert tk.local_community(g, 0, max_size=5).size <= 5
    with pytest.raises(ValueError, match="seeds must name"):
        tk.local_community(g, [])


def test_a_local_community_does_not_grow_with_the_graph():
    def around_the_middle(n):
        path = tk.Graph.from_edges(np.column_stack([np.arange(n), np.arange(1, n + 1)]))
        return (tk.local_community(path, n // 2).nodes - n // 2).tolist()

    assert around_the_middle(200_000) == around_the_middle(1000)


@given(graphs(min_nodes=3, max_nodes=8, weights=whole_weights))
def test_a_split_is_the_smallest_minimum_cut(g):
    a, last = g.to_scipy().toarray(), g.num_nodes - 1
    sides = [side | {0, 1} for side in subsets(range(2, last))]
    values = [
        sum(a[u, v] for u in side for v in range(last + 1) if v not in side) for side in sides
    ]
    split = tk.min_cut_split(g, [0, 1], last)
    assert split.value == min(values) == a[tuple(split.edges.T)].sum()
    assert set(split.source_side) == sides[np.argmin(values)] == set(split.groups[0])
    assert split.unique == (values.count(min(values)) == 1)


def test_zacharys_split():
    g = tk.datasets.karate()
    weighted, plain = tk.min_cut_split(g, 0, 33, weight="contexts"), tk.min_cut_split(g, 0, 33)
    assert (set(weighted.source_side), weighted.value) == (INSTRUCTOR - {8}, 22)
    assert (set(plain.source_side), plain.value, plain.unique) == (INSTRUCTOR - {2, 8}, 10, False)
    with pytest.raises(ValueError, match="node 3 is in both"):
        tk.min_cut_split(g, [0, 3], [3, 33])


@pytest.mark.parametrize(
    ("seeds", "capacity", "flow", "members"),
    [(0, 2, 28, [0, 4, 5, 6, 10, 11, 16]), (0, 1, 16, [0]), ([5, 6], None, 9, [5, 6, 16])],
)
def test_flow_communities_on_karate(seeds, capacity, flow, members):
    found = tk.flow_community(tk.datasets.karate(), seeds, capacity=capacity)
    assert (found.flow, found.nodes.tolist()) == (flow, members)


@pytest.mark.parametrize(
    ("g", "capacity"),
    [
        (tk.Graph.from_edges(grid_edges(40, 40)), 30),
        (tk.Graph.from_edges(grid_edges(1, 1500)), 1200),
        (random_graph(1500, 2500), 700),
    ],
)
def test_a_flow_in_a_region_is_the_flow_in_the_whole_graph(g, capacity):
    n, seeds = g.num_nodes, [0, 1]
    whole = np.zeros((n + 2, n + 2), dtype=np.int32)
    whole[:n, :n] = capacity * g.to_scipy().toarray()
    whole[n, seeds], whole[2:n, n + 1] = 10**8, 1
    expected = csgraph.maximum_flow(scipy.sparse.csr_array(whole), n, n + 1)
    reached = csgraph.breadth_first_order(whole > expected.flow.toarray(), n)[0]
    found = tk.flow_community(g, seeds, capacity=capacity)
    assert (found.flow, found.nodes.tolist()) == (expected.flow_value, sorted(reached[1:]))


def test_a_crawl_adds_one_seed_a_round():
    path = tk.Graph.from_edges([(v, v + 1) for v in range(20)])
    reach = [tk.flow_community(path, 0, capacity=50, crawl=r).nodes.max() for r in (0, 1, 2, 4)]
    assert reach == [20, 2, 3, 5]


@given(graphs(directed=False, min_nodes=2, weights=whole_weights, loops=False))
def test_karger_finds_the_minimum_cut(g):
    g = g.largest_component()
    assume(g.num_nodes > 1)
    found = tk.karger(g, seed=0)
    assert (len(found), found.value) == (2, nx.stoer_wagner(to_networkx(g))[0])


def test_karger_cuts_a_ring_of_cliques_between_them():
    g = tk.Graph.from_edges(list(nx.ring_of_cliques(4, 8).edges))
    assert tk.karger(g, 4, seed=0).membership.tolist() == [v // 8 for v in range(32)]
