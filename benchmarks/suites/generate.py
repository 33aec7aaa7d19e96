"""Generators, asked for a graph of each network's size. Answers are compared by their degrees."""

import math

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry

NETWORKS = ["astro-ph", "skewed-1M", "skewed-10M"]


def igraph():
    import igraph

    return igraph.Graph


def networkit():
    import networkit

    return networkit.generators


def networkx():
    import networkx

    return networkx


def networkit_degrees(g):
    import networkit

    return networkit.centrality.DegreeCentrality(g).run().scores()


DEGREES = {
    "tiekit": lambda g: tk.strength(g, weight="count"),
    "igraph": lambda g: g.degree(),
    "networkit": networkit_degrees,
    "networkx": lambda g: [d for _, d in g.degree],
}


def size(net):
    """Nodes, and edges a node."""
    return net.n, max(round(len(net.edges) / net.n), 1)


def degrees(net):
    return (np.bincount(net.edges.ravel(), minlength=net.n).tolist(),)


def alike(a, b):
    return np.allclose(a[:3], b[:3], 0.03, 5 / a[3] ** 0.5)


def row(name, setup=size, networks=NETWORKS, target=2, floor=2, **makers):
    def entry(library, make):
        def summary(g, net):
            found = np.array(DEGREES[library](g))
            return found.mean(), np.log1p(found).mean(), np.log1p(found).std(), len(found)

        return Entry(lambda given: make(*given), summary, setup)

    entries = {library: entry(library, make) for library, make in makers.items()}
    return Benchmark(name, networks, entries, target, floor, agree=alike)


def blocks(n, k):
    chances = np.full((10, 10), 0.4 * k / (0.9 * n))
    np.fill_diagonal(chances, 1.6 * k / (0.1 * n))
    return [n // 10] * 10, chances.clip(0, 1).tolist()


def rewired_by_igraph(g):
    g.rewire(10 * g.ecount())
    return g


def rewired_by_networkit(g):
    import networkit

    switching = networkit.randomization.EdgeSwitching(g, 10, False)
    switching.run()
    return switching.getGraph()


BENCHMARKS = [
    row(
        "G(n, p)",
        tiekit=lambda n, k: tk.generate.erdos_renyi(n, 2 * k / n),
        igraph=lambda n, k: igraph().Erdos_Renyi(n, 2 * k / n),
        networkit=lambda n, k: networkit().ErdosRenyiGenerator(n, 2 * k / n).generate(),
    ),
    row(
        "G(n, m)",
        tiekit=lambda n, k: tk.generate.erdos_renyi(n, m=n * k),
        igraph=lambda n, k: igraph().Erdos_Renyi(n, m=n * k),
    ),
    row(
        "stochastic block",
        lambda net: blocks(*size(net)),
        tiekit=lambda sizes, p: tk.generate.stochastic_block(sizes, p),
        igraph=lambda sizes, p: igraph().SBM(p, sizes),
    ),
    row(
        "affiliation",
        lambda net: (net.n // 2, min(4 * size(net)[1] / net.n, 1)),
        tiekit=lambda half, p: tk.generate.affiliation(half, half, p),
        igraph=lambda half, p: igraph().Random_Bipartite(half, half, p),
    ),
    row(
        "Watts-Strogatz",
        tiekit=lambda n, k: tk.generate.watts_strogatz(n, 2 * k, 0.1),
        # It moves each end with this chance, where the others move one.
        igraph=lambda n, k: igraph().Watts_Strogatz(1, n, k, 0.05),
        networkit=lambda n, k: networkit().WattsStrogatzGenerator(n, k, 0.1).generate(),
    ),
    row(
        "Barabasi-Albert",
        tiekit=lambda n, k: tk.generate.barabasi_albert(n, k),
        igraph=lambda n, k: igraph().Barabasi(n, k, zero_appeal=1e-6),
        networkit=lambda n, k: networkit().BarabasiAlbertGenerator(k, n).generate(),
    ),
    row(
        "R-MAT",
        lambda net: (net.n.bit_length(), size(net)[1]),
        tiekit=lambda scale, k: tk.generate.rmat(scale, k << scale),
        networkit=lambda scale, k: (
            networkit().RmatGenerator(scale, k, 0.57, 0.19, 0.19, 0.05).generate()
        ),
    ),
    row(
        "configuration, multigraph",
        degrees,
        tiekit=lambda d: tk.generate.configuration(d, method="multigraph"),
        igraph=lambda d: igraph().Degree_Sequence(d),
    ),
    # All three try ten swaps an edge, which takes the peers minutes on the larger network.
    row(
        "configuration, simple",
        degrees,
        ["skewed-30k", "skewed-1M"],
        tiekit=lambda d: tk.generate.configuration(d),
        igraph=lambda d: igraph().Degree_Sequence(d, method="edge_switching_simple"),
        networkit=lambda d: networkit().EdgeSwitchingMarkovChainGenerator(d, False, 10).generate(),
    ),
    row(
        "Albert-Barabasi",
        networks=["arenas-email"],
        target=50,
        floor=10,
        tiekit=lambda n, k: tk.generate.albert_barabasi(n, k, 0.0, 0.2),
        networkx=lambda n, k: networkx().extended_barabasi_albert_graph(n, k, 0.0, 0.2),
    ),
    row(
        "Kleinberg lattice",
        lambda net: (math.isqrt(net.n),),
        ["arenas-email"],
        target=50,
        floor=10,
        tiekit=lambda side: tk.generate.kleinberg(side),
        networkx=lambda side: networkx().navigable_small_world_graph(side),
    ),
    Benchmark(
        "rewire",
        ["ca-HepTh", "PGP"],
        {
            "tiekit": Entry(tk.generate.rewire, lambda g, net: tk.degree(g)),
            "igraph": Entry(rewired_by_igraph, lambda g, net: g.degree()),
            "networkit": Entry(
                rewired_by_networkit,
                lambda g, net: networkit_degrees(g),
                suits=lambda net: not net.directed,
            ),
        },
    ),
]
