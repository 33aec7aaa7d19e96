"""The lowest modes of a graph's Laplacian."""

import functools
import math
from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import community as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import algebra, checks
from tiekit.base.run import Run
from tiekit.base.types import Floats
from tiekit.centrality.inverse_iteration import bandwidth
from tiekit.community.linear import DENSE_UP_TO, indicator, top_eigenpairs
from tiekit.community.scores import Volumes
from tiekit.graph import gate

# The logarithm of how much one round of smoothing may favour the lowest mode.
_GAIN = 12
_MOST_PRODUCTS = 6000
# Up to this size even a path is smoothed about as soon as it is factored.
_SMALL = 2000
# A chain's modes are found one after another, at a cost that grows with the square of their number.
_MOST_IN_TURN = 8


class Laplacian:
    """A Laplacian scaled to eigenvalues from 0 to 2, with its known null space set aside."""

    def __init__(self, csr: Csr, normalized: bool, run: Run) -> None:
        self._normalized = normalized
        strengths = graph_kernels.out_strengths(csr, run)
        self.volumes = Volumes(csr, strengths, float(strengths.sum()))
        self.component = graph_kernels.weak_components(csr, run)
        mass = strengths if normalized else np.full(len(strengths), strengths.max())
        self._mass, self._run = np.where(mass > 0, mass, 1), run
        self.root_mass = np.sqrt(self._mass)

    @functools.cached_property
    def null_space(self) -> Any:
        """A sparse column of length 1 for each component."""
        columns = indicator(self.component)
        columns.data = np.sqrt(self._mass / np.bincount(self.component, self._mass)[self.component])
        return columns

    @functools.cached_property
    def _matrix(self) -> Any:
        import scipy.sparse

        csr, strengths, _ = self.volumes
        links: Any = gate.as_scipy(csr)
        links.data /= self.root_mass.repeat(np.diff(csr.offsets)) * self.root_mass[csr.targets]
        return scipy.sparse.diags_array(strengths / self._mass, format="csr") - links

    def lowest_modes(self, count: int) -> tuple[Floats, Floats]:
        """Return the lowest eigenvalues above the null space, and their vectors."""
        n = len(self.component)
        if count == 0:
            return np.empty(0), np.empty((n, 0))
        asked = f"{count:,} eigenvectors", "ask for fewer"
        if self._normalized and n > _SMALL and count <= _MOST_IN_TURN:
            checks.fits_in_memory(40 * n * (count + 10), *asked)
            values, vectors = kernels.thin_modes(self.volumes.csr, count, self._run)
            if len(values):
                return values, vectors.reshape(count, n).T
        # Spare vectors widen the gap to the modes that must die out.
        width = 16 * math.ceil(1.5 * count / 16)
        checks.fits_in_memory(64 * n * width, *asked)
        if n <= max(DENSE_UP_TO, 3 * width):
            null = self.null_space.toarray()
            values, vectors = algebra.eigh(self._matrix.toarray() + 3 * null @ null.T)
            return values[:count], vectors[:, :count]
        is_mesh = n > _SMALL and bandwidth(self._matrix) ** 2 <= 25 * n
        return (None if is_mesh else self._by_smoothing(count, width)) or self._by_inverse(count)

    def _project(self, x: Floats) -> Any:
        return x - self.null_space @ (self.null_space.T @ x)

    def _by_smoothing(self, count: int, width: int) -> tuple[Floats, Floats] | None:
        """Iterate on a subspace, through Chebyshev polynomials; None if that takes too long."""
        root, products = self.root_mass[:, None], 0
        x = np.random.default_rng(0).uniform(-1, 1, (len(root), width))
        while products < _MOST_PRODUCTS:
            x = self._project(x)
            image = self._matrix @ x
            values, turn = _ritz_pairs(x.T @ image, x.T @ x)
            x, wanted = x @ turn, slice(count)
            residuals = image @ turn[:, wanted] - x[:, wanted] * values[wanted]
            if np.linalg.norm(residuals, axis=0).max() < 1e-9:
                return values[wanted], x[:, wanted]
            cutoff = min(max(values[-1], 1.05 * values[count - 1], 1e-4), 1.9)
            degree = math.ceil(_GAIN / math.acosh((2 + cutoff) / (2 - cutoff)))
            csr, strengths, _ = self.volumes
            x = kernels.smooth(csr, strengths, self._mass, x / root, cutoff, degree, self._run)
            x, products = x.reshape(-1, width) * root, products + degree
        return None

    def _by_inverse(self, count: int) -> tuple[Floats, Floats]:
        """Factor the matrix. Eigenvalues crowd near zero where cuts are small, and fill is too."""
        import scipy.sparse

        n, shift = len(self.component), 1e-12
        shifted = (self._matrix + shift * scipy.sparse.eye_array(n)).tocsc()
        solve = algebra.sparse_inverse(
            shifted,
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            options={"SymmetricMode": True},
        )
        values, vectors = top_eigenpairs(lambda x: self._project(solve(self._project(x))), n, count)
        return 1 / values - shift, vectors


def _ritz_pairs(matrix: Floats, gram: Floats) -> tuple[Floats, Floats]:
    """Return the eigenpairs within a basis that is not orthogonal.

    A QR factorisation would do, but its many small steps stall threaded BLAS on a busy core.
    """
    lengths = np.sqrt(gram.diagonal())[:, None]
    sizes, axes = algebra.eigh(gram / lengths / lengths.T)
    whiten = axes / lengths / np.sqrt(np.maximum(sizes, 1e-14))
    values, turn = algebra.eigh(whiten.T @ matrix @ whiten)
    return values, whiten @ turn
