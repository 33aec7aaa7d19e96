"""Scores that treat ties as wires, so that every path counts and not only the shortest."""

import itertools
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import ranking as kernels
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.run import Run
from tiekit.base.steps import row_slices, slices
from tiekit.base.types import Floats, Nodes, Progress, Weight
from tiekit.graph import Graph, gate

_INVERTED_AT_ONCE = 1000
_TILE = 512
# The entries of one block of edge currents: small enough to stay in the cache.
_BLOCK = 1 << 16


def information(
    g: Graph,
    *,
    weight: Weight = None,
    scale: Literal["total", "mean", "share"] = "total",
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return information centrality [1]_, or current-flow closeness: how low its resistance is.

    Each component is measured alone, and an isolate scores 0. Direction is ignored. The cost is
    cubic in the dense core that is left once sparse nodes are eliminated: practical up to a core of
    about 20,000 nodes.

    Parameters
    ----------
    g : Graph
    weight : str or array, optional
        Conductances. By default weights are ignored.
    scale : {"total", "mean", "share"}
        One over the node's total resistance to the others, as in NetworkX; that times the
        component's size, as in the paper; or the latter scaled to sum 1.
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] K. Stephenson and M. Zelen, "Rethinking centrality: methods and examples", Social
       Networks 11(1), 1989.

    Examples
    --------
    >>> tk.information(tk.Graph.from_edges([(0, 1), (1, 2)]), scale="mean").round(6).tolist()
    [1.0, 1.5, 1.0]
    """
    csr = _wires(g, weight)
    checks.choice("scale", scale, ("total", "mean", "share"))
    run = Run(threads, progress, "information")
    order, factors = _factor(csr, run)
    own, row_sums = kernels.inverse_diagonal(*factors, run)
    component = graph_kernels.weak_components(csr, run)[order]
    size = np.bincount(component)[component]
    resistance = size * own + np.bincount(component, own)[component] - 2 * row_sums
    scores = np.empty(g.num_nodes)
    scores[order] = (1 if scale == "total" else size) / np.where(size > 1, resistance, np.inf)
    return scores / scores.sum() if scale == "share" and scores.any() else scores


def current_flow_betweenness(
    g: Graph,
    *,
    weight: Weight = None,
    normalized: bool = True,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return the current through each node when a unit flows between every pair of others [1]_.

    This is also called random-walk betweenness. Direction is ignored, and pairs with no path add 0.
    A component takes O(nm log n) time and 8n² bytes: practical up to about 20,000 nodes.

    Parameters
    ----------
    g : Graph
    weight : str or array, optional
        Conductances. By default weights are ignored.
    normalized : bool
        Divide by the number of pairs of other nodes.
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] U. Brandes and D. Fleischer, "Centrality measures based on current flow", STACS 2005.

    Examples
    --------
    >>> triangle = tk.Graph.from_edges([(0, 1), (1, 2), (2, 0)])
    >>> tk.current_flow_betweenness(triangle).round(4).tolist()
    [0.3333, 0.3333, 0.3333]
    """
    csr = _wires(g, weight)
    component = graph_kernels.weak_components(csr, Run(threads))
    sizes = np.bincount(component)
    checks.fits_in_memory(
        8 * float(sizes.max(initial=0)) ** 2,
        f"current-flow betweenness among {sizes.max(initial=0):,} nodes",
        "use tk.betweenness or tk.approximate_betweenness",
    )
    by_component, ends = np.argsort(component, kind="stable").astype(np.int32), np.cumsum(sizes)
    scores = np.zeros(g.num_nodes)
    with looping(threads, progress, "current flow") as (run, report):
        # One relabelling makes each component a run of rows.
        grouped = graph_kernels.induced(csr, by_component, run)
        for first, last in np.stack([ends - sizes, ends], axis=1)[sizes > 2].tolist():
            part = _rows(grouped, first, last)
            scores[by_component[first:last]] = _throughput(part, run, report)
    return scores / max((g.num_nodes - 1) * (g.num_nodes - 2) / 2, 1) if normalized else scores


def _wires(g: Graph, weight: Weight) -> Csr:
    """Return the undirected ties that conduct."""
    csr = gate.strength_csr(g, weight, symmetric=True, loops=False)
    # Every undirected edge is a cycle of two arcs, so this drops just the weightless ones.
    return kernels.cyclic_arcs(csr, Run()) if csr.weighted and not csr.values.all() else csr


def _rows(csr: Csr, first: int, last: int) -> Csr:
    """Return a run of nodes that no edge leaves, at a cost that does not depend on the others."""
    offsets = csr.offsets[first : last + 1]
    arcs = slice(offsets[0], offsets[-1])
    sources = np.repeat(np.arange(last - first, dtype=np.int32), np.diff(offsets))
    ends = np.stack([sources, csr.targets[arcs] - first], axis=1)
    once = ends[:, 0] < ends[:, 1]
    values = csr.values[arcs][once] if csr.weighted else np.ones(once.sum())
    return graph_kernels.build_csr(last - first, ends[once], values, False, Combine.SUM, Run())


def _factor(csr: Csr, run: Run) -> tuple[Nodes, tuple[Floats, Csr, Floats]]:
    """Return the order of elimination, then what the kernels need to form the inverse."""
    order, resistance, shares, core = kernels.eliminate_sparse_nodes(csr, run)
    if not core.num_nodes:
        return order, (resistance, shares, np.empty(0))
    checks.fits_in_memory(
        16 * float(core.num_nodes) ** 2,
        f"the inverse of this graph's dense core of {core.num_nodes:,} nodes",
        "use tk.closeness or tk.harmonic",
    )
    n, strength = core.num_nodes, graph_kernels.out_strengths(core, run)
    negated, table = -gate.as_scipy(core), np.empty((n, n))
    for part in row_slices(n, n):
        negated[part].toarray(out=table[part])
    np.fill_diagonal(table, strength)
    grounds = np.unique(graph_kernels.weak_components(core, run), return_index=True)[1]
    table[grounds] = table[:, grounds] = 0
    table[grounds, grounds] = strength[grounds]
    _invert(table, strength)
    table[grounds, grounds] = 0
    return order, (resistance, shares, table)


def _invert(table: Floats, strength: Floats) -> None:
    """Invert a grounded Laplacian in place. By halves, since LAPACK would be deaf to Ctrl-C."""
    from scipy.linalg import lapack

    if len(table) <= _INVERTED_AT_ONCE:
        cholesky, failed = lapack.dpotrf(table)
        if failed or (np.square(cholesky.diagonal()) < 1e-10 * strength).any():
            raise ValueError("the weights differ too much in size for resistances to be computed")
        upper = lapack.dpotri(cholesky, overwrite_c=True)[0]
        np.add(upper, np.triu(upper, 1).T, out=table)
        return
    half = len(table) // 2
    first, between, second = table[:half, :half], table[half:, :half], table[half:, half:]
    _invert(first, strength[:half])
    solved = np.empty(between.shape)
    for rows, columns in _tiles(solved):
        solved[rows, columns] = -between[rows] @ first[:, columns]
    for rows, columns in _tiles(second):
        second[rows, columns] += solved[rows] @ between[columns].T
    _invert(second, strength[half:])
    for rows, columns in _tiles(between):
        between[rows, columns] = second[rows] @ solved[:, columns]
        table[:half, half:][columns, rows] = between[rows, columns].T
    for rows, columns in _tiles(first):
        first[rows, columns] += solved[:, rows].T @ between[:, columns]


def _tiles(table: Floats) -> Iterator[tuple[slice, slice]]:
    return itertools.product(slices(len(table), _TILE), slices(table.shape[1], _TILE))


def _throughput(csr: Csr, run: Run, report: Callable[[float], None]) -> Floats:
    """Return each node's summed current, in a connected graph."""
    n = csr.num_nodes
    order, factors = _factor(csr, run)
    potentials = kernels.whole_inverse(*factors, run).reshape(n, n)
    arcs = graph_kernels.arc_ends(csr, run)
    once = arcs[:, 0] < arcs[:, 1]
    ends, place = arcs[once], np.argsort(order)
    # Sorted, each value is the larger in i pairs and the smaller in n - 1 - i.
    times_larger = 2.0 * np.arange(n) - (n - 1)

    def summed_voltage(block: Nodes) -> Floats:
        drops = potentials[place[block[:, 0]]]
        drops -= potentials[place[block[:, 1]]]
        drops.sort(axis=1)
        return np.asarray(np.einsum("ij,j", drops, times_larger))

    blocks = np.array_split(ends, 1 + len(ends) * n // _BLOCK)
    voltage: list[Floats] = []
    wave = 16 * run.threads
    with ThreadPoolExecutor(run.threads) as pool:
        for first in range(0, len(blocks), wave):
            mapped = pool.map if len(blocks) > 4 else map
            voltage += mapped(summed_voltage, blocks[first : first + wave])
            if len(blocks) > wave:
                report(len(voltage) / len(blocks))
    current = np.concatenate(voltage) * csr.values[once]
    # Current enters and leaves a node, but only does one of the two at the pair's own ends.
    through: Floats = (np.bincount(ends.ravel(), current.repeat(2), n) - (n - 1)) / 2
    return np.where(np.diff(csr.offsets) > 1, through.clip(min=0), 0)
