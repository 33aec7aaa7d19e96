"""Totals over the distances from many nodes: what closeness and all its kin are made of."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import distances as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.jobs import run_range
from tiekit.base.machine import memory_limit
from tiekit.base.run import Run
from tiekit.base.types import DIRECTIONS, Direction, Distance, Floats, Labels, Nodes, Progress
from tiekit.graph import Graph, gate

#: The sources of one bit-parallel search.
BATCH = 512
# The scratch memory of one thread's search from many sources.
_BYTES_A_NODE = 160


class DistanceSums(NamedTuple):
    """One value a source, over the other nodes that it reaches.

    A source's values depend on no other source, so the results for any split of the sources,
    joined end to end, have the same bits.
    """

    reached: Nodes
    total: Floats
    reciprocal: Floats
    farthest: Floats


def oriented(g: Graph, distance: Distance, direction: Direction) -> Csr:
    """Return the CSR in which a search from a node finds its distances in `direction`."""
    checks.choice("direction", direction, DIRECTIONS)
    csr = gate.length_csr(g, distance, symmetric=direction == "all")
    return graph_kernels.transposed(csr, Run()) if direction == "in" and csr.directed else csr


def search_run(csr: Csr, threads: int | None, progress: Progress, title: str) -> Run:
    """Return a Run with no more threads than half the memory has scratch space for."""
    run = Run(threads, progress, title)
    if csr.num_nodes > 100_000:
        run.threads = max(
            1, min(run.threads, memory_limit() // (2 * _BYTES_A_NODE * csr.num_nodes))
        )
    return run


def sources_of(g: Graph, nodes: Labels) -> Nodes:
    """Return the positions of some nodes, or of all for ``None``."""
    return np.arange(g.num_nodes, dtype=np.int32) if nodes is None else gate.positions(g, nodes)


def sampled_sources(g: Graph, samples: int | None, seed: int | None) -> Nodes:
    """Return the positions of `samples` distinct random nodes, or of all."""
    bits = checks.seed_bits(seed)
    if samples is None or checks.integer("samples", samples, 1) >= g.num_nodes:
        return sources_of(g, None)
    return np.random.default_rng(bits).choice(g.num_nodes, samples, replace=False).astype(np.int32)


class _Searches(NamedTuple):
    csr: Csr
    sources: Nodes
    limit: float

    def run(self, first: int, last: int, run: Run) -> DistanceSums:
        sources = self.sources[first:last]
        return DistanceSums(*kernels.distance_sums(self.csr, sources, self.limit, run))

    def merge(self, parts: Sequence[DistanceSums]) -> DistanceSums:
        return DistanceSums(*map(np.concatenate, zip(*parts, strict=True)))


def distance_sums(csr: Csr, sources: Nodes, run: Run, limit: float = math.inf) -> DistanceSums:
    """Search from each source, as far as `limit`."""
    return run_range(_Searches(csr, sources, limit), 0, len(sources), run)


def distance_totals(csr: Csr, run: Run) -> tuple[Nodes, Floats]:
    """Return the first two of the sums for every node, without searching from hanging trees."""
    n = csr.num_nodes
    if csr.directed or csr.weighted or n <= BATCH:
        return distance_sums(csr, np.arange(n, dtype=np.int32), run)[:2]
    silent = Run(run.threads)
    core, plucked = kernels.pluck_trees(csr, silent)
    return kernels.regrow_trees(n, core, plucked, *distance_sums(csr, core, run)[:2], silent)
