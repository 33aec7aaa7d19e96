import itertools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.graphs import graphs, grid_edges

connection_subgraph = tk.summarize.connection_subgraph
PAPER = tk.Graph.from_edges([tuple(e) for e in ("sa", "sb", "ab", "ac", "bc", "bt", "ct")])


def test_the_papers_example():
    found = connection_subgraph(PAPER, "s", "t", sink=0)
    assert found.voltages == pytest.approx([1, 5 / 8, 1 / 2, 3 / 8, 0])
    assert found.paths == [list("sbt"), list("sact")]
    assert found.delivered == pytest.approx([2 / 5, 1 / 4])
    assert (found.total, found.share) == pytest.approx((7 / 8, 1))
    assert found.currents[:2] == pytest.approx([3 / 8, 1 / 2])
    leaky = connection_subgraph(PAPER, "s", "t", 1)
    assert leaky.graph.labels.tolist() == ["s", "b", "t"]
    assert [*leaky.voltages[1:3], leaky.captured] == pytest.approx(
        [0.203008, 0.157895, 0.149866], abs=1e-6
    )


@pytest.mark.parametrize("max_nodes", [None, 34])
def test_karate(max_nodes):
    found = connection_subgraph(tk.datasets.karate(), 0, 33, 4, weight=None, max_nodes=max_nodes)
    assert found.paths == [[0, via, 33] for via in (19, 13, 8, 31)]
    assert (found.captured, found.total) == pytest.approx((0.527060, 0.669344), abs=1e-6)


@given(
    graphs(min_nodes=2, max_nodes=7, weights=st.integers(0, 5)),
    st.sampled_from([0.01, 1]),
    st.integers(0, 3),
)
def test_matches_a_dense_solve_and_every_path(g, sink, budget):
    c = g.to_scipy().toarray()
    c = (c + c.T if g.directed else c) * (1 - np.eye(g.num_nodes))
    system = np.diag((1 + sink) * c.sum(axis=1).clip(1e-9)) - c
    system[:2] = np.eye(g.num_nodes)[:2]
    v = np.linalg.solve(system, np.eye(g.num_nodes)[0])
    current = c * (v[:, None] - v).round(13).clip(0)
    out = current.sum(axis=1) + sink * c.sum(axis=1) * v
    delivery = {
        tuple(path): out[0] * math.prod(current[a, b] / out[a] for a, b in itertools.pairwise(path))
        for path in nx.all_simple_paths(nx.DiGraph(current), 0, 1)
    }
    found = connection_subgraph(g, 0, 1, budget, sink=sink)
    assert found.voltages == pytest.approx(v, abs=1e-10)
    held = {0, 1}
    for path in [*found.paths, None]:
        gains = {
            p: d / new
            for p, d in delivery.items()
            if 0 < (new := len(set(p) - held)) <= budget + 2 - len(held)
        }
        assert gains.get(path and tuple(path), 0) == pytest.approx(max(gains.values(), default=0))
        held |= set(path or ())
    assert found.captured == pytest.approx(sum(d for p, d in delivery.items() if held >= set(p)))


@pytest.mark.parametrize("sink", [0, 0.1, 1])
def test_far_ends_are_not_lost_in_rounding(sink):
    found = connection_subgraph(tk.Graph.from_edges(grid_edges(1, 120)), 0, 99, 200, sink=sink)
    assert found.paths == [list(range(100))]
    decay = math.acosh(1 + sink)
    assert found.total / (
        math.sinh(decay) / math.sinh(99 * decay) if sink else 1 / 99
    ) == pytest.approx(1)


def test_candidates_avoid_the_far_side():
    g = tk.Graph.from_edges(grid_edges(30, 30))
    found = connection_subgraph(g, 0, 62, 5, max_nodes=60)
    assert found.graph.num_nodes == 7
    assert 0 < np.count_nonzero(found.voltages) < 60


def test_refusals():
    with pytest.raises(ValueError, match="must differ"):
        connection_subgraph(PAPER, "s", "s")
    with pytest.raises(ValueError, match="lower sink"):
        connection_subgraph(tk.Graph.from_edges(grid_edges(1, 900)), 0, 899, 1000)
