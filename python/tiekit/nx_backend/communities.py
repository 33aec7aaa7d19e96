"""Finding and judging communities."""

import math
from collections.abc import Iterator
from typing import Any

import networkx as nx
import numpy as np

from tiekit import community
from tiekit._core import community as kernels
from tiekit._core.graph import weak_components
from tiekit.base.run import Run
from tiekit.base.types import Nodes
from tiekit.community.arguments import checked_resolution
from tiekit.graph import Graph, gate
from tiekit.nx_backend.components import count_components
from tiekit.nx_backend.registry import (
    HEAVY,
    MisuseError,
    always,
    failing,
    from_size,
    serves,
)
from tiekit.nx_backend.snapshot import Snapshot, decline_if

#: A change of modularity that rounding alone could make.
_NO_GAIN = 1e-15


def _draw(seed: Any) -> int:
    return int(seed.random() * 2**53)


def _check_level(max_level: Any) -> None:
    if max_level is not None and max_level <= 0:
        raise MisuseError("max_level argument must be a positive integer or None")


@serves(HEAVY)
def louvain_communities(
    g: Snapshot, weight: Any, resolution: Any, threshold: Any, max_level: Any, seed: Any
) -> Any:
    _check_level(max_level)
    weights = g.strengths(weight)
    # Checked before the draw, so that a declined call finds the random stream untouched.
    decline_if(weights is not None and (weights.min() < 0 or not weights.any()), "these weights")
    found = community.louvain(
        g.graph,
        weight=weights,
        resolution=resolution,
        max_levels=max_level,
        tol=threshold,
        seed=_draw(seed),
    )
    return g.groups(found.membership)


@serves(always)
def leiden_communities(g: Snapshot, weight: Any, resolution: Any, max_level: Any, seed: Any) -> Any:
    _check_level(max_level)
    found = community.leiden(
        g.graph, weight=g.strengths(weight), resolution=resolution, seed=_draw(seed)
    )
    if max_level is not None and max_level < len(found.levels):
        return g.groups(found.levels[max_level - 1].membership)
    return g.groups(found.membership)


@serves(HEAVY)
def greedy_modularity_communities(
    g: Snapshot, weight: Any, resolution: Any, cutoff: Any, best_n: Any
) -> Any:
    if not len(g.ends):
        return [{node} for node in g.nodes]
    most = g.n if best_n is None else best_n
    for name, value in (("cutoff", cutoff), ("best_n", most)):
        if not 1 <= value <= g.n:
            raise MisuseError(f"{name} must be between 1 and {g.n}. Got {value}.")
    if most < cutoff:
        raise MisuseError(f"Must have best_n >= cutoff. Got {most} < {cutoff}")
    if best_n == 1:
        return [set(g.nodes)]
    weights = g.strengths(weight)
    decline_if(weights is not None and not weights.any(), "weights that are all zero")
    tree = community.cnm(g.graph, weight=weights, resolution=resolution)
    csr = gate.strength_csr(g.graph, weights)
    losses = np.diff(kernels.merge_modularities(csr, tree.merges, resolution, Run())) < -_NO_GAIN
    losses[: g.n - math.floor(most)] = False
    merged = int(np.append(losses, True).argmax())
    groups = g.groups(tree.cut(max(g.n - merged, math.floor(cutoff))).membership)
    groups.sort(key=len, reverse=True)
    # With more components than groups allowed, the largest are joined.
    excess = max(len(groups) - math.floor(most), 0)
    return [frozenset().union(*groups[: excess + 1]), *map(frozenset, groups[excess + 1 :])]


@serves(HEAVY)
def label_propagation_communities(g: Snapshot) -> Any:
    g.decline_loops()
    g.decline_parallels()
    found = community.label_propagation(g.graph, weight=None, schedule="colored")
    return dict(enumerate(g.groups(found.membership))).values()


@serves(HEAVY)
def asyn_lpa_communities(g: Snapshot, weight: Any, seed: Any) -> Any:
    decline_if(g.directed, "a directed graph here")
    g.decline_loops()
    weights = None if weight is None else g.strengths(weight)
    decline_if(weights is not None and weights.min() <= 0, "weights of zero or less here")
    found = community.majorclust(g.graph, weight=weights, seed=_draw(seed))
    return (group for group in g.groups(found.membership))


@serves(from_size(150, unless=("most_valuable_edge",)))
def girvan_newman(g: Snapshot, most_valuable_edge: Any) -> Any:
    decline_if(most_valuable_edge is not None, "another choice of edge")
    decline_if(g.directed and (g.multigraph or not len(g.ends)), "this directed graph")
    g.decline_parallels()

    def levels() -> Iterator[tuple[set[Any], ...]]:
        if not len(g.ends):
            yield tuple({node} for node in g.nodes)
        edges = np.sort(g.ends[g.ends[:, 0] != g.ends[:, 1]]).astype(np.int64)
        count, run = count_components(g), Run(None, None, "Girvan-Newman")
        rest = Graph.from_edges(edges, num_nodes=g.n)
        while rest.num_edges:
            count += 1
            removed = kernels.girvan_newman(gate.as_csr(rest), count, run)[2].astype(np.int64)
            edges = edges[~np.isin(edges @ [g.n, 1], removed @ [g.n, 1])]
            rest = Graph.from_edges(edges, num_nodes=g.n)
            yield tuple(g.groups(weak_components(gate.as_csr(rest), run)))

    return levels()


@serves(from_size(300, unless=("cliques",)))
def k_clique_communities(g: Snapshot, k: Any, cliques: Any) -> Any:
    decline_if(cliques is not None, "cliques found beforehand")
    if k < 2:
        return failing(nx.NetworkXError(f"k={k}, k must be greater than 1."))
    decline_if(g.directed, "a directed graph here")
    return (frozenset(g.names(group)) for group in community.clique_percolation(g.graph, k))


def _membership(g: Snapshot, groups: list[Any]) -> Nodes | None:
    """Return each node's group, or None if the groups are no partition of the nodes."""
    sizes = [size for size in map(len, groups) if size]
    members = g.positions(v for group in groups for v in group if v in g.index)
    if not len(members) == sum(sizes) == g.n:
        return None
    membership = np.full(g.n, -1, dtype=np.int32)
    membership[members] = np.arange(len(sizes)).repeat(sizes)
    return None if (membership < 0).any() else membership


@serves(from_size(1500), iterators=True)
def modularity(g: Snapshot, communities: Any, weight: Any, resolution: Any) -> Any:
    csr = gate.strength_csr(g.graph, g.strengths(weight))
    resolution = checked_resolution(resolution)
    groups = list(communities)
    membership = _membership(g, groups)
    if membership is None:
        raise nx.community.quality.NotAPartition(g.source, groups)
    score = kernels.modularity(csr, membership, resolution, Run())
    if math.isnan(score):
        raise ZeroDivisionError("division by zero")
    return score


@serves(from_size(3000))
def partition_quality(g: Snapshot, partition: Any) -> Any:
    membership = _membership(g, list(partition))
    if membership is None:
        raise nx.NetworkXError("`partition` is not a valid partition of the nodes of G")
    edges = len(g.ends)
    inside = int(np.equal(*membership[g.ends.T]).sum())
    coverage = inside / edges
    if g.multigraph:
        return coverage, -1.0
    orders = 1 if g.directed else 2
    apart = (g.n**2 - int(np.square(np.bincount(membership)).sum())) // orders
    return coverage, (inside + apart - (edges - inside)) / (g.n * (g.n - 1) // orders)
