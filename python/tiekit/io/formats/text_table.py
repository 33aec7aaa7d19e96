"""CSV, edge lists and matrices as text, with what SNAP, KONECT and others say above them."""

import dataclasses
import io
import re

import numpy as np

from tiekit.base.types import Array
from tiekit.graph.arrays import node_count
from tiekit.io.bare_lists import bare_draft
from tiekit.io.catalogue import named_format
from tiekit.io.damaged_ids import refuse_damaged_ids
from tiekit.io.draft import Direction, Draft, numbered_from_one
from tiekit.io.edge_table import edge_draft
from tiekit.io.layout import Layout, plain_layout
from tiekit.io.matrices import table_draft
from tiekit.io.numeric_headers import refuse_numeric_header
from tiekit.io.options import Options, shown
from tiekit.io.separators import BLANKS
from tiekit.io.sides import join_sides, split_by_ends
from tiekit.io.table import Table, read_table
from tiekit.io.texts import line_at
from tiekit.io.words import check_count

_KONECT = re.compile(r"% *(sym|asym|bip)\b")
_KONECT_SIZE = re.compile(r"% *(\d{1,19})\s+(\d{1,19})\s+(\d{1,19})")
_SNAP_SIZE = re.compile(r"# *Nodes: *\d+,?\s+Edges: *(\d{1,19})")
_SAYS_DIRECTION = re.compile(r"[#%\s]*(un)?directed\b.{0,20}\b(graph|network)", re.IGNORECASE)
_TNTP_OPENING = re.compile(rb"^(?:<.*|[~ \t]+)", re.MULTILINE)
_GRAPHS_JL = re.compile(rb"(\d{1,19}),(\d{1,19}),([du]),graph")


def usual_separator(name: str, options: Options) -> str:
    """Return the separator that a file's format suggests."""
    return {"csv": ",", "tsv": "\t"}.get(options.format or named_format(name) or "", BLANKS)


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a text table."""
    is_list = options.format in (None, "edgelist")
    told = options.footer or options.decimal or options.names_columns
    # KONECT's comments, which begin with "%", change what the rows mean.
    may_be_bare = (is_list or options.format in ("csv", "tsv")) and not told and data[:1] != b"%"
    plain = plain_layout(data, options) if may_be_bare else None
    if plain and (bare := bare_draft(data, plain, is_ncol=is_list and name.endswith(".ncol"))):
        return _with_comments(bare, data, plain, len(bare.ends))
    if data.startswith(b"<NUMBER OF") or options.format == "tntp":
        return _parse_tntp(data, options)
    if julia := _GRAPHS_JL.match(data):
        table, layout = read_table(b"# " + data, options, ",")
        layout.size = 0, [int(julia[1]), int(julia[2])]
    else:
        table, layout = read_table(data, options, usual_separator(name, options))
    if layout.preamble and (kind := _KONECT.match(layout.preamble[0][1])):
        return _konect(data, table, layout, kind[1], options)
    own = layout.own_direction
    draft = edge_draft(table, options) if layout.size or own else table_draft(table, options)
    if layout.is_own_csv:
        # Under a bare header, only text is written in quotes.
        draft.text_ids |= data.startswith(b"source") and data.startswith(b'"', layout.start)
    elif draft.end_names is not None and not own:
        refuse_damaged_ids(draft, data)
    if layout.size:
        place, sizes = line_at(data, layout.size[0]), layout.size[1]
        if len(sizes) > 1:
            check_count(len(table), sizes[-1], "edge", place)
        _declare_nodes(draft, node_count(f"{place}: the number of nodes", max(sizes[:-1] or sizes)))
    elif draft.end_names == ("", "") and options.header is None and not layout.preamble:
        refuse_numeric_header(table, data)
    if julia:
        draft.direction = Direction.declared(julia[3] == b"d")
    return _with_comments(draft, data, layout, len(table))


def _with_comments(draft: Draft, data: bytes, layout: Layout, rows: int) -> Draft:
    """Take the direction from the comments, and check the size that they give."""
    for begin, comment in layout.preamble:
        if draft.direction is Direction.UNKNOWN and (says := _SAYS_DIRECTION.match(comment)):
            draft.direction = (
                Direction.UNDIRECTED_BY_DEFAULT if says[1] else Direction.DIRECTED_UNLESS_MIRRORED
            )
        # Some of SNAP's files count each edge twice.
        if (size := _SNAP_SIZE.match(comment)) and 2 * rows != int(size[1]) > rows:
            check_count(rows, int(size[1]), "edge", line_at(data, begin))
    if own := layout.own_direction:
        draft.direction = Direction.declared(own == "directed")
    return draft


def _check_range(draft: Draft, ends: Array, low: int, high: int) -> None:
    ids = draft.ids
    if ids.dtype == object:
        wrong = np.array(
            [not (i.isascii() and i.isdecimal() and i[0] != "0" and len(i) < 11) for i in ids]
        )
    else:
        wrong = (ids < low) | (ids > high)
    if wrong.any() and wrong[ends].any():
        at = int(wrong[ends].argmax())
        raise ValueError(
            f"{draft.place(at // (ends.size // len(ends)))}: {shown(ids[ends.flat[at]])} is not a "
            f"node; the file declares {low} to {high:,}"
        )


def _declare_nodes(draft: Draft, n: int) -> None:
    """Make the nodes 1 to n, or 0 to n - 1 if 0 is among them."""
    if draft.ids.dtype == object:
        return
    low = 0 if (draft.ids == 0).any() else 1
    _check_range(draft, draft.ends, low, n + low - 1)
    if len(draft.ids) < n or (np.diff(draft.ids) < 0).any():
        draft.ends = (draft.ids - low).astype(np.int32)[draft.ends]
        draft.ids = np.arange(low, n + low, dtype=np.int64)


def _konect(data: bytes, table: Table, layout: Layout, kind: str, options: Options) -> Draft:
    table.names = ["", "", "weight", "time", *table.names[4:]][: len(table.names)]
    draft = edge_draft(table, options)
    draft.direction = Direction.declared(kind == "asym")
    size = _KONECT_SIZE.fullmatch(layout.preamble[1][1]) if len(layout.preamble) > 1 else None
    if size is not None:
        place = line_at(data, layout.preamble[1][0])
        counts = [node_count(f"{place}: the number of nodes", int(n)) for n in size.groups()[1:]]
        check_count(min(len(table), int(size[1])), int(size[1]), "row", place)
        for side, n in enumerate(counts):
            _check_range(draft, draft.ends[:, side], 1, n if kind == "bip" else max(counts))
    if kind != "bip":
        if size is not None:
            _declare_nodes(draft, max(counts))
        return draft
    draft.direction = Direction.UNDIRECTED_BY_DEFAULT
    if size is None:
        split_by_ends(draft)
    else:
        draft.ends = (draft.ids[draft.ends] + [-1, counts[0] - 1]).astype(np.int32)
        draft.ids, draft.side = join_sides(*map(numbered_from_one, counts))
    return draft


def _parse_tntp(data: bytes, options: Options) -> Draft:
    """Read a road network: metadata in angle brackets, a header after "~", rows ending in ";"."""
    links = re.search(rb"<NUMBER OF LINKS>\s*(\d{1,19})", data[:4096])
    # In blocks of lines, between which Ctrl-C is heard.
    lines = io.BytesIO(data)
    blocks = map(b"".join, iter(lambda: lines.readlines(1 << 20), []))
    text = b"".join(_TNTP_OPENING.sub(b"", block).replace(b";", b"") for block in blocks)
    tabs = dataclasses.replace(options, separator="\t", header=True)
    draft = edge_draft(read_table(text, tabs, "\t")[0], options)
    draft.direction = Direction.DIRECTED
    if links:
        check_count(len(draft.ends), int(links[1]), "link", line_at(data, links.start()))
    return draft
