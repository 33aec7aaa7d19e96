"""The author-topic and author-recipient-topic models."""

from typing import Any, ClassVar

import numpy as np

from tiekit._core import extract as kernels
from tiekit.base import checks
from tiekit.base.result import Result, counted, format_table
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Array, Floats, Ints, Nodes, Progress
from tiekit.extract import gibbs, words
from tiekit.extract.log import MessageLog, checked_log
from tiekit.extract.pairs import (
    POSITIVE,
    distinct_pairs,
    joined_choices,
    pair_graph,
    pair_rule,
    row_blocks,
)
from tiekit.graph import Graph, Ranking
from tiekit.graph.labels import LabelIndex, object_array
from tiekit.graph.ranking import largest
from tiekit.graph.rows import WEIGHT


class Topics(Result):
    """What every topic model has: `phi` holds each topic's distribution over the `vocabulary`."""

    vocabulary: Array
    phi: Floats
    _COMMONEST_SHOWN: ClassVar[int] = 6

    def top_words(self, topic: int, k: int = 10) -> Ranking:
        """Return a topic's likeliest words."""
        return leading(self.vocabulary, self.phi[self._topic(topic)], k)

    def _topic(self, topic: int) -> int:
        return checks.integer("topic", topic, 0, len(self.phi) - 1)

    def __repr__(self) -> str:
        topics = range(len(self.phi))
        best = [self.top_words(topic, self._COMMONEST_SHOWN).labels for topic in topics]
        table = {
            "topic": np.array(topics),
            "words": object_array([" ".join(map(str, w)) for w in best]),
        }
        size = f"{counted(len(topics), 'topic')}, {counted(len(self.vocabulary), 'word')}"
        return f"{type(self).__name__}({size})\n{format_table(table)}"


def leading(labels: Array, values: Array, k: int) -> Ranking:
    """Return the k labels with the largest values."""
    best = largest(values, checks.integer("k", k))
    return Ranking(labels[best], values[best])


class AuthorTopics(Topics):
    """A fitted author-topic model.

    Attributes
    ----------
    vocabulary, phi : numpy.ndarray
        The words, and each topic's distribution over them.
    authors, theta : numpy.ndarray
        The authors, and each one's distribution over the topics.
    counts : numpy.ndarray
        The tokens of each author in each topic.
    perplexity : numpy.ndarray
        On the training documents, after each sweep.
    """

    authors: Array
    theta: Floats
    counts: Ints
    perplexity: Floats

    def top_authors(self, topic: int, k: int = 10) -> Ranking:
        """Return the authors with the largest shares of a topic's tokens."""
        tokens = self.counts[:, self._topic(topic)]
        return leading(self.authors, tokens / max(tokens.sum(), 1), k)

    def held_out_perplexity(self, documents: Any, authors: Any) -> float:
        """Return the perplexity of other documents by these authors; unknown words are skipped."""
        documents = words.as_list("documents", documents)
        credits = words.credits_of("authors", authors, len(documents))
        people = LabelIndex(self.authors).positions(credits.labels)[credits.people]
        position = words.term_positions(self.vocabulary)
        log_sum, tokens = 0.0, 0
        for at, document in enumerate(documents):
            if not len(writers := people[credits.offsets[at] : credits.offsets[at + 1]]):
                raise ValueError(f"document {at:,} (counting from 0) has no author")
            known = words.known_terms(document, position)
            log_sum += np.log(self.theta[writers].mean(axis=0) @ self.phi[:, known]).sum()
            tokens += len(known)
        return float(np.exp(-log_sum / tokens)) if tokens else np.nan

    def interest_network(self, k: int = 10, *, mutual: bool = False) -> Graph:
        """Link each author to the k nearest by symmetric Kullback-Leibler divergence.

        The edge column "divergence" holds it, and "weight" is 1 / (1 + divergence).
        """
        n, logs = len(self.authors), np.log(self.theta)
        own = (self.theta * logs).sum(axis=1)
        left, right = np.hstack([self.theta, logs]), np.hstack([logs, self.theta])
        found = []
        with pair_rule(POSITIVE, "lower k", min(checks.integer("k", k, 1), n)) as rule:
            for block in row_blocks(n, n):
                divergence = np.maximum(own[block, None] + own - left[block] @ right.T, 0)
                found.append(kernels.block_pairs(1 / (1 + divergence), block.start, n, rule, Run()))
        choices, scores = (np.concatenate(part) for part in zip(*found, strict=True))
        pairs, weight = joined_choices(choices, scores, n, mutual, Run())
        return pair_graph(self.authors, pairs, {WEIGHT: weight, "divergence": 1 / weight - 1})


class RecipientTopics(Topics):
    """A fitted author-recipient-topic model.

    Attributes
    ----------
    vocabulary, phi, perplexity
        As for :class:`AuthorTopics`.
    people : numpy.ndarray
    pairs, theta, counts : numpy.ndarray
        The (sender, recipient) pairs of labels that occur; each one's distribution over the topics;
        and its tokens in each.
    sender_topics, recipient_topics : numpy.ndarray
        Each person's distribution over the topics as a sender, and as a recipient.
    skipped : int
        The messages that had no recipient.
    """

    people: Array
    ends: Nodes
    theta: Floats
    counts: Ints
    perplexity: Floats
    sender_topics: Floats
    recipient_topics: Floats
    skipped: int

    @property
    def pairs(self) -> Array:
        """The (sender, recipient) pairs, as labels."""
        return self.people[self.ends]

    def network(self, topic: int) -> Graph:
        """Return who wrote to whom on a topic, weighted by tokens."""
        tokens = self.counts[:, self._topic(topic)].astype(np.float64)
        return pair_graph(
            self.people, self.ends[tokens > 0], {WEIGHT: tokens[tokens > 0]}, directed=True
        )

    def similar_roles(self, person: Any, k: int = 10, *, role: str = "sender") -> Ranking:
        """Return the people nearest one person by Jensen-Shannon divergence (bits), nearest first.

        `role` is "sender" or "recipient"; those who never had it are left out.
        """
        from scipy.special import rel_entr

        side = checks.choice("role", role, ("sender", "recipient")) == "recipient"
        profiles = self.recipient_topics if side else self.sender_topics
        at = LabelIndex(self.people).position(person)
        others = np.setdiff1d(self.ends[:, int(side)], [at])
        mean = (profiles[others] + profiles[at]) / 2
        nats = (rel_entr(profiles[others], mean) + rel_entr(profiles[at], mean)).sum(axis=1) / 2
        nearest = leading(self.people[others], -nats / np.log(2), k)
        return Ranking(nearest.labels, np.abs(nearest.values))


def author_topics(
    documents: Any,
    authors: Any,
    topics: int,
    *,
    alpha: float | None = None,
    beta: float = 0.01,
    sweeps: int = 500,
    restarts: int = 1,
    stop_words: words.StopWords = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> AuthorTopics:
    """Find the topics of some documents, and who writes on each.

    Each word comes from one of its document's authors, a topic of that author and that topic's
    words [1]_. Fitted by collapsed Gibbs sampling, in O(tokens x topics x authors of a document) a
    sweep. With one author of its own for each document, this is LDA.

    Parameters
    ----------
    documents : list
        Texts or lists of tokens.
    authors : list
        Each document's author, or its list of them.
    topics : int
    alpha, beta : float
        The priors of an author's topics (50 / topics) and a topic's words. With little text an
        author, take an alpha near 0.1.
    sweeps : int
    restarts : int
        The chains to run, side by side; that with the lowest perplexity is kept. One chain can
        stick with two topics merged.
    stop_words : "english" or list of str, optional
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    AuthorTopics

    References
    ----------
    .. [1] M. Rosen-Zvi, T. Griffiths, M. Steyvers and P. Smyth, "The author-topic model for authors
       and documents", UAI 2004.

    Examples
    --------
    >>> papers = ["gene cell gene", "cell gene cell", "star moon star", "moon star moon"] * 5
    >>> authors = ["Ana", "Ana", "Bo", "Bo"] * 5
    >>> model = tk.extract.author_topics(papers, authors, 2, alpha=0.1, seed=0)
    >>> sorted(model.top_words(model.theta[0].argmax(), 2).labels)
    ['cell', 'gene']
    """
    documents = words.as_list("documents", documents)
    credits = words.credits_of("authors", authors, len(documents))
    run = Run(threads, progress, "author topics")
    return _fit(documents, credits, topics, alpha, beta, sweeps, restarts, stop_words, seed, run)[0]


def recipient_topics(
    log: MessageLog,
    topics: int,
    *,
    documents: Any = None,
    alpha: float | None = None,
    beta: float = 0.01,
    sweeps: int = 500,
    restarts: int = 1,
    stop_words: words.StopWords = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> RecipientTopics:
    """Find the topics of some mail, and who writes to whom on each.

    The author-recipient-topic model [1]_ is the author-topic model with each message's (sender,
    recipient) pairs as its authors.

    Parameters
    ----------
    log : MessageLog
        Messages without recipients are skipped and counted.
    documents : list, optional
        A text or a list of tokens for each message, in place of the log's own.
    topics, alpha, beta, sweeps, restarts, stop_words, seed, threads, progress
        As for :func:`author_topics`.

    Returns
    -------
    RecipientTopics

    References
    ----------
    .. [1] A. McCallum, A. Corrada-Emmanuel and X. Wang, "Topic and role discovery in social
       networks", IJCAI 2005.

    Examples
    --------
    >>> log = tk.extract.message_log([(1, "ana", "bo"), (2, "ana", "cy")])
    >>> texts = ["budget audit " * 20, "picnic lunch " * 20]
    >>> model = tk.extract.recipient_topics(log, 2, documents=texts, alpha=0.1, seed=0)
    >>> g = model.network(model.theta[0].argmax())
    >>> g.labels[g.edges].tolist()
    [['ana', 'bo']]
    """
    delivered = checked_log(log).num_recipients > 0
    texts = [
        text for text, kept in zip(message_texts(log, documents), delivered, strict=True) if kept
    ]
    n = len(log.people)
    ends, pair = distinct_pairs(log.ends, n, directed=True)
    offsets = np.concatenate([[0], np.cumsum(log.num_recipients[delivered])])
    credits = words.Credits(np.arange(len(ends)), offsets, pair.astype(np.int32))
    run = Run(threads, progress, "recipient topics")
    fit, alpha = _fit(texts, credits, topics, alpha, beta, sweeps, restarts, stop_words, seed, run)
    sent, received = np.zeros((2, n, len(fit.phi)))
    for part in row_slices(*fit.counts.shape):
        np.add.at(sent, ends[part, 0], fit.counts[part])
        np.add.at(received, ends[part, 1], fit.counts[part])
    return RecipientTopics(
        vocabulary=fit.vocabulary,
        phi=fit.phi,
        people=log.people,
        ends=ends,
        theta=fit.theta,
        counts=fit.counts,
        perplexity=fit.perplexity,
        sender_topics=gibbs.smoothed(sent, alpha),
        recipient_topics=gibbs.smoothed(received, alpha),
        skipped=int((~delivered).sum()),
    )


def message_texts(log: MessageLog, documents: Any) -> list[Any]:
    """Return one document a message: those given, or the log's own."""
    texts = log.documents if documents is None else words.as_list("documents", documents)
    if len(texts) != len(log):
        raise ValueError(
            f"documents needs one entry for each of {len(log):,} messages, not {len(texts):,}"
        )
    return texts


def _fit(
    documents: list[Any],
    credits: words.Credits,
    topics: int,
    alpha: float | None,
    beta: float,
    sweeps: int,
    restarts: int,
    stop_words: words.StopWords,
    seed: int | None,
    run: Run,
) -> tuple[AuthorTopics, float]:
    topics = checks.integer("topics", topics, 1, gibbs.MAX_CLASSES)
    priors = gibbs.Priors(
        gibbs.prior("alpha", 50 / topics if alpha is None else alpha), gibbs.prior("beta", beta)
    )
    corpus = gibbs.corpus_of(documents, credits, stop_words)
    chains = gibbs.sample_chains(corpus, topics, priors, sweeps, restarts, seed, run)
    best = min(chains, key=lambda chain: chain.perplexity[-1])
    counts = gibbs.tally(best.person, best.topic, (len(credits.labels), topics))
    of_words = gibbs.tally(best.topic, corpus.tokens, (topics, len(corpus.vocabulary)))
    model = AuthorTopics(
        vocabulary=corpus.vocabulary,
        phi=gibbs.smoothed(of_words, priors.beta),
        authors=credits.labels,
        theta=gibbs.smoothed(counts, priors.alpha),
        counts=counts,
        perplexity=best.perplexity.copy(),
    )
    return model, priors.alpha
