"""Parts of a graph's adjacency, for the methods that need only some of it."""

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as kernels
from tiekit.base.run import Run
from tiekit.base.spans import spanned
from tiekit.base.types import Mask, Nodes, Weight
from tiekit.graph import Graph, gate
from tiekit.graph.graph import SIDE


def arcs_from(csr: Csr, nodes: Nodes, most: int | None = None) -> Nodes:
    """Return the ends of the arcs that leave some nodes: all, or each one's first few."""
    first = csr.offsets[nodes]
    counts = np.clip(csr.offsets[nodes + 1] - first, 0, most)
    return np.column_stack([np.repeat(nodes, counts), csr.targets[spanned(first, counts)]])


def fan_links(g: Graph, weight: Weight = None) -> Csr:
    """Return the arcs from fans to centres: in an undirected two-mode graph, from side 0."""
    csr = gate.strength_csr(g, weight, loops=False)
    if not g.two_mode or g.directed:
        return csr
    return keep_arcs(csr, np.repeat(g.node_data[SIDE] == 0, np.diff(csr.offsets)))


def keep_arcs(csr: Csr, keep: Mask) -> Csr:
    """Return some arcs as a directed graph."""
    values = csr.values[keep] if csr.weighted else csr.values
    return kernels.build_csr(
        csr.num_nodes,
        kernels.arc_ends(csr, Run())[keep],
        values,
        True,
        gate.STRENGTH.combine,
        Run(),
    )


def part_strengths(g: Graph, part: Graph, weight: Weight) -> Csr:
    """Return the strengths of a graph made of some of g's rows. An array follows g's edges."""
    chosen = gate.chosen_weight(g, weight)
    if chosen is None or isinstance(chosen, str):
        return gate.strength_csr(part, chosen)
    whole = gate.strength_csr(g, chosen)
    return gate.strength_csr(part, whole.values[kernels.find_arcs(whole, part.edges, Run())])
