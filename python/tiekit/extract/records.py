"""Tables of records, from files, frames or rows, with their columns found by role."""

import dataclasses
import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.base.result import brief
from tiekit.base.types import Array, Nodes
from tiekit.graph.labels import is_missing, number_ids, object_array

if TYPE_CHECKING:
    from tiekit.io.columns import Column
    from tiekit.io.options import Options
    from tiekit.io.table import Table

#: What the column of each role is called, without case or punctuation; the likeliest first.
USUAL_NAMES = {
    "time": "time timestamp datetime date sent sentat senttime datesent unixtime when",
    "sender": "sender from senderid fromaddress source src author",
    "recipient": "recipient recipients to receiver recipientid toaddress target dst",
    "type": "type recipienttype rtype",
    "id": "messageid msgid mid",
    "text": "text body content message document abstract tokens",
    "cc": "cc",
    "bcc": "bcc",
    "actor": "actor person user author userid personid name who id",
    "place": "place location venue site placeid locationid venueid cell where",
}

# A whole number as it is typed, as pandas saves a column with gaps, and as R saves a round one.
_WHOLE_NUMBER = re.compile(
    r"-?\d+|(?P<respelled>-?\d+\.0|[1-9](\.\d)?e\+(0[1-9]|1[0-4]))", re.ASCII
)

Wanted = Mapping[str, str | int | None]


@dataclasses.dataclass
class Records:
    """A table, and the position of the column that has each role."""

    table: "Table"
    options: "Options"
    roles: dict[str, int]

    def __len__(self) -> int:
        return len(self.table)

    def __contains__(self, role: str) -> bool:
        return role in self.roles

    def where(self, row: Any) -> str:
        """Name a row, for a message."""
        return self.table.place(int(row))

    def values(self, role: str) -> Array:
        """Return a column as Python values; cells from a file stay text."""
        return object_array(self._column(role).tolist())

    def distinct(self, role: str) -> tuple[Array, Nodes]:
        """Return a column's distinct values, and each row's place among them."""
        column = self._column(role)
        if isinstance(column, np.ndarray):
            if column.dtype == object:
                cells = column.tolist()
                column = object_array(
                    [tuple(c) if isinstance(c, list | np.ndarray) else c for c in cells]
                )
            return number_ids(column)
        texts, codes = column.distinct()
        return texts.array(), codes

    def ids(self, *roles: str) -> tuple[Array, Nodes]:
        """Return the distinct ids in some columns, None for an empty cell, and each cell's place.

        Ids from a file are integers only if all are.
        """
        from tiekit.io.columns import id_array
        from tiekit.io.texts import Texts

        columns = [self._column(role) for role in roles]
        integers = [c for c in columns if isinstance(c, np.ndarray) and c.dtype.kind == "i"]
        if len(integers) == len(columns):
            return number_ids(np.column_stack(integers))
        found = [self.distinct(role) for role in roles]
        cells = object_array([_as_id(cell) for distinct, _ in found for cell in distinct.tolist()])
        if not self.table.typed:
            cells = _as_meant(cells)
            given = np.flatnonzero([cell is not None for cell in cells.tolist()])
            cells[given] = id_array(Texts.of(list(map(str, cells[given])))).tolist()
        starts = np.cumsum([0, *(len(distinct) for distinct, _ in found)])
        codes = np.column_stack([start + at for start, (_, at) in zip(starts, found, strict=False)])
        # Numbered again, so that labels come in order of first appearance.
        first = np.empty(len(cells), dtype=np.int64)
        np.put(first, codes.ravel()[::-1], np.arange(codes.size)[::-1])
        order = np.argsort(first)
        ids, place = number_ids(cells[order])
        return ids, place[np.argsort(order)][codes]

    def labels(self, role: str) -> tuple[Array, Nodes]:
        """Return the distinct labels in a column that has no empty cell, and each row's place."""
        labels, at = self.ids(role)
        if labels.dtype == object and None in labels.tolist():
            row = (at == labels.tolist().index(None)).argmax()
            raise ValueError(f"{self.where(row)} has no {role}")
        return labels, at.ravel()

    def times(self, role: str) -> Array:
        """Return a column as numbers or dates."""
        from tiekit.io.roles import read_times

        if not len(self):
            return np.empty(0, dtype=np.int64)
        decimal = self.options.decimal or self.table.decimal
        times = read_times(self._column(role), self.table.place, self.options, decimal)
        if times.dtype.kind not in "iufM":
            raise ValueError(f"the {role} must be a number or a date, not {brief(times[0])}")
        if not (known := np.isfinite(times)).all():
            raise ValueError(f"{self.where(known.argmin())} has no {role}")
        return times

    def _column(self, role: str) -> "Column":
        return self.table.columns[self.roles[role]]


def _as_id(cell: Any) -> Any:
    if is_missing(cell) or (isinstance(cell, str) and not cell.strip()):
        return None
    # Integers become floats in a frame's column that has gaps.
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _as_meant(cells: Array) -> Array:
    """Undo what saving does to numbers and addresses: NA for a gap, and 7.0 or 1e+05 for an id.

    Among other ids, such as names, these may be meant as they stand.
    """
    from tiekit.io.damaged_ids import FAILED_FORMULAS
    from tiekit.io.numerals import MISSING

    meant: list[str | None] = []
    for cell in ("" if cell is None else str(cell) for cell in cells.tolist()):
        if cell.lower() in MISSING or cell in FAILED_FORMULAS:
            meant.append(None)
        elif number := _WHOLE_NUMBER.fullmatch(cell):
            meant.append(str(int(Decimal(cell))) if number["respelled"] else cell)
        elif "@" in cell:
            meant.append(cell)
        else:
            return cells
    return object_array(meant) if any(meant) else cells


def _is_file(source: Any) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(type(source), "read")


def is_table(source: Any) -> bool:
    """Return whether an argument is a file, a data frame or a dict of columns."""
    return _is_file(source) or isinstance(source, Mapping) or hasattr(source, "columns")


def check_reading(reading: Mapping[str, Any]) -> None:
    """Refuse a keyword that is not an option for reading a table."""
    known = ("encoding", "separator", "decimal", "dayfirst", "header", "part", "format")
    if unknown := reading.keys() - set(known):
        raise TypeError(f"{min(unknown)}= is not an argument, nor one of {', '.join(known)}")


def read_records(
    source: Any, required: Wanted, optional: Wanted, reading: Mapping[str, Any]
) -> Records:
    """Read a table. Each role's column is given by name or position, or else has a usual name.

    Without a header, the roles follow one another. `reading` holds options of :func:`tiekit.read`.
    """
    from tiekit.io.options import Options, naming
    from tiekit.io.source import name_of

    check_reading(reading)
    options = Options(**reading)
    with naming(name_of(source) if _is_file(source) else "the table"):
        table = (
            _from_file(source, options) if _is_file(source) else _from_memory(source, len(required))
        )
        # Files list their columns in any order, so only dates in the usual place vouch for it.
        in_order = not _is_file(source) or _dates_in_place(table, list(required))
        return Records(table, options, _roles(table.names, required, optional, in_order))


def _dates_in_place(table: "Table", roles: list[str]) -> bool:
    from tiekit.io.roles import holds_dates

    if "time" not in roles:
        return True
    return len(table.columns) >= len(roles) and holds_dates(table.columns[roles.index("time")])


def _from_file(path: Any, options: "Options") -> "Table":
    from tiekit.io.dates import is_date
    from tiekit.io.node_table import read_any_table
    from tiekit.io.numerals import is_number

    if options.header is not None:
        return read_any_table(path, options, ())
    start = path.tell() if hasattr(path, "tell") else None
    table = read_any_table(path, dataclasses.replace(options, header=True), ())
    if table.typed or not any(is_number(name) or is_date(name) for name in table.names):
        return table
    if start is not None:
        path.seek(start)
    return read_any_table(path, dataclasses.replace(options, header=False), ())


def _from_memory(source: Any, width: int) -> "Table":
    from tiekit.io.columns import column_of, record_columns
    from tiekit.io.frames import frame_table
    from tiekit.io.options import row_place
    from tiekit.io.table import Table

    if is_table(source) or not isinstance(source, Iterable):
        return frame_table(source)
    rows = list(source)
    if rows and isinstance(rows[0], Mapping):
        return frame_table(record_columns(rows))
    for at, row in enumerate(rows):
        if isinstance(row, str) or not hasattr(row, "__len__") or len(row) < width:
            raise ValueError(f"{row_place(at)} is {brief(row)}, and a row needs {width} values")
    width = max(map(len, rows), default=width)
    columns: list[Column] = [
        column_of([row[k] if k < len(row) else None for row in rows]) for k in range(width)
    ]
    return Table(
        list(getattr(rows[0] if rows else (), "_fields", [""] * width)), columns, typed=True
    )


def _roles(names: list[str], required: Wanted, optional: Wanted, in_order: bool) -> dict[str, int]:
    from tiekit.io.headers import key
    from tiekit.io.options import listed, position_of

    wanted = {**required, **optional}
    roles = {role: position_of(role, c, names) for role, c in wanted.items() if c is not None}
    keys = [key(name) for name in names]
    in_order = in_order and not any(names) and not roles
    for place, role in enumerate(wanted):
        usual = (keys.index(name) for name in USUAL_NAMES[role].split() if name in keys)
        free = [at for at in ([place] if in_order else usual) if at not in roles.values()]
        if role not in roles and free and free[0] < len(names):
            roles[role] = free[0]
        if role in required and role not in roles:
            if not any(names):
                asked = ", ".join(f"{name}=" for name in required)
                raise ValueError(f"it has no header, so give {asked} as positions from 0")
            raise ValueError(
                f"give {role}= to say which column that is; there are: {listed(names)}"
            )
    return roles
