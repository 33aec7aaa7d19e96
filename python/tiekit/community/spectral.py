"""Spectral clustering."""

import heapq
from typing import Literal

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as kernels
from tiekit.base import checks, sorting
from tiekit.base.run import Run
from tiekit.base.types import Array, Nodes, Weight
from tiekit.community.linear import cluster_directions, largest_positive
from tiekit.community.modes import Laplacian
from tiekit.community.scores import best_prefix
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
    threads: int | None = None,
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
    seed, threads
        See :mod:`tiekit`. Only k-means uses the seed.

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
    bits, run = checks.seed_bits(seed), Run(threads)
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
    laplacian = Laplacian(csr, normalized, run)
    components = int(laplacian.component.max()) + 1
    if k is None:
        values, _ = laplacian.lowest_modes(max(min(_GAPS_COMPARED, csr.num_nodes) - components, 0))
        k = components + (int(np.diff(values, prepend=0).argmax()) if len(values) else 0)
    if k <= components:
        return laplacian.component
    if method == "recursive" or (method is None and k == 2):
        return _split_again_and_again(csr, laplacian.component, k, normalized, run)
    modes = laplacian.lowest_modes(k - components)[1]
    return cluster_directions(np.hstack([laplacian.null_space.toarray(), modes]), k, seed, run)


def _best_split(csr: Csr, normalized: bool, run: Run) -> tuple[float, Nodes]:
    """Return the score of a part's best two-way cut, and one side of it."""
    laplacian = Laplacian(csr, normalized, run)
    if laplacian.component.any():
        largest = np.bincount(laplacian.component).argmax()
        return 0, np.flatnonzero(laplacian.component == largest).astype(np.int32)
    fiedler = largest_positive(laplacian.lowest_modes(1)[1])[:, 0] / laplacian.root_mass
    order = sorting.argsort(fiedler).astype(np.int32)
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
