"""Mailboxes on disk, read into a message log."""

import collections
import contextlib
import mailbox
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np

from tiekit.base import checks
from tiekit.base.result import counted, printable
from tiekit.base.types import Label
from tiekit.extract.letters import Contact, Letter, parse_letter
from tiekit.extract.log import AddressBook, MessageLog, strongest_deliveries
from tiekit.graph.labels import label_array, object_array

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_HEADER = re.compile(rb"[!-9;-~]+:")
# A real separator holds a time of day or comes before a header; other such lines are body text.
_SEPARATOR = re.compile(rb"From [^\n]*(?:\d:\d\d(?::\d\d)? [^\n]{0,12}\d{4}|\n[!-9;-~]+:[ \t])")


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
    letters: dict[object, Letter] = {}
    skipped, copies = [], 0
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
        key = (letter.id, letter.sender.address.lower(), letter.time) if letter.id else len(letters)
        if (kept := letters.setdefault(key, letter)) is not letter:
            # Only the sender's copy shows the blind copies.
            kept.recipients.extend(letter.recipients)
            copies += 1
    notes = [f"{counted(copies, 'repeated message')} merged"] * (copies > 0)
    return _as_log(list(letters.values()), book, replies, notes, skipped)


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
    with contextlib.closing(mailbox.mbox(path, create=False)) as box:
        pieces: list[bytes] = []
        number = 1
        for key in box.iterkeys():
            raw = box.get_bytes(key, from_=True)
            if pieces and _SEPARATOR.match(raw):
                yield f"message {number:,} of {path}", b"\n".join(pieces)
                pieces, number = [], number + 1
            pieces.append(raw)
        yield f"message {number:,} of {path}", b"\n".join(pieces)


def _as_log(
    letters: list[Letter], book: AddressBook, replies: bool, notes: list[str], skipped: list[str]
) -> MessageLog:
    position: dict[Label, int] = {}
    names: dict[int, collections.Counter[str]] = collections.defaultdict(collections.Counter)

    def place(contact: Contact) -> int:
        at = position.setdefault(book.person(contact.address), len(position))
        if contact.name and contact.name.lower() != contact.address.lower():
            names[at][contact.name] += 1
        return at

    author = {letter.id: letter.sender for letter in letters if replies and letter.id}
    senders, rows = [], []
    for number, letter in enumerate(letters):
        senders.append(place(letter.sender))
        answered = [(author[letter.answers], 0)] if letter.answers in author else []
        for contact, kind in letter.recipients + answered:
            if (recipient := place(contact)) != senders[-1]:
                rows.append((number, recipient, kind))
    table = np.array(rows, dtype=np.int64).reshape(-1, 3)
    message_at, recipient_at, type_at = strongest_deliveries(
        table[:, 0], table[:, 1], table[:, 2], len(position)
    )
    if undelivered := len(letters) - len(np.unique(message_at)):
        notes.append(f"{counted(undelivered, 'message')} to nobody but the sender")
    return MessageLog(
        people=label_array(position),
        names=object_array(
            [tuple(name for name, _ in names[at].most_common()) for at in range(len(position))]
        ),
        ids=object_array([letter.id for letter in letters]),
        times=np.array([letter.time for letter in letters], dtype="datetime64[us]"),
        sender_at=np.array(senders, dtype=np.int32),
        subjects=object_array([letter.subject for letter in letters]),
        texts=object_array([letter.text for letter in letters]),
        message_at=message_at,
        recipient_at=recipient_at,
        type_at=type_at,
        notes=tuple(notes),
        skipped=tuple(skipped),
    )
