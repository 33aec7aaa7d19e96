"""Data frames and other libraries' graphs, in and out."""

from datetime import datetime

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tiekit as tk
from support.io import by_label, content, ties

WHEN = [datetime(2024, 1, day) for day in (1, 2, 3)]
LOG = {
    "Sender": ["7", "b", "7"],
    "Recipient": ["b", "c", "b"],
    "Weight": [1, 2, 3],
    "date": WHEN,
    "tag": ["007", None, "x"],
}
FRAMES = [
    *(dict, pd.DataFrame, pl.DataFrame, pa.table),
    lambda log: pd.DataFrame(log).astype(
        {"Sender": "category", "Recipient": object, "Weight": "Int8"}
    ),
    lambda log: pd.DataFrame(log).set_index(["Sender", "Recipient"]),
    lambda log: pd.DataFrame(log, index=[9, 4, 4]),
    lambda log: pl.DataFrame(log).cast({"Sender": pl.Categorical, "date": pl.Date}),
    lambda log: pa.concat_tables([pa.table(log)[:1], pa.table(log)[1:]]),
]


@pytest.mark.parametrize("make", FRAMES)
def test_frames(make):
    g = tk.Graph.from_frame(make(LOG))
    assert (g.directed, g.num_rows) == (True, 3)
    assert ties(g, "weight", "time", "tag") == [
        ("7", "b", 4, WHEN[0], "007"),
        ("b", "c", 2, WHEN[1], None),
    ]


@pytest.mark.parametrize("method", ["to_pandas", "to_polars", "to_arrow"])
def test_frames_round_trip(method):
    g = tk.Graph.from_frame(LOG)
    assert len(getattr(g, method)()) == 2
    assert content(tk.Graph.from_frame(getattr(g, method)(rows=True), directed=True)) == content(g)


@pytest.mark.parametrize(
    "sources",
    [
        [1, None],
        ["a", None],
        [1.0, np.nan],
        pd.array([2**60, None]),
        pd.Categorical(["a", None]),
        [(1,), None],
    ],
)
def test_a_missing_end_names_its_row(sources):
    with pytest.raises(ValueError, match=r"row 1 .*missing end"):
        tk.Graph.from_frame(pd.DataFrame({"source": sources, "target": [5, 6]}))


def test_ids_keep_their_kind():
    def pairs(a, b):
        return ties(tk.Graph.from_frame(pd.DataFrame({"a": a, "b": b})))

    assert pairs(["1"], ["2"]) == [("1", "2")]
    assert pairs([1.0], [2]) == [(1, 2)]
    assert pairs(np.array([2**64 - 1], "u8"), [2]) == [(2**64 - 1, 2)]
    assert pairs([(0, 1), "x"], ["y", "z"]) == [((0, 1), "y"), ("x", "z")]
    with pytest.raises(ValueError, match=r"1\.5"):
        pairs([1.5], [2])


def test_the_frame_is_not_shared():
    frame = {"source": np.array([1]), "target": np.array([2]), "x": np.array([3])}
    g = tk.Graph.from_frame(frame)
    frame["x"][0] = 9
    assert ties(g, "x") == [(1, 2, 3)]


def test_matrices_and_node_frames():
    g = tk.datasets.les_miserables()
    assert content(tk.Graph.from_frame(nx.to_pandas_adjacency(g.to_networkx()))) == content(g)
    assert np.array_equal(g.to_numpy(), nx.to_numpy_array(g.to_networkx()))
    back = tk.Graph.from_frame(g.to_pandas(), nodes=g.frame(degree=tk.degree(g)))
    assert by_label(back, "degree") == dict(g.to_networkx().degree)
    table = pd.crosstab(pd.Series(["ann", "ann", "bo"], name="who"), pd.Series(["e", "f", "f"]))
    assert ties(tk.Graph.from_frame(table)) == [("ann", "e"), ("ann", "f"), ("bo", "f")]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_networkx_round_trip(kind):
    graph = kind()
    graph.add_nodes_from([("lone", {"name": "x", "age": 3}), ((0, 1), {"name": "y", "ok": True})])
    graph.add_edge((0, 1), 7, weight=2.5, tag="a")
    graph.add_edge(7, (0, 1), weight=2.5, tag="a")
    graph.add_edge(7, 7, weight=1.0)
    g = tk.Graph.from_networkx(graph)
    assert (g.labels.tolist(), g.num_rows) == (list(graph), graph.number_of_edges())
    back = g.to_networkx(multigraph=graph.is_multigraph())
    assert type(back) is kind
    assert nx.utils.graphs_equal(back, graph)


def test_two_modes_cross_over():
    g = tk.Graph.from_networkx(nx.davis_southern_women_graph())
    assert (g.two_mode, np.bincount(g.node_data["side"]).tolist()) == (True, [18, 14])
    assert sum(g.to_igraph().vs["type"]) == 14
    assert content(tk.Graph.from_igraph(g.to_igraph())) == content(g)
    assert content(tk.Graph.from_networkx(g.to_networkx())) == content(g)


def test_igraph():
    graph = igraph.Graph(3, [(0, 1), (0, 1)], True, edge_attrs={"strength": [2, 3]})
    g = tk.Graph.from_igraph(graph, weight="strength")
    assert (g.num_nodes, ties(g, "weight")) == (3, [(0, 1, 5)])
    assert g.to_igraph(multigraph=True).es["weight"] == [2, 3]


@pytest.mark.parametrize("method", ["from_frame", "from_networkx", "from_igraph"])
def test_the_wrong_kind_of_object(method):
    with pytest.raises(TypeError, match="expected a"):
        getattr(tk.Graph, method)([(1, 2)])


def test_many_edges_keep_their_values_in_networkx():
    ends = np.stack([np.arange(9000), np.arange(1, 9001)], axis=1)
    graph = tk.Graph.from_edges(ends, weight=ends.sum(axis=1)).to_networkx()
    assert list(graph.edges(data="weight")) == [(v, v + 1, 2 * v + 1) for v in range(9000)]
