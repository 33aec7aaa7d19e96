"""Spectral clustering."""

import heapq
from typing import Any, Literal

import numpy as np

from tiekit._core import ConvergenceError, Csr
from tiekit._core import graph as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Nodes, Weight
from tiekit.community.linear import cluster_directions, indicator, top_eigenpairs
from tiekit.community.scores import Volumes, best_prefix
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.partition import as_membership

_GAPS_COMPARED = 20


def spectral_clustering(
    g: Graph,
    k: int | None = None,
    *,
    method: Literal["kmeans", "recursive"] | None = None,
    normalized: bool = True,
    weight: Weight = ...,
    seed: int | None = None,
) -> Partition:
    """Return k groups from the eigenvectors of the graph's Laplacian.

    Isolates stay alone and do not count towards k. A graph with k or more other components gives
    those. Self-loops are ignored, and a directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    k : int, optional
        By default, where the largest gap lies among the 20 lowest eigenvalues.
    method : {"kmeans", "recursive"}, optional
        "recursive" always splits the part with the least normalised cut, along its second
        eigenvector [1]_. "kmeans" clusters the nodes by k eigenvectors [2]_. The default is the
        first for two groups, and otherwise the second.
    normalized : bool
        ``False`` takes the Laplacian D - A, and splits by ratio cut.
    weight : str, array or None
        By default the "weight" column, if there is one.
    seed
        For k-means. See :mod:`tiekit`.

    Returns
    -------
    Partition

    References
    ----------
    .. [1] J. Shi and J. Malik, "Normalized cuts and image segmentation", IEEE Transactions on
       Pattern Analysis and Machine Intelligence 22(8), 888-905, 2000.
    .. [2] A. Y. Ng, M. I. Jordan and Y. Weiss, "On spectral clustering: analysis and an
       algorithm", NIPS 14, 2002.

    Examples
    --------
    >>> tk.spectral_clustering(tk.datasets.karate(), 2).sizes.tolist()
    [16, 18]
    """
    csr = gate.strength_csr(g, weight, symmetric=True, loops=False)
    checks.choice("method", method, (None, "kmeans", "recursive"))
    bits, run = checks.seed_bits(seed), Run()
    if csr.weighted and not csr.values.all():
        ends, linked = kernels.arc_ends(csr, run), csr.values > 0
        once = linked & (ends[:, 0] < ends[:, 1])
        csr = kernels.build_csr(
            g.num_nodes, ends[once], csr.values[once], False, gate.STRENGTH.combine, run
        )
    tied = np.flatnonzero(np.diff(csr.offsets)).astype(np.int32)
    if k is not None:
        k = checks.integer("k", k, 1, len(tied) or 2**31)
    membership = np.arange(g.num_nodes)
    if len(tied):
        groups = _cluster(kernels.induced(csr, tied, run), k, method, normalized, bits, run)
        membership[tied] = g.num_nodes + groups
    return Partition(g, as_membership(g, membership), weight=weight)


def _cluster(
    csr: Csr, k: int | None, method: str | None, normalized: bool, seed: int, run: Run
) -> Array:
    laplacian = _Laplacian(csr, normalized, run)
    components = int(laplacian.component.max()) + 1
    if k is None:
        values, _ = laplacian.lowest_modes(max(min(_GAPS_COMPARED, csr.num_nodes) - components, 0))
        k = components + (int(np.diff(values, prepend=0).argmax()) if len(values) else 0)
    if k <= components:
        return laplacian.component
    if method == "recursive" or (method is None and k == 2):
        return _split_again_and_again(csr, laplacian.component, k, normalized, run)
    modes = laplacian.lowest_modes(k - components)[1]
    return cluster_directions(np.hstack([laplacian.null_space.toarray(), modes]), k, seed)


class _Laplacian:
    """A Laplacian scaled to eigenvalues from 0 to 2, with its known null space set aside."""

    def __init__(self, csr: Csr, normalized: bool, run: Run) -> None:
        import scipy.sparse

        strengths = kernels.out_strengths(csr, run)
        self.volumes = Volumes(csr, strengths, float(strengths.sum()))
        self.component = kernels.weak_components(csr, run)
        mass = strengths if normalized else np.full(len(strengths), strengths.max())
        self.root_mass = np.sqrt(np.where(mass > 0, mass, 1))
        diagonal: Any = scipy.sparse.diags_array
        scale = diagonal(1 / self.root_mass)
        self.matrix = scale @ (diagonal(strengths) - gate.as_scipy(csr)) @ scale
        lengths = np.sqrt(np.bincount(self.component, self.root_mass**2))[self.component]
        self.null_space = diagonal(self.root_mass / lengths) @ indicator(self.component)

    def lowest_modes(self, count: int) -> tuple[Floats, Floats]:
        """Return the lowest eigenvalues above the null space, and their vectors."""
        import scipy.sparse.linalg

        n, null, null_rows = len(self.component), self.null_space, self.null_space.T

        def project(x: Floats) -> Any:
            return x - null @ (null_rows @ x)

        try:
            values, vectors = top_eigenpairs(
                lambda x: 3 * project(x) - self.matrix @ x, n, count, restarts=100
            )
            return 3 - values, vectors
        except ConvergenceError:
            # Eigenvalues crowd near zero where cuts are small, and there a factor stays sparse.
            shift = 1e-12
            shifted = (self.matrix + shift * scipy.sparse.eye_array(n)).tocsc()
            factor = scipy.sparse.linalg.splu(
                shifted, "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True}
            )
            values, vectors = top_eigenpairs(lambda x: project(factor.solve(project(x))), n, count)
            return 1 / values - shift, vectors


def _best_split(csr: Csr, normalized: bool, run: Run) -> tuple[float, Nodes]:
    """Return the score of a part's best two-way cut, and one side of it."""
    laplacian = _Laplacian(csr, normalized, run)
    if laplacian.component.any():
        largest = np.bincount(laplacian.component).argmax()
        return 0, np.flatnonzero(laplacian.component == largest).astype(np.int32)
    fiedler = laplacian.lowest_modes(1)[1][:, 0] / laplacian.root_mass
    order = np.argsort(fiedler, kind="stable").astype(np.int32)
    size, score = best_prefix(
        laplacian.volumes, order, "normalized_cut" if normalized else "ratio_cut", run
    )
    return score, order[:size]


def _split_again_and_again(csr: Csr, component: Nodes, k: int, normalized: bool, run: Run) -> Nodes:
    membership, count = component.copy(), int(component.max()) + 1
    splits: list[tuple[float, int, Nodes]] = []
    unscored = list(range(count))
    for new in range(count, k):
        for group in unscored:
            nodes = np.flatnonzero(membership == group).astype(np.int32)
            if len(nodes) > 1:
                score, side = _best_split(kernels.induced(csr, nodes, run), normalized, run)
                heapq.heappush(splits, (score, group, nodes[side]))
        _, group, side = heapq.heappop(splits)
        membership[side] = new
        unscored = [group, new]
    return membership
