"""The timed rows of a graph, and the figures that describe one period of it."""

import math
from typing import NamedTuple

from tiekit.base.types import Array, Nodes
from tiekit.centrality import centralization
from tiekit.graph import Graph, gate
from tiekit.paths import mean_distance
from tiekit.structure import average_clustering, components


def timed_rows(g: Graph) -> tuple[Nodes, Array]:
    """Return the ends and the time of each row that is not a self-loop."""
    ends = gate.rows_of(g).ends
    keep = ends[:, 0] != ends[:, 1]
    return ends.compress(keep, axis=0), g._times()[keep]


class Shape(NamedTuple):
    """Figures of an undirected graph; NaN where it is too small for them."""

    nodes: int
    edges: int
    mean_degree: float
    density: float
    components: int
    largest_share: float
    clustering: float
    mean_distance: float
    centralization: float


def shape_of(g: Graph, sources: int | None, seed: int, threads: int | None) -> Shape:
    """Measure an undirected graph without self-loops or isolated nodes."""
    n, m = g.num_nodes, g.num_edges
    if not n:
        return Shape(0, 0, math.nan, math.nan, 0, math.nan, math.nan, math.nan, math.nan)
    sizes = components(g).sizes
    return Shape(
        nodes=n,
        edges=m,
        mean_degree=2 * m / n,
        density=2 * m / (n * (n - 1)),
        components=len(sizes),
        largest_share=float(sizes.max() / n),
        clustering=average_clustering(g, threads=threads),
        mean_distance=mean_distance(g, samples=sources, seed=seed, threads=threads),
        centralization=centralization(g, threads=threads),
    )
