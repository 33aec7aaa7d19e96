"""Logs for the tests of tk.extract and tk.summarize."""

import functools

from hypothesis import strategies as st

import tiekit as tk
from support.data import data_path


@functools.cache
def enron():
    """The dates before 1998 are false, and two of the 184 people have no mail but their own."""
    path = data_path("tasks/enron/enron-log.csv.gz")
    return tk.extract.message_log(path, start="1998-01-01", people=range(184))


person = st.integers(0, 5)
mail_rows = st.lists(
    st.tuples(st.integers(0, 7), person, person, st.sampled_from(["to", "cc", "bcc"])), max_size=40
)


def cleaned(rows):
    """{(time, sender): {recipient: type}}, by the definition."""
    messages = {}
    for time, sender, recipient, kind in sorted(
        rows, key=lambda r: -["to", "cc", "bcc"].index(r[3])
    ):
        if sender != recipient:
            messages.setdefault((time, sender), {})[recipient] = kind
    return messages


def by_pair(g, column="weight"):
    pairs = [tuple(pair if g.directed else sorted(pair)) for pair in g.labels[g.edges].tolist()]
    return dict(zip(pairs, g.edge_data[column].tolist(), strict=True))
