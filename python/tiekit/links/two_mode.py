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
from tiekit.links.local import LocalScorer, Overlap, PreferentialAttachment
from tiekit.links.scorer import Scored, Scorer, joined, with_zeros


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
        return self.inner.pairs(pairs, run)

    def top(self, k: int) -> Scored:
        """Return the k best absent links, best first."""
        sources = self._sources(np.ones(self.n, dtype=bool))
        if isinstance(self.inner, LocalScorer):
            job = TopAcross(type(self), type(self.inner), self.csr, self.sides, sources, k)
            pairs, scores = run_range(job, 0, len(sources), self.run)
        else:
            pairs, scores = self.top_from(sources, k)
        return self.sides.listed(pairs), scores

    def top_from(self, sources: Nodes, k: int) -> Scored:
        """Return the k best absent links of some sources together."""
        arcs, best, everyone = self._as_arcs(self.csr), joined([]), np.ones(self.n, dtype=bool)
        ceilings = self.inner.ceilings()
        sources = sources[np.argsort(-ceilings[sources], kind="stable")]
        with in_steps(self.run) as step:
            for block, wanted in self._sweep(sources, everyone):
                if len(best[1]) == k and ceilings[block[0]] < best[1][-1]:
                    continue
                # The kernels pass over NaN.
                rows = np.where(wanted, self.inner.rows(block, wanted, step), np.nan)
                found = kernels.best_in_rows(arcs, block, rows, k, step)
                best = kernels.merge_links(arcs, *joined([best, found]), k, False, step)
        return best

    def top_of_each(self, sources: Nodes, k: int) -> Scored:
        """Return the k best absent links of each source in turn."""
        everyone, first, parts = np.ones(self.n, dtype=bool), self.sides.first, []
        with in_steps(self.run) as step:
            for block in self.blocks(sources, self.run):
                rows = self.inner.rows(block, everyone, step)
                rows = np.where(first[block, None] == first, np.nan, rows)
                parts.append(kernels.best_in_each_row(self.csr, block, rows, k, step))
        return self._possible(*joined(parts))

    def tally(self, linked: Csr, eligible: Mask, cuts: Floats, total: int) -> Ints:
        """Count the scores of the unlinked candidates among eligible nodes, between rising cuts."""
        arcs, counts = self._as_arcs(linked), np.zeros(len(cuts) + 1, dtype=np.int64)
        if isinstance(self.inner, PreferentialAttachment):
            halves = eligible & self.sides.first, eligible & ~self.sides.first
            for sources, targets in [halves, halves[::-1]][: 1 + self.sides.both_ways]:
                counts += self.inner.tally_between(arcs, sources, targets, cuts)
            return counts
        with in_steps(self.run) as step:
            for block, wanted in self._sweep(self._sources(eligible), eligible):
                rows = self.inner.rows(block, wanted, step)
                counts += kernels.tally_rows(arcs, block, rows, wanted, cuts, step)
        return counts

    def _sources(self, eligible: Mask) -> Nodes:
        """Return nodes from which each candidate is met once: the smaller side, if that will do."""
        small = min(eligible & self.sides.first, eligible & ~self.sides.first, key=np.sum)
        return np.flatnonzero(eligible if self.sides.both_ways else small).astype(np.int32)

    def _sweep(self, sources: Nodes, eligible: Mask) -> Iterator[tuple[Nodes, Mask]]:
        """Yield blocks of sources from one side, and their targets."""
        for block in self.blocks(sources, self.run):
            on_first = self.sides.first[block]
            for side in np.unique(on_first):
                yield block[on_first == side], eligible & (self.sides.first != side)

    def _possible(self, pairs: Nodes, scores: Floats) -> Scored:
        """Drop the pairs with which a kernel has filled a short list."""
        kept = self.sides.possible(pairs)
        return pairs[kept], scores[kept]

    def _as_arcs(self, csr: Csr) -> Csr:
        """Return a directed form, so that the kernels look at the whole of each row."""
        if self.sides.both_ways:
            return csr
        arcs = graph_kernels.arc_ends(csr, Run())
        arcs = np.concatenate([arcs, arcs[:, ::-1]]) if csr.directed else arcs
        return graph_kernels.build_csr(self.n, arcs, np.empty(0), True, Combine.SUM, Run())


class ThreeSteps(AcrossSides):
    """A score from common neighbours, for which walks of three steps stand in across the sides."""

    inner: Overlap

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        across, scores = self.sides.across(pairs), np.empty(len(pairs))
        with in_steps(run) as step:
            scores[~across] = self.inner.pairs(pairs[~across], step)
            scores[across] = kernels.three_step_scores(
                self.csr, self.inner.kind, pairs[across], False, step
            )
        return scores

    def top_from(self, sources: Nodes, k: int) -> Scored:
        """Return the k best absent links of some sources together."""
        return kernels.top_three_steps(
            self.csr, self.inner.kind, self.sides.first, sources, k, self.run
        )

    def top_of_each(self, sources: Nodes, k: int) -> Scored:
        """Return the k best absent links of each source in turn."""
        return self._possible(
            *kernels.top_three_steps_of_each(
                self.csr, self.inner.kind, self.sides.first, sources, k, self.run
            )
        )

    def tally(self, linked: Csr, eligible: Mask, cuts: Floats, total: int) -> Ints:
        """Count the positive scores one by one, and the zeros by what is left."""
        arcs, sources = self._as_arcs(linked), self._sources(eligible)
        counts = kernels.tally_three_steps(
            self.csr, self.inner.kind, arcs, sources, eligible, cuts, self.run
        )
        return with_zeros(counts, cuts, total)


class TopAcross(NamedTuple):
    """The job of finding the k best absent links across the sides."""

    across: type[AcrossSides]
    scorer: type[LocalScorer]
    csr: Csr
    sides: Sides
    sources: Nodes
    k: int

    def run(self, first: int, last: int, run: Run) -> Scored:
        """Return the best from the sources in a range."""
        across = self.across(self.scorer(self.csr, run), self.sides)
        return across.top_from(self.sources[first:last], self.k)

    def merge(self, parts: Sequence[Scored]) -> Scored:
        """Return the best of several ranges."""
        return kernels.merge_links(self.csr, *joined(list(parts)), self.k, False, Run(1))
