import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import tiekit as tk
from support.graphs import graphs, random_graph, to_networkx

groupings = st.lists(st.tuples(st.integers(0, 3), st.sampled_from("abc")), min_size=1, max_size=15)


@given(groupings, st.sampled_from(["arithmetic", "geometric", "min", "max"]))
def test_agreement_matches_scikit_learn(pairs, average):
    a, b = map(list, zip(*pairs, strict=True))
    expected = metrics.normalized_mutual_info_score(a, b, average_method=average)
    assert tk.nmi(a, b, average=average) == pytest.approx(expected, abs=1e-9)
    assert tk.adjusted_rand(a, b) == pytest.approx(metrics.adjusted_rand_score(a, b))
    numbered = np.array(a) * -7, np.array([ord(name) for name in b], np.uint8)
    assert tk.nmi(*numbered, average=average) == tk.nmi(b, a, average=average)


def test_groupings_are_aligned_by_label():
    found = tk.cnm(tk.Graph.from_edges([("a", "b"), ("c", "d")]))
    known = {"d": 1, "a": 2, "c": 1, "b": 2}
    assert tk.nmi(found, known) == tk.adjusted_rand([{"c", "d"}, {"a", "b"}], known) == 1
    with pytest.raises(ValueError, match="by label and the other by position"):
        tk.nmi(known, [0, 0, 1, 1])
    with pytest.raises(ValueError, match="each of 2 nodes"):
        tk.nmi([0, 1], [0, 1, 1])


def test_pair_counts_do_not_overflow():
    halves = np.arange(400_000) % 2
    assert tk.adjusted_rand(halves, halves) == 1


@given(graphs(min_nodes=1, weights=st.sampled_from([1, 3])), st.integers(1, 4))
def test_the_table_scores_each_community(g, count):
    membership = np.arange(g.num_nodes) % count
    table = tk.community_table(g, membership, by=g.labels, leaders=2)
    for row, community in enumerate(table.community):
        members = np.flatnonzero(membership == community)
        alone = tk.cut_scores(g, members)
        assert table.leaders[row] == members[::-1][:2].tolist()
        for name, values in table.scores.items():
            assert values[row] == pytest.approx(getattr(alone, name), nan_ok=True)
    assert table.to_pandas().columns.tolist() == [
        "community",
        "size",
        "density",
        "conductance",
        "leaders",
    ]


@given(graphs(min_nodes=1, weights=st.sampled_from([1, 3])), st.integers(1, 4))
def test_the_graph_of_communities_adds_up_the_edges(g, count):
    membership = np.arange(g.num_nodes) % count
    found = tk.community_graph(g, membership)
    expected = tk.Graph.from_edges(
        membership[g.edges],
        directed=g.directed,
        weight=g.edge_data["weight"],
        num_nodes=found.num_nodes,
    )
    assert np.array_equal(found.to_scipy().toarray(), expected.to_scipy().toarray())
    assert found.node_data["size"].tolist() == np.bincount(membership).tolist()
    assert tk.community_graph(g, membership, loops=False).num_loops == 0


def assert_percolation_matches_networkx(g, k):
    peer = to_networkx(g).to_undirected()
    expected = sorted(map(sorted, nx.community.k_clique_communities(peer, k)))
    found = tk.clique_percolation(g, k)
    assert sorted(group.tolist() for group in found) == expected
    assert found.counts.tolist() == [sum(v in group for group in expected) for v in peer]


@given(graphs(), st.integers(2, 5))
def test_clique_percolation_matches_networkx(g, k):
    assert_percolation_matches_networkx(g, k)


@pytest.mark.parametrize("k", [3, 4, 5])
def test_clique_percolation_among_hubs(k):
    assert_percolation_matches_networkx(random_graph(200, 1500), k)


def test_the_table_counts_tied_pairs_and_keeps_the_partitions_weight():
    g = tk.Graph.from_edges([(0, 1), (0, 1), (0, 0), (1, 2), (2, 3), (3, 4)])
    table = tk.community_table(g, tk.Partition(g, np.int32([0, 0, 0, 1, 1]), weight="count"))
    assert table.density.tolist() == [2 / 3, 1]
    assert table.coverage == 5 / 6


@given(graphs(min_nodes=1, directed=False, weights=st.sampled_from([1, 3])), st.integers(0, 4))
def test_leaders_are_the_strongest_within_their_community(g, count):
    membership = np.arange(g.num_nodes) % 2
    table = tk.community_table(g, membership, leaders=count)
    for community, leaders in zip(table.community, table.leaders, strict=True):
        inside = to_networkx(g).subgraph(np.flatnonzero(membership == community).tolist())
        assert leaders == sorted(inside, key=lambda v: (-inside.degree(v, "weight"), v))[:count]


@pytest.mark.parametrize("directed", [False, True])
def test_large_groups_and_many_small_ones_add_up_on_any_threads(directed):
    g = random_graph(20_000, 60_000, directed=directed, weighted=True)
    membership = np.maximum(np.arange(20_000) // 5 - 2000, 0)
    expected = tk.Graph.from_edges(
        membership[g.edges], directed=directed, weight=g.edge_data["weight"], num_nodes=2000
    ).to_scipy()
    assert abs(tk.community_graph(g, membership).to_scipy() - expected).max() < 1e-7
    one, four = (tk.community_table(g, membership, threads=count) for count in (1, 4))
    assert one.scores["inside"] == pytest.approx(expected.diagonal()[one.community], abs=1e-7)
    np.testing.assert_equal(one.scores, four.scores)
