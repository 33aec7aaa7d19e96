"""SALSA, many personalised PageRanks at once, and the graph of who defers to whom."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tiekit._core import ranking as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Labels, PerNode, Progress, Weight
from tiekit.centrality.link_analysis import HubsAndAuthorities, pagerank, teleport_vector
from tiekit.graph import Graph, gate
from tiekit.graph.rows import Rows


def salsa(
    g: Graph, *, weight: Weight = ..., threads: int | None = None, progress: Progress = None
) -> HubsAndAuthorities:
    """Return hubs and authorities by a walk that goes back and forth along arcs [1]_.

    Unlike in :func:`hits`, one tightly knit group cannot take all the score. The limit has a closed
    form, found in O(m). Without edges the scores are uniform.

    Parameters
    ----------
    g : Graph
    weight : str, array or None
        By default the "weight" column, if there is one.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    HubsAndAuthorities

    References
    ----------
    .. [1] R. Lempel and S. Moran, "The stochastic approach for link-structure analysis (SALSA) and
       the TKC effect", Computer Networks 33, 2000.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 2), (1, 2), (1, 3), (4, 2)], directed=True)
    >>> tk.salsa(g).authorities.tolist()
    [0.0, 0.0, 0.75, 0.25, 0.0]
    """
    csr = gate.strength_csr(g, weight)
    scores = kernels.salsa(csr, Run(threads, progress, "SALSA"))
    return HubsAndAuthorities(g.labels, *(s if s.any() else (s + 1) / len(s) for s in scores))


def personalized_pagerank(
    g: Graph,
    seeds: Any,
    *,
    damping: float = 0.85,
    weight: Weight = ...,
    tol: float = 1e-10,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return many personalised PageRanks, one row each, preparing the graph only once.

    Parameters
    ----------
    g : Graph
    seeds : list
        Where each walk's jumps land: a label, a list of labels (equally), or a dict or Series from
        labels to shares.
    damping, weight, tol, threads, progress
        As for :func:`pagerank`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "b"), ("b", "c")])
    >>> tk.personalized_pagerank(g, ["a", ["a", "c"]]).round(2).tolist()
    [[0.35, 0.46, 0.2], [0.27, 0.46, 0.27]]
    """
    csr = gate.strength_csr(g, weight)
    if checks.real("damping", damping, 0, 1) == 1:
        raise ValueError("with damping 1 the ranks may have no single limit; lower it")
    tol = checks.real("tol", tol, 0, strict=True)
    if gate.is_one_node(g, seeds) or _is_keyed(seeds):
        raise ValueError("seeds must be a list, with one entry for each PageRank")
    seeds = list(seeds)
    checks.fits_in_memory(
        16 * len(seeds) * g.num_nodes, f"{len(seeds):,} PageRanks", "ask for a few at a time"
    )
    teleports = np.zeros((len(seeds), g.num_nodes))
    for row, seed in zip(teleports, seeds, strict=True):
        if gate.is_one_node(g, seed):
            row[gate.position(g, seed)] = 1
        else:
            row[:] = teleport_vector(g, seed) if _is_keyed(seed) else _evenly_over(g, seed)
    run = Run(threads, progress, "personalised PageRank")
    return kernels.pageranks(csr, damping, teleports, tol, run).reshape(teleports.shape)


def community_pagerank(
    g: Graph,
    nodes: Labels,
    *,
    damping: float = 0.85,
    weight: Weight = ...,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return PageRank as one community sees it: jumps land evenly on its members.

    Parameters
    ----------
    g : Graph
    nodes : label or list of labels
        The members.
    damping, weight, threads, progress
        As for :func:`pagerank`.

    Examples
    --------
    >>> g = tk.datasets.florentine_families()
    >>> g.top(tk.community_pagerank(g, ["Strozzi", "Peruzzi"]), 1).labels.tolist()
    ['Strozzi']
    """
    gate.rows_of(g)
    return pagerank(
        g,
        personalization=_evenly_over(g, nodes),
        damping=damping,
        weight=weight,
        threads=threads,
        progress=progress,
    )


def _is_keyed(values: Any) -> bool:
    return isinstance(values, Mapping) or hasattr(values, "reindex")


def _evenly_over(g: Graph, nodes: Labels) -> Floats:
    members = gate.distinct_positions(g, nodes)
    if not len(members):
        raise ValueError("jumps need somewhere to land, but the list of nodes is empty")
    shares = np.zeros(g.num_nodes)
    shares[members] = 1 / len(members)
    return shares


def authority_graph(
    g: Graph,
    score: PerNode = None,
    *,
    top: int = 1,
    weight: Weight = ...,
    threads: int | None = None,
) -> Graph:
    """Return who defers to whom: arcs from each node to its neighbours of highest, higher score.

    The result has no cycle, and is a forest for ``top=1``. Nodes without outgoing arcs are the
    leaders. Our definition, after Toyoda and Kitsuregawa (2001).

    Parameters
    ----------
    g : Graph
        If directed, a node defers only to nodes that it points to.
    score : per-node values, optional
        By default :func:`pagerank`, in which scores within a billionth of each other tie.
    top : int
        The most arcs from a node. Of equal scores, the first node is taken.
    weight, threads
        For the default score, as for :func:`pagerank`.

    Returns
    -------
    Graph
        Directed, on the same nodes, with the node column "score".

    Examples
    --------
    >>> follows = tk.authority_graph(tk.datasets.florentine_families())
    >>> follows.labels[tk.degree(follows, direction="out") == 0].tolist()
    ['Medici', 'Strozzi', 'Guadagni']
    """
    csr = gate.as_csr(g)
    top = min(checks.integer("top", top, 1), g.num_nodes)
    if score is None:
        values = pagerank(g, weight=weight, tol=1e-12, threads=threads)
        compared = tied_within_rounding(values)
    else:
        compared = values = gate.node_numbers(g, score, "score")
    arcs = kernels.arcs_to_superiors(csr, compared, top, Run(threads))
    rows = Rows(g.num_nodes, arcs, {}, directed=True)
    return Graph(labels=g.labels, rows=rows, node_data={**g.node_data, "score": values.copy()})


def tied_within_rounding(scores: Floats) -> Floats:
    """Return ranks in place of scores, with one rank for those that differ only by rounding."""
    order = np.argsort(scores)
    rising = scores[order]
    ranks = np.zeros(len(scores))
    ranks[order[1:]] = np.cumsum(np.diff(rising) > 1e-9 * np.abs(rising[1:]))
    return ranks
