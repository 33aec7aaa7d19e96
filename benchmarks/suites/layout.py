"""Layouts. Two drawings agree if both keep linked nodes nearer than chance would."""

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.suites.community import giant


def edge_length(xy, net):
    """The mean length of an edge, as a share of the mean distance between random edge ends."""
    first, second = np.asarray(xy)[net.edges.T]
    shuffled = np.random.default_rng(0).permutation(second)
    return np.hypot(*(first - second).T).mean() / np.hypot(*(first - shuffled).T).mean()


def scikit_network_spectral(matrix):
    from sknetwork.embedding import Spectral

    return Spectral(2, normalized=False).fit_transform(matrix)


def roughness(xy, net):
    """The Rayleigh quotients of the two axes, which are the eigenvalues."""
    g = giant("tiekit")(net)
    degrees = tk.degree(g)
    steps = np.square(xy[g.edges[:, 0]] - xy[g.edges[:, 1]]).sum(axis=0)
    return steps / (degrees @ np.square(xy - degrees @ xy / degrees.sum()))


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
    Benchmark(
        "spectral layout",
        ["karate", "arenas-email", "ca-GrQc", "rome-roads"],
        {
            "tiekit": Entry(tk.layout.spectral, roughness, giant("tiekit")),
            "scikit-network": Entry(scikit_network_spectral, roughness, giant("scipy")),
        },
        agree=lambda ours, theirs: np.allclose(ours, theirs, 1e-3),
    ),
]
