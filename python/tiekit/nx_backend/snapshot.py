"""A NetworkX graph in the forms that kernels take, and the way back to its nodes."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import nx_backend as kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Direction, Floats, Mask, Nodes
from tiekit.graph import Graph
from tiekit.graph.labels import label_lists, object_array
from tiekit.graph.rows import Rows
from tiekit.io._dictionaries import read_numbers
from tiekit.io.adjacency import Listing
from tiekit.structure.degree import degree

CACHE_KEY = "tiekit"
_EXACT = 2**53
_NO_VALUES = np.empty(0)


def decline_if(condition: Any, what: str) -> None:
    """Leave the call to NetworkX."""
    if condition:
        raise NotImplementedError(f"tiekit does not take {what}")


def is_view(source: Any) -> bool:
    """Return whether a graph shows another, which can change without its knowing."""
    return hasattr(source, "_graph")


class Transient:
    """What sits in a NetworkX graph's cache. Pickles and deep copies of the graph leave it out."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(None), ()


class Values(NamedTuple):
    """An edge attribute: None where every edge counts 1, and whether sums of it are integers."""

    array: Floats | None = None
    whole: bool = True

    def plain(self, sums: Any) -> Any:
        """Return one sum or an array of them as the Python numbers that NetworkX would give."""
        return np.asarray(sums).astype(np.int64 if self.whole else np.float64, copy=False).tolist()


class Snapshot(Listing, Transient):
    """The structure is kept between calls. Attributes are read afresh, so they are never stale."""

    @classmethod
    def of(cls, source: Any) -> "Snapshot":
        """Return the graph's snapshot, from the cache that NetworkX clears at each change."""
        cache = getattr(source, "__networkx_cache__", None)
        if cache is None or is_view(source) or not nx.config.cache_converted_graphs:
            return cls(source)
        found: Snapshot = cache.get(CACHE_KEY) or cls(source)
        cache[CACHE_KEY] = found
        return found

    @property
    def n(self) -> int:
        """The number of nodes."""
        return len(self.nodes)

    @cached_property
    def labels(self) -> Array:
        """The nodes as an array."""
        return object_array(self.nodes)

    @cached_property
    def rows(self) -> Rows:
        """One row an edge, parallel edges repeated."""
        return Rows(self.n, self.ends, {}, directed=self.directed)

    @cached_property
    def graph(self) -> Graph:
        """The graph whose labels are positions."""
        return Graph(labels=np.arange(self.n), rows=self.rows)

    @property
    def named(self) -> Graph:
        """The graph whose labels are the nodes."""
        return Graph(labels=self.labels, rows=self.rows)

    @cached_property
    def hops(self) -> Csr:
        """The arcs in listed order, for the kernels that allow it."""
        return kernels.listed_csr(*self.arcs, _NO_VALUES, self.directed, Run())

    @property
    def has_loops(self) -> bool:
        """Whether a node is tied to itself."""
        return self.rows.census.loops > 0

    @property
    def has_parallels(self) -> bool:
        """Whether two edges join the same nodes."""
        return self.multigraph and self.rows.num_rows > self.rows.num_edges

    def decline_loops(self) -> None:
        """Decline where NetworkX counts self-loops and tiekit does not."""
        decline_if(self.has_loops, "self-loops here")

    def decline_parallels(self) -> None:
        """Decline where NetworkX counts parallel edges and tiekit does not."""
        decline_if(self.has_parallels, "parallel edges here")

    def values(self, key: Any, *, per_arc: bool = False, default: float = 1) -> Values:
        """Return an attribute of each row, or of each listed arc."""
        if key is None:
            return Values()
        decline_if(callable(key), "a function as a weight")
        array, whole = read_numbers(
            self.arc_records if per_arc else self.edge_records, key, default
        )
        low, high = array.min(initial=1), array.max(initial=1)
        if low == high:
            return Values(None, whole)
        if default == math.inf:
            high = array.max(initial=1, where=array != math.inf)
        total = max(-float(low), float(high)) * len(array)
        decline_if(not total < (_EXACT if whole else 1e300), "weights that are NaN or too large")
        return Values(array, whole)

    def lengths(self, key: Any, *, signed: bool = False) -> Values:
        """Return the smallest value of each linked pair."""
        array, whole = self.values(key)
        decline_if(array is not None and not signed and array.min() < 0, "negative lengths here")
        return Values(None if array is None else self.rows.combine(array, Combine.MIN), whole)

    def strengths(self, key: Any) -> Floats | None:
        """Return the summed value of each linked pair; with no key, its count of edges."""
        array = self.values(key).array
        if array is None and not self.has_parallels:
            return None
        return self.rows.combine(np.ones(len(self.ends)) if array is None else array, Combine.SUM)

    def listed_lengths(self, key: Any) -> tuple[Csr, Values]:
        """Return `hops` with lengths along its arcs, and those lengths."""
        values = self.values(key, per_arc=True)
        if values.array is None:
            return self.hops, values
        decline_if(values.array.min() < 0, "negative lengths here")
        return kernels.listed_csr(*self.arcs, values.array, self.directed, Run()), values

    def degrees(self, direction: Direction = "all", key: Any = None) -> Array:
        """Return NetworkX's degrees, which count parallel edges."""
        return degree(self.graph, direction=direction, weight=self.strengths(key))

    def find(self, node: Any, message: str, error: type[Exception] = nx.NodeNotFound) -> int:
        """Return a node's position, or raise `message` with the node in it."""
        if node not in self.source:
            raise error(message.format(node))
        return self.index[node]

    def positions(self, nodes: Iterable[Any]) -> Nodes:
        """Return the nodes' positions; an unknown one is a KeyError."""
        return np.fromiter(map(self.index.__getitem__, nodes), dtype=np.int32)

    def chosen(self, nbunch: Any) -> Nodes:
        """Return the positions of all nodes, of one, or of those of several that exist."""
        if nbunch is None:
            return np.arange(self.n, dtype=np.int32)
        return self.positions(self.source.nbunch_iter(nbunch))

    def mask(self, nodes: Iterable[Any]) -> Mask:
        """Return which nodes are among those given."""
        mask = np.zeros(self.n, dtype=bool)
        mask[self.positions(filter(self.source.__contains__, nodes))] = True
        return mask

    def names(self, positions: Any) -> Any:
        """Return the nodes at some positions, as lists in the same shape."""
        return self.labels.take(positions).tolist()

    def pairs(self, ends: Nodes) -> Iterable[tuple[Any, Any]]:
        """Return pairs of positions as tuples of nodes."""
        return zip(*self.names(ends.T), strict=True)

    def by_node(self, values: Array, at: Nodes | None = None) -> dict[Any, Any]:
        """Return one value a node as a dict, for all nodes or those `at` some positions."""
        if at is None:
            return dict(zip(self.nodes, values.tolist(), strict=True))
        return dict(zip(self.names(at), values.take(at).tolist(), strict=True))

    def pick(self, values: Array, nbunch: Any) -> Any:
        """Return one node's value, or a dict for several or all."""
        if nbunch in self.source:
            return values.item(self.index[nbunch])
        return self.by_node(values, None if nbunch is None else self.chosen(nbunch))

    def groups(self, membership: Nodes) -> list[set[Any]]:
        """Return the nodes of each group."""
        members, ends = membership.argsort(kind="stable"), np.bincount(membership).cumsum()
        # Unlike map, a comprehension hears Ctrl-C.
        return [set(group) for group in label_lists(self.labels, members.astype(np.int32), ends)]


def plain_zeros(values: Array, zero: Mask | None = None) -> Array:
    """Return floats with the integer 0 where NetworkX's sums never began."""
    mixed = values.astype(object)
    mixed[values == 0 if zero is None else zero] = 0
    return mixed
