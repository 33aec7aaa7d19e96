"""A division of the nodes into groups."""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit._core import community as kernels
from tiekit._core.graph import renumbered_groups
from tiekit.base.result import ROWS_SHOWN, Result, brief, counted, html_table
from tiekit.base.run import Run
from tiekit.base.types import Array, Ints, Nodes, Weight
from tiekit.graph import gate
from tiekit.graph.graph import Graph
from tiekit.graph.labels import is_missing, number_ids
from tiekit.graph.rows import frozen

if TYPE_CHECKING:
    import pandas as pd


class Partition(Result):
    """Groups of nodes, numbered from 0 in order of their first nodes.

    ``len()`` counts the groups and iteration gives their labels. As an array it is `membership`.

    Attributes
    ----------
    graph : Graph
    membership : numpy.ndarray
        Each node's group.
    weight, resolution
        The arguments with which `modularity` is measured.
    """

    graph: Graph
    membership: Nodes
    _: dataclasses.KW_ONLY
    weight: Weight = ...
    resolution: float = 1.0

    def __post_init__(self) -> None:
        n, given = self.graph.num_nodes, np.asarray(self.membership)
        # Kernels index by these numbers.
        fits = given.shape == (n,) and given.dtype.kind in "iu"
        if not fits or (n and not 0 <= given[given.argmin()] <= given[given.argmax()] < n):
            raise ValueError(f"membership needs a group number below {n:,} for each of {n:,} nodes")
        object.__setattr__(self, "membership", frozen(given.astype(np.int32)))
        if not (self.weight is None or self.weight is ... or isinstance(self.weight, str)):
            object.__setattr__(self, "weight", frozen(np.array(self.weight, dtype=np.float64)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        Partition.__post_init__(self)

    @property
    def modularity(self) -> float:
        """The modularity of these groups; NaN for a graph without edges."""
        if "_modularity" not in self.__dict__:
            csr = gate.strength_csr(self.graph, self.weight)
            score = kernels.modularity(csr, self.membership, self.resolution, Run())
            self.__dict__["_modularity"] = score
        return float(self.__dict__["_modularity"])

    @property
    def sizes(self) -> Ints:
        """The number of nodes in each group."""
        return np.bincount(self.membership)

    @property
    def groups(self) -> list[Array]:
        """The labels in each group."""
        ordered = self.graph.labels[np.argsort(self.membership, kind="stable")]
        ends = np.cumsum(self.sizes).tolist()
        return [ordered[begin:end] for begin, end in zip([0, *ends], ends, strict=False)]

    def to_pandas(self) -> "pd.DataFrame":
        """Return each node's group as a data frame indexed by label."""
        return self.graph.frame(group=self.membership)[["group"]]

    def __len__(self) -> int:
        return int(self.membership.max(initial=-1)) + 1

    def __iter__(self) -> Iterator[Array]:
        return iter(self.groups)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.membership, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        parts = [counted(len(self), "group"), f"sizes {brief(np.sort(self.sizes)[::-1])}"]
        # Components can be asked of a graph whose weights modularity would refuse.
        with contextlib.suppress(ValueError):
            parts.append(f"modularity {self.modularity:.4f}")
        return f"{type(self).__name__}({', '.join(parts)})"

    def _repr_html_(self) -> str:
        sizes = self.sizes
        order = np.argsort(-sizes, kind="stable")
        members = np.empty(len(order), dtype=object)
        for row, group in enumerate(order[:ROWS_SHOWN]):
            members[row] = self.graph.labels[self.membership == group]
        return html_table({"group": order, "size": sizes[order], "nodes": members}, repr(self))


def as_membership(g: Graph, groups: Any, name: str = "membership") -> Nodes:
    """Return any form of grouping as group numbers, in order of first nodes.

    Takes a Partition, a node column's name, a per-node array, dict or Series of group names, or a
    list of groups of labels.
    """
    gate.rows_of(g)
    if isinstance(groups, Partition):
        if groups.graph.labels is g.labels:
            return groups.membership
        groups = dict(zip(groups.graph.labels.tolist(), groups.membership.tolist(), strict=True))
    elif is_list_of_groups(groups):
        groups = _group_of_each(groups, name)
    values = gate.node_values(g, groups, name)
    if values.ndim != 1:
        raise ValueError(f"{name} must be one group a node")
    names, codes = number_ids(values)
    if names.dtype == object:
        for code, group in enumerate(names.tolist()):
            if is_missing(group):
                node = brief(g.labels[(codes == code).argmax()])
                raise ValueError(f"node {node} has no group in {name}")
    return renumbered_groups(codes, Run(1))


def is_list_of_groups(groups: Any) -> bool:
    """Return whether a grouping lists each group's labels, rather than each node's group."""
    first = groups[0] if isinstance(groups, list | tuple) and groups else None
    return isinstance(first, set | frozenset | list | tuple | np.ndarray)


def _group_of_each(groups: Any, name: str) -> Mapping[Any, int]:
    group_of: dict[Any, int] = {}
    for number, members in enumerate(groups):
        for label in members:
            if group_of.setdefault(label, number) != number:
                raise ValueError(f"node {brief(label)} is in two groups of {name}")
    return group_of
