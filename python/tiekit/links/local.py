"""The scores that need only the neighbours of a pair. None of them ever holds all the pairs."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit._core.links import OverlapKind
from tiekit.base.arithmetic import ratio
from tiekit.base.jobs import run_range
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Floats, Ints, Mask, Nodes
from tiekit.links.scorer import Scored, Scorer, joined, with_zeros


def overlap_without_edge(
    csr: Csr, kind: OverlapKind, pairs: Nodes, run: Run, *, two_mode: bool
) -> Floats:
    """Return what each pair scores with any edge of its own removed.

    Jaccard needs an undirected graph without weights, and a two-mode graph must be undirected.
    """
    counted = OverlapKind.COMMON if kind == OverlapKind.JACCARD else kind
    if two_mode:
        sums = kernels.three_step_scores(csr, counted, pairs, True, run)
    else:
        sums = kernels.overlap_scores(csr, counted, pairs, run)
    if kind != OverlapKind.JACCARD:
        return sums
    linked = graph_kernels.find_arcs(csr, pairs, Run(run.threads)) >= 0
    degree = np.diff(csr.offsets)
    x, y = (degree.take(end) - linked for end in pairs.T)
    return ratio(sums, x * y if two_mode else x + y - sums)


class LocalScorer(Scorer):
    """A score whose top k can be found in parts, on different machines if need be."""

    def strengths(self) -> tuple[Floats, Floats]:
        """Return each node's strength out and in."""
        run = Run(self.run.threads)
        out = graph_kernels.out_strengths(self.csr, run)
        return out, graph_kernels.in_strengths(self.csr, run) if self.csr.directed else out

    def top_of_range(self, k: int, first: int, last: int) -> Scored:
        """Return the part of the top k for which the nodes from `first` up to `last` answer."""
        raise NotImplementedError

    def top(self, k: int) -> Scored:
        """Return the k best absent links, best first."""
        found = run_range(TopLinks(type(self), self.csr, k), 0, self.n, self.run)
        if len(found[1]) == k:
            return found
        return kernels.merge_links(self.csr, *found, k, True, Run(1))


class TopLinks(NamedTuple):
    """The job of finding the k best absent links that score above zero."""

    scorer: type[LocalScorer]
    csr: Csr
    k: int

    def run(self, first: int, last: int, run: Run) -> Scored:
        """Return the best for which the nodes from `first` up to `last` answer."""
        return self.scorer(self.csr, run).top_of_range(self.k, first, last)

    def merge(self, parts: Sequence[Scored]) -> Scored:
        """Return the best of several ranges."""
        return kernels.merge_links(self.csr, *joined(list(parts)), self.k, False, Run(1))


class Overlap(LocalScorer):
    """A score that adds a term for each common neighbour."""

    kind: ClassVar[OverlapKind]

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        return kernels.overlap_scores(self.csr, self.kind, pairs, run)

    def top_of_range(self, k: int, first: int, last: int) -> Scored:
        """Return the part of the top k for which the nodes from `first` up to `last` answer."""
        return kernels.top_overlap(self.csr, self.kind, k, first, last, self.run)

    def top_of_each(self, sources: Nodes, k: int) -> Scored:
        """Return the k best absent links of each source in turn."""
        return kernels.top_overlap_of_each(self.csr, self.kind, sources, k, self.run)

    def tally(self, linked: Csr, eligible: Mask, cuts: Floats, total: int) -> Ints:
        """Count the positive scores one by one, and the zeros by what is left."""
        counts = kernels.tally_overlap(self.csr, self.kind, linked, eligible, cuts, self.run)
        return with_zeros(counts, cuts, total)


class CommonNeighbors(Overlap):
    """The number of common neighbours."""

    kind = OverlapKind.COMMON


class Jaccard(Overlap):
    """The common neighbours' share of all the pair's neighbours."""

    kind = OverlapKind.JACCARD


class AdamicAdar(Overlap):
    """The common neighbours, each counting 1 / ln(degree)."""

    kind = OverlapKind.ADAMIC_ADAR


class ResourceAllocation(Overlap):
    """The common neighbours, each counting 1 / degree."""

    kind = OverlapKind.RESOURCE


class PreferentialAttachment(LocalScorer):
    """The product of the two degrees."""

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        out, into = self.strengths()
        return np.outer(out[sources], into)

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        return kernels.attachment_scores(self.csr, pairs, run)

    def top_of_range(self, k: int, first: int, last: int) -> Scored:
        """Return the part of the top k for which the nodes from `first` up to `last` answer."""
        return kernels.top_attachment(self.csr, k, first, last, self.run)

    def top_of_each(self, sources: Nodes, k: int) -> Scored:
        """Return the k best absent links of each source in turn."""
        return kernels.top_attachment_of_each(self.csr, sources, k, self.run)

    def tally(self, linked: Csr, eligible: Mask, cuts: Floats, total: int) -> Ints:
        """Count all ordered pairs, each of which an undirected graph has twice."""
        counts = self.tally_between(linked, eligible, eligible, cuts)
        return counts if linked.directed else counts // 2

    def tally_between(self, linked: Csr, sources: Mask, targets: Mask, cuts: Floats) -> Ints:
        """Count the ordered pairs by their distinct strengths, then take out the linked ones."""
        out, into = self.strengths()
        values, sizes = np.unique(into[targets], return_counts=True)
        counts = np.zeros(len(cuts) + 1, dtype=np.int64)
        for value, size in zip(*np.unique(out[sources], return_counts=True), strict=True):
            np.add.at(counts, cuts.searchsorted(value * values, "right"), size * sizes)
        x, y = graph_kernels.arc_ends(linked, Run()).T
        present = (out[x] * into[y])[sources[x] & targets[y]]
        excluded = np.concatenate([present, (out * into)[sources & targets]])
        bins = interruptible(lambda: cuts.searchsorted(excluded, "right"), len(excluded))
        return counts - np.bincount(bins, minlength=len(counts))

    def ceilings(self) -> Floats:
        """Return, for each node, a score that no link from it can pass."""
        out, into = self.strengths()
        return np.asarray(out * into.max(initial=0))
