"""Link completion: who is missing from a group, judged by the groups of the past."""

import functools
from collections.abc import Iterable
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import TableResult
from tiekit.base.types import Array, Floats, Labels, Nodes
from tiekit.graph import Ranking
from tiekit.graph.labels import object_array
from tiekit.graph.ranking import largest
from tiekit.links import learning
from tiekit.links.groups import incidence, row_of
from tiekit.links.sequences import rank_of

SPARSE_METHODS = (
    *("random", "popular", "counting", "cgraph", "naive_bayes", "nearest_neighbors"),
    "empirical_bayes",
)
METHODS = (*SPARSE_METHODS, "bayes_net", "logistic")
NEAREST_GROUPS = 10


class CompletionAccuracy(TableResult):
    """How each method ranked the hidden members. Ties share their places.

    Attributes
    ----------
    cases, k : int
    method, mean_rank, top_k : numpy.ndarray
        `top_k` is the share of the cases in which the member was among the first k.
    """

    cases: int
    k: int
    method: Array
    mean_rank: Floats
    top_k: Floats


class _History:
    """Past groups. Each method scores every node as the missing member of `present`."""

    def __init__(self, matrix: Any) -> None:
        self.groups, self.of_node = matrix, matrix.T.tocsr()
        self.count, self.n = matrix.shape
        self.sizes: Floats = matrix.sum(axis=1)
        self.seen: Floats = matrix.sum(axis=0)

    def _shared(self, present: Nodes) -> Any:
        """Return the groups that each present member shares with each node."""
        return (self.of_node[present] @ self.groups).tocoo()

    def random(self, present: Nodes) -> Floats:
        return np.zeros(self.n)

    def popular(self, present: Nodes) -> Floats:
        return self.seen.copy()

    def counting(self, present: Nodes) -> Floats:
        return np.asarray(self.of_node @ self.of_node[present].sum(axis=0))

    def cgraph(self, present: Nodes) -> Floats:
        picked = ratio(1, self.seen[present]) @ self.of_node[present]
        return np.asarray(self.of_node @ ratio(picked, self.sizes - 1))

    def _log_shared(self, present: Nodes) -> Floats:
        shared = self._shared(present)
        return np.asarray(np.bincount(shared.col, np.log1p(shared.data), self.n), dtype=float)

    def naive_bayes(self, present: Nodes) -> Floats:
        prior = np.log((self.seen + 1) / (self.count + 2))
        return np.asarray(prior + self._log_shared(present) - len(present) * np.log(self.seen + 2))

    def empirical_bayes(self, present: Nodes) -> Floats:
        chance = sum(np.log1p(self.seen[q] * self.seen / max(self.count, 1)) for q in present)
        return self._log_shared(present) - chance

    def nearest_neighbors(self, present: Nodes) -> Floats:
        common = self.of_node[present].sum(axis=0)
        alike = ratio(common, self.sizes + len(present) - common)
        nearest = largest(alike, NEAREST_GROUPS)
        return np.asarray(alike[nearest] @ self.groups[nearest])

    def bayes_net(self, present: Nodes) -> Floats:
        base, effects = self._tree
        return np.asarray(base + effects[present].sum(axis=0))

    def logistic(self, present: Nodes) -> Floats:
        base, effects = self._regressions
        return np.asarray(base + effects[present].sum(axis=0))

    def _check_square(self, method: str, tables: int) -> None:
        what = f"{method} on {self.n:,} members"
        checks.fits_in_memory(8 * tables * self.n**2, what, 'use "cgraph" or "counting"')

    @functools.cached_property
    def _tree(self) -> tuple[Floats, Any]:
        """Return each node's log-odds in a Chow-Liu tree, and what a present neighbour adds."""
        import scipy.sparse.csgraph

        self._check_square("bayes_net", 12)
        both, total = (self.of_node @ self.groups).toarray(), self.count + 2
        inside = (self.seen + 1) / total
        chances = 1 - inside, inside
        joint = {(1, 1): (both + 0.5) / total}
        joint[1, 0], joint[0, 1] = inside[:, None] - joint[1, 1], inside - joint[1, 1]
        joint[0, 0] = chances[0][:, None] - joint[0, 1]
        lift = {(u, v): np.log(p / np.outer(chances[u], chances[v])) for (u, v), p in joint.items()}
        information = sum(joint[cell] * lift[cell] for cell in joint)
        tree = scipy.sparse.csgraph.minimum_spanning_tree(np.triu(2 - information, 1))
        u, v = (tree + tree.T).nonzero()
        absent, there = (lift[state, 1][u, v] - lift[state, 0][u, v] for state in (0, 1))
        base = np.log(inside / chances[0]) + np.bincount(v, absent, self.n)
        return base, scipy.sparse.csr_array((there - absent, (u, v)), (self.n, self.n))

    @functools.cached_property
    def _regressions(self) -> tuple[Floats, Floats]:
        self._check_square("logistic", 1)
        base = np.log((self.seen + 0.5) / (self.count - self.seen + 0.5))
        effects = np.zeros((self.n, self.n))
        for node in np.flatnonzero((self.seen > 0) & (self.seen < self.count)):
            others = self.groups.copy()
            others.data[others.indices == node] = 0
            fitted = learning.fit(learning.logistic(), others, self.of_node[[node]].toarray()[0])
            base[node], effects[:, node] = fitted.intercept_[0], fitted.coef_[0]
        return base, effects


def complete(groups: Any, members: Labels, method: str = "counting", k: int = 10) -> Ranking:
    """Rank the candidates for the one member that a group is missing [1]_.

    Parameters
    ----------
    groups : list of lists, dict of lists, or two-mode Graph
        The groups of the past. A graph's side 0 are the members.
    members : label or list of labels
        Those who are known to be in the group.
    method : str
        "counting" adds up the groups shared with each member, and "cgraph" makes those of small
        groups and rare members count for more. "nearest_neighbors" lets the ten most similar
        groups vote. "naive_bayes" and "empirical_bayes" give log scores. "bayes_net" (a Chow-Liu
        tree) and "logistic" (a model for each candidate) give log-odds, and need a table of all
        pairs. "popular" and "random", under which all tie, are the baselines.
    k : int

    Returns
    -------
    Ranking

    References
    ----------
    .. [1] J. Kubica, A. Goldenberg, P. Komarek, A. Moore and J. Schneider, "A comparison of
       statistical and machine learning algorithms on the task of link completion", KDD Workshop on
       Link Analysis, 2003.

    Examples
    --------
    >>> tk.links.complete([["a", "b", "c"], ["a", "c"], ["b", "d"]], ["a", "b"], k=1)
    label  value
    c          3
    """
    table = incidence(groups)
    present = np.unique(table.members.positions(members))
    scores = getattr(_History(table.matrix), checks.choice("method", method, METHODS))(present)
    others = np.delete(np.arange(len(scores)), present)
    best = others[largest(scores[others], checks.integer("k", k))]
    return Ranking(table.members.labels[best], scores[best])


def evaluate_completion(
    groups: Any, methods: str | Iterable[str] = SPARSE_METHODS, *, k: int = 5, folds: int = 20
) -> CompletionAccuracy:
    """Hide each member of each group in turn, and rank it by the groups of the other folds.

    Parameters
    ----------
    groups
        As for :func:`complete`. Those of fewer than two members are not tested.
    methods : str or list of str
        Names that :func:`complete` takes, or "all". The default leaves out the two slow ones.
    k : int
    folds : int
        Group i is in fold i modulo this.

    Returns
    -------
    CompletionAccuracy

    Examples
    --------
    >>> tk.links.evaluate_completion(tk.datasets.davis_women(), "cgraph").mean_rank.round(2)
    array([2.92])
    """
    names = (METHODS if methods == "all" else [methods]) if isinstance(methods, str) else methods
    names = [checks.choice("method", name, METHODS) for name in names]
    k, matrix = checks.integer("k", k, 1), incidence(groups).matrix
    fold_of = np.arange(matrix.shape[0]) % checks.integer("folds", folds, 2)
    totals, cases = np.zeros((len(names), 2)), 0
    for fold in np.unique(fold_of):
        history = _History(matrix[np.flatnonzero(fold_of != fold)])
        for group in np.flatnonzero((fold_of == fold) & (np.diff(matrix.indptr) > 1)):
            members = np.sort(row_of(matrix, int(group)))
            cases += len(members)
            for at, hidden in enumerate(members):
                present = np.delete(members, at)
                for row, name in enumerate(names):
                    scores = np.delete(getattr(history, name)(present), present)
                    totals[row] += rank_of(scores, hidden - at, k)
    if not cases:
        raise ValueError("no group has two members, so there is nothing to complete")
    return CompletionAccuracy(cases, k, object_array(names), *(totals.T / cases))
