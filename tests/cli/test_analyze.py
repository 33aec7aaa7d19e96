import csv
import gzip
import json
import os
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

from support.cli import tiekit
from support.graphs import random_graph


def test_with_no_file_it_analyses_the_karate_club():
    text = tiekit("analyze")
    assert "34 nodes, 78 edges, undirected" in text
    assert "3 groups, modularity 0.380671" in text


def test_the_table_equals_networkx(tmp_path):
    arcs = [("Zoë", "=Li"), ("=Li", "007"), ("007", "Zoë"), ("007", "Max"), ("Zoë", "=Li")]
    path = tmp_path / "ties.csv.gz"
    path.write_bytes(gzip.compress("\n".join(["source,target", *map(",".join, arcs)]).encode()))
    text = tiekit("analyze", path, "--directed", "--output", tmp_path / "nodes.csv")
    assert "1 repeated row merged" in text
    rows = list(csv.DictReader((tmp_path / "nodes.csv").read_text("utf-8-sig").splitlines()))
    assert list(rows[0]) == [
        "label",
        "degree",
        "betweenness",
        "pagerank",
        "hub",
        "authority",
        "community",
    ]
    assert [row["label"] for row in rows] == ["Zoë", "'=Li", "007", "Max"]
    peer = nx.DiGraph(arcs)
    for name, expected in [
        ("degree", dict(peer.degree)),
        ("betweenness", nx.betweenness_centrality(peer)),
        ("pagerank", nx.pagerank(peer, tol=1e-12, max_iter=1000)),
    ]:
        assert [float(row[name]) for row in rows] == pytest.approx(list(expected.values()))


def test_json_from_standard_input():
    text = tiekit("analyze", "-", "--json", "--communities", "leiden", input="1 2\n2 3\n")
    found = json.loads(text)
    assert found["top"]["betweenness"][0] == {"label": 2, "value": 1.0}
    assert found["communities"]["count"] == 1


def test_a_bad_file_gives_one_line(tmp_path):
    path = tmp_path / "bad.txt"
    path.write_text("1 2\n2 3\n4\n")
    assert "bad.txt, line 3" in tiekit("analyze", path, ok=False)
    assert "gone.txt: No such file" in tiekit("analyze", tmp_path / "gone.txt", ok=False)


def test_errors_name_options(tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_text("1 2\n2 1\n2 3\n")
    assert "--directed" in tiekit("analyze", path, ok=False)


def test_the_input_is_never_overwritten(tmp_path):
    path = tmp_path / "ties.csv"
    path.write_text("source,target\na,b\n")
    assert "would be lost" in tiekit("analyze", path, "--output", path, ok=False)
    assert path.read_text() == "source,target\na,b\n"


def test_hours_of_betweenness_are_refused_at_once(tmp_path):
    path = tmp_path / "large.txt"
    edges = random_graph(700_000, 1_500_000).edges
    path.write_text("\n".join(map("{} {}".format, *np.transpose(edges).tolist())))
    assert "--samples" in tiekit("analyze", path, "--undirected", "--threads", 1, ok=False)


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "tiekit", "analyze"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
