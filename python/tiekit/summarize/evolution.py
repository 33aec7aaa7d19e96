"""How a network grew."""

import math
from typing import Any

import numpy as np

from tiekit.base import checks, sorting
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Progress
from tiekit.extract.log import MessageLog
from tiekit.extract.pairs import distinct_pairs
from tiekit.extract.periods import period_bounds, ticks
from tiekit.graph import Graph
from tiekit.summarize.timed import Shape, shape_of, timed_rows

STEEPEST = 10.0
STRAY_SHARE = 0.01


class Attachment(TableResult):
    """The new edges that nodes gained in a period, by their degree at its start.

    `gained` and `nodes` add up over the periods, and `rate` is their ratio. `slope` is the a of
    greatest likelihood if each edge picks a node in proportion to degree ** a: near 1 under
    preferential attachment, near 0 under uniform attachment, and NaN if the data cannot tell.
    """

    degree: Ints
    nodes: Ints
    gained: Ints
    rate: Floats
    slope: float


class Growth(TableResult):
    """The network as it stood at the `end` of each period, and its `attachment` kernel."""

    end: Array
    nodes: Ints
    edges: Ints
    mean_degree: Floats
    clustering: Floats
    mean_distance: Floats
    largest_share: Floats
    attachment: Attachment

    @property
    def slope(self) -> float:
        """The log-log slope of the attachment kernel."""
        return self.attachment.slope

    def _shown(self) -> dict[str, Any]:
        shown = super()._shown()
        return {name: v for name, v in shown.items() if name != "attachment"} | {
            "slope": self.slope
        }


def growth(
    g: Graph | MessageLog,
    period: Any = None,
    *,
    sources: int | None = 1000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Growth:
    """Follow a timed network as it grows, and see whether the well-connected gain most.

    After Newman. An edge exists from its first row on, and a node from its first edge. Direction,
    weights and self-loops are ignored.

    Parameters
    ----------
    g : Graph or MessageLog
    period : str, number, timedelta or list, optional
        A calendar unit from "minute" to "year"; a length; or the ends of the periods, each not
        included. By default ten periods of equal length. Stray times, up to 1% of the rows at
        either end and further from the rest than those span, make one period of their own.
    sources : int or None
        Mean distances are taken from this many random nodes, or from all.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Growth

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)], time=[1, 2, 3, 4])
    >>> grown = tk.summarize.growth(g, [3, 5])
    >>> grown.nodes.tolist(), grown.edges.tolist()
    ([3, 4], [2, 4])
    """
    g = g.to_graph() if isinstance(g, MessageLog) else g
    rows, times = timed_rows(g)
    run, bits = Run(threads, progress, "growth"), checks.seed_bits(seed)
    sources = None if sources is None else checks.integer("sources", sources, 1)
    ends = period_bounds(period, times) if np.ndim(period) else _period_ends(period, times)
    pairs, pair = distinct_pairs(rows, g.num_nodes, directed=False)
    born = np.full(len(pairs), len(ends))
    np.minimum.at(born, pair, ends.searchsorted(times, "right"))
    pairs = pairs[sorting.argsort(born)]
    degree, done = np.zeros(g.num_nodes, dtype=np.int64), 0
    shapes: list[Shape] = []
    tallies = []
    for count in np.cumsum(np.bincount(born, minlength=len(ends))[: len(ends)]).tolist():
        if count == done and shapes:
            shapes.append(shapes[-1])
        else:
            shapes.append(shape_of(Graph.from_edges(pairs[:count]), sources, bits, run.threads))
        gained = np.bincount(pairs[done:count].ravel(), minlength=g.num_nodes)
        nodes = np.bincount(degree)
        held = np.flatnonzero(nodes[1:]) + 1
        tallies.append((held, nodes[held], np.bincount(degree, gained)[held]))
        degree, done = degree + gained, count
        run.report(len(shapes) / len(ends))
    run.finish(True)
    names = ("nodes", "edges", "mean_degree", "clustering", "mean_distance", "largest_share")
    columns = {name: np.array([getattr(shape, name) for shape in shapes]) for name in names}
    return Growth(end=ends, attachment=_attachment(tallies), **columns)


def _period_ends(period: Any, times: Array) -> Array:
    """Return the ends of periods that cover the times, with one for each run of stray times."""

    def bounds_of(some: Array) -> Array:
        return _tenths(some) if period is None else period_bounds(period, some)

    if not len(times):
        return bounds_of(times)
    times = np.sort(times)
    first, last = _without_strays(ticks(times))
    ends = bounds_of(times[first : last + 1])[0 if first else 1 :]
    return ends if times[-1] < ends[-1] else np.append(ends, bounds_of(times[-1:])[-1])


def _without_strays(clock: Array) -> tuple[int, int]:
    """Return the first and last of the sorted times that no long silence parts from the rest."""
    low = int(STRAY_SHARE * len(clock))
    high = len(clock) - 1 - low
    span = clock[high] - clock[low]
    silences = np.flatnonzero((np.diff(clock) > span) & (span > 0))
    before, after = silences[silences < low], silences[silences >= high]
    return int(before.max(initial=-1)) + 1, int(after.min(initial=len(clock) - 1))


def _tenths(times: Array) -> Array:
    """Return the bounds of up to ten periods of equal length."""
    if not len(times):
        return times
    clock = ticks(times)
    last = np.nextafter(clock.max(), np.inf) if clock.dtype.kind == "f" else clock.max() + 1
    steps = ((last - clock.min()) * np.arange(10) / 10).astype(clock.dtype)
    ends = np.unique(np.append(clock.min() + steps, last))
    return ends.astype("datetime64[us]") if times.dtype.kind == "M" else ends


def _attachment(tallies: list[tuple[Array, Array, Array]]) -> Attachment:
    from scipy.optimize import brentq

    period = np.repeat(np.arange(len(tallies)), [len(tally[0]) for tally in tallies])
    degree, nodes, gained = np.hstack([np.empty((3, 0)), *tallies]).astype(np.int64)
    logs, all_gained = np.log(degree), np.bincount(period, gained)[period]

    def surplus(slope: float) -> float:
        """Return the derivative of the log likelihood, which falls as the slope rises."""
        pull = nodes * np.exp(slope * logs)
        return float(logs @ (gained - all_gained * pull / np.bincount(period, pull)[period]))

    told = surplus(-STEEPEST) > 1e-9 and surplus(STEEPEST) < -1e-9
    slope = float(brentq(surplus, -STEEPEST, STEEPEST)) if told else math.nan
    degrees, at = np.unique(degree, return_inverse=True)
    nodes, gained = (np.bincount(at, counts).astype(np.int64) for counts in (nodes, gained))
    return Attachment(degrees, nodes, gained, gained / nodes, slope)
