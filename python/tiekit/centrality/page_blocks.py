"""Rankings of pages that are cut into blocks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tiekit.base.result import Result
from tiekit.base.types import Array, Floats, Nodes
from tiekit.centrality.link_analysis import hits, pagerank
from tiekit.centrality.records import (
    coded,
    ranked,
    row_numbers,
    weighted_arcs,
)
from tiekit.graph import Ranking
from tiekit.graph.labels import object_array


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
        values = row_numbers("importance", importance, len(page_of))
        if (values < 0).any():
            raise ValueError(f"block {values.argmin()} has a negative importance")
        share = share * values[block]
    g = weighted_arcs(page_of[block], target, share, len(labels))
    return ranked(labels, pagerank(g, damping=damping, threads=threads))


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
    hubs, authorities = hits(
        weighted_arcs(n + block, target, share, n + len(page_of)), threads=threads
    )
    hubs, authorities = hubs[n:], authorities[:n]
    return BlockScores(hubs / hubs.sum(), ranked(labels, authorities / authorities.sum()))


def _block_links(
    pages: Sequence[Any], links: Sequence[Sequence[Any]]
) -> tuple[Array, Nodes, Array, Array, Floats]:
    """Return the labels, each block's page, and the block, target and share of each link."""
    if len(pages) != len(links) or any(isinstance(row, str) for row in links):
        raise ValueError(f"links needs one list of pages for each of {len(pages):,} blocks")
    distinct = [dict.fromkeys(row) for row in links]
    sizes = np.array([len(row) for row in distinct], dtype=np.int64)
    labels, codes = coded("pages", object_array([*pages, *(p for row in distinct for p in row)]))
    block = np.repeat(np.arange(len(pages)), sizes)
    return labels, codes[: len(pages)], block, codes[len(pages) :], 1 / sizes[block]
