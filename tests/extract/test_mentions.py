import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.extract import by_pair

ex = tk.extract


@pytest.mark.parametrize(
    ("measure", "value"),
    [
        ("count", 6),
        ("jaccard", 2 / 3),
        ("overlap", 6 / 7),
        ("dice", 0.8),
        ("cosine", 0.801784),
        ("pmi", math.log2(1.5)),
    ],
)
def test_the_southern_women(measure, value):
    women = tk.datasets.davis_women()
    events = {}
    for u, v in women.edges.tolist():
        woman, event = (u, v) if women.node_data["side"][u] == 0 else (v, u)
        events.setdefault(event, set()).add(women.labels[woman].split()[0])
    g = ex.name_network(events.values(), measure=measure)
    assert (g.num_nodes, g.num_edges) == (18, 139)
    assert by_pair(g)["Evelyn", "Laura"] == pytest.approx(value, abs=1e-6)
    ready = ex.count_network({"e": 8, "l": 7}, {("l", "e"): 6}, total=14, measure=measure)
    assert by_pair(ready) == pytest.approx({("e", "l"): value}, abs=1e-6)


@given(
    st.lists(st.lists(st.integers(0, 7), max_size=5), max_size=15),
    st.integers(1, 2),
    st.integers(1, 3),
)
def test_matches_the_definition(documents, min_pair, min_count):
    holding = [{at for at, names in enumerate(documents) if x in names} for x in range(8)]
    expected = {
        (x, y): len(a & b) / len(a | b)
        for (x, a), (y, b) in itertools.combinations(enumerate(holding), 2)
        if len(a & b) >= max(min_pair, len(a | b) / 4) and min(len(a), len(b)) >= min_count
    }
    g = ex.name_network(documents, min_pair=min_pair, min_count=min_count, threshold=0.25)
    assert by_pair(g) == expected


def test_whole_words_any_case_longest_alias_first():
    names = {
        "Ann Lee": [],
        "Lee Van Cleef": "Van Cleef",
        "Ann": [],
        "Zoë Strauß": ["Z. S."],
        "Al": [],
    }
    pages = ["ann lee van cleef", "Also ZOE\u0308\nSTRAUSS, Annie", "z s and Ann Lee's", None]
    g = ex.name_network(pages, names)
    assert g.node_data["documents"].tolist() == [1, 1, 1, 2, 0]
    assert by_pair(g, "count") == {("Ann", "Lee Van Cleef"): 1, ("Ann Lee", "Zoë Strauß"): 1}


def test_growth_from_a_name():
    pages = ["a a b"] * 10 + ["a z", "b b c", "c d", "x y"]
    for limits, reached in (({}, "abcd"), ({"depth": 2}, "abc"), ({"max_nodes": 2}, "ab")):
        g = ex.name_network(pages, list("abcdxyz"), start="a", **limits)
        assert ("".join(g.labels), g.num_edges) == (reached, len(reached) - 1)


def test_refusals():
    with pytest.raises(ValueError, match="stands for both"):
        ex.name_network(["x"], {"Al Bo": ["Al"], "Al Cy": ["al"]})
    with pytest.raises(ValueError, match="names="):
        ex.name_network(["Ana met Bo"])
    with pytest.raises(ValueError, match="measure"):
        ex.name_network([], measure="lift")
    with pytest.raises(ValueError, match=r"\('a', 'b'\) has the count 3"):
        ex.count_network({"a": 2, "b": 9}, {("a", "b"): 3})
    with pytest.raises(ValueError, match="total"):
        ex.count_network({"a": 2}, {}, measure="pmi")
    with pytest.raises(MemoryError, match="document 0"):
        ex.name_network([range(400_000)])


def test_growth_reads_the_ten_documents_that_mention_a_name_most():
    pages = ["ann rare", *(f"ann ann p{k}" for k in range(10))]
    names = ["ann", "rare", *(f"p{k}" for k in range(10))]
    assert "rare" not in tk.extract.name_network(pages, names, start="ann")
    assert "rare" in tk.extract.name_network(pages[:10], names, start="ann")
