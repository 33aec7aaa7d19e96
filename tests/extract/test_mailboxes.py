import gzip
import mailbox
from email.message import EmailMessage

import numpy as np
import pytest

import tiekit as tk

DATE = "Date: Mon, 1 Jan 2024 09:00:00 +0100\n"
HEAD = f"From: ana@x.org\nTo: bo@x.org\n{DATE}"


def mbox(tmp_path, *messages):
    raw = [m if isinstance(m, bytes) else m.encode() for m in messages]
    path = tmp_path / "mail.mbox"
    path.write_bytes(b"".join(b"From - Tue Jan  2 10:00:00 2024\n" + m + b"\n\n" for m in raw))
    return path


def deliveries(log):
    table = log.columns()
    return list(zip(table["sender"], table["recipient"], table["type"], strict=True))


def written_by_the_library():
    message = EmailMessage()
    message["From"] = "Zoë Ünal <Zoe@X.org>"
    message["To"] = '"Li, Wei" <li@x.org>, zoe@x.org'
    message["Cc"] = "li@x.org, 李 <cy@x.org>"
    message["Bcc"] = "di@x.org"
    message["Date"] = "Mon, 1 Jan 2024 09:00:00 +0100"
    message["Subject"] = "Café plans"
    message.set_content("Déjà vu\n> quoted\nFrom here on", charset="latin-1")
    message.add_alternative("<p>other</p>", subtype="html")
    message.add_attachment("not the body", filename="a.txt")
    return message


@pytest.mark.parametrize("kind", [mailbox.mbox, mailbox.Maildir])
def test_both_formats_give_the_log(tmp_path, kind):
    box = kind(tmp_path / "box")
    box.add(written_by_the_library())
    box.close()
    log = tk.extract.read_mailbox(tmp_path / "box")
    assert deliveries(log) == [
        ("zoe@x.org", "li@x.org", "to"),
        ("zoe@x.org", "cy@x.org", "cc"),
        ("zoe@x.org", "di@x.org", "bcc"),
    ]
    assert log.names.tolist() == [("Zoë Ünal",), ("Li, Wei",), ("李",), ()]
    assert log.times[0] == np.datetime64("2024-01-01T08:00")
    assert (log.subjects[0], log.texts[0]) == ("Café plans", "Déjà vu\nFrom here on")


def test_subfolders_are_read_and_copies_merged(tmp_path):
    box = mailbox.Maildir(tmp_path / "box")
    box.add(f"Message-ID: <1>\n{HEAD}\nhi")
    box.add_folder("Sent").add(f"Message-ID: <1>\nBcc: cy@x.org\n{HEAD}\nhi")
    (tmp_path / "box" / "dovecot.index").write_bytes(b"\0\1")
    (tmp_path / "box" / "tmp" / "half").write_text("From: a")
    log = tk.extract.read_mailbox(tmp_path / "box")
    assert (len(log), log.num_deliveries) == (1, 2)
    assert "1 repeated message merged" in repr(log)


@pytest.mark.parametrize(
    ("header", "people"),
    [
        ("b@x.org; C <c@x.org>;", ["b@x.org", "c@x.org"]),
        ("Doe, Jane <b@x.org>,\n\tc@x.org", ["b@x.org", "c@x.org"]),
        ("Team: b@x.org, c@x.org;", ["b@x.org", "c@x.org"]),
        ('"Re: us, all" <b@x.org>', ["b@x.org"]),
        ("old@y.org <b@x.org>", ["b@x.org"]),
        ("undisclosed-recipients:;", []),
        ("Jane Doe, Jane Roe, root", ["jane doe", "jane roe", "root"]),
        ("b at x.org (Doe, Jane)", ["b@x.org"]),
        ("Zoë <zoë@x.org>", ["zoë@x.org"]),
    ],
)
def test_address_lists_as_programs_write_them(tmp_path, header, people):
    log = tk.extract.read_mailbox(mbox(tmp_path, f"From: a@x.org\nTo: {header}\n{DATE}"))
    assert len(log) == 1
    assert log.people.tolist() == ["a@x.org", *people]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (f"To: bo@x.org\n{DATE}", "no sender"),
        ("From: a@x.org\nDate: someday\n", "'someday' cannot be read"),
        (f"{HEAD}Content-Type: text/plain; charset=klingon\n\nhi", "unknown character set"),
        (f"{HEAD}\n".encode() + b"caf\xe9", "cannot be decoded as utf-8"),
        (f"{HEAD}Subject: =?utf-8?q?=ff?=\n", "cannot be decoded"),
        (f"{HEAD}Content-Transfer-Encoding: base64\n\nabcde", "damaged base64"),
        (f"{HEAD}Content-Type: multipart/mixed; boundary=x\n\nhi", "boundary"),
        (f"{HEAD}Cc: b@x.org c@x.org\n", "not one address"),
        (f"{HEAD}broken line\nCc: c@x.org\n", "not a header"),
        (f"{HEAD}Cc: c@x.org {'(' * 5000}\n", "nested too deeply|not one address"),
    ],
)
def test_no_message_is_dropped_silently(tmp_path, message, cause):
    path = mbox(tmp_path, HEAD, message, HEAD)
    with pytest.raises(ValueError, match=f"message 2 of .*mail.mbox: .*(?:{cause})"):
        tk.extract.read_mailbox(path)
    log = tk.extract.read_mailbox(path, on_error="skip")
    assert (len(log), len(log.skipped)) == (2, 1)
    assert "1 unreadable message" in repr(log)


def test_headers_alone_survive_a_bad_body(tmp_path):
    log = tk.extract.read_mailbox(mbox(tmp_path, f"{HEAD}\n".encode() + b"\xe9"), text=False)
    assert deliveries(log) == [("ana@x.org", "bo@x.org", "to")]


def test_crlf_unescaped_from_html_and_no_date(tmp_path):
    page = "<style>p {}</style><p>a &amp; b</p><blockquote>old</blockquote>"
    path = mbox(
        tmp_path,
        f"{HEAD}\nHello\n\nFrom now on\nwe meet",
        f"From: bo@x.org\nContent-Type: text/html\n\n{page}",
    )
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    log = tk.extract.read_mailbox(path)
    assert [text.split() for text in log.texts] == [
        ["Hello", "From", "now", "on", "we", "meet"],
        ["a", "&", "b"],
    ]
    assert log.times[1] == np.datetime64("2024-01-02T10:00")


def test_unclosed_tags_stay_text(tmp_path):
    path = mbox(tmp_path, f"{HEAD}Content-Type: text/html\n\n{'<a ' * 50_000}<!-- <b> hidden")
    assert tk.extract.read_mailbox(path).texts[0].split() == ["<a"] * 50_000


def test_aliases_and_replies(tmp_path):
    path = mbox(
        tmp_path,
        f"From: ana@x.org\nMessage-ID: <1>\n{DATE}",
        f"From: BO@home.org\nIn-Reply-To: <1>\n{DATE}",
    )
    aliases = {"Bo@Home.org": "bo@x.org", "bo@x.org": "Bo"}
    log = tk.extract.read_mailbox(path, replies=True, aliases=aliases)
    assert deliveries(log) == [("Bo", "ana@x.org", "to")]
    with pytest.raises(ValueError, match="circle"):
        tk.extract.read_mailbox(path, aliases={"ana@x.org": "b", "b": "ana@x.org"})


def test_what_is_not_a_mailbox(tmp_path):
    path = mbox(tmp_path, HEAD)
    path.write_bytes(gzip.compress(path.read_bytes()))
    with pytest.raises(ValueError, match="neither an mbox"):
        tk.extract.read_mailbox(path)
    with pytest.raises(FileNotFoundError):
        tk.extract.read_mailbox(tmp_path / "absent")
    path.write_bytes(b"")
    assert tk.extract.read_mailbox(path).to_graph().num_nodes == 0


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("flaw", [b"", b": a header without a name\n"])
def test_one_part_in_each_encoding(tmp_path, ending, encoding, flaw):
    message = written_by_the_library()
    message.clear_content()
    message["Cc2"] = "not@x.org"
    message.replace_header("To", ", ".join(people := [f"person{i}@x.org" for i in range(12)]))
    message.set_content("Déjà vu\n> quoted\nend", charset="latin-1", cte=encoding)
    raw = (flaw + message.as_bytes()).replace(b"\n", ending.encode())
    log = tk.extract.read_mailbox(mbox(tmp_path, raw.rstrip()))
    assert (log.subjects.tolist(), log.texts.tolist()) == (["Café plans"], ["Déjà vu\nend"])
    assert log.people.tolist() == ["zoe@x.org", *people, "li@x.org", "cy@x.org", "di@x.org"]


@pytest.mark.parametrize("size", [1, 40, 1000])
def test_messages_across_the_blocks_of_a_file(tmp_path, monkeypatch, size):
    monkeypatch.setattr("tiekit.extract.mailboxes._BYTES_AT_ONCE", size)
    texts = [f"Sent From phone {i}\n\nFrom afar" + "\nmore" * i for i in range(30)]
    log = tk.extract.read_mailbox(mbox(tmp_path, *(f"{HEAD}\n{text}" for text in texts)))
    assert log.texts.tolist() == texts


def test_people_come_in_the_order_of_the_merged_messages(tmp_path):
    first = f"{HEAD}Message-ID: <1>\n"
    other = f"From: Di <di@x.org>\nTo: Cyrus <cy@x.org>\n{DATE}"
    log = tk.extract.read_mailbox(mbox(tmp_path, first, other, f"{first}Bcc: Cy <cy@x.org>\n"))
    assert log.people.tolist() == ["ana@x.org", "bo@x.org", "cy@x.org", "di@x.org"]
    assert log.names.tolist() == [(), (), ("Cy", "Cyrus"), ("Di",)]
