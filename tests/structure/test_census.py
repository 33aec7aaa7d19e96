import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, in_order, to_igraph, to_networkx
from support.structure import gml_graph, loop_free

DIRECTIONS = st.sampled_from(["in", "out", "all"])
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning:networkx")


@given(graphs())
def test_the_census_matches_networkx(g):
    peer = loop_free(g).to_directed()
    assert list(tk.triad_census(g).items()) == list(nx.triadic_census(peer).items())
    assert tk.density(g) == pytest.approx(nx.density(to_networkx(g)))
    assert tk.density(g, loops=False) == pytest.approx(nx.density(peer))


@given(graphs(directed=True))
def test_reciprocity_matches_the_peers(g):
    peer = to_networkx(g)
    theirs = [math.nan if x is None else x for x in nx.reciprocity(peer, peer).values()]
    assert_allclose(tk.node_reciprocity(g), theirs)
    assert_allclose(tk.reciprocity(g), nx.reciprocity(peer) if g.num_edges else math.nan)
    assert_allclose(tk.reciprocity(g, loops=False), to_igraph(g).reciprocity())
    assert_allclose(tk.reciprocity(g, by="dyads"), to_igraph(g).reciprocity(mode="ratio"))


def test_celegans():
    g = gml_graph("celegansneural.gml")
    assert list(tk.dyad_census(g).values()) == [197, 1951, 41808]
    assert list(tk.triad_census(g).values()) == [
        *(3739243, 485090, 50685, 7935, 17379, 13029, 2595, 2828),
        *(1972, 72, 315, 312, 542, 179, 148, 16),
    ]


def test_the_census_passes_64_bits():
    n = 5_000_000
    census = tk.triad_census(tk.Graph.from_edges([(0, 1)], num_nodes=n))
    assert census["003"] == math.comb(n, 3) - (n - 2) > 2**64


def correlation(g, x, y):
    u, v = g.to_scipy(None).nonzero()
    varies = len(set(x[u])) > 1 and len(set(y[v])) > 1
    return np.corrcoef(x[u], y[v])[0, 1] if varies else math.nan


@given(
    graphs(weights=st.integers(1, 4)),
    st.sampled_from(["in", "out"]),
    st.sampled_from(["in", "out"]),
)
def test_assortativity_matches_networkx(g, x, y):
    kind = np.arange(g.num_nodes) % 3
    ours = tk.numeric_assortativity(g, kind * 1e200)
    assert_allclose(ours, correlation(g, kind, kind), atol=1e-9)
    peer = to_networkx(g)
    nx.set_node_attributes(peer, dict(enumerate(kind.tolist())), "kind")
    if len(set(kind[g.edges].ravel())) > 1:
        theirs = nx.attribute_assortativity_coefficient(peer, "kind")
        assert_allclose(tk.attribute_assortativity(g, kind), theirs, atol=1e-9)
    else:
        assert math.isnan(tk.attribute_assortativity(g, kind))
    for weight in (None, "weight"):
        ours = tk.degree_assortativity(g, source_degree=x, target_degree=y, weight=weight)
        ends = (tk.degree(g, direction=way, weight=weight) for way in (x, y))
        if math.isnan(correlation(g, *ends)):
            assert math.isnan(ours)
        else:
            theirs = nx.degree_assortativity_coefficient(peer, x, y, weight)
            assert_allclose(ours, theirs, atol=1e-9)


def test_an_isolates_number_does_not_sway_assortativity():
    g = tk.Graph.from_edges([(0, 1), (2, 3)], num_nodes=5)
    theirs = np.corrcoef([20, 22, 60, 58], [22, 20, 58, 60])[0, 1]
    assert tk.numeric_assortativity(g, [20, 22, 60, 58, 1e300]) == pytest.approx(theirs)


def test_real_assortativity_matches_igraph():
    g = real_graph("graphs/p2p-Gnutella08.txt.gz", True)
    assert tk.degree_assortativity(g) == pytest.approx(to_igraph(g).assortativity_degree())


@given(graphs(weights=st.integers(1, 4)), DIRECTIONS, DIRECTIONS, st.sampled_from([None, "weight"]))
def test_neighbor_degrees_match_networkx(g, own, other, weight):
    peer = to_networkx(g)
    ways = [way.replace("all", "in+out") for way in (own, other)] if g.directed else []
    options = {"direction": own, "neighbor_degree": other, "weight": weight}
    theirs = nx.average_neighbor_degree(peer, *ways, weight=weight)
    assert_allclose(tk.average_neighbor_degree(g, **options), in_order(theirs))
    # With "in+out", NetworkX adds up the successors alone but divides by both degrees.
    if g.num_nodes and not (g.directed and own == "all"):
        table = tk.average_degree_connectivity(g, **options)
        ours = dict(zip(table.degree.tolist(), table.neighbor_degree.tolist(), strict=True))
        assert ours == pytest.approx(nx.average_degree_connectivity(peer, *ways, weight=weight))
