"""The hierarchical identity model: why letters find strangers through acquaintances."""

import dataclasses

import numpy as np

from tiekit._core import search as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.trials import mean_and_stderr
from tiekit.base.types import Nodes, Progress
from tiekit.generate.common import check_size
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import node_count
from tiekit.search.walks import Routes, chosen_pairs, hop_limit, route_fields

SEARCHABLE = 0.05


class IdentitySearch(Routes):
    """:class:`Routes` through a generated society, before any message is lost.

    Attributes
    ----------
    completion, completion_stderr : float
        The share of messages that arrive once some are lost at every hop, and its standard error.
    searchable : bool
        Whether that is at least 5%.
    graph : Graph
    groups : numpy.ndarray
        Each node's group in each hierarchy, one row a node.
    """

    completion: float
    completion_stderr: float
    searchable: bool
    graph: Graph
    groups: Nodes = dataclasses.field(repr=False)


def identity(
    levels: int,
    *,
    group_size: int = 100,
    branching: int = 2,
    hierarchies: int = 2,
    homophily: float = 1.0,
    mean_degree: float | None = None,
    loss: float = 0.25,
    trials: int = 1000,
    max_hops: int | None = 40,
    paths: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> IdentitySearch:
    """Build a society whose people belong to several hierarchies, and send messages through it.

    After Watts, Dodds and Newman [1]_. Two people are 1 apart in the same group, and 1 more for
    each level up to where their branches meet. A holder passes a message to the acquaintance
    nearest the target in any hierarchy.

    Parameters
    ----------
    levels, group_size, branching : int
        There are ``group_size * branching ** (levels - 1)`` people.
    hierarchies : int
        The independent ways in which they are grouped, such as by place and by trade.
    homophily : float
        A tie spans distance x in proportion to ``exp(-homophily * x)``.
    mean_degree : float, optional
        By default ``group_size - 1``.
    loss : float
        The chance that a message is dropped at each hop.
    trials, max_hops, paths, seed, threads, progress
        As for :func:`greedy`.

    Returns
    -------
    IdentitySearch

    References
    ----------
    .. [1] D. J. Watts, P. S. Dodds and M. E. J. Newman, "Identity and search in social networks",
       Science 296, 1302-1305, 2002.

    Examples
    --------
    >>> found = tk.search.identity(8, group_size=25, seed=0)
    >>> found.graph.num_nodes, found.searchable
    (3200, True)
    """
    levels = checks.integer("levels", levels, 1, 31)
    group_size = checks.integer("group_size", group_size, 2)
    branching = checks.integer("branching", branching, 2, 2**31 - 1)
    n = node_count("the number of people", group_size * branching ** (levels - 1))
    hierarchies = checks.integer("hierarchies", hierarchies, 1, 1000)
    homophily = checks.real("homophily", homophily)
    degree = (
        group_size - 1 if mean_degree is None else checks.real("mean_degree", mean_degree, 0, n - 1)
    )
    loss = checks.real("loss", loss, 0, 1)
    num_edges = round(n * degree / 2)
    check_size(n * hierarchies, 2 * num_edges)
    run, bits = Run(threads, progress, "identity model"), checks.seed_bits(seed)
    edges, groups = kernels.identity_network(
        group_size, branching, levels, hierarchies, homophily, num_edges, bits, run
    )
    g = Graph.from_edges(edges, num_nodes=n)
    ends = chosen_pairs(g, None, trials, bits, run)
    walks = kernels.identity_routes(
        gate.as_csr(g), groups, branching, ends, hop_limit(max_hops), bool(paths), bits, run
    )
    completion, error = mean_and_stderr(np.where(walks[1], (1 - loss) ** walks[0], 0))
    return IdentitySearch(
        **route_fields(g, ends, walks, paths),
        completion=completion,
        completion_stderr=error,
        searchable=completion >= SEARCHABLE,
        graph=g,
        groups=groups.reshape(n, hierarchies),
    )
