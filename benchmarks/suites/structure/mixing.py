"""Degrees, reciprocity and assortativity."""

import numpy as np

import tiekit as tk
from benchmarks.harness import Entry
from benchmarks.libraries import LIBRARIES
from benchmarks.suites.structure.common import (
    DIRECTED,
    UNDIRECTED,
    against_igraph,
    against_networkx,
    answer,
    by_node,
    nx,
)


def with_groups(library):
    return lambda net: (LIBRARIES[library][1](net, None), np.arange(net.n) % 7)


BENCHMARKS = [
    against_igraph("degree", [*UNDIRECTED, "cit-HepTh"], tk.degree, lambda g: g.degree()),
    against_igraph(
        "strength",
        [*UNDIRECTED, "cit-HepTh"],
        tk.strength,
        lambda g: g.strength(weights="weight"),
        weighted=True,
    ),
    against_igraph("reciprocity", DIRECTED, tk.reciprocity, lambda g: g.reciprocity()),
    against_igraph(
        "dyad census",
        DIRECTED,
        lambda g: list(tk.dyad_census(g).values()),
        lambda g: list(g.dyad_census()),
    ),
    against_networkx(
        "node reciprocity",
        Entry(tk.node_reciprocity),
        Entry(lambda g: nx.reciprocity(g, g), by_node),
        ["email-Eu-core", "cora", "Gnutella"],
    ),
    against_igraph(
        "degree assortativity",
        [*UNDIRECTED, "cit-HepTh"],
        tk.degree_assortativity,
        lambda g: g.assortativity_degree(),
    ),
    against_igraph(
        "attribute assortativity",
        [*UNDIRECTED, "cit-HepTh"],
        lambda given: tk.attribute_assortativity(*given),
        lambda given: given[0].assortativity_nominal(given[1].tolist()),
        setup=with_groups,
    ),
    against_igraph(
        "numeric assortativity",
        [*UNDIRECTED, "cit-HepTh"],
        lambda given: tk.numeric_assortativity(*given),
        lambda given: given[0].assortativity(given[1].tolist()),
        setup=with_groups,
    ),
    against_igraph(
        "neighbour degree",
        UNDIRECTED,
        tk.average_neighbor_degree,
        lambda g: g.knn()[0],
        answer(np.nan_to_num),
    ),
]
