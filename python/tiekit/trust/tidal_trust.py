"""TidalTrust: the rating that one person would give another, from those in between."""

from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import trust as kernels
from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Label, Labels, Nodes, Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.trust.ratings import ratings_csr


class TidalTrust(TableResult):
    """Inferred ratings.

    Attributes
    ----------
    source, target : numpy.ndarray
        Labels.
    rating : numpy.ndarray
        NaN where there is no path.
    threshold : numpy.ndarray
        The least rating that was followed; infinite for a direct rating.
    depth : numpy.ndarray
        The hops from source to target; -1 where there is no path.
    """

    source: Array
    target: Array
    rating: Floats
    threshold: Floats
    depth: Nodes


def tidal(
    g: Graph,
    source: Label,
    target: Labels,
    *,
    weight: Weight = ...,
    max_depth: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Any:
    """Infer the rating that one node would give another [1]_.

    The ratings of the target are averaged back along the shortest paths, using only those paths
    whose weakest rating is the strongest to be had. It costs O(n + m) at most for each target.

    Parameters
    ----------
    g : Graph
        An arc is a rating of its target.
    source : label
    target : label or list of labels
    weight : str or array, optional
        The ratings; by default the "weight" column. A rating of zero or less counts only as the
        last step of a path.
    max_depth : int, optional
        The most hops that a path may have.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    float or numpy.ndarray
        The source's own rating, if it has one; NaN if there is no path, or for the source itself.
        :func:`tidal_pairs` also gives the threshold and the depth.

    References
    ----------
    .. [1] J. Golbeck, "Computing and Applying Trust in Web-based Social Networks", PhD thesis,
       University of Maryland, 2005.

    Examples
    --------
    >>> edges = [("Ana", "Bo"), ("Ana", "Cy"), ("Bo", "Di"), ("Cy", "Di")]
    >>> g = tk.Graph.from_edges(edges, weight=[9, 3, 8, 1], directed=True)
    >>> tk.trust.tidal(g, "Ana", "Di")
    8.0
    """
    csr = ratings_csr(g, weight)
    start, targets = gate.position(g, source), gate.positions(g, target)
    pairs = np.full((len(targets), 2), start, dtype=np.int32)
    pairs[:, 1] = targets
    ratings = _infer(csr, pairs, max_depth, Run(threads, progress, "TidalTrust"))[0]
    return float(ratings[0]) if gate.is_one_node(g, target) else ratings


def tidal_pairs(
    g: Graph,
    pairs: Any,
    *,
    weight: Weight = ...,
    max_depth: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> TidalTrust:
    """Infer the ratings of many pairs, each with its threshold and depth.

    Parameters
    ----------
    pairs : sequence of (source, target) labels
    g, weight, max_depth, threads, progress
        As for :func:`tidal`.

    Returns
    -------
    TidalTrust

    Examples
    --------
    >>> g = tk.Graph.from_edges([("Ana", "Bo"), ("Bo", "Cy")], weight=[9, 7], directed=True)
    >>> tk.trust.tidal_pairs(g, [("Ana", "Cy")])
    source  target  rating  threshold  depth
    Ana     Cy           7          9      2
    """
    csr = ratings_csr(g, weight)
    ends = gate.pair_positions(g, pairs)
    by_source = np.argsort(ends[:, 0], kind="stable")
    found = _infer(csr, ends[by_source], max_depth, Run(threads, progress, "TidalTrust"))
    back = np.argsort(by_source)
    return TidalTrust(
        g.labels[ends[:, 0]], g.labels[ends[:, 1]], found[0][back], found[1][back], found[2][back]
    )


def _infer(csr: Csr, pairs: Nodes, max_depth: int | None, run: Run) -> tuple[Floats, Floats, Nodes]:
    n = csr.num_nodes
    depth = n if max_depth is None else min(checks.integer("max_depth", max_depth, 1), n)
    return kernels.tidal_trust(csr, pairs, depth, run)
