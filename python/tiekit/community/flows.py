"""Groups on either side of a minimum cut."""

import numpy as np

from tiekit._core import Csr
from tiekit._core import community as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.result import Result, brief
from tiekit.base.run import Run
from tiekit.base.types import Array, Labels, Nodes, Progress, Weight
from tiekit.community.arguments import seed_positions
from tiekit.community.rows import arcs_from
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.arrays import distinct

_FIRST_REGION = 1024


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
    sources, targets = seed_positions(g, source, "source"), seed_positions(g, target, "target")
    if both := set(sources.tolist()).intersection(targets.tolist()):
        raise ValueError(f"node {brief(g.labels[min(both)])} is in both the source and the target")
    _, side, unique = kernels.minimum_cut(csr, 1, sources, targets, np.inf, run)
    value, ends = kernels.cut_arcs(csr, side, run)
    far, labels = side.astype(bool), g.labels
    return TwoWaySplit(
        g, side ^ side[0], value, labels[ends], labels[~far], labels[far], unique, weight=weight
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
    what the seeds could still send more to. Only the part of the graph around it is read. A
    directed graph is taken in its symmetric form.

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
    start = seed_positions(g, seeds, "seeds")
    if capacity is not None:
        capacity = checks.real("capacity", capacity, 0, strict=True)
    if not checks.integer("crawl", crawl):
        flow, members = _flow_in_whole(csr, start, capacity, run)
    for _ in range(crawl):
        flow, members, _arcs = _flow_within(csr, _within_two_hops(csr, start), start, capacity, run)
        if len(members) == len(start):
            break
        inside = graph_kernels.out_strengths(graph_kernels.induced(csr, members, run), run)
        inside[members.searchsorted(start)] = -1
        start = distinct(np.append(start, members[inside.argmax()]))
    return FlowCommunity(g.labels[members], flow)


def _flow_in_whole(csr: Csr, seeds: Nodes, capacity: float | None, run: Run) -> tuple[float, Nodes]:
    """Widen a region until it holds every tie of its community: the rest then changes nothing."""
    size = _FIRST_REGION + 8 * len(seeds)
    while True:
        near = np.sort(kernels.nearest_nodes(csr, seeds, min(size, csr.num_nodes), run))
        flow, members, arcs = _flow_within(csr, near, seeds, capacity, run)
        if arcs == _arcs_of(csr, members):
            return flow, members
        size = 8 * len(near)


def _flow_within(
    csr: Csr, near: Nodes, seeds: Nodes, capacity: float | None, run: Run
) -> tuple[float, Nodes, int]:
    """Return the flow among some nodes, the community, and how many of its arcs end among them."""
    region = graph_kernels.induced(csr, near, run)
    sources = near.searchsorted(seeds).astype(np.int32)
    sinks = np.delete(np.arange(len(near), dtype=np.int32), sources)
    flow, side, _ = kernels.minimum_cut(region, capacity or len(seeds), sources, sinks, 1, run)
    inside = np.flatnonzero(side == 0)
    return flow, near[inside], _arcs_of(region, inside)


def _arcs_of(csr: Csr, nodes: Array) -> int:
    return int((csr.offsets[nodes + 1] - csr.offsets[nodes]).sum())


def _within_two_hops(csr: Csr, nodes: Nodes) -> Nodes:
    for _ in range(2):
        nodes = distinct(np.append(nodes, arcs_from(csr, nodes)[:, 1]))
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
    value, ends = kernels.cut_arcs(csr, membership, run)
    return Split(g, membership, value, g.labels[ends], weight=weight)
