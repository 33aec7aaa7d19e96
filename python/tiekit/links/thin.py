"""Solving a thin graph's Laplacian, where conjugate gradients would take a sweep for each node."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import ConvergenceError, Csr
from tiekit._core import links as kernels
from tiekit.base.algebra import sparse_inverse
from tiekit.base.run import Run
from tiekit.base.types import Floats, Nodes
from tiekit.centrality.inverse_iteration import bandwidth
from tiekit.graph import gate

# Weights farther apart than this cost the factors too many digits.
_WIDEST_RANGE = 1e4


def thin_solver(csr: Csr, ground: Floats, sample: Nodes) -> Callable[[Floats], Floats] | None:
    """Return the inverse of the Laplacian plus `ground` on its diagonal, if the graph is thin."""
    n = csr.num_nodes
    # In a small world so many hops reach far, which spares it the test of its width.
    if not (csr.num_arcs and len(kernels.few_nearby(csr, sample, n.bit_length() // 2, Run(1)))):
        return None
    import scipy.sparse

    matrix: Any = gate.as_scipy(csr)
    if matrix.data.max() >= _WIDEST_RANGE * matrix.data.min() or bandwidth(matrix) ** 3 > n:
        return None
    system = scipy.sparse.diags_array(matrix.sum(axis=1) + ground) - matrix
    inverse = sparse_inverse(system.tocsc(), diag_pivot_thresh=0, panel_size=1, relax=1)
    arcs = matrix.tocoo()

    def solve(side: Floats) -> Floats:
        x = inverse(side)
        # One solve loses the digits of n². Residuals from differences win them back.
        for _ in range(30):
            flows = np.bincount(arcs.row, arcs.data * (x[arcs.row] - x[arcs.col]), n)
            correction = inverse(side - flows - ground * x)
            x += correction
            if np.abs(correction).max() <= 1e-11 * np.abs(x).max():
                return x
        raise ConvergenceError("rounding drowns the hitting times on so long a graph")

    return solve
