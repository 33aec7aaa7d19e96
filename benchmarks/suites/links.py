"""Link scores and rankings, and the other parts of link mining that a peer has."""

import dataclasses

import numpy as np
import scipy.sparse

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

NETWORKS = [
    *("jazz", "arenas-email", "ca-HepTh", "facebook", "PGP", "wiki-Vote", "astro-ph"),
    *("musae-facebook", "email-Enron", "sydney-roads"),
]
FEW = ["arenas-email", "ca-HepTh", "PGP"]
TOP = 1000


def undirected(library):
    """The peers' scores ignore direction, so everyone gets the same simple graph."""

    def setup(net):
        edges = np.unique(np.sort(net.edges, axis=1), axis=0) if net.directed else net.edges
        return LIBRARIES[library][1](dataclasses.replace(net, edges=edges, directed=False), None)

    return setup


def scipy_top(a):
    degree = np.diff(a.indptr)
    share = scipy.sparse.diags(1 / np.log(np.maximum(degree, 2)))
    product = scipy.sparse.triu(a @ share @ a, 1, format="csr")
    scores = (product - product.multiply(a)).data
    return np.sort(np.partition(scores, -TOP)[-TOP:] if len(scores) > TOP else scores)[::-1]


def with_pairs(library, count=50_000):
    """Pairs of ends of random edges, so that busy nodes are as common as in real use."""

    def setup(net):
        pairs = np.random.default_rng(0).choice(net.edges.ravel(), (count, 2))
        pairs = np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0)
        given = pairs if library in ("tiekit", "graph-tool") else list(map(tuple, pairs.tolist()))
        return undirected(library)(net), given

    return setup


def our_scores(method, count=50_000):
    return Entry(lambda given: tk.links.score(*given, method), setup=with_pairs("tiekit", count))


def pair_scores(method, networkit_index, graph_tool_kind=None, networks=NETWORKS, **others):
    def networkit(given):
        from networkit import linkprediction

        return getattr(linkprediction, networkit_index)(given[0]).runOn(given[1])

    def graph_tool(given):
        from graph_tool.topology import vertex_similarity

        return vertex_similarity(given[0], graph_tool_kind, vertex_pairs=given[1])

    entries = {
        "tiekit": our_scores(method),
        "networkit": Entry(
            networkit, lambda found, net: [score for _, score in found], with_pairs("networkit")
        ),
    }
    if graph_tool_kind:
        entries["graph-tool"] = Entry(graph_tool, setup=with_pairs("graph-tool"))
    return Benchmark(f"{method} of pairs", networks, entries | others)


def one_pair_at_a_time(method, count, library, score):
    entry = Entry(
        lambda given: [score(given[0], x, y) for x, y in given[1]],
        setup=with_pairs(library, count),
    )
    return Benchmark(
        f"{method} of pairs", FEW, {"tiekit": our_scores(method, count), library: entry}
    )


def networkit_nearness(g, x, y):
    from networkit.distance import BidirectionalBFS

    hops = BidirectionalBFS(g, x, y, False).run().getDistance()
    return -hops if hops < 1e300 else -np.inf


def scipy_path_counts(a):
    return np.diff((a @ a).indptr)


def with_classes(library):
    """A quarter of the nodes are known, and a node's class is the half of the ids that it is in."""

    def setup(net):
        g, nodes = undirected(library)(net), np.arange(net.n)
        if library == "tiekit":
            return g, 2 * nodes // net.n, nodes % 4 == 0
        for v in range(0, net.n, 4):
            g.nodes[v]["label"] = 2 * v // net.n
        return g

    return setup


def networkx_vote(g):
    from networkx.algorithms.node_classification import harmonic_function

    return harmonic_function(g)


def sknetwork_colors(a):
    from sknetwork.topology import color_weisfeiler_lehman

    return color_weisfeiler_lehman(a, max_iter=3)


def tiekit_simrank(g):
    nodes = np.arange(g.num_nodes)
    pairs = np.column_stack([np.zeros_like(nodes), nodes])
    # NetworkX stops at a change of 1e-4, which at this decay bounds its error by four times that.
    return tk.links.score(g, pairs, "simrank", tol=4e-4)


def networkx_simrank(g):
    import networkx

    # One source costs both libraries the whole matrix, and spares NetworkX its dictionaries.
    return list(networkx.simrank_similarity(g, 0, importance_factor=0.8).values())


BENCHMARKS = [
    Benchmark(
        "top links",
        NETWORKS,
        {
            "tiekit": Entry(
                lambda g: tk.links.top(g, "adamic_adar", TOP).scores,
                lambda scores, net: scores[scores > 0],
                undirected("tiekit"),
            ),
            "scipy": Entry(scipy_top, setup=undirected("scipy")),
        },
        target=5,
        floor=2,
    ),
    pair_scores("adamic_adar", "AdamicAdarIndex", "inv-log-weight"),
    pair_scores(
        "jaccard",
        "JaccardIndex",
        "jaccard",
        igraph=Entry(
            lambda given: given[0].similarity_jaccard(pairs=given[1], loops=False),
            setup=with_pairs("igraph"),
        ),
    ),
    pair_scores("common_neighbors", "CommonNeighborsIndex", networks=FEW),
    pair_scores("resource_allocation", "ResourceAllocationIndex", "resource-allocation"),
    pair_scores("preferential_attachment", "PreferentialAttachmentIndex", networks=FEW),
    one_pair_at_a_time("distance", 1000, "networkit", networkit_nearness),
    one_pair_at_a_time("min_cut", 16, "igraph", lambda g, x, y: g.maxflow_value(x, y)),
    one_pair_at_a_time(
        "rooted_pagerank",
        16,
        "igraph",
        lambda g, x, y: g.personalized_pagerank(y, reset_vertices=x),
    ),
    Benchmark(
        "ends of two steps",
        [*FEW, "wiki-Vote"],
        {
            "tiekit": Entry(lambda g: tk.links.path_counts(g).reached),
            "scipy": Entry(scipy_path_counts),
        },
    ),
    Benchmark(
        "vote of neighbours",
        FEW,
        {
            "tiekit": Entry(
                lambda given: tk.classify.vote(*given).classes, setup=with_classes("tiekit")
            ),
            # It stops after 30 sweeps, and gives a component without known nodes the first class.
            "networkx": Entry(networkx_vote, setup=with_classes("networkx")),
        },
        target=50,
        floor=10,
        agree=lambda ours, theirs: np.mean(ours == theirs) > 0.9,
        heuristic=True,
    ),
    Benchmark(
        "Weisfeiler-Lehman",
        FEW,
        {
            "tiekit": Entry(
                lambda given: given[0].fit([given[1]]),
                lambda fitted, net: (fitted.round_of_ == 3).sum(),
                lambda net: (tk.patterns.WeisfeilerLehman(rounds=3), undirected("tiekit")(net)),
            ),
            "scikit-network": Entry(
                sknetwork_colors,
                lambda colors, net: len(np.unique(colors)),
                undirected("scikit-network"),
            ),
        },
    ),
    Benchmark(
        "simrank",
        ["arenas-email", "email-Eu-core", "cora", "facebook"],
        {"tiekit": Entry(tiekit_simrank), "networkx": Entry(networkx_simrank)},
        target=50,
        floor=10,
        agree=lambda ours, theirs: np.allclose(ours, theirs, atol=5e-4),
    ),
    Benchmark(
        "64 node features",
        ["musae-facebook"],
        {"tiekit": Entry(lambda g: tk.features.nodes(g, np.arange(g.num_nodes) % 4 == 0))},
    ),
]
