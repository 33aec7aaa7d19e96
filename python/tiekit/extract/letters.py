"""One e-mail message, from its bytes to its people, time and text."""

import datetime
import email.errors
import email.header
import email.parser
import email.policy
import email.utils
import functools
import html
import re
from email.message import Message
from typing import Any, NamedTuple

from tiekit.extract.log import TYPES

#: The most characters of a subject or a name with encoded words, which decode in quadratic time.
MAX_ENCODED = 20_000

# One entry of an address list. Outlook separates them by semicolons.
_ENTRY = re.compile(r'(?:"(?:[^"\\]|\\.)*+"?|\([^()]*+\)|<[^<>]*+>|[^,;])++')
_GROUP_NAME = re.compile(r'^(?:"[^"]*"\s*|[^"<@(:]*):(?![^<]*<)|^[^"<@(:]*:')
# How the archives of mailing lists spell addresses.
_ARCHIVED = re.compile(r"^(\S+) at (\S+\.\S+)(?=$| \()")
_QUOTED_LINE = re.compile(r"^>.*\n?", re.MULTILINE)
_ESCAPED_FROM = re.compile(r"^>(?=From )", re.MULTILINE)
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z!?]\w*+)[^<>]*+>", re.DOTALL)
_MESSAGE_ID = re.compile(r"<[^<>]+>")


class Contact(NamedTuple):
    """An address, and the name shown with it."""

    address: str
    name: str


class Letter(NamedTuple):
    """What the log keeps of a message. `recipients` pairs each contact with a type's position."""

    id: str
    answers: str
    time: datetime.datetime
    sender: Contact
    recipients: list[tuple[Contact, int]]
    subject: str
    text: str


class _RawHeaders(email.policy.Compat32):
    """Leaves headers as they came: the default policy takes ten times as long over them."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value


_PARSER = email.parser.BytesParser(policy=_RawHeaders())


def parse_letter(raw: bytes, with_text: bool) -> Letter:
    """Parse a message, or raise a ValueError that says what is wrong with it."""
    try:
        return _letter(_PARSER.parsebytes(raw, headersonly=not with_text), with_text)
    except RecursionError:
        raise ValueError("its parts or comments are nested too deeply") from None


def _letter(message: Message, with_text: bool) -> Letter:
    senders = _contacts(message, "From") or _contacts(message, "Sender")
    if not senders:
        raise ValueError("it has no sender in a From header")
    if any(isinstance(d, email.errors.MissingHeaderBodySeparatorDefect) for d in message.defects):
        raise ValueError("a line among its headers is not a header, so the rest cannot be read")
    answered = _MESSAGE_ID.findall(_header(message, "In-Reply-To"))
    return Letter(
        id=_header(message, "Message-ID"),
        answers=answered[0] if answered else "",
        time=_time(message),
        sender=senders[0],
        recipients=[
            (contact, kind)
            for kind, header in enumerate(TYPES)
            for contact in _contacts(message, header)
        ],
        subject=_words(_header(message, "Subject")) if with_text else "",
        text=_body(message) if with_text else "",
    )


def _decoded(data: bytes, charset: str | None, what: str) -> str:
    # ASCII is a subset of UTF-8, and many programs declare the one while writing the other.
    charset = "utf-8" if charset in (None, "us-ascii") else charset
    try:
        return data.decode(str(charset))
    except LookupError:
        raise ValueError(f"{what} is in the unknown character set {charset!r}") from None
    except UnicodeError:
        raise ValueError(f"{what} cannot be decoded as {charset}") from None


def _header(message: Message, name: str) -> str:
    raw = " ".join(", ".join(message.get_all(name, [])).split())
    return _decoded(raw.encode("ascii", "surrogateescape"), None, f"its {name.title()} header")


def _words(text: str) -> str:
    """Decode the =?charset?...?= words of a header."""
    if len(text) > MAX_ENCODED and "=?" in text:
        raise ValueError(f"a subject or name is encoded in over {MAX_ENCODED:,} characters")
    try:
        parts = email.header.decode_header(text)
    except email.errors.HeaderParseError:
        raise ValueError(f"the encoded header text {text[:60]!r} is damaged") from None
    return "".join(
        part
        if isinstance(part, str)
        # The library hands back the plain text between encoded words in this form.
        else _decoded(part, (charset or "raw-unicode-escape").partition("*")[0], "a header")
        for part, charset in parts
    )


def _contacts(message: Message, name: str) -> list[Contact]:
    return address_list(_header(message, name))


def address_list(text: str) -> list[Contact]:
    """Return the contacts in the text of a header such as To."""
    contacts: list[Contact] = []
    surname = ""
    for entry in _ENTRY.findall(text):
        contact = _contact(entry.strip())
        if contact is None:
            continue
        # In an unquoted "Doe, Jane <jd@example.org>", the first entry is part of the name.
        if surname and contact.name and "@" in contact.address and '"' not in entry:
            contacts[-1] = Contact(contact.address, f"{surname}, {contact.name}")
        else:
            contacts.append(contact)
        surname = contact.address if contact.address.isalpha() and "<" not in entry else ""
    return contacts


@functools.lru_cache(maxsize=1 << 14)
def _contact(entry: str) -> Contact | None:
    entry = _ARCHIVED.sub(r"\1@\2", _GROUP_NAME.sub("", entry, count=1).strip())
    if not entry or entry == "<>" or (entry[0] == "(" and entry[-1] == ")" and "@" not in entry):
        return None
    if "@" not in entry and "<" not in entry and "(" not in entry:
        # A local account, or a name that the mail program never resolved.
        return Contact(_words(entry).strip("\"'"), "")
    shown, bracket, rest = entry.rpartition("<")
    if bracket and rest.endswith(">"):
        # The library takes an unquoted name that holds an @ for the address.
        name, address = email.utils.unquote(shown.strip()), rest[:-1].strip()
    else:
        name, address = email.utils.parseaddr(entry)
    if not address or ("@" in address and entry.count("@") > 1 + name.count("@")):
        raise ValueError(f"{entry[:80]!r} is not one address")
    return Contact(address.strip("'"), _words(name).strip(" '"))


def _time(message: Message) -> datetime.datetime:
    # A message without a date has the time of its arrival.
    text = (
        message.get("Date", "").strip()
        or message.get("Received", "").partition(";")[2].strip()
        or " ".join((message.get_unixfrom() or "").split()[-5:])
    )
    try:
        time = email.utils.parsedate_to_datetime(text)
        return time.astimezone(datetime.UTC).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, OverflowError):
        cause = f"its date {text[:60]!r} cannot be read" if text else "it has no date"
        raise ValueError(cause) from None


def _body(message: Message) -> str:
    """Return what the sender wrote: no attachments, forwarded messages or quoted lines."""
    if message.get_content_disposition() == "attachment":
        return ""
    kind = message.get_content_type()
    if kind.startswith("multipart/"):
        parts: Any = message.get_payload()
        if not message.is_multipart():
            raise ValueError("it declares several parts, but their boundary is missing")
        if kind == "multipart/alternative":
            plain_first = sorted(parts, key=lambda part: part.get_content_type() != "text/plain")
            return next(filter(None, map(_body, plain_first)), "")
        return "\n".join(filter(None, map(_body, parts)))
    if kind not in ("text/plain", "text/html"):
        return ""
    data: Any = message.get_payload(decode=True)
    if any(isinstance(d, email.errors.InvalidBase64LengthDefect) for d in message.defects):
        raise ValueError("its text is damaged base64")
    text = _decoded(data, message.get_content_charset(), "its text").replace("\r\n", "\n")
    if kind == "text/html":
        return _visible_text(text)
    return _QUOTED_LINE.sub("", _ESCAPED_FROM.sub("", text)).strip()


def _visible_text(page: str) -> str:
    """Return the words of an HTML body, less its quotations.

    The standard library's parser takes quadratic time over tags that are never closed.
    """
    pieces, depth, at = [], 0, 0
    for tag in _TAG.finditer(page):
        pieces += [page[at : tag.start()]] * (depth == 0)
        at = tag.end()
        if (tag[2] or "").lower() in ("script", "style", "blockquote"):
            depth = max(depth - 1, 0) if tag[1] else depth + 1
    pieces += [page[at:]] * (depth == 0)
    return " ".join(html.unescape(" ".join(pieces)).split())
