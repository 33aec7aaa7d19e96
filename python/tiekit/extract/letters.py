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
from collections.abc import Iterable
from email.message import Message
from typing import Any, NamedTuple, TypeAlias

from tiekit.extract.log import TYPES

#: The most characters of a subject or a name with encoded words, which decode in quadratic time.
MAX_ENCODED = 20_000

# One entry of an address list. Outlook separates them by semicolons.
_ENTRY = re.compile(r'(?:"(?:[^"\\]|\\.)*+"?|\([^()]*+\)|<[^<>]*+>|[^,;])++')
_GROUP_NAME = re.compile(r'^(?:"[^"]*"\s*|[^"<@(:]*):(?![^<]*<)|^[^"<@(:]*:')
_BARE_ADDRESS = re.compile(r"[\w.+-]++@[\w.-]++")
# How the archives of mailing lists spell addresses.
_ARCHIVED = re.compile(r"^(\S+) at (\S+\.\S+)(?=$| \()")
_QUOTED_LINE = re.compile(r"^>.*\n?", re.MULTILINE)
_ESCAPED_FROM = re.compile(r"^>(?=From )", re.MULTILINE)
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z!?]\w*+)[^<>]*+>", re.DOTALL)
_MESSAGE_ID = re.compile(r"<[^<>]+>")
_VALUE = r"[^\r\n]*+(?:\r?\n[ \t][^\r\n]*+)*+"
_FIELD = re.compile(rf"([!-9;-~]++):[ \t]*+({_VALUE})")
# An mbox's separator, then headers without a flaw, then an empty line.
_REGULAR_HEAD = re.compile(
    rf"(?:(From [^\r\n]*+)\r?\n)?((?:[!-9;-~]++:{_VALUE}\r?\n)*+)\r?\n".encode()
)
_CONTENT = ("content-type", "content-transfer-encoding", "content-disposition")

#: The values of each header, by its name in lower case.
Headers: TypeAlias = dict[str, list[str]]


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


_POLICY = _RawHeaders()
_PARSER = email.parser.BytesParser(policy=_POLICY)


def parse_letter(raw: bytes, with_text: bool) -> Letter:
    """Parse a message, or raise a ValueError that says what is wrong with it."""
    try:
        return _letter(raw, with_text)
    except RecursionError:
        raise ValueError("its parts or comments are nested too deeply") from None


def _letter(raw: bytes, with_text: bool) -> Letter:
    # The library goes line by line, so it is kept for flawed headers and for several parts.
    if head := _REGULAR_HEAD.match(raw):
        separator, headers = _ascii(head[1] or b""), _by_name(_FIELD.findall(_ascii(head[2])))
        cut_short = False
    else:
        message = _PARSER.parsebytes(raw, headersonly=not with_text)
        separator, headers = message.get_unixfrom() or "", _by_name(message.items())
        cut_short = _has_defect(message, email.errors.MissingHeaderBodySeparatorDefect)
    senders = _contacts(headers, "from") or _contacts(headers, "sender")
    if not senders:
        raise ValueError("it has no sender in a From header")
    if cut_short:
        raise ValueError("a line among its headers is not a header, so the rest cannot be read")
    answered = _MESSAGE_ID.search(_header(headers, "in-reply-to"))
    name, time = _header(headers, "message-id"), _time(headers, separator)
    recipients = [
        (contact, kind)
        for kind, header in enumerate(TYPES)
        if header in headers
        for contact in _contacts(headers, header)
    ]
    subject = text = ""
    if with_text:
        subject = _words(_header(headers, "subject"))
        text = _body_from(raw, head.end(), headers) if head else _body(message)
    return Letter(
        name, answered[0] if answered else "", time, senders[0], recipients, subject, text
    )


def _ascii(data: bytes) -> str:
    return data.decode("ascii", "surrogateescape")


def _by_name(fields: Iterable[tuple[str, str]]) -> Headers:
    headers: Headers = {}
    for name, value in fields:
        headers.setdefault(name.lower(), []).append(value)
    return headers


def _has_defect(message: Message, kind: type) -> bool:
    return any(isinstance(defect, kind) for defect in message.defects)


def _decoded(data: bytes, charset: str | None, what: str) -> str:
    # ASCII is a subset of UTF-8, and many programs declare the one while writing the other.
    charset = "utf-8" if charset in (None, "us-ascii") else charset
    try:
        return data.decode(str(charset))
    except LookupError:
        raise ValueError(f"{what} is in the unknown character set {charset!r}") from None
    except UnicodeError:
        raise ValueError(f"{what} cannot be decoded as {charset}") from None


def _header(headers: Headers, name: str) -> str:
    if name not in headers:
        return ""
    raw = " ".join(", ".join(headers[name]).split())
    if raw.isascii():
        return raw
    return _decoded(raw.encode("ascii", "surrogateescape"), None, f"its {name.title()} header")


def _words(text: str) -> str:
    """Decode the =?charset?...?= words of a header."""
    if "=?" not in text:
        return text
    if len(text) > MAX_ENCODED:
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


def _contacts(headers: Headers, name: str) -> list[Contact]:
    return address_list(_header(headers, name))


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
    if _BARE_ADDRESS.fullmatch(entry):
        return Contact(entry, "")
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


def _time(headers: Headers, separator: str) -> datetime.datetime:
    # A message without a date has the time of its arrival.
    text = (
        headers.get("date", [""])[0].strip()
        or headers.get("received", [""])[0].partition(";")[2].strip()
        or " ".join(separator.split()[-5:])
    )
    try:
        time = email.utils.parsedate_to_datetime(text)
        return time.astimezone(datetime.UTC).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, OverflowError):
        cause = f"its date {text[:60]!r} cannot be read" if text else "it has no date"
        raise ValueError(cause) from None


def _body_from(raw: bytes, start: int, headers: Headers) -> str:
    """Return the text of a message whose headers have been read."""
    if headers.keys().isdisjoint(_CONTENT):
        return _unquoted(_decoded(raw[start:], None, "its text"))
    message = Message(_POLICY)
    for name in headers.keys() & _CONTENT:
        message.set_raw(name, headers[name][0])
    if message.get_content_maintype() == "multipart":
        return _body(_PARSER.parsebytes(raw))
    message.set_payload(raw[start:])
    return _body(message)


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
    if _has_defect(message, email.errors.InvalidBase64LengthDefect):
        raise ValueError("its text is damaged base64")
    text = _decoded(data, message.get_content_charset(), "its text")
    return _visible_text(text) if kind == "text/html" else _unquoted(text)


def _unquoted(text: str) -> str:
    text = text.replace("\r\n", "\n")
    return (_QUOTED_LINE.sub("", _ESCAPED_FROM.sub("", text)) if ">" in text else text).strip()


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
