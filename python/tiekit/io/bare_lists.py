"""The quick way to read rows of two ids and perhaps a weight, if they leave nothing to guess."""

import re

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.types import Array, Floats, Nodes
from tiekit.graph.rows import WEIGHT
from tiekit.io import headers
from tiekit.io.columns import id_array
from tiekit.io.draft import Direction, Draft
from tiekit.io.layout import PLAIN_ROW, Layout
from tiekit.io.numeric_headers import COUNTING, is_size
from tiekit.io.roles import FIRST_UNIX_TIME
from tiekit.io.separators import BLANKS
from tiekit.io.texts import Texts, as_array, run_for
from tiekit.io.words import row_places

# Rows are judged once they are read. In a larger file, reading twice would cost more than is saved.
_SMALL = 1 << 14
# No quote, escape or other separator, and no such date as May-2020.
_NAMES = re.compile(rb"\w*+(?:[ .@-]++(?!\d)\w*+)*+")
_Rows = tuple[Array, Nodes, Floats]


def bare_draft(data: bytes, layout: Layout, *, is_ncol: bool) -> Draft | None:
    """Return the draft of a plain layout's rows, or None if they need the careful reader.

    NCOL, igraph's format, has two names and perhaps a weight a row by definition.
    """
    start, width, direction, end_names = layout.start, layout.width, Direction.UNKNOWN, ("", "")
    is_ncol &= layout.separator == BLANKS and not start
    seldom_fails = is_ncol or (width == 2 and layout.separator == BLANKS and not layout.is_guess)
    if width > 3 or (len(data) > _SMALL and not seldom_fails):
        return None
    if names := layout.names:
        named, end_names = headers.named_ends(names)[0], (names[0], names[1])
        if named[:2] != (0, 1) or (width == 3 and headers.key(names[2]) != WEIGHT):
            return None
        direction = Direction.DIRECTED if named.directed else direction
    if data[start : start + 1].isdigit() and not (is_ncol and (width == 3 or layout.is_guess)):
        rows = _integer_rows(data, layout)
    else:
        rows = _text_rows(data, layout, is_ncol=is_ncol)
    if rows is None:
        return None
    ids, ends, weights = rows
    # Three rows of three cells may be a matrix, and large numbers may be times.
    if width == 3 and not is_ncol and (len(ends) <= 3 or weights.item(0) >= FIRST_UNIX_TIME):
        return None
    draft = Draft(ids, ends, direction, {WEIGHT: weights} if width == 3 else {})
    draft.default_weight, draft.end_names, draft.place = None, end_names, row_places(data, start)
    return draft


def _integer_rows(data: bytes, layout: Layout) -> _Rows | None:
    # Between blanks the kernel passes over comments, which could overturn a guess.
    if COUNTING.match(data) or (layout.is_guess and layout.separator == BLANKS):
        return None
    where = as_array(data), layout.start, layout.separator, layout.width - 2
    ids, ends, weights = kernels.plain_pairs(*where, run_for(len(data)))
    if not len(ends) or (len(weights) and ids.item(-1) >= FIRST_UNIX_TIME):
        return None
    ends = ends.reshape(-1, 2)
    may_be_size = ids.item(ends.item(1)) == len(ends) - 1 and is_size(ids[ends])
    return None if may_be_size else (ids, ends, weights)


def _text_rows(data: bytes, layout: Layout, *, is_ncol: bool) -> _Rows | None:
    where = as_array(data), layout.start, layout.separator, layout.width - 2
    (plain, codes, weights, _), text, offsets = kernels.plain_text_rows(*where, run_for(len(data)))
    if not (plain and (layout.has_header or _outer_rows_recur(codes))):
        return None
    words = Texts(text, offsets[:-1], offsets[1:])
    ids = id_array(words)
    if is_ncol:
        # Numbers that stay text, such as 007, are worth the careful reader's note.
        is_clear = ids.dtype != object or not data[:1].isdigit()
    else:
        is_clear = codes.item(0) != codes.item(1) and _are_names(words)
    return (ids, codes.reshape(-1, 2), weights) if is_clear else None


def _outer_rows_recur(ends: Nodes) -> bool:
    """Return whether the outer rows are no header or footer, whose words would stand alone."""
    uses = np.bincount(ends).item
    return max(uses(ends.item(0)), uses(ends.item(1))) > 1 and uses(ends.item(-2)) > 1


def _are_names(words: Texts) -> bool:
    """Return whether no word could be part of a header, a footer or a number."""
    text = words.data.tobytes()
    are_plain = _NAMES.fullmatch(text) and words.data.take(words.begins).tobytes().isalpha()
    return bool(are_plain) and not headers.may_name_ends(text.translate(None, b" _.@-").decode())


def is_bare(rows: bytes, name: str, labels: Array, ends: Nodes) -> bool:
    """Return whether written rows of two labels and perhaps a float are sure to read back."""
    first = PLAIN_ROW.match(rows)
    if first and labels.dtype == np.int64 and not first[2] and len(ends) > 2:
        return b"-" not in rows and labels.item(ends.item(0, 1)) != len(ends) - 1
    if not (first and name.endswith(".ncol") and rows[:1].isalpha()):
        return False
    return b'"' not in rows and b"inf" not in rows and _outer_rows_recur(ends.ravel())
