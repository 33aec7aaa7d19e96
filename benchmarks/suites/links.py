"""Link scores for given pairs, the top absent links, SimRank, and the 64 node features."""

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
    return np.sort(np.partition(scores, len(scores) - TOP)[-TOP:])[::-1]


def with_pairs(library):
    """Pairs of ends of random edges, so that busy nodes are as common as in real use."""

    def setup(net):
        pairs = np.random.default_rng(0).choice(net.edges.ravel(), (50_000, 2))
        pairs = np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0)
        given = pairs if library == "tiekit" else list(map(tuple, pairs.tolist()))
        return undirected(library)(net), given

    return setup


def pair_scores(method, networkit_index, **others):
    def networkit(given):
        from networkit import linkprediction

        return getattr(linkprediction, networkit_index)(given[0]).runOn(given[1])

    entries = {
        "tiekit": Entry(lambda given: tk.links.score(*given, method), setup=with_pairs("tiekit")),
        "networkit": Entry(
            networkit, lambda found, net: [score for _, score in found], with_pairs("networkit")
        ),
    }
    return Benchmark(f"{method} of pairs", NETWORKS, entries | others)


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
                lambda g: tk.links.top(g, "adamic_adar", TOP).scores, setup=undirected("tiekit")
            ),
            "scipy": Entry(scipy_top, setup=undirected("scipy")),
        },
        target=5,
        floor=2,
    ),
    pair_scores("adamic_adar", "AdamicAdarIndex"),
    pair_scores(
        "jaccard",
        "JaccardIndex",
        igraph=Entry(
            lambda given: given[0].similarity_jaccard(pairs=given[1], loops=False),
            setup=with_pairs("igraph"),
        ),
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
