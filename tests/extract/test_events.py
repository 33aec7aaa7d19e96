import collections
import datetime
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.extract import by_pair

event_network = tk.extract.event_network
SEEN = [("A", "X", 0), ("B", "X", 2), ("C", "X", 7), ("A", "Y", 20), ("B", "Y", 21)]
LINKS = {("A", "B"): 61 / 54, ("B", "C"): 2 / 27}


def test_three_events():
    events = event_network(SEEN, 5)
    assert events.weight == pytest.approx([8 / 27, 2 / 27, 5 / 6])
    assert by_pair(events.graph) == pytest.approx(LINKS)
    assert by_pair(event_network(SEEN, 5, count=True).graph) == {("A", "B"): 2, ("B", "C"): 1}
    assert by_pair(event_network(SEEN, 5, min_weight=0.1).graph) == pytest.approx(
        {("A", "B"): 61 / 54}
    )
    heavy = event_network(SEEN, 5, precision={"Y": 0.5}, min_event_weight=0.3)
    assert by_pair(heavy.graph) == pytest.approx({("A", "B"): 5 / 12})


def test_dates_and_decimals_give_the_same(tmp_path):
    lines = [f"2024-03-01 09:{time:02};{place};{actor}" for actor, place, time in SEEN]
    (tmp_path / "seen.csv").write_text("\n".join(["Timestamp;Location;User", *lines]))
    dated = event_network(tmp_path / "seen.csv", datetime.timedelta(minutes=5), unit=60)
    assert by_pair(dated.graph) == pytest.approx(LINKS)
    tenths = event_network([(a, p, t / 10) for a, p, t in SEEN], 0.5, unit=0.1)
    assert by_pair(tenths.graph) == pytest.approx(LINKS)


@given(
    st.lists(st.tuples(st.integers(0, 4), st.sampled_from("XY"), st.integers(0, 12)), max_size=20),
    st.integers(0, 4),
)
def test_matches_the_definition(records, span):
    windows = {
        frozenset(r for r in records if r[1] == p and t <= r[2] <= t + span) for _, p, t in records
    }
    events = [
        ({a for a, _, _ in w}, min(w)[1], min(t for *_, t in w), max(t for *_, t in w))
        for w in windows
        if len({a for a, _, _ in w}) > 1 and not any(w < other for other in windows)
    ]
    links = collections.Counter()
    for actors, place, start, end in events:
        weight = 1 - (end - start) / (span + 1)
        weight *= 1 - (sum(e[1] == place for e in events) - 1) / len(events)
        weight *= 1 - (sum(e[2] <= end and start <= e[3] for e in events) - 1) / len(events)
        if len(actors) <= 3:
            links.update(dict.fromkeys(itertools.combinations(sorted(actors), 2), weight))
    found = event_network(records, span, max_size=3)
    assert len(found) == len(events)
    assert by_pair(found.graph) == pytest.approx(links)


@pytest.mark.parametrize(
    "bad", [{"span": -1}, {"unit": 0}, {"precision": {"X": 0}}, {"max_size": 1}, {"threads": 0}]
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        event_network(SEEN, **{"span": 5} | bad)
