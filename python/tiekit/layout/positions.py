"""The layouts."""

from typing import Any

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import layout as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Progress, Weight
from tiekit.community import leiden
from tiekit.graph import Graph, gate
from tiekit.graph.graph import SIDE
from tiekit.graph.partition import as_membership

# A tie of no weight still has to hold its ends on the page.
_WEAKEST = 1e-3


def _ties(g: Graph, weight: Weight, run: Run) -> Csr:
    csr = gate.strength_csr(g, weight, symmetric=True, loops=False)
    if not csr.weighted:
        return csr
    relative = np.maximum(csr.values / (csr.values.mean() or 1), _WEAKEST)
    ends = graph_kernels.arc_ends(csr, run)
    return graph_kernels.build_csr(csr.num_nodes, ends, relative, False, Combine.MIN, run)


def force(
    g: Graph,
    *,
    weight: Weight = None,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return positions at which linked nodes are near and communities stand apart.

    Multilevel and force-directed, with an energy after Noack's [1]_ and Barnes-Hut repulsion, in
    O(m + n log n). Components are drawn apart, with the smaller in rings around the largest.

    Parameters
    ----------
    g : Graph
    weight : str or array, optional
        Stronger ties pull harder.
    seed, threads, progress
        See :mod:`tiekit`. The seed is fixed by default, so that a picture can be drawn again.

    Returns
    -------
    numpy.ndarray

    References
    ----------
    .. [1] A. Noack, "Energy models for graph clustering", Journal of Graph Algorithms and
       Applications 11(2), 453-480, 2007.

    Examples
    --------
    >>> tk.layout.force(tk.datasets.karate()).shape
    (34, 2)
    """
    run, bits = Run(threads, progress, "layout"), checks.seed_bits(seed)
    ties = _ties(g, weight, run)
    groups = leiden(g, weight=weight, iterations=1, seed=bits, threads=threads, progress=False)
    return kernels.force(ties, groups.membership, bits, run).reshape(-1, 2)


def spectral(
    g: Graph,
    *,
    weight: Weight = None,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return positions from the two slowest modes of a random walk on each component.

    It suits meshes and chains; in a social network most nodes crowd together.

    Parameters
    ----------
    g, weight, seed, threads, progress
        As for :func:`force`.

    Returns
    -------
    numpy.ndarray

    Examples
    --------
    >>> ring = tk.Graph.from_edges([(v, (v + 1) % 12) for v in range(12)])
    >>> float(np.hypot(*tk.layout.spectral(ring).T).std().round(6))
    0.0
    """
    run = Run(threads, progress, "layout")
    return kernels.spectral(_ties(g, weight, run), checks.seed_bits(seed), run).reshape(-1, 2)


def grouped(g: Graph, membership: Any, *, threads: int | None = None) -> Floats:
    """Return positions at which each group fills a disc, its best-linked members in the middle.

    Parameters
    ----------
    g : Graph
    membership : Partition, str or per-node values
        Each node's group.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray

    Examples
    --------
    >>> tk.layout.grouped(tk.datasets.karate(), "club").shape
    (34, 2)
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    return kernels.grouped(csr, as_membership(g, membership), Run(threads)).reshape(-1, 2)


def two_mode(g: Graph) -> Floats:
    """Return positions in two columns, one for each kind of node, ordered to avoid crossings.

    Each node is moved to the mean height of its neighbours, a side at a time.

    Parameters
    ----------
    g : Graph
        A two-mode graph.

    Returns
    -------
    numpy.ndarray

    Examples
    --------
    >>> sorted(set(tk.layout.two_mode(tk.datasets.davis_women())[:, 0].tolist()))
    [-0.5, 0.5]
    """
    a = gate.as_scipy(gate.as_csr(g, symmetric=True, loops=False), copy=False)
    if not g.two_mode:
        raise ValueError("this graph is not two-mode; read it with two_mode=True")
    side = g.node_data[SIDE]
    degree = np.maximum(np.diff(a.indptr), 1)
    height = np.linspace(-1, 1, g.num_nodes)
    for moving in (0, 1) * 12:
        nodes = np.flatnonzero(side == moving)
        order = np.argsort(((a @ height) / degree)[nodes], kind="stable")
        height[nodes[order]] = (2 * np.arange(len(nodes)) + 1) / max(len(nodes), 1) - 1
    return np.column_stack([side - 0.5, height])
