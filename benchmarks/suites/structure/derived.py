"""Projections, co-citation and coupling."""

import dataclasses

import numpy as np
import scipy.sparse

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES
from benchmarks.suites.structure.common import (
    answer,
)


def as_two_mode(library):
    """Each node as a member, and its list of out-neighbours as a group."""

    def setup(net):
        members, groups = net.edges[:, 1], net.edges[:, 0]
        if library == "scipy":
            return scipy.sparse.csr_array((np.ones(len(groups)), (members, groups)), (net.n, net.n))
        edges = np.column_stack([members, groups + net.n])
        both = dataclasses.replace(net, n=2 * net.n, edges=edges, directed=False)
        modes = np.arange(net.n) if library == "tiekit" else [False] * net.n + [True] * net.n
        return LIBRARIES[library][1](both, None), modes

    return setup


total_weight = answer(lambda g: g.edge_data["weight"].sum())
off_diagonal = answer(lambda a: (a.sum() - a.diagonal().sum()) / 2)


BENCHMARKS = [
    Benchmark(
        "projection",
        ["karate", "cora", "ca-HepTh", "wiki-Vote", "facebook", "cit-HepTh", "grid-70"],
        {
            "tiekit": Entry(
                lambda given: tk.project(given[0], nodes=given[1]),
                total_weight,
                as_two_mode("tiekit"),
            ),
            "scipy": Entry(lambda b: b @ b.T, off_diagonal, as_two_mode("scipy")),
            "igraph": Entry(
                lambda given: given[0].bipartite_projection(given[1], which=0),
                answer(lambda g: sum(g.es["weight"])),
                as_two_mode("igraph"),
                suits=lambda net: len(net.edges) < 50_000,
            ),
        },
    ),
    Benchmark(
        "co-citation",
        ["cora", "Gnutella", "wiki-Vote", "cit-HepTh", "sydney-roads"],
        {
            "tiekit": Entry(tk.cocitation, total_weight),
            "scipy": Entry(lambda a: a.T @ a, off_diagonal),
        },
    ),
    Benchmark(
        "bibliographic coupling",
        ["cora", "Gnutella", "email-Eu-core", "sydney-roads"],
        {
            "tiekit": Entry(tk.bibliographic_coupling, total_weight),
            "scipy": Entry(lambda a: a @ a.T, off_diagonal),
        },
    ),
]
