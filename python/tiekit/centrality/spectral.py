"""Eigenvector and Katz centrality."""

import math
from numbers import Real

import numpy as np

from tiekit._core import ConvergenceError, Csr
from tiekit._core import ranking as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, PerNode, Progress, Weight
from tiekit.centrality.inverse_iteration import (
    QUICK_STEPS,
    bandwidth,
    directed_eigenpair,
    with_help_if_thin,
)
from tiekit.graph import Graph, gate

_PATIENT_STEPS = 3000
_MOST_STEPS = 300_000
# The multiplications that one factoring may take.
_MOST_FACTORING = 10**11
# Katz's default alpha, and the most of its limit that it may be.
_USUAL_ALPHA = 0.1
_SAFE_SHARE = 0.9


def eigenvector(
    g: Graph,
    *,
    weight: Weight = None,
    tol: float = 1e-10,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return scores in proportion to the summed scores of the nodes that point to each [1]_.

    They are the limit of power iteration from equal scores, so they are never negative, and twin
    components share alike. Outside the strongest component, and what it reaches, they are 0.

    Parameters
    ----------
    g : Graph
    weight : str or array, optional
        By default weights are ignored.
    tol : float
        A bound on the length of the residual, relative to the eigenvalue.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        Of Euclidean length 1; equal scores if there are no edges.

    Raises
    ------
    ValueError
        If the graph is directed and has no cycle.

    References
    ----------
    .. [1] P. Bonacich, "Factoring and weighting approaches to status scores and clique
       identification", Journal of Mathematical Sociology 2(1), 1972.

    Examples
    --------
    >>> tk.eigenvector(tk.Graph.from_edges([(0, 1), (1, 2)])).round(4).tolist()
    [0.5, 0.7071, 0.5]
    """
    csr = gate.strength_csr(g, weight)
    tol = checks.real("tol", tol, 0, strict=True)
    return eigenvector_of(csr, tol, Run(threads, progress, "eigenvector"))


def eigenvector_of(csr: Csr, tol: float, run: Run) -> Floats:
    """Return the eigenvector centrality of a CSR with strengths."""
    value, vector = _leading(csr, tol, run)
    if value == 0 and _has_weight(csr):
        raise ValueError(
            "this graph has no cycle, so every eigenvalue is 0 and there is no eigenvector "
            "centrality; use tk.katz or tk.pagerank"
        )
    return _unit(vector)


def spectral_radius(
    g: Graph, *, weight: Weight = None, threads: int | None = None, progress: Progress = None
) -> float:
    """Return the largest eigenvalue of the adjacency matrix; 0 if there is no cycle.

    Parameters
    ----------
    g : Graph
    weight, threads, progress
        As for :func:`eigenvector`.

    Examples
    --------
    >>> round(tk.spectral_radius(tk.datasets.karate()), 4)
    6.7257
    """
    return _radius(gate.strength_csr(g, weight), Run(threads, progress, "spectral radius"))


def katz(
    g: Graph,
    *,
    alpha: float | None = None,
    beta: PerNode = 1.0,
    normalized: bool = True,
    weight: Weight = None,
    tol: float = 1e-10,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    r"""Return the number of walks that end at each node, a walk of k steps counting alpha^k [1]_.

    .. math:: x_v = \alpha \sum_u A_{uv} x_u + \beta_v

    Parameters
    ----------
    g : Graph
    alpha : float, optional
        Below 1 / :func:`spectral_radius`. By default 0.1, or 0.9 of that limit if that is less.
    beta : float or per-node values
        What each node has of its own.
    normalized : bool
        Scale the scores to Euclidean length 1.
    weight : str or array, optional
        By default weights are ignored.
    tol : float
        A bound on the relative residual of each node's equation.
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] L. Katz, "A new status index derived from sociometric analysis", Psychometrika 18(1),
       1953.

    Examples
    --------
    >>> chain = tk.Graph.from_edges([(0, 1), (1, 2)], directed=True)
    >>> tk.katz(chain, alpha=0.5, normalized=False).round(6).tolist()
    [1.0, 1.5, 1.75]
    """
    csr = gate.strength_csr(g, weight)
    tol = checks.real("tol", tol, 0, strict=True)
    if isinstance(beta, Real):
        own = np.full(g.num_nodes, checks.real("beta", beta))
    else:
        own = gate.node_numbers(g, beta, "beta")
    # The equations are linear, and are solved for a largest beta of 1.
    unit = float(np.abs(own).max(initial=0)) or 1.0
    scores = _sum_walks(csr, alpha, own / unit, tol, Run(threads, progress, "Katz"))
    return _unit(scores) if normalized else scores * unit


def _sum_walks(csr: Csr, alpha: float | None, beta: Floats, tol: float, run: Run) -> Floats:
    # No eigenvalue passes the largest degree, which spares sparse graphs the search for one.
    if (
        alpha is None
        and not csr.weighted
        and _USUAL_ALPHA * np.diff(csr.offsets).max(initial=0) < _SAFE_SHARE
    ):
        alpha = _USUAL_ALPHA
    if alpha is not None:
        alpha = checks.real("alpha", alpha, 0)
        scores, _, proven = kernels.katz(csr, alpha, beta, _SAFE_SHARE, tol, QUICK_STEPS, run)
        if proven:
            return scores
    radius = _radius(csr, run)
    if alpha is None:
        alpha = _SAFE_SHARE / max(radius, _SAFE_SHARE / _USUAL_ALPHA)
    if alpha * radius >= 1 - 1e-9:
        raise ValueError(
            f"with alpha={alpha:g} the sum over walks diverges: alpha must be below "
            f"{1 / radius:.6g}, one over the largest eigenvalue"
        )
    rate = max(alpha * radius, 0.5)
    steps = _MOST_STEPS + csr.num_nodes
    scores, converged, _ = kernels.katz(csr, alpha, beta, rate, tol, steps, run)
    if not np.isfinite(scores).all():
        raise ValueError(f"with alpha={alpha:g} the scores are too large to hold; lower it")
    if not converged:
        raise ConvergenceError("Katz centrality did not reach tol; raise tol or lower alpha")
    return scores


def _unit(vector: Floats) -> Floats:
    largest = np.abs(vector).max(initial=0)
    if largest > 0:
        vector /= largest
        vector /= math.sqrt(np.square(vector).sum())
    return vector


def _has_weight(csr: Csr) -> bool:
    return bool(csr.values.any()) if csr.weighted else csr.num_arcs > 0


def _radius(csr: Csr, run: Run) -> float:
    # Without the arcs between strong components, the iteration meets no slow transients.
    return _leading(kernels.cyclic_arcs(csr, run) if csr.directed else csr, 1e-10, run)[0]


def _leading(csr: Csr, tol: float, run: Run) -> tuple[float, Floats]:
    """Return the largest eigenvalue and its vector; 0 and equal scores if there is no cycle."""
    equal = np.ones(csr.num_nodes)
    if not _has_weight(csr):
        return 0, equal
    if not csr.directed:
        return with_help_if_thin(
            csr, lambda start, steps: kernels.leading_eigenvector(csr, start, tol, steps, run)
        )[:2]
    value, vector, converged = kernels.leading_eigenvector(csr, equal, tol, QUICK_STEPS, run)
    if converged:
        return value, vector
    if not kernels.cyclic_arcs(csr, run).num_arcs:
        return 0, equal
    value, vector, converged = kernels.leading_eigenvector(csr, vector, tol, _PATIENT_STEPS, run)
    if converged:
        return value, vector
    matrix = gate.as_scipy(csr)
    if csr.num_nodes * bandwidth(matrix) ** 2 < _MOST_FACTORING:
        return directed_eigenpair(matrix.T, tol)
    value, vector, converged = kernels.leading_eigenvector(csr, vector, tol, _MOST_STEPS, run)
    if not converged:
        raise ConvergenceError("the eigenvector did not converge; raise tol, or use tk.pagerank")
    return value, vector
