"""What is written reads back the same, here and in other libraries."""

import csv
import io
import itertools
import json
import os
import xml.etree.ElementTree as ET
import zipfile
from datetime import datetime
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pyarrow.parquet as pq
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import tiekit as tk
from support.io import by_label, content, file_of, read, ties, written
from tiekit.io.atomic import replacing
from tiekit.io.tables import write_csv

WHOLE = ("gml", "graphml", "gexf", "net", "json", "npz")
EDGES_ONLY = ("csv", "tsv", "parquet", "txt")
AWKWARD = [
    *(
        "=1+1",
        "'=x",
        "-5",
        "@a",
        " a ",
        "a,b;c",
        'say "hi" ',
        "two\nlines\r",
        "\t",
        "#",
        "#a",
        "%b",
    ),
    *(
        "NA",
        "007",
        "7",
        "&amp;",
        "&#34;",
        "<b>",
        "a\\",
        "é",
        "e\u0308",
        "a\xa0b",
        "名",
        "😀",
        "*Edges",
    ),
    *("source", "target", "{", "}", "\ufeffa", "sep=;", "1.0", "true", "\u2028", "x\x85", "]"),
]
TEXTS = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=("Cs", "Cc", "Cn")), min_size=1
)
LABELS = st.one_of(
    [
        st.lists(ids, min_size=1, max_size=6, unique=True)
        for ids in (
            TEXTS,
            st.integers(-(2**63), 2**63 - 1),
            st.integers(0, 2**64 - 1),
            st.integers(0, 5),
        )
    ]
)


@st.composite
def graphs(draw):
    labels = st.sampled_from(draw(LABELS))
    pairs = draw(st.lists(st.tuples(labels, labels), min_size=1, max_size=8))

    def column(values):
        return draw(st.none() | st.lists(values, min_size=len(pairs), max_size=len(pairs)))

    weight = column(st.floats(-1e30, 1e30))
    time = column(st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1)))
    return tk.Graph.from_edges(pairs, directed=draw(st.booleans()), weight=weight, time=time)


@pytest.mark.parametrize("ending", WHOLE + EDGES_ONLY)
@given(graphs())
@example(tk.Graph.from_edges(list(itertools.pairwise(AWKWARD))))
@example(tk.Graph.from_edges([(0, 1), (1, 0)], directed=True, weight=[2, 2]).to_undirected())
@example(tk.Graph.from_edges([(0, 1), (1, 0)], directed=True))
@example(tk.Graph.from_edges([("10", "2"), ("2", "-3")]))
@example(tk.Graph.from_edges([("-3", "2")]))
@example(tk.Graph.from_edges([("a", "b"), ("b", "c"), ("Total", "3")]))
def test_round_trip(ending, g):
    expected, back = content(g), content(read(written(g, f"t.{ending}"), f"t.{ending}"))
    if ending == "net" and list(g.edge_data) == ["time"]:
        assert all(row.pop("weight") >= 1 for row in back["edges"].values())
    assert back == expected


def sample(directed=True):
    pairs = [("Ann Lee", "Bo"), ("Bo", "Cy"), ("Cy", "Ann Lee"), ("Bo", "Bo"), ("Lone", "Lone")]
    g = tk.Graph.from_edges(pairs, directed=directed, weight=[0.1, 2, 1e-07, 4, 5])
    g = g.with_edge_data(note=["a b", "<c>", "d", "e", "f"]).filter_edges([True] * 4 + [False])
    return g.with_node_data(rank=[0.5, 1 / 3, 0.25, 0], group=[1, 2, 2, 3], team=list("xxyz"))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("ending", ["gml", "graphml", "gexf", "net", "json"])
def test_networkx_reads_it(ending, directed, tmp_path):
    g, path = sample(directed), tmp_path / f"t.{ending}"
    tk.write(g, path)
    if ending == "json":
        graph = nx.node_link_graph(json.loads(path.read_text()))
    else:
        graph = getattr(nx, f"read_{ending.replace('net', 'pajek')}")(path)
    graph = nx.relabel_nodes(graph, nx.get_node_attributes(graph, "label"))
    assert (list(graph), graph.is_directed()) == (g.labels.tolist(), directed)
    key = tuple if directed else frozenset
    found = {
        key([u, v]): {k: d[k] for k in ("note", "weight")} for u, v, d in graph.edges(data=True)
    }
    assert found == content(g)["edges"]
    assert {node: float(v) for node, v in graph.nodes(data="rank")} == by_label(g, "rank")


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("ending", ["gml", "graphml", "net"])
def test_igraph_reads_it(ending, directed, tmp_path):
    g = sample(directed)
    tk.write(g, tmp_path / f"t.{ending}")
    graph = igraph.read(tmp_path / f"t.{ending}")
    assert graph.vs["name" if ending == "net" else "label"] == g.labels.tolist()
    assert graph.is_directed() == directed
    assert np.array_equal(graph.get_adjacency(attribute="weight").data, g.to_numpy())
    assert (graph.vs["team"], graph.es["note"]) == (list("xxyz"), ["a b", "<c>", "d", "e"])


def test_peers_read_an_edge_list(tmp_path):
    g = tk.datasets.les_miserables()
    tk.write(g, tmp_path / "t.txt")
    assert nx.utils.graphs_equal(nx.read_weighted_edgelist(tmp_path / "t.txt"), g.to_networkx())
    assert (
        igraph.Graph.Read_Ncol(str(tmp_path / "t.txt")).es["weight"]
        == g.edge_data["weight"].tolist()
    )
    assert written(tk.Graph.from_edges([(1, 2)], directed=True), "t.txt", header=False) == b"1 2\n"


def test_graphml_ids_are_tokens():
    for g, ids in ((sample(), ["n0", "n1", "n2", "n3"]), (read("a.b é", "t"), ["a.b", "é"])):
        root = ET.fromstring(written(g, "t.graphml"))
        assert [node.get("id") for node in root.findall(".//{*}node")] == ids


@pytest.mark.parametrize("ending", WHOLE + EDGES_ONLY)
def test_columns_sides_and_isolated_nodes_survive(ending, tmp_path):
    g = read("who,what,weight\nann,e1,2\nbo,e1,3\nann,e2,1", two_mode=True).filter_edges(
        [True, True, False]
    )
    g = g.with_node_data(
        big=[2**62 + 1, 1, 2, 3], gap=[0.5, np.nan, 1.5, np.inf], text=["=a", "b", "c,d", "é"]
    )
    if ending != "net":
        g = g.with_node_data(name=list("wxyz"))
    nodes = tmp_path / "nodes.csv" if ending in EDGES_ONLY else None
    tk.write(g, tmp_path / f"t.{ending}.xz", nodes=nodes)
    back = content(tk.read(tmp_path / f"t.{ending}.xz", nodes=nodes))
    if ending == "net":
        back["nodes"] = {name: back["nodes"][name] for name in g.node_data}
    assert back == content(g)


@pytest.mark.parametrize("ending", WHOLE + EDGES_ONLY)
def test_an_empty_graph(ending):
    g = read(written(tk.Graph.from_edges([]), f"t.{ending}"), f"t.{ending}")
    assert (g.num_nodes, g.num_edges) == (0, 0)


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_labels_of_digits_stay_text_beside_a_node_table(ending, tmp_path):
    g = tk.Graph.from_edges([("10", "2"), ("2", "7")]).filter_edges([True, False])
    tk.write(g, tmp_path / f"t.{ending}", nodes=tmp_path / "nodes.csv")
    back = tk.read(tmp_path / f"t.{ending}", nodes=tmp_path / "nodes.csv")
    assert back.labels.tolist() == ["10", "2", "7"]
    assert read('"source","target","Type"\n"1","2","Directed"').labels.tolist() == [1, 2]


def test_what_a_format_cannot_hold_is_said():
    for g, name, options, message in [
        (sample(), "t.csv", {"rank": [1, 2, 3, 4]}, "nodes="),
        (sample(), "t.gml", {"nodes": False}, "nodes=False is for a table"),
        (sample(), "t.dot", {}, "end its name in"),
        (tk.Graph.from_edges([("a\0", "b")]), "t.gexf", {}, "control character"),
        (tk.Graph.from_edges([("", "b")]), "t.csv", {}, "empty label"),
        (tk.Graph.from_edges([("1", 1)]), "t.gml", {}, "both be written as '1'"),
    ]:
        with pytest.raises(ValueError, match=message):
            written(g, name, **options)


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.txt"])
def test_isolated_nodes_are_left_out_only_on_request(name, tmp_path):
    path = tmp_path / name
    with pytest.raises(ValueError, match=r"node 'Lone'; give nodes=PATH.*nodes=False.*format"):
        tk.write(sample(), path)
    assert os.listdir(tmp_path) == []
    tk.write(sample(), path, nodes=False)
    assert tk.read(path).labels.tolist() == ["Ann Lee", "Bo", "Cy"]


@pytest.mark.parametrize("ending", EDGES_ONLY)
@pytest.mark.parametrize("pairs", [[(0, 1)], [(0, 1), (1, 0)], [(0, 0)]])
def test_a_table_stays_directed(ending, pairs):
    g = tk.Graph.from_edges(pairs, directed=True)
    for graph in (g, g.with_edge_data(type=["a"] * len(pairs), direction=["up"] * len(pairs))):
        assert content(read(written(graph, f"t.{ending}"), f"t.{ending}")) == content(graph)


def test_parquet_is_whole_by_itself():
    two_mode = read("source,target\n1,1\n1,2\n2,3", two_mode=True).filter_edges([True, True, False])
    misleading = tk.Graph.from_edges([("7", "8")]).with_edge_data(date=[45000], Type=["Directed"])
    for g in (
        sample(),
        two_mode.with_node_data(id=[5, 4, 3, 2, 1]),
        misleading.with_node_data(name=["a", "b"], type=[True, False]),
        tk.Graph.from_edges([], num_nodes=3, directed=True),
    ):
        data = written(g, "t.parquet")
        back = read(data, "t.parquet")
        assert (content(back), back.labels.tolist()) == (content(g), g.labels.tolist())
        assert pq.read_table(io.BytesIO(data)).column_names == ["source", "target", *g.edge_data]
    assert read(written(sample(), "t.parquet", nodes=False), "t.parquet").num_nodes == 3


def test_graphml_column_names_are_tokens():
    g = sample().with_node_data(**{name: [1, 2, 3, 4] for name in ("a b", "a_b", "<%>", "größe")})
    data = written(g, "t.graphml")
    names = [key.get("attr.name") for key in ET.fromstring(data).findall("{*}key[@for='node']")]
    assert names[-4:] == ["a_b_", "a_b", "___", "größe"]
    assert content(read(data, "t.graphml")) == content(g)


@pytest.mark.parametrize("ending", ["graphml", "gexf"])
@pytest.mark.parametrize("dtype", [float, object])
def test_infinity_is_spelled_as_in_xml_schema(ending, dtype):
    g = sample().with_node_data(x=np.array([np.inf, -np.inf, None, 1], dtype=dtype))
    data = written(g, f"t.{ending}")
    assert (data.count(b"INF"), data.count(b"inf")) == (2, 0)


@given(st.lists(st.floats(), min_size=1), st.integers(-(2**63), 2**63 - 1))
@example([1e-4, 9.999e-5, 1e16, 9.999e15, -0.0, 5e-324, -1.7976931348623157e308], -(2**63))
def test_numbers_read_back_exactly(reals, integer):
    file = io.BytesIO()
    mixed = np.array(reals, dtype=object)
    write_csv(file, {"x": reals, "mixed": mixed, "n": [integer] * len(reals)})
    rows = list(csv.reader(file.getvalue().decode().splitlines()))[1:]
    found = [(repr(float(x or "nan")), repr(float(y or "nan")), int(n)) for x, y, n in rows]
    assert found == [(repr(x), repr(x), integer) for x in reals]


@pytest.mark.parametrize("ending", WHOLE + EDGES_ONLY)
def test_rows_in_several_blocks(ending, monkeypatch):
    g = tk.datasets.les_miserables()
    whole = written(g, f"t.{ending}")
    monkeypatch.setattr("tiekit.io.cells.BLOCK", 19)
    assert content(read(written(g, f"t.{ending}"), f"t.{ending}")) == content(g)
    assert ending == "npz" or written(g, f"t.{ending}") == whole


def test_no_cell_is_a_formula(tmp_path):
    texts = ["=1+1", "+a", "-b", "@c", "\t=d", " =e", "\r=f"]
    write_csv(tmp_path / "t.csv", {"=name": texts, "x": -np.arange(1, 8)})
    with open(tmp_path / "t.csv", newline="") as file:
        assert list(csv.reader(file)) == [
            ["'=name", "x"],
            *([f"'{t}", f"-{i}"] for i, t in enumerate(texts, 1)),
        ]


@pytest.mark.parametrize("ending", WHOLE + EDGES_ONLY)
def test_an_interrupted_write_leaves_the_old_file(ending, tmp_path, monkeypatch):
    path = tmp_path / f"t.{ending}"
    path.write_text("old")

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        tk.write(tk.datasets.karate(), path)
    assert (os.listdir(tmp_path), path.read_text()) == ([path.name], "old")


def test_a_file_is_flushed_before_it_replaces_another(tmp_path, monkeypatch):
    path, flushed = tmp_path / "t.gml", []
    monkeypatch.setattr(
        os, "fsync", lambda file: flushed.append((os.fstat(file).st_size, path.read_text()))
    )
    tk.write(sample(), path)
    assert flushed == []
    path.unlink()
    # Even one that appears during the write.
    with replacing(path) as file:
        path.write_text("old")
        file.write(b"newer")
    assert (flushed, path.read_text()) == ([(5, "old")], "newer")


@pytest.mark.parametrize("name", ["t.graphml", "t.graphml.gz"])
def test_a_failed_write_leaves_no_new_file(name, tmp_path):
    with pytest.raises(ValueError, match="control character"):
        tk.write(sample().with_node_data(note=["\x01"] * 4), tmp_path / name)
    with pytest.raises(FileNotFoundError, match=f"absent/{name}"):
        tk.write(sample(), tmp_path / "absent" / name)
    with pytest.raises(FileNotFoundError):
        tk.write(sample(), tmp_path / "absent" / "t.csv", nodes=tmp_path / "nodes.csv")
    assert os.listdir(tmp_path) == []


def test_a_short_write_is_carried_on(tmp_path, monkeypatch):
    write = os.write
    monkeypatch.setattr(os, "write", lambda file, data: write(file, data[:7]))
    tk.write(sample(), tmp_path / "t.gml")
    assert (tmp_path / "t.gml").read_bytes() == written(sample(), "t.gml")


def test_a_write_keeps_links_and_permissions(tmp_path):
    (tmp_path / "real.gml").touch(0o600)
    (tmp_path / "link.gml").symlink_to("real.gml")
    tk.write(sample(), tmp_path / "link.gml")
    assert (tmp_path / "link.gml").is_symlink()
    assert (tmp_path / "real.gml").stat().st_mode & 0o777 == 0o600
    assert tk.read(tmp_path / "real.gml").num_nodes == 4
    text = io.StringIO()
    tk.write(sample(), text, format="gml")
    assert text.getvalue() == (tmp_path / "real.gml").read_text()


def snapshot_sample():
    times = np.array(["2024-01-01", "2024-01-02", "2024-01-03"], dtype="M8[D]")
    pairs = [((0, "a"), 7), (7, "7\0"), ((0, "a"), 7)]
    g = tk.Graph.from_edges(pairs, directed=True, weight=[0.1, 2, 3], time=times)
    odd = np.array([None, {"k": [1, b"x"]}, datetime(2024, 1, 1)], dtype=object)
    return g.with_node_data(odd=odd, point=np.eye(3, 2, dtype=np.float32))


def test_snapshots_are_lossless_and_version_1_opens():
    g = snapshot_sample()
    stored = Path(__file__).parent / "fixtures" / "version_1.npz"
    for back in (tk.read(stored), read(written(g, "t.npz"), "unnamed")):
        assert (content(back), repr(back)) == (content(g), repr(g))
        assert back.labels.tolist() == g.labels.tolist()
        assert back.node_data["point"].dtype == np.float32
        assert ties(back.between("2024-01-03"), "weight") == [((0, "a"), 7, 3)]
    assert np.load(stored, allow_pickle=False)["ends"].tolist() == [[0, 1], [1, 2], [0, 1]]


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("ends", lambda a: a + 1, "outside"),
        ("labels", lambda a: a * 0, "repeat"),
        ("labels", lambda a: a.astype(object), "pickle"),
        ("node_0", lambda a: a[:1], "one value for each"),
        (
            "meta",
            lambda a: np.frombuffer(a.tobytes().replace(b'"version": 1', b'"version": 9'), "u1"),
            "upgrade",
        ),
    ],
)
def test_a_snapshot_is_checked(member, change, message):
    arrays = dict(np.load(io.BytesIO(written(read("1 2", "t").with_node_data(x=[1, 2]), "t.npz"))))
    file = file_of(b"", "t.npz")
    np.savez(file, **arrays | {member: change(arrays[member])})
    assert zipfile.is_zipfile(file)
    with pytest.raises(ValueError, match=message):
        read(file.getvalue(), "t.npz")
