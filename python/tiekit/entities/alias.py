"""Finding the other identifiers of one person, from where identifiers occur and with whom."""

from typing import Any

import numpy as np

from tiekit._core import Combine
from tiekit._core import graph as graph_kernels
from tiekit._core import paths as path_kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Label, Nodes
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.arrays import id_pairs
from tiekit.graph.labels import LabelIndex
from tiekit.graph.ranking import largest
from tiekit.links.groups import incidence, pairs_within
from tiekit.links.scorer import in_batches
from tiekit.links.sequences import rank_of

METHODS = ("combined", "geodesic", "count", "size", "signature")
COSINES_AT_ONCE = 2**19
#: What rounding may take off a cosine.
SLACK = 1e-12


class _Contacts:
    """The identifiers that share a source, as one method weighs them."""

    def __init__(self, sources: Any, method: str) -> None:
        self.method = checks.choice("method", method, METHODS)
        if isinstance(sources, Graph) and not sources.two_mode:
            self.index = LabelIndex(sources.labels)
            weight = "weight" if "weight" in sources.edge_data else "count"
            counts = gate.edge_values(sources, weight, gate.STRENGTH)
            real = (sources.edges[:, 0] != sources.edges[:, 1]) & (counts > 0)
            pairs, counts, others = sources.edges[real], counts[real], np.ones(real.sum())
        else:
            _, self.index, matrix = incidence(sources)
            places, source = pairs_within(matrix.indptr)
            pairs, counts = matrix.indices[places].astype(np.int32), np.ones(len(places))
            others = np.diff(matrix.indptr)[source] - 1.0

        def build(ends: Array, values: Floats, how: Combine, directed: bool = False) -> Any:
            n = len(self.index.labels)
            return graph_kernels.build_csr(n, ends, values, directed, how, Run())

        if method in ("geodesic", "size"):
            self.csr = build(pairs, others if method == "size" else np.empty(0), Combine.MIN)
            return
        self.csr = build(pairs, counts / others if method == "combined" else counts, Combine.SUM)
        if method == "signature":
            self.vectors: Any = gate.as_scipy(self.csr)
            self.squares: Floats = self.vectors.power(2).sum(axis=1)
        else:
            arcs = graph_kernels.arc_ends(self.csr, Run())
            self.csr = build(arcs, 1 / self.csr.values, Combine.MIN, directed=True)

    def cosines(self, nodes: Array) -> tuple[Array, Array, Floats]:
        """Return places in `nodes`, the identifiers that share a contact with each, and how alike.

        Contact vectors are compared without the entries that a pair has for each other.
        """
        products = (self.vectors[nodes] @ self.vectors).tocoo()
        pairs = np.column_stack([nodes[products.row], products.col])
        arcs = graph_kernels.find_arcs(self.csr, pairs, Run())
        own = np.zeros(len(pairs))
        own[arcs >= 0] = self.vectors.data[arcs[arcs >= 0]] ** 2
        first, second = (self.squares[pairs.T] - own).clip(0)
        return products.row, products.col, ratio(products.data, np.sqrt(first * second)).clip(max=1)

    def batches(self, nodes: Array) -> list[Array]:
        """Return places in `nodes`, in runs whose cosines are few enough to hold."""
        ties = self.vectors[nodes].astype(bool)
        sizes = np.minimum(ties @ np.diff(self.csr.offsets), self.csr.num_nodes)
        return in_batches(np.arange(len(nodes)), sizes, COSINES_AT_ONCE)

    def nearness(self, node: int) -> Floats:
        """Return scores that are higher for likelier aliases; minus infinity for no evidence."""
        if self.method == "signature":
            _, others, cosines = self.cosines(np.array([node]))
            scores = np.full(self.csr.num_nodes, -np.inf)
            scores[others[cosines > 0]] = cosines[cosines > 0]
        else:
            scores = -path_kernels.distances(self.csr, np.array([node], np.int32), Run())
        scores[node] = -np.inf
        return scores


def aliases(sources: Any, query: Label, method: str = "combined", k: int = 10) -> Ranking:
    """Rank the identifiers that may belong to the same person as `query`.

    Parameters
    ----------
    sources : list of lists, dict of lists, or Graph
        The identifiers on each page or message. In a two-mode graph they are side 0; in any other,
        each row, or unit of weight, is a source of two.
    query : label
    method : str
        By the shortest path over shared sources (after [1]_), where a link's length is 1
        ("geodesic"), one over its number of sources ("count"), the other identifiers in its
        smallest ("size"), or those sizes added like parallel resistors ("combined"). Or
        "signature" [2]_, the cosine of the two's contacts, for aliases that never occur together.
    k : int

    Returns
    -------
    Ranking
        Distances, nearest first, or cosines, highest first. Unconnected identifiers are left out.

    References
    ----------
    .. [1] R. Hölzer, B. Malin and L. Sweeney, "Email alias detection using social network
       analysis", LinkKDD 2005.
    .. [2] Hill, 2003.

    Examples
    --------
    >>> tk.entities.aliases([["a", "b"], ["a", "b", "c"], ["c", "d"]], "a")
    label     value
    b      0.666667
    c             2
    d             3
    """
    contacts = _Contacts(sources, method)
    scores = contacts.nearness(contacts.index.position(query))
    best = largest(scores, min(checks.integer("k", k), int(np.isfinite(scores).sum())))
    return Ranking(contacts.index.labels[best], np.abs(scores[best]))


def alias_accuracy(sources: Any, truth: Any, method: str = "combined", k: int = 10) -> float:
    """Return the share of the identifiers in `truth` that find a true alias among their first k.

    Parameters
    ----------
    sources, method, k
        As for :func:`aliases`. An alias tied at the cut counts by its chance to be inside.
    truth : list of pairs of labels
        Identifiers of one person.

    Examples
    --------
    >>> tk.entities.alias_accuracy([["a", "b"], ["a", "b", "c"], ["c", "d"]], [("a", "b")], k=1)
    1.0
    """
    contacts, k = _Contacts(sources, method), checks.integer("k", k, 1)
    pairs = contacts.index.positions(id_pairs(truth))
    if not len(pairs):
        raise ValueError("truth must hold at least one pair of aliases")
    pairs = np.vstack([pairs, pairs[:, ::-1]])
    found = []
    for query in np.unique(pairs[:, 0]).tolist():
        scores, true = contacts.nearness(query), pairs[pairs[:, 0] == query, 1]
        best = true[scores[true].argmax()]
        found.append(rank_of(scores, best, k)[1] if np.isfinite(scores[best]) else 0)
    return float(np.mean(found))


def alias_clusters(sources: Any, threshold: float = 0.8) -> list[list[Any]]:
    """Group the identifiers whose contacts are alike, by average linkage on their cosines.

    Parameters
    ----------
    sources
        As for :func:`aliases`.
    threshold : float
        The least mean cosine at which two groups join.

    Returns
    -------
    list of lists
        The groups of two or more labels.

    Examples
    --------
    >>> mails = [["jo", "x"], ["jo", "y"], ["j0", "x"], ["j0", "y"], ["y", "z"], ["x", "w"]]
    >>> tk.entities.alias_clusters(mails)
    [['jo', 'j0']]
    """
    least = checks.real("threshold", threshold, 0, 1) - SLACK
    contacts = _Contacts(sources, "signature")
    labels = contacts.index.labels
    if least <= 0:
        return [labels.tolist()] if len(labels) > 1 else []
    # Groups join only if some pair of theirs reaches the threshold, so chains of such pairs bound
    # them. A chain in which all pairs do is one group.
    chain, matches = _chains(contacts, least)
    clusters = []
    for members in _by_number(chain, np.arange(len(labels))):
        if (matches[members] == len(members) - 1).all():
            clusters.append(members)
        else:
            clusters += _by_number(_average_linkage(contacts, members, least), members)
    return [labels[members].tolist() for members in sorted(clusters, key=lambda found: found[0])]


def _chains(contacts: _Contacts, least: float) -> tuple[Nodes, Ints]:
    """Return the components of the pairs that are at `least` alike, and each node's such pairs."""
    n, run = contacts.csr.num_nodes, Run()
    chain, matches = np.arange(n, dtype=np.int32), np.zeros(n, dtype=np.int64)
    for nodes in contacts.batches(chain):
        at, others, cosines = contacts.cosines(nodes)
        close = (cosines >= least) & (nodes[at] != others)
        matches[nodes] = np.bincount(at[close], minlength=len(nodes))
        pairs = np.column_stack([chain[nodes[at[close]]], chain[others[close]]])
        pairs = pairs.compress(pairs[:, 0] != pairs[:, 1], axis=0)
        joined = graph_kernels.build_csr(n, pairs, np.empty(0), False, Combine.SUM, run)
        chain = graph_kernels.weak_components(joined, run)[chain]
    return chain, matches


def _by_number(numbers: Array, nodes: Array) -> list[Array]:
    """Return the groups of two or more nodes that have one number."""
    shared = np.flatnonzero(np.bincount(numbers)[numbers] > 1)
    order = shared[np.argsort(numbers[shared], kind="stable")]
    return np.split(nodes[order], np.flatnonzero(np.diff(numbers[order], prepend=-1)))[1:]


def _average_linkage(contacts: _Contacts, members: Array, least: float) -> Array:
    from scipy.cluster import hierarchy

    size = len(members)
    checks.fits_in_memory(8 * size**2, f"comparing {size:,} similar identifiers", "raise threshold")
    gaps = np.ones(size * (size - 1) // 2)
    for places in contacts.batches(members):
        at, others, cosines = contacts.cosines(members[places])
        i, j = places[at], members.searchsorted(others)
        kept = (i < j) & (members.take(j, mode="clip") == others)
        i, j = i[kept], j[kept]
        # The pairs above the diagonal, row after row.
        gaps[size * i - i * (i + 1) // 2 + j - i - 1] -= cosines[kept]
    return np.asarray(hierarchy.fcluster(hierarchy.linkage(gaps, "average"), 1 - least, "distance"))
