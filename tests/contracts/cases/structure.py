import numpy as np

from support.contract import Case


def between_even_and_odd(g):
    return g.filter_edges(g.edges.sum(axis=1) % 2 == 1)


def with_strengths(g):
    return g.with_edge_data(weight=np.arange(g.num_edges) % 3 + 1)


SPARSE = (3000, 9000)
NEEDS_TWO_NODES = ("empty", "one node")

CASES = {
    "project": Case(
        prepare=between_even_and_odd, arguments=lambda g: {"nodes": g.labels[::2]}, size=SPARSE
    ),
    "cocitation": Case(size=SPARSE),
    "bibliographic_coupling": Case(size=SPARSE),
    "cliques": Case(size=SPARSE),
    "local_bridges": Case(size=(1000, 3000)),
    "ego_measures": Case(size=SPARSE),
    "maximum_flow": Case(refuses=NEEDS_TWO_NODES),
    "minimum_cut": Case(refuses=NEEDS_TWO_NODES),
    "independent_paths": Case(refuses=NEEDS_TWO_NODES),
    "flow_betweenness": Case(size=(25, 80)),
    "cohesive_blocks": Case(size=(100, 400)),
    "structural_equivalence": Case(size=(150, 1000)),
    "numeric_assortativity": Case(arguments=lambda g: {"values": np.arange(g.num_nodes) / 7}),
    "ego_network": Case(arguments=lambda g: {"ego": g.labels[0]}),
    "overlap_by_strength": Case(prepare=with_strengths),
    "triadic_closure_violations": Case(
        arguments=lambda g: {"strong": np.arange(g.num_edges) % 3 > 0}
    ),
}
