"""The leading singular triplets of a sparse matrix, the same from run to run."""

from typing import Any

import numpy as np

from tiekit.base import arpack, checks
from tiekit.base.types import Floats
from tiekit.extract.lattices import shifted_inverse

DENSE_UP_TO = 200
MAX_RESTARTS = 2000
TOLERANCE = 1e-10


def top_singular(matrix: Any, k: int, *, symmetric: bool = False) -> tuple[Floats, Floats, Floats]:
    """Return the left vectors, the values and the right vectors, as columns, largest first.

    No entry of the matrix is negative. Each left vector's largest entry is positive. Past
    the matrix's rank, all three are zero.
    """
    checks.fits_in_memory(32 * k * sum(matrix.shape), f"{k:,} singular vectors", "ask for fewer")
    left, values, right = (
        np.zeros((matrix.shape[0], k)),
        np.zeros(k),
        np.zeros((matrix.shape[1], k)),
    )
    rows, columns = (np.flatnonzero(side @ np.ones(side.shape[1])) for side in (matrix, matrix.T))
    if not (k and len(rows)):
        return left, values, right
    if (len(rows), len(columns)) != matrix.shape:
        matrix = matrix[rows][:, columns]
    u, sigma, v = _solve(matrix, k, symmetric)
    order = np.argsort(-sigma, kind="stable")[:k]
    order = order[sigma[order] > 1e-7 * sigma.max()]
    u, v = u[:, order], v[:, order]
    signs = np.sign(u[np.abs(u).round(9).argmax(axis=0), np.arange(len(order))])
    left[rows, : len(order)] = u * signs
    right[columns, : len(order)] = v * signs
    values[: len(order)] = sigma[order]
    return left, values, right


def _solve(matrix: Any, k: int, symmetric: bool) -> tuple[Any, Any, Any]:
    from scipy.sparse.linalg import aslinearoperator

    rows, columns = matrix.shape
    if rows > columns:
        return _solve(matrix.T, k, symmetric)[::-1]
    if rows <= DENSE_UP_TO or 2 * k + 2 >= rows:
        values, u = np.linalg.eigh((matrix if symmetric else matrix @ matrix.T).toarray())
    elif (inverse := shifted_inverse(matrix)) is not None:
        u = _largest_eigenpairs(inverse, k)[1]
        values, u = _best_in_span(matrix, u, symmetric)
    else:
        operator = aslinearoperator(matrix)
        gram = operator if symmetric else operator @ aslinearoperator(matrix.T)
        values, u = _largest_eigenpairs(gram, k)
    # Of two values of one size, the positive comes first.
    sizes = np.abs(values) * np.where(values < 0, 1 - 1e-13, 1)
    order = np.argsort(-sizes, kind="stable")[:k]
    u = u[:, order]
    if symmetric:
        return u, sizes[order], u * np.sign(values[order])
    v = matrix.T @ u
    sigma = np.linalg.norm(v, axis=0)
    return u, sigma, v / np.where(sigma > 0, sigma, 1)


def _best_in_span(matrix: Any, u: Floats, symmetric: bool) -> tuple[Floats, Floats]:
    """Return what `_solve` seeks, given left singular vectors."""
    from scipy.linalg import orth

    if not symmetric:
        return np.square(matrix.T @ u).sum(axis=0), u
    # A singular vector may mix the eigenvectors of a value and its negative.
    basis = orth(np.hstack([u, matrix @ u / matrix.max()]), rcond=1e-7)
    values, turn = np.linalg.eigh(basis.T @ (matrix @ basis))
    return values, basis @ turn


def _largest_eigenpairs(operator: Any, k: int) -> tuple[Floats, Floats]:
    """Return at least the k eigenpairs of largest size, with every copy of a repeated value."""
    from scipy.sparse import linalg

    n, rng = operator.shape[0], np.random.default_rng(0)

    def lanczos(of: Any, count: int, tol: float) -> tuple[Any, Any]:
        return arpack.lanczos(of, count, "LM", rng.uniform(0.5, 1.5, n), tol, MAX_RESTARTS)

    values, u = lanczos(operator, k, TOLERANCE)
    # One run can see just one copy of a value, as with twin components: search what it left.
    for _ in range(k):
        sizes = np.sort(np.abs(values))[::-1]
        if sizes[0] <= sizes[k - 1] * (1 + 1e-9):
            break
        rest = operator - linalg.aslinearoperator(u * values) @ linalg.aslinearoperator(u.T)
        if np.linalg.norm(rest(rng.standard_normal(n))) < 1e-9 * sizes[0]:
            break  # Nothing is left, and ARPACK would fail on it.
        if abs(lanczos(rest, 1, 1e-3)[0][0]) <= sizes[k - 1] + 1e-9 * sizes[0]:
            break
        value, vector = lanczos(rest, 1, TOLERANCE)
        values, u = np.append(values, value), np.hstack([u, vector])
    return values, u
