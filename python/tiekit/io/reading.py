"""Reading a network from a file of any format."""

import functools
import importlib
from typing import Any

from tiekit.graph.graph import Graph
from tiekit.io.options import Options


def read(
    path: Any,
    *,
    format: str | None = None,
    directed: bool | None = None,
    source: str | int | None = None,
    target: str | int | None = None,
    weight: str | int | None = None,
    time: str | int | None = None,
    nodes: Any = None,
    header: bool | None = None,
    footer: bool | None = None,
    two_mode: bool = False,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    comments: str | None = None,
    part: str | int | None = None,
) -> Graph:
    r"""Read a network from a file, plain or compressed.

    No option is needed unless the file is ambiguous, and then the error names the one to give.
    ``repr(g)`` says what was assumed and merged.

    Parameters
    ----------
    path : path or open file
    format : str, optional
        "csv", "tsv", "edgelist", "adjlist", "matrix", "incidence", "konect", "tntp", "parquet",
        "excel", "gml", "graphml", "gexf", "pajek", "dl", "mtx", "metis", "dimacs", "json" or "npz".
        By default the file's name decides, or else its first bytes.
    directed : bool, optional
        By default what the file declares. If it declares nothing, the graph is undirected where
        every pair or no pair is listed both ways.
    source, target, weight, time : str or int, optional
        Columns, by name or by position from 0. The last two are renamed "weight" and "time".
    nodes : path, open file or data frame, optional
        A table with one row a node, whose columns become ``g.node_data``.
    header : bool, optional
        Whether a table's first row names its columns.
    footer : bool, optional
        Whether a table's last row is a total or a remark, to be passed over.
    two_mode : bool
        Whether sources and targets are two kinds of node, such as people and events.
    encoding : str
        The encoding of a text file. An XML file declares its own.
    separator : str, optional
        The character between a table's cells; " " stands for any run of spaces and tabs.
    decimal : {".", ","}, optional
        The decimal mark.
    dayfirst : bool, optional
        Whether 01/02/2024 is the first of February.
    comments : str, optional
        The characters that begin a comment line in a table; "" for none.
    part : str or int, optional
        Which sheet, zip member, graph, matrix or relation to read, of several.

    Raises
    ------
    ValueError
        For a bad or ambiguous file, naming the file, the line and the cause.

    Examples
    --------
    >>> import io
    >>> g = tk.read(io.StringIO("Sender;Recipient;Weight\nZoë;Li;2,5\nLi;Bo;1"))
    >>> g
    Graph(3 nodes, 2 edges, directed; edge data: weight)
    >>> g.edge_data["weight"].tolist()
    [2.5, 1.0]
    """
    options = Options(
        format=format,
        directed=directed,
        source=source,
        target=target,
        weight=weight,
        time=time,
        nodes=nodes,
        header=header,
        footer=footer,
        two_mode=two_mode,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        dayfirst=dayfirst,
        comments=comments,
        part=part,
    )
    graph: Graph = _reader().read_graph(path, options)
    return graph


@functools.cache
def _reader() -> Any:
    # The readers are loaded on first use, as any name of `tiekit` may load this module.
    return importlib.import_module("tiekit.io.readers")
