"""Scores of a given set of nodes."""

from typing import Any

import numpy as np

from tiekit.nx_backend.registry import never, serves
from tiekit.nx_backend.snapshot import Snapshot, decline_if


@serves(never)
def cut_size(g: Snapshot, first: Any, second: Any, weight: Any) -> Any:
    decline_if(g.directed and second is None, "one side alone of a directed cut")
    values = g.values(weight)
    here = g.mask(first)[g.ends]
    there = ~here if second is None else g.mask(second)[g.ends]
    counts = (here & there[:, ::-1]).any(axis=1).astype(np.int64)
    if g.directed:
        # An arc counts once for each of the two sets that it starts in.
        counts *= here[:, 0].astype(np.int64) + there[:, 0]
    if not counts.any():
        return 0
    return values.plain(counts.sum() if values.array is None else counts @ values.array)


@serves(never)
def volume(g: Snapshot, nodes: Any, weight: Any) -> Any:
    degrees = g.degrees("out" if g.directed else "all", weight)
    return g.values(weight).plain(degrees[g.chosen(nodes)].sum()) or 0


def _cut_and_volumes(g: Snapshot, first: Any, second: Any, weight: Any) -> tuple[Any, Any, Any]:
    if second is None:
        second = g.labels[~g.mask(first)].tolist()
    return cut_size(g, first, second, weight), volume(g, first, weight), volume(g, second, weight)


@serves(never)
def conductance(g: Snapshot, first: Any, second: Any, weight: Any) -> Any:
    cut, *volumes = _cut_and_volumes(g, first, second, weight)
    return cut / min(volumes)


@serves(never)
def normalized_cut_size(g: Snapshot, first: Any, second: Any, weight: Any) -> Any:
    cut, *volumes = _cut_and_volumes(g, first, second, weight)
    return cut * sum(1 / volume for volume in volumes)
