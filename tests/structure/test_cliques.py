import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, random_graph
from support.structure import as_sets, simple, simple_igraph


def dense_graph(n, share, seed=0):
    chosen = np.triu(np.random.default_rng(seed).random((n, n)) < share, 1)
    return tk.Graph.from_edges(np.argwhere(chosen), num_nodes=n)


@given(graphs(), st.integers(1, 4), st.integers(0, 4), st.booleans())
def test_cliques_match_networkx(g, least, spread, maximal):
    found = (nx.find_cliques if maximal else nx.enumerate_all_cliques)(simple(g))
    theirs = as_sets(c for c in found if least <= len(c) <= least + spread)
    assert sorted(tk.cliques(g, min_size=least, max_size=least + spread, maximal=maximal)) == theirs


@given(graphs(min_nodes=1))
def test_clique_numbers_match_networkx(g):
    theirs = nx.node_clique_number(simple(g))
    assert tk.clique_number(g).tolist() == [theirs[v] for v in range(g.num_nodes)]
    assert len(tk.maximum_clique(g)) == max(theirs.values())


@pytest.mark.parametrize(("n", "missing"), [(64, 0), (65, 6), (66, 8), (129, 7), (140, 9)])
def test_cliques_wider_than_a_word(n, missing):
    pairs = np.random.default_rng(n).permutation(list(itertools.combinations(range(n), 2)))
    g = tk.Graph.from_edges(pairs[missing:])
    theirs = as_sets(simple_igraph(g).maximal_cliques())
    assert sorted(tk.cliques(g)) == theirs
    assert tk.maximum_clique(g) in [c for c in theirs if len(c) == max(map(len, theirs))]


@pytest.mark.parametrize("seed", range(4))
def test_the_maximum_clique_is_one_and_is_largest(seed):
    for g in dense_graph(90, 0.5, seed), random_graph(500, 9000, seed=seed):
        members, peer = tk.maximum_clique(g), simple_igraph(g)
        assert peer.is_clique(members)
        assert len(members) == peer.clique_number()


@pytest.mark.parametrize("threads", [1, 3])
def test_clique_numbers_of_dense_and_skewed_graphs(threads):
    wide = tk.Graph.from_edges(list(itertools.combinations(range(80), 2))[::-1][:-90])
    for g in wide, dense_graph(150, 0.5, 0), tk.generate.barabasi_albert(800, 12, seed=0):
        largest = np.ones(g.num_nodes, dtype=int)
        for members in sorted(simple_igraph(g).maximal_cliques(), key=len):
            largest[list(members)] = len(members)
        assert tk.clique_number(g, threads=threads).tolist() == largest.tolist()


def test_a_real_graph_matches_igraph():
    g = real_graph("graphs/ca-GrQc.txt.gz")
    theirs = as_sets(g.labels[list(c)] for c in simple_igraph(g).maximal_cliques())
    assert sorted(tk.cliques(g)) == theirs


def triples_apart(count):
    """Moon and Moser's graph, with 3 ** count maximal cliques."""
    pairs = itertools.combinations(range(3 * count), 2)
    return tk.Graph.from_edges([(u, v) for u, v in pairs if u // 3 != v // 3])


def test_batches_resume_where_they_stopped():
    found = list(map(tuple, tk.cliques(triples_apart(10))))
    assert len(found) == len(set(found)) == 3**10


def test_cliques_are_streamed():
    assert len(next(tk.cliques(triples_apart(40)))) == 40
