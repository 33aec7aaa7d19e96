"""Triangles, triads, reciprocity and structural holes."""

from collections.abc import Callable
from typing import Any

import networkx as nx
import numpy as np

from tiekit import structure
from tiekit.base.types import Floats
from tiekit.graph.arrays import distinct
from tiekit.nx_backend.registry import HEAVY, MisuseError, from_size, serves
from tiekit.nx_backend.snapshot import Snapshot, decline_if, plain_zeros

_ALL_NODES = from_size(150, unless=("nodes",))


def _refuse_multigraph(g: Snapshot) -> None:
    if g.multigraph:
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")


@serves(from_size(1000, unless=("nodes",)))
def triangles(g: Snapshot, nodes: Any) -> Any:
    if nodes is not None:
        _refuse_multigraph(g)
    return g.pick(structure.triangles(g.graph), nodes)


def _clustering(g: Snapshot, weight: Any) -> Floats:
    _refuse_multigraph(g)
    weights = g.strengths(weight)
    shares = structure.clustering(g.graph, weight=weights)
    if weights is not None:
        decline_if(not weights.any(), "weights that are all zero")
        # NetworkX divides by the largest weight even if a self-loop has it.
        shares *= weights.max(initial=0, where=g.ends[:, 0] != g.ends[:, 1]) / weights.max()
    return shares


@serves(_ALL_NODES)
def clustering(g: Snapshot, nodes: Any, weight: Any) -> Any:
    return g.pick(plain_zeros(_clustering(g, weight)), nodes)


@serves(_ALL_NODES)
def average_clustering(g: Snapshot, nodes: Any, weight: Any, count_zeros: Any) -> Any:
    shares = _clustering(g, weight)[distinct(g.chosen(nodes))]
    return float(shares.sum()) / (len(shares) if count_zeros else int(np.count_nonzero(shares)))


@serves(_ALL_NODES)
def transitivity(g: Snapshot) -> Any:
    _refuse_multigraph(g)
    return structure.transitivity(g.graph) or 0


@serves(_ALL_NODES)
def square_clustering(g: Snapshot, nodes: Any) -> Any:
    decline_if(g.directed, "a directed graph here")
    return g.pick(structure.square_clustering(g.graph), nodes)


@serves(HEAVY)
def triadic_census(g: Snapshot, nodelist: Any) -> Any:
    census = structure.triad_census(g.graph)
    if nodelist is None:
        return census
    g.decline_loops()
    chosen = g.mask(g.source.nbunch_iter(nodelist))
    if len(nodelist) != chosen.sum():
        raise MisuseError("nodelist includes duplicate nodes or nodes not in G")
    others = structure.triad_census(g.graph.subgraph(~chosen))
    return {name: count - others[name] for name, count in census.items()}


@serves(HEAVY)
def overall_reciprocity(g: Snapshot) -> Any:
    decline_if(g.multigraph, "a multigraph here")
    if not len(g.ends):
        raise nx.NetworkXError("Not defined for empty graphs")
    return structure.reciprocity(g.graph) if g.directed else 0.0


@serves(_ALL_NODES)
def reciprocity(g: Snapshot, nodes: Any) -> Any:
    if nodes is None:
        return overall_reciprocity(g)
    decline_if(g.multigraph or not g.directed, "this kind of graph here")
    shares = structure.node_reciprocity(g.graph)
    found = g.pick(np.where(np.isnan(shares), np.array(None), shares), nodes)
    if found is None:
        raise nx.NetworkXError("Not defined for isolated nodes.")
    return found


def _holes(measure: Callable[..., Floats], g: Snapshot, nodes: Any, weight: Any) -> Any:
    decline_if(not g.n, "the null graph here")
    decline_if(g.multigraph and nodes is not None, "chosen nodes of a multigraph")
    g.decline_loops()
    weights = g.strengths(weight)
    decline_if(weights is not None and weights.min() <= 0, "weights of zero or less here")
    scores = measure(g.graph, weight=weights)
    if nodes is None:
        return g.by_node(scores)
    # Asked for certain nodes, NetworkX takes one without outgoing arcs to be isolated.
    scores[g.degrees("out") == 0] = np.nan
    return g.by_node(scores, g.positions(nodes))


@serves(_ALL_NODES)
def constraint(g: Snapshot, nodes: Any, weight: Any) -> Any:
    return _holes(structure.constraint, g, nodes, weight)


@serves(_ALL_NODES)
def effective_size(g: Snapshot, nodes: Any, weight: Any) -> Any:
    if nodes is None:
        # Its formula for all nodes differs from Burt's, and from its own for chosen nodes.
        uneven = g.strengths(weight) is not None or (g.directed and structure.reciprocity(g.graph))
        decline_if(uneven, "ties of unequal strength unless nodes are chosen")
    return _holes(structure.effective_size, g, nodes, weight)
