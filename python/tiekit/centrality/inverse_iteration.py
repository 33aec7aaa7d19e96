"""Leading eigenvectors by Noda's inverse iteration, where repeated products would take too long.

The gap below the largest eigenvalue of a long thin graph is tiny, but its matrix is cheap to
factor.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np

from tiekit._core import ConvergenceError, Csr
from tiekit.base.algebra import sparse_inverse
from tiekit.base.types import Array, Floats
from tiekit.graph import gate

T = TypeVar("T")

#: The products within which nearly every real network converges.
QUICK_STEPS = 300
# Up to this size even a path takes Lanczos less time than SciPy takes to load.
_SMALL = 10_000
# Keeps a shift clear of the eigenvalue, as a share of it.
_MARGIN = 1e-13


def with_help_if_thin(csr: Csr, lanczos: Callable[[Floats, int], T], *, hubs: bool = False) -> T:
    """Return ``lanczos(start, max_steps)`` from equal scores or, if that is slow, from their limit.

    The operator is the symmetric `csr` or, for `hubs`, any `csr` times its transpose.
    """
    n = csr.num_nodes
    start = np.ones(n)
    if n > _SMALL:
        with contextlib.suppress(ConvergenceError):
            return lanczos(start, QUICK_STEPS)
        import scipy.sparse

        matrix: Any = gate.as_scipy(csr)
        if bandwidth(matrix) ** 3 <= n:
            if hubs:
                matrix = scipy.sparse.block_array([[None, matrix], [matrix.T, None]], format="csr")
            start = _limit_of_equal_scores(matrix, n)
    return lanczos(start, 1000 + 20 * n)


def bandwidth(matrix: Any) -> int:
    """Return how far from the diagonal the entries lie, in a good order of the nodes."""
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    rank = np.argsort(reverse_cuthill_mckee(matrix))
    rows, columns = matrix.nonzero()
    return int(np.abs(rank[rows] - rank[columns]).max())


def directed_eigenpair(matrix: Any, tol: float) -> tuple[float, Floats]:
    """Return the largest eigenvalue and its vector, also for equally strong components in a row."""
    unit = matrix.data.max()
    matrix = matrix / unit
    before = np.zeros(matrix.shape[0])
    steps = _noda_steps(matrix, np.zeros(len(before), dtype=np.intp), 0)
    for (shift,), vector, _ in itertools.islice(steps, 1000):
        image = matrix @ vector
        value = float(image @ vector)
        settled = max(np.linalg.norm(image / value - vector), np.linalg.norm(vector - before))
        if settled <= tol and shift <= value * (1 + 1e-4):
            return value * unit, vector
        before = vector
    raise ConvergenceError("the eigenvector did not converge; raise tol, or use tk.pagerank")


def _limit_of_equal_scores(matrix: Any, count: int) -> Floats:
    """Return where a symmetric matrix takes equal scores on its first nodes, or else those scores.

    Rounding would upset the balance between components that tie, so each is solved alone.
    """
    from scipy.sparse.csgraph import connected_components

    matrix = matrix / matrix.data.max()
    matrix.eliminate_zeros()
    part = connected_components(matrix, directed=False)[1]
    # The largest entry is 1, so the largest eigenvalue is no less.
    for above, vector, growth in itertools.islice(_noda_steps(matrix, part, 0.5), 30):
        below = above - 1 / growth
        strongest = above >= below.max() * (1 - 4 * _MARGIN)
        if (below >= above * (1 - 3 * _MARGIN))[strongest].all():
            overlap = np.bincount(part[:count], vector[:count], len(above)) * strongest
            limit: Floats = overlap[part[:count]] * vector[:count]
            return limit
    return np.ones(count)


def _noda_steps(
    matrix: Any, part: Array, least_shift: float
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Yield each part's shift, the vector, of length 1 in each part, and how much each part grew.

    No entry joins two parts. A shift is an upper bound on its part's largest eigenvalue, so the
    vector stays positive.
    """
    import scipy.sparse

    def largest(values: Floats, least: float) -> Floats:
        found = np.full(part.max() + 1, least, dtype=np.float64)
        np.maximum.at(found, part, values)
        return found

    vector: Floats = 1 / np.sqrt(np.bincount(part)[part])
    while True:
        shift = largest(matrix @ vector / vector, least_shift) * (1 + _MARGIN)
        shifted = (scipy.sparse.diags_array(shift[part]) - matrix).tocsc()
        # Pivoting on the diagonal involves no cancellation, so tiny entries keep their digits.
        solved = sparse_inverse(shifted, diag_pivot_thresh=0, panel_size=1, relax=1)(vector)
        scale = largest(solved, 0)
        growth = scale * np.sqrt(np.bincount(part, np.square(solved / scale[part])))
        vector = np.maximum(solved / growth[part], 1e-280)
        yield shift, vector, growth
