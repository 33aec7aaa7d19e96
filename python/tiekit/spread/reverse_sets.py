"""Choosing seeds from reverse-reachable sets, with the bounds of OPIM-C.

J. Tang, X. Tang, X. Xiao and J. Yuan, "Online processing algorithms for influence maximization",
SIGMOD 2018.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tiekit._core import spread as kernels
from tiekit.base import checks
from tiekit.base.jobs import run_range
from tiekit.base.run import Run
from tiekit.base.trials import MAX_TRIALS
from tiekit.base.types import Ints, Mask, Nodes, Weight
from tiekit.graph import Graph
from tiekit.spread.influence import Model, Probability, influence

GREEDY_RATIO = 1 - 1 / math.e
# The certificate alone is met while sampling noise still costs a few percent of the spread. So sets
# are also drawn until the seeds meet LEAST_COVERED of them and the noise in their gains is within
# MOST_NOISE of the total, or until they hold the larger of WORK_LIMIT members and one an arc.
LEAST_COVERED = 30_000
MOST_NOISE = 0.025
WORK_LIMIT = 2**24
# The sets that choose the seeds are numbered from 0, and those that judge them from here.
FIRST_JUDGE = 2**62
# Sets are drawn in pieces of about this many members, or in MOST_PIECES larger ones.
PIECE_MEMBERS = 2**21
MOST_PIECES = 16
# Past twice the work limit, sets are sifted rather than held if the seeds meet under one in SPARSE.
SPARSE = 256


class Sets(NamedTuple):
    """Sets of nodes: their sizes, and their members end to end."""

    sizes: Nodes
    members: Nodes

    @property
    def mean_size(self) -> float:
        """The members of a set, on average."""
        return len(self.members) / len(self.sizes)

    def meeting(self, nodes: Mask) -> "Sets":
        """Return the sets that hold any of the marked nodes."""
        kept = np.zeros(len(self.sizes), dtype=bool)
        places = np.flatnonzero(nodes.take(self.members))
        ends = np.cumsum(self.sizes)
        kept[ends.searchsorted(places, "right")] = True
        sizes = self.sizes[kept]
        shifts = np.repeat(ends[kept] - np.cumsum(sizes), sizes)
        return Sets(sizes, self.members[shifts + np.arange(len(shifts))])


class ReverseSets:
    """The :class:`tiekit.base.jobs.Job` behind :func:`tiekit.spread.maximize`.

    A set grows backwards from a random node or, given `membership`, from all of a random group.
    """

    def __init__(
        self,
        g: Graph,
        *,
        model: Model,
        probability: Probability,
        weight: Weight,
        seed: int,
        run: Run,
        membership: Nodes | None = None,
    ) -> None:
        csr, common, _ = influence(g, model, probability, weight, run)
        # The two arcs of an undirected edge can differ in chance, so it is not its own transpose.
        incoming = kernels.incoming_influence(csr, run)
        table = kernels.reverse_table(incoming, common, model == "lt", run)
        self._sampling = (incoming, common, model == "lt", table)
        self._seed = seed
        self._groups: tuple[Ints, Nodes] = (np.empty(0, np.int64), np.empty(0, np.int32))
        self.num_nodes, self.num_arcs, self.num_roots = g.num_nodes, csr.num_arcs, g.num_nodes
        if membership is not None:
            offsets = np.cumsum(np.bincount(membership + 1, minlength=1))
            self._groups = (offsets, np.argsort(membership, kind="stable").astype(np.int32))
            self.num_roots = len(offsets) - 1

    def run(self, first: int, last: int, run: Run) -> Sets:
        """Return sets `first` to ``last - 1``."""
        return Sets(
            *kernels.reverse_sets(*self._sampling, *self._groups, self._seed, first, last, run)
        )

    @staticmethod
    def merge(parts: Sequence[Sets]) -> Sets:
        """Return consecutive ranges of sets as one."""
        return Sets(*map(np.concatenate, zip(*parts, strict=True)))


class Choice(NamedTuple):
    """Seeds, the judging sets that each adds, the sets of each kind, and the bounds.

    `starved` says that the sets were too large for enough of them to be drawn.
    """

    seeds: Nodes
    added: Ints
    sets: int
    lower: float
    upper: float
    starved: bool = False


def schedule(n: int, roots: int, k: int, epsilon: float, delta: float) -> tuple[float, int, float]:
    """Return the sets to start with, the most rounds of doubling, and the bounds' log term."""
    subsets = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    risk = math.log(6 / delta)
    first = 2 * (GREEDY_RATIO * math.sqrt(risk) + math.sqrt(GREEDY_RATIO * (subsets + risk))) ** 2
    rounds = math.ceil(math.log2(roots / min(k, roots)) - 2 * math.log2(epsilon)) + 1
    return first, rounds, math.log(3 * rounds / delta)


def lower_bound(covered: int, a: float) -> float:
    """Return a count that the expected number of covered sets exceeds, but for chance exp(-a)."""
    return max((math.sqrt(covered + 2 * a / 9) - math.sqrt(a / 2)) ** 2 - a / 18, 0)


def upper_bound(covered: float, a: float) -> float:
    """Return a count that it falls short of, but for the same chance."""
    return (math.sqrt(covered + a / 2) + math.sqrt(a / 2)) ** 2


def choose_seeds(
    job: ReverseSets,
    k: int,
    epsilon: float,
    delta: float | None,
    min_sets: int | None,
    run: Run,
) -> Choice:
    """Double two collections of sets until the seeds are certified and settled."""
    n = job.num_nodes
    k = seed_count(k, n)
    epsilon = checks.real("epsilon", epsilon, 0, GREEDY_RATIO, strict=True)
    delta = 1 / max(n, 100) if delta is None else checks.real("delta", delta, 0, 1, strict=True)
    floor = 0 if min_sets is None else checks.integer("min_sets", min_sets, 0, MAX_TRIALS)
    if k == 0:
        return Choice(np.empty(0, np.int32), np.empty(0, np.int64), 0, 0.0, 0.0)
    first, rounds, a = schedule(n, job.num_roots, k, epsilon, delta)

    # A few sets come first, to tell how much memory many will take.
    choosing = few = job.run(0, 4, run)
    mean_size = few.mean_size
    start, doublings, sparse = max(math.ceil(first), floor), 0, False
    while True:
        count = start << doublings
        if count > job.num_roots:
            # Roots are taken in turn from here on, and each must have as many turns.
            count += -count % job.num_roots
        if count > MAX_TRIALS:
            raise ValueError(
                f"certifying these seeds takes over {MAX_TRIALS:,} sets; raise epsilon"
            )
        left = rounds - 1 - doublings
        if sparse and count * mean_size > 2 * max(WORK_LIMIT, job.num_arcs):
            choosing = few
            seeds, gains, most = _cover_sifted(job, count, mean_size, k, run)
        else:
            choosing = _grown(job, choosing, count, run)
            seeds, gains, most = kernels.cover_sets(n, *choosing, k, run)
            mean_size, sparse = choosing.mean_size, gains.sum() * SPARSE < count
            more = min(_doublings_to_settle(job, choosing, gains), left) if min_sets is None else 0
            if more:
                doublings += more
                continue
        # The judging sets are not kept: it is rare for more than one choice to be judged.
        added = np.zeros(k, dtype=np.int64)
        for piece in _pieces(job, FIRST_JUDGE, count, mean_size, run):
            added += kernels.sets_added(n, *piece, seeds, run)
        lower = lower_bound(int(added.sum()), a)
        upper = min(upper_bound(min(most, gains.sum() / GREEDY_RATIO), a), count)
        if left == 0 or lower >= (GREEDY_RATIO - epsilon) * upper:
            scale = job.num_roots / count
            starved = added.sum() < LEAST_COVERED / 2 and count * mean_size > WORK_LIMIT / 4
            return Choice(seeds, added, count, lower * scale, upper * scale, starved)
        doublings += 1


def seed_count(k: int, n: int) -> int:
    """Check a number of seeds."""
    if (count := checks.integer("k", k)) > n:
        raise ValueError(f"k must be at most the number of nodes, {n:,}, not {count:,}")
    return count


def _pieces(job: ReverseSets, first: int, count: int, mean_size: float, run: Run) -> Iterator[Sets]:
    step = math.ceil(max(PIECE_MEMBERS / mean_size, min(count / MOST_PIECES, job.num_nodes / 4)))
    for start in range(first, first + count, step):
        yield run_range(job, start, min(start + step, first + count), run)


def _check_held(count: int, mean_size: float) -> None:
    checks.fits_in_memory(
        count * (8 * mean_size + 6),
        f"{count:,} reverse-reachable sets",
        "raise epsilon or lower min_sets",
    )


def _cover_sifted(
    job: ReverseSets, count: int, mean_size: float, k: int, run: Run
) -> tuple[Nodes, Ints, int]:
    """Cover the first `count` sets, keeping only those of the nodes that lie in the most."""
    n = job.num_nodes
    counts = np.zeros(n, dtype=np.int64)
    for piece in _pieces(job, 0, count, mean_size, run):
        np.add.at(counts, piece.members, 1)
    listed = max(16 * k, n // SPARSE)
    while True:
        rest = np.partition(counts, -listed)[-listed] if listed < n else 0
        leaders = counts > rest
        _check_held(min(int(counts[leaders].sum()), count), mean_size)
        kept = job.merge(
            [piece.meeting(leaders) for piece in _pieces(job, 0, count, mean_size, run)]
        )
        seeds, gains, most = kernels.cover_sets(n, *kept, k, run)
        # No other node adds more than `rest`. If 2k seeds each add as much, it is neither a seed
        # nor among the k largest gains that make the bound.
        least = kernels.cover_sets(n, *kept, min(2 * k, n), run)[1][-1]
        if rest == 0 or (least >= rest and most < len(kept.sizes)):
            return seeds, gains, most
        listed *= 16


def _grown(job: ReverseSets, sets: Sets, count: int, run: Run) -> Sets:
    """Return the first `count` sets, given fewer. Arrays that own their memory grow in place."""
    _check_held(count, sets.mean_size)
    sets = Sets(*(np.require(column, requirements="O") for column in sets))
    for piece in _pieces(job, len(sets.sizes), count - len(sets.sizes), sets.mean_size, run):
        for column, more in zip(sets, piece, strict=True):
            column.resize(len(column) + len(more), refcheck=False)
            column[-len(more) :] = more
    return sets


def _doublings_to_settle(job: ReverseSets, sets: Sets, gains: Ints) -> int:
    covered = int(gains.sum())
    noise = float(np.sqrt(gains).sum()) / covered
    wanted = max(LEAST_COVERED / covered, (noise / MOST_NOISE) ** 2)
    allowed = max(WORK_LIMIT, job.num_arcs) / len(sets.members)
    return max(min(math.ceil(math.log2(wanted)), math.floor(math.log2(allowed))), 0)
