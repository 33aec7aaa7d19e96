"""A NetworkX graph's adjacency as arrays, in the order in which NetworkX lists it."""

from functools import cached_property
from typing import Any

import numpy as np

from tiekit.base.types import Ints, Mask, Nodes
from tiekit.io import _dictionaries


class Listing:
    """The nodes, arcs and edges of a NetworkX graph. Each part is read on first use.

    Arcs follow ``G.adj`` and edges ``G.edges``; an undirected edge is two arcs, a self-loop one.
    Records are the graph's own attribute dictionaries, so they show later edits.
    """

    def __init__(self, source: Any) -> None:
        self.source = source
        self.directed: bool = source.is_directed()
        self.multigraph: bool = source.is_multigraph()
        self.nodes: list[Any] = list(source)
        # Unlike zip, a comprehension hears Ctrl-C.
        self.index: dict[Any, int] = {node: at for at, node in enumerate(self.nodes)}

    @cached_property
    def arcs(self) -> tuple[Ints, Nodes]:
        """The offsets and targets."""
        return _dictionaries.read_arcs(self.source._adj, self.nodes, self.index, self.multigraph)

    def arc_sources(self) -> Nodes:
        """Return the node that each arc leaves."""
        offsets = self.arcs[0]
        return np.arange(len(self.nodes), dtype=np.int32).repeat(offsets[1:] - offsets[:-1])

    @cached_property
    def ends(self) -> Nodes:
        """Each edge's two positions."""
        sources, targets = self.arc_sources(), self.arcs[1]
        if not self.directed:
            first = np.flatnonzero(sources <= targets)
            sources, targets = sources.take(first), targets.take(first)
        return np.column_stack([sources, targets])

    @cached_property
    def arc_records(self) -> list[Any]:
        """Each arc's attributes."""
        return self._records(np.ones(len(self.arcs[1]), dtype=bool))

    @cached_property
    def edge_records(self) -> list[Any]:
        """Each edge's attributes."""
        if self.directed:
            return self.arc_records
        return self._records(self.arc_sources() <= self.arcs[1])

    def _records(self, wanted: Mask) -> list[Any]:
        flags = wanted.view(np.uint8)
        return _dictionaries.read_records(self.source._adj, self.nodes, self.multigraph, flags)
