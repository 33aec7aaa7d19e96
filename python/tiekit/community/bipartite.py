"""Web communities as fans that link to the same centres."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import community as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Array, Label, Labels, Nodes, Progress
from tiekit.community.arguments import count_limit, seed_positions
from tiekit.community.rows import arcs_from, fan_links, keep_arcs
from tiekit.graph import Graph
from tiekit.graph.arrays import distinct
from tiekit.graph.labels import label_array, number_ids

_MOST = 2**31 - 2


class Core(Result):
    """The labels of some `fans`, and of the `centers` that they link to."""

    fans: Array
    centers: Array


class DenseCore(Core):
    """Fans and centres, with the number of `links` between them."""

    links: int


def _links(n: int, pairs: Nodes, run: Run) -> Csr:
    return graph_kernels.build_csr(n, pairs, np.empty(0), True, Combine.SUM, run)


def _shared_sets(
    links: Csr, support: int, sizes: tuple[int, int], maximal: bool, run: Run
) -> Iterator[tuple[Nodes, Nodes]]:
    """Yield the centres and the fans of each frequent set."""
    core = kernels.bipartite_core(links, sizes[0], support, run)
    stream = kernels.ItemsetStream(core, support, *sizes, maximal)
    while len((batch := stream.next(run))[1]):
        lists, ends = batch[0], batch[1].tolist()
        for begin, middle, end in zip([0, *ends[1::2]], ends[::2], ends[1::2], strict=False):
            yield lists[begin:middle], lists[middle:end]


def trawl(
    g: Graph,
    fans: int = 3,
    centers: int = 3,
    *,
    maximal: bool = False,
    max_in_degree: int | None = None,
    limit: int | None = None,
    progress: Progress = None,
) -> Iterator[Core]:
    """Yield every set of centres to all of which enough fans link, each with all its fans [1]_.

    There can be exponentially many, so they are found as you ask for them. Weights and self-loops
    are ignored. An undirected edge counts both ways, except in a two-mode graph, whose first side
    are the fans.

    Parameters
    ----------
    g : Graph
    fans, centers : int
        The least number of fans, and the number of centres.
    maximal : bool
        Yield instead the sets of at least so many centres that no larger such set contains.
    max_in_degree : int, optional
        First drop the centres with more fans than this, which are too popular to mark a community.
    limit : int, optional
        The most to yield.
    progress
        See :mod:`tiekit`.

    Yields
    ------
    Core

    References
    ----------
    .. [1] R. Kumar, P. Raghavan, S. Rajagopalan and A. Tomkins, "Trawling the Web for emerging
       cyber-communities", Computer Networks 31, 1481-1493, 1999.

    Examples
    --------
    >>> [core.centers.tolist() for core in tk.trawl(tk.datasets.davis_women(), 4, 4)]
    [['E3', 'E5', 'E6', 'E8'], ['E5', 'E6', 'E7', 'E8']]
    """
    links, run = fan_links(g), Run(None, progress, "trawling")
    fans, centers = (
        checks.integer("fans", fans, 1, _MOST),
        checks.integer("centers", centers, 1, _MOST),
    )
    if max_in_degree is not None:
        modest = np.bincount(links.targets) <= checks.integer("max_in_degree", max_in_degree)
        links = keep_arcs(links, modest[links.targets])
    found = _shared_sets(links, fans, (centers, _MOST if maximal else centers), bool(maximal), run)
    cores = (Core(g.labels[sharing], g.labels[shared]) for shared, sharing in found)
    return itertools.islice(cores, count_limit("limit", limit))


def frequent_itemsets(
    baskets: Iterable[Iterable[Label]],
    support: int,
    *,
    min_size: int = 1,
    max_size: int | None = None,
    maximal: bool = False,
    limit: int | None = None,
    progress: Progress = None,
) -> Iterator[tuple[tuple[Any, ...], int]]:
    """Yield each set of items that enough baskets hold [1]_, with the number that do.

    Parameters
    ----------
    baskets : collections of items
    support : int
        The least number of baskets.
    min_size, max_size : int
        Of the sets to yield.
    maximal : bool
        Leave out the sets that a larger frequent one contains, whatever its size.
    limit : int, optional
        The most to yield.
    progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] R. Agrawal and R. Srikant, "Fast algorithms for mining association rules", VLDB,
       487-499, 1994.

    Examples
    --------
    >>> baskets = [["tea", "milk"], ["tea", "milk", "jam"], ["tea"]]
    >>> list(tk.frequent_itemsets(baskets, 2))
    [(('tea',), 3), (('tea', 'milk'), 2), (('milk',), 2)]
    """
    support = checks.integer("support", support, 1, _MOST)
    least = checks.integer("min_size", min_size, 1, _MOST)
    most = _MOST if max_size is None else checks.integer("max_size", max_size, least, _MOST)
    run = Run(None, progress, "frequent itemsets")
    listed: list[Label] = []
    ends = [0]
    for basket in baskets:
        if isinstance(basket, str | bytes):
            raise ValueError(f"each basket must be a collection of items, not the text {basket!r}")
        # A set's order changes from run to run.
        listed += sorted(basket, key=repr) if isinstance(basket, set | frozenset) else list(basket)
        ends.append(len(listed))
    items, codes = number_ids(label_array(listed))
    holders = np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
    links = _links(max(len(ends), len(items)), np.column_stack([holders, codes]), run)
    found = _shared_sets(links, support, (least, _MOST if maximal else most), bool(maximal), run)
    sets = ((tuple(items[held].tolist()), len(by)) for held, by in found if len(held) <= most)
    return itertools.islice(sets, count_limit("limit", limit))


def dense_bipartite(
    g: Graph,
    seeds: Labels = None,
    *,
    min_links: int = 3,
    min_fans: int = 3,
    shared: int = 1,
    rounds: int = 1,
    threads: int | None = None,
) -> DenseCore:
    """Return fans that each link to several centres, which each have several of those fans [1]_.

    The candidates grow from the seeds by co-citation, and are then pruned. The result may be empty
    or lose the seeds, and a node may be both fan and centre. Links are as for :func:`trawl`.

    Parameters
    ----------
    g : Graph
    seeds : label or labels, optional
        The first fans. By default, every node.
    min_links, min_fans : int
        The least number of centres for each fan, and of fans for each centre.
    shared, rounds : int
        In each of `rounds` rounds, the nodes that link to at least `shared` of the fans' centres
        become fans too.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    DenseCore

    References
    ----------
    .. [1] Reddy and Kitsuregawa, 2001.

    Examples
    --------
    >>> core = tk.dense_bipartite(tk.datasets.davis_women(), min_links=4, min_fans=4)
    >>> len(core.fans), len(core.centers), core.links
    (14, 9, 66)
    """
    links, run = fan_links(g), Run(threads)
    min_links = checks.integer("min_links", min_links, 1, _MOST)
    min_fans = checks.integer("min_fans", min_fans, 1, _MOST)
    shared, rounds = checks.integer("shared", shared, 1), checks.integer("rounds", rounds)
    if seeds is not None:
        fans = seed_positions(g, seeds, "seeds")
        for _ in range(rounds):
            centers = distinct(arcs_from(links, fans)[:, 1])
            citing = arcs_from(graph_kernels.transposed(links, run), centers)[:, 1]
            candidates, counts = np.unique(citing, return_counts=True)
            known, fans = len(fans), distinct(np.append(fans, candidates[counts >= shared]))
            if len(fans) == known:
                break
        links = _links(g.num_nodes, arcs_from(links, fans), run)
    core = kernels.bipartite_core(links, min_links, min_fans, run)
    kept = np.flatnonzero(np.diff(core.offsets))
    return DenseCore(
        g.labels[kept], g.labels[np.flatnonzero(np.bincount(core.targets))], core.num_arcs
    )
