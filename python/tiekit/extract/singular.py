"""The leading singular triplets of a sparse matrix, the same from run to run."""

from typing import Any

import numpy as np

from tiekit._core import extract as kernels
from tiekit.base import algebra, checks
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Floats
from tiekit.extract.lanczos import Operator, basis_size, largest_eigenpairs
from tiekit.extract.lattices import shifted_inverse
from tiekit.extract.pairs import matrix_holdings

DENSE_UP_TO = 200


def top_singular(
    matrix: Any, k: int, run: Run, *, symmetric: bool = False
) -> tuple[Floats, Floats, Floats]:
    """Return the left vectors, the values and the right vectors, as columns, largest first.

    No entry of the matrix is negative. Each left vector's largest entry is positive. Past
    the matrix's rank, all three are zero.
    """
    checks.fits_in_memory(
        16 * basis_size(k) * sum(matrix.shape), f"{k:,} singular vectors", "ask for fewer"
    )
    left, values, right = (
        np.zeros((matrix.shape[0], k)),
        np.zeros(k),
        np.zeros((matrix.shape[1], k)),
    )
    rows, columns = (np.flatnonzero(side @ np.ones(side.shape[1])) for side in (matrix, matrix.T))
    if not (k and len(rows)):
        return left, values, right
    if (len(rows), len(columns)) != matrix.shape:
        matrix = interruptible(lambda: matrix[rows][:, columns], matrix.nnz)
    u, sigma, v = _solve(matrix, k, symmetric, run)
    order = np.argsort(-sigma, kind="stable")[:k]
    order = order[sigma[order] > 1e-7 * sigma.max()]
    u, v = u[:, order], v[:, order]
    signs = np.sign(u[np.abs(u).round(9).argmax(axis=0), np.arange(len(order))])
    left[rows, : len(order)] = u * signs
    right[columns, : len(order)] = v * signs
    values[: len(order)] = sigma[order]
    return left, values, right


def _solve(matrix: Any, k: int, symmetric: bool, run: Run) -> tuple[Any, Any, Any]:
    rows, columns = matrix.shape
    if rows > columns:
        return _solve(matrix.T, k, symmetric, run)[::-1]
    if rows <= DENSE_UP_TO or basis_size(k) >= rows:
        values, u = algebra.eigh((matrix if symmetric else matrix @ matrix.T).toarray())
    elif (inverse := shifted_inverse(matrix)) is not None:
        u = largest_eigenpairs(inverse, rows, k, run)[1]
        values, u = _best_in_span(matrix, u, symmetric)
    else:
        values, u = largest_eigenpairs(_product(matrix, not symmetric, run), rows, k, run)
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
    values, turn = algebra.eigh(basis.T @ (matrix @ basis))
    return values, basis @ turn


def _product(matrix: Any, gram: bool, run: Run) -> Operator:
    """Return the product with a matrix M, or with `gram` M M'."""
    arcs = matrix_holdings(matrix, run, weighted=bool((matrix.data != 1).any()))
    product = kernels.MatrixProduct.of(arcs, gram, run)
    return lambda x: product.times(x, run)
