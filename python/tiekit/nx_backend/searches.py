"""Searches from a node, with NetworkX's order among equally near nodes and equally short paths."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import nx_backend as kernels
from tiekit.base.collector import collector_paused
from tiekit.base.run import Run
from tiekit.base.types import Floats, Ints, Nodes
from tiekit.nx_backend.snapshot import Snapshot, Values, decline_if

NO_TARGET = -1


class Searches(NamedTuple):
    """The nodes that some searches settled, one search after another."""

    nodes: Nodes
    distances: Floats
    #: Places within the same search.
    parents: Nodes
    ends: Ints


def start_of(g: Snapshot, node: Any, weight: Any) -> int:
    """Return a source's position, or raise as the search by hops or by lengths does."""
    return g.find(node, "Source {} is not in G" if weight is None else "Node {} not found in graph")


def farthest(cutoff: Any, *, levels: bool = False) -> float:
    """Return the largest distance wanted. A search by `levels` enters the one that holds it."""
    limit = math.inf if cutoff is None else float(cutoff)
    decline_if(math.isnan(limit), "a cutoff of NaN")
    return float(np.ceil(limit)) if levels else limit


def search(csr: Csr, source: int, limit: float = math.inf, target: int = NO_TARGET) -> Searches:
    """Search from one node."""
    return Searches(*kernels.nearest_first(csr, np.array([source], np.int32), target, limit, Run()))


def batches(csr: Csr, sources: Nodes, limit: float = math.inf) -> Iterator[Searches]:
    """Search from each source, a few at a time."""
    while len(sources):
        found = Searches(*kernels.nearest_first(csr, sources, NO_TARGET, limit, Run()))
        sources = sources[len(found.ends) :]
        yield found


def length_dicts(g: Snapshot, found: Searches, values: Values) -> Iterator[dict[Any, Any]]:
    """Yield the distances of each search by node, nearest first."""
    nodes, lengths, begin = g.names(found.nodes), values.plain(found.distances), 0
    for end in found.ends.tolist():
        lengths[begin] = 0
        yield dict(zip(nodes[begin:end], lengths[begin:end], strict=True))
        begin = end


def path_dict(g: Snapshot, found: Searches) -> dict[Any, list[Any]]:
    """Return the path to each node of one search."""
    nodes = g.names(found.nodes)
    paths = [nodes[:1]]
    with collector_paused():
        for node, parent in zip(nodes[1:], found.parents[1:].tolist(), strict=True):
            paths.append([*paths[parent], node])
    return dict(zip(nodes, paths, strict=True))


def last_path(g: Snapshot, found: Searches) -> list[Any]:
    """Return the path to the node at which one search ended."""
    places = [len(found.nodes) - 1]
    while places[-1]:
        places.append(found.parents.item(places[-1]))
    return list(g.names(found.nodes[places[::-1]]))
