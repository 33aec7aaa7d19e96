"""Distances, centrality, rankings and the network as a whole."""

from functools import partial

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case

ALL_PAIRS = [
    *("betweenness", "edge_betweenness", "load", "closeness", "harmonic", "top_closeness"),
    *("proximity_prestige", "radiality", "integration", "describe", "network_type"),
    *("eccentricity", "center", "periphery", "diameter", "radius"),
    *("mean_distance", "efficiency", "distance_histogram", "effective_diameter"),
]
# Lanczos takes about as many steps as the graph is hops across.
SPECTRAL = Case(on={"path": 2, "grid": 1.5})


def lengths(g):
    return np.random.default_rng(0).uniform(1, 10, g.num_edges)


def with_lengths(function, *arguments, **options):
    return Case(lambda g: partial(function, g, *arguments, distance=lengths(g)), **options)


def between_far_ends(function):
    return Case(lambda g: partial(function, g, g.labels[0], g.labels[-1], distance=lengths(g)))


def first_shortest_path(g):
    return lambda: next(tk.all_shortest_paths(g, g.labels[0], g.labels[-1]), None)


def there_and_back(g):
    arcs = np.concatenate([g.edges, g.edges[:, ::-1]])
    return partial(tk.euler_path, tk.Graph.from_edges(arcs, directed=True))


def page_blocks(g):
    """Each edge is a block of one end, with a link to the other."""
    pages, targets = g.labels[g.edges].T.tolist()
    return pages, [[target] for target in targets]


def triples(g):
    """Each edge is a user who tags a page, or an asker and an answerer."""
    return [(u, i % 50, v) for i, (u, v) in enumerate(g.labels[g.edges].tolist())]


def answers(g):
    return [(question, u, v) for question, (u, _, v) in enumerate(triples(g))]


def power_law_data(g):
    return np.random.default_rng(0).zipf(2.5, g.num_nodes + g.num_edges)


CASES = dict.fromkeys(ALL_PAIRS, Case(power=2)) | {
    "distances (lengths)": Case(
        lambda g: partial(tk.distances, g, g.labels[:16], distance=lengths(g))
    ),
    "shortest_path (lengths)": between_far_ends(tk.shortest_path),
    "all_shortest_paths": Case(first_shortest_path),
    "bellman_ford_path": between_far_ends(tk.bellman_ford_path),
    "euler_path": Case(there_and_back),
    "hamilton_path": Case(power=0),
    "closeness (lengths)": with_lengths(tk.closeness, power=2),
    "diameter (lengths)": with_lengths(tk.diameter, power=2),
    "reach": Case(on={"star": 2, "dense": 1.5}),
    "reach (lengths)": with_lengths(tk.reach, 8, on={"star": 2, "dense": 1.5}),
    "local_efficiency": Case(on={"dense": 2}),
    "centralization (closeness)": Case(
        lambda g: partial(tk.centralization, g.largest_component(), "closeness"), power=2
    ),
    "approximate_betweenness": Case(lambda g: partial(tk.approximate_betweenness, g, 0.05, seed=0)),
    "information": Case(power=3, on={"star": 1, "path": 1, "isolates": 1, "dense": 1.5}),
    "current_flow_betweenness": Case(
        power=3, on={"star": 2, "path": 2, "isolates": 1, "dense": 1.5}
    ),
    **dict.fromkeys(["eigenvector", "rank_prestige", "spectral_radius", "hits"], SPECTRAL),
    "voterank": Case(lambda g: partial(tk.voterank, g)),
    "block_pagerank": Case(lambda g: partial(tk.block_pagerank, *page_blocks(g))),
    "block_hits": Case(lambda g: partial(tk.block_hits, *page_blocks(g))),
    "tag_pagerank": Case(lambda g: partial(tk.tag_pagerank, g, triples(g), tags=[0, 1])),
    "folkrank": Case(lambda g: partial(tk.folkrank, triples(g), tags=0)),
    "experts": Case(lambda g: partial(tk.experts, answers(g))),
    "power_law": Case(lambda g: partial(tk.power_law, power_law_data(g), samples=20, seed=0)),
    "robustness": Case(lambda g: partial(tk.robustness, g, by="random", trials=2, seed=0)),
    "robustness (adaptive)": Case(lambda g: partial(tk.robustness, g, adaptive=True)),
}
