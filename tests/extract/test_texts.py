import functools

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

import tiekit as tk
from support.data import data_path
from support.extract import by_pair

text_network = tk.extract.text_network
THREE = ["graph mining graph", "Graph theory", "text mining"]


def random_texts(n, seed=0):
    rng = np.random.default_rng(seed)
    return [" ".join(f"w{w}" for w in rng.zipf(1.3, rng.integers(0, 30)) % 500) for _ in range(n)]


@pytest.mark.parametrize(
    "texts",
    [
        THREE,
        dict(enumerate(THREE)),
        pd.Series(THREE),
        [text.lower().split() for text in THREE],
        [(0, "graph mining"), (1, THREE[1]), (2, THREE[2]), (0, "graph"), (1, None)],
        pd.DataFrame({"Text": THREE, "Author": [0, 1, 2]}),
        pd.DataFrame({"a": [2, 1, 0], "b": [1, 0, 1], "c": [0, 1, 0], "d": [0, 0, 1]}),
        np.array([[2, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1]]),
    ],
)
def test_three_texts_in_every_form(texts):
    assert by_pair(text_network(texts)) == pytest.approx(
        {(0, 1): 0.541440, (0, 2): 0.270720}, abs=1e-6
    )
    plain = by_pair(text_network(texts, idf="plain"))
    assert plain == pytest.approx({(0, 1): 0.309688, (0, 2): 0.154844}, abs=1e-6)


def test_cora():
    table = pd.read_csv(data_path("tasks/cora/cora.content.gz"), sep="\t", header=None).to_numpy()
    words, classes = scipy.sparse.csr_array(table[:, 1:-1].astype(float)), table[:, -1]
    for threshold, expected in ((0.5, (240, 203)), (0.3, (2048, 1425))):
        u, v = text_network(words, threshold=threshold).edges.T
        assert (len(u), (classes[u] == classes[v]).sum()) == expected


@pytest.mark.parametrize("lsi", [None, 12])
def test_threshold_matches_all_pairs(lsi):
    texts = random_texts(300)
    rows = (
        TfidfVectorizer(sublinear_tf=True, min_df=2, max_df=0.5, stop_words=["w3"])
        .fit_transform(texts)
        .toarray()
    )
    if lsi:
        u, sigma, _ = np.linalg.svd(rows, full_matrices=False)
        rows = u[:, :lsi] * sigma[:lsi]
        rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6)
    cosines = np.triu(rows @ rows.T, 1)
    g = text_network(
        texts, threshold=0.3, sublinear=True, min_df=2, max_df=0.5, stop_words=["W3"], lsi=lsi
    )
    assert g.edges.tolist() == np.argwhere(cosines >= 0.3).tolist()
    assert g.edge_data["weight"] == pytest.approx(cosines[cosines >= 0.3])


@given(st.integers(0, 1000), st.integers(1, 4), st.booleans())
def test_nearest_match_all_pairs(seed, k, mutual):
    rng = np.random.default_rng(seed)
    counts = rng.random((40, 30)) * (rng.random((40, 30)) < np.linspace(0.02, 0.6, 30) ** 2)
    rows = counts * (np.log(41 / (1 + (counts > 0).sum(axis=0))) + 1)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-300)
    cosines = (rows @ rows.T).round(12) * (1 - np.eye(40))
    chosen = np.zeros((40, 40), dtype=bool)
    np.put_along_axis(chosen, np.argsort(-cosines, kind="stable")[:, :k], True, axis=1)
    expected = np.triu((chosen & chosen.T if mutual else chosen | chosen.T) & (cosines > 0))
    assert text_network(counts, k=k, mutual=mutual).edges.tolist() == np.argwhere(expected).tolist()


BY_ONE_THREAD = functools.cache(lambda: by_pair(text_network(random_texts(300), threads=1)))


def test_same_bits_at_any_thread_count_and_vector_level(each_simd_level):
    assert by_pair(text_network(random_texts(300), threads=5)) == BY_ONE_THREAD()


def test_all_pairs_are_never_formed():
    n = 200_000
    own = np.arange(n)
    counts = scipy.sparse.csr_array((np.ones(n), (own, own // 2)))
    assert text_network(counts, threshold=1).num_edges == n // 2


@pytest.mark.parametrize("texts", [[], [""], ["a", "!"], ["one", "two"]])
def test_actors_without_shared_terms_are_isolated(texts):
    g = text_network(texts, lsi=1, shared_terms=1)
    assert (g.num_nodes, g.num_edges) == (len(texts), 0)


@pytest.mark.parametrize(
    "bad",
    [
        {"k": 0},
        {"threshold": 2},
        {"idf": "bm25"},
        {"lsi": 0},
        {"min_df": 9},
        {"threads": 0},
        {"actors": ["a"]},
        {"stop_words": "klingon"},
    ],
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        text_network(THREE, **bad)


def test_bad_counts_are_named():
    with pytest.raises(ValueError, match="row 1 has the count nan"):
        text_network(np.array([[1, 0], [np.nan, 1]]))


def test_among_equals_the_first_are_chosen():
    g = tk.extract.text_network(["", *["same words"] * 60, ""], k=2)
    assert g.edges.tolist() == [[u, v] for u in (1, 2) for v in range(u + 1, 61)]
