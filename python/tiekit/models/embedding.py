"""What both latent space models do with positions: start, improve and align them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import ConvergenceError
from tiekit.base import arpack
from tiekit.base.types import Floats

MAX_ITERATIONS = 20_000
MAX_RESTARTS = 2000


def scaled_positions(inner_products: Callable[[Floats], Floats], n: int, dimension: int) -> Floats:
    """Return classical scaling's positions, given the product with the centred Gram matrix."""
    from scipy.sparse.linalg import LinearOperator

    if n <= 20 * dimension:
        values, vectors = np.linalg.eigh(inner_products(np.eye(n)))
    else:
        linear_operator: Any = LinearOperator
        gram = linear_operator((n, n), inner_products, dtype=np.float64)
        start = np.random.default_rng(0).normal(size=n)
        values, vectors = arpack.lanczos(gram, dimension, "LA", start, 1e-8, MAX_RESTARTS)
    leading = np.argsort(-values)[:dimension]
    positions = np.zeros((n, dimension))
    positions[:, : len(leading)] = vectors[:, leading] * np.sqrt(values[leading].clip(0))
    return positions


def centered(points: Floats) -> Floats:
    """Return the points with their mean at the origin."""
    shifted: Floats = points - points.mean(axis=0)
    return shifted


def aligned_with(points: Floats, reference: Floats) -> Floats:
    """Return the points centred, and turned or mirrored to lie nearest the reference."""
    from scipy.linalg import orthogonal_procrustes

    return centered(points) @ orthogonal_procrustes(centered(points), reference)[0]


def maximize(
    objective: Callable[[Floats], tuple[float, Floats]], start: Floats, tol: float
) -> Floats:
    """Return a local maximum of a function that also gives its gradient."""
    from scipy.optimize import minimize

    def negated(x: Floats) -> tuple[float, Floats]:
        value, gradient = objective(x)
        return -value, -gradient

    options: Any = {"maxiter": MAX_ITERATIONS, "maxfun": 2 * MAX_ITERATIONS, "ftol": tol}
    found = minimize(negated, start, jac=True, method="L-BFGS-B", options=options)
    # Status 2 is a line search that ends at a kink, where two nodes coincide: also a maximum.
    if found.status == 1 or not np.isfinite(found.fun):
        raise ConvergenceError(f"the positions did not settle in {MAX_ITERATIONS:,} steps")
    return np.asarray(found.x, dtype=np.float64)
