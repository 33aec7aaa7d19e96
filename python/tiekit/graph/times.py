"""The time column: dates or plain numbers, and the moments that cut it."""

import datetime
from typing import Any

import numpy as np

from tiekit.base.result import brief
from tiekit.base.types import Array

_EPOCH = np.datetime64(0, "s")


def _as_date(value: Any) -> np.datetime64:
    try:
        if isinstance(value, str):
            # NumPy reads a bare year or month; the standard library reads time zones.
            value = value.strip()
            value = datetime.datetime.fromisoformat(value) if len(value) > 7 else value
        if isinstance(value, datetime.datetime) and value.tzinfo is not None:
            value = value.astimezone(datetime.UTC).replace(tzinfo=None)
        date: np.datetime64 = np.datetime64(value, "us")
    except (ValueError, TypeError):
        raise ValueError(
            f"{brief(value)} is not a time; give a number or a date such as '2001-07-01 09:30'"
        ) from None
    return date


def time_column(values: Any) -> Array:
    """Return a copy of times as numbers or as datetime64, in UTC if they have a zone."""
    array = np.array(values)
    if array.dtype.kind not in "iufM":
        array = np.array([_as_date(value) for value in array.tolist()], dtype="datetime64[us]")
    missing = np.flatnonzero(array != array)
    if len(missing):
        raise ValueError(f"row {missing[0]:,} (counting from 0) has no time")
    return array


def moment(value: Any, times: Array) -> Any:
    """Return a date or number in the terms of a column. Numbers meet dates as Unix seconds."""
    if isinstance(value, int | float | np.number):
        if value != value:
            raise ValueError("a time cannot be NaN")
        if times.dtype.kind != "M":
            return value
        return _EPOCH + np.timedelta64(round(float(value) * 1e6), "us")
    date = _as_date(value)
    if np.isnat(date):
        raise ValueError(f"{brief(value)} is not a time")
    if times.dtype.kind == "M":
        return date
    if times.dtype.kind not in "iuf":
        raise ValueError("the time column holds neither numbers nor dates")
    if len(times) and not 1e7 < times.max() < 1e11:
        raise ValueError(
            f"the times run from {times.min()} to {times.max()}, which are not Unix seconds; "
            "give a number, not a date"
        )
    return (date - _EPOCH) / np.timedelta64(1, "s")
