"""The sparse products, eigenvectors and k-means that several methods share."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from tiekit._core import community as kernels
from tiekit.base import algebra, arpack, checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Nodes

DENSE_UP_TO = 150


def indicator(membership: Array, count: int | None = None) -> Any:
    """Return the sparse matrix with a row a node, and a 1 in the column of its group."""
    import scipy.sparse

    n = len(membership)
    shape = (n, int(membership.max(initial=-1)) + 1 if count is None else count)
    return scipy.sparse.csr_array((np.ones(n), membership.copy(), np.arange(n + 1)), shape=shape)


def top_eigenpairs(
    multiply: Callable[[Floats], Any],
    n: int,
    count: int,
    which: Literal["LA", "LM"] = "LA",
    restarts: int = 1000,
) -> tuple[Floats, Floats]:
    """Return a symmetric operator's largest eigenvalues, by value (LA) or size, and their vectors.

    `multiply` takes a matrix of columns. Each vector's largest entry is positive.
    """
    from scipy.sparse import linalg

    checks.fits_in_memory(64 * n * (count + 10), f"{count:,} eigenvectors", "ask for fewer")
    if n <= max(DENSE_UP_TO, 3 * count):
        values, vectors = algebra.eigh(multiply(np.eye(n)))
    else:
        start = np.random.default_rng(0).uniform(-1, 1, n)
        if count == 0 or not multiply(start[:, None]).any():
            return np.zeros(count), np.eye(n, count)
        operator: Any = linalg.LinearOperator
        matrix = operator((n, n), lambda x: multiply(x.reshape(n, 1)), dtype=np.float64)
        values, vectors = arpack.lanczos(matrix, count, which, start, 1e-10, restarts)
    best = np.argsort(-(values if which == "LA" else abs(values)), kind="stable")[:count]
    return values[best], largest_positive(vectors[:, best])


def largest_positive(vectors: Floats) -> Floats:
    """Return columns with the signs that make the largest entry of each positive."""
    largest = abs(vectors).round(9).argmax(axis=0) if len(vectors) else []
    return np.asarray(vectors * np.sign(vectors[largest, np.arange(vectors.shape[1])]))


def cluster_directions(points: Floats, k: int, seed: int, run: Run) -> Nodes:
    """Group the rows, scaled to length 1, by the best of ten runs of k-means."""
    points = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-300)
    return kernels.k_means(points, points.shape[1], k, 10, seed, run)
