"""What every link score can do, given either its rows or its pairs."""

from collections.abc import Callable, Iterator
from typing import ClassVar, TypeAlias

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit.base import sorting
from tiekit.base.looping import in_steps
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Mask, Nodes
from tiekit.graph.arrays import distinct

#: Pairs of positions, and their scores.
Scored: TypeAlias = tuple[Nodes, Floats]

BLOCK_SCORES = 2**22
#: The kernels are fastest on sixteen rows at once, which take about 1,000 bytes a node.
MOST_NODES_FOR_SIXTEEN = 2**21


def joined(parts: list[Scored]) -> Scored:
    """Return several lists of scored pairs as one."""
    pairs = np.concatenate([np.empty((0, 2), dtype=np.int32), *(part[0] for part in parts)])
    return pairs, np.concatenate([np.empty(0), *(part[1] for part in parts)])


def with_zeros(counts: Ints, cuts: Floats, total: int) -> Ints:
    """Return a tally of the positive scores with the rest of the `total` counted as zeros."""
    counts[cuts.searchsorted(0, "right")] += total - counts.sum()
    return counts


def distinct_pairs(pairs: Nodes) -> tuple[Nodes, Ints]:
    """Return the distinct pairs in rising order, and where each first stands."""
    # One number a pair sorts many times faster than rows do.
    first = sorting.unique(pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1], return_index=True)[1]
    return pairs.take(first, axis=0), first


def in_batches(items: Array, sizes: Floats, most: int) -> list[Array]:
    """Return the items in runs whose sizes add up to about `most`."""
    return np.split(items, np.flatnonzero(np.diff(np.cumsum(sizes) // most)) + 1)


def absent_pairs(linked: Csr, sources: Nodes, wanted: Mask, *, once: bool) -> Nodes:
    """Return the unlinked pairs from `sources` to `wanted` nodes; with `once`, to later ones."""
    targets = np.flatnonzero(wanted).astype(np.int32)
    pairs = np.column_stack([np.repeat(sources, len(targets)), np.tile(targets, len(sources))])
    pairs = pairs[pairs[:, 0] < pairs[:, 1] if once else pairs[:, 0] != pairs[:, 1]]
    return pairs.compress(graph_kernels.find_arcs(linked, pairs, Run()) < 0, axis=0)


class Scorer:
    """One score on one loop-free graph. A subclass gives `rows`, `pairs` or both.

    With `unordered`, a score that depends on the order of a pair adds up both orders.
    """

    #: The keyword arguments that the constructor takes.
    options: ClassVar[tuple[str, ...]] = ()
    #: No absent link can score more.
    ceiling = np.inf

    def __init__(self, csr: Csr, run: Run, *, unordered: bool = False) -> None:
        self.csr = csr
        self.n = csr.num_nodes
        self.run = run
        self.unordered = unordered

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source. Only those of absent links to `wanted` nodes count."""
        nodes, row_of = np.unique(sources, return_inverse=True)
        once = self.unordered and bool(wanted[nodes].all())
        pairs = absent_pairs(self.csr, nodes, wanted, once=once)
        rows = np.zeros((len(nodes), self.n))
        rows[nodes.searchsorted(pairs[:, 0]), pairs[:, 1]] = self.pairs(pairs, run)
        return rows[row_of]

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        everyone = np.ones(self.n, dtype=bool)
        return self.gather(pairs, lambda block, step: self.rows(block, everyone, step), run)

    def ceilings(self) -> Floats:
        """Return, for each node, a score that no link from it can pass."""
        return np.full(self.n, self.ceiling)

    def top(self, k: int) -> Scored:
        """Return the k best absent links, best first."""
        everyone = np.ones(self.n, dtype=bool)
        best = joined([])
        with in_steps(self.run) as step:
            for block in self.blocks(np.arange(self.n, dtype=np.int32), self.run):
                found = kernels.best_in_rows(
                    self.csr, block, self.rows(block, everyone, step), k, step
                )
                best = kernels.merge_links(self.csr, *joined([best, found]), k, False, step)
                if len(best[1]) == k and best[1][-1] >= self.ceiling:
                    break
        return best

    def top_of_each(self, sources: Nodes, k: int) -> Scored:
        """Return the k best absent links of each source in turn."""
        everyone = np.ones(self.n, dtype=bool)
        with in_steps(self.run) as step:
            parts = [
                kernels.best_in_each_row(self.csr, block, self.rows(block, everyone, step), k, step)
                for block in self.blocks(sources, self.run)
            ]
        return joined(parts)

    def tally(self, linked: Csr, eligible: Mask, cuts: Floats, total: int) -> Ints:
        """Count the scores of the `total` unlinked pairs of eligible nodes, between rising cuts."""
        counts = np.zeros(len(cuts) + 1, dtype=np.int64)
        with in_steps(self.run) as step:
            for block in self.blocks(np.flatnonzero(eligible).astype(np.int32), self.run):
                rows = self.rows(block, eligible, step)
                counts += kernels.tally_rows(linked, block, rows, eligible, cuts, step)
        return counts

    def blocks(self, nodes: Nodes, run: Run) -> Iterator[Nodes]:
        """Yield the nodes in runs whose rows are small enough to hold, and report progress."""
        size = min(max(BLOCK_SCORES // max(self.n, 1) // 16 * 16, 16), 512)
        if self.n > MOST_NODES_FOR_SIXTEEN:
            size = 4
        for start in range(0, len(nodes), size):
            run.report(start / len(nodes))
            yield nodes[start : start + size]

    def gather(self, pairs: Nodes, rows_of: Callable[[Nodes, Run], Floats], run: Run) -> Floats:
        """Return each pair's entry in the row of its first node, making each row once."""
        order = sorting.argsort(pairs[:, 0])
        first, second = pairs[order].T
        scores = np.empty(len(pairs))
        with in_steps(run) as step:
            for block in self.blocks(distinct(first), run):
                part = slice(first.searchsorted(block[0]), first.searchsorted(block[-1], "right"))
                scores[order[part]] = rows_of(block, step)[
                    block.searchsorted(first[part]), second[part]
                ]
        return scores


class GivenScorer(Scorer):
    """A function from pairs of positions to scores."""

    def __init__(
        self, csr: Csr, run: Run, function: Callable[[Nodes], Floats], *, unordered: bool
    ) -> None:
        super().__init__(csr, run, unordered=unordered)
        self._function = function

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        return self._function(pairs) if len(pairs) else np.empty(0)
