"""The link scores by their definitions, and the real data of link mining."""

import functools
import gzip
import itertools

import networkx as nx
import numpy as np
import scipy.sparse

import tiekit as tk
from support.data import data_path

COLLEGE_SPLIT = 1085119730


def adjacency(g, weighted=False):
    a = g.to_scipy("weight" if weighted else None).toarray()
    np.fill_diagonal(a, 0)
    return a


def as_networkx(a, directed):
    return nx.from_numpy_array(a, create_using=nx.DiGraph if directed else nx.Graph)


def over(top, bottom):
    top, bottom = np.broadcast_arrays(np.asarray(top, dtype=float), bottom)
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom > 0)


def hitting_times(a):
    n = len(a)
    times = np.full((n, n), np.inf)
    for y in range(n):
        stopped = a.copy()
        stopped[y] = 0
        walk = as_networkx(stopped, True)
        arrives = nx.ancestors(walk, y) | {y}
        sure = [x for x in arrives - {y} if nx.descendants(walk, x) <= arrives]
        steps = over(a, a.sum(axis=1, keepdims=True))[np.ix_(sure, sure)]
        times[sure, y] = np.linalg.solve(np.eye(len(sure)) - steps, np.ones(len(sure)))
        times[y, y] = 0
    return times


def score_matrix(g, method, weighted=False):
    a = adjacency(g, weighted)
    n, eye = len(a), np.eye(len(a))
    out, into = a.sum(axis=1), a.sum(axis=0)
    degree = (a > 0).sum(axis=1) + g.directed * (a > 0).sum(axis=0)
    peer = as_networkx(a, g.directed)
    match method:
        case "common_neighbors":
            return a @ a
        case "jaccard":
            rows, columns = a[:, None, :], a.T[None, :, :]
            return over(np.minimum(rows, columns).sum(2), np.maximum(rows, columns).sum(2))
        case "adamic_adar":
            return a * over(1, np.log(np.maximum(degree, 1))) @ a
        case "resource_allocation":
            return a * over(1, out + g.directed * into) @ a
        case "preferential_attachment":
            return np.outer(out, into)
        case "distance":
            return -nx.floyd_warshall_numpy(peer)
        case "min_cut":
            flows = np.zeros((n, n))
            for x, y in itertools.permutations(range(n), 2):
                flows[x, y] = nx.maximum_flow_value(peer, x, y, capacity="weight")
            return flows
        case "katz":
            return sum(np.linalg.matrix_power(0.005 * a, length) for length in range(1, 60))
        case "rooted_pagerank":
            steps = over(a, out[:, None])
            walks = [steps + np.outer(out == 0, eye[x]) for x in range(n)]
            return np.array([0.15 * np.linalg.inv(eye - 0.85 * walks[x])[x] for x in range(n)])
        case "hitting_time":
            return -hitting_times(a)
        case "normed_hitting_time":
            times = hitting_times(a)
            return -times * np.where(np.isfinite(times), over(into, into.sum()), 1)
        case "commute_time":
            return -hitting_times(a) - hitting_times(a).T
        case "simrank":
            similar, mean = eye, over(a, into)
            for _ in range(120):
                similar = 0.8 * mean.T @ similar @ mean
                np.fill_diagonal(similar, 1)
            return similar
    raise AssertionError(method)


def ranking_matrix(g, method, weighted=False):
    scores = score_matrix(g, method, weighted)
    one_way = method in ("rooted_pagerank", "hitting_time", "normed_hitting_time")
    return scores + scores.T if one_way and not g.directed else scores


def absent(g, ordered=False):
    free = (adjacency(g) == 0) & ~np.eye(g.num_nodes, dtype=bool)
    return np.argwhere(free if ordered or g.directed else np.triu(free))


def with_a_hub(n, directed):
    """Sparse ties with whole weights, and a node in the middle that is tied to most others."""
    rng = np.random.default_rng(0)
    spokes = np.column_stack([np.full(4 * n, n // 2), rng.integers(0, n, 4 * n)])
    rows = np.vstack([rng.integers(0, n, (n, 2)), rng.permuted(spokes, axis=1)])
    return tk.Graph.from_edges(
        rows, directed=directed, weight=rng.integers(0, 4, len(rows)), num_nodes=n
    )


@functools.cache
def college():
    rows = np.loadtxt(data_path("tasks/CollegeMsg.txt.gz"), dtype=np.int64)
    return tk.Graph.from_edges(rows[:, :2], time=rows[:, 2])


@functools.cache
def bitcoin():
    rows = np.loadtxt(data_path("tasks/soc-sign-bitcoinotc.csv.gz"), delimiter=",")
    g = tk.Graph.from_edges(rows[:, :2], directed=True, time=rows[:, 3])
    return g.with_edge_data(rating=rows[:, 2])


@functools.cache
def cora():
    """The citations, with each paper's class, words and fold."""
    with gzip.open(data_path("tasks/cora/cora.content.gz"), "rt") as file:
        rows = [line.split() for line in file]
    cites = np.loadtxt(data_path("tasks/cora/cora.cites"), dtype=np.int64)
    order = np.argsort([int(row[0]) for row in rows])
    words = scipy.sparse.csr_array(np.array([row[1:-1] for row in rows]) == "1", dtype=float)
    classes = np.array([row[-1] for row in rows], dtype=object)
    return (
        tk.Graph.from_edges(cites[:, ::-1], directed=True),
        classes[order],
        words[order],
        order % 5,
    )
