"""Rankings from records other than edges: page blocks, tags, and questions with answers."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from tiekit.base import checks
from tiekit.base.result import Result, brief
from tiekit.base.types import Array, Floats, Labels, Mask, Nodes, Progress, Weight
from tiekit.centrality.link_analysis import hits, pagerank
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.labels import LabelIndex, as_column, is_missing, number_ids, object_array
from tiekit.graph.ranking import largest


class BlockScores(Result):
    """Block-level HITS. Each set of scores sums to 1.

    Attributes
    ----------
    hubs : numpy.ndarray
        One score a block, in the order given.
    authorities : Ranking
        The pages.
    """

    hubs: Floats
    authorities: Ranking


class FolkRanks(Result):
    """The users, tags and pages of a folksonomy, each as a Ranking."""

    users: Ranking
    tags: Ranking
    pages: Ranking


def block_pagerank(
    pages: Sequence[Any],
    links: Sequence[Sequence[Any]],
    importance: Any = None,
    *,
    damping: float = 0.85,
    threads: int | None = None,
) -> Ranking:
    """Rank pages by a walk that picks a block of a page by importance, then one of its links [1]_.

    Parameters
    ----------
    pages : list
        The page that each block is on.
    links : list of lists
        The pages that each block links to.
    importance : list of numbers, optional
        One a block, relative to the others on its page. By default equal.
    damping, threads
        As for :func:`pagerank`.

    References
    ----------
    .. [1] D. Cai, X. He, J.-R. Wen and W.-Y. Ma, "Block-level link analysis", SIGIR 2004.

    Examples
    --------
    >>> tk.block_pagerank([0, 0, 1, 2], [[1], [2], [0, 2], [0]], [0.8, 0.2, 1, 1])
    label     value
        0  0.410823
        1   0.32936
        2  0.259818
    """
    labels, page_of, block, target, share = _block_links(pages, links)
    if importance is not None:
        values = _row_numbers("importance", importance, len(page_of))
        if (values < 0).any():
            raise ValueError(f"block {values.argmin()} has a negative importance")
        share = share * values[block]
    g = _arcs(page_of[block], target, share, len(labels))
    return _ranked(labels, pagerank(g, damping=damping, threads=threads))


def block_hits(
    pages: Sequence[Any], links: Sequence[Sequence[Any]], *, threads: int | None = None
) -> BlockScores:
    """Return :func:`hits` with blocks as the hubs and pages as the authorities.

    Parameters
    ----------
    pages, links, threads
        As for :func:`block_pagerank`. Each of a block's s links weighs 1 / s.

    Examples
    --------
    >>> tk.block_hits(["a", "a", "b"], [["b"], ["c"], ["c"]]).authorities.labels[0]
    'c'
    """
    labels, page_of, block, target, share = _block_links(pages, links)
    n = len(labels)
    hubs, authorities = hits(_arcs(n + block, target, share, n + len(page_of)), threads=threads)
    hubs, authorities = hubs[n:], authorities[:n]
    return BlockScores(hubs / hubs.sum(), _ranked(labels, authorities / authorities.sum()))


def _block_links(
    pages: Sequence[Any], links: Sequence[Sequence[Any]]
) -> tuple[Array, Nodes, Array, Array, Floats]:
    """Return the labels, each block's page, and the block, target and share of each link."""
    if len(pages) != len(links) or any(isinstance(row, str) for row in links):
        raise ValueError(f"links needs one list of pages for each of {len(pages):,} blocks")
    distinct = [dict.fromkeys(row) for row in links]
    sizes = np.array([len(row) for row in distinct], dtype=np.int64)
    labels, codes = _coded("pages", object_array([*pages, *(p for row in distinct for p in row)]))
    block = np.repeat(np.arange(len(pages)), sizes)
    return labels, codes[: len(pages)], block, codes[len(pages) :], 1 / sizes[block]


def tag_pagerank(
    g: Graph,
    triples: Any,
    *,
    tags: Labels = None,
    users: Labels = None,
    damping: float = 0.85,
    weight: Weight = ...,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return PageRank whose jumps land on a page in proportion to the users who tagged it.

    Our definition, after topic-sensitive PageRank (Haveliwala 2002).

    Parameters
    ----------
    g : Graph
        The links between pages.
    triples : rows of (user, tag, page)
        A list, an array or a data frame.
    tags, users : one or a list, optional
        Count only these tags, and only this community of users.
    damping, weight, threads, progress
        As for :func:`pagerank`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("p", "q"), ("q", "r")], directed=True)
    >>> tagged = [("Ana", "jazz", "q"), ("Bo", "rock", "p")]
    >>> tk.tag_pagerank(g, tagged, tags="jazz").round(2).tolist()
    [0.0, 0.54, 0.46]
    """
    gate.rows_of(g)
    (user_names, user), (tag_names, tag), (page_names, page) = _folksonomy(triples)
    keep = _among("users", users, user_names)[user] & _among("tags", tags, tag_names)[tag]
    if not keep.any():
        raise ValueError("no triple has one of these users and one of these tags")
    pairs = np.unique(page[keep].astype(np.int64) * len(user_names) + user[keep])
    tagged = gate.positions(g, page_names[pairs // len(user_names)])
    return pagerank(
        g,
        personalization=np.bincount(tagged, minlength=g.num_nodes),
        damping=damping,
        weight=weight,
        threads=threads,
        progress=progress,
    )


def folkrank(
    triples: Any,
    *,
    users: Labels = (),
    tags: Labels = (),
    pages: Labels = (),
    damping: float = 0.85,
    threads: int | None = None,
) -> FolkRanks:
    """Rank users, tags and pages by how much a query raises their PageRank.

    Each triple adds 1 to the three edges among its user, tag and page. Half the jumps land on the
    query, and plain PageRank is subtracted. Our definition, after Hotho et al. (2006).

    Parameters
    ----------
    triples : rows of (user, tag, page)
    users, tags, pages : one or a list
        The query; at least one is needed.
    damping, threads
        As for :func:`pagerank`.

    Examples
    --------
    >>> tagged = [("Ana", "jazz", "p"), ("Bo", "rock", "q"), ("Bo", "rock", "p")]
    >>> tk.folkrank(tagged, tags="jazz").users.labels.tolist()
    ['Ana', 'Bo']
    """
    kinds = _folksonomy(triples)
    wanted = {"users": users, "tags": tags, "pages": pages}
    masks = [_among(*item, names) for item, (names, _) in zip(wanted.items(), kinds, strict=True)]
    query = np.concatenate(masks)
    if not query.any():
        raise ValueError("the query is empty: give users, tags or pages")
    starts = np.cumsum([0, *map(len, masks[:2])])
    nodes = np.stack([codes for _, codes in kinds], axis=1) + starts
    g = Graph.from_edges(nodes[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), num_nodes=len(query))
    biased, plain = (
        pagerank(g, personalization=jumps, weight="count", damping=damping, threads=threads)
        for jumps in (query / query.sum() + 1 / len(query), None)
    )
    parts = np.split(biased - plain, starts[1:])
    return FolkRanks(*(_ranked(names, part) for (names, _), part in zip(kinds, parts, strict=True)))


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
    table = _three_columns(rows, "question, asker, answerer")
    unanswered = np.fromiter(map(is_missing, table[:, 2]), bool, len(table))
    table[unanswered, 2] = table[unanswered, 1]
    worth = np.ones(len(table))
    if quality is not None:
        given = np.where(unanswered, 0, _one_a_row("quality", quality, len(table)))
        worth = _row_numbers("quality", given, len(table)).clip(min=0)
    if topic is not None:
        if topics is None:
            raise ValueError("topic needs topics: each row's topic")
        names, codes = number_ids(_one_a_row("topics", topics, len(table)))
        keep = _among("topics", topic, names)[codes]
        table, worth = table[keep], worth[keep]
    users, ends = _coded("askers", table[:, 1:])
    counts = (ends[:, 0] != ends[:, 1]) & (worth > 0)
    g = _arcs(ends[counts, 0], ends[counts, 1], worth[counts], len(users))
    if method == "pagerank":
        return _ranked(users, pagerank(g, threads=threads))
    if method == "hits":
        return _ranked(users, hits(g, threads=threads).authorities)
    if method == "in_degree":
        return _ranked(users, np.bincount(g.edges[:, 1], minlength=len(users)))
    answers = np.bincount(ends[counts, 1], worth[counts], len(users))
    if method == "answers":
        return _ranked(users, answers)
    question = _coded("questions", table[:, 0])[1].astype(np.int64)
    askers = np.unique(question * len(users) + ends[:, 0]) % max(len(users), 1)
    asked = np.bincount(askers, minlength=len(users))
    posts = answers + asked
    return _ranked(users, (answers - asked) / np.sqrt(np.where(posts > 0, posts, 1)))


def _arcs(sources: Array, targets: Array, weight: Floats, num_nodes: int) -> Graph:
    ends = np.stack([sources, targets], axis=1)
    return Graph.from_edges(ends, directed=True, weight=weight, num_nodes=num_nodes)


def _ranked(labels: Array, scores: Array) -> Ranking:
    order = largest(scores, len(scores))
    return Ranking(labels[order], scores[order])


def _three_columns(rows: Any, names: str) -> Array:
    table = np.array(rows if hasattr(rows, "__array__") else list(rows), dtype=object)
    if len(table) and table.shape[1:] != (3,):
        raise ValueError(f"each row must hold three values: {names}")
    return table.reshape(-1, 3)


def _folksonomy(triples: Any) -> list[tuple[Array, Nodes]]:
    table = _three_columns(triples, "user, tag, page")
    return [_coded(name, table[:, i]) for i, name in enumerate(("users", "tags", "pages"))]


def _coded(name: str, ids: Array) -> tuple[Array, Nodes]:
    labels, codes = number_ids(ids)
    if labels.dtype == object and any(map(is_missing, labels)):
        raise ValueError(f"one of the {name} is missing")
    return labels, codes


def _among(kind: str, wanted: Labels, names: Array) -> Mask:
    """Return which names are wanted; all for ``None``."""
    mask = np.full(len(names), wanted is None)
    if wanted is not None:
        index = LabelIndex(names)
        for name in [wanted] if index.is_single(wanted) else wanted:
            if (at := index.find(name)) < 0:
                raise KeyError(f"{brief(name)} is not among the {kind}: {brief(names)}")
            mask[at] = True
    return mask


def _one_a_row(name: str, values: Any, count: int) -> Array:
    column = as_column(values)
    if column.shape != (count,):
        raise ValueError(f"{name} needs one value for each of {count:,} rows")
    return column


def _row_numbers(name: str, values: Any, count: int) -> Floats:
    column = numbers(name, _one_a_row(name, values, count))
    if not np.isfinite(column).all():
        at = np.isfinite(column).argmin()
        raise ValueError(f"row {at} has {name} {column[at]}; it must be finite")
    return column
