import json

import networkx as nx
import pytest

from support.cli import tiekit
from support.graphs import random_graph


def test_the_karate_club_against_networkx(tmp_path):
    report = json.loads(tiekit("predict", "--json", "--top", "3", "--output", tmp_path / "t.csv"))
    best = sorted(nx.adamic_adar_index(nx.karate_club_graph()), key=lambda tie: -tie[2])[:3]
    assert [tuple(tie.values()) for tie in report["ties"]] == [pytest.approx(tie) for tie in best]
    assert report["evaluation"] is None
    assert len((tmp_path / "t.csv").read_text().splitlines()) == 4
    assert "Tested on a hidden tenth" in tiekit("predict", "--node", "0", "--evaluate")


def test_a_time_column_brings_a_test_of_each_predictor(tmp_path):
    path, edges = tmp_path / "mail.csv", random_graph(40, 500).edges
    lines = [f"p{u},p{v},{2000 + i // 30}-01-01" for i, (u, v) in enumerate(edges)]
    path.write_text("\n".join(["source,target,sent", *lines]))
    options = (path, "--time", "sent", "--undirected")
    text = tiekit("predict", *options, "--method", "simrank")
    assert all(
        word in text for word in ("base rate", "simrank", "preferential_attachment", "random")
    )
    early, late = (
        json.loads(tiekit("predict", *options, "--split", year, "--json"))["evaluation"]
        for year in ("2003", "2005-06-01")
    )
    assert early["new_links"] != late["new_links"]

    path.write_text("source,target,sent\na,b,1\nb,c,1\n")
    text = tiekit("predict", *options)
    assert "Likeliest new ties" in text
    assert "could not be tested: the past period is empty" in text
