"""The network of people who were in the same place at the same time."""

import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np

from tiekit._core import extract as kernels
from tiekit._core import structure as projection
from tiekit._core.graph import transposed
from tiekit.base import checks, sorting
from tiekit.base.result import TableResult, brief, counted
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Floats, Ints, Label, Mask, Nodes, Progress
from tiekit.extract.pairs import BYTES_PER_PAIR, POSITIVE, holdings, pair_graph, refuse_crowd
from tiekit.extract.periods import duration, rows_within, ticks
from tiekit.extract.records import read_records
from tiekit.graph import Graph
from tiekit.graph.labels import MAX_NODES, object_array
from tiekit.graph.rows import COUNT, WEIGHT

_SMALLER = "give max_size= to leave crowds out"


class Events(TableResult):
    """The times at which people were together, by place and then time, and the network they make.

    Attributes
    ----------
    graph : Graph
        Undirected, with the edge columns "weight" and "count" (of events).
    place, start, end, size, weight : numpy.ndarray
        One value an event; `size` counts its actors.
    """

    graph: Graph
    place: Array
    start: Array
    end: Array
    size: Nodes
    weight: Floats
    members: Nodes = dataclasses.field(repr=False)

    @property
    def actors(self) -> Array:
        """Each event's actors, as a tuple of labels; empty for a crowd above `max_size`."""
        actor, event = self.members[np.lexsort(self.members.T)].T
        labels = self.graph.labels[actor].tolist()
        bounds = event.searchsorted(np.arange(len(self) + 1)).tolist()
        return object_array([tuple(labels[bounds[i] : bounds[i + 1]]) for i in range(len(self))])

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return super().columns() | {"actors": self.actors}

    def __len__(self) -> int:
        return len(self.place)


def event_network(
    records: Any,
    span: Any,
    *,
    actor: str | int | None = None,
    place: str | int | None = None,
    time: str | int | None = None,
    unit: Any = 1,
    precision: Mapping[Label, float] | None = None,
    count: bool = False,
    min_event_weight: float = 0.0,
    min_weight: float = 0.0,
    max_size: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **reading: Any,
) -> Events:
    """Link actors who were in the same place at the same time, after Lauw, Lim, Pang and Tan.

    An event is a largest set of records at one place that spans at most `span` and has two actors
    or more. Its weight is the product of 1 - length / (span + unit), its place's precision, and the
    shares of all events that are not others at its place and not others at its time. An edge adds
    up the weights of its ends' events. Takes a sort, and O(sum over events of actors squared).

    Parameters
    ----------
    records : path, data frame or list
        Rows of (actor, place, time). Places are labels: put coordinates into cells first.
    span, unit : number or timedelta
        The longest event, and the step of the clock. With dates, a number is in seconds.
    actor, place, time : str or int, optional
        The columns, where their names do not tell.
    precision : dict, optional
        A value above 0 and up to 1 (the default) for each place; lower for a coarser one.
    count : bool
        Whether every event weighs 1.
    min_event_weight, min_weight : float
        The least weight of an event that links its actors, and of an edge.
    max_size : int, optional
        An event with more actors links nobody.
    threads, progress
        See :mod:`tiekit`.
    **reading
        For a table: encoding, separator, decimal, dayfirst, header or part, as for
        :func:`tiekit.read`.

    Returns
    -------
    Events
        The table of events, with the network as ``.graph``.

    Examples
    --------
    >>> seen = [("A", "X", 0), ("B", "X", 2), ("C", "X", 7), ("A", "Y", 20), ("B", "Y", 21)]
    >>> events = tk.extract.event_network(seen, span=5)
    >>> events.actors.tolist()
    [('A', 'B'), ('B', 'C'), ('A', 'B')]
    >>> events.graph.edge_data["count"].tolist()
    [2.0, 1.0]
    """
    run = Run(threads, progress, "event network")
    min_event_weight = checks.real("min_event_weight", min_event_weight, 0)
    min_weight = checks.real("min_weight", min_weight, 0)
    cap = MAX_NODES if max_size is None else checks.integer("max_size", max_size, 2, MAX_NODES)
    table = read_records(records, {"actor": actor, "place": place, "time": time}, {}, reading)
    (actors, actor_at), (places, place_at) = table.labels("actor"), table.labels("place")
    times = table.times("time")
    span, unit = duration("span", span, times), duration("unit", unit, times, strict=True)
    order = sorting.lexsort(times, place_at)
    times, place_at = times.take(order), place_at.take(order)
    clock = ticks(times)
    begins, ends = _windows(place_at, clock, span)
    size, members = kernels.window_members(actor_at[order], len(actors), begins, ends, cap, run)
    real = size > 1
    first, last, size = begins[real], ends[real] - 1, size[real]
    members[:, 1] = (np.cumsum(real) - 1)[members[:, 1]]
    weight = _precision(precision, places)[place_at[first]]
    weight *= 1 - (clock[last] - clock[first]) / (span + unit)
    weight *= _uniqueness(place_at[first], clock[first], clock[last])
    if count:
        weight[:] = 1
    linking = (size <= cap) & (weight >= min_event_weight)
    refuse_crowd(int(size[linking].max(initial=0)), "the largest event", _SMALLER)
    pairs, total, shared = _links(members, len(actors), weight, linking, run)
    keep = total >= min_weight
    crowds = int((size > cap).sum())
    graph = pair_graph(
        actors,
        pairs[keep],
        {WEIGHT: total[keep], COUNT: shared[keep]},
        notes=[f"{counted(crowds, 'event')} above max_size left out"] * (crowds > 0),
    )
    return Events(graph, places[place_at[first]], times[first], times[last], size, weight, members)


def _links(
    members: Nodes, n: int, weight: Floats, linking: Mask, run: Run
) -> tuple[Nodes, Floats, Floats]:
    """Return the pairs who share a linking event, with the weight and the number of those."""
    joined = holdings(members[:, 0], members[:, 1], None, max(n, len(weight)), run)
    actors = np.arange(n, dtype=np.int32)
    counted_once, weighed = np.zeros((2, joined.num_nodes))
    counted_once[: len(weight)] = linking
    weighed[: len(weight)] = linking * np.maximum(weight, POSITIVE)
    groups = joined, transposed(joined, run), actors
    offsets = projection.count_shared(*groups, counted_once, False, run)
    checks.fits_in_memory(int(offsets[-1]) * BYTES_PER_PAIR, f"{offsets[-1]:,} edges", _SMALLER)
    pairs, shared = projection.list_shared(*groups, counted_once, False, offsets, run)
    return pairs, projection.list_shared(*groups, weighed, False, offsets, run)[1], shared


def _windows(place_at: Nodes, clock: Array, span: float) -> tuple[Ints, Ints]:
    """Return the bounds of the runs of sorted records that lie in no longer run."""
    ends = rows_within(place_at, clock, place_at, clock)(span)
    begins = np.flatnonzero(np.diff(ends, prepend=0) > 0)
    return begins, ends[begins]


def _uniqueness(place_at: Nodes, start: Array, end: Array) -> Floats:
    at_place = np.bincount(place_at)[place_at]
    at_time = interruptible(
        lambda: np.sort(start).searchsorted(end, "right") - np.sort(end).searchsorted(start),
        len(start),
    )
    return np.asarray((1 - (at_place - 1) / len(start)) * (1 - (at_time - 1) / len(start)))


def _precision(given: Mapping[Label, float] | None, places: Array) -> Floats:
    values = [1.0 if given is None else given.get(place, 1.0) for place in places.tolist()]
    if (
        given is not None
        and len(places)
        and len(given)
        and not any(p in given for p in places.tolist())
    ):
        raise KeyError(f"precision names none of the places, which are {brief(places)}")
    for place, value in zip(places.tolist(), values, strict=True):
        name = f"the precision of {place!r}"
        checks.real(name, checks.real(name, value, 0, strict=True), high=1)
    return np.array(values, dtype=np.float64)
