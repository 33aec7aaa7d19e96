"""Closeness, and the other scores that add up a node's distances."""

import math

import numpy as np

from tiekit._core import Csr
from tiekit._core import distances as kernels
from tiekit._core import graph as graph_kernels
from tiekit._core import paths as path_kernels
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.run import Run
from tiekit.base.types import Array, Direction, Distance, Floats, Labels, Nodes, Progress
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.ranking import largest
from tiekit.paths.sums import (
    BATCH,
    distance_sums,
    distance_totals,
    oriented,
    search_run,
    sources_of,
)

_DISTANCES_AT_ONCE = 1 << 21


def closeness(
    g: Graph,
    nodes: Labels = None,
    *,
    distance: Distance = None,
    direction: Direction = "in",
    scale_by_reach: bool = True,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    r"""Return how near each node is to the others: one over its mean distance.

    If :math:`r` other nodes reach :math:`v`, then, after Wasserman and Faust,

    .. math:: c(v) = \frac{r}{n - 1} \cdot \frac{r}{\sum_u d(u, v)}

    Exact, in O(nm). Hops are searched from 512 nodes at a time [1]_, and lengths from 16.

    Parameters
    ----------
    g : Graph
    nodes : label or list of labels, optional
        Measure only these, in this order.
    distance : str or array, optional
        Edge lengths, none negative. The default counts hops.
    direction : {"in", "out", "all"}
        Use the paths to the node, as NetworkX does; those from it; or ignore direction.
    scale_by_reach : bool
        Whether to apply the first factor, without which a node in a tiny component scores highest.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        0 for a node that no other reaches.

    References
    ----------
    .. [1] M. Then et al., "The more the merrier: efficient multi-source graph traversal",
       PVLDB 8(4), 2014.

    Examples
    --------
    >>> tk.closeness(tk.Graph.from_edges([(0, 1), (1, 2)])).round(3).tolist()
    [0.667, 1.0, 0.667]
    """
    csr = oriented(g, distance, direction)
    run = search_run(csr, threads, progress, "closeness")
    if nodes is None:
        reached, total = distance_totals(csr, run)
    else:
        reached, total, *_ = distance_sums(csr, sources_of(g, nodes), run)
    return _closeness_from(reached, total, g.num_nodes, scale_by_reach=scale_by_reach)


def _closeness_from(
    reached: Nodes, total: Floats, num_nodes: int, *, scale_by_reach: bool = True
) -> Floats:
    """Return closeness from the first two of the distance sums."""
    scores: Floats = reached / np.where(total > 0, total, np.inf)
    if scale_by_reach:
        scores *= reached / max(num_nodes - 1, 1)
    return scores


def top_closeness(
    g: Graph,
    k: int = 10,
    *,
    distance: Distance = None,
    direction: Direction = "in",
    threads: int | None = None,
    progress: Progress = None,
) -> Ranking:
    """Return the k nodes of highest :func:`closeness`, exactly, without measuring all the others.

    Bounds rule some nodes out, and a search stops once its node cannot make the list [1]_. With
    `distance`, all nodes are measured.

    Parameters
    ----------
    g : Graph
    k : int
    distance, direction, threads, progress
        As for :func:`closeness`.

    Returns
    -------
    Ranking
        The same as ``g.top(tk.closeness(g), k)``.

    References
    ----------
    .. [1] E. Bergamini et al., "Computing top-k closeness centrality faster in unweighted graphs",
       ALENEX 2016.

    Examples
    --------
    >>> tk.top_closeness(tk.datasets.florentine_families(), 1)
    label   value
    Medici   0.56
    """
    csr = oriented(g, distance, direction)
    k = min(checks.integer("k", k), g.num_nodes)
    run = search_run(csr, threads, progress, "top closeness")
    n = g.num_nodes
    guesses, scores = max(2 * k, BATCH), np.zeros(n)
    if k == 0:
        return g.top(scores, 0)
    degrees = np.diff(csr.offsets)
    # Hanging trees and chains cost the full measure next to nothing.
    mostly_leaves = not csr.directed and 2 * np.count_nonzero(degrees == 1) > n
    if (
        csr.weighted
        or guesses >= n
        or mostly_leaves
        or (not csr.directed and len(kernels.pluck_trees(csr, Run(run.threads))[0]) <= guesses)
        or kernels.is_mostly_chains(csr, Run(run.threads))
    ):
        return g.top(_closeness_from(*distance_totals(csr, run), n), k)
    candidates = kernels.closeness_candidates(csr, k, run)
    candidates = candidates[degrees[candidates] > 0]
    hubs = largest(degrees[candidates], guesses)
    scores[candidates[hubs]] = _closeness_from(*distance_sums(csr, candidates[hubs], run)[:2], n)
    if len(rest := np.delete(candidates, hubs)):
        to_beat = scores[largest(scores, k)[-1]] * (n - 1)
        scores += _closeness_from(*kernels.closeness_contenders(csr, rest, to_beat, run), n)
    return g.top(scores, k)


def harmonic(
    g: Graph,
    nodes: Labels = None,
    *,
    distance: Distance = None,
    direction: Direction = "in",
    sources: Labels = None,
    normalized: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return each node's sum of 1 / distance from the others [1]_. Exact, in O(nm).

    A node with no path adds 0, and so does one at distance 0, as in NetworkX.

    Parameters
    ----------
    g : Graph
    nodes, distance, direction, threads, progress
        As for :func:`closeness`.
    sources : label or list of labels, optional
        Count only these as the others.
    normalized : bool
        Divide by n - 1.

    References
    ----------
    .. [1] P. Boldi and S. Vigna, "Axioms for centrality", Internet Mathematics 10(3-4), 2014.

    Examples
    --------
    >>> tk.harmonic(tk.Graph.from_edges([(0, 1), (1, 2)], num_nodes=4)).tolist()
    [1.5, 2.0, 1.5, 0.0]
    """
    csr = oriented(g, distance, direction)
    measured = sources_of(g, nodes)
    if sources is None:
        run = search_run(csr, threads, progress, "harmonic")
        scores = distance_sums(csr, measured, run).reciprocal
    else:
        others = gate.distinct_positions(g, sources)
        scores = _harmonic_from(csr, others, threads, progress)[measured]
    return scores / max(g.num_nodes - 1, 1) if normalized else scores


def _harmonic_from(csr: Csr, others: Nodes, threads: int | None, progress: Progress) -> Floats:
    n = csr.num_nodes
    scores = np.zeros(n)
    step = max(8, _DISTANCES_AT_ONCE // max(n, 1))
    with looping(threads, progress, "harmonic") as (run, report):
        backwards = graph_kernels.transposed(csr, run)
        for first in range(0, len(others), step):
            rows = path_kernels.distances(backwards, others[first : first + step], run)
            scores += np.reciprocal(rows, out=rows, where=rows > 0).reshape(-1, n).sum(axis=0)
            report(first / len(others))
    return scores


def radiality(
    g: Graph, *, normalized: bool = False, threads: int | None = None, progress: Progress = None
) -> Floats:
    """Return how far into the network each node's ties reach [1]_.

    This is the mean, over the other nodes, of diameter + 1 - hops to them, or of 0 if no path
    leads there.

    Parameters
    ----------
    g : Graph
    normalized : bool
        Divide by the diameter, for scores from 0 to 1.
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] T. W. Valente and R. K. Foreman, "Integration and radiality", Social Networks 20(1),
       1998.

    Examples
    --------
    >>> tk.radiality(tk.Graph.from_edges([(0, 1), (1, 2)], directed=True)).tolist()
    [1.5, 1.0, 0.0]
    """
    return _mean_reverse_distance(g, "out", normalized, threads, progress)


def integration(
    g: Graph, *, normalized: bool = False, threads: int | None = None, progress: Progress = None
) -> Floats:
    """Return how easily each node is reached: :func:`radiality` along the paths that end at it.

    Parameters
    ----------
    g : Graph
    normalized, threads, progress
        As for :func:`radiality`.

    Examples
    --------
    >>> tk.integration(tk.Graph.from_edges([(0, 1), (1, 2)], directed=True)).tolist()
    [0.0, 1.0, 1.5]
    """
    return _mean_reverse_distance(g, "in", normalized, threads, progress)


def _mean_reverse_distance(
    g: Graph, direction: Direction, normalized: bool, threads: int | None, progress: Progress
) -> Floats:
    csr = oriented(g, None, direction)
    sums = distance_sums(csr, sources_of(g, None), search_run(csr, threads, progress, "distances"))
    diameter = float(sums.farthest.max(initial=1))
    scores = (sums.reached * (diameter + 1) - sums.total) / max(g.num_nodes - 1, 1)
    return scores / diameter if normalized else scores


def reach(
    g: Graph,
    k: float = 2,
    *,
    distance: Distance = None,
    direction: Direction = "out",
    normalized: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Array:
    """Return the number of other nodes within k hops of each node.

    Parameters
    ----------
    g : Graph
    k : number
        The radius; it may be infinite.
    distance : str or array, optional
        Edge lengths, in which k is then measured.
    direction : {"out", "in", "all"}
        Count the nodes that it reaches, those that reach it, or ignore direction.
    normalized : bool
        Return shares of n - 1.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.reach(tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)])).tolist()
    [2, 3, 3, 2]
    """
    csr = oriented(g, distance, direction)
    run = search_run(csr, threads, progress, "reach")
    reached = distance_sums(csr, sources_of(g, None), run, _radius(k)).reached.astype(np.int64)
    return reached / max(g.num_nodes - 1, 1) if normalized else reached


def group_reach(
    g: Graph,
    nodes: Labels,
    k: float = 2,
    *,
    direction: Direction = "out",
    normalized: bool = False,
    threads: int | None = None,
) -> float:
    """Return the number of nodes outside a set that lie within k hops of any member.

    Parameters
    ----------
    g : Graph
    nodes : label or list of labels
    k, direction, threads
        As for :func:`reach`.
    normalized : bool
        Return a share of the nodes outside the set.

    Examples
    --------
    >>> tk.group_reach(tk.datasets.florentine_families(), ["Medici", "Strozzi"], 1)
    9
    """
    csr = oriented(g, None, direction)
    members = gate.distinct_positions(g, nodes)
    hops = int(min(_radius(k), g.num_nodes))
    count = kernels.count_within(csr, members, hops, Run(threads)) - len(members)
    return count / max(g.num_nodes - len(members), 1) if normalized else count


def _radius(k: float) -> float:
    return math.inf if k == math.inf else checks.real("k", k, 0)
