"""Tables of deliveries, read into a message log."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np

from tiekit.base import sorting
from tiekit.base.result import brief, counted
from tiekit.base.spans import spanned
from tiekit.base.types import Array, Label, Labels, Nodes
from tiekit.extract.letters import address_list
from tiekit.extract.log import TYPES, AddressBook, MessageLog, strongest_deliveries
from tiekit.extract.records import Records, read_records
from tiekit.graph.labels import is_missing, label_array, number_ids, object_array


def message_log(
    table: Any,
    *,
    time: str | int | None = None,
    sender: str | int | None = None,
    recipient: str | int | None = None,
    type: str | int | None = None,
    id: str | int | None = None,
    text: str | int | None = None,
    aliases: Mapping[Any, Label] | None = None,
    people: Labels = None,
    start: Any = None,
    end: Any = None,
    **reading: Any,
) -> MessageLog:
    """Clean a table with one row for each message and recipient.

    Addresses are trimmed and put in lower case. A message is the rows that share an id or, without
    ids, a time and a sender. Each recipient counts once, by the strongest type: to, then cc, then
    bcc. Rows to nobody or to their own sender are left out; ``log.notes`` counts all of this.

    Parameters
    ----------
    table : path, data frame, dict of columns or list of rows
        Plain rows are (time, sender, recipient), and then perhaps the type and the id.
    time, sender, recipient : str or int, optional
        The columns, where their names do not tell. A cell may list several addresses, as a To
        header does, and columns named cc and bcc are read too.
    type, id, text : str or int, optional
        The same, for the columns that a table may lack. A column named just id may number the
        rows, so it is used only if you name it. A missing type means "to".
    aliases : dict, optional
        The person behind each address that has another label.
    people : list, optional
        Further people, who may have no mail.
    start, end : time, optional
        Keep the messages from `start` up to but not including `end`.
    **reading
        For a table: encoding, separator, decimal, dayfirst, header or part, as for
        :func:`tiekit.read`.

    Returns
    -------
    MessageLog
        The messages in order of time.

    Examples
    --------
    >>> rows = [("2024-05-01", "Ana", "bo", "to"), ("2024-05-01", "ana ", "BO", "cc")]
    >>> tk.extract.message_log(rows)
    MessageLog(1 message, deliveries: 1, people: 2; 1 repeated row merged)
    """
    records = read_records(
        table,
        {"time": time, "sender": sender, "recipient": recipient},
        {"type": type, "id": id, "text": text, "cc": None, "bcc": None},
        reading,
    )
    times = records.times("time")
    labels, sender_at, row, recipient_at, kind = _deliveries(records, AddressBook(aliases), people)
    unaddressed = len(records) - np.count_nonzero(np.bincount(row))
    message, first = _messages(records, times, sender_at)
    onward = recipient_at != sender_at[row]
    row = row[onward]
    message_at, recipient_at, type_at = strongest_deliveries(
        message[row], recipient_at[onward], kind[onward], len(labels)
    )
    blank = np.full(len(first), "", dtype=object)
    log = MessageLog(
        people=labels,
        names=object_array([()] * len(labels)),
        ids=records.values("id")[first] if "id" in records else blank,
        times=times[first],
        sender_at=sender_at[first],
        subjects=blank,
        texts=records.values("text")[first] if "text" in records else blank,
        message_at=message_at,
        recipient_at=recipient_at,
        type_at=type_at,
    )
    delivered = log.select(log.num_recipients > 0)
    kept = delivered.between(start, end)
    losses = [
        (len(row) - log.num_deliveries, "repeated row", "merged"),
        (int(unaddressed), "row", "without a recipient left out"),
        (int((~onward).sum()), "row", "from a sender to themselves left out"),
        (len(delivered) - len(kept), "message", "outside the time range left out"),
    ]
    notes = tuple(f"{counted(count, noun)} {fate}" for count, noun, fate in losses if count)
    return dataclasses.replace(kept, notes=notes)


def _types(records: Records) -> Array:
    if "type" not in records:
        return np.zeros(len(records), dtype=np.int8)
    spellings, at = records.distinct("type")
    kinds = []
    for place, spelling in enumerate(spellings.tolist()):
        word = "" if is_missing(spelling) else str(spelling).strip().lower()
        if word and word not in TYPES:
            raise ValueError(
                f"{records.where((at == place).argmax())} has the type {brief(spelling)}, "
                "which is not to, cc or bcc"
            )
        kinds.append(TYPES.index(word or "to"))
    return np.array(kinds, dtype=np.int8)[at]


def _deliveries(
    records: Records, book: AddressBook, further: Labels
) -> tuple[Array, Nodes, Array, Nodes, Array]:
    """Return the labels, each row's sender, and the row, person and type of each addressee."""
    copies = [kind for kind in TYPES[1:] if kind in records]
    cells, cell_at = records.ids("sender", "recipient", *copies)
    listed, sizes = _people_in(cells, book)
    if (wrong := sizes[cell_at[:, 0]] != 1).any():
        raise ValueError(f"{records.where(wrong.argmax())} needs one sender")
    more = [] if further is None else [book.person(person) for person in further]
    labels, person_at = number_ids(label_array(listed + more))
    offsets, addressed = np.cumsum(sizes) - sizes, cell_at[:, 1:].ravel()
    repeats = sizes[addressed]
    cell = np.repeat(np.arange(len(addressed)), repeats)
    place = spanned(offsets[addressed], repeats)
    kinds = np.column_stack(
        [_types(records), *(np.full(len(records), TYPES.index(c)) for c in copies)]
    )
    row = cell // (1 + len(copies))
    return labels, person_at[offsets[cell_at[:, 0]]], row, person_at[place], kinds.ravel()[cell]


def _people_in(cells: Array, book: AddressBook) -> tuple[list[Label], Array]:
    """Return the people of all the cells, end to end, and how many each cell has."""
    if cells.dtype != object and not book:
        return cells.tolist(), np.ones(len(cells), dtype=np.int64)
    people: list[Label] = []
    ends = [0]
    for cell in cells.tolist():
        people += map(book.person, _addresses(cell, book))
        ends.append(len(people))
    return people, np.diff(ends)


def _addresses(cell: Label, book: AddressBook) -> list[Label]:
    if isinstance(cell, tuple):
        return [address for item in cell for address in _addresses(item, book)]
    if not isinstance(cell, str):
        return [] if is_missing(cell) else [cell]
    if "@" in cell and cell not in book:
        return [contact.address for contact in address_list(cell)]
    return [cell] if cell in book else [name for name in cell.split(";") if name.strip()]


def _messages(records: Records, times: Array, sender_at: Nodes) -> tuple[Array, Array]:
    """Return each row's message, numbered in order of time, and each message's first row."""
    order = sorting.lexsort(sender_at, times)
    changes = (times[order][1:] != times[order][:-1]) | (np.diff(sender_at[order]) != 0)
    key = np.zeros(len(order), dtype=np.int64)
    key[order[1:]] = np.cumsum(changes)
    if "id" in records:
        ids, id_at = records.distinct("id")
        absent = np.array([is_missing(value) or value == "" for value in ids.tolist()], dtype=bool)
        key = np.where(absent[id_at], key + len(ids), id_at)
    _, first, message = sorting.unique(key[order], return_index=True, return_inverse=True)
    rank = np.argsort(np.argsort(first))
    of_row = np.empty(len(order), dtype=np.int64)
    of_row[order] = rank[message]
    first = order[np.sort(first)]
    if (clash := sender_at != sender_at[first][of_row]).any():
        raise ValueError(f"{records.where(clash.argmax())} gives its message id a second sender")
    return of_row, first
