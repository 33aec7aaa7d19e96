"""Betweenness, PageRank and HITS."""

import warnings

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

ALL_PAIRS = [
    *("karate", "arenas-email", "email-Eu-core", "ca-GrQc", "facebook", "PGP", "wiki-Vote"),
    *("Gnutella", "ca-HepTh", "rome-roads", "grid-70"),
]
LINEAR = [
    *("karate", "arenas-email", "ca-HepTh", "facebook", "wiki-Vote", "Gnutella", "email-Enron"),
    *("musae-facebook", "cit-HepTh", "caida", "ego-twitter", "sydney-roads", "skewed-10M"),
]


def small(net):
    """For peers that are several times slower than the fastest wherever they were tried."""
    return net.n < 2000


def graph_tool_betweenness(g):
    from graph_tool.centrality import betweenness

    return betweenness(g, weight=g.ep.get("weight"), norm=False)[0].a


def networkit_betweenness(g):
    import networkit

    return networkit.centrality.Betweenness(g).run().scores()


def rustworkx_betweenness(g):
    import rustworkx

    return rustworkx.betweenness_centrality(g, normalized=False)


def betweenness_entries(column):
    return {
        "tiekit": Entry(lambda g: tk.betweenness(g, distance=column, normalized=False)),
        "graph-tool": Entry(graph_tool_betweenness),
        "igraph": Entry(lambda g: g.betweenness(weights=column)),
        "networkit": Entry(
            networkit_betweenness,
            lambda scores, net: np.array(scores) / (1 if net.directed else 2),
            suits=small,
        ),
    }


def with_transpose(net):
    g = LIBRARIES["tiekit"][1](net, None)
    tk.pagerank(g, iterations=0)
    return g


def igraph_and_threads(net):
    from threadpoolctl import ThreadpoolController

    return LIBRARIES["igraph"][1](net, None), ThreadpoolController().select(user_api="openmp")


def serial_pagerank(given):
    with given[1].limit(limits=1):
        return given[0].pagerank()


def networkit_pagerank(g):
    from networkit import centrality

    # A step this small bounds the error by 1e-10.
    ranks = centrality.PageRank(
        g, 0.85, 1e-10 * 0.15 / 0.85, distributeSinks=centrality.SinkHandling.DistributeSinks
    )
    ranks.norm = centrality.Norm.L1_NORM
    return ranks.run().scores()


def graph_tool_pagerank(g):
    from graph_tool.centrality import pagerank

    return pagerank(g, epsilon=1e-10 * 0.15 / 0.85).a


def igraph_hits(g):
    with warnings.catch_warnings(action="ignore"):
        # One call solves for both vectors; Python is handed only one.
        return g.hub_score()


def sknetwork_hits(a):
    from sknetwork.ranking import HITS

    return HITS().fit(a).scores_row_


def summing_to_one(scores, net):
    return np.abs(scores) / np.abs(scores).sum()


def within(total_error):
    return lambda ours, theirs: np.abs(ours - np.asarray(theirs)).sum() < total_error


BENCHMARKS = [
    Benchmark(
        "betweenness",
        ALL_PAIRS,
        betweenness_entries(None)
        | {"rustworkx": Entry(rustworkx_betweenness, lambda r, net: list(r.values()), suits=small)},
        target=8,
        floor=3,
    ),
    Benchmark(
        "betweenness, distances",
        ALL_PAIRS,
        betweenness_entries("weight"),
        target=3,
        floor=1.5,
        weighted=True,
    ),
    Benchmark(
        "edge betweenness",
        ["karate", "arenas-email", "email-Eu-core", "ca-GrQc", "rome-roads"],
        {
            "tiekit": Entry(lambda g: tk.edge_betweenness(g, normalized=False)),
            "igraph": Entry(lambda g: g.edge_betweenness()),
        },
    ),
    Benchmark(
        "pagerank",
        LINEAR,
        {
            "tiekit": Entry(tk.pagerank, setup=with_transpose),
            "igraph": Entry(lambda g: g.pagerank()),
            # PRPACK's threads often cost more than they save.
            "igraph, serial": Entry(serial_pagerank, setup=igraph_and_threads, module="igraph"),
            "networkit": Entry(networkit_pagerank),
            "graph-tool": Entry(graph_tool_pagerank),
        },
        target=2.5,
        agree=within(1e-8),
    ),
    Benchmark(
        "hits",
        LINEAR,
        {
            "tiekit": Entry(tk.hits, lambda found, net: found.hubs, with_transpose),
            "scikit-network": Entry(sknetwork_hits, summing_to_one),
            "igraph": Entry(igraph_hits, summing_to_one, suits=lambda net: net.n < 500_000),
        },
        target=3,
        floor=1.5,
        agree=within(1e-6),
    ),
]
