"""Adjacency lists: on each line a node, and then its neighbours."""

import csv
import io

import numpy as np

from tiekit.io.columns import id_array
from tiekit.io.draft import Direction, Draft
from tiekit.io.layout import BLANKS
from tiekit.io.options import Options
from tiekit.io.table import content_lines
from tiekit.io.texts import Texts
from tiekit.io.words import Lines


def _delimited_lines(data: bytes, separator: str) -> Lines:
    reader = csv.reader(
        io.StringIO(data.decode(), newline=None),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    rows, numbers = [], []
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not cells[0]:
                raise csv.Error("the row has neighbours but no node")
            rows.append(list(filter(None, cells)))
            numbers.append(reader.line_num)
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num}: {error}") from None
    counts = np.array(list(map(len, rows)), dtype=np.int64)
    words = Texts.of([cell for row in rows for cell in row])
    return Lines(words, np.cumsum(counts) - counts, counts, np.array(numbers, dtype=np.int64))


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of an adjacency list."""
    lines = content_lines(Lines.split(data), options.comments)
    separator = options.separator
    if separator is None and len(lines):
        heads = lines.take(slice(50))
        text = [" ".join(heads.row(i)) for i in range(len(heads))]
        has_colons = all(heads.row(i)[0].endswith(":") for i in range(len(heads)))
        usual = (m for m in ";," if 2 * sum(m in line for line in text) >= len(text))
        separator = next(usual, BLANKS)
        if has_colons:
            lines, separator = (
                content_lines(Lines.split(data, also=separator), options.comments),
                BLANKS,
            )
            colons = lines.first[lines.words.data[lines.words.ends[lines.first] - 1] == ord(":")]
            lines.words.ends[colons] -= 1
    if separator not in (None, BLANKS):
        lines = content_lines(_delimited_lines(data, str(separator)), options.comments)
    words, owners = lines.flat()
    distinct, codes = words.distinct()
    heads_at = np.cumsum(lines.counts) - lines.counts
    is_neighbor = np.ones(len(codes), dtype=bool)
    is_neighbor[heads_at] = False
    owners = owners[is_neighbor]
    ends = np.column_stack([codes[heads_at][owners], codes[is_neighbor]])
    return Draft(
        id_array(distinct), ends, Direction.UNKNOWN, place=lambda i: lines.place(owners[i])
    )
