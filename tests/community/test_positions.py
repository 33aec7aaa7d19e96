import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from scipy.special import xlogy

import tiekit as tk
from support.community import INSTRUCTOR, adjacency, groups_of, planted, same_groups
from support.graphs import graphs, random_graph


def test_concor_on_karate():
    model = tk.concor(tk.datasets.karate(), depth=1)
    assert set(model.groups[0]) == INSTRUCTOR - {8}
    np.testing.assert_allclose(model.density, [[33 / 120, 10 / 288], [10 / 288, 35 / 153]])
    assert model.image.tolist() == [[1, 0], [0, 1]]
    assert len(tk.concor(tk.datasets.karate())) == 4


def test_concor_splits_each_mode():
    g = tk.datasets.davis_women()
    women = tk.concor(g, depth=1).membership[g.node_data["side"] == 0]
    assert (np.flatnonzero(women == women[0]) + 1).tolist() == [1, 2, 3, 4, 5, 6, 7, 9]


@pytest.mark.parametrize(
    "find", [tk.concor, lambda g, **more: tk.equivalence_blockmodel(g, 4, **more)]
)
def test_positions_use_every_relation(find):
    def orders(bosses, staff):
        return tk.Graph.from_edges(
            list(itertools.product(bosses, staff)), directed=True, num_nodes=12
        )

    first, second = orders(range(6), range(6, 12)), orders([0, 1, 2], [6, 7, 8])
    assert same_groups(find(first, relations=[second]), np.arange(12) // 3)


@given(graphs(min_nodes=1, weights=st.sampled_from([1, 4])), st.integers(1, 3))
def test_images_follow_the_definition(g, count):
    position = np.arange(g.num_nodes) % count
    a = g.to_scipy().toarray()
    apart = ~np.eye(g.num_nodes, dtype=bool)
    models = {rule: tk.blockmodel(g, position, rule=rule) for rule in ("density", "any", "all")}
    for r, s in itertools.product(set(position), repeat=2):
        block = a[np.outer(position == r, position == s) & apart]
        density = block.mean() if len(block) else np.nan
        assert models["any"].density[r, s] == pytest.approx(density, nan_ok=True)
        assert models["any"].image[r, s] == block.any()
        assert models["all"].image[r, s] == (block.any() and block.all())
        assert models["density"].image[r, s] == (block.any() and density >= a[apart].mean())


def log_likelihood(a, blocks, corrected):
    member = np.eye(max(blocks) + 1)[list(blocks)]
    sums = member.T @ a @ member
    margins = (sums.sum(axis=1), sums.sum(axis=0)) if corrected else [member.sum(axis=0)] * 2
    return (xlogy(sums, sums) - xlogy(sums, np.outer(*margins))).sum()


@given(
    graphs(min_nodes=2, max_nodes=6, weights=st.sampled_from([0.3, 1, 3])),
    st.booleans(),
    st.booleans(),
)
def test_two_blocks_reach_the_greatest_likelihood(g, corrected, weighted):
    g = g if weighted else tk.Graph.from_edges(g.edges, num_nodes=g.num_nodes, directed=g.directed)
    a, fit = adjacency(g), tk.fit_block_model(g, 2, degree_corrected=corrected, seed=0)
    best = max(log_likelihood(a, b, corrected) for b in itertools.product((0, 1), repeat=len(a)))
    assert fit.log_likelihood == pytest.approx(best, abs=1e-8)
    assert log_likelihood(a, fit.membership, corrected) == pytest.approx(best, abs=1e-8)
    expected = fit.rates[np.ix_(fit.membership, fit.membership)]
    expected *= np.outer(a.sum(axis=1), a.sum(axis=0)) if corrected else 1
    assert expected.sum() == pytest.approx(a.sum()) == fit.block_matrix.sum()


def test_the_corrected_fit_of_karate():
    fit = tk.fit_block_model(tk.datasets.karate(), 2, starts=50, seed=0)
    assert fit.log_likelihood == pytest.approx(-739.388404)
    assert set(fit.groups[0]) == INSTRUCTOR - {8} | {9}


@pytest.mark.parametrize("corrected", [False, True])
@pytest.mark.parametrize("directed", [False, True])
def test_a_large_fit_recovers_planted_blocks(corrected, directed):
    g, truth = planted(6, 300, 10, 3, directed=directed)
    assert same_groups(
        tk.fit_block_model(g, 6, degree_corrected=corrected, starts=2, seed=0), truth
    )


def test_blocks_need_not_be_communities():
    pairs = np.random.default_rng(0).integers(500, size=(5000, 2)) + np.array([0, 500])
    g = tk.Graph.from_edges(pairs)
    assert same_groups(tk.fit_block_model(g, 2, starts=2, seed=0), g.labels < 500)


def reconstruct(model):
    return [(model.loadings * d) @ model.flows @ (model.loadings * d).T for d in model.activity]


@pytest.mark.parametrize("n", [20, 200])
def test_dedicom_reproduces_a_matrix_of_low_rank(n):
    rng = np.random.default_rng(0)
    loadings = rng.random((n, 3))
    matrix = loadings @ rng.random((3, 3)) @ loadings.T
    model = tk.dedicom(tk.Graph.from_scipy(matrix), 3)
    assert model.fit > 1 - 1e-9
    np.testing.assert_allclose(reconstruct(model)[0], matrix, atol=1e-6)


def test_dedicom_over_time():
    rng = np.random.default_rng(0)
    loadings, flows = rng.random((12, 2)) ** 3, rng.random((2, 2))
    slices = np.array(
        [(loadings * d) @ flows @ (loadings * d).T for d in rng.uniform(0.2, 2, (4, 2))]
    )
    time, *ends = np.indices(slices.shape).reshape(3, -1)
    g = tk.Graph.from_edges(np.column_stack(ends), directed=True, weight=slices.ravel(), time=time)
    model = tk.dedicom(g, 2, periods=[1, 2, 3], tol=1e-6)
    assert model.fit > 0.999
    assert 1 - ((reconstruct(model) - slices) ** 2).sum() / (slices**2).sum() == pytest.approx(
        model.fit
    )
    with pytest.raises(ValueError, match="1 follows 2"):
        tk.dedicom(g, 2, periods=[2, 1])


def test_dedicom_can_take_logarithms():
    g = tk.datasets.les_miserables()
    logged = tk.dedicom(g, 2, weight=np.log1p(g.edge_data["weight"]))
    assert tk.dedicom(g, 2, log=True).fit == pytest.approx(logged.fit)


def test_concor_on_hundreds_of_nodes_follows_the_definition():
    g = random_graph(300, 3000, directed=True, weighted=True)
    a = g.to_scipy().toarray()
    np.fill_diagonal(a, 0)
    rows = np.hstack([a, a.T])
    for _ in range(40):
        rows = np.corrcoef(rows)
    assert same_groups(tk.concor(g, depth=1), rows[0] > 0)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("k", [1, 2, 7, 59, 60])
def test_equivalence_positions_are_scipys_complete_linkage(k, weighted):
    g = random_graph(60, 150, weighted=weighted)
    gaps = squareform(tk.structural_equivalence(g, weight=...), checks=False)
    members = {v: [v] for v in range(60)}
    for made, pair in enumerate(hierarchy.linkage(gaps, "complete")[: 60 - k, :2], 60):
        members[made] = members.pop(pair[0]) + members.pop(pair[1])
    assert groups_of(tk.equivalence_blockmodel(g, k)) == set(map(frozenset, members.values()))
