import functools
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.graphs import graphs, to_networkx


def by_definition(peer, source, sink):
    usable = nx.DiGraph(
        (u, v, d) for u, v, d in peer.to_directed().edges(data=True) if d["weight"] > 0 or v == sink
    )
    if (
        source == sink
        or source not in usable
        or sink not in usable
        or not nx.has_path(usable, source, sink)
    ):
        return math.nan, math.nan, -1
    paths = list(nx.all_shortest_paths(usable, source, sink))
    rating = {(u, v): usable[u][v]["weight"] for path in paths for u, v in nx.utils.pairwise(path)}
    threshold = max(
        min((rating[arc] for arc in nx.utils.pairwise(path[:-1])), default=math.inf)
        for path in paths
    )

    @functools.cache
    def value(u):
        if (u, sink) in rating:
            return rating[u, sink]
        heard = [
            (t, value(v))
            for (w, v), t in rating.items()
            if w == u and t >= threshold and value(v) is not None
        ]
        return sum(t * x for t, x in heard) / sum(t for t, _ in heard) if heard else None

    return value(source), threshold, len(paths[0]) - 1


@given(graphs(min_nodes=1, max_nodes=9, weights=st.integers(-1, 3)))
def test_every_pair_matches_the_definition(g):
    peer = to_networkx(g)
    pairs = [(u, v) for v in range(g.num_nodes) for u in range(g.num_nodes)]
    found = tk.trust.tidal_pairs(g, pairs)
    expected = np.array([by_definition(peer, *pair) for pair in pairs])
    np.testing.assert_allclose(
        np.column_stack([found.rating, found.threshold, found.depth]), expected, atol=1e-12
    )


def test_a_worked_example():
    edges = [(1, 2), (1, 3), (1, 4), (2, 5), (3, 5), (3, 6), (4, 5), (4, 6), (5, 7), (6, 7)]
    g = tk.Graph.from_edges(edges, weight=[10, 8, 9, 9, 10, 10, 8, 9, 8, 6], directed=True)
    assert tk.trust.tidal(g, 1, 7) == pytest.approx(134 / 19)
    assert tk.trust.tidal(g, 1, [7, 2], max_depth=3).tolist() == pytest.approx([134 / 19, 10])
    assert math.isnan(tk.trust.tidal(g, 1, 7, max_depth=2))


def test_a_mailbox_is_scored_by_sender(tmp_path):
    edges = [("Me@example.org", "bo@example.org"), ("bo@example.org", "Cy@Example.org")]
    g = tk.Graph.from_edges(edges, weight=[9, -4], directed=True)
    senders = ["cy", "stranger", "BO", "me", "cy"]
    (tmp_path / "in.mbox").write_text(
        "".join(
            f"From x Mon Jan  1 09:00:00 2024\nFrom: {name}@example.org\nTo: me@example.org\n"
            f"Subject: {i}\nDate: 1 Jan 2024 09:0{i} +0000\n\nHello\n\n"
            for i, name in enumerate(senders)
        )
    )
    scored = tk.trust.score_mail(g, tmp_path / "in.mbox", "me@example.org")
    np.testing.assert_array_equal(scored.trust, [-4, np.nan, 9, np.nan, -4])
    assert scored.to_pandas()["subject"].tolist() == list("01234")
    with pytest.raises(KeyError, match="nobody"):
        tk.trust.score_mail(g, tmp_path / "in.mbox", "nobody")
