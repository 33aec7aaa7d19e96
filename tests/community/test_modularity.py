import math
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import tiekit as tk
from support.community import INSTRUCTOR
from support.graphs import graphs, to_networkx


@given(graphs(weights=st.floats(0.1, 9)), st.floats(0, 3), st.randoms(use_true_random=False))
def test_modularity_matches_networkx(g, resolution, random):
    assume(g.num_edges)
    membership = np.array([random.randrange(3) for _ in g.labels])
    groups = [set(np.flatnonzero(membership == c).tolist()) for c in range(3)]
    for weight in ("weight", None):
        expected = nx.community.modularity(to_networkx(g), groups, weight, resolution)
        found = tk.modularity(g, membership, weight=weight, resolution=resolution)
        assert found == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("resolution", "expected"), [(1, 0.358235), (0.5, 0.608605), (2, -0.142505)]
)
def test_karate(resolution, expected):
    found = tk.modularity(tk.datasets.karate(), "club", resolution=resolution)
    assert found == pytest.approx(expected, abs=1e-6)


def test_every_form_of_grouping_gives_one_answer():
    g = tk.datasets.karate()
    side = {v: "ab"[v in INSTRUCTOR] for v in reversed(range(34))}
    forms = [
        side,
        pd.Series(side),
        [INSTRUCTOR, set(range(34)) - INSTRUCTOR],
        [-7.5 * (v in INSTRUCTOR) for v in range(34)],
        tk.Partition(
            tk.datasets.karate(), np.array([v not in INSTRUCTOR for v in range(34)], np.int32)
        ),
    ]
    assert {tk.modularity(g, form) for form in forms} == {tk.modularity(g, "club")}


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ([0, 1], "3"),
        ([{"a", "b"}, {"b", "c"}], "'b' is in two groups"),
        ([{"a", "b"}], "'c'"),
        (["x", None, "y"], "'b' has no group"),
        ([0.0, math.nan, 1.0], "'b' has no group"),
    ],
)
def test_bad_groupings_are_refused(groups, message):
    with pytest.raises((ValueError, KeyError), match=message):
        tk.modularity(tk.Graph.from_edges([("a", "b"), ("b", "c")]), groups)


def test_no_edges_give_nan():
    assert math.isnan(tk.modularity(tk.Graph.from_edges([], num_nodes=2), [0, 1]))


def test_a_partition_reads_in_every_way():
    g = tk.Graph.from_edges([("a", "b"), ("c", "d"), ("e", "a")], weight=[1, 2, 1])
    found = pickle.loads(pickle.dumps(tk.cnm(g)))
    assert [group.tolist() for group in found] == [["a", "b", "e"], ["c", "d"]]
    assert (len(found), found.sizes.tolist(), found.modularity) == (2, [3, 2], 0.5)
    assert found.to_pandas()["group"].to_dict() == {"a": 0, "b": 0, "c": 1, "d": 1, "e": 0}
    assert np.asarray(found).tolist() == [0, 0, 1, 1, 0]


def test_a_partition_keeps_its_own_copy_of_the_weights():
    g = tk.datasets.karate()
    weight = np.ones(g.num_edges)
    found = tk.cnm(g, weight=weight)
    weight[:40] = 9
    assert found.modularity == tk.modularity(g, found)


@pytest.mark.parametrize("membership", [[0, 99, 1], [0, -1, 1], [0, 1], [0.5, 1, 1]])
def test_a_partition_made_by_hand_is_checked(membership):
    with pytest.raises(ValueError, match="membership"):
        _ = tk.Partition(tk.Graph.from_edges([(0, 1), (1, 2)]), np.array(membership)).modularity
