"""First rows of numbers that pass for an edge and may be none. Only the rows below can tell."""

import re

import numpy as np

from tiekit.base.types import Array
from tiekit.graph.labels import number_ids
from tiekit.io.columns import Column, sample_of, typed
from tiekit.io.numerals import MISSING, is_number
from tiekit.io.table import Table
from tiekit.io.texts import Texts

#: How pandas heads columns that have no names.
COUNTING = re.compile(rb"0([,;\t])1(?:\1\d+)*\r?\n")
# A program that writes 3.0 would not have written the first row's numbers bare.
_WHOLE_WITH_POINT = re.compile(rb"\d\.0(?![^,;\t\r\n])")
# With fewer rows, a repeat or a lack of order says nothing.
_ENOUGH_ROWS = 20


def refuse_numeric_header(table: Table, data: bytes) -> None:
    """Ask about a first row of data that the others make doubtful as an edge."""
    if isinstance(table.pairs, np.ndarray) and len(table.names) == 2 and is_size(table.pairs):
        n, m = table.pairs[0]
        doubt = f"{n} and {m} may be the numbers of nodes and edges"
    elif _heads_like_pandas(table, data):
        doubt = "0 and 1 may be the names that pandas gives to columns"
    else:
        return
    raise ValueError(
        f"{table.place(0)}: {doubt}; give header=True to pass over them, or header=False if they "
        "are an edge"
    )


def is_size(pairs: Array) -> bool:
    """Return whether the first row holds just the numbers of nodes and of the other rows."""
    if len(pairs) <= 5 or pairs.item(0, 1) != len(pairs) - 1:
        return False
    rest = pairs[1:]
    return bool(rest.max() - rest.min() + 1 == pairs[0, 0] and rest.min() in (0, 1))


def _is_text_below(column: Column) -> bool:
    below = sample_of(column)[1:] if isinstance(column, Texts) else []
    return len(below) > 1 and not any(is_number(c) or c.lower() in MISSING for c in below)


def _heads_like_pandas(table: Table, data: bytes) -> bool:
    """Return whether the first row counts from 0, above rows that such an edge would not begin.

    Lists that do begin with it are sorted, or number their nodes as they come.
    """
    first = COUNTING.match(data)
    if not first or first[0].strip().split(first[1]) != [
        b"%d" % i for i in range(len(table.names))
    ]:
        return False
    if _WHOLE_WITH_POINT.search(data, 0, 2000) or any(map(_is_text_below, table.columns)):
        return True
    sources, targets = (typed(column)[1:] for column in table.columns[:2])
    if len(sources) < 2 or sources.dtype.kind + targets.dtype.kind != "ii":
        return False
    if min(sources[0], targets[0]) > 2:
        if min(sources.min(), targets.min()) > 2:
            return True
        unsorted = all((ids[1:] < ids[:-1]).any() for ids in (sources, targets))
        if unsorted and len(sources) >= _ENOUGH_ROWS:
            return True
    if len(sources) >= _ENOUGH_ROWS and np.count_nonzero(targets[sources == 0] == 1) == 1:
        codes = number_ids(np.stack([sources, targets]))[1].astype(np.int64)
        pairs = np.sort(codes[0] << 32 | codes[1])
        return not (pairs[1:] == pairs[:-1]).any()
    if not (sources == 0).any() and not (targets == 0).any():
        table.notes.append("the first row, 0 and 1, is read as an edge")
    return False
