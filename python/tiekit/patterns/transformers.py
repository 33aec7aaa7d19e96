"""Graphs as rows of features, for scikit-learn. What they learn comes from `fit` alone."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import scipy.sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from tiekit._core import mining as kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Floats, Nodes
from tiekit.graph import Graph
from tiekit.graph.labels import number_ids, object_array
from tiekit.graph.ranking import largest
from tiekit.patterns.classification import graph_classes
from tiekit.patterns.collection import Collection, Vocabulary
from tiekit.patterns.mining import frequent

MINING_OPTIONS = ("node_label", "edge_label", "max_edges", "limit", "threads")


class PatternFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A column for each frequent subgraph that best tells the classes apart: 1 where it occurs.

    After Deshpande, Kuramochi and Karypis, ICDM 2003. The fitted `patterns_` are the columns.

    Parameters
    ----------
    support : float
        The share of one class's training graphs that must hold a pattern.
    max_patterns : int
        Keep so many, by their chi-squared with the class; without classes, by support.
    node_label, edge_label, max_edges, limit, threads
        As for :func:`frequent`.

    Examples
    --------
    >>> triangle, path = (tk.Graph.from_edges([(0, 1), (1, 2), (2, end)]) for end in (0, 3))
    >>> tk.patterns.PatternFeatures(max_patterns=2).fit_transform([triangle, path], [0, 1]).tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """

    def __init__(
        self,
        *,
        support: float = 0.1,
        max_patterns: int = 500,
        node_label: str | None = None,
        edge_label: str | None = None,
        max_edges: int = 6,
        limit: int = 100_000,
        threads: int | None = None,
    ) -> None:
        self.support = support
        self.max_patterns = max_patterns
        self.node_label = node_label
        self.edge_label = edge_label
        self.max_edges = max_edges
        self.limit = limit
        self.threads = threads

    def fit(self, graphs: Iterable[Graph], y: Any = None) -> Self:
        """Mine the graphs and choose the patterns."""
        graphs = list(graphs)
        codes = np.zeros(len(graphs), int) if y is None else graph_classes(graphs, y)[1]
        sizes = np.bincount(codes, minlength=1)
        needed = np.ceil(checks.real("support", self.support, 0, 1) * sizes - 1e-9).clip(min=1)
        # One search at the smallest class's threshold finds what each class's own would.
        options = {name: getattr(self, name) for name in MINING_OPTIONS}
        found = frequent(graphs, int(needed.min()), **options)
        held = np.array([np.bincount(codes[h], minlength=len(sizes)) for h in found.holders])
        held = held.reshape(len(found), len(sizes))
        share = held.sum(axis=1, keepdims=True) / len(graphs)
        merit = ratio((held - share * sizes) ** 2, share * (1 - share) * sizes).sum(axis=1)
        usable = np.flatnonzero((held >= needed).any(axis=1))
        if not len(usable):
            raise ValueError("no pattern is frequent enough; lower support")
        best = largest(
            (share[:, 0] if y is None else merit)[usable],
            checks.integer("max_patterns", self.max_patterns, 1),
        )
        self.patterns_ = found[usable[best]]
        return self

    def transform(self, graphs: Iterable[Graph]) -> Floats:
        """Return one row a graph."""
        check_is_fitted(self)
        return np.asarray(self.patterns_.occur_in(graphs, threads=self.threads), dtype=float)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the patterns as text."""
        return np.asarray(self.patterns_.description)


class WeisfeilerLehman(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A sparse column for each kind of neighbourhood in the training graphs: how often it occurs.

    Each round replaces a node's label by a 64-bit hash of it and its neighbours' labels. The dot
    product of two rows is the subtree kernel of Shervashidze et al., JMLR 12, 2011.

    Parameters
    ----------
    rounds : int
    node_label, edge_label, threads
        As for :func:`frequent`.

    Examples
    --------
    >>> path = tk.Graph.from_edges([(0, 1), (1, 2)])
    >>> sorted(tk.patterns.WeisfeilerLehman(rounds=1).fit_transform([path]).data.tolist())
    [1.0, 2.0, 3.0]
    """

    def __init__(
        self,
        *,
        rounds: int = 3,
        node_label: str | None = None,
        edge_label: str | None = None,
        threads: int | None = None,
    ) -> None:
        self.rounds = rounds
        self.node_label = node_label
        self.edge_label = edge_label
        self.threads = threads

    def fit(self, graphs: Iterable[Graph], y: Any = None) -> Self:
        """Note the neighbourhoods that occur."""
        self.vocabulary_ = Vocabulary(self.node_label, self.edge_label)
        joined = self.vocabulary_.collect(graphs, learn=True)
        self.colors_, places = self._colors(joined)
        # Any one bearer describes a colour.
        self.round_of_, node = np.empty((2, len(self.colors_)), dtype=np.int64)
        for depth, place in enumerate(places):
            self.round_of_[place], node[place] = depth, np.arange(len(place))
        self.label_of_ = joined.labels[node]
        self.degree_of_ = np.diff(joined.csr.offsets)[node]
        return self

    def transform(self, graphs: Iterable[Graph]) -> Any:
        """Return a sparse matrix with one row a graph."""
        check_is_fitted(self)
        joined = self.vocabulary_.collect(graphs, learn=False)
        distinct, places = self._colors(joined)
        seen = np.isin(distinct, self.colors_, assume_unique=True)
        columns = np.where(seen, self.colors_.searchsorted(distinct), -1).astype(np.int32)
        starts = joined.starts * np.int64(len(places))
        return interruptible(lambda: self._counts(columns[places.T].ravel(), starts), places.size)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return each column's depth, and the label and degree at its centre."""
        labels = list(self.vocabulary_.codes)
        columns = enumerate(zip(self.round_of_, self.label_of_, self.degree_of_, strict=True))
        return object_array(
            [
                f"{'node' if labels[label] is None else labels[label]}"
                + f" of degree {degree}, depth {depth}, #{at}" * int(depth > 0)
                for at, (depth, label, degree) in columns
            ]
        )

    def _counts(self, columns: Nodes, starts: Array) -> Any:
        """Count the columns in each graph's run of them, but for -1."""
        known = columns >= 0
        starts = starts - np.flatnonzero(~known).searchsorted(starts)
        shape = len(starts) - 1, len(self.colors_)
        counts = scipy.sparse.csr_matrix((np.ones(starts[-1]), columns[known], starts), shape)
        counts.sum_duplicates()
        return counts

    def _colors(self, joined: Collection) -> tuple[Array, Nodes]:
        """Return the distinct colours, and each node's place among them in each round."""
        rounds = checks.integer("rounds", self.rounds, 0, 1000)
        colors = kernels.refine_colors(joined.csr, joined.labels, rounds, Run(self.threads))
        distinct, places = number_ids(colors)
        return distinct.astype(np.uint64), places.reshape(rounds + 1, -1)
