"""The cheap features of a pair, after Al Hasan, Chaoji, Salem and Zaki (2006)."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit._core import structure as structure_kernels
from tiekit._core.links import OverlapKind
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Floats, Nodes
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.labels import is_missing, number_ids
from tiekit.links.arguments import missing
from tiekit.links.groups import incidence
from tiekit.links.local import overlap_without_edge
from tiekit.links.periods import events, is_timed, split_last
from tiekit.paths.sums import DistanceSums, distance_sums

MAX_HOPS = 10
#: The last share of the rows that counts as recent.
RECENT = 0.1
Columns = dict[str, Array]


def as_matrix(columns: Columns) -> Floats:
    """Return named columns side by side."""
    # Column after column in memory, which is far quicker to fill.
    arrays = list(columns.values())
    return interruptible(lambda: np.stack(arrays, dtype=np.float64), sum(map(len, arrays))).T


def overlap_columns(g: Graph, pairs: Nodes, run: Run) -> Columns:
    """Return what the neighbours say of each pair, whatever the direction of the ties."""
    csr = gate.as_csr(g, symmetric=True, loops=False)
    common, jaccard, adamic_adar = (
        overlap_without_edge(csr, kind, pairs, run, two_mode=g.two_mode)
        for kind in (OverlapKind.COMMON, OverlapKind.JACCARD, OverlapKind.ADAMIC_ADAR)
    )
    return {
        "log common neighbors": np.log1p(common),
        "jaccard": jaccard,
        "log adamic adar": np.log1p(adamic_adar),
    }


def sums_from_everyone(csr: Csr, run: Run, limit: float = np.inf) -> DistanceSums:
    """Search an undirected graph from every node, but only once for the leaves of each."""
    everyone = np.arange(csr.num_nodes, dtype=np.int32)
    stand_in = kernels.first_siblings(csr, everyone, Run(run.threads))
    is_own = stand_in == everyone
    place = (np.cumsum(is_own) - 1)[stand_in]
    found = distance_sums(csr, everyone[is_own], run, limit)
    return DistanceSums._make(sums[place] for sums in found)


def node_columns(g: Graph, run: Run) -> Columns:
    """Return each node's place in the structure, whatever the direction of the ties."""
    csr = gate.as_csr(g, symmetric=True, loops=False)
    # A two-mode graph has no triangles: its shortest cycles are squares.
    clustering = structure_kernels.square_clustering if g.two_mode else structure_kernels.clustering
    return {
        "log neighbors": np.log1p(np.diff(csr.offsets)),
        "log nodes within 2 hops": np.log1p(sums_from_everyone(csr, run, 2).reached),
        "clustering": clustering(csr, run),
    }


def of_both_ends(per_node: Columns, pairs: Array, *, ordered: bool) -> Columns:
    """Return two columns for each: of source and target, or the smaller and the larger value."""
    columns: Columns = {}
    for name, values in per_node.items():
        x, y = values[pairs[:, 0]], values[pairs[:, 1]]
        if ordered:
            columns |= {f"source {name}": x, f"target {name}": y}
        else:
            columns |= {f"smaller {name}": np.minimum(x, y), f"larger {name}": np.maximum(x, y)}
    return columns


class PairTable:
    """Describes pairs from one graph and its nodes' attributes, and from nothing else."""

    def __init__(
        self, g: Graph, attributes: dict[str, Any], extra: Callable[..., Any] | None, run: Run
    ) -> None:
        self.g = g
        self.extra = extra
        self.attributes = {name: _encoded(values) for name, values in attributes.items()}
        self.per_node = node_columns(g, run) | {"log events": np.log1p(events(g))}
        if g.directed:
            csr = gate.as_csr(g, loops=False)
            self.per_node["log out-degree"] = np.log1p(graph_kernels.out_strengths(csr, run))
            self.per_node["log in-degree"] = np.log1p(graph_kernels.in_strengths(csr, run))
        if is_timed(g):
            self.per_node["log recent events"] = np.log1p(events(split_last(g, RECENT)[1]))

    def columns(self, pairs: Nodes, run: Run) -> Columns:
        """Return the features by name."""
        g = self.g
        ties = gate.as_csr(g, symmetric=True, loops=False)
        columns = of_both_ends(self.per_node, pairs, ordered=g.directed)
        columns |= overlap_columns(g, pairs, run)
        columns["distance"] = kernels.pair_hops(ties, pairs, MAX_HOPS, True, run).clip(max=MAX_HOPS)
        if g.directed:
            arcs = gate.as_csr(g, loops=False)
            if g.two_mode:
                paths = kernels.three_step_scores(arcs, OverlapKind.COMMON, pairs, False, run)
            else:
                paths = kernels.overlap_scores(arcs, OverlapKind.COMMON, pairs, run)
            columns[f"log paths of {2 + g.two_mode} arcs"] = np.log1p(paths)
            columns["arc back"] = (graph_kernels.find_arcs(arcs, pairs[:, ::-1], run) >= 0) * 1.0
        for name, values in self.attributes.items():
            columns |= _compared(name, values, pairs)
        if self.extra is not None:
            given = self.extra(g, g.labels[pairs])
            table = numbers("features", given).reshape(len(pairs), -1)
            names = getattr(given, "names", range(table.shape[1]))
            columns |= {f"feature {name}": table[:, i] for i, name in enumerate(names)}
        return columns


def _encoded(values: Any) -> Any:
    """Return a sparse matrix for sets and rows, floats for numbers, and codes for categories."""
    import scipy.sparse

    if values.ndim == 2:
        return scipy.sparse.csr_array(values, dtype=np.float64)
    absent = missing(values)
    present: Array = values[~absent]
    if values.dtype == object and all(isinstance(v, set | frozenset | list) for v in present):
        return incidence([() if is_missing(v) else v for v in values]).matrix
    if values.dtype.kind in "iuf" or all(type(v) in (int, float) for v in present.tolist()):
        filled = np.full(len(values), present.astype(float).mean() if len(present) else 0)
        filled[~absent] = present
        return filled
    codes = -1 - np.arange(len(values))
    codes[~absent] = number_ids(present)[1]
    return codes


def _compared(name: str, values: Any, pairs: Nodes) -> Columns:
    x, y = values[pairs[:, 0]], values[pairs[:, 1]]
    if values.ndim == 2:
        return {f"shared {name}": x.multiply(y).sum(axis=1), f"total {name}": (x + y).sum(axis=1)}
    if values.dtype.kind == "i":
        return {f"same {name}": (x == y) * 1.0}
    return {f"same {name}": (x == y) * 1.0, f"gap in {name}": abs(x - y), f"total {name}": x + y}
