"""Spreading out the top of a lattice's spectrum, where values lie too close for Lanczos.

A path, a ring or a grid looks the same all over, and its top values differ by about 1 / diameter².
It is also thin, and so cheap to factorise. The inverse of its matrix, shifted to just above those
values, has the same vectors and values that lie far apart.
"""

import math
from typing import Any

import numpy as np

from tiekit.base.algebra import sparse_inverse
from tiekit.centrality.inverse_iteration import bandwidth
from tiekit.extract.lanczos import Operator

POWER_STEPS = 50
#: The least ratio of mean to largest entry in a vector that is spread over the whole graph.
SPREAD_OUT = 0.1
#: So narrow a band is factorised as such, in a small part of the memory that SuperLU reserves.
NARROW = 8
#: The most rows and columns in an island.
ISLAND = 32


def shifted_inverse(matrix: Any) -> Operator | None:
    """Return a multiple of 1 / (s² - M M') as an operator, or None if M is no lattice's.

    No entry of M is negative, and no row or column is empty.
    """
    import scipy.sparse

    rows, size = matrix.shape[0], sum(matrix.shape)
    widest = 3 * math.sqrt(size)
    # A row's entries lie within the band, on its two sides.
    if matrix.nnz > 2 * widest * rows or (bound := _tight_bound(matrix)) is None:
        return None
    both_ways = scipy.sparse.block_array([[None, matrix], [matrix.T, None]], format="csr")
    if _is_plain_islands(both_ways) or (width := bandwidth(both_ways)) > widest:
        return None
    shift = bound * (1 + max((width / size) ** 2, 1e-13))
    if width <= NARROW:
        return _band_inverse(shift**2 * scipy.sparse.eye_array(rows) - matrix @ matrix.T)
    solve = sparse_inverse(
        (shift * scipy.sparse.eye_array(size) - both_ways).tocsc(),
        permc_spec="MMD_AT_PLUS_A",
        diag_pivot_thresh=0,
        panel_size=1,
        relax=1,
        options={"SymmetricMode": True},
    )
    return lambda x: solve(np.append(x, np.zeros(size - rows)))[:rows]


def _is_plain_islands(matrix: Any) -> bool:
    """Return whether all parts are small and unweighted, so that their values are few."""
    from scipy.sparse.csgraph import connected_components

    if matrix.data.min() < matrix.data.max():
        return False
    return bool(np.bincount(connected_components(matrix, connection="strong")[1]).max() <= ISLAND)


def _band_inverse(matrix: Any) -> Operator:
    """Return the inverse of a positive definite matrix that some order makes a narrow band."""
    from scipy.linalg import cho_solve_banded, cholesky_banded
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    order = reverse_cuthill_mckee(matrix.tocsr(), symmetric_mode=True)
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    entries = matrix.tocoo()
    rows, columns = place[entries.row], place[entries.col]
    offsets = np.abs(rows - columns)
    band = np.zeros((offsets.max() + 1, len(order)), order="F")
    band[offsets, np.minimum(rows, columns)] = entries.data
    factor = cholesky_banded(band, overwrite_ab=True, lower=True), True
    return lambda x: cho_solve_banded(factor, x[order], check_finite=False)[place]


def _tight_bound(matrix: Any) -> float | None:
    """Return Collatz's bound on the top singular value, unless some part of the graph leads."""
    transposed = matrix.T
    before = x = matrix @ np.ones(matrix.shape[1])
    for _ in range(POWER_STEPS):
        if x.mean() < SPREAD_OUT * x.max():
            return None
        before = x / x.max()
        x = matrix @ (transposed @ before)
    return float(np.sqrt((x / before).max())) if before.min() > 1e-280 else None
