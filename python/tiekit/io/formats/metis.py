"""METIS graphs: a header, and then one line of neighbours a node."""

import re

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.result import counted
from tiekit.graph.rows import WEIGHT
from tiekit.io.columns import typed
from tiekit.io.draft import Direction, Draft, counted_draft
from tiekit.io.options import Options, shown
from tiekit.io.texts import as_array, run_for
from tiekit.io.words import Lines, check_count, declared_count, real_numbers

# Empty lines and comments, and then the header.
_TOP = re.compile(rb"(?:\s*+%[^\r\n]*+)*+\s*+([^\r\n]*)(?:\r\n?|\n)?")
_HEADER = "a METIS header: nodes, edges, and perhaps a format and a count of weights"


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a METIS file."""
    top, text = next(_TOP.finditer(data)), as_array(data)
    header, number = top[1].decode().split(), kernels.line_at(text, top.start(1))
    place = f"line {number}"
    if not header:
        raise ValueError("it is empty")
    if not 2 <= len(header) <= 4:
        raise ValueError(f"{place}: expected {_HEADER}, but found {counted(len(header), 'field')}")
    n = declared_count(header[0], place)
    m = declared_count(header[1], place, "the number of edges")
    code = header[2].zfill(3) if len(header) > 2 else "000"
    if len(code) > 3 or code.strip("01"):
        raise ValueError(f"{place}: the format must be up to three 0s and 1s, not {shown(code)}")
    has_size, has_weights, weighted = code[0] == "1", code[1] == "1", code[2] == "1"
    count = declared_count(header[3], place, "the number of weights") if len(header) > 3 else 1
    lead = has_size + has_weights * count
    ends, weights, listed, (cause, line, word) = kernels.metis_edges(
        text, top.end(), n, min(lead, len(data)), weighted, run_for(len(data))
    )
    draft = counted_draft(n, ends, Direction.UNDIRECTED)
    if lead and n and len(body := _node_lines(data, top.end())) <= n:
        check_count(len(body), n, "node", place)
        body.expect(lead, np.inf, f"{lead:,} node weights")
        for k in range(lead):
            real_numbers(body.column(k))
            own = "size" if k < has_size else WEIGHT if count == 1 else f"weight_{k - has_size}"
            draft.node_columns[own] = typed(body.column(k))
    if listed != 2 * m and (listed or not cause):
        back = listed - int(np.count_nonzero(ends[:, 0] != ends[:, 1]))
        check_count(len(ends) if listed > 2 * m else min(m, back), m, "edge", place)
    if cause:
        raise ValueError(f"line {number + 1 + line}: {cause.format(n=n, word=shown(word))}")
    if weighted:
        draft.edge_columns[WEIGHT] = weights
    return draft


def _node_lines(data: bytes, start: int) -> Lines:
    lines = Lines.split(data, start)
    lines = lines.take(~lines.starting("%"))
    return lines.take(slice(np.flatnonzero(lines.counts).max(initial=-1) + 1))
