"""A map of interests, from the people who share them."""

from typing import Any

import numpy as np

from tiekit._core.graph import renumbered_groups
from tiekit.base import algebra, checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.steps import slices
from tiekit.base.types import Array, Floats, Ints, Labels, PerNode
from tiekit.extract.lanczos import basis_size, largest_eigenpairs
from tiekit.extract.lattices import shifted_inverse
from tiekit.extract.singular import DENSE_UP_TO
from tiekit.graph import Graph, gate
from tiekit.graph.graph import SIDE
from tiekit.graph.labels import as_column
from tiekit.summarize.groups import named_groups


class InterestMap(TableResult):
    """Interests placed on principal components and clustered. As a table, one row an interest.

    Attributes
    ----------
    interests, cluster, popularity : numpy.ndarray
        Each interest's label, its cluster, and the number of people who have it.
    coordinates : numpy.ndarray
        One row an interest and one column a component; the first two make the map.
    explained : numpy.ndarray
        Each component's share of the variance.
    groups, shares : numpy.ndarray
        The groups of people, and for each a row: the share of its members' interests that lies in
        each cluster.
    """

    interests: Array
    cluster: Ints
    popularity: Ints
    coordinates: Floats
    explained: Floats
    groups: Array
    shares: Floats

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        table = {"interest": self.interests, "cluster": self.cluster, "popularity": self.popularity}
        return table | dict(zip("xy", self.coordinates.T, strict=False))


def interest_map(
    g: Graph,
    clusters: int = 8,
    *,
    interests: Labels = None,
    groups: PerNode = None,
    components: int | None = None,
    min_people: int = 2,
    seed: int | None = None,
) -> InterestMap:
    """Place and cluster the interests of a two-mode graph, after Paolillo and Wright.

    An interest is the vector of the people who have it, scaled to length 1 so that popularity does
    not decide its place. Those vectors are reduced to their principal components and clustered by
    k-means. Direction and weights are ignored. Needs the extra "learn".

    Parameters
    ----------
    g : Graph
        Of people and interests.
    clusters : int
        How many, at most.
    interests : list of labels, optional
        Which nodes are the interests; by default those of the second mode.
    groups : str, array or dict, optional
        Each person's group, or the node column that holds it. By default people are grouped by the
        cluster in which they have most interests.
    components : int, optional
        How many to cluster on; by default one less than `clusters`, and at least 2.
    min_people : int
        Rarer interests are left out.
    seed
        See :mod:`tiekit`.

    Returns
    -------
    InterestMap

    Examples
    --------
    >>> likes = [(p, i) for p in "ab" for i in ("jazz", "soul")]
    >>> likes += [(p, i) for p in "cd" for i in ("golf", "polo")]
    >>> g, topics = tk.Graph.from_edges(likes), ["jazz", "soul", "golf", "polo"]
    >>> tk.summarize.interest_map(g, 2, interests=topics, seed=0).cluster.tolist()
    [0, 0, 1, 1]
    """
    a = gate.as_scipy(gate.as_csr(g, symmetric=True, loops=False))
    clusters, bits = checks.integer("clusters", clusters, 1), checks.seed_bits(seed)
    components = (
        max(clusters - 1, 2) if components is None else checks.integer("components", components, 2)
    )
    is_interest = np.zeros(g.num_nodes, dtype=bool)
    if interests is not None:
        is_interest[gate.positions(g, interests)] = True
    elif g.two_mode:
        is_interest = g.node_data[SIDE] == 1
    else:
        raise ValueError("the graph is not two-mode; read it with two_mode=True or give interests=")
    held = a[np.flatnonzero(is_interest)][:, np.flatnonzero(~is_interest)]
    common = np.flatnonzero(np.diff(held.indptr) >= checks.integer("min_people", min_people, 1))
    held = held[common]
    coordinates, explained = _principal_components(held, components)
    cluster = _clustered(coordinates, clusters, bits)
    count = int(cluster.max(initial=-1)) + 1
    interest, person = held.tocoo().coords
    if groups is None:
        own = np.zeros((held.shape[1], max(count, 1)), dtype=np.int32)
        np.add.at(own, (person, cluster[interest]), 1)
        names, group = np.arange(count), own.argmax(axis=1)
    else:
        if isinstance(groups, list | np.ndarray) and len(groups) == g.num_nodes:
            groups = as_column(groups)[~is_interest]
        names, group = named_groups(g.subgraph(~is_interest), groups, "groups")
    ties = np.zeros((len(names), count))
    np.add.at(ties, (group[person], cluster[interest]), 1)
    shares = ties / ties.sum(axis=1, keepdims=True).clip(1)
    popularity = np.diff(held.indptr).astype(np.int64)
    return InterestMap(
        g.labels[is_interest][common], cluster, popularity, coordinates, explained, names, shares
    )


def _principal_components(held: Any, count: int) -> tuple[Floats, Floats]:
    coordinates, explained = np.zeros((held.shape[0], count)), np.zeros(count)
    people, likes = np.diff(held.indptr), np.bincount(held.indices)
    if np.isin(likes, (0, len(people))).all():
        return coordinates, explained  # Every interest has the same people.
    vectors = held[:, np.flatnonzero(likes)]
    vectors.data /= np.repeat(np.sqrt(people), people)
    for at, u in enumerate(_principal_directions(vectors, count)):
        loadings = vectors.T @ (u - u.mean())
        explained[at] = loadings @ loadings
        sign = np.sign(loadings[np.abs(loadings).round(9).argmax()])
        coordinates[:, at] = sign * np.sqrt(explained[at]) * u
    variance = len(people) - np.square(vectors.sum(axis=0)).sum() / len(people)
    order = np.argsort(-explained, kind="stable")
    return coordinates[:, order], explained[order] / variance


def _principal_directions(vectors: Any, count: int) -> Floats:
    """Return, as rows, the leading left singular vectors of a matrix less its mean row."""
    n = vectors.shape[0]
    checks.fits_in_memory(8 * basis_size(count) * n, f"{count:,} components", "ask for fewer")
    if n <= max(DENSE_UP_TO, basis_size(count)):
        gram = (vectors @ vectors.T).toarray()
        gram -= gram.mean(axis=0)
        return algebra.eigh(gram - gram.mean(axis=1, keepdims=True))[1].T[::-1][:count]
    inverse = shifted_inverse(vectors)
    transposed, pull = vectors.T, inverse(np.ones(n)) if inverse else np.ones(n)

    def among_centred(x: Floats) -> Floats:
        x = x - x.mean()
        y: Floats = inverse(x) if inverse else vectors @ (transposed @ x)
        # Of an inverse, this gives the inverse of the centred matrix.
        return y - float(y.sum() / pull.sum()) * pull

    return largest_eigenpairs(among_centred, n, count, Run())[1].T


def _count_distinct(points: Floats, most: int) -> int:
    """Count up to `most` without sorting the rows, which is slow and deaf to Ctrl-C."""
    seen: set[tuple[float, ...]] = set()
    for part in slices(len(points), 1024):
        seen.update(map(tuple, points[part].tolist()))
        if len(seen) >= most:
            return most
    return len(seen)


def _clustered(points: Floats, count: int, bits: int) -> Ints:
    """Return clusters, numbered in order of their first points."""
    points = points.round(9)
    count = _count_distinct(points, count)
    if count < 2:
        return np.zeros(len(points), dtype=np.int64)
    k_means = checks.require("sklearn.cluster", "learn").KMeans
    # A pool of OpenMP threads would hang a forked child.
    with checks.require("threadpoolctl", "learn").threadpool_limits(1, "openmp"):
        found = k_means(count, n_init=10, random_state=bits % 2**32).fit_predict(points)
    return renumbered_groups(found.astype(np.int32), Run()).astype(np.int64)
