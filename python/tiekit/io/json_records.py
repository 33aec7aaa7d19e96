"""JSON documents whose lists of objects become columns, with no dict made for each object."""

import io
import json
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Ints
from tiekit.io.cells import write_rows
from tiekit.io.columns import column_of, scatter
from tiekit.io.texts import Spelling, Texts, as_array


class Records(NamedTuple):
    """A list of objects. Each name has the objects that use it, and their values as JSON."""

    size: int
    cells: dict[str, tuple[Ints, Texts]]

    def column(self, name: str) -> Array:
        """Return one name's values in the narrowest type that holds them."""
        owners, cells = self.cells[name]
        values, spellings = cells.parsed
        if spellings.max() == Spelling.INTEGER:
            values = values.astype(np.int64)
        elif spellings.max() > Spelling.REAL:
            values = column_of(decoded(cells))
        return scatter(values, owners, self.size)


def decoded(cells: Texts) -> list[Any]:
    """Return the value of each cell."""
    listed = io.BytesIO()
    write_rows(listed, [cells, ","])
    values: list[Any] = json.loads(f"[{listed.getvalue()[:-1].decode()}]")
    return values


def members(data: bytes, tables: tuple[str, ...]) -> dict[str, Any]:
    """Return a document's members; those named in `tables` as `Records`, if they list objects.

    A document that is damaged or no object may have none: `refuse_damage` tells which.
    """
    text = as_array(data)
    spans, keyed = kernels.split_json(text, Run())
    found: dict[str, Any] = {}
    records: dict[str, Records] = {}
    for number, (first, last, begin, end, size) in enumerate(spans.reshape(-1, 5).tolist()):
        name = json.loads(data[first:last].decode())
        if name in tables and size >= 0:
            found[name] = records[str(number)] = Records(size, {})
        else:
            found[name] = json.loads(data[begin:end].decode())
    for key, owners, begins, ends in keyed:
        member, _, quoted = key.partition(" ")
        if member in records:
            _add(records[member], json.loads(quoted), owners, Texts(text, begins, ends))
    return found


def _add(records: Records, name: str, owners: Ints, cells: Texts) -> None:
    """Add a name's cells. It may be spelled in two ways, or twice in an object: the last counts."""
    if name in records.cells:
        others, earlier = records.cells[name]
        owners, cells = np.r_[others, owners], Texts.joined([earlier, cells])
    if (owners[1:] <= owners[:-1]).any():
        order = np.argsort(-cells.begins)
        owners, last = np.unique(owners[order], return_index=True)
        cells = cells.take(order[last])
    records.cells[name] = owners, cells


def refuse_damage(data: bytes) -> None:
    """Refuse a text that is not JSON, naming the line. This parses all of it, the slow way."""
    try:
        json.loads(data)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"line {error.lineno}: the JSON is damaged or cut off: {error.msg}"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested deeper than Python's recursion limit") from None
