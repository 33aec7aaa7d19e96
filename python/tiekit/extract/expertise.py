"""Who knows about a subject."""

from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.algebra import sparse_matrix
from tiekit.base.result import TableResult
from tiekit.base.types import Array, Floats
from tiekit.extract import words
from tiekit.extract.mentions import mention_counts
from tiekit.extract.topics import AuthorTopics
from tiekit.graph import Graph, gate
from tiekit.graph.labels import label_array, object_array
from tiekit.graph.ranking import largest
from tiekit.graph.rows import WEIGHT, Rows

DOCUMENTS_READ = 100
DAMPING = 0.5


class Experts(TableResult):
    """People by falling score. The scores sum to 1, and people who score 0 are left out.

    `evidence` holds for each a tuple of the documents (by position) or topics that gave the most.
    """

    labels: Array
    scores: Floats
    evidence: Array

    def __len__(self) -> int:
        return len(self.labels)


def experts(
    documents: Any,
    query: Any,
    *,
    people: Any = None,
    names: Any = None,
    method: str = "documents",
    smoothing: float = 0.5,
    graph: Graph | None = None,
    evidence: int = 3,
    stop_words: words.StopWords = None,
) -> Experts:
    """Rank people by what their documents say about a query.

    Parameters
    ----------
    documents : list
        Texts or lists of tokens.
    query : str or list of tokens
        Words that no document has are dropped; if none is left, the result is empty.
    people : list, optional
        Each document's author, or its list of people.
    names : list or dict, optional
        In place of `people`: names to look for in the texts, as for :func:`name_network`.
    method : {"documents", "mentions"}
        Share out each document's likelihood of the query among its people [1]_; or count a person's
        documents among the 100 nearest the query by tf-idf.
    smoothing : float
        The share of a word's likelihood that comes from the whole collection.
    graph : Graph, optional
        Spread the scores by personalised PageRank with damping 0.5. Arcs point at the person
        endorsed, and weights are used.
    evidence : int
        How many documents to list for each person.
    stop_words : "english" or list of str, optional

    Returns
    -------
    Experts

    References
    ----------
    .. [1] K. Balog, L. Azzopardi and M. de Rijke, "Formal models for expert finding in enterprise
       corpora", SIGIR 2006.

    Examples
    --------
    >>> papers = ["graph mining graph", "graph theory", "text mining"]
    >>> tk.extract.experts(papers, "graph", people=["X", ["X", "Y"], "Z"])
    labels    scores  evidence
    X       0.635922  (0, 1)
    Y        0.18932  (1,)
    Z       0.174757  (2,)
    """
    checks.choice("method", method, ("documents", "mentions"))
    smoothing = checks.real("smoothing", smoothing, 0, 1, strict=True)
    documents = words.as_list("documents", documents)
    if (people is None) == (names is None):
        raise ValueError("give either people=, one entry a document, or names= to look for")
    if names is None:
        listed = words.credits_of("people", people, len(documents))
        labels, ones = listed.labels, np.ones(len(listed.people))
        named = sparse_matrix(ones, listed.people, listed.documents, (len(labels), len(documents)))
    else:
        labels, named = mention_counts(documents, names)
    counts, vocabulary = words.count_terms(documents, stop_words)
    asked = words.known_terms(query, words.term_positions(vocabulary))
    sharing = words.document_frequency(named)
    worth = np.zeros(len(documents))
    if len(asked) and method == "mentions":
        wanted = np.bincount(asked, minlength=len(vocabulary)) * words.inverse_frequency(counts)
        nearness = words.tf_idf(counts) @ wanted
        best = largest(nearness, DOCUMENTS_READ)
        # A nudge far below one document lets the evidence list the nearest first.
        worth[best] = (nearness[best] > 0) * (1 - 1e-15 * np.arange(len(best)))
    elif len(asked) and sharing.any():
        logs = _log_likelihoods(counts, asked, smoothing)[sharing > 0]
        worth[sharing > 0] = np.exp(logs - logs.max()) / sharing[sharing > 0]
    named.data = worth[named.indices]
    named.eliminate_zeros()
    scores = np.diff(named.indptr) if method == "mentions" else named.sum(axis=1)
    return _ranked(labels, scores, named, evidence, graph)


def topic_experts(
    model: AuthorTopics,
    query: Any = None,
    *,
    topic: int | None = None,
    graph: Graph | None = None,
    evidence: int = 3,
) -> Experts:
    """Rank the authors of a topic model for a query, or for one of its topics.

    For a topic, an author scores their share of its tokens. For a query, they score their number of
    tokens times the chance that they would write the query.

    Parameters
    ----------
    model : AuthorTopics
    query : str or list of tokens, optional
    topic : int, optional
    graph, evidence
        As for :func:`experts`; the evidence is topics.

    Examples
    --------
    >>> papers = ["gene cell gene", "star moon star"] * 9
    >>> model = tk.extract.author_topics(papers, ["Ana", "Bo"] * 9, 2, alpha=0.1, seed=0)
    >>> tk.extract.topic_experts(model, "moon").labels.tolist()
    ['Bo', 'Ana']
    """
    import scipy.sparse

    if not isinstance(model, AuthorTopics):
        raise TypeError(
            f"expected the result of tk.extract.author_topics, not {type(model).__qualname__}"
        )
    if (query is None) == (topic is None):
        raise ValueError("give either a query or topic=")
    scores: Array
    parts = np.zeros(model.theta.shape)
    if topic is not None:
        at = checks.integer("topic", topic, 0, len(model.phi) - 1)
        scores = parts[:, at] = model.counts[:, at]
    elif len(asked := words.known_terms(query, words.term_positions(model.vocabulary))):
        logs = np.log(model.theta @ model.phi[:, asked]).sum(axis=1)
        tokens = model.counts.sum(axis=1)
        scores = tokens * np.exp(np.minimum(logs - logs[tokens > 0].max(), 0))
        parts = model.theta * model.phi[:, asked].sum(axis=1)
    else:
        scores = parts[:, 0]
    return _ranked(model.authors, scores, scipy.sparse.csr_array(parts), evidence, graph)


def _log_likelihoods(counts: Any, asked: Array, smoothing: float) -> Floats:
    """Return each document's log likelihood of the query, less that of an empty document."""
    terms, repeats = np.unique(asked, return_counts=True)
    hits = counts[:, terms].tocoo()
    background = smoothing * hits.sum(axis=0) / counts.sum()
    own = (1 - smoothing) * hits.data / counts.sum(axis=1)[hits.row]
    gains = repeats[hits.col] * np.log1p(own / background[hits.col])
    return np.bincount(hits.row, gains, counts.shape[0]).astype(np.float64)


def _ranked(
    labels: Array, scores: Array, parts: Any, evidence: int, graph: Graph | None
) -> Experts:
    reasons = words.top_of_rows(
        parts, np.arange(parts.shape[1]), checks.integer("evidence", evidence)
    )
    if graph is not None and scores.any():
        by_label = dict(zip(labels.tolist(), reasons, strict=True))
        labels, scores = _spread(graph, dict(zip(labels.tolist(), scores.tolist(), strict=True)))
        reasons = object_array([by_label.get(label, ()) for label in labels.tolist()])
    order = largest(scores, int(np.count_nonzero(scores)))
    return Experts(labels[order], scores[order] / scores[order].sum(), reasons[order])


def _spread(g: Graph, scores: dict[Any, float]) -> tuple[Array, Floats]:
    from tiekit.centrality import pagerank

    weight = gate.chosen_weight(g, ...)
    outside = [label for label in scores if label not in g]
    if len(outside) == len(scores):
        raise KeyError(f"none of the people, such as {outside[0]!r}, is a node of the graph")
    labels = label_array([*g.labels.tolist(), *outside])
    columns = {} if weight is None else {WEIGHT: gate.edge_values(g, weight, gate.STRENGTH)}
    whole = Graph(labels=labels, rows=Rows(len(labels), g.edges, columns, directed=g.directed))
    return labels, pagerank(whole, damping=DAMPING, personalization=scores)
