from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import tiekit as tk
from support.graphs import graphs, to_igraph


@given(graphs(weights=st.integers(1, 9)))
def test_rewiring_keeps_degrees_loops_and_weights(g):
    shuffled = tk.generate.rewire(g, seed=0)
    before, after = (h.to_scipy(None).toarray() for h in (g, shuffled))
    for kept in (lambda a: a.sum(0), lambda a: a.sum(1), np.diag):
        assert np.array_equal(kept(before), kept(after))
    assert np.array_equal(g.edge_data["weight"], shuffled.edge_data["weight"])


@pytest.mark.parametrize(
    ("n", "directed", "count"),
    [(6, False, 70), (3, True, 2), (4, True, 9)],  # 2-regular graphs, and derangements.
)
def test_every_graph_with_the_degrees_is_as_likely(n, directed, count):
    g = tk.Graph.from_edges([(v, (v + 1) % n) for v in range(n)], directed=directed)
    draws = (tk.generate.rewire(g, swaps=30, seed=seed) for seed in range(1000))
    seen = Counter(h.to_csr()[1].tobytes() for h in draws)
    assert len(seen) == count
    assert stats.chisquare(list(seen.values())).pvalue > 1e-3


def test_two_modes_stay_apart():
    g = tk.datasets.davis_women()
    shuffled = tk.generate.rewire(g, seed=0)
    assert shuffled.two_mode
    assert (shuffled.node_data["side"][shuffled.edges].sum(axis=1) == 1).all()
    assert np.array_equal(tk.degree(g), tk.degree(shuffled))
    assert (g.to_scipy() != shuffled.to_scipy()).nnz > 50


def test_null_test_tells_structure_from_chance():
    def figures(g):
        return {"transitivity": to_igraph(g).transitivity_undirected(), "edges": g.num_edges}

    test = tk.generate.null_test(
        tk.generate.watts_strogatz(100, 6, 0.1, seed=0), figures, samples=39, seed=0
    )
    assert test.to_pandas()["statistic"].tolist() == ["transitivity", "edges"]
    assert (test.p_value.tolist(), test.p_greater[0], test.p_less[0]) == ([0.05, 1], 0.025, 1)
    assert test.z[0] == pytest.approx(
        (test.observed - test.null.mean(0))[0] / test.null[:, 0].std(ddof=1)
    )
    assert np.isnan(test.z[1])
    chance = tk.generate.erdos_renyi(100, m=300, seed=0)
    assert abs(tk.generate.null_test(chance, figures, samples=39, seed=0).z[0]) < 4


@pytest.mark.parametrize(
    ("statistic", "cause"),
    [("clustering", "function"), (lambda g: np.nan, "finite"), (lambda g: "a", "numbers")],
)
def test_bad_statistics_are_named(statistic, cause):
    with pytest.raises(ValueError, match=cause):
        tk.generate.null_test(tk.datasets.karate(), statistic)
