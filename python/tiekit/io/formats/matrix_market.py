"""Matrix Market. SciPy reads it, after the checks that SciPy leaves out."""

import io
import re

import numpy as np
import scipy.io
import scipy.sparse

from tiekit.graph.arrays import node_count
from tiekit.graph.rows import WEIGHT
from tiekit.io.draft import Direction, Draft, numbered_from_one
from tiekit.io.options import Options
from tiekit.io.sides import join_sides
from tiekit.io.words import Lines, check_count, declared_count, node_positions, real_numbers

_BANNER = re.compile(
    rb"\s*%+MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern)"
    rb"\s+(general|symmetric|skew-symmetric)\b",
    re.IGNORECASE,
)


def _checked_body(data: bytes, layout: str, field: str, symmetry: str) -> tuple[list[int], Lines]:
    """Return the sizes and the entries. SciPy would read 2,5 as 2, and trust any size."""
    lines = Lines.split(data).content("%")
    if not len(lines):
        raise ValueError("line 1: the file ends before the size of the matrix")
    sparse, place, body = layout == "coordinate", lines.place(0), lines.take(slice(1, None))
    lines.take(slice(1)).expect(2 + sparse, 2 + sparse, f"{2 + sparse} sizes")
    kinds = ("the number of nodes", "the number of nodes", "the number of entries")
    sizes = [
        declared_count(word, place, what) for word, what in zip(lines.row(0), kinds, strict=False)
    ]
    n, width = sizes[:2]
    if n != width and symmetry != "general":
        raise ValueError(f"{place}: a symmetric matrix must be square")
    fields = 2 * sparse + (field != "pattern")
    body.expect(fields, fields, f"{fields} numbers")
    whole = {"general": n * width, "symmetric": n * (n + 1) // 2}.get(symmetry, n * (n - 1) // 2)
    check_count(len(body), sizes[2] if sparse else whole, "value", place)
    for k in range(2 * sparse):
        node_positions(body.column(k), sizes[k])
    if field != "pattern":
        real_numbers(body.column(fields - 1))
    return sizes, body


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
    sizes, body = _checked_body(data, layout, field, symmetry)
    n, width = sizes[:2]
    # Read as general, a symmetric file gives each edge once, and in the file's order.
    as_read = "general" if (layout, symmetry) == ("coordinate", "symmetric") else symmetry
    head = f"%%MatrixMarket matrix {layout} {field if field == 'pattern' else 'real'} {as_read}\n"
    entries = data[body.words.begins[body.first[0]] :] if len(body) else b""
    entries = re.sub(rb"%[^\r\n]*", b"", entries).replace(b"\r", b"\n").replace(b"+", b"")
    text = f"{head}{' '.join(map(str, sizes))}\n".encode() + entries + b"\n"
    matrix = scipy.sparse.coo_array(scipy.io.mmread(io.BytesIO(text)) if len(body) else (n, width))
    ties = matrix.data != 0
    ends = np.column_stack(matrix.coords).astype(np.int32)[ties]
    direction = (
        Direction.UNDIRECTED if symmetry == "symmetric" else Direction.DIRECTED_UNLESS_MIRRORED
    )
    draft = Draft(numbered_from_one(n), ends, direction)
    if (matrix.data[ties] != 1).any():
        draft.edge_columns[WEIGHT] = matrix.data[ties]
    if n != width or options.two_mode:
        node_count("the number of nodes", n + width)
        draft.ids, draft.side = join_sides(draft.ids, numbered_from_one(width))
        if symmetry == "symmetric":
            raise ValueError("a symmetric matrix has one kind of node; leave out two_mode=True")
        draft.direction = Direction.UNDIRECTED_BY_DEFAULT
        ends[:, 1] += n
    return draft
