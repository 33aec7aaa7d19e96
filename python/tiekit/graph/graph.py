"""The Graph: labels, rows and columns behind one immutable object."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

import numpy as np

from tiekit._core import Combine
from tiekit._core import graph as kernels
from tiekit.base import checks
from tiekit.base.result import counted
from tiekit.base.run import Run
from tiekit.base.types import Array, Label, Labels, Mask, Nodes, PerNode
from tiekit.graph import building, changing, converting, parts, printing, stored
from tiekit.graph.labels import LabelIndex
from tiekit.graph.ranking import Ranking, largest
from tiekit.graph.rows import SIDE as SIDE
from tiekit.graph.rows import TIME, WEIGHT, Rows, frozen
from tiekit.graph.times import check_times


class Graph:
    """An immutable network with node labels, node columns and edge columns.

    Make one with :func:`tiekit.read` or a ``from_`` method. Repeated rows make one edge, but are
    kept, so that weights add up and time slices choose among them. Self-loops are kept.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("Ana", "Bo"), ("Bo", "Cy"), ("Ana", "Bo")])
    >>> g
    Graph(3 nodes, 2 edges, undirected; 1 repeated row merged)
    >>> g.top(tk.degree(g), 1)
    label  value
    Bo         2
    """

    __slots__ = ("__weakref__", "_index", "_node_data", "_notes", "_rows", "_two_mode")

    from_edges = classmethod(building.from_edges)
    from_csr = classmethod(building.from_csr)
    from_scipy = classmethod(building.from_scipy)
    from_frame = classmethod(building.from_frame)
    from_networkx = classmethod(building.from_networkx)
    from_igraph = classmethod(building.from_igraph)

    with_node_data = changing.with_node_data
    with_edge_data = changing.with_edge_data
    relabel = changing.relabel
    to_undirected = changing.to_undirected
    reverse = changing.reverse

    subgraph = parts.subgraph
    largest_component = parts.largest_component
    filter_edges = parts.filter_edges
    between = parts.between
    split_time = parts.split_time
    snapshots = parts.snapshots

    frame = converting.frame
    to_networkx = converting.to_networkx
    to_igraph = converting.to_igraph
    to_arrow = converting.to_arrow
    to_pandas = converting.to_pandas
    to_polars = converting.to_polars
    to_numpy = converting.to_numpy
    to_csr = converting.to_csr
    to_scipy = converting.to_scipy

    __repr__ = printing.as_text
    _repr_html_ = printing.as_html
    __getstate__ = stored.state_of

    def __init__(
        self,
        *,
        labels: Array | LabelIndex,
        rows: Rows,
        node_data: Mapping[str, Array] | None = None,
        two_mode: bool = False,
        notes: Iterable[str] = (),
    ) -> None:
        self._index = labels if isinstance(labels, LabelIndex) else LabelIndex(labels)
        self._rows = rows
        self._node_data = {name: frozen(values) for name, values in (node_data or {}).items()}
        self._two_mode = two_mode
        self._notes = tuple(notes)
        for name, values in [("labels", self.labels), *self._node_data.items()]:
            if len(values) != rows.csr.num_nodes:
                raise ValueError(f"{name} needs one value for each of {rows.csr.num_nodes:,} nodes")

    @property
    def num_nodes(self) -> int:
        """The number of nodes."""
        return len(self._index.labels)

    @property
    def num_edges(self) -> int:
        """The number of distinct pairs, self-loops included."""
        return self._rows.num_edges

    @property
    def num_rows(self) -> int:
        """The number of rows behind the edges, repeats included."""
        return self._rows.num_rows

    @property
    def num_loops(self) -> int:
        """The number of nodes with an edge to themselves."""
        return self._rows.census.loops

    @property
    def directed(self) -> bool:
        """Whether edges are arcs."""
        return self._rows.csr.directed

    @property
    def two_mode(self) -> bool:
        """Whether nodes are of two kinds, told apart by 0 or 1 in ``node_data["side"]``."""
        return self._two_mode

    @property
    def labels(self) -> Array:
        """One label a node: the order of every per-node array."""
        return self._index.labels

    @property
    def edges(self) -> Nodes:
        """The (num_edges, 2) node positions: the order of every per-edge array."""
        return self._rows.edges

    @property
    def node_data(self) -> Mapping[str, Array]:
        """The node columns, by name."""
        return MappingProxyType(self._node_data)

    @property
    def edge_data(self) -> Mapping[str, Array]:
        """The edge columns, by name: the summed weight, and each other column's first value."""
        rows = self._rows

        def merge(name: str, values: Array) -> Array:
            adds_up = name == WEIGHT and values.dtype.kind in "biuf" and values.ndim == 1
            if adds_up and rows.num_rows > rows.num_edges:
                return frozen(rows.combine(values.astype(np.float64), Combine.SUM))
            return rows.first(values)

        return MappingProxyType(
            rows.derived("edge_data", lambda: {k: merge(k, v) for k, v in rows.columns.items()})
        )

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed and merged in building the graph."""
        repeats = self.num_rows - self.num_edges
        return (
            *self._notes,
            *["each pair was listed both ways and is counted once"] * self._rows.folded,
            *[f"{counted(repeats, 'repeated row')} merged"] * (repeats > 0),
        )

    def index(self, labels: Labels) -> Any:
        """Return the position of one label, or an array of positions for several."""
        index = self._index
        return index.position(labels) if index.is_single(labels) else index.positions(labels)

    def neighbors(self, node: Label, direction: str = "all") -> Array:
        """Return the labels of the other nodes tied to one, in node order.

        In a directed graph, `direction` "out" or "in" keeps only the ends of its arcs out or in.
        """
        from tiekit.graph.gate import as_csr

        checks.choice("direction", direction, ("all", "out", "in"))
        at = self._index.position(node)
        csr = as_csr(self, symmetric=direction == "all")
        if direction == "in" and self.directed:
            csr = kernels.transposed(csr, Run())
        found = csr.targets[csr.offsets[at] : csr.offsets[at + 1]]
        labels: Array = self.labels[found[found != at]]
        return labels

    def top(self, values: PerNode, k: int = 10) -> Ranking:
        """Return the k nodes with the largest values, best first; ties keep the node order.

        `values` holds one number a node, or names a node column.
        """
        from tiekit.graph.gate import node_values

        scores = node_values(self, values, "values")
        if scores.ndim != 1 or scores.dtype.kind not in "biuf":
            raise ValueError("values must be one number a node")
        best = largest(scores, checks.integer("k", k))
        return Ranking(self.labels[best], scores[best])

    def _times(self) -> Array:
        if TIME not in self._rows.names:
            raise ValueError("this graph has no times; give time= when reading or building it")
        return check_times(self._rows.columns[TIME])

    def _select_rows(self, keep: Mask) -> "Graph":
        return self._take_rows(np.flatnonzero(keep))

    def _take_rows(self, rows: Array) -> "Graph":
        ends = self._rows.ends.take(rows, axis=0)
        columns = {name: values[rows] for name, values in self._rows.columns.items()}
        return self._like(Rows(self.num_nodes, ends, columns, directed=self.directed))

    def _like(
        self, rows: Rows, node_data: Mapping[str, Array] | None = None, notes: Iterable[str] = ()
    ) -> "Graph":
        return Graph(
            labels=self._index,
            rows=rows,
            node_data=node_data or self._node_data,
            two_mode=self._two_mode,
            notes=notes,
        )

    def __contains__(self, label: Label) -> bool:
        return self._index.find(label) >= 0

    def __setstate__(self, state: dict[str, Any]) -> None:
        Graph.__init__(self, **stored.checked_parts(state))


# Pickles name the class by its public path, so that the package can be rearranged.
Graph.__module__ = "tiekit"
