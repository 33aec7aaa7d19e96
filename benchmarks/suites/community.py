"""Finding communities. Random methods are compared by the quality that they reach."""

import dataclasses

import numpy as np
import scipy.sparse

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

SMALL = ["karate", "jazz", "arenas-email", "ca-GrQc", "ca-HepTh", "facebook", "PGP", "as20"]
MEDIUM = ["wiki-Vote", "astro-ph", "musae-facebook", "email-Enron", "cit-HepTh", "sydney-roads"]
LARGE = ["caida", "ego-twitter", "skewed-1M"]
SEEDS = range(5)


def undirected(library):
    """No compiled peer has these methods for arcs, so all get the symmetric graph."""

    def setup(net):
        edges = np.unique(np.sort(net.edges), axis=0) if net.directed else net.edges
        return LIBRARIES[library][1](dataclasses.replace(net, edges=edges, directed=False), None)

    return setup


def quality(membership, net):
    return tk.modularity(undirected("tiekit")(net), np.asarray(membership))


def membership_of(found):
    if hasattr(found, "as_clustering"):
        found = found.as_clustering()
    return found.getVector() if hasattr(found, "getVector") else found.membership


def entry(library, run, **options):
    return Entry(
        run, lambda found, net: quality(membership_of(found), net), undirected(library), **options
    )


def networkit(name):
    def run(g):
        import networkit

        return getattr(networkit.community, name)(g).run().getPartition()

    return run


def mean_quality(library, run):
    """An entry whose answer is the mean modularity of five runs. `run` takes a graph and a seed."""

    def answer(found, net):
        g = undirected(library)(net)
        return np.mean([quality(membership_of(run(g, seed)), net) for seed in SEEDS])

    return Entry(lambda g: run(g, 0), answer, undirected(library))


def modularity_method(name, networkit_name, igraph_run):
    return Benchmark(
        name,
        SMALL + MEDIUM + LARGE,
        {
            "tiekit": mean_quality("tiekit", lambda g, seed: getattr(tk, name)(g, seed=seed)),
            "networkit": mean_quality("networkit", lambda g, seed: networkit(networkit_name)(g)),
            "igraph": entry("igraph", igraph_run, suits=lambda net: len(net.edges) < 4e5),
        },
        agree=lambda ours, theirs: ours >= theirs - 0.003,
    )


def settled_share(membership, net):
    """The share of nodes whose label is among the commonest of their neighbours'."""
    ends = undirected("tiekit")(net).to_scipy(weight=None).tocoo()
    labels = np.unique(membership, return_inverse=True)[1]
    votes = scipy.sparse.csr_array((ends.data, (ends.row, labels[ends.col])), shape=ends.shape)
    return np.mean(votes[np.arange(net.n), labels] == votes.max(axis=1).toarray().ravel())


def propagation(library, run, seeds=(0,), **options):
    """An entry whose answer is its settled share, and its best modularity over the seeds."""

    def answer(found, net):
        others = [run(undirected(library)(net), seed) for seed in seeds[1:]]
        best = max(quality(membership_of(each), net) for each in [found, *others])
        return settled_share(membership_of(found), net), best

    return Entry(lambda g: run(g, seeds[0]), answer, undirected(library), **options)


def networkx_percolation(g):
    import networkx

    return list(networkx.community.k_clique_communities(g, 4))


def group_sets(groups, net):
    return sorted(sorted(group) for group in groups)


def blocks(net, count=12):
    """A grouping that no library has found: runs of nodes in a row."""
    return np.arange(net.n) * count // net.n


def with_blocks(library, convert):
    """The graph, and the grouping in the library's own form."""

    def setup(net):
        g = undirected(library)(net)
        return g, convert(g, blocks(net))

    return setup


def networkit_partition(g, membership):
    import networkit

    return networkit.Partition(len(membership), membership.tolist())


def networkit_modularity(given):
    import networkit

    return networkit.community.Modularity().getQuality(given[1], given[0])


OUR_BLOCKS = with_blocks("tiekit", tk.Partition)
IGRAPH_BLOCKS = with_blocks("igraph", lambda g, membership: membership.tolist())
NETWORKIT_BLOCKS = with_blocks("networkit", networkit_partition)


def agreement(name, ours, igraph_method, scikit_learn_score):
    def groupings(net):
        return blocks(net), np.random.default_rng(0).permutation(blocks(net, 7))

    def with_igraph(given):
        import igraph

        return igraph.compare_communities(*given, igraph_method)

    def with_scikit_learn(given):
        from sklearn import metrics

        return getattr(metrics, scikit_learn_score)(*given)

    return Benchmark(
        name,
        ["karate", "PGP", "email-Enron", "skewed-1M"],
        {
            "tiekit": Entry(lambda given: ours(*given), setup=groupings),
            "igraph": Entry(with_igraph, setup=lambda net: [x.tolist() for x in groupings(net)]),
            "scikit-learn": Entry(with_scikit_learn, setup=groupings, module="sklearn.metrics"),
        },
    )


def igraph_contraction(given):
    g, membership = given
    g.es["weight"] = 1
    g.contract_vertices(membership)
    return g.simplify(loops=False, combine_edges="sum")


def networkit_contraction(given):
    import networkit

    return networkit.coarsening.ParallelPartitionCoarsening(*given).run().getCoarseGraph()


def third_of_the_nodes(library):
    return with_blocks(library, lambda g, membership: np.flatnonzero(membership < 4))


def networkit_conductance(given):
    import networkit

    return networkit.scd.SetConductance(given[0], set(given[1].tolist())).run().getConductance()


def networkit_nibble(g):
    import networkit

    # Its walk is lazy, so that a restart of 0.15 / 1.85 is a damping of 0.85.
    return networkit.scd.PageRankNibble(g, 0.15 / 1.85, 1e-4).expandOneCommunity(0)


def conductance_of(nodes, net):
    return tk.conductance(undirected("tiekit")(net), list(nodes))


def with_hubs(library):
    """The graph, and its two best-linked nodes."""

    def setup(net):
        hubs = tk.degree(undirected("tiekit")(net)).argsort(kind="stable")[-2:]
        return undirected(library)(net), *hubs.tolist()

    return setup


def giant(library):
    def setup(net):
        g = undirected("tiekit")(net).largest_component()
        return LIBRARIES[library][1](
            dataclasses.replace(net, n=g.num_nodes, edges=g.edges, directed=False), None
        )

    return setup


def scikit_learn_spectral(matrix):
    from sklearn.cluster import spectral_clustering

    return spectral_clustering(matrix, n_clusters=min(8, matrix.shape[0]), random_state=0)


def quality_in_giant(membership, net):
    return tk.modularity(giant("tiekit")(net), np.asarray(membership))


BENCHMARKS = [
    Benchmark(
        "cnm",
        [*SMALL, "wiki-Vote", "astro-ph", "sydney-roads", "rome-roads", "grid-70"],
        {
            "tiekit": entry("tiekit", tk.cnm),
            "igraph": entry("igraph", lambda g: g.community_fastgreedy()),
        },
        target=10,
        floor=3,
        # Equal gains can be taken in any order, and the result depends on it.
        agree=lambda ours, theirs: abs(ours - theirs) < 0.03,
        heuristic=True,
    ),
    modularity_method("leiden", "ParallelLeiden", lambda g: g.community_leiden("modularity")),
    modularity_method("louvain", "PLM", lambda g: g.community_multilevel()),
    Benchmark(
        "label propagation",
        SMALL + MEDIUM + LARGE,
        {
            "tiekit": propagation(
                "tiekit", lambda g, seed: tk.label_propagation(g, seed=seed), SEEDS
            ),
            "networkit": propagation("networkit", lambda g, seed: networkit("PLP")(g)),
            "igraph": propagation(
                "igraph",
                lambda g, seed: g.community_label_propagation(),
                suits=lambda net: len(net.edges) < 1e5,
            ),
        },
        # Every node must meet the stopping rule. How far one label floods the graph is chance,
        # so modularity is compared loosely.
        agree=lambda ours, theirs: ours[0] == 1 and ours[1] >= theirs[1] - 0.1,
        heuristic=True,
    ),
    Benchmark(
        "leading eigenvector",
        ["karate", "jazz", "arenas-email", "email-Eu-core", "facebook"],
        {
            "tiekit": entry("tiekit", tk.leading_eigenvector),
            "igraph": entry("igraph", lambda g: g.community_leading_eigenvector()),
        },
        # Where the top eigenvalue is repeated, as on a grid, any of its vectors may be taken.
        agree=lambda ours, theirs: ours >= theirs - 0.003,
        heuristic=True,
    ),
    Benchmark(
        "girvan-newman",
        ["karate", "jazz"],
        {
            "tiekit": entry("tiekit", tk.girvan_newman),
            "igraph": entry("igraph", lambda g: g.community_edge_betweenness()),
        },
        target=10,
        floor=10,
        agree=lambda ours, theirs: abs(ours - theirs) < 0.003,
    ),
    Benchmark(
        "spectral clustering",
        ["karate", "arenas-email", "ca-GrQc", "rome-roads"],
        {
            "tiekit": Entry(
                lambda g: tk.spectral_clustering(g, min(8, g.num_nodes), seed=0),
                quality_in_giant,
                giant("tiekit"),
            ),
            "scikit-learn": Entry(
                scikit_learn_spectral,
                quality_in_giant,
                giant("scipy"),
                suits=lambda net: net.n < 20_000 and len(net.edges) < 3e4,
                module="sklearn.cluster",
            ),
        },
        # It does not scale the rows of the eigenvectors, and so draws other borders.
        agree=lambda ours, theirs: ours > theirs - 0.05,
        heuristic=True,
    ),
    Benchmark(
        "modularity",
        ["karate", "PGP", "facebook", "email-Enron"],
        {
            "tiekit": Entry(lambda given: tk.modularity(*given), setup=OUR_BLOCKS),
            "igraph": Entry(lambda given: given[0].modularity(given[1]), setup=IGRAPH_BLOCKS),
            "networkit": Entry(networkit_modularity, setup=NETWORKIT_BLOCKS),
        },
    ),
    agreement("nmi", tk.nmi, "nmi", "normalized_mutual_info_score"),
    agreement("adjusted rand", tk.adjusted_rand, "adjusted_rand", "adjusted_rand_score"),
    Benchmark(
        "graph of communities",
        ["karate", "PGP", "facebook", "email-Enron"],
        {
            "tiekit": Entry(
                lambda given: tk.community_graph(*given),
                lambda found, net: np.sort(found.edge_data["weight"]),
                OUR_BLOCKS,
            ),
            "igraph": Entry(
                igraph_contraction, lambda found, net: sorted(found.es["weight"]), IGRAPH_BLOCKS
            ),
            "networkit": Entry(
                networkit_contraction,
                lambda found, net: sorted(weight for *_, weight in found.iterEdgesWeights()),
                NETWORKIT_BLOCKS,
            ),
        },
    ),
    Benchmark(
        "conductance",
        ["karate", "PGP", "facebook", "email-Enron"],
        {
            "tiekit": Entry(
                lambda given: tk.conductance(*given), setup=third_of_the_nodes("tiekit")
            ),
            "networkit": Entry(networkit_conductance, setup=third_of_the_nodes("networkit")),
        },
        # NetworKit has a number for a side without ties too.
        agree=lambda ours, theirs: np.isnan(ours) or np.isclose(ours, theirs),
    ),
    Benchmark(
        "local community",
        ["karate", "PGP", "facebook", "email-Enron"],
        {
            "tiekit": Entry(
                lambda g: tk.local_community(g, 0).nodes, conductance_of, undirected("tiekit")
            ),
            "networkit": Entry(networkit_nibble, conductance_of, undirected("networkit")),
        },
        agree=lambda ours, theirs: not ours > theirs + 0.05,
        heuristic=True,
    ),
    Benchmark(
        "minimum cut split",
        ["karate", "PGP", "facebook", "ca-HepTh", "rome-roads"],
        {
            "tiekit": Entry(
                lambda given: tk.min_cut_split(*given).value, setup=with_hubs("tiekit")
            ),
            "igraph": Entry(
                lambda given: given[0].mincut(*given[1:]).value, setup=with_hubs("igraph")
            ),
        },
    ),
    Benchmark(
        "clique percolation",
        ["arenas-email", "ca-GrQc", "ca-HepTh", "PGP"],
        {
            "tiekit": Entry(lambda g: tk.clique_percolation(g, 4), group_sets),
            "networkx": Entry(networkx_percolation, group_sets),
        },
        target=50,
        floor=10,
        agree=lambda ours, theirs: ours == theirs,
    ),
]
