"""Choosing seeds from reverse-reachable sets, with the bounds of OPIM-C.

J. Tang, X. Tang, X. Xiao and J. Yuan, "Online processing algorithms for influence maximization",
SIGMOD 2018.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import spread as kernels
from tiekit.base import checks
from tiekit.base.jobs import run_range
from tiekit.base.run import Run
from tiekit.base.trials import MAX_TRIALS
from tiekit.base.types import Ints, Mask, Nodes
from tiekit.spread.bounds import lower_bound, lower_bound_from_trials, upper_bound
from tiekit.spread.influence import Influence

GREEDY_RATIO = 1 - 1 / math.e
# The certificate alone is met while sampling noise still costs a few percent of the spread. So sets
# are also drawn until the seeds' total is as steady as a count of LEAST_COVERED and the noise in
# their gains is within MOST_NOISE of it, or until the sets hold the larger of WORK_LIMIT members
# and one an arc.
LEAST_COVERED = 30_000
MOST_NOISE = 0.025
WORK_LIMIT = 2**24
# The number of sets is doubled in so many steps, any of which may be the last.
STEPS = 4
# The sets that choose the seeds are numbered from 0, and those that judge them from here.
FIRST_JUDGE = 2**62
# Past the random streams of both collections of sets.
FIRST_TRIAL = FIRST_JUDGE + 2**32
# Where it costs less, at least this many cascades judge the seeds, and note at most so many gains.
JUDGING_TRIALS = 2000
MOST_GAINS = 2**22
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
        starts = np.cumsum(self.sizes) - self.sizes
        kept = np.logical_or.reduceat(nodes.take(self.members), starts)
        return Sets(self.sizes[kept], self.members[np.repeat(kept, self.sizes)])

    def extend(self, more: "Sets") -> None:
        """Append sets, in place: the arrays must own their memory."""
        for column, tail in zip(self, more, strict=True):
            end = len(column)
            column.resize(end + len(tail), refcheck=False)
            column[end:] = tail


class ReverseSets:
    """The :class:`tiekit.base.jobs.Job` behind :func:`tiekit.spread.maximize`.

    A set grows backwards from a random node or, given `membership`, from all of a random group.
    """

    def __init__(
        self, chances: Influence, k: int, seed: int, run: Run, membership: Nodes | None = None
    ) -> None:
        csr, common, starts = chances
        threshold = len(starts) > 0
        # The two arcs of an undirected edge can differ in chance, so it is not its own transpose.
        incoming = kernels.incoming_influence(csr, run)
        table = kernels.reverse_table(incoming, common, threshold, run)
        self._sampling = (incoming, common, threshold, table)
        self._groups: tuple[Ints, Nodes] = (np.empty(0, np.int64), np.empty(0, np.int32))
        self.seed, self.num_arcs = seed, csr.num_arcs
        self.num_nodes = self.num_roots = csr.num_nodes
        if membership is not None:
            offsets = np.cumsum(np.bincount(membership + 1, minlength=1))
            self._groups = (offsets, np.argsort(membership, kind="stable").astype(np.int32))
            self.num_roots = len(offsets) - 1
            return
        # One isolate is as good a seed as another, so all but k can be left out of the problem.
        spare = np.flatnonzero(_empty_rows(csr) & _empty_rows(incoming))[k:]
        if len(spare):
            self.num_roots -= len(spare)
            roots = np.delete(np.arange(self.num_nodes, dtype=np.int32), spare)
            self._groups = (np.arange(self.num_roots + 1), roots)

    def run(self, first: int, last: int, run: Run) -> Sets:
        """Return sets `first` to ``last - 1``."""
        return Sets(
            *kernels.reverse_sets(*self._sampling, *self._groups, self.seed, first, last, run)
        )

    @staticmethod
    def merge(parts: Sequence[Sets]) -> Sets:
        """Return consecutive ranges of sets as one."""
        return Sets(*map(np.concatenate, zip(*parts, strict=True)))


class Choice(NamedTuple):
    """Seeds, the judging sets that each adds, the sets of each kind, and the bounds.

    `starved` says that the sets were too large for enough of them to be drawn. If cascades were the
    judges, `added` has what each seed adds in each of the `trials`.
    """

    seeds: Nodes
    added: Ints
    sets: int
    lower: float
    upper: float
    starved: bool = False
    trials: int = 0


class _Candidate(NamedTuple):
    """Seeds, their spread by the sets that chose them, those sets, and a bound's log term."""

    seeds: Nodes
    guess: float
    sets: int
    mean_size: float
    a: float


def schedule(n: int, roots: int, k: int, epsilon: float, delta: float) -> tuple[float, int, float]:
    """Return the sets to start with, the most rounds of doubling, and the bounds' log term."""
    subsets = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    risk = math.log(6 / delta)
    first = 2 * (GREEDY_RATIO * math.sqrt(risk) + math.sqrt(GREEDY_RATIO * (subsets + risk))) ** 2
    rounds = math.ceil(math.log2(roots / min(k, roots)) - 2 * math.log2(epsilon)) + 1
    return first, rounds, math.log(3 * rounds / delta)


def choose_seeds(
    job: ReverseSets,
    k: int,
    epsilon: float,
    delta: float | None,
    min_sets: int | None,
    run: Run,
    chances: Influence | None = None,
) -> Choice:
    """Double the sets until the seeds are certified and settled.

    Given the `chances`, cascades may take the place of the sets that judge them.
    """
    n = job.num_nodes
    epsilon = checks.real("epsilon", epsilon, 0, GREEDY_RATIO, strict=True)
    delta = 1 / max(n, 100) if delta is None else checks.real("delta", delta, 0, 1, strict=True)
    floor = 0 if min_sets is None else checks.integer("min_sets", min_sets, 0, MAX_TRIALS)
    if k == 0:
        return Choice(np.empty(0, np.int32), np.empty(0, np.int64), 0, 0.0, 0.0)
    first, rounds, a = schedule(n, job.num_roots, k, epsilon, delta)
    a += math.log(STEPS)

    # A few sets come first, to tell how much memory many will take.
    choosing = few = job.run(0, 4, run)
    mean_size = few.mean_size
    start, step, sparse = max(math.ceil(first), floor), 0, False
    while True:
        count = math.ceil(start * 2 ** (step / STEPS))
        if count > job.num_roots:
            # Roots are taken in turn from here on, and each must have as many turns.
            count += -count % job.num_roots
        if count > MAX_TRIALS:
            raise ValueError(
                f"certifying these seeds takes over {MAX_TRIALS:,} sets; raise epsilon"
            )
        left = (rounds - 1) * STEPS - step
        if sparse and count * mean_size > 2 * max(WORK_LIMIT, job.num_arcs):
            choosing = few
            seeds, gains, most = _cover_sifted(job, count, mean_size, k, run)
        else:
            choosing = _grown(job, choosing, count, run)
            seeds, gains, most = kernels.cover_sets(n, *choosing, k, run)
            mean_size, sparse = choosing.mean_size, gains.sum() * SPARSE < count
            more = min(_steps_to_settle(job, choosing, gains), left) if min_sets is None else 0
            if more:
                step += more
                continue
        scale = job.num_roots / count
        upper = min(upper_bound(min(most, gains.sum() / GREEDY_RATIO), a), count) * scale
        # Either kind of judge may have the last word, so each gets half the chance of error.
        candidate = _Candidate(seeds, float(gains.sum()) * scale, count, mean_size, a + math.log(2))
        verdict = chances and _judge_by_cascades(job, chances, candidate, run)
        added, lower, trials = verdict or _judge_by_sets(job, candidate, run)
        if left == 0 or lower >= (GREEDY_RATIO - epsilon) * upper:
            few_met = not trials and added.sum() < LEAST_COVERED / 2
            starved = few_met and count * mean_size > WORK_LIMIT / 4
            return Choice(seeds, added, count, lower, upper, starved, trials)
        step += min(STEPS, left)


def seed_count(k: int, n: int) -> int:
    """Check a number of seeds."""
    if (count := checks.integer("k", k)) > n:
        raise ValueError(f"k must be at most the number of nodes, {n:,}, not {count:,}")
    return count


def _empty_rows(csr: Csr) -> Mask:
    empty: Mask = csr.offsets[1:] == csr.offsets[:-1]
    return empty


def _judge_by_sets(job: ReverseSets, candidate: _Candidate, run: Run) -> tuple[Ints, float, int]:
    """Return the fresh sets that each seed adds, a lower bound on the spread, and no trials."""
    seeds, _, count, mean_size, a = candidate
    # The sets are not kept: it is rare for more than one choice to be judged.
    added = np.zeros(len(seeds), dtype=np.int64)
    for piece in _pieces(job, FIRST_JUDGE, count, mean_size, run):
        added += kernels.sets_added(job.num_nodes, *piece, seeds, run)
    return added, lower_bound(int(added.sum()), a) * job.num_roots / count, 0


def _judge_by_cascades(
    job: ReverseSets, chances: Influence, candidate: _Candidate, run: Run
) -> tuple[Ints, float, int] | None:
    """Return what each seed adds in each trial, a lower bound on the spread, and the trials.

    Sets grow all over the network, and cascades only where the seeds reach. None if they would
    still cost nearly as much, or if rare large ones leave their bound the looser.
    """
    seeds, guess, count, mean_size, a = candidate
    k, offsets = len(seeds), chances.csr.offsets
    # Eight arcs cost about as much as a set's member.
    affordable = (
        count * mean_size / (guess * (1 + np.mean(offsets[seeds + 1] - offsets[seeds]) / 8))
    )
    trials = min(max(int(affordable / 8), JUDGING_TRIALS), MOST_GAINS // k)
    if not JUDGING_TRIALS <= trials <= affordable / 2:
        return None
    added = kernels.seed_gains(*chances, seeds, job.seed, FIRST_TRIAL, FIRST_TRIAL + trials, run)
    sizes, turns = added.reshape(k, trials).sum(axis=0), count / job.num_roots
    lower = lower_bound_from_trials(sizes, k, guess, a)
    by_sets = lower_bound(sizes.mean() * turns, a) / turns
    return (added, lower, trials) if lower >= 0.97 * by_sets else None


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
    listed, at_most = max(16 * k, n // SPARSE), np.bincount(counts).cumsum()
    while True:
        rest = at_most.searchsorted(n - listed, "right") if listed < n else 0
        leaders = counts > rest
        _check_held(min(int(counts[leaders].sum()), count), mean_size)
        kept = Sets(np.empty(0, np.int32), np.empty(0, np.int32))
        for piece in _pieces(job, 0, count, mean_size, run):
            kept.extend(piece.meeting(leaders))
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
        sets.extend(piece)
    return sets


def _steps_to_settle(job: ReverseSets, sets: Sets, gains: Ints) -> int:
    covered, count = int(gains.sum()), len(sets.sizes)
    # A seed's own turns as a root are no matter of chance, unless another seed reaches it.
    certain = max(count // job.num_roots - 1, 0) * (1 - covered / count)
    variances = np.maximum(gains - certain, gains > 0)
    noise = float(np.sqrt(variances).sum()) / covered
    wanted = max(LEAST_COVERED * variances.sum() / covered**2, (noise / MOST_NOISE) ** 2)
    allowed = max(WORK_LIMIT, job.num_arcs) / len(sets.members)
    if wanted <= 1:
        return 0
    # A tenth to spare, as falling just short would mean covering them all again.
    steps = math.ceil(STEPS * math.log2(1.1 * wanted))
    return max(min(steps, math.floor(STEPS * math.log2(allowed))), 0)
