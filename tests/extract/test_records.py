import datetime

import pytest

import tiekit as tk

START = 1_714_555_800


def deliveries(tmp_path, *rows):
    path = tmp_path / "log.csv"
    path.write_text("time,from,to\n" + "".join(f"{t},{row}\n" for t, row in enumerate(rows)))
    log = tk.extract.message_log(path)
    senders = log.people[log.sender_at[log.message_at]]
    return list(zip(senders.tolist(), log.people[log.recipient_at].tolist(), strict=True))


def test_a_number_saved_as_a_float_is_the_same_person(tmp_path):
    rows = "1,2.0", "2,", "2,1.0", "100000,1.0", "1,1e+05"
    assert deliveries(tmp_path, *rows) == [(1, 2), (2, 1), (100_000, 1), (1, 100_000)]
    assert deliveries(tmp_path, "1.1,1.10", "1,1.0") == [("1.1", "1.10"), ("1", "1.0")]


@pytest.mark.parametrize("gap", ["NA", "NULL", "#N/A", "#REF!"])
def test_a_mark_for_a_gap_is_nobody_among_numbers_or_addresses(tmp_path, gap):
    assert deliveries(tmp_path, "1,2", f"2,{gap}") == [(1, 2)]
    assert deliveries(tmp_path, "a@x.org,b@x.org", f"b@x.org,{gap}") == [("a@x.org", "b@x.org")]
    with pytest.raises(ValueError, match="line 3 needs one sender"):
        deliveries(tmp_path, "1,2", f"{gap},1")


def test_among_names_na_is_a_name(tmp_path):
    assert deliveries(tmp_path, "Li,Na") == [("li", "na")]


@pytest.mark.parametrize("ticks", [1, 10**3, 10**6, 10**9])
def test_a_timedelta_follows_the_unit_of_unix_times(ticks):
    times = [(START + 60 * minutes) * ticks + 1 for minutes in (0, 4, 25)]
    seen = list(zip("abc", "xxx", times, strict=True))
    events = tk.extract.event_network(seen, datetime.timedelta(minutes=5))
    assert events.actors.tolist() == [("a", "b")]
    log = tk.extract.message_log([(time, "a", "b") for time in times])
    assert len(tk.extract.email_networks(log, datetime.timedelta(minutes=10))) == 3
