import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.graphs import graphs, random_graph

small = st.integers(1, 3)


def frequent_by_definition(baskets, support, maximal):
    items = sorted(set().union(*baskets))
    sets = [s for k in range(len(items)) for s in itertools.combinations(items, k + 1)]
    holders = {s: [i for i, basket in enumerate(baskets) if basket >= set(s)] for s in sets}
    frequent = {s: held for s, held in holders.items() if len(held) >= support}
    return {
        s: h
        for s, h in frequent.items()
        if not (maximal and any(set(s) < set(t) for t in frequent))
    }


def baskets_of(g):
    a = g.to_scipy().toarray()
    return [set(np.flatnonzero(row).tolist()) - {v} for v, row in enumerate(a)]


@given(st.lists(st.sets(st.integers(0, 6)), max_size=9), small, small, st.booleans())
def test_frequent_itemsets_follow_the_definition(baskets, support, least, maximal):
    expected = frequent_by_definition(baskets, support, maximal)
    found = tk.frequent_itemsets(baskets, support, min_size=least, max_size=4, maximal=maximal)
    assert sorted(found) == sorted((s, len(h)) for s, h in expected.items() if least <= len(s) <= 4)


@given(graphs(max_nodes=8), small, small, st.booleans())
def test_trawling_follows_the_definition(g, fans, centers, maximal):
    expected = frequent_by_definition(baskets_of(g), fans, maximal)
    wanted = [
        (s, h) for s, h in expected.items() if len(s) == centers or (maximal and len(s) > centers)
    ]
    found = tk.trawl(g, fans, centers, maximal=maximal)
    assert sorted((tuple(c.centers.tolist()), c.fans.tolist()) for c in found) == sorted(wanted)


@pytest.mark.parametrize(("fans", "centers", "count"), [(3, 3, 49), (5, 3, 5), (4, 4, 2)])
def test_trawling_davis(fans, centers, count):
    assert len(list(tk.trawl(tk.datasets.davis_women(), fans, centers))) == count


def test_exponentially_many_sets_are_streamed_or_summed_up():
    g = tk.Graph.from_edges(list(itertools.product(range(3), range(3, 63))), directed=True)
    assert len(list(tk.trawl(g, 3, 30, limit=5000))) == 5000
    assert [len(core.centers) for core in tk.trawl(g, maximal=True)] == [60]
    assert list(tk.trawl(g, max_in_degree=2)) == []


def test_text_is_not_taken_for_a_basket():
    with pytest.raises(ValueError, match="not the text 'milk'"):
        tk.frequent_itemsets(["milk", "tea"], 1)


@given(graphs(min_nodes=1), small, small, small, st.integers(0, 2))
def test_dense_bipartite_follows_the_definition(g, min_links, min_fans, shared, rounds):
    baskets, fans = baskets_of(g), {0}
    for _ in range(rounds):
        centers = set().union(*(baskets[v] for v in fans))
        fans |= {v for v, basket in enumerate(baskets) if len(basket & centers) >= shared}
    links = [(v, c) for v in fans for c in baskets[v]]
    for _ in range(2 * g.num_nodes):
        sent, got = [v for v, _ in links], [c for _, c in links]
        links = [
            (v, c) for v, c in links if sent.count(v) >= min_links and got.count(c) >= min_fans
        ]
    found = tk.dense_bipartite(
        g, 0, min_links=min_links, min_fans=min_fans, shared=shared, rounds=rounds
    )
    assert set(found.fans) == {v for v, _ in links}
    assert set(found.centers) == {c for _, c in links}
    assert found.links == len(links)


@pytest.mark.parametrize(("least", "sizes"), [((3, 3), (15, 13, 81)), ((5, 4), (0, 0, 0))])
def test_dense_bipartite_on_davis(least, sizes):
    core = tk.dense_bipartite(tk.datasets.davis_women(), min_links=least[0], min_fans=least[1])
    assert (len(core.fans), len(core.centers), core.links) == sizes


@pytest.mark.parametrize("n", [40, 400])
def test_hits_communities_are_the_ends_of_singular_vectors(n):
    g = random_graph(n, 6 * n, directed=True, weighted=True)
    a = g.to_scipy().toarray()
    np.fill_diagonal(a, 0)
    left, values, right = np.linalg.svd(a)
    found = tk.hits_communities(g, size=3)
    assert [(c.pair, c.sign) for c in found] == [(0, 1), (1, 1), (1, -1), (2, 1), (2, -1)]
    for c in found:
        sign = c.sign * np.sign(right[c.pair][abs(right[c.pair]).argmax()])
        assert c.singular_value == pytest.approx(values[c.pair])
        for ranking, vector in ((c.authorities, right[c.pair]), (c.hubs, left[:, c.pair])):
            assert ranking.labels.tolist() == np.argsort(-sign * vector)[:3].tolist()
            np.testing.assert_allclose(ranking.values, sign * vector[ranking.labels], atol=1e-8)


def test_the_base_set_and_hosts_limit_the_links():
    arcs = [("x", "root"), ("y", "root"), ("z", "root"), ("root", "page"), ("far", "page")]
    g = tk.Graph.from_edges(arcs, directed=True)
    found = tk.hits_communities(g, "root", max_in_links=2, pairs=9)
    assert [c.hubs.labels.tolist() for c in found] == [["x", "y"], ["root"]]
    hosts = {label: "one" if label in ("x", "root") else label for label in g.labels}
    assert tk.hits_communities(g, "root", hosts=hosts)[0].hubs.labels.tolist() == ["y", "z"]
