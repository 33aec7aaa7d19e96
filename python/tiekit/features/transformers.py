"""The feature makers as steps of a scikit-learn pipeline."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from tiekit.base.result import brief
from tiekit.base.types import Array, Floats, Mask, Nodes
from tiekit.features import systematic
from tiekit.features.table import Features
from tiekit.graph import Graph, gate
from tiekit.graph.labels import as_column, object_array

FOLDS = 5


class NodeFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns node labels into the features of :func:`nodes`.

    The positive nodes are taken from the targets given to `fit`, so that cross-validation cannot
    leak a test node's class. A positive node is missing from its own sets, which would give its
    class away too; so `fit_transform` makes each fifth of the rows from the others' positives.

    Parameters
    ----------
    graph : Graph
    positive : optional
        The target value that marks a positive node; by default the larger of two.
    radius, ratios, threads
        As for :func:`nodes`.

    Examples
    --------
    >>> step = tk.features.NodeFeatures(tk.datasets.karate()).fit([0, 1, 33], [1, 1, 0])
    >>> step.transform([2, 32]).shape
    (2, 64)
    """

    def __init__(
        self,
        graph: Graph,
        *,
        positive: Any = None,
        radius: int | None = None,
        ratios: bool = False,
        threads: int | None = None,
    ) -> None:
        self.graph = graph
        self.positive = positive
        self.radius = radius
        self.ratios = ratios
        self.threads = threads

    def fit(self, nodes: Any, y: Any = None) -> Self:
        """Compute every node's features from the positive ones among `nodes`."""
        at = gate.positions(self.graph, nodes)
        self.features_ = self._features(at[self._is_positive(at, y)], None)
        return self

    def fit_transform(self, nodes: Any, y: Any = None) -> Floats:
        """Fit, and return the training rows, each made from the positives of the other folds."""
        at = gate.positions(self.graph, nodes)
        positive, table = self._is_positive(at, y), self.fit(nodes, y).transform(nodes)
        fold_of = np.empty(len(at), dtype=np.int64)
        fold_of[np.argsort(positive, kind="stable")] = np.arange(len(at)) % FOLDS
        for fold in np.unique(fold_of) if positive.any() else ():
            rows = fold_of == fold
            table[rows] = self._features(at[positive & ~rows], at[rows]).values
        return table

    def _is_positive(self, at: Nodes, y: Any) -> Mask:
        if y is None:
            return np.zeros(len(at), dtype=bool)
        targets = as_column(y).ravel()
        classes = np.unique(targets)
        if len(targets) != len(at):
            raise ValueError(f"y needs one value for each of {len(at):,} nodes")
        if len(classes) != 2 if self.positive is None else self.positive not in classes:
            raise ValueError(f"give positive= as one of the classes {brief(classes)}")
        return np.asarray(targets == (classes[1] if self.positive is None else self.positive))

    def _features(self, positive: Nodes, wanted: Nodes | None) -> Features:
        return systematic.nodes(
            self.graph,
            np.bincount(positive, minlength=self.graph.num_nodes) > 0,
            nodes=None if wanted is None else self.graph.labels[wanted],
            radius=self.radius,
            ratios=self.ratios,
            threads=self.threads,
        )

    def transform(self, nodes: Any) -> Floats:
        """Return one row a node."""
        check_is_fitted(self)
        return self.features_.values[gate.positions(self.graph, nodes)]

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the columns."""
        return object_array(systematic.node_names(self.radius, bool(self.ratios)))


class PairFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns pairs of labels into the features of :func:`pairs`.

    Parameters
    ----------
    graph : Graph
        The training period alone.
    kind, radius, threads
        As for :func:`pairs`.

    Examples
    --------
    >>> tk.features.PairFeatures(tk.datasets.karate(), kind="sets").fit_transform([(0, 33)]).shape
    (1, 160)
    """

    def __init__(
        self,
        graph: Graph,
        *,
        kind: str = "all",
        radius: int | None = None,
        threads: int | None = None,
    ) -> None:
        self.graph = graph
        self.kind = kind
        self.radius = radius
        self.threads = threads

    def fit(self, pairs: Any, y: Any = None) -> Self:
        """Do nothing but note the names: these features learn nothing from the pairs."""
        self.names_ = self.get_feature_names_out()
        return self

    def transform(self, pairs: Any) -> Floats:
        """Return one row a pair."""
        return systematic.pairs(
            self.graph, pairs, kind=self.kind, radius=self.radius, threads=self.threads
        ).values

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the columns."""
        return object_array(systematic.pair_names(self.kind, self.radius))
