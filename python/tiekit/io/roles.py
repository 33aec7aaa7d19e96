"""The edge columns with their types, and which of them are the weight and the time."""

import contextlib

import numpy as np

from tiekit.base.result import counted
from tiekit.base.types import Array, Floats
from tiekit.graph.rows import TIME, WEIGHT
from tiekit.io.cells import all_finite
from tiekit.io.columns import Column, as_texts, missing, typed, unused_name
from tiekit.io.dates import AmbiguousDateError, is_date, read_dates
from tiekit.io.draft import Draft
from tiekit.io.numerals import read_numbers
from tiekit.io.options import Options, Place, position_of, shown
from tiekit.io.texts import Texts

FIRST_UNIX_TIME = 3.15e8


def edge_columns(draft: Draft, options: Options) -> dict[str, Array]:
    """Return the draft's edge columns, with the weight and the time under those names."""
    given = draft.edge_columns
    if not given and options.weight is None and options.time is None:
        return {}
    weight = _chosen(draft, WEIGHT, options.weight, draft.weight)
    time = _chosen(draft, TIME, options.time, draft.time)
    if weight is not None and weight == time:
        if options.weight is not None and options.time is not None:
            raise ValueError("weight= and time= name the same column")
        weight, time = (weight, None) if options.weight is not None else (None, time)
    decimal = options.decimal or draft.decimal
    roles: dict[str, tuple[str, Array]] = {}
    if weight is not None:
        roles[weight] = WEIGHT, _weights(draft, weight, decimal)
    if time is not None and (times := _times(draft, time, options, decimal)) is not None:
        roles[time] = TIME, times
    reserved = {role for role, _ in roles.values()}
    columns: dict[str, Array] = {}
    for name, column in given.items():
        if name in roles:
            columns[roles[name][0]] = roles[name][1]
        else:
            own = unused_name(name, {*given, *columns, *reserved}) if name in reserved else name
            columns[own] = typed(column, decimal)
    return columns


def _chosen(draft: Draft, role: str, asked: str | int | None, found: str | None) -> str | None:
    if asked is None or draft.end_names is not None:
        if found or role in draft.edge_columns:
            return found or role
        return next((name for name in draft.edge_columns if name.lower() == role), None)
    names = list(draft.edge_columns)
    # The two ends count as columns 0 and 1, as they do in a table.
    position = asked if isinstance(asked, str) or asked < 0 else asked - 2 if asked > 1 else -1e9
    return names[position_of(role, position, names)]


def _weights(draft: Draft, name: str, decimal: str | None) -> Floats:
    column = draft.edge_columns[name]
    if isinstance(column, Texts) or column.dtype.kind not in "biuf":
        values = read_numbers(as_texts(column), "the weight", draft.place, decimal)
    else:
        values = column.astype(np.float64)
    if all_finite(values):
        return values
    absent = np.isnan(values)
    if draft.default_weight is not None and absent.any():
        draft.notes.append(f"{counted(int(absent.sum()), 'row')} with no weight got 1")
        values = np.where(absent, draft.default_weight, values)
    if not np.isfinite(values).all():
        row = int(np.isfinite(values).argmin())
        cell = _cell(column, row)
        cause = f"is {shown(cell)}, which is not a finite number" if cell else "is missing"
        raise ValueError(f"{draft.place(row)}: the weight {cause}")
    return values


def _cell(column: Column, row: int) -> str:
    return column.item(row) if isinstance(column, Texts) else as_texts(column[[row]]).item(0)


def holds_dates(column: Column) -> bool:
    """Return whether a column is of dates, going by its type or its first cells."""
    if not isinstance(column, Texts) and column.dtype != object:
        return column.dtype.kind == "M"
    first = column.take(slice(20)) if isinstance(column, Texts) else as_texts(column[:20])
    return any(map(is_date, first.tolist()))


def holds_unix_times(values: Array) -> bool:
    """Return whether all numbers fall from 1980 to 2100, as seconds or a thousandfold finer."""
    if values.dtype.kind not in "iuf" or not len(values):
        return False
    low, high = values.min(), values.max()
    return any(FIRST_UNIX_TIME * k <= low and high <= 4.11e9 * k for k in (1, 1e3, 1e6, 1e9))


def _times(draft: Draft, name: str, options: Options, decimal: str | None) -> Array | None:
    """Return the time column. One that nobody asked for may be something else: then None."""
    column, asked = draft.edge_columns[name], options.time is not None
    try:
        times = read_times(column, draft.place, options, decimal)
    except ValueError as error:
        if asked or (name.lower() == TIME and holds_dates(column)):
            raise
        if isinstance(error, AmbiguousDateError):
            raise
        return None
    absent = missing(times)
    if asked and absent.any():
        raise ValueError(f"{draft.place(int(absent.argmax()))}: the time is missing")
    return times


def read_times(column: Column, place: Place, options: Options, decimal: str | None) -> Array:
    """Return a column as dates or numbers, with NaT or NaN for missing cells."""
    if holds_dates(column):
        if isinstance(column, Texts) or column.dtype == object:
            return read_dates(as_texts(column), "the time", place, options.dayfirst)
        return column
    times = typed(column, decimal)
    if times.dtype == object:
        times = read_numbers(as_texts(column), "the time", place, decimal)
    # Such numbers as 20240131 would pass for Unix times in 1970.
    if times.dtype.kind in "iu" and len(times) and 19000101 <= times.min() <= times.max() < 21e6:
        with contextlib.suppress(ValueError):
            return read_dates(as_texts(times), "the time", place, None)
    return times
