import itertools
import math

import networkx as nx
import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.graphs import graphs, random_graph
from support.structure import simple
from tiekit._core.structure import rising_order
from tiekit.base.run import Run


def check_local_bridges(g, distance):
    found = tk.local_bridges(g, distance=distance)
    ours = {frozenset(row[:2]): row[2] for row in zip(*found.columns().values(), strict=True)}
    assert ours == {
        frozenset(row[:2]): row[2] for row in nx.local_bridges(simple(g), weight=distance)
    }


@given(graphs())
def test_local_bridges_match_networkx(g):
    check_local_bridges(g, None)


@pytest.mark.parametrize("distance", [None, "length"])
def test_long_spans(distance):
    g = random_graph(300, 400)
    check_local_bridges(g.with_edge_data(length=np.arange(g.num_edges) % 7), distance)


def test_a_long_ring_needs_one_search():
    nodes = np.arange(300_000)
    ring = tk.Graph.from_edges(np.column_stack([nodes, np.roll(nodes, 1)]))
    assert tk.local_bridges(ring).span.tolist() == [299_999] * 300_000


@given(graphs())
def test_overlap_and_closure_match_their_definitions(g):
    peer, overlap = simple(g), []
    for u, v in g.edges.tolist():
        either = (set(peer[u]) | set(peer[v])) - {u, v}
        overlap.append(
            len(set(peer[u]) & set(peer[v])) / max(len(either), 1) if u != v else math.nan
        )
    assert_allclose(tk.neighborhood_overlap(g), overlap)
    marks = np.arange(g.num_edges) % 3 > 0
    strong = simple(g.filter_edges(marks))
    assert tk.triadic_closure_violations(g, marks).tolist() == [
        sum(not peer.has_edge(*pair) for pair in itertools.combinations(strong[v], 2)) for v in peer
    ]


@given(graphs(min_nodes=1, loops=False, weights=st.integers(1, 4)), st.booleans())
def test_removal_matches_removing_one_by_one(g, descending):
    curve, weights = tk.edge_removal(g, "weight", descending=descending), g.edge_data["weight"]
    order = sorted(range(g.num_edges), key=weights.__getitem__, reverse=descending)
    for gone in range(g.num_edges + 1):
        peer = nx.empty_graph(g.num_nodes)
        peer.add_edges_from(g.edges[order[gone:]].tolist())
        *others, largest = sorted(map(len, nx.connected_components(peer)))
        assert curve.largest[gone] == largest / g.num_nodes
        assert curve.susceptibility[gone] == sum(size**2 for size in others) / g.num_nodes


def test_edges_are_ordered_as_by_numpys_stable_sort():
    rng = np.random.default_rng(0)
    values = rng.permutation([*rng.normal(size=40_000), *[-0.0, 0.0, -1e300, 5e-324, 2] * 10_000])
    assert np.array_equal(rising_order(values, Run(3)), np.argsort(values, kind="stable"))


def test_check_values():
    assert tk.neighborhood_overlap(tk.datasets.karate()).mean() == pytest.approx(0.177089, abs=1e-6)
    g = tk.datasets.les_miserables()
    overlap, weights = tk.neighborhood_overlap(g), g.edge_data["weight"]
    assert scipy.stats.spearmanr(weights, overlap)[0] == pytest.approx(0.406426, abs=1e-6)
    curve = tk.overlap_by_strength(g)
    assert set(curve.edges) == {12, 13}
    assert (np.diff(curve.weight) >= 0).all()
    assert curve.overlap @ curve.edges == pytest.approx(overlap.sum())
    assert_allclose(tk.edge_removal(g).largest, tk.edge_removal(g, overlap).largest)


def test_strengths_are_not_marks():
    with pytest.raises(ValueError, match="True or False"):
        tk.triadic_closure_violations(tk.datasets.les_miserables(), "weight")
