"""The time column: dates or plain numbers, and the moments that cut it."""

import datetime
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.types import Array

MAX_PERIODS = 100_000
_EPOCH = np.datetime64(0, "s")
_PERIODS: dict[str, Any] = {
    "year": np.timedelta64(1, "Y"),
    "quarter": np.timedelta64(3, "M"),
    "month": np.timedelta64(1, "M"),
    "week": np.timedelta64(7, "D"),
    "day": np.timedelta64(1, "D"),
    "hour": np.timedelta64(1, "h"),
    "minute": np.timedelta64(1, "m"),
}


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
    _refuse_untimed(array != array)
    return array


def _refuse_untimed(untimed: Array) -> None:
    if untimed.any():
        raise ValueError(f"row {untimed.argmax():,} (counting from 0) has no time")


def check_times(times: Array) -> Array:
    """Refuse a time column that cannot place every row."""
    if times.dtype.kind not in "iufM" or times.ndim != 1:
        raise ValueError("the time column holds neither numbers nor dates")
    _refuse_untimed(~np.isfinite(times))
    return times


def ticks_a_second(times: Array) -> int:
    """Return the unit of Unix times, going by the latest, which must be from 1973 to 5138."""
    for ticks in (1, 10**3, 10**6, 10**9):
        if not len(times) or 1e8 * ticks <= times.max() < 1e11 * ticks:
            return ticks
    raise ValueError(
        f"the times run from {times.min()} to {times.max()}, which are not Unix times; "
        "give a number, not a date"
    )


def as_dates(times: Array) -> Array:
    """Return a column of dates or of Unix times as dates."""
    if times.dtype.kind == "M":
        return times
    ticks = ticks_a_second(times)
    # A factor of 64 bits keeps narrower times from overflowing.
    micros = times * np.int64(10**6 // ticks) if ticks < 10**9 else times // 1000
    return micros.astype("M8[us]")


def moment(value: Any, times: Array) -> Any:
    """Return a date or number in the terms of a column. Numbers meet dates as Unix times."""
    if isinstance(value, int | float | np.integer | np.floating):
        if value != value:
            raise ValueError("a time cannot be NaN")
        if times.dtype.kind != "M":
            return value
        # A year, such as 2001, would silently mean a moment in 1970.
        if value != 0 and not 1e8 <= abs(float(value)) < 1e11:
            raise ValueError(f"{value} is not Unix seconds; give a date, such as '2001-07-01'")
        return _EPOCH + np.timedelta64(round(float(value) * 1e6), "us")
    date = _as_date(value)
    if np.isnat(date):
        raise ValueError(f"{brief(value)} is not a time")
    if times.dtype.kind == "M":
        return date
    ticks, rest = divmod(int(date.astype(np.int64)) * ticks_a_second(times), 10**6)
    return ticks + rest / 1e6 if rest else ticks


def periods(times: Array, period: Any) -> tuple[list[Any], Array]:
    """Return the start of each period from the first row's to the last's, and each row's period."""
    if isinstance(period, str | datetime.timedelta | np.timedelta64):
        step, origin = calendar_step(period)
        number = (as_dates(times).astype(origin.dtype) - origin) // step
    else:
        checks.real("period", period, 0, strict=True)
        if times.dtype.kind == "M":
            raise ValueError("the times are dates; give such a period as 'month', or a timedelta")
        step, origin, number = period, 0, times // period
    if not len(times):
        return [], np.empty(0, dtype=np.int64)
    first, count = int(number.min()), int(number.max()) - int(number.min()) + 1
    if count > MAX_PERIODS:
        raise ValueError(f"that makes {count:,} periods, over {MAX_PERIODS:,}; choose a longer one")
    return [origin + (first + k) * step for k in range(count)], (number - first).astype(np.int64)


def calendar_step(period: Any) -> tuple[Any, Any]:
    """Return a period's length, and a moment at which one begins, in one unit."""
    if isinstance(period, str):
        step = _PERIODS[checks.choice("period", period, _PERIODS)]
    else:
        step = period if isinstance(period, np.timedelta64) else np.timedelta64(period, "us")
    if not step.astype(np.int64) > 0:
        raise ValueError(f"period must be above 0, not {period}")
    unit = np.datetime_data(step.dtype)[0]
    # 1970 began on a Thursday.
    return step, np.datetime64(4 if step is _PERIODS["week"] else 0, unit)  # type: ignore[call-overload]
