"""How a graph shows itself in a terminal and in a notebook."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from tiekit.base.result import brief, counted, html_facts, printable

if TYPE_CHECKING:
    from tiekit.graph.graph import Graph

_COLUMNS_SHOWN = 12


def as_text(self: "Graph") -> str:
    """Return the size, what was assumed and the columns, on one line."""
    size = [counted(self.num_nodes, "node"), counted(self.num_edges, "edge")]
    size.append("directed" if self.directed else "undirected")
    size += ["two-mode"] * self._two_mode
    size += [counted(self.num_loops, "self-loop")] * (self.num_loops > 0)
    parts = [", ".join(size), *self.notes]
    for kind, names in (("node", self._node_data), ("edge", self._rows.names)):
        parts += [f"{kind} data: {_listed(names)}"] * bool(names)
    return f"Graph({'; '.join(parts)})"


def as_html(self: "Graph") -> str:
    """Return the same facts as a table."""
    facts = {
        "nodes": f"{self.num_nodes:,}" + ", of two modes" * self._two_mode,
        "edges": f"{self.num_edges:,}, {'directed' if self.directed else 'undirected'}",
        "self-loops": f"{self.num_loops:,}" * (self.num_loops > 0),
        "labels": brief(self.labels),
        "node data": _listed(self._node_data),
        "edge data": _listed(self._rows.names),
        "notes": "; ".join(self.notes),
    }
    return html_facts("Graph", {name: text for name, text in facts.items() if text})


def _listed(columns: Collection[str]) -> str:
    shown = [printable(name) for name in list(columns)[:_COLUMNS_SHOWN]]
    return ", ".join(shown + [f"... {len(columns):,} in all"] * (len(columns) > _COLUMNS_SHOWN))
