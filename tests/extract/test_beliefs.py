import collections
import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.extract import by_pair, cleaned, enron, mail_rows

ex = tk.extract
THREE = [(0, 0, 1, "to"), (0, 0, 2, "cc"), (0, 0, 3, "bcc"), (1, 2, 4, "to"), (2, 0, 1, "to")]


def test_three_messages():
    seen = ex.beliefs(ex.message_log(THREE))
    assert seen.observed.tolist() == [2, 2, 2, 1, 1, 3]
    assert by_pair(seen.of(1)) == {(0, 1): 0.75, (0, 2): 0.5}
    assert by_pair(seen.reality) == {(0, 1): 0.6, (0, 2): 0.4, (0, 3): 0.4, (2, 4): 0.4}
    assert ex.r_closeness(seen).closeness == pytest.approx(
        [0.816341, 0.660032, 0.832279, 0.729775, 0.386709], abs=1e-6
    )
    pairs = ex.a_closeness(seen, [(0, 1), (1, 3), (1, 4)])
    assert pairs.closeness == pytest.approx([0.816497, 0.760875, 0], abs=1e-6)


def test_enron():
    seen = ex.beliefs(enron())
    best = seen.reality.top(ex.r_closeness(seen).closeness, 3)
    assert best.labels.tolist() == [82, 107, 157]
    assert best.values == pytest.approx([0.513715, 0.464419, 0.432342], abs=1e-6)
    one, three = (ex.agreement_graph(seen, threshold=0.5, threads=t) for t in (1, 3))
    assert one.num_edges == 874
    assert by_pair(one) == by_pair(three)


def state_by_definition(rows, k, memory):
    counts, total = collections.Counter(), 0
    for period in range(4):
        counts = collections.Counter({p: c * memory for p, c in counts.items() if c * memory})
        total *= memory
        for (time, sender), recipients in cleaned(rows).items():
            if time // 2 == period and (k == sender or k in recipients):
                total += 1
                counts.update(
                    (sender, r)
                    for r, kind in recipients.items()
                    if kind != "bcc" or k in (sender, r)
                )
    return {pair: (2 + c) / (2.5 + total) for pair, c in counts.items()}


@given(mail_rows, st.sampled_from([0, 0.5, 1]), st.booleans())
def test_beliefs_and_agreement_match_the_definition(rows, memory, shared_only):
    log = ex.message_log(rows, people=range(6))
    seen = ex.beliefs(log, prior=(2, 0.5), period=[0, 2, 4, 6, 8], memory=memory)
    states = [state_by_definition(rows, k, memory) for k in range(6)]
    expected = {}
    for x, y in itertools.combinations(range(6), 2):
        if shared := [(states[x][p], states[y][p]) for p in states[x].keys() & states[y].keys()]:
            accuracy = np.mean(
                [1 / (1 + (p - q) * math.log(p * (1 - q) / q / (1 - p))) for p, q in shared]
            )
            overlap = len(shared) / math.sqrt(len(states[x]) * len(states[y]))
            expected[x, y] = accuracy * (1 if shared_only else overlap)
    for k in range(6):
        assert by_pair(seen.of(k)) == pytest.approx(states[k])
    assert by_pair(ex.agreement_graph(seen, threshold=0, shared_only=shared_only)) == pytest.approx(
        expected
    )
    asked = ex.a_closeness(seen, list(expected), shared_only=shared_only)
    assert asked.closeness == pytest.approx(list(expected.values()))
    assert ex.agreement_graph(seen, threshold=1).num_edges == 0


def test_bad_arguments():
    log = ex.message_log(THREE)
    for bad in ({"prior": (0, 1)}, {"prior": 1}, {"memory": 0.5}, {"memory": 2, "period": 1}):
        with pytest.raises(ValueError, match=next(iter(bad))):
            ex.beliefs(log, **bad)
    with pytest.raises(KeyError, match="nobody"):
        ex.beliefs(log).of("nobody")
    with pytest.raises(TypeError, match="beliefs"):
        ex.r_closeness(log)
