"""Registration, the cache, declining, and the choice of when to run."""

import copy
import itertools
import os
import pickle
import random
import subprocess
import sys
from decimal import Decimal

import networkx as nx
import numpy as np
import pytest

from support.nx_backend import FUNCTIONS, assert_same
from tiekit.nx_backend import backend
from tiekit.nx_backend.registry import ADAPTERS, from_size, is_converted

pytestmark = pytest.mark.filterwarnings("ignore:Note. conversions")


@pytest.fixture
def served(monkeypatch):
    """Turn automatic dispatch on, and list the calls that tiekit answers."""
    names = []

    def watched(name):
        def run(*args, **kwargs):
            result = ADAPTERS[name].run(*args, **kwargs)
            names.append(name)
            return result

        return run

    for name in ADAPTERS:
        monkeypatch.setattr(backend, name, watched(name))
    monkeypatch.setattr(nx.config.backend_priority, "algos", ["tiekit"])
    return names


def ring(n=1200):
    G = nx.connected_watts_strogatz_graph(n, 4, 0.1, seed=0)
    nx.set_edge_attributes(G, {e: 1 + sum(e) % 3 for e in G.edges}, "weight")
    return G


def test_the_listed_functions_are_those_served():
    assert FUNCTIONS.keys() == ADAPTERS.keys()
    assert len(ADAPTERS) == 100


def test_an_unchanged_script():
    script = """
import sys, networkx as nx
assert "tiekit" not in sys.modules and "numpy" not in sys.modules
G = nx.karate_club_graph()
print(round(nx.betweenness_centrality(G)[0], 4), "tiekit" in G.__networkx_cache__)
"""
    environment = os.environ | {"NETWORKX_BACKEND_PRIORITY": "tiekit"}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output.split() == ["0.4376", "True"]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph])
def test_no_edit_leaves_a_stale_answer(kind):
    G = nx.cycle_graph(6, kind)
    view = G.subgraph(range(5))
    edits = [
        lambda: None,
        lambda: G.edges[next(iter(G.edges))].update(weight=9),
        lambda: G.add_edge(0, 3, weight=0.5),
        lambda: G.remove_node(2),
    ]
    for edit in edits:
        edit()
        for graph, distance in itertools.product([G, view], ["weight", None]):
            ours = nx.closeness_centrality(graph, distance=distance, backend="tiekit")
            assert_same(ours, nx.closeness_centrality(graph, distance=distance))


def test_a_used_graph_still_pickles_and_needs_no_tiekit():
    G = nx.karate_club_graph()
    expected = nx.pagerank(G, backend="tiekit")
    assert b"tiekit.nx_backend" not in pickle.dumps(G)
    for twin in (pickle.loads(pickle.dumps(G)), copy.deepcopy(G)):
        assert nx.pagerank(twin, backend="tiekit") == expected


def test_a_copied_core_shares_no_attributes():
    G = nx.karate_club_graph()
    core = nx.k_core(G, backend="tiekit")
    core.nodes[0]["club"] = core.edges[0, 1]["weight"] = core.graph["name"] = None
    assert nx.utils.graphs_equal(G, nx.karate_club_graph())


@pytest.mark.parametrize("value", [0, -1, np.inf, np.nan, Decimal(2), "2", None, 2**60, 10**400])
def test_lengths_that_tiekit_refuses_are_declined(value):
    G = nx.path_graph(3)
    G.edges[0, 1]["weight"] = value
    with pytest.raises(NotImplementedError):
        nx.betweenness_centrality(G, weight="weight", backend="tiekit")


@pytest.mark.parametrize("kind", [np.int8, np.uint64, np.float32, np.float64, bool])
def test_other_kinds_of_number(kind):
    G = nx.Graph([(0, 1, {"weight": kind(1)}), (1, 2, {"weight": 2})])
    assert nx.dijkstra_path_length(G, 0, 2, backend="tiekit") == 3


@pytest.mark.parametrize(
    "call",
    [
        lambda G: nx.pagerank(G, dangling={0: 1}),
        lambda G: nx.pagerank(G, nstart={0: 1}),
        lambda G: nx.closeness_centrality(G, distance=lambda u, v, data: 2),
        lambda G: nx.maximum_flow_value(G, 0, 9, "weight", nx.flow.dinitz, cutoff=1),
        lambda G: nx.betweenness_centrality_subset(G, iter([0, 1]), G),
        lambda G: nx.betweenness_centrality(G, 5, weight="zero", seed=random.Random(1)),
    ],
)
def test_a_declined_call_is_networkx_own(call, request):
    G = ring(200)
    G.edges[next(iter(G.edges))]["zero"] = 0
    expected = call(G)
    served = request.getfixturevalue("served")
    assert_same(call(G), expected)
    assert set(served) <= {"single_source_dijkstra_path_length"}


def test_a_class_with_its_own_adjacency_is_declined():
    class Plain(nx.Graph):
        pass

    class Mirror(nx.Graph):
        def __getitem__(self, node):
            return {}

    assert nx.is_connected(Plain([(0, 1)]), backend="tiekit")
    with pytest.raises(NotImplementedError):
        nx.is_connected(Mirror([(0, 1)]), backend="tiekit")


def test_automatic_dispatch_takes_only_what_pays(served):
    G = ring()
    G.add_edge("a", "b")
    nx.betweenness_centrality(nx.path_graph(5))
    nx.number_connected_components(G)
    nx.clustering(G, 0)
    nx.shortest_path(G, 0, 1)
    nx.single_source_dijkstra_path_length(G, 0, cutoff=2)
    nx.single_source_dijkstra_path_length(G, "a")
    assert served == []
    nx.clustering(G=G)
    nx.number_connected_components(G)
    nx.single_source_dijkstra_path_length(G, source=0)
    assert served == [
        "clustering",
        "number_connected_components",
        "single_source_dijkstra_path_length",
    ]


@pytest.mark.parametrize(
    "name", ["diameter", "eccentricity", "average_shortest_path_length", "stoer_wagner"]
)
def test_a_graph_plainly_in_pieces_is_not_converted_to_be_refused(served, name):
    G = nx.empty_graph(2000)
    with pytest.raises(nx.NetworkXError, match="not connected"):
        getattr(nx, name)(G)
    assert served == []
    getattr(nx, name)(nx.path_graph(200))
    assert served == [name]


def test_a_short_search_settles_strong_connectivity(served):
    G = nx.empty_graph(2000, nx.DiGraph)
    assert not nx.is_strongly_connected(G)
    assert not is_converted(G)
    nx.add_path(G, range(2000))
    assert not nx.is_strongly_connected(G)
    G.add_edge(1999, 0)
    assert nx.is_strongly_connected(G)
    assert served == ["is_strongly_connected"] * 3


@pytest.mark.parametrize(("n", "arcs"), [(0, 0), (5, 0), (5, 7), (5, 25)])
def test_size_counts_nodes_and_arcs(n, arcs):
    G = nx.empty_graph(n, nx.DiGraph)
    G.add_edges_from(divmod(arc, n) for arc in range(arcs))
    assert [size for size in range(40) if from_size(size)(G, {}.get)] == list(range(n + arcs + 1))


def test_searches_in_several_batches():
    G = ring(200)
    ours = list(nx.all_pairs_dijkstra_path_length(G, backend="tiekit"))
    assert [(u, list(row.items())) for u, row in ours] == [
        (u, list(row.items())) for u, row in nx.all_pairs_dijkstra_path_length(G)
    ]


@pytest.mark.parametrize("seed", [lambda: 3, lambda: np.random.RandomState(3)])
def test_a_sample_is_the_one_networkx_draws(seed):
    G = nx.karate_club_graph()
    ours = nx.betweenness_centrality(G, k=5, seed=seed(), backend="tiekit")
    assert_same(ours, nx.betweenness_centrality(G, k=5, seed=seed()))


def test_rounding_hides_no_tie():
    G = nx.Graph()
    G.add_weighted_edges_from([(0, 1, 0.1), (1, 2, 0.2), (0, 3, 0.15), (3, 2, 0.15)])
    scores = nx.betweenness_centrality(G, normalized=False, weight="weight", backend="tiekit")
    assert list(scores.values()) == pytest.approx([1, 0.5, 0, 0.5])


def test_the_tolerance_does_not_grow_with_the_graph():
    G = nx.path_graph(5, nx.DiGraph)
    G.add_nodes_from(range(2000))
    ranks = nx.pagerank(G, backend="tiekit")
    assert ranks[4] / ranks[0] == pytest.approx(3.70863125)


def test_a_long_path_converges():
    scores = nx.eigenvector_centrality(nx.path_graph(200), backend="tiekit")
    wave = np.sin(np.arange(1, 201) * np.pi / 201)
    assert list(scores.values()) == pytest.approx(wave / np.linalg.norm(wave), abs=1e-6)


@pytest.mark.parametrize(
    "name",
    [
        "louvain_communities",
        "leiden_communities",
        "greedy_modularity_communities",
        "asyn_lpa_communities",
    ],
)
def test_planted_groups_are_found(name):
    G = nx.relabel_nodes(nx.ring_of_cliques(4, 12), lambda v: (v // 12, v))
    options = {} if "greedy" in name else {"seed": 1}
    groups = FUNCTIONS[name](G, **options, backend="tiekit")
    assert sorted(sorted(v[0] for v in group) for group in groups) == [[c] * 12 for c in range(4)]


@pytest.mark.parametrize("options", [{}, {"cutoff": 9}, {"best_n": 2}, {"resolution": 2}])
def test_greedy_merges_without_ties(options):
    G, rng = nx.gnm_random_graph(40, 90, seed=1), random.Random(0)
    nx.set_edge_attributes(G, {edge: rng.random() for edge in G.edges}, "weight")
    greedy = nx.community.greedy_modularity_communities
    assert set(greedy(G, "weight", **options, backend="tiekit")) == set(
        greedy(G, "weight", **options)
    )


def test_first_splits_and_winners_of_the_karate_club():
    G = nx.karate_club_graph()
    ours, theirs = (nx.community.girvan_newman(G, backend=b) for b in ("tiekit", "networkx"))
    assert list(itertools.islice(ours, 4)) == list(itertools.islice(theirs, 4))
    assert nx.voterank(G, 8, backend="tiekit") == nx.voterank(G, 8)


def test_leiden_levels_grow_coarser():
    G = ring(300)
    counts = [
        len(nx.community.leiden_communities(G, max_level=level, seed=0, backend="tiekit"))
        for level in (1, 2, 99, None)
    ]
    assert counts[0] > counts[1] >= counts[2] == counts[3]
