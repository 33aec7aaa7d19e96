"""Link mining: each link score, and inputs for the functions that take no graph."""

from functools import partial
from itertools import pairwise

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case
from tiekit.graph import gate

#: The paths of two edges, or the common neighbours of each edge.
TWO_HOPS = {"star": 2, "dense": 1.5}
EACH_EDGE = {"dense": 1.5}
OVERLAPS = ("common_neighbors", "jaccard", "adamic_adar", "resource_allocation")
#: Conjugate gradients take as many sweeps as the graph is wide, or its narrowest cut is thin.
WIDTH = {"path": 2, "grid": 1.5, "tree": 1.5}
TIMES = ("hitting_time", "normed_hitting_time", "commute_time")


def random_pairs(g, count):
    return g.labels[np.random.default_rng(0).integers(0, g.num_nodes, (count, 2))]


def score(method, count=None):
    return lambda g: partial(tk.links.score, g, random_pairs(g, count or g.num_nodes), method)


def ranking(function, method):
    return lambda g: partial(function, g, method, 5)


def groups(g):
    """Each edge as a group of two."""
    return g.labels[g.edges].tolist()


def circles(g):
    """Each node's neighbours as a group."""
    a = g.to_scipy(None)
    members = a.indices.tolist()
    return [members[begin:end] for begin, end in pairwise(a.indptr.tolist())]


def people(g):
    return np.array([f"{'J.' if v % 3 else 'Jo'} Name{v // 2}" for v in range(g.num_nodes)], object)


def pieces(g):
    """The edges, ten to a graph."""
    return [tk.Graph.from_edges(g.edges[at : at + 10]) for at in range(0, g.num_edges + 1, 10)]


def classify_pieces(g):
    graphs = pieces(g)
    # Each of two folds needs two classes.
    graphs += graphs[:1] * 3
    return partial(tk.patterns.classify, graphs, np.arange(len(graphs)) % 2, folds=2, seed=0)


def with_some_classes(function, **options):
    def make(g):
        nodes = np.arange(g.num_nodes)
        return partial(function, g, nodes % 2, nodes % 5 < 2, **options)

    return make


def collective(method):
    def make(g):
        x = np.arange(g.num_nodes) % 4
        return with_some_classes(tk.classify.collective, x=x, method=method, seed=0)(g)

    return Case(make)


def ratings(g):
    return [(user, item, at % 5) for at, (user, item) in enumerate(groups(g))]


def two_mode(g):
    """The nodes on one side, and on the other their edges, each twice so as to make a square."""
    ends = np.tile(g.edges, 2).ravel()
    return tk.Graph(
        labels=np.arange(size := g.num_nodes + 2 * g.num_edges),
        rows=gate.rows_of(
            tk.Graph.from_edges(
                np.column_stack([ends, g.num_nodes + np.arange(len(ends)) // 2]), num_nodes=size
            )
        ),
        node_data={"side": (np.arange(size) >= g.num_nodes).astype(int)},
        two_mode=True,
    )


def first_member(g):
    return g.labels[g.edges[0, 0]]


CASES = {
    "links.score": Case(score("adamic_adar")),
    "links.score (jaccard)": Case(score("jaccard")),
    "links.score (attachment)": Case(score("preferential_attachment")),
    "links.score (distance)": Case(score("distance", 16)),
    "links.score (min_cut)": Case(score("min_cut", 16), on={"grid": 1.5}),
    "links.score (katz)": Case(score("katz", 16)),
    "links.score (rooted_pagerank)": Case(score("rooted_pagerank", 16)),
    **{f"links.score ({method})": Case(score(method, 16), on=WIDTH) for method in TIMES},
    "links.score (simrank)": Case(score("simrank", 16), 2),
    **{
        f"links.{function.__name__} ({method})": Case(ranking(function, method), power, on)
        for function in (tk.links.top, tk.links.top_per_node)
        for methods, power, on in [
            (OVERLAPS[:2], 1, EACH_EDGE),
            (["preferential_attachment"], 1, {}),
            (["distance", "min_cut", "katz", "rooted_pagerank", "simrank"], 2, {}),
            (TIMES[:1], 2, {"path": 3, "grid": 2.5}),
        ]
        for method in methods
    },
    "links.top": Case(on=EACH_EDGE),
    "links.top_per_node": Case(on=EACH_EDGE),
    "links.top (two-mode)": Case(lambda g: partial(tk.links.top, two_mode(g)), on=TWO_HOPS),
    "links.anomalies": Case(on=EACH_EDGE),
    "links.anomalies (distance)": Case(ranking(tk.links.anomalies, "distance"), on=EACH_EDGE),
    "links.anomalies (katz)": Case(ranking(tk.links.anomalies, "katz"), 2),
    "links.anomalies (two-mode)": Case(lambda g: partial(tk.links.anomalies, two_mode(g))),
    "links.evaluate": Case(lambda g: partial(tk.links.evaluate, g, seed=0), 2),
    "links.evaluate (neighbours)": Case(
        lambda g: partial(
            tk.links.evaluate, g, methods=[*OVERLAPS, "preferential_attachment"], seed=0
        ),
        on=TWO_HOPS,
    ),
    "links.train": Case(on=EACH_EDGE),
    "links.train (collective)": Case(
        lambda g: partial(tk.links.train, g, collective=True, seed=0), on=EACH_EDGE
    ),
    "links.cross_validate": Case(
        lambda g: partial(tk.links.cross_validate, *tk.links.holdout(g, 0.2, seed=0), seed=0),
        on=EACH_EDGE,
    ),
    **{f"links.edge_{value}": Case(on=EACH_EDGE) for value in ("type", "sign", "strength")},
    "links.edge_direction": Case(on=EACH_EDGE),
    "links.path_counts": Case(on=EACH_EDGE),
    "links.markov": Case(lambda g: partial(tk.links.markov, groups(g))),
    "links.complete": Case(lambda g: partial(tk.links.complete, groups(g), first_member(g))),
    "links.evaluate_completion": Case(
        lambda g: partial(tk.links.evaluate_completion, groups(g)), 2
    ),
    "features.nodes": Case(power=2, on={"star": 1, "isolates": 1}),
    "features.pairs": Case(lambda g: partial(tk.features.pairs, g, random_pairs(g, 4)), 2),
    "features.joining": Case(power=2),
    "classify.collective": collective("iterative"),
    "classify.collective (gibbs)": collective("gibbs"),
    "classify.collective (relaxation)": collective("relaxation"),
    "classify.vote": Case(with_some_classes(tk.classify.vote)),
    "entities.resolve": Case(lambda g: partial(tk.entities.resolve, people(g)[g.edges].tolist())),
    "entities.resolve_nodes": Case(
        lambda g: partial(tk.entities.resolve_nodes, g, people(g)), on=EACH_EDGE
    ),
    "entities.aliases": Case(lambda g: partial(tk.entities.aliases, groups(g), first_member(g))),
    "entities.alias_accuracy": Case(
        lambda g: partial(tk.entities.alias_accuracy, g, groups(g)[:4])
    ),
    "entities.alias_clusters": Case(lambda g: partial(tk.entities.alias_clusters, g), on=TWO_HOPS),
    "entities.match": Case(power=3),
    "entities.name_similarity": Case(
        lambda g: partial(tk.entities.name_similarity, "Martha Jones", "Jones, M."), 0
    ),
    "patterns.frequent": Case(lambda g: partial(tk.patterns.frequent, pieces(g), max_edges=4)),
    "patterns.frequent (one graph)": Case(
        lambda g: partial(tk.patterns.frequent, g, 2, max_edges=3), on=EACH_EDGE
    ),
    "patterns.classify": Case(classify_pieces),
    "recommend.similarity": Case(
        lambda g: partial(tk.recommend.similarity, circles(g), g.edges), on=EACH_EDGE
    ),
    "recommend.related": Case(lambda g: partial(tk.recommend.related, circles(g)), on=TWO_HOPS),
    "recommend.social": Case(lambda g: partial(tk.recommend.social, g, ratings(g))),
}
