"""Cohesion, local structure and derived networks."""

import dataclasses
import importlib

import numpy as np
import scipy.sparse
from scipy.sparse import csgraph

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

LINEAR = ["karate", "ca-HepTh", "facebook", "email-Enron", "caida", "ego-twitter", "grid-1000"]
UNDIRECTED = ["karate", "ca-HepTh", "facebook", "email-Enron", "caida", "grid-70"]
DIRECTED = ["email-Eu-core", "wiki-Vote", "cit-HepTh", "sydney-roads"]
FLOWS = ["karate", "ca-HepTh", "facebook", "wiki-Vote", "email-Enron", "rome-roads", "grid-70"]
SMALL = ["jazz", "arenas-email", "ca-GrQc"]
AGAINST_NETWORKX = {"target": 50, "floor": 10}


class Lazy:
    """A peer's module, which need not be installed until it is used."""

    def __init__(self, name):
        self.module_name = name

    def __getattr__(self, name):
        return getattr(importlib.import_module(self.module_name), name)


nk, nx, rx = Lazy("networkit"), Lazy("networkx"), Lazy("rustworkx")
gt, gt_flow, gt_clustering = (Lazy(f"graph_tool.{m}") for m in ("topology", "flow", "clustering"))
sk = Lazy("sknetwork.topology")


def undirected(net):
    return not net.directed


def modest(net):
    return len(net.edges) < 1e6


def answer(function):
    return lambda result, net: function(result)


count = answer(len)
by_node = answer(lambda scores: [scores[v] for v in range(len(scores))])
group_sizes = answer(lambda groups: np.sort(np.bincount(np.asarray(groups, dtype=np.int64))))


def between_hubs(library, weighted=False):
    def setup(net):
        source, target = np.argsort(np.bincount(net.edges.ravel()), kind="stable")[[-10, -2]]
        if library == "graph-tool" and not net.directed:
            edges = np.vstack([net.edges, net.edges[:, ::-1]])
            net = dataclasses.replace(
                net, edges=edges, directed=True, lengths=np.tile(net.lengths, 2)
            )
        return (
            LIBRARIES[library][1](net, net.lengths if weighted else None),
            int(source),
            int(target),
        )

    return setup


def graph_tool_flow(given):
    g, source, target = given
    left = gt_flow.boykov_kolmogorov_max_flow(g, g.vertex(source), g.vertex(target), g.ep.weight)
    return g, target, g.ep.weight.a - left.a


def inflow(result, net):
    g, target, flow = result
    ends = g.get_edges([g.edge_index])
    return flow[ends[ends[:, 1] == target, 2]].sum()


def networkx_trusses(g):
    """The size of every truss, each peeled from the last."""
    sizes = [g.size()]
    while sizes[-1]:
        g = nx.k_truss(g, len(sizes) + 2)
        sizes.append(g.size())
    return sizes


def inner_core(library, k, weighted=False):
    """The largest component of the k-core, which no leaf or stray node settles at once."""

    def setup(net):
        g = LIBRARIES["tiekit"][1](net, net.lengths)
        cores = tk.core_number(g)
        g = g.subgraph(cores >= min(k, cores.max())).largest_component()
        inner = dataclasses.replace(net, n=g.num_nodes, edges=g.edges)
        return LIBRARIES[library][1](inner, g.edge_data["weight"] if weighted else None)

    return setup


def with_groups(library):
    return lambda net: (LIBRARIES[library][1](net, None), np.arange(net.n) % 7)


def as_two_mode(library):
    """Each node as a member, and its list of out-neighbours as a group."""

    def setup(net):
        members, groups = net.edges[:, 1], net.edges[:, 0]
        if library == "scipy":
            return scipy.sparse.csr_array((np.ones(len(groups)), (members, groups)), (net.n, net.n))
        edges = np.column_stack([members, groups + net.n])
        both = dataclasses.replace(net, n=2 * net.n, edges=edges, directed=False)
        return LIBRARIES[library][1](both, None), np.arange(both.n) >= net.n

    return setup


total_weight = answer(lambda g: g.edge_data["weight"].sum())
off_diagonal = answer(lambda a: (a.sum() - a.diagonal().sum()) / 2)


def against_igraph(name, networks, ours, theirs, result=lambda result, net: result, setup=None):
    entries = {
        library: Entry(run, result, setup and setup(library))
        for library, run in (("tiekit", ours), ("igraph", theirs))
    }
    return Benchmark(name, networks, entries)


def against_networkx(name, ours, theirs, networks=SMALL):
    return Benchmark(name, networks, {"tiekit": ours, "networkx": theirs}, **AGAINST_NETWORKX)


BENCHMARKS = [
    Benchmark(
        "components",
        [*LINEAR, "wiki-Vote", "cit-HepTh", "sydney-roads"],
        {
            "tiekit": Entry(tk.components, group_sizes),
            "scipy": Entry(lambda a: csgraph.connected_components(a)[1], group_sizes),
            "igraph": Entry(
                lambda g: g.connected_components("weak").membership, group_sizes, suits=modest
            ),
            "networkit": Entry(
                lambda g: (
                    nk.components.WeaklyConnectedComponents(g)
                    if g.isDirected()
                    else nk.components.ConnectedComponents(g)
                ).run(),
                answer(lambda found: sorted(found.getComponentSizes().values())),
            ),
        },
    ),
    Benchmark(
        "strong components",
        DIRECTED,
        {
            "tiekit": Entry(lambda g: tk.components(g, strong=True), group_sizes),
            "scipy": Entry(
                lambda a: csgraph.connected_components(a, connection="strong")[1], group_sizes
            ),
            "igraph": Entry(lambda g: g.connected_components().membership, group_sizes),
            "networkit": Entry(
                lambda g: nk.components.StronglyConnectedComponents(g).run(),
                answer(lambda found: sorted(found.getComponentSizes().values())),
            ),
        },
    ),
    Benchmark(
        "cores",
        [*LINEAR, "wiki-Vote", "cit-HepTh", "sydney-roads"],
        {
            "tiekit": Entry(tk.core_number),
            "igraph": Entry(lambda g: g.coreness(), suits=modest),
            "networkit": Entry(
                lambda g: nk.centrality.CoreDecomposition(g).run(), answer(lambda c: c.scores())
            ),
            "graph-tool": Entry(lambda g: gt.kcore_decomposition(g).a, suits=modest),
            "scikit-network": Entry(lambda a: sk.get_core_decomposition(a), suits=undirected),
        },
    ),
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
    Benchmark(
        "triangles",
        LINEAR,
        {
            "tiekit": Entry(tk.triangles, answer(lambda at_node: at_node.sum() // 3)),
            "networkit": Entry(
                lambda g: nk.sparsification.TriangleEdgeScore(g).run(),
                answer(lambda found: sum(found.scores()) // 3),
                lambda net: (g := LIBRARIES["networkit"][1](net, None), g.indexEdges())[0],
            ),
            "scikit-network": Entry(
                lambda a: sk.count_triangles(a, parallelize=True), suits=lambda net: net.n < 5000
            ),
        },
        target=3,
        floor=1.5,
    ),
    dataclasses.replace(
        against_igraph(
            "transitivity", UNDIRECTED, tk.transitivity, lambda g: g.transitivity_undirected()
        ),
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
    against_igraph("degree", [*UNDIRECTED, "cit-HepTh"], tk.degree, lambda g: g.degree()),
    against_igraph("bridges", UNDIRECTED, tk.bridges, lambda g: g.bridges(), count),
    against_igraph(
        "articulation points",
        UNDIRECTED,
        tk.articulation_points,
        lambda g: g.articulation_points(),
        count,
    ),
    Benchmark(
        "biconnected components",
        UNDIRECTED,
        {
            "tiekit": Entry(tk.biconnected_components, count),
            "networkit": Entry(
                lambda g: nk.components.BiconnectedComponents(g).run().getComponents(), count
            ),
            "graph-tool": Entry(lambda g: gt.label_biconnected_components(g)[2], count),
        },
    ),
    Benchmark(
        "maximal cliques",
        ["karate", "jazz", "ca-HepTh", "astro-ph", "email-Enron", "grid-70"],
        {
            "tiekit": Entry(lambda g: list(tk.cliques(g)), count),
            "igraph": Entry(lambda g: g.maximal_cliques(), count),
            "networkit": Entry(lambda g: nk.clique.MaximalCliques(g).run().getCliques(), count),
        },
    ),
    Benchmark(
        "maximum clique",
        ["karate", "jazz", "ca-HepTh", "email-Enron", "caida", "grid-70"],
        {
            "tiekit": Entry(tk.maximum_clique, count),
            "networkit": Entry(
                lambda g: nk.clique.MaximalCliques(g, maximumOnly=True).run().getCliques()[0], count
            ),
        },
    ),
    Benchmark(
        "maximum flow",
        FLOWS,
        {
            "tiekit": Entry(
                lambda given: tk.maximum_flow(*given).value, setup=between_hubs("tiekit", True)
            ),
            "igraph": Entry(
                lambda given: given[0].maxflow_value(*given[1:], "weight"),
                setup=between_hubs("igraph", True),
            ),
            "graph-tool": Entry(graph_tool_flow, inflow, between_hubs("graph-tool", True)),
        },
    ),
    against_igraph(
        "node-independent paths",
        FLOWS,
        lambda given: tk.node_connectivity(*given),
        lambda given: (
            given[0].vertex_connectivity(*given[1:], neighbors="ignore")
            + given[0].are_adjacent(*given[1:])
        ),
        setup=between_hubs,
    ),
    Benchmark(
        "global minimum cut",
        [*SMALL, "grid-70"],
        {
            "tiekit": Entry(lambda g: tk.minimum_cut(g).value, setup=inner_core("tiekit", 4, True)),
            "igraph": Entry(
                lambda g: g.mincut_value(capacity="weight"), setup=inner_core("igraph", 4, True)
            ),
        },
    ),
    against_igraph(
        "node connectivity",
        ["karate", "jazz"],
        tk.node_connectivity,
        lambda g: g.vertex_connectivity(),
        setup=lambda library: inner_core(library, 18),
    ),
    against_igraph(
        "cohesive blocks",
        ["karate", "jazz"],
        lambda g: tk.cohesive_blocks(g).blocks,
        lambda g: g.cohesive_blocks(),
        answer(lambda blocks: sorted(map(len, blocks))),
        setup=lambda library: inner_core(library, 18),
    ),
    against_igraph(
        "triad census",
        ["email-Eu-core", "cora", "Gnutella", "rome-roads"],
        lambda g: list(tk.triad_census(g).values()),
        lambda g: list(g.triad_census()),
    ),
    against_igraph("reciprocity", DIRECTED, tk.reciprocity, lambda g: g.reciprocity()),
    against_igraph(
        "degree assortativity",
        [*UNDIRECTED, "cit-HepTh"],
        tk.degree_assortativity,
        lambda g: g.assortativity_degree(),
    ),
    against_igraph(
        "attribute assortativity",
        [*UNDIRECTED, "cit-HepTh"],
        lambda given: tk.attribute_assortativity(*given),
        lambda given: given[0].assortativity_nominal(given[1].tolist()),
        setup=with_groups,
    ),
    against_igraph(
        "constraint",
        ["karate", "ca-HepTh", "facebook", "wiki-Vote", "grid-70"],
        tk.constraint,
        lambda g: g.constraint(),
    ),
    Benchmark(
        "projection",
        ["karate", "cora", "ca-HepTh", "wiki-Vote", "facebook", "cit-HepTh", "grid-70"],
        {
            "tiekit": Entry(
                lambda given: tk.project(given[0], nodes=np.flatnonzero(~given[1])),
                total_weight,
                as_two_mode("tiekit"),
            ),
            "scipy": Entry(lambda b: b @ b.T, off_diagonal, as_two_mode("scipy")),
            "igraph": Entry(
                lambda given: given[0].bipartite_projection(given[1].tolist(), which=0),
                answer(lambda g: sum(g.es["weight"])),
                as_two_mode("igraph"),
                suits=lambda net: len(net.edges) < 50_000,
            ),
        },
    ),
    Benchmark(
        "co-citation",
        ["cora", "Gnutella", "wiki-Vote", "cit-HepTh", "sydney-roads"],
        {
            "tiekit": Entry(tk.cocitation, total_weight),
            "scipy": Entry(lambda a: a.T @ a, off_diagonal),
        },
    ),
    against_networkx(
        "trusses",
        Entry(tk.truss_number, answer(lambda truss: np.bincount(truss)[2:])),
        Entry(networkx_trusses, answer(lambda sizes: -np.diff(sizes))),
    ),
    against_networkx(
        "onion layers", Entry(tk.onion_layers), Entry(lambda g: nx.onion_layers(g), by_node)
    ),
    against_networkx(
        "local bridges",
        Entry(tk.local_bridges, answer(lambda found: np.sort(found.span))),
        Entry(
            lambda g: list(nx.local_bridges(g)), answer(lambda found: sorted(e[2] for e in found))
        ),
        ["jazz", "arenas-email"],
    ),
    against_networkx(
        "effective size",
        Entry(tk.effective_size),
        Entry(lambda g: nx.effective_size(g), by_node),
    ),
    against_networkx(
        "directed clustering",
        Entry(tk.clustering),
        Entry(lambda g: nx.clustering(g), by_node),
        ["email-Eu-core", "cora", "Gnutella"],
    ),
]
