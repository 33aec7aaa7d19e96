"""Writing columns as CSV that spreadsheets show as it is."""

import re
from collections.abc import Mapping
from typing import IO, Any

from tiekit.base.types import Array
from tiekit.graph.labels import as_column
from tiekit.io.atomic import replacing
from tiekit.io.cells import Style, blocks, spelled, write_lines, write_rows
from tiekit.io.escapes import guard_formula
from tiekit.io.texts import Texts

# A cell that reads back the same without quotes, whatever separator is guessed.
_BARE = re.compile(r"[A-Za-z0-9_.@/(){}:+-]+(?: [A-Za-z0-9_.@/(){}:+-]+)*")


def csv_cell(text: str) -> str:
    """Return text as a cell that stays text."""
    text = guard_formula(text)
    is_bare = _BARE.fullmatch(text) and not text.isdecimal()
    return text if is_bare else '"' + text.replace('"', '""') + '"'


CSV = Style(csv_cell)


def write_table(file: IO[bytes], columns: Mapping[str, Array | Texts], separator: str) -> None:
    """Write columns, of values or of finished cells, under a header to an open file."""
    lengths = set(map(len, columns.values()))
    if len(lengths) != 1:
        raise ValueError("a table needs one or more columns, all of one length")
    write_lines(file, [separator.join(map(csv_cell, columns))])
    for block in blocks(lengths.pop()):
        row: list[Texts | str] = []
        for column in columns.values():
            cells = column.take(block) if isinstance(column, Texts) else spelled(column[block], CSV)
            row += [cells, separator]
        write_rows(file, [*row[:-1], "\n"])


def write_csv(path: Any, columns: Mapping[str, Any], separator: str = ",") -> None:
    """Write columns under a header, atomically.

    Text that a spreadsheet would run as a formula gets an apostrophe, which `read` takes off.
    """
    with replacing(path) as file:
        write_table(file, {name: as_column(v) for name, v in columns.items()}, separator)
