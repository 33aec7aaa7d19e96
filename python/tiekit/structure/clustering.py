"""Triangles, and the clustering coefficients made of them."""

import math
from typing import Literal

import numpy as np

from tiekit._core import Csr
from tiekit._core import structure as kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.types import Floats, Ints, Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.structure.arcs import ties_of

Method = Literal["standard", "barrat", "graphalytics"]


def triangles(g: Graph, *, threads: int | None = None, progress: Progress = None) -> Ints:
    """Return the number of triangles at each node.

    A directed graph is taken in its symmetric form. The graph holds a third of the sum.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray

    Examples
    --------
    >>> int(tk.triangles(tk.datasets.karate()).sum()) // 3
    45
    """
    return kernels.triangles(ties_of(g), Run(threads, progress, "triangles"))


def clustering(
    g: Graph,
    *,
    weight: Weight = None,
    method: Method = "standard",
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return the share of each node's pairs of neighbours that are themselves tied.

    Parameters
    ----------
    g : Graph
    weight : str or array, optional
    method : {"standard", "barrat", "graphalytics"}
        "standard" is NetworkX's definition: a weighted triangle counts as the geometric mean of its
        weights, each divided by the graph's largest [1]_, and a directed graph counts triangles of
        every orientation against those that the node's arcs allow [2]_. "barrat" weighs a pair by
        the node's own two ties to it [3]_, in the symmetric form. "graphalytics" is the density of
        arcs among the in- and out-neighbours together, and takes no weights. Without weights or
        direction the three agree.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        From 0 to 1; 0 for a node with fewer than two neighbours.

    References
    ----------
    .. [1] J.-P. Onnela, J. Saramäki, J. Kertész and K. Kaski, "Intensity and coherence of motifs in
       weighted complex networks", Physical Review E 71, 065103, 2005.
    .. [2] G. Fagiolo, "Clustering in complex directed networks", Physical Review E 76, 026107,
       2007.
    .. [3] A. Barrat, M. Barthélemy, R. Pastor-Satorras and A. Vespignani, "The architecture of
       complex weighted networks", PNAS 101(11), 3747-3752, 2004.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (2, 3)])
    >>> tk.clustering(g).round(2).tolist()
    [1.0, 1.0, 0.33, 0.0]
    """
    checks.choice("method", method, ("standard", "barrat", "graphalytics"))
    csr = gate.strength_csr(g, weight, symmetric=method == "barrat", loops=False)
    run = Run(threads, progress, "clustering")
    if method == "barrat" or not (csr.weighted or csr.directed):
        return kernels.clustering(csr, run)
    if method == "standard":
        return _standard(csr, run)
    if csr.weighted:
        raise ValueError('method="graphalytics" takes no weight')
    return ratio(*_arcs_among_neighbors(csr, run, outgoing_only=False))


def _standard(csr: Csr, run: Run) -> Floats:
    dyads = kernels.dyads_of(csr, run)
    ties = dyads.forth
    forth, back = ties.values, dyads.back.values
    degree = np.diff(ties.offsets)
    if csr.weighted:
        largest = csr.values.max() or 1.0
        forth = np.cbrt(forth / largest)
        back = np.cbrt(back / largest) if csr.directed else forth
    if csr.directed:
        ends = np.diff(csr.offsets) + np.bincount(csr.targets, minlength=csr.num_nodes)
        possible = ends * (ends - 1) - 2 * (ends - degree)
    else:
        possible = 4 * degree * (degree - 1)
    both = forth + back
    return ratio(kernels.triangle_products(ties, both, both, run), possible)


def _arcs_among_neighbors(csr: Csr, run: Run, *, outgoing_only: bool) -> tuple[Floats, Ints]:
    """Return how many arcs join each node's neighbours, and how many could."""
    dyads = kernels.dyads_of(csr, run)
    ties = dyads.forth
    counted = ties.values if outgoing_only else np.ones(ties.num_arcs)
    degree = np.diff((csr if outgoing_only else ties).offsets)
    arcs = kernels.triangle_products(ties, counted, ties.values + dyads.back.values, run)
    return arcs, degree * (degree - 1)


def average_clustering(
    g: Graph,
    *,
    weight: Weight = None,
    method: Method = "standard",
    count_zeros: bool = True,
    threads: int | None = None,
    progress: Progress = None,
) -> float:
    """Return the mean of :func:`clustering` over the nodes; NaN if there are none to count.

    Parameters
    ----------
    g : Graph
    weight, method
        See :func:`clustering`.
    count_zeros : bool
        Whether nodes in no triangle count.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> round(tk.average_clustering(tk.datasets.karate()), 4)
    0.5706
    """
    shares = clustering(g, weight=weight, method=method, threads=threads, progress=progress)
    count = len(shares) if count_zeros else int(np.count_nonzero(shares))
    return float(shares.sum()) / count if count else math.nan


def transitivity(g: Graph, *, threads: int | None = None, progress: Progress = None) -> float:
    """Return global clustering: the share of two-edge paths whose ends are tied; 0 without any.

    In a directed graph it is, as in NetworkX, the share of ordered pairs of a node's
    out-neighbours that an arc joins. Pass ``g.to_undirected()`` to ignore direction.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> round(tk.transitivity(tk.datasets.karate()), 4)
    0.2557
    """
    csr = gate.as_csr(g, loops=False)
    run = Run(threads, progress, "transitivity")
    if not csr.directed:
        return kernels.transitivity(csr, run)
    arcs, possible = _arcs_among_neighbors(csr, run, outgoing_only=True)
    return float(arcs.sum() / max(possible.sum(), 1))


def square_clustering(g: Graph, *, threads: int | None = None, progress: Progress = None) -> Floats:
    """Return the share of each node's possible four-cycles that exist [1]_.

    It plays the part of clustering in two-mode networks, which have no triangles. A directed graph
    is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] P. Zhang et al., "Clustering coefficient and community structure of bipartite networks",
       Physica A 387(27), 6869-6875, 2008.

    Examples
    --------
    >>> tk.square_clustering(tk.Graph.from_edges([(0, 1), (1, 2), (2, 3), (3, 0)])).tolist()
    [1.0, 1.0, 1.0, 1.0]
    """
    return kernels.square_clustering(ties_of(g), Run(threads, progress, "square clustering"))
