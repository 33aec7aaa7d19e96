"""A timed network's activity, period by period."""

import contextlib
from typing import Any

import numpy as np

from tiekit.base.result import counted
from tiekit.base.types import Array, Ints, Mask
from tiekit.graph import Graph, gate
from tiekit.graph.rows import TIME
from tiekit.graph.times import as_dates, periods

MOST_PERIODS = 72
# Each period's length in seconds, and the unit in which its start is written.
_CALENDAR: dict[str, tuple[float, Any]] = {
    "minute": (60, "m"),
    "hour": (3600, "m"),
    "day": (86_400, "D"),
    "week": (7 * 86_400, "D"),
    "month": (30.44 * 86_400, "M"),
    "quarter": (91.31 * 86_400, "M"),
    "year": (365.25 * 86_400, "Y"),
}


def timeline(g: Graph) -> dict[str, Any] | None:
    """Return the activity in each period, column by column, with notes; None without times."""
    rows = gate.rows_of(g)
    if TIME not in rows.names or not g.num_rows:
        return None
    times = rows.columns[TIME]
    if times.dtype.kind not in "iufM" or not (known := np.isfinite(times)).any():
        return {"notes": ["The time column holds neither numbers nor dates."], "start": []}
    times = times[known]
    notes = [f"Left out for having no time: {counted(int((~known).sum()), 'row')}."]
    notes *= not known.all()
    with contextlib.suppress(ValueError):
        was_numbers, times = times.dtype.kind != "M", as_dates(times)
        notes += ["The times are read as Unix times, in UTC."] * was_numbers
    usual = _without_strays(times)
    if not usual.all():
        notes.append(
            f"Left out of this section: {counted(int((~usual).sum()), 'row')} with times far from "
            f"all the rest, such as {_written(times[~usual][0])}."
        )
    times = times[usual]
    unit, starts, period = _periods(times)
    span = f"From {_written(times.min())} to {_written(times.max())}, by {unit}."
    notes = [f"{span} The first and last periods may be incomplete.", *notes]
    edge = rows.spread(np.arange(g.num_edges))[known][usual]
    return {"notes": notes, "start": starts} | _activity(g, edge, period, len(starts))


def _written(time: Any) -> str:
    if isinstance(time, np.datetime64):
        return str(np.datetime_as_string(time.astype("M8[m]"), "auto")).replace("T", " ")
    return f"{time:.12g}"


def _without_strays(times: Array) -> Mask:
    """Drop the few rows, often from a wrong clock, that would squeeze the rest into a corner."""
    values = (times.view(np.int64) if times.dtype.kind == "M" else times).astype(np.float64)
    low, high = np.quantile(values, [0.01, 0.99])
    margin = 2 * (high - low) or np.inf
    usual: Mask = (low - margin <= values) & (values <= high + margin)
    return usual


def _periods(times: Array) -> tuple[str, list[str], Ints]:
    """Return the name of the period that suits the times, each one's start, and each row's."""
    if times.dtype.kind != "M":
        step = _round_step(times)
        starts, period = periods(times.astype(np.float64) + step * 1e-9, step)
        return f"steps of {step:g}", [_written(start) for start in starts], period
    times = times.astype("M8[s]")
    seconds = np.ptp(times.view(np.int64))
    # Dates with no time of day, or no day, are not cut finer than they are given.
    given = (_CALENDAR[name] for name in ("year", "month", "day"))
    finest = next((size for size, unit in given if (times.astype(f"M8[{unit}]") == times).all()), 0)
    shortest = max(finest, seconds / MOST_PERIODS)
    name = next((name for name, (size, _) in _CALENDAR.items() if size >= shortest), "year")
    starts, period = periods(times, name)
    written = np.datetime_as_string(np.array(starts), _CALENDAR[name][1]).tolist()
    return name, [start.replace("T", " ") for start in written], period


def _round_step(times: Array) -> float:
    """Return the least of 1, 2, 5, 10, 20 and so on that makes few enough periods."""
    least = (float(times.max()) - float(times.min())) / MOST_PERIODS or 1
    if (times % 1 == 0).all():
        least = max(least, 1)
    power = 10 ** float(np.floor(np.log10(least)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def _activity(g: Graph, edge: Ints, period: Ints, count: int) -> dict[str, list[Any]]:
    rows = np.bincount(period, minlength=count)
    seen = np.zeros(g.num_edges, dtype=bool)
    table = []
    for edges in np.split(edge[np.argsort(period, kind="stable")], np.cumsum(rows)[:-1]):
        ties = np.unique(edges)
        appearances = np.bincount(g.edges[edges].ravel())
        busiest = g.labels.item(appearances.argmax()) if len(edges) else None
        active, new = int(np.count_nonzero(appearances)), int((~seen[ties]).sum())
        table.append((len(edges), active, len(ties), new, busiest))
        seen[ties] = True
    columns = map(list, zip(*table, strict=True))
    return dict(zip(("rows", "nodes", "ties", "new_ties", "busiest"), columns, strict=True))
