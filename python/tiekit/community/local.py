"""One community around given nodes."""

from typing import Literal

import numpy as np

from tiekit._core import community as kernels
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Labels, Progress, Weight
from tiekit.community.arguments import count_limit, seed_positions
from tiekit.community.scores import CutScores, best_prefix, score_set, volumes_of
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import distinct


def sweep_cut(
    g: Graph,
    order: Labels,
    *,
    score: Literal[
        "conductance", "expansion", "normalized_cut", "ratio_cut", "cut_ratio"
    ] = "conductance",
    weight: Weight = ...,
) -> CutScores:
    """Return the prefix of a list of nodes that is best cut off from the rest.

    Parameters
    ----------
    g : Graph
    order : labels
        Distinct nodes: all of them, or only the first few.
    score : str
        The field of :class:`CutScores` to minimise.
    weight : str, array or None
        By default the "weight" column, if there is one.

    Returns
    -------
    CutScores

    Examples
    --------
    >>> tk.sweep_cut(tk.datasets.karate(), [16, 5, 6, 4, 10, 33, 0]).nodes.tolist()
    [16, 5, 6, 4, 10]
    """
    volumes, run = volumes_of(g, weight), Run()
    positions = gate.positions(g, order)
    if not len(positions):
        raise ValueError("order must name at least one node")
    if len(distinct(positions)) < len(positions):
        twice = g.labels[np.bincount(positions).argmax()]
        raise ValueError(f"order names node {brief(twice)} twice")
    size, _ = best_prefix(volumes, positions, score, run)
    return score_set(g, volumes, positions[:size], run)


def local_community(
    g: Graph,
    seeds: Labels,
    *,
    weight: Weight = ...,
    damping: float = 0.85,
    tol: float = 1e-4,
    max_size: int | None = None,
    progress: Progress = None,
) -> CutScores:
    """Return a set of low conductance around some nodes, by a personalised PageRank sweep [1]_.

    The work is O(1 / (tol (1 - damping))), however large the graph, once a first call has summed
    any weights. So a group with more ties than that is found only in part: lower `tol`. A directed
    graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    seeds : label or labels
        They are always in the result.
    weight : str, array or None
        By default the "weight" column, if there is one.
    damping : float
        The chance that the walk goes on. Nearer 1 it strays further.
    tol : float
        The PageRank that may be left unspread on each tie of average weight. Smaller values find
        larger communities: about 0.1 over the number of ties that you expect it to hold.
    max_size : int, optional
        The most nodes to return, unless the seeds are more.
    progress
        See :mod:`tiekit`.

    Returns
    -------
    CutScores
        Its ``nodes`` are the seeds and then the other members, closest first.

    References
    ----------
    .. [1] R. Andersen, F. Chung and K. Lang, "Local graph partitioning using PageRank vectors",
       FOCS 2006.

    Examples
    --------
    >>> found = tk.local_community(tk.datasets.karate(), 16, max_size=8)
    >>> sorted(found.nodes.tolist()), found.conductance
    ([4, 5, 6, 10, 16], 0.25)
    """
    volumes, run = volumes_of(g, weight, symmetric=True), Run(1, progress, "local community")
    start = seed_positions(g, seeds, "seeds")
    damping = checks.real("damping", damping, 0, 1, strict=True)
    mean_weight = volumes.total / volumes.csr.num_arcs if volumes.total else 1.0
    tol = checks.real("tol", tol, 1e-15)
    settings = damping, tol / mean_weight, 1 / (tol * (1 - damping))
    order = kernels.rank_around(volumes.csr, volumes.strengths, start, *settings, run)
    order = order[: max(count_limit("max_size", max_size), len(start))]
    size, _ = best_prefix(volumes, order, "conductance", run, len(start))
    return score_set(g, volumes, order[:size], run)
