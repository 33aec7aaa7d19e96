"""The largest eigenpairs of a symmetric operator, with every copy of a repeated value.

By the Lanczos iteration with thick restarts, which keep the best vectors found so far.
"""

from collections.abc import Callable

import numpy as np

from tiekit._core import ConvergenceError
from tiekit._core import extract as kernels
from tiekit.base import algebra
from tiekit.base.run import Run
from tiekit.base.steps import CELLS_AT_ONCE
from tiekit.base.types import Floats

Operator = Callable[[Floats], Floats]

MAX_RESTARTS = 5000
TOLERANCE = 1e-10
#: Enough to tell whether a search has passed a value over.
ROUGHLY = 1e-3


def basis_size(k: int) -> int:
    """Return how many vectors the search for k pairs holds."""
    return max(2 * k + 8, 24)


def largest_eigenpairs(operator: Operator, n: int, k: int, run: Run) -> tuple[Floats, Floats]:
    """Return the k eigenvalues of largest size, and their vectors as columns.

    Needs more than ``basis_size(k)`` dimensions.
    """
    search = _Search(operator, n, basis_size(k), run)
    values = search.find(0, k)
    # One search can see just one copy of a value, as with twin components: search what it left.
    for _ in range(k):
        sizes = np.abs(values)
        bar = sizes.min() + 1e-9 * sizes.max()
        if sizes.max() <= bar or abs(missed := search.find(k, 1, bar)[0]) <= bar:
            break
        values[sizes.argmin()] = missed
        search.rows[sizes.argmin()] = search.rows[k]
    return values, search.rows[:k].T


def _eigh(matrix: Floats) -> tuple[Floats, Floats]:
    # NumPy's wakes the threads of BLAS, which then spin on the cores that the kernels need.
    from scipy.linalg import eigh

    # But Ctrl-C cannot leave SciPy's.
    return algebra.eigh(matrix) if matrix.size > CELLS_AT_ONCE else eigh(matrix, check_finite=False)


class _Search:
    """Orthonormal rows: first the vectors that are settled, then the basis of a search."""

    def __init__(self, operator: Operator, n: int, size: int, run: Run) -> None:
        self.rows = np.empty((size, n))
        self._operator, self._run = operator, run
        self._random = np.random.default_rng(0)
        self._scale = 0.0

    def find(self, settled: int, count: int, bar: float = -1) -> Floats:
        """Return the largest values that the settled rows leave; put their vectors after those.

        Values whose size is at most `bar` are found only roughly.
        """
        basis = self.rows[settled:]
        width = len(basis) - 1
        projected = np.zeros((width + 1, width + 1))
        self._extend(settled, self._noise())
        size, stride = 0, max(6, width // 6)
        for _ in range(MAX_RESTARTS):
            while size < width:
                own, beside = self._extend(settled + size + 1, self._operator(basis[size]))
                projected[size : size + 2, size] = own, beside
                size += 1
                if size < count or (width - size) % stride:
                    continue
                values, turn = _eigh(projected[:size, :size])
                order = np.argsort(-np.abs(values), kind="stable")
                values, turn = values[order], turn.T[order]
                self._scale = max(self._scale, abs(values[0]))
                tol = ROUGHLY if abs(values[0]) <= bar else TOLERANCE
                # Below the floor, rounding in the largest value drowns the residual.
                allowed = np.maximum(tol * np.abs(values[:count]), 1e-15 * self._scale)
                if (np.abs(beside * turn[:count, -1]) <= allowed).all():
                    kernels.mix_rows(basis[:size], turn[:count], self._run)
                    return np.asarray(values[:count])
            size = count + (width - count) // 3
            kernels.mix_rows(basis[:width], turn[:size], self._run)
            basis[size] = basis[width]
            projected[:] = 0
            projected[:size, :size] = np.diag(values[:size])
            projected[size, :size] = beside * turn[:size, -1]
        raise ConvergenceError(
            "the top values of the spectrum lie too close together to be told apart in "
            f"{MAX_RESTARTS:,} restarts"
        )

    def _extend(self, row: int, x: Floats) -> tuple[float, float]:
        """Fill a row with what the earlier ones leave of x, or else with a new direction."""
        share, length = kernels.extend_basis(self.rows[: row + 1], x, self._run)
        if not length:
            self._extend(row, self._noise())
        return share, length

    def _noise(self) -> Floats:
        return self._random.uniform(-1, 1, self.rows.shape[1])
