"""Candidate links that support each other through the short cycles they would close."""

import numpy as np

from tiekit._core.links import OverlapKind
from tiekit.base.run import Run
from tiekit.base.types import Floats, Mask, Nodes
from tiekit.graph import Graph, gate
from tiekit.links.local import overlap_without_edge

ROUNDS = 30
COUPLINGS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)


def closed_cycles(g: Graph, expected: Graph, pairs: Nodes, run: Run) -> Floats:
    """Return the triangles, or squares if `g` is two-mode, that each pair expects to close."""
    csr = gate.strength_csr(expected, "weight", symmetric=g.two_mode, loops=False)
    return overlap_without_edge(csr, OverlapKind.COMMON, pairs, run, two_mode=g.two_mode)


def settle(g: Graph, pairs: Nodes, odds: Floats, coupling: float, run: Run) -> tuple[Graph, Floats]:
    """Return the graph with the candidates at their settled chances, and their log-odds."""
    from scipy.special import expit

    edges = np.concatenate([g.edges, pairs])
    chances = expit(odds)
    for _ in range(ROUNDS):
        weight = np.concatenate([np.ones(g.num_edges), chances])
        expected = Graph.from_edges(
            edges, directed=g.directed, weight=weight, num_nodes=g.num_nodes
        )
        joint = odds + coupling * closed_cycles(g, expected, pairs, run)
        step = expit(joint) - chances
        if np.abs(step).max(initial=0) < 1e-4:
            break
        chances += 0.7 * step
    return expected, joint


def best_coupling(g: Graph, pairs: Nodes, odds: Floats, linked: Mask, run: Run) -> float:
    """Return the coupling under which the settled chances best tell the `linked` pairs."""
    sign = np.where(linked, 1, -1)

    def loss(coupling: float) -> float:
        return float(np.logaddexp(0, -sign * settle(g, pairs, odds, coupling, run)[1]).sum())

    # Strong couplings are slow to settle, so the search goes outwards and stops when it worsens.
    best, least = 0.0, loss(0)
    for side in (1, -1):
        for size in COUPLINGS:
            if (found := loss(side * size)) >= least:
                break
            best, least = side * size, found
    return best
