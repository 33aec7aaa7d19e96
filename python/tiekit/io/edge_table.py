"""A table with one row an edge: its draft, and what the columns beside the ends are."""

import numpy as np

from tiekit.graph.rows import WEIGHT
from tiekit.io import headers
from tiekit.io.columns import as_texts, is_numeric, sample_of, text_list, typed
from tiekit.io.dates import CLOCK
from tiekit.io.draft import Direction, Draft
from tiekit.io.end_columns import find_ends, numbered_ends, without_connector
from tiekit.io.options import Options, position_of, shown
from tiekit.io.roles import holds_dates, holds_unix_times
from tiekit.io.table import Table, column_names, is_row_number, kept_column
from tiekit.io.texts import Texts


def edge_draft(table: Table, options: Options) -> Draft:
    """Return the draft of an edge table."""
    if len(table.columns) < 2:
        raise ValueError("an edge needs two columns, and there is only one; give separator=")
    asked, has_arrows = {}, False
    if options.names_columns:
        asked = _asked_columns(table, options)
    else:
        table, has_arrows = without_connector(table)
    source, target, directed = find_ends(table, asked)
    ids, ends = numbered_ends(table, source, target)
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
