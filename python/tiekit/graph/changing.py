"""Graph's methods that return the same ties with other columns, labels or direction."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit._core import Combine
from tiekit.base.result import brief
from tiekit.base.types import Array, Label, PerNode
from tiekit.graph import arrays
from tiekit.graph.labels import are_distinct, as_column, is_missing, label_array
from tiekit.graph.rows import SIDE, WEIGHT, Rows

if TYPE_CHECKING:
    from tiekit.graph.graph import Graph


def with_node_data(self: "Graph", /, **columns: PerNode) -> "Graph":
    """Return this graph with node columns added or replaced."""
    added = {name: self._index.align(v, name).copy() for name, v in columns.items()}
    if self._two_mode and SIDE in added:
        raise ValueError(f"{SIDE!r} holds the two modes of this graph; choose another name")
    return self._like(self._rows, node_data=self._node_data | added, notes=self._notes)


def with_edge_data(self: "Graph", /, **columns: Any) -> "Graph":
    """Return this graph with edge columns added or replaced, each in the order of `edges`.

    An edge's repeated rows all get its value, except that they share out a "weight".
    """
    rows = self._rows
    added = {}
    for name, values in columns.items():
        column = as_column(values)
        if column.shape != (self.num_edges,):
            raise ValueError(f"{name} needs one value for each of {self.num_edges:,} edges")
        if name == WEIGHT:
            counts = rows.combine(np.ones(rows.num_rows), Combine.SUM)
            column = arrays.numbers(name, column) / counts
        added[name] = rows.spread(column).copy()
    return self._like(rows.with_columns(rows.columns | added), notes=self._notes)


def relabel(self: "Graph", labels: PerNode) -> "Graph":
    """Return this graph with new labels: a node column's name, or one label a node."""
    from tiekit.graph.gate import node_values

    given = node_values(self, labels, "labels")
    new = _as_labels(given)
    if not are_distinct(new) or (new.dtype == object and any(map(is_missing, new.tolist()))):
        _refuse_labels(self, new.tolist())
    return type(self)(
        labels=new,
        rows=self._rows,
        node_data=self._node_data,
        two_mode=self._two_mode,
        notes=self._notes,
    )


def _as_labels(given: Array) -> Array:
    if given.ndim > 1:
        return label_array(list(map(tuple, given.tolist())))
    return label_array(given if given.dtype.kind in "iu" else given.tolist())


def _refuse_labels(g: "Graph", labels: list[Label]) -> None:
    first: dict[Label, int] = {}
    for at, label in enumerate(labels):
        if not isinstance(label, Hashable):
            raise ValueError(f"{brief(label)} cannot be a label; give numbers, text or tuples")
        if is_missing(label):
            raise ValueError(f"node {brief(g.labels[at])} has no new label")
        if first.setdefault(label, at) != at:
            both = brief(g.labels[[first[label], at]])
            raise ValueError(f"the nodes {both} would both be labelled {brief(label)}")


def to_undirected(self: "Graph") -> "Graph":
    """Return the graph without direction. Opposite arcs become two rows of one edge."""
    if not self.directed:
        return self
    return self._like(Rows(self.num_nodes, self._rows.ends, self._rows.columns, directed=False))


def reverse(self: "Graph") -> "Graph":
    """Return the graph with every arc turned round."""
    if not self.directed:
        return self
    return self._like(self._rows.reversed())
