"""The types of columns and of ids, from text or from Python objects."""

import contextlib
import datetime
import itertools
from collections.abc import Container, Sequence
from typing import Any, TypeAlias

import numpy as np

from tiekit.base.checks import fits_in_memory
from tiekit.base.types import Array, Nodes
from tiekit.graph.labels import is_missing, label_array, number_ids, object_array
from tiekit.graph.times import time_column
from tiekit.io.cells import Style, spelled
from tiekit.io.dates import ISO_DATE, read_dates
from tiekit.io.numerals import MISSING, is_number, read_numbers
from tiekit.io.options import row_place
from tiekit.io.texts import Spelling, Texts

#: Values with their type, or text whose type is still to be found.
Column: TypeAlias = Array | Texts

MAX_COLUMNS = 10_000
_EXACT = 2**53
_SAMPLE = 200
_NINE = ord("9")


def id_array(ids: Texts) -> Array:
    """Return ids as integers if all are plain integers that fit, and otherwise as text."""
    if len(ids) and (first := ids.begins.item(0)) < len(ids.data) and ids.data.item(first) > _NINE:
        return ids.array()
    if ids.are_all(Spelling.INTEGER):
        return ids.parsed[0].astype(np.int64)
    if ids.are_all(Spelling.INTEGER, Spelling.LONG) and np.abs(ids.parsed[0]).max() <= 2**64:
        integers = label_array(list(map(int, ids.tolist())))
        if integers.dtype != object:
            return integers
    return ids.array()


def ids_of(names: list[str]) -> Array:
    """Return `id_array` of Python strings."""
    may_be_integers = not names or names[0].removeprefix("-").isdecimal()
    return id_array(Texts.of(names)) if may_be_integers else object_array(names)


def text_list(column: Column) -> list[str]:
    """Return any column as strings, with an empty one for a missing value."""
    if isinstance(column, Texts):
        return column.tolist()
    values = plain_list(column)
    if column.dtype.kind in "iu":
        return list(map(str, values))
    if set(map(type, values)) - {str}:
        return ["" if is_missing(value) else str(value) for value in values]
    return values


def as_texts(column: Column) -> Texts:
    """Return any column as text, as `text_list` spells it."""
    if isinstance(column, Texts):
        return column
    if column.dtype.kind == "i" and column.ndim == 1:
        return spelled(column, Style(str))
    return Texts.of(text_list(column))


def sample_of(column: Column) -> list[str]:
    """Return the first cells of a column as text."""
    first = column.take(slice(_SAMPLE)) if isinstance(column, Texts) else as_texts(column[:_SAMPLE])
    return first.tolist()


def is_numeric(column: Column) -> bool:
    """Return whether most of the first cells that are filled are numbers."""
    if not isinstance(column, Texts) and column.dtype != object:
        return column.dtype.kind in "biuf"
    cells = list(filter(None, sample_of(column)[:30]))
    return 2 * sum(map(is_number, cells)) >= len(cells)


def plain_list(column: Array) -> list[Any]:
    """Return a column as Python values; dates become ``datetime`` whatever their unit."""
    values: list[Any] = (column.astype("M8[us]") if column.dtype.kind == "M" else column).tolist()
    return values


def typed(column: Column, decimal: str | None = None) -> Array:
    """Return a column as integers, floats, booleans, ISO dates or text: the first that fits."""
    if not isinstance(column, Texts):
        return column
    values = column.parsed[0]
    if column.are_all(Spelling.INTEGER):
        return values.astype(np.int64)
    if column.are_all(Spelling.EMPTY, Spelling.INTEGER, Spelling.REAL) and decimal in (None, "."):
        return np.full(len(values), None) if column.are_all(Spelling.EMPTY) else values
    distinct, codes = column.distinct()
    texts = distinct.tolist()
    given = np.array([text.lower() not in MISSING for text in texts], dtype=bool)
    rest = distinct.take(given)
    sample = rest.item(0) if len(rest) else ""
    found: Array | None = None
    with contextlib.suppress(ValueError):
        if sample.lower() in ("true", "false"):
            found = np.array([["false", "true"].index(t.lower()) for t in rest.tolist()], bool)
        elif ISO_DATE.fullmatch(sample):
            found = read_dates(rest, "", row_place, None)
        elif (integers := id_array(rest)).dtype != object and len(rest):
            found = integers
        elif is_number(sample) and not _holds_codes(rest):
            found = read_numbers(rest, "", row_place, decimal)
    if found is None:
        return object_array([text or None for text in texts])[codes]
    return scatter(found, np.flatnonzero(given), len(texts))[codes]


def _holds_codes(cells: Texts) -> bool:
    """Return whether some cell, such as 007, would lose digits as a number."""
    spellings = cells.parsed[1]
    if any(not t.startswith(("+", "-")) for t in cells.take(spellings == Spelling.PADDED).tolist()):
        return True
    return bool((spellings == Spelling.LONG).any() and not (spellings == Spelling.REAL).any())


def scatter(values: Array, at: Array, size: int) -> Array:
    """Return a column with the values at distinct positions, and NaN, NaT or None elsewhere."""
    kind = values.dtype.kind
    if len(at) == size:
        column = np.empty_like(values)
    elif kind in "mM":
        column = np.full(size, "NaT", dtype=values.dtype)
    elif kind == "f" or (kind in "iu" and np.abs(values.astype(float)).max(initial=0) < _EXACT):
        column = np.full((size, *values.shape[1:]), np.nan)
    else:
        column = np.full((size, *values.shape[1:]), None)
    column[at] = values
    return column


def missing(column: Array) -> Array:
    """Return which values of a column are missing."""
    if column.dtype != object:
        return np.asarray(column != column)
    return np.array([v is None or (type(v) is float and v != v) for v in column.tolist()], bool)


def column_of(values: Sequence[Any]) -> Array:
    """Return Python values, with None for the missing, in the narrowest type that holds them."""
    kinds = set(map(type, values))
    if any(issubclass(kind, np.number | np.bool_ | np.str_) for kind in kinds):
        values = [v.item() if isinstance(v, np.number | np.bool_ | np.str_) else v for v in values]
        kinds = set(map(type, values))
    if type(None) in kinds and len(kinds) > 1:
        at = [i for i, value in enumerate(values) if value is not None]
        return scatter(column_of([values[i] for i in at]), np.array(at), len(values))
    if kinds <= {int}:
        return label_array(values)
    if kinds in ({bool}, {float}):
        return np.array(values)
    if kinds == {int, float} and all(abs(v) < _EXACT for v in values if type(v) is int):
        return np.array(values)
    if all(issubclass(kind, datetime.date | np.datetime64) for kind in kinds):
        with contextlib.suppress(ValueError):
            return time_column(object_array(values))
    return object_array(values)


def record_columns(records: Sequence[Any], skip: Container[Any] = ()) -> dict[str, Array]:
    """Return a list of dicts as columns."""
    names = [k for k in dict.fromkeys(itertools.chain.from_iterable(records)) if k not in skip]
    check_width(len(names), len(records))
    return {str(name): column_of([record.get(name) for record in records]) for name in names}


def check_width(columns: int, rows: int) -> None:
    """Refuse sparse attributes that would fill memory as columns."""
    if columns > MAX_COLUMNS:
        raise ValueError(f"there are {columns:,} distinct attributes; the limit is {MAX_COLUMNS:,}")
    fits_in_memory(16 * columns * rows, f"{columns:,} columns of {rows:,} values", "keep fewer")


def number_ends(source: Column, target: Column, *, text: bool = False) -> tuple[Array, Nodes]:
    """Return the distinct ids of two columns, and each row's two positions.

    With `text`, cells stay text even if all look like integers.
    """
    if any(not isinstance(c, Texts) and c.dtype == object for c in (source, target)):
        source, target = (c.objects() if isinstance(c, Texts) else c for c in (source, target))
    if isinstance(source, Texts) or isinstance(target, Texts):
        distinct, codes = as_texts(source).distinct(as_texts(target))
        ids = distinct.array() if text else id_array(distinct)
        return ids, codes.reshape(-1, 2)
    if np.result_type(source, target).kind == "f":
        source, target = source.astype(object), target.astype(object)
    return number_ids(np.column_stack([source, target]))


def unused_name(name: str, taken: Container[str]) -> str:
    """Return a column's name, with underscores added until nothing else has it."""
    while name in taken:
        name += "_"
    return name
