"""Calls made through NetworkX on a fresh graph, so that every time includes the conversion.

franken-networkx and nx-rustworkx register themselves with every NetworkX that can see them.
Install them into a folder of their own, and put that on PYTHONPATH.
"""

import functools
import itertools
import sys
import warnings
from collections.abc import Iterator

import networkx as nx
import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry, close
from benchmarks.libraries import LIBRARIES
from tiekit_nx_info import get_info

warnings.filterwarnings("ignore", "Note: conversions to backend graphs")

# name: (backend, module)
BACKENDS = {
    "tiekit": ("tiekit", "tiekit"),
    "franken-networkx": ("franken_networkx", "franken_networkx"),
    "nx-rustworkx": ("rustworkx", "nx_rustworkx"),
}


def public(name):
    function = nx.utils.backends._registered_algorithms[name]
    return getattr(sys.modules[function.__module__], function.__name__)


_last = {}


def as_new(key, build):
    """Return the graph built last, if it is the one wanted, with every conversion forgotten."""
    if key not in _last:
        _last.clear()
        _last[key] = build()
    _last[key].__networkx_cache__.clear()
    return _last[key]


def built(net, weighted):
    return LIBRARIES["networkx"][1](net, net.lengths if weighted else None)


def plain_graph(net, weighted=False):
    return as_new((net.name, net.directed, weighted), lambda: built(net, weighted))


def in_node_order(scores, net):
    return [scores.get(v, np.nan) for v in range(net.n)]


def among_backends(name, networks, answer=in_node_order, agree=close, **options):
    def run(backend, graph):
        result = public(name)(graph, backend=backend, **options)
        return list(result) if isinstance(result, Iterator) else result

    setup = functools.partial(plain_graph, weighted="weight" in options)
    entries = {
        library: Entry(
            functools.partial(run, backend),
            answer,
            setup,
            suits=lambda net, backend=backend: backend in public(name).backends,
            module=module,
        )
        for library, (backend, module) in BACKENDS.items()
    }
    return Benchmark(f"nx {name}", networks, entries, agree=agree)


def halves(G):
    return [set(list(G)[::2]), set(list(G)[1::2])]


def ends(G):
    """Two nodes that are not neighbours, if possible: a cut between neighbours is trivial."""
    source, *others = G
    return source, next((v for v in reversed(others) if v not in G[source]), others[-1])


def first(G):
    return [next(iter(G))]


# What follows the graph in a call.
ARGUMENTS = {
    "betweenness_centrality_subset": lambda G: (list(G)[:10], G),
    "katz_centrality": lambda G: (0.005,),
    "eigenvector_centrality": lambda G: (1000,),
    "voterank": lambda G: (10,),
    "k_truss k_clique_communities": lambda G: (4,),
    "attribute_assortativity_coefficient numeric_assortativity_coefficient": lambda G: ("age",),
    "modularity partition_quality": lambda G: (halves(G),),
    "cut_size conductance normalized_cut_size": halves,
    "volume": lambda G: halves(G)[:1],
    "has_path all_shortest_paths bidirectional_shortest_path": ends,
    "dijkstra_path dijkstra_path_length minimum_edge_cut minimum_node_cut": ends,
    "edge_connectivity node_connectivity": ends,
    "maximum_flow maximum_flow_value minimum_cut minimum_cut_value": lambda G: (*ends(G), "weight"),
    "shortest_path shortest_path_length node_connected_component": first,
    "single_source_shortest_path single_source_shortest_path_length": first,
    "single_source_dijkstra single_source_dijkstra_path_length": first,
    "single_source_bellman_ford_path_length": first,
}
ARGUMENTS = {name: make for names, make in ARGUMENTS.items() for name in names.split()}
DIRECTED = ("in_degree", "out_degree", "strongly", "weakly", "triadic", "reciprocity")
# NetworkX takes over a second for these on the large network.
SLOW = (
    *("betweenness", "closeness", "harmonic", "all_pairs", "average_shortest", "stoer", "triadic"),
    *("eccentricity", "diameter", "radius", "center", "periphery", "efficiency", "simrank"),
    *("greedy", "girvan", "effective", "local_bridges", "k_clique", "square"),
)
FIRST_ITEMS = {"girvan_newman": 1}


def after_graph(name, G):
    return ARGUMENTS.get(name, lambda G: ())(G)


def fitted(name, G):
    if any(word in name for word in DIRECTED):
        G = G.to_directed()
    nx.set_node_attributes(G, {v: i % 7 for i, v in enumerate(G)}, "age")
    return G


def prepared(name, net, priority):
    nx.config.backend_priority.algos = nx.config.backend_priority.generators = priority
    G = as_new((net.name, net.directed, name), lambda: fitted(name, built(net, weighted=True)))
    return G, *after_graph(name, G)


def first_items(name):
    return FIRST_ITEMS.get(name, 20_000)


def automatic(name, arguments):
    result = public(name)(*arguments)
    if isinstance(result, Iterator):
        return list(itertools.islice(result, first_items(name)))
    return result


def answer_or_error(name, arguments):
    """On a graph in pieces, many a right answer is an error."""
    try:
        return automatic(name, arguments)
    except nx.NetworkXException as error:
        return error


def outline(result, net):
    """A number, a total or a type: the tests compare the answers in full."""
    nx.config.backend_priority.algos = nx.config.backend_priority.generators = []
    if isinstance(result, dict) and isinstance(next(iter(result.values())), int | float):
        result = np.nansum(list(result.values()))
    return result if isinstance(result, int | float) else type(result)


def dispatch_row(name):
    entries = {
        library: Entry(
            functools.partial(answer_or_error, name),
            outline,
            functools.partial(prepared, name, priority=priority),
        )
        for library, priority in {"tiekit": ["tiekit"], "networkx": []}.items()
    }
    large = "grid-15" if any(word in name for word in SLOW) else "PGP"
    # A declined call is NetworkX's own, so its ratio is 1 give or take the noise.
    return Benchmark(f"auto {name}", ["karate", large], entries, 0.8, 0.8, agree=alike)


def alike(ours, theirs):
    return ours == theirs if isinstance(ours, type) else np.isclose(ours, theirs, rtol=0.02)


def within_stopping_rule(ours, theirs):
    """NetworkX's PageRank stops once a step moves the nodes by the tolerance on average."""
    return np.abs(np.subtract(ours, theirs)).mean() < TOLERANCE / (1 - 0.85)


TOLERANCE = 1e-12
MIDDLE = ["arenas-email", "email-Eu-core", "ca-GrQc", "facebook"]
LARGE = ["ca-HepTh", "facebook", "email-Enron"]
BENCHMARKS = [
    Benchmark(
        "graph from NetworkX",
        LARGE,
        {
            "tiekit": Entry(tk.Graph.from_networkx, lambda g, net: g.to_csr()[1], plain_graph),
            "scipy": Entry(nx.to_scipy_sparse_array, lambda a, net: a.indices, plain_graph),
        },
    ),
    Benchmark(
        "nx betweenness, native",
        ["karate", *MIDDLE, "wiki-Vote"],
        {
            "tiekit": Entry(
                lambda G: nx.betweenness_centrality(G, normalized=False, backend="tiekit"),
                in_node_order,
                plain_graph,
            ),
            "igraph": Entry(lambda g: g.betweenness()),
        },
        target=6,
    ),
    among_backends("betweenness_centrality", MIDDLE[:3]),
    among_backends("closeness_centrality", MIDDLE[:3]),
    among_backends("pagerank", LARGE, agree=within_stopping_rule, tol=TOLERANCE, max_iter=1000),
    among_backends("clustering", LARGE),
    among_backends("core_number", LARGE),
    among_backends("connected_components", LARGE, lambda parts, net: sorted(map(len, parts))),
    among_backends(
        "single_source_dijkstra_path_length",
        ["facebook", "PGP"],
        source=0,
        weight="weight",
    ),
    *(dispatch_row(name) for name in get_info()["functions"] if name != "leiden_communities"),
]
