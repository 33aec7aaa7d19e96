"""How far two groupings of the same nodes agree."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from tiekit._core import community as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Nodes
from tiekit.graph import Graph, Partition
from tiekit.graph.labels import label_array, number_ids
from tiekit.graph.partition import as_membership, is_list_of_groups
from tiekit.graph.rows import Rows


def _graph_of(a: Any, b: Any) -> Graph:
    """Return a graph whose labels are the nodes that the groupings speak of."""
    for grouping in (a, b):
        if isinstance(grouping, Partition):
            return grouping.graph
    if isinstance(a, str) or isinstance(b, str):
        raise ValueError("a column name can be compared only with a Partition; pass its values")
    named = [labels for labels in map(_labels_in, (a, b)) if labels is not None]
    if len(named) == 1 and set(named[0]) != set(range(len(named[0]))):
        raise ValueError("one grouping is by label and the other by position; give both one way")
    labels = label_array(named[0]) if len(named) == 2 else np.arange(len(named[0] if named else a))
    return Graph(
        labels=labels, rows=Rows(len(labels), np.empty((0, 2), np.int32), {}, directed=False)
    )


def _labels_in(grouping: Any) -> list[Any] | None:
    if is_list_of_groups(grouping):
        return list(dict.fromkeys(label for group in grouping for label in group))
    if isinstance(grouping, Mapping) or hasattr(grouping, "reindex"):
        return list(dict.fromkeys(grouping.keys()))
    return None


def _contingency(a: Any, b: Any) -> tuple[int, tuple[tuple[float, int], ...]]:
    """Return the node count; and the entropy and the joined pairs of a, of b and of both."""
    if _is_numbered(a) and _is_numbered(b) and len(a) == len(b):
        first, second = _small_numbers(a), _small_numbers(b)
    else:
        g = _graph_of(a, b)
        first, second = as_membership(g, a, "a"), as_membership(g, b, "b")
    return len(first), kernels.contingency(first, second, Run(1))


def _is_numbered(grouping: Any) -> bool:
    return isinstance(grouping, np.ndarray) and grouping.ndim == 1 and grouping.dtype.kind in "iu"


def _small_numbers(groups: Array) -> Nodes:
    """Return the groups as numbers below the node count, which they mostly are already."""
    if len(groups) and 0 <= groups.item(groups.argmin()) <= groups.item(groups.argmax()) < len(
        groups
    ):
        return groups.astype(np.int32)
    return number_ids(groups)[1]


def nmi(
    a: Any, b: Any, *, average: Literal["arithmetic", "geometric", "min", "max"] = "arithmetic"
) -> float:
    """Return the normalised mutual information of two groupings: 1 if equal, 0 if independent.

    It is not corrected for chance, and so flatters a grouping with many small groups.

    Parameters
    ----------
    a, b : Partition, per-node values or list of groups
        Beside a Partition, the other may name a node column of its graph.
    average : {"arithmetic", "geometric", "min", "max"}
        The mean of the two entropies by which to divide.

    Examples
    --------
    >>> round(tk.nmi(tk.cnm(tk.datasets.karate()), "club"), 3)
    0.565
    """
    (first, _), (second, _), (joint, _) = _contingency(a, b)[1]
    means = {
        "arithmetic": (first + second) / 2,
        "geometric": (first * second) ** 0.5,
        "min": min(first, second),
        "max": max(first, second),
    }
    mean = means[checks.choice("average", average, means)]
    if joint == first == second:
        return 1.0
    return min(max((first + second - joint) / mean, 0.0), 1.0) if mean > 0 else 0.0


def adjusted_rand(a: Any, b: Any) -> float:
    """Return how many pairs of nodes two groupings treat alike: 1 if all, about 0 by chance [1]_.

    Parameters
    ----------
    a, b
        See :func:`nmi`.

    References
    ----------
    .. [1] L. Hubert and P. Arabie, "Comparing partitions", Journal of Classification 2, 193-218,
       1985.

    Examples
    --------
    >>> tk.adjusted_rand([0, 0, 1, 1], ["x", "x", "y", "y"])
    1.0
    """
    # Python's integers keep the products exact.
    n, ((_, first), (_, second), (_, both)) = _contingency(a, b)
    pairs = n * (n - 1) // 2
    room = pairs * (first + second) - 2 * first * second
    return 2 * (pairs * both - first * second) / room if room else 1.0
