"""The quick way to read the lists that leave nothing to guess: no title, header or footer."""

import re

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.types import Array, Nodes
from tiekit.graph.rows import WEIGHT
from tiekit.io.columns import id_array
from tiekit.io.draft import Direction, Draft
from tiekit.io.numeric_headers import is_size
from tiekit.io.options import Options, Place
from tiekit.io.texts import Texts, as_array, run_for
from tiekit.io.words import Lines

# With a tab, 0 and 1 may be the header that pandas writes.
_INTEGER_ROWS = re.compile(rb"(?!0\t1\s)(?:\d+[ \t]\d+\r?\n){3}")
_NCOL_ROW = re.compile(rb"\w+ \w+( [\d.]+)?\r?\n")


def bare_draft(data: bytes, name: str, options: Options) -> Draft | None:
    """Return the draft of a list of integer pairs, or of an NCOL file."""
    untold = options.separator is options.comments is options.decimal is None
    if not untold or options.header or options.footer or options.names_columns:
        return None
    if options.format not in (None, "edgelist"):
        return None
    if _INTEGER_ROWS.match(data):
        return _integer_pairs(data)
    return _ncol(data) if name.endswith(".ncol") else None


def is_bare(rows: bytes, name: str, labels: Array, ends: Nodes) -> bool:
    """Return whether written rows of two labels and perhaps a float are sure to be read here."""
    if labels.dtype == np.int64 and _INTEGER_ROWS.match(rows):
        return b"-" not in rows and labels.item(ends.item(0, 1)) != len(ends) - 1
    if not (name.endswith(".ncol") and rows[:1].isalpha() and _NCOL_ROW.match(rows)):
        return False
    return b'"' not in rows and b"inf" not in rows and _outer_rows_recur(ends.ravel())


def _place(data: bytes) -> Place:
    return lambda row: Lines.split(data).content("#%").place(row)


def _integer_pairs(data: bytes) -> Draft | None:
    ids, ends = kernels.plain_pairs(as_array(data), run_for(len(data)))
    ends = ends.reshape(-1, 2)
    if not len(ends) or (ids.item(ends.item(0, 1)) == len(ends) - 1 and is_size(ids[ends])):
        return None
    return Draft(ids, ends, Direction.UNKNOWN, end_names=("", ""), place=_place(data))


def _outer_rows_recur(ends: Nodes) -> bool:
    """Return whether the outer rows are no header or footer, whose words would stand alone."""
    uses = np.bincount(ends).item
    return max(uses(ends.item(0)), uses(ends.item(1))) > 1 and uses(ends.item(-2)) > 1


def _ncol(data: bytes) -> Draft | None:
    """Read igraph's format, which by definition has two names and perhaps a weight a row."""
    first = _NCOL_ROW.match(data)
    if not first:
        return None
    found = kernels.plain_text_rows(as_array(data), 0, " ", bool(first[1]), run_for(len(data)))
    (plain, codes, weights, _), text, offsets = found
    if not plain:
        return None
    ids = id_array(Texts(text, offsets[:-1], offsets[1:]))
    # Numbers that stay text, such as 007, are worth the full reader's note.
    if not _outer_rows_recur(codes) or (ids.dtype == object and data[:1].isdigit()):
        return None
    draft = Draft(
        ids,
        codes.reshape(-1, 2),
        Direction.UNKNOWN,
        default_weight=None,
        end_names=("", ""),
        place=_place(data),
    )
    if first[1]:
        draft.edge_columns[WEIGHT] = weights
    return draft
