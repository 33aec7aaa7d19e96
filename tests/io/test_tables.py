"""Edge lists and CSV as people save them."""

import bz2
import csv
import gzip
import io
import locale
import lzma
import shutil
import subprocess
import zipfile
from datetime import datetime

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.io import by_label, content, file_of, read, ties, written

CLEAN = "source,target,weight\nZoë,Li Na,2.5\nLi Na,Bo,1200\nBo,Cy,3\n"
SAVED = {
    "mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal comma": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal comma": CLEAN.replace("2.5", '"2,5"'),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "thousands point": CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "thousands space": CLEAN.replace("1200", "1\xa0200"),
    "capitals": CLEAN.replace("source,target,weight", "SOURCE,Target ,Weight"),
    "from and to": CLEAN.replace("source,target", "From,To"),
    "numbered": CLEAN.replace("source,target", "node 1,node 2"),
    "other names": CLEAN.replace("source,target", "who,whom"),
    "no header": CLEAN.partition("\n")[2],
    "title": "Ties, as of 2024\n\n" + CLEAN,
    "padded title": "Ties 2024,,\n,,\n" + CLEAN,
    "details": "Exported:,2024-01-01\nBy:,Ann\n" + CLEAN,
    "title, no header": "Ties 2024\n\n" + CLEAN.partition("\n")[2],
    "title, other names": "Ties, 2024, final\n\n" + CLEAN.replace("source,target", "who,whom"),
    "total": CLEAN + "Total,,1205.5\n",
    "count": CLEAN + "\nTotal:,3,\n,,\n",
    "row count": CLEAN + "(3 rows)\n",
    "numbers for names": "0,1,2\n" + CLEAN.partition("\n")[2],
    "comments": "# made by hand\n" + CLEAN.replace("Bo,Cy", "# more\nBo,Cy"),
    "commented header": "# " + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\nBo", "\n\n,,\n  \nBo") + ",,\n\n",
    "spaces": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "spaces and quotes": CLEAN.replace(",Li Na", ', "Li Na" '),
    "all quoted": "".join('"' + row.replace(",", '","') + '"\n' for row in CLEAN.splitlines()),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "leading separator": "".join(f",{row}\n" for row in CLEAN.splitlines()),
    "order": "".join(",".join(row.split(",")[::-1]) + "\n" for row in CLEAN.splitlines()),
    "pandas index": ",source,target,weight\n0,Zoë,Li Na,2.5\n1,Li Na,Bo,1200\n2,Bo,Cy,3",
    "R row names": '"source" "target" "weight"\n"1" "Zoë" "Li Na" 2.5\n"2" "Li Na" "Bo" 1200\n'
    '"3" "Bo" "Cy" 3',
    "decomposed accent": CLEAN.replace("ë", "e\u0308"),
    "no-break space": CLEAN.replace("Li Na", "Li\xa0Na", 1),
    "blanks": 'Zoë "Li Na"  2,5\n"Li Na"\tBo 1200\nBo Cy 3 # weak\n',
    "dicts": """Zoë "Li Na" {'weight': 2.5}\n"Li Na" Bo {'weight': np.int64(1200)}\n"""
    "Bo Cy {'weight': 3}",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_saved_gives_the_clean_graph(how):
    for name in ["t.txt"] + ["t.csv"] * (how != "blanks"):
        g = read(SAVED[how], name)
        assert ties(g, "weight") == [("Zoë", "Li Na", 2.5), ("Li Na", "Bo", 1200), ("Bo", "Cy", 3)]
        assert (list(g.edge_data), g.directed, g.num_nodes) == (["weight"], False, 4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NA 007\n7 C#\nC# C", [("NA", "007"), ("7", "C#"), ("C#", "C")]),
        ("\ufeffa b\nb a", [("a", "b")]),
        ("1 2\n2 3\n3 4\n4 007", [("1", "2"), ("2", "3"), ("3", "4"), ("4", "007")]),
        ("-5 3\n3 +4", [("-5", "3"), ("3", "+4")]),
        ("-5 3\n3 4", [(-5, 3), (3, 4)]),
        ("9223372036854775807 1\n1 2", [(2**63 - 1, 1), (1, 2)]),
        ("18446744073709551615,1\n1,2", [(2**64 - 1, 1), (1, 2)]),
        ("18446744073709551616 1", [("18446744073709551616", "1")]),
        ("#a #b\n#b c\nd #a", [("#a", "#b"), ("#b", "c"), ("d", "#a")]),
        ("#a,b\nb,#c", [("#a", "b"), ("b", "#c")]),
        ("#u v\n1 2\n#3 4\n% no\n2 3 # yes", [(1, 2), (2, 3)]),
        ("from to\n1 2", [(1, 2)]),
        ("from to\nto be\nbe from", [("from", "to"), ("to", "be"), ("be", "from")]),
        ("a,b\n1,2\n2,3", [(1, 2), (2, 3)]),
        ("Person,Event\nann,party", [("ann", "party")]),
        ("user,item,rating\nu1,1,1\nu2,0,1", [("u1", "1"), ("u2", "0")]),
        ("u,v\nv,w", [("u", "v"), ("v", "w")]),
        (
            'from,to\n"Lee, A","say ""hi"""\n"Big" Jim,"x\ny"',
            [("Lee, A", 'say "hi"'), ('"Big" Jim', "x\ny")],
        ),
        ("Lee, A\tRay, B\nRay, B\tOz, C", [("Lee, A", "Ray, B"), ("Ray, B", "Oz, C")]),
        ("ab\t\tb\nb\t\tc", [("ab", "b"), ("b", "c")]),
        ("My own network\n1 2\n2 3", [(1, 2), (2, 3)]),
        ("a b {}\nb c {}", [("a", "b"), ("b", "c")]),
        ("source,target\n", []),
        ("target,source\n1,2\n2,3\n3,4\n", [(2, 1), (3, 2), (4, 3)]),
        ("1,2\n2,3\n3,4\n4,a\n", [("1", "2"), ("2", "3"), ("3", "4"), ("4", "a")]),
        ("from,to\na,b\nb,c\nTotal,123", [("a", "b"), ("b", "c")]),
        ("1,2\n2,3\nTOTAL,123\n", [(1, 2), (2, 3)]),
        ("1 2\n2 3\n2 edges", [(1, 2), (2, 3)]),
        ("from,to\nBP,Eni\nTotal,BP", [("BP", "Eni"), ("Total", "BP")]),
        ("from,to\nBP,Total\nTotal,76", [("BP", "Total"), ("Total", "76")]),
        ("0,1,2\n1,2,0.5", [(0, 1), (1, 2)]),
        ("0,1\n0,1\n1,2", [(0, 1), (1, 2)]),
        ("# nothing yet\n", []),
    ],
)
def test_ids(text, expected):
    g = read(text, "t.txt")
    assert ties(g) == expected
    assert g.num_nodes == len({end for pair in expected for end in pair})


def test_a_spreadsheets_export():
    g = read("\ufeffTies 2024;;\r\n\r\nSource;Target;Weight\r\nZoë;Li;2,5\r\n;;\r\n")
    assert ties(g, "weight") == [("Zoë", "Li", 2.5)]


@pytest.mark.parametrize("order", ["sorted", "shuffled", "far from 0"])
def test_the_header_of_a_frame_without_names_is_no_edge(order):
    edges = tk.datasets.karate().edges + 100 * (order == "far from 0")
    edges = np.roll(edges, 30, axis=0) if order == "shuffled" else edges
    text = pd.DataFrame(edges).to_csv(index=False)
    with pytest.raises(ValueError, match=r"line 1: .*pandas.*header=True"):
        read(text)
    assert ties(read(text, header=True)) == list(map(tuple, edges.tolist()))


@pytest.mark.parametrize(
    "graph",
    [
        *(nx.karate_club_graph(), nx.path_graph(50), nx.cycle_graph(50), nx.star_graph(50)),
        nx.disjoint_union(nx.path_graph(2), nx.karate_club_graph()),
        nx.barabasi_albert_graph(100, 2, seed=0),
    ],
)
def test_a_list_may_begin_with_0_and_1(graph):
    text = "".join(f"{u},{v}\n" for u, v in graph.edges)
    assert text.startswith("0,1\n")
    assert ties(read(text)) == list(graph.edges)


def test_the_footer_of_a_node_table_is_no_node():
    nodes = "id,team\na,x\nb,y\nTotal,2"
    assert read("from,to\na,b", nodes=file_of(nodes, "n.csv")).labels.tolist() == ["a", "b"]


def test_order_of_labels():
    assert read("30 10\n10 20", "t").labels.tolist() == [10, 20, 30]
    assert read("z y\nx z", "t").labels.tolist() == ["z", "y", "x"]


@pytest.mark.parametrize(
    ("text", "directed", "edges"),
    [
        ("1 2\n2 3", False, 2),
        ("1 2\n2 1\n3 3", False, 2),
        ("# Directed graph\n1 2\n2 3\n3 1", True, 3),
        ("# Directed graph\n1 2\n2 1", False, 1),
        ("# Undirected graph\n1 2\n2 1\n2 3", False, 2),
        ("Sender,Recipient\na,b\nb,a", True, 2),
        ("sender_id,receiver_id\n1,2", True, 1),
        ("Source,Target,Type\na,b,Directed\nb,a,directed", True, 2),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected", True, 3),
        ("% asym unweighted\n1 2\n2 1", True, 2),
    ],
)
def test_direction(text, directed, edges):
    g = read(text, "t")
    assert (g.directed, g.num_edges, list(g.edge_data)) == (directed, edges, [])


def test_a_given_direction_wins():
    assert ties(read("1 2\n2 1\n2 3", "t", directed=True)) == [(1, 2), (2, 1), (2, 3)]
    assert ties(read("sender,to,weight\na,b,1\nb,a,2", directed=False), "weight") == [("a", "b", 3)]
    assert ties(read("% sym\n1 2", "t", directed=True)) == [(1, 2), (2, 1)]


@pytest.mark.parametrize(
    ("text", "message", "options", "expected"),
    [
        ("1,2\n2,1\n2,3", "line 1: .*directed=", {"directed": False}, [(1, 2), (2, 3)]),
        ("ann,bo\ncy,di", "line 1: .*header=", {"header": True}, [("cy", "di")]),
        ("a,b,oops\nb,c,2\nc,a,3", "line 1: .*header=", {"header": True}, [("b", "c"), ("c", "a")]),
        ("0 1 5\n2 0 3\n1 2 0", "format=", {"format": "edgelist"}, [(0, 1), (2, 0), (1, 2)]),
        ("1,2,1082040961", "time=2 or weight=2", {"time": 2}, [(1, 2)]),
        (
            "1082040961,1,2\n1082040999,2,3",
            "source=",
            {"source": 1, "target": 2, "time": 0},
            [(1, 2), (2, 3)],
        ),
        ("0,1\n10,20\n20,30", "line 1: .*pandas.*header=", {"header": True}, [(10, 20), (20, 30)]),
        ("1 2\n2 3\n3 1\nThe end", "line 4: .*footer=", {"footer": True}, [(1, 2), (2, 3), (3, 1)]),
        ("user,item\nann,7\nTotal,1", "line 3: .*footer=", {"footer": True}, [("ann", "7")]),
        ("from,to\nBP,7\nTotal,1", "footer=", {"footer": False}, [("BP", "7"), ("Total", "1")]),
        ("0,1\nann,5\nbo,6", "pandas", {"header": True}, [("ann", "5"), ("bo", "6")]),
        ("0,1,2\n1,2,0.5\n2,3,4.0\n3,4,1.5", "pandas", {"header": True}, [(1, 2), (2, 3), (3, 4)]),
        ("a,likes,b\nb,likes,c", "source=", {"source": 0, "target": 2}, [("a", "b"), ("b", "c")]),
        (
            "from,to,sender,recipient\na,b,c,d",
            "source=",
            {"source": "SENDER", "target": 3},
            [("c", "d")],
        ),
        ("from,to,date\na,b,01/02/2024", "line 2: .*dayfirst=", {"dayfirst": True}, [("a", "b")]),
        ('from,to,weight\na,b,"1,200"', "line 2: .*decimal=", {"decimal": "."}, [("a", "b")]),
        ("from;to;weight\n1;2;1.200", "line 2: .*decimal=", {"decimal": ","}, [(1, 2)]),
        ("a b\n#c d\nb c", "line 2: .*comments=", {"comments": "#"}, [("a", "b"), ("b", "c")]),
        (
            b"from,to\nZo\xeb,b",
            "line 2: .*not UTF-8.*encoding=",
            {"encoding": "cp1252"},
            [("Zoë", "b")],
        ),
        (
            "from,to\na,b".encode("utf-16"),
            "line 1: .*encoding=",
            {"encoding": "utf-16"},
            [("a", "b")],
        ),
        (
            "3 5\n1 2\n2 3\n1 3\n1 1\n2 2",
            "line 1: .*header=",
            {"header": True},
            [(1, 2), (2, 3), (1, 3), (1, 1), (2, 2)],
        ),
    ],
)
def test_an_ambiguous_file_names_what_settles_it(text, message, options, expected):
    with pytest.raises(ValueError, match=message):
        read(text, "t.txt")
    assert ties(read(text, "t.txt", **options)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n2 3\n\n4\n5 6", "line 4: an edge has a missing end"),
        ("7\n1 2\n2 3\n3 9", "line 4: 9 is not a node"),
        ("a\nb c\nc a", "line 1: an edge has a missing end"),
        ("a,b\r,c\rb,c", "line 2: an edge has a missing end"),
        ("a,\nb,c\nc,a", "line 1: an edge has a missing end"),
        ('from,to\n"x\ny",b\n\nc,\n', "line 5: an edge has a missing end"),
        ("a b\nc d 1\ne f 2", "line 1: the row has 2 fields"),
        ("Ann Lee\nBo,Cy\nCy,Di", "line 1: the row has 1 cell"),
        ("Ties 2024\n1 2\n2 3\n3 4", "line 1: .*header="),
        ("who,whom,n\na,b,2,5\nb,c,1,5", "line 2: the row has 4 cells"),
        ("1 2 3\n2 3\n3 4 1\n5 6 1", "line 2: the row has 2 fields"),
        ("1 2\n2 3 4\n3 4", "line 2: the row has 3 fields.*adjlist"),
        ("1 2 3\n2 3 x\n3 4 1\n5 6 1", "line 2: the weight is 'x', which is not a number"),
        ("1 2 3\n# c\n2 3 nan", "line 3: the weight is missing"),
        ("from,to,weight\na,b,1\nb,c,\n", "line 3: the weight is missing"),
        ("from,to,weight\na,b,1\nb,c,1e999\n", "line 3: the weight is '1e999'"),
        ("from,to,weight\na,b,1\nb,c,2,5\n", "line 3: the row has 4 cells"),
        ("from,to,weight\na,b,1\nb,c", "line 3: .*cut off"),
        ('from,to\na,b\nb,"c', "line 3: a quote opens"),
        ('from,to\n"a,b\n"c, d",e', "line 2: a quote opens"),
        ("from,to\na,b\nfrom,to\nb,c", "line 3: the header is repeated"),
        ("from,to,time\na,b,2024-01-01\nb,c,2024-02-30", "line 3: .*not a date"),
        ("from,to,time\na,b,13/01/2024\nb,c,01/13/2024", "line 3: .*day should be first"),
        ("from,to,type\na,b,Directed\nb,c,", "line 3: .*not Directed or Undirected"),
        ("# Nodes: 9 Edges: 7\n1 2\n2 3", "line 1: .*7 edges, but holds 2; it may be cut off"),
        ("% sym unweighted\n% 2 3 3\n1 2\n2 4", "line 4: 4 is not a node"),
        ("% sym unweighted\n% 3 3 3\n1 2\n2 3", "line 2: .*cut off"),
        ("% sym\n% 1 1000000000000 1000000000000\n1 2", "line 2: .*at most"),
        ("1E+00,2\n2E+00,3", "line 2: '2E.00' and '2' are one number"),
        ("1,2\n２,3", "line 2: '２' and '2' are one number"),
        ("a b {'weight': x}", "line 1: .*not a dict"),
    ],
)
def test_a_bad_row_is_named(text, message):
    with pytest.raises(ValueError, match=rf"^t\.txt, {message}") as error:
        read(text, "t.txt")
    assert "\n" not in str(error.value)


def test_bad_arguments():
    with pytest.raises(KeyError, match="'wieght' names no column; there are: 'source', 'target'"):
        read(CLEAN, weight="wieght")
    for options in ({"format": "dot"}, {"encoding": "x"}, {"separator": ";;"}, {"directed": "no"}):
        with pytest.raises(ValueError, match=next(iter(options))):
            read(CLEAN, **options)
    with pytest.raises(ValueError, match="it is empty"):
        read("")
    with pytest.raises(TypeError, match="path"):
        tk.read(3)


@pytest.mark.parametrize(
    "spelling",
    [
        *("2024-01-31 14:05", "2024-01-31T14:05:00Z", "2024-01-31T15:05:00.000+01:00"),
        *("2024/1/31 14:05", "31/01/2024 14:05", "1/31/24 2:05 PM", "31.01.2024 14:05:00"),
        *("31 Jan 2024 14:05", "January 31st, 2024 at 2:05 p.m.", "31-Jan-24 14:05"),
        *("Wed, 31 Jan 2024 06:05:00 -0800 (PST)", "Wed Jan 31 14:05:00 +0000 2024"),
        *("1706709900", "1706709900.0", "1706709900000"),
    ],
)
def test_times(spelling):
    g = read(f'from,to,sent\na,b,"{spelling}"')
    assert g.between("2024-01-31 14:05", "2024-01-31 14:05:01").num_edges == 1


def test_one_date_settles_the_order_for_all():
    g = read("from,to,Date,Time\na,b,01/02/2024,09:30\nb,c,13/02/2024,10:00")
    assert ties(g, "time")[0] == ("a", "b", datetime(2024, 2, 1, 9, 30))
    assert ties(read("from,to,time\na,b,20240131"), "time") == [("a", "b", datetime(2024, 1, 31))]


def test_spreadsheet_day_numbers():
    g = read("from,to,date\na,b,45306.5")
    assert ties(g, "time") == [("a", "b", datetime(2024, 1, 15, 12))]


def test_columns_keep_their_types():
    g = read(
        "from,to,n,x,ok,zip,note,big,day,rating\n"
        "a,b,1,0.5,TRUE,007,NA,1234567890123456789,2024-01-02,4\nb,c,2,NA,false,12,,,,5",
        weight="rating",
    )
    assert [g.edge_data[name].dtype.kind for name in ("n", "x", "ok", "day")] == list("ifbM")
    assert ties(g, "x", "zip", "note", "big", "day", "weight") == [
        ("a", "b", 0.5, "007", "NA", 1234567890123456789, datetime(2024, 1, 2), 4),
        ("b", "c", None, "12", None, None, None, 5),
    ]


def test_the_locale_plays_no_part(tmp_path, monkeypatch):
    if shutil.which("localedef"):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"])
        monkeypatch.setenv("LOCPATH", str(tmp_path))
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "de_DE")
    except locale.Error:
        pytest.skip("no German locale is installed")
    try:
        assert locale.localeconv()["decimal_point"] == ","
        g = read("a b 2.75", "t.txt")
        assert ties(g, "weight") == [("a", "b", 2.75)]
        assert b"a b 2.75" in written(g, "t.txt")
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def zipped(data, names=("edges.csv",)):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, bz2.compress, lzma.compress, zipped, lambda d: pa.compress(d, "zstd", True)],
)
def test_compressed_files(pack, tmp_path):
    packed = pack(CLEAN.encode())
    (tmp_path / "ties").write_bytes(packed)
    assert content(tk.read(tmp_path / "ties")) == content(read(CLEAN))
    with pytest.raises(ValueError, match="cut off"):
        read(packed[:-9])


def test_an_archive_of_several_and_a_bomb(monkeypatch):
    both = zipped(CLEAN, ["a.csv", "b.csv"])
    with pytest.raises(ValueError, match=r"'a.csv', 'b.csv'.*part="):
        read(both, "t.zip")
    assert read(both, "t.zip", part="b.csv").num_edges == 3
    monkeypatch.setattr("tiekit.io.source._ALWAYS_UNPACKED", 1000)
    with pytest.raises(ValueError, match="500 times"):
        read(bz2.compress(b"1 2\n" * 50_000))


def test_a_node_table():
    nodes = "People\n\nId;Label;age\n3;Cy;1,5\n1;Al;40\n2;Bo;\n9;Lone;7\n"
    g = read("1,2\n2,3", nodes=file_of(nodes, "n.csv"))
    assert ties(g) == [("Al", "Bo"), ("Bo", "Cy")]
    assert by_label(g, "age") == {"Cy": 1.5, "Al": 40, "Bo": None, "Lone": 7}
    assert by_label(g, "id")["Lone"] == 9
    partial = read("1,2\n2,3", nodes=file_of("3 x\n1 y", "n.txt"))
    assert by_label(partial, "column_1") == {1: "y", 2: None, 3: "x"}
    assert "1 node not in the node table" in partial.notes
    for text, message in (("id\n1\n1", "n.csv, line 3: .*twice"), ("id\nx", "n.csv: .*match none")):
        with pytest.raises(ValueError, match=f"^{message}"):
            read("1,2", nodes=file_of(text, "n.csv"))


def test_two_modes_that_share_ids():
    films = file_of("film,genre\n1,noir\n5,epic\n7,none", "n.csv")
    g = read("user,film,rating\n1,1,5\n2,1,3\n1,5,4", two_mode=True, nodes=films)
    assert ties(g) == [("0:1", "1:1"), ("2", "1:1"), ("0:1", "5")]
    assert by_label(g, "side") == {"0:1": 0, "2": 0, "1:1": 1, "5": 1, "7": 1}
    assert by_label(g, "genre") == {"0:1": None, "2": None, "1:1": "noir", "5": "epic", "7": "none"}
    konect = read("% bip unweighted\n% 2 2 3\n1 1\n2 1", "out.x")
    assert (konect.two_mode, ties(konect)) == (True, [("0:1", "1:1"), ("0:2", "1:1")])
    assert konect.node_data["side"].tolist() == [0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    ("text", "directed", "expected"),
    [
        (",a,b,c\na,0,2,0\nb,2,0,1\nc,0,1,0", False, [("a", "b", 2), ("b", "c", 1)]),
        ("who;b;a;c\na;2,5;-;\nb;-;;1\nc;;;-", False, [("a", "b", 2.5), ("b", "c", 1)]),
        (",a,b\na,0,2\nb,0,0", True, [("a", "b", 2)]),
        (",A,B,C\na,0,2,0\nb,0,0,1\nc,0,0,0", True, [("a", "b", 2), ("b", "c", 1)]),
        ("a b c\na 0 2 0\nb 0 0 1\nc 0 0 0", True, [("a", "b", 2), ("b", "c", 1)]),
        ("a,b,c\n0,2,0\n0,0,1\n0,0,0", True, [("a", "b", 2), ("b", "c", 1)]),
        (",1,2,3\n1,0,2,0\n2,0,0,1\n3,0,0,0", True, [(1, 2, 2), (2, 3, 1)]),
        ("0 2 0\n2 0 1\n0 1 0", False, [(0, 1, 2), (1, 2, 1)]),
        (
            ",e1,e2\nann,2,0\nbo,1,3\ncy,0,0",
            False,
            [("ann", "e1", 2), ("bo", "e1", 1), ("bo", "e2", 3)],
        ),
    ],
)
def test_matrices(text, directed, expected):
    g = read(text)
    assert (g.directed, g.two_mode, ties(g, "weight")) == (directed, "e1" in text, expected)


def test_incidence_and_broken_matrices():
    for text in ("person,E1,E2\nann,1,0\nbo,1,1", "person,E1,E2\nann,x,\nbo,x,x"):
        assert ties(read(text)) == [("ann", "E1"), ("bo", "E1"), ("bo", "E2")]
    assert read("p,E1,E2\nann,3,0\nbo,1,2", format="incidence").two_mode
    with pytest.raises(ValueError, match=r"line 3: .*cut off"):
        read(",a,b,c\na,0,1,0\nb,1,0,0")
    with pytest.raises(ValueError, match="line 3: a cell is 'oops'"):
        read(",a,b\na,0,1\nb,oops,0")


@pytest.mark.parametrize("text", ["# c\na b c\nb c\nd\n", "a,b,c\nb,c,\nd,,", "a: b, c\nb: c\nd:"])
def test_adjacency_lists(text):
    g = read(text, "t.adjlist")
    assert (ties(g), g.num_nodes) == ([("a", "b"), ("a", "c"), ("b", "c")], 4)


@given(
    st.lists(
        st.tuples(*[st.integers(0, 10**18) | st.integers(0, 99)] * 2, st.floats(0, 1e6)), min_size=6
    ),
    st.sampled_from([" ", "\t", ",", " , ", "  "]),
    st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
)
def test_numbers_match_pythons(rows, separator, line_end):
    text = line_end.join(separator.join(map(repr, row)) for row in rows)
    g = read(text, "t", directed=True, source=0, target=1, weight=2)
    assert list(zip(*g.to_arrow(rows=True).to_pydict().values(), strict=True)) == rows


@given(
    st.lists(
        st.tuples(*[st.text("ab1é'\" #%.", min_size=1, max_size=14)] * 2, st.floats(0, 1e6)),
        min_size=1,
    ),
    st.sampled_from([",", " , ", "\t"]),
    st.sampled_from(["\n", "\r\n", " \n\n"]),
)
def test_text_ids_match_the_csv_modules(rows, separator, line_end):
    rows = [(f"n{u}", f"n{v}", repr(weight)) for u, v, weight in rows]
    text = line_end.join(map(separator.join, [("from", "to", "weight"), *rows]))
    g = read(text, directed=True, separator=separator.strip(" "))
    lines = filter(str.strip, text.splitlines()[1:])
    cells = csv.reader(lines, delimiter=separator.strip(" "))
    expected = [(u.strip(), v.strip(), float(weight)) for u, v, weight in cells]
    assert list(zip(*g.to_arrow(rows=True).to_pydict().values(), strict=True)) == expected


@pytest.mark.parametrize(
    ("form", "separator"), [("{}", " "), ("n{}", "\t"), ("a.long.name.{}", " "), ("person {}", ",")]
)
def test_a_file_of_many_tasks(form, separator):
    ids = np.random.default_rng(0).integers(0, 30_000, (60_000, 2)).tolist()
    pairs = [[form.format(u), form.format(v)] for u, v in ids]
    lines = [separator.join(pair) + "\n" * (1 + (i % 9000 == 5)) for i, pair in enumerate(pairs)]
    g = read("".join(lines), "t", directed=True, header=False)
    expected = tk.Graph.from_edges(ids if form == "{}" else pairs, directed=True)
    assert g.labels.tolist() == expected.labels.tolist()
    assert np.array_equal(g.edges, expected.edges)


@pytest.mark.parametrize("spell", [str, "user {}".format])
def test_many_distinct_ids_and_their_node_table(spell):
    rng = np.random.default_rng(0)
    pairs = [(spell(u), spell(u + 1)) for u in rng.permutation(30_000).tolist()]
    age = {spell(v): v % 90 for v in [*rng.permutation(30_000).tolist(), -5]}
    nodes = io.StringIO("id,age\n" + "".join(f"{name},{a}\n" for name, a in age.items()))
    g = read("source,target\n" + "".join(f"{u},{v}\n" for u, v in pairs), "csv", nodes=nodes)
    labels = list(map(str, g.labels.tolist()))
    assert [(labels[u], labels[v]) for u, v in g.edges.tolist()] == pairs
    assert set(labels) == {*age, spell(30_000)}
    np.testing.assert_array_equal(g.node_data["age"], [age.get(name, np.nan) for name in labels])
