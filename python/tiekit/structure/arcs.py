"""Arithmetic along the arcs of a CSR."""

import numpy as np

from tiekit._core import Csr
from tiekit.base.types import Array, Floats
from tiekit.graph import Graph, gate


def ties_of(g: Graph) -> Csr:
    """Return the simple undirected structure: no direction and no self-loops."""
    return gate.as_csr(g, symmetric=True, loops=False)


def arc_values(csr: Csr) -> Floats:
    """Return each arc's value, which is 1 without weights."""
    return csr.values if csr.weighted else np.ones(csr.num_arcs)


def at_source(csr: Csr, per_node: Array) -> Array:
    """Return, for each arc, the value of the node that it leaves."""
    return np.repeat(per_node, np.diff(csr.offsets))


def row_sums(csr: Csr, per_arc: Array) -> Floats:
    """Return, for each node, the sum over the arcs that leave it."""
    starts = csr.offsets[:-1]
    filled = starts < csr.offsets[1:]
    sums = np.zeros(csr.num_nodes)
    sums[filled] = np.add.reduceat(per_arc, starts[filled], dtype=np.float64)
    return sums


def ratio(part: Array, whole: Array, undefined: float = 0.0) -> Floats:
    """Return part / whole, or `undefined` where the whole is 0."""
    shares: Floats = np.divide(part, whole, out=np.full(len(whole), undefined), where=whole != 0)
    return shares
