"""Model statistics by their definitions, on dense matrices, and Padgett's Florentine data."""

import itertools

import numpy as np
from scipy.special import comb

import tiekit as tk

MARRIAGES = (
    "0-8 1-5 1-6 1-8 2-4 2-8 3-6 3-10 3-14 4-10 4-14 6-7 6-15 8-12 8-13 8-15 9-13 10-14 12-14 12-15"
)
WEALTH = [10, 36, 55, 44, 20, 32, 8, 42, 103, 48, 49, 3, 27, 10, 146, 48]


def florentine():
    edges = [tuple(map(int, pair.split("-"))) for pair in MARRIAGES.split()]
    return tk.Graph.from_edges(edges, num_nodes=16).with_node_data(wealth=WEALTH)


def adjacency(g):
    return g.to_scipy(None).toarray() * (1 - np.eye(g.num_nodes))


def every_graph(n, directed):
    """A stack of adjacency matrices."""
    pairs = list((itertools.permutations if directed else itertools.combinations)(range(n), 2))
    stack = np.zeros((2 ** len(pairs), n, n))
    for bit, (u, v) in enumerate(pairs):
        stack[:, u, v] = np.arange(len(stack)) >> bit & 1
    return stack if directed else stack + stack.mT


def with_covariates(g):
    """Return g with the columns x and kind, and a matrix for the name w."""
    rng = np.random.default_rng(0)
    w = rng.normal(size=(g.num_nodes, g.num_nodes))
    kind = ["b", "a", "c"] * g.num_nodes
    g = g.with_node_data(x=rng.normal(size=g.num_nodes), kind=kind[: g.num_nodes])
    return g, {"w": w if g.directed else w + w.T}


def total(matrices):
    return matrices.sum(axis=(-1, -2))


def ergm_definitions(a, g, covariates):
    """Each ERGM statistic of one matrix or a stack."""
    x, kind = g.node_data["x"], g.node_data["kind"]
    sent, received, two_paths = a.sum(axis=-1), a.sum(axis=-2), a @ a
    share = 1 if g.directed else 0.5

    def over_ties(values):
        return share * total(a * values)

    def geometric(count, decay=0.5):
        return np.exp(decay) * (1 - (1 - np.exp(-decay)) ** count)

    found = {
        "edges": over_ties(1),
        "isolates": (sent + received == 0).sum(axis=-1),
        "nodecov(x)": over_ties(x[:, None] + x),
        "absdiff(x)": over_ties(np.abs(x[:, None] - x)),
        "nodematch(kind)": over_ties(kind[:, None] == kind),
        "edgecov(w)": over_ties(covariates["w"]),
        "gwesp": over_ties(geometric(two_paths)),
        "gwesp(0)": over_ties(two_paths > 0),
        "gwdsp(1.5)": share * total(geometric(two_paths, 1.5) * (1 - np.eye(g.num_nodes))),
    }
    for prefix, degrees in {"o": sent, "i": received}.items() if g.directed else [("", sent)]:
        found[f"{prefix or 'k'}star(2)"] = comb(degrees, 2).sum(axis=-1)
        found[f"{prefix}degree(0)"] = (degrees == 0).sum(axis=-1)
        found[f"{prefix}degree(2)"] = (degrees == 2).sum(axis=-1)
        found[f"gw{prefix}degree"] = geometric(degrees).sum(axis=-1)
    if not g.directed:
        return found | {"triangle": total(a * two_paths) / 6}
    transitive, cyclic = total(a * two_paths), total(a.mT * two_paths) / 3
    return found | {
        "mutual": total(a * a.mT) / 2,
        "ttriple": transitive,
        "ctriple": cyclic,
        "triangle": transitive + cyclic,
        "nodeocov(x)": over_ties(x[:, None]),
        "nodeicov(x)": over_ties(x),
    }


def actor_definitions(a, g, covariates):
    """Each effect of each actor, for one matrix or a stack."""
    x, kind = g.node_data["x"] - g.node_data["x"].mean(), g.node_data["kind"]
    apart = ~np.eye(g.num_nodes, dtype=bool)
    similarity = 1 - np.abs(x[:, None] - x) / np.ptp(x)
    per_tie = {
        "outdegree": 1,
        "reciprocity": a.mT,
        "transitive_triplets": a @ a,
        "three_cycles": (a @ a).mT,
        "popularity": a.sum(axis=-2, keepdims=True),
        "activity": a.sum(axis=-1, keepdims=True),
        "ego(x)": x[:, None],
        "alter(x)": x,
        "same(kind)": kind[:, None] == kind,
        "similarity(x)": similarity - similarity[apart].mean(),
        "dyadic(w)": covariates["w"] - covariates["w"][apart].mean(),
    }
    return {name: (a * values).sum(axis=-1) for name, values in per_tie.items()}
