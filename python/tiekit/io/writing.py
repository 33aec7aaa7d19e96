"""Writing a network to a file."""

import functools
import importlib
from typing import Any

from tiekit.base.types import PerNode
from tiekit.graph.graph import Graph


def write(
    g: Graph,
    path: Any,
    *,
    format: str | None = None,
    nodes: Any = None,
    header: bool | None = None,
    **columns: PerNode,
) -> None:
    """Write a network, with its columns, to a file that appears whole or not at all.

    Repeated rows are written as they are, so that counts and times survive.

    Parameters
    ----------
    g : Graph
    path : path or open file
        The ending gives the format; ``.gz``, ``.bz2`` or ``.xz`` after it compresses.
    format : str, optional
        "csv", "tsv", "parquet", "edgelist", "gml", "graphml", "gexf", "pajek", "json" or "npz".
        The last is a lossless snapshot.
    nodes : path, open file or False, optional
        Where to write the node table, as CSV, TSV or Parquet. CSV, TSV and edge lists hold only
        edges, so this is how they keep node columns, sides and isolated nodes. They refuse a graph
        with isolated nodes unless this is given; False leaves the nodes out.
    header : bool, optional
        Whether an edge list begins with a comment that gives its direction and columns. By default
        it does if it could be misread without one.
    **columns
        Results to add as node columns.

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> tk.write(g, "karate.graphml", degree=tk.degree(g))
    >>> int(tk.read("karate.graphml").node_data["degree"].max())
    17
    """
    _writer().write_graph(g, path, format, nodes, header, columns)


@functools.cache
def _writer() -> Any:
    return importlib.import_module("tiekit.io.writers")
