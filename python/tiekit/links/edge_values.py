"""Predicting what is unknown about existing edges: type, sign, strength and direction."""

from typing import Any

import numpy as np

from tiekit._core import Combine
from tiekit._core import graph as graph_kernels
from tiekit._core.links import OverlapKind
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Floats, Mask
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.arrays import numbers
from tiekit.links import learning
from tiekit.links.arguments import class_codes, edge_column, missing
from tiekit.links.local import overlap_without_edge
from tiekit.links.pair_features import (
    Columns,
    as_matrix,
    node_columns,
    of_both_ends,
    overlap_columns,
)

MOST_TYPES = 100


class EdgePrediction(Result):
    """A value for every edge, in the order of ``g.edges``. Known values are kept.

    Attributes
    ----------
    values : numpy.ndarray
    classes : numpy.ndarray
        The values that can occur; empty for a strength.
    probabilities : numpy.ndarray
        A row an edge, a column a class.
    importance : Ranking
        The features, as in `LinkModel`.
    """

    values: Array
    classes: Array
    probabilities: Floats
    importance: Ranking


def edge_type(
    g: Graph,
    column: Any,
    known: Any = None,
    *,
    estimator: Any = None,
    seed: int | None = None,
    threads: int | None = None,
) -> EdgePrediction:
    """Predict each edge's category from the edges whose category is known.

    The features are the pair's structure, and the known values at its two ends, on the paths
    through common neighbours (of three steps in a two-mode graph) and on the opposite arc. An
    edge's own value is always left out.

    Parameters
    ----------
    g : Graph
    column : str or array
        An edge column's name, or one value an edge.
    known : array of bool, optional
        One an edge. No other edge's value is read. By default, those that are not None or NaN.
    estimator : object with fit and predict_proba, optional
        The default is logistic regression on standardised features.
    seed, threads
        See :mod:`tiekit`.

    Returns
    -------
    EdgePrediction

    Examples
    --------
    >>> g = tk.Graph.from_edges([(hub, 10 * hub + i) for hub in (1, 2) for i in range(4)])
    >>> tk.links.edge_type(g, [None, *["work"] * 3, *["kin"] * 3, None]).values[[0, 7]].tolist()
    ['work', 'kin']
    """
    values, mask = _known_values(g, column, known)
    return _classify(g, values, mask, learning.classifier(estimator, seed), Run(threads))


def edge_sign(
    g: Graph,
    column: Any = "weight",
    known: Any = None,
    *,
    estimator: Any = None,
    seed: int | None = None,
    threads: int | None = None,
) -> EdgePrediction:
    """Predict whether each edge is friendly (1) or hostile (-1), from the signs that are known.

    Parameters
    ----------
    g, column, known, estimator, seed, threads
        As for :func:`edge_type`. The column holds numbers, and a known 0 is a class of its own.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(hub, 10 * hub + i) for hub in (1, 2) for i in range(4)])
    >>> tk.links.edge_sign(g, [np.nan, 5, 2, 1, -3, -1, -9, np.nan]).values.tolist()
    [1, 1, 1, 1, -1, -1, -1, -1]
    """
    values, mask = _known_values(g, column, known)
    signs = np.sign(_finite(values)).astype(np.int64)
    return _classify(g, signs, mask, learning.classifier(estimator, seed), Run(threads))


def edge_strength(
    g: Graph,
    column: Any = "weight",
    known: Any = None,
    *,
    estimator: Any = None,
    seed: int | None = None,
    threads: int | None = None,
) -> EdgePrediction:
    """Predict a number for each edge, within the range of those that are known.

    Parameters
    ----------
    g, column, known, seed, threads
        As for :func:`edge_type`.
    estimator : object with fit and predict, optional
        The default is ridge regression on standardised features.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(hub, 10 * hub + i) for hub in (1, 2) for i in range(4)])
    >>> tk.links.edge_strength(g, [np.nan, 9, 9, 9, 1, 1, 1, np.nan]).values.round().tolist()
    [9.0, 9.0, 9.0, 9.0, 1.0, 1.0, 1.0, 1.0]
    """
    values, mask = _known_values(g, column, known)
    amounts = _finite(values)
    if not len(amounts):
        raise ValueError("no edge is known, so there is nothing to learn from")
    if estimator is None:
        estimator = learning.standardized(learning.sklearn("linear_model").Ridge())
    fitted = learning.fresh(estimator, "predict", seed)
    named = _features(g, {"value": amounts}, mask, Run(threads))
    x = as_matrix(named)
    learning.fit(fitted, interruptible(lambda: x[mask], x.size), amounts)
    predicted = np.clip(learning.predict(fitted, x), amounts.min(), amounts.max())
    predicted[mask] = amounts
    ranked = learning.importance(fitted, list(named))
    return EdgePrediction(predicted, np.empty(0), np.empty((g.num_edges, 0)), ranked)


def edge_direction(
    g: Graph,
    known: Any,
    *,
    estimator: Any = None,
    seed: int | None = None,
    threads: int | None = None,
) -> EdgePrediction:
    """Predict which way ties run, from those whose direction is known.

    Parameters
    ----------
    g : Graph
    known : array of bool
        The edges that are known to run from their first node to their second. The others may be
        listed either way round.
    estimator, seed, threads
        As for :func:`edge_type`.

    Returns
    -------
    EdgePrediction
        Its values are True where an edge runs as it is listed.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "boss"), ("b", "boss"), ("boss", "c")], directed=True)
    >>> tk.links.edge_direction(g, [True, True, False]).values.tolist()
    [True, True, False]
    """
    mask = _edge_mask(g, known)
    if not mask.any():
        raise ValueError("no edge is known, so there is nothing to learn from")
    run = Run(threads)
    source, target = g.edges.T
    out, into = (np.bincount(end[mask], minlength=g.num_nodes) for end in (source, target))
    named = {name: v[source] - v[target] for name, v in node_columns(g, run).items()}
    named["log known arcs out"] = np.log1p(out[source] - mask) - np.log1p(out[target])
    named["log known arcs in"] = np.log1p(into[source]) - np.log1p(into[target] - mask)
    x = as_matrix(named)
    # Turning an edge round negates its features, so each known edge teaches both classes.
    fitted = learning.classifier(estimator, seed)
    both = interruptible(lambda: np.vstack([-x[mask], x[mask]]), x.size)
    learning.fit(fitted, both, np.repeat([0, 1], mask.sum()))
    forward = (learning.chances(fitted, x)[:, 1] + learning.chances(fitted, -x)[:, 0]) / 2
    forward[mask] = 1
    return EdgePrediction(
        forward >= 0.5,
        np.array([False, True]),
        np.column_stack([1 - forward, forward]),
        learning.importance(fitted, [f"difference in {name}" for name in named]),
    )


def _edge_mask(g: Graph, known: Any) -> Mask:
    mask = edge_column(g, known, "known")
    if mask.size and mask.dtype != np.bool_:
        raise ValueError("known must be True or False for each edge")
    return mask.astype(bool)


def _known_values(g: Graph, column: Any, known: Any) -> tuple[Array, Mask]:
    values = edge_column(g, column, "column")
    mask = ~missing(values) if known is None else _edge_mask(g, known)
    if (lacking := missing(values[mask])).any():
        edge = gate.edge_name(g, g.edges[mask][lacking][0])
        raise ValueError(f"the edge {edge} is known, but has no value")
    return values[mask], mask


def _finite(values: Array) -> Floats:
    amounts = numbers("column", values)
    if not np.isfinite(amounts).all():
        raise ValueError("column must hold finite numbers")
    return amounts


def _classify(g: Graph, values: Array, mask: Mask, fitted: Any, run: Run) -> EdgePrediction:
    classes, codes = class_codes(values, "edge")
    if len(classes) > MOST_TYPES:
        raise ValueError(
            f"the column has {len(classes):,} values, and at most {MOST_TYPES} can be types; "
            "tk.links.edge_strength predicts numbers"
        )
    shares = {f"share of {name}": (codes == i) * 1.0 for i, name in enumerate(classes)}
    named = _features(g, shares, mask, run)
    x = as_matrix(named)
    learning.fit(fitted, interruptible(lambda: x[mask], x.size), codes)
    chances = learning.chances(fitted, x)
    chances[mask] = np.eye(len(classes))[codes]
    ranked = learning.importance(fitted, list(named))
    return EdgePrediction(classes[chances.argmax(axis=1)], classes, chances, ranked)


def _features(g: Graph, targets: Columns, mask: Mask, run: Run) -> Columns:
    """Return the features of all the edges; `targets` has one value for each known edge."""
    edges, n = g.edges, g.num_nodes
    columns = of_both_ends(node_columns(g, run), edges, ordered=g.directed)
    columns |= overlap_columns(g, edges, run)
    # A self-loop would count its own value at its other end.
    teaching = mask & (edges[:, 0] != edges[:, 1])
    taught, two_ends = edges[teaching], np.arange(2 * len(edges)).reshape(2, -1).T

    def sums(values: Floats) -> Columns:
        """Add up the other edges' values around each edge."""
        own = np.zeros(len(edges))
        own[teaching] = values
        out, into = (np.bincount(end, values, n) for end in taught.T)
        ties = graph_kernels.build_csr(n, taught, values, False, Combine.SUM, run)
        paths = overlap_without_edge(ties, OverlapKind.COMMON, edges, run, two_mode=g.two_mode)
        found = {"on paths": paths}
        x, y = edges.T
        if not g.directed:
            return found | {"at ends": np.concatenate([(out + into)[v] - own for v in (x, y)])}
        arcs = graph_kernels.build_csr(n, taught, values, True, Combine.SUM, run)
        back = np.append(arcs.values, 0)[graph_kernels.find_arcs(arcs, edges[:, ::-1], run)]
        return found | {
            "out of source": out[x] - own,
            "into source": into[x],
            "out of target": out[y],
            "into target": into[y] - own,
            "on the arc back": back,
        }

    counts = sums(np.ones(len(taught)))
    for name, values in targets.items():
        # Centring makes an end without known edges average, and a path's product its balance.
        for place, total in sums((values - values.mean())[teaching[mask]]).items():
            mean = {f"{name} {place}": total / (counts[place] + 1)}
            columns |= of_both_ends(mean, two_ends, ordered=False) if place == "at ends" else mean
    return columns
