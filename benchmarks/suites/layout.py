"""The force layout. Two drawings agree if both keep linked nodes nearer than chance would."""

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry


def edge_length(xy, net):
    """The mean length of an edge, as a share of the mean distance between random edge ends."""
    first, second = np.asarray(xy)[net.edges.T]
    shuffled = np.random.default_rng(0).permutation(second)
    return np.hypot(*(first - second).T).mean() / np.hypot(*(first - shuffled).T).mean()


BENCHMARKS = [
    Benchmark(
        "force layout",
        ["karate", "arenas-email", "ca-GrQc", "planted-100k"],
        {
            "tiekit": Entry(tk.layout.force, edge_length),
            # From 1,000 nodes it uses a grid, and is igraph's fastest force layout.
            "igraph": Entry(
                lambda g: g.layout_fruchterman_reingold(),
                lambda layout, net: edge_length(layout.coords, net),
            ),
        },
        target=3,
        agree=lambda ours, theirs: ours < min(1, 1.25 * theirs),
    ),
]
