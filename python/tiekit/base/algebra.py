"""Steps of linear algebra that Ctrl-C can leave."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit.base.steps import interruptible, kept_aside
from tiekit.base.types import Array, Floats


def eigh(matrix: Floats) -> tuple[Floats, Floats]:
    """Return a dense symmetric matrix's eigenvalues, rising, and their vectors."""
    # SciPy's would hold the GIL.
    return interruptible(lambda: np.linalg.eigh(matrix), matrix.size)


def sparse_matrix(values: Array, rows: Array, columns: Array, shape: tuple[int, int]) -> Any:
    """Return the CSR matrix of these entries. Those in one cell add up."""
    from scipy.sparse import csr_array

    return interruptible(lambda: csr_array((values, (rows, columns)), shape), len(values))


def sparse_inverse(matrix: Any, **options: Any) -> Callable[[Floats], Floats]:
    """Factorise a CSC matrix with SuperLU's options, and return the function that solves by it."""
    from scipy.sparse.linalg import splu

    # The factors may fill the whole square. SuperLU leaks them if another thread frees them.
    factors = kept_aside(lambda: splu(matrix, **options), matrix.shape[0] ** 2)
    return lambda x: interruptible(lambda: factors().solve(x), x.size)
