"""Blockmodels: positions of nodes that have similar ties, and the ties between positions."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from tiekit._core import community as kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.steps import interruptible, slices
from tiekit.base.types import Array, Floats, Ints, Mask, Weight
from tiekit.community.linear import indicator
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.graph import SIDE
from tiekit.graph.partition import as_membership
from tiekit.structure.equivalence import relation_profiles, structural_equivalence

_TILE = 256
_CELLS_PER_TILE = 1 << 21


class Blockmodel(Partition):
    """Positions, with the ties between them.

    Attributes
    ----------
    density : numpy.ndarray
        The weight from each position to each other, over the number of pairs. NaN where there are
        none, as within a position of one node.
    image : numpy.ndarray
        1 where two positions count as tied, and otherwise 0.
    """

    density: Floats
    image: Ints


def block_sums(matrix: Any, membership: Array) -> Floats:
    """Return the dense matrix of the sums over each block of a sparse one."""
    member = indicator(membership)
    count = member.shape[1]
    checks.fits_in_memory(
        48 * count**2, f"a matrix of {count:,} positions", "use tk.community_graph"
    )
    sums: Floats = interruptible(lambda: (member.T @ matrix @ member).toarray(), matrix.nnz)
    return sums


def blockmodel(
    g: Graph,
    membership: Any,
    *,
    rule: Literal["density", "any", "all"] = "density",
    alpha: float | None = None,
    weight: Weight = ...,
) -> Blockmodel:
    """Return the density and image matrices of given positions [1]_. Self-loops are ignored.

    Parameters
    ----------
    g : Graph
    membership : Partition, str, per-node values or list of groups
        Positions are numbered in order of their first nodes.
    rule : {"density", "any", "all"}
        Two positions are tied if their density reaches `alpha`, if any pair of their nodes is, or
        if all are.
    alpha : float, optional
        By default the whole graph's density. In a two-mode graph only pairs across the modes count.
    weight : str, array or None
        By default the "weight" column, if there is one. It may be negative.

    Returns
    -------
    Blockmodel

    References
    ----------
    .. [1] H. C. White, S. A. Boorman and R. L. Breiger, "Social structure from multiple networks.
       I. Blockmodels of roles and positions", American Journal of Sociology 81(4), 730-780, 1976.

    Examples
    --------
    >>> tk.blockmodel(tk.datasets.karate(), "club").image.tolist()
    [[1, 0], [0, 1]]
    """
    matrix: Any = gate.as_scipy(gate.strength_csr(g, weight, loops=False, signed=True))
    position = as_membership(g, membership)
    sums, sizes = block_sums(matrix, position), np.bincount(position)
    pairs = np.outer(sizes, sizes) - np.diag(sizes)
    if g.two_mode:
        second = np.bincount(position[g.node_data[SIDE] == 1], minlength=len(sizes))
        pairs = np.outer(sizes - second, second) + np.outer(second, sizes - second)
    density = ratio(sums, pairs, np.nan)
    if checks.choice("rule", rule, ("density", "any", "all")) == "density":
        overall = float(ratio(sums.sum(), pairs.sum(), np.nan))
        least = overall if alpha is None else checks.real("alpha", alpha)
        image = (density >= least - 1e-12 * abs(least)) & ((sums != 0) | (alpha is not None))
    elif alpha is not None:
        raise ValueError(f"alpha is the threshold of rule='density', not of rule={rule!r}")
    else:
        image = block_sums(matrix != 0, position) >= np.maximum(pairs if rule == "all" else 0, 1)
    return Blockmodel(g, position, density, image.astype(np.int64), weight=weight)


def concor(
    g: Graph, depth: int = 2, *, relations: Iterable[Graph] = (), weight: Weight = ...
) -> Blockmodel:
    """Return the positions found by splitting in two along iterated correlations [1]_.

    A node's profile is the ties it sends and receives. The two sides of a two-mode graph are split
    separately, each by its ties to the other. Nodes with a constant profile, such as isolates, are
    set aside as one position. The cost is O(n³), which suits up to a few thousand nodes.

    Parameters
    ----------
    g : Graph
    depth : int
        How many times to split, for up to ``2**depth`` positions.
    relations : list of Graph
        Further kinds of tie among the same nodes, to add to the profiles.
    weight : str, array or None
        By default the "weight" column, if there is one. It may be negative.

    Returns
    -------
    Blockmodel
        Of `g`. Pass it to :func:`blockmodel` for another relation or rule.

    References
    ----------
    .. [1] R. L. Breiger, S. A. Boorman and P. Arabie, "An algorithm for clustering relational data
       with applications to social network analysis and comparison with multidimensional scaling",
       Journal of Mathematical Psychology 12(3), 328-383, 1975.

    Examples
    --------
    >>> model = tk.concor(tk.datasets.karate(), depth=1)
    >>> model.sizes.tolist(), model.density.round(2).tolist()
    ([16, 18], [[0.28, 0.03], [0.03, 0.23]])
    """
    import scipy.sparse

    layers = [gate.as_scipy(csr) for csr in relation_profiles(g, relations, weight, Run())]
    depth, n = checks.integer("depth", depth, 1), g.num_nodes
    checks.fits_in_memory(
        16 * n * n * (len(layers) + 2), f"CONCOR on {n:,} nodes", "use tk.fit_block_model"
    )
    side = g.node_data[SIDE] if g.two_mode else np.zeros(n, dtype=np.int64)
    position = np.empty(n, dtype=np.int64)
    for mode in np.unique(side):
        nodes = np.flatnonzero(side == mode)
        others = np.flatnonzero(side != mode) if g.two_mode else nodes
        profiles = scipy.sparse.hstack([layer[nodes][:, others] for layer in layers], format="csr")
        for part in _split_profiles(profiles, depth):
            position[nodes[part]] = nodes[part[0]]
    return blockmodel(g, position, weight=weight)


def _split_profiles(profiles: Any, depth: int) -> list[Array]:
    if not profiles.shape[1]:
        return [np.arange(profiles.shape[0])]
    varies = np.ravel((profiles.max(axis=1) - profiles.min(axis=1)).toarray()) > 0
    done, waiting = [np.flatnonzero(~varies)], [(np.flatnonzero(varies), depth)]
    while waiting:
        part, left = waiting.pop()
        if left and len(part) > 2 and not (like_first := _converged_signs(profiles[part])).all():
            waiting += [(part[like_first], left - 1), (part[~like_first], left - 1)]
        else:
            done.append(part)
    return [part for part in done if len(part)]


def _converged_signs(rows: Any) -> Mask:
    """Correlate the rows, then the rows of the result, until all entries are 1 or -1."""
    for _ in range(100):
        rows, weakest = _correlations(rows)
        if weakest > 1 - 1e-8:
            break
    return np.asarray(rows[0] > 0)


def _correlations(rows: Any) -> tuple[Floats, float]:
    """Return the rows' correlations and their least size, tile by tile so that Ctrl-C is heard."""
    n = rows.shape[0]
    standard, found, weakest = np.empty(rows.shape), np.empty((n, n)), 1.0
    tiles = slices(n, min(_TILE, 1 + _CELLS_PER_TILE // rows.shape[1]))
    for done, tile in enumerate(tiles, 1):
        block = rows[tile] if isinstance(rows, np.ndarray) else rows[tile].toarray()
        block = block / abs(block).max(axis=1, keepdims=True)
        block -= block.mean(axis=1, keepdims=True)
        standard[tile] = block / np.linalg.norm(block, axis=1, keepdims=True)
        for other in tiles[:done]:
            product = standard[tile] @ standard[other].T
            found[tile, other], found[other, tile] = product, product.T
            weakest = min(weakest, abs(product).min())
    return found, weakest


def equivalence_blockmodel(
    g: Graph,
    k: int,
    *,
    relations: Iterable[Graph] = (),
    weight: Weight = ...,
    threads: int | None = None,
) -> Blockmodel:
    """Return k positions by complete-linkage clustering of the distances between nodes' ties.

    The distance is the Euclidean one of :func:`structural_equivalence`. Time and memory are O(n²).

    Parameters
    ----------
    g : Graph
    k : int
    relations, weight
        See :func:`concor`.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    Blockmodel

    Examples
    --------
    >>> star = tk.Graph.from_edges([(0, 1), (0, 2), (0, 3)])
    >>> tk.equivalence_blockmodel(star, 2).image.tolist()
    [[0, 1], [1, 0]]
    """
    distances = structural_equivalence(g, weight=weight, relations=relations, threads=threads)
    n = g.num_nodes
    k = checks.integer("k", k, min(n, 1), n)
    return blockmodel(g, kernels.complete_linkage(distances, n, k, Run(1)), weight=weight)
