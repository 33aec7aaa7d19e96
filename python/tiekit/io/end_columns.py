"""Which columns of a table are an edge's two ends, and the ids in them."""

import dataclasses

import numpy as np

from tiekit.base.types import Array, Nodes
from tiekit.graph.arrays import are_exact_integers
from tiekit.graph.labels import is_missing, number_ids
from tiekit.io import headers
from tiekit.io.columns import (
    Column,
    as_texts,
    id_array,
    is_numeric,
    missing,
    number_ends,
    sample_of,
    typed,
)
from tiekit.io.numerals import is_number
from tiekit.io.options import listed, shown
from tiekit.io.roles import holds_dates, holds_unix_times
from tiekit.io.table import Table, column_names, is_row_number, kept_column
from tiekit.io.texts import Texts

#: What people type between two names, and whether it means an arc.
_CONNECTORS = {"->": True, "-->": True, "=>": True, "→": True, "-": False, "--": False, "–": False}


def without_connector(table: Table) -> tuple[Table, bool]:
    """Return a table of such rows as "Ann -> Bo" without the arrows, and whether they are arcs."""
    middle = table.columns[1]
    if len(table.columns) < 3 or any(table.names) or not isinstance(middle, Texts):
        return table, False
    if not len(middle) or middle.item(0) not in _CONNECTORS:
        return table, False
    distinct, codes = middle.distinct()
    if len(distinct) > 1:
        raise ValueError(
            f"{table.place(int((codes == 1).argmax()))}: {shown(distinct.item(1))} stands between "
            f"the ends, where the rows above have {shown(middle.item(0))}"
        )
    columns = [table.columns[0], *table.columns[2:]]
    bare = dataclasses.replace(table, names=table.names[1:], columns=columns)
    return bare, _CONNECTORS[middle.item(0)]


def find_ends(table: Table, asked: dict[str, int]) -> tuple[int, int, bool]:
    """Return the positions of the source and the target, and whether their names mean arcs."""
    if table.names == ["", ""] and not asked:
        return 0, 1, False
    source, target = asked.get("source"), asked.get("target")
    values = {asked.get("weight"), asked.get("time")}
    names = ["" if i in values else name for i, name in enumerate(table.names)]
    if source is not None and target is not None:
        pair = headers.named_ends([names[source], names[target]])
        return source, target, any(ends.directed for ends in pair)
    named = headers.named_ends(names)
    named = [e for e in named if source in (None, e.source) and target in (None, e.target)]
    if len(named) == 1 and (named[0].sure or not _follows_a_name(table, named[0])):
        return named[0][:3]
    free = [i for i in range(len(names)) if i not in asked.values()]
    wanted = (source is None) + (target is None)
    if len(free) > wanted:
        free = [
            i for i in free if not is_row_number(table, i) and kept_column(table, i) is not None
        ]
    if len(free) > wanted and not named:
        free = _likely_ends(table, free, wanted)
    if len(free) != wanted:
        raise ValueError(
            f"it is unclear which columns are an edge's two ends ({listed(column_names(table))}); "
            "give source= and target=, by name or position, or format='incidence' for a matrix"
        )
    source = free[0] if source is None else source
    return source, free[-1] if target is None else target, False


def _follows_a_name(table: Table, ends: headers.Ends) -> bool:
    """Return whether the columns are such as "Friend 1" and "Friend 2", after a person's own."""
    first = table.columns[0]
    if ends.source != 1 or is_numeric(first):
        return False
    return not set(sample_of(first)).isdisjoint(sample_of(table.columns[1]))


def _likely_ends(table: Table, free: list[int], wanted: int) -> list[int]:
    """Return the columns that can be ends, leaving more than `wanted` if it is unclear."""
    columns = table.columns
    if any(table.names[i] for i in free[:2]):
        # A data frame's index has no name, and has gaps once rows are filtered.
        if free[0] == 0 and not table.names[0] and is_numeric(columns[0]):
            free = free[1:]
        free = [i for i in free if headers.key(table.names[i]) not in headers.VALUE_NAMES]
    if len(free) <= wanted:
        return free
    free = [i for i in free if not holds_dates(columns[i])]
    lead, rest = free[:wanted], free[wanted:]
    if len(lead) < 2 or not rest:
        return free if any(table.names) else lead
    numeric = {i: is_numeric(columns[i]) for i in free[:20]}
    if not any(numeric[i] for i in lead) and all(numeric.get(i, True) for i in rest):
        return lead
    first, second, third = (sample_of(columns[i]) for i in free[:3])
    shared = bool(set(first) & set(second))
    if any(table.names[i] for i in lead):
        stems = {headers.key(table.names[i])[:-1] for i in lead}
        return lead if len(stems) == 1 or (shared and not numeric[lead[0]]) else free
    if shared:
        return lead
    # Such rows as "time u v" and "u relation v" must not be read by their first two cells.
    stamps = [holds_unix_times(typed(Texts.of(cells))) for cells in (first, second, third)]
    elsewhere = not numeric[rest[0]] and bool(set(third) & {*first, *second})
    text_around = not numeric[rest[0]] and numeric[lead[0]] != numeric[lead[1]]
    return free if (stamps[0] and not any(stamps[1:])) or elsewhere or text_around else lead


def _id_column(table: Table, i: int) -> Column:
    column = table.columns[i]
    if isinstance(column, Texts) or column.dtype.kind in "iuO":
        return column
    if (absent := missing(column)).any():
        raise ValueError(f"{table.place(int(absent.argmax()))}: an edge has a missing end")
    if column.dtype.kind != "f":
        return as_texts(column)
    exact = are_exact_integers(column)
    if not exact.all():
        row = int(exact.argmin())
        raise ValueError(
            f"{table.place(row)}: the id {shown(column[row])} is neither a whole number that a "
            "float holds exactly nor text"
        )
    return column.astype(np.int64)


def numbered_ends(table: Table, source: int, target: int) -> tuple[Array, Nodes]:
    """Return the distinct ids in two columns, and each row's two positions."""
    pairs = table.pairs if (source, target) == (0, 1) else None
    if isinstance(pairs, np.ndarray):
        return number_ids(pairs)
    sources, targets = _id_column(table, source), _id_column(table, target)
    if isinstance(sources, Texts) and isinstance(targets, Texts):
        distinct, codes = sources.distinct(targets) if pairs is None else pairs.distinct()
        ids, ends = distinct.array() if table.typed else id_array(distinct), codes.reshape(-1, 2)
        absent = distinct.begins == distinct.ends
        if table.has_header and table.names[source].encode() in distinct.data.tobytes():
            _refuse_repeated_header(table, (source, target), ids.tolist(), ends)
    else:
        ids, ends = number_ends(sources, targets, text=table.typed)
        labels = ids.tolist() if ids.dtype == object else []
        absent = np.array([is_missing(label) or label == "" for label in labels], dtype=bool)
    if absent.any():
        raise ValueError(
            f"{table.place(int(absent[ends].argmax()) // 2)}: an edge has a missing end"
        )
    if ids.dtype == object and not table.typed and len(ids) and all(map(is_number, ids)):
        table.notes.append("the ids are text, as not all are plain integers")
    return ids, ends


def _refuse_repeated_header(
    table: Table, columns: tuple[int, int], labels: list[object], ends: Nodes
) -> None:
    if all(table.names[i] in labels for i in columns):
        header = [labels.index(table.names[i]) for i in columns]
        for row in np.flatnonzero((ends == header).all(axis=1))[:1].tolist():
            if [as_texts(column).item(row) for column in table.columns] == table.names:
                raise ValueError(f"{table.place(row)}: the header is repeated; remove this row")
