import collections
import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tiekit as tk
from support.graphs import graphs, random_graph

LABELS = {"node_label": "atom", "edge_label": "bond"}


def complete(n):
    return tk.Graph.from_edges(list(itertools.combinations(range(n), 2)))


def labelled(g):
    atoms = np.array(["C", "C", "O"])[np.arange(g.num_nodes) % 3]
    return g.with_node_data(atom=atoms).with_edge_data(bond=(g.edges.sum(axis=1) % 4 == 0) + 1)


def canonical(g, chosen):
    """The least relabelling of some edges, and each order of their nodes that gives it."""
    ends, bonds, atoms = g.edges[chosen].tolist(), g.edge_data["bond"][chosen], g.node_data["atom"]
    forms = collections.defaultdict(list)
    for order in itertools.permutations({v for edge in ends for v in edge}):
        ties = [(*sorted(map(order.index, e)), b) for e, b in zip(ends, bonds, strict=True)]
        forms[tuple(atoms[v] for v in order), tuple(sorted(ties))].append(order)
    return min(forms.items())


def subgraphs(g, most):
    ties = np.flatnonzero(g.edges[:, 0] != g.edges[:, 1])
    for size in range(1, most + 1):
        for chosen in map(list, itertools.combinations(ties, size)):
            if nx.is_connected(nx.Graph(g.edges[chosen].tolist())):
                yield canonical(g, chosen)


def forms_of(patterns):
    return [canonical(p, list(range(p.num_edges)))[0] for p in patterns]


@settings(max_examples=20)
@given(st.lists(graphs(max_nodes=5, directed=False).map(labelled), max_size=4), st.integers(1, 2))
def test_patterns_equal_those_of_listing_every_subgraph(collection, support):
    holders = collections.defaultdict(set)
    for place, g in enumerate(collection):
        for form, _ in subgraphs(g, 4):
            holders[form].add(place)
    found = tk.patterns.frequent(collection, support, max_edges=4, **LABELS)
    ours = sorted(zip(forms_of(found), (h.tolist() for h in found.holders), strict=True))
    assert ours == sorted((form, sorted(h)) for form, h in holders.items() if len(h) >= support)
    assert [np.flatnonzero(c).tolist() for c in found.occur_in(collection).T] == [
        h.tolist() for h in found.holders
    ]


@pytest.mark.parametrize("support", [1, 3])
def test_support_in_one_graph_is_the_least_number_of_images(support):
    g = labelled(random_graph(14, 26))
    copies = collections.defaultdict(list)
    for form, orders in subgraphs(g, 3):
        copies[form] += orders
    expected = {form: min(len(set(c)) for c in zip(*o, strict=True)) for form, o in copies.items()}
    found = tk.patterns.frequent(g, support, max_edges=3, **LABELS)
    assert dict(zip(forms_of(found), found.support, strict=True)) == {
        f: s for f, s in expected.items() if s >= support
    }


def test_counts_of_connected_graphs():
    counts = [len(tk.patterns.frequent([complete(n)], 1, max_edges=21)) for n in (4, 5, 6, 7)]
    assert counts == [9, 30, 142, 995]
    with pytest.raises(ValueError, match="more than 20 patterns"):
        tk.patterns.frequent([complete(6)], limit=20)


def test_a_hub_costs_no_memory_and_threads_change_nothing():
    star = tk.Graph.from_edges([(0, leaf) for leaf in range(1, 3000)])
    assert tk.patterns.frequent([star], max_edges=8).edges.tolist() == list(range(1, 9))
    collection = [labelled(random_graph(12, 16, seed=seed)) for seed in range(20)]
    one, many = (tk.patterns.frequent(collection, 0.3, threads=t, **LABELS) for t in (1, 4))
    assert one.description.tolist() == many.description.tolist()


def test_only_patterns_tell_a_hexagon_from_two_triangles():
    hexagon = tk.Graph.from_edges([(v, (v + 1) % 6) for v in range(6)])
    triangles = tk.Graph.from_edges([(v, v // 3 * 3 + (v + 1) % 3) for v in range(6)])
    rows = tk.patterns.WeisfeilerLehman().fit_transform([hexagon, triangles])
    assert (rows @ rows.T).toarray().tolist() == [[144, 144], [144, 144]]
    data = [hexagon, triangles] * 4, ["ring", "pair"] * 4
    assert tk.patterns.classify(*data, seed=0).accuracy == 0.5
    model = tk.patterns.classify(*data, "patterns", seed=0)
    assert model.accuracy == 1
    assert model.predict([complete(3), hexagon]).tolist() == ["pair", "ring"]
    with pytest.raises(ValueError, match="two classes"):
        tk.patterns.classify(data[0], ["ring"] * 8)


def test_the_subtree_kernel_equals_its_definition():
    collection = [labelled(random_graph(9, 11, seed=seed)) for seed in range(6)]
    counts = []
    for g in collection:
        colors = g.node_data["atom"].tolist()
        counts.append(collections.Counter(colors))
        for _ in range(2):
            around = [[] for _ in colors]
            for (u, v), bond in zip(g.edges, g.edge_data["bond"], strict=True):
                around[u] += [(colors[v], bond)] * int(u != v)
                around[v] += [(colors[u], bond)] * int(u != v)
            colors = [(own, *sorted(others)) for own, others in zip(colors, around, strict=True)]
            counts[-1].update(colors)
    step = tk.patterns.WeisfeilerLehman(rounds=2, **LABELS).fit(collection[:3])
    kernel = step.transform(collection) @ step.transform(collection[:3]).T
    expected = [[sum(a[key] * b[key] for key in a) for b in counts[:3]] for a in counts]
    assert kernel.toarray().tolist() == expected
    assert {"C", "O"} < set(step.get_feature_names_out())


def test_random_classes_cannot_be_learnt():
    collection = [labelled(random_graph(10, 14, seed=seed)) for seed in range(60)]
    model = tk.patterns.classify(
        collection, np.arange(60) % 2, "patterns", folds=3, seed=0, max_edges=3, **LABELS
    )
    assert model.accuracy < 0.7
