"""Plain files are read the quick way. Each must give what the full reader, or a peer, gives."""

import io
import os
import random
import xml.etree.ElementTree as ET

import igraph
import numpy as np
import pytest

import tiekit as tk
from tiekit.io.formats import text_table


def read(text, name, **options):
    file = io.BytesIO(text.encode())
    file.name = name
    return tk.read(file, **options)


def outcome(text, name):
    try:
        g = read(text, name)
    except ValueError as error:
        return str(error)
    columns = [{k: repr(v.tolist()) for k, v in d.items()} for d in (g.node_data, g.edge_data)]
    return repr(g), g.labels.tolist(), g.edges.tolist(), columns


def graphml(body):
    return f'<graphml><graph edgedefault="directed">{body}</graph></graphml>'


def test_plain_xml_is_taken_and_refused_as_elementtree_does():
    body = (
        '<node id="a" z="1">\r\n<data key="k">x y</data></node>\n<node id="b"><y:z q="é"/></node>'
    )
    marks = [*"<>/\"'= &\n\r\t:-1\x01\uffff", "]]>", ' id="c"', "&lt;", "<!--c-->", ""]
    compared = 0
    for at in range(len(body)):
        for mark in marks:
            text = graphml(body[:at] + mark + body[at + (not mark) :])
            try:
                # With no namespaces, a prefix is part of a name.
                root = ET.fromstring(text.replace(":", "_"))
            except ET.ParseError:
                assert "the XML is damaged" in outcome(text, "t.graphml"), text
                continue
            ids = [node.get("id") for node in root.findall("graph/node")]
            data = root.find("graph/node/data[@key='k']")
            if mark != ":" and None not in ids and data is not None:
                g = read(text, "t.graphml")
                assert (g.labels.tolist(), g.node_data["k"][0]) == (ids, data.text), text
                compared += 1
    assert compared > 300


@pytest.mark.parametrize("threads", ["1", "3"])
def test_attributes_that_only_some_parts_of_a_large_file_have(threads, monkeypatch):
    monkeypatch.setenv("TIEKIT_NUM_THREADS", threads)
    n = 60_000
    kinds = [None if 9000 < i < 30_000 or i == 50_000 else f"k{i % 7}" for i in range(n)]
    kinds[40_000] = "<"
    root = ET.Element("gexf")
    graph = ET.SubElement(root, "graph", defaultedgetype="directed")
    nodes, edges = ET.SubElement(graph, "nodes"), ET.SubElement(graph, "edges")
    for i, kind in enumerate(kinds):
        ET.SubElement(nodes, "node", id=str(i))
        late = {"label": "late"} if i > 45_000 else {}
        given = {"kind": kind} if kind else {}
        ET.SubElement(edges, "edge", source=str(i), target=str(i // 2), **given, **late)
    g = read(ET.tostring(root, "unicode"), "t.gexf")
    assert g.edges.tolist() == [[i, i // 2] for i in range(n)]
    assert g.edge_data["kind"].tolist() == kinds
    assert g.edge_data["label"].tolist() == [None] * 45_001 + ["late"] * (n - 45_001)


@pytest.mark.parametrize(("prefix", "first"), [("", 0), ("", 1), ("n", 0), ("n", 1), ("n", 2)])
def test_ids_that_count_the_nodes(prefix, first):
    ids = [f"{prefix}{first + i}" for i in range(12)]
    nodes = "".join(f'<node id="{name}"/>' for name in ids)
    edge = f'<edge source="{ids[11]}" target="{{}}"/>'
    g = read(graphml(nodes + edge.format(ids[0])), "t.graphml")
    assert (list(map(str, g.labels)), g.edges.tolist()) == (ids, [[11, 0]])
    for stray in (first - 1, first + 12, "03", "+3", 2**32 + 3, "", "n3"):
        with pytest.raises(ValueError, match="which is no node"):
            read(graphml(nodes + edge.format(f"{prefix}{stray}")), "t.graphml")


def test_gexf_labels_that_repeat_the_ids_come_before_a_name():
    node = '<node id="{0}" label="{0}"><attvalues><attvalue for="name" value="x{0}"/></attvalues>'
    node += "</node>"
    g = read(
        f"<gexf><graph><nodes>{node.format(5)}{node.format(3)}</nodes></graph></gexf>", "t.gexf"
    )
    assert (g.labels.tolist(), list(g.node_data)) == ([3, 5], ["name"])
    assert g.node_data["name"].tolist() == ["x3", "x5"]


def test_too_many_distinct_values_are_refused():
    values = "".join(f'<data key="k{i}">1</data>' for i in range(20_001))
    with pytest.raises(ValueError, match="over 10,000 distinct attributes"):
        read(graphml(f'<node id="a">{values}</node>'), "t.graphml")


def test_plain_pajek_is_read_as_with_a_comment():
    rng = random.Random(0)
    for _ in range(300):
        order = rng.choice([(1, 2, 3), (1, 2, 3), (2, 1, 3), (1, 3), (1, 2, 2)])
        nodes = "".join(f'{i} "{rng.choice(["a", "b c", "&#233;"])}{i}"\n' for i in order)
        head = rng.choice(["*Arcs", "*Edges", "*Arcs\n*Edges"])
        tails = rng.choice([[""], [" 2.5", " 1"], ["", " 3"], [" 1"] * 5 + [" inf", " 1 c Red"]])
        ends = rng.choices(range(5), [1, 20, 20, 20, 1], k=6)
        rows = "".join(f"{ends.pop()} {ends.pop()}{rng.choice(tails)}\n" for _ in range(3))
        text = f"3\n{nodes}{head}\n{rows}"
        assert outcome(f"*Vertices {text}", "t.net") == outcome(f" *Vertices {text}", "t.net")


@pytest.mark.parametrize("weights", ["weight", None])
def test_ncol_both_ways_with_igraph(weights, tmp_path):
    theirs, path = igraph.Graph.Famous("Zachary"), str(tmp_path / "t.ncol")
    theirs.vs["name"], theirs.es["weight"] = [f"user{i}" for i in range(34)], np.arange(78) / 4 + 1
    theirs.write_ncol(path, weights=weights)
    g = tk.read(path)
    tk.write(g, path)
    for other in (theirs, igraph.Graph.Read_Ncol(path, directed=False)):
        names = other.vs["name"]
        pairs = [{names[u], names[v]} for u, v in other.get_edgelist()]
        assert list(map(set, g.labels[g.edges])) == pairs
        assert not weights or g.edge_data["weight"].tolist() == other.es["weight"]


def test_ncol_keeps_the_checks_of_a_header_and_a_footer():
    rows = "a b\nb c\nc a\n"
    for text in (f"source target\n{rows}", f"{rows}Total 3\n"):
        assert read(text, "t.ncol").labels.tolist() == ["a", "b", "c"]


def test_a_written_list_that_opens_like_its_sizes_reads_back(tmp_path):
    pairs = [(4, 5), (1, 2), (2, 3), (3, 4), (1, 3), (1, 4)]
    tk.write(tk.Graph.from_edges(pairs), tmp_path / "t.txt")
    g = tk.read(tmp_path / "t.txt")
    assert list(map(tuple, g.labels[g.edges].tolist())) == pairs


def test_large_files_and_pipes_are_read_whole(tmp_path):
    label = "é" * 2**20
    (tmp_path / "t.gml").write_text(f'\ufeffgraph [ node [ id 0 label "{label}" ] ]', "utf-8")
    assert tk.read(tmp_path / "t.gml").labels.tolist() == [label]
    out, into = os.pipe()
    os.write(into, b"1 2\n2 3\n3 4\n")
    os.close(into)
    assert tk.read(f"/dev/fd/{out}").num_edges == 3
    os.close(out)


def random_list(rng):
    """Return a small list, plain or nearly so."""
    ids = rng.choice([list("01234567"), list("12345678"), [f"user{i}" for i in range(8)]])
    odd = ["007", "NA", "Total", "source", "to", "May-2020", "Zoë", '"q"', "a;b", "x y", "9" * 10]
    ids[rng.randrange(8)] = rng.choice(odd) if rng.random() < 0.3 else ids[0]
    weights = rng.choice([None, None, ["1", "2.5", "0"], ["1700000000"], ["1"] * 9 + ["nan"]])
    rows = [sorted(rng.choices(ids, k=2)) for _ in range(rng.choice([2, 3, 4, 9, 30]))]
    rows = [*rng.choice([[], [], [], [["8", str(len(rows))]], [["0", "1"]]]), *rows]
    rows = [row + rng.choices(weights) if weights else row for row in rows]
    header = rng.choice([[], [], ["source", "target"], ["Sender", "Recipient"], ["to", "from"]])
    if header:
        third = [rng.choice(["Weight", "time"])] if weights else []
        rows.insert(rng.choice([0, 0, 0, 1, len(rows)]), header + third)
    top = rng.choice([""] * 6 + ["# Directed graph\n", "# Nodes: 8 Edges: 30\n", "% asym\n"])
    mark, end = rng.choice(" ,\t"), rng.choice(["\n", "\r\n"])
    return top + "".join(mark.join(row) + end for row in rows) + rng.choice([""] * 9 + ["9 rows"])


def test_bare_lists_are_read_as_the_careful_reader_does(monkeypatch):
    rng, quick, taken = random.Random(0), text_table.bare_draft, []

    def noting(*arguments, **options):
        taken.append(quick(*arguments, **options))
        return taken[-1]

    for _ in range(1500):
        text, name = random_list(rng), rng.choice(["t.txt", "t.csv"])
        monkeypatch.setattr(text_table, "bare_draft", noting)
        found = outcome(text, name)
        monkeypatch.setattr(text_table, "bare_draft", lambda *_, **__: None)
        assert found == outcome(text, name), text
    drafts = list(filter(None, taken))
    # Integers and text, with and without weights, with and without a header.
    assert len({(d.ids.dtype, len(d.edge_columns), any(d.end_names)) for d in drafts}) == 8
    assert len(drafts) > 150


@pytest.mark.parametrize("weighted", [False, True])
def test_metis_lists_in_any_order_must_agree(weighted):
    rng = random.Random(1)
    for _ in range(100):
        edges = {(u, v): rng.randint(1, 3) for u in range(6) for v in range(u, 6)}
        edges = dict(rng.sample(sorted(edges.items()), 9))
        arcs = edges | {(v, u): weight for (u, v), weight in edges.items()}

        def text(arcs):
            lines = [[] for _ in range(6)]
            for (u, v), weight in rng.sample(sorted(arcs.items()), len(arcs)):
                lines[u] += [str(v + 1), str(weight)][: 1 + weighted]
            return "\n".join([f"% a\n6 9 {int(weighted)}\n% b", *map(" ".join, lines)])

        g = read(text(arcs), "t.graph")
        weights = g.edge_data["weight"].tolist() if weighted else [None] * 9
        expected = edges if weighted else dict.fromkeys(edges)
        assert dict(zip(map(tuple, g.edges.tolist()), weights, strict=True)) == expected
        u, v = rng.choice([arc for arc in arcs if arc[0] != arc[1]])
        for w in [w for w in range(6) if (u, w) not in arcs and w != u and (w < u) == (v < u)][:1]:
            arcs[u, w] = arcs.pop((u, v))
            a, b = min((u, w), (v, u), key=sorted)
            with pytest.raises(ValueError, match=f"line {a + 4}: node {a + 1} lists {b + 1}, "):
                read(text(arcs), "t.graph")
