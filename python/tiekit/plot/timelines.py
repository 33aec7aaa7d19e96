"""Change over time."""

from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import counted
from tiekit.base.types import Array, Nodes
from tiekit.extract.log import MessageLog
from tiekit.extract.pairs import distinct_pairs
from tiekit.graph import Graph
from tiekit.graph.times import periods
from tiekit.plot import canvas
from tiekit.plot.curves import Curve, draw_curves
from tiekit.summarize.evolution import Growth
from tiekit.summarize.timed import timed_rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SECONDS = {"minute": 60, "hour": 3600, "day": 86_400, "week": 604_800, "month": 2_630_000}
_SECONDS |= {"quarter": 7_890_000}
_MOST_PERIODS = 100
_STRAY_SHARE = 0.005


def change(
    data: Graph | MessageLog | Growth,
    period: Any = None,
    *,
    columns: str | Sequence[str] | None = None,
    ax: "Axes | None" = None,
) -> "Figure":
    """Draw the activity in each period of a timed network, or how it grew.

    A few stray times, far from all the others, are left out, and a note says so.

    Parameters
    ----------
    data : Graph, MessageLog or Growth
    period : str, number or timedelta, optional
        As for :meth:`tiekit.Graph.snapshots`. By default, one that makes at most about 100.
    columns : str or list of str, optional
        Of a network: "edges", "new_edges" and "nodes", which are the default, and "rows"; none
        counts self-loops. Of :func:`tiekit.summarize.growth`: any of its columns, by default
        "edges" and "nodes".
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 1), (2, 3)], time=[1, 1, 2, 3])
    >>> tk.plot.change(g).savefig("change.png")
    """
    notes: list[str] = []
    if isinstance(data, Growth):
        if period is not None:
            raise ValueError("these periods are fixed; give period= to tk.summarize.growth")
        table = data.columns()
        x, titles, default = table.pop("end"), ("end of period", "so far"), ["edges", "nodes"]
    else:
        g = data.to_graph() if isinstance(data, MessageLog) else data
        ends, times = timed_rows(g)
        if not len(times):
            raise ValueError("there is no timed edge between two nodes to draw")
        usual = _without_strays(times)
        if strays := int((~usual).sum()):
            notes.append(f"Left out: {counted(strays, 'row')} with times far from all the others.")
        period = _fitting_period(times[usual]) if period is None else period
        x, table = _activity(g, ends[usual], times[usual], period)
        unit = period if isinstance(period, str) else f"period of {period}"
        titles, default = (f"start of {unit}", f"active in the {unit}"), list(table)[1:]
    chosen = [columns] if isinstance(columns, str) else default if columns is None else columns
    curves = [
        Curve(checks.choice("columns", c, table).replace("_", " "), x, table[c]) for c in chosen
    ]
    ax = canvas.axes_for(ax, 8)
    draw_curves(ax, curves)
    canvas.chart(ax, *titles)
    ax.set_ylim(bottom=0)
    if x.dtype.kind == "M":
        from matplotlib import dates

        calendar: Any = dates
        ax.xaxis.set_major_formatter(calendar.ConciseDateFormatter(ax.xaxis.get_major_locator()))
    return canvas.finish(ax, notes)


def _without_strays(times: Array) -> Array:
    """Return which times lie no further from the bulk than it is long."""
    ordered, strays = np.sort(times), int(_STRAY_SHARE * len(times))
    first, last = ordered[strays], ordered[-1 - strays]
    span = last - first
    if first == last:
        return np.ones(len(times), dtype=bool)
    return np.asarray((times + span >= first) & (times <= last + span))


def _fitting_period(times: Array) -> Any:
    span = times.max() - times.min()
    # Numbers in this range are Unix times, from 1979 to 2096.
    if times.dtype.kind == "M" or 3e8 < times.min() <= times.max() < 4e9:
        seconds = span / np.timedelta64(1, "s") if times.dtype.kind == "M" else span
        return next((name for name, s in _SECONDS.items() if seconds <= _MOST_PERIODS * s), "year")
    step = 10 ** np.ceil(np.log10(span / _MOST_PERIODS)) if span else 1
    return max(int(step), 1) if step >= 1 or (times == times.round()).all() else float(step)


def _activity(g: Graph, ends: Nodes, times: Array, period: Any) -> tuple[Array, dict[str, Array]]:
    starts, number = periods(times, period)
    count = len(starts)
    pairs, pair = distinct_pairs(ends, g.num_nodes, directed=g.directed)
    born = np.full(len(pairs), count)
    np.minimum.at(born, pair, number)

    def distinct(items: Array) -> Array:
        return np.unique(items.astype(np.int64) * count + number) % count

    listed = {"rows": number, "edges": distinct(pair), "new_edges": born, "nodes": distinct(ends.T)}
    x = np.array(starts, dtype=None if isinstance(starts[0], Real) else "datetime64[us]")
    return x, {name: np.bincount(found, minlength=count) for name, found in listed.items()}
