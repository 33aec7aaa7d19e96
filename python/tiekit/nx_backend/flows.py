"""Flows, minimum cuts and connectivity."""

import math
from typing import Any

import networkx as nx
import numpy as np

from tiekit import structure
from tiekit._core import Csr
from tiekit._core import structure as kernels
from tiekit._core.graph import arc_ends, transposed
from tiekit.base.run import Run
from tiekit.base.types import Mask
from tiekit.graph import gate
from tiekit.nx_backend.components import is_connected
from tiekit.nx_backend.registry import HEAVY, from_size, serves, unless_in_pieces
from tiekit.nx_backend.snapshot import Snapshot, Values, decline_if

_FLOW = from_size(150, unless=("flow_func",))


def _terminals(g: Snapshot, s: Any, t: Any) -> tuple[int, int]:
    source, sink = (g.find(node, "node {} not in graph", nx.NetworkXError) for node in (s, t))
    if source == sink:
        raise nx.NetworkXError("source and sink are the same node")
    return source, sink


def _network(
    g: Snapshot, s: Any, t: Any, capacity: Any, flow_func: Any
) -> tuple[Csr, tuple[int, int], Values]:
    """Return the capacities, in which an edge without one can carry more than all the others."""
    decline_if(flow_func is not None, "a flow function")
    decline_if(capacity is None, "capacity=None")
    ends = _terminals(g, s, t)
    if g.multigraph:
        raise nx.NetworkXError("MultiGraph and MultiDiGraph not supported (yet).")
    values = g.values(capacity, default=math.inf)
    limits = None if values.array is None else values.array.clip(0)
    if limits is not None and (unlimited := np.isinf(limits)).any():
        if ends[1] in structure.out_component(g.graph.filter_edges(unlimited), ends[0]):
            raise nx.NetworkXUnbounded("Infinite capacity path, flow unbounded above.")
        limits[unlimited] = 3 * limits[~unlimited].sum() or 1
    return gate.strength_csr(g.graph, limits, loops=False), ends, values


def _cut(csr: Csr, source: int, sink: int) -> tuple[float, Mask]:
    """Return the value and the source's side of the cut nearest the sink, as NetworkX does."""
    run = Run(None, None, "minimum cut")
    value, sink_side = kernels.pair_cut(transposed(csr, run), sink, source, run)
    return value, sink_side == 0


def _crossing(g: Snapshot, csr: Csr, side: Mask) -> set[Any]:
    arcs = arc_ends(csr, Run())
    return set(g.pairs(arcs[side[arcs[:, 0]] > side[arcs[:, 1]]]))


@serves(_FLOW, name="minimum_cut_value")
@serves(_FLOW)
def maximum_flow_value(g: Snapshot, _s: Any, _t: Any, capacity: Any, flow_func: Any) -> Any:
    csr, ends, values = _network(g, _s, _t, capacity, flow_func)
    return values.plain(kernels.flow_value(csr, *ends, Run(None, None, "maximum flow"))) or 0


@serves(_FLOW)
def maximum_flow(g: Snapshot, _s: Any, _t: Any, capacity: Any, flow_func: Any) -> Any:
    csr, ends, values = _network(g, _s, _t, capacity, flow_func)
    value, along = kernels.edge_flows(csr, *ends, g.ends, Run(None, None, "maximum flow"))
    flows = {u: dict.fromkeys(row, 0) for u, row in g.source.adjacency()}
    used = np.flatnonzero(along)
    arcs = np.where(along[used, None] > 0, g.ends[used], g.ends[used, ::-1])
    for (u, v), amount in zip(g.pairs(arcs), values.plain(np.abs(along[used])), strict=True):
        flows[u][v] = amount
    return values.plain(value) or 0, flows


@serves(_FLOW)
def minimum_cut(g: Snapshot, _s: Any, _t: Any, capacity: Any, flow_func: Any) -> Any:
    csr, ends, values = _network(g, _s, _t, capacity, flow_func)
    value, side = _cut(csr, *ends)
    return values.plain(value) or 0, (set(g.labels[side]), set(g.labels[~side]))


def _pair(g: Snapshot, s: Any, t: Any, flow_func: Any) -> tuple[int, ...]:
    """Return the two positions, or none for a question about the whole graph."""
    decline_if(flow_func is not None, "a flow function")
    if (s is None) != (t is None):
        raise nx.NetworkXError("Both source and target must be specified.")
    if s is not None:
        decline_if(s == t, "the same node at both ends")
        return _terminals(g, s, t)
    # NetworkX starts from the smallest degree, which these raise above any cut.
    g.decline_loops()
    g.decline_parallels()
    decline_if(g.n == 1, "a single node here")
    return ()


def _decline_directed(g: Snapshot, ends: tuple[int, ...]) -> None:
    # NetworkX tries only some ordered pairs, so its answer can exceed tiekit's.
    decline_if(g.directed and not ends, "node cuts of a whole directed graph")


def _require_connected(g: Snapshot) -> None:
    if not is_connected(g):
        raise nx.NetworkXError("Input graph is not connected")


@serves(_FLOW)
def edge_connectivity(g: Snapshot, s: Any, t: Any, flow_func: Any, cutoff: Any) -> Any:
    decline_if(cutoff is not None and (type(cutoff) is not int or cutoff < 0), "this cutoff")
    ends = _pair(g, s, t, flow_func)
    count = structure.edge_connectivity(g.graph, *ends) if ends or is_connected(g) else 0
    return count if cutoff is None else min(count, cutoff)


@serves(_FLOW)
def node_connectivity(g: Snapshot, s: Any, t: Any, flow_func: Any) -> Any:
    ends = _pair(g, s, t, flow_func)
    _decline_directed(g, ends)
    return structure.node_connectivity(g.graph, *ends) if ends or is_connected(g) else 0


@serves(_FLOW)
def minimum_edge_cut(g: Snapshot, s: Any, t: Any, flow_func: Any) -> Any:
    ends = _pair(g, s, t, flow_func)
    csr = gate.as_csr(g.graph, loops=False)
    if ends:
        return _crossing(g, csr, _cut(csr, *ends)[1])
    _require_connected(g)
    return _crossing(g, csr, kernels.global_cut(csr, Run(None, None, "minimum cut"))[1] != 0)


@serves(_FLOW)
def minimum_node_cut(g: Snapshot, s: Any, t: Any, flow_func: Any) -> Any:
    ends = _pair(g, s, t, flow_func)
    _decline_directed(g, ends)
    if not ends:
        _require_connected(g)
    elif g.source.has_edge(s, t) or g.source.has_edge(t, s):
        return set()
    # From the sink backwards, for the cut nearest to it.
    return set(g.names(structure.minimum_node_cut(g.graph.reverse(), *ends[::-1])))


@serves(unless_in_pieces(HEAVY))
def stoer_wagner(g: Snapshot, weight: Any, heap: Any) -> Any:
    decline_if(heap is not nx.utils.BinaryHeap, "another heap")
    if g.n < 2:
        raise nx.NetworkXError("graph has less than two nodes.")
    if not is_connected(g):
        raise nx.NetworkXError("graph is not connected.")
    values = g.values(weight)
    if values.array is not None and (values.array[g.ends[:, 0] != g.ends[:, 1]] < 0).any():
        raise nx.NetworkXError("graph has a negative-weighted edge.")
    cut = structure.minimum_cut(g.graph, weight=values.array)
    return values.plain(cut.value), (g.names(cut.source_side), g.names(cut.target_side))
