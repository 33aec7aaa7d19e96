"""Who joins a group, and what their friends inside have to do with it."""

import functools
from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import mining as kernels
from tiekit._core import structure as structure_kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.looping import looping
from tiekit.base.result import Result, TableResult, counted
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Mask, Nodes, Progress
from tiekit.features.table import Features
from tiekit.graph import Graph, gate
from tiekit.graph.labels import LabelIndex
from tiekit.links import learning
from tiekit.links.groups import incidence, row_of

NAMES = (
    *("friends inside", "ties among friends", "density among friends", "connected friend pairs"),
    *("distance between friends", "members reached", "distance to members"),
    *("members", "fringe", "edges to fringe", "inner edges"),
    *("open triads", "closed triads", "closed over open triads"),
)


class JoiningCurve(TableResult):
    """The share who joined at each value, with its standard error.

    Attributes
    ----------
    value, cases, joined, probability, error : numpy.ndarray
    """

    value: Floats
    cases: Ints
    joined: Ints
    probability: Floats
    error: Floats


class JoiningCases(Result):
    """One case for each group and each outsider with a friend in it.

    Attributes
    ----------
    groups, nodes : numpy.ndarray
    joined : numpy.ndarray
        Whether the node is a member at the second time.
    features : Features
        Of the first time alone. Distances run inside the group; undefined values are 0.
    """

    groups: Array
    nodes: Array
    joined: Mask
    features: Features

    def curve(self, friends: int | None = None) -> JoiningCurve:
        """Return the chance of joining by friends inside or, for so many, by their density."""
        value, joined = self.features["friends inside"], self.joined
        if friends is not None:
            chosen = value == checks.integer("friends", friends, 1)
            value, joined = self.features["density among friends"][chosen], joined[chosen]
        values, level = np.unique(value, return_inverse=True)
        cases, hits = np.bincount(level), np.bincount(level[joined], minlength=len(values))
        share = hits / cases
        return JoiningCurve(values, cases, hits, share, np.sqrt(share * (1 - share) / cases))

    def auc(self, estimator: Any = None, *, folds: int = 5, seed: int | None = None) -> float:
        """Return the cross-validated AUC of an estimator, by default a small decision tree."""
        if min(self.joined.sum(), (~self.joined).sum()) < checks.integer("folds", folds, 2):
            raise ValueError(f"{folds} folds need as many cases of each class: joined, and not")
        if estimator is None:
            estimator = learning.sklearn("tree").DecisionTreeClassifier(
                max_depth=5, min_samples_leaf=0.01
            )
        selection = learning.sklearn("model_selection")
        score = functools.partial(
            selection.cross_val_score,
            learning.fresh(estimator, "predict", seed),
            self.features.values,
            self.joined,
            scoring="roc_auc",
            cv=learning.shuffled_folds(folds, seed),
            error_score="raise",
        )
        return float(learning.heard(score, estimator, len(self.joined)).mean())

    def to_pandas(self) -> Any:
        """Return the cases as a data frame."""
        cases = {"group": self.groups, "node": self.nodes, "joined": self.joined}
        return checks.require("pandas", "pandas").DataFrame(cases | self.features.columns())

    def __repr__(self) -> str:
        return f"JoiningCases({counted(len(self.joined), 'case')}, {self.joined.sum():,} joined)"


def joining(
    g: Graph, before: Any, after: Any, *, threads: int | None = None, progress: Progress = None
) -> JoiningCases:
    """Describe each outsider with friends in a group, and whether they went on to join [1]_.

    Parameters
    ----------
    g : Graph
        The friendships at the first time. Direction, weights and self-loops are ignored.
    before, after : dict of lists, list of lists, or two-mode Graph
        The groups' members at two times. Groups are matched by key, or by place in a list. A later
        member who is not in `g` is passed over.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    JoiningCases
        With `curve` and `auc`.

    References
    ----------
    .. [1] L. Backstrom, D. Huttenlocher, J. Kleinberg and X. Lan, "Group formation in large social
       networks: membership, growth, and evolution", KDD 2006.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "x"), ("b", "x"), ("b", "y")])
    >>> tk.features.joining(g, {"club": ["a", "b"]}, {"club": ["a", "b", "x"]}).curve()
    value  cases  joined  probability  error
        1      1       0            0      0
        2      1       1            1      0
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    first, second = incidence(before), incidence(after)
    position = gate.positions(g, first.members.labels)
    later_position = LabelIndex(g.labels).find_all(second.members.labels)
    later_row = {name: row for row, name in enumerate(second.groups.tolist())}
    if later_row and len(first.groups) and later_row.keys().isdisjoint(first.groups.tolist()):
        raise ValueError("before and after have no group in common; give both the same keys")
    adjacency = gate.as_scipy(csr)
    fringes, joined, tables = (
        [np.empty(0, np.int32)],
        [np.empty(0, bool)],
        [np.empty((0, len(NAMES)))],
    )
    with looping(threads, progress, "group joining") as (run, report):
        for row, name in enumerate(first.groups.tolist()):
            report(row / len(first.groups))
            fringe, table = _cases(
                csr, adjacency, np.sort(position[row_of(first.matrix, row)]), run
            )
            later: Any = (
                later_position[row_of(second.matrix, later_row[name])] if name in later_row else []
            )
            fringes.append(fringe)
            joined.append(np.isin(fringe, later))
            tables.append(table)
    return JoiningCases(
        np.repeat(first.groups, [len(fringe) for fringe in fringes[1:]]),
        g.labels[np.concatenate(fringes)],
        np.concatenate(joined),
        Features(NAMES, np.vstack(tables)),
    )


def _cases(csr: Csr, adjacency: Any, members: Nodes, run: Run) -> tuple[Nodes, Floats]:
    ties = adjacency[members].tocoo()
    outward = ~np.isin(ties.col, members)
    order = np.argsort(ties.col[outward], kind="stable")
    fringe, count = np.unique(ties.col[outward], return_counts=True)
    inner = graph_kernels.induced(csr, members, run)
    offsets = np.concatenate([[0], np.cumsum(count)])
    own = kernels.friend_statistics(inner, offsets, ties.row[outward][order], run).reshape(-1, 5)
    degree = np.diff(inner.offsets)
    closed = structure_kernels.triangles(inner, run).sum() / 3
    opened = (degree * (degree - 1) / 2).sum() - 3 * closed
    group = [len(members), len(fringe), count.sum(), inner.num_arcs / 2, opened, closed]
    density = ratio(own[:, 0], count * (count - 1) / 2)
    shared = np.tile([*group, closed / opened if opened else 0], (len(fringe), 1))
    return fringe, np.column_stack([count, own[:, 0], density, own[:, 1:], shared])
