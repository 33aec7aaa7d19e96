"""What the structural measures share: the simple form of a graph, and labels in and out."""

from typing import Any

from tiekit._core import Csr
from tiekit._core.structure import split_list
from tiekit.base.result import brief
from tiekit.base.types import Array, Ints, Label, Mask, Nodes
from tiekit.graph import Graph, gate

# Ctrl-C is heard between steps.
_LABELS_PER_STEP = 1 << 20


def ties_of(g: Graph) -> Csr:
    """Return the simple undirected structure: no direction and no self-loops."""
    return gate.as_csr(g, symmetric=True, loops=False)


def label_lists(labels: Array, members: Nodes, ends: Ints) -> list[list[Any]]:
    """Return groups of positions, laid end to end, as lists of labels."""
    items = labels.take(members[:_LABELS_PER_STEP]).tolist()
    for begin in range(_LABELS_PER_STEP, len(members), _LABELS_PER_STEP):
        items += labels.take(members[begin : begin + _LABELS_PER_STEP]).tolist()
    return split_list(items, ends)


def two_nodes(g: Graph, source: Label, target: Label) -> tuple[int, int]:
    """Return the positions of two distinct nodes."""
    ends = [gate.position(g, label) for label in (source, target) if label is not None]
    if len(ends) < 2:
        raise ValueError("give both source and target")
    if ends[0] == ends[1]:
        raise ValueError(f"source and target must differ, but both are {brief(source)}")
    return ends[0], ends[1]


def edges_leaving(g: Graph, side: Mask) -> Array:
    """Return the edges that lead out of a set of nodes, as pairs of labels."""
    first, second = side.take(g.edges).T
    leaving = first > second if g.directed else first != second
    return g.labels.take(g.edges.compress(leaving, axis=0))
