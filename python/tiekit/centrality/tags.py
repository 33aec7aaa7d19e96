"""Rankings from who gave which tag to which page."""

from typing import Any

import numpy as np

from tiekit.base.result import Result
from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Floats, Labels, Nodes, Progress, Weight
from tiekit.centrality.link_analysis import pagerank
from tiekit.centrality.records import (
    among,
    coded,
    ranked,
    three_columns,
)
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.arrays import distinct


class FolkRanks(Result):
    """The users, tags and pages of a folksonomy, each as a Ranking."""

    users: Ranking
    tags: Ranking
    pages: Ranking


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
    keep = among("users", users, user_names)[user] & among("tags", tags, tag_names)[tag]
    if not keep.any():
        raise ValueError("no triple has one of these users and one of these tags")
    pairs = distinct(page[keep].astype(np.int64) * len(user_names) + user[keep])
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
    masks = [among(*item, names) for item, (names, _) in zip(wanted.items(), kinds, strict=True)]
    query = np.concatenate(masks)
    if not query.any():
        raise ValueError("the query is empty: give users, tags or pages")
    starts = np.cumsum([0, *map(len, masks[:2])])
    nodes = np.stack([codes for _, codes in kinds], axis=1) + starts
    sides = interruptible(lambda: nodes.take([0, 1, 1, 2, 2, 0], axis=1), nodes.size)
    g = Graph.from_edges(sides.reshape(-1, 2), num_nodes=len(query))
    biased, plain = (
        pagerank(g, personalization=jumps, weight="count", damping=damping, threads=threads)
        for jumps in (query / query.sum() + 1 / len(query), None)
    )
    parts = np.split(biased - plain, starts[1:])
    return FolkRanks(*(ranked(names, part) for (names, _), part in zip(kinds, parts, strict=True)))


def _folksonomy(triples: Any) -> list[tuple[Array, Nodes]]:
    table = three_columns(triples, "user, tag, page")
    return [coded(name, table[:, i]) for i, name in enumerate(("users", "tags", "pages"))]
