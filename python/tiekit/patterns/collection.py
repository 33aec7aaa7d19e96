"""Many labelled graphs side by side in one, as the kernels take them."""

import itertools
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Nodes
from tiekit.graph import Graph, gate
from tiekit.graph.labels import is_missing
from tiekit.links.arguments import edge_column


class Collection(NamedTuple):
    """Undirected and loop-free. Labels are numbers, and any edge labels are the arcs' values."""

    csr: Csr
    labels: Nodes
    starts: Nodes


class Vocabulary:
    """The numbers of labels, which are the same for every collection made with it."""

    def __init__(self, node_label: str | None, edge_label: str | None) -> None:
        self.node_label, self.edge_label = node_label, edge_label
        self.codes: dict[Any, int] = {None: 0}

    def collect(self, graphs: Iterable[Graph], *, learn: bool) -> Collection:
        """Join the graphs. Without `learn`, every new label gets one number that no old one has."""
        if isinstance(graphs, Graph):
            raise ValueError("expected a list of graphs, not one graph")
        graphs = list(graphs)
        if len(graphs) == 1 and self.edge_label is None:
            # With nothing to join, the graph's own structure will do.
            csr = gate.as_csr(graphs[0], symmetric=True, loops=False)
            extent = np.array([0, csr.num_nodes], np.int32)
            return Collection(csr, self._node_codes(graphs[0], learn), extent)
        edges = [gate.rows_of(g).edges for g in graphs]
        starts = np.array([0, *itertools.accumulate(g.num_nodes for g in graphs)], np.int32)
        pairs = np.concatenate([np.empty((0, 2), np.int32), *edges])
        pairs += np.repeat(starts[:-1], list(map(len, edges)))[:, None]
        pairs = pairs.compress(pairs[:, 0] != pairs[:, 1], axis=0)
        labels, kinds = np.zeros(starts[-1], np.int32), []
        for at, (g, ends) in enumerate(zip(graphs, edges, strict=True)):
            if self.node_label is not None:
                labels[starts[at] : starts[at + 1]] = self._node_codes(g, learn)
            if self.edge_label is not None and (ties := ends[:, 0] != ends[:, 1]).any():
                kinds += self._coded(edge_column(g, self.edge_label, "edge_label")[ties], learn)
        values = np.array(kinds, dtype=float)
        csr = graph_kernels.build_csr(len(labels), pairs, values, False, Combine.MIN, Run())
        if (
            values.any()
            and (clash := csr.values[graph_kernels.find_arcs(csr, pairs, Run())] != values).any()
        ):
            at = int(starts.searchsorted(pairs[clash.argmax(), 0], "right")) - 1
            raise ValueError(
                f"graph {at} has opposite arcs with different labels; patterns are undirected"
            )
        return Collection(csr, labels, starts)

    def _node_codes(self, g: Graph, learn: bool) -> Nodes:
        if self.node_label is None:
            return np.zeros(g.num_nodes, np.int32)
        values = gate.node_values(g, self.node_label, "node_label")
        return np.array(self._coded(values, learn), np.int32)

    def _coded(self, values: Array, learn: bool) -> list[int]:
        codes = self.codes
        find = codes.setdefault if learn else codes.get
        return [0 if is_missing(value) else find(value, len(codes)) for value in values.tolist()]
