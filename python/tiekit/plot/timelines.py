"""Change over time."""

from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import counted
from tiekit.base.types import Array
from tiekit.extract.log import MessageLog
from tiekit.graph import Graph, gate
from tiekit.overview.activity import activity, fitting_period, without_strays
from tiekit.plot import canvas
from tiekit.plot.curves import Curve, draw_curves
from tiekit.summarize.evolution import Growth

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_PERIODS = 100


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
        x, table, period, strays = _by_period(g, period)
        if strays:
            notes.append(f"Left out: {counted(strays, 'row')} with times far from all the others.")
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


def _by_period(g: Graph, period: Any) -> tuple[Array, dict[str, Array], Any, int]:
    """Return the periods' starts, their counts, the period taken, and how many rows are strays."""
    rows, times = np.flatnonzero(np.not_equal(*gate.rows_of(g).ends.T)), g._times()
    if not len(rows):
        raise ValueError("there is no timed edge between two nodes to draw")
    usual = rows[without_strays(times[rows])]
    period = fitting_period(times[usual], _MOST_PERIODS) if period is None else period
    found = activity(g, usual, times[usual], period)
    x = np.array(found.start, dtype=None if isinstance(found.start[0], Real) else "datetime64[us]")
    table = {name: getattr(found, name) for name in ("rows", "edges", "new_edges", "nodes")}
    return x, table, period, len(rows) - len(usual)
