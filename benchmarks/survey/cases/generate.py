"""Generators are asked for a graph of g's size."""

import math
from functools import partial

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case

generate = tk.generate


def edges_a_node(g):
    return min(max(g.num_edges // g.num_nodes, 1), (g.num_nodes - 2) // 2)


def density(g):
    return min(2 * g.num_edges / g.num_nodes**2, 1)


def sized(function, arguments, **cost):
    """`arguments` takes the nodes, the edges a node and the density."""
    return Case(
        lambda g: partial(function, *arguments(g.num_nodes, edges_a_node(g), density(g))), **cost
    )


def degrees(g):
    return tk.degree(g.to_undirected())


CASES = {
    "generate.erdos_renyi": sized(generate.erdos_renyi, lambda n, k, p: (n, p)),
    "generate.erdos_renyi (m)": Case(
        lambda g: partial(generate.erdos_renyi, g.num_nodes, m=g.num_edges, directed=g.directed)
    ),
    "generate.stochastic_block": sized(
        partial(generate.stochastic_block, between=1e-9),
        lambda n, k, p: (np.full(n // (4 * k) + 1, 4 * k), 0.5),
    ),
    "generate.affiliation": sized(generate.affiliation, lambda n, k, p: (n, n // 2, p)),
    "generate.affiliation (degrees)": Case(
        lambda g: partial(generate.affiliation, degrees(g), degrees(g))
    ),
    "generate.rmat": sized(generate.rmat, lambda n, k, p: (n.bit_length() + 1, n * k)),
    "generate.watts_strogatz": sized(generate.watts_strogatz, lambda n, k, p: (n, 2 * k, 0.1)),
    "generate.watts_alpha": sized(
        generate.watts_alpha, lambda n, k, p: (n, 2 * k + 1, 5), on={"dense": 2}
    ),
    "generate.kleinberg": Case(
        lambda g: partial(generate.kleinberg, math.isqrt(g.num_nodes), long_links=edges_a_node(g))
    ),
    "generate.barabasi_albert": sized(generate.barabasi_albert, lambda n, k, p: (n, k)),
    "generate.albert_barabasi": sized(generate.albert_barabasi, lambda n, k, p: (n, k, 0.1, 0.2)),
    "generate.hierarchical": sized(
        generate.hierarchical, lambda n, k, p: (round(math.log2(n * k)), 2)
    ),
    "generate.configuration": Case(lambda g: partial(generate.configuration, degrees(g), swaps=1)),
    "generate.rewire": Case(lambda g: partial(generate.rewire, g, swaps=1, seed=0)),
    "generate.null_test": Case(
        lambda g: partial(
            generate.null_test, g, lambda h: h.edges[0, 1], samples=2, swaps=1, seed=0
        )
    ),
    "generate.configuration (erased)": Case(
        lambda g: partial(generate.configuration, degrees(g), method="erased")
    ),
}
