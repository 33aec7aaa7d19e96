"""Cascades by enumerating every random world, and a check on estimates."""

import itertools
import math

import numpy as np
from hypothesis import strategies as st

import tiekit as tk


def assert_near(estimate, stderr, truth, slack=1e-9):
    assert np.all(np.abs(estimate - truth) <= 4.5 * np.asarray(stderr) + slack)


@st.composite
def tiny_models(draw):
    """(model, graph, arcs with their chances), with self-loops, repeats and undirected edges."""
    n = draw(st.integers(2, 5))
    directed = draw(st.booleans())
    model = draw(st.sampled_from(["ic", "lt"]))
    node = st.integers(0, n - 1)
    rows = draw(st.lists(st.tuples(node, node), min_size=2, max_size=7 if directed else 4))
    if not directed:
        rows = [sorted(row) for row in rows]
    chances = [draw(st.sampled_from([0.5, 0.02, 0.07, 0.3, 1.0, 0.0])) for _ in rows]
    arcs = [(u, v, p) for (u, v), p in zip(rows, chances, strict=True) if u != v]
    arcs += [] if directed else [(v, u, p) for u, v, p in arcs]
    most = max(sum(p for _, v, p in arcs if v == w) for w in range(n))
    scale = max(most, 1) if model == "lt" else 1
    g = tk.Graph.from_edges(rows, directed=directed, num_nodes=n, weight=np.array(chances) / scale)
    return model, g, [(u, v, p / scale) for u, v, p in arcs]


def worlds(model, n, arcs):
    """Each set of live arcs, with its probability."""
    if model == "ic":
        choices = [[((u, v), p), (None, 1 - p)] for u, v, p in arcs]
    else:
        into = [[((u, v), p) for u, v, p in arcs if v == w] for w in range(n)]
        choices = [[*some, (None, 1 - sum(p for _, p in some))] for some in into]
    for world in itertools.product(*choices):
        if (chance := math.prod(p for _, p in world)) > 0:
            yield [arc for arc, _ in world if arc], chance


def reach(live, seeds):
    active = set(seeds)
    while new := {v for u, v in live if u in active} - active:
        active |= new
    return active


def exact_chances(model, n, arcs, seeds):
    chances = np.zeros(n)
    for live, chance in worlds(model, n, arcs):
        chances[list(reach(live, seeds))] += chance
    return np.minimum(chances, 1)


def diamond():
    return tk.Graph.from_edges([(0, 1), (0, 2), (1, 3), (2, 3)], directed=True)


def karate():
    return tk.Graph.from_edges(tk.datasets.karate().edges)
