"""Choosing the writer for a file, and writing the formats that are tables."""

import os
from typing import IO, Any

import numpy as np

from tiekit.base import checks
from tiekit.base.types import Array, PerNode
from tiekit.graph.gate import rows_of
from tiekit.graph.graph import Graph
from tiekit.io.atomic import replacing
from tiekit.io.catalogue import FORMATS, format_module, named_format
from tiekit.io.export import Export, renamed
from tiekit.io.formats import edge_list, snapshot
from tiekit.io.headers import DIRECTION_NAMES
from tiekit.io.options import naming, shown
from tiekit.io.source import name_of
from tiekit.io.tables import CSV, write_table
from tiekit.io.texts import Numbered, Texts

#: The formats with one row an edge. All but Parquet need a second file for their nodes.
EDGE_FORMATS = ("csv", "tsv", "parquet", "edgelist")
_WRITABLE = [name for name, kind in FORMATS.items() if kind.writable]
_SMALL = 1000
_SEPARATORS = {"csv": ",", "tsv": "\t"}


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
    if nodes is False and (columns or chosen not in EDGE_FORMATS):
        raise ValueError("nodes=False is for a table of edges with no node columns to add")
    if columns:
        g = g.with_node_data(**{name: getattr(v, "membership", v) for name, v in columns.items()})
    graph = Export.of(g).flat()

    def write_main() -> None:
        name, small = name_of(path), len(graph.labels) + len(graph.ends) < _SMALL
        with naming(name):
            if nodes is None and chosen in EDGE_FORMATS and chosen != "parquet":
                _refuse_loss(graph, chosen, has_results=bool(columns))
            with replacing(path, small=small) as file:
                if chosen in EDGE_FORMATS:
                    _refuse_empty_label(graph, chosen)
                if chosen == "edgelist":
                    edge_list.write(file, graph, header, name)
                elif chosen in EDGE_FORMATS:
                    _write_edges(file, graph, chosen, with_nodes=nodes is None)
                elif chosen == "npz":
                    snapshot.write_graph(file, g)
                else:
                    module = "pajek_writer" if chosen == "pajek" else FORMATS[chosen].module
                    format_module(module).write(file, graph)

    if nodes is None or nodes is False:
        write_main()
        return
    node_format = _node_format(nodes, path)
    with naming(name_of(nodes)):
        node_target = replacing(nodes)
    # Neither file takes its place before both are written.
    with node_target as node_file:
        with naming(name_of(nodes)):
            _write_nodes(node_file, graph, node_format)
        write_main()


def _refuse_loss(graph: Export, format: str, *, has_results: bool) -> None:
    """Refuse to write only the edges of a graph that has more to say."""
    if has_results:
        raise ValueError(f"{format} holds only edges; for node columns give nodes=PATH")
    linked = graph.linked()
    if np.count_nonzero(linked) < len(linked):
        lone = graph.labels[~linked]
        others = f" and {len(lone) - 1:,} more" * (len(lone) > 1)
        raise ValueError(
            f"{format} holds only edges and would lose the isolated node {shown(lone[0])}{others}; "
            "give nodes=PATH to write a node table too, nodes=False to leave such nodes out, "
            "or use another format, such as .parquet or .graphml"
        )


def format_to_write(path: Any, format: str | None) -> str:
    """Return the format that was asked for, or that the file's name stands for."""
    if format is not None:
        return checks.choice("format", format, _WRITABLE)
    if (named := named_format(name_of(path))) not in _WRITABLE:
        endings = " ".join(f".{FORMATS[name].endings.split()[0]}" for name in _WRITABLE)
        raise ValueError(f"cannot write {name_of(path)}: end its name in one of {endings}")
    return str(named)


def _node_format(nodes: Any, path: Any) -> str:
    both = [os.path.realpath(p) if not hasattr(p, "write") else p for p in (nodes, path)]
    if both[0] == both[1]:
        raise ValueError("the node table needs a file of its own")
    return checks.choice(
        "the format of nodes=", named_format(name_of(nodes)) or "csv", EDGE_FORMATS[:3]
    )


def _write_nodes(file: IO[bytes], graph: Export, format: str) -> None:
    table = {"id": graph.labels} | renamed(graph.labelled_columns(always=False), ["id"])
    if format == "parquet":
        from tiekit.io.formats import parquet

        parquet.write_table(file, table, {})
    else:
        write_table(file, table, _SEPARATORS[format])


def _refuse_empty_label(graph: Export, format: str) -> None:
    if graph.labels.dtype == object and "" in graph.label_texts():
        raise ValueError(f"an empty label would be a missing end in {format}; use GraphML or .npz")


def _write_edges(file: IO[bytes], graph: Export, format: str, *, with_nodes: bool) -> None:
    if format == "parquet":
        from tiekit.io.formats import parquet

        parquet.write(file, graph, with_nodes=with_nodes)
    else:
        write_table(file, _edge_cells(graph), _SEPARATORS[format])


def _edge_cells(graph: Export) -> dict[str, Array | Texts]:
    """Return the columns of a CSV file, the last of which gives the direction."""
    ids = graph.label_cells(CSV)
    table: dict[str, Array | Texts] = {
        name: Numbered(ids, graph.ends[:, k]) for k, name in enumerate(("source", "target"))
    }
    table |= renamed(graph.edge_columns, table)
    taken = set(map(str.lower, table))
    name = next((n for n in DIRECTION_NAMES if n.lower() not in taken), "Type_")
    kind = Texts.of(["Directed" if graph.directed else "Undirected"])
    return table | {name: Numbered(kind, np.broadcast_to(np.int32(0), len(graph.ends)))}
