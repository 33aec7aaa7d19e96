"""Finding an expert by referrals, and learning from the answer."""

import dataclasses
import math
from typing import Any

import numpy as np

from tiekit._core import search as kernels
from tiekit.base import checks
from tiekit.base.result import Result, brief
from tiekit.base.run import Run
from tiekit.base.trials import mean_and_stderr
from tiekit.base.types import Array, Floats, Ints, Labels, Mask, PerNode, Progress
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.search.walks import chosen_pairs, node_rows, pieces
from tiekit.spread.influence import number_or_per_node

LEARNING_RATE = 0.1


class Referrals(Result):
    """How searches for experts fared.

    Attributes
    ----------
    success_rate, success_stderr : float
        The share that found an expert, and its standard error.
    mean_asked, asked_stderr, mean_hops, hops_stderr : float
        The people asked in a search, and the length of an answer's chain.
    askers, asked, success : numpy.ndarray
        One value a search.
    experts, search, hops : numpy.ndarray
        One value an answer: who gave it, to which search, and how far from the asker.
    chains : list
        For each answer, the labels from the asker to the expert.
    """

    success_rate: float
    success_stderr: float
    mean_asked: float
    asked_stderr: float
    mean_hops: float
    hops_stderr: float
    askers: Array = dataclasses.field(repr=False)
    asked: Ints = dataclasses.field(repr=False)
    success: Mask = dataclasses.field(repr=False)
    experts: Array
    search: Ints = dataclasses.field(repr=False)
    hops: Ints = dataclasses.field(repr=False)
    chains: list[Array] = dataclasses.field(repr=False)


class Estimates(Result):
    """What is believed of each node, as :func:`referral` takes it.

    Attributes
    ----------
    estimates, sociability : numpy.ndarray
    """

    estimates: Floats
    sociability: Floats


def referral(
    g: Graph,
    expertise: PerNode,
    query: Any,
    askers: Labels = None,
    *,
    estimates: PerNode = None,
    sociability: float | PerNode = 0.5,
    sociability_weight: float = 0.3,
    least_match: float = 0.5,
    fan_out: int = 3,
    max_depth: int = 6,
    answers: int = 1,
    trials: int = 1000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Referrals:
    """Search for experts by asking around, after Yu and Singh [1]_.

    Someone who is asked answers, or else refers their most relevant neighbours. A referral passes
    on the referrer's weight times that relevance, and the heaviest person is asked next.

    Parameters
    ----------
    g : Graph
        An arc leads to someone who can be referred.
    expertise : list of node columns, or one row a node
        From 0 to 1 on each of d topics. Its match to a query Q is ``Q . E / (sqrt(d) * |Q|)``.
    query : array
        A weight for each topic, none negative; or one such row for each search.
    askers : label or list of labels, optional
        One search each. By default uniform nodes: one for each row of `query`, or else `trials`.
    estimates : optional
        The expertise that referrers believe in; by default the true one.
    sociability : float or per-node values
        How good each node's referrals are thought to be, from 0 to 1.
    sociability_weight : float
        Its share in a neighbour's relevance. The rest is the match.
    least_match : float
        The match at which someone can answer.
    fan_out, max_depth, answers : int
        The referrals that each person makes, the longest chain, and the answers wanted.
    trials : int
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Referrals

    References
    ----------
    .. [1] Yu and Singh, 2003.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)], directed=True)
    >>> found = tk.search.referral(g, [[0, 0], [0, 0], [0, 0], [0.8, 0.6]], [1, 0], askers=0)
    >>> found.chains[0].tolist(), found.asked.tolist()
    ([0, 1, 2, 3], [3])
    """
    csr = gate.as_csr(g)
    run, bits = Run(threads, progress, "referrals"), checks.seed_bits(seed)
    known = node_rows(g, expertise, "expertise", 0, 1)
    believed = known if estimates is None else node_rows(g, estimates, "estimates", 0, 1)
    topics = known.shape[1]
    if believed.shape != known.shape:
        raise ValueError(f"estimates must cover the same {topics} topics as expertise")
    queries = _queries(query, topics)
    if askers is None:
        at = chosen_pairs(g, None, len(queries) if len(queries) > 1 else trials, bits, run)[:, 0]
    else:
        at = gate.positions(g, askers)
        at = at.repeat(len(queries)) if len(at) == 1 else at
    if len(queries) not in (1, len(at)):
        raise ValueError(f"query needs one row, or one for each of {len(at):,} askers")
    counts = {"fan_out": fan_out, "max_depth": max_depth, "answers": answers}
    rules = kernels.Referrals(
        checks.real("sociability_weight", sociability_weight, 0, 1),
        checks.real("least_match", least_match, 0, 1),
        *(min(checks.integer(name, count, 1), g.num_nodes) for name, count in counts.items()),
    )
    social = number_or_per_node(g, sociability, "sociability", 0, 1)
    queries = queries / queries.max(axis=1, keepdims=True)
    queries /= math.sqrt(topics) * np.linalg.norm(queries, axis=1, keepdims=True)
    asked, search, hops, chains = kernels.referral_search(
        csr, rules, topics, known, believed, social, queries, at, run
    )
    success = np.bincount(search, minlength=len(at)) > 0
    return Referrals(
        *mean_and_stderr(success),
        *mean_and_stderr(asked),
        *mean_and_stderr(hops),
        g.labels[at],
        asked,
        success,
        g.labels[chains[np.cumsum(hops + 1) - 1]],
        search,
        hops,
        pieces(g.labels[chains], hops + 1),
    )


def referral_feedback(
    g: Graph,
    estimates: PerNode,
    query: Any,
    chain: Labels,
    rating: float,
    *,
    sociability: float | PerNode = 0.5,
) -> Estimates:
    """Return an asker's beliefs after rating an answer.

    The expert's estimate moves by a tenth of the rating times the query. The last referrer's
    sociability moves by the rating, as a share of the way to 1 or to 0; each earlier one's by half
    as much as the next.

    Parameters
    ----------
    g, estimates, query, sociability
        As for :func:`referral`, with one query.
    chain : list of labels
        From the asker to the expert.
    rating : float
        From -1 to 1.

    Returns
    -------
    Estimates

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)], directed=True)
    >>> tk.search.referral_feedback(g, np.zeros(4), [1], [0, 1, 2, 3], 1).sociability.tolist()
    [0.5, 0.75, 1.0, 0.5]
    """
    believed = node_rows(g, estimates, "estimates", 0, 1).copy()
    social = number_or_per_node(g, sociability, "sociability", 0, 1).copy()
    rating = checks.real("rating", rating, -1, 1)
    queries, at = _queries(query, believed.shape[1]), gate.positions(g, chain)
    if len(queries) > 1 or len(at) == 0:
        raise ValueError("feedback needs one query, and a chain that ends with its expert")
    believed[at[-1]] = np.clip(believed[at[-1]] + LEARNING_RATE * rating * queries[0], 0, 1)
    referrers = at[1:-1][::-1]
    room = 1 - social[referrers] if rating >= 0 else social[referrers]
    social[referrers] += rating * 0.5 ** np.arange(len(referrers)) * room
    return Estimates(believed, social)


def _queries(query: Any, topics: int) -> Floats:
    rows = np.atleast_2d(numbers("query", query))
    if rows.shape[1:] != (topics,) or not len(rows):
        raise ValueError(f"query needs a weight for each of {topics} topics, not {brief(query)}")
    if not (0 <= rows.min() <= rows.max() < math.inf and rows.any(axis=1).all()):
        raise ValueError("the weights of a query must be finite, none negative and not all 0")
    return rows
