"""Passing a message towards a known target: by position, or by way of hubs."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from tiekit._core import search as kernels
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Floats, PerNode, Progress
from tiekit.generate.small_world import AXES
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.search.walks import Routes, chosen_pairs, hop_limit, node_rows, route_fields


def greedy(
    g: Graph,
    pairs: Any = None,
    *,
    coordinates: PerNode | Sequence[str] = None,
    metric: Literal["manhattan", "euclidean"] | Callable[[Floats, Floats], Floats] = "manhattan",
    period: float | Sequence[float] | None = None,
    trials: int = 1000,
    max_hops: int | None = None,
    paths: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Routes:
    """Pass messages on to the out-neighbour that lies nearest the target [1]_.

    Ties are broken at random. A message fails where no neighbour is nearer than its holder.

    Parameters
    ----------
    g : Graph
        Weights are ignored.
    pairs : sequence of (source, target) labels, optional
        By default `trials` uniform pairs of distinct nodes.
    coordinates : list of node columns, or one row a node, optional
        By default the columns "x", "y", "z" ..., as :func:`tiekit.generate.kleinberg` makes them.
    metric : {"manhattan", "euclidean"} or function
        A function takes all the coordinates and the target's, and returns each node's distance. It
        is called once for each pair.
    period : float or one for each axis, optional
        The length after which an axis wraps round: the side of a torus.
    trials, max_hops : int
    paths : bool
        Whether to keep the nodes along the way.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Routes

    References
    ----------
    .. [1] J. Kleinberg, "The small-world phenomenon: an algorithmic perspective", STOC 2000.

    Examples
    --------
    >>> lattice = tk.generate.kleinberg(10, long_links=0)
    >>> tk.search.greedy(lattice, [(0, 99)]).hops.tolist()
    [18]
    """
    csr = gate.as_csr(g)
    run, bits = Run(threads, progress, "greedy routing"), checks.seed_bits(seed)
    if coordinates is None:
        coordinates = [axis for axis in AXES if axis in g.node_data]
        if not coordinates:
            raise ValueError('this graph has no node column "x"; give coordinates=')
    points = node_rows(g, coordinates, "coordinates", -1e100, 1e100)
    ends = chosen_pairs(g, pairs, trials, bits, run)
    limits = (hop_limit(max_hops), bool(paths), bits)
    if not callable(metric):
        euclidean = checks.choice("metric", metric, ("manhattan", "euclidean")) == "euclidean"
        periods = _periods(period, points)
        walks = kernels.greedy_routes(csr, points, periods, euclidean, ends, *limits, 0, run)
        return Routes(**route_fields(g, ends, walks, paths))
    if period is not None:
        raise ValueError("period= has no effect on a metric given as a function")
    # With the target at 0 and every node at its distance, one axis stands for any metric.
    line = np.array([math.inf])
    parts = [kernels.greedy_routes(csr, line, line, False, ends[:0], *limits, 0, run)]
    for trial, (_, target) in enumerate(ends):
        away = gate.node_numbers(g, metric(points, points[target]), "metric", low=0).copy()
        away[target] = 0
        parts.append(
            kernels.greedy_routes(csr, away, line, False, ends[trial], *limits, trial, run)
        )
    hops, arrived, nodes, notes = map(np.concatenate, zip(*parts, strict=True))
    return Routes(**route_fields(g, ends, (hops, arrived, nodes, notes), paths))


def high_degree(
    g: Graph,
    pairs: Any = None,
    *,
    radius: int = 1,
    strategy: Literal["degree", "random"] = "degree",
    trials: int = 1000,
    max_hops: int | None = None,
    paths: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Routes:
    """Pass messages on to the best-connected neighbour not yet visited, until the target is seen.

    After Adamic et al. [1]_. From a dead end the message goes back the way it first came, at the
    cost of a hop, so it fails only if the target cannot be reached.

    Parameters
    ----------
    radius : {1, 2}
        Whether a holder sees its neighbours, or theirs too.
    strategy : {"degree", "random"}
        The second, a uniform neighbour not yet visited, is the baseline.
    g, pairs, trials, max_hops, paths, seed, threads, progress
        As for :func:`greedy`.

    Returns
    -------
    Routes

    References
    ----------
    .. [1] L. A. Adamic, R. M. Lukose, A. R. Puniyani and B. A. Huberman, "Search in power-law
       networks", Physical Review E 64, 2001.

    Examples
    --------
    >>> g = tk.datasets.florentine_families()
    >>> tk.search.high_degree(g, [("Pazzi", "Ridolfi")], paths=True).paths[0].tolist()
    ['Pazzi', 'Salviati', 'Medici', 'Ridolfi']
    """
    csr = gate.as_csr(g, loops=False)
    run, bits = Run(threads, progress, "high-degree search"), checks.seed_bits(seed)
    radius = checks.integer("radius", radius, 1, 2)
    at_random = checks.choice("strategy", strategy, ("degree", "random")) == "random"
    ends = chosen_pairs(g, pairs, trials, bits, run)
    walks = kernels.high_degree_walks(
        csr, radius, at_random, ends, hop_limit(max_hops), bool(paths), bits, run
    )
    return Routes(**route_fields(g, ends, walks, paths))


def _periods(period: float | Sequence[float] | None, points: Floats) -> Floats:
    axes = points.shape[1]
    if period is None:
        return np.full(axes, math.inf)
    periods = numbers("period", period)
    if periods.shape not in ((), (axes,)):
        raise ValueError(f"period must be one number, or one for each of {axes} axes")
    spans = np.ptp(points, axis=0) if len(points) else np.zeros(axes)
    if not (periods >= spans).all():
        raise ValueError(f"period must be at least the span of the coordinates, {brief(spans)}")
    return np.broadcast_to(periods, axes)
