"""Betweenness and load."""

from typing import Any

import numpy as np

from tiekit import centrality
from tiekit._core import Combine
from tiekit._core import ranking as kernels
from tiekit.base.run import Run
from tiekit.base.types import Floats
from tiekit.graph import gate
from tiekit.graph.arrays import distinct
from tiekit.nx_backend.registry import HEAVY, MisuseError, from_size, serves
from tiekit.nx_backend.snapshot import Snapshot, decline_if


def _positive_lengths(g: Snapshot, weight: Any) -> Floats | None:
    # Checked before any draw, so that a declined call finds the random stream untouched.
    lengths = g.lengths(weight).array
    decline_if(lengths is not None and lengths.min() <= 0, "lengths of zero or less here")
    return lengths


def _sample(g: Snapshot, k: Any, seed: Any) -> Any:
    """Draw the very sources that NetworkX would."""
    decline_if(k == 0, "an empty sample")
    try:
        return None if k is None else np.array(seed.sample(range(g.n), k))
    except ValueError as error:
        raise MisuseError(*error.args) from None


def _scaled(g: Snapshot, scores: Floats, ends: int, sources: Any, normalized: Any) -> Floats:
    """Scale sums over some of the `ends` nodes from which a path can start."""
    if ends < 2:
        return scores
    if normalized:
        scores *= (1 if g.directed else 2) / (ends * (ends - 1))
    return scores if sources is None else scores * (ends / sources)


@serves(HEAVY)
def betweenness_centrality(
    g: Snapshot, k: Any, normalized: Any, weight: Any, endpoints: Any, seed: Any
) -> Any:
    lengths = _positive_lengths(g, weight)
    sample = None if k == g.n else _sample(g, k, seed)
    scores = centrality.betweenness(
        g.graph, distance=lengths, normalized=False, endpoints=endpoints, sources=sample
    )
    sources = None
    if sample is not None:
        sources = np.full(g.n, float(k))
        if not endpoints:
            sources[sample] = k - 1 or np.nan
    return g.by_node(_scaled(g, scores, g.n - (not endpoints), sources, normalized))


@serves(HEAVY)
def edge_betweenness_centrality(
    g: Snapshot, k: Any, normalized: Any, weight: Any, seed: Any
) -> Any:
    lengths = _positive_lengths(g, weight)
    scores = centrality.edge_betweenness(
        g.graph, distance=lengths, normalized=False, sources=_sample(g, k, seed)
    )
    scores = _scaled(g, scores, g.n, k, normalized)
    if not g.multigraph:
        return dict(zip(g.pairs(g.ends), scores.tolist(), strict=True))
    shortest = np.ones(len(g.ends))
    if lengths is not None:
        shortest *= g.values(weight).array == g.rows.spread(lengths)
    shares = g.rows.spread(scores / g.rows.combine(shortest, Combine.SUM)) * shortest
    return dict(zip(g.source.edges, shares.tolist(), strict=True))


@serves(from_size(400))
def betweenness_centrality_subset(
    g: Snapshot, sources: Any, targets: Any, normalized: Any, weight: Any
) -> Any:
    starts = g.positions(sources)
    decline_if(len(distinct(starts)) < len(starts), "repeated sources")
    scores = centrality.betweenness(
        g.graph,
        distance=g.lengths(weight).array,
        normalized=False,
        sources=starts,
        targets=np.flatnonzero(g.mask(targets)),
    )
    return g.by_node(_scaled(g, scores, g.n - 1, None, normalized))


@serves(from_size(150, unless=("cutoff",)))
def newman_betweenness_centrality(
    g: Snapshot, v: Any, cutoff: Any, normalized: Any, weight: Any
) -> Any:
    decline_if(cutoff is not None, "a cutoff here")
    csr = gate.length_csr(g.graph, g.lengths(weight).array, positive=True)
    scores = kernels.load(csr, True, Run(None, None, "load"))
    if normalized and g.n > 2:
        scores /= (g.n - 1) * (g.n - 2)
    found = g.by_node(scores)
    return found if v is None else found.get(v, 0.0)
