"""The existing links that the rest of the graph explains least."""

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Nodes, Progress
from tiekit.graph import Graph, gate
from tiekit.links.learning import ratio
from tiekit.links.methods import LOCAL, method_name
from tiekit.links.ranking import Links, labelled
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
    chances to be explained. Direction, weights and self-loops are ignored.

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
    pairs = pairs[pairs[:, 0] < pairs[:, 1]]
    x, y = (np.diff(csr.offsets) - 1.0)[pairs.T]
    if method == "katz":
        scores = _katz_without(csr, pairs, run)
    elif method == "distance":
        scores = -kernels.pair_hops(csr, pairs, g.num_nodes, True, run)
    elif method == "preferential_attachment":
        scores = x * y
        run.finish(True)
    else:
        scores = LOCAL["common_neighbors" if method == "jaccard" else method](csr, run).pairs(
            pairs, run
        )
        scores = ratio(scores, x + y - scores) if method == "jaccard" else scores
    order = np.lexsort((-x * y, scores))[:k]
    return labelled(g, (pairs[order], scores[order]))


def _katz_without(csr: Csr, pairs: Nodes, run: Run) -> Floats:
    """Take each edge out of the 2 x 2 block of the resolvent that its ends span (Woodbury)."""
    katz, n = Katz(csr, run), csr.num_nodes
    own = np.repeat(np.arange(n, dtype=np.int32), 2).reshape(n, 2)
    walks = katz.pairs(np.concatenate([own, pairs]), run)
    (a, d), b = 1 + walks[pairs.T], walks[n:]
    determinant = a * d - b * b
    off = b - katz.beta * determinant
    scores = off * determinant / (a * d - off * off)
    return np.where(scores > 1e-14 * b, scores, 0)
