import numpy as np

from support.contract import Case


def two_kinds(g):
    return g.with_edge_data(kind=np.arange(g.num_edges) % 2)


def all_nodes(g):
    return {"order": g.labels[np.arange(max(g.num_nodes, 1))]}


def one_seed(g):
    return {"seeds": g.labels[0]}


def traits(g):
    return {"attributes": np.arange(3 * g.num_nodes).reshape(-1, 3) ** 2 % 5 // 4}


CASES = {
    "girvan_newman": Case(size=(80, 200)),
    "tyler_communities": Case(arguments=lambda g: {"runs": 4, "samples": 5}, size=(60, 150)),
    "leading_eigenvector": Case(arguments=lambda g: {"max_groups": 4}),
    "sweep_cut": Case(arguments=all_nodes),
    "local_community": Case(arguments=one_seed),
    "flow_community": Case(arguments=one_seed),
    "min_cut_split": Case(refuses=("one node",)),
    "karger": Case(arguments=lambda g: {"trials": 10}, size=(500, 3000)),
    "trawl": Case(arguments=lambda g: {"fans": 2, "centers": 1}),
    "attribute_agreement": Case(arguments=traits),
    "attribute_clustering": Case(arguments=traits, size=(100, 500), same_bits=False),
    "multiplex_leiden": Case(arguments=lambda g: {"relation": "kind"}, prepare=two_kinds),
    "equivalence_blockmodel": Case(size=(200, 1000)),
    "fit_block_model": Case(arguments=lambda g: {"starts": 4}, size=(800, 3000)),
    "clique_percolation": Case(size=(1000, 8000)),
}
