"""METIS graphs: a header, and then one line of neighbours a node."""

import numpy as np

from tiekit.base.types import Floats, Nodes
from tiekit.graph.rows import WEIGHT
from tiekit.io.columns import typed
from tiekit.io.draft import Direction, Draft, numbered_from_one
from tiekit.io.options import Options, Place, shown
from tiekit.io.words import Lines, check_count, declared_count, node_positions, real_numbers


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a METIS file."""
    lines = Lines.split(data)
    lines = lines.take(~lines.starting("%"))
    filled = np.flatnonzero(lines.counts)
    if not len(filled):
        raise ValueError("it is empty")
    top, body = lines.take(filled[:1]), lines.take(slice(filled[0] + 1, filled[-1] + 1))
    top.expect(2, 4, "a METIS header: nodes, edges, and perhaps a format and a count of weights")
    header, place = top.row(0), top.place(0)
    n = declared_count(header[0], place)
    m = declared_count(header[1], place, "the number of edges")
    code = header[2].zfill(3) if len(header) > 2 else "000"
    if len(code) > 3 or code.strip("01"):
        raise ValueError(f"{place}: the format must be up to three 0s and 1s, not {shown(code)}")
    has_size, has_weights, step = code[0] == "1", code[1] == "1", 1 + int(code[2])
    count = declared_count(header[3], place, "the number of weights") if len(header) > 3 else 1
    if len(body) > n:
        raise ValueError(f"{body.place(n)}: the header declares only {n:,} nodes")
    lead = has_size + has_weights * count
    if lead:
        check_count(len(body), n, "node", place)
        body.expect(lead, np.inf, f"{lead:,} node weights")
    draft = Draft(numbered_from_one(n), np.empty((0, 2), np.int32), Direction.UNDIRECTED)
    for k in range(lead if n else 0):
        real_numbers(body.column(k))
        own = "size" if k < has_size else WEIGHT if count == 1 else f"weight_{k - has_size}"
        draft.node_columns[own] = typed(body.column(k))
    body = body.without(lead if n else 0)
    if (odd := body.counts % step == 1).any():
        raise ValueError(f"{body.place(odd.argmax())}: a neighbour has no weight")
    words, owners = body.flat()
    sources = owners[::step].astype(np.int32)
    targets = node_positions(words.take(slice(0, None, step)), n)
    weights = real_numbers(words.take(slice(1, None, 2))) if step == 2 else None
    kept = sources <= targets
    if len(sources) != 2 * m:
        check_count(
            int(kept.sum()) if len(sources) > 2 * m else min(m, int((sources >= targets).sum())),
            m,
            "edge",
            place,
        )
    _check_symmetry(sources, targets, weights, body.place)
    draft.ends = np.column_stack([sources.compress(kept), targets.compress(kept)])
    if weights is not None:
        draft.edge_columns[WEIGHT] = weights[kept]
    return draft


def _check_symmetry(sources: Nodes, targets: Nodes, weights: Floats | None, place: Place) -> None:
    forth, back = (
        a.astype(np.int64) << 32 | b for a, b in ((sources, targets), (targets, sources))
    )
    if weights is None:
        up, down = forth.compress(sources < targets), back.compress(sources > targets)
        down.sort()
        # Most files list each node's neighbours in order.
        if np.array_equal(up, down) or np.array_equal(np.sort(up), down):
            return
    values = np.zeros(len(forth)) if weights is None else weights
    a, b = (np.lexsort([values, keys]) for keys in (forth, back))
    differ = np.flatnonzero((forth[a] != back[b]) | (values[a] != values[b]))
    if len(differ):
        i = differ[0]
        arc = a[i] if forth[a[i]] <= back[b[i]] else b[i]
        raise ValueError(
            f"{place(sources[arc])}: node {sources[arc] + 1} lists {targets[arc] + 1}, which does "
            f"not list it back{' with the same weight' * (weights is not None)}"
        )
