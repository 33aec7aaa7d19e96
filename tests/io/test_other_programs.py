"""Small files as R, pandas, NetworkX, spreadsheets and people write them."""

import pytest

import tiekit as tk
from support.io import content, read, ties, written


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("r.txt", "from to\n1 a b\n2 b c\n3 c d\n", [("a", "b"), ("b", "c"), ("c", "d")]),
        ("r.txt", "V1 V2\n1 10 20\n2 20 30\n", [(10, 20), (20, 30)]),
        ("r.csv", '"","V1","V2","V3"\n"1",0,1,0\n"2",1,0,1\n"3",0,1,0\n', [(1, 2), (2, 3)]),
        ("r.csv", '"","V1","V2","V3"\n"1",4,5,1\n"2",5,6,1\n"3",6,7,2\n', [(4, 5), (5, 6), (6, 7)]),
        ("r.csv", '"","A.B","X3"\n"A B",0,1\n"3",1,0\n', [("A B", "3")]),
        ("pandas.csv", ",0,1\n0,5,6\n1,6,7\n2,7,8\n", [(5, 6), (6, 7), (7, 8)]),
        ("pandas.csv", "0,1,2\na,b,1.5\nb,c,2.0\n", [("a", "b"), ("b", "c")]),
        ("pandas.csv", ",Unnamed: 0,a,b\n0,0,x,y\n1,1,y,z\n", [("x", "y"), ("y", "z")]),
        ("pandas.csv", ",person,friend\n4,x,y\n2,y,z\n", [("x", "y"), ("y", "z")]),
        ("quoted.csv", '"from","to"\n"NA","#N/A"\n', [("NA", "#N/A")]),
    ],
)
def test_the_ends_are_found(name, text, expected):
    assert ties(read(text, name)) == expected


@pytest.mark.parametrize("mark", ",;\t")
def test_networkx_dicts_after_any_separator(mark):
    text = "Ann Lee|Bo|{'weight': 2, 'k': 'x'}\nBo|Cy|{}\n".replace("|", mark)
    assert ties(read(text), "weight", "k") == [("Ann Lee", "Bo", 2, "x"), ("Bo", "Cy", 1, None)]


@pytest.mark.parametrize(("mark", "directed"), [("->", True), ("-", False)])
def test_arrows_between_names(mark, directed):
    g = read(f"Ann {mark} Bo 2\nCy {mark} Di 3\n", "t.txt")
    assert (g.directed, ties(g, "weight")) == (directed, [("Ann", "Bo", 2), ("Cy", "Di", 3)])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "Source,Target\nA,B\nB,#N/A\n", "line 3: '#N/A' stands for a missing end"),
        ("t.csv", '"from","to"\n1,2\n2,NA\n', "line 3: 'NA' stands for a missing end"),
        ("t.csv", "Source,Target\n1.23457E+18,5\n", "line 2: .* digits a spreadsheet dropped"),
        ("t.csv", "source,target\n1.0,2\n2.0,3\n", "line 3: '2.0' and '2' are one number"),
        ("t.csv", 'from,to\na@x.org,"b@x.org; c@x.org"\n', "line 2: .* several addresses"),
        ("t.csv", "Name,Friend 1,Friend 2\nAnn,Bo,Cy\nBo,Cy,Ann\n", "give source= and target="),
        ("t.txt", "(0, 0) (1, 0) {}\n(0, 0) (0, 1) {}\n", "line 1: .* notation"),
        ("t.txt", "| from | to |\n|---|---|\n| a | b |\n", "line 2: .* notation"),
        ("t.txt", "Ann: Bo\nBo: Cy\n", "line 1: .*format='adjlist'"),
        ("t.txt", "Ann -> Bo\nBo <- Cy\n", "line 2: '<-' stands between the ends"),
        ("t.adjlist", "a 1\nb {}\nb 0\n", "line 2: .* notation"),
        ("t.sif", "a\tpp\tb\nc\tpp\td\n", "does not read this format"),
        ("t.tgf", "1 Ann\n2 Bo\n#\n1 2\n", "does not read this format"),
    ],
)
def test_what_would_be_misread_is_refused(name, text, message):
    with pytest.raises(ValueError, match=message):
        read(text, name)


@pytest.mark.parametrize("name", ["t.csv", "t.txt"])
def test_doubtful_labels_survive_in_our_own_files(name):
    g = tk.Graph.from_edges([("(a:", "---"), ("#N/A", "a@x.org;b@x.org")])
    assert content(read(written(g, name), name)) == content(g)


def test_sif_by_its_columns():
    assert ties(read("a pp b\n", "t.sif", source=0, target=2)) == [("a", "b")]


def test_yed_keeps_an_empty_label_before_the_real_one():
    text = """<graphml xmlns:y="y"><key for="node" id="d" yfiles.type="nodegraphics"/><graph>
    <node id="n0"><data key="d"><y:GenericNode><y:NodeLabel hasText="false"/>
    <y:NodeLabel>Bo</y:NodeLabel></y:GenericNode></data></node></graph></graphml>"""
    assert read(text, "t.graphml").labels.tolist() == ["Bo"]
