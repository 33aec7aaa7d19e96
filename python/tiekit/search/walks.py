"""What the searches for a known target share: their pairs, and their results."""

import dataclasses
import math
from typing import Any

import numpy as np

from tiekit._core import search as kernels
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.trials import mean_and_stderr, trial_count
from tiekit.base.types import Array, Floats, Ints, Mask, Nodes, PerNode
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers


class Routes(Result):
    """How searches fared.

    Attributes
    ----------
    success_rate, success_stderr : float
        The share that arrived, and its standard error.
    mean_hops, hops_stderr, median_hops : float
        Over those that arrived.
    pairs, hops, success : numpy.ndarray
        For each search: its source and target, the hops made, and whether it arrived.
    paths : list or None
        With ``paths=True``, the labels along each search.
    seen : list or None
        For :func:`high_degree` with ``paths=True``, the nodes seen by each point of each path.
    """

    success_rate: float
    success_stderr: float
    mean_hops: float
    hops_stderr: float
    median_hops: float
    pairs: Array = dataclasses.field(repr=False)
    hops: Ints
    success: Mask = dataclasses.field(repr=False)
    paths: list[Array] | None = dataclasses.field(repr=False)
    seen: list[Nodes] | None = dataclasses.field(repr=False)


def chosen_pairs(g: Graph, pairs: Any, trials: int, seed: int, run: Run) -> Nodes:
    """Return the positions of the given pairs, or else of uniform ones."""
    if pairs is not None:
        return gate.pair_positions(g, pairs)
    count = trial_count(trials, 48)
    return kernels.random_pairs(g.num_nodes, count if g.num_nodes else 0, seed, run)


def hop_limit(max_hops: int | None) -> int:
    """Check a limit on hops."""
    return 2**62 if max_hops is None else checks.integer("max_hops", max_hops)


def pieces(values: Array, lengths: Ints) -> list[Array]:
    """Return an array cut into pieces of these lengths."""
    return np.split(values, np.cumsum(lengths))[:-1]


def route_fields(
    g: Graph, pairs: Nodes, walks: tuple[Ints, Array, Nodes, Nodes], paths: bool
) -> dict[str, Any]:
    """Return the fields of :class:`Routes`, from a kernel's output."""
    hops, arrived, nodes, seen = walks
    success = arrived.view(np.bool_)
    values = (
        *mean_and_stderr(success),
        *mean_and_stderr(hops[success]),
        float(np.median(hops[success])) if success.any() else math.nan,
        g.labels[pairs],
        hops,
        success,
        [g.labels.take(path) for path in pieces(nodes, hops + 1)] if paths else None,
        pieces(seen, hops + 1) if len(seen) else None,
    )
    return dict(zip(Routes.__dataclass_fields__, values, strict=True))


def node_rows(g: Graph, values: PerNode, name: str, low: float, high: float) -> Floats:
    """Return a list of node columns, or a per-node argument, as one checked row a node."""
    if isinstance(values, list | tuple) and values and all(isinstance(v, str) for v in values):
        values = np.column_stack([gate.node_values(g, column, name) for column in values])
    rows = numbers(name, gate.node_values(g, values, name))
    rows = rows[:, None] if rows.ndim == 1 else rows
    if rows.ndim != 2 or rows.shape[1] == 0:
        raise ValueError(f"{name} must be one row of numbers a node")
    if rows.size and not low <= rows.min() <= rows.max() <= high:
        for column in rows.T:
            gate.node_numbers(g, column, name, low=low, high=high)
    return rows
