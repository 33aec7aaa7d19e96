"""Shuffling a network's ties while every node keeps its degree, and testing against that."""

import dataclasses
import math
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any

import numpy as np

from tiekit._core import generate as kernels
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.result import TableResult, brief, format_table
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Progress
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.graph import SIDE
from tiekit.graph.labels import object_array
from tiekit.graph.rows import Rows

SWAPS = 10
# Below this, handing a shuffle to another thread costs about as much as doing it.
ATTEMPTS_WORTH_A_THREAD = 10_000


class NullTest(TableResult):
    """A statistic beside its values on shuffled graphs.

    Each field is a number, or an array if the statistic gives several.

    Attributes
    ----------
    observed, mean, std
        The statistic on the graph, and its mean and standard deviation on the shuffled ones.
    z
        ``(observed - mean) / std``; NaN if shuffling never changes the statistic.
    p_value, p_greater, p_less
        The share of graphs, the observed one included, that are as extreme: on either side (twice
        the smaller tail), above and below.
    names : numpy.ndarray or None
        The keys, if the statistic gives a dict.
    null : numpy.ndarray
        The statistic on each shuffled graph.
    """

    observed: Any
    mean: Any
    std: Any
    z: Any
    p_value: Any
    p_greater: Any = dataclasses.field(repr=False)
    p_less: Any = dataclasses.field(repr=False)
    names: Array | None = dataclasses.field(repr=False)
    null: Floats = dataclasses.field(repr=False)

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        figures = {name: np.ravel(values) for name, values in self._shown().items()}
        return figures if self.names is None else {"statistic": self.names} | figures

    def __repr__(self) -> str:
        return format_table(self.columns())


def swap_attempts(swaps: float, edges: int) -> int:
    """Check the swaps to try for each edge, and return how many that makes."""
    return math.ceil(checks.real("swaps", swaps, 0, 1e6) * edges)


def rewire(
    g: Graph,
    *,
    swaps: float = SWAPS,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return the graph with its ties shuffled and every degree kept [1]_.

    Pairs of edges trade ends, unless that would make a self-loop or a repeat. In the limit every
    such graph is equally likely. In- and out-degrees, self-loops, labels and the two sides of a
    two-mode graph are kept. Each edge carries its `edge_data` along, as one row.

    Parameters
    ----------
    g : Graph
    swaps : float
        The swaps tried for each edge. Raise it for a dense graph, where most are refused.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] S. Maslov and K. Sneppen, "Specificity and stability in topology of protein networks",
       Science 296, 910-913, 2002.

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> bool((tk.degree(tk.generate.rewire(g, seed=0)) == tk.degree(g)).all())
    True
    """
    return _shuffler(g, swaps)(checks.seed_bits(seed), Run(threads, progress, "rewiring"))


def _shuffler(g: Graph, swaps: float) -> Callable[[int, Run], Graph]:
    """Return a function from a seed to a shuffled graph."""
    given = gate.rows_of(g).edges
    movable = given[:, 0] != given[:, 1]
    # Only edges of one kind trade ends; each kind says whether its ends must keep their places.
    kinds = [(movable, g.directed)]
    if g.two_mode:
        side = g.node_data[SIDE]
        if not g.directed:
            given = np.where(side[given[:, :1]] > side[given[:, 1:]], given[:, ::-1], given)
        sides = 2 * side[given[:, 0]] + side[given[:, 1]]
        kinds = [(movable & (sides == kind), g.directed or kind == 1) for kind in range(4)]
    attempts = [swap_attempts(swaps, int(chosen.sum())) for chosen, _ in kinds]

    def shuffle(seed: int, run: Run) -> Graph:
        edges = given.copy()
        # A pair as one word makes the masked copies several times quicker.
        words = edges.view(np.int64).ravel()
        for kind, (chosen, as_arcs) in enumerate(kinds):
            before = edges.compress(chosen, axis=0)
            after = kernels.swap_edges(before, as_arcs, attempts[kind], seed ^ kind << 62, run)
            words[chosen] = after.view(np.int64).ravel()
        return g._like(
            Rows(g.num_nodes, edges, g.edge_data, directed=g.directed, threads=run.threads)
        )

    return shuffle


def null_test(
    g: Graph,
    statistic: Callable[[Graph], Any],
    *,
    samples: int = 200,
    swaps: float = SWAPS,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> NullTest:
    """Test whether a statistic is more than the degrees alone would produce.

    Parameters
    ----------
    g : Graph
    statistic : callable
        From a graph to a number, an array or a dict of numbers. It is called on this thread, and
        always sees one row an edge.
    samples : int
        How many graphs to draw, each by :func:`rewire` from `g`. No p-value can be below
        ``1 / (samples + 1)``.
    swaps : float
        As in :func:`rewire`.
    seed, threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> def ties_within_clubs(g):
    ...     club = g.node_data["club"][g.edges]
    ...     return (club[:, 0] == club[:, 1]).sum()
    >>> test = tk.generate.null_test(tk.datasets.karate(), ties_within_clubs, seed=0)
    >>> test.observed, test.p_value < 0.01
    (67.0, True)
    """
    shuffle = _shuffler(g, swaps)
    if not callable(statistic):
        raise ValueError(f"statistic must be a function of a graph, not {brief(statistic)}")
    samples = checks.integer("samples", samples, 2, 10**8)
    seeds = np.random.SeedSequence(checks.seed_bits(seed)).generate_state(samples, np.uint64)
    first = statistic(_shuffler(g, 0)(0, Run(threads)))
    names = object_array(first) if isinstance(first, Mapping) else None
    observed = _as_numbers(first, names, None, "the graph")
    checks.fits_in_memory(16 * samples * observed.size, "the null values", "lower samples")
    null = np.empty((samples, *observed.shape))
    with looping(threads, progress, "null test") as (run, report):
        width = run.threads if swaps * g.num_edges >= ATTEMPTS_WORTH_A_THREAD else 1
        for at, shuffled in enumerate(_shuffled_graphs(shuffle, seeds.tolist(), width)):
            null[at] = _as_numbers(statistic(shuffled), names, observed.shape, "a shuffled graph")
            report((at + 1) / samples)
    return _compare(observed, null, names)


def _shuffled_graphs(
    shuffle: Callable[[int, Run], Graph], seeds: list[int], width: int
) -> Iterator[Graph]:
    """Yield a graph for each seed, making `width` at a time."""
    stopped = False

    def stop_if_asked(_done: float) -> None:
        if stopped:
            raise CancelledError

    with ThreadPoolExecutor(width) as pool:
        try:
            for first in range(0, len(seeds), width):
                own, *others = seeds[first : first + width]
                pending = [pool.submit(shuffle, seed, Run(1, stop_if_asked)) for seed in others]
                yield shuffle(own, Run(1))
                yield from (future.result() for future in pending)
        finally:
            stopped = True


def _as_numbers(value: Any, names: Array | None, shape: tuple[int, ...] | None, on: str) -> Floats:
    if names is not None and isinstance(value, Mapping) and value.keys() == set(names):
        value = [value[name] for name in names]
    array = numbers("the statistic", value)
    if shape is not None and array.shape != shape:
        raise ValueError(f"the statistic has shape {shape} on the graph but {array.shape} on {on}")
    if not np.isfinite(array).all():
        raise ValueError(f"the statistic must be finite, but is {brief(value)} on {on}")
    return array


def _excesses(observed: Floats, null: Floats) -> Floats:
    # A draw that differs only in the order of a sum must count as a tie.
    return np.where(np.isclose(null, observed, rtol=1e-12, atol=0), 0, observed - null)


def tail_shares(observed: Floats, null: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the Monte Carlo p-values: two-sided, for a large value, and for a small one."""
    excess = _excesses(observed, null)
    above, below = ((1 + tail.sum(axis=0)) / (1 + len(null)) for tail in (excess <= 0, excess >= 0))
    return np.minimum(2 * np.minimum(above, below), 1), above, below


def _compare(observed: Floats, null: Floats, names: Array | None) -> NullTest:
    excesses = _excesses(observed, null)
    excess, std = excesses.mean(axis=0), excesses.std(axis=0, ddof=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        figures = observed, observed - excess, std, excess / std, *tail_shares(observed, null)
    o, m, s, z, p, high, low = (x if observed.ndim else float(x) for x in figures)
    return NullTest(o, m, s, z, p, high, low, names, null)
