from xml.etree import ElementTree

import numpy as np
import pytest

import tiekit as tk
from tiekit.base.result import format_table

MARKUP = "<b>&amp;"
G = tk.Graph.from_edges([(MARKUP, "b"), ("b", "c")])


@pytest.mark.parametrize(
    "result",
    [
        G,
        tk.Graph.from_edges([(0, 1)]).with_node_data(**{MARKUP: [1, 2]}),
        G.top(tk.degree(G)),
        tk.components(G),
        tk.spread.cascade(G, [MARKUP], seed=0),
        tk.community_table(G, [0, 0, 0]),
    ],
)
def test_notebooks_show_labels_as_text(result):
    page = ElementTree.fromstring(result._repr_html_())
    assert MARKUP in "".join(page.itertext())
    assert page.find(".//b") is None
    assert page.find(".//table") is not None


def test_a_result_with_its_own_form_keeps_it():
    described = tk.describe(G)
    assert ElementTree.fromstring(described._repr_html_()).find("pre").text == repr(described)


def test_long_tables_are_cut():
    g = tk.datasets.karate()
    page = ElementTree.fromstring(g.top(tk.degree(g), 34)._repr_html_())
    assert len(page.findall(".//tbody/tr")) == 20
    assert page.findall("p")[-1].text == "... and 14 more"


def test_columns_line_up():
    table = {
        "name": np.array(["李雷", "Zoe\u0308", "\u202eab"], dtype=object),
        "x": np.array([10, 0.25, 1.5]),
        "day": np.array(["2001-01-02"] * 3, dtype="M8[us]"),
    }
    assert format_table(table).splitlines()[1:] == [
        "李雷      10     2001-01-02",
        "Zoe\u0308        0.25  2001-01-02",
        "\\u202eab   1.5   2001-01-02",
    ]


def test_long_results_break_between_fields():
    lines = repr(tk.cut_scores(tk.datasets.karate(), range(9))).splitlines()
    assert len(lines) > 1
    assert all(len(line) <= 100 and line.endswith((",", ")")) for line in lines)
