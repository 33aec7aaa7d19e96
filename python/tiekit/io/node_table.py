"""Joining a table with one row a node to a graph."""

import dataclasses
import os
from collections.abc import Container

import numpy as np

from tiekit.base.result import counted
from tiekit.base.types import Array
from tiekit.graph.labels import label_array, object_array
from tiekit.io import catalogue, headers, sides
from tiekit.io.columns import Column, as_texts, id_array, scatter, text_list, typed
from tiekit.io.draft import Draft, index_declared
from tiekit.io.edge_table import column_names, is_row_number, kept_column
from tiekit.io.formats import excel, text_table
from tiekit.io.options import Options, listed, naming, shown
from tiekit.io.source import as_utf8, load, name_of
from tiekit.io.table import Table, read_table
from tiekit.io.texts import Texts


def join_nodes(draft: Draft, options: Options) -> None:
    """Add the columns of ``options.nodes`` to a draft, and the nodes that only it has."""
    nodes = options.nodes
    known = {name: i for i, name in enumerate(text_list(draft.ids))}
    is_file = isinstance(nodes, str | bytes | os.PathLike) or hasattr(type(nodes), "read")
    own_name, read_own = draft.node_table or ("the node table", None)
    with naming(name_of(nodes) if is_file else own_name):
        if is_file:
            footer = None if options.footer else options.footer
            own = Options(encoding=options.encoding, decimal=options.decimal, footer=footer)
            table = read_any_table(nodes, own, known)
        elif nodes is None and read_own:
            table = read_own(known)
        else:
            from tiekit.io.frames import frame_table

            table = frame_table(nodes, keep_index=True)
        _join(draft, table, known, options)


def read_any_table(path: object, options: Options, known: Container[str]) -> Table:
    """Return a table that is not of edges, from a file of any format."""
    data, name, own = load(path, options)
    module = catalogue.format_to_read(name, data, own).module
    if module == "parquet":
        from tiekit.io.formats import parquet

        return parquet.read_table(data)[0]
    if module == "excel":
        return excel.node_table(data, own, known)
    usual = text_table.usual_separator(name, own)
    return read_table(as_utf8(data, own.encoding), own, usual, known)[0]


def _keys(column: Column) -> list[str]:
    if not isinstance(column, Texts) and column.dtype.kind == "f" and (column % 1 == 0).all():
        column = column.astype(np.int64)
    return text_list(column)


def _table_sides(draft: Draft, table: Table, key: int) -> tuple[Array | None, int | None]:
    """Return each row's side in a two-mode graph, if the table tells, and the column that does."""
    for i, name in enumerate(table.names):
        if (
            name.lower() in sides.SIDE_NAMES[:2]
            and (side := sides.two_values(table.columns[i])) is not None
        ):
            return side, i
    ends = [headers.key(name) for name in draft.end_names or ()]
    if table.names[key] and headers.key(table.names[key]) in ends:
        return np.full(len(table), ends.index(headers.key(table.names[key]))), None
    return None, None


def _key_column(table: Table, known: dict[str, int], draft: Draft) -> int:
    """Return the column that names the most nodes, of those that may hold the ids."""
    keys = [headers.key(name) for name in table.names]
    wanted = [*map(headers.key, draft.end_names or ()), *headers.NODE_ID_NAMES]
    options = [keys.index(name) for name in wanted if name and name in keys]
    options += [i for i in range(min(len(keys), 2)) if i == 0 or not keys[0]][::-1]

    def matches(i: int) -> int:
        names = set(_keys(table.columns[i]))
        return sum(n in known or f"0:{n}" in known for n in names) - (len(table) - len(names))

    best = max(dict.fromkeys(options), key=matches)
    if (
        known
        and len(table)
        and not any(n in known or f"0:{n}" in known for n in _keys(table.columns[best]))
    ):
        raise ValueError(
            f"its ids ({listed(_keys(table.columns[best])[:3])}) match none in the edges "
            f"({listed(list(known)[:3])}); name the column of ids 'id'"
        )
    return best


def _join(draft: Draft, table: Table, known: dict[str, int], options: Options) -> None:
    key = _key_column(table, known, draft)
    names = _keys(table.columns[key])
    side, side_column = (None, None) if draft.side is None else _table_sides(draft, table, key)
    if side is not None:
        names = [
            own
            if (own := f"{s}:{n}") in known
            or (n in known and draft.side is not None and draft.side[known[n]] != s)
            else n
            for n, s in zip(names, side.tolist(), strict=True)
        ]
    index_declared([name or None for name in names], table.place)
    found = np.array([known.get(name, -1) for name in names], dtype=np.int64)
    new = np.flatnonzero(found < 0)
    if draft.side is not None and side is None and len(new):
        raise ValueError(
            f"{table.place(int(new[0]))}: the side of the node {shown(names[new[0]])} is unclear; "
            "give the table a column 'side' of 0 and 1"
        )
    # The table's nodes come first, in its order.
    unlisted = np.setdiff1d(np.arange(len(known)), found)
    n = len(names) + len(unlisted)
    position = np.empty(len(known), dtype=np.int32)
    position[found[found >= 0]] = np.flatnonzero(found >= 0)
    position[unlisted] = np.arange(len(names), n)
    ids = np.empty(n, dtype=object)
    ids[position] = draft.ids
    ids[new] = object_array([names[i] for i in new.tolist()])
    texts = as_texts(ids)
    if draft.ids.dtype != object or not len(draft.ids):
        ids = id_array(texts)
    draft.ids, draft.ends = label_array(ids), position[draft.ends]
    if draft.side is not None:
        old, draft.side = draft.side, np.zeros(n, dtype=np.int64)
        draft.side[new] = 0 if side is None else side[new]
        draft.side[position] = old
    columns = {name: scatter(typed(c), position, n) for name, c in draft.node_columns.items()}
    draft.node_columns = dict(columns)
    for i, name in enumerate(column_names(table)):
        column = kept_column(table, i)
        if i in (key, side_column) or column is None or is_row_number(table, i):
            continue
        if name.lower() in ("label", "name") and isinstance(column, Texts):
            column = kept_column(dataclasses.replace(table, typed=True), i)
        assert column is not None
        values = typed(column, options.decimal or table.decimal)
        draft.node_columns[name] = scatter(values, np.arange(len(names)), n)
    draft.may_relabel = draft.may_relabel and table.names[key].lower() != "label"
    if len(unlisted):
        draft.notes.append(f"{counted(len(unlisted), 'node')} not in the node table")
