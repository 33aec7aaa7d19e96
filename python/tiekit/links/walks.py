"""The scores that add up walks of every length: Katz, rooted PageRank and SimRank."""

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Mask, Nodes
from tiekit.centrality import spectral_radius
from tiekit.graph import Graph
from tiekit.links.scorer import Scorer

KATZ_BETA = 0.005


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


class Katz(Scorer):
    """The walks between a pair, one of length l counting beta ** l."""

    options = ("beta",)

    def __init__(
        self, csr: Csr, run: Run, *, unordered: bool = False, beta: float | None = None
    ) -> None:
        super().__init__(csr, run, unordered=unordered)
        self.beta = KATZ_BETA if beta is None else checks.real("beta", beta, 0, strict=True)
        # The largest strength bounds the eigenvalue, and costs far less.
        if self.beta * graph_kernels.out_strengths(csr, Run(run.threads)).max(initial=0) < 0.9:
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
        # Far pairs have tiny scores, which only a tolerance far below rounding can rank.
        return np.maximum(solve(self.csr, np.ones(self.n), self.beta, start, 1e-20, run) - start, 0)


class RootedPageRank(Scorer):
    """The share of its time that a walk restarting at the first node spends at the second."""

    options = ("restart",)

    def __init__(
        self, csr: Csr, run: Run, *, unordered: bool = False, restart: float = 0.15
    ) -> None:
        super().__init__(csr, run, unordered=unordered)
        self.damping = 1 - checks.real("restart", restart, 0, 1, strict=True)
        strengths = graph_kernels.out_strengths(csr, Run(run.threads))
        self.strengths = np.where(strengths > 0, strengths, 1)

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        start = _units(sources, self.n)
        flow = np.maximum(solve(self.csr, self.strengths, self.damping, start, 1e-14, run), 0)
        # Scaling to sum 1 is the same as restarting at dead ends.
        flow /= (flow * self.strengths).sum(axis=1, keepdims=True)
        # An undirected walk is reversible, so the same row gives the opposite direction.
        return np.asarray(flow * (self.strengths + self.unordered * self.strengths[sources, None]))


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
        check_square("simrank", self.n)
        # With the nodes in order of degree, the kernel's loops have lengths that can be predicted.
        step = Run(run.threads)
        degree = np.diff(graph_kernels.transposed(csr, step).offsets)
        order = np.argsort(-degree, kind="stable").astype(np.int32)
        self.place = np.argsort(order)
        panels = -(-self.n // 16)
        found = kernels.simrank(graph_kernels.induced(csr, order, step), decay, tol, plain, run)
        self.panels = found.reshape(panels, 16 * panels, 16)

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        panel, lane = np.divmod(self.place[sources], 16)
        return np.asarray(self.panels[panel, :, lane].take(self.place, axis=1))

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        a, b = self.place[pairs.T]
        return np.asarray(self.panels[a // 16, b, a % 16])


def check_square(what: str, n: int) -> None:
    """Refuse a table of all pairs that the memory cannot hold."""
    instead = 'use "rooted_pagerank" or "katz", which need no table of all pairs'
    checks.fits_in_memory(12 * (n + 160) ** 2, f"{what} on {n:,} nodes", instead)
