"""Link prediction in a two-mode graph, where only pairs across the sides can be linked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit.base.jobs import run_range
from tiekit.base.looping import in_steps
from tiekit.base.run import Run
from tiekit.base.types import Floats, Ints, Mask, Nodes
from tiekit.graph import Graph
from tiekit.graph.graph import SIDE
from tiekit.links.local import LocalScorer
from tiekit.links.scorer import Scored, Scorer, joined


class Sides(NamedTuple):
    """Which pairs of a two-mode graph are candidates."""

    #: The side that is listed first: that of the arcs' sources if they all run one way, or side 0.
    first: Mask
    directed: bool
    #: Whether arcs leave both sides. If not, their direction says nothing, and scores ignore it.
    both_ways: bool

    def across(self, pairs: Nodes) -> Mask:
        """Return which pairs have a node on each side."""
        return np.asarray(self.first[pairs[:, 0]] != self.first[pairs[:, 1]])

    def possible(self, pairs: Nodes) -> Mask:
        """Return which pairs could be linked."""
        one_way = self.directed and not self.both_ways
        return self.across(pairs) & (self.first[pairs[:, 0]] | (not one_way))

    def listed(self, pairs: Nodes) -> Nodes:
        """Return pairs across the sides with the first side first, unless their order matters."""
        return np.where(self.first[pairs[:, :1]] | self.both_ways, pairs, pairs[:, ::-1])

    def count(self, nodes: Mask) -> int:
        """Return how many pairs of these nodes could be linked."""
        sizes = int((nodes & self.first).sum()), int((nodes & ~self.first).sum())
        return sizes[0] * sizes[1] * (2 if self.both_ways else 1)


def sides_of(g: Graph) -> Sides | None:
    """Return the sides of a two-mode graph, and None for any other."""
    if not g.two_mode:
        return None
    first = g.node_data[SIDE] == 0
    if not g.directed or not g.num_edges:
        return Sides(first, g.directed, False)
    forward = first[g.edges[:, 0]]
    return Sides(first if forward.any() else ~first, True, bool(forward.any() != forward.all()))


class AcrossSides(Scorer):
    """Another score, with only the pairs across the sides as candidates."""

    def __init__(self, inner: Scorer, sides: Sides) -> None:
        super().__init__(inner.csr, inner.run, unordered=inner.unordered)
        self.inner = inner
        self.sides = sides

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        across, scores = self.sides.across(pairs), np.empty(len(pairs))
        with in_steps(run) as step:
            scores[across] = self.inner.pairs_across(pairs[across], step)
            scores[~across] = self.inner.pairs(pairs[~across], step)
        return scores

    def top(self, k: int) -> Scored:
        """Return the k best absent links, best first."""
        arcs, count = self._as_arcs(self.csr), len(self._swept(np.ones(self.n, dtype=bool)))
        if isinstance(self.inner, LocalScorer):
            job = TopAcross(type(self.inner), self.csr, self.sides, arcs, k)
            pairs, scores = run_range(job, 0, count, self.run)
        else:
            pairs, scores = self.top_of_range(arcs, k, slice(None))
        return self.sides.listed(pairs), scores

    def top_of_range(self, arcs: Csr, k: int, sources: slice) -> Scored:
        """Return the part of the top k for which some of the swept nodes answer."""
        best = joined([])
        with in_steps(self.run) as step:
            for block, wanted in self._sweep(np.ones(self.n, dtype=bool), sources):
                rows = self.inner.rows_across(block, wanted, step)
                # The kernels pass over NaN.
                np.copyto(rows, np.nan, where=~wanted)
                found = kernels.best_in_rows(arcs, block, rows, k, step)
                best = kernels.merge_links(arcs, *joined([best, found]), k, False, step)
        return best

    def top_of_each(self, sources: Nodes, k: int) -> Scored:
        """Return the k best absent links of each source in turn."""
        everyone, first, parts = np.ones(self.n, dtype=bool), self.sides.first, []
        with in_steps(self.run) as step:
            for block in self.blocks(sources, self.run):
                rows = self.inner.rows_across(block, everyone, step)
                np.copyto(rows, np.nan, where=first[block, None] == first)
                parts.append(kernels.best_in_each_row(self.csr, block, rows, k, step))
        pairs, scores = joined(parts)
        # The kernel fills a short list with any absent pairs.
        kept = self.sides.possible(pairs)
        return pairs[kept], scores[kept]

    def tally(self, linked: Csr, eligible: Mask, cuts: Floats, total: int) -> Ints:
        """Count the scores of the unlinked candidates among eligible nodes, between rising cuts."""
        arcs, counts = self._as_arcs(linked), np.zeros(len(cuts) + 1, dtype=np.int64)
        with in_steps(self.run) as step:
            for block, wanted in self._sweep(eligible):
                rows = self.inner.rows_across(block, wanted, step)
                counts += kernels.tally_rows(arcs, block, rows, wanted, cuts, step)
        return counts

    def _swept(self, eligible: Mask) -> Nodes:
        """Return the sources from which each candidate is met once."""
        smaller = min(eligible & self.sides.first, eligible & ~self.sides.first, key=np.sum)
        return np.flatnonzero(eligible if self.sides.both_ways else smaller).astype(np.int32)

    def _sweep(self, eligible: Mask, part: slice = slice(None)) -> Iterator[tuple[Nodes, Mask]]:
        """Yield blocks of the swept sources, each with its targets."""
        first, second = eligible & self.sides.first, eligible & ~self.sides.first
        for block in self.blocks(self._swept(eligible)[part], self.run):
            for own, other in ((first, second), (second, first)):
                if own[block].any():
                    yield block[own[block]], other

    def _as_arcs(self, csr: Csr) -> Csr:
        """Return a directed form, so that the kernels look at the whole of each row."""
        if self.sides.both_ways:
            return csr
        arcs = graph_kernels.arc_ends(csr, Run())
        arcs = np.concatenate([arcs, arcs[:, ::-1]]) if csr.directed else arcs
        return graph_kernels.build_csr(self.n, arcs, np.empty(0), True, Combine.SUM, Run())


class TopAcross(NamedTuple):
    """The job of finding the k best absent links across the sides."""

    scorer: type[LocalScorer]
    csr: Csr
    sides: Sides
    arcs: Csr
    k: int

    def run(self, first: int, last: int, run: Run) -> Scored:
        """Return the best for which the swept nodes from `first` up to `last` answer."""
        across = AcrossSides(self.scorer(self.csr, run), self.sides)
        return across.top_of_range(self.arcs, self.k, slice(first, last))

    def merge(self, parts: Sequence[Scored]) -> Scored:
        """Return the best of several ranges."""
        return kernels.merge_links(self.arcs, *joined(list(parts)), self.k, False, Run(1))
