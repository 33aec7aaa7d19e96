"""Writing columns as CSV that spreadsheets show as it is."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any

import numpy as np

from tiekit.base.types import Array
from tiekit.graph.labels import as_column, is_missing
from tiekit.io.atomic import replacing
from tiekit.io.escapes import guard_formula

#: Rows turned into text at a time, which bounds the memory of every writer.
BLOCK = 1 << 16
# A cell that reads back the same without quotes, whatever separator is guessed.
_BARE = re.compile(r"[A-Za-z0-9_.@/(){}:+-]+(?: [A-Za-z0-9_.@/(){}:+-]+)*")


def blocks(length: int) -> Iterator[slice]:
    """Cut rows into blocks."""
    return (slice(first, first + BLOCK) for first in range(0, length, BLOCK))


def as_strings(values: Array, quote: Callable[[str], str], absent: Any = "") -> list[Any]:
    """Return values as text that reads back exactly; `quote` is given all but numbers."""
    kind = values.dtype.kind
    if kind in "iu":
        return list(map(str, values.tolist()))
    if kind == "b":
        return ["true" if value else "false" for value in values.tolist()]
    if kind == "f":
        return [repr(value) if value == value else absent for value in values.tolist()]
    if kind == "M":
        whole = np.isnat(values) | (values == values.astype("M8[s]"))
        texts = np.datetime_as_string(values, unit="s" if whole.all() else "us").tolist()
        return [absent if text == "NaT" else quote(text) for text in texts]

    def one(value: Any) -> Any:
        if isinstance(value, str):
            return quote(value)
        if isinstance(value, bool | int | float | np.number | np.bool_) and np.ndim(value) == 0:
            return (
                str(value)
                if type(value) is int
                else as_strings(np.array([value]), quote, absent)[0]
            )
        return absent if np.ndim(value) == 0 and is_missing(value) else quote(str(value))

    return list(map(one, values.tolist()))


def csv_cell(text: str) -> str:
    """Return text as a cell that stays text."""
    text = guard_formula(text)
    is_bare = _BARE.fullmatch(text) and not text.isdecimal()
    return text if is_bare else '"' + text.replace('"', '""') + '"'


def write_rows(file: IO[bytes], columns: list[list[str]], separator: str) -> None:
    """Write columns of finished cells, a row a line."""
    lines = map(separator.join, zip(*columns, strict=True))
    file.write(("\n".join(lines) + "\n").encode())


def write_table(file: IO[bytes], columns: Mapping[str, Array], separator: str = ",") -> None:
    """Write columns under a header to an open file."""
    lengths = set(map(len, columns.values()))
    if len(lengths) != 1:
        raise ValueError("a table needs one or more columns, all of one length")
    write_rows(file, [[csv_cell(name)] for name in columns], separator)
    for block in blocks(lengths.pop()):
        write_rows(file, [as_strings(v[block], csv_cell) for v in columns.values()], separator)


def write_csv(path: Any, columns: Mapping[str, Any], separator: str = ",") -> None:
    """Write columns under a header, atomically.

    Text that a spreadsheet would run as a formula gets an apostrophe, which `read` takes off.
    """
    with replacing(path) as file:
        write_table(file, {name: as_column(v) for name, v in columns.items()}, separator)
