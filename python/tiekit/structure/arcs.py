"""What the structural measures share: the simple form of a graph, its nodes and its edges."""

from tiekit._core import Csr
from tiekit.base.result import brief
from tiekit.base.types import Array, Label, Mask
from tiekit.graph import Graph, gate


def ties_of(g: Graph) -> Csr:
    """Return the simple undirected structure: no direction and no self-loops."""
    return gate.as_csr(g, symmetric=True, loops=False)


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
