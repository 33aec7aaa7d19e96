"""Networks from text, and topic models.

Text is made from the graphs: each node is a document, whose words are its neighbours.
"""

import importlib

import numpy as np
import scipy.sparse

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

NETWORKS = ["ca-HepTh", "facebook", "wiki-Vote", "astro-ph", "email-Enron"]
NEAREST, TOPICS, SWEEPS = 10, 50, 30


def counts(net):
    return scipy.sparse.csr_matrix(LIBRARIES["scipy"][1](net, None))


def counts_for_peer(net):
    """The import would otherwise be timed, and can pass for a call too long to repeat."""
    importlib.import_module("sklearn.feature_extraction.text")
    return counts(net)


def tf_idf(matrix):
    from sklearn.feature_extraction.text import TfidfTransformer

    return TfidfTransformer().fit_transform(matrix)


def as_graph(similar):
    similar.setdiag(0)
    return similar.maximum(similar.T)


def top_n(matrix):
    from sparse_dot_topn import sp_matmul_topn

    rows = tf_idf(matrix)
    return as_graph(sp_matmul_topn(rows, rows.T.tocsr(), NEAREST + 1, n_threads=-1))


def nearest_neighbors(matrix):
    from sklearn.neighbors import kneighbors_graph

    found = kneighbors_graph(tf_idf(matrix), NEAREST, mode="distance", metric="cosine", n_jobs=-1)
    found.data = 1 - found.data
    return as_graph(found)


def best_similarity(matrix, net):
    """Which of several equals is chosen differs between libraries; the best score does not."""
    return matrix.max(axis=1).toarray().ravel()


def documents(net):
    matrix = counts(net)
    rows = np.split(matrix.indices.astype(str), matrix.indptr[1:-1])
    return [row.tolist() for row in rows if len(row)]


def our_lda(texts):
    fit = tk.extract.author_topics(
        texts, range(len(texts)), TOPICS, alpha=0.1, sweeps=SWEEPS, seed=0
    )
    return fit.perplexity[-1]


def tomotopy_lda(texts):
    import tomotopy

    model = tomotopy.LDAModel(k=TOPICS, alpha=0.1, eta=0.01, seed=0)
    model.optim_interval = 0
    for text in texts:
        model.add_doc(text)
    # More workers would sample from stale counts, which is another chain.
    model.train(SWEEPS, workers=1)
    return model


def tomotopy_perplexity(model, net):
    phi = np.array([model.get_topic_word_dist(k) for k in range(TOPICS)])
    logs = [np.log(doc.get_topic_dist() @ phi[:, np.array(doc.words)]) for doc in model.docs]
    return np.exp(-np.concatenate(logs).mean())


BENCHMARKS = [
    Benchmark(
        "text network",
        NETWORKS,
        {
            "tiekit": Entry(
                lambda matrix: tk.extract.text_network(matrix, k=NEAREST),
                lambda g, net: best_similarity(g.to_scipy(), net),
                counts,
            ),
            "sparse_dot_topn": Entry(
                top_n, best_similarity, counts_for_peer, module="sparse_dot_topn"
            ),
            "scikit-learn": Entry(
                nearest_neighbors,
                best_similarity,
                counts_for_peer,
                lambda net: net.n < 10_000,
                "sklearn",
            ),
        },
    ),
    Benchmark(
        "topic model",
        NETWORKS[:3],
        {
            "tiekit": Entry(our_lda, setup=documents),
            "tomotopy": Entry(tomotopy_lda, tomotopy_perplexity, documents, module="tomotopy"),
        },
        agree=lambda ours, theirs: abs(ours / theirs - 1) < 0.1,
    ),
]
