"""A table with one row an edge: which columns are the ends, and what the others are."""

import dataclasses

import numpy as np

from tiekit.base.types import Array, Nodes
from tiekit.graph.arrays import are_exact_integers
from tiekit.graph.labels import is_missing, number_ids
from tiekit.graph.rows import WEIGHT
from tiekit.io import headers
from tiekit.io.columns import (
    Column,
    as_texts,
    id_array,
    missing,
    number_ends,
    text_list,
    typed,
    unused_name,
)
from tiekit.io.dates import CLOCK
from tiekit.io.draft import Direction, Draft
from tiekit.io.numerals import is_number
from tiekit.io.options import Options, listed, position_of, shown
from tiekit.io.roles import holds_dates, holds_unix_times
from tiekit.io.table import Table
from tiekit.io.texts import Texts

#: What people type between two names, and whether it means an arc.
_CONNECTORS = {"->": True, "-->": True, "=>": True, "→": True, "-": False, "--": False, "–": False}
SAMPLE = 200


def sample_of(column: Column) -> list[str]:
    """Return the first cells of a column as text."""
    first = column.take(slice(SAMPLE)) if isinstance(column, Texts) else as_texts(column[:SAMPLE])
    return first.tolist()


def is_numeric(column: Column) -> bool:
    """Return whether most of the first cells that are filled are numbers."""
    if not isinstance(column, Texts) and column.dtype != object:
        return column.dtype.kind in "biuf"
    cells = list(filter(None, sample_of(column)[:30]))
    return 2 * sum(map(is_number, cells)) >= len(cells)


def column_names(table: Table) -> list[str]:
    """Return a distinct name for each column."""
    names: dict[str, None] = {}
    for i, name in enumerate(table.names):
        own = name or f"column_{i}"
        names[unused_name(f"{own}_{i}", names) if own in names else own] = None
    return list(names)


def kept_column(table: Table, i: int) -> Column | None:
    """Return a column as a draft holds it; None for one with no name and nothing to say."""
    column = table.columns[i]
    if isinstance(column, Texts) and not table.names[i] and (column.begins == column.ends).all():
        return None if len(column) else column
    if table.typed and isinstance(column, Texts):
        values = column.objects()
        values[column.begins == column.ends] = None
        return values
    return column


def edge_draft(table: Table, options: Options) -> Draft:
    """Return the draft of an edge table."""
    if len(table.columns) < 2:
        raise ValueError("an edge needs two columns, and there is only one; give separator=")
    asked, has_arrows = {}, False
    if options.names_columns:
        asked = _asked_columns(table, options)
    else:
        table, has_arrows = _without_connector(table)
    source, target, directed = _find_ends(table, asked)
    ids, ends = _number(table, source, target)
    draft = Draft(
        ids,
        ends,
        Direction.DIRECTED if directed or has_arrows else Direction.UNKNOWN,
        default_weight=None,
        decimal=table.decimal,
        end_names=(table.names[source], table.names[target]),
        text_ids=table.typed and ids.dtype == object,
        place=table.place,
        notes=table.notes,
    )
    if len(table.columns) > 2:
        _add_columns(draft, table, asked, (source, target))
    return draft


def _asked_columns(table: Table, options: Options) -> dict[str, int]:
    """Return the position of each column that the user has given a role."""
    asked = {
        role: position_of(role, wanted, table.names if any(table.names) else column_names(table))
        for role in ("source", "target", "weight", "time")
        if (wanted := getattr(options, role)) is not None
    }
    if len(set(asked.values())) < len(asked):
        raise ValueError(f"two of {', '.join(f'{role}=' for role in asked)} name the same column")
    return asked


def _add_columns(draft: Draft, table: Table, asked: dict[str, int], ends: tuple[int, int]) -> None:
    """Give a draft the columns beside the ends, and settle which are the weight and the time."""
    names = column_names(table)
    for i in (i for i in range(len(names)) if i not in ends):
        column = kept_column(table, i)
        if column is not None and (
            i in asked.values() or not (is_row_number(table, i) or _take_direction(draft, table, i))
        ):
            draft.edge_columns[names[i]] = column
    draft.weight, draft.time = (names[asked[r]] if r in asked else None for r in ("weight", "time"))
    # Such names as 0, 1 and 2 say nothing.
    untold = not (draft.weight or draft.time) and all(not n or n.isdecimal() for n in table.names)
    if untold and len(draft.edge_columns) == 1:
        _settle_third(draft, names.index(next(iter(draft.edge_columns))))
    elif untold and draft.edge_columns:
        draft.notes.append("the unnamed columns are neither weight nor time; see weight= and time=")
    elif draft.time is None:
        _find_time(draft)
    if draft.weight is None and WEIGHT not in draft.edge_columns:
        draft.weight = next(
            (n for n in draft.edge_columns if headers.key(n) in (WEIGHT, "weights")), None
        )


def is_row_number(table: Table, i: int) -> bool:
    """Return whether a column is the unnamed index that pandas and R write first."""
    name = table.names[i]
    if not (name.startswith("Unnamed: 0") or (i == 0 and not name and all(table.names[1:3]))):
        return False
    values = typed(table.columns[i])
    return values.dtype.kind == "i" and bool((np.diff(values) == 1).all())


def _without_connector(table: Table) -> tuple[Table, bool]:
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


def _find_ends(table: Table, asked: dict[str, int]) -> tuple[int, int, bool]:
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


def _number(table: Table, source: int, target: int) -> tuple[Array, Nodes]:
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


def _take_direction(draft: Draft, table: Table, i: int) -> bool:
    """Read a column of "Directed" and "Undirected", if this is one."""
    if headers.key(table.names[i]) not in map(headers.key, headers.DIRECTION_NAMES):
        return False
    distinct, codes = as_texts(table.columns[i]).distinct()
    kinds = np.array([text.lower() for text in distinct.tolist()], dtype=object)
    known = np.isin(kinds, ("directed", "undirected", "mutual"))
    if not known.any():
        return not len(kinds)
    if not known.all():
        row = int((codes == known.argmin()).argmax())
        raise ValueError(
            f"{table.place(row)}: {table.names[i]} is {shown(distinct.item(codes[row]))}, "
            "not Directed or Undirected"
        )
    draft.declare_arcs((kinds == "directed")[codes])
    return True


def _settle_third(draft: Draft, position: int) -> None:
    """Take the one unnamed column beside the ends as the weight or the time."""
    ((name, column),) = draft.edge_columns.items()
    if holds_dates(column):
        draft.time = name
    elif is_numeric(column):
        if holds_unix_times(typed(column)):
            raise ValueError(
                f"{draft.place(0)}: numbers such as {sample_of(column)[0]} in an unnamed column "
                f"may be Unix times or weights; give time={position} or weight={position}"
            )
        draft.weight = name


def _convert_serial_dates(draft: Draft, name: str) -> None:
    """Read the numbers that a spreadsheet keeps for the days from 1954 to 2091."""
    column = draft.edge_columns[name]
    days = typed(column, draft.decimal) if is_numeric(column) and len(column) else np.zeros(1)
    if days.dtype.kind in "iuf" and 20_000 <= days.min() <= days.max() < 70_000:
        seconds = np.rint(days * 86_400.0).astype("m8[s]")
        draft.edge_columns[name] = np.datetime64("1899-12-30", "us") + seconds
        draft.notes.append(f"{name!r} is read as a spreadsheet's day numbers")


def _find_time(draft: Draft) -> None:
    columns = draft.edge_columns
    named = {headers.key(name): name for name in reversed(columns) if name != draft.weight}
    found = [named[key] for key in headers.TIME_NAMES if key in named]
    has_both = "date" in named and "time" in named and holds_dates(columns[named["date"]])
    if has_both and all(map(CLOCK.fullmatch, sample_of(columns[named["time"]]))):
        days, clocks = (text_list(columns[named[key]]) for key in ("date", "time"))
        columns[named["time"]] = Texts.of([f"{d} {c}" for d, c in zip(days, clocks, strict=True)])
        del columns[named["date"]]
    for name in found:
        if headers.key(name).startswith("date") and name in columns:
            _convert_serial_dates(draft, name)
        column = columns.get(name)
        if column is None:
            continue
        if (
            headers.key(name) in ("time", "timestamp")
            or holds_dates(column)
            or holds_unix_times(typed(column))
        ):
            draft.time = name
            return
