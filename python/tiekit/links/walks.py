"""The scores that look at paths and walks through the whole graph."""

import functools

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit._core import paths as path_kernels
from tiekit.base import checks
from tiekit.base.looping import in_steps
from tiekit.base.run import Run
from tiekit.base.types import Floats, Mask, Nodes
from tiekit.centrality import spectral_radius
from tiekit.graph import Graph, gate
from tiekit.links.scorer import Scored, Scorer, absent_pairs, joined

KATZ_BETA = 0.005


def _units(nodes: Nodes, n: int) -> Floats:
    rows = np.zeros((len(nodes), n))
    rows[np.arange(len(nodes)), nodes] = 1
    return rows


def solve(csr: Csr, diagonal: Floats, gamma: float, sides: Floats, tol: float, run: Run) -> Floats:
    """Return the rows x for which x (diagonal - gamma A) gives each row of `sides`."""
    incoming = graph_kernels.transposed(csr, run)
    return kernels.solve_walks(incoming, diagonal, gamma, sides, tol, run).reshape(sides.shape)


class Distance(Scorer):
    """Minus the length of the shortest path."""

    def __init__(self, csr: Csr, run: Run, *, unordered: bool = False) -> None:
        super().__init__(csr, run, unordered=unordered)
        self.ceiling = 0 if csr.weighted else -2

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        return 0 - path_kernels.distances(self.csr, sources, run).reshape(len(sources), self.n)

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Search from both ends of each pair, unless many pairs share their first nodes."""
        if self.csr.weighted or len(pairs) > 50 * len(np.unique(pairs[:, 0])):
            return super().pairs(pairs, run)
        return 0 - kernels.pair_hops(self.csr, pairs, self.n, False, run)


class MinCut(Scorer):
    """The least capacity whose removal separates the pair."""

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair."""
        return kernels.pair_flows(self.csr, pairs, run)

    def top(self, k: int) -> Scored:
        """Try the strongest nodes only, and more of them until the others cannot matter."""
        with in_steps(self.run) as step:
            out = graph_kernels.out_strengths(self.csr, step)
            bound = np.maximum(out, graph_kernels.in_strengths(self.csr, step))
            falling = np.append(np.sort(bound)[::-1], -np.inf)
            best, done, size = joined([]), np.zeros(self.n, dtype=bool), 0
            while len(best[1]) < k or falling[size] * (1 + 1e-9) >= best[1][-1]:
                chosen = bound >= falling[min(size + size // 4 + 8, self.n - 1)]
                for block in self.blocks(np.flatnonzero(chosen).astype(np.int32), self.run):
                    pairs = absent_pairs(self.csr, block, chosen, once=self.unordered)
                    pairs = pairs[~done[pairs].all(axis=1)]
                    found = joined([best, (pairs, self.pairs(pairs, step))])
                    best = kernels.merge_links(self.csr, *found, k, False, step)
                done, size = chosen, int(chosen.sum())
        return best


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
        _check_square("simrank", self.n)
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


class HittingTime(Scorer):
    """Minus the steps that a random walk from the first node expects to take to the second."""

    def __init__(self, csr: Csr, run: Run, *, unordered: bool = False) -> None:
        import scipy.sparse.csgraph

        super().__init__(csr, run, unordered=unordered)
        self.adjacency = gate.as_scipy(csr)
        self.adjacency.eliminate_zeros()
        self.strengths: Floats = self.adjacency.sum(axis=1)
        self.component = scipy.sparse.csgraph.connected_components(self.adjacency)[1]

    @property
    def both_ways(self) -> bool:
        """Whether the time back is added."""
        return self.unordered

    def towards(self, targets: Nodes, run: Run) -> Floats:
        """Return a row a target: the scores from every node to it."""
        if self.csr.directed:
            return 0 - np.array([self._directed_times(target) for target in targets])
        # Within a component the times solve L h = d - volume e, up to a constant. Tying one node
        # of each component to the ground fixes that constant.
        together = self.component == self.component[targets, None]
        sides = together * self.strengths
        own = np.arange(len(targets)), targets
        sides[own] -= sides.sum(axis=1)
        diagonal = np.where(self.strengths > 0, self.strengths, 1)
        diagonal[self._hubs] *= 2
        times = solve(self.csr, diagonal, 1.0, sides, 1e-15, run)
        return np.where(together, times[own][:, None] - times, -np.inf)

    @functools.cached_property
    def _hubs(self) -> Nodes:
        order = np.argsort(-self.strengths, kind="stable").astype(np.int32)
        return order[np.unique(self.component[order], return_index=True)[1]]

    def _directed_times(self, target: int) -> Floats:
        """Return infinity wherever the walk has any chance never to arrive."""
        import scipy.sparse.csgraph
        import scipy.sparse.linalg

        moving = np.arange(self.n) != target
        backward = (scipy.sparse.diags_array(moving * 1.0) @ self.adjacency).T

        def leading_to(nodes: Mask) -> Mask:
            hops = scipy.sparse.csgraph.dijkstra(
                backward, indices=np.flatnonzero(nodes), unweighted=True, min_only=True
            )
            return np.isfinite(hops)

        sure = np.flatnonzero(moving & ~leading_to(~leading_to(~moving)))
        times = np.where(moving, np.inf, 0)
        if len(sure):
            system = scipy.sparse.diags_array(self.strengths[sure]) - self.adjacency[sure][:, sure]
            times[sure] = scipy.sparse.linalg.spsolve(system.tocsc(), self.strengths[sure])
        return times

    @functools.cached_property
    def _matrix(self) -> Floats:
        _check_square("ranking by hitting times", self.n)
        matrix = np.empty((self.n, self.n))
        for block in self.blocks(np.arange(self.n, dtype=np.int32), self.run):
            matrix[block] = self.towards(block, Run(self.run.threads))
        return matrix

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        there = self._matrix[:, sources].T
        return there + self._matrix[sources] if self.both_ways else there

    def pairs(self, pairs: Nodes, run: Run) -> Floats:
        """Return one score a pair, at one solve for each distinct target."""
        if not self.both_ways:
            return self.gather(pairs[:, ::-1], self.towards, run)
        each_way = self.gather(np.concatenate([pairs[:, ::-1], pairs]), self.towards, run)
        return each_way[: len(pairs)] + each_way[len(pairs) :]


class CommuteTime(HittingTime):
    """Minus the expected steps there and back."""

    @property
    def both_ways(self) -> bool:
        """Whether the time back is added."""
        return True


class NormedHittingTime(HittingTime):
    """The hitting time, scaled by the target's share of all incoming ties."""

    def towards(self, targets: Nodes, run: Run) -> Floats:
        """Return a row a target: the scores from every node to it."""
        scores = super().towards(targets, run)
        share = graph_kernels.in_strengths(self.csr, run)[targets] / (self.strengths.sum() or 1)
        return np.multiply(scores, share[:, None], out=scores, where=np.isfinite(scores))


def _check_square(what: str, n: int) -> None:
    instead = 'use "rooted_pagerank" or "katz", which need no table of all pairs'
    checks.fits_in_memory(12 * (n + 160) ** 2, f"{what} on {n:,} nodes", instead)
