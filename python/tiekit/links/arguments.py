"""Sets of nodes, classes and attributes, in the forms that users give them to a learner."""

from typing import Any, cast

import numpy as np

from tiekit.base.result import brief
from tiekit.base.steps import row_slices
from tiekit.base.types import Array, Label, Mask, Nodes, PerNode
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.labels import as_column, is_missing, number_ids


def missing(values: Array) -> Mask:
    """Return where a column holds None, NaN or the like."""
    if values.dtype != object:
        return np.asarray(values != values)
    if all(set(map(type, values[part])) <= {int, str} for part in row_slices(len(values))):
        return np.zeros(len(values), dtype=bool)
    return np.fromiter(map(is_missing, values.tolist()), bool, len(values))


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


def edge_column(g: Graph, column: Any, name: str) -> Array:
    """Return an edge column's name, or values of any kind, as one value an edge."""
    names = gate.rows_of(g).names
    if isinstance(column, str) and column not in names:
        listed = ", ".join(map(repr, names)) or "none"
        raise KeyError(f"{name}={column!r} names no edge column; the columns are: {listed}")
    values = g.edge_data[column] if isinstance(column, str) else as_column(column)
    if values.shape != (g.num_edges,):
        raise ValueError(f"{name} needs one value for each of {g.num_edges:,} edges")
    return values
