"""Networks from a message log."""

from typing import Any

import numpy as np

from tiekit.base import checks, sorting
from tiekit.base.result import brief, counted
from tiekit.base.types import Array
from tiekit.extract import words
from tiekit.extract.log import TYPES, MessageLog, checked_log
from tiekit.extract.mentions import NameFinder, name_key, name_network
from tiekit.extract.pairs import distinct_pairs, pair_graph
from tiekit.extract.periods import period_bounds
from tiekit.graph import Graph
from tiekit.graph.labels import object_array
from tiekit.graph.rows import COUNT, WEIGHT


def email_network(
    log: MessageLog,
    *,
    directed: bool = True,
    type_weights: tuple[float, float, float] = (1.0, 1.0, 1.0),
    split: bool = False,
    max_recipients: int | None = None,
    min_total: int = 1,
    min_each: int = 0,
) -> Graph:
    """Return who writes to whom, and how much.

    Parameters
    ----------
    log : MessageLog
    directed : bool
        If false, an edge adds up both arcs.
    type_weights : three numbers
        The weight of a delivery as to, cc and bcc; (1, 0.5, 0.5) is a sensible discount.
    split : bool
        Whether to divide each delivery's weight by its message's number of recipients.
    max_recipients : int, optional
        Leave out messages to more people; 10 removes announcements.
    min_total, min_each : int
        Keep a pair only with this many deliveries in both directions together, and in each. Tyler,
        Wilkinson and Huberman use 30 and 5 to find steady two-way ties.

    Returns
    -------
    Graph
        With all the log's people, and the edge columns "weight", "count", "first" and "last".

    Examples
    --------
    >>> log = tk.extract.message_log([(1, "ana", "bo"), (2, "bo", "ana"), (3, "ana", "cy")])
    >>> g = tk.extract.email_network(log, directed=False, min_each=1)
    >>> g.labels[g.edges].tolist(), g.edge_data["count"].tolist()
    ([['ana', 'bo']], [2])
    """
    n = len(checked_log(log).people)
    if np.shape(type_weights) != (len(TYPES),):
        raise ValueError(
            f"type_weights needs a number for each of {TYPES}, not {brief(type_weights)}"
        )
    of_type = np.array([checks.real("type_weights", value, 0) for value in type_weights])
    notes = []
    if max_recipients is not None:
        small = log.num_recipients <= checks.integer("max_recipients", max_recipients, 1)
        notes = [f"{counted(int((~small).sum()), 'message')} above max_recipients left out"]
        log = log.select(small)
    ends, times = log.ends, log.times[log.message_at]
    weights = of_type[log.type_at] / (log.num_recipients[log.message_at] if split else 1)
    pairs, pair = distinct_pairs(ends, n, directed=False)
    total = np.bincount(pair, minlength=len(pairs))
    upward = np.bincount(pair[ends[:, 0] < ends[:, 1]], minlength=len(pairs))
    steady = total >= checks.integer("min_total", min_total)
    steady &= np.minimum(upward, total - upward) >= checks.integer("min_each", min_each)
    keep = steady[pair]
    pairs, pair = distinct_pairs(ends[keep], n, directed=bool(directed))
    count = np.bincount(pair)
    order = sorting.lexsort(times[keep], pair)
    times, after = times[keep][order], np.cumsum(count)
    columns: dict[str, Array] = {
        WEIGHT: np.bincount(pair, weights[keep]).astype(np.float64),
        COUNT: count,
        "first": times[after - count],
        "last": times[after - 1],
    }
    return pair_graph(log.people, pairs, columns, directed=bool(directed), notes=notes)


def email_networks(log: MessageLog, period: Any, **options: Any) -> dict[Any, Graph]:
    """Return one network for each period, by the period's start. All have the same nodes.

    Parameters
    ----------
    log : MessageLog
    period : str, number, timedelta or list
        A calendar unit from "minute" to "year"; a length, counted from the first message; or
        the bounds of the periods.
    **options
        For :func:`email_network`.

    Examples
    --------
    >>> log = tk.extract.message_log([("2024-01-31", "ana", "bo"), ("2024-02-01", "bo", "cy")])
    >>> {str(start): g.num_edges for start, g in tk.extract.email_networks(log, "month").items()}
    {'2024-01-01 00:00:00': 1, '2024-02-01 00:00:00': 1}
    """
    bounds = period_bounds(period, checked_log(log).times)
    checks.fits_in_memory(
        8 * len(bounds) * len(log.people), f"{len(bounds):,} networks", "choose a longer period"
    )
    place = bounds.searchsorted(log.times, "right")
    order = sorting.argsort(place)
    runs = np.split(order, place[order].searchsorted(np.arange(len(bounds)), "right"))[1:-1]
    return {
        start: email_network(log._take(messages), **options)
        for start, messages in zip(bounds[:-1].tolist(), runs, strict=True)
    }


def contact_network(
    log: MessageLog,
    documents: Any = None,
    *,
    keywords: int = 10,
    stop_words: words.StopWords = "english",
) -> Graph:
    """Return a mailbox's people with their names and keywords, tied by mail and by documents.

    After Culotta, Bekkerman and McCallum. A person's keywords are the terms with the highest tf-idf
    in the subjects and texts that they sent.

    Parameters
    ----------
    log : MessageLog
    documents : list of str, optional
        Further texts, such as home pages. Each adds a tie between the people whose names or
        addresses it holds. A name that several people share is not looked for.
    keywords : int
        How many to keep for each person.
    stop_words : "english" or list of str, optional

    Returns
    -------
    Graph
        Undirected. The node columns are "name", "names", "keywords", "sent" and "received". The
        edge column "weight" is the sum of "deliveries" and "documents".

    Examples
    --------
    >>> mail = {"time": [1, 2], "sender": ["ana", "cy"], "recipient": ["bo", "bo"],
    ...         "text": ["the budget", "a picnic"]}
    >>> g = tk.extract.contact_network(tk.extract.message_log(mail), ["Ana and Cy wrote this"])
    >>> g.num_edges, g.node_data["keywords"].tolist()
    (3, [('budget',), (), ('picnic',)])
    """
    n = len(checked_log(log).people)
    top = object_array([()] * n)
    if checks.integer("keywords", keywords):
        counts, vocabulary = words.count_terms(log.documents, stop_words)
        weights = words.tf_idf(words.pooled(counts, log.sender_at, n))
        top = words.top_of_rows(weights, vocabulary, keywords)
    named, shared = _named_together(log, [] if documents is None else documents)
    pairs, pair = distinct_pairs(np.concatenate([log.ends, named]), n, directed=False)
    mail = np.bincount(pair[: log.num_deliveries], minlength=len(pairs))
    pages = np.bincount(pair[log.num_deliveries :], shared, len(pairs)).astype(np.int64)
    node_data = {
        "name": object_array([names[0] if names else "" for names in log.names]),
        "names": log.names,
        "keywords": top,
        "sent": np.bincount(log.sender_at, minlength=n),
        "received": np.bincount(log.recipient_at, minlength=n),
    }
    columns = {WEIGHT: (mail + pages).astype(np.float64), "deliveries": mail, "documents": pages}
    return pair_graph(log.people, pairs, columns, node_data=node_data)


def _named_together(log: MessageLog, documents: Any) -> tuple[Array, Array]:
    documents = words.as_list("documents", documents)
    if not documents:
        return np.empty((0, 2), np.int64), np.empty(0)
    bearers: dict[str, set[int]] = {}
    for at, (label, names) in enumerate(zip(log.people.tolist(), log.names, strict=True)):
        turned = [" ".join(name.split(",")[::-1]) for name in names if name.count(",") == 1]
        for name in (*names, *turned, *[label] * isinstance(label, str)):
            bearers.setdefault(name_key(name), set()).add(at)
    finder = NameFinder({key: min(at) for key, at in bearers.items() if key and len(at) == 1})
    people: list[list[int]] = [[] for _ in documents]
    for person, document in zip(*finder.search(documents), strict=True):
        people[document].append(int(person))
    g = name_network(people, measure="count")
    return g.labels[g.edges], g.edge_data[COUNT]
