"""Mailboxes on disk, read into a message log."""

import array
import collections
import datetime
import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

import numpy as np

from tiekit.base import checks
from tiekit.base.result import counted, printable
from tiekit.base.types import Array, Label, Nodes
from tiekit.extract.letters import Letter, parse_letter
from tiekit.extract.log import AddressBook, MessageLog, strongest_deliveries
from tiekit.graph.arrays import distinct
from tiekit.graph.labels import label_array, object_array

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_HEADER = re.compile(rb"[!-9;-~]+:")
# A real separator holds a time of day or comes before a header; other such lines are body text.
_SEPARATOR = re.compile(rb"From [^\n]*(?:\d:\d\d(?::\d\d)? [^\n]{0,12}\d{4}|\n[!-9;-~]+:[ \t])")
# Looks behind only where the word is found, which is quicker than trying every line's start.
_FROM_LINE = re.compile(rb"From (?<![^\n]From )")
_BYTES_AT_ONCE = 2**20
_EPOCH, _MICROSECOND = datetime.datetime(1970, 1, 1), datetime.timedelta(microseconds=1)
# Stands beside the positions of the delivery types.
_SENDER = -1


def path_list(paths: Paths) -> list[Path]:
    """Return one path or several as a list."""
    return [Path(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def read_mailbox(
    path: Paths,
    *,
    aliases: Mapping[str, Label] | None = None,
    text: bool = True,
    replies: bool = False,
    on_error: Literal["raise", "skip"] = "raise",
) -> MessageLog:
    r"""Read an mbox file or a Maildir into a message log.

    Addresses are put in lower case. Copies of a message (the same Message-ID, sender and time) are
    one message. A message with no recipient but its sender stays in the log, without deliveries.
    Nothing is written to the mailbox.

    Parameters
    ----------
    path : path or list of paths
        An mbox file, a Maildir with its subfolders, one message (.eml), or a folder of those.
    aliases : dict, optional
        The person behind each address that has another label.
    text : bool
        Whether to read subjects and bodies, less attachments and quoted lines. Networks need only
        the headers, which are faster to read.
    replies : bool
        Whether a reply is also addressed to the sender of the message it answers, as suits the
        archive of a mailing list.
    on_error : {"raise", "skip"}
        What to do with a message whose sender, date or text cannot be decoded. Skipped messages
        are listed, with the cause, in ``log.skipped``.

    Returns
    -------
    MessageLog
        The messages in the order stored.

    Examples
    --------
    >>> with open("inbox.mbox", "w") as file:
    ...     print("From ana Mon Jan  1 09:00:00 2024", "From: Ana <Ana@example.org>",
    ...           "To: bo@example.org, cy@example.org", "Date: 1 Jan 2024 09:00 +0000", "",
    ...           "Lunch?", sep="\n", file=file)
    >>> log = tk.extract.read_mailbox("inbox.mbox")
    >>> log
    MessageLog(1 message, deliveries: 2, people: 3)
    >>> log.senders.tolist(), log.texts.tolist()
    (['ana@example.org'], ['Lunch?'])
    """
    checks.choice("on_error", on_error, ("raise", "skip"))
    book = AddressBook(aliases)
    letters, skipped = _Letters(), []
    for place, raw in (found for one in path_list(path) for found in _stored_messages(one)):
        try:
            letter = parse_letter(raw, text)
        except ValueError as error:
            problem = printable(f"{place}: {error}")
            if on_error == "raise":
                raise ValueError(
                    f'{problem}. on_error="skip" lists such messages and reads the rest'
                    + "; text=False reads only people and times" * bool(text)
                ) from None
            skipped.append(problem)
            continue
        letters.add(letter)
    return letters.as_log(book, replies, skipped)


def _stored_messages(path: Path) -> Iterator[tuple[str, bytes]]:
    """Yield where each message lies, and its bytes."""
    if not path.is_dir():
        yield from _messages_in_file(path)
        return

    def refuse(error: OSError) -> None:
        raise error

    for folder, subfolders, files in os.walk(path, onerror=refuse):
        is_maildir = {"cur", "new"} <= set(subfolders)
        # A Maildir keeps unfinished deliveries in tmp, and its server's indexes at the top.
        subfolders[:] = sorted(set(subfolders) - {"tmp"} if is_maildir else subfolders)
        for name in [] if is_maildir else sorted(files):
            file = Path(folder, name)
            if name.startswith("."):
                continue
            if file.parent.name in ("cur", "new") or not _is_mbox(file):
                yield str(file), file.read_bytes()
            else:
                yield from _messages_in_file(file)


def _is_mbox(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4096).lstrip(b"\r\n").startswith(b"From ")


def _messages_in_file(path: Path) -> Iterator[tuple[str, bytes]]:
    if not _is_mbox(path):
        with path.open("rb") as file:
            start = file.read(4096)
            if _HEADER.match(start):
                yield str(path), start + file.read()
            elif start.strip() or file.read(1):
                raise ValueError(
                    f"{path} is neither an mbox, whose first line starts with 'From ', nor a "
                    "message; unpack it first if it is compressed"
                )
        return
    with path.open("rb") as file:
        pieces: list[bytes] = []
        number = 1
        for raw in itertools.islice(_cut_at_from_lines(file), 1, None):
            if pieces and _SEPARATOR.match(raw):
                yield f"message {number:,} of {path}", b"\n".join(pieces)
                pieces, number = [], number + 1
            pieces.append(raw[:-1] if raw.endswith(b"\n\n") else raw)
        yield f"message {number:,} of {path}", b"\n".join(pieces)


def _cut_at_from_lines(file: BinaryIO) -> Iterator[bytes]:
    """Yield what comes before the first line that starts with "From ", then each such stretch."""
    held: list[bytes] = []
    while block := file.read(_BYTES_AT_ONCE) + file.readline():
        rest, *stretches = _FROM_LINE.split(block)
        held.append(rest)
        for stretch in stretches:
            yield b"".join(held)
            held = [b"From ", stretch]
    yield b"".join(held)


class _Letters:
    """The messages so far, as columns: an object for each would take several times the memory."""

    def __init__(self) -> None:
        self.ids: list[str] = []
        self.answers: list[str] = []
        self.subjects: list[str] = []
        self.texts: list[str] = []
        self.times = array.array("q")
        #: Rows of a message, a contact and a type.
        self.mentions = array.array("i")
        self.contacts: dict[tuple[str, ...], int] = {}
        self.originals: dict[object, int] = {}
        self.copies = 0

    def add(self, letter: Letter) -> None:
        """Add a message. Of a copy add the recipients: only the sender's shows the blind ones."""
        number, mentioned = len(self.ids), letter.recipients
        if letter.id:
            key = letter.id, letter.sender.address.lower(), letter.time
            number = self.originals.setdefault(key, number)
        if number < len(self.ids):
            self.copies += 1
        else:
            mentioned = [(letter.sender, _SENDER), *mentioned]
            self.ids.append(letter.id)
            self.answers.append(letter.answers)
            self.subjects.append(letter.subject)
            self.texts.append(letter.text)
            self.times.append((letter.time - _EPOCH) // _MICROSECOND)
        for contact, kind in mentioned:
            # The collector stops visiting plain tuples, but not named ones.
            at = self.contacts.setdefault(contact[:], len(self.contacts))
            self.mentions.extend((number, at, kind))

    def _rows(self, replies: bool) -> Array:
        """Return the mentions by message, each one's sender first."""
        rows = np.array(self.mentions, dtype=np.int32).reshape(-1, 3)
        if replies:
            author = dict(zip(self.ids, rows[rows[:, 2] == _SENDER, 1].tolist(), strict=True))
            more = [
                (at, author[to], 0) for at, to in enumerate(self.answers) if to and to in author
            ]
            rows = np.concatenate([rows, np.array(more, dtype=np.int32).reshape(-1, 3)])
        return rows[rows[:, 0].argsort(kind="stable")]

    def _people(self, mentioned: Array, book: AddressBook) -> tuple[Nodes, Array, Array]:
        """Return each mention's person, and the people's labels and names by first mention."""
        contacts, counts = list(self.contacts), np.bincount(mentioned).tolist()
        person_at = [0] * len(contacts)
        position: dict[Label, int] = {}
        seen: dict[int, collections.Counter[str]] = collections.defaultdict(collections.Counter)
        for contact in np.unique(mentioned, return_index=True)[1].argsort().tolist():
            address, name = contacts[contact]
            at = person_at[contact] = position.setdefault(book.person(address), len(position))
            if name and name.lower() != address.lower():
                seen[at][name] += counts[contact]
        names = object_array([()] * len(position))
        for at, counter in seen.items():
            names[at] = tuple(name for name, _ in counter.most_common())
        return np.array(person_at, dtype=np.int32)[mentioned], label_array(list(position)), names

    def as_log(self, book: AddressBook, replies: bool, skipped: list[str]) -> MessageLog:
        """Return the log of these messages."""
        message, contact, kind = self._rows(replies).T
        person, people, names = self._people(contact, book)
        sender_at = person[kind == _SENDER]
        sent = person != sender_at[message]
        message_at, recipient_at, type_at = strongest_deliveries(
            message[sent], person[sent], kind[sent], len(people)
        )
        notes = [f"{counted(self.copies, 'repeated message')} merged"] * (self.copies > 0)
        if undelivered := len(self.ids) - len(distinct(message_at)):
            notes.append(f"{counted(undelivered, 'message')} to nobody but the sender")
        return MessageLog(
            people=people,
            names=names,
            ids=object_array(self.ids),
            times=np.array(self.times, dtype=np.int64).view("datetime64[us]"),
            sender_at=sender_at,
            subjects=object_array(self.subjects),
            texts=object_array(self.texts),
            message_at=message_at,
            recipient_at=recipient_at,
            type_at=type_at,
            notes=tuple(notes),
            skipped=tuple(skipped),
        )
