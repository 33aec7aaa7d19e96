"""Building a graph, deriving others from it, and searching it from one node."""

import numpy as np
import scipy.sparse
from scipy.sparse import csgraph

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

NETWORKS = [
    *("karate", "ca-HepTh", "facebook", "wiki-Vote", "email-Enron", "cit-HepTh", "caida"),
    *("ego-twitter", "sydney-roads", "grid-1000", "skewed-10M"),
]


def shuffled(net):
    return net, np.random.default_rng(0).permutation(net.edges)


def scipy_build(given):
    net, edges = given
    a = scipy.sparse.coo_array((np.ones(len(edges)), tuple(edges.T)), shape=(net.n, net.n)).tocsr()
    return a if net.directed else a + a.T


def from_a_busy_node(library):
    def setup(net):
        g = LIBRARIES[library][1](net, None)
        source = int(np.argsort(np.bincount(net.edges[:, 0], minlength=net.n), kind="stable")[-10])
        if library == "tiekit" and net.directed:
            tk.distances(g, [source] * 3)  # Leaves the transpose built, as the peers have it.
        return g, source

    return setup


def networkit_bfs(given):
    import networkit

    return networkit.distance.BFS(*given, storePaths=False).run()


def with_half_the_nodes(library):
    def setup(net):
        half = np.sort(np.random.default_rng(0).permutation(net.n)[: net.n // 2])
        return LIBRARIES[library][1](net, None), half if library != "igraph" else half.tolist()

    return setup


def derived(name, networks, ours, igraph, setup=lambda library: None):
    """Return a row of functions that make a graph. The answer is its size."""
    entries = {
        "tiekit": Entry(ours, lambda g, net: (g.num_nodes, g.num_edges), setup("tiekit")),
        "igraph": Entry(igraph, lambda g, net: (g.vcount(), g.ecount()), setup("igraph")),
    }
    return Benchmark(name, networks, entries)


def igraph_reverse(g):
    g = g.copy()
    if g.is_directed():
        g.reverse_edges()
    return g


MIDDLE = ["karate", "ca-HepTh", "wiki-Vote", "email-Enron"]
DIRECTED = ["wiki-Vote", "cit-HepTh"]
BENCHMARKS = [
    Benchmark(
        "graph from arrays",
        NETWORKS,
        {
            "tiekit": Entry(
                lambda given: tk.Graph.from_edges(
                    given[1], directed=given[0].directed, num_nodes=given[0].n
                ),
                lambda g, net: g.to_csr()[1],
                shuffled,
            ),
            "scipy": Entry(scipy_build, lambda a, net: a.indices, shuffled),
        },
        target=1,
        floor=0.7,
    ),
    derived(
        "subgraph",
        MIDDLE,
        lambda given: given[0].subgraph(given[1]),
        lambda given: given[0].induced_subgraph(given[1]),
        with_half_the_nodes,
    ),
    derived(
        "largest component",
        MIDDLE,
        tk.Graph.largest_component,
        lambda g: g.connected_components("weak").giant(),
    ),
    derived("reverse", DIRECTED, tk.Graph.reverse, igraph_reverse),
    derived("to undirected", DIRECTED, tk.Graph.to_undirected, lambda g: g.as_undirected()),
    Benchmark(
        "bfs",
        NETWORKS,
        {
            "tiekit": Entry(
                lambda given: tk.distances(*given),
                lambda hops, net: np.flatnonzero(np.isfinite(hops)),
                from_a_busy_node("tiekit"),
            ),
            "scipy": Entry(
                lambda given: csgraph.breadth_first_order(*given),
                lambda found, net: np.sort(found[0]),
                from_a_busy_node("scipy"),
            ),
            "igraph": Entry(
                lambda given: given[0].distances(given[1]),
                lambda hops, net: np.flatnonzero(np.isfinite(hops[0])),
                from_a_busy_node("igraph"),
                suits=lambda net: len(net.edges) < 1.5e6,
            ),
            "networkit": Entry(
                networkit_bfs,
                lambda search, net: np.flatnonzero(np.array(search.getDistances()) < 1e300),
                from_a_busy_node("networkit"),
                suits=lambda net: len(net.edges) < 1.5e6,
            ),
        },
        target=2.5,
    ),
]
