"""Socio-cognitive networks: what each person has seen of who writes to whom."""

from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import extract as kernels
from tiekit.base import checks
from tiekit.base.algebra import sparse_matrix
from tiekit.base.result import Result, TableResult, brief, counted
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Floats, Label, Nodes, Progress
from tiekit.extract.log import BCC, MessageLog, checked_log
from tiekit.extract.pairs import (
    distinct_pairs,
    matrix_holdings,
    pair_graph,
    pair_rule,
    refuse_crowd,
)
from tiekit.extract.periods import period_bounds
from tiekit.graph import Graph
from tiekit.graph.arrays import id_pairs
from tiekit.graph.labels import LabelIndex
from tiekit.graph.rows import COUNT, WEIGHT

FORGOTTEN_BELOW = 1e-9


class Beliefs(Result):
    """Each person's beliefs about who writes to whom, and those of an observer of all the mail.

    Attributes
    ----------
    people : numpy.ndarray
    pairs : numpy.ndarray
        The (sender, recipient) pairs that occur, as positions in `people`.
    counts : scipy.sparse.csr_array
        How often each person saw each pair. The last row is the observer of all.
    observed : numpy.ndarray
        The messages that each person saw, and last all the messages.
    prior : tuple of float
    """

    people: Array
    pairs: Nodes
    counts: Any
    observed: Floats
    prior: tuple[float, float]

    def of(self, person: Label) -> Graph:
        """Return the directed graph that a person believes in, weighted by each belief's mean."""
        return self._graph(LabelIndex(self.people).position(person))

    @property
    def reality(self) -> Graph:
        """The graph of the observer who sees all the mail."""
        return self._graph(len(self.people))

    def _graph(self, row: int) -> Graph:
        seen = self.counts[[row]]
        columns = {WEIGHT: self._means(seen.data, self.observed[row]), COUNT: seen.data}
        return pair_graph(self.people, self.pairs[seen.indices], columns, directed=True)

    def _means(self, counts: Floats, observed: Any) -> Floats:
        return np.asarray((self.prior[0] + counts) / (sum(self.prior) + observed))

    def _states(self, rows: int, run: Run) -> Csr:
        means = self.counts[:rows].copy()
        means.data = self._means(means.data, self.observed[:rows].repeat(np.diff(means.indptr)))
        return matrix_holdings(means, run)

    def __repr__(self) -> str:
        held = counted(int(self.counts.indptr[-2]), "belief")
        pairs = counted(len(self.pairs), "pair")
        return f"Beliefs({held} about {pairs}, people: {len(self.people):,})"


class Closeness(TableResult):
    """How far beliefs agree: `closeness` is `accuracy` times `overlap`, each from 0 to 1.

    `labels` holds one person a row for r-closeness, and a pair for a-closeness.
    """

    labels: Array
    closeness: Floats
    accuracy: Floats
    overlap: Floats

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        scores = {name: getattr(self, name) for name in ("closeness", "accuracy", "overlap")}
        if self.labels.ndim == 1:
            return {"label": self.labels} | scores
        return {"first": self.labels[:, 0], "second": self.labels[:, 1]} | scores


def beliefs(
    log: MessageLog,
    *,
    prior: tuple[float, float] = (1.0, 1.0),
    period: Any = None,
    memory: float = 1.0,
) -> Beliefs:
    """Return what each person has seen of who writes to whom, after Pathak, Mane and Srivastava.

    Someone who saw T messages, c of them from x to y, believes that such a message has the chance
    (a + c) / (a + b + T). A blind copy is seen only by its sender and its recipient. Takes O(sum
    over messages of recipients squared).

    Parameters
    ----------
    log : MessageLog
        Messages without recipients play no part.
    prior : two numbers
        The a and b of the Beta prior.
    period : str, number, timedelta or list, optional
        The periods between which people forget, as for :func:`email_networks`. The beliefs are
        those at the end of the last.
    memory : float
        The share of the counts that survives each boundary; 0 keeps the last period alone.

    Returns
    -------
    Beliefs

    Examples
    --------
    >>> log = tk.extract.message_log([(1, "ana", "bo", "to"), (1, "ana", "cy", "bcc")])
    >>> seen = tk.extract.beliefs(log)
    >>> seen.of("bo").num_edges, seen.of("cy").num_edges
    (1, 2)
    """
    if np.shape(prior) != (2,):
        raise ValueError(f"prior must be two numbers, not {brief(prior)}")
    a, b = (checks.real("prior", value, 1e-6, 1e6) for value in prior)
    weights = _remembered(checked_log(log), period, checks.real("memory", memory, 0, 1))
    counts_now = (weights > 0) & (log.num_recipients > 0)
    log, weights = log.select(counts_now), weights[counts_now]
    n, messages = len(log.people), np.arange(len(log))
    pairs, pair = distinct_pairs(log.ends, n, directed=True)
    blind = log.type_at == BCC
    largest = int(np.bincount(log.message_at[~blind]).max(initial=0))
    refuse_crowd(largest, "the widest message", "use log.select(log.num_recipients <= 100)")

    def matrix(rows: list[Array], columns: list[Array], values: Array, shape: Any) -> Any:
        return sparse_matrix(values, np.hstack(rows), np.hstack(columns), shape)

    everyone = np.full(len(log), n)
    seen = np.hstack([messages, messages, log.message_at])
    saw = matrix(
        [everyone, log.sender_at, log.recipient_at], [seen], weights[seen], (n + 1, len(log))
    )
    shown = matrix(
        [log.message_at[~blind]], [pair[~blind]], np.ones((~blind).sum()), (len(log), len(pairs))
    )
    hidden = log.message_at[blind]
    witnesses = [everyone[hidden], log.sender_at[hidden], log.recipient_at[blind]]
    in_secret = matrix(
        witnesses, [pair[blind]] * 3, np.tile(weights[hidden], 3), (n + 1, len(pairs))
    )
    counts = interruptible(lambda: saw @ shown + in_secret, saw.nnz)
    counts.data[counts.data < FORGOTTEN_BELOW] = 0
    counts.eliminate_zeros()
    interruptible(counts.sort_indices, counts.nnz)
    return Beliefs(log.people, pairs, counts, saw.sum(axis=1), (a, b))


def _remembered(log: MessageLog, period: Any, memory: float) -> Floats:
    """Return what each message counts for at the end of the last period."""
    if period is None and memory != 1:
        raise ValueError("memory applies at the end of each period, so give period= too")
    if period is None or not len(log):
        return np.ones(len(log))
    bounds = period_bounds(period, log.times)
    later = len(bounds) - bounds.searchsorted(log.times, "right") - 1
    return np.where((later >= 0) & (log.times >= bounds[0]), memory ** np.maximum(later, 0), 0.0)


def a_closeness(
    beliefs: Beliefs, pairs: Any, *, shared_only: bool = False, threads: int | None = None
) -> Closeness:
    """Return how far the beliefs of two people agree.

    Accuracy is the mean, over the beliefs that both hold, of 1 / (1 + the symmetric
    Kullback-Leibler divergence). Overlap is the number of those over the geometric mean of the
    numbers that each holds.

    Parameters
    ----------
    beliefs : Beliefs
    pairs : list of pairs of labels
    shared_only : bool
        Whether to score by accuracy alone, so that a few accurate beliefs beat many poor ones.
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> log = tk.extract.message_log([(1, "ana", "bo"), (2, "cy", "di")])
    >>> pairs = [("ana", "bo"), ("ana", "cy")]
    >>> tk.extract.a_closeness(tk.extract.beliefs(log), pairs).closeness.tolist()
    [1.0, 0.0]
    """
    at = LabelIndex(_checked(beliefs).people).positions(id_pairs(pairs)).reshape(-1, 2)
    return _closeness(beliefs, at, beliefs.people[at], shared_only, Run(threads))


def r_closeness(
    beliefs: Beliefs, *, shared_only: bool = False, threads: int | None = None
) -> Closeness:
    """Return how near each person's beliefs are to reality, in the order of the log's people.

    Parameters
    ----------
    beliefs : Beliefs
    shared_only, threads
        As for :func:`a_closeness`, here taken with the observer of all the mail.

    Examples
    --------
    >>> log = tk.extract.message_log([(1, "ana", "bo"), (2, "ana", "cy")])
    >>> tk.extract.r_closeness(tk.extract.beliefs(log)).closeness.round(2).tolist()
    [1.0, 0.63, 0.63]
    """
    n = len(_checked(beliefs).people)
    at = np.column_stack([np.arange(n), np.full(n, n)]).astype(np.int32)
    return _closeness(beliefs, at, beliefs.people, shared_only, Run(threads))


def agreement_graph(
    beliefs: Beliefs,
    *,
    threshold: float = 0.25,
    shared_only: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Link the people whose a-closeness is above a threshold.

    Takes O(sum over beliefs of holders squared).

    Parameters
    ----------
    beliefs : Beliefs
    threshold : float
    shared_only
        As for :func:`a_closeness`.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Graph
        Undirected, with the edge columns "weight", "accuracy" and "overlap".

    Examples
    --------
    >>> log = tk.extract.message_log([(1, "ana", "bo"), (2, "cy", "di")])
    >>> g = tk.extract.agreement_graph(tk.extract.beliefs(log))
    >>> g.labels[g.edges].tolist()
    [['ana', 'bo'], ['cy', 'di']]
    """
    run = Run(threads, progress, "agreement graph")
    above = np.nextafter(checks.real("threshold", threshold, 0, 1), 2)
    n = len(_checked(beliefs).people)
    states = beliefs._states(n, run)
    with pair_rule(above, "raise threshold=") as rule:
        pairs, weight = kernels.agreeing_pairs(states, n, bool(shared_only), rule, run)
    accuracy, overlap = _factors(states, pairs, run)
    return pair_graph(
        beliefs.people, pairs, {WEIGHT: weight, "accuracy": accuracy, "overlap": overlap}
    )


def _checked(given: Any) -> Beliefs:
    if not isinstance(given, Beliefs):
        raise TypeError(
            f"expected the result of tk.extract.beliefs, not {type(given).__qualname__}"
        )
    return given


def _factors(states: Csr, pairs: Nodes, run: Run) -> tuple[Floats, Floats]:
    similarity, shared = kernels.belief_overlaps(states, pairs, run)
    sizes = np.diff(states.offsets)[pairs].prod(axis=1)
    return similarity / np.maximum(shared, 1), shared / np.sqrt(np.maximum(sizes, 1))


def _closeness(
    given: Beliefs, pairs: Nodes, labels: Array, shared_only: bool, run: Run
) -> Closeness:
    accuracy, overlap = _factors(given._states(len(given.observed), run), pairs, run)
    return Closeness(labels, accuracy if shared_only else accuracy * overlap, accuracy, overlap)
