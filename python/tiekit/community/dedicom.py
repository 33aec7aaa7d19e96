"""DEDICOM: roles, the flows between them, and their activity over time."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import Result, brief
from tiekit.base.steps import interruptible
from tiekit.base.types import Floats, Ints, Weight
from tiekit.community.linear import top_eigenpairs
from tiekit.community.rows import part_strengths
from tiekit.graph import Graph, gate
from tiekit.graph.times import moment

_MOST_ROLES_OVER_TIME = 64


class Dedicom(Result):
    """The factors of X[t] ~ A D[t] R D[t] Aᵀ. Their order and signs are arbitrary.

    Attributes
    ----------
    loadings : numpy.ndarray
        A: a row for each node and a column, of length 1, for each role.
    flows : numpy.ndarray
        R: from each role to each other.
    activity : numpy.ndarray
        The diagonals of D: a row for each period.
    roles : numpy.ndarray
        The column of each node's largest loading, in size.
    fit : float
        The share of the squared weights that the model explains; NaN if there are none.
    """

    loadings: Floats
    flows: Floats
    activity: Floats
    roles: Ints
    fit: float


def dedicom(
    g: Graph,
    k: int,
    *,
    periods: Sequence[Any] | None = None,
    log: bool = False,
    weight: Weight = ...,
    tol: float = 1e-8,
    iterations: int = 500,
) -> Dedicom:
    """Return k roles and the one-way flows between them, by alternating least squares [1]_.

    The search is local, and the best state that it meets is returned.

    Parameters
    ----------
    g : Graph
    k : int
        The number of roles: with periods, at most 64.
    periods : list of times, optional
        The times, in rising order, at which one period ends and the next begins. Each role then
        has an activity in each period. By default there is one period.
    log : bool
        Take ln(1 + weight), which suits counts of messages.
    weight : str, array or None
        By default the "weight" column, if there is one. ``"count"`` counts each period's rows.
    tol : float
        Stop when the fit changes by less.
    iterations : int
        The most rounds.

    Returns
    -------
    Dedicom

    References
    ----------
    .. [1] B. W. Bader, R. A. Harshman and T. G. Kolda, "Temporal analysis of semantic graphs using
       ASALSAN", ICDM, 33-42, 2007.

    Examples
    --------
    >>> round(tk.dedicom(tk.datasets.karate(), 2).fit, 6)
    0.448758
    """
    slices = _slices(g, periods, weight)
    n = g.num_nodes
    k = checks.integer("k", k, min(n, 1), n if len(slices) == 1 else min(n, _MOST_ROLES_OVER_TIME))
    tol, iterations = checks.real("tol", tol, 0), checks.integer("iterations", iterations, 1)
    slices = [x.log1p() for x in slices] if log else slices
    unit = max(float(x.data.max(initial=0)) for x in slices)
    if unit == 0:
        nobody = np.zeros(n, dtype=np.int64)
        return Dedicom(np.eye(n, k), np.zeros((k, k)), np.ones((len(slices), k)), nobody, np.nan)
    fit, loadings, flows, activity = _alternate([x / unit for x in slices], k, tol, iterations)
    return Dedicom(loadings, flows * unit, activity, abs(loadings).argmax(axis=1), fit)


def _slices(g: Graph, periods: Sequence[Any] | None, weight: Weight) -> list[Any]:
    whole = gate.strength_csr(g, weight)
    if periods is None:
        return [gate.as_scipy(whole)]
    for earlier, later in itertools.pairwise(periods):
        if not moment(earlier, g._times()) < moment(later, g._times()):
            raise ValueError(f"periods must rise, but {brief(later)} follows {brief(earlier)}")
    spans = itertools.pairwise([None, *periods, None])
    return [gate.as_scipy(part_strengths(g, g.between(*span), weight)) for span in spans]


def _alternate(
    slices: list[Any], k: int, tol: float, iterations: int
) -> tuple[float, Floats, Floats, Floats]:
    total = sum(float(x.data @ x.data) for x in slices)
    both_ways: Any = sum(x + x.T for x in slices)
    loadings = top_eigenpairs(lambda x: both_ways @ x, both_ways.shape[0], k, "LM")[1]
    activity = np.ones((len(slices), k))
    best, previous = (-np.inf, loadings, np.zeros((k, k)), activity), -np.inf
    for _ in range(iterations):
        gram = loadings.T @ loadings
        sent = [x @ loadings for x in slices]
        cores = np.array([loadings.T @ product for product in sent])
        flows = _best_flows(gram, cores, activity)
        if len(slices) > 1:
            activity = _best_activity(gram, cores, flows, activity)
        scaled = _outer(activity) * flows
        fit = float((scaled * (2 * cores - gram @ scaled @ gram)).sum() / total)
        best = (fit, loadings, flows, activity) if fit > best[0] else best
        if abs(fit - previous) < tol:
            break
        previous = fit
        pull = sum(
            out @ r.T + (x.T @ loadings) @ r for x, out, r in zip(slices, sent, scaled, strict=True)
        )
        loadings = pull @ np.linalg.pinv(sum(r @ gram @ r.T + r.T @ gram @ r for r in scaled))
        lengths = np.linalg.norm(loadings, axis=0)
        loadings = loadings / np.where(lengths > 0, lengths, 1)
        activity = activity * lengths if len(slices) > 1 else activity
    return best


def _outer(activity: Floats) -> Floats:
    return np.asarray(activity[..., :, None] * activity[..., None, :])


def _best_flows(gram: Floats, cores: Floats, activity: Floats) -> Floats:
    if len(cores) == 1:
        inverse = np.linalg.pinv(gram, hermitian=True)
        return np.asarray(inverse @ cores[0] @ inverse)
    system = sum(np.kron(scaled, scaled) for scaled in _outer(activity) * gram)
    wanted = (_outer(activity) * cores).sum(axis=0)
    flows = interruptible(lambda: np.linalg.lstsq(system, wanted.ravel())[0], gram.size**2)
    return np.asarray(flows).reshape(gram.shape)


def _best_activity(gram: Floats, cores: Floats, flows: Floats, activity: Floats) -> Floats:
    """Minimise each period's error, seen in an orthonormal basis of the loadings."""
    from scipy.optimize import least_squares

    values, vectors = np.linalg.eigh(gram)
    root = (vectors * np.sqrt(np.maximum(values, 0))).T
    inverse = np.linalg.pinv(root, 1e-7)

    def residual(d: Floats, target: Floats) -> Floats:
        return np.ravel(root @ (_outer(d) * flows) @ root.T - target)

    def jacobian(d: Floats, _target: Floats) -> Floats:
        sending = root[:, None, :] * (root @ (flows * d).T)[None, :, :]
        receiving = (root @ (d[:, None] * flows))[:, None, :] * root[None, :, :]
        return np.reshape(sending + receiving, (-1, len(d)))

    solve: Any = least_squares
    return np.array(
        [
            solve(residual, d, jacobian, method="lm", args=(target,)).x
            for d, target in zip(activity, inverse.T @ cores @ inverse, strict=True)
        ]
    )
