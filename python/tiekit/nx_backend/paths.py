"""Shortest paths and their lengths."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import networkx as nx
import numpy as np

from tiekit import paths
from tiekit._core import routes as kernels
from tiekit.base.run import Run
from tiekit.graph import gate
from tiekit.nx_backend.registry import (
    HEAVY,
    LINEAR,
    MisuseError,
    failing,
    never,
    one_pass,
    serves,
    wide_search,
)
from tiekit.nx_backend.searches import (
    batches,
    farthest,
    last_path,
    length_dicts,
    path_dict,
    search,
    start_of,
)
from tiekit.nx_backend.snapshot import Snapshot, Values, decline_if
from tiekit.paths.routes import walks_to_the_end

_BY_HOPS = wide_search(one_pass, 30)
_BY_LENGTHS = wide_search(LINEAR, 2)
_NOT_FOUND = "Node {} not found in graph"


def _any_query(source: Any, argument: Callable[[str], Any]) -> bool:
    if argument("source") is None:
        return argument("target") is None and HEAVY(source, argument)
    return (_BY_HOPS if argument("weight") is None else _BY_LENGTHS)(source, argument)


def _check_method(method: Any) -> None:
    if method not in ("dijkstra", "bellman-ford"):
        raise MisuseError(f"method not supported: {method}")


def _reversed(g: Snapshot) -> Snapshot:
    return Snapshot(g.source.reverse(copy=False)) if g.directed else g


def _path_between(g: Snapshot, source: Any, target: Any, weight: Any) -> Any:
    ends = g.find(source, "Source {} is not in G"), g.find(target, "Target {} is not in G")
    path = paths.shortest_path(g.graph, *ends, distance=g.lengths(weight).array)
    if not path:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return g.names(path)


@serves(never)
def bidirectional_shortest_path(g: Snapshot, source: Any, target: Any) -> Any:
    return _path_between(g, source, target, None)


@serves(never)
def has_path(g: Snapshot, source: Any, target: Any) -> bool:
    decline_if(source is None or target is None, "None as a node")
    try:
        _path_between(g, source, target, None)
    except nx.NetworkXNoPath:
        return False
    return True


@serves(_BY_HOPS)
def single_source_shortest_path(g: Snapshot, source: Any, cutoff: Any) -> Any:
    start = g.find(source, "Source {} not in G")
    return path_dict(g, search(g.hops, start, farthest(cutoff, levels=True)))


@serves(_BY_HOPS)
def single_source_shortest_path_length(g: Snapshot, source: Any, cutoff: Any) -> Any:
    found = search(g.hops, start_of(g, source, None), farthest(cutoff, levels=True))
    return next(length_dicts(g, found, Values()))


@serves(_BY_LENGTHS)
def single_source_dijkstra_path_length(g: Snapshot, source: Any, cutoff: Any, weight: Any) -> Any:
    start = g.find(source, _NOT_FOUND)
    csr, values = g.listed_lengths(weight)
    return next(length_dicts(g, search(csr, start, farthest(cutoff)), values))


@serves(_BY_LENGTHS)
def single_source_dijkstra(g: Snapshot, source: Any, target: Any, cutoff: Any, weight: Any) -> Any:
    start = g.find(source, _NOT_FOUND)
    csr, values = g.listed_lengths(weight)
    if target is None:
        found = search(csr, start, farthest(cutoff))
        return next(length_dicts(g, found, values)), path_dict(g, found)
    end = g.find(target, "No path to {}.", nx.NetworkXNoPath)
    found = search(csr, start, farthest(cutoff), end)
    if found.nodes[-1] != end:
        raise nx.NetworkXNoPath(f"No path to {target}.")
    return 0 if start == end else values.plain(found.distances[-1]), last_path(g, found)


@serves(never)
def dijkstra_path(g: Snapshot, source: Any, target: Any, weight: Any) -> Any:
    return single_source_dijkstra(g, source, target, None, weight)[1]


@serves(never)
def dijkstra_path_length(g: Snapshot, source: Any, target: Any, weight: Any) -> Any:
    decline_if(target is None, "None as a node")
    try:
        return single_source_dijkstra(g, source, target, None, weight)[0]
    except nx.NetworkXNoPath:
        raise nx.NetworkXNoPath(f"Node {target} not reachable from {source}") from None


@serves(_BY_LENGTHS)
def single_source_bellman_ford_path_length(g: Snapshot, source: Any, weight: Any) -> Any:
    start = g.find(source, "Source {} not in G")
    values = g.lengths(weight, signed=True)
    csr = gate.valued_csr(g.graph, values.array, gate.SIGNED_LENGTH)
    lengths, _, cycle = kernels.bellman_ford(csr, start, Run(None, None, "Bellman-Ford"))
    if len(cycle):
        raise nx.NetworkXUnbounded("Negative cycle detected.")
    found = search(g.hops, start)
    return next(length_dicts(g, found._replace(distances=lengths[found.nodes]), values))


def _all_lengths(g: Snapshot, weight: Any, limit: float) -> Iterator[Any]:
    csr, values = g.listed_lengths(weight)
    rows = (length_dicts(g, found, values) for found in batches(csr, g.chosen(None), limit))
    return (pair for pair in zip(g.nodes, itertools.chain.from_iterable(rows), strict=True))


@serves(HEAVY)
def all_pairs_shortest_path_length(g: Snapshot, cutoff: Any) -> Any:
    return _all_lengths(g, None, farthest(cutoff, levels=True))


@serves(HEAVY)
def all_pairs_dijkstra_path_length(g: Snapshot, cutoff: Any, weight: Any) -> Any:
    return _all_lengths(g, weight, farthest(cutoff))


@serves(_any_query)
def shortest_path_length(g: Snapshot, source: Any, target: Any, weight: Any, method: Any) -> Any:
    _check_method(method)
    signed = weight is not None and method == "bellman-ford"
    if source is None and target is None:
        decline_if(signed, "Bellman-Ford for all pairs")
        return _all_lengths(g, weight, np.inf)
    if source is None:
        g, source, target = _reversed(g), target, None
    if target is None:
        if weight is None:
            return single_source_shortest_path_length(g, source, None)
        if signed:
            return single_source_bellman_ford_path_length(g, source, weight)
        return single_source_dijkstra_path_length(g, source, None, weight)
    decline_if(signed, "Bellman-Ford for one pair")
    if weight is None:
        return len(_path_between(g, source, target, None)) - 1
    return dijkstra_path_length(g, source, target, weight)


@serves(lambda source, argument: argument("source") is not None and _any_query(source, argument))
def shortest_path(g: Snapshot, source: Any, target: Any, weight: Any, method: Any) -> Any:
    _check_method(method)
    decline_if(weight is not None and method != "dijkstra", "Bellman-Ford for paths")
    if source is not None and target is not None:
        return _path_between(g, source, target, weight)
    if source is None and target is not None:
        found = shortest_path(_reversed(g), target, None, weight, method)
        return {node: path[::-1] for node, path in found.items()}
    csr, _ = g.listed_lengths(weight)
    if source is None:
        return ((node, path_dict(g, search(csr, at))) for at, node in enumerate(g.nodes))
    start = g.find(source, "Source {} not in G" if weight is None else _NOT_FOUND)
    return path_dict(g, search(csr, start))


def _whole_search(source: Any, argument: Callable[[str], Any]) -> bool:
    # NetworkX searches on past the target.
    rule = _BY_HOPS if argument("weight") is None else _BY_LENGTHS
    return rule(source, lambda name: None if name == "target" else argument(name))


@serves(_whole_search)
def all_shortest_paths(g: Snapshot, source: Any, target: Any, weight: Any, method: Any) -> Any:
    if weight is not None and method != "unweighted":
        _check_method(method)
        decline_if(method != "dijkstra", "Bellman-Ford for paths")
        start = g.find(source, "Node {} is not found in the graph")
    else:
        start, weight = g.find(source, "Source {} not in G"), None
    csr = gate.length_csr(g.graph, g.lengths(weight).array, positive=True)
    end = g.index[target] if target in g.source else start
    arcs = kernels.shortest_path_arcs(csr, start, end, Run())
    if not len(arcs) and target != source:
        return failing(nx.NetworkXNoPath(f"Target {target} cannot be reached from given sources"))
    # Walking back from the target, NetworkX first tries the node that it settled first.
    settled = search(g.listed_lengths(weight)[0], start, target=end).nodes
    rank = np.full(g.n, g.n)
    rank[settled] = np.arange(len(settled))
    order = rank.argsort()
    rank[order] = np.arange(g.n)
    back = rank[arcs[:, ::-1]].astype(np.int32)
    return (path[::-1] for path in walks_to_the_end(g.labels[order], back, int(rank[end]), Run()))
