import collections

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, random_graph
from tiekit.summarize.sampling import BY_NODE, METHODS

sample, judge_sample = tk.summarize.sample, tk.summarize.judge_sample


def pairs(g):
    return {
        tuple(p) if g.directed else frozenset(p) for p in g.labels[g.edges].tolist() if p[0] != p[1]
    }


@given(graphs(), st.sampled_from([0.0, 0.5, 1.0]), st.integers(0, 99))
def test_sizes_and_edges(g, share, seed):
    size = int(share * g.num_nodes + 0.5)
    for method in METHODS:
        whole, drawn = (
            sample(g, share, method=method, induced=i, seed=seed) for i in (True, False)
        )
        assert whole.nodes.tolist() == drawn.nodes.tolist()
        assert size <= len(set(whole.nodes)) == whole.graph.num_nodes <= size + (method in BY_NODE)
        assert pairs(drawn.graph) <= pairs(whole.graph) == pairs(g.subgraph(whole.nodes))
        assert whole.graph.num_loops == 0


KITE = tk.Graph.from_edges([(0, 1), (0, 2), (0, 3), (2, 3)])


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ({"method": "node"}, 1 / 6),
        ({"method": "degree"}, 3 / 8 * 1 / 5 + 1 / 8 * 3 / 7),
        ({"method": "edge"}, 1 / 4),
        ({"method": "node_edge"}, 1 / 3),
        ({"method": "hybrid"}, 0.8 / 3 + 0.2 / 4),
        ({"method": "neighbor"}, 1 / 3),
        ({"method": "walk"}, 1 / 3),
        ({"method": "jump", "restart": 0.8}, (0.2 / 3 + 0.6 / 6) / 0.8),
        ({"method": "forest_fire", "p": 0.5}, 0.5 / 3 + 0.5 / 6),
        ({"method": "forest_fire", "p": 0}, 1 / 6),
    ],
)
def test_the_law_of_the_first_two_nodes(options, chance):
    drawn = collections.Counter(
        frozenset(sample(KITE, 2, seed=s, **options).nodes) for s in range(1200)
    )
    assert scipy.stats.binomtest(drawn[frozenset({0, 1})], 1200, chance).pvalue > 0.001


def test_pagerank_prefers_those_pointed_at():
    g = tk.Graph.from_edges([(leaf, 0) for leaf in range(1, 10)], directed=True)
    hits = sum(sample(g, 1, method="pagerank", seed=s).nodes[0] == 0 for s in range(300))
    assert scipy.stats.binomtest(int(hits), 300, tk.pagerank(g)[0]).pvalue > 0.001


def test_scaling_up_is_unbiased():
    g = random_graph(60, 500)
    triangles = tk.triangles(g).sum() / 3
    for options in ({"method": "node", "size": 40}, {"method": "edge", "edges": 200}):
        drawn = [sample(g, seed=s, **options) for s in range(200)]
        estimates = [d.scale_up(tk.triangles(d.graph).sum() / 3, nodes=3, edges=3) for d in drawn]
        assert scipy.stats.ttest_1samp(estimates, triangles).pvalue > 0.001
    for options in ({}, {"method": "edge"}):
        with pytest.raises(ValueError, match="uniform"):
            sample(g, **options).scale_up(1, nodes=2, edges=1)


def test_fire_keeps_degrees_better_than_random_nodes():
    g = real_graph("graphs/ca-GrQc.txt.gz")
    for method, expected in (("node", 0.60), ("forest_fire", 0.19)):
        drawn = [sample(g, method=method, seed=s) for s in range(4)]
        assert len(drawn[0].nodes) == 786
        found = np.mean([judge_sample(g, d, rank=1, sources=8)["out_degree"] for d in drawn])
        assert found == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize("rescale", [False, True])
def test_distances_match_scipy(rescale):
    g = random_graph(80, 300, directed=True)
    part = sample(g, 30, seed=0).graph
    fit = judge_sample(g, part, rescale=rescale)

    def values(graph):
        a = graph.to_scipy().toarray() * (1 - np.eye(graph.num_nodes))
        hops, (u, sigma, _) = tk.distances(graph, graph.labels), np.linalg.svd(a)
        return {
            "in_degree": a.sum(axis=0),
            "strong_components": tk.components(graph, strong=True).sizes,
            "hops": hops[(hops > 0) & np.isfinite(hops)],
            "singular_values": sigma[:10],
            "singular_vector": np.abs(u[:, 0]).round(9),
        }

    for (name, a), b in zip(values(g).items(), values(part).values(), strict=True):
        a, b = (np.log1p(x) / np.log1p(x.max()) if rescale else x for x in (a, b))
        assert fit[name] == pytest.approx(scipy.stats.ks_2samp(a, b, method="asymp").statistic)
    assert judge_sample(g, g, sources=5).mean == 0


@pytest.mark.parametrize(
    "bad", [{"size": 5}, {"size": 1.5}, {"method": "snow"}, {"p": 2}, {"edges": 1}]
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        sample(KITE, **bad)
