"""Shortest-path betweenness of nodes and edges."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import centrality as kernels
from tiekit.base import checks
from tiekit.base.jobs import run_range
from tiekit.base.run import Run
from tiekit.base.types import Distance, Floats, Ints, Labels, Progress
from tiekit.graph import Graph, gate

ALL_PAIRS = (np.empty(0), np.empty(0))


def pair_weights(
    g: Graph, samples: int | None, seed: int | None, sources: Labels, targets: Labels
) -> tuple[Floats, Floats]:
    """Return how much each node counts as a source and as a target; empty arrays mean 1."""
    weights = [*ALL_PAIRS]
    for end, chosen in enumerate((sources, targets)):
        if chosen is not None:
            weights[end] = np.zeros(g.num_nodes)
            weights[end][gate.positions(g, chosen)] = 1
    if samples is not None or seed is not None:
        bits = checks.seed_bits(seed)
        pool = np.arange(g.num_nodes) if sources is None else np.flatnonzero(weights[0])
        if samples is not None and checks.integer("samples", samples, 1) < len(pool):
            weights[0] = np.zeros(g.num_nodes)
            weights[0][pool] = kernels.sample_weights(len(pool), samples, bits, Run(1))
    return weights[0], weights[1]


class _Batches:
    """The job of searching from every batch of sources. Its parts are exact totals."""

    def __init__(self, query: tuple[Csr, bool, bool, Floats, Floats], threads: int = 1) -> None:
        self._query = query
        self.plan = kernels.betweenness_plan(*query, Run(threads))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Batches, (self._query,)

    def run(self, first: int, last: int, run: Run) -> Ints:
        return kernels.betweenness_totals(self.plan, first, last, run)

    def merge(self, parts: Sequence[Ints]) -> Ints:
        return kernels.add_totals(np.array(parts), len(parts), Run(1))


def csr_betweenness(
    csr: Csr, on_arcs: bool, endpoints: bool, weights: tuple[Floats, Floats], run: Run
) -> Floats:
    """Return the unnormalised score of each node, or each arc, of a loop-free CSR."""
    job = _Batches((csr, on_arcs, endpoints, *weights), run.threads)
    totals = run_range(job, 0, job.plan.num_batches, run)
    return kernels.betweenness_scores(job.plan, totals, Run(run.threads))


def as_share(g: Graph, scores: Floats, ends: int) -> Floats:
    """Divide scores by the number of pairs among `ends` nodes."""
    if ends > 1:
        scores /= ends * (ends - 1) / (1 if g.directed else 2)
    return scores


def betweenness(
    g: Graph,
    *,
    distance: Distance = None,
    normalized: bool = True,
    endpoints: bool = False,
    samples: int | None = None,
    seed: int | None = None,
    sources: Labels = None,
    targets: Labels = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    r"""Return how much each node lies on the shortest paths between others: the brokers.

    With :math:`\sigma_{st}` the number of shortest paths from :math:`s` to :math:`t`:

    .. math:: c(v) = \sum_{s \ne v \ne t} \sigma_{st}(v) / \sigma_{st}

    It is exact, by Brandes's algorithm [1]_, in O(nm) time and O(n + m) memory a thread. Two path
    lengths tie when they differ by no more than the rounding that their sums can have gathered;
    integer lengths below 2**53 compare exactly.

    Parameters
    ----------
    g : Graph
        Arcs are followed, and self-loops ignored.
    distance : str or array, optional
        Edge lengths, all above zero. The default counts hops.
    normalized : bool
        Divide by the number of pairs, so that scores run from 0 to 1.
    endpoints : bool
        Count a node as lying on the paths that start or end at it.
    samples : int, optional
        Estimate from this many random sources, without bias and on the same scale.
    sources, targets : labels, optional
        Count only the paths between these. As in NetworkX, an undirected path counts a half in each
        direction, and normalising still divides by all pairs.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray

    References
    ----------
    .. [1] U. Brandes, "A faster algorithm for betweenness centrality", Journal of Mathematical
       Sociology 25(2), 163-177, 2001.

    Examples
    --------
    >>> g = tk.datasets.florentine_families()
    >>> g.top(tk.betweenness(g, normalized=False), 2)
    label       value
    Medici       47.5
    Guadagni  23.1667
    """
    csr = gate.length_csr(g, distance, positive=True)
    weights = pair_weights(g, samples, seed, sources, targets)
    run = Run(threads, progress, "betweenness")
    scores = csr_betweenness(csr, False, bool(endpoints), weights, run)
    return as_share(g, scores, g.num_nodes - (not endpoints)) if normalized else scores


def edge_betweenness(
    g: Graph,
    *,
    distance: Distance = None,
    normalized: bool = True,
    samples: int | None = None,
    seed: int | None = None,
    sources: Labels = None,
    targets: Labels = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return how much each edge lies on shortest paths: the ties that bridge groups.

    Parameters
    ----------
    g, distance, normalized, samples, seed, sources, targets, threads, progress
        As for :func:`betweenness`.

    Returns
    -------
    numpy.ndarray
        One score an edge, in the order of ``g.edges``; 0 for a self-loop.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)])
    >>> tk.edge_betweenness(g, normalized=False).tolist()
    [3.0, 4.0, 3.0]
    """
    csr = gate.length_csr(g, distance, positive=True)
    weights = pair_weights(g, samples, seed, sources, targets)
    run = Run(threads, progress, "edge betweenness")
    scores = gate.per_edge(g, csr, csr_betweenness(csr, True, False, weights, run))
    return as_share(g, scores, g.num_nodes) if normalized else scores
