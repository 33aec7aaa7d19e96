import collections
import datetime
import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given

import tiekit as tk
from support.extract import by_pair, cleaned, enron, mail_rows

ex = tk.extract


def test_the_enron_log():
    log = enron()
    assert (len(log), log.num_deliveries, len(log.people)) == (20_112, 34_427, 184)
    assert np.bincount(log.type_at, minlength=3).tolist() == [28_548, 5_879, 0]
    g = ex.email_network(log)
    assert (g.num_edges, np.count_nonzero(tk.degree(g))) == (3007, 182)
    assert max(by_pair(g).items(), key=lambda item: item[1]) == ((63, 146), 996)
    assert ex.email_network(log, type_weights=(1, 0.5, 0.5)).edge_data["weight"].sum() == 31_487.5
    assert ex.email_network(log, directed=False).num_edges == 2097
    assert ex.email_network(log, directed=False, min_each=1).num_edges == 910
    for limit, size in ((None, (186, 110)), (10, (171, 104))):
        g = ex.email_network(log, directed=False, min_total=30, min_each=5, max_recipients=limit)
        assert (g.num_edges, np.count_nonzero(tk.degree(g))) == size


@given(mail_rows)
def test_arcs_match_the_definition(rows):
    weights, times = collections.Counter(), collections.defaultdict(list)
    for (time, sender), recipients in cleaned(rows).items():
        for recipient, kind in recipients.items():
            weights[sender, recipient] += {"to": 4, "cc": 2, "bcc": 1}[kind] / len(recipients)
            times[sender, recipient].append(time)
    g = ex.email_network(ex.message_log(rows), type_weights=(4, 2, 1), split=True)
    assert by_pair(g) == pytest.approx(weights)
    for column, summary in (("count", len), ("first", min), ("last", max)):
        assert by_pair(g, column) == {pair: summary(seen) for pair, seen in times.items()}


MAIL = {
    "Date": ["2024-01-31 09:00", "2024-01-31 09:00", "2024-02-05 10:00"],
    "From": [" Ana@X.org", "ana@x.org", "Bo <bo@x.org>"],
    "To": ["bo@x.org", "cy@x.org", "ana@x.org; cy@x.org"],
    "Type": ["", "CC", None],
}
ARCS = {("ana", "bo"): 1, ("ana", "cy"): 0.5, ("bo", "ana"): 1, ("bo", "cy"): 1}


def as_file(text):
    def write(columns, folder):
        (folder / "log.csv").write_text(text(pd.DataFrame(columns)), newline="")
        return folder / "log.csv"

    return write


@pytest.mark.parametrize(
    "make",
    [
        lambda columns, _: columns,
        lambda columns, _: pd.DataFrame(columns),
        lambda columns, _: pl.DataFrame(columns),
        lambda columns, _: list(zip(*columns.values(), strict=True)),
        lambda columns, _: pd.DataFrame(columns).to_dict("records"),
        as_file(lambda frame: frame.to_csv(index=False)),
        as_file(lambda frame: "\ufeffMail;;;\r\n\r\n" + frame.to_csv(index=False, sep=";")),
    ],
)
def test_every_kind_of_table(make, tmp_path):
    aliases = {f"{name}@x.org": name for name in ("ana", "bo", "cy")}
    log = ex.message_log(make(MAIL, tmp_path), aliases=aliases)
    assert by_pair(ex.email_network(log, type_weights=(1, 0.5, 0))) == ARCS
    assert len(log) == 2


def test_cc_columns_are_read():
    table = {
        "date": [1, 2],
        "from": ["a", "a"],
        "to": ["b", ""],
        "cc": ["c", "b"],
        "bcc": [None, "d"],
    }
    frame = ex.message_log(table).to_pandas()
    assert list(zip(frame.recipient, frame.type, strict=True)) == [
        ("b", "to"),
        ("c", "cc"),
        ("b", "cc"),
        ("d", "bcc"),
    ]


def test_every_row_is_accounted_for():
    rows = [(1, "a", "b"), (1, "a", "B"), (2, "a", " "), (3, "a", "a"), (9, "a", "b")]
    assert ex.message_log(rows, end=9).notes == (
        "1 repeated row merged",
        "1 row without a recipient left out",
        "1 row from a sender to themselves left out",
        "1 message outside the time range left out",
    )


def test_a_file_without_a_header_is_not_guessed_at():
    with pytest.raises(ValueError, match="positions"):
        ex.message_log(io.StringIO("1 2 1082040961\n3 4 1082155839\n"))
    for text, columns in (
        ("1 2 1082040961\n", {"sender": 0, "recipient": 1, "time": 2}),
        ("2004-04-15,1,2\n", {}),
    ):
        assert ex.message_log(io.StringIO(text), **columns).people.tolist() == [1, 2]


def test_lists_of_recipients_and_texts_of_several_lines():
    frame = pd.DataFrame({"time": [1, 2], "from": ["a", "b"], "to": [["b", "c"], ["a"]]})
    assert ex.message_log(frame).num_recipients.tolist() == [2, 1]
    texts = ['Hi;\n\n# one; two\n\t"3", 4', "x"]
    saved = frame.assign(to=["b", "a"], body=texts).to_csv(index=False)
    assert ex.message_log(io.StringIO(saved)).texts.tolist() == texts


def test_ids_tell_messages_apart():
    rows = [(1, "a", "b", "to", "m1"), (1, "a", "b", "to", "m2"), (2, "a", "c", "to", "m1")]
    assert ex.message_log(rows).num_recipients.tolist() == [2, 1]
    with pytest.raises(ValueError, match=r"row 3 .*second sender"):
        ex.message_log([*rows, (3, "b", "c", "to", "m1")])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("2024-01-01", "a", "b", "fwd"), "row 1 .*'fwd'"),
        (("soon", "a", "b", "to"), "row 1 .*'soon'"),
        (("2024-01-01", None, "b", "to"), "row 1 .*sender"),
        (("2024-01-01", "a"), "row 1 "),
    ],
)
def test_bad_rows_are_named(row, cause):
    with pytest.raises(ValueError, match=cause):
        ex.message_log([("2024-01-01", "a", "b", "to"), row])


def test_bad_arguments():
    log = ex.message_log(MAIL)
    with pytest.raises(KeyError, match="Date"):
        ex.message_log(MAIL, time="sent")
    with pytest.raises(TypeError, match="MessageLog"):
        ex.email_network(MAIL)
    for bad in ({"type_weights": (1, 1)}, {"type_weights": (1, -1, 1)}, {"min_each": 0.5}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            ex.email_network(log, **bad)
    for period in ("fortnight", 0, 1e-3, ["2024-02", "2024-01"]):
        with pytest.raises(ValueError, match="period"):
            ex.email_networks(log, period)


@pytest.mark.parametrize(
    ("period", "starts", "edges"),
    [
        ("week", ["2024-01-29", "2024-02-05"], [2, 2]),
        ("quarter", ["2024-01-01"], [4]),
        (datetime.timedelta(days=2), ["2024-01-31", "2024-02-02", "2024-02-04"], [2, 0, 2]),
        (["2024-02", "2024-03"], ["2024-02-01"], [2]),
    ],
)
def test_periods(period, starts, edges):
    graphs = ex.email_networks(ex.message_log(MAIL), period)
    assert [str(start)[:10] for start in graphs] == starts
    assert [g.num_edges for g in graphs.values()] == edges


def test_contacts_have_names_keywords_and_ties_from_documents(tmp_path):
    letters = [("Ana Ruiz <a@x.org>", "budget budget"), ('"Li, Bo" <b@x.org>', "the picnic")]
    for at, (sender, text) in enumerate(letters):
        head = f"From: {sender}\nTo: Ana Ruiz <c{at}@y.org>\nDate: 1 Jan 2024 09:00"
        (tmp_path / f"{at}.eml").write_text(f"{head}\n\n{text}")
    pages = ["Bo Li thanks a@x.org", "Bo Li and Ana Ruiz, whichever that is"]
    g = ex.contact_network(ex.read_mailbox(tmp_path), pages)
    assert g.node_data["keywords"].tolist() == [("budget",), (), ("picnic",), ()]
    assert g.node_data["name"].tolist() == ["Ana Ruiz", "Ana Ruiz", "Li, Bo", "Ana Ruiz"]
    assert {pair for pair, n in by_pair(g, "documents").items() if n} == {("a@x.org", "b@x.org")}
    assert list(by_pair(g).values()) == [1, 1, 1]


@pytest.mark.parametrize(("aliases", "people"), [(None, [3, 5, 9, 20]), ({9: 3}, [3, 5, 20])])
def test_numbers_as_people(aliases, people):
    table = {"time": np.arange(3), "sender": np.array([9, 5, 5]), "recipient": np.array([5, 3, 5])}
    log = tk.extract.message_log(table, aliases=aliases, people=[20])
    assert log.people.tolist() == people
    assert log.people[log.ends].tolist() == [[3 if aliases else 9, 5], [5, 3]]
