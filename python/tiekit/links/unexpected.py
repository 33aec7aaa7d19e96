"""The existing links that the rest of the graph explains least."""

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit._core import structure as structure_kernels
from tiekit.base import checks, sorting
from tiekit.base.run import Run
from tiekit.base.types import Floats, Ints, Nodes, Progress
from tiekit.graph import Graph, gate
from tiekit.graph.ranking import largest
from tiekit.links.local import Overlap, overlap_without_edge
from tiekit.links.methods import LOCAL, METHODS, method_name
from tiekit.links.ranking import Links, labelled
from tiekit.links.two_mode import sides_of
from tiekit.links.walks import Katz


def anomalies(
    g: Graph,
    method: str = "adamic_adar",
    k: int = 10,
    *,
    threads: int | None = None,
    progress: Progress = None,
) -> Links:
    """Return the k edges that score lowest once they themselves are removed, lowest first [1]_.

    Among equal scores, edges between better-connected nodes come first, since those had more
    chances to be explained. Direction, weights and self-loops are ignored. In a two-mode graph,
    walks of three steps stand in for common neighbours.

    Parameters
    ----------
    g : Graph
    method : str
        One of the five scores from neighbours, "distance" or "katz".
    k : int
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Links

    References
    ----------
    .. [1] M. J. Rattigan and D. Jensen, "The case for anomalous link discovery", SIGKDD
       Explorations 7(2), 41-47, 2005.

    Examples
    --------
    >>> tk.links.anomalies(tk.datasets.karate(), k=1).pairs.tolist()
    [[0, 31]]
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    method = checks.choice("method", method_name(method), [*LOCAL, "distance", "katz"])
    k = checks.integer("k", k)
    run = Run(threads, progress, "unexpected links")
    pairs = graph_kernels.arc_ends(csr, Run(threads))
    pairs = pairs.compress(pairs[:, 0] < pairs[:, 1], axis=0)
    degree = np.diff(csr.offsets) - 1.0
    chances = degree.take(pairs[:, 0]) * degree.take(pairs[:, 1])
    if issubclass(scorer := METHODS[method], Overlap):
        scores = overlap_without_edge(csr, scorer.kind, pairs, run, two_mode=g.two_mode)
    elif method == "katz":
        scores = _katz_without(csr, pairs, run)
    elif method == "distance":
        scores = _distance_without(csr, pairs, run)
    else:
        scores = chances
        run.finish(True)
    order = _lowest(scores, chances, k)
    sides = sides_of(g)
    return labelled(g, (sides.listed(pairs[order]) if sides else pairs[order], scores[order]))


def _lowest(scores: Floats, chances: Floats, k: int) -> Ints:
    """Return the places of the k lowest scores, and among equals of those with most chances."""
    order = largest(-scores, k)
    if len(order):
        cut = scores[order[-1]]
        below, tied = order[scores[order] < cut], np.flatnonzero(scores == cut)
        order = np.concatenate([below, tied[largest(chances[tied], k - len(below))]])
    return order[sorting.lexsort(-chances[order], scores[order])]


def _distance_without(csr: Csr, pairs: Nodes, run: Run) -> Floats:
    # The search around a bridge would cover one whole side of it, in vain.
    has_detour = structure_kernels.are_bridges(csr, pairs, Run(run.threads)) == 0
    scores = np.full(len(pairs), -np.inf)
    scores[has_detour] = -kernels.pair_hops(csr, pairs[has_detour], csr.num_nodes, True, run)
    return scores


def _katz_without(csr: Csr, pairs: Nodes, run: Run) -> Floats:
    """Take each edge out of the 2 x 2 block of the resolvent that its ends span (Woodbury)."""
    katz, ends = Katz(csr, run), np.flatnonzero(np.diff(csr.offsets)).astype(np.int32)
    walks = katz.pairs(np.concatenate([np.column_stack([ends, ends]), pairs]), run)
    (a, d), b = 1 + walks[ends.searchsorted(pairs.T)], walks[len(ends) :]
    determinant = a * d - b * b
    off = b - katz.beta * determinant
    scores = off * determinant / (a * d - off * off)
    return np.where(scores > 1e-14 * b, scores, 0)
