"""Scoring a mailbox by its reader's trust in each sender, after Golbeck's TrustMail."""

import os
from typing import Any

import numpy as np

from tiekit.base.result import TableResult
from tiekit.base.types import Array, Floats, Label, Nodes, Progress, Weight
from tiekit.extract import MessageLog, read_mailbox
from tiekit.graph import Graph, gate
from tiekit.trust.tidal_trust import tidal_pairs


class MailTrust(TableResult):
    """One row a message, in the order of the log.

    Attributes
    ----------
    time, sender, subject : numpy.ndarray
    trust : numpy.ndarray
        The reader's rating of the sender, given or inferred. NaN for the reader's own messages, and
        for senders who are not in the graph or cannot be reached.
    depth : numpy.ndarray
        The hops from reader to sender; -1 where `trust` is NaN.
    """

    time: Array
    sender: Array
    subject: Array
    trust: Floats
    depth: Nodes


def score_mail(
    g: Graph,
    mail: MessageLog | str | os.PathLike[str],
    reader: Label,
    *,
    weight: Weight = ...,
    max_depth: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> MailTrust:
    r"""Give each message the TidalTrust of its sender, as its reader sees it.

    The sender is whoever the message says it is from, which can be forged.

    Parameters
    ----------
    g : Graph
        The ratings. Senders are matched to its labels, and letter case is ignored where that is
        not ambiguous. If the labels are not addresses, read the mail with ``aliases=``.
    mail : MessageLog or path
        A log from :mod:`tiekit.extract`, or an mbox file or Maildir.
    reader : label
    weight, max_depth, threads, progress
        As for :func:`tidal`.

    Returns
    -------
    MailTrust

    Examples
    --------
    >>> edges = [("me@example.org", "bo@example.org"), ("bo@example.org", "cy@example.org")]
    >>> g = tk.Graph.from_edges(edges, weight=[9, 7], directed=True)
    >>> with open("inbox.mbox", "w") as file:
    ...     print("From cy Mon Jan  1 09:00:00 2024", "From: cy@example.org", "To: me@example.org",
    ...           "Date: 1 Jan 2024 09:00 +0000", "", "Lunch?", sep="\n", file=file)
    >>> tk.trust.score_mail(g, "inbox.mbox", "me@example.org").trust.tolist()
    [7.0]
    """
    gate.rows_of(g)
    log = mail if isinstance(mail, MessageLog) else read_mailbox(mail)
    senders, sender_of = np.unique(log.sender_at, return_inverse=True)
    source, *people = _as_labelled(g, [reader, *log.people[senders].tolist()])
    gate.position(g, source)
    # A stranger is scored as the reader is: not at all.
    pairs = [(source, person if person in g else source) for person in people]
    found = tidal_pairs(
        g, pairs, weight=weight, max_depth=max_depth, threads=threads, progress=progress
    )
    return MailTrust(
        log.times, log.senders, log.subjects, found.rating[sender_of], found.depth[sender_of]
    )


def _as_labelled(g: Graph, people: list[Any]) -> list[Any]:
    """Return each person as the graph spells them, if it has them under exactly one spelling."""
    spellings: dict[str, list[str]] = {}
    for label in g.labels.tolist():
        if isinstance(label, str):
            spellings.setdefault(label.lower(), []).append(label)
    matches = (spellings.get(p.lower(), []) if isinstance(p, str) else [] for p in people)
    return [found[0] if len(found) == 1 else p for p, found in zip(people, matches, strict=True)]
