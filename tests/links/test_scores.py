import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tiekit as tk
from support.graphs import graphs, random_graph
from support.links import absent, ranking_matrix, score_matrix, with_a_hub
from tiekit.base.run import Run
from tiekit.links.local import TopLinks
from tiekit.links.methods import LOCAL, METHODS, make_scorer
from tiekit.links.walks import WalkScorer


def close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-7, atol=1e-7)


def all_pairs(g):
    return list(itertools.product(range(g.num_nodes), repeat=2))


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=15)
@given(
    graphs(min_nodes=1, max_nodes=7, weights=st.integers(1, 4)), st.booleans(), st.integers(1, 9)
)
def test_scores_and_rankings_equal_their_definitions(method, g, weighted, k):
    weighted = weighted and g.num_edges > 0
    options = {"distance" if method == "distance" else "weight": "weight"} if weighted else {}
    if weighted and method == "distance":
        g = tk.Graph.from_edges(
            g.edges, num_nodes=g.num_nodes, directed=g.directed, weight=g.edge_data["weight"]
        )
    expected = score_matrix(g, method, weighted)
    close(tk.links.score(g, all_pairs(g), method, **options), expected.ravel())

    best, ranked = tk.links.top(g, method, k, **options), ranking_matrix(g, method, weighted)
    close(best.scores, np.sort(ranked[*absent(g).T])[::-1][:k])
    close(best.scores, ranked[*best.pairs.T])
    assert len({*map(tuple, best.pairs.tolist())} & {*map(tuple, absent(g).tolist())}) == len(best)

    each, free = tk.links.top_per_node(g, method, 2, **options), absent(g, ordered=True)
    rows = [np.sort(expected[*free[free[:, 0] == x].T])[::-1][:2] for x in range(g.num_nodes)]
    close(each.scores, np.concatenate(rows))
    close(each.scores, expected[*each.pairs.T])


@pytest.mark.parametrize(
    ("method", "options", "expected"),
    [
        ("distance", {}, -2),
        ("min-cut", {}, 10),
        ("common neighbours", {}, 4),
        ("jaccard", {}, 4 / 29),
        ("Adamic-Adar", {}, 2.711020),
        ("preferential_attachment", {}, 272),
        ("katz", {"beta": 0.05}, 0.013813),
        ("hitting_time", {}, -18.988081),
        ("commute_time", {}, -39.593158),
        ("rooted_pagerank", {}, 0.051200),
        ("simrank", {}, 0.117782),
    ],
)
def test_the_two_leaders_of_the_karate_club(method, options, expected):
    found = tk.links.score(tk.datasets.karate(), [(0, 33)], method, **options)
    assert found[0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("method", LOCAL)
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize("rows", [300, 3000])
def test_pruning_and_ranges_lose_nothing(method, directed, weight, rows):
    g = random_graph(400, rows, directed=directed, weighted=True)
    pairs = absent(g)
    scores = tk.links.score(g, pairs, method, weight=weight)
    order = np.argsort(-scores, kind="stable")
    scorer = make_scorer(g, method, weight, {}, Run())
    for k in (1, 40, 3000, 30_000):
        best = tk.links.top(g, method, k, weight=weight)
        assert np.array_equal(best.pairs, pairs[order[:k]])
        assert np.array_equal(best.scores, scores[order[:k]])
        job = TopLinks(type(scorer), scorer.csr, k)
        parts = [job.run(a, b, Run()) for a, b in itertools.pairwise([0, 7, 7, 300, 400])]
        assert np.array_equal(job.merge(parts[::-1])[0], best.pairs[best.scores > 0])


@pytest.mark.parametrize("method", ["katz", "rooted_pagerank", "simrank"])
@pytest.mark.parametrize("directed", [False, True])
def test_walks_agree_across_blocks_threads_and_vector_levels(method, directed, each_simd_level):
    g = random_graph(270 if method == "simrank" else 60, 600, directed=directed)
    pairs = np.array(all_pairs(g))
    found = tk.links.score(g, pairs, method, threads=3)
    assert np.array_equal(found, tk.links.score(g, pairs, method, threads=1))
    assert np.array_equal(found[::997], tk.links.score(g, pairs[::997], method))
    assert np.array_equal(found[:99], tk.links.score(g, pairs[:99], method))
    if each_simd_level == "baseline":
        close(found, score_matrix(g, method).ravel())


def test_hitting_times_on_a_thin_graph_keep_their_digits():
    # Along a path, a step forward takes the volume behind it over its weight.
    n = 100_000
    weight = np.random.default_rng(0).uniform(1, 10, n)
    edges = [*((v, v + 1) for v in range(n)), (n + 1, n + 2)]
    g = tk.Graph.from_edges(edges, num_nodes=n + 4, weight=np.append(weight, 1))
    steps = (2 * weight.cumsum() - weight) / weight
    pairs = [(0, n), (0, 40), (500, 501), (n + 1, n + 2), (0, n + 3)]
    found = tk.links.score(g, pairs, "hitting_time", weight="weight")
    np.testing.assert_allclose(-found, [steps.sum(), steps[:40].sum(), steps[500], 1, np.inf], 1e-8)


def test_hitting_times_along_a_long_path():
    g = tk.Graph.from_edges([(v, v + 1) for v in range(1500)])
    close(tk.links.score(g, [(0, 1500), (0, 40)], "hitting_time"), [-(1500**2), -(40**2)])


@pytest.mark.parametrize("method", [*LOCAL, "min_cut"])
def test_a_star_of_many_leaves(method):
    g = tk.Graph.from_edges(np.column_stack([np.zeros(100_000, int), np.arange(1, 100_001)]))
    best = tk.links.top(g, method, 10)
    assert best.pairs.tolist() == [[1, leaf] for leaf in range(2, 12)]
    assert method != "jaccard" or best.scores.tolist() == [1] * 10
    if method in LOCAL:
        assert tk.links.top_per_node(g, method, 1).pairs[:, 1].tolist() == [2] + [1] * 99_999


def test_katz_needs_a_sum_that_converges():
    k4 = tk.Graph.from_edges(list(itertools.combinations(range(4), 2)))
    with pytest.raises(ValueError, match=r"below 0\.333"):
        tk.links.score(k4, [(0, 1)], "katz", beta=0.5)
    heavy = tk.links.score(k4, [(0, 1)], "katz", weight=np.full(6, 1000))
    close(heavy, tk.links.score(k4, [(0, 1)], "katz", beta=0.5 / 3))


def test_bad_arguments_are_named():
    g = tk.datasets.karate()
    with pytest.raises(KeyError, match="99"):
        tk.links.score(g, [(0, 99)], "jaccard")
    with pytest.raises(ValueError, match="adamic_adar"):
        tk.links.top(g, "adamic")
    with pytest.raises(ValueError, match="not beta"):
        tk.links.top(g, "jaccard", beta=0.1)
    with pytest.raises(ValueError, match="not weight"):
        tk.links.top(g, "distance", weight="contexts")
    with pytest.raises(MemoryError, match="rooted_pagerank"):
        tk.links.top(tk.Graph.from_edges(np.arange(2_000_000).reshape(-1, 2)), "simrank")


@pytest.mark.parametrize("tol", [1e-2, 1e-4, 1e-7])
@pytest.mark.parametrize("shape", ["random", "directed", "ring"])
def test_the_tolerance_of_simrank_bounds_its_error(shape, tol):
    if shape == "ring":
        g = tk.Graph.from_edges([(0, 2), *((v, (v + 1) % 40) for v in range(40))], directed=True)
    else:
        g = random_graph(90, 120 if shape == "directed" else 400, directed=shape == "directed")
    found = tk.links.score(g, all_pairs(g), "simrank", tol=tol)
    assert np.abs(found - score_matrix(g, "simrank").ravel()).max() <= tol


@pytest.mark.parametrize("method", LOCAL)
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weight", [None, "weight"])
def test_the_shortcut_past_a_hub_loses_nothing(method, directed, weight):
    g = with_a_hub(300, directed)
    pairs = absent(g, ordered=True)
    scores = tk.links.score(g, pairs, method, weight=weight)
    order = np.lexsort((-scores, pairs[:, 0]))
    order = order[np.arange(len(order)) - pairs[:, 0].searchsorted(pairs[:, 0]) < 4]
    best = tk.links.top_per_node(g, method, 4, weight=weight)
    assert np.array_equal(best.pairs, pairs[order])
    assert np.array_equal(best.scores, scores[order])


@pytest.mark.parametrize("rows", [40, 150])
@pytest.mark.parametrize("weight", [None, "weight"])
def test_the_tree_of_flows_equals_a_flow_for_each_pair(rows, weight):
    g = random_graph(50, rows, weighted=True)
    each = tk.links.top_per_node(g, "min_cut", 50, weight=weight)
    close(each.scores, tk.links.score(g, each.pairs, "min_cut", weight=weight))
    scores = tk.links.score(g, absent(g), "min_cut", weight=weight)
    for k in (1, 30, 600):
        close(tk.links.top(g, "min_cut", k, weight=weight).scores, np.sort(scores)[::-1][:k])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("method", [name for name in METHODS if name not in LOCAL])
def test_nodes_without_ties_change_no_score(method, directed):
    edges = random_graph(12, 20, directed=directed).edges
    weight, pairs = np.arange(len(edges)) % 4, np.array(all_pairs(random_graph(14, 0)))[::3]
    small = tk.Graph.from_edges(edges, directed=directed, weight=weight, num_nodes=14)
    large = tk.Graph.from_edges(7 * edges, directed=directed, weight=weight, num_nodes=30_000)
    options = {} if method == "distance" else {"weight": "weight"}
    expected = tk.links.score(small, pairs, method, **options)
    close(tk.links.score(large, 7 * pairs, method, **options), expected)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("method", ["katz", "rooted_pagerank", "normed_hitting_time"])
def test_a_solve_on_the_nearby_nodes_has_the_bits_of_one_on_all(method, directed, monkeypatch):
    ends = np.arange(90_000)
    edges = np.column_stack([ends, ends + 1])[ends % (20 if "time" in method else 5000) > 0]
    g = tk.Graph.from_edges(edges, directed=directed, weight=1 + edges[:, 0] % 3 / 7)
    pairs = [(1002, 1004), (1003, 1009), (1002, 1030)]
    sizes, part = [], WalkScorer.part
    monkeypatch.setattr(
        WalkScorer, "part", lambda s, near: sizes.append(len(near)) or part(s, near)
    )
    nearby = tk.links.score(g, pairs, method, weight="weight")
    assert 0 < sizes[0] < 500
    monkeypatch.setattr(WalkScorer, "pairs", lambda s, *given: s.solved_pairs(*given))
    assert np.array_equal(nearby, tk.links.score(g, pairs, method, weight="weight"))
