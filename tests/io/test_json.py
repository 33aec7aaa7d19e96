"""Node-link JSON, which is cut into columns before it is decoded, against the stock parser."""

import json
import random

import pytest

from support.io import by_label, read, ties

VALUES = [1, -0.25, 1e300, 2**70, True, None, "", 'a"],\\', "é\n}", [1, {"]": "["}], {"k": []}]


@pytest.mark.parametrize("style", [{}, {"indent": "\t"}, {"separators": ",:", "ensure_ascii": 0}])
def test_any_value_in_any_layout(style):
    nodes = [{"é\\": value, "id": 3 * (20 - i)} for i, value in enumerate(VALUES)]
    edges = [{"source": 60, "target": 57, "weight": 2}, {"target": 30, "source": 57}]
    text = json.dumps({"edges": edges, "other": [{"id": 1}, 2], "nodes": nodes}, **style)
    g = read(text, "t.json")
    assert by_label(g, "é\\") == {node["id"]: node["é\\"] for node in nodes}
    assert ties(g, "weight") == [(60, 57, 2), (57, 30, 1)]


def test_the_last_of_a_repeated_name_counts():
    nodes = r'{"id": 1, "a": 1, "a": 2}, {"id": 2, "\u0061": 3, "a": 4}, {"\u0069d": 3, "a": 5}'
    g = read(f'{{"nodes": [{{"id": 9}}], "nodes": [{nodes}], "edges": []}}', "t.json")
    assert by_label(g, "a") == {1: 2, 2: 4, 3: 5}


@pytest.mark.parametrize(
    ("ids", "target", "cause"),
    [([1, 2], 3, "names 3, which is no node"), ([1, 1], 2, "1 is declared twice")],
)
def test_wrong_ids(ids, target, cause):
    document = {"nodes": [{"id": i} for i in ids], "edges": [{"source": 1, "target": target}]}
    with pytest.raises(ValueError, match=cause):
        read(json.dumps(document), "t.json")


def test_lost_punctuation_is_refused_with_its_line():
    nodes = [{"id": "a", "tags": ["x", {"y": 1}]}, {"id": "b"}]
    edges = [{"source": "a", "target": "b", "key": "k"}]
    text = json.dumps({"multigraph": True, "graph": {}, "nodes": nodes, "edges": edges}, indent=1)
    for at in (at for at, mark in enumerate(text) if mark in '{}[]",:'):
        damaged = text[:at] + text[at + 1 :]
        with pytest.raises(json.JSONDecodeError) as stock:
            json.loads(damaged)
        with pytest.raises(ValueError, match=f"line {stock.value.lineno}: the JSON is damaged"):
            read(damaged, "t.json")


def test_decimals_are_rounded_as_python_does():
    draw = random.Random(0)
    words = [f"{draw.uniform(-1, 1) * 10 ** (i % 17):.{i % 19 + 1}f}" for i in range(3000)]
    nodes = ",".join(f'{{"id": {i}, "x": {word}}}' for i, word in enumerate(words))
    g = read(f'{{"nodes": [{nodes}], "edges": []}}', "t.json")
    assert g.node_data["x"].tolist() == list(map(float, words))
