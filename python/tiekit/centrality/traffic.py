"""Relatives of betweenness: load, and an estimate with a guaranteed error."""

import math

import numpy as np

from tiekit._core import Csr
from tiekit._core import distances as distance_kernels
from tiekit._core import graph as graph_kernels
from tiekit._core import paths as path_kernels
from tiekit._core import ranking as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Distance, Floats, Progress
from tiekit.centrality.betweenness import betweenness
from tiekit.graph import Graph, gate

_GROWTH = 1.25
# About how many sampled paths cost as much as one source of the exact computation.
_PATHS_A_SOURCE = 10


def load(
    g: Graph,
    *,
    distance: Distance = None,
    normalized: bool = True,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return the traffic through each node when every pair exchanges one unit [1]_.

    Unlike in betweenness, traffic divides equally at each fork, not among whole paths. O(nm).

    Parameters
    ----------
    g : Graph
    distance : str or array, optional
        Edge lengths, above zero. The default counts hops.
    normalized : bool
        Divide by (n - 1)(n - 2). Pairs count in both directions, as in NetworkX.
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] K.-I. Goh, B. Kahng and D. Kim, "Universal behavior of load distribution in scale-free
       networks", Physical Review Letters 87(27), 2001.

    Examples
    --------
    >>> tk.load(tk.Graph.from_edges([(0, 1), (1, 2)])).tolist()
    [0.0, 1.0, 0.0]
    """
    csr = gate.length_csr(g, distance, positive=True)
    scores = kernels.load(csr, False, Run(threads, progress, "load"))
    return scores / max((g.num_nodes - 1) * (g.num_nodes - 2), 1) if normalized else scores


def approximate_betweenness(
    g: Graph,
    error: float = 0.01,
    *,
    confidence: float = 0.9,
    distance: Distance = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return normalised :func:`betweenness` to a requested error, for graphs too large for it.

    With probability at least `confidence`, *every* node's score is within `error` of the exact one.
    Random shortest paths [1]_ are drawn until that is proven: about ``25 b / error**2`` of them,
    for a top score b, almost whatever the size of the graph. With `distance`, each draw is a whole
    search. Where the exact scores cost less, they are returned.

    Parameters
    ----------
    g : Graph
    error : float
        The absolute error allowed, on the scale from 0 to 1.
    confidence : float
    distance : str or array, optional
        Edge lengths, above zero. The default counts hops.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] M. Borassi and E. Natale, "KADABRA is an adaptive algorithm for betweenness via random
       approximation", ACM Journal of Experimental Algorithmics 24, 2019.

    Examples
    --------
    >>> star = tk.Graph.from_edges([(0, leaf) for leaf in range(1, 5000)])
    >>> tk.approximate_betweenness(star, 0.01, seed=0)[:2].round(1).tolist()
    [1.0, 0.0]
    """
    csr = gate.length_csr(g, distance, positive=True)
    error = checks.real("error", error, 0, 1, strict=True)
    risk = 1 - checks.real("confidence", confidence, 0, 1, strict=True)
    bits = checks.seed_bits(seed)
    run = Run(threads, progress, "approximate betweenness")
    n = g.num_nodes
    # The exact computation needs no search from a tree that hangs off an undirected graph.
    searches = n if csr.directed else len(distance_kernels.pluck_trees(csr, Run(threads))[0])
    affordable = searches if csr.weighted else searches * _PATHS_A_SOURCE
    if n > 2 and affordable * error > 10:
        # A draw's mean is a share of all n(n - 1) pairs, which is a little less than the score.
        scale = n / (n - 2)
        rule = _StoppingRule(error / scale, risk, _most_inner_nodes(csr, Run(threads)))
        order = np.random.default_rng(bits).permutation(n if csr.weighted else 0)
        passes, drawn = np.zeros(n), 0
        for draws in rule.rounds:
            if draws > affordable:
                break
            if csr.weighted:
                sources = g.labels[order[drawn:draws]]
                passes += betweenness(
                    g,
                    distance=distance,
                    sources=sources,
                    normalized=False,
                    threads=threads,
                    progress=progress,
                ) * ((1 if g.directed else 2) / (n - 1))
            else:
                passes += kernels.count_sampled_paths(csr, drawn, draws, bits, run)
            drawn = draws
            if rule.is_met(passes / draws, draws):
                return np.minimum(passes * (scale / draws), 1)
    return betweenness(g, distance=distance, threads=threads, progress=progress)


class _StoppingRule:
    """Decides when every node's mean, of draws from 0 to 1, is within `error` of its true value.

    By Chernoff's bound, t draws with true mean b give a mean p with t KL(p, b) > ln(2 / r) with
    probability at most r. Each round takes an equal part of the risk, and a node the part b / total
    of that, where `total` bounds the sum of all b. So it is enough to rule out b = p +- error.
    """

    def __init__(self, error: float, risk: float, total: float) -> None:
        self._error = error
        least = math.log(2 * total / (risk * error)) / error
        count = math.ceil(math.log(1 + 1 / error, _GROWTH)) + 1
        self.rounds = [math.ceil(least * _GROWTH**step) for step in range(count)]
        self._log_odds = math.log(2 * total * count / risk)

    def is_met(self, means: Floats, draws: int) -> bool:
        # Nodes that no draw has passed are all alike.
        means = np.append(means[means > 0], 0).clip(1e-300, 1 - 1e-16)
        p, b = np.tile(means, 2), np.concatenate([means - self._error, means + self._error])
        p, b = p[(b > 0) & (b < 1)], b[(b > 0) & (b < 1)]
        divergence = p * np.log(p / b) + (1 - p) * np.log((1 - p) / (1 - b))
        return bool((draws * divergence > self._log_odds - np.log(b)).all())


def _most_inner_nodes(csr: Csr, run: Run) -> float:
    """Return a bound, of 1 or more, on the mean number of nodes inside a shortest path."""
    n = csr.num_nodes
    if csr.directed or csr.weighted:
        return n
    # In the hub's component no path is longer than the way through the hub.
    hub = np.array([np.diff(csr.offsets).argmax()], dtype=np.int32)
    hops = path_kernels.distances(csr, hub, run)
    joined = np.isfinite(hops)
    other_sizes = np.bincount(graph_kernels.weak_components(csr, run)[~joined]).astype(np.float64)
    inner = 2 * hops[joined].sum() * joined.sum() + (other_sizes**3).sum()
    return max(float(inner) / (n * (n - 1)), 1)
