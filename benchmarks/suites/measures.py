"""Centrality, ranking, distances and the power-law fit."""

import numpy as np
from scipy.sparse import csgraph

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

ALL_PAIRS = [
    *("karate", "arenas-email", "email-Eu-core", "ca-GrQc", "facebook", "wiki-Vote", "as20", "PGP"),
    *("rome-roads", "grid-70"),
]
SPECTRAL = ["karate", "ca-HepTh", "facebook", "wiki-Vote", "email-Enron", "cit-HepTh", "caida"]
SMALL = ["jazz", "arenas-email"]


def networkit():
    import networkit

    return networkit


def networkx():
    import networkx

    return networkx


def graph_tool():
    import graph_tool.centrality

    return graph_tool.centrality


def rustworkx():
    import rustworkx

    return rustworkx


def by_node(scores, net):
    return np.array([scores[v] for v in range(net.n)])


def defined(scores, net):
    return np.nan_to_num(np.array(scores))


def unit(scores, net):
    return np.abs(scores) / np.linalg.norm(scores)


def undirected(net):
    return not net.directed


def networkit_closeness(g):
    centrality = networkit().centrality
    return centrality.Closeness(g, True, centrality.ClosenessVariant.GENERALIZED).run().scores()


def networkit_harmonic(g):
    return networkit().centrality.HarmonicCloseness(g, False).run().scores()


def networkit_diameter(g):
    distance = networkit().distance
    return distance.Diameter(g, distance.DiameterAlgo.EXACT).run().getDiameter()[0]


def networkit_top_closeness(g):
    return networkit().centrality.TopCloseness(g, 10, True, False).run().topkScoresList()


def networkit_kadabra(g):
    return networkit().centrality.KadabraBetweenness(g, 0.005, 0.1).run().scores()


def igraph_closeness_answer(scores, net):
    """Igraph leaves out the factor for the share of nodes reached."""
    g = LIBRARIES["igraph"][1](net, None)
    reached = np.array(g.neighborhood_size(order=net.n, mode="out")) - 1
    return defined(scores, net) * reached / (net.n - 1)


def with_katz_alpha(library):
    def setup(net):
        alpha = 0.8 / tk.spectral_radius(LIBRARIES["tiekit"][1](net, None))
        return LIBRARIES[library][1](net, None), alpha

    return setup


def with_negative_lengths(library):
    """A potential makes some lengths negative and leaves every cycle positive."""

    def setup(net):
        height = np.random.default_rng(0).normal(0, 5, net.n)
        lengths = net.lengths + height[net.edges[:, 0]] - height[net.edges[:, 1]]
        return LIBRARIES[library][1](net, lengths), int(np.bincount(net.edges[:, 0]).argmax())

    return setup


def degrees(net):
    return np.bincount(net.edges.ravel())


def igraph_power_law(data):
    import igraph

    return igraph.power_law_fit(data.tolist(), method="discrete", p_precision=0.05)


def closeness_entries(distance):
    return {
        "tiekit": Entry(lambda g: tk.closeness(g, distance=distance, direction="out")),
        "networkit": Entry(networkit_closeness),
        "igraph": Entry(
            lambda g: g.closeness(mode="out", weights=distance), igraph_closeness_answer
        ),
    }


def only_in_networkx(name, ours, theirs, answer=by_node):
    entries = {"tiekit": Entry(ours), "networkx": Entry(lambda g: theirs(networkx(), g), answer)}
    return Benchmark(name, SMALL, entries, target=50, floor=10)


BENCHMARKS = [
    Benchmark("closeness", ALL_PAIRS, closeness_entries(None), target=30, floor=5),
    Benchmark(
        "harmonic",
        ALL_PAIRS,
        {
            "tiekit": Entry(lambda g: tk.harmonic(g, direction="out")),
            "networkit": Entry(networkit_harmonic),
            "igraph": Entry(lambda g: g.harmonic_centrality(mode="out", normalized=False)),
        },
        target=30,
        floor=5,
    ),
    Benchmark(
        "eccentricity",
        ALL_PAIRS,
        {"tiekit": Entry(tk.eccentricity), "igraph": Entry(lambda g: g.eccentricity(mode="out"))},
        target=30,
        floor=5,
    ),
    Benchmark(
        "closeness with distances",
        ["arenas-email", "email-Eu-core", "rome-roads"],
        closeness_entries("weight"),
        weighted=True,
    ),
    Benchmark(
        "top closeness",
        ["ca-HepTh", "facebook", "wiki-Vote", "PGP", "email-Enron", "rome-roads"],
        {
            "tiekit": Entry(
                lambda g: tk.top_closeness(g, 10, direction="out"), lambda top, net: top.values
            ),
            "networkit": Entry(networkit_top_closeness),
        },
    ),
    Benchmark(
        "diameter",
        ["ca-HepTh", "PGP", "email-Enron", "caida", "ego-twitter"],
        {"tiekit": Entry(tk.diameter), "networkit": Entry(networkit_diameter)},
    ),
    Benchmark(
        "mean distance",
        ["arenas-email", "ca-GrQc", "wiki-Vote", "rome-roads"],
        {"tiekit": Entry(tk.mean_distance), "igraph": Entry(lambda g: g.average_path_length())},
    ),
    Benchmark(
        "eigenvector",
        SPECTRAL,
        {
            "tiekit": Entry(tk.eigenvector),
            "igraph": Entry(lambda g: g.eigenvector_centrality(), unit),
            "graph-tool": Entry(
                lambda g: graph_tool().eigenvector(g, epsilon=1e-10, max_iter=2000)[1].a, unit
            ),
        },
        agree=lambda ours, theirs: np.allclose(ours, theirs, atol=1e-7),
    ),
    Benchmark(
        "katz",
        SPECTRAL,
        {
            "tiekit": Entry(lambda x: tk.katz(x[0], alpha=x[1]), setup=with_katz_alpha("tiekit")),
            "graph-tool": Entry(
                lambda x: (
                    graph_tool().katz(x[0], alpha=x[1], epsilon=1e-10 * x[0].num_vertices()).a
                ),
                unit,
                with_katz_alpha("graph-tool"),
            ),
            "rustworkx": Entry(
                lambda x: rustworkx().katz_centrality(x[0], alpha=x[1], tol=1e-10),
                by_node,
                with_katz_alpha("rustworkx"),
                suits=lambda net: len(net.edges) < 100_000,
            ),
        },
    ),
    Benchmark(
        "approximate betweenness",
        ["astro-ph", "email-Enron", "caida"],
        {
            "tiekit": Entry(lambda g: tk.approximate_betweenness(g, 0.005, seed=0)),
            # It counts an undirected pair in both directions.
            "networkit": Entry(
                networkit_kadabra, lambda scores, net: np.array(scores) / (1 + undirected(net))
            ),
        },
        agree=lambda ours, theirs: np.allclose(ours, theirs, rtol=0, atol=0.01),
    ),
    Benchmark(
        "personalised pageranks",
        ["ca-HepTh", "facebook", "wiki-Vote", "cit-HepTh"],
        {
            "tiekit": Entry(lambda g: tk.personalized_pagerank(g, range(16))),
            "igraph": Entry(
                lambda g: [g.personalized_pagerank(reset_vertices=v) for v in range(16)]
            ),
        },
    ),
    Benchmark(
        "bellman-ford",
        ["wiki-Vote", "cit-HepTh", "rome-roads", "sydney-roads"],
        {
            "tiekit": Entry(
                lambda x: tk.bellman_ford(*x, distance="weight"),
                setup=with_negative_lengths("tiekit"),
            ),
            "igraph": Entry(
                lambda x: x[0].distances(x[1], weights="weight", algorithm="bellman_ford")[0],
                setup=with_negative_lengths("igraph"),
            ),
            "scipy": Entry(
                lambda x: csgraph.bellman_ford(x[0], indices=x[1]),
                setup=with_negative_lengths("scipy"),
                suits=lambda net: net.n < 5000,
            ),
        },
    ),
    Benchmark(
        "all shortest paths",
        ["ca-HepTh", "facebook", "email-Enron", "caida"],
        {
            "tiekit": Entry(lambda g: list(tk.all_shortest_paths(g, 0, g.num_nodes // 2))),
            "igraph": Entry(lambda g: g.get_all_shortest_paths(0, g.vcount() // 2)),
        },
        agree=lambda ours, theirs: ours == sorted(theirs),
    ),
    Benchmark(
        "power law",
        ["as20", "email-Enron"],
        {
            "tiekit": Entry(
                lambda data: tk.power_law(data, samples=100), lambda fit, net: fit.alpha, degrees
            ),
            "igraph": Entry(igraph_power_law, lambda fit, net: fit.alpha, degrees),
        },
        agree=lambda ours, theirs: abs(ours - theirs) < 1e-4,
    ),
    only_in_networkx("load", tk.load, lambda nx, g: nx.load_centrality(g)),
    only_in_networkx("information", tk.information, lambda nx, g: nx.information_centrality(g)),
    only_in_networkx(
        "current-flow betweenness",
        tk.current_flow_betweenness,
        lambda nx, g: nx.current_flow_betweenness_centrality(g),
    ),
    only_in_networkx(
        "voterank", lambda g: tk.voterank(g, 20), lambda nx, g: nx.voterank(g, 20), lambda x, net: x
    ),
    only_in_networkx(
        "local efficiency",
        lambda g: tk.local_efficiency(g).mean(),
        lambda nx, g: nx.local_efficiency(g),
        lambda x, net: x,
    ),
]
