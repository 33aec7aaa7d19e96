"""Graph's methods that hand it to other libraries."""

from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.base import checks
from tiekit.base.types import Array, PerNode, Weight

if TYPE_CHECKING:
    import pandas as pd
    import scipy.sparse

    from tiekit.graph.graph import Graph

_ROWS_A_STEP = 128


def frame(self: "Graph", /, **columns: PerNode) -> "pd.DataFrame":
    """Return the node columns and the given ones as a data frame indexed by label."""
    pandas = checks.require("pandas", "pandas")
    index = pandas.Index(self.labels, name="label", tupleize_cols=False)
    frame: pd.DataFrame = pandas.DataFrame(self.with_node_data(**columns)._node_data, index)
    return frame


def to_networkx(self: "Graph", *, multigraph: bool = False) -> Any:
    """Return a NetworkX graph with the columns as attributes; as a multigraph, every row."""
    from tiekit.io import networkx_graphs

    return networkx_graphs.to_networkx(self, multigraph)


def to_igraph(self: "Graph", *, multigraph: bool = False) -> Any:
    """Return an igraph graph with the labels under "name"; as a multigraph, every row."""
    from tiekit.io import igraph_graphs

    return igraph_graphs.to_igraph(self, multigraph)


def to_arrow(self: "Graph", *, rows: bool = False) -> Any:
    """Return an Arrow table of source, target and the columns: the edges, or all `rows`."""
    from tiekit.io import frames

    return frames.to_arrow(frames.edge_table(self, rows))


def to_pandas(self: "Graph", *, rows: bool = False) -> "pd.DataFrame":
    """Return the table of `to_arrow` as a pandas data frame. For the nodes, see `frame`."""
    from tiekit.io import frames

    edges: pd.DataFrame = checks.require("pandas", "pandas").DataFrame(
        frames.edge_table(self, rows)
    )
    return edges


def to_polars(self: "Graph", *, rows: bool = False) -> Any:
    """Return the table of `to_arrow` as a Polars data frame."""
    return checks.require("polars", "polars").from_arrow(self.to_arrow(rows=rows))


def to_numpy(self: "Graph", weight: Weight = ...) -> Array:
    """Return the dense adjacency matrix, which `from_scipy` takes back."""
    checks.fits_in_memory(8 * self.num_nodes**2, "a dense matrix", "use to_scipy()")
    offsets, targets, values = self.to_csr(weight)
    dense = np.zeros((self.num_nodes, self.num_nodes))
    sources = np.arange(self.num_nodes).repeat(np.diff(offsets))
    # In steps, between which Ctrl-C is heard: each write may be the first to its page.
    for first in range(0, self.num_nodes, _ROWS_A_STEP):
        arcs = slice(offsets[first], offsets[min(first + _ROWS_A_STEP, self.num_nodes)])
        dense[sources[arcs], targets[arcs]] = 1 if values is None else values[arcs]
    return dense


def to_csr(self: "Graph", weight: Weight = ...) -> tuple[Array, Array, Array | None]:
    """Return read-only (indptr, indices, data) without a copy; data is None if unweighted."""
    from tiekit.graph.gate import strength_csr

    csr = strength_csr(self, weight, signed=True)
    return csr.offsets, csr.targets, csr.values if csr.weighted else None


def to_scipy(
    self: "Graph", weight: Weight = ..., *, copy: bool = True
) -> "scipy.sparse.csr_array[np.float64]":
    """Return the adjacency matrix, in node order. A self-loop's weight stands once.

    With ``copy=False`` it shares the graph's read-only arrays.
    """
    from tiekit.graph.gate import as_scipy, strength_csr

    return as_scipy(strength_csr(self, weight, signed=True), copy=copy)
