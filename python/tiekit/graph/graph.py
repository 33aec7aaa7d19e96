"""The Graph: labels, rows and columns behind one immutable object."""

from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit._core import Combine
from tiekit._core import graph as kernels
from tiekit.base import checks
from tiekit.base.result import brief, counted, html_facts, printable
from tiekit.base.run import Run
from tiekit.base.types import Array, Label, Labels, Mask, Nodes, PerNode, Weight
from tiekit.graph import arrays
from tiekit.graph.labels import LabelIndex, as_column, is_missing, label_array
from tiekit.graph.ranking import Ranking, largest
from tiekit.graph.rows import TIME, WEIGHT, Rows, frozen
from tiekit.graph.times import check_times, moment, periods

if TYPE_CHECKING:
    import pandas as pd
    import scipy.sparse

#: The node column of a two-mode graph: 0 for the first kind of node, 1 for the second.
SIDE = "side"
_COLUMNS_SHOWN = 12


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

    @classmethod
    def from_edges(
        cls,
        edges: Any,
        *,
        directed: bool = False,
        weight: Any = None,
        time: Any = None,
        num_nodes: int | None = None,
    ) -> "Graph":
        """Build a graph from an (m, 2) array or a sequence of pairs.

        Parameters
        ----------
        edges : array or sequence of pairs
            Integer ids become labels in rising order; others in order of first appearance.
        directed : bool
            Whether a pair is an arc from its first id to its second.
        weight, time : array, optional
            One value a row. They become the columns "weight" and "time".
        num_nodes : int, optional
            Take the ids as positions from 0 to ``num_nodes - 1``, so that nodes may be isolated.
        """
        labels, rows = arrays.rows_from_edges(edges, directed, weight, time, num_nodes)
        return cls(labels=labels, rows=rows)

    @classmethod
    def from_csr(cls, indptr: Any, indices: Any, data: Any = None, *, directed: bool) -> "Graph":
        """Build a graph on nodes 0 to n - 1 from CSR arrays; `data` becomes the weight.

        An undirected graph may be given as a symmetric matrix or as one triangle.
        """
        rows = arrays.rows_from_csr(indptr, indices, data, directed)
        return cls(labels=np.arange(rows.csr.num_nodes, dtype=np.int64), rows=rows)

    @classmethod
    def from_scipy(cls, a: Any, *, directed: bool | None = None) -> "Graph":
        """Build a graph on nodes 0 to n - 1 from a sparse or dense adjacency matrix.

        By default a symmetric matrix is undirected. Zeros are not edges; the other entries become
        the weight, unless all are 1.
        """
        rows = arrays.rows_from_matrix(a, directed)
        return cls(labels=np.arange(rows.csr.num_nodes, dtype=np.int64), rows=rows)

    @classmethod
    def from_frame(
        cls,
        df: Any,
        *,
        source: str | int | None = None,
        target: str | int | None = None,
        weight: str | int | None = None,
        time: str | int | None = None,
        directed: bool | None = None,
        nodes: Any = None,
        two_mode: bool = False,
        dayfirst: bool | None = None,
        format: str | None = None,
    ) -> "Graph":
        """Build a graph from a pandas, Polars or Arrow table, or a dict of columns.

        The arguments are those of :func:`tiekit.read`. `format` may be "edgelist", "matrix" or
        "incidence". Text ids stay text.
        """
        given = {name: value for name, value in locals().items() if name not in ("cls", "df")}
        from tiekit.io import frames, options

        return frames.from_frame(df, options.Options(**given))

    @classmethod
    def from_networkx(
        cls,
        G: Any,  # noqa: N803
        *,
        weight: str | None = None,
        time: str | None = None,
    ) -> "Graph":
        """Build a graph from a NetworkX graph, with its attributes as columns.

        Parallel edges become repeated rows, and an edge with no weight among others has 1.
        `weight` and `time` name the attributes to use for those.
        """
        from tiekit.io import networkx_graphs, options

        return networkx_graphs.from_networkx(G, options.Options(weight=weight, time=time))

    @classmethod
    def from_igraph(
        cls, graph: Any, *, weight: str | None = None, time: str | None = None
    ) -> "Graph":
        """Build a graph from an igraph graph, as `from_networkx` does. "name" gives the labels."""
        from tiekit.io import igraph_graphs, options

        return igraph_graphs.from_igraph(graph, options.Options(weight=weight, time=time))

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
            if name == WEIGHT and values.dtype.kind in "biuf" and rows.num_rows > rows.num_edges:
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

    def frame(self, /, **columns: PerNode) -> "pd.DataFrame":
        """Return the node columns and the given ones as a data frame indexed by label."""
        pandas = checks.require("pandas", "pandas")
        index = pandas.Index(self.labels, name="label", tupleize_cols=False)
        frame: pd.DataFrame = pandas.DataFrame(self.with_node_data(**columns)._node_data, index)
        return frame

    def with_node_data(self, /, **columns: PerNode) -> "Graph":
        """Return this graph with node columns added or replaced."""
        added = {name: self._index.align(v, name).copy() for name, v in columns.items()}
        if self._two_mode and SIDE in added:
            raise ValueError(f"{SIDE!r} holds the two modes of this graph; choose another name")
        return self._like(self._rows, node_data=self._node_data | added, notes=self._notes)

    def relabel(self, labels: PerNode) -> "Graph":
        """Return this graph with new labels: a node column's name, or one label a node."""
        from tiekit.graph.gate import node_values

        given = node_values(self, labels, "labels")
        first: dict[Label, int] = {}
        for at, label in enumerate(given.tolist()):
            if is_missing(label):
                raise ValueError(f"node {brief(self.labels[at])} has no new label")
            if first.setdefault(label, at) != at:
                both = brief(self.labels[[first[label], at]])
                raise ValueError(f"the nodes {both} would both be labelled {brief(label)}")
        return Graph(
            labels=label_array(first),
            rows=self._rows,
            node_data=self._node_data,
            two_mode=self._two_mode,
            notes=self._notes,
        )

    def with_edge_data(self, /, **columns: Any) -> "Graph":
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
        return self._like(
            Rows(self.num_nodes, rows.ends, rows.columns | added, directed=self.directed)
        )

    def subgraph(self, nodes: Labels) -> "Graph":
        """Return the graph on some nodes, given as labels or a mask, in this graph's order."""
        if not self._index.is_single(nodes) and not hasattr(nodes, "__array__"):
            nodes = list(nodes)
            if nodes and all(isinstance(node, bool | np.bool_) for node in nodes):
                nodes = np.array(nodes)
        if getattr(nodes, "dtype", None) == np.bool_:
            keep = self._index.align(nodes, "a mask")
        else:
            keep = np.zeros(self.num_nodes, dtype=bool)
            keep[self._index.positions(nodes)] = True
        kept = np.flatnonzero(keep)
        chosen = self._rows.within(kept, keep)
        position = np.empty(self.num_nodes, dtype=np.int32)
        position[kept] = np.arange(len(kept))
        renamed = position.take(self._rows.ends.take(chosen, axis=0))
        columns = {name: values[chosen] for name, values in self._rows.columns.items()}
        return Graph(
            labels=self.labels[kept],
            rows=Rows(len(kept), renamed, columns, directed=self.directed),
            node_data={name: values[kept] for name, values in self._node_data.items()},
            two_mode=self._two_mode,
        )

    def largest_component(self) -> "Graph":
        """Return the subgraph on the largest weak component; the first, if several tie."""
        component = kernels.weak_components(self._rows.csr, Run())
        return self.subgraph(component == np.bincount(component, minlength=1).argmax())

    def filter_edges(self, mask: Any) -> "Graph":
        """Return the graph with all its nodes, and the edges for which `mask` is true."""
        keep = np.asarray(mask)
        if keep.shape != (self.num_edges,) or (keep.size and keep.dtype != np.bool_):
            raise ValueError(f"mask needs True or False for each of {self.num_edges:,} edges")
        return self._select_rows(self._rows.spread(keep.astype(bool)))

    def to_undirected(self) -> "Graph":
        """Return the graph without direction. Opposite arcs become two rows of one edge."""
        if not self.directed:
            return self
        return self._like(Rows(self.num_nodes, self._rows.ends, self._rows.columns, directed=False))

    def reverse(self) -> "Graph":
        """Return the graph with every arc turned round."""
        if not self.directed:
            return self
        ends = self._rows.ends[:, ::-1]
        return self._like(Rows(self.num_nodes, ends, self._rows.columns, directed=True))

    def between(self, start: Any = None, end: Any = None) -> "Graph":
        """Return all the nodes, with the rows from `start` up to but not including `end`."""
        times = self._times()
        keep = np.ones(len(times), dtype=bool)
        if start is not None:
            keep &= times >= moment(start, times)
        if end is not None:
            keep &= times < moment(end, times)
        return self._select_rows(keep)

    def split_time(self, t: Any) -> tuple["Graph", "Graph"]:
        """Return the rows before `t` and the rows from `t` on, each with all the nodes."""
        times = self._times()
        past = times < moment(t, times)
        return self._select_rows(past), self._select_rows(~past)

    def snapshots(self, period: Any) -> "dict[Any, Graph]":
        """Return a graph with all the nodes for each period, by the time at which it begins.

        `period` is "year", "quarter", "month", "week" (from Monday), "day", "hour", "minute" or a
        timedelta; for times that are numbers it may be a number. Periods with no rows are kept, so
        that the steps are even.
        """
        starts, number = periods(self._times(), period)
        size = len(starts) * (2000 + 16 * self.num_nodes)
        checks.fits_in_memory(size, f"{len(starts):,} snapshots", "choose a longer period")
        order = np.argsort(number, kind="stable")
        parts = np.split(order, np.searchsorted(number[order], np.arange(1, len(starts))))
        return {start: self._take_rows(rows) for start, rows in zip(starts, parts, strict=False)}

    def to_networkx(self, *, multigraph: bool = False) -> Any:
        """Return a NetworkX graph with the columns as attributes; as a multigraph, every row."""
        from tiekit.io import networkx_graphs

        return networkx_graphs.to_networkx(self, multigraph)

    def to_igraph(self, *, multigraph: bool = False) -> Any:
        """Return an igraph graph with the labels under "name"; as a multigraph, every row."""
        from tiekit.io import igraph_graphs

        return igraph_graphs.to_igraph(self, multigraph)

    def to_arrow(self, *, rows: bool = False) -> Any:
        """Return an Arrow table of source, target and the columns: the edges, or all `rows`."""
        from tiekit.io import frames

        return frames.to_arrow(frames.edge_table(self, rows))

    def to_pandas(self, *, rows: bool = False) -> "pd.DataFrame":
        """Return the table of `to_arrow` as a pandas data frame. For the nodes, see `frame`."""
        from tiekit.io import frames

        edges: pd.DataFrame = checks.require("pandas", "pandas").DataFrame(
            frames.edge_table(self, rows)
        )
        return edges

    def to_polars(self, *, rows: bool = False) -> Any:
        """Return the table of `to_arrow` as a Polars data frame."""
        return checks.require("polars", "polars").from_arrow(self.to_arrow(rows=rows))

    def to_numpy(self, weight: Weight = ...) -> Array:
        """Return the dense adjacency matrix, which `from_scipy` takes back."""
        checks.fits_in_memory(8 * self.num_nodes**2, "a dense matrix", "use to_scipy()")
        return self.to_scipy(weight).toarray()

    def to_csr(self, weight: Weight = ...) -> tuple[Array, Array, Array | None]:
        """Return read-only (indptr, indices, data) without a copy; data is None if unweighted."""
        from tiekit.graph.gate import strength_csr

        csr = strength_csr(self, weight, signed=True)
        return csr.offsets, csr.targets, csr.values if csr.weighted else None

    def to_scipy(
        self, weight: Weight = ..., *, copy: bool = True
    ) -> "scipy.sparse.csr_array[np.float64]":
        """Return the adjacency matrix, in node order. A self-loop's weight stands once.

        With ``copy=False`` it shares the graph's read-only arrays.
        """
        from tiekit.graph.gate import as_scipy, strength_csr

        return as_scipy(strength_csr(self, weight, signed=True), copy=copy)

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

    def __repr__(self) -> str:
        size = [counted(self.num_nodes, "node"), counted(self.num_edges, "edge")]
        size.append("directed" if self.directed else "undirected")
        size += ["two-mode"] * self._two_mode
        size += [counted(self.num_loops, "self-loop")] * (self.num_loops > 0)
        parts = [", ".join(size), *self.notes]
        for kind, names in (("node", self._node_data), ("edge", self._rows.names)):
            parts += [f"{kind} data: {_listed(names)}"] * bool(names)
        return f"Graph({'; '.join(parts)})"

    def _repr_html_(self) -> str:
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

    def __getstate__(self) -> dict[str, Any]:
        # Users store pickles: keep these keys readable in every later release.
        return {
            "version": 1,
            "labels": self.labels,
            "ends": self._rows.ends,
            "edge_columns": self._rows.columns,
            "node_columns": self._node_data,
            "directed": self.directed,
            "two_mode": self._two_mode,
            "notes": self.notes[: len(self._notes) + self._rows.folded],
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise ValueError("this graph was pickled by a newer tiekit; upgrade to load it")
        labels = state["labels"]
        rows = Rows(len(labels), state["ends"], state["edge_columns"], directed=state["directed"])
        Graph.__init__(
            self,
            labels=labels,
            rows=rows,
            node_data=state["node_columns"],
            two_mode=state["two_mode"],
            notes=state["notes"],
        )


def _listed(columns: Collection[str]) -> str:
    shown = [printable(name) for name in list(columns)[:_COLUMNS_SHOWN]]
    return ", ".join(shown + [f"... {len(columns):,} in all"] * (len(columns) > _COLUMNS_SHOWN))


# Pickles name the class by its public path, so that the package can be rearranged.
Graph.__module__ = "tiekit"
