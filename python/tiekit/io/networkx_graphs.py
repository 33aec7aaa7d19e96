"""NetworkX graphs, in and out."""

from collections.abc import Mapping
from typing import Any

from tiekit.base import checks
from tiekit.base.types import Array
from tiekit.graph.graph import Graph
from tiekit.graph.labels import label_array
from tiekit.io.adjacency import Listing
from tiekit.io.assemble import assemble
from tiekit.io.columns import missing, plain_list, record_columns
from tiekit.io.draft import Direction, Draft
from tiekit.io.export import Export
from tiekit.io.options import Options, naming, shown


def from_networkx(graph: Any, options: Options) -> Graph:
    """Return a NetworkX graph with its attributes. Parallel edges become repeated rows."""
    if not hasattr(graph, "is_multigraph") or not hasattr(graph, "adj"):
        raise TypeError(f"expected a NetworkX graph, not {type(graph).__name__}")
    listing = Listing(graph)
    labels, ends = label_array(listing.nodes), listing.ends
    draft = Draft(
        labels, ends, Direction.declared(graph.is_directed()), may_relabel=False, may_fold=False
    )
    draft.place = lambda row: f"the edge {shown(tuple(labels[ends[row]].tolist()))}"
    with naming("the NetworkX graph"):
        draft.node_columns.update(record_columns(list(graph._node.values())))
        draft.edge_columns.update(record_columns(listing.edge_records))
        return assemble(draft, options)


def to_networkx(g: Graph, multigraph: bool) -> Any:
    """Return a NetworkX graph with one edge an edge, or a multigraph with one a row."""
    networkx = checks.require("networkx", "networkx")
    graph = getattr(networkx, "Multi" * multigraph + "Di" * g.directed + "Graph")()
    export = Export.of(g, merged=not multigraph)
    graph.add_nodes_from(
        zip(g.labels.tolist(), _records(export.node_columns, g.num_nodes), strict=True)
    )
    sources, targets = g.labels[export.ends.T].tolist()
    graph.add_edges_from(
        zip(sources, targets, _records(export.edge_columns, len(sources)), strict=True)
    )
    return graph


def _records(columns: Mapping[str, Array], length: int) -> list[dict[str, Any]]:
    """Return each row as a dict of the values that are not missing."""
    rows: list[dict[str, Any]] = [{} for _ in range(length)]
    for name, values in columns.items():
        gaps = missing(values).tolist() if values.ndim == 1 else [False] * length
        for row, value, gap in zip(rows, plain_list(values), gaps, strict=True):
            if not gap:
                row[name] = value
    return rows
