"""Groups of nodes, with the names that the user gave them."""

from typing import Any

import numpy as np

from tiekit.base.types import Array, Nodes
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.labels import object_array
from tiekit.graph.partition import as_membership


def named_groups(g: Graph, groups: Any, name: str) -> tuple[Array, Nodes]:
    """Return each group's name and each node's group. Listed groups are named by their places."""
    listed = isinstance(groups, list | tuple) and all(
        isinstance(members, set | frozenset | list | tuple | np.ndarray) for members in groups
    )
    if listed:
        as_membership(g, groups, name)  # Refuses groups that overlap.
    if listed or isinstance(groups, Partition):
        groups = {label: at for at, members in enumerate(groups) for label in members if label in g}
    membership = as_membership(g, groups, name)
    first = np.unique(membership, return_index=True)[1]
    return object_array(gate.node_values(g, groups, name)[first].tolist()), membership
