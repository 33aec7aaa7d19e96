"""NetworkX graphs, in and out."""

from collections.abc import Collection, Mapping
from typing import Any

from tiekit.base import checks
from tiekit.base.steps import slices
from tiekit.base.types import Array
from tiekit.graph.graph import Graph
from tiekit.graph.labels import label_array, object_array
from tiekit.io.adjacency import Listing
from tiekit.io.assemble import assemble
from tiekit.io.columns import missing, plain_list, record_columns
from tiekit.io.draft import Direction, Draft
from tiekit.io.export import Export
from tiekit.io.options import Options, naming, shown

# NetworkX copies each record, so only a few are held twice.
_EDGES_AT_ONCE = 4096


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
    nodes = object_array(g.labels.tolist())
    # Given pairs, add_nodes_from raises and catches an error for each.
    graph.add_nodes_from(nodes)
    _fill(graph._node.values(), export.node_columns)
    for part in slices(len(export.ends), _EDGES_AT_ONCE):
        sources, targets = nodes[export.ends[part].T].tolist()
        records: list[dict[str, Any]] = [{} for _ in sources]
        _fill(records, {name: values[part] for name, values in export.edge_columns.items()})
        graph.add_edges_from(zip(sources, targets, records, strict=True))
    return graph


def _fill(records: Collection[dict[str, Any]], columns: Mapping[str, Array]) -> None:
    """Put in each row's record the values that are not missing."""
    for name, values in columns.items():
        gaps = missing(values).tolist() if values.ndim == 1 else [False] * len(records)
        for record, value, gap in zip(records, plain_list(values), gaps, strict=True):
            if not gap:
                record[name] = value
