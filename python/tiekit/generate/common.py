"""The checks before a generator runs, and the graph made afterwards."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tiekit._core import generate as kernels
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.types import Array, Nodes
from tiekit.graph import Graph
from tiekit.graph.arrays import BYTES_PER_NODE, numbers
from tiekit.graph.labels import MAX_NODES
from tiekit.graph.rows import Rows

# The pair, its two arcs while they are sorted, and its two CSR targets.
BYTES_PER_EDGE = 32


def check_size(nodes: int, edges: float, bytes_per_edge: int = BYTES_PER_EDGE) -> None:
    """Refuse a graph that could not be built."""
    checks.integer("the number of nodes", nodes, 0, MAX_NODES)
    checks.fits_in_memory(
        nodes * BYTES_PER_NODE + edges * bytes_per_edge,
        f"a graph of {nodes:,} nodes and about {edges:,.0f} edges",
        "ask for a smaller or sparser one",
    )


def count_pairs(n: int, directed: bool) -> int:
    """Return how many edges a simple graph can have."""
    return n * (n - 1) // (1 if directed else 2)


def counts(name: str, values: Any) -> Nodes:
    """Check a list of sizes or degrees."""
    if isinstance(values, list) and (plain := kernels.listed_counts(values)) is not None:
        return plain
    array = numbers(name, values)
    if array.ndim != 1:
        raise ValueError(f"{name} must be a list of whole numbers, not {brief(values)}")
    allowed = (array >= 0) & (array <= MAX_NODES) & (array == np.floor(array))
    if not allowed.all():
        at = allowed.argmin()
        raise ValueError(
            f"{name}[{at}] is {array[at]:g}; it must be a whole number from 0 to {MAX_NODES:,}"
        )
    return array.astype(np.int32)


def numbered_graph(
    n: int,
    edges: Nodes,
    threads: int | None,
    *,
    directed: bool = False,
    node_data: Mapping[str, Array] | None = None,
    two_mode: bool = False,
    presorted: bool = False,
) -> Graph:
    """Return the graph on nodes 0 to n - 1, taking over a kernel's edges."""
    return Graph(
        labels=np.arange(n, dtype=np.int64),
        rows=Rows(n, edges, {}, directed=directed, presorted=presorted, threads=threads),
        node_data=node_data,
        two_mode=two_mode,
    )
