"""Files that other programs wrote, against the counts in their own text."""

import csv
import gzip

import networkx as nx
import pytest

import tiekit as tk
from support.data import data_path
from support.io import by_label, content

# A file, its nodes, its edges with self-loops, and "d" if it is directed or "2" if two-mode.
COUNTS = """
graphs/karate.gml 34 78, graphs/dolphins.gml 62 159, graphs/football.gml 115 613,
graphs/polbooks.gml 105 441, graphs/lesmis.gml 77 254, graphs/power.gml.gz 4941 6594,
graphs/polblogs.gml.gz 1490 19025 d, graphs/netscience.gml.gz 1589 2742,
graphs/celegansneural.gml 297 2345 d, graphs/hep-th.gml.gz 8361 15751,
graphs/astro-ph.graph.gz 16706 121251, graphs/jazz.graph 198 2742,
graphs/PGPgiantcompo.graph.gz 10680 24316, graphs/out.arenas-email 1133 5451,
graphs/ca-GrQc.txt.gz 5242 14496, graphs/ca-HepTh.txt.gz 9877 25998,
graphs/wiki-Vote.txt.gz 7115 103689 d, graphs/facebook_combined.txt.gz 4039 88234,
graphs/email-Enron.txt.gz 36692 183831, graphs/p2p-Gnutella08.txt.gz 6301 20777 d,
graphs/cit-HepTh.lg.gz 27770 352807 d, graphs/tech-RL-caida.edges.gz 190914 607610,
graphs/as20graph.txt.gz 6474 13895, graphs/California.net.gz 9664 16150 d,
graphs/rome99.gr 3353 8859 d, graphs/Sydney_net.tntp.gz 33113 75379 d,
tasks/musae-facebook/facebook_edges.csv.gz 22470 171002, tasks/two-mode/davis.paj 32 89 2,
formats/gml/lesmis-igraph.gml 77 254, formats/gml/florida-bay-networkx.gml 128 2106 d,
formats/gml/polblogs-gephi.gml.gz 1222 16717, formats/gml/7-nodes-ogdf.gml 7 21 d,
formats/graphml/lesmis-igraph.graphml 77 254, formats/graphml/quakers-gephi.graphml 96 162,
formats/graphml/karate-networkx.graphml 34 78, formats/graphml/edges-yed.graphml 5 3 d,
formats/graphml/smallmodel-yed.graphml 3 4 d, formats/graphml/karate-cytoscape.graphml 34 78,
formats/pajek/TinaList.net 11 41 d, formats/pajek/TinaMat.net 11 41 d,
formats/pajek/divorce.net 59 225 2, formats/pajek/USAir97.net 332 2126,
formats/pajek/ERDOS971.NET 472 1314, formats/pajek/lesmis-igraph.net 77 254,
formats/mtx/karate.mtx 34 78, formats/mtx/Ragusa16.mtx 24 81 d, formats/mtx/chesapeake.mtx 39 170,
formats/mtx/LFAT5.mtx 14 30, formats/metis/karate.graph 34 78, formats/metis/lesmis.graph 77 254,
formats/metis/polblogs.graph 1490 16715, formats/metis/tiny_03.graph 7 11,
formats/gexf/lesmis-gephi.gexf 77 254, formats/gexf/us-airports-gephi.gexf 235 1297,
formats/gexf/celegans.gexf 306 2148, formats/gexf/dynamic-gephi.gexf 50 64 d,
formats/dl/Zachary_Karate_Club.dl 34 156 d, formats/dl/Freeman_EIES_messages.dl 32 460 d,
formats/dl/Interlocks_Netherlands.dl 16 120 d, formats/dl/OClinks_w.dl.gz 1899 20296 d,
formats/dl/nodelist2.dl 5 5 d, formats/dl/fullmatrix2.dl 5 12 d,
formats/csv/crisis-edges.csv 96 273, formats/csv/marsden-edges.csv 269 2174,
formats/csv/asoiaf-book1-edges.csv 187 684, formats/konect/out.ucidata-zachary 34 78,
formats/konect/out.moreno_lesmis 77 254, formats/konect/out.sociopatterns-infectious.gz 410 2765,
formats/konect/foodweb-baydry.konect 128 2137 d
"""
FILES = {name: rest for name, *rest in map(str.split, COUNTS.split(","))}


@pytest.mark.parametrize("name", FILES)
def test_counts_with_no_options(name):
    g = tk.read(data_path(name))
    found = [str(g.num_nodes), str(g.num_edges), *"d" * g.directed, *"2" * g.two_mode]
    assert found == FILES[name]


@pytest.mark.parametrize(
    ("name", "options", "size"),
    [
        ("graphs/retweet-digraph.edges.gz", {}, (18470, 48365)),
        ("tasks/NetHEPT.txt.gz", {}, (15233, 32235)),
        ("tasks/CollegeMsg.txt.gz", {"time": 2}, (1899, 59835)),
        ("tasks/soc-sign-bitcoinotc.csv.gz", {"weight": 2, "time": 3}, (5881, 35592)),
        ("tasks/cora/cora.cites", {"source": 1, "target": 0}, (2708, 5429)),
    ],
)
def test_files_that_need_a_direction(name, options, size):
    with pytest.raises(ValueError, match="directed="):
        tk.read(data_path(name), **options)
    g = tk.read(data_path(name), directed=True, **options)
    assert (g.num_nodes, g.num_rows) == size


def test_a_log_with_its_people():
    folder = data_path("tasks/enron")
    g = tk.read(folder / "enron-log.csv.gz", nodes=folder / "enron-people.csv")
    assert (g.num_nodes, g.num_edges - g.num_loops, g.num_rows) == (184, 3010, 125409)
    assert g.between(end="1980").num_rows == 174
    assert by_label(g, "email")[0] == "albert.meyers"


@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("graphs/polbooks.gml", nx.read_gml),
        ("formats/graphml/quakers-gephi.graphml", nx.read_graphml),
        ("formats/pajek/lesmis-igraph.net", nx.read_pajek),
    ],
)
def test_values_match_networkx(name, peer):
    ours, theirs = content(tk.read(data_path(name))), peer(data_path(name))
    assert ours["edges"].keys() == set(map(frozenset, theirs.edges()))
    assert ours["nodes"] == {key: nx.get_node_attributes(theirs, key) for key in ours["nodes"]}


def test_a_gephi_node_table():
    nodes = data_path("formats/csv/crisis-nodes.csv")
    g = tk.read(data_path("formats/csv/crisis-edges.csv"), nodes=nodes)
    with open(nodes, newline="", encoding="utf-8") as file:
        expected = {row["Id"]: row["d1"] or None for row in csv.DictReader(file)}
    assert (g.num_nodes, g.num_edges, by_label(g, "d1")) == (96, 273, expected)


def test_yed_labels_and_groups():
    g = tk.read(data_path("formats/graphml/edges-yed.graphml"))
    assert "Ivrea" in g
    assert sum(parent is not None for parent in g.node_data["parent"]) == 2


@pytest.mark.parametrize(
    "name", [n for n in FILES if n.startswith("formats") and int(FILES[n][1]) < 3000]
)
def test_every_format_converts_to_every_other(name, tmp_path):
    g = tk.read(data_path(name))
    expected = {pair: row.get("weight", 1) for pair, row in content(g)["edges"].items()}
    for ending in ("gml", "graphml", "gexf", "net", "json", "npz", "csv.gz", "parquet", "txt"):
        nodes = tmp_path / "nodes.csv" if ending in ("csv.gz", "txt") else None
        tk.write(g, tmp_path / f"t.{ending}", nodes=nodes)
        back = content(tk.read(tmp_path / f"t.{ending}", nodes=nodes))
        assert {pair: row.get("weight", 1) for pair, row in back["edges"].items()} == expected
        assert (back["labels"], back["kind"]) == (content(g)["labels"], content(g)["kind"])
    assert gzip.decompress((tmp_path / "t.csv.gz").read_bytes()).startswith(b"source,target")
