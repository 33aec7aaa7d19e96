"""Graph's ``from_`` methods: the ways to make one from data in memory."""

from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.graph import arrays
from tiekit.graph.labels import LabelIndex

if TYPE_CHECKING:
    from tiekit.graph.graph import Graph


def from_edges(
    cls: "type[Graph]",
    edges: Any,
    *,
    directed: bool = False,
    weight: Any = None,
    time: Any = None,
    num_nodes: int | None = None,
) -> "Graph":
    """Build a graph from an (m, 2) array or a sequence of pairs.

    Parameters
    ----------
    edges : array or sequence of pairs
        Integer ids become labels in rising order; others in order of first appearance.
    directed : bool
        Whether a pair is an arc from its first id to its second.
    weight, time : array, optional
        One value a row. They become the columns "weight" and "time".
    num_nodes : int, optional
        Take the ids as positions from 0 to ``num_nodes - 1``, so that nodes may be isolated.
    """
    labels, rows = arrays.rows_from_edges(edges, directed, weight, time, num_nodes)
    return cls(labels=LabelIndex(labels, rising=True), rows=rows)


def from_csr(
    cls: "type[Graph]", indptr: Any, indices: Any, data: Any = None, *, directed: bool
) -> "Graph":
    """Build a graph on nodes 0 to n - 1 from CSR arrays; `data` becomes the weight.

    An undirected graph may be given as a symmetric matrix or as one triangle.
    """
    rows = arrays.rows_from_csr(indptr, indices, data, directed)
    return cls(labels=np.arange(rows.csr.num_nodes, dtype=np.int64), rows=rows)


def from_scipy(cls: "type[Graph]", a: Any, *, directed: bool | None = None) -> "Graph":
    """Build a graph on nodes 0 to n - 1 from a sparse or dense adjacency matrix.

    By default a symmetric matrix is undirected. Zeros are not edges; the other entries become
    the weight, unless all are 1.
    """
    rows = arrays.rows_from_matrix(a, directed)
    return cls(labels=np.arange(rows.csr.num_nodes, dtype=np.int64), rows=rows)


def from_frame(
    cls: "type[Graph]",
    df: Any,
    *,
    source: str | int | None = None,
    target: str | int | None = None,
    weight: str | int | None = None,
    time: str | int | None = None,
    directed: bool | None = None,
    nodes: Any = None,
    two_mode: bool = False,
    dayfirst: bool | None = None,
    format: str | None = None,
) -> "Graph":
    """Build a graph from a pandas, Polars or Arrow table, or a dict of columns.

    The arguments are those of :func:`tiekit.read`. `format` may be "edgelist", "matrix" or
    "incidence". Text ids stay text.
    """
    given = {name: value for name, value in locals().items() if name not in ("cls", "df")}
    from tiekit.io import frames, options

    return frames.from_frame(df, options.Options(**given))


def from_networkx(
    cls: "type[Graph]",
    G: Any,  # noqa: N803
    *,
    weight: str | None = None,
    time: str | None = None,
) -> "Graph":
    """Build a graph from a NetworkX graph, with its attributes as columns.

    Parallel edges become repeated rows, and an edge with no weight among others has 1.
    `weight` and `time` name the attributes to use for those.
    """
    from tiekit.io import networkx_graphs, options

    return networkx_graphs.from_networkx(G, options.Options(weight=weight, time=time))


def from_igraph(
    cls: "type[Graph]", graph: Any, *, weight: str | None = None, time: str | None = None
) -> "Graph":
    """Build a graph from an igraph graph, as `from_networkx` does. "name" gives the labels."""
    from tiekit.io import igraph_graphs, options

    return igraph_graphs.from_igraph(graph, options.Options(weight=weight, time=time))
