"""A past and a future: making them from one graph, and finding the links to be predicted."""

import contextlib
from typing import NamedTuple

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Ints, Mask, Nodes
from tiekit.graph import Graph, gate
from tiekit.graph.labels import LabelIndex
from tiekit.graph.rows import TIME
from tiekit.links.two_mode import Sides, sides_of

#: The published protocol's threshold, then the looser ones for a log too sparse for it.
TIMED_MIN_EVENTS = (3, 1, 0)


class Task(NamedTuple):
    """The links to predict, in the positions of the past."""

    min_events: int
    #: The nodes whose pairs are candidates.
    core: Mask
    #: The candidates that the future links.
    new: Nodes
    #: The past and the new links together.
    linked: Csr
    candidates: int
    sides: Sides | None = None


def holdout(g: Graph, share: float = 0.1, *, seed: int | None = None) -> tuple[Graph, Graph]:
    """Hide a random share of the edges, to test link prediction on a graph without times.

    Parameters
    ----------
    g : Graph
    share : float
        Of the edges; at least one is hidden, if there is any. Repeated rows go with their edge, and
        self-loops stay.
    seed : int, optional

    Returns
    -------
    past, future : Graph
        The kept and the hidden edges, each with all the nodes.

    Examples
    --------
    >>> past, future = tk.links.holdout(tk.datasets.karate(), 0.25, seed=0)
    >>> past.num_edges, future.num_edges
    (58, 20)
    """
    edges = gate.rows_of(g).edges
    ties = np.flatnonzero(edges[:, 0] != edges[:, 1])
    count = max(1, round(checks.real("share", share, 0, 1, strict=True) * len(ties)))
    hidden = np.zeros(len(edges), dtype=bool)
    hidden[np.random.default_rng(checks.seed_bits(seed)).permutation(ties)[:count]] = True
    return g.filter_edges(~hidden), g.filter_edges(hidden)


def events(g: Graph) -> Ints:
    """Return the number of rows at each node, self-loops aside."""
    ends = gate.rows_of(g).ends
    return np.bincount(ends[ends[:, 0] != ends[:, 1]].ravel(), minlength=g.num_nodes)


def is_timed(g: Graph) -> bool:
    """Return whether a graph's rows have times."""
    return TIME in gate.rows_of(g).names


def positions_in(past: Graph, future: Graph) -> Nodes:
    """Return the position in the past of each node of the future, or -1."""
    if future.labels is past.labels:
        return np.arange(past.num_nodes, dtype=np.int32)
    found = LabelIndex(past.labels).find_all(future.labels)
    if found.max() < 0:
        raise ValueError(
            f"the two periods share no node: the past has {brief(past.labels)} "
            f"and the future {brief(future.labels)}"
        )
    return found


def make_task(past: Graph, future: Graph, min_events: int | None) -> Task:
    """Return the new links among the nodes that are active enough in both periods."""
    old = gate.as_csr(past, loops=False)
    for name, g in (("past", past), ("future", future)):
        if gate.as_csr(g, loops=False).num_arcs == 0:
            raise ValueError(f"the {name} period is empty: it has no edge between two nodes")
    if past.directed != future.directed:
        raise ValueError("one period is directed and the other is not; read both the same way")
    where = positions_in(past, future)
    before, after = events(past), np.zeros(past.num_nodes, dtype=np.int64)
    after[where[where >= 0]] = events(future)[where >= 0]
    later = where[future.edges]
    later = later[(later.min(axis=1) >= 0) & (later[:, 0] != later[:, 1])]
    later = later[graph_kernels.find_arcs(old, later, Run()) < 0]
    if (sides := sides_of(past)) is not None:
        later = later[sides.possible(later)]
    if min_events is not None:
        thresholds: tuple[int, ...] = (checks.integer("min_events", min_events),)
    else:
        thresholds = TIMED_MIN_EVENTS if is_timed(past) and not _overlap(past, future) else (0,)
    for least in thresholds:
        core = (before >= max(least, 1)) & (after >= least)
        if len(new := later[core[later].all(axis=1)]):
            break
    else:
        raise ValueError(
            "the future has no new link between two nodes "
            + (f"with {least} events in each period; lower min_events" if least else "of the past")
        )
    arcs = graph_kernels.arc_ends(old, Run())
    both = np.concatenate([arcs, new])
    linked = graph_kernels.build_csr(
        past.num_nodes, both, np.empty(0), past.directed, Combine.SUM, Run()
    )
    if sides is not None:
        present = int((core[arcs].all(axis=1) & sides.across(arcs)).sum())
        absent = sides.count(core) - (present if past.directed else present // 2)
        return Task(least, core, sides.listed(new), linked, absent, sides)
    size = int(core.sum())
    ordered = size * (size - 1) - int(core[arcs].all(axis=1).sum())
    if past.directed:
        return Task(least, core, new, linked, ordered)
    return Task(least, core, np.sort(new, axis=1), linked, ordered // 2)


def split_last(g: Graph, share: float) -> tuple[Graph, Graph]:
    """Return a timed graph with rows as an earlier period and about the last `share` of them."""
    times = np.sort(gate.rows_of(g).columns[TIME])
    later = times[times > times[0]]
    cut = times[min(int((1 - share) * len(times)), len(times) - 1)]
    return g.split_time(max(cut, later[0]) if len(later) else cut)


def rehearsal(g: Graph, seed: int | None) -> tuple[Graph, Task]:
    """Return a part of a graph, and the task of predicting the rest from it."""
    if is_timed(g) and g.num_rows:
        with contextlib.suppress(ValueError):
            earlier, later = split_last(g, 0.25)
            return earlier, make_task(earlier, later, 0)
    earlier, later = holdout(g, 0.2, seed=seed)
    try:
        return earlier, make_task(earlier, later, 0)
    except ValueError:
        raise ValueError(
            "this graph is too sparse to learn from: with a fifth of its edges hidden, "
            "none of those joins two nodes that have other ties"
        ) from None


def _overlap(past: Graph, future: Graph) -> bool:
    """Return whether the future is anything but a later stretch of time, as a hold-out is."""
    if not is_timed(future):
        return True
    first, second = (gate.rows_of(g).columns[TIME] for g in (past, future))
    return (first.dtype.kind == "M") != (second.dtype.kind == "M") or second.min() < first.max()
