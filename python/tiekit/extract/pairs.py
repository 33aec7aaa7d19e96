"""What the builders share: who holds what, the pairs that overlap, and the graph of those pairs."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import extract as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import checks, sorting
from tiekit.base.machine import memory_limit
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Array, Nodes
from tiekit.graph import Graph
from tiekit.graph.rows import Rows

#: The least score that is above zero.
POSITIVE = 5e-324
# A pair and its score, then its row, its two arcs and their index in the graph.
BYTES_PER_PAIR = 96


def holdings(actor: Array, thing: Array, values: Array | None, size: int, run: Run) -> Csr:
    """Return arcs from actors to what they hold, with both numbered below `size`."""
    pairs = np.column_stack([actor, thing]).astype(np.int32, copy=False)
    given = np.empty(0) if values is None else values
    return graph_kernels.build_csr(size, pairs, given, True, Combine.SUM, run)


def matrix_holdings(matrix: Any, run: Run, *, weighted: bool = True) -> Csr:
    """Return a sparse actor-by-thing matrix as holdings."""
    rows = matrix.tocsr()
    rows.sum_duplicates()
    values = rows.data if weighted else np.empty(0)
    return kernels.matrix_arcs(rows.indptr, rows.indices, values, max(rows.shape), Run(run.threads))


def refuse_crowd(size: int, what: str, instead: str) -> None:
    """Refuse a group whose pairs alone could not be held."""
    checks.fits_in_memory(size * size / 2 * BYTES_PER_PAIR, f"the pairs of {what}", instead)


@contextlib.contextmanager
def pair_rule(least: float, instead: str, best: int = 0) -> Iterator[kernels.PairRule]:
    """Give the rule for a pair kernel, and explain its refusal of more pairs than can be held."""
    try:
        yield kernels.PairRule(least, best, memory_limit() // BYTES_PER_PAIR)
    except MemoryError:
        raise MemoryError(f"the network has more edges than memory can hold; {instead}") from None


def pair_graph(
    labels: Array,
    pairs: Nodes,
    columns: Mapping[str, Array],
    *,
    directed: bool = False,
    node_data: Mapping[str, Array] | None = None,
    notes: Iterable[str] = (),
) -> Graph:
    """Return the graph with one edge for each of some sorted, distinct pairs of positions."""
    rows = Rows(len(labels), pairs, columns, directed=directed, presorted=True)
    return Graph(labels=labels, rows=rows, node_data=node_data, notes=notes)


def distinct_pairs(ends: Array, n: int, *, directed: bool) -> tuple[Nodes, Array]:
    """Return the distinct pairs among rows of positions, sorted, and each row's pair."""
    u, v = ends[:, 0], ends[:, 1]
    if not directed:
        u, v = np.minimum(u, v), np.maximum(u, v)
    keys, pair_of_row = sorting.unique(u.astype(np.int64) * n + v, return_inverse=True)
    return np.column_stack(np.divmod(keys, max(n, 1))).astype(np.int32), pair_of_row


def joined_choices(
    choices: Nodes, scores: Array, n: int, mutual: bool, run: Run
) -> tuple[Nodes, Array]:
    """Return the pairs that either end chose, or with `mutual` both, and their scores."""
    u, v = choices.T
    rising = np.column_stack([np.minimum(u, v), np.maximum(u, v)])
    joined = graph_kernels.build_csr(n, rising, scores, True, Combine.MIN, run)
    pairs = graph_kernels.arc_ends(joined, run)
    if not mutual:
        return pairs, joined.values
    both = holdings(rising[:, 0], rising[:, 1], np.ones(len(rising)), n, run).values > 1
    return pairs[both], joined.values[both]


def row_blocks(rows: int, width: int) -> list[slice]:
    """Cut rows of `width` numbers into blocks of a few megabytes."""
    return row_slices(rows, width, 2**21)
