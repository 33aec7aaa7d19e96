"""How a network stands up to losing nodes."""

import math
from typing import Literal

import numpy as np

from tiekit._core import overview as kernels
from tiekit.base import checks, sorting
from tiekit.base.looping import looping
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Nodes, PerNode, Progress
from tiekit.centrality import betweenness
from tiekit.centrality.walks import tied_within_rounding
from tiekit.graph import Graph, gate
from tiekit.overview.degrees import ties_per_node
from tiekit.paths import mean_distance


class Robustness(TableResult):
    """What is left after 0, 1, ... n nodes are removed.

    Attributes
    ----------
    index : float
        The mean of `largest` over 1 to n removals: near 0 if fragile, and at most 0.5.
    removed : numpy.ndarray
    largest : numpy.ndarray
        The largest component's share of the original nodes.
    others : numpy.ndarray
        The mean size of the other components. It peaks as the network collapses.
    mean_distance : numpy.ndarray
        In the largest component, at the steps where it was measured; NaN elsewhere.
    order : numpy.ndarray
        The labels in order of removal; those of the first run, if random.
    """

    index: float
    removed: Ints
    largest: Floats
    others: Floats
    mean_distance: Floats
    order: Array

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        measured = ["mean_distance"] * (not np.isnan(self.mean_distance).all())
        return {name: getattr(self, name) for name in ["removed", "largest", "others", *measured]}


def robustness(
    g: Graph,
    by: Literal["degree", "betweenness", "random"] | PerNode = "degree",
    *,
    adaptive: bool = False,
    trials: int = 20,
    distance_points: int = 0,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Robustness:
    """Remove the nodes one by one, by attack or by chance, and follow the largest component [1]_.

    Components ignore direction. Given the order, this takes O(m).

    Parameters
    ----------
    g : Graph
    by : {"degree", "betweenness", "random"} or per-node values
        The highest go first, and the first node of a tie.
    adaptive : bool
        Measure degree or betweenness again after each removal. For betweenness that is O(n²m):
        practical up to a few thousand nodes.
    trials : int
        The random orders to average.
    distance_points : int
        At how many evenly spaced steps to measure the mean distance, in the first run.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Robustness

    References
    ----------
    .. [1] R. Albert, H. Jeong and A.-L. Barabási, "Error and attack tolerance of complex
       networks", Nature 406, 2000.

    Examples
    --------
    >>> (34 * tk.robustness(tk.datasets.karate()).largest[:6]).round().tolist()
    [34.0, 33.0, 26.0, 20.0, 10.0, 8.0]
    """
    csr = gate.as_csr(g, symmetric=True)
    n, bits = g.num_nodes, checks.seed_bits(seed)
    points = min(checks.integer("distance_points", distance_points), n)
    trials = checks.integer("trials", trials, 1)
    run = Run(threads, progress, "robustness")
    if isinstance(by, str) and by not in g.node_data:
        checks.choice("by", by, ("degree", "betweenness", "random"))
    strategy = by if isinstance(by, str) else None
    if adaptive and strategy not in ("degree", "betweenness"):
        raise ValueError('only by="degree" and by="betweenness" can be adaptive')
    if strategy == "random":
        checks.fits_in_memory(12 * n * trials, f"{trials:,} random orders", "lower trials")
        orders = kernels.random_orders(n, trials, bits, Run(threads))
    elif strategy == "degree" and adaptive:
        orders = kernels.adaptive_degree_order(gate.as_csr(g, loops=False), Run(threads))
    elif strategy == "degree":
        ties = ties_per_node(g)
        # NumPy sorts short integers in linear time.
        orders = _highest_first(ties.astype(np.int16) if ties.max(initial=0) < 2**15 else ties)
    elif adaptive:
        orders = _by_fresh_betweenness(g, threads, progress)
    elif strategy == "betweenness":
        scores = betweenness(g, threads=threads, progress=progress)
        orders = _highest_first(tied_within_rounding(scores))
    else:
        orders = _highest_first(gate.node_numbers(g, by, "by"))
    largest, others = kernels.removal_curves(csr, orders, run)
    largest /= max(n, 1)
    distances = np.full(n + 1, math.nan)
    for removed in np.arange(points) * n // max(points, 1):
        left = g.subgraph(g.labels[orders[removed:n]]).largest_component()
        distances[removed] = mean_distance(left, threads=threads)
    index = float(largest[1:].sum() / max(n, 1))
    return Robustness(
        index, np.arange(n + 1), largest, others, distances, g.labels.take(orders[:n])
    )


def _highest_first(scores: Array) -> Nodes:
    return sorting.argsort(-scores).astype(np.int32)


def _by_fresh_betweenness(g: Graph, threads: int | None, progress: Progress) -> Nodes:
    left = np.ones(g.num_nodes, dtype=bool)
    order: list[int] = []
    with looping(threads, progress, "robustness") as (run, report):
        while (scores := betweenness(g.subgraph(left), threads=run.threads, progress=False)).any():
            order.append(np.flatnonzero(left)[tied_within_rounding(scores).argmax()])
            left[order[-1]] = False
            report(len(order) / g.num_nodes)
    # No removal can give anyone betweenness again.
    return np.array([*order, *np.flatnonzero(left)], dtype=np.int32)
