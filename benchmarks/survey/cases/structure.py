"""Cohesion and local structure."""

from functools import partial

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case

TRIANGLES = {"dense": 1.5}
SQUARED_DEGREES = {"star": 2, "dense": 1.5}
EXPONENTIAL = {"dense": 0}


def with_arcs(g):
    """The same ties, of which a third run one way, a third the other way and a third both."""
    kind = np.random.default_rng(0).integers(0, 3, g.num_edges)
    arcs = np.concatenate([g.edges[kind != 0], g.edges[kind != 1, ::-1]])
    return tk.Graph.from_edges(arcs, directed=True, num_nodes=g.num_nodes)


def weights(g):
    return np.random.default_rng(0).uniform(1, 10, g.num_edges)


def on_arcs(function, **options):
    return lambda g: partial(function, with_arcs(g), **options)


def weighted(function, name="weight"):
    return lambda g: partial(function, g, **{name: weights(g)})


def between_ends(function, **options):
    return lambda g: partial(function, g, g.labels[0], g.labels[-1], **options)


def with_two_modes(g):
    """Each node as a member, and again as the group of its neighbours."""
    n = g.num_nodes
    memberships = np.concatenate([g.edges, g.edges[:, ::-1]]) + np.array([0, n])
    return partial(
        tk.project, tk.Graph.from_edges(memberships, num_nodes=2 * n), nodes=np.arange(n)
    )


CASES = {
    "components (strong)": Case(on_arcs(tk.components, strong=True)),
    "bow_tie": Case(on_arcs(tk.bow_tie)),
    "core_number (arcs)": Case(on_arcs(tk.core_number)),
    **{
        name: Case(on_arcs(getattr(tk, name)))
        for name in ("dyad_census", "reciprocity", "node_reciprocity")
    },
    **dict.fromkeys(
        (
            *("triangles", "clustering", "average_clustering", "transitivity", "square_clustering"),
            *("truss_number", "structural_holes", "constraint", "effective_size", "local_bridges"),
            *("triadic_closure_violations", "neighborhood_overlap", "overlap_by_strength"),
            "edge_removal",
        ),
        Case(on=TRIANGLES),
    ),
    "triad_census": Case(on_arcs(tk.triad_census), on=TRIANGLES),
    "clustering (arcs)": Case(on_arcs(tk.clustering), on=TRIANGLES),
    "clustering (weights)": Case(weighted(tk.clustering), on=TRIANGLES),
    "local_bridges (lengths)": Case(weighted(tk.local_bridges, "distance"), on=TRIANGLES),
    **dict.fromkeys(("cliques", "clique_number", "maximum_clique"), Case(on=EXPONENTIAL)),
    "maximum_flow": Case(lambda g: between_ends(tk.maximum_flow, weight=weights(g))(g)),
    "independent_paths (nodes)": Case(between_ends(tk.independent_paths, kind="node")),
    "minimum_cut (whole graph)": Case(weighted(tk.minimum_cut), power=2),
    **dict.fromkeys(
        (
            "minimum_cut",
            "edge_connectivity",
            "minimum_node_cut",
            "node_connectivity",
            "cohesive_blocks",
        ),
        Case(power=2),
    ),
    "flow_betweenness": Case(power=3),
    "ego_measures": Case(on={"dense": 2}),
    "ego_measures (arcs)": Case(on_arcs(tk.ego_measures), on={"dense": 2}),
    "structural_equivalence": Case(power=2),
    "structural_equivalence (weights)": Case(weighted(tk.structural_equivalence), power=2),
    "structural_equivalence (pairs)": Case(
        lambda g: partial(tk.structural_equivalence, g, g.labels[g.edges]), on=SQUARED_DEGREES
    ),
    "project": Case(with_two_modes, on=SQUARED_DEGREES),
    **dict.fromkeys(("cocitation", "bibliographic_coupling"), Case(on=SQUARED_DEGREES)),
}
