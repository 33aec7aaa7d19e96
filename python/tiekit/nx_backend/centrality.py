"""Degree, nearness and spectral scores."""

from collections.abc import Mapping
from typing import Any

import networkx as nx
import numpy as np

from tiekit import centrality
from tiekit.base.types import Direction
from tiekit.graph.arrays import distinct
from tiekit.nx_backend.registry import HEAVY, from_size, never, serves
from tiekit.nx_backend.searches import batches, start_of
from tiekit.nx_backend.snapshot import Snapshot, decline_if, plain_zeros

_TOLERANCE = 1e-10


def _degree_centrality(g: Snapshot, direction: Direction) -> Any:
    if g.n <= 1:
        return dict.fromkeys(g.nodes, 1)
    return g.by_node(g.degrees(direction) * (1 / (g.n - 1)))


serves(never, name="degree_centrality")(lambda g: _degree_centrality(g, "all"))
serves(never, name="in_degree_centrality")(lambda g: _degree_centrality(g, "in"))
serves(never, name="out_degree_centrality")(lambda g: _degree_centrality(g, "out"))


@serves(from_size(150, unless=("u",)))
def closeness_centrality(g: Snapshot, u: Any, distance: Any, wf_improved: Any) -> Any:
    nodes = None if u is None else [start_of(g, u, distance)]
    lengths = g.lengths(distance).array
    scores = centrality.closeness(g.graph, nodes, distance=lengths, scale_by_reach=wf_improved)
    return g.by_node(scores) if u is None else scores.item()


@serves(from_size(150, unless=("nbunch", "sources")))
def harmonic_centrality(g: Snapshot, nbunch: Any, distance: Any, sources: Any) -> Any:
    wanted = g.positions(set(g.source.nbunch_iter(nbunch)))
    scores = np.zeros(g.n)
    if sources is None:
        scores[wanted] = centrality.harmonic(g.graph, wanted, distance=g.lengths(distance).array)
    else:
        for found in batches(g.listed_lengths(distance)[0], distinct(g.chosen(sources))):
            apart = found.distances > 0
            scores += np.bincount(found.nodes[apart], 1 / found.distances[apart], g.n)
    return g.by_node(plain_zeros(scores), wanted)


def accuracy(tol: Any, max_iter: Any, usual_limit: int, start: Any = None) -> float:
    """Return the tolerance to converge to. Calls that steer NetworkX's own steps are declined."""
    decline_if(start is not None, "a starting vector")
    decline_if(max_iter < usual_limit, "a lowered limit on iterations")
    return float(min(tol, _TOLERANCE))


@serves(HEAVY)
def eigenvector_centrality(g: Snapshot, max_iter: Any, tol: Any, nstart: Any, weight: Any) -> Any:
    if not g.n:
        raise nx.NetworkXPointlessConcept("cannot compute centrality for the null graph")
    tol = accuracy(tol, max_iter, 100, nstart)
    return g.by_node(centrality.eigenvector(g.graph, weight=g.strengths(weight or None), tol=tol))


@serves(HEAVY)
def katz_centrality(
    g: Snapshot,
    alpha: Any,
    beta: Any,
    max_iter: Any,
    tol: Any,
    nstart: Any,
    normalized: Any,
    weight: Any,
) -> Any:
    if not g.n:
        return {}
    tol = accuracy(tol, max_iter, 1000, nstart)
    if isinstance(beta, Mapping):
        if beta.keys() != g.index.keys():
            raise nx.NetworkXError("beta dictionary must have a value for every node")
        beta = np.array([beta[node] for node in g.nodes], dtype=float)
    else:
        decline_if(not isinstance(beta, int | float | np.number), "this kind of beta")
    scores = centrality.katz(
        g.graph,
        alpha=float(alpha),
        beta=beta,
        normalized=normalized,
        weight=g.strengths(weight),
        tol=tol,
    )
    return g.by_node(scores)


@serves(HEAVY)
def pagerank(
    g: Snapshot,
    alpha: Any,
    personalization: Any,
    max_iter: Any,
    tol: Any,
    nstart: Any,
    weight: Any,
    dangling: Any,
) -> Any:
    if not g.n:
        return {}
    tol = accuracy(tol, max_iter, 100, nstart)
    decline_if(dangling is not None, "separate weights for dangling nodes")
    if personalization is not None:
        personalization = np.array([personalization.get(node, 0) for node in g.nodes], dtype=float)
        if personalization.sum() == 0:
            raise ZeroDivisionError
    scores = centrality.pagerank(
        g.graph, damping=alpha, personalization=personalization, weight=g.strengths(weight), tol=tol
    )
    return g.by_node(scores)


@serves(HEAVY)
def hits(g: Snapshot, max_iter: Any, tol: Any, nstart: Any, normalized: Any) -> Any:
    if not g.n:
        return {}, {}
    tol = accuracy(tol, max_iter, 100, nstart)
    decline_if(not normalized, "normalized=False")
    decline_if(g.n < 2 or not len(g.ends), "a graph without links here")
    return tuple(map(g.by_node, centrality.hits(g.graph, weight=g.strengths("weight"), tol=tol)))


@serves(from_size(600))
def voterank(g: Snapshot, number_of_nodes: Any) -> Any:
    g.decline_loops()
    g.decline_parallels()
    return g.names(centrality.voterank(g.graph, number_of_nodes))
