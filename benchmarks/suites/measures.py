"""Centrality, ranking, distances and the power-law fit."""

import dataclasses
import warnings

import numpy as np
from scipy.sparse import csgraph, linalg

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

ALL_PAIRS = [
    *("karate", "arenas-email", "email-Eu-core", "ca-GrQc", "facebook", "wiki-Vote", "as20", "PGP"),
    *("rome-roads", "grid-70"),
]
SPECTRAL = ["karate", "ca-HepTh", "facebook", "wiki-Vote", "email-Enron", "cit-HepTh", "caida"]
SMALL = ["jazz", "arenas-email"]
MIDDLING = ["arenas-email", "email-Eu-core", "ca-GrQc", "rome-roads"]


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


def networkit_top_closeness(g, by_levels=False):
    return networkit().centrality.TopCloseness(g, 10, True, by_levels).run().topkScoresList()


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


def igraph_path_nodes(g):
    with warnings.catch_warnings(action="ignore"):
        return len(g.get_shortest_path(0, g.vcount() // 2))


def hop_counts(histogram, net):
    return [count for *_, count in histogram.bins()]


def some_sources(n):
    return list(range(0, n, max(n // 64, 1)))


def there_and_back(library):
    """Every edge of the largest component in both directions, so that there is an Euler circuit."""

    def setup(net):
        ends = tk.Graph.from_edges(net.edges).largest_component().edges
        arcs = np.concatenate([ends, ends[:, ::-1]])
        both = dataclasses.replace(net, n=int(arcs.max()) + 1, edges=arcs, directed=True)
        return LIBRARIES[library][1](both, None)

    return setup


def graph_tool_percolation(g):
    from graph_tool.topology import vertex_percolation

    attack = np.argsort(-g.get_total_degrees(g.get_vertices()).astype(int), kind="stable")
    return vertex_percolation(g, attack[::-1].astype(np.uint64))[0]


def against_igraph(name, networks, ours, theirs, answer=lambda found, net: found, **options):
    entries = {"tiekit": Entry(ours), "igraph": Entry(theirs, answer)}
    return Benchmark(name, networks, entries, **options)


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
        ["ca-HepTh", "facebook", "wiki-Vote", "PGP", "email-Enron", "rome-roads", "grid-70"],
        {
            "tiekit": Entry(
                lambda g: tk.top_closeness(g, 10, direction="out"), lambda top, net: top.values
            ),
            "networkit": Entry(networkit_top_closeness),
            # Its second kind of bound, which wins only on roads and meshes.
            "networkit, levels": Entry(
                lambda g: networkit_top_closeness(g, True),
                setup=lambda net: LIBRARIES["networkit"][1](net, None),
                suits=lambda net: not net.typical,
                module="networkit",
            ),
        },
    ),
    Benchmark(
        "diameter",
        ["ca-HepTh", "PGP", "email-Enron", "caida", "ego-twitter"],
        {"tiekit": Entry(tk.diameter), "networkit": Entry(networkit_diameter)},
    ),
    against_igraph(
        "diameter with distances",
        ["arenas-email", "email-Eu-core", "rome-roads"],
        lambda g: tk.diameter(g, distance="weight"),
        lambda g: g.diameter(weights="weight"),
        weighted=True,
    ),
    against_igraph("radius", MIDDLING, tk.radius, lambda g: g.radius(mode="out")),
    against_igraph(
        "mean distance",
        ["arenas-email", "ca-GrQc", "wiki-Vote", "rome-roads"],
        tk.mean_distance,
        lambda g: g.average_path_length(),
    ),
    against_igraph(
        "distance histogram",
        MIDDLING,
        lambda g: tk.distance_histogram(g).pairs,
        lambda g: g.path_length_hist(),
        hop_counts,
    ),
    against_igraph(
        "reach",
        ["ca-HepTh", "wiki-Vote", "PGP", "email-Enron", "sydney-roads"],
        tk.reach,
        lambda g: g.neighborhood_size(order=2, mode="out", mindist=1),
    ),
    Benchmark(
        "dijkstra",
        [*SPECTRAL[:-1], "sydney-roads"],
        {
            "tiekit": Entry(lambda g: tk.distances(g, 0, distance="weight")),
            "igraph": Entry(lambda g: g.distances(0, weights="weight")[0]),
            "scipy": Entry(lambda a: csgraph.dijkstra(a, indices=0)),
        },
        weighted=True,
    ),
    Benchmark(
        "dijkstra, 64 sources",
        MIDDLING,
        {
            "tiekit": Entry(
                lambda g: tk.distances(g, some_sources(g.num_nodes), distance="weight")
            ),
            "igraph": Entry(lambda g: g.distances(some_sources(g.vcount()), weights="weight")),
            "scipy": Entry(lambda a: csgraph.dijkstra(a, indices=some_sources(a.shape[0]))),
        },
        weighted=True,
    ),
    against_igraph(
        "shortest path",
        SPECTRAL,
        lambda g: len(tk.shortest_path(g, 0, g.num_nodes // 2)),
        igraph_path_nodes,
    ),
    Benchmark(
        "degree centrality",
        ["karate", "ca-HepTh", "facebook", "email-Enron", "caida"],
        {
            "tiekit": Entry(tk.degree_centrality),
            "networkit": Entry(
                lambda g: networkit().centrality.DegreeCentrality(g).run().scores(),
                lambda degrees, net: np.array(degrees) / (net.n - 1),
            ),
            "rustworkx": Entry(lambda g: rustworkx().degree_centrality(g), by_node),
        },
    ),
    against_igraph(
        "degree distribution",
        SPECTRAL,
        lambda g: tk.degree_distribution(g).count,
        lambda g: g.degree_distribution(),
        lambda found, net: [c for *_, c in found.bins() if c],
    ),
    Benchmark(
        "robustness",
        ["ca-HepTh", "facebook", "email-Enron", "caida"],
        {
            "tiekit": Entry(tk.robustness, lambda found, net: found.largest[-2::-1] * net.n),
            "graph-tool": Entry(graph_tool_percolation),
        },
        agree=lambda ours, theirs: np.allclose(ours, np.maximum(theirs, 1)),
    ),
    Benchmark(
        "spectral radius",
        ["karate", "ca-HepTh", "facebook", "email-Enron", "caida"],
        {
            "tiekit": Entry(tk.spectral_radius),
            "scipy": Entry(lambda a: linalg.eigsh(a, 1, which="LA", tol=1e-10)[0][0]),
        },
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
            # It counts an undirected pair in both directions, and divides by all pairs.
            "networkit": Entry(
                networkit_kadabra,
                lambda scores, net: np.array(scores) / (1 + undirected(net)) * net.n / (net.n - 2),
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
    Benchmark(
        "euler path",
        ["karate", *SMALL],
        {
            "tiekit": Entry(lambda g: len(tk.euler_path(g)) - 1, setup=there_and_back("tiekit")),
            "networkx": Entry(
                lambda g: len(list(networkx().eulerian_path(g))), setup=there_and_back("networkx")
            ),
        },
        target=50,
        floor=10,
    ),
    only_in_networkx(
        "efficiency", tk.efficiency, lambda nx, g: nx.global_efficiency(g), lambda x, net: x
    ),
    only_in_networkx(
        "center", tk.center, lambda nx, g: nx.center(g, usebounds=True), lambda x, net: sorted(x)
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
