"""PageRank and HITS."""

from collections.abc import Iterator

import numpy as np

from tiekit._core import centrality as kernels
from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, PerNode, Progress, Weight
from tiekit.centrality.inverse_iteration import with_help_if_thin
from tiekit.graph import Graph, gate

_UNIFORM = np.empty(0)


class HubsAndAuthorities(TableResult):
    """Two scores a node, each summing to 1. It unpacks as ``hubs, authorities``."""

    labels: Array
    hubs: Floats
    authorities: Floats

    def __iter__(self) -> Iterator[Floats]:
        return iter((self.hubs, self.authorities))


def teleport_vector(g: Graph, personalization: PerNode) -> Floats:
    """Return a personalization as shares that sum to 1."""
    wanted = gate.node_numbers(g, personalization, "personalization", 0.0, low=0)
    if not wanted.any():
        raise ValueError("personalization must be above zero for at least one node")
    wanted = wanted / wanted.max()
    shares: Floats = wanted / wanted.sum()
    return shares


def _steps(iterations: int | None) -> int:
    return -1 if iterations is None else checks.integer("iterations", iterations)


def pagerank(
    g: Graph,
    *,
    damping: float = 0.85,
    personalization: PerNode = None,
    weight: Weight = ...,
    tol: float = 1e-10,
    iterations: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return the share of its time that a random walk spends at each node [1]_.

    The walk follows an arc, chosen in proportion to weight, with probability `damping`. Otherwise,
    or if there is none to follow, it jumps.

    Parameters
    ----------
    g : Graph
    damping : float
        From 0 up to, but not including, 1.
    personalization : per-node values, optional
        Where jumps land, in proportion; nodes missing from a dict get none. By default, anywhere.
    weight : str, array or None
        By default the "weight" column, if there is one.
    tol : float
        A bound on the summed error of all the scores, whatever the size of the graph.
    iterations : int, optional
        Run exactly this many power steps from the uniform vector instead.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        Sums to 1.

    References
    ----------
    .. [1] S. Brin and L. Page, "The anatomy of a large-scale hypertextual Web search engine",
       Computer Networks and ISDN Systems 30, 107-117, 1998.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "b"), ("a", "c"), ("b", "c")], directed=True)
    >>> tk.pagerank(g).round(4).tolist()
    [0.1976, 0.2816, 0.5209]
    """
    csr = gate.strength_csr(g, weight)
    if checks.real("damping", damping, 0, 1) == 1 and iterations is None:
        raise ValueError(
            "with damping 1 the ranks may have no single limit; lower it, or give iterations="
        )
    tol = checks.real("tol", tol, 0, strict=True)
    teleport = _UNIFORM if personalization is None else teleport_vector(g, personalization)
    run = Run(threads, progress, "PageRank")
    return kernels.pagerank(csr, damping, teleport, tol, _steps(iterations), run)


def hits(
    g: Graph,
    *,
    weight: Weight = ...,
    tol: float = 1e-10,
    iterations: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> HubsAndAuthorities:
    """Return hubs, which point to good authorities, and authorities, which good hubs point to [1]_.

    The scores are the limit of that iteration from uniform hubs, so they are never negative, and
    are well defined where several components tie. Without edges they are uniform.

    Parameters
    ----------
    g : Graph
        An undirected edge points both ways.
    weight : str, array or None
        By default the "weight" column, if there is one.
    tol : float
        A bound on the residual: the summed change that one more step would make to the hubs.
    iterations : int, optional
        Run exactly this many steps instead.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    HubsAndAuthorities

    References
    ----------
    .. [1] J. M. Kleinberg, "Authoritative sources in a hyperlinked environment", Journal of the
       ACM 46(5), 604-632, 1999.

    Examples
    --------
    >>> hubs, authorities = tk.hits(tk.Graph.from_edges([(0, 1), (2, 3)], directed=True))
    >>> hubs.round(6).tolist()
    [0.5, 0.0, 0.5, 0.0]
    """
    csr = gate.strength_csr(g, weight)
    tol = checks.real("tol", tol, 0, strict=True)
    plain, run = _steps(iterations), Run(threads, progress, "HITS")
    scores = with_help_if_thin(
        csr, lambda start, most: kernels.hits(csr, start, tol, plain, most, run), hubs=True
    )
    return HubsAndAuthorities(g.labels, *scores)
