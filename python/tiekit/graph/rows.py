"""The rows a graph was built from, and how they merge into edges."""

import copy
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np

from tiekit._core import Combine
from tiekit._core import graph as kernels
from tiekit.base import sorting
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Mask, Nodes

T = TypeVar("T")

WEIGHT = "weight"
TIME = "time"
COUNT = "count"
#: The node column of a two-mode graph: 0 for the first kind of node, 1 for the second.
SIDE = "side"

# Reading all the rows costs about as much as looking up, and sorting, one arc in so many.
_LOOKUP_COST = 32
# Numbering the edges costs about as much as reading the rows so many times.
_SCANS_BEFORE_INDEX = 16


class RowIndex(NamedTuple):
    """Which row is which edge. The last two are None when no row repeats another."""

    ends: Nodes
    columns: dict[str, Array]
    edge_of_arc: Ints
    edge_of_row: Ints | None
    first_row: Ints | None


class Rows:
    """Pairs of node positions with their columns, and the CSR that they make.

    Takes over the arrays it is given and makes them read-only. With `fold_mirrored`, an undirected,
    untimed list that holds every row exactly in both directions keeps one half. `presorted`
    promises what ``index_sorted_rows`` needs, and saves the sort.
    """

    def __init__(
        self,
        num_nodes: int,
        ends: Nodes,
        columns: Mapping[str, Array],
        *,
        directed: bool,
        fold_mirrored: bool = False,
        presorted: bool = False,
        threads: int | None = None,
    ) -> None:
        self._given = frozen(np.ascontiguousarray(ends, dtype=np.int32)).reshape(-1, 2)
        self._derived: dict[Hashable, Any] = {}
        self._scans = 0
        self.names = tuple(columns)
        for name, values in columns.items():
            if len(values) != len(self._given):
                raise ValueError(
                    f"{name} needs one value for each of {len(self._given):,} rows, "
                    f"but got {len(values):,}"
                )
        # Numbering the edges costs more than the CSR, so it waits unless columns may need merging.
        self._sorted_columns = {k: frozen(v) for k, v in columns.items()} if presorted else None
        run = Run(threads)
        if presorted:
            self.csr, self.census, _ = kernels.index_sorted_rows(
                num_nodes, self._given, directed, False, run
            )
        elif columns:
            self.csr, self.census, *found = kernels.index_rows(
                num_nodes, self._given, directed, run
            )
        else:
            self.csr, self.census = kernels.build_from_rows(num_nodes, self._given, directed, run)
        arcs, loops = self.csr.num_arcs, self.census.loops
        self.num_edges = arcs if directed else (arcs + loops) // 2
        self.folded = (
            fold_mirrored
            and TIME not in columns
            and 0 < self.census.balanced == self.num_edges - loops
        )
        if columns and not presorted:
            index = _row_index(self._given, columns, *found)
            self.folded = self.folded and _halves_agree(index)
            self._derived["index"] = _first_halves(index) if self.folded else index
        self.num_rows = len(self._given)
        if self.folded:
            self.num_rows = (self.num_rows + self.census.loop_rows) // 2

    def with_columns(self, columns: Mapping[str, Array]) -> "Rows":
        """Return these rows with other columns, without building the CSR again."""
        rows = copy.copy(self)
        index = self.index._replace(columns={k: frozen(v) for k, v in columns.items()})
        rows.names, rows._sorted_columns, rows._derived = tuple(columns), None, {"index": index}
        return rows

    def reversed(self) -> "Rows":
        """Return directed rows, each turned round."""
        if self.names:
            ends = np.column_stack([self._given[:, 1], self._given[:, 0]])
            return Rows(self.csr.num_nodes, ends, self.columns, directed=True)
        rows = copy.copy(self)
        # A view: most uses of a graph need only its CSR.
        rows._given, rows._sorted_columns, rows._derived = self._given[:, ::-1], None, {}
        rows.csr = kernels.transposed(self.csr, Run())
        return rows

    def derived(self, key: Hashable, build: Callable[[], T]) -> T:
        """Return a form that is kept once built. Threads that race all get the same one."""
        found: T | None = self._derived.get(key)
        if found is None:
            found = self._derived.setdefault(key, build())
        return found

    @property
    def index(self) -> RowIndex:
        """The rows, after any folding, tied to their edges."""

        def build() -> RowIndex:
            csr, given = self.csr, self._packed()
            if self._sorted_columns is not None:
                edge_of_arc = kernels.index_sorted_rows(
                    csr.num_nodes, given, csr.directed, True, Run()
                )[2]
                return RowIndex(given, self._sorted_columns, edge_of_arc, None, None)
            _, _, *found = kernels.index_rows(csr.num_nodes, given, csr.directed, Run())
            index = _row_index(given, {}, *found)
            return _first_halves(index) if self.folded else index

        return self.derived("index", build)

    @property
    def ends(self) -> Nodes:
        """Each row's two positions."""
        return self.index.ends if self.folded else self._packed()

    def _packed(self) -> Nodes:
        """Return the given rows as one stretch of memory, which `reversed` does not leave them."""
        if not self._given.flags.c_contiguous:
            self._given = frozen(np.column_stack([self._given[:, 0], self._given[:, 1]]))
        return self._given

    @property
    def columns(self) -> dict[str, Array]:
        """Each column, with one value a row."""
        return self._sorted_columns or (self.index.columns if self.names else {})

    @property
    def edges(self) -> Nodes:
        """Each edge's two positions, as its first row has them."""
        return self.derived("edges", lambda: self.first(self.ends))

    def within(self, nodes: Nodes, mask: Mask) -> tuple[Ints, Nodes]:
        """Return the rows that join two of some nodes, and their ends as places among those.

        The nodes are given both as positions and as a mask.
        """
        asked = self.ends, nodes, mask.view(np.uint8), Run()
        most = self.num_rows // _LOOKUP_COST
        if len(nodes) < most and self.num_rows == self.num_edges:
            self._scans += 1
            if "index" in self._derived or self._scans > _SCANS_BEFORE_INDEX:
                offsets = self.csr.offsets
                if (offsets[nodes + 1] - offsets[nodes]).sum() < most:
                    return kernels.edges_within(self.csr, self.index.edge_of_arc, *asked)
        return kernels.rows_within(*asked)

    def first(self, per_row: Array) -> Array:
        """Return the value of each edge's first row."""
        first_row = self.index.first_row if self.num_rows > self.num_edges else None
        return per_row if first_row is None else frozen(per_row.take(first_row, axis=0))

    def spread(self, per_edge: Array) -> Array:
        """Return each row's edge's value."""
        edge_of_row = self.index.edge_of_row if self.num_rows > self.num_edges else None
        return per_edge if edge_of_row is None else per_edge[edge_of_row]

    def combine(self, per_row: Floats, how: Combine) -> Floats:
        """Return the values of each edge's rows made one."""
        edge_of_row = self.index.edge_of_row if self.num_rows > self.num_edges else None
        if edge_of_row is None:
            return per_row
        return kernels.combine_rows(per_row, edge_of_row, self.num_edges, how, Run())


def frozen(array: Array) -> Array:
    """Make an array read-only."""
    array.flags.writeable = False
    return array


def _row_index(
    ends: Nodes, columns: Mapping[str, Array], edge_of_arc: Ints, edge_of_row: Ints, first_row: Ints
) -> RowIndex:
    kept = {name: frozen(values) for name, values in columns.items()}
    if len(edge_of_row) == 0:
        return RowIndex(ends, kept, edge_of_arc, None, None)
    return RowIndex(ends, kept, edge_of_arc, edge_of_row, first_row)


def _runs_as_first(index: RowIndex) -> tuple[Array, Ints, Ints]:
    """Return which rows run the way their edge's first row does, and the two maps of the index."""
    assert index.edge_of_row is not None
    assert index.first_row is not None
    sources = index.ends[:, 0]
    same_way = sources == sources[index.first_row][index.edge_of_row]
    return same_way, index.edge_of_row, index.first_row


def _halves_agree(index: RowIndex) -> bool:
    """Return whether each pair's rows hold the same values, in order, in both directions."""
    same_way, edge_of_row, _ = _runs_as_first(index)
    forth = np.flatnonzero(same_way & (index.ends[:, 0] != index.ends[:, 1]))
    back = np.flatnonzero(~same_way)
    forth, back = (rows[sorting.argsort(edge_of_row[rows])] for rows in (forth, back))
    # A row number, such as Gephi's Id, differs between the halves and says nothing of the tie.
    compared = (values for name, values in index.columns.items() if name.lower() != "id")
    halves = ((values[forth], values[back]) for values in compared)
    return all(((a == b) | ((a != a) & (b != b))).all() for a, b in halves)


def _first_halves(index: RowIndex) -> RowIndex:
    same_way, edge_of_row, first_row = _runs_as_first(index)
    kept = np.flatnonzero(same_way)
    return _row_index(
        frozen(index.ends.take(kept, axis=0)),
        {name: values[kept] for name, values in index.columns.items()},
        index.edge_of_arc,
        edge_of_row[kept],
        (np.cumsum(same_way) - 1)[first_row],
    )
