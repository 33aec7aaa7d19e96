"""Every served function beside NetworkX's own, on graphs of every kind."""

import functools
import math
import os
import re

import networkx as nx
import numpy as np
import pytest

from support.nx_backend import FUNCTIONS, assert_same, generated, outcome

pytestmark = pytest.mark.filterwarnings("ignore:Note. conversions", "ignore::RuntimeWarning")

GRAPHS = [generated(seed) for seed in range(int(os.environ.get("TIEKIT_NX_GRAPHS", "70")))]
W = "weight='weight'"
TIGHT = "max_iter=3000, tol=1e-13"
HALVES = "[set(list(G)[:2]), set(list(G)[2:])]"
PLAIN, WEIGHTED = [""], ["", W]
PAIR = ["a, b", "a, a", "a, '?'", "'?', a"]
NODES = ["", "a", "[b, '?', a]"]
FLOW = [f"{ends}, capacity='weight'" for ends in PAIR]
# The arguments after the graph G, whose nodes include a, b and c.
CALLS = {
    "degree_centrality in_degree_centrality out_degree_centrality": PLAIN,
    "betweenness_centrality": [
        *WEIGHTED,
        *("normalized=False, endpoints=True", "k=1, seed=1", "k=99", "k=len(G), seed=1"),
        *("k=3, seed=2, endpoints=True", f"k=3, seed=2, normalized=False, {W}"),
    ],
    "edge_betweenness_centrality": [*WEIGHTED, "k=2, seed=3, normalized=False"],
    "betweenness_centrality_subset": ["[a, b], [b, c, '?']", f"[a], G, True, {W}", "[], [a]"],
    "newman_betweenness_centrality": [*WEIGHTED, "a, normalized=False"],
    "closeness_centrality": ["", "a", "'?'", "distance='weight', wf_improved=False"],
    "harmonic_centrality": [*NODES, "distance='weight'", "[a], 'weight', [b, c]", "sources=[b]"],
    "eigenvector_centrality": [TIGHT, f"{TIGHT}, {W}"],
    "katz_centrality": [
        f"0.05, {TIGHT}",
        f"0.01, dict(G.degree), {TIGHT}, normalized=False, {W}",
        "beta={}",
    ],
    "pagerank": [TIGHT, f"0.6, {{a: 2, b: 1, '?': 1}}, {TIGHT}, weight=None"],
    "hits voterank": PLAIN,
    "has_path bidirectional_shortest_path dijkstra_path dijkstra_path_length": PAIR,
    "shortest_path": ["", "a", f"a, {W}", "target=a", f"target=a, {W}", W, *PAIR, f"a, b, {W}"],
    "shortest_path_length": [
        *("", W, "a", f"a, {W}", "target=a", f"target=a, {W}", *PAIR, f"a, b, {W}", "method=''")
    ],
    "average_shortest_path_length": [*WEIGHTED, f"{W}, method='unweighted'", "method=''"],
    "all_shortest_paths": [*PAIR, f"a, b, {W}", f"'?', b, {W}"],
    "single_source_shortest_path single_source_shortest_path_length": [
        "a",
        "a, 1.5",
        "a, 0",
        "0.1",
    ],
    "all_pairs_shortest_path_length all_pairs_dijkstra_path_length": ["", "2", "1.5"],
    "single_source_dijkstra": ["a", *PAIR, "a, cutoff=3", "a, b, 2", "a, weight=None"],
    "single_source_dijkstra_path_length": ["a", "a, 2.5", "'?'"],
    "single_source_bellman_ford_path_length node_connected_component": ["a", "'?'"],
    "connected_components number_connected_components is_connected": PLAIN,
    "strongly_connected_components number_strongly_connected_components": PLAIN,
    "weakly_connected_components number_weakly_connected_components": PLAIN,
    "is_strongly_connected is_weakly_connected biconnected_components articulation_points": PLAIN,
    "maximum_flow maximum_flow_value minimum_cut minimum_cut_value": FLOW,
    "edge_connectivity": ["", "a, b", "a", "cutoff=1", "a, b, cutoff=1"],
    "node_connectivity minimum_edge_cut minimum_node_cut": ["", "a, b", "a, '?'"],
    "stoer_wagner": ["", "weight=None"],
    "core_number onion_layers transitivity overall_reciprocity": PLAIN,
    "k_core k_shell": ["", "2"],
    "k_truss k_clique_communities": ["1", "2", "3", "4"],
    "triangles square_clustering reciprocity": NODES,
    "clustering": [*NODES, W],
    "average_clustering": [*WEIGHTED, "[a, b, a]", "count_zeros=False"],
    "triadic_census": ["", "[a, b]", "[a, a]"],
    "find_cliques": ["", "[a]", "[a, b]"],
    "enumerate_all_cliques label_propagation_communities girvan_newman global_efficiency": PLAIN,
    "node_clique_number": ["", "a", "[b, a]"],
    "constraint effective_size": ["", "[a, b]", f"G, {W}"],
    "constraint": [W],
    "degree_assortativity_coefficient": [*WEIGHTED, "'in', 'out'", "nodes=list(G)[1:]"],
    "attribute_assortativity_coefficient": ["'kind'", "'kind', list(G)[1:]"],
    "numeric_assortativity_coefficient": ["'size'", "'size', list(G)[2:]", "'?'"],
    "average_neighbor_degree average_degree_connectivity": [
        *(*WEIGHTED, f"'in', 'out', {W}", "'in+out', 'in'", "nodes=[b, a, b]", "'?'")
    ],
    "louvain_communities asyn_lpa_communities": ["seed=1", f"{W}, seed=1"],
    "greedy_modularity_communities": [*WEIGHTED, "cutoff=3", "best_n=2", "best_n=1", "cutoff=0"],
    "modularity": [HALVES, f"iter({HALVES}), None, 0.5", "[{a}]"],
    "partition_quality": [HALVES, "[{a}]"],
    "jaccard_coefficient adamic_adar_index resource_allocation_index preferential_attachment": [
        *("", "[(a, b), (c, a)]", "[(a, '?')]")
    ],
    "simrank_similarity": ["None, None, 0.5, tolerance=1e-9", "a, None, 0.3, tolerance=1e-9"],
    "bridges has_bridges": ["", "a", "'?'"],
    "local_bridges": [*WEIGHTED, "False"],
    "eccentricity": [*NODES, W],
    "diameter radius center periphery": [*WEIGHTED, "usebounds=True"],
    "cut_size conductance normalized_cut_size": ["[a, b]", f"[a, '?'], [b, c], {W}", "[a, b], G"],
    "volume": ["[a, b, a, '?']", f"[a], {W}"],
}
CASES = [(name, text) for names, texts in CALLS.items() for name in names.split() for text in texts]


# Where several answers are right, or NetworkX's is less exact: (G, arguments, ours, theirs).
def any_order(G, args, ours, theirs):
    assert_same(ours, theirs, ordered=False)


def same_sets(G, args, ours, theirs):
    assert len(ours[1]) == len(theirs[1])
    assert {(type(x), frozenset(x)) for x in ours[1]} == {
        (type(x), frozenset(x)) for x in theirs[1]
    }


def near(G, args, ours, theirs):
    assert_same(ours, theirs, tolerance=1e-4)


def as_short(G, args, ours, theirs):
    if not isinstance(ours, list):
        return assert_same(ours, theirs)
    assert (ours[0], ours[-1]) == (theirs[0], theirs[-1])
    assert nx.is_path(G, ours)
    return None


def some_flow(G, args, ours, theirs):
    (source, sink), (value, flows) = args, ours
    assert_same(value, theirs[0])
    assert [(u, list(row)) for u, row in flows.items()] == [(u, list(G[u])) for u in G]
    for u in G:
        assert all(0 <= x <= max(G[u][v].get("weight", math.inf), 0) for v, x in flows[u].items())
        sent = sum(flows[u].values()) - sum(row.get(u, 0) for row in flows.values())
        assert sent == {source: value, sink: -value}.get(u, 0)


def some_cut(G, args, ours, theirs):
    if args:
        return assert_same(ours, theirs)
    assert (type(ours), len(ours)) == (set, len(theirs))
    edges = all(isinstance(x, tuple) and x not in G for x in ours)
    rest = nx.DiGraph(G) if G.is_directed() else nx.Graph(G)
    (rest.remove_edges_from if edges else rest.remove_nodes_from)(ours)
    assert len(rest) == 1 or not nx.is_strongly_connected(rest.to_directed())
    return None


def lightest_cut(G, args, ours, theirs):
    assert_same(ours[0], theirs[0])
    assert nx.community.is_partition(G, ours[1])
    assert ours[0] in {nx.cut_size(G, *ours[1], weight=weight) for weight in ("weight", None)}


def some_partition(G, args, ours, theirs):
    assert type(ours) is type(theirs)
    ours, theirs = (x[1] if isinstance(x, tuple) else x for x in (ours, theirs))
    assert nx.community.is_partition(G, ours)
    assert set(map(type, ours)) == set(map(type, theirs))


def as_many_levels(G, args, ours, theirs):
    assert [(type(x), len(x)) for x in ours[1]] == [(type(x), len(x)) for x in theirs[1]]


def same_first_winner(G, args, ours, theirs):
    assert ours[:1] == theirs[:1]


def same_if_unique(G, args, ours, theirs):
    values = np.linalg.svd(nx.to_numpy_array(G), compute_uv=False)
    if len(G) == 0 or values[0] > 1.001 * values[1]:
        near(G, args, ours, theirs)


def equal_numbers(G, args, ours, theirs):
    assert ours == pytest.approx(theirs)


def same_correlation(G, args, ours, theirs):
    # Without variance NetworkX divides one rounding error by another.
    if math.isnan(ours):
        assert not 1e-6 < abs(theirs) < math.inf
    else:
        assert_same(ours, theirs)


JUDGES = {
    "onion_layers node_clique_number single_source_bellman_ford_path_length": any_order,
    "find_cliques k_clique_communities bridges": same_sets,
    "eigenvector_centrality katz_centrality simrank_similarity": near,
    "shortest_path bidirectional_shortest_path": as_short,
    "maximum_flow": some_flow,
    "minimum_edge_cut minimum_node_cut": some_cut,
    "stoer_wagner": lightest_cut,
    "louvain_communities asyn_lpa_communities greedy_modularity_communities": some_partition,
    "girvan_newman": as_many_levels,
    "voterank": same_first_winner,
    "hits": same_if_unique,
    "square_clustering": equal_numbers,
    "degree_assortativity_coefficient numeric_assortativity_coefficient": same_correlation,
}
JUDGE = {name: judge for names, judge in JUDGES.items() for name in names.split()}


@functools.cache
def compiled(text):
    return eval(f"lambda G, a, b, c: (lambda *args, **kwargs: (args, kwargs))({text})")


def is_failure_of_networkx(result):
    """It cannot sort mixed nodes, and its power iteration may not settle."""
    unsortable = isinstance(result, TypeError) and re.search("between|compared", str(result))
    return unsortable or isinstance(result, nx.PowerIterationFailedConvergence)


def test_every_function_has_a_case():
    assert {name for name, _ in CASES} == FUNCTIONS.keys() - {"leiden_communities"}


@pytest.mark.parametrize(("name", "text"), CASES)
def test_same_outcome(name, text):
    served = 0
    for number, (G, nodes) in enumerate(GRAPHS):
        args, kwargs = compiled(text)(G, *nodes)
        ours = outcome(FUNCTIONS[name], G, *args, **kwargs, backend="tiekit")
        if isinstance(ours, NotImplementedError):
            continue
        served += 1
        args, kwargs = compiled(text)(G, *nodes)
        theirs = outcome(FUNCTIONS[name], G, *args, **kwargs)
        if is_failure_of_networkx(theirs):
            continue
        try:
            if name in JUDGE and not any(isinstance(x, Exception) for x in (ours, theirs)):
                JUDGE[name](G, args, ours, theirs)
            else:
                assert_same(ours, theirs)
        except AssertionError as error:
            error.add_note(f"graph {number}: {G!r} {nodes} {G.edges(data='weight')}")
            error.add_note(f"ours: {ours!r}\ntheirs: {theirs!r}")
            raise
    assert served > len(GRAPHS) / 5
