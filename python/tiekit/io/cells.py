"""Columns as a format spells them, and as its lines."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any, NamedTuple

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.steps import slices
from tiekit.base.types import Array
from tiekit.graph.labels import is_missing
from tiekit.io.texts import Numbered, Texts, run_for

#: Rows turned into text at a time, which bounds the memory of every writer.
BLOCK = 1 << 16


class Style(NamedTuple):
    """How a format spells what is not a plain number."""

    quote: Callable[[str], str]
    #: What stands for a missing value, with nothing around it.
    absent: str = ""
    infinities: tuple[str, str] = ("inf", "-inf")
    booleans: tuple[str, str] = ("false", "true")
    #: For such values as lists, which are otherwise written as text.
    other: Callable[[Any], str] | None = None


def blocks(length: int) -> list[slice]:
    """Cut rows into blocks."""
    return slices(length, BLOCK)


def all_finite(values: Array) -> bool:
    """Return whether no value is NaN or infinite. On few values, ``all`` takes twice as long."""
    return bool(np.count_nonzero(np.isfinite(values)) == len(values))


def spelled(values: Array, style: Style, before: str = "", after: str = "") -> Texts:
    """Return each value between `before` and `after`, as text that reads back exactly."""

    def whole(value: Any) -> str:
        text = _spelled_value(value, style)
        return style.absent if text is None else f"{before}{text}{after}"

    kind = values.dtype.kind
    if kind == "f" or (kind in "iu" and values.dtype != np.uint64):
        spell = kernels.spell_reals if kind == "f" else kernels.spell_integers
        data, offsets = spell(values, before, after, run_for(len(values)))
        cells = Texts(data, offsets[:-1], offsets[1:])
        if kind != "f" or all_finite(values):
            return cells
        odd = np.flatnonzero(~np.isfinite(values))
        which = np.where(np.isnan(values[odd]), 2, values[odd] < 0)
        return _patched(cells, odd, Texts.of(list(map(whole, (np.inf, -np.inf, None)))).take(which))
    items = _iso_dates(values) if kind == "M" else values.tolist()
    # As keys, 1, 1.0 and True would be one.
    if set(map(type, items)) <= {str, bool, type(None)}:
        distinct = dict(zip(dict.fromkeys(items), itertools.count()))
        codes = np.fromiter(map(distinct.__getitem__, items), np.int32, len(items))
        return Numbered(Texts.of(list(map(whole, distinct))), codes)
    return Texts.of(list(map(whole, items)))


def _spelled_value(value: Any, style: Style) -> str | None:
    if isinstance(value, str):
        return style.quote(value)
    if isinstance(value, bool | np.bool_):
        return style.booleans[bool(value)]
    if isinstance(value, int | np.integer):
        return str(value)
    if not isinstance(value, list | tuple | np.ndarray) and is_missing(value):
        return None
    if not isinstance(value, float | np.floating):
        return style.other(value) if style.other else style.quote(str(value))
    if np.isinf(value):
        return style.infinities[bool(value < 0)]
    text = repr(float(value))
    return text if "." in text else text.replace("e", ".0e")


def _iso_dates(values: Array) -> list[str | None]:
    whole = np.isnat(values) | (values == values.astype("M8[s]"))
    texts = np.datetime_as_string(values, unit="s" if whole.all() else "us").tolist()
    return [None if text == "NaT" else text for text in texts]


def _patched(cells: Texts, at: Array, others: Texts) -> Texts:
    begins, ends = cells.begins.copy(), cells.ends.copy()
    begins[at], ends[at] = others.begins + len(cells.data), others.ends + len(cells.data)
    return Texts(np.concatenate([cells.data, others.data]), begins, ends)


def write_lines(file: IO[bytes], lines: Iterable[str]) -> None:
    """Write a few lines."""
    file.write("\n".join([*lines, ""]).encode())


def write_rows(file: IO[bytes], columns: Sequence[Texts | str]) -> None:
    """Write columns of finished cells, row by row. A string stands in every row."""
    parts: list[tuple[Array, ...] | str] = []
    for column in columns:
        if isinstance(column, Texts):
            rows = len(column)
            parts.append(column.coded_cells())
        elif column:
            parts.append(column)
    file.write(kernels.join_cells(parts, rows, run_for(rows)).data)
