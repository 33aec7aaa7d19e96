"""The message log: who wrote to whom and when, cleaned once for every e-mail tool."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np

from tiekit.base.result import TableResult, brief, counted
from tiekit.base.spans import spanned
from tiekit.base.types import Array, Ints, Label, Mask, Nodes
from tiekit.graph import Graph
from tiekit.graph.labels import object_array
from tiekit.graph.rows import TIME, Rows
from tiekit.graph.times import moment

#: The kinds of delivery, strongest first.
TYPES = ("to", "cc", "bcc")
BCC = TYPES.index("bcc")


class MessageLog(TableResult):
    """Messages, and their deliveries: one for each recipient other than the sender.

    ``len()`` counts the messages. As a table it has one row a delivery.

    Attributes
    ----------
    people : numpy.ndarray
        Everyone's label: the nodes of every network made from this log.
    names : numpy.ndarray
        For each person, the names they went by, commonest first.
    ids, times, senders, subjects, texts : numpy.ndarray
        One value a message. Dates are in UTC, and what the source lacks is empty.
    sender_at : numpy.ndarray
        Each message's sender, as a position in `people`.
    message_at, recipient_at, type_at : numpy.ndarray
        For each delivery, in order of message: its message, its recipient's position, and 0, 1 or
        2 for to, cc or bcc.
    notes : tuple of str
        What was merged or left out.
    skipped : tuple of str
        Each message that ``on_error="skip"`` left out, and why.
    """

    people: Array
    names: Array
    ids: Array
    times: Array
    sender_at: Nodes
    subjects: Array
    texts: Array
    message_at: Ints
    recipient_at: Nodes
    type_at: Array
    notes: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()

    @property
    def senders(self) -> Array:
        """Each message's sender."""
        return self.people[self.sender_at]

    @property
    def documents(self) -> list[Any]:
        """Each message's subject and text together."""
        both = zip(self.subjects.tolist(), self.texts.tolist(), strict=True)
        return [f"{subject}\n{text}" if subject else text for subject, text in both]

    @property
    def num_deliveries(self) -> int:
        """The number of (message, recipient) pairs."""
        return len(self.message_at)

    @property
    def num_recipients(self) -> Ints:
        """Each message's number of recipients."""
        return np.bincount(self.message_at, minlength=len(self))

    @property
    def ends(self) -> Nodes:
        """Each delivery's sender and recipient, as positions in `people`."""
        return np.column_stack([self.sender_at[self.message_at], self.recipient_at])

    def columns(self) -> dict[str, Array]:
        """Return the deliveries, column by column."""
        return {
            "message": self.message_at,
            "time": self.times[self.message_at],
            "sender": self.senders[self.message_at],
            "recipient": self.people[self.recipient_at],
            "type": object_array(TYPES)[self.type_at],
        }

    def between(self, start: Any = None, end: Any = None) -> "MessageLog":
        """Return all the people, with the messages from `start` up to but not including `end`."""
        keep = np.ones(len(self), dtype=bool)
        if start is not None:
            keep &= self.times >= moment(start, self.times)
        if end is not None:
            keep &= self.times < moment(end, self.times)
        return self.select(keep)

    def select(self, mask: Mask) -> "MessageLog":
        """Return all the people, with the messages for which `mask` is true."""
        keep = np.asarray(mask)
        if keep.shape != (len(self),) or keep.dtype != np.bool_:
            raise ValueError(f"mask needs True or False for each of {len(self):,} messages")
        return self._take(np.flatnonzero(keep))

    def _take(self, keep: Ints) -> "MessageLog":
        """Return the messages at these rising positions, without a pass over the rest."""
        first, last = (self.message_at.searchsorted(keep + step) for step in (0, 1))
        delivered = spanned(first, last - first)
        return dataclasses.replace(
            self,
            ids=self.ids[keep],
            times=self.times[keep],
            sender_at=self.sender_at[keep],
            subjects=self.subjects[keep],
            texts=self.texts[keep],
            message_at=np.repeat(np.arange(len(keep)), last - first),
            recipient_at=self.recipient_at[delivered],
            type_at=self.type_at[delivered],
        )

    def to_graph(self) -> Graph:
        """Return the directed graph with one timed row a delivery."""
        columns = {TIME: self.times[self.message_at]}
        rows = Rows(len(self.people), self.ends, columns, directed=True)
        return Graph(labels=self.people, rows=rows)

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        size = f"{counted(len(self), 'message')}, deliveries: {self.num_deliveries:,}"
        parts = [f"{size}, people: {len(self.people):,}", *self.notes]
        if self.skipped:
            parts.append(f"{counted(len(self.skipped), 'unreadable message')} listed in .skipped")
        return f"MessageLog({'; '.join(parts)})"


def checked_log(log: Any) -> MessageLog:
    """Return the argument, if it is a message log."""
    if not isinstance(log, MessageLog):
        raise TypeError(
            f"expected a MessageLog, not {type(log).__qualname__}; "
            "make one with tk.extract.message_log or tk.extract.read_mailbox"
        )
    return log


def strongest_deliveries(
    message: Array, recipient: Array, kind: Array, num_people: int
) -> tuple[Ints, Nodes, Array]:
    """Return one delivery for each message and recipient, sorted, of the strongest type."""
    keys = np.sort((message.astype(np.int64) * num_people + recipient) * len(TYPES) + kind)
    pairs, kinds = np.divmod(keys, len(TYPES))
    first = np.diff(pairs, prepend=-1) > 0
    messages, recipients = np.divmod(pairs[first], max(num_people, 1))
    return messages, recipients.astype(np.int32), kinds[first].astype(np.int8)


def _plain(address: Label) -> Label:
    return address.strip().lower() if isinstance(address, str) else address


class AddressBook:
    """Turns an address into its person: trimmed, in lower case, and through the aliases."""

    def __init__(self, aliases: Mapping[Any, Label] | None) -> None:
        if aliases is not None and not hasattr(aliases, "items"):
            raise ValueError(f"aliases must map each address to its person, not {brief(aliases)}")
        pairs = [] if aliases is None else list(aliases.items())
        self._person = {_plain(person): person for _, person in pairs}
        self._person |= {_plain(address): person for address, person in pairs}

    def __len__(self) -> int:
        return len(self._person)

    def __contains__(self, address: Label) -> bool:
        return _plain(address) in self._person

    def person(self, address: Label) -> Label:
        """Return the label of an address's owner, following an alias of an alias."""
        person, passed = _plain(address), set()
        while (key := _plain(person)) in self._person:
            if self._person[key] == person:
                break
            if key in passed:
                raise ValueError(f"the aliases of {brief(address)} run in a circle")
            passed.add(key)
            person = self._person[key]
        return person
