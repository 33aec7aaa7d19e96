"""What happens in each period of a timed network, for plots and reports."""

import contextlib
from typing import Any, NamedTuple

import numpy as np

from tiekit.base.types import Array, Ints, Mask
from tiekit.graph import Graph, gate
from tiekit.graph.times import as_dates, periods

_SECONDS = {
    "minute": 60,
    "hour": 3600,
    "day": 86_400,
    "week": 7 * 86_400,
    "month": 30.44 * 86_400,
    "quarter": 91.31 * 86_400,
    "year": 365.25 * 86_400,
}


class Activity(NamedTuple):
    """One value a period."""

    start: list[Any]
    rows: Ints
    #: The distinct edges and nodes of those rows.
    edges: Ints
    nodes: Ints
    #: The edges that are in no earlier period.
    new_edges: Ints
    #: The position of the node that is in most rows, or -1.
    busiest: Ints


def without_strays(times: Array) -> Mask:
    """Drop the few rows, often from a wrong clock, that would squeeze the rest into a corner."""
    values = (times.view(np.int64) if times.dtype.kind == "M" else times).astype(np.float64)
    low, high = np.quantile(values, [0.01, 0.99])
    margin = 2 * (high - low) or np.inf
    usual: Mask = (low - margin <= values) & (values <= high + margin)
    return usual


def fitting_period(times: Array, most: int) -> str | float:
    """Return the shortest calendar period, or round step, that makes about `most` or fewer."""
    with contextlib.suppress(ValueError):
        times = as_dates(times)
    if times.dtype.kind != "M":
        return _round_step(times, most)
    times = times.astype("M8[s]")
    shortest = float(np.ptp(times.view(np.int64))) / most
    # Dates with no time of day, or no day, are not cut finer than they are given.
    for name, unit in (("day", "D"), ("month", "M"), ("year", "Y")):
        if not (times.astype(f"M8[{unit}]") == times).all():
            break
        shortest = max(shortest, _SECONDS[name])
    return next((name for name, size in _SECONDS.items() if size >= shortest), "year")


def _round_step(times: Array, most: int) -> float:
    """Return the least of 1, 2, 5, 10, 20 and so on that makes few enough periods."""
    least = (float(times.max()) - float(times.min())) / most or 1
    if (times % 1 == 0).all():
        least = max(least, 1)
    power: float = 10 ** int(np.floor(np.log10(least)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def activity(g: Graph, rows: Ints, times: Array, period: Any) -> Activity:
    """Count some of a graph's rows, which have the given times, period by period."""
    if isinstance(period, float) and times.dtype.kind != "M":
        times = times + period * 1e-9  # So that 0.3 lies in the step of 0.1 that starts there.
    start, number = periods(times, period)
    count, n = len(start), g.num_nodes
    edge = gate.rows_of(g).spread(np.arange(g.num_edges))[rows]
    born = np.full(g.num_edges, count)
    np.minimum.at(born, edge, number)
    edge_keys, _ = np.unique(number * g.num_edges + edge, return_counts=True)
    node_keys, appearances = np.unique(number * n + g.edges[edge].T, return_counts=True)
    when, node = np.divmod(node_keys, n)
    top = np.zeros(count, dtype=np.int64)
    np.maximum.at(top, when, appearances * n + (n - 1 - node))
    return Activity(
        start,
        rows=np.bincount(number, minlength=count),
        edges=np.bincount(edge_keys // g.num_edges, minlength=count),
        nodes=np.bincount(when, minlength=count),
        new_edges=np.bincount(born, minlength=count + 1)[:count],
        busiest=np.where(top > 0, n - 1 - top % n, -1),
    )
