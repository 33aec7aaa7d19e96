"""Who knows most, from questions and their answers."""

from typing import Any, Literal

import numpy as np

from tiekit.base import checks
from tiekit.base.types import Labels
from tiekit.centrality.link_analysis import hits, pagerank
from tiekit.centrality.records import (
    among,
    coded,
    one_a_row,
    ranked,
    row_numbers,
    three_columns,
    weighted_arcs,
)
from tiekit.graph import Ranking
from tiekit.graph.arrays import distinct
from tiekit.graph.labels import is_missing, number_ids


def experts(
    rows: Any,
    method: Literal["pagerank", "answers", "in_degree", "hits", "z_score"] = "pagerank",
    *,
    topics: Any = None,
    topic: Labels = None,
    quality: Any = None,
    threads: int | None = None,
) -> Ranking:
    """Rank the users of a question-and-answer site by expertise [1]_.

    Each answer is an arc from the asker to the answerer. Answers to oneself are dropped.

    Parameters
    ----------
    rows : rows of (question, asker, answerer)
        One an answer, as a list, an array or a data frame. A missing answerer marks a question that
        has no answer.
    method : {"pagerank", "answers", "in_degree", "hits", "z_score"}
        ExpertiseRank; the answers given; the askers helped; authority by :func:`hits`; or
        (a - q) / sqrt(a + q) for a answers and q questions.
    topics, topic : optional
        Each row's topic, and the one or several to keep.
    quality : list of numbers, optional
        What each answer weighs. One of 0 or less earns nothing.
    threads
        See :mod:`tiekit`.

    References
    ----------
    .. [1] J. Zhang, M. S. Ackerman and L. Adamic, "Expertise networks in online communities:
       structure and algorithms", WWW 2007.

    Examples
    --------
    >>> tk.experts([(1, "Ana", "Bo"), (1, "Ana", "Cy"), (2, "Bo", "Cy")]).labels.tolist()
    ['Cy', 'Bo', 'Ana']
    """
    checks.choice("method", method, ("pagerank", "answers", "in_degree", "hits", "z_score"))
    table = three_columns(rows, "question, asker, answerer")
    unanswered = np.fromiter(map(is_missing, table[:, 2]), bool, len(table))
    table[unanswered, 2] = table[unanswered, 1]
    worth = np.ones(len(table))
    if quality is not None:
        given = np.where(unanswered, 0, one_a_row("quality", quality, len(table)))
        worth = row_numbers("quality", given, len(table)).clip(min=0)
    if topic is not None:
        if topics is None:
            raise ValueError("topic needs topics: each row's topic")
        names, codes = number_ids(one_a_row("topics", topics, len(table)))
        keep = among("topics", topic, names)[codes]
        table, worth = table[keep], worth[keep]
    users, ends = coded("askers", table[:, 1:])
    counts = (ends[:, 0] != ends[:, 1]) & (worth > 0)
    g = weighted_arcs(ends[counts, 0], ends[counts, 1], worth[counts], len(users))
    if method == "pagerank":
        return ranked(users, pagerank(g, threads=threads))
    if method == "hits":
        return ranked(users, hits(g, threads=threads).authorities)
    if method == "in_degree":
        return ranked(users, np.bincount(g.edges[:, 1], minlength=len(users)))
    answers = np.bincount(ends[counts, 1], worth[counts], len(users))
    if method == "answers":
        return ranked(users, answers)
    question = coded("questions", table[:, 0])[1].astype(np.int64)
    askers = distinct(question * len(users) + ends[:, 0]) % max(len(users), 1)
    asked = np.bincount(askers, minlength=len(users))
    posts = answers + asked
    return ranked(users, (answers - asked) / np.sqrt(np.where(posts > 0, posts, 1)))
