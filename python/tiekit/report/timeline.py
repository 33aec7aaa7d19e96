"""A timed network's activity, period by period."""

import contextlib
from typing import Any

import numpy as np

from tiekit.base.result import counted
from tiekit.graph import Graph, gate
from tiekit.graph.rows import TIME
from tiekit.graph.times import as_dates
from tiekit.overview.activity import activity, fitting_period, without_strays

MOST_PERIODS = 72
# The unit in which a period's start is written.
_UNITS: dict[str, Any] = {
    "minute": "m",
    "hour": "m",
    "day": "D",
    "week": "D",
    "month": "M",
    "quarter": "M",
    "year": "Y",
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
    usual = without_strays(times)
    if not usual.all():
        notes.append(
            f"Left out of this section: {counted(int((~usual).sum()), 'row')} with times far from "
            f"all the rest, such as {_written(times[~usual][0])}."
        )
    times = times[usual]
    period = fitting_period(times, MOST_PERIODS)
    found = activity(g, np.flatnonzero(known)[usual], times, period)
    if isinstance(period, str):
        dates = np.datetime_as_string(np.array(found.start), _UNITS[period]).tolist()
        unit, starts = period, [date.replace("T", " ") for date in dates]
    else:
        unit, starts = f"steps of {period:g}", [_written(start) for start in found.start]
    span = f"From {_written(times.min())} to {_written(times.max())}, by {unit}."
    return {
        "notes": [f"{span} The first and last periods may be incomplete.", *notes],
        "start": starts,
        "rows": found.rows.tolist(),
        "nodes": found.nodes.tolist(),
        "ties": found.edges.tolist(),
        "new_ties": found.new_edges.tolist(),
        "busiest": [g.labels.item(node) if node >= 0 else None for node in found.busiest],
    }


def _written(time: Any) -> str:
    if isinstance(time, np.datetime64):
        return str(np.datetime_as_string(time.astype("M8[m]"), "auto")).replace("T", " ")
    return f"{time:.12g}"
