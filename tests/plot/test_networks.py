import io
import itertools
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib import colormaps, pyplot
from matplotlib.colors import to_rgba

import tiekit as tk
from support.graphs import random_graph
from support.plot import drawn, label_boxes, legend_texts, nodes, note

KARATE = tk.datasets.karate()
IN_A_ROW = np.column_stack([np.arange(34), np.arange(34) % 5])
CLUB = KARATE.node_data["club"]
BY_LABEL = dict(zip(KARATE.labels.tolist()[::-1], CLUB[::-1], strict=True))


def in_a_row(**options):
    return tk.plot.network(KARATE, layout=IN_A_ROW, **options)


@pytest.mark.parametrize(
    "color",
    [
        "club",
        CLUB,
        CLUB == "Officer",
        BY_LABEL,
        pd.Series(BY_LABEL),
        tk.blockmodel(KARATE, "club"),
        tk.blockmodel(KARATE, "club").groups,
    ],
)
def test_any_form_of_groups_colors_the_right_nodes(color):
    colors = nodes(in_a_row(color=color))[1]
    assert ((colors == colors[0]).all(axis=1) == (CLUB[0] == CLUB)).all()


def test_amounts_follow_a_scale_and_areas():
    scores = tk.betweenness(KARATE)
    figure = in_a_row(color=scores, size=dict(enumerate(scores)))
    areas, colors = nodes(figure)
    assert np.corrcoef(areas, scores)[0, 1] == pytest.approx(1)
    assert np.allclose(colors, colormaps["viridis"](scores / scores.max()))
    key = figure.axes[0].get_legend()
    shown = key.legend_handles[-1].get_markersize() ** 2
    amount = float(legend_texts(figure)[-1])
    assert shown == pytest.approx(np.polyval(np.polyfit(scores, areas, 1), amount))


def test_the_legend_counts_small_groups_and_unknown_nodes():
    figure = in_a_row(color={v: f"g{min(v, 11)}" for v in range(30)}, size=5)
    assert legend_texts(figure)[1] == "g11 (19)"
    assert legend_texts(figure)[-2:] == ["3 others (3)", "unknown (4)"]


def test_whole_numbers_are_groups_or_amounts():
    assert "33 (1)" not in legend_texts(in_a_row(color=np.arange(34)[::-1]))
    assert "25 others (25)" in legend_texts(in_a_row(color=np.arange(34)))
    assert "25 others (25)" not in legend_texts(in_a_row(color=np.arange(34), color_scale="values"))


def test_named_colors_are_kept():
    assert tuple(nodes(in_a_row(color="teal"))[1][5]) == to_rgba("teal")
    assert tuple(nodes(in_a_row(color=["red", "blue"] * 17))[1][1]) == to_rgba("blue")


def test_a_partition_of_the_whole_colors_a_part():
    groups = tk.cnm(KARATE)
    part = KARATE.subgraph(groups.groups[2])
    assert legend_texts(tk.plot.network(part, color=groups))[1] == f"2 ({part.num_nodes})"


@pytest.mark.parametrize("inches", [(8, 7), (4, 3)])
def test_labels_never_overlap_and_leaders_come_first(inches):
    figure = tk.plot.network(tk.datasets.les_miserables(), labels=True)
    figure.set_size_inches(inches)
    boxes = label_boxes(figure)
    assert {"Valjean", "Gavroche", "Marius"} <= boxes.keys()
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes.values(), 2))
    assert all(figure.bbox.contains(*p) for box in boxes.values() for p in box.get_points())


@pytest.mark.parametrize(
    ("labels", "texts"),
    [(2, ["33", "0"]), (False, []), ([5], ["5"]), ({5: "five"}, ["five"]), ("club", None)],
)
def test_labels_can_be_chosen(labels, texts):
    shown = [label.get_text() for label in drawn(in_a_row(labels=labels), "label")]
    assert shown == texts if texts is not None else sorted(shown) == sorted(CLUB)


def test_labels_are_text():
    names = ["$x$", r"$\frac$", "a\\b", "_hidden", "Ζωή", "مرحبا", "two\nlines", "long" * 500]
    g = tk.Graph.from_edges(list(itertools.pairwise(names))).with_node_data(**{"$\\a$": names})
    figure = tk.plot.network(g, color="$\\a$")
    boxes = label_boxes(figure)
    assert {*names[:6], "two\\nlines"} < boxes.keys()
    assert max(map(len, boxes)) == 30
    assert "_hidden (1)" in legend_texts(figure)
    # As a formula, \frac alone is an error.
    for other in (
        tk.plot.communities(g, "$\\a$"),
        tk.plot.blockmodel(g, "$\\a$"),
        tk.plot.blockmodel(g, "$\\a$", density=True),
        tk.plot.dendrogram(tk.cnm(g)),
        tk.plot.robustness({names[1]: tk.robustness(g)}),
    ):
        other.savefig(io.BytesIO(), format="svg")


@pytest.mark.filterwarnings("error:Glyph")
def test_another_font_supplies_what_the_default_lacks():
    # DejaVu Sans has no script capitals, but the STIX fonts that come with matplotlib do.
    g = tk.Graph.from_edges([("\U0001d49c", "b")])
    assert len(label_boxes(tk.plot.network(g))) == 2


def test_edges_join_their_nodes_and_omissions_are_stated():
    (edges,) = drawn(in_a_row(), "edges")
    assert np.array_equal(edges.get_segments(), IN_A_ROW[KARATE.edges])
    g = tk.Graph.from_edges([(0, 0), *((v, v + 1) for v in range(500))], directed=True)
    figure = tk.plot.network(g, max_edges=400)
    assert len(drawn(figure, "edges")[0].get_segments()) == 400
    assert note(figure) == (
        "1 self-loop not drawn. A random 400 of 500 edges are drawn. Direction is not shown."
    )
    assert len(tk.plot.network(g.subgraph(range(4))).axes[0].patches) == 3


def test_communities_have_their_sizes_and_links():
    g = tk.Graph.from_edges([(0, 1), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5), (0, 5)])
    figure = tk.plot.communities(g, [7, 3, 3, 3, 5, 5], limit=2)
    assert list(label_boxes(figure)) == ["group 3 (3)\naround 1", "group 5 (2)\naround 4"]
    small, large = drawn(figure, "nodes")[0].get_sizes()
    assert small / large == pytest.approx(2 / 3)
    assert len(drawn(figure, "edges")[0].get_segments()) == 1
    assert "The 2 largest of 3 are drawn, which leaves out 1 node." in note(figure)


@pytest.mark.parametrize("n", [0, 1, 5])
def test_edgeless_graphs_can_be_saved(n):
    g = tk.Graph.from_edges([], num_nodes=n)
    groups = tk.cnm(g)
    for figure in (
        tk.plot.network(g, color=groups, size=tk.degree(g)),
        tk.plot.communities(g),
        tk.plot.degrees(g),
        tk.plot.dendrogram(groups),
        tk.plot.blockmodel(groups),
        tk.plot.robustness(g),
    ):
        assert figure._repr_png_().startswith(b"\x89PNG")


def test_pyplot_keeps_only_the_users_figures():
    tk.plot.network(random_graph(50, 100))
    assert pyplot.get_fignums() == []
    figure, axes = pyplot.subplots(1, 2)
    assert tk.plot.network(KARATE, ax=axes[1]) is figure
    assert [len(ax.collections) for ax in axes] == [0, 2]
    with pytest.raises(TypeError, match="one matplotlib Axes"):
        tk.plot.network(KARATE, ax=axes)
    pyplot.close(figure)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"color": "clubs"}, KeyError, "columns are: 'club'"),
        ({"size": [1, 2]}, ValueError, "each of 34 nodes"),
        ({"size": -np.ones(34)}, ValueError, "node 0 has size -1"),
        ({"labels": ["nobody"]}, KeyError, "nobody"),
        ({"layout": "spring"}, ValueError, "'force'"),
        ({"layout": "grouped"}, ValueError, "needs groups"),
        ({"layout": np.ones((34, 3))}, ValueError, "x and y"),
    ],
)
def test_bad_arguments_are_named(options, error, message):
    with pytest.raises(error, match=message):
        tk.plot.network(KARATE, **options)


def test_without_matplotlib_the_extra_is_named():
    code = "import sys; sys.modules['matplotlib'] = None; from tiekit import *"
    code += "; plot.network(datasets.karate())"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "'plot' extra" in run.stderr.splitlines()[-1]


def test_a_crowd_is_drawn_whole_with_the_larger_on_top(monkeypatch):
    g = tk.Graph.from_edges([(0, 1)], num_nodes=900)
    options = {"layout": np.random.default_rng(0).random((900, 2)), "size": np.arange(900)[::-1]}
    (whole,) = drawn(tk.plot.network(g, **options), "nodes")
    monkeypatch.setattr("tiekit.plot.marks._MOST_VECTORS", 10)
    parts = drawn(tk.plot.network(g, **options), "nodes")
    assert len(parts) > 1
    assert np.vstack([p.get_offsets() for p in parts]).tolist() == whole.get_offsets().tolist()
    rims = [p.get_linewidth()[0] for p in parts for _ in p.get_offsets()]
    np.testing.assert_allclose(rims, whole.get_linewidth(), atol=0.051)
