"""Groups on either side of a minimum cut."""

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import community as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.result import Result, brief
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Labels, Nodes, Progress, Weight
from tiekit.community.local import distinct_positions
from tiekit.community.rows import arcs_from
from tiekit.graph import Graph, Partition, gate


class Split(Partition):
    """A partition with the `value` of its cut, and the cut's `edges` as pairs of labels."""

    value: float
    edges: Array


class TwoWaySplit(Split):
    """A minimum cut between two sides.

    Attributes
    ----------
    source_side, target_side : numpy.ndarray
        Their labels. Where several cuts are equally light, the source's side is the smallest.
    unique : bool
        Whether no other cut is as light.
    """

    source_side: Array
    target_side: Array
    unique: bool


class FlowCommunity(Result):
    """The labels of a community's `nodes`, and the maximum `flow` that fenced it in."""

    nodes: Array
    flow: float


def _cut_edges(g: Graph, csr: Csr, membership: Array) -> tuple[float, Array]:
    """Return the weight and the labels of the arcs from a group to a later one."""
    ends = graph_kernels.arc_ends(csr, Run())
    first, second = membership[ends].T
    cut = np.flatnonzero(first < second)
    return float(csr.values[cut].sum() if csr.weighted else len(cut)), g.labels[ends[cut]]


def _minimum_cut(
    csr: Csr, scale: float, sources: Nodes, drains: Floats, run: Run
) -> tuple[float, Nodes, bool]:
    """Feed the sources without limit, and let each node drain so much to a common sink."""
    n, sinks = csr.num_nodes, np.flatnonzero(drains).astype(np.int32)
    pairs = [
        graph_kernels.arc_ends(csr, run),
        np.column_stack([np.full_like(sources, n), sources]),
        np.column_stack([sinks, np.full_like(sinks, n + 1)]),
    ]
    ties = scale * (csr.values if csr.weighted else np.ones(csr.num_arcs))
    room = np.concatenate([ties, np.full(len(sources), np.inf), drains[sinks]])
    network = graph_kernels.build_csr(n + 2, np.concatenate(pairs), room, True, Combine.SUM, run)
    flow, side, reaching_sink = kernels.minimum_cut_sides(network, n, n + 1, run)
    return flow, np.sort(side)[:-1], len(side) + reaching_sink == n + 2


def min_cut_split(
    g: Graph,
    source: Labels,
    target: Labels,
    *,
    weight: Weight = ...,
    threads: int | None = None,
    progress: Progress = None,
) -> TwoWaySplit:
    """Return the two sides of the lightest cut between two nodes or sets, as Zachary did [1]_.

    Weights are capacities. In a directed graph only arcs from the source's side count.

    Parameters
    ----------
    g : Graph
    source, target : label or labels
    weight : str, array or None
        By default the "weight" column, if there is one.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    TwoWaySplit
        A Partition that also has the cut's ``value`` and ``edges``.

    References
    ----------
    .. [1] W. W. Zachary, "An information flow model for conflict and fission in small groups",
       Journal of Anthropological Research 33, 452-473, 1977.

    Examples
    --------
    >>> split = tk.min_cut_split(tk.datasets.karate(), 0, 33, weight="contexts")
    >>> split.value, len(split.source_side), split.unique
    (22.0, 16, True)
    """
    csr, run = gate.strength_csr(g, weight, loops=False), Run(threads, progress, "minimum cut")
    sources, targets = (
        distinct_positions(g, source, "source"),
        distinct_positions(g, target, "target"),
    )
    if len(both := np.intersect1d(sources, targets)):
        raise ValueError(f"node {brief(g.labels[both[0]])} is in both the source and the target")
    drains = np.zeros(g.num_nodes)
    drains[targets] = np.inf
    _, side, unique = _minimum_cut(csr, 1, sources, drains, run)
    far = np.ones(g.num_nodes, dtype=bool)
    far[side] = False
    value, edges = _cut_edges(g, csr, far)
    membership = (far != far[0]).astype(np.int32)
    return TwoWaySplit(
        g, membership, value, edges, g.labels[side], g.labels[far], unique, weight=weight
    )


def flow_community(
    g: Graph,
    seeds: Labels,
    *,
    capacity: float | None = None,
    crawl: int = 0,
    weight: Weight = ...,
    threads: int | None = None,
    progress: Progress = None,
) -> FlowCommunity:
    """Return the community around some nodes that a maximum flow finds, after Flake [1]_.

    The seeds send flow along the ties, and every other node can absorb one unit. The community is
    what the seeds could still send more to. A directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    seeds : label or labels
    capacity : float, optional
        What a tie of weight 1 can carry; by default the number of seeds. Too little returns the
        seeds alone, and too much their whole components.
    crawl : int
        If above 0, look only within two hops of the seeds, and do so this many times; the paper
        takes 4. After each, the member with the most weight inside the community becomes a seed.
    weight : str, array or None
        By default the "weight" column, if there is one.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    FlowCommunity

    References
    ----------
    .. [1] G. W. Flake, S. Lawrence and C. L. Giles, "Efficient identification of web communities",
       KDD, 150-160, 2000.

    Examples
    --------
    >>> tk.flow_community(tk.datasets.karate(), [5, 6])
    FlowCommunity(nodes=[5, 6, 16], flow=9)
    """
    csr = gate.strength_csr(g, weight, symmetric=True, loops=False)
    run = Run(threads, progress, "flow community")
    start = distinct_positions(g, seeds, "seeds")
    if capacity is not None:
        capacity = checks.real("capacity", capacity, 0, strict=True)
    for _ in range(max(checks.integer("crawl", crawl), 1)):
        near = _within_two_hops(csr, start) if crawl else np.arange(g.num_nodes, dtype=np.int32)
        region = graph_kernels.induced(csr, near, run) if crawl else csr
        sources = np.searchsorted(near, start).astype(np.int32)
        drains = np.ones(len(near))
        drains[sources] = 0
        flow, side, _unique = _minimum_cut(region, capacity or len(start), sources, drains, run)
        members = near[side]
        if len(members) == len(start):
            break
        inside = graph_kernels.out_strengths(graph_kernels.induced(region, side, run), run)
        start = np.union1d(start, members[np.where(drains[side], inside, -1).argmax()])
    return FlowCommunity(g.labels[members], flow)


def _within_two_hops(csr: Csr, nodes: Nodes) -> Nodes:
    for _ in range(2):
        nodes = np.union1d(nodes, arcs_from(csr, nodes)[:, 1])
    return nodes


def karger(
    g: Graph,
    k: int = 2,
    *,
    trials: int = 1000,
    weight: Weight = ...,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Split:
    """Return the lightest cut into k groups that random contraction of edges finds [1]_.

    A light cut tends to cut off single nodes. Groups never span components, so there can be more
    than k. A directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    k : int
        The number of groups, or of nodes if those are fewer.
    trials : int
        For k = 2, each finds the minimum with a chance of at least 2 / (n (n - 1)).
    weight : str, array or None
        By default the "weight" column, if there is one.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Split
        A Partition that also has the cut's ``value`` and ``edges``.

    References
    ----------
    .. [1] D. R. Karger, "Global min-cuts in RNC, and other ramifications of a simple min-cut
       algorithm", SODA, 21-30, 1993.

    Examples
    --------
    >>> tk.karger(tk.datasets.karate(), seed=0).edges.tolist()
    [[0, 11]]
    """
    csr = gate.strength_csr(g, weight, symmetric=True)
    count, trials = min(checks.integer("k", k, 1), g.num_nodes), checks.integer("trials", trials, 1)
    run = Run(threads, progress, "Karger")
    membership = kernels.karger(csr, count, trials, checks.seed_bits(seed), run)
    return Split(g, membership, *_cut_edges(g, csr, membership), weight=weight)
