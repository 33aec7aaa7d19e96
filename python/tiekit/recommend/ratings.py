"""Social recommendation: collaborative filtering in which friends count too."""

import dataclasses
import functools
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import Result, brief, counted
from tiekit.base.types import Array, Floats, Label, Nodes
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.arrays import id_pairs, numbers
from tiekit.graph.labels import LabelIndex, label_array, number_ids, object_array
from tiekit.links.arguments import missing
from tiekit.links.scorer import distinct_pairs


class Recommender(Result):
    """Ratings and friendships, ready to `predict` and to list each user's `top` items.

    Attributes
    ----------
    graph : Graph
    users, items : numpy.ndarray
        The users are the graph's nodes, and then the raters who are not in it.
    """

    graph: Graph
    users: Array
    items: Array
    #: Each rating's user and item, and its value if there are values.
    _places: Nodes = dataclasses.field(repr=False)
    _values: Floats | None = dataclasses.field(repr=False)
    _share: float = dataclasses.field(repr=False)
    _neighbors: int = dataclasses.field(repr=False)

    def predict(self, pairs: Any) -> Floats:
        """Return the expected rating of each (user, item) pair or, without values, its score."""
        given = id_pairs(pairs)
        users = self._index[0].positions(given[:, 0])
        items = self._index[1].find_all(given[:, 1])
        order = np.argsort(users, kind="stable")
        found = np.empty(len(users))
        for rows in (
            np.split(order, np.flatnonzero(np.diff(users[order])) + 1) if len(users) else ()
        ):
            found[rows] = self._estimates(int(users[rows[0]]), items[rows])[0]
        return found

    def top(self, user: Label, k: int = 10) -> Ranking:
        """Return the best items that a user has not rated.

        Those that a friend or a like-minded user has rated come before all others, and better
        supported ones first among equals. Without values, only such items are listed.
        """
        at = self._index[0].position(user)
        unseen = np.delete(np.arange(len(self.items)), self._tables[0][[at]].indices)
        scores, support = self._estimates(at, unseen)
        order = np.lexsort((-support, -scores, support == 0))
        order = (order if self._values is not None else order[support[order] > 0])[
            : checks.integer("k", k)
        ]
        return Ranking(self.items[unseen[order]], scores[order])

    @functools.cached_property
    def _index(self) -> tuple[LabelIndex, LabelIndex]:
        return LabelIndex(self.users), LabelIndex(self.items)

    @functools.cached_property
    def _tables(self) -> tuple[Any, Any, Any]:
        """Return the ratings by user and by item, and the friendships. The last item is unrated."""
        import scipy.sparse

        values = np.ones(len(self._places)) if self._values is None else self._values
        shape = len(self.users), len(self.items) + 1
        by_user = scipy.sparse.csr_array((values, tuple(self._places.T)), shape)
        friends: Any = gate.as_scipy(gate.as_csr(self.graph, loops=False))
        friends.resize((len(self.users), len(self.users)))
        return by_user, by_user.T.tocsr(), friends

    @functools.cached_property
    def _means(self) -> list[Floats]:
        return [ratio(table.sum(axis=1), np.diff(table.indptr)) for table in self._tables[:2]]

    def _closeness(self, user: int) -> Floats:
        friends = self._tables[2]
        near, closeness = friends[[user]].indices, np.zeros(len(self.users))
        closeness[friends[near].indices] = 0.5
        closeness[near] = 1
        closeness[user] = 0
        return closeness

    def _agreement(self, user: int) -> Floats:
        """Return the Pearson correlation with each user over the items both rated, if positive."""
        own = self._tables[0][[user]]
        others = self._tables[1][own.indices].tocoo()

        def total(values: Any) -> Floats:
            return np.asarray(np.bincount(others.col, values, len(self.users)), dtype=float)

        x, y = (
            v - ratio(total(v), total(None))[others.col]
            for v in (own.data[others.row], others.data)
        )
        # Equal ratings can leave a spread of pure rounding.
        floor = 1e-20 * total(own.data[others.row] ** 2 + others.data**2)
        spreads = [np.where(s > floor, s, 0) for s in (total(x * x), total(y * y))]
        agreement = ratio(total(x * y), np.sqrt(spreads[0] * spreads[1]))
        agreement[user] = 0
        return np.where(agreement > 1e-12, agreement, 0)

    def _estimates(self, user: int, items: Array) -> tuple[Array, Array]:
        """Return the user's estimate of each item, and the weight of the raters behind it."""
        raters = self._tables[1][items].tocoo()
        if self._values is None:
            scores = np.bincount(raters.row, self._closeness(user)[raters.col], len(items)) * 1.0
            return scores, scores
        trust = self._share * self._closeness(user) + (1 - self._share) * self._agreement(user)
        heard = np.flatnonzero(trust[raters.col])
        heard = heard[np.lexsort((-trust[raters.col[heard]], raters.row[heard]))]
        row = raters.row[heard]
        heard = heard[np.arange(len(row)) - row.searchsorted(row) < self._neighbors]
        row, rater, value = raters.row[heard], raters.col[heard], raters.data[heard]
        support = np.bincount(row, trust[rater], len(items)) * 1.0
        user_means, item_means = self._means
        if self._tables[0][[user]].nnz:
            shift = np.bincount(row, trust[rater] * (value - user_means[rater]), len(items))
            estimates = user_means[user] + ratio(shift, support)
        else:
            plain = np.where(
                np.diff(self._tables[1].indptr)[items], item_means[items], self._values.mean()
            )
            friendly = ratio(np.bincount(row, trust[rater] * value, len(items)), support)
            estimates = np.where(support > 0, friendly, plain)
        return estimates.clip(*self._range), support

    @functools.cached_property
    def _range(self) -> tuple[float, float]:
        return self._tables[0].data.min(), self._tables[0].data.max()

    def __repr__(self) -> str:
        sizes = {"user": self.users, "item": self.items, "rating": self._places}
        return f"Recommender({', '.join(counted(len(v), noun) for noun, v in sizes.items())})"


def social(g: Graph, ratings: Any, *, share: float = 0.5, neighbors: int = 50) -> Recommender:
    """Predict ratings from those of friends and of like-minded users (after [1]_).

    A rater counts by `share` times social closeness (1 for a friend, a half for a friend's friend)
    plus the rest times the positive Pearson correlation of the two users' ratings. The prediction
    is the user's mean plus the raters' weighted departures from their own. A user without ratings
    gets the weighted mean itself, else the item's mean, else the mean of all.

    Parameters
    ----------
    g : Graph
        Who knows whom. Arcs are followed from the user.
    ratings : rows of (user, item, value), or of (user, item)
        A list, an array or a data frame. A pair that is rated again keeps its last value. Without
        values, an item scores the closeness of those who hold it.
    share : float
    neighbors : int
        How many of an item's raters count, at most.

    Returns
    -------
    Recommender

    References
    ----------
    .. [1] P. Resnick, N. Iacovou, M. Suchak, P. Bergstrom and J. Riedl, "GroupLens: an open
       architecture for collaborative filtering of netnews", CSCW 1994.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("me", "friend"), ("friend", "other")])
    >>> tk.recommend.social(g, [("friend", "film", 5), ("other", "film", 2)]).top("me")
    label  value
    film       4
    """
    n = gate.as_csr(g).num_nodes
    rows = list(ratings.itertuples(index=False) if hasattr(ratings, "itertuples") else ratings)
    widths = {
        len(row) if hasattr(row, "__len__") and not isinstance(row, str) else 0 for row in rows
    }
    if widths not in ({2}, {3}):
        raise ValueError("ratings must be one or more rows of (user, item, value) or (user, item)")
    cells = object_array([cell for row in rows for cell in row])
    who, what, *rest = cells.reshape(len(rows), -1).T
    values = numbers("the ratings' values", rest[0]) if rest else None
    bad = missing(who) | missing(what) | (values is not None and ~np.isfinite(values))
    if bad.any():
        raise ValueError(
            f"rating {bad.argmax():,} is incomplete: {brief(tuple(rows[bad.argmax()]))}"
        )
    raters, rater_of = number_ids(who)
    place = LabelIndex(g.labels).find_all(raters)
    outside = place < 0
    if n and outside.all():
        raise ValueError(f"no rater is in the graph: {brief(raters)} against {brief(g.labels)}")
    place[outside] = n + np.arange(outside.sum())
    items, item_of = number_ids(what)
    places = np.column_stack([place[rater_of], item_of])[::-1]
    places, last = distinct_pairs(places)
    return Recommender(
        g,
        label_array([*g.labels.tolist(), *raters[outside].tolist()]) if outside.any() else g.labels,
        items,
        places,
        None if values is None else values[::-1][last],
        checks.real("share", share, 0, 1),
        checks.integer("neighbors", neighbors, 1),
    )
