"""The frozen objects in which several values come back."""

import dataclasses
import html
import reprlib
import unicodedata
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

import numpy as np

from tiekit.base.checks import require
from tiekit.base.types import Array

if TYPE_CHECKING:
    import pandas as pd

ROWS_SHOWN = 20
LINE_WIDTH = 100
# Overrides and isolates of the writing direction, and line separators.
_STEERING = frozenset("\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(dataclasses.field,))
class Result:
    """Makes each subclass a frozen dataclass that prints briefly."""

    if TYPE_CHECKING:
        __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls, frozen=True, eq=False, repr=False)

    def _shown(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in dataclasses.fields(self) if f.repr}

    def __repr__(self) -> str:
        return _heading(self, self._shown())

    def _repr_html_(self) -> str:
        if type(self).__repr__ is not Result.__repr__:
            return html_text(repr(self))
        return html_facts(type(self).__name__, {k: brief(v) for k, v in self._shown().items()})


class TableResult(Result):
    """A result whose one-dimensional array fields are the columns of a table."""

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        shown = self._shown().items()
        return {name: v for name, v in shown if isinstance(v, np.ndarray) and v.ndim == 1}

    def to_pandas(self) -> "pd.DataFrame":
        """Return the table as a data frame."""
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(self.columns())
        return frame

    def _caption(self) -> str:
        figures = {name: v for name, v in self._shown().items() if not isinstance(v, np.ndarray)}
        return f"{_heading(self, figures)}\n" if figures else ""

    def __repr__(self) -> str:
        return self._caption() + format_table(self.columns())

    def _repr_html_(self) -> str:
        if type(self).__repr__ is not TableResult.__repr__:
            return html_text(repr(self))
        return html_table(self.columns(), self._caption())


def _heading(result: Result, fields: Mapping[str, Any]) -> str:
    """Return the fields as a call, in lines that break between fields."""
    lines = [f"{type(result).__name__}("]
    for number, (name, value) in enumerate(fields.items()):
        field = f"{name}={brief(value)}".replace("\n", "\n        ")
        fits = len(lines[-1]) + len(field) + 3 <= LINE_WIDTH
        if fits or not number:
            lines[-1] += ", " * (number > 0) + field
        else:
            lines[-1] += ","
            lines.append(f"    {field}")
    return "\n".join(lines) + ")"


def brief(value: Any) -> str:
    """Return a value as a few words."""
    if isinstance(value, np.ndarray):
        if value.ndim != 1 and not (value.ndim == 2 and 0 < value.size <= 12):
            return f"<{' x '.join(map(str, value.shape))} array>"
        items = [brief(item) for item in (value[:6].tolist() if value.ndim == 1 else value[:6])]
        return f"[{', '.join(items)}{f', ... {len(value):,} in all' if len(value) > 6 else ''}]"
    if isinstance(value, TableResult):
        return f"<table of {counted(_num_rows(value.columns()), 'row')}>"
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return f"{value:.6g}"
    return reprlib.repr(value) if isinstance(value, list | tuple | dict | set) else repr(value)


def printable(value: Any) -> str:
    """Return a value as one line of text, in which nothing can steer a terminal."""
    text = f"{value:.6g}" if isinstance(value, float | np.floating) else str(value)
    return "".join(
        repr(char)[1:-1]
        if char in _STEERING or unicodedata.category(char) in ("Cc", "Cs")
        else char
        for char in text
    )


def shortened(text: str, most: int) -> str:
    """Return text of at most so many characters. Both ends stay, as either may tell names apart."""
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}"


def format_table(columns: Mapping[str, Array], limit: int = ROWS_SHOWN) -> str:
    """Lay out the first rows of a table as aligned text."""
    padded = []
    for name, values in columns.items():
        cells = _cells(values[:limit])
        cells = [printable(name), *(_on_the_point(cells) if values.dtype.kind == "f" else cells)]
        pad = str.rjust if _is_numeric(values) else str.ljust
        width = max(map(_width, cells))
        padded.append([pad(cell, width + len(cell) - _width(cell)) for cell in cells])
    lines = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]
    return "\n".join(lines + _rows_left_out(columns, limit))


def html_table(columns: Mapping[str, Array], caption: str = "") -> str:
    """Return the first rows of a table for a notebook."""
    sides = ["right" if _is_numeric(values) else "left" for values in columns.values()]
    body = zip(*(_cells(values[:ROWS_SHOWN]) for values in columns.values()), strict=True)
    head = "".join(map(_tag, ["th"] * len(sides), map(printable, columns), sides))
    rows = "".join(
        f"<tr>{''.join(map(_tag, ['td'] * len(sides), row, sides))}</tr>" for row in body
    )
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>"
    more = "".join(_tag("p", line) for line in _rows_left_out(columns, ROWS_SHOWN))
    return _inert(_tag("p", caption.strip()) * bool(caption) + table + more)


def html_facts(title: str, facts: Mapping[str, str]) -> str:
    """Return named values for a notebook, one a row."""
    rows = "".join(f"<tr>{_tag('th', k)}{_tag('td', text)}</tr>" for k, text in facts.items())
    return _inert(f"{_tag('strong', title)}<table>{rows}</table>")


def html_text(text: str) -> str:
    """Return text for a notebook as a terminal would show it."""
    return _inert(_tag("pre", text))


def _tag(name: str, text: str, side: str = "left") -> str:
    return f'<{name} style="text-align:{side}">{html.escape(text)}</{name}>'


def _inert(markup: str) -> str:
    # Notebooks would set a label such as $x$ as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'


def _cells(values: Array) -> list[str]:
    if values.dtype.kind == "M":
        # Dates lose only the zeros that all of them end in.
        exact = (u for u in ("D", "m", "s", "ms") if (values.astype(f"M8[{u}]") == values).all())
        unit: Any = next(exact, None)
        return [
            text.replace("T", " ") if text != "NaT" else text
            for text in np.datetime_as_string(values, unit)
        ]
    return [printable(brief(v) if isinstance(v, np.ndarray) else v) for v in values]


def _on_the_point(numbers: list[str]) -> list[str]:
    """Pad numbers so that their decimal points stand in line."""
    tails = [len("".join(number.partition(".")[1:])) for number in numbers]
    longest = max(tails, default=0)
    return [number + " " * (longest - tail) for number, tail in zip(numbers, tails, strict=True)]


def _is_numeric(values: Array) -> bool:
    return values.dtype.kind in "iuf"


def _width(text: str) -> int:
    """Return the terminal's columns for text: two for a wide character, none for an accent."""
    marks = (char for char in text if not unicodedata.combining(char))
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in marks)


def _num_rows(columns: Mapping[str, Array]) -> int:
    return max(map(len, columns.values()), default=0)


def _rows_left_out(columns: Mapping[str, Array], limit: int) -> list[str]:
    hidden = _num_rows(columns) - limit
    return [f"... and {hidden:,} more"] * (hidden > 0)


def counted(count: int, noun: str) -> str:
    """Return "1 node" or "1,200 nodes"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
