"""What pickles and snapshots hold of a graph, and its checks on the way back."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.graph.labels import are_distinct
from tiekit.graph.rows import SIDE, Rows

if TYPE_CHECKING:
    from tiekit.graph.graph import Graph

VERSION = 1
_TYPES: dict[str, Any] = {
    "labels": np.ndarray,
    "ends": np.ndarray,
    "edge_columns": dict,
    "node_columns": dict,
    "directed": bool | np.bool_,
    "two_mode": bool | np.bool_,
    "notes": tuple | list,
}


def state_of(self: "Graph") -> dict[str, Any]:
    """Return everything in a graph. Users store this: every later release must read these keys."""
    return {
        "version": VERSION,
        "labels": self.labels,
        "ends": self._rows.ends,
        "edge_columns": dict(self._rows.columns),
        "node_columns": dict(self._node_data),
        "directed": self.directed,
        "two_mode": self._two_mode,
        "notes": self.notes[: len(self._notes) + self._rows.folded],
    }


def checked_parts(state: Mapping[str, Any]) -> dict[str, Any]:
    """Return the arguments that make the graph again. Kernels trust a graph, so all is checked."""
    if isinstance(state, Mapping) and state.get("version", VERSION) != VERSION:
        raise ValueError("this graph was stored by a newer tiekit; upgrade to load it")
    if fault := _fault_in(state):
        raise ValueError(f"the stored graph is damaged: {fault}")
    labels = state["labels"]
    rows = Rows(len(labels), state["ends"], state["edge_columns"], directed=bool(state["directed"]))
    return {
        "labels": labels,
        "rows": rows,
        "node_data": state["node_columns"],
        "two_mode": bool(state["two_mode"]),
        "notes": state["notes"],
    }


def _fault_in(state: Mapping[str, Any]) -> str | None:
    for key, kind in _TYPES.items():
        if not isinstance(state, Mapping) or not isinstance(state.get(key), kind):
            return f"{key!r} is missing or of the wrong type"
    labels, ends, nodes, edges = (
        state[key] for key in ("labels", "ends", "node_columns", "edge_columns")
    )
    if not all(isinstance(text, str) for text in (*nodes, *edges, *state["notes"])):
        return "a note or a column's name is not text"
    if not all(isinstance(v, np.ndarray) and v.ndim for v in (*nodes.values(), *edges.values())):
        return "a column is not an array"
    if labels.ndim != 1 or not are_distinct(labels):
        return "its labels repeat, or are not one a node"
    if ends.dtype.kind != "i" or ends.shape[1:] != (2,):
        return "its edges are not pairs of positions"
    if ends.size and not 0 <= ends.min() <= ends.max() < len(labels):
        return "an edge ends outside the nodes"
    sides = nodes.get(SIDE, np.empty((0, 0)))
    if state["two_mode"] and not (sides.ndim == 1 and np.isin(sides, (0, 1)).all()):
        return "its sides are not 0 or 1 for each node"
    return None
