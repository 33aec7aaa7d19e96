"""The network of people who write alike."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tiekit._core import extract as kernels
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Nodes, Progress
from tiekit.extract import records, words
from tiekit.extract.pairs import (
    BYTES_PER_PAIR,
    joined_choices,
    matrix_holdings,
    pair_graph,
    pair_rule,
    row_blocks,
)
from tiekit.graph import Graph
from tiekit.graph.labels import is_missing, label_array, number_ids, object_array
from tiekit.graph.rows import WEIGHT

# Cosines closer than this differ by rounding alone.
ROUNDING = 1e-12
_FEWER = "raise threshold= or give k="


def text_network(
    texts: Any,
    *,
    actors: Any = None,
    actor: str | int | None = None,
    text: str | int | None = None,
    k: int | None = None,
    threshold: float | None = None,
    mutual: bool = False,
    stop_words: words.StopWords = None,
    min_df: int = 1,
    max_df: int | float = 1.0,
    idf: str = "smooth",
    sublinear: bool = False,
    lsi: int | None = None,
    shared_terms: int = 0,
    threads: int | None = None,
    progress: Progress = None,
    **reading: Any,
) -> Graph:
    """Link actors by the cosine of their pooled texts' tf-idf weights.

    The weights are those of scikit-learn's ``TfidfVectorizer``. Each actor's row goes through an
    inverted index, in O(sum over terms of users squared) time and O(terms + edges) memory.

    Parameters
    ----------
    texts : dict, list, matrix, data frame or path
        Texts or token lists: by actor in a dict, as (actor, text) rows, in a plain list, or in a
        table. Or an actor-by-term matrix or frame of counts.
    actors : list, optional
        The actor of each item of a plain list or row of a matrix; by default its position.
    actor, text : str or int, optional
        The columns of a table, where their names do not tell.
    k : int, optional
        Link each actor to its k most similar; 10 unless there is a threshold.
    threshold : float, optional
        The least similarity of an edge.
    mutual : bool
        Whether an edge needs the choice of both its ends.
    stop_words : "english" or list of str, optional
    min_df, max_df : int or float
        Keep terms used by at least and at most this many actors; a float is a share of them.
    idf : {"smooth", "plain"}
        ln((1 + n) / (1 + users)) + 1, or ln(n / users).
    sublinear : bool
        Whether to take 1 + ln(count) for each count.
    lsi : int, optional
        Compare in this many dimensions of latent semantic indexing, in O(n² lsi) time.
    shared_terms : int
        How many of each edge's weightiest shared terms to list in the edge column "terms".
    threads, progress
        See :mod:`tiekit`.
    **reading
        For a table: encoding, separator, decimal, dayfirst, header or part, as for
        :func:`tiekit.read`.

    Returns
    -------
    Graph
        Undirected, with every actor, weighted by similarity.

    Examples
    --------
    >>> g = tk.extract.text_network(
    ...     {"Ana": "graph mining graph", "Bo": "graph theory", "Cy": "text mining"}, shared_terms=1
    ... )
    >>> g.edge_data["weight"].round(4).tolist(), g.edge_data["terms"].tolist()
    ([0.5414, 0.2707], [('graph',), ('mining',)])
    """
    run = Run(threads, progress, "text network")
    least = 0.0 if threshold is None else checks.real("threshold", threshold, 0, 1)
    least = max(least - ROUNDING, ROUNDING)
    best = (10 if threshold is None else 0) if k is None else checks.integer("k", k, 1)
    plain = checks.choice("idf", idf, ("smooth", "plain")) == "plain"
    rank = None if lsi is None else checks.integer("lsi", lsi, 1)
    shared_terms = checks.integer("shared_terms", shared_terms)
    labels, (counts, vocabulary) = _actor_terms(
        texts, actors, {"actor": actor, "text": text}, reading, stop_words
    )
    n = len(labels)
    if sublinear and counts.nnz and counts.data.min() < 1:
        raise ValueError(f"sublinear=True needs counts of 1 or more, not {counts.data.min()}")
    fewest, most = _users("min_df", min_df, n), _users("max_df", max_df, n)
    if fewest > 1 or most < n or rank is not None:
        users = words.document_frequency(counts)
        kept = np.flatnonzero((users >= fewest) & (users <= most))
        if not len(kept) and counts.nnz:
            raise ValueError(f"no term is left between min_df={min_df} and max_df={max_df}")
        counts, vocabulary = counts[:, kept], vocabulary[kept]
    weights = words.tf_idf(counts, plain=plain, sublinear=sublinear)
    with pair_rule(least, _FEWER, min(best, n)) as rule:
        if rank is None or rank >= min(weights.shape) or not weights.nnz:
            pairs, cosines = kernels.product_pairs(matrix_holdings(weights, run), n, rule, run)
        else:
            pairs, cosines = _latent_pairs(weights, rank, rule, run)
    if best:
        pairs, cosines = joined_choices(pairs, cosines, n, mutual, Run(threads))
    columns: dict[str, Array] = {WEIGHT: np.minimum(cosines, 1)}
    if shared_terms:
        columns["terms"] = _shared_terms(weights, vocabulary, pairs, shared_terms)
    return pair_graph(labels, pairs, columns)


def _users(name: str, limit: float, n: int) -> float:
    if isinstance(limit, float | np.floating):
        return checks.real(name, limit, 0, 1) * n
    return checks.integer(name, limit)


def _actor_terms(
    texts: Any,
    actors: Any,
    columns: records.Wanted,
    reading: Mapping[str, Any],
    stop_words: words.StopWords,
) -> tuple[Array, words.Terms]:
    records.check_reading(reading)
    if hasattr(texts, "iloc") and texts.ndim == 2 and all(t.kind in "biuf" for t in texts.dtypes):
        terms = _given_counts(texts.to_numpy())._replace(vocabulary=object_array(list(texts)))
        actors = texts.index if actors is None else actors
    elif hasattr(texts, "tocsr") or (
        isinstance(texts, np.ndarray) and texts.ndim == 2 and texts.dtype.kind in "biuf"
    ):
        terms = _given_counts(texts)
    else:
        if (
            isinstance(texts, Mapping) and columns["text"] is None and "text" not in texts
        ) or _is_series(texts):
            actors = list(texts.keys()) if actors is None else actors
            texts = [document for _, document in texts.items()]
        elif records.is_table(texts) or (actors is None and _are_rows(texts := list(texts))):
            table = records.read_records(texts, columns, {}, reading)
            names, at = table.labels("actor")
            actors, texts = names[at], table.values("text")
        terms = words.count_terms(words.as_list("texts", texts), stop_words)
    size = terms.counts.shape[0]
    if actors is None:
        return np.arange(size, dtype=np.int64), terms
    owners = label_array(words.as_list("actors", actors))
    if len(owners) != size:
        raise ValueError(f"actors needs one label for each of {size:,} texts, not {len(owners):,}")
    labels, owner = number_ids(owners)
    if labels.dtype == object and any(map(is_missing, labels.tolist())):
        raise ValueError("actors has a missing label")
    if np.array_equal(owner, np.arange(size)):
        return labels, terms
    return labels, words.Terms(words.pooled(terms.counts, owner, len(labels)), terms.vocabulary)


def _is_series(texts: Any) -> bool:
    return hasattr(texts, "reindex") and texts.ndim == 1


def _are_rows(items: list[Any]) -> bool:
    """Tell (actor, text) rows from lists of two tokens."""
    if not all(isinstance(item, tuple | list | np.ndarray) and len(item) == 2 for item in items):
        return False
    return any(
        isinstance(item, tuple) or isinstance(item[1], list) or " " in str(item[1])
        for item in items
    )


def _given_counts(matrix: Any) -> words.Terms:
    import scipy.sparse

    counts = scipy.sparse.csr_array(matrix, dtype=np.float64, copy=True)
    counts.check_format()
    counts.sum_duplicates()
    counts.eliminate_zeros()
    allowed = (counts.data > 0) & (counts.data < 1e100)
    if not allowed.all():
        row = counts.indptr.searchsorted(allowed.argmin(), "right") - 1
        value = brief(counts.data[allowed.argmin()])
        raise ValueError(f"row {row:,} has the count {value}; counts are finite and not negative")
    return words.Terms(counts, np.arange(counts.shape[1]))


def _latent_pairs(
    weights: Any, rank: int, rule: kernels.PairRule, run: Run
) -> tuple[Nodes, Floats]:
    from tiekit.extract.singular import top_singular

    left, values, _ = top_singular(weights, rank, Run(run.threads))
    points = left * values
    lengths = np.linalg.norm(points, axis=1, keepdims=True)
    # What the kept dimensions leave of an actor can be rounding error alone.
    points /= np.where(lengths > 1e-8, lengths, np.inf)
    n, found, total = len(points), [], 0
    for block in row_blocks(n, n):
        cosines = points[block] @ points.T
        cosines[cosines < 1e-8] = 0
        found.append(kernels.block_pairs(cosines, block.start, n, rule, Run(run.threads)))
        total += len(found[-1][1])
        checks.fits_in_memory(total * BYTES_PER_PAIR, "the network", _FEWER)
        run.report(min(block.stop / n, 1))
    run.finish(True)
    pairs, scores = zip(*found, strict=True)
    return np.concatenate(pairs), np.concatenate(scores)


def _shared_terms(weights: Any, vocabulary: Array, pairs: Nodes, k: int) -> Array:
    found: list[Any] = []
    for block in row_blocks(len(pairs), int(np.diff(weights.indptr).max(initial=0))):
        products = weights[pairs[block, 0]] * weights[pairs[block, 1]]
        found.extend(words.top_of_rows(products, vocabulary, k))
    return object_array(found)
