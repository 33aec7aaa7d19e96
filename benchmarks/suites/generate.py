"""Generators, asked for a graph of each network's size. Answers are compared by their degrees."""

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry

NETWORKS = ["skewed-10M"]


def igraph():
    import igraph

    return igraph.Graph


def networkit():
    import networkit

    return networkit.generators


def networkit_degrees(g):
    import networkit

    return networkit.centrality.DegreeCentrality(g).run().scores()


DEGREES = {"tiekit": tk.degree, "igraph": lambda g: g.degree(), "networkit": networkit_degrees}


def size(net):
    """Nodes, and edges a node."""
    return net.n, round(len(net.edges) / net.n)


def degrees(net):
    return (np.bincount(net.edges.ravel()).tolist(),)


def row(name, setup=size, networks=NETWORKS, **makers):
    def entry(library, make):
        def summary(g, net):
            found = np.array(DEGREES[library](g))
            return found.mean(), np.log1p(found).mean(), np.log1p(found).std()

        return Entry(lambda given: make(*given), summary, setup)

    entries = {library: entry(library, make) for library, make in makers.items()}
    return Benchmark(name, networks, entries, floor=2, agree=lambda a, b: np.allclose(a, b, 0.03))


def blocks(n, k):
    chances = np.full((10, 10), 0.4 * k / (0.9 * n))
    np.fill_diagonal(chances, 1.6 * k / (0.1 * n))
    return [n // 10] * 10, chances.tolist()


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
        lambda net: (net.n // 2, 4 * size(net)[1] / net.n),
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
]
