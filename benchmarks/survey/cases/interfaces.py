"""The same work through NetworkX, conversion included, and through the command line."""

import contextlib
import io
import itertools
import signal
from functools import partial

import networkx as nx
import numpy as np

import tiekit as tk
from benchmarks.suites import through_networkx as calls
from benchmarks.survey.case import Case
from benchmarks.survey.cases.measures import SPECTRAL
from benchmarks.survey.timing import finish
from tiekit.cli.app import run
from tiekit_nx_info import get_info

# NetworkX gives a whole path for every node; and cliques are exponential in a dense graph.
WHOLE_PATHS = ("shortest_path", "single_source_shortest_path", "single_source_dijkstra")
# What a call gives, or its method costs, grows with the pairs of a hub's neighbours.
BY_PAIRS = ("jaccard", "adamic", "resource", "preferential", "common_neighbor", "constraint")
BY_TRIANGLES = ("clustering", "triangles", "transitivity", "truss", "triadic", "bridges")
# Slow in NetworkX, but linear here where degrees are small.
LOCAL = ("subset", "triadic", "greedy", "effective", "local_bridges", "k_clique", "square")
# These list the absent edges, of which only the first are taken.
LINK_SCORES = BY_PAIRS[:4]


def answer(name, arguments, whole):
    try:
        most = None if whole else calls.first_items(name)
        return finish(partial(calls.public(name), *arguments, backend="tiekit"), most)
    except (nx.NetworkXException, NotImplementedError) as error:
        raise ValueError(error) from error


def lean_graph(g):
    """With the attribute dictionaries shared, as there is then room for a copy. It is converted."""
    graph, nodes = nx.Graph(), g.labels.astype(object)
    ages = ({"age": age} for age in range(7))
    weights = (
        {"weight": weight} for weight in np.random.default_rng(0).uniform(1, 10, 999).tolist()
    )
    graph._node = dict(zip(nodes, itertools.cycle(ages)))
    graph._adj = rows = {node: {} for node in nodes}
    for u, v, record in zip(*nodes[g.edges.T], itertools.cycle(weights)):
        rows[u][v] = rows[v][u] = record
    nx.volume(graph, [], "weight", backend="tiekit")
    return graph


def both_ways(graph):
    arcs = nx.DiGraph()
    arcs._node, arcs._succ, arcs._pred = graph._node, graph._adj, graph._adj
    return arcs


def through_networkx(name):
    def named(words):
        return any(word in name for word in words)

    def make(g, shared=None):
        if shared is None:
            g = g.to_undirected()
            graph = g.with_edge_data(weight=np.random.default_rng(0).uniform(1, 10, g.num_edges))
            graph = calls.fitted(name, graph.to_networkx())
            return partial(answer, name, (graph, *calls.after_graph(name, graph)), False)
        graph = both_ways(shared) if named(calls.DIRECTED) else shared
        return partial(
            answer, name, (graph, *calls.after_graph(name, graph)), not named(LINK_SCORES)
        )

    power = 2 if named(calls.SLOW) else 1
    on = {"star": 2, "dense": 1.5} if named(BY_PAIRS) else {}
    on |= {"dense": max(power, 1.5)} if named(BY_TRIANGLES) else {}
    on |= {"path": 1} if named(LOCAL) else {}
    on |= {"path": 2, "grid": 1.5} if name in WHOLE_PATHS else {}
    on |= SPECTRAL.on if name in ("eigenvector_centrality", "hits") else {}
    on |= {"dense": 0} if "clique" in name else {}
    return Case(make, power, on, lean_graph, foreign=name in (*WHOLE_PATHS, "simrank_similarity"))


def quietly(arguments):
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()) as said,
    ):
        status = run(arguments)
    if status:
        raise KeyboardInterrupt if status == 128 + signal.SIGINT else ValueError(said.getvalue())


def command(name, *options, **cost):
    """Without the interpreter's start, which benchmarks.start times."""

    def make(g):
        tk.write(g, "ties.csv", nodes="people.csv")
        direction = "--directed" if g.directed else "--undirected"
        return partial(quietly, [name, "ties.csv", *options, "--nodes", "people.csv", direction])

    return Case(make, **cost)


CASES = {
    **{f"nx.{name}": through_networkx(name) for name in get_info()["functions"]},
    "tiekit analyze": command("analyze", "--output", "scores.csv", power=2),
    "tiekit convert": command("convert", "ties.graphml"),
    "tiekit influence": command("influence", "-k", "2"),
    "tiekit predict": command("predict", on={"star": 2, "dense": 1.5}),
    "tiekit report": command("report", "--output", "report.html", power=2),
}
