"""Oracles and inputs for the tests of distances, centrality and whole-network figures."""

import numpy as np
from scipy.sparse import csgraph

import tiekit as tk
from support.data import real_graph
from support.graphs import grid_edges, random_graph


def all_distances(g, weighted=False):
    """SciPy's matrix of distances, with the diagonal infinite."""
    if g.num_nodes == 0:
        return np.zeros((0, 0))
    matrix = csgraph.shortest_path(g.to_scipy(), "D", unweighted=not weighted)
    np.fill_diagonal(matrix, np.inf)
    return matrix


def finite(matrix):
    return np.where(np.isfinite(matrix), matrix, 0)


def simple(g):
    """One row an edge, so that its weight is also its length."""
    weight = g.edge_data["weight"]
    return tk.Graph.from_edges(g.edges, directed=g.directed, weight=weight, num_nodes=g.num_nodes)


def path_graph(n, directed=False):
    return tk.Graph.from_edges(grid_edges(1, n), directed=directed)


def star_graph(n, directed=False):
    return tk.Graph.from_edges([(0, leaf) for leaf in range(1, n)], directed=directed)


def cycle_graph(n, directed=False):
    return tk.Graph.from_edges([(v, (v + 1) % n) for v in range(n)], directed=directed)


def karate():
    """Zachary's club with node v at position v - 1, and no weights."""
    return tk.Graph.from_edges(tk.datasets.karate().edges)


# Large enough for several batches of sources, and for the bounds on eccentricity.
SHAPES = {
    "hubs": lambda: simple(random_graph(1300, 2500, weighted=True)),
    "hubs, directed": lambda: simple(random_graph(1300, 3500, directed=True, weighted=True)),
    "fragments": lambda: simple(random_graph(2000, 700, weighted=True)),
    "fragments, directed": lambda: simple(random_graph(1500, 1500, directed=True, weighted=True)),
    "grid": lambda: tk.Graph.from_edges(grid_edges(25, 45)),
    "path": lambda: path_graph(1100),
    "cycle, directed": lambda: cycle_graph(1100, directed=True),
    "star": lambda: star_graph(1100),
}


def cora():
    """Arcs from the citing paper to the cited."""
    return real_graph("tasks/cora/cora.cites", directed=True).reverse()
