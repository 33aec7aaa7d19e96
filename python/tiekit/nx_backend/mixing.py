"""Assortativity, and the degrees of neighbours."""

from typing import Any

import networkx as nx
import numpy as np

from tiekit._core import Csr
from tiekit._core import nx_backend as listed
from tiekit._core import structure as kernels
from tiekit._core.graph import arc_ends, transposed
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.types import Direction, Floats, Mask
from tiekit.graph import gate
from tiekit.nx_backend.registry import from_size, serves
from tiekit.nx_backend.snapshot import Snapshot, decline_if, plain_zeros

_DIRECTIONS: dict[str, Direction] = {"in": "in", "out": "out", "in+out": "all"}
_ALL_NODES = from_size(600, unless=("nodes",))


def _arcs_between(g: Snapshot, sources: Mask, targets: Mask) -> Csr:
    offsets, heads = g.arcs
    kept = sources[g.arc_sources()] & targets[heads]
    decline_if(not kept.any(), "a graph without links here")
    return listed.listed_csr(
        np.append(0, kept.cumsum())[offsets], heads[kept], np.empty(0), True, Run()
    )


def _members(g: Snapshot, nodes: Any) -> Mask:
    return np.ones(g.n, dtype=bool) if nodes is None else g.mask(nodes)


@serves(_ALL_NODES)
def degree_assortativity_coefficient(g: Snapshot, x: Any, y: Any, weight: Any, nodes: Any) -> Any:
    decline_if(g.directed and not {x, y} <= {"in", "out"}, "this kind of degree")
    at_source, at_target = (g.degrees(end if g.directed else "all", weight) for end in (x, y))
    members = _members(g, nodes)
    arcs = _arcs_between(g, members, members)
    return kernels.arc_correlation(arcs, arc_ends(arcs, Run()), at_source, at_target, Run())


@serves(_ALL_NODES)
def attribute_assortativity_coefficient(g: Snapshot, attribute: Any, nodes: Any) -> Any:
    numbers: dict[Any, int] = {}
    records = g.source._node.values()
    groups = np.array([numbers.setdefault(r.get(attribute), len(numbers)) for r in records])
    arcs = _arcs_between(g, _members(g, nodes), _members(g, None))
    return kernels.group_assortativity(arcs, arc_ends(arcs, Run()), groups, Run())


@serves(_ALL_NODES)
def numeric_assortativity_coefficient(g: Snapshot, attribute: Any, nodes: Any) -> Any:
    decline_if(nodes is not None and any(v not in g.source for v in nodes), "unknown nodes")
    decline_if(
        nodes is not None and any(attribute not in r for r in g.source._node.values()),
        "missing values here",
    )
    values = np.array([record[attribute] for record in g.source._node.values()])
    decline_if(values.dtype.kind not in "biuf" or values.ndim != 1, "values that are not numbers")
    members = _members(g, nodes)
    # NetworkX keeps an arc that leaves the chosen nodes if one of them has its target's value.
    arcs = _arcs_between(g, members, np.isin(values, values[members]))
    return kernels.arc_correlation(arcs, arc_ends(arcs, Run()), values, values, Run())


def _neighbor_degrees(g: Snapshot, sides: list[str], target: str, weight: Any) -> Floats:
    """Return, for each node, the weighted sum of its neighbours' degrees on those sides."""
    decline_if(g.multigraph and weight is not None, "weights of a multigraph here")
    csr = gate.strength_csr(g.graph, g.values(weight).array)
    theirs, sums, run = g.degrees(_DIRECTIONS[target]), np.zeros(g.n), Run()
    for side in sides:
        sums += kernels.neighbor_sums(transposed(csr, run) if side == "in" else csr, theirs, run)
    return sums


def _check_sides(g: Snapshot, source: Any, target: Any, default: str, message: str) -> None:
    if not g.directed and (source != default or target != default):
        raise nx.NetworkXError("source and target arguments are only supported for directed graphs")
    for name, value in (("source", source), ("target", target)):
        if value not in _DIRECTIONS:
            raise nx.NetworkXError(message.format(name=name, value=value))


@serves(from_size(5000, unless=("nodes",)))
def average_neighbor_degree(g: Snapshot, source: Any, target: Any, nodes: Any, weight: Any) -> Any:
    message = "{name} argument {value} must be 'in', 'out' or 'in+out'"
    _check_sides(g, source, target, "out", message)
    sides = source.split("+")
    if not g.directed:
        source = target = "in+out"
    sums = _neighbor_degrees(g, sides, target, weight)
    return g.by_node(ratio(sums, g.degrees(_DIRECTIONS[source], weight)), g.chosen(nodes))


@serves(_ALL_NODES)
def average_degree_connectivity(
    g: Snapshot, source: Any, target: Any, nodes: Any, weight: Any
) -> Any:
    _check_sides(g, source, target, "in+out", '{name} must be one of "in", "out", or "in+out"')
    at = g.chosen(nodes)
    # For "in+out" NetworkX visits the successors alone.
    sums = _neighbor_degrees(g, ["in" if source == "in" else "out"], target, weight)[at]
    degrees = g.degrees(_DIRECTIONS[source])[at].astype(np.int64)
    totals = np.bincount(degrees, g.degrees(_DIRECTIONS[source], weight)[at])
    means = plain_zeros(ratio(np.bincount(degrees, sums), totals), totals == 0).tolist()
    return {degree: means[degree] for degree in dict.fromkeys(degrees.tolist())}
