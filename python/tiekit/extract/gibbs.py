"""Running the topic models' chains, and the corpus that they take."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import extract as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Nodes
from tiekit.extract import words

MAX_TOKENS = 2**31 - 1
MAX_CLASSES = 100_000


class Corpus(NamedTuple):
    """The tokens of each document, as positions in the vocabulary, and its people."""

    vocabulary: Array
    offsets: Ints
    tokens: Nodes
    credits: words.Credits

    @property
    def documents(self) -> Ints:
        """Each token's document."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


class Priors(NamedTuple):
    """The Dirichlet priors of topics, words, people and a document's communities."""

    alpha: float
    beta: float
    gamma: float = 1.0
    coupling: float = 0.0


class Chain(NamedTuple):
    """Each token's person, topic and community after the last sweep."""

    person: Nodes
    topic: Nodes
    community: Nodes
    perplexity: Floats


def prior(name: str, value: float) -> float:
    """Check a Dirichlet prior."""
    return checks.real(name, value, 1e-9, 1e9)


def corpus_of(documents: Any, credits: words.Credits, stop_words: words.StopWords) -> Corpus:
    """Return documents as tokens, after checking that there is something to model."""
    if (nobody := credits.offsets[1:] == credits.offsets[:-1]).any():
        raise ValueError(f"document {nobody.argmax():,} (counting from 0) has no author")
    vocabulary, offsets, tokens = words.number_terms(documents, stop_words)
    if not 0 < len(tokens) <= MAX_TOKENS:
        raise ValueError(
            f"the documents hold {len(tokens):,} words, and a topic model needs from 1 to "
            f"{MAX_TOKENS:,}"
        )
    return Corpus(vocabulary, offsets, tokens, credits)


def sample_chains(
    corpus: Corpus,
    topics: int,
    priors: Priors,
    sweeps: int,
    restarts: int,
    seed: int | None,
    run: Run,
    *,
    communities: int = 0,
    topic_first: bool = False,
) -> Iterator[Chain]:
    """Run independent chains, side by side on the threads."""
    sweeps = checks.integer("sweeps", sweeps, 1, 10**8)
    restarts = checks.integer("restarts", restarts, 1, 10**8)
    credits = corpus.credits
    people, vocabulary = len(credits.labels), len(corpus.vocabulary)
    cells = people * topics + vocabulary * (people if topic_first else topics)
    cells += (people + topics + len(corpus.offsets)) * communities
    checks.fits_in_memory(
        cells * (24 + 4 * min(restarts, run.threads))
        + restarts * (12 * len(corpus.tokens) + 8 * sweeps)
        + 9 * len(corpus.tokens),
        "this topic model",
        "ask for fewer topics or restarts, or drop rare words",
    )
    settings = kernels.TopicSettings(
        people, vocabulary, topics, communities, *priors, topic_first, sweeps
    )
    documents = corpus.offsets, corpus.tokens, credits.offsets, credits.people
    found = kernels.sample_topics(*documents, settings, checks.seed_bits(seed), restarts, run)
    return map(Chain._make, zip(*(part.reshape(restarts, -1) for part in found), strict=True))


def tally(rows: Array, columns: Array, shape: tuple[int, int]) -> Ints:
    """Count the tokens of each (row, column)."""
    cells = rows.astype(np.int64) * shape[1] + columns
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def smoothed(counts: Array, pseudo_count: float) -> Floats:
    """Return each row of counts as a distribution, under a symmetric prior."""
    shares: Floats = np.add(counts, pseudo_count, dtype=np.float64)
    shares /= shares.sum(axis=1, keepdims=True)
    return shares
