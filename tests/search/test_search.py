import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, to_networkx
from support.spread import assert_near, karate


def test_kleinberg_routing_is_fastest_near_exponent_two():
    def mean_hops(side, exponent):
        lattice = tk.generate.kleinberg(side, exponent=exponent, torus=True, seed=0)
        found = tk.search.greedy(lattice, period=side, trials=5000, seed=0)
        assert found.success_rate == 1
        return found.mean_hops

    small = np.array([mean_hops(200, r) for r in range(5)])
    assert small == pytest.approx([33.8, 28.8, 32.6, 68.8, 91.9], rel=0.05)
    # The best exponent rises towards 2 with the size, and the time grows most slowly there.
    large = np.array([mean_hops(800, r) for r in range(4)])
    assert large.argmin() == (large / small[:4]).argmin() == 2


def test_greedy_routes_get_strictly_nearer_and_a_function_is_a_metric():
    g, points = karate(), np.random.default_rng(0).integers(0, 5, (34, 2))
    options = {"coordinates": points, "trials": 200, "paths": True, "seed": 0}
    found = tk.search.greedy(g, metric="euclidean", **options)
    assert 0 < found.success_rate < 1
    peer = to_networkx(g)
    for (source, target), path, arrived in zip(
        found.pairs, found.paths, found.success, strict=True
    ):
        away = ((points - points[target]) ** 2).sum(axis=1)
        assert (path[0], path[-1] == target) == (source, arrived)
        for u, v in itertools.pairwise(path):
            assert v in peer[u]
            assert v == target or away[v] == min(away[list(peer[u])]) < away[u]
        assert arrived or min(away[list(peer[path[-1]])]) >= away[path[-1]]
    custom = tk.search.greedy(g, metric=lambda xs, x: ((xs - x) ** 2).sum(axis=1), **options)
    assert all(map(np.array_equal, custom.paths, found.paths))
    assert tk.search.greedy(g, max_hops=1, **options).hops.max() == 1


def high_degree_by_definition(peer, source, target, radius):
    near = {u: sorted(set(peer[u]) - {u}) for u in peer}
    walk, back = [source], {}
    while (u := walk[-1]) != target:
        via = [v for v in near[u] if radius == 2 and target in near[v]]
        fresh = sorted((v for v in near[u] if v not in walk), key=lambda v: -len(near[v]))
        options = [target] * (target in near[u]) + via + fresh
        if not options and u == source:
            break
        walk.append(options[0] if options else back[u])
        back.setdefault(walk[-1], u)
    seen, counts = {source}, []
    for u in walk:
        seen |= {*near[u], *(w for v in near[u] for w in near[v] if radius == 2)}
        counts.append(len(seen))
    return walk, counts


@given(graphs(min_nodes=1), st.sampled_from([1, 2]))
def test_high_degree_walks_match_the_definition(g, radius):
    found, peer = (
        tk.search.high_degree(g, radius=radius, trials=12, paths=True, seed=0),
        to_networkx(g),
    )
    for pair, path, seen in zip(found.pairs.tolist(), found.paths, found.seen, strict=True):
        assert (path.tolist(), seen.tolist()) == high_degree_by_definition(peer, *pair, radius)
    at_random = tk.search.high_degree(g, found.pairs, strategy="random", seed=0)
    assert np.array_equal(at_random.success, found.success)


def test_high_degree_on_karate():
    hops = tk.search.high_degree(
        karate(), [(u, v) for u in range(34) for v in range(34) if u != v]
    ).hops
    assert (hops.sum(), hops.max()) == (5252, 57)


def test_hubs_beat_chance_on_the_internet():
    g = real_graph("graphs/as20graph.txt.gz")
    assert 12 < tk.search.high_degree(g, seed=0).median_hops < 30
    assert 70 < tk.search.high_degree(g, strategy="random", seed=0).median_hops < 140


@pytest.mark.parametrize(
    ("hierarchies", "homophily", "completion"),
    [(1, 1, 0.06), (2, 1, 0.24), (10, 1, 0.11), (2, -math.log(2), 0.02)],
)
def test_identity_completion_rates(hierarchies, homophily, completion):
    found = tk.search.identity(
        8, group_size=25, hierarchies=hierarchies, homophily=homophily, trials=3000, seed=0
    )
    assert found.completion == pytest.approx(completion, abs=0.03)
    assert (found.graph.num_edges, found.graph.num_loops) == (3200 * 12, 0)


def test_identity_ties_and_routes_follow_a_ternary_tree():
    found = tk.search.identity(
        4, group_size=200, branching=3, hierarchies=1, mean_degree=6, trials=50, paths=True, seed=0
    )
    group = found.groups[:, 0]

    def distance(u, v):
        return sum(group[u] // 3**level != group[v] // 3**level for level in range(4))

    law = np.exp(-np.arange(4)) / np.exp(-np.arange(4)).sum()
    assert np.bincount(distance(*found.graph.edges.T)) / 16_200 == pytest.approx(law, abs=0.015)
    peer = to_networkx(found.graph)
    for (_, target), path in zip(found.pairs, found.paths, strict=True):
        for u, v in itertools.pairwise(path):
            assert distance(v, target) == distance(list(peer[u]), target).min()
    with pytest.raises(ValueError, match="mean_degree"):
        tk.search.identity(3, group_size=4, hierarchies=1, homophily=100, mean_degree=8)


@given(graphs(min_nodes=1), st.integers(1, 3), st.integers(1, 3))
def test_referrals_match_the_definition(g, fan_out, depth):
    rng, peer = np.random.default_rng(g.num_edges), to_networkx(g)
    expertise, estimates = rng.random((2, g.num_nodes, 2)) ** 2
    social, query = rng.random(g.num_nodes), np.array([3, 4])
    relevance = 0.7 * estimates @ query / (5 * 2**0.5) + 0.3 * social
    weight, chain, asked, answers = {0: 1}, {0: [0]}, [], []
    while len(answers) < 2 and (waiting := set(weight) - set(asked)):
        asked.append(u := max(waiting, key=weight.get))
        if u != 0 and expertise[u] @ query / (5 * 2**0.5) >= 0.5:
            answers.append(chain[u])
        elif len(chain[u]) <= depth:
            for v in sorted(set(peer[u]) - set(asked), key=lambda v: -relevance[v])[:fan_out]:
                weight[v] = weight.get(v, 0) + weight[u] * relevance[v]
                chain[v] = min(chain.get(v, [*chain[u], v]), [*chain[u], v], key=len)
    found = tk.search.referral(
        g,
        expertise,
        query,
        [0, 0],
        estimates=estimates,
        sociability=social,
        fan_out=fan_out,
        max_depth=depth,
        answers=2,
    )
    assert [c.tolist() for c in found.chains] == answers * 2
    assert found.asked.tolist() == [len(asked) - 1] * 2


def test_the_match_of_a_query_and_feedback():
    g = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)], directed=True)
    expertise = [[0, 0], [0, 0], [0, 0], [0.8, 0.6]]
    assert tk.search.referral(g, expertise, [1, 0], 0, least_match=0.565685).success_rate == 1
    assert tk.search.referral(g, expertise, [1, 0], 0, least_match=0.565686).success_rate == 0
    learnt = tk.search.referral_feedback(g, expertise, [1, 0], [0, 1, 2, 3], -0.5)
    assert learnt.estimates[3] == pytest.approx([0.75, 0.6])
    assert learnt.sociability == pytest.approx([0.5, 0.375, 0.25, 0.5])
    with pytest.raises(ValueError, match="not all 0"):
        tk.search.referral(g, expertise, [0, 0])
    with pytest.raises(ValueError, match="node 1 has expertise 2"):
        tk.search.referral(g, [0, 2, 0, 0], [1])


@pytest.mark.parametrize(
    ("children", "presence", "rarity"),
    [(3, 0.5, 1000), (6, 0.5, 100), (2, 0.3, 7), (1, 1, 51), (9, 0.9, 3000)],
)
def test_incentives_match_the_recursion(children, presence, rarity):
    table = tk.search.incentives(children, presence, rarity, max_reward=300)
    success, depth = [0.0], [0]
    for reward in range(1, 301):
        offer = max(range(reward), key=lambda x: ((reward - x - 1) * success[x], x))
        success.append(
            1 - (1 - presence * (1 - (1 - 1 / rarity) * (1 - success[offer]))) ** children
        )
        depth.append(depth[offer] + 1)
        row = table.depth_at(reward)
        assert (row, table.offer[row]) == (depth[-1], offer)
        assert table.success_rate[row] == pytest.approx(success[-1])


def test_known_rewards():
    assert tk.search.incentives(3, 0.5, 1000).reward[1:9].tolist() == [1, 2, 4, 8, 15, 28, 53, 102]
    assert tk.search.incentives(6, 0.5, 1000).reward[1:9].tolist() == [1, 2, 4, 6, 9, 12, 16, 26]
    assert [tk.search.incentives(6, 0.5, n).least_reward(0.5) for n in (100, 1000, 10_000)] == [
        7,
        12,
        17,
    ]
    assert tk.search.incentives(3, 0.5, 100, max_reward=582).least_reward(0.5) is None


def test_incentive_rates_match_random_trees():
    rng, table = np.random.default_rng(0), tk.search.incentives(3, 0.5, 20)
    level, found_at = np.ones(40_000, dtype=int), np.zeros(40_000)
    for depth in range(1, 5):
        level = rng.binomial(3 * level, 0.5)
        found_at[(found_at == 0) & (rng.binomial(level, 1 / 20) > 0)] = depth
    assert_near(np.mean(found_at > 0), 0.0025, table.success_rate[4])
    assert_near(found_at[found_at > 0].mean(), 0.01, table.mean_hops[4])
