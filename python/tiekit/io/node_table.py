"""Joining a table with one row a node to a graph."""

import dataclasses
import os
from collections.abc import Container
from typing import NamedTuple

import numpy as np

from tiekit.base.result import counted
from tiekit.base.types import Array, Nodes
from tiekit.graph.labels import label_array
from tiekit.io import catalogue, headers, sides
from tiekit.io.columns import as_texts, id_array, scatter, typed
from tiekit.io.draft import Draft, index_declared
from tiekit.io.formats import excel, text_table
from tiekit.io.options import Options, listed, naming, shown
from tiekit.io.source import as_utf8, load, name_of
from tiekit.io.table import Table, column_names, is_row_number, kept_column, read_table
from tiekit.io.texts import Texts


class _Ids(Container[str]):
    """A draft's ids, compared as text."""

    def __init__(self, ids: Array) -> None:
        self.texts = as_texts(ids)

    def find(self, names: Texts) -> Nodes:
        """Return each name's node, or -1."""
        n = len(self.texts)
        distinct, codes = Texts.joined([self.texts, names]).distinct()
        node = np.full(len(distinct), -1, dtype=np.int32)
        node[codes[:n]] = np.arange(n)
        return node[codes[n:]]

    def __contains__(self, name: object) -> bool:
        return bool(self.find(Texts.of([str(name)]))[0] >= 0)


class _Keys(NamedTuple):
    """A column that may hold the ids: each row's name and node, and how well they fit."""

    column: int
    names: Texts
    found: Nodes
    matches: int
    repeats: int


def join_nodes(draft: Draft, options: Options) -> None:
    """Add the columns of ``options.nodes`` to a draft, and the nodes that only it has."""
    nodes = options.nodes
    known = _Ids(draft.ids)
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


def _keys(table: Table, i: int, known: _Ids, draft: Draft) -> _Keys:
    column = table.columns[i]
    if not isinstance(column, Texts) and column.dtype.kind == "f" and (column % 1 == 0).all():
        column = column.astype(np.int64)
    names, codes = as_texts(column).distinct()
    found = known.find(names)
    matched = found >= 0
    if draft.side is not None:
        matched |= known.find(Texts.of([f"0:{name}" for name in names.tolist()])) >= 0
    return _Keys(i, names.take(codes), found[codes], int(matched.sum()), len(codes) - len(names))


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


def _key_column(table: Table, known: _Ids, draft: Draft) -> _Keys:
    """Return the column that names the most nodes, of those that may hold the ids."""
    keys = [headers.key(name) for name in table.names]
    wanted = [*map(headers.key, draft.end_names or ()), *headers.NODE_ID_NAMES]
    options = [keys.index(name) for name in wanted if name and name in keys]
    options += [i for i in range(min(len(keys), 2)) if i == 0 or not keys[0]][::-1]
    candidates = (_keys(table, i, known, draft) for i in dict.fromkeys(options))
    best = max(candidates, key=lambda keys: keys.matches - keys.repeats)
    if len(draft.ids) and len(table) and not best.matches:
        own, others = (listed(ids.take(slice(3)).tolist()) for ids in (best.names, known.texts))
        raise ValueError(
            f"its ids ({own}) match none in the edges ({others}); name the column of ids 'id'"
        )
    return best


def _by_side(keys: _Keys, side: Array, known: _Ids, known_side: Array) -> Texts:
    """Return the names, after their side and a colon where the other side has them too."""
    names = keys.names.array()
    prefixed = np.array(["0:", "1:"], dtype=object)[side] + names
    clashes = known.find(as_texts(prefixed)) >= 0
    met = keys.found >= 0
    clashes[met] |= known_side[keys.found[met]] != side[met]
    return as_texts(np.where(clashes, prefixed, names))


def _join(draft: Draft, table: Table, known: _Ids, options: Options) -> None:
    key, names, found, _, repeats = keys = _key_column(table, known, draft)
    side, side_column = (None, None) if draft.side is None else _table_sides(draft, table, key)
    if side is not None and draft.side is not None:
        names = _by_side(keys, side, known, draft.side)
        found = known.find(names)
    if repeats or side is not None or (names.begins == names.ends).any():
        index_declared([name or None for name in names.tolist()], table.place)
    new = np.flatnonzero(found < 0)
    if draft.side is not None and side is None and len(new):
        raise ValueError(
            f"{table.place(int(new[0]))}: the side of the node {shown(names.item(new[0]))} is "
            "unclear; give the table a column 'side' of 0 and 1"
        )
    # The table's nodes come first, in its order.
    position = np.full(len(draft.ids), -1, dtype=np.int32)
    position[found[found >= 0]] = np.flatnonzero(found >= 0)
    unlisted = np.flatnonzero(position < 0)
    n = len(names) + len(unlisted)
    position[unlisted] = np.arange(len(names), n)
    if draft.ids.dtype != object or not len(draft.ids):
        ids = id_array(Texts.joined([names, known.texts.take(unlisted)]))
    else:
        ids = np.empty(n, dtype=object)
        ids[position], ids[new] = draft.ids, names.take(new).array()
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
