"""The scores from the routes between a pair: the shortest one, and how many there are."""

import functools

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit._core import paths as path_kernels
from tiekit.base.looping import in_steps
from tiekit.base.run import Run
from tiekit.base.types import Floats, Mask, Nodes
from tiekit.graph.arrays import distinct
from tiekit.links.scorer import Scored, Scorer, absent_pairs, joined


class Distance(Scorer):
    """Minus the length of the shortest path."""

    def __init__(self, csr: Csr, run: Run, *, unordered: bool = False) -> None:
        super().__init__(csr, run, unordered=unordered)
        self.ceiling = 0 if csr.weighted else -2

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        lengths = path_kernels.distances(self.csr, sources, run).reshape(len(sources), self.n)
        return np.subtract(0, lengths, out=lengths)

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Search from both ends of each pair, unless many pairs share their first nodes."""
        if self.csr.weighted or (len(pairs) > 50 and len(pairs) > 50 * len(distinct(pairs[:, 0]))):
            return super().pairs(pairs, run)
        return 0 - kernels.pair_hops(self.csr, pairs, self.n, False, run)


class MinCut(Scorer):
    """The least capacity whose removal separates the pair."""

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        return kernels.pair_flows(self.csr, pairs, run)

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        if not self._tree_pays(wanted):
            return super().rows(sources, wanted, run)
        return kernels.flow_rows(*self._tree, sources, run).reshape(len(sources), self.n)

    def top(self, k: int) -> Scored:
        """Try the strongest nodes only, and more of them until the others cannot matter."""
        with in_steps(self.run) as step:
            out = graph_kernels.out_strengths(self.csr, step)
            bound = np.maximum(out, graph_kernels.in_strengths(self.csr, step))
            falling = np.append(np.sort(bound)[::-1], -np.inf)
            best, done, size = joined([]), np.zeros(self.n, dtype=bool), 0
            while len(best[1]) < k or falling[size] * (1 + 1e-9) >= best[1][-1]:
                chosen = bound >= falling[min(size + size // 4 + 8, self.n - 1)]
                if self._tree_pays(chosen):
                    self.ceiling = self._tree[1].max()
                    return super().top(k)
                for block in self.blocks(np.flatnonzero(chosen).astype(np.int32), self.run):
                    pairs = absent_pairs(self.csr, block, chosen, once=self.unordered)
                    pairs = pairs[~done[pairs].all(axis=1)]
                    found = joined([best, (pairs, self.pairs(pairs, step))])
                    best = kernels.merge_links(self.csr, *found, k, False, step)
                done, size = chosen, int(chosen.sum())
        return best

    def _tree_pays(self, nodes: Mask) -> bool:
        """Return whether n flows can stand for more than n among these nodes."""
        return not self.csr.directed and int(nodes.sum()) ** 2 > 2 * self.n

    @functools.cached_property
    def _tree(self) -> tuple[Nodes, Floats]:
        return kernels.flow_tree(self.csr, Run(self.run.threads))
