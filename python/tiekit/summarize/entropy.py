"""Important nodes by graph entropy."""

from typing import Any

import numpy as np

from tiekit._core import summarize as kernels
from tiekit.base import checks, sorting
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Progress, Weight
from tiekit.extract.log import MessageLog
from tiekit.extract.periods import duration, rows_within, ticks
from tiekit.graph import Graph, Ranking, gate
from tiekit.summarize.spectrum import counts_of
from tiekit.summarize.timed import timed_rows

ROUNDING = 1e-12


class GraphEntropy(TableResult):
    """The entropy of a graph's events, in bits, and each node's part in it, in node order.

    Attributes
    ----------
    entropy : float
    types, events
        The number of distinct edges or triples, and their total count.
    own : numpy.ndarray
        The part of the entropy that comes from the types that hold the node.
    rest : numpy.ndarray
        The entropy of the other types alone.
    drop : numpy.ndarray
        ``entropy - rest``, which can be negative.
    effect : numpy.ndarray
        ``rest / log2(rest / own)``: 0 where `own` is 0, and else infinite unless `rest` is larger.
    rank : numpy.ndarray
        From 1, by falling effect; infinite effects by falling `own`.
    """

    entropy: float
    types: int
    events: float
    labels: Array
    own: Floats
    rest: Floats
    drop: Floats
    effect: Floats
    rank: Ints

    def top(self, k: int = 10) -> Ranking:
        """Return the k nodes of highest rank, with their effects."""
        best = np.argsort(self.rank)[: checks.integer("k", k)]
        return Ranking(self.labels[best], self.effect[best])


def graph_entropy(
    g: Graph | MessageLog,
    *,
    length: int = 1,
    window: Any = 86_400,
    weight: Weight = ...,
    threads: int | None = None,
    progress: Progress = None,
) -> GraphEntropy:
    """Rank nodes by their effect on the entropy of a graph's events, after Shetty and Adibi.

    Self-loops are dropped. Takes time in proportion to the edges, or to the chains.

    Parameters
    ----------
    g : Graph or MessageLog
    length : {1, 2}
        The events are edges, or chains in which b heard from a and then wrote to some other c.
        Chains need direction and times, and take each row once.
    window : number or timedelta
        The longest wait within a chain; with dates, a number is in seconds.
    weight : str or array, optional
        Each edge's count; by default the column "weight" if there is one, and else its rows.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    GraphEntropy

    Examples
    --------
    >>> tk.summarize.graph_entropy(tk.datasets.florentine_families()).top(1).labels.tolist()
    ['Medici']
    """
    g = g.to_graph() if isinstance(g, MessageLog) else g
    run = Run(threads, progress, "graph entropy")
    if checks.integer("length", length, 1, 2) == 1:
        counts, logs, types = _edge_sums(g, weight)
        run.finish(True)
    elif weight is not ... and weight is not None:
        raise ValueError("chains count each row once, so length=2 takes no weight")
    else:
        counts, logs, types = _chain_sums(g, window, run)
    total, log_total = counts[-1], logs[-1]
    counts, logs = counts[:-1], logs[:-1]
    entropy = float(_entropy(np.array([total]), np.array([log_total]))[0])
    own = (counts * np.log2(total) - logs) / total if total else counts
    others = np.where(total - counts > ROUNDING * total, total - counts, 0)
    rest = _entropy(others, log_total - logs)
    own = np.where((own > 0) & (types > 1), own, 0.0)
    finite = (own > 0) & (rest > own * (1 + ROUNDING))
    effect = np.where(own > 0, np.inf, 0.0)
    effect[finite] = rest[finite] / np.log2(rest[finite] / own[finite])
    order = sorting.lexsort(-own.round(11) * np.isinf(effect), -effect.round(11))
    rank = np.argsort(order) + 1
    return GraphEntropy(
        entropy, types, float(total), g.labels, own, rest, entropy - rest, effect, rank
    )


def _entropy(totals: Floats, logs: Floats) -> Floats:
    """Return entropies from the sums of count and of count * log2(count)."""
    safe = np.where(totals > 0, totals, 1)
    bits = np.log2(safe) - logs / safe
    return np.where((totals > 0) & (bits > ROUNDING), bits, 0.0)


def _edge_sums(g: Graph, weight: Weight) -> tuple[Floats, Floats, int]:
    given = gate.chosen_weight(g, counts_of(g, weight))
    gate.rows_of(g)
    counts = np.ones(g.num_edges) if given is None else gate.edge_values(g, given, gate.STRENGTH)
    keep = (g.edges[:, 0] != g.edges[:, 1]) & (counts > 0)
    ends, counts = g.edges.compress(keep, axis=0), counts[keep]

    def by_node(values: Floats) -> Floats:
        sums = [np.bincount(end, values, g.num_nodes) for end in ends.T]
        return np.append(sums[0] + sums[1], values.sum())

    return by_node(counts), by_node(counts * np.log2(counts)), len(counts)


def _chain_sums(g: Graph, window: Any, run: Run) -> tuple[Floats, Floats, int]:
    ends, times = timed_rows(g)
    if not g.directed:
        raise ValueError("chains need to know who wrote to whom; read the graph with directed=True")
    wait, clock = duration("window", window, times), ticks(times)
    sent = sorting.lexsort(clock, ends[:, 0])
    keys = ends[:, 1].astype(np.int64) * g.num_nodes + ends[:, 0]
    heard = sorting.argsort(keys)
    later = rows_within(ends[sent, 0], clock[sent], ends[heard, 1], clock[heard])
    return kernels.chain_sums(
        g.num_nodes, ends[heard, ::-1], later(0), later(wait), ends[sent, 1], run
    )
