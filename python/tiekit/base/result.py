"""The frozen objects in which several values come back."""

import dataclasses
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
        fields = ", ".join(f"{name}={brief(value)}" for name, value in self._shown().items())
        return f"{type(self).__name__}({fields})"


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

    def __repr__(self) -> str:
        shown = self._shown().items()
        figures = [f"{name}={brief(v)}" for name, v in shown if not isinstance(v, np.ndarray)]
        heading = f"{type(self).__name__}({', '.join(figures)})\n" if figures else ""
        return heading + format_table(self.columns())


def brief(value: Any) -> str:
    """Return a value as a few words."""
    if isinstance(value, np.ndarray):
        if value.ndim != 1:
            return f"<{' x '.join(map(str, value.shape))} array>"
        items = [brief(item) for item in value[:6].tolist()]
        return f"[{', '.join(items)}{f', ... {len(value):,} in all' if len(value) > 6 else ''}]"
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return f"{value:.6g}"
    return reprlib.repr(value) if isinstance(value, list | tuple | dict | set) else repr(value)


def printable(value: Any) -> str:
    """Return a value as one line of text, in which nothing can steer a terminal."""
    text = f"{value:.6g}" if isinstance(value, float | np.floating) else str(value)
    return "".join(
        repr(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cs") else char for char in text
    )


def format_table(columns: Mapping[str, Array], limit: int = ROWS_SHOWN) -> str:
    """Lay out the first rows of a table as aligned text."""
    padded = []
    for name, values in columns.items():
        cells = [printable(name), *map(printable, values[:limit])]
        pad = str.rjust if values.dtype.kind in "iuf" else str.ljust
        width = max(map(len, cells))
        padded.append([pad(cell, width) for cell in cells])
    lines = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]
    hidden = max(map(len, columns.values()), default=0) - limit
    return "\n".join(lines + [f"... and {hidden:,} more"] * (hidden > 0))


def counted(count: int, noun: str) -> str:
    """Return "1 node" or "1,200 nodes"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
