"""Components, cut points, cores and cliques."""

import itertools

import numpy as np
from scipy.sparse import csgraph, csr_array

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.suites.structure.common import (
    DIRECTED,
    LINEAR,
    UNDIRECTED,
    Lazy,
    against_igraph,
    against_networkx,
    answer,
    by_node,
    count,
    modest,
    nk,
    nx,
    sk,
    undirected,
    with_busy_node,
)

gt = Lazy("graph_tool.topology")
group_sizes = answer(lambda groups: np.sort(np.bincount(np.asarray(groups, dtype=np.int64))))


def networkx_trusses(g):
    """The size of every truss, each peeled from the last."""
    sizes = [g.size()]
    while sizes[-1]:
        g = nx.k_truss(g, len(sizes) + 2)
        sizes.append(g.size())
    return sizes


def graph_tool_blocks(g):
    """It only labels the edges, where the others list each block's nodes."""
    labels, _, sizes = gt.label_biconnected_components(g)
    edges = g.get_edges([labels])
    marks = np.ones(2 * len(edges), dtype=bool)
    places = np.repeat(edges[:, 2], 2), edges[:, :2].ravel()
    blocks = csr_array((marks, places), shape=(len(sizes), g.num_vertices()))
    nodes = blocks.indices.tolist()
    return [nodes[begin:end] for begin, end in itertools.pairwise(blocks.indptr.tolist())]


def scipy_bow_tie(a):
    """The sizes of the core, in and out. The weak components are found too, but not the tubes."""
    strong = csgraph.connected_components(a, connection="strong")[1]
    sizes = np.bincount(strong)
    inside = int(sizes[strong].argmax())
    csgraph.connected_components(a)
    reach = (
        len(csgraph.breadth_first_order(arcs, inside, return_predecessors=False))
        for arcs in (a.T, a)
    )
    return [sizes.max(), *(size - sizes.max() for size in reach)]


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
    against_igraph(
        "out-component",
        DIRECTED,
        lambda given: tk.out_component(*given),
        lambda given: given[0].subcomponent(given[1], "out"),
        count,
        with_busy_node,
    ),
    against_igraph(
        "in-component",
        DIRECTED,
        lambda given: tk.in_component(*given),
        lambda given: given[0].subcomponent(given[1], "in"),
        count,
        with_busy_node,
    ),
    Benchmark(
        "bow tie",
        DIRECTED,
        {
            "tiekit": Entry(tk.bow_tie, answer(lambda found: list(found.sizes.values())[:3])),
            "scipy": Entry(scipy_bow_tie),
        },
    ),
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
            "graph-tool": Entry(graph_tool_blocks, count),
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
    against_networkx(
        "onion layers", Entry(tk.onion_layers), Entry(lambda g: nx.onion_layers(g), by_node)
    ),
    against_networkx(
        "trusses",
        Entry(tk.truss_number, answer(lambda truss: np.bincount(truss)[2:])),
        Entry(networkx_trusses, answer(lambda sizes: -np.diff(sizes))),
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
    against_networkx(
        "clique numbers",
        Entry(tk.clique_number),
        Entry(lambda g: nx.node_clique_number(g), by_node),
    ),
]
