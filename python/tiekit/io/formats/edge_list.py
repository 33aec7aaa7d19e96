"""Writing whitespace edge lists. `text_table` reads them."""

import dataclasses
import io
import re
from typing import IO

import numpy as np

from tiekit.graph.labels import number_ids
from tiekit.graph.rows import WEIGHT
from tiekit.io.bare_lists import is_bare
from tiekit.io.cells import Style, blocks, spelled, write_lines, write_rows
from tiekit.io.escapes import encode_entities
from tiekit.io.export import Export, renamed
from tiekit.io.reading import read
from tiekit.io.texts import Texts

_BARE = re.compile(r'[^\s"#%{\0\ufeff][^\s"\0]*')
_UNSAFE = re.compile(r'["\n\r\0]|&(?=#?\w+;)')


def _word(text: str) -> str:
    safe = encode_entities(text, _UNSAFE)
    return text if safe == text and _BARE.fullmatch(text) else f'"{safe}"'


_STYLE = Style(_word, absent='""')


def _write_rows(file: IO[bytes], graph: Export) -> None:
    if graph.labels.dtype != object and graph.ends.size < len(graph.labels):
        # Most nodes are in no row, so only the others are spelled.
        used, ends = number_ids(graph.ends)
        graph = dataclasses.replace(graph, labels=graph.labels[used], ends=ends)
    ids = graph.label_cells(_STYLE)
    for block in blocks(len(graph.ends)):
        sources, targets = graph.end_cells(ids, block)
        row: list[Texts | str] = [sources, " ", targets]
        for column in graph.edge_columns.values():
            row += [" ", spelled(column[block], _STYLE)]
        write_rows(file, [*row, "\n"])


def _needs_no_comment(rows: bytes, name: str, graph: Export) -> bool:
    """Return whether the bare rows read back as the same graph."""
    are_floats = all(values.dtype.kind == "f" for values in graph.edge_columns.values())
    if are_floats and is_bare(rows, name, graph.labels, graph.ends):
        return True
    try:
        back = read(io.BytesIO(rows), format="edgelist")
    except ValueError:
        return False
    labels, used = back.labels, graph.labels[graph.linked()]
    same_labels = np.array_equal(labels, used) or set(labels.tolist()) == set(used.tolist())
    same_rows = back.num_rows == len(graph.ends) and not back.directed
    return same_labels and same_rows and list(back.edge_data) == list(graph.edge_columns)


def write(file: IO[bytes], graph: Export, header: bool | None, name: str) -> None:
    """Write a row a line. igraph refuses comments, so by default there are none unless needed."""
    if header is None and not graph.directed and list(graph.edge_columns) in ([], [WEIGHT]):
        rows = io.BytesIO()
        _write_rows(rows, graph)
        # Read with no format, a list of three or four rows could pass for a matrix.
        if len(graph.ends) != 2 + len(graph.edge_columns) and _needs_no_comment(
            rows.getvalue(), name, graph
        ):
            file.write(rows.getvalue())
            return
    if header is not False:
        names = ["source", "target", *renamed(graph.edge_columns, ["source", "target"])]
        head = [f"# tiekit edge list: {'directed' if graph.directed else 'undirected'}"]
        write_lines(file, [*head, *graph.comment("# {}"), " ".join(["#", *map(_word, names)])])
    _write_rows(file, graph)
