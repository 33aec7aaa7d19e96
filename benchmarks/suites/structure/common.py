"""The networks, peers and kinds of row that this suite shares."""

import importlib

import numpy as np

from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

LINEAR = ["karate", "ca-HepTh", "facebook", "email-Enron", "caida", "ego-twitter", "grid-1000"]
UNDIRECTED = ["karate", "ca-HepTh", "facebook", "email-Enron", "caida", "grid-70"]
DIRECTED = ["email-Eu-core", "wiki-Vote", "cit-HepTh", "sydney-roads"]
SMALL = ["jazz", "arenas-email", "ca-GrQc"]


class Lazy:
    """A peer's module, which need not be installed until it is used."""

    def __init__(self, name):
        self.module_name = name

    def __getattr__(self, name):
        return getattr(importlib.import_module(self.module_name), name)


nk, nx, sk = Lazy("networkit"), Lazy("networkx"), Lazy("sknetwork.topology")


def undirected(net):
    return not net.directed


def modest(net):
    return len(net.edges) < 1e6


def answer(function):
    return lambda result, net: function(result)


count = answer(len)
by_node = answer(lambda scores: [scores[v] for v in range(len(scores))])


def with_busy_node(library):
    def setup(net):
        node = np.argsort(np.bincount(net.edges.ravel(), minlength=net.n), kind="stable")[-10]
        return LIBRARIES[library][1](net, None), int(node)

    return setup


def against_igraph(
    name, networks, ours, theirs, result=lambda result, net: result, setup=None, **more
):
    entries = {
        library: Entry(run, result, setup and setup(library))
        for library, run in (("tiekit", ours), ("igraph", theirs))
    }
    return Benchmark(name, networks, entries, **more)


def against_networkx(name, ours, theirs, networks=SMALL):
    return Benchmark(name, networks, {"tiekit": ours, "networkx": theirs}, target=50, floor=10)
