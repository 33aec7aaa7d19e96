"""Graphs made from a graph, against the same step done on a plain list of rows."""

from collections import Counter
from datetime import datetime, timedelta

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.io import by_label, read, ties
from tiekit._core.graph import transposed
from tiekit.base.run import Run
from tiekit.graph import gate

NAMES = st.sampled_from("fedcba")
ROWS = st.lists(
    st.tuples(NAMES, NAMES, st.integers(1, 9), st.integers(0, 9)), min_size=1, max_size=15
)


def build(rows, directed):
    _, _, weight, time = zip(*rows, strict=True)
    g = tk.Graph.from_edges([row[:2] for row in rows], directed=directed, weight=weight, time=time)
    return g.with_node_data(upper=[label.upper() for label in g.labels])


def check(g, rows, labels, directed):
    key = tuple if directed else frozenset
    sums = Counter()
    for u, v, weight, _ in rows:
        sums[key([u, v])] += weight
    assert {key([u, v]): weight for u, v, weight in ties(g, "weight")} == sums
    assert (g.labels.tolist(), g.num_rows, g.directed) == (list(labels), len(rows), directed)
    assert by_label(g, "upper") == {label: label.upper() for label in labels}


@given(ROWS, st.booleans(), st.sets(NAMES))
def test_subgraph_and_component(rows, directed, wanted):
    g = build(rows, directed)
    graph = nx.Graph([row[:2] for row in rows])
    wanted &= set(graph)
    largest = max(nx.connected_components(graph), key=len)
    mask = np.isin(g.labels, list(wanted))
    for part, keep in (
        (g.subgraph(wanted), wanted),
        (g.subgraph(mask), wanted),
        (g.largest_component(), largest),
    ):
        inside = [row for row in rows if keep >= set(row[:2])]
        check(part, inside, [label for label in g.labels if label in keep], directed)


@given(ROWS, st.booleans())
def test_direction_and_masks(rows, directed):
    g = build(rows, directed)
    check(g.to_undirected(), rows, g.labels, False)
    check(g.reverse(), [(v, u, *rest) for u, v, *rest in rows], g.labels, directed)
    bare = tk.Graph.from_edges([row[:2] for row in rows], directed=directed)
    assert (bare.reverse().to_numpy("count") == bare.to_numpy("count").T).all()
    links = g.filter_edges(g.edges[:, 0] != g.edges[:, 1])
    check(links, [row for row in rows if row[0] != row[1]], g.labels, directed)


@given(ROWS, st.booleans(), st.integers(0, 9), st.integers(1, 4))
def test_time_slices(rows, directed, t, step):
    g = build(rows, directed)
    past, future = g.split_time(t)
    check(past, [row for row in rows if row[3] < t], g.labels, directed)
    check(future, [row for row in rows if row[3] >= t], g.labels, directed)
    check(
        g.between(t, t + step), [row for row in rows if t <= row[3] < t + step], g.labels, directed
    )
    snapshots = g.snapshots(step)
    assert sum(part.num_rows for part in snapshots.values()) == len(rows)
    assert np.all(np.diff(list(snapshots)) == step)
    for start, part in snapshots.items():
        check(part, [row for row in rows if start <= row[3] < start + step], g.labels, directed)


@pytest.mark.parametrize("unit", [None, "s", "ms", "ns"])
@pytest.mark.parametrize(
    ("period", "pandas_period"),
    [("year", "Y"), ("quarter", "Q"), ("month", "M"), ("week", "W"), (timedelta(days=1), "D")],
)
def test_calendar_periods_match_pandas(period, pandas_period, unit):
    dates = np.datetime64("2023-11-20T23", "s") + np.arange(12) ** 2 * np.timedelta64(25, "h")
    times = dates if unit is None else dates.astype(f"M8[{unit}]").astype(np.int64)
    found = tk.Graph.from_edges([(0, 1)] * 12, time=times).snapshots(period)
    expected = Counter(pd.DatetimeIndex(dates).to_period(pandas_period).start_time)
    assert {pd.Timestamp(start): g.num_rows for start, g in found.items() if g.num_rows} == expected


def test_moments_in_any_form():
    g = read("from,to,time\na,b,2001-06-30 23:00\nb,c,2001-07-01 00:00")
    forms = [
        "2001-07",
        "2001-07-01T02:00+02:00",
        datetime(2001, 7, 1),
        pd.Timestamp("2001-07-01"),
        993945600,
    ]
    assert [ties(g.between(t)) for t in forms] == [[("b", "c")]] * len(forms)


def test_refusals():
    dated, plain = read("from,to,time\na,b,2001-06-30"), read("a b 1\nb c 2", "t")
    for call, message in [
        (lambda: dated.between(2001), "not Unix seconds"),
        (lambda: dated.between("soon"), "not a time"),
        (lambda: dated.snapshots(5), "dates"),
        (lambda: dated.snapshots("fortnight"), "one of"),
        (lambda: plain.split_time(1), "no times"),
        (lambda: plain.filter_edges([1, 0]), "True or False"),
        (lambda: plain.with_node_data(x=[1]), "each of 3 nodes"),
        (lambda: read("from,to,time\na,b,3\nb,c,").between(1), "row 1 .*no time"),
        (lambda: read("from,to,time\na,b,3").between("2001"), "not Unix times"),
        (lambda: read("from,to,time\na,b,0\nb,c,1e9").snapshots(1), "longer"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_two_modes_stay_aligned():
    g = read("1 1\n2 1\n3 7", "t", two_mode=True).largest_component()
    assert (g.two_mode, by_label(g, "side")) == (True, {"0:1": 0, "2": 0, "1:1": 1})


def test_top_and_frame():
    g = read("a b 1\nb c 5", "t").with_node_data(age=pd.Series({"c": 3, "a": 1, "b": 2}))
    assert g.top(tk.strength(g), 2).labels.tolist() == ["b", "c"]
    assert g.frame(x={"b": 0, "a": 1, "c": 2}).loc["c"].to_dict() == {"age": 3, "x": 2}
    assert g.top("age", 2) == [("c", 3), ("b", 2)]


@pytest.mark.parametrize("directed", [False, True])
def test_neighbors(directed):
    pairs = [("a", "b"), ("c", "a"), ("a", "a"), ("a", "d"), ("d", "a"), ("e", "e")]
    g = tk.Graph.from_edges(pairs, directed=directed)
    found = ["".join(g.neighbors("a", direction)) for direction in ("all", "out", "in")]
    assert found == (["bcd", "bd", "cd"] if directed else ["bcd"] * 3)
    assert g.neighbors("e").tolist() == []


def test_many_columns_print_briefly():
    g = tk.Graph.from_edges([(0, 1)]).with_node_data(**{f"w{i}": [0, 1] for i in range(1500)})
    assert repr(g).endswith("w10, w11, ... 1,500 in all)")


@pytest.mark.parametrize("dtype", [np.int8, np.uint16, np.int64, np.uint64])
def test_an_array_of_labels_that_are_positions(dtype):
    g = tk.Graph.from_edges([(0, 1)], num_nodes=5)
    wanted = np.array([[4, 0], [2, 3]], dtype).T
    assert g.index(wanted).tolist() == [[4, 2], [0, 3]]
    for unknown in (5, -1):
        with pytest.raises(KeyError, match="no node"):
            g.index(np.array([0, unknown]).astype(dtype))


@pytest.mark.parametrize(
    ("n", "m"), [(9000, 3000), (3000, 9000), (200, 20_000), (300_000, 400_000)]
)
@pytest.mark.parametrize("weighted", [False, True])
def test_the_transpose_with_empty_short_and_long_rows_is_scipys(n, m, weighted):
    rng = np.random.default_rng(0)
    edges = np.stack([n * rng.random(m) ** 4, n * rng.random(m)], axis=1).astype(int)
    weight = rng.integers(1, 9, m) if weighted else None
    g = tk.Graph.from_edges(edges, directed=True, num_nodes=n + 5, weight=weight)
    ours = gate.as_scipy(transposed(gate.strength_csr(g, ...), Run()))
    expected = g.to_scipy().T.tocsr()
    for part in ("indptr", "indices", "data"):
        assert np.array_equal(getattr(ours, part), getattr(expected, part))
