"""The formats made for graphs: their dialects, their errors and their limits."""

import io
import json
from datetime import datetime

import networkx as nx
import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse

import tiekit as tk
from support.io import by_label, content, file_of, read, ties


def graphml(body, keys="", default="undirected"):
    return f'<graphml>{keys}\n<graph edgedefault="{default}">\n{body}</graph></graphml>'


def gexf(body, attributes="", namespace="http://gexf.net/1.3"):
    return f'<gexf xmlns="{namespace}"><graph {attributes}>\n{body}</graph></gexf>'


NODES = '<node id="a"/><node id="b"/><node id="c"/>'
TWO = "graph [ node [ id 1 ] node [ id 2 ]\n"
MTX = "%%MatrixMarket matrix "
READS = [
    ("net", "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3", True, [(1, 2), (2, 3), (3, 2)]),
    ("net", '*vertices 3\n2 "b c"\n*edgeslist\n1 2 3', False, [("1", "b c"), ("1", "3")]),
    ("net", "*Vertices 2\n*Matrix\n0 1\n1 0", False, [(1, 2)]),
    ("net", '*Vertices 2\n1 "x"\n2 "x"\n*Arcs\n1 2', True, [(1, 2)]),
    ("dl", "DL n=3 format=upperhalf diagonal=absent\ndata:\n1 0\n1", False, [(1, 2), (2, 3)]),
    (
        "dl",
        "dl n 3, format=lh\nlabels:\nA b, C, D\ndata:\n0\n1 0\n0 1 0",
        False,
        [("C", "A b"), ("D", "C")],
    ),
    ("dl", "dl n=2 labels embedded data:\n b a\na 1 0\nb 0 0", True, [("a", "b")]),
    ("dl", "dl n=2 row labels embedded data:\na 0 1\nb 0 0", True, [("a", "b")]),
    ("dl", "dl n=3 format=el1 labels embedded:\ndata:\nx y\nz,x", True, [("x", "y"), ("z", "x")]),
    ("dl", "dl nr=2, nc=2 format=nodelist2\ndata:\n1 1 2", False, [("0:1", "1:1"), ("0:1", "1:2")]),
    ("dl", "dl nr=1 nc=2\nrow labels:\np\ncol labels:\ne f\ndata:\n0 1", False, [("p", "f")]),
    ("dl", "dl n=3 format=nodelist1b data:\n1 2\n0\n1 1", True, [(1, 2), (3, 1)]),
    ("graph", "% c\n4 1\n\n3\n2\n", False, [(2, 3)]),
    ("gr", "c x\np sp 3 1\na 2 1 7", True, [(2, 1)]),
    ("col", "p edge 3 1\ne 2 1", False, [(2, 1)]),
    ("mtx", MTX + "coordinate pattern symmetric\n% c\n3 3 1\n2 1", False, [(2, 1)]),
    ("mtx", MTX + "coordinate real general\n2 2 2\n1 2 1e+0\n2 1 0", True, [(1, 2)]),
    ("mtx", MTX + "array integer general\n2 2\n0\n1\n0\n0", True, [(2, 1)]),
    ("mtx", MTX + "array real symmetric\n2 2\n0\n1\n0", False, [(1, 2)]),
    ("mtx", MTX + "coordinate pattern general\n1 2 1\n1 2", False, [("0:1", "2")]),
    ("gml", TWO + "edge[source 2 target 1]]", False, [(2, 1)]),
    (
        "gml",
        'graph [ directed 1 edge [ source "a" target "b" ] node [ id "a" ] node [ id "b" ] ]',
        True,
        [("a", "b")],
    ),
    ("gml", TWO + "edge [ source 2 target 1 directed 1 ] ]", True, [(2, 1)]),
    (
        "gml",
        'graph [ node [ id 1 label "Zo&euml; &#38; R&D" ] edge [ source 1 target 1 ] ]',
        False,
        [("Zoë & R&D",) * 2],
    ),
    (
        "graphml",
        graphml(
            NODES + '<edge source="a" target="b" directed="true"/><edge source="b" target="c"/>'
        ),
        True,
        [("a", "b"), ("b", "c"), ("c", "b")],
    ),
    (
        "graphml",
        '<!DOCTYPE graphml SYSTEM "graphml.dtd">'
        + graphml(NODES + '<edge source="b" target="a"/>', default="directed"),
        True,
        [("b", "a")],
    ),
    (
        "gexf",
        gexf(f'<nodes>{NODES}</nodes><edges><edge source="a" target="b" type="mutual"/></edges>'),
        True,
        [("a", "b"), ("b", "a")],
    ),
    (
        "json",
        '{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0}]}',
        False,
        [("b", "a")],
    ),
    (
        "json",
        '{"directed": true, "nodes": [{"id": [0, 1]}, {"id": "7"}], '
        '"edges": [{"source": [0, 1], "target": "7"}]}',
        True,
        [((0, 1), "7")],
    ),
]


@pytest.mark.parametrize(("ending", "text", "directed", "expected"), READS)
def test_dialects(ending, text, directed, expected):
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r")):
        g = read(saved, f"t.{ending.upper()}")
        assert (g.directed, ties(g)) == (directed, expected)
    if ending != "graph":
        assert ties(read(text, "unnamed")) == expected


@pytest.mark.parametrize(
    ("ending", "text", "message"),
    [
        ("net", "*Vertices 2\n*Edges\n1 3", "line 3: '3' is not a node"),
        ("net", "*Vertices 2\n*Edges\n1 2\n1", "line 4: expected two nodes"),
        ("net", "*Vertices 2\n*Edges\n1 2 2,5", "line 3: '2,5' is neither a weight"),
        ("net", '*Vertices 3\n1 "a"\n2 "b', "line 1: .*cut off"),
        ("net", "*Vertices 2\n*Matrix\n0 1\n1", "line 2: .*cut off"),
        ("net", "*Vertices 3 2\n*Edges\n1 2", "line 3: both ends"),
        ("net", "*Vertices 2\n*Egdes\n1 2", "line 2: '.egdes' is not"),
        ("net", "*Vertices 1000000000000", "line 1: .*at most"),
        ("dl", "dl\nn=1000000000000 data:", "line 2: .*at most"),
        ("dl", "dl n=100000\ndata:\n0 1", "line 2: .*cut off"),
        (
            "dl",
            "dl n=2 format=el1 labels embedded data:\na b\nb c",
            "line 3: 'c' is one label more",
        ),
        ("dl", "dl n=2\ndata:\n0 1\nx 0", "line 4: 'x' is not a number"),
        ("graph", "1000000000000 0", "line 1: .*at most"),
        ("graph", "3 2\n2\n1 3\n", "line 1: .*cut off"),
        ("graph", "2 1\n2\n1\n%\n\n1", "line 5: the header declares only 2 nodes"),
        ("graph", "2 1\n2\n3", "line 3: '3' is not a node; the file declares 1 to 2"),
        ("graph", "2 1 1\n2 5\n1", "line 3: a neighbour has no weight"),
        ("graph", "2 1 1\n2 {x}\n1 5", "line 2: '{x}' is not a number"),
        ("graph", "3 1\n2\n3\n", "line 2: node 1 lists 2"),
        ("graph", "2 1 1\n2 5\n1 6", "line 2: .*same weight"),
        ("gr", "p sp 1000000000000 0", "line 1: .*at most"),
        ("gr", "p sp 2 2\na 1 2 3", "line 1: .*cut off"),
        ("gr", "p sp 2 1\na 0 2 3", "line 2: '0' is not a node"),
        ("mtx", MTX + "coordinate real general\n1000000000000 1 0", "line 2: .*at most"),
        ("mtx", MTX + "coordinate real general\n2 2 1000000000000\n1 2 1", "line 2: .*cut off"),
        ("mtx", MTX + "coordinate real general\n2 2 1\n1 2 2,5", "line 3: '2,5' is not a number"),
        ("mtx", MTX + "coordinate complex general\n2 2 0", "line 1: .*not complex"),
        ("gml", TWO + "edge [ source 1 target 3 ] ]", "line 2: .*'3', which is no node"),
        ("gml", TWO + "edge [ source 1 ] ]", "line 2: an edge has no target"),
        ("gml", TWO + "node [ id 1 ] ]", "line 2: .*declared twice"),
        ("gml", TWO + "edge [ source 1 target 2", "line 2: .*cut off"),
        ("gml", TWO + "edge [ source 1 target 2 weight x ] ]", "line 2: the weight is 'x'"),
        ("gml", "graph [" + " a [" * 10**5, "line 1: .*100 deep"),
        ("graphml", graphml(NODES + '\n<edge source="a" target="z"/>'), "line 4: .*'z'"),
        ("graphml", graphml(NODES + '\n<edge source="a"/>'), "line 4: the edge has no target"),
        ("graphml", graphml(NODES)[:-12], "line 3: .*cut off"),
        ("graphml", graphml("<hyperedge/>"), "line 3: a hyperedge"),
        ("graphml", graphml("<a>" * 10**5), "line 3: .*200 deep"),
        (
            "graphml",
            graphml('<node id="a"><data key="k">x</data></node>', '<key id="k" attr.type="int"/>'),
            "line 3: 'x' is not of the type int",
        ),
        (
            "graphml",
            '<!DOCTYPE g [<!ENTITY a "aaaa">]>' + graphml('<node id="&a;"/>'),
            "line 1: .*entities",
        ),
        (
            "graphml",
            '<!DOCTYPE a><!-- -->\n<!DOCTYPE g [<!ENTITY a "b">]>' + graphml(""),
            "line 1: .*entities",
        ),
        (
            "gexf",
            '<!DOCTYPE g SYSTEM "g.dtd">' + gexf('<node id="&a;"/>'),
            "line 2: .*undefined entity",
        ),
        ("json", '{"nodes": [\n{"id"', "line 2: .*cut off"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_file_names_its_line(ending, text, message):
    with pytest.raises(ValueError, match=rf"^t\.{ending}, {message}"):
        read(text, f"t.{ending}")


def test_an_entity_never_reaches_a_file(tmp_path):
    (tmp_path / "own.txt").write_text("private")
    doctype = f'<!DOCTYPE g [<!ENTITY e SYSTEM "{(tmp_path / "own.txt").as_uri()}">]>'
    text = doctype + graphml('<node id="a"><data key="k">&e;</data></node>')
    for encoding in ("utf-8", "utf-16"):
        with pytest.raises(ValueError, match="entities"):
            read(text.encode(encoding), "t.graphml")


def test_deep_json_and_too_many_nodes_for_memory(monkeypatch):
    with pytest.raises(ValueError, match="nested"):
        read("[" * 10**5, "t.json")
    monkeypatch.setattr("tiekit.base.checks.memory_limit", lambda: 2**30)
    with pytest.raises(MemoryError, match=r"t\.net: 2,000,000,000 nodes"):
        read("*Vertices 2000000000", "t.net")


@pytest.mark.parametrize("around", ["{}", "<!-- {} -->", "<desc><![CDATA[{}]]></desc>"])
def test_xml_parsed_in_parts(around, monkeypatch):
    monkeypatch.setenv("TIEKIT_NUM_THREADS", "3")
    row = '<edge source="a" target="{}"><data key="weight">{}</data></edge>\n'
    edges = "".join(row.format("bc"[i % 2], i) for i in range(12_000))
    text = graphml(NODES + around.format(edges) + row.format("a", 7))
    sums = [("a", "b", sum(range(0, 12_000, 2))), ("a", "c", sum(range(1, 12_000, 2)))]
    assert ties(read(text, "t.graphml"), "weight") == [*sums * (around == "{}"), ("a", "a", 7)]
    if around == "{}":
        for fault in (">9000<</", ">x</"):
            with pytest.raises(ValueError, match="line 9003: "):
                read(text.replace(">9000</", fault), "t.graphml")


def test_xml_in_parts_with_a_cut_inside_another_element(monkeypatch):
    monkeypatch.setenv("TIEKIT_NUM_THREADS", "3")
    n = 20_000
    nodes = "".join(f'<node id="{i}" label="user {i}"/>' for i in range(n))
    edges = "".join(f'<edge source="{i}" target="{i + 1}"/>' for i in range(n - 1))
    g = read(gexf(f"<nodes>{nodes}</nodes><edges>{edges}</edges>"), "t.gexf")
    assert ties(g) == [(f"user {i}", f"user {i + 1}") for i in range(n - 1)]


def test_gml_attributes():
    g = read(
        'graph [ node [ id 7 label "a" n 1 tag "x" tag "y" graphics [ x 1.5 ] zip "12" ]\n'
        'node [ id 5 label "b" n "5000000000" ] edge [ source 7 target 5 value 2 ]\n'
        "edge [ source 5 target 5 ] ]",
        "t.gml",
    )
    assert ties(g, "weight") == [("a", "b", 2), ("b", "b", 1)]
    assert {name: list(by_label(g, name).values()) for name in g.node_data} == {
        "n": [1, 5000000000],
        "tag": [["x", "y"], None],
        "graphics.x": [1.5, None],
        "zip": ["12", None],
        "id": [7, 5],
    }


def test_graphml_defaults_types_and_encoding():
    keys = (
        '<key id="w" for="edge" attr.name="weight" attr.type="double"><default>2.5</default></key>'
        '<key id="ok" for="all" attr.name="ok" attr.type="boolean"><default>false</default></key>'
        '<key id="x" for="node" attr.name="x" attr.type="float"/>'
        '<key id="n" for="node" attr.name="n" attr.type="long"/>'
    )
    body = (
        '<node id="é"><data key="x">0x1.8p+1</data><data key="n"> 9007199254740993 </data></node>'
        '<node id="b"><data key="ok">1</data></node><edge source="é" target="b"/>'
        '<edge source="b" target="b"><data key="w">4</data></edge>'
    )
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + graphml(body, keys)
    g = read(text.encode("latin-1"), "t.xml")
    assert ties(g, "weight", "ok") == [("é", "b", 2.5, False), ("b", "b", 4, False)]
    assert [by_label(g, name)["é"] for name in ("x", "n", "ok")] == [3, 2**53 + 1, False]
    assert g.node_data["ok"].tolist() == [False, True]


@pytest.mark.parametrize(
    "namespace",
    [
        *("http://www.gephi.org/gexf", "http://www.gephi.org/gexf/1.1draft"),
        *("http://www.gexf.net/1.2draft", "http://www.gexf.net/1.3", "http://gexf.net/1.3"),
    ],
)
def test_gexf_versions(namespace):
    link = "id" if namespace.endswith("gexf") else "for"
    body = (
        '<attributes class="node"><attribute id="0" title="age" type="integer">'
        f'<default>9</default></attribute></attributes><nodes><node id="0" label="A"><attvalues>'
        f'<attvalue {link}="0" value="30"/></attvalues></node><node id="1" label="B"/></nodes>'
        '<edges><edge source="1" target="0" weight="2"/><edge source="0" target="0"/></edges>'
    )
    g = read(gexf(body, 'defaultedgetype="directed"', namespace), "t.gexf")
    assert (g.directed, ties(g, "weight")) == (True, [("B", "A", 2), ("A", "A", 1)])
    assert by_label(g, "age") == {"A": 30, "B": 9}


def test_gexf_spells_are_timed_rows():
    edges = (
        '<edge source="a" target="b" weight="4"><spells><spell start="2001-01-01"/>'
        '<spell start="2003-01-01"/></spells></edge>'
        '<edge source="b" target="c" start="2002-01-01"/>'
    )
    g = read(gexf(f"<nodes>{NODES}</nodes><edges>{edges}</edges>"), "t.gexf")
    assert ties(g, "weight") == [("a", "b", 4), ("b", "c", 1)]
    assert ties(g.between("2002-06"), "time") == [("a", "b", datetime(2003, 1, 1))]


PROJECT = """*Network first
*Vertices 3
1 "a" 0.1 0.2 box ic Red
2 "b"
3 "c"
*Arcs :1 "likes"
1 2 2 c Blue
*Arcs :2 "knows"
2 3
1: 3 1 5
*Partition club.clu
*Vertices 3
1
1
2
"""


def test_a_pajek_project():
    g = read(PROJECT, "t.paj")
    assert ties(g, "weight", "relation", "c") == [
        ("a", "b", 2, "likes", "Blue"),
        ("b", "c", 1, "knows", None),
        ("c", "a", 5, "likes", None),
    ]
    assert [by_label(g, name)["a"] for name in ("x", "shape", "ic", "club")] == [
        0.1,
        "box",
        "Red",
        1,
    ]
    assert ties(read(PROJECT, "t.paj", part="knows")) == [("b", "c")]
    two = PROJECT + "*Network second\n*Vertices 2\n*Edges\n1 2"
    with pytest.raises(ValueError, match=r"'first', 'second'.*part="):
        read(two, "t.paj")
    assert ties(read(two, "t.paj", part="second")) == [(1, 2)]


def test_several_dl_matrices():
    text = "dl n=2 nm=2\nlevel labels:\nlikes\nowes\ndata:\n0 1\n0 0\n0 5\n3 0"
    assert ties(read(text, "t.dl"), "likes", "owes") == [(1, 2, 1, 5), (2, 1, 0, 3)]
    assert ties(read(text, "t.dl", part="likes")) == [(1, 2)]
    assert ties(read(text, "t.dl", weight="owes"), "weight") == [(1, 2, 5), (2, 1, 3)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = file_of(b"", "t.xlsx")
    book.save(file)
    return file.getvalue()


def test_excel():
    when = datetime(2024, 2, 1, 9, 30)
    edges = [
        ["Ties 2024"],
        [],
        ["From", "To", "Weight", "Date"],
        [1, 2.0, 1.125, when],
        [2, 3, 2, when],
    ]
    nodes = [["Id", "Team"], [1, "x"], [2, "y"], [3, "007"], [4, None]]
    g = read(workbook(Nodes=nodes, Edges=edges), "t.xlsx")
    assert ties(g, "weight", "time") == [(1, 2, 1.125, when), (2, 3, 2, when)]
    assert by_label(g, "Team") == {1: "x", 2: "y", 3: "007", 4: None}
    with pytest.raises(ValueError, match=r"'May', 'June'.*part="):
        read(workbook(May=edges, June=edges), "t.xlsx")
    with pytest.raises(ValueError, match="line 6: an edge has a missing end"):
        read(workbook(May=[*edges, [5, None, 1, when]]), "t.xlsx")
    with pytest.raises(ValueError, match="cut off"):
        read(workbook(May=edges)[:-50], "t.xlsx")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("ending", ["gml", "graphml", "gexf", "json", "edgelist", "net"])
def test_what_networkx_writes(kind, ending, tmp_path):
    graph = kind()
    weights = np.random.default_rng(0).random(30).tolist()
    edges = nx.gnm_random_graph(12, 30, seed=1, directed=graph.is_directed()).edges
    graph.add_weighted_edges_from(
        (f"é{u}", f"é{v}", w) for (u, v), w in zip(edges, weights, strict=True)
    )
    path = tmp_path / f"t.{ending}"
    if ending == "json":
        path.write_text(json.dumps(nx.node_link_data(graph)))
    else:
        getattr(nx, f"write_{ending.replace('net', 'pajek')}")(graph, path)
    g = tk.read(path, directed=graph.is_directed() if ending == "edgelist" else None)
    assert content(g)["edges"] == content(tk.Graph.from_networkx(graph))["edges"]


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("symmetry", ["general", "symmetric", "skew-symmetric"])
def test_matrix_market_as_scipy_writes_it(symmetry, sparse):
    a = np.random.default_rng(0).integers(0, 3, (6, 6)) / 4
    a = {"general": a, "symmetric": a + a.T, "skew-symmetric": a - a.T}[symmetry]
    file = io.BytesIO()
    scipy.io.mmwrite(file, scipy.sparse.coo_array(a) if sparse else a, symmetry=symmetry)
    g = read(file.getvalue(), "t.mtx")
    assert (g.to_numpy().tolist(), g.directed) == (a.tolist(), symmetry != "symmetric")


def test_pajek_shapes_intervals_and_pairs():
    g = read(
        '*Vertices 3\n3 c 0 0 star size 3\n1 a Box size 1 size 2 [1-4, 7]\n2 b note "x &amp; y"\n'
        '*Arcs :1 "advice"\n1 2 1 c red\n2: 2 3\n3 1 1 relation kin\n*Arcs\n1 3 2 c blue [5]',
        "net",
    )
    assert g.node_data["shape"].tolist() == ["Box", None, "star"]
    assert g.node_data["interval"].tolist() == ["[1-4,7]", None, None]
    assert g.node_data["note"].tolist() == [None, "x & y", None]
    np.testing.assert_array_equal(g.node_data["size"], [2, np.nan, 3])
    assert g.edge_data["c"].tolist() == ["red", None, None, "blue"]
    assert g.edge_data["interval"].tolist() == [None, None, None, "[5]"]
    assert g.edge_data["relation"].tolist() == ["advice", "2", "kin", None]
    for rows, line in (("1 2 1 c x\n1 2 1 c\n1 2 1 7 x", 4), ("1 2 1 7 x\n1 2 1 c", 3)):
        with pytest.raises(ValueError, match=f"line {line}: .* is neither a weight"):
            read(f"*Vertices 2\n*Arcs\n{rows}", "net")


@pytest.mark.parametrize("separator", [" ", ","])
def test_a_dl_list_of_numbers_with_any_separator(separator):
    head = "DL nr=2 nc=3 format=edgelist2\ndata:\n"
    g = read(f"{head}1 3\n2 1\n".replace("1 3", f"1{separator}3"), "dl")
    assert g.labels[g.edges].tolist() == [["0:1", "3"], ["0:2", "1:1"]]
    with pytest.raises(ValueError, match="line 4: '3' is not a node"):
        read(f"{head}1{separator}3\n3 1\n", "dl")
