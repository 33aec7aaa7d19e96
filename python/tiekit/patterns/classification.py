"""Classifying whole graphs."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.types import Array, Nodes
from tiekit.graph import Graph, Ranking
from tiekit.graph.labels import as_column
from tiekit.links import learning
from tiekit.links.arguments import class_codes, missing


class GraphClassifier(Result):
    """A model fitted on all the graphs, and how its kind did on graphs it had not seen.

    Attributes
    ----------
    accuracy, baseline : float
        The cross-validated share of right answers, and that of the commonest class.
    names : numpy.ndarray
        The classes. The pipeline predicts their places here.
    pipeline : sklearn.pipeline.Pipeline
    """

    accuracy: float
    baseline: float
    names: Array
    pipeline: Any

    @property
    def importance(self) -> Ranking:
        """The features, by the size of their coefficients or by a tree's importances."""
        return learning.importance(self.pipeline, self.pipeline[0].get_feature_names_out())

    def predict(self, graphs: Iterable[Graph]) -> Array:
        """Return one class a graph."""
        features = self.pipeline[0].transform(graphs)
        return np.asarray(self.names[learning.predict(self.pipeline[-1], features)])

    def __repr__(self) -> str:
        return f"GraphClassifier(accuracy={self.accuracy:.3f}, baseline={self.baseline:.3f})"


def graph_classes(graphs: list[Graph], classes: Any) -> tuple[Array, Nodes]:
    """Return the distinct classes, and each graph's place among them."""
    values = as_column(classes)
    if values.shape != (len(graphs),) or missing(values).any():
        raise ValueError(f"there must be one class for each of {len(graphs):,} graphs")
    return class_codes(values, "graph")


def classify(
    graphs: Iterable[Graph],
    classes: Any,
    features: str = "weisfeiler_lehman",
    *,
    estimator: Any = None,
    folds: int = 10,
    seed: int | None = None,
    **options: Any,
) -> GraphClassifier:
    """Learn the class of a graph from its subgraphs, and cross-validate that.

    Features are chosen inside each training fold, so the accuracy is that on new graphs.

    Parameters
    ----------
    graphs : list of Graph
    classes : list
    features : {"weisfeiler_lehman", "patterns"}
    estimator : object with fit and predict, optional
        The default is logistic regression.
    folds : int
        Fewer are used if a class has fewer graphs.
    seed : int, optional
    **options
        For `WeisfeilerLehman` or `PatternFeatures`, such as ``node_label``.

    Returns
    -------
    GraphClassifier

    Examples
    --------
    >>> paths = [[(v, v + 1) for v in range(n)] for n in range(7, 13)]
    >>> graphs = [tk.Graph.from_edges(p + [(0, 2)] * closed) for closed in (0, 1) for p in paths]
    >>> tk.patterns.classify(graphs, ["open"] * 6 + ["closed"] * 6, "patterns", seed=0)
    GraphClassifier(accuracy=1.000, baseline=0.500)
    """
    selection = learning.sklearn("model_selection")
    from tiekit.patterns.transformers import PatternFeatures, WeisfeilerLehman

    makers = {"weisfeiler_lehman": WeisfeilerLehman, "patterns": PatternFeatures}
    graphs = list(graphs)
    names, codes = graph_classes(graphs, classes)
    sizes = np.bincount(codes)
    if sizes.min() < 2:
        raise ValueError(f"the class {names.item(sizes.argmin())!r} has one graph, and needs two")
    pipeline = learning.sklearn("pipeline").make_pipeline(
        makers[checks.choice("features", features, makers)](**options),
        learning.logistic() if estimator is None else learning.fresh(estimator, "predict", seed),
    )
    split = learning.shuffled_folds(min(checks.integer("folds", folds, 2), sizes.min()), seed)
    with learning.fitting(pipeline):
        predicted = learning.heard(
            lambda: selection.cross_val_predict(pipeline, graphs, codes, cv=split),
            pipeline,
            len(graphs),
        )
    learning.fit(pipeline, graphs, codes)
    accuracy = float(np.mean(predicted == codes))
    return GraphClassifier(accuracy, float(sizes.max() / len(codes)), names, pipeline)
