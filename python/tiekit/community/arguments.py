"""Checks of the arguments that several methods take."""

from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.types import Labels, Nodes
from tiekit.graph import Graph, gate
from tiekit.graph.partition import as_membership

UNLIMITED = 2**62
_SINGLETONS: Nodes = np.empty(0, dtype=np.int32)


def checked_resolution(resolution: float) -> float:
    """Return a resolution that is not negative, and small enough for no product to overflow."""
    return checks.real("resolution", resolution, 0, 1e100)


def count_limit(name: str, value: int | None) -> int:
    """Return a count of at least 1, where ``None`` means no limit."""
    return UNLIMITED if value is None else checks.integer(name, value, 1)


def starting_groups(g: Graph, initial: Any) -> Nodes:
    """Return a starting partition as kernels take it."""
    return _SINGLETONS if initial is None else as_membership(g, initial, "initial")


def seed_positions(g: Graph, nodes: Labels, name: str) -> Nodes:
    """Return the positions of one or more labels, in rising order and without repeats."""
    positions = gate.distinct_positions(g, nodes)
    if not len(positions):
        raise ValueError(f"{name} must name at least one node")
    return positions
