"""NetworkX graphs of every kind, and a strict comparison of two results."""

import itertools
import math
import random
import sys
from collections.abc import Iterator, ValuesView

import networkx as nx
import numpy as np
import pytest
from networkx.utils.backends import _registered_algorithms as dispatched

from tiekit_nx_info import get_info

# As users reach them, with the decorators that check the kind of graph and make the seed.
FUNCTIONS = {
    name: getattr(sys.modules[dispatched[name].__module__], dispatched[name].__name__)
    for name in get_info()["functions"]
}
KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
NAMINGS = [
    lambda i: i,
    lambda i: f"n{i * 7 % 31}",
    lambda i: (i % 3, i),
    lambda i: [i, f"n{i}", (i, "x"), frozenset([i]), i + 0.5][i % 5],
]
# None leaves the attribute out. Quarters add up exactly, so that tied lengths tie in NetworkX too.
WEIGHTS = {
    "none": [None],
    "integers": [1, 2, 3, 5],
    "floats": [0.25, 0.5, 1.25, 2.0],
    "missing": [None, 2, 3],
    "zeros": [0, 1, 2],
    "signed": [-1, 2, 3, 4, 5, 6],
}
VIEWS = [
    lambda G: G,
    lambda G: G.subgraph(list(G)[1:]),
    lambda G: G,
    lambda G: G.reverse(copy=False) if G.is_directed() else G.to_directed(as_view=True),
    lambda G: G,
]


def generated(seed):
    """Return a small graph, and three of its nodes (unknown ones, if it has too few)."""
    rng = random.Random(seed)
    G = KINDS[[0, 1, 0, 1, 0, 2, 3][seed % 7]](title="generated")
    n = seed // 7 if seed < 21 else rng.randint(4, 10)
    nodes = list(map(rng.choice(NAMINGS), rng.sample(range(n), n)))
    G.add_nodes_from((v, {"size": rng.randint(1, 4), "kind": rng.choice("abc")}) for v in nodes)
    pairs = [rng.choices(nodes, k=2) for _ in range(rng.choice([1, 2, 4]) * n)]
    if rng.random() < 0.5:
        pairs += zip(nodes, nodes[1:] + nodes[:1], strict=True)
    weights, loops = rng.choice([*WEIGHTS.values()]), rng.random() < 0.25
    for u, v in pairs:
        if loops or u != v:
            w = rng.choice(weights)
            G.add_edge(u, v, **({} if w is None else {"weight": w}))
    G = rng.choice(VIEWS)(G)
    return G, [*rng.sample(list(G), len(G)), "x", "y", "z"][:3]


def outcome(function, *args, **kwargs):
    """Return the result with any generator run, or the exception."""
    try:
        with np.errstate(all="ignore"):
            result = function(*args, **kwargs)
            return ("iterator", list(result)) if isinstance(result, Iterator) else result
    except Exception as error:
        return error


def assert_same(ours, theirs, *, ordered=True, tolerance=1e-9):
    """Equal in type and order at every depth, and in value up to rounding."""
    assert type(ours) is type(theirs), (ours, theirs)
    options = {"ordered": ordered, "tolerance": tolerance}
    if isinstance(ours, Exception):
        assert str(ours) == str(theirs) or not isinstance(ours, nx.NetworkXException)
    elif isinstance(ours, nx.Graph):
        assert nx.utils.graphs_equal(ours, theirs)
        assert list(ours) == list(theirs)
    elif isinstance(ours, dict):
        assert list(ours) == list(theirs) if ordered else ours.keys() == theirs.keys()
        for key in ours:
            assert_same(ours[key], theirs[key], **options)
    elif isinstance(ours, list | tuple | ValuesView):
        for a, b in itertools.zip_longest(ours, theirs):
            assert_same(a, b, **options)
    elif isinstance(ours, float) and not math.isclose(ours, theirs, rel_tol=tolerance):
        assert ours == pytest.approx(theirs, abs=tolerance, nan_ok=True)
    elif not isinstance(ours, float):
        assert ours == theirs
