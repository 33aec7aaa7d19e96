"""igraph graphs, in and out."""

import itertools
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.collector import collector_paused
from tiekit.graph.graph import Graph
from tiekit.graph.labels import label_array
from tiekit.io.assemble import assemble
from tiekit.io.columns import column_of, plain_list
from tiekit.io.draft import Direction, Draft
from tiekit.io.export import Export, renamed
from tiekit.io.options import Options, naming
from tiekit.io.sides import BIPARTITE


def from_igraph(graph: Any, options: Options) -> Graph:
    """Return an igraph graph with its attributes, labelled by "name" if that is unique."""
    if not hasattr(graph, "get_edgelist"):
        raise TypeError(f"expected an igraph graph, not {type(graph).__name__}")
    with collector_paused():
        flat = itertools.chain.from_iterable(graph.get_edgelist())
    ends = np.fromiter(flat, np.int32, 2 * graph.ecount()).reshape(-1, 2)
    labels = np.arange(graph.vcount(), dtype=np.int64)
    draft = Draft(
        labels, ends, Direction.declared(graph.is_directed()), may_relabel=False, may_fold=False
    )
    for items, columns in ((graph.vs, draft.node_columns), (graph.es, draft.edge_columns)):
        columns.update({name: column_of(items[name]) for name in items.attributes()})
    if "name" in draft.node_columns and len(set(graph.vs["name"]) - {None}) == len(labels):
        draft.ids = label_array(graph.vs["name"])
        del draft.node_columns["name"]
    with naming("the igraph graph"):
        return assemble(draft, options)


def to_igraph(g: Graph, multigraph: bool) -> Any:
    """Return an igraph graph with the labels under "name", and any sides under "type"."""
    export = Export.of(g, merged=not multigraph)
    nodes = {"name": g.labels} | renamed(export.node_columns, ["name", *["type"] * g.two_mode])
    if g.two_mode:
        nodes["type"] = nodes.pop(BIPARTITE).astype(bool)
    return checks.require("igraph", "igraph").Graph(
        g.num_nodes,
        # igraph reads an array several times slower than pairs.
        zip(*export.ends.T.tolist(), strict=True),
        g.directed,
        vertex_attrs={name: plain_list(values) for name, values in nodes.items()},
        edge_attrs={name: plain_list(values) for name, values in export.edge_columns.items()},
    )
