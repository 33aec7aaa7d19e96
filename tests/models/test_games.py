import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

import tiekit as tk
from support.graphs import graphs, to_networkx
from support.models import adjacency
from tiekit import models

PAIR = tk.Graph.from_edges([(0, 1)])


def alone(n):
    return tk.Graph.from_edges([], num_nodes=n)


def games_with_definitions(n):
    """Each built-in game, with the same one as a user would write it."""
    cost, value = np.random.default_rng(0).uniform(0, [[[0.6]], [[2]]], (2, n, n))
    places = np.stack([np.arange(n), np.arange(n) % 3], axis=1) / 7

    def connections(cost, value):
        def utility(g):
            benefit = 0.5 ** tk.distances(g, g.labels) * (1 - np.eye(n))
            return (value * benefit - cost * adjacency(g)).sum(axis=1)

        return utility

    def by_degrees(formula):
        return lambda g: formula(adjacency(g), adjacency(g).sum(axis=1))

    def labor(a, d):
        told = 0.3 * 0.6 * (1 - 0.6**d) / (0.4 * d.clip(1))
        return 0.6 + 0.4 * (0.3 + 0.7 * (1 - (1 - a * told).prod(axis=1))) - 0.02 * d

    def coauthor(a, d):
        time = 1 / d.clip(1)
        return (a * (time[:, None] + time + np.outer(time, time))).sum(axis=1)

    def trade(a, d):
        return ((d + 1) / (d + 2)) ** 2 / 2 + (a + np.eye(n)) @ (d + 2) ** -2

    return [
        (models.connections_game(0.5, cost, value), connections(cost, value)),
        (models.spatial_game(0.5, places), connections(cdist(places, places), 1)),
        (models.coauthor_game(), by_degrees(coauthor)),
        (models.free_trade_game(), by_degrees(trade)),
        (models.market_sharing_game(), by_degrees(lambda a, d: (1 - a) @ (n - d + 1) ** -2)),
        (models.labor_market_game(0.3, 0.4, 0.02), by_degrees(labor)),
    ]


@given(graphs(directed=False, min_nodes=1, max_nodes=6))
def test_utilities_match_their_definitions(g):
    for game, definition in games_with_definitions(g.num_nodes):
        assert models.utilities(g, game) == pytest.approx(definition(g))


@pytest.mark.parametrize("seed", range(3))
def test_moves_match_the_definition(seed):
    g = tk.generate.erdos_renyi(7, 0.35, seed=seed)
    edges = set(map(tuple, g.edges.tolist()))
    for game, definition in games_with_definitions(7):
        cut, add = [], []
        for pair in itertools.combinations(range(7), 2):
            toggled = tk.Graph.from_edges(edges ^ {pair}, num_nodes=7)
            gains = (definition(toggled) - definition(g))[list(pair)].round(10)
            if gains.max() > 0 and (pair in edges or gains.min() >= 0):
                (cut if pair in edges else add).append(list(pair))
        for given_as in (game, definition):
            found = models.pairwise_stability(g, given_as)
            assert (found.cut.tolist(), found.add.tolist(), bool(found)) == (
                cut,
                add,
                not cut + add,
            )


@pytest.mark.parametrize(
    ("game", "stable_sizes", "best_value"),
    [
        (models.connections_game(0.5, 0.2), [6], 3.6),
        (models.connections_game(0.5, 0.3), [3, 3, 3, 3, 4, 4, 4], 2.7),
        (models.connections_game(0.5, 0.6), [0], 0.9),
        (models.coauthor_game(), [6], 12),
    ],
)
def test_all_networks_of_four(game, stable_sizes, best_value):
    stable = models.stable_networks(alone(4), game)
    assert sorted(g.num_edges for g in stable) == stable_sizes
    assert all(models.pairwise_stability(g, game) for g in stable)
    found = models.efficiency(alone(4), game)
    assert found.best_value == pytest.approx(best_value)
    assert not found
    assert models.efficiency(found.best, game)


@pytest.mark.parametrize(
    ("cost", "links"), [(0.24, (15, 45)), (0.26, (5, 9)), (1.2, (0, 9)), (1.6, (0, 0))]
)
def test_the_efficient_network_by_search_and_by_formula(cost, links):
    game = models.connections_game(0.5, 2 * cost, 2)
    assert tuple(models.efficiency(alone(n), game).best.num_edges for n in (6, 10)) == links


def test_an_improving_path_replays_to_a_stable_network():
    game = models.connections_game(0.6, 0.4)
    path = models.improving_path(alone(15), game, seed=0)
    peer = nx.empty_graph(15)
    for move, added in zip(path.moves.tolist(), path.added, strict=True):
        assert peer.has_edge(*move) != added
        (peer.add_edge if added else peer.remove_edge)(*move)
    assert nx.utils.graphs_equal(peer, to_networkx(path.graph))
    assert path.stable
    assert models.pairwise_stability(path.graph, game)


def test_a_game_can_cycle():
    def circular(g):
        # Node 2 wants a link to node 0 just when node 1 has one, and node 1 the opposite.
        first, second = adjacency(g)[0, 1:]
        unwanted = 9 * adjacency(g)[1, 2]
        return [0, (first != second) - unwanted, (first == second) - unwanted]

    path = models.improving_path(alone(3), circular, max_steps=20, seed=0)
    assert (len(path.moves), path.stable, path.cycled) == (20, False, True)
    assert models.stable_networks(alone(3), circular) == []


def test_buyers_pay_the_lowest_prices_that_clear_the_market():
    game = models.buyer_seller_game([np.nan, np.nan, 9, 6, 4], cost=0.5)
    g = tk.Graph.from_edges([(0, 2), (0, 3), (1, 3), (1, 4)])
    assert models.utilities(g, game).tolist() == [4, 4, 4.5, 1, -0.5]
    assert models.efficiency(g, game).best_value == 14
    assert models.pairwise_stability(g, game).cut.tolist() == [[0, 3], [1, 4]]


def connected_pairs(g):
    sizes = tk.components(g).sizes
    return (sizes * (sizes - 1) / 2).sum()


def test_allocation_rules():
    g = tk.Graph.from_edges([(0, 1), (1, 2), (3, 4)])
    exact = [5 / 6, 4 / 3, 5 / 6, 0.5, 0.5]
    assert models.allocate(g, connected_pairs) == pytest.approx(exact)
    assert models.allocate(g, connected_pairs, "egalitarian").tolist() == [0.8] * 5
    assert models.allocate(g, connected_pairs, "component").tolist() == [1, 1, 1, 0.5, 0.5]
    sampled = models.allocate(g, connected_pairs, samples=400, seed=0)
    assert sampled == pytest.approx(exact, abs=0.15)
    assert sampled.sum() == pytest.approx(4)
    game = models.connections_game(0.5, 0.25)
    assert models.allocate(g, game) == pytest.approx([5 / 12, 2 / 3, 5 / 12, 0.25, 0.25])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: models.connections_game(1, 0.1), "decay"),
        (lambda: models.labor_market_game(2, 0.1), "hear"),
        (lambda: models.utilities(PAIR, "coauthor"), "coauthor_game"),
        (lambda: models.utilities(PAIR, lambda g: [1]), "each of 2 nodes"),
        (lambda: models.pairwise_stability(PAIR, lambda g: [1, np.nan]), "node 1 has utility nan"),
        (lambda: models.utilities(PAIR, models.connections_game(0.5, np.eye(3))), "2 x 2"),
        (lambda: models.utilities(PAIR, models.buyer_seller_game({0: -1})), "at least 0"),
        (
            lambda: models.utilities(PAIR, models.spatial_game(0.5, [0, np.nan])),
            "node 1 has location",
        ),
        (lambda: models.efficiency(alone(9), models.spatial_game(0.5, np.arange(9))), "too many"),
        (lambda: models.efficiency(alone(9), models.coauthor_game()), "too many networks"),
        (lambda: models.allocate(PAIR, lambda g: np.nan), "finite"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("uniform", [False, True])
def test_new_links_among_many_nodes_match_the_definition(uniform):
    n = 150
    g = tk.generate.erdos_renyi(n, 1.5 / n, seed=0)
    value = np.full((n, n), 2.0) if uniform else np.random.default_rng(0).uniform(-1, 2, (n, n))
    np.fill_diagonal(value, 0)
    hops = tk.distances(g, g.labels)
    after = np.minimum(hops[:, None], 1 + hops)
    gain = (value[:, None] * (0.6**after - 0.6 ** hops[:, None])).sum(axis=2) - 1.1
    wanted = np.argwhere(np.triu((gain > 0) & (gain.T > 0) & (hops > 1)))
    game = models.connections_game(0.6, 1.1, 2 if uniform else value)
    assert 0 < len(wanted) < n * (n - 1) / 2 - g.num_edges
    assert np.array_equal(models.pairwise_stability(g, game).add, wanted)


@pytest.mark.parametrize("seed", range(20))
def test_each_buyer_gets_what_the_market_would_lose_without_them(seed):
    rng = np.random.default_rng(seed)
    g = tk.generate.erdos_renyi(20, 0.2, seed=seed)
    values, linked = rng.integers(0, 9, 11), adjacency(g)[:11, 11:]

    def surplus(bids):
        return bids[linear_sum_assignment(bids, maximize=True)].sum()

    bids = linked * values[:, None]
    gains = [surplus(bids) - surplus(np.delete(bids, buyer, axis=0)) for buyer in range(11)]
    found = models.utilities(g, models.buyer_seller_game(dict(enumerate(values)), cost=0.25))
    assert found[:11] == pytest.approx(gains - 0.25 * linked.sum(axis=1))
    assert found[11:].sum() == pytest.approx(surplus(bids) - sum(gains))
    # At those prices no buyer would rather buy elsewhere.
    assert (linked * (values[:, None] - found[11:]) <= np.array(gains)[:, None]).all()
