"""Components, blocks and bridges."""

from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np

from tiekit import structure
from tiekit._core import Combine
from tiekit._core import nx_backend as listed
from tiekit._core import structure as kernels
from tiekit._core.graph import weak_components
from tiekit.base.run import Run
from tiekit.base.types import Nodes
from tiekit.graph.labels import label_lists
from tiekit.nx_backend.registry import (
    LINEAR,
    failing,
    from_size,
    one_pass,
    plainly_in_pieces,
    serves,
    wide_search,
)
from tiekit.nx_backend.searches import search
from tiekit.nx_backend.snapshot import Snapshot
from tiekit.structure.arcs import ties_of


def _membership(g: Snapshot, strong: bool) -> Nodes:
    if strong and g.directed:
        return listed.strong_components_sinks_first(g.hops, Run())
    return weak_components(g.rows.csr, Run())


def count_components(g: Snapshot, *, strong: bool = False) -> int:
    """Return the number of components."""
    return int(_membership(g, strong).max(initial=-1)) + 1


def is_connected(g: Snapshot, *, strong: bool = False) -> bool:
    """Return whether there is one component."""
    if not g.n:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    if strong and plainly_in_pieces(g.source):
        return False
    return count_components(g, strong=strong) == 1


def _serve_components(kind: str, *, strong: bool) -> None:
    pays = LINEAR if strong else one_pass

    @serves(pays, name=f"{kind}_components")
    def components(g: Snapshot) -> Iterator[set[Any]]:
        return (group for group in g.groups(_membership(g, strong)))

    serves(pays, name=f"number_{kind}_components")(lambda g: count_components(g, strong=strong))
    # NetworkX stops at the first component, which may be tiny. It asks for the strong ones through
    # the dispatcher, though, which would then convert the graph and find them all.
    serves(pays if strong else wide_search(one_pass, 30, None), name=f"is_{kind}")(
        lambda g: is_connected(g, strong=strong)
    )


_serve_components("connected", strong=False)
_serve_components("weakly_connected", strong=False)
_serve_components("strongly_connected", strong=True)


@serves(wide_search(one_pass, 30, start="n"))
def node_connected_component(g: Snapshot, n: Any) -> Any:
    return set(g.names(search(g.hops, g.index[n]).nodes))


@serves(from_size(500))
def biconnected_components(g: Snapshot) -> Any:
    blocks = label_lists(g.labels, *kernels.block_members(g.hops, Run()))
    return (set(blocks[at]) for at in listed.completion_order(g.hops, Run())[0].tolist())


@serves(from_size(500))
def articulation_points(g: Snapshot) -> Any:
    return (node for node in g.names(listed.completion_order(g.hops, Run())[1]))


def _bridges(g: Snapshot, root: Any) -> Nodes:
    edges = g.graph.edges
    found = kernels.are_bridges(ties_of(g.graph), edges, Run()).view(np.bool_)
    if g.has_parallels:
        found &= g.rows.combine(np.ones(len(g.ends)), Combine.SUM) == 1
    if root is not None:
        start = g.find(root, "Root node {} is not in graph")
        component = _membership(g, strong=False)
        found &= component[edges[:, 0]] == component[start]
    return edges[found]


@serves(from_size(150, unless=("root",)))
def bridges(g: Snapshot, root: Any) -> Any:
    try:
        return (edge for edge in g.pairs(_bridges(g, root)))
    except nx.NodeNotFound as error:
        return failing(error)


@serves(from_size(150, unless=("root",)))
def has_bridges(g: Snapshot, root: Any) -> bool:
    return len(_bridges(g, root)) > 0


@serves(from_size(150))
def local_bridges(g: Snapshot, with_span: Any, weight: Any) -> Any:
    # To NetworkX a node with a self-loop is a neighbour that it shares with all its neighbours.
    looped = np.zeros(g.n, dtype=bool)
    looped[g.ends[g.ends[:, 0] == g.ends[:, 1], 0]] = True
    if with_span is not True:
        ends = g.ends[structure.neighborhood_overlap(g.graph) == 0]
        return (edge for edge in g.pairs(ends[~looped[ends].any(axis=1)]))
    values = g.lengths(weight)
    found = structure.local_bridges(g.graph, distance=values.array)
    kept = ~(looped[found.source] | looped[found.target])
    spans = [int(x) if values.whole and x != np.inf else x for x in found.span[kept].tolist()]
    ends = g.names(np.stack([found.source[kept], found.target[kept]]))
    return (edge for edge in zip(*ends, spans, strict=True))
