"""Methods take a shorter way through a graph that is mostly isolates."""

from functools import partial

import numpy as np
import pytest

import tiekit as tk
from support.graphs import random_graph


def scattered(g, n):
    """Return g among isolates, and where its nodes went."""
    at = np.sort(np.random.default_rng(0).choice(n, g.num_nodes, replace=False))
    weight = g.edge_data["weight"]
    return tk.Graph.from_edges(at[g.edges], weight=weight, directed=g.directed, num_nodes=n), at


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "find", [tk.leiden, tk.louvain, partial(tk.leiden, objective="cpm", resolution=0.05)]
)
def test_isolates_change_no_level(find, directed):
    g = random_graph(80, 400, directed=directed, weighted=True)
    padded, at = scattered(g, 1000)
    expected, found = find(g, seed=0), find(padded, seed=0)
    for small, large in zip([expected, *expected.levels], [found, *found.levels], strict=True):
        assert tk.adjusted_rand(small.membership, large.membership[at]) == 1
        assert len(large) == len(small) + 920
    assert np.array_equal(found, found.levels[-1])


def test_isolates_change_no_local_community():
    g = random_graph(20, 40, weighted=True)
    padded, at = scattered(g, 100_000)
    expected, found = tk.local_community(g, 3), tk.local_community(padded, at[3])
    assert found.nodes.tolist() == at[expected.nodes].tolist()
    assert (found.cut, found.density) == pytest.approx((expected.cut, expected.density))
