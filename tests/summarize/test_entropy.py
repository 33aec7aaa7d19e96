import collections
import math

import numpy as np
import pytest
from hypothesis import given

import tiekit as tk
from support.extract import enron, mail_rows

graph_entropy = tk.summarize.graph_entropy


def test_karate():
    found = graph_entropy(tk.datasets.karate(), weight=None)
    assert found.entropy == pytest.approx(math.log2(78))
    assert found.top(3).labels.tolist() == [33, 0, 32]
    assert found.top(3).values == pytest.approx([2.8053, 2.6975, 2.2861], abs=1e-4)
    assert (found.own[33], found.rest[33]) == pytest.approx((1.3699, 5.9307), abs=1e-4)


def test_enron():
    arcs, chains = graph_entropy(enron()), graph_entropy(enron(), length=2, threads=3)
    assert (arcs.entropy, chains.entropy) == pytest.approx((9.564948, 10.956635), abs=1e-6)
    assert arcs.top(4).labels.tolist() == [63, 169, 82, 107]
    assert arcs.top(4).values == pytest.approx([2.6843, 2.5643, 2.3475, 2.2540], abs=1e-4)
    assert (chains.types, chains.events) == (7399, 37_842)
    assert chains.top(4).labels.tolist() == [63, 58, 146, 107]
    assert (graph_entropy(enron(), length=2, threads=1).effect == chains.effect).all()


def bits(counts, total):
    return -sum(c / total * math.log2(c / total) for c in counts)


@given(mail_rows)
def test_matches_the_definition(rows):
    g = tk.Graph.from_edges(
        [r[1:3] for r in rows], time=[r[0] for r in rows], directed=True, num_nodes=6
    )
    rows = [r for r in rows if r[1] != r[2]]
    chains = [
        (a, b, c)
        for s, a, b, _ in rows
        for t, via, c, _ in rows
        if via == b and c != a and 0 < t - s <= 2
    ]
    for length, events in ((1, [r[1:3] for r in rows]), (2, chains)):
        types, found = collections.Counter(events), graph_entropy(g, length=length, window=2)
        assert found.entropy == pytest.approx(bits(types.values(), len(events)))
        for v in range(6):
            own = bits([c for t, c in types.items() if v in t], len(events))
            others = [c for t, c in types.items() if v not in t]
            rest = bits(others, sum(others))
            effect = (
                0 if not own else np.inf if rest <= own + 1e-12 else rest / math.log2(rest / own)
            )
            assert (found.own[v], found.rest[v], found.effect[v]) == pytest.approx(
                (own, rest, effect)
            )


def test_chains_need_times_and_direction():
    with pytest.raises(ValueError, match="no times"):
        graph_entropy(tk.Graph.from_edges([(0, 1)], directed=True), length=2)
    with pytest.raises(ValueError, match="directed"):
        graph_entropy(tk.Graph.from_edges([(0, 1)], time=[1]), length=2)
