"""The DIMACS challenge formats: "p sp" with arcs, and "p edge" with edges."""

import numpy as np

from tiekit.graph.rows import WEIGHT
from tiekit.io.draft import Direction, Draft, counted_draft
from tiekit.io.options import Options
from tiekit.io.words import (
    Lines,
    check_count,
    declared_count,
    node_positions,
    real_numbers,
    refuse_word,
)


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a DIMACS file."""
    lines = Lines.split(data).content("c")
    if not len(lines):
        raise ValueError("it is empty")
    header, place, body = lines.row(0), lines.place(0), lines.take(slice(1, None))
    if len(header) != 4 or header[0] != "p":
        raise ValueError(f"{place}: expected a problem line, such as 'p sp 3 2'")
    n = declared_count(header[2], place)
    m = declared_count(header[3], place, "the number of edges")
    directed = header[1] not in ("edge", "edges", "col")
    mark = "a" if directed else "e"
    refuse_word(body.column(0), ~body.starting(mark), f"begins a line, where {mark!r} should")
    width = 4 if directed or (len(body) and body.counts[0] > 3) else 3
    body.expect(width, width, f"{mark!r}, two nodes{' and a length' * (width == 4)}")
    ends = np.column_stack([node_positions(body.column(k), n) for k in (1, 2)])
    # Some colouring instances count each edge twice.
    check_count(m if not directed and 2 * len(body) == m else len(body), m, "edge", place)
    draft = counted_draft(n, ends, Direction.declared(directed), body.place)
    if width == 4:
        draft.edge_columns[WEIGHT] = real_numbers(body.column(3))
    return draft
