import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.graphs import graphs, in_order, random_graph, to_networkx
from support.measures import cora, cycle_graph, karate


def walk_pagerank(peer, jumps=None):
    return nx.pagerank(peer, personalization=jumps, tol=1e-14, max_iter=1000)


@given(graphs(weights=st.integers(0, 3)))
def test_salsa_is_the_limit_of_its_walks(g):
    a = g.to_scipy().toarray()
    assume(a.any())
    for found, m in zip(tk.salsa(g), (a.T, a), strict=True):
        back, forth = (x / x.sum(axis=1, keepdims=True).clip(min=1) for x in (m.T, m))
        start = m.any(axis=0) / m.any(axis=0).sum()
        assert_allclose(found, start @ np.linalg.matrix_power(back @ forth, 2**16), atol=1e-8)


def test_salsa_check_value():
    g = cora()
    assert_allclose(tk.salsa(g).authorities[g.index(35)], 1330 / 1565 * 166 / 5057)


@pytest.mark.parametrize("directed", [False, True])
def test_many_pageranks_match_networkx(directed):
    g = random_graph(60, 200, directed=directed, weighted=True)
    seeds = [3, [4, 5, 4], {6: 1, 7: 3}, pd.Series({8: 2.0})]
    jumps = [{3: 1}, {4: 1, 5: 1}, {6: 1, 7: 3}, {8: 1}]
    expected = [in_order(walk_pagerank(to_networkx(g), to)) for to in jumps]
    assert_allclose(tk.personalized_pagerank(g, seeds), expected, atol=1e-9)
    for bad in (3, [[]], {3: 1}):
        with pytest.raises(ValueError, match="list"):
            tk.personalized_pagerank(g, bad)


def test_community_pagerank_check_value():
    members = np.array([*range(1, 10), 11, 12, 13, 14, 17, 18, 20, 22]) - 1
    assert_allclose(
        tk.community_pagerank(karate(), members)[[0, 33]], [0.147847, 0.05483], atol=1e-6
    )


TAGGED = [
    ("Ana", "jazz", 1),
    ("Ana", "bop", 1),
    ("Bo", "jazz", 1),
    ("Bo", "bop", 2),
    ("Cy", "rock", 3),
]


def test_tag_pagerank_counts_distinct_users():
    g, peer = karate(), to_networkx(karate())
    for options, jumps in [
        ({}, {1: 2, 2: 1, 3: 1}),
        ({"tags": ["jazz", "bop"]}, {1: 2, 2: 1}),
        ({"tags": "bop", "users": ["Bo", "Cy"]}, {2: 1}),
    ]:
        found = tk.tag_pagerank(g, pd.DataFrame(TAGGED), **options)
        assert_allclose(found, in_order(walk_pagerank(peer, jumps)), atol=1e-9)
    with pytest.raises(KeyError, match=r"'jaz' is not among the tags"):
        tk.tag_pagerank(g, TAGGED, tags="jaz")
    with pytest.raises(ValueError, match="no triple"):
        tk.tag_pagerank(g, TAGGED, tags="rock", users="Ana")
    with pytest.raises(ValueError, match="three values"):
        tk.tag_pagerank(g, [("Ana", 1)])


def test_folkrank_matches_the_definition():
    peer = nx.MultiGraph([e for u, t, p in TAGGED for e in ((u, t), (t, p), (p, u))])
    jumps = {v: 0.5 / len(peer) + 0.25 * (v in ("jazz", "Cy")) for v in peer}
    biased, plain = walk_pagerank(peer, jumps), walk_pagerank(peer)
    ranks = tk.folkrank(TAGGED, tags="jazz", users=["Cy"])
    found = dict([*ranks.users, *ranks.tags, *ranks.pages])
    assert found == pytest.approx({v: biased[v] - plain[v] for v in peer}, abs=1e-9)
    with pytest.raises(ValueError, match="query is empty"):
        tk.folkrank(TAGGED)


def test_block_check_values():
    pages, links = [0, 0, 1, 2], [[1], [2], [0, 2], [0]]
    ranks = tk.block_pagerank(pages, links, [0.8, 0.2, 1, 1])
    assert dict(ranks) == pytest.approx({0: 0.410823, 1: 0.329360, 2: 0.259818}, abs=1e-6)
    scores = tk.block_hits(pages, links)
    assert dict(scores.authorities) == pytest.approx({0: 0.5, 1: 0, 2: 0.5}, abs=1e-8)
    assert_allclose(scores.hubs, [0, 1 / 3, 1 / 3, 1 / 3], atol=1e-8)
    with pytest.raises(ValueError, match="block 1 has a negative"):
        tk.block_pagerank(pages, links, [1, -1, 1, 1])
    with pytest.raises(ValueError, match="each of 4 blocks"):
        tk.block_hits(pages, links[:2])


def test_one_block_a_page_gives_plain_pagerank():
    peer = to_networkx(random_graph(40, 100, directed=True))
    ranks = tk.block_pagerank(list(peer), [list(peer[v]) for v in peer])
    assert dict(ranks) == pytest.approx(walk_pagerank(peer), abs=1e-9)


def test_experts():
    rows = [(1, "a", "b"), (1, "a", "c"), (2, "b", "c"), (2, "b", "b"), (3, "b", None)]
    expected = {
        "pagerank": [0.197580, 0.281551, 0.520869],
        "answers": [0, 1, 2],
        "in_degree": [0, 1, 2],
        "hits": [0, 0.381966, 0.618034],
        "z_score": [-1, -(3**-0.5), 2**0.5],
    }
    for method, scores in expected.items():
        assert dict(tk.experts(rows, method)) == pytest.approx(
            dict(zip("abc", scores, strict=True)), abs=1e-6
        )
    assert tk.experts([(q, "a", "b") for q in range(9)], "z_score")[0] == ("b", 3)
    assert tk.experts(rows, "answers", quality=[4, -1, 0.5, 9, None])[:2] == [("b", 4), ("c", 0.5)]
    assert tk.experts(rows, "answers", topics=list("xxyyy"), topic="y") == [("c", 1), ("b", 0)]
    assert len(tk.experts([])) == 0


def test_authority_graph_check_values():
    follows = tk.authority_graph(karate())
    leader_of = dict((follows.edges + 1).tolist())
    assert set(range(1, 35)) - set(leader_of) == {1, 34}
    assert tk.degree(follows, direction="in")[[0, 33]].tolist() == [12, 17]
    assert [leader_of[v] for v in (17, 25, 26)] == [6, 32, 32]
    assert tk.authority_graph(cycle_graph(50)).num_edges == 0


@given(graphs(), st.integers(1, 3))
def test_authority_graph_matches_the_definition(g, top):
    score, peer = np.arange(g.num_nodes) % 4, to_networkx(g)
    expected = [
        [u, v]
        for u in peer
        for v in sorted((v for v in peer[u] if score[v] > score[u]), key=lambda v: (-score[v], v))[
            :top
        ]
    ]
    assert tk.authority_graph(g, score, top=top).edges.tolist() == expected
