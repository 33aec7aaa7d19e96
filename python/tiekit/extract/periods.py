"""Lengths of time, and the periods that divide a log."""

import datetime
from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit.base import checks, sorting
from tiekit.base.result import brief
from tiekit.base.steps import end_to_end
from tiekit.base.types import Array, Ints
from tiekit.graph.times import MAX_PERIODS, calendar_step, moment, periods, ticks_a_second

# As Unix seconds this is the year 5138.
_FINER_THAN_SECONDS = 1e11


def ticks(times: Array) -> Array:
    """Return times as numbers that subtract exactly: dates as whole microseconds."""
    if times.dtype.kind == "M":
        return times.astype("datetime64[us]").astype(np.int64)
    return times.astype(np.float64 if times.dtype.kind == "f" else np.int64)


def duration(name: str, value: Any, times: Array, *, strict: bool = False) -> float:
    """Return a length of time in the terms of `ticks`.

    A number meets dates as seconds. A timedelta meets numbers as seconds, or in the finer unit of
    Unix times that have one.
    """
    per_second = 10**6 if times.dtype.kind == "M" else None
    if isinstance(value, datetime.timedelta | np.timedelta64):
        value = np.timedelta64(value) / np.timedelta64(1, "s")
        if not per_second and len(times) and times.max() >= _FINER_THAN_SECONDS:
            per_second = ticks_a_second(times)
    length = checks.real(name, value, 0, 2.0**62, strict=False)
    if per_second:
        length = min(round(length * per_second), 2**61)
    if strict and length == 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return length


def rows_within(
    group: Array, clock: Array, asked_group: Array, asked_clock: Array
) -> Callable[[float], Ints]:
    """Search rows sorted by group and then by time, for each of some (group, time).

    Returns a function from a wait to where the group's rows up to that long after the time end.
    """
    clocks = end_to_end([clock, asked_clock])
    moments, rank = sorting.unique(clocks, return_inverse=True)
    keys = group.astype(np.int64) * len(moments) + rank[: len(clock)]
    asked = asked_group.astype(np.int64) * len(moments)

    def ends(wait: float) -> Ints:
        if moments.dtype.kind == "i":
            reach = moments + min(int(wait), int(np.ptp(moments)) if len(moments) else 0)
        else:
            # Decimal times that lie exactly a wait apart may not add up exactly.
            reach = moments + wait + (wait > 0) * np.spacing(np.abs(moments) + wait)
        limits = asked + moments.searchsorted(reach, "right")[rank[len(clock) :]]
        return np.asarray(keys.searchsorted(limits))

    return ends


def period_bounds(period: Any, times: Array) -> Array:
    """Return the rising bounds of periods, in the terms of `times`.

    `period` is a calendar unit or a length, whose periods then cover the times, or the bounds.
    """
    bounds: Array
    if isinstance(period, str):
        return _calendar_bounds(period, times)
    if np.ndim(period) == 1:
        bounds = np.array([moment(bound, times) for bound in period])
        if not len(bounds) or (bounds[1:] <= bounds[:-1]).any():
            raise ValueError(f"the bounds of the periods must rise, not {brief(period)}")
        return bounds
    if not len(times):
        return times
    length, clock = duration("period", period, times, strict=True), ticks(times)
    if (count := (clock.max() - clock.min()) // length + 1) > MAX_PERIODS:
        raise ValueError(
            f"that period cuts the times into {count:,.0f} parts, and the limit is "
            f"{MAX_PERIODS:,}; choose a longer period"
        )
    bounds = clock.min() + np.arange(int(count) + 2) * length
    bounds = bounds[: bounds.searchsorted(clock.max(), "right") + 1]
    return np.asarray(bounds, "datetime64[us]" if times.dtype.kind == "M" else None)


def _calendar_bounds(period: str, times: Array) -> Array:
    step = calendar_step(period)[0]
    if not len(times):
        return times
    span = np.array([times.min(), times.max()])
    starts = periods(span, period)[0]
    return np.array([moment(bound, span) for bound in (*starts, starts[-1] + step)])
