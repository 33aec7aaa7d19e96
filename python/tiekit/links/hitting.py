"""The scores from the time that a random walk takes to arrive."""

import functools
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit.base import sorting
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Floats, Mask, Nodes
from tiekit.graph import gate
from tiekit.links.thin import thin_solver
from tiekit.links.walks import WalkScorer, check_square, components_that_conduct, solve

# Up to this size even a path takes conjugate gradients about as long as SciPy takes to load.
_SMALL = 1000


class HittingTime(WalkScorer):
    """Minus the steps that a random walk from the first node expects to take to the second."""

    def __init__(self, csr: Csr, run: Run, *, unordered: bool = False) -> None:
        super().__init__(csr, run, unordered=unordered)
        self.strengths = graph_kernels.out_strengths(csr, Run(run.threads))
        self.component = components_that_conduct(csr, Run(run.threads))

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
        sides[own] -= np.bincount(self.component, self.strengths)[self.component[targets]]
        if self._inverse is None:
            times = solve(self.csr, self.strengths + self._ground, 1.0, sides, 1e-15, run)
        else:
            times = np.array([self._inverse(side) for side in sides])
        np.subtract(times[own][:, None], times, out=times)
        times[~together] = -np.inf
        return times

    @functools.cached_property
    def _ground(self) -> Floats:
        ground = np.zeros(self.n)
        ground[self._hubs] = self.strengths[self._hubs]
        return np.where(self.strengths > 0, ground, 2)

    @functools.cached_property
    def _inverse(self) -> Callable[[Floats], Floats] | None:
        sizes = np.bincount(self.component)
        if sizes.max() <= _SMALL:
            return None
        return thin_solver(self.csr, self._ground, self._hubs[[sizes.argmax()]])

    @functools.cached_property
    def _hubs(self) -> Nodes:
        order = sorting.argsort(-self.strengths).astype(np.int32)
        return order[np.unique(self.component[order], return_index=True)[1]]

    @functools.cached_property
    def _adjacency(self) -> Any:
        adjacency = gate.as_scipy(self.csr)
        adjacency.eliminate_zeros()
        return adjacency

    def _directed_times(self, target: int) -> Floats:
        """Return infinity wherever the walk has any chance never to arrive."""
        import scipy.sparse.csgraph
        import scipy.sparse.linalg

        moving = np.arange(self.n) != target
        backward = (scipy.sparse.diags_array(moving * 1.0) @ self._adjacency).T

        def leading_to(nodes: Mask) -> Mask:
            hops = scipy.sparse.csgraph.dijkstra(
                backward, indices=np.flatnonzero(nodes), unweighted=True, min_only=True
            )
            return np.isfinite(hops)

        sure = np.flatnonzero(moving & ~leading_to(~leading_to(~moving)))
        times = np.where(moving, np.inf, 0)
        if len(sure):
            system = scipy.sparse.diags_array(self.strengths[sure]) - self._adjacency[sure][:, sure]
            times[sure] = interruptible(
                lambda: scipy.sparse.linalg.spsolve(system.tocsc(), self.strengths[sure]),
                len(sure) ** 2,
            )
        return times

    @functools.cached_property
    def _matrix(self) -> Floats:
        check_square("ranking by hitting times", self.n)
        matrix = np.empty((self.n, self.n))
        for block in self.blocks(np.arange(self.n, dtype=np.int32), self.run):
            matrix[block] = self.towards(block, Run(self.run.threads))
        return matrix

    def rows(self, sources: Nodes, wanted: Mask, run: Run) -> Floats:
        """Return a row of n scores a source."""
        there = self._matrix[:, sources].T
        return there + self._matrix[sources] if self.both_ways else there

    def solved_pairs(self, pairs: Nodes, run: Run) -> Floats:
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

    def __init__(self, csr: Csr, run: Run, *, unordered: bool = False) -> None:
        super().__init__(csr, run, unordered=unordered)
        self.shares = graph_kernels.in_strengths(csr, Run(run.threads)) / (
            self.strengths.sum() or 1
        )

    def part(self, nodes: Nodes) -> Self:
        """Return this score on the subgraph of some nodes, with their shares of the whole."""
        part = super().part(nodes)
        part.shares = self.shares[nodes]
        return part

    def towards(self, targets: Nodes, run: Run) -> Floats:
        """Return a row a target: the scores from every node to it."""
        scores, share = super().towards(targets, run), self.shares[targets, None]
        return np.multiply(scores, share, out=scores, where=np.isfinite(scores))
