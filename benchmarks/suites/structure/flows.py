"""Flows, cuts and connectivity."""

import dataclasses

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES
from benchmarks.suites.structure.common import (
    SMALL,
    Lazy,
    against_igraph,
    answer,
)

FLOWS = ["karate", "ca-HepTh", "facebook", "wiki-Vote", "email-Enron", "rome-roads", "grid-70"]

gt_flow = Lazy("graph_tool.flow")


def between_hubs(library, weighted=False):
    def setup(net):
        source, target = np.argsort(np.bincount(net.edges.ravel(), minlength=net.n), kind="stable")[
            [-10, -2]
        ]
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


def inner_core(library, k, weighted=False):
    """The largest component of the k-core, which no leaf or stray node settles at once."""

    def setup(net):
        g = LIBRARIES["tiekit"][1](net, net.lengths)
        cores = tk.core_number(g)
        g = g.subgraph(cores >= min(k, cores.max())).largest_component()
        inner = dataclasses.replace(net, n=g.num_nodes, edges=g.edges)
        return LIBRARIES[library][1](inner, g.edge_data["weight"] if weighted else None)

    return setup


def igraph_flow_betweenness(g):
    """From a tree of minimum cuts for the whole graph, and one without each node."""

    def all_flows(graph):
        tree, flows = graph.gomory_hu_tree(), np.zeros((graph.vcount(),) * 2)
        side = {v: [v] for v in range(graph.vcount())}
        for edge in sorted(tree.es, key=lambda edge: -edge["flow"]):
            first, second = side[edge.source], side[edge.target]
            flows[np.ix_(first, second)] = edge["flow"]
            side |= dict.fromkeys(first + second, first + second)
        return flows

    whole = all_flows(g)
    others = whole.sum() - whole.sum(axis=0) - whole.sum(axis=1)
    return [others[v] - all_flows(g - v).sum() for v in range(g.vcount())]


BENCHMARKS = [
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
        "minimum cut",
        FLOWS,
        lambda given: tk.minimum_cut(*given).value,
        lambda given: given[0].mincut(*given[1:], "weight").value,
        setup=lambda library: between_hubs(library, True),
    ),
    against_igraph(
        "edge-independent paths",
        FLOWS,
        lambda given: tk.edge_connectivity(*given),
        lambda given: given[0].edge_connectivity(*given[1:]),
        setup=between_hubs,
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
        "edge connectivity",
        ["karate", "jazz", "arenas-email"],
        tk.edge_connectivity,
        lambda g: g.edge_connectivity(),
        setup=lambda library: inner_core(library, 4),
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
        "flow betweenness",
        ["karate", "football"],
        lambda g: tk.flow_betweenness(g, normalized=False),
        igraph_flow_betweenness,
    ),
]
