"""Many labelled graphs side by side in one, as the kernels take them."""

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
        labels, ends, kinds, starts = (
            [np.empty(0, np.int32)],
            [np.empty((0, 2), np.int32)],
            [np.empty(0)],
            [0],
        )
        for g in graphs:
            edges = gate.rows_of(g).edges
            ties = edges[:, 0] != edges[:, 1] if g.num_loops else slice(None)
            labels.append(self._node_codes(g, learn))
            ends.append(edges[ties] + starts[-1])
            if self.edge_label is not None and len(ends[-1]):
                column = edge_column(g, self.edge_label, "edge_label")[ties]
                kinds.append(np.array(self._coded(column, learn), dtype=float))
            starts.append(starts[-1] + g.num_nodes)
        pairs, values = np.concatenate(ends), np.concatenate(kinds)
        csr = graph_kernels.build_csr(starts[-1], pairs, values, False, Combine.MIN, Run())
        if (
            values.any()
            and (clash := csr.values[graph_kernels.find_arcs(csr, pairs, Run())] != values).any()
        ):
            at = np.searchsorted(starts, pairs[clash.argmax(), 0], "right") - 1
            raise ValueError(
                f"graph {at} has opposite arcs with different labels; patterns are undirected"
            )
        return Collection(csr, np.concatenate(labels), np.array(starts, dtype=np.int32))

    def _node_codes(self, g: Graph, learn: bool) -> Nodes:
        if self.node_label is None:
            return np.zeros(g.num_nodes, np.int32)
        values = gate.node_values(g, self.node_label, "node_label")
        return np.array(self._coded(values, learn), np.int32)

    def _coded(self, values: Array, learn: bool) -> list[int]:
        codes = self.codes
        find = codes.setdefault if learn else codes.get
        return [0 if is_missing(value) else find(value, len(codes)) for value in values.tolist()]
