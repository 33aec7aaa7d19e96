"""Print how well each method recovers the known groups of three real networks."""

import numpy as np

import tiekit as tk
from benchmarks.inputs import DATA, Network
from benchmarks.libraries import LIBRARIES
from benchmarks.suites.community import membership_of, networkit

RUNS = 10
# name: (library, (graph, number of groups, seed) -> result)
METHODS = {
    "`leiden`": ("tiekit", lambda g, k, seed: tk.leiden(g, seed=seed)),
    "igraph Leiden": ("igraph", lambda g, k, seed: g.community_leiden("modularity")),
    "NetworKit Leiden": ("networkit", lambda g, k, seed: networkit("ParallelLeiden")(g)),
    "`louvain`": ("tiekit", lambda g, k, seed: tk.louvain(g, seed=seed)),
    "igraph Louvain": ("igraph", lambda g, k, seed: g.community_multilevel()),
    "NetworKit Louvain": ("networkit", lambda g, k, seed: networkit("PLM")(g)),
    "`cnm`": ("tiekit", lambda g, k, seed: tk.cnm(g)),
    "igraph CNM": ("igraph", lambda g, k, seed: g.community_fastgreedy()),
    "`label_propagation`": ("tiekit", lambda g, k, seed: tk.label_propagation(g, seed=seed)),
    "igraph label propagation": ("igraph", lambda g, k, seed: g.community_label_propagation()),
    "`spectral_clustering`": ("tiekit", lambda g, k, seed: tk.spectral_clustering(g, k, seed=seed)),
    "`fit_block_model`": ("tiekit", lambda g, k, seed: tk.fit_block_model(g, k, seed=seed)),
}


def networks():
    folder = DATA / "tasks/email-Eu-core"
    departments = np.loadtxt(folder / "email-Eu-core-department-labels.txt", dtype=int)
    mail = tk.read(folder / "email-Eu-core.txt", directed=True)
    graphs = {
        "football": tk.read(DATA / "graphs/football.gml"),
        "polblogs": tk.read(DATA / "graphs/polblogs.gml.gz"),
        "email-Eu-core": mail.with_node_data(value=dict(departments.tolist())),
    }
    for name, whole in graphs.items():
        g = whole.to_undirected().largest_component()
        edges = g.edges[g.edges[:, 0] != g.edges[:, 1]]
        yield (
            Network(name, g.num_nodes, edges, False, np.ones(len(edges)), True),
            g.node_data["value"],
        )


def mean_nmi(library, run, net, known):
    g, k = LIBRARIES[library][1](net, None), len(set(known))
    return np.mean([tk.nmi(membership_of(run(g, k, seed)), known) for seed in range(RUNS)])


def main():
    cases = list(networks())
    print("| Method |", " | ".join(net.name for net, _ in cases), "|")
    print("|---" * (len(cases) + 1) + "|")
    for name, method in METHODS.items():
        print(
            f"| {name} |",
            " | ".join(f"{mean_nmi(*method, *case):.3f}" for case in cases),
            "|",
            flush=True,
        )


if __name__ == "__main__":
    main()
