"""Graph's methods that return a part of it: some nodes, some edges or a period."""

from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit._core import graph as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Labels
from tiekit.graph.rows import Rows
from tiekit.graph.times import moment, periods

if TYPE_CHECKING:
    from tiekit.graph.graph import Graph


def subgraph(self: "Graph", nodes: Labels) -> "Graph":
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
    kept = keep.nonzero()[0]
    chosen, renamed = self._rows.within(kept.astype(np.int32), keep)
    columns = {name: values[chosen] for name, values in self._rows.columns.items()}
    return type(self)(
        labels=self.labels[kept],
        rows=Rows(len(kept), renamed, columns, directed=self.directed),
        node_data={name: values[kept] for name, values in self._node_data.items()},
        two_mode=self._two_mode,
    )


def largest_component(self: "Graph") -> "Graph":
    """Return the subgraph on the largest weak component; the first, if several tie."""
    component = kernels.weak_components(self._rows.csr, Run())
    if not np.count_nonzero(component):
        return self
    return self.subgraph(component == np.bincount(component, minlength=1).argmax())


def filter_edges(self: "Graph", mask: Any) -> "Graph":
    """Return the graph with all its nodes, and the edges for which `mask` is true."""
    keep = np.asarray(mask)
    if keep.shape != (self.num_edges,) or (keep.size and keep.dtype != np.bool_):
        raise ValueError(f"mask needs True or False for each of {self.num_edges:,} edges")
    return self._select_rows(self._rows.spread(keep.astype(bool)))


def between(self: "Graph", start: Any = None, end: Any = None) -> "Graph":
    """Return all the nodes, with the rows from `start` up to but not including `end`."""
    times = self._times()
    keep = np.ones(len(times), dtype=bool)
    if start is not None:
        keep &= times >= moment(start, times)
    if end is not None:
        keep &= times < moment(end, times)
    return self._select_rows(keep)


def split_time(self: "Graph", t: Any) -> tuple["Graph", "Graph"]:
    """Return the rows before `t` and the rows from `t` on, each with all the nodes."""
    times = self._times()
    past = times < moment(t, times)
    return self._select_rows(past), self._select_rows(~past)


def snapshots(self: "Graph", period: Any) -> "dict[Any, Graph]":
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
