"""The sparse products, eigenvectors and k-means that several methods leave to SciPy."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from tiekit.base import arpack, checks
from tiekit.base.types import Array, Floats

_DENSE_UP_TO = 150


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
    if n <= max(_DENSE_UP_TO, 3 * count):
        values, vectors = np.linalg.eigh(multiply(np.eye(n)))
    else:
        start = np.random.default_rng(0).uniform(-1, 1, n)
        if count == 0 or not multiply(start[:, None]).any():
            return np.zeros(count), np.eye(n, count)
        operator: Any = linalg.LinearOperator
        matrix = operator((n, n), lambda x: multiply(x.reshape(n, 1)), dtype=np.float64)
        values, vectors = arpack.lanczos(matrix, count, which, start, 1e-10, restarts)
    best = np.argsort(-(values if which == "LA" else abs(values)), kind="stable")[:count]
    vectors = vectors[:, best]
    largest = abs(vectors).round(9).argmax(axis=0) if n else []
    return values[best], vectors * np.sign(vectors[largest, np.arange(len(best))])


def cluster_directions(points: Floats, k: int, seed: int) -> Array:
    """Group the rows, scaled to length 1, by the best of ten runs of k-means."""
    from scipy.cluster import vq

    points = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-300)
    distinct, codes = np.unique(points.round(9), axis=0, return_inverse=True)
    if len(distinct) <= k:
        return codes.ravel()
    random = np.random.default_rng(seed)
    kmeans: Any = vq.kmeans2
    results = []
    for _ in range(10):
        starts = kmeans(points, k, 1, minit="++", seed=random)[0]
        results.append(vq.kmeans(points, starts, thresh=1e-7))
    centers, _ = min(results, key=lambda result: (-len(result[0]), result[1]))
    return np.asarray(vq.vq(points, centers)[0])
