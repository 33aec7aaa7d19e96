"""Cores, trusses and cliques."""

import collections
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import networkx as nx
import numpy as np

from tiekit import structure
from tiekit._core import structure as kernels
from tiekit.base.run import Run
from tiekit.base.types import Mask
from tiekit.graph.arrays import distinct
from tiekit.nx_backend.registry import HEAVY, LINEAR, failing, from_size, serves
from tiekit.nx_backend.snapshot import Snapshot, decline_if
from tiekit.structure.arcs import ties_of


def _refuse_loops(g: Snapshot, verb: str = "has") -> None:
    if g.has_loops:
        raise nx.NetworkXNotImplemented(
            f"Input graph {verb} self loops which is not permitted; "
            "Consider using G.remove_edges_from(nx.selfloop_edges(G))."
        )


def _copy(g: Snapshot, nodes: Iterable[Any], edges: Mask) -> Any:
    part = g.source.__class__()
    part.graph.update(g.source.graph)
    # Given pairs, add_nodes_from raises and catches an error for each.
    part.add_nodes_from(nodes)
    for node, record in part._node.items():
        record.update(g.source._node[node])
    records = itertools.compress(g.edge_records, edges.tolist())
    part.add_edges_from(zip(*g.names(g.ends[edges].T), records, strict=True))
    return part


@serves(from_size(4000))
def core_number(g: Snapshot) -> Any:
    _refuse_loops(g)
    return g.by_node(structure.core_number(g.graph))


def _serve_core(name: str, compare: np.ufunc) -> None:
    @serves(from_size(600, unless=("core_number",)), name=name)
    def core(g: Snapshot, k: Any, core_number: Any) -> Any:
        decline_if(core_number is not None, "core numbers computed beforehand")
        _refuse_loops(g)
        cores = structure.core_number(g.graph)
        inside = compare(cores, cores.max() if k is None else k)
        # A view gives the nodes in the order of NetworkX's copy.
        return _copy(g, g.source.subgraph(g.labels[inside].tolist()), inside[g.ends].all(axis=1))


_serve_core("k_core", np.greater_equal)
_serve_core("k_shell", np.equal)


@serves(HEAVY)
def k_truss(g: Snapshot, k: Any) -> Any:
    _refuse_loops(g)
    kept = structure.truss_number(g.graph) >= k
    return _copy(g, g.names(distinct(g.ends[kept])), kept)


@serves(from_size(4000))
def onion_layers(g: Snapshot) -> Any:
    _refuse_loops(g, "contains")
    layers = structure.onion_layers(g.graph)
    return g.by_node(layers, layers.argsort(kind="stable").astype(np.int32))


@serves(from_size(600, unless=("nodes",)))
def find_cliques(g: Snapshot, nodes: Any) -> Any:
    if not (nodes and g.n):
        return (clique for clique in structure.cliques(g.named))
    decline_if(not isinstance(nodes, list), "nodes that are not a list")
    shared = np.ones(g.n, dtype=bool)
    for node in nodes:
        if node not in g.source or not shared[g.index[node]]:
            return failing(ValueError(f"The given `nodes` {nodes} do not form a clique"))
        shared &= g.mask(g.source[node])
        shared[g.index[node]] = False
    rests = structure.cliques(g.named.subgraph(shared)) if shared.any() else iter([list[Any]()])
    return (nodes + rest for rest in rests)


@serves(LINEAR)
def enumerate_all_cliques(g: Snapshot) -> Any:
    ties, run = ties_of(g.graph), Run()

    def by_size() -> Iterator[list[Any]]:
        for size in itertools.count(1):
            stream, parts = kernels.clique_stream(ties, size, size, False, run), []
            while len(members := stream.next(run)[0]):
                parts.append(members.reshape(-1, size))
            if not parts:
                return
            cliques = np.concatenate(parts)
            for rows in np.array_split(np.lexsort(cliques.T[::-1]), len(cliques) // 256 + 1):
                yield from g.names(cliques[rows])

    return by_size()


@serves(from_size(300, unless=("nodes", "cliques")))
def node_clique_number(g: Snapshot, nodes: Any, cliques: Any, separate_nodes: Any) -> Any:
    decline_if(cliques is not None, "cliques found beforehand")
    decline_if(g.directed, "a directed graph here")
    if nodes is None:
        return collections.defaultdict(int, g.by_node(structure.clique_number(g.graph)))

    def largest(node: Any) -> int:
        g.find(node, "Source {} is not in G")
        return len(structure.maximum_clique(g.graph.subgraph(g.mask([node, *g.source[node]]))))

    return largest(nodes) if nodes in g.source else {node: largest(node) for node in nodes}
