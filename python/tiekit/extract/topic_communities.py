"""The community-user-topic models."""

import itertools
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Progress
from tiekit.extract import gibbs, words
from tiekit.extract.log import MessageLog
from tiekit.extract.topics import Topics, leading, message_texts
from tiekit.graph import Ranking

# The prior of the communities of one message.
COUPLING = 0.1


class CommunityTopics(Topics):
    """A fitted community-user-topic model. Every row of its matrices sums to 1.

    Attributes
    ----------
    vocabulary, phi : numpy.ndarray
        The words, and each topic's distribution over them.
    people, membership : numpy.ndarray
        The people, and the community with most of each one's tokens; -1 for one without any.
    community_people, community_topics, person_topics : numpy.ndarray
        P(person | community), P(topic | community) and P(topic | person).
    topic_people, person_words : numpy.ndarray or None
        P(person | topic) and P(word | person), for the model "cut2".
    log_likelihood : float
        Of the words and the sampled people, topics and communities together.
    """

    people: Array
    membership: Ints
    community_people: Floats
    community_topics: Floats
    person_topics: Floats
    log_likelihood: float
    topic_people: Floats | None = None
    person_words: Floats | None = None

    def top_people(self, community: int, k: int = 10) -> Ranking:
        """Return the people with the largest shares of a community."""
        at = checks.integer("community", community, 0, len(self.community_people) - 1)
        return leading(self.people, self.community_people[at], k)


def community_topics(
    documents: Any,
    participants: Any = None,
    *,
    communities: int,
    topics: int,
    model: str = "cut1",
    coupled: bool = True,
    alpha: float | None = None,
    beta: float = 0.01,
    gamma: float = 0.1,
    sweeps: int = 500,
    restarts: int = 4,
    stop_words: words.StopWords = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> CommunityTopics:
    """Find groups of people together with what they write about, after Zhou and others [1]_.

    Parameters
    ----------
    documents : MessageLog or list
        A log with texts, whose senders and recipients take part; or texts or lists of tokens.
    participants : list, optional
        The people of each document in a list.
    communities, topics : int
    model : {"cut1", "cut2"}
        A word comes from a community, then a person, then a topic; or from a community, then a
        topic, then a person.
    coupled : bool
        Whether the tokens of a message lean to one community, each keeping a random participant.
        In the paper's form nothing ties the people of a message together, and a few of them take
        all the tokens.
    alpha, beta, gamma : float
        The priors of topics (5 / topics), words and people.
    sweeps : int
    restarts : int
        The chains to run, side by side; the likeliest is kept.
    stop_words : "english" or list of str, optional
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    CommunityTopics

    References
    ----------
    .. [1] D. Zhou, E. Manavoglu, J. Li, C. L. Giles and H. Zha, "Probabilistic models for
       discovering e-communities", WWW 2006.

    Examples
    --------
    >>> texts, people = ["gene cell " * 9, "star moon " * 9] * 5, [["a", "b"], ["c", "d"]] * 5
    >>> fit = tk.extract.community_topics(texts, people, communities=2, topics=2, seed=0)
    >>> (fit.membership == fit.membership[0]).tolist()
    [True, True, False, False]
    """
    run = Run(threads, progress, "community topics")
    topics = checks.integer("topics", topics, 1, gibbs.MAX_CLASSES)
    communities = checks.integer("communities", communities, 1, gibbs.MAX_CLASSES)
    topic_first = checks.choice("model", model, ("cut1", "cut2")) == "cut2"
    priors = gibbs.Priors(
        gibbs.prior("alpha", 5 / topics if alpha is None else alpha),
        gibbs.prior("beta", beta),
        gibbs.prior("gamma", gamma),
        COUPLING if coupled else 0.0,
    )
    corpus = gibbs.corpus_of(*_messages(documents, participants), stop_words)
    chains = gibbs.sample_chains(
        corpus,
        topics,
        priors,
        sweeps,
        restarts,
        seed,
        run,
        communities=communities,
        topic_first=topic_first,
    )
    fits = (_estimates(corpus, chain, communities, topics, priors, topic_first) for chain in chains)
    return max(fits, key=lambda fit: fit.log_likelihood)


def _messages(documents: Any, participants: Any) -> tuple[list[Any], words.Credits]:
    if not isinstance(documents, MessageLog):
        texts = words.as_list("documents", documents)
        return texts, words.credits_of("participants", participants, len(texts))
    if participants is not None:
        raise ValueError("a message log has its own participants, so give none")
    log = documents
    starts = np.concatenate([[0], np.cumsum(log.num_recipients)])
    people = np.insert(log.recipient_at, starts[:-1], log.sender_at)
    return message_texts(log, None), words.Credits(
        log.people, starts + np.arange(len(starts)), people
    )


def _estimates(
    corpus: gibbs.Corpus,
    chain: gibbs.Chain,
    communities: int,
    topics: int,
    priors: gibbs.Priors,
    topic_first: bool,
) -> CommunityTopics:
    labels = corpus.credits.labels
    # Each variable's value at every token, its number of values, and the prior of its distribution.
    community = chain.community, communities, priors.coupling
    person = chain.person, len(labels), priors.gamma
    topic = chain.topic, topics, priors.alpha
    word = corpus.tokens, len(corpus.vocabulary), priors.beta
    path: list[tuple[Array, int, float]]
    path = [community, topic, person, word] if topic_first else [community, person, topic, word]
    if priors.coupling:
        path.insert(0, (corpus.documents, len(corpus.offsets) - 1, 0.0))
    steps = [
        (gibbs.tally(given, drawn, (rows, columns)), prior)
        for (given, rows, _), (drawn, columns, prior) in itertools.pairwise(path)
    ]
    first, second, third = (gibbs.smoothed(*step) for step in steps[-3:])
    in_community = gibbs.tally(chain.person, chain.community, (len(labels), communities))
    shared: dict[str, Any] = {
        "vocabulary": corpus.vocabulary,
        "people": labels,
        "membership": np.where(in_community.any(axis=1), in_community.argmax(axis=1), -1),
        "log_likelihood": sum(_log_evidence(*step) for step in steps),
    }
    if not topic_first:
        return CommunityTopics(
            community_people=first,
            person_topics=second,
            phi=third,
            community_topics=first @ second,
            **shared,
        )
    return CommunityTopics(
        community_topics=first,
        topic_people=second,
        person_words=third,
        community_people=first @ second,
        phi=second @ third,
        person_topics=gibbs.smoothed(steps[-2][0].T, priors.alpha),
        **shared,
    )


def _log_evidence(counts: Ints, prior: float) -> float:
    """Return the log chance of the draws behind each row, its distribution integrated out."""
    from scipy.special import gammaln

    mass = prior * counts.shape[1]
    cells = gammaln(counts[counts > 0] + prior) - gammaln(prior)
    return float(cells.sum() - (gammaln(counts.sum(axis=1) + mass) - gammaln(mass)).sum())
