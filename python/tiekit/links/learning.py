"""What the functions that call scikit-learn share."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np

from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.types import Array, Floats, Label, Mask, Nodes, PerNode
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.labels import is_missing, number_ids, object_array
from tiekit.graph.ranking import largest

MAX_STEPS = 2000


def sklearn(module: str) -> Any:
    """Import a part of scikit-learn."""
    return checks.require(f"sklearn.{module}", "learn")


def logistic() -> Any:
    """Return an L2 logistic regression with C = 1."""
    return sklearn("linear_model").LogisticRegression(max_iter=MAX_STEPS)


def standardized(estimator: Any) -> Any:
    """Return the estimator behind a scaler."""
    return sklearn("pipeline").make_pipeline(sklearn("preprocessing").StandardScaler(), estimator)


def fresh(estimator: Any, needs: str = "predict_proba", seed: int | None = None) -> Any:
    """Return an unfitted copy of a user's estimator; `seed` fills any unset random_state."""
    if not (hasattr(estimator, "fit") and hasattr(estimator, needs)):
        raise ValueError(f"estimator needs the methods fit and {needs}; {estimator!r} lacks one")
    copy = sklearn("base").clone(estimator, safe=False)
    if seed is not None and hasattr(copy, "get_params"):
        unset = [k for k, v in copy.get_params().items() if "random_state" in k and v is None]
        copy.set_params(**dict.fromkeys(unset, checks.seed_bits(seed) % 2**32))
    return copy


def classifier(estimator: Any, seed: int | None = None) -> Any:
    """Return a copy of the estimator, or the default: logistic regression on scaled features."""
    return fresh(standardized(logistic()) if estimator is None else estimator, seed=seed)


def importance(estimator: Any, names: Sequence[str] | Array) -> Ranking:
    """Return the features by a fitted model's importances, or the size of its coefficients."""
    last = estimator.steps[-1][1] if hasattr(estimator, "steps") else estimator
    values = getattr(last, "feature_importances_", None)
    if values is None and hasattr(last, "coef_"):
        values = np.abs(np.atleast_2d(last.coef_)).max(axis=0)
    if values is None or len(values) != len(names):
        return Ranking(object_array([]), np.empty(0))
    order = largest(values, len(values))
    return Ranking(object_array(names)[order], values[order])


def missing(values: Array) -> Mask:
    """Return where a column holds None, NaN or the like."""
    if values.dtype == object:
        return np.fromiter(map(is_missing, values.tolist()), bool, len(values))
    return np.asarray(values != values)


def node_mask(g: Graph, nodes: Any, name: str) -> Mask:
    """Return a set of nodes, given as labels or as True or False for each, as a mask."""
    gate.rows_of(g)
    if isinstance(nodes, str) and nodes in g.node_data:
        nodes = g.node_data[nodes]
    if not gate.is_one_node(g, nodes) and not hasattr(nodes, "__array__"):
        nodes = nodes if isinstance(nodes, dict) else list(nodes)
        if isinstance(nodes, dict) or (nodes and isinstance(nodes[0], bool | np.bool_)):
            return gate.node_values(g, nodes, name, False).astype(bool)
    if getattr(nodes, "dtype", None) == np.bool_:
        return gate.node_values(g, nodes, name, False)
    at = gate.positions(g, nodes)
    mask = np.zeros(g.num_nodes, dtype=bool)
    mask[at] = True
    if len(at) == g.num_nodes > 2 >= mask.sum():
        raise ValueError(f"{name} looks like a mask of numbers; give True and False, or labels")
    return mask


def known_classes(g: Graph, classes: PerNode, known: Any) -> tuple[Array, Mask, Nodes]:
    """Return the class names, the known nodes and their classes' numbers. No other is read."""
    values = gate.node_values(g, classes, "classes", None)
    if values.ndim != 1:
        raise ValueError("classes must be one class a node")
    mask = ~missing(values) if known is None else node_mask(g, known, "known")
    if (lacking := missing(values[mask])).any():
        raise ValueError(f"node {brief(g.labels[mask][lacking][0])} is known, but has no class")
    names, codes = class_codes(values[mask], "node")
    return names, mask, codes


def class_codes(values: Array, what: str) -> tuple[Array, Nodes]:
    """Return the distinct classes, sorted if they can be, and each value's place among them."""
    names, codes = number_ids(values)
    if len(names) < 2:
        found = f"every known {what} is {brief(names[0])}" if len(names) else f"no {what} is known"
        raise ValueError(f"there must be at least two classes to learn from, but {found}")
    try:
        order = np.argsort(names)
    except TypeError:
        order = np.arange(len(names))
    names = names[order] if values.dtype == object else names[order].astype(values.dtype)
    return names, np.argsort(order).astype(np.int32)[codes]


def node_matrix(g: Graph, x: Any, name: str = "x") -> Any:
    """Return node features as a float array or CSR matrix, with one row a node."""
    import scipy.sparse

    if scipy.sparse.issparse(x):
        matrix: Any = scipy.sparse.csr_matrix(cast("Any", x), dtype=np.float64)
        if matrix.shape[0] != g.num_nodes:
            raise ValueError(
                f"{name} needs one row for each of {g.num_nodes:,} nodes, not {matrix.shape[0]:,}"
            )
        return matrix
    if isinstance(x, list | tuple) and x and all(isinstance(column, str) for column in x):
        x = np.column_stack([gate.node_values(g, column, name) for column in x])
    dense = numbers(name, gate.node_values(g, x, name))
    return dense[:, None] if dense.ndim == 1 else dense


def sparse_if_mostly_zero(x: Any) -> Any:
    """Return features such as word counts as a CSR matrix, on which a linear model is faster."""
    import scipy.sparse

    if scipy.sparse.issparse(x) or np.count_nonzero(x) > x.size / 10:
        return x
    return scipy.sparse.csr_matrix(x)


def node_attributes(g: Graph, attributes: Any) -> dict[str, Any]:
    """Return node columns, given by name or in a dict of your own, in node order."""
    if attributes is None or isinstance(attributes, str):
        attributes = [] if attributes is None else [attributes]
    if not isinstance(attributes, dict):
        if not all(isinstance(name, str) for name in attributes):
            raise ValueError("attributes must be node column names, or a dict of per-node values")
        attributes = {name: name for name in attributes}
    return {name: _attribute(g, values, name) for name, values in attributes.items()}


def _attribute(g: Graph, values: Any, name: Label) -> Any:
    if hasattr(values, "tocsr"):
        return node_matrix(g, values, str(name))
    if isinstance(values, dict):
        values = {node: _as_set(value) for node, value in values.items()}
    elif isinstance(values, list):
        values = [_as_set(value) for value in values]
    return gate.node_values(g, values, "attributes" if isinstance(values, str) else str(name), None)


def _as_set(value: Any) -> Any:
    return frozenset(value) if isinstance(value, list | tuple) else value


def normalized(logs: Floats) -> Floats:
    """Return rows of probabilities from their logarithms, each known up to a constant."""
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    result: Floats = weights / weights.sum(axis=1, keepdims=True)
    return result


def ratio(top: Any, bottom: Any) -> Floats:
    """Divide, with 0 wherever the denominator is."""
    top, bottom = np.broadcast_arrays(top, bottom)
    result: Floats = np.divide(top, bottom, out=np.zeros(top.shape), where=bottom != 0)
    return result


def loaded_on_use(package: str, *names: str) -> Callable[[str], Any]:
    """Return a package's __getattr__ for its transformers, which alone need scikit-learn."""

    def get(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        sklearn("base")
        return getattr(importlib.import_module(f"{package}.transformers"), name)

    return get
