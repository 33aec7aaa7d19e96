"""Adjacency and incidence matrices laid out as tables."""

import re

import numpy as np

from tiekit.base.types import Array, Floats
from tiekit.graph.labels import label_array, object_array
from tiekit.graph.rows import WEIGHT
from tiekit.io import headers
from tiekit.io.columns import Column, as_texts, ids_of, is_numeric, text_list
from tiekit.io.draft import Direction, Draft, find_declared, index_declared
from tiekit.io.edge_table import edge_draft
from tiekit.io.numerals import read_numbers
from tiekit.io.options import Options, Place, shown
from tiekit.io.sides import join_sides
from tiekit.io.table import Table, is_row_number
from tiekit.io.texts import Texts


def matrix_draft(values: Floats, rows: Array, columns: Array | None, place: Place) -> Draft:
    """Return the draft of a matrix in which 0 and NaN are no tie. With `columns` it is two-mode."""
    source, target = (np.abs(values) > 0).nonzero()
    ends = np.column_stack([source, target]).astype(np.int32)
    draft = Draft(rows, ends, Direction.DIRECTED_UNLESS_MIRRORED, place=lambda i: place(source[i]))
    if (values[source, target] != 1).any():
        draft.edge_columns[WEIGHT] = values[source, target]
    if columns is not None:
        draft.ids, draft.side = join_sides(rows, columns)
        draft.direction = Direction.UNDIRECTED_BY_DEFAULT
        ends[:, 1] += len(rows)
    elif _is_half(values):
        draft.direction = Direction.UNDIRECTED_BY_DEFAULT
    return draft


def _is_half(values: Floats) -> bool:
    """Return whether all the cells on one side of the diagonal are missing."""
    if len(values) > 1 and not (np.isnan(values[0, 1]) or np.isnan(values[1, 0])):
        return False
    return any(np.isnan(half[np.triu_indices(len(values), 1)]).all() for half in (values, values.T))


def matrix_kind(table: Table, options: Options) -> str | None:
    """Return "matrix" or "incidence" if a table is one, or None for a table of edges."""
    if options.format in ("matrix", "incidence"):
        return options.format
    names, width, length = table.names, len(table.names), len(table)
    if width < 3 or not length or options.names_columns or options.format == "edgelist":
        return None
    if not any(names):
        return _unlabelled_kind(table, options)
    if any(ends.sure for ends in headers.named_ends(names)) or not all(names[1:]):
        return None
    if (
        length == width
        and not headers.named_ends(names)
        and all(map(is_numeric, table.columns[:30]))
    ):
        values = _values(table, 0, options, lenient=True)
        if not values.diagonal().any() or np.isin(values, (0, 1)).all():
            return "matrix"
    if length == width - 1:
        down = set(map(_folded, text_list(table.columns[0])))
        # Three weighted edges from R are headed V1 to V3 too, but have no empty diagonal.
        if down == set(map(_folded, names[1:])) and (
            names[1] != "V1" or not _values(table, 1, options, lenient=True).diagonal().any()
        ):
            return "matrix"
    if not all(map(_is_matrix_column, table.columns[1:30])) or headers.named_ends(names):
        return None
    labels = as_texts(table.columns[0]).distinct()[0]
    if len(labels) < length:
        return None
    # pandas numbers the columns of a frame of edges, and may number the rows too.
    has_index = names[1] == "0" and is_row_number(table, 0) and length >= width
    if width < 5 and (has_index or names[:2] == ["0", "1"]):
        return None
    if (
        len(set(labels.tolist()) & set(names[1:])) * 2 > min(length, width - 1)
        and not options.two_mode
    ):
        return "matrix"
    if names[0] and not headers.VALUE_NAMES.isdisjoint(map(headers.key, names[1:])):
        return None
    cells = np.nan_to_num(_values(table, 1, options, lenient=True))
    if (not names[0] and not is_numeric(table.columns[0])) or np.isin(cells, (0, 1)).all():
        return "incidence"
    return None


def _folded(label: str) -> str:
    """Return what a row's label shares with its column's, which R spells Ann.Lee, X7 or V7."""
    return re.sub(r"^[xv](?=\d)", "", re.sub(r"\W", ".", label.casefold()))


def _is_matrix_column(column: Column) -> bool:
    return is_numeric(column) or set(text_list(column)) <= {"", "x", "X"}


def _unlabelled_kind(table: Table, options: Options) -> str | None:
    width, length = len(table.names), len(table)
    if (width != length and width < 5) or not all(map(is_numeric, table.columns[:30])):
        return None
    values = _values(table, 0, options, lenient=True)
    binary = bool(np.isin(values, (0, 1)).all())
    if width != length:
        return "incidence" if binary else None
    hollow, symmetric = not np.nan_to_num(values.diagonal()).any(), (values == values.T).all()
    # Three rows of three numbers are as likely to be three weighted edges.
    if binary or (hollow and symmetric) or (width > 3 and (hollow or symmetric)):
        table.notes.append("read as a matrix; format='edgelist' reads rows as edges")
        return "matrix"
    if hollow or width > 4:
        raise ValueError(
            f"its {width} rows of {width} numbers may be a matrix or edges; "
            "give format='matrix' or format='edgelist'"
        )
    return None


def _values(table: Table, first: int, options: Options, *, lenient: bool = False) -> Floats:
    """Return the cells from column `first` on. A blank or a dash is NaN, and an x is 1."""
    columns = table.columns[first:]
    if all(not isinstance(c, Texts) and c.dtype.kind in "biuf" for c in columns):
        return np.array(columns, dtype=np.float64).T
    # One pass over all the cells settles the decimal mark for the whole matrix.
    parts = [as_texts(column).distinct() for column in columns]
    texts = [text for distinct, _ in parts for text in distinct.tolist()]
    starts = np.cumsum([0, *(len(distinct) for distinct, _ in parts)])
    codes = np.array([codes + start for (_, codes), start in zip(parts, starts, strict=False)]).T
    marks = {"-": "", "–": "", "x": "1", "X": "1"}
    cells = Texts.of([marks.get(text, text) for text in texts])
    if lenient:
        return cells.parsed[0].take(codes)

    def place(i: int) -> str:
        return table.place(int((codes == i).any(axis=1).argmax()))

    values: Floats = read_numbers(cells, "a cell", place, options.decimal or table.decimal)[codes]
    # Among numbers, crosses down the diagonal only strike it out.
    crossed = np.array([text in ("x", "X") for text in texts], dtype=bool)[codes]
    if np.array_equal(crossed, np.eye(len(crossed))) and not np.isnan(values[~crossed]).all():
        values[crossed] = np.nan
    return values


def table_matrix_draft(table: Table, kind: str, options: Options) -> Draft:
    """Return the draft of a matrix, with or without labels."""
    has_names = any(table.names)
    first = table.columns[0]
    has_labels = not is_numeric(first) or (
        has_names
        and (not table.names[0] or len(table.names) == len(table) + 1 or kind == "incidence")
    )
    values = _values(table, int(has_labels), options)
    length, width = values.shape
    two_mode = kind == "incidence" or options.two_mode or (length != width and not has_names)
    row_names = text_list(first) if has_labels else None
    column_names = table.names[int(has_labels) :] if has_names else None
    if row_names is not None:
        index = index_declared([name or None for name in row_names], table.place)
    if column_names is not None:
        index_declared([name or None for name in column_names], lambda _: "the header")
    if not two_mode:
        if length != width:
            raise ValueError(
                f"{table.place(length - 1)}: the matrix ends with {length:,} rows for {width:,} "
                "columns; it may be cut off, or need format='incidence'"
            )
        if row_names is not None and column_names is not None:
            folded = {_folded(name): name for name in row_names}
            if len(folded) == length:
                column_names = [folded.get(_folded(name), name) for name in column_names]
                index_declared(column_names, lambda _: "the header")
            if stray := [name for name in column_names if name not in index]:
                raise ValueError(
                    f"the column {shown(stray[0])} has no row; for a matrix between two kinds of "
                    "node give format='incidence'"
                )
            values = values[:, np.argsort(find_declared(index, column_names, table.place))]
        row_names = row_names or column_names

    def ids(names: list[str] | None, count: int) -> Array:
        if names is None:
            return label_array(np.arange(count))
        return object_array(names) if table.typed and isinstance(first, Texts) else ids_of(names)

    columns = ids(column_names, width) if two_mode else None
    draft = matrix_draft(values, ids(row_names, length), columns, table.place)
    draft.notes = table.notes
    return draft


def table_draft(table: Table, options: Options) -> Draft:
    """Return the draft of a table of edges or of a matrix."""
    kind = matrix_kind(table, options)
    return table_matrix_draft(table, kind, options) if kind else edge_draft(table, options)
