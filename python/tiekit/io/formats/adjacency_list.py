"""Adjacency lists: on each line a node, and then its neighbours."""

import csv
import io

import numpy as np

from tiekit.io.columns import id_array
from tiekit.io.damaged_ids import refuse_damaged_ids
from tiekit.io.draft import Direction, Draft
from tiekit.io.options import Options
from tiekit.io.separators import BLANKS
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
    heads = [" ".join(lines.row(i)) for i in range(min(len(lines), 50))]
    separator = options.separator
    if separator is None and heads and all(line.partition(" ")[0].endswith(":") for line in heads):
        lines = content_lines(Lines.split(data, also=","), options.comments)
        last = lines.words.data[lines.words.ends[lines.first] - 1]
        lines.words.ends[lines.first[(last == ord(":")) & ~lines.starting(":")]] -= 1
    elif separator is None:
        separator = next(
            (m for m in ";," if 2 * sum(m in line for line in heads) >= len(heads)), None
        )
    if separator is not None and separator != BLANKS:
        lines = content_lines(_delimited_lines(data, separator), options.comments)
    words, owners = lines.flat()
    distinct, codes = words.distinct()
    heads_at = np.cumsum(lines.counts) - lines.counts
    is_neighbor = np.ones(len(codes), dtype=bool)
    is_neighbor[heads_at] = False
    owners = owners[is_neighbor]
    ends = np.column_stack([codes[heads_at][owners], codes[is_neighbor]])
    draft = Draft(
        id_array(distinct), ends, Direction.UNKNOWN, place=lambda i: lines.place(owners[i])
    )
    refuse_damaged_ids(draft, data)
    return draft
