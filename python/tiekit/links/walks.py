"""The scores that add up walks of every length: Katz, rooted PageRank and SimRank."""

import math
from typing import Self

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Floats, Mask, Nodes
from tiekit.centrality import spectral_radius
from tiekit.graph import Graph
from tiekit.links.scorer import Scorer

KATZ_BETA = 0.005
#: Far pairs have tiny scores, which only a tolerance far below rounding can rank.
KATZ_TOLERANCE = 1e-20
PAGERANK_TOLERANCE = 1e-14


def _units(nodes: Nodes, n: int) -> Floats:
    rows = np.zeros((len(nodes), n))
    rows[np.arange(len(nodes)), nodes] = 1
    return rows


def solve(csr: Csr, diagonal: Floats, gamma: float, sides: Floats, tol: float, run: Run) -> Floats:
    """Return the rows x for which x (diagonal - gamma A) gives each row of `sides`."""
    incoming = graph_kernels.transposed(csr, run)
    return kernels.solve_walks(incoming, diagonal, gamma, sides, tol, run).reshape(sides.shape)


def components_that_conduct(csr: Csr, run: Run) -> Nodes:
    """Return each node's weak component, for which an arc of weight 0 is no arc."""
    if csr.weighted and not csr.values.all():
        arcs = graph_kernels.arc_ends(csr, run).compress(csr.values > 0, axis=0)
        csr = graph_kernels.build_csr(csr.num_nodes, arcs, np.empty(0), False, Combine.SUM, run)
    return graph_kernels.weak_components(csr, run)


class WalkScorer(Scorer):
    """A score from solving for walks. Where those stay among few nodes, so does the work."""

    #: A solve looks no farther than this from its source.
    hops = math.inf

    def part(self, nodes: Nodes) -> Self:
        """Return this score on the subgraph of some nodes."""
        options = {name: getattr(self, name) for name in self.options}
        csr = graph_kernels.induced(self.csr, nodes, Run(self.run.threads))
        return type(self)(csr, self.run, unordered=self.unordered, **options)

    def solved_pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair, from solves over all the nodes."""
        return super().pairs(pairs, run)

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        near = kernels.few_nearby(self.csr, pairs, int(min(self.hops, self.n)), Run(1))
        if not len(near):
            return self.solved_pairs(pairs, run)
        # In node order, every sum has the same bits as on the whole graph.
        near.sort()
        return self.part(near).solved_pairs(near.searchsorted(pairs).astype(np.int32), run)


def _hops_to_fade(rate: float, tol: float) -> float:
    """Return more steps than a solve takes whose walks shrink by `rate` at each."""
    return 3 + math.log(tol) / math.log(rate) if 0 < rate < 0.9 else math.inf


class Katz(WalkScorer):
    """The walks between a pair, one of length l counting beta ** l."""

    options = ("beta",)

    def __init__(
        self, csr: Csr, run: Run, *, unordered: bool = False, beta: float | None = None
    ) -> None:
        super().__init__(csr, run, unordered=unordered)
        self.beta = KATZ_BETA if beta is None else checks.real("beta", beta, 0, strict=True)
        # The largest strength bounds the eigenvalue, and costs far less.
        rate = self.beta * graph_kernels.out_strengths(csr, Run(run.threads)).max(initial=0)
        self.hops = _hops_to_fade(rate, KATZ_TOLERANCE)
        if rate < 0.9:
            return
        values = csr.values if csr.weighted else None
        g = Graph.from_csr(csr.offsets, csr.targets, values, directed=csr.directed)
        radius = spectral_radius(g, weight=..., threads=run.threads, progress=False)
        if beta is None and self.beta * radius >= 0.9:
            self.beta = 0.5 / radius
        elif self.beta * radius >= 1 - 1e-9:
            raise ValueError(
                f"beta must be below {1 / radius:.6g}, one over this graph's largest eigenvalue, "
                f"not {beta}; leave it out to have one chosen"
            )

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        start = _units(sources, self.n)
        walks = solve(self.csr, np.ones(self.n), self.beta, start, KATZ_TOLERANCE, run)
        walks[np.arange(len(sources)), sources] -= 1
        return np.maximum(walks, 0, out=walks)


class RootedPageRank(WalkScorer):
    """The share of its time that a walk restarting at the first node spends at the second."""

    options = ("restart",)

    def __init__(
        self, csr: Csr, run: Run, *, unordered: bool = False, restart: float = 0.15
    ) -> None:
        super().__init__(csr, run, unordered=unordered)
        self.restart = checks.real("restart", restart, 0, 1, strict=True)
        self.hops = _hops_to_fade(1 - self.restart, PAGERANK_TOLERANCE)
        strengths = graph_kernels.out_strengths(csr, Run(run.threads))
        self.strengths = np.where(strengths > 0, strengths, 1)

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        start = _units(sources, self.n)
        flows = solve(self.csr, self.strengths, 1 - self.restart, start, PAGERANK_TOLERANCE, run)
        for part in row_slices(*flows.shape):
            flow = np.maximum(flows[part], 0, out=flows[part])
            # Scaling to sum 1 is the same as restarting at dead ends. Zeros cannot change how a
            # running sum rounds.
            flow /= (flow * self.strengths).cumsum(axis=1)[:, -1:]
            # An undirected walk is reversible, so the same row gives the opposite direction.
            flow *= self.strengths + self.unordered * self.strengths[sources[part], None]
        return flows


class SimRank(Scorer):
    """The decay times the mean similarity of the pair's neighbours."""

    options = ("decay", "tol")

    def __init__(
        self,
        csr: Csr,
        run: Run,
        *,
        unordered: bool = False,
        decay: float = 0.8,
        tol: float = 1e-8,
        plain: bool = False,
    ) -> None:
        super().__init__(csr, run, unordered=unordered)
        decay = checks.real("decay", decay, 0, 1, strict=True)
        tol = checks.real("tol", tol, 0, 1, strict=True)
        # With the nodes in order of degree, the kernel's loops have lengths that can be predicted.
        step = Run(run.threads)
        degree = np.diff(graph_kernels.transposed(csr, step).offsets)
        tied = degree + np.diff(csr.offsets) > 0
        # The last of these stands for all the nodes without ties.
        order = np.lexsort((~tied, -degree))[: tied.sum() + 1].astype(np.int32)
        check_square("simrank", len(order))
        self.place = np.full(self.n, len(order) - 1)
        self.place[order] = np.arange(len(order))
        panels = -(-len(order) // 16)
        found = kernels.simrank(graph_kernels.induced(csr, order, step), decay, tol, plain, run)
        self.panels = found.reshape(panels, 16 * panels, 16)
        self.panels[-1:, len(order) - 1 : len(order), (len(order) - 1) % 16] = 0

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        panel, lane = np.divmod(self.place[sources], 16)
        rows: Floats = self.panels[panel, :, lane].take(self.place, axis=1)
        rows[np.arange(len(sources)), sources] = 1
        return rows

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        a, b = self.place[pairs.T]
        return np.where(pairs[:, 0] == pairs[:, 1], 1, self.panels[a // 16, b, a % 16])


def check_square(what: str, n: int) -> None:
    """Refuse a table of all pairs that the memory cannot hold."""
    instead = 'use "rooted_pagerank" or "katz", which need no table of all pairs'
    checks.fits_in_memory(12 * (n + 160) ** 2, f"{what} on {n:,} nodes", instead)
