"""Communities of hubs and authorities."""

from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as kernels
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Floats, Labels, Nodes, PerNode, Weight
from tiekit.centrality import hits
from tiekit.community.arguments import seed_positions
from tiekit.community.linear import top_eigenpairs
from tiekit.community.rows import arcs_from, fan_links
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.arrays import distinct
from tiekit.graph.partition import as_membership
from tiekit.graph.ranking import largest


class HitsCommunity(Result):
    """The leading nodes at one end of a pair of singular vectors.

    Attributes
    ----------
    pair : int
        Which pair, from 0 for the principal one.
    sign : int
        Which end, 1 or -1.
    singular_value : float
    authorities, hubs : Ranking
        With the sizes of their entries in vectors of length 1.
    """

    pair: int
    sign: int
    singular_value: float
    authorities: Ranking
    hubs: Ranking


def hits_communities(
    g: Graph,
    roots: Labels = None,
    *,
    pairs: int = 3,
    size: int = 10,
    hosts: PerNode = None,
    max_in_links: int = 50,
    weight: Weight = ...,
) -> list[HitsCommunity]:
    """Return the principal community of hubs and authorities, and then the lesser ones [1]_.

    Each further pair of singular vectors gives up to two communities, one from each end. Links are
    as for :func:`trawl`, but weighted.

    Parameters
    ----------
    g : Graph
    roots : labels, optional
        A topic's pages, such as search hits. Only they, what they link to and some nodes that link
        to them are used. By default, the whole graph.
    pairs : int
        The most pairs of singular vectors, the principal one included.
    size : int
        The most hubs, and authorities, in a community.
    hosts : str or per-node values, optional
        Links between nodes of one host are dropped.
    max_in_links : int
        How many of the nodes that link to each root to use: the first in node order.
    weight : str, array or None
        By default the "weight" column, if there is one.

    Returns
    -------
    list of HitsCommunity

    References
    ----------
    .. [1] D. Gibson, J. Kleinberg and P. Raghavan, "Inferring Web communities from link topology",
       Hypertext, 225-234, 1998.

    Examples
    --------
    >>> found = tk.hits_communities(tk.datasets.davis_women(), pairs=2, size=2)
    >>> [community.authorities.labels.tolist() for community in found]
    [['E8', 'E7'], ['E12', 'E10'], ['E5', 'E3']]
    """
    csr, run = fan_links(g, weight), Run()
    pairs, size = checks.integer("pairs", pairs, 1), checks.integer("size", size, 1)
    most = checks.integer("max_in_links", max_in_links)
    if roots is None:
        cited = np.bincount(csr.targets, minlength=g.num_nodes)
        base = np.flatnonzero(np.diff(csr.offsets) + cited).astype(np.int32)
    else:
        base = _base_set(csr, seed_positions(g, roots, "roots"), most, run)
    csr = kernels.induced(csr, base, run)
    links: Any = gate.as_scipy(csr)
    if hosts is not None:
        source, target = as_membership(g, hosts, "hosts")[base][kernels.arc_ends(csr, run)].T
        links.data[source == target] = 0
        links.eliminate_zeros()
    if not links.data.any():
        return []
    unit = links.data.max()
    links.data /= unit
    # Where the top value is repeated, only HITS itself picks the vector that iteration reaches.
    first = hits(Graph.from_scipy(links, directed=True), tol=1e-12).authorities[:, None]
    first = first / np.linalg.norm(first)
    back = links.T

    def deflated(x: Floats) -> Any:
        product = back @ (links @ x)
        return product - first * (first * product).sum(axis=0)

    vectors = np.hstack([first, top_eigenpairs(deflated, len(base), min(pairs, len(base)) - 1)[1]])
    images = links @ vectors
    values = np.linalg.norm(images, axis=0)

    def leading(scores: Floats) -> Ranking:
        best = largest(scores, min(size, int((scores > 1e-9).sum())))
        return Ranking(g.labels[base[best]], scores[best])

    # Past the rank of the matrix, what comes back is arbitrary.
    real = (values > 1e-7 * values[0]) & (abs(first[:, 0] @ vectors) < 1e-6)
    found = [
        HitsCommunity(
            pair,
            sign,
            float(values[pair] * unit),
            leading(sign * vectors[:, pair]),
            leading(sign * images[:, pair] / values[pair]),
        )
        for pair in [0, *np.flatnonzero(real).tolist()]
        for sign in ((1, -1) if pair else (1,))
    ]
    return [community for community in found if len(community.authorities)]


def _base_set(csr: Csr, roots: Nodes, most: int, run: Run) -> Nodes:
    citing = arcs_from(kernels.transposed(csr, run), roots, most)
    return distinct(np.concatenate([roots, arcs_from(csr, roots)[:, 1], citing[:, 1]]))
