import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import tiekit as tk

ids = st.integers(0, 6) | st.sampled_from([-5, 10**6, 2**62, -(2**63)])
rows = st.lists(st.tuples(ids, ids, st.integers(1, 3)), max_size=25)


def merged_by_hand(rows, directed):
    """Each edge's ends as first seen, with the weights of its rows."""
    edges = {}
    for u, v, weight in rows:
        edges.setdefault((v, u) if not directed and (v, u) in edges else (u, v), []).append(weight)
    return edges


@given(rows, st.booleans())
def test_rows_merge_as_they_do_by_hand(rows, directed):
    pairs, weight = [row[:2] for row in rows], [row[2] for row in rows]
    # Times keep a list that happens to be mirrored from being folded.
    g = tk.Graph.from_edges(pairs, directed=directed, weight=weight, time=range(len(rows)))
    expected = merged_by_hand(rows, directed)
    assert g.labels.tolist() == sorted({end for pair in pairs for end in pair})
    assert list(map(tuple, g.labels[g.edges].tolist())) == list(expected)
    assert g.edge_data["weight"].tolist() == [sum(w) for w in expected.values()]
    assert g.num_loops == sum(u == v for u, v in expected)
    counts = g.to_scipy("count").toarray()
    assert counts[tuple(g.edges.T)].tolist() == [len(w) for w in expected.values()]
    assert directed or (counts == counts.T).all()


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("spacing", [1, 3, 10**9])
def test_a_large_list_equals_scipy(directed, spacing):
    rng = np.random.default_rng(0)
    edges, weight = (
        (70_000 * rng.random((300_000, 2)) ** 4).astype(int),
        rng.integers(1, 9, 300_000),
    )
    g = tk.Graph.from_edges(edges * spacing, directed=directed, weight=weight)
    labels, ends = np.unique(edges, return_inverse=True)
    a = scipy.sparse.csr_array((weight, tuple(ends.T)), shape=(len(labels),) * 2)
    a = a if directed else a + a.T - scipy.sparse.diags_array(a.diagonal(), dtype=int)
    assert_array_equal(g.labels, labels * spacing)
    for ours, theirs in zip(g.to_csr(), (a.indptr, a.indices, a.data), strict=True):
        assert_array_equal(ours, theirs)
    assert_array_equal(tk.Graph.from_edges(edges * spacing, directed=directed).edges, g.edges)


@pytest.mark.parametrize("dtype", [*np.typecodes["AllInteger"], ">i4", "f4", "O"])
def test_every_array_type_gives_the_same_graph(dtype):
    edges = np.array([[100, 5, 5], [5, 7, 100]], dtype=dtype).T
    g = tk.Graph.from_edges(edges, weight=np.array([0.5, 2, 1], dtype=np.float32))
    assert (g.labels.dtype, g.labels.tolist()) == (np.int64, [5, 7, 100])
    assert g.edges.tolist() == [[2, 0], [0, 1]]
    assert g.edge_data["weight"].tolist() == [1.5, 2]


def test_labels_of_every_kind_are_found_again():
    for labels in (
        [2**64 - 1, 2**63 + 1, 3],
        ["007", "7", 7],
        [(0, 1), (1, 0), "x"],
        [2**70, 1, -1],
    ):
        g = tk.Graph.from_edges([labels[:2], labels[1:]])
        assert Counter(g.labels.tolist()) == Counter(labels)
        assert [g.labels[g.index(label)] for label in labels] == labels
        assert g.labels[g.index(labels)].tolist() == labels
        with pytest.raises(KeyError, match="99"):
            g.index([labels[0], 99])


@pytest.mark.parametrize(
    ("options", "num_rows", "weights"),
    [
        ({}, 3, None),
        ({"weight": [2, 3, 2, 4, 3]}, 3, [2, 3, 4]),
        ({"weight": [2, 3, 2, 4, 9]}, 5, [4, 12, 4]),
        ({"weight": [2, 3, 2, 4, 3], "time": [1, 1, 1, 1, 1]}, 5, [4, 6, 4]),
    ],
)
def test_only_an_exact_untimed_mirror_is_one_row(options, num_rows, weights):
    g = tk.Graph.from_edges([(1, 0), (1, 2), (0, 1), (2, 2), (2, 1)], **options)
    assert g.edges.tolist() == [[1, 0], [1, 2], [2, 2]]
    assert g.num_rows == num_rows == np.triu(g.to_scipy("count").toarray()).sum()
    assert ("both ways" if num_rows == 3 else "2 repeated rows merged") in repr(g)
    assert weights is None or g.edge_data["weight"].tolist() == weights


def test_matrices():
    symmetric = np.array([[0, 2, 0], [2, 5, 0], [0, 0, 0]])
    g = tk.Graph.from_scipy(scipy.sparse.coo_array(symmetric))
    assert (g.directed, g.num_nodes, g.num_rows) == (False, 3, 2)
    assert_array_equal(g.to_scipy().toarray(), symmetric)
    for a in ([[0, 2], [3, 0]], [[0, 1], [0, 0]]):
        assert tk.Graph.from_scipy(np.array(a)).directed
        assert tk.Graph.from_scipy(np.array(a)).to_scipy().toarray().tolist() == a
    assert_array_equal(tk.Graph.from_csr(*g.to_csr(), directed=False).edges, g.edges)


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: tk.Graph.from_edges([(0, 1, 2)]), "not a pair"),
        (lambda: tk.Graph.from_edges(["ab"]), "not a pair"),
        (lambda: tk.Graph.from_edges(np.zeros((2, 3), dtype=int)), "shape"),
        (lambda: tk.Graph.from_edges(np.array([[0, 1], [0.5, 2]])), "edge 1"),
        (lambda: tk.Graph.from_edges([("a", "b"), ("a", None)]), "edge 1 has a missing end"),
        (lambda: tk.Graph.from_edges([(0, 1), (0, 3)], num_nodes=3), "edge 1"),
        (lambda: tk.Graph.from_edges([(0, -1)], num_nodes=3), "edge 0"),
        (lambda: tk.Graph.from_edges([(0, 1)], weight=[1, 2]), "weight"),
        (lambda: tk.Graph.from_edges([(0, 1)], weight=["x"]), "weight"),
        (lambda: tk.Graph.from_edges([], num_nodes=2**31), "at most 2,147,483,646"),
        (lambda: tk.Graph.from_csr([0, 2, 1], [0], directed=True), "indptr"),
        (lambda: tk.Graph.from_csr([0, 1, 5], [0, 1], directed=True), "indptr"),
        (lambda: tk.Graph.from_csr([0, 1], [7], directed=True), "nodes are 0 to 0"),
        (lambda: tk.Graph.from_scipy(np.ones((2, 3))), "square"),
    ],
)
def test_bad_input_names_its_cause(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()


def test_pickles_keep_everything():
    g = tk.Graph.from_edges([("a", "b"), ("a", "b"), ("b", "c")], weight=[1, 2, 3], time=[5, 6, 7])
    g = g.with_node_data(age=[30, 40, 50])
    again = pickle.loads(pickle.dumps(g))
    assert repr(again) == repr(g)
    assert again.frame().equals(g.frame())
    assert again.between(6).edge_data["weight"].tolist() == [2, 3]


def test_ragged_values_are_kept_as_lists():
    tags = [["a"], [], ["b", "c"]]
    g = tk.Graph.from_edges([(0, 1), (1, 2)])
    for given_as in (tags, dict(enumerate(tags))):
        assert g.with_node_data(tags=given_as).node_data["tags"].tolist() == tags
    assert g.with_edge_data(tags=tags[1:]).edge_data["tags"].tolist() == tags[1:]
    with pytest.raises(ValueError, match="one number a node"):
        g.top(tags)
    with pytest.raises(ValueError, match=r"\['a'\] cannot be a label"):
        g.relabel(tags)
    assert g.relabel([(0, 1), (0, 2), (1, 1)]).neighbors((0, 1)).tolist() == [(0, 2)]


def test_new_edge_columns_replace_what_was_derived_from_the_old():
    g = tk.Graph.from_edges([(0, 1), (1, 0), (1, 2), (2, 1)], weight=[2, 2, 3, 3])
    assert tk.strength(g).tolist() == [2, 5, 3]
    changed = g.with_edge_data(weight=[1, 7])
    assert tk.strength(changed).tolist() == [1, 8, 7]
    assert tk.strength(pickle.loads(pickle.dumps(changed))).tolist() == [1, 8, 7]
    assert tk.strength(g).tolist() == [2, 5, 3]


def test_dicts_and_series_are_aligned_by_label():
    g = tk.Graph.from_edges([("b", "a"), ("a", "c")])
    scores = {"a": 1, "b": 3, "c": 2}
    assert g.top(scores, 2) == g.top(pd.Series(scores), 2) == [("b", 3), ("c", 2)]
    with pytest.raises(ValueError, match="no value for node 'c'"):
        g.top({"a": 1, "b": 2})
    with pytest.raises(ValueError, match="each of 3 nodes"):
        g.top([1, 2])


def test_relabelling_keeps_the_order_and_refuses_clashes():
    g = tk.Graph.from_edges([(5, 7), (7, 9)]).with_node_data(name=["Cy", "Bo", "Ana"])
    assert tk.shortest_path(g.relabel("name"), "Ana", "Cy") == ["Ana", "Bo", "Cy"]
    assert g.relabel({5: 3, 7: 2, 9: 1}).index([1, 3]).tolist() == [2, 0]
    with pytest.raises(ValueError, match=r"\[5, 9\] would both be labelled 'x'"):
        g.relabel(["x", "y", "x"])
    with pytest.raises(ValueError, match="node 7 has no new label"):
        g.relabel(["x", None, "z"])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("part", [np.triu, np.tril, np.asarray])
@pytest.mark.parametrize("loops", [0, 1])
def test_rows_that_come_in_order(directed, part, loops):
    matrix = part(np.random.default_rng(0).integers(-30, 10, (40, 40)).clip(0))
    np.fill_diagonal(matrix, loops)
    edges = np.argwhere(matrix)
    expected = matrix if directed else matrix + matrix.T - np.diag(matrix.diagonal())
    options = {"directed": directed, "num_nodes": 40}
    g = tk.Graph.from_edges(edges, weight=matrix[matrix > 0], **options)
    assert np.array_equal(g.to_scipy("weight").toarray(), expected)
    bare = tk.Graph.from_edges(edges, **options)
    assert np.array_equal(bare.to_scipy(None).toarray(), expected > 0)
    assert bare.num_loops == 40 * loops
    assert np.array_equal(bare.reverse().edges, bare.edges[:, ::-1] if directed else bare.edges)
    assert np.array_equal(bare.reverse().reverse().edges, bare.edges)
