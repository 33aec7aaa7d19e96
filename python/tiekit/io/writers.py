"""Choosing the writer for a file, and writing the formats that are tables."""

import contextlib
import importlib
import os
import warnings
from typing import IO, Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import counted
from tiekit.base.types import Array, PerNode
from tiekit.graph.gate import rows_of
from tiekit.graph.graph import Graph
from tiekit.io.atomic import replacing
from tiekit.io.catalogue import FORMATS, named_format
from tiekit.io.edge_table import DIRECTION_NAMES
from tiekit.io.export import Export, renamed
from tiekit.io.formats import edge_list, snapshot
from tiekit.io.options import naming
from tiekit.io.source import name_of
from tiekit.io.tables import write_table

#: The formats that hold only edges. Their nodes need a table of their own.
EDGE_FORMATS = ("csv", "tsv", "parquet", "edgelist")


def write_graph(
    g: Graph,
    path: Any,
    format: str | None,
    nodes: Any,
    header: bool | None,
    columns: dict[str, PerNode],
) -> None:
    """Do the work of :func:`tiekit.write`."""
    rows_of(g)
    chosen = format_to_write(path, format)
    if header is not None and chosen != "edgelist":
        raise ValueError(f"header= is for edge lists, not for {chosen}")
    if columns and chosen in EDGE_FORMATS and nodes is None:
        raise ValueError(f"{chosen} holds only edges; for node columns give nodes=, a second file")
    g = g.with_node_data(**{name: getattr(v, "membership", v) for name, v in columns.items()})
    graph = Export.of(g).flat()
    with contextlib.ExitStack() as files:
        if nodes is not None:
            node_format = _node_format(nodes, path)
            with naming(name_of(nodes)):
                _write_nodes(files.enter_context(replacing(nodes)), graph, node_format)
        with naming(name_of(path)):
            _write(files.enter_context(replacing(path)), g, graph, chosen, header)
    if chosen in EDGE_FORMATS and nodes is None:
        lone = np.count_nonzero(np.bincount(graph.ends.ravel(), minlength=g.num_nodes) == 0)
        if lone:
            message = f"{counted(int(lone), 'isolated node')} left out of a list of edges"
            warnings.warn(f"{message}; give nodes= to write a node table too", stacklevel=3)


def format_to_write(path: Any, format: str | None) -> str:
    """Return the format that was asked for, or that the file's name stands for."""
    writable = [name for name, kind in FORMATS.items() if kind.writable]
    if format is not None:
        return checks.choice("format", format, writable)
    if (named := named_format(name_of(path))) not in writable:
        endings = " ".join(f".{FORMATS[name].endings.split()[0]}" for name in writable)
        raise ValueError(f"cannot write {name_of(path)}: end its name in one of {endings}")
    return str(named)


def _node_format(nodes: Any, path: Any) -> str:

    both = [os.path.realpath(p) if not hasattr(p, "write") else p for p in (nodes, path)]
    if both[0] == both[1]:
        raise ValueError("the node table needs a file of its own")
    return checks.choice(
        "the format of nodes=", named_format(name_of(nodes)) or "csv", EDGE_FORMATS[:3]
    )


def _write_table(
    file: IO[bytes], table: dict[str, Array], format: str, directed: bool | None
) -> None:
    if format == "parquet":
        from tiekit.io.formats import parquet

        parquet.write_table(file, table, directed)
    else:
        write_table(file, table, "," if format == "csv" else "\t")


def _write_nodes(file: IO[bytes], graph: Export, format: str) -> None:

    table = {"id": graph.labels} | renamed(graph.labelled_columns(always=False), ["id"])
    _write_table(file, table, format, None)


def _write(file: IO[bytes], g: Graph, graph: Export, format: str, header: bool | None) -> None:

    if format in EDGE_FORMATS and "" in graph.label_texts():
        raise ValueError(f"an empty label would be a missing end in {format}; use GraphML or .npz")
    if format == "edgelist":
        edge_list.write(file, graph, header)
    elif format in EDGE_FORMATS:
        table = graph.edge_table()
        if format != "parquet":
            taken = set(map(str.lower, table))
            name = next((n for n in DIRECTION_NAMES if n.lower() not in taken), "Type_")
            table[name] = np.broadcast_to(
                np.array("Directed" if g.directed else "Undirected", object), len(graph.ends)
            )
        _write_table(file, table, format, g.directed)
    elif format == "npz":
        snapshot.write_graph(file, g)
    else:
        module = "pajek_writer" if format == "pajek" else FORMATS[format].module
        importlib.import_module(f"tiekit.io.formats.{module}").write(file, graph)
