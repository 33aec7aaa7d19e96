"""A graph as the relations along which classes are counted."""

from typing import Any

import numpy as np

from tiekit._core import Combine
from tiekit.base.types import PerEdge
from tiekit.graph import Graph, gate
from tiekit.graph.labels import number_ids
from tiekit.links.arguments import edge_column, missing
from tiekit.links.edge_values import MOST_TYPES
from tiekit.structure import cocitation


def relations(g: Graph, weight: PerEdge | None, edge_type: Any, by_direction: bool) -> list[Any]:
    """Return a loop-free matrix for each type of edge and, if asked, each direction."""
    parts = [(g, weight)] if edge_type is None else _by_type(g, weight, edge_type)
    matrices: list[Any] = []
    for part, strengths in parts:
        directed = by_direction and g.directed
        csr = gate.valued_csr(part, strengths, gate.STRENGTH, symmetric=not directed, loops=False)
        matrices.append(gate.as_scipy(csr))
        if directed:
            bare = part.filter_edges(part.edges[:, 0] != part.edges[:, 1])
            matrices += [matrices[-1].T.tocsr(), cocitation(bare).to_scipy(None)]
    return matrices


def _by_type(g: Graph, weight: PerEdge | None, edge_type: Any) -> list[tuple[Graph, Any]]:
    """Split the rows, since one pair may be tied in several ways."""
    rows = gate.rows_of(g)
    types = edge_column(g, edge_type, "edge_type")
    types = rows.columns[edge_type] if isinstance(edge_type, str) else rows.spread(types)
    if (absent := missing(types)).any():
        raise ValueError(f"the edge {gate.edge_name(g, rows.ends[absent.argmax()])} has no type")
    names, codes = number_ids(types)
    if len(names) > MOST_TYPES:
        raise ValueError(f"edge_type has {len(names):,} values; at most {MOST_TYPES} are taken")
    strengths = None
    if weight is not None:
        repeats = rows.combine(np.ones(rows.num_rows), Combine.SUM)
        strengths = rows.spread(gate.edge_values(g, weight, gate.STRENGTH) / repeats)
        strengths = rows.columns.get(weight, strengths) if isinstance(weight, str) else strengths
    return [
        (
            Graph.from_edges(
                rows.ends[codes == code],
                directed=g.directed,
                weight=None if strengths is None else strengths[codes == code],
                num_nodes=g.num_nodes,
            ),
            None if strengths is None else "weight",
        )
        for code in range(max(len(names), 1))
    ]
