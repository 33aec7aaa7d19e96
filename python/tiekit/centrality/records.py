"""What the rankings from records share: checking rows, and numbering the names in them."""

from typing import Any

import numpy as np

from tiekit.base.result import brief
from tiekit.base.steps import row_slices
from tiekit.base.types import Array, Floats, Labels, Mask, Nodes
from tiekit.graph import Graph, Ranking
from tiekit.graph.arrays import numbers
from tiekit.graph.labels import LabelIndex, as_column, is_missing, number_ids
from tiekit.graph.ranking import largest


def weighted_arcs(sources: Array, targets: Array, weight: Floats, num_nodes: int) -> Graph:
    """Return a directed graph on positions."""
    ends = np.stack([sources, targets], axis=1)
    return Graph.from_edges(ends, directed=True, weight=weight, num_nodes=num_nodes)


def ranked(labels: Array, scores: Array) -> Ranking:
    """Return all the labels, best first."""
    order = largest(scores, len(scores))
    return Ranking(labels[order], scores[order])


def three_columns(rows: Any, names: str) -> Array:
    """Return rows of three values as a table of objects."""
    given = np.asarray(rows, dtype=object) if hasattr(rows, "__array__") else list(rows)
    table = np.empty((len(given), 3), dtype=object)
    for part in row_slices(len(given), 3):
        block = np.asarray(given[part], dtype=object)
        if block.shape[1:] != (3,):
            raise ValueError(f"each row must hold three values: {names}")
        table[part] = block
    return table


def coded(name: str, ids: Array) -> tuple[Array, Nodes]:
    """Return the distinct ids, none of them missing, and each id's number."""
    labels, codes = number_ids(ids)
    if labels.dtype == object and any(map(is_missing, labels)):
        raise ValueError(f"one of the {name} is missing")
    return labels, codes


def among(kind: str, wanted: Labels, names: Array) -> Mask:
    """Return which names are wanted; all for ``None``."""
    mask = np.full(len(names), wanted is None)
    if wanted is not None:
        index = LabelIndex(names)
        for name in [wanted] if index.is_single(wanted) else wanted:
            if (at := index.find(name)) < 0:
                raise KeyError(f"{brief(name)} is not among the {kind}: {brief(names)}")
            mask[at] = True
    return mask


def one_a_row(name: str, values: Any, count: int) -> Array:
    """Check a column's length."""
    column = as_column(values)
    if column.shape != (count,):
        raise ValueError(f"{name} needs one value for each of {count:,} rows")
    return column


def row_numbers(name: str, values: Any, count: int) -> Floats:
    """Check a column of finite numbers."""
    column = numbers(name, one_a_row(name, values, count))
    if not np.isfinite(column).all():
        at = np.isfinite(column).argmin()
        raise ValueError(f"row {at} has {name} {column[at]}; it must be finite")
    return column
