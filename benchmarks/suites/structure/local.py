"""Clustering, triads, ego networks, weak ties and equivalence."""

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES
from benchmarks.suites.structure.common import (
    LINEAR,
    SMALL,
    UNDIRECTED,
    Lazy,
    against_igraph,
    against_networkx,
    answer,
    by_node,
    modest,
    nk,
    nx,
    sk,
    with_busy_node,
)

gt_clustering = Lazy("graph_tool.clustering")


def with_edge_ids(net):
    g = LIBRARIES["networkit"][1](net, None)
    g.indexEdges()
    return g


def igraph_ego_measures(g):
    """Each ego's alters, the ties among them and its betweenness: three of the six measures."""
    found = []
    for ego, members in enumerate(g.neighborhood()):
        network = g.induced_subgraph(members)
        between = network.betweenness(sum(v < ego for v in members))
        found.append((len(members) - 1, network.ecount() - len(members) + 1, between))
    return np.transpose(found)


def overlap_from_jaccard(jaccard, net):
    """Jaccard's union also holds the edge's own ends."""
    ends = np.bincount(net.edges.ravel())[net.edges].sum(axis=1)
    return overlap_from_counts(np.rint(ends * np.array(jaccard) / np.add(1, jaccard)), net)


def overlap_from_counts(shared, net):
    ends = np.bincount(net.edges.ravel())[net.edges].sum(axis=1)
    return shared / (ends - 2 - np.array(shared)).clip(1)


def networkit_overlap(scores, net):
    g, shared = scores
    return overlap_from_counts([shared[g.edgeId(u, v)] for u, v in net.edges.tolist()], net)


def scipy_equivalence(a):
    degree = a.sum(axis=1).A
    return np.sqrt(degree + degree.T - 2 * (a @ a + a).toarray())


BENCHMARKS = [
    Benchmark(
        "clustering",
        LINEAR,
        {
            "tiekit": Entry(tk.clustering),
            "networkit": Entry(
                lambda g: nk.centrality.LocalClusteringCoefficient(g, turbo=True).run(),
                answer(lambda c: c.scores()),
            ),
            "igraph": Entry(lambda g: g.transitivity_local_undirected(mode="zero"), suits=modest),
            "graph-tool": Entry(lambda g: gt_clustering.local_clustering(g).a, suits=modest),
        },
        target=3,
        floor=1.5,
    ),
    against_igraph(
        "weighted clustering",
        ["karate", "ca-HepTh", "facebook", "email-Enron", "grid-70"],
        lambda g: tk.clustering(g, weight="weight", method="barrat"),
        lambda g: g.transitivity_local_undirected(mode="zero", weights="weight"),
        weighted=True,
    ),
    against_networkx(
        "directed clustering",
        Entry(tk.clustering),
        Entry(lambda g: nx.clustering(g), by_node),
        ["email-Eu-core", "cora", "Gnutella"],
    ),
    Benchmark(
        "triangles",
        LINEAR,
        {
            "tiekit": Entry(tk.triangles, answer(lambda at_node: at_node.sum() // 3)),
            "networkit": Entry(
                lambda g: nk.sparsification.TriangleEdgeScore(g).run(),
                answer(lambda found: sum(found.scores()) // 3),
                with_edge_ids,
            ),
            "scikit-network": Entry(
                lambda a: sk.count_triangles(a, parallelize=True), suits=lambda net: net.n < 5000
            ),
        },
        target=3,
        floor=1.5,
    ),
    against_igraph(
        "transitivity",
        UNDIRECTED,
        tk.transitivity,
        lambda g: g.transitivity_undirected(mode="zero"),
        target=3,
        floor=1.5,
    ),
    Benchmark(
        "square clustering",
        ["karate", "ca-HepTh", "PGP", "grid-70"],
        {
            "tiekit": Entry(tk.square_clustering),
            "networkit": Entry(
                lambda g: nk.centrality.LocalSquareClusteringCoefficient(g).run(),
                answer(lambda c: c.scores()),
            ),
        },
    ),
    against_igraph(
        "triad census",
        ["email-Eu-core", "cora", "Gnutella", "rome-roads"],
        lambda g: list(tk.triad_census(g).values()),
        lambda g: list(g.triad_census()),
    ),
    against_igraph(
        "ego network",
        UNDIRECTED,
        lambda given: tk.ego_network(*given).num_edges,
        lambda given: given[0].induced_subgraph(given[0].neighborhood(given[1])).ecount(),
        setup=with_busy_node,
    ),
    Benchmark(
        "ego measures",
        ["karate", *SMALL, "grid-70"],
        {
            "tiekit": Entry(
                tk.ego_measures, answer(lambda found: [found.size, found.ties, found.betweenness])
            ),
            "igraph": Entry(igraph_ego_measures),
        },
    ),
    against_igraph(
        "constraint",
        ["karate", "ca-HepTh", "facebook", "wiki-Vote", "grid-70"],
        tk.constraint,
        lambda g: g.constraint(),
    ),
    against_networkx(
        "effective size",
        Entry(tk.effective_size),
        Entry(lambda g: nx.effective_size(g), by_node),
    ),
    against_networkx(
        "local bridges",
        Entry(tk.local_bridges, answer(lambda found: np.sort(found.span))),
        Entry(
            lambda g: list(nx.local_bridges(g)), answer(lambda found: sorted(e[2] for e in found))
        ),
        ["jazz", "arenas-email"],
    ),
    Benchmark(
        "overlap",
        ["karate", "ca-HepTh", "PGP", "facebook", "grid-70"],
        {
            "tiekit": Entry(tk.neighborhood_overlap),
            "igraph": Entry(
                lambda g: g.similarity_jaccard(pairs=g.get_edgelist(), loops=False),
                overlap_from_jaccard,
            ),
            "networkit": Entry(
                lambda g: (g, nk.sparsification.TriangleEdgeScore(g).run().scores()),
                networkit_overlap,
                with_edge_ids,
            ),
        },
    ),
    Benchmark(
        "structural equivalence",
        ["karate", "jazz", "arenas-email", "grid-15"],
        {"tiekit": Entry(tk.structural_equivalence), "scipy": Entry(scipy_equivalence)},
    ),
]
