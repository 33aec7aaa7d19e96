import collections
import itertools
import math

import numpy as np
import pytest

import tiekit as tk
from support.extract import by_pair
from tiekit.base.machine import SIMD_LEVELS, set_simd_level
from tiekit.base.run import Run
from tiekit.extract import gibbs, words

ex = tk.extract


def many_chains(documents, people, priors, **model):
    corpus = gibbs.corpus_of(documents, words.credits_of("people", people), None)
    return list(gibbs.sample_chains(corpus, 2, priors, 40, 10_000, 0, Run(), **model))


def test_the_author_topic_chain_has_the_enumerated_law():
    chains = many_chains([[0, 0], [1, 1], [0]], [0, 1, [0, 1]], gibbs.Priors(0.5, 0.1))
    assert np.mean([c.person[4] == 0 for c in chains]) == pytest.approx(0.780700, abs=0.015)
    assert np.mean([c.topic[0] == c.topic[2] for c in chains]) == pytest.approx(0.061764, abs=0.008)


def urn(draws, prior):
    """The chance of (given, drawn) pairs, one after another, from Polya urns of two colours."""
    chance, seen = 1.0, []
    for pair in draws:
        chance *= (seen.count(pair) + prior) / (sum(p[0] == pair[0] for p in seen) + 2 * prior)
        seen.append(pair)
    return chance


@pytest.mark.parametrize("topic_first", [False, True])
@pytest.mark.parametrize("coupling", [0.0, 0.3])
def test_the_community_chains_have_the_enumerated_law(topic_first, coupling):
    documents, tokens = (0, 0, 1), (0, 1, 0)
    people = [0, 1] if coupling else [[0, 1], 1]
    law = collections.Counter()

    def pattern(u, z, c):
        return tuple(u), z[0] == z[1], z[0] == z[2], c[0] == c[1], c[0] == c[2]

    bits = list(itertools.product((0, 1), repeat=3))
    allowed = [(0, 0, 1)] if coupling else [u for u in bits if u[2] == 1]
    for u, z, c in itertools.product(allowed, bits, bits):
        steps = (
            [(c, z, 0.4), (z, u, 0.2), (u, tokens, 0.3)]
            if topic_first
            else [(c, u, 0.2), (u, z, 0.4), (z, tokens, 0.3)]
        )
        steps += [(documents, c, coupling)] * (coupling > 0)
        law[pattern(u, z, c)] += math.prod(urn(zip(a, b, strict=True), p) for a, b, p in steps)
    priors = gibbs.Priors(0.4, 0.3, 0.2, coupling)
    chains = many_chains([[0, 1], [0]], people, priors, communities=2, topic_first=topic_first)
    seen = collections.Counter(pattern(*(part.tolist() for part in chain[:3])) for chain in chains)
    for outcome, mass in law.items():
        p = mass / law.total()
        assert abs(seen[outcome] / len(chains) - p) < 4.5 * math.sqrt(p / len(chains))


def planted(seed=0):
    rng = np.random.default_rng(seed)
    authors = [rng.choice(8, 2, replace=False) for _ in range(100)]
    return [
        (rng.choice(a, 30) % 4 * 10 + rng.integers(0, 10, 30)).tolist() for a in authors
    ], authors


def test_planted_topics_are_recovered():
    documents, authors = planted()
    model = ex.author_topics(documents, authors, 4, alpha=0.1, sweeps=100, restarts=5, seed=0)
    blocks = model.phi.reshape(4, 4, 10).sum(axis=2)
    assert sorted(blocks.argmax(axis=1)) == [0, 1, 2, 3]
    assert blocks.max(axis=1).min() > 0.95
    assert blocks.argmax(axis=1)[model.theta.argmax(axis=1)].tolist() == [0, 1, 2, 3] * 2
    assert model.held_out_perplexity(documents, authors) == pytest.approx(model.perplexity[-1])
    assert model.held_out_perplexity(*planted(1)) < 21 < model.perplexity[0]
    nearest = model.interest_network(1)
    assert set(by_pair(nearest)) == {(a, a + 4) for a in range(4)}
    p, q = model.theta[[0, 4]]
    assert by_pair(nearest, "divergence")[0, 4] == pytest.approx(((p - q) * np.log(p / q)).sum())
    topic = int(model.theta[1].argmax())
    assert set(model.top_authors(topic, 2).labels) == {1, 5}
    assert set(ex.topic_experts(model, topic=topic).labels[:2]) == {1, 5}
    found = ex.topic_experts(model, [12, 17, "unknown"])
    scores = model.counts.sum(axis=1) * (model.theta @ model.phi[:, [12, 17]]).prod(axis=1)
    assert found.scores == pytest.approx(np.sort(scores)[::-1] / scores.sum())
    assert found.evidence[0][0] == topic


def test_same_bits_at_any_thread_count_and_vector_level():
    before, fits = tk.simd_level(), []
    try:
        for threads, level in zip((1, 2, 5), SIMD_LEVELS, strict=True):
            set_simd_level(level)
            common = {"sweeps": 5, "restarts": 3, "seed": 1, "threads": threads}
            fit = ex.author_topics(*planted(), 19, **common)
            grouped = ex.community_topics(*planted(), communities=9, topics=3, **common)
            fits.append((fit.phi.tobytes(), fit.perplexity.tobytes(), grouped.log_likelihood))
    finally:
        set_simd_level(before)
    assert len(set(fits)) == 1
    assert ex.author_topics(*planted(), 19, sweeps=5, seed=2).phi.tobytes() != fits[0][0]


def test_fixed_recipients_give_the_author_topic_fit():
    documents, authors = planted()
    senders = [int(pair[0]) for pair in authors]
    log = ex.message_log([(at, a, a + 8) for at, a in enumerate(senders)])
    settings = {"alpha": 0.1, "sweeps": 20, "seed": 3}
    model = ex.recipient_topics(log, 4, documents=documents, **settings)
    plain = ex.author_topics(documents, senders, 4, **settings)
    assert (model.phi == plain.phi).all()
    assert (model.sender_topics[:8] == plain.theta).all()
    assert (model.recipient_topics[8:] == plain.theta).all()
    assert sum(model.network(k).edge_data["weight"].sum() for k in range(4)) == 3000
    assert model.pairs.tolist() == [[a, a + 8] for a in range(8)]


def test_roles_and_skipped_messages(tmp_path):
    for at, (sender, to, text) in enumerate(
        [("a", "x", "tax "), ("b", "y", "tax "), ("c", "x", "fun "), ("c", "c", "note")]
    ):
        (tmp_path / str(at)).write_text(
            f"From: {sender}\nTo: {to}\nDate: 1 Jan 2024 09:00\n\n{text * 30}"
        )
    log = ex.read_mailbox(tmp_path)
    model = ex.recipient_topics(log, 2, alpha=0.1, restarts=3, seed=0)
    assert model.skipped == 1
    roles = model.similar_roles("a")
    assert roles.labels.tolist() == ["b", "c"]
    assert roles.values == pytest.approx([0, 1], abs=0.05)
    assert ex.community_topics(log, communities=2, topics=2, seed=0).people.tolist() == list(
        "axbyc"
    )


@pytest.mark.parametrize("model", ["cut1", "cut2"])
@pytest.mark.parametrize("seed", range(4))
def test_planted_communities_are_recovered(model, seed):
    rng = np.random.default_rng(seed)
    people = [at % 2 * 5 + rng.choice(5, 3, replace=False) for at in range(100)]
    documents = [at % 2 * 10 + rng.integers(0, 10, 10) for at in range(100)]
    fit = ex.community_topics(
        documents, people, communities=2, topics=2, model=model, sweeps=60, seed=seed
    )
    first = fit.membership[0]
    assert fit.membership.tolist() == [first] * 5 + [1 - first] * 5
    assert fit.phi[fit.community_topics[first].argmax(), :10].sum() > 0.95
    assert set(fit.top_people(first, 5).labels) == set(range(5))
    for rows in (fit.phi, fit.community_people, fit.community_topics, fit.person_topics):
        assert rows.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    "bad",
    [
        {"topics": 0},
        {"alpha": 0},
        {"beta": math.nan},
        {"sweeps": 0},
        {"restarts": 0},
        {"seed": -1},
        {"authors": ["a"]},
        {"documents": ["", None]},
        {"progress": "yes"},
    ],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        ex.author_topics(**{"documents": ["one two", ""], "authors": ["a", "b"], "topics": 2} | bad)


def test_a_document_needs_an_author():
    with pytest.raises(ValueError, match=r"document 1 .*no author"):
        ex.author_topics(["one", "two"], ["a", []], 2)


@pytest.mark.parametrize("people", [[0, 1, 2, 3], [[0, 1], 2, 3, 3]])
def test_tokens_drawn_together_keep_the_enumerated_law(people):
    # Distinct words and authors share only the totals, which so few tokens move a great deal.
    law = collections.Counter()
    for first, z in itertools.product(np.ravel(people[0]), itertools.product((0, 1), repeat=4)):
        totals = [math.prod(0.2 + i for i in range(z.count(topic))) for topic in (0, 1)]
        law[z] += urn(zip([first, *people[1:]], z, strict=True), 0.5) / math.prod(totals)
    chains = many_chains([[0], [1], [2], [3]], people, gibbs.Priors(0.5, 0.05))
    seen = collections.Counter(tuple(chain.topic.tolist()) for chain in chains)
    for outcome, mass in law.items():
        p = mass / law.total()
        assert abs(seen[outcome] / len(chains) - p) < 4.5 * math.sqrt(p / len(chains))


def test_terms_are_counted_as_scikit_learn_counts_them():
    from sklearn.feature_extraction.text import CountVectorizer

    texts = ["The cat, the CAT and a hat", "", "hat zebra and apple", "the"]
    peer = CountVectorizer(stop_words=["the", "and"])
    expected = peer.fit_transform(texts).toarray()
    counts, vocabulary = words.count_terms(iter(texts), ["The", "and"])
    assert vocabulary.tolist() == peer.get_feature_names_out().tolist()
    assert (counts.toarray() == expected).all()
