"""Matrix Market. SciPy's reader would take 2,5 for 2, and trust any size."""

import re

import numpy as np

from tiekit.base.types import Floats, Nodes
from tiekit.graph.arrays import node_count
from tiekit.graph.rows import WEIGHT
from tiekit.io.draft import Direction, Draft, numbered_from_one
from tiekit.io.options import Options
from tiekit.io.sides import join_sides
from tiekit.io.words import (
    Lines,
    check_count,
    declared_count,
    node_positions,
    plain_entries,
    real_numbers,
)

_BANNER = re.compile(
    rb"\s*%+MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern)"
    rb"\s+(general|symmetric|skew-symmetric)\b",
    re.IGNORECASE,
)
# The banner and the comments, and then one more line.
_HEAD = re.compile(rb"(?:\s*%[^\r\n]*)*+\s*[^\r\n]*(?:\r\n?|\n)?")


def _sizes(data: bytes, layout: str, symmetry: str) -> tuple[list[int], str, int]:
    """Return the numbers in the line of sizes, its place, and the first byte below it."""
    start = next(_HEAD.finditer(data)).end()
    top = Lines.split(data[:start]).content("%")
    if not len(top):
        raise ValueError("line 1: the file ends before the size of the matrix")
    count, place = 2 + (layout == "coordinate"), top.place(0)
    top.expect(count, count, f"{count} sizes")
    kinds = ("the number of nodes", "the number of nodes", "the number of entries")
    sizes = [
        declared_count(word, place, what) for word, what in zip(top.row(0), kinds, strict=False)
    ]
    if sizes[0] != sizes[1] and symmetry != "general":
        raise ValueError(f"{place}: a symmetric matrix must be square")
    return sizes, place, start


def _coordinates(
    data: bytes, start: int, sizes: list[int], place: str, *, valued: bool
) -> tuple[Nodes, Floats]:
    """Return each entry's row and column, and its value."""
    entries = plain_entries(data, start, sizes[:2], valued=valued)
    if entries and len(entries[0]) == sizes[2]:
        return entries[0], entries[1] if valued else np.ones(sizes[2])
    # The slower way, which can name a line.
    body = _body(data, start, 2 + valued, sizes[2], place)
    ends = np.column_stack([node_positions(body.column(k), sizes[k]) for k in (0, 1)])
    return ends, real_numbers(body.column(2)) if valued else np.ones(len(ends))


def _body(data: bytes, start: int, fields: int, count: int, place: str) -> Lines:
    body = Lines.split(data, start).content("%")
    body.expect(fields, fields, f"{fields} numbers")
    check_count(len(body), count, "value", place)
    return body


def _array(
    data: bytes, start: int, sizes: list[int], place: str, symmetry: str
) -> tuple[Nodes, Floats]:
    """Return the row and column, and the value, of each cell that is not zero."""
    n, width = sizes
    count = {"general": n * width, "symmetric": n * (n + 1) // 2}.get(symmetry, n * (n - 1) // 2)
    body = _body(data, start, 1, count, place)
    # An array is listed column by column; a symmetric one from the diagonal down.
    listed = np.ones((width, n), dtype=bool)
    if symmetry != "general":
        listed = np.triu(listed, int(symmetry == "skew-symmetric"))
    cells = np.zeros((width, n))
    cells[listed] = real_numbers(body.column(0))
    cells = cells if symmetry == "symmetric" else cells.T
    return np.argwhere(cells).astype(np.int32), cells[cells != 0]


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a matrix. One that is not square is a two-mode graph."""
    banner = _BANNER.match(data)
    layout, field, symmetry = (
        (word.decode().lower() for word in banner.groups()) if banner else ("", "", "")
    )
    if not banner or (layout, field) == ("array", "pattern"):
        raise ValueError(
            "line 1: expected such a banner as '%%MatrixMarket matrix coordinate real general', "
            "for a matrix that is not complex"
        )
    sizes, place, start = _sizes(data, layout, symmetry)
    n, width = sizes[:2]
    if layout == "array":
        ends, values = _array(data, start, sizes, place, symmetry)
    else:
        ends, values = _coordinates(data, start, sizes, place, valued=field != "pattern")
    if not values.all():
        ends, values = ends[values != 0], values[values != 0]
    if symmetry == "skew-symmetric":
        apart = ends[:, 0] != ends[:, 1]
        ends = np.concatenate([ends, ends[apart, ::-1]])
        values = np.concatenate([values, -values[apart]])
    direction = (
        Direction.UNDIRECTED if symmetry == "symmetric" else Direction.DIRECTED_UNLESS_MIRRORED
    )
    draft = Draft(numbered_from_one(n), ends, direction)
    if (values != 1).any():
        draft.edge_columns[WEIGHT] = values
    if n != width or options.two_mode:
        node_count("the number of nodes", n + width)
        draft.ids, draft.side = join_sides(draft.ids, numbered_from_one(width))
        if symmetry == "symmetric":
            raise ValueError("a symmetric matrix has one kind of node; leave out two_mode=True")
        draft.direction = Direction.UNDIRECTED_BY_DEFAULT
        ends[:, 1] += n
    return draft
