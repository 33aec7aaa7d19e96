"""Classifying the unknown nodes of a graph together."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, PerEdge, PerNode, Progress
from tiekit.classify import sweeps
from tiekit.classify.relations import relations
from tiekit.classify.sweeps import Problem, logs
from tiekit.graph import Graph, gate
from tiekit.graph.labels import number_ids
from tiekit.links import learning
from tiekit.links.arguments import known_classes, node_matrix
from tiekit.links.relational import categories, link_counts
from tiekit.links.walks import components_that_conduct, solve

METHODS = ("iterative", "gibbs", "relaxation", "vote", "content")


class Classification(TableResult):
    """A class for every node. Known nodes keep theirs, with probability 1.

    Attributes
    ----------
    labels, classes : numpy.ndarray
        The nodes, and the class of each.
    probabilities : numpy.ndarray
        A row a node, a column a class.
    names : numpy.ndarray
        The class of each column: those of the known nodes, sorted.
    """

    labels: Array
    classes: Array
    probabilities: Floats
    names: Array

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        chance = self.probabilities.max(axis=1)
        return {"label": self.labels, "class": self.classes, "probability": chance}


def collective(
    g: Graph,
    classes: PerNode,
    known: Any = None,
    x: Any = None,
    *,
    method: str | None = None,
    link_features: str = "count",
    estimator: Any = None,
    joint: bool = False,
    weight: PerEdge | None = None,
    edge_type: Any = None,
    by_direction: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Classification:
    """Classify the unknown nodes by their own features and by their neighbours' classes.

    Parameters
    ----------
    g : Graph
        Self-loops are ignored.
    classes : per-node values or node column name
    known : mask or list of labels, optional
        The nodes to learn from; no other node's class is read. By default, those whose class is not
        None, NaN or left out of a dict.
    x : array, sparse matrix or list of node column names, optional
        The nodes' own features.
    method : str, optional
        "iterative" [1]_ multiplies a model of `x` by one of the neighbours' classes, and gives each
        node its best class in turn, for up to 10 sweeps. "gibbs" draws the classes instead, and
        counts 100 sweeps after 20. "relaxation" [2]_ passes probabilities along the edges, from
        naive Bayes on `x`. "vote" is :func:`vote`, and "content" ignores the links: the baseline.
        The default is "iterative", or "vote" if there is nothing but plain links to go by.
    link_features : {"count", "binary", "mode"}
        For each class: how many neighbours have it, whether any has, or whether most have.
    estimator : object with fit and predict_proba, optional
        Copies of it take the place of the logistic regressions, or of naive Bayes.
    joint : bool
        Fit one model on both kinds of feature, in place of two.
    weight : str or array, optional
        Count neighbours by tie strength.
    edge_type : str or array, optional
        Count the neighbours along each type of edge apart.
    by_direction : bool
        Count out-neighbours, in-neighbours and co-cited nodes apart. By default arcs are edges.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Classification

    References
    ----------
    .. [1] Q. Lu and L. Getoor, "Link-based classification", ICML 2003.
    .. [2] S. Chakrabarti, B. Dom and P. Indyk, "Enhanced hypertext categorization using
       hyperlinks", SIGMOD 1998.

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> found = tk.classify.collective(g, "club", known=[0, 33])
    >>> int((found.classes == g.node_data["club"]).sum())
    33
    """
    names, problem = _problem(g, classes, known, relations(g, weight, edge_type, by_direction))
    if method is None:
        method = "vote" if x is None and len(problem.relations) == 1 else "iterative"
    checks.choice("method", method, METHODS)
    checks.choice("link_features", link_features, ("count", "binary", "mode"))
    rng = np.random.default_rng(checks.seed_bits(seed))
    features = None if x is None else node_matrix(g, x)

    def fitted(table: Any) -> Any:
        model = learning.logistic() if estimator is None else learning.fresh(estimator, seed=seed)
        return learning.fit(model, table, problem.codes)

    with looping(threads, progress, "classifying") as (run, report):
        if problem.known.all():
            return _result(g, names, problem.given)
        if method == "vote":
            return _result(g, names, _harmonic(g, problem, weight, run))
        if features is None:
            own = np.tile(np.log(problem.prior), (g.num_nodes, 1))
        elif method == "relaxation" and estimator is None:
            own = _naive_bayes(features, problem)
        else:
            table = learning.sparse_if_mostly_zero(features) if estimator is None else features
            own = logs(learning.chances(fitted(table[problem.known]), table))
        if method == "content":
            chances = np.where(problem.known[:, None], problem.given, sweeps.from_logs(own))
        elif method == "relaxation":
            chances = sweeps.relax(problem, own, report)
        else:
            judge = _judge(problem, own, features, link_features, joint, fitted)
            draws = rng if method == "gibbs" else None
            chances = sweeps.iterate(problem, own, judge, link_features, draws, report)
    return _result(g, names, chances)


def vote(
    g: Graph,
    classes: PerNode,
    known: Any = None,
    *,
    weight: PerEdge | None = None,
    threads: int | None = None,
) -> Classification:
    """Give each unknown node the mean of its neighbours' class probabilities [1]_.

    These are the chances of the class at which a random walk first meets a known node. They are
    solved for exactly, with no learner. A component without known nodes gets the classes' shares.

    Parameters
    ----------
    g : Graph
        Direction and self-loops are ignored.
    classes, known, weight, threads
        As for :func:`collective`.

    Returns
    -------
    Classification

    References
    ----------
    .. [1] S. A. Macskassy and F. Provost, "A simple relational classifier", KDD Workshop on
       Multi-Relational Data Mining, 2003.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "b"), ("b", "c"), ("c", "d")])
    >>> tk.classify.vote(g, {"a": "red", "d": "blue"}).classes.tolist()
    ['red', 'red', 'blue', 'blue']
    """
    return collective(
        g, classes, known, method="vote", weight=weight, threads=threads, progress=False
    )


def relational(
    g: Graph, classes: PerNode, known: Any = None, *, attributes: Any = None
) -> Classification:
    """Infer classes from the links that nodes have and lack, by mean field.

    The model is that of :func:`tiekit.links.relational_model` with the class as the one parent,
    fitted on the pairs of known nodes. So it also finds classes that link to others, not their own.

    Parameters
    ----------
    g : Graph
    classes, known
        As for :func:`collective`.
    attributes : str, list of str or dict, optional
        Categorical node columns, each taken to depend on the class alone.

    Returns
    -------
    Classification

    Examples
    --------
    >>> g = tk.Graph.from_edges([(buyer, seller) for buyer in "abc" for seller in "xyz"])
    >>> sides = {"a": "buys", "b": "buys", "x": "sells", "y": "sells"}
    >>> tk.classify.relational(g, sides).classes[g.index(["c", "z"])].tolist()
    ['buys', 'sells']
    """
    out = gate.as_scipy(gate.as_csr(g, loops=False))
    names, problem = _problem(g, classes, known, [out, out.T] if g.directed else [out])
    ties = g.edges[problem.known[g.edges].all(axis=1) & (g.edges[:, 0] != g.edges[:, 1])]
    renamed = (np.cumsum(problem.known, dtype=np.int32) - 1)[ties]
    links, pairs = link_counts(renamed, problem.codes, problem.codes, directed=g.directed)
    chance = (links + 1) / (pairs + 2)
    own = np.tile(np.log(problem.prior), (g.num_nodes, 1))
    for values in categories(g, attributes).values():
        kinds, kind_of = number_ids(values)
        counts = np.ones((len(kinds), len(names)))
        np.add.at(counts, (kind_of[problem.known], problem.codes), 1)
        own += np.log(counts / counts.sum(axis=0))[kind_of]

    def evidence(belief: Floats) -> Floats:
        total = np.zeros_like(belief)
        for relation, table in zip(problem.relations, (chance.T, chance), strict=False):
            linked = relation @ belief
            total += linked @ np.log(table) + (belief.sum(axis=0) - belief - linked) @ np.log1p(
                -table
            )
        return total

    return _result(g, names, sweeps.settle(problem, own, evidence, lambda done: None))


def _problem(g: Graph, classes: PerNode, known: Any, ties: list[Any]) -> tuple[Array, Problem]:
    names, mask, codes = known_classes(g, classes, known)
    checks.fits_in_memory(
        8 * len(names) * (g.num_nodes + len(names)) * (8 + 2 * len(ties)),
        f"{len(names):,} classes on {g.num_nodes:,} nodes",
        "give classes that are categories, not ids or measurements",
    )
    given = np.zeros((g.num_nodes, len(names)))
    given[mask, codes] = 1
    return names, Problem(ties, mask, codes, given)


def _result(g: Graph, names: Array, chances: Floats) -> Classification:
    # Rounding keeps a true tie from being broken by the last bit.
    return Classification(g.labels, names[chances.round(12).argmax(axis=1)], chances, names)


def _naive_bayes(features: Any, problem: Problem) -> Floats:
    bayes = learning.sklearn("naive_bayes")
    if features.min() < 0:
        features = features.toarray() if hasattr(features, "toarray") else features
        model = bayes.GaussianNB()
    else:
        model = bayes.MultinomialNB()
    return np.asarray(model.fit(features[problem.known], problem.codes).predict_log_proba(features))


def _judge(
    problem: Problem, own: Floats, x: Any, kind: str, joint: bool, fitted: Callable[[Any], Any]
) -> Callable[[Array, Floats], Floats]:
    """Fit the model of the links on the known nodes, as their known neighbours describe them."""
    import scipy.sparse

    def table(nodes: Array, links: Floats) -> Any:
        if x is None or not joint:
            return links
        if not isinstance(x, np.ndarray):
            return scipy.sparse.hstack([x[nodes], scipy.sparse.csr_matrix(links)], format="csr")
        return np.hstack([x[nodes], links])

    known = np.flatnonzero(problem.known)
    seen = sweeps.link_features([r[known] for r in problem.relations], problem.given, kind)
    model = fitted(table(known, seen))
    apart = x is not None and not joint
    return lambda nodes, links: (
        logs(learning.chances(model, table(nodes, links))) + apart * own[nodes]
    )


def _harmonic(g: Graph, problem: Problem, weight: PerEdge | None, run: Run) -> Floats:
    csr = gate.valued_csr(g, weight, gate.STRENGTH, symmetric=True, loops=False)
    component = components_that_conduct(csr, run)
    reached = np.bincount(component, problem.known)[component] > 0
    free = np.flatnonzero(reached & ~problem.known).astype(np.int32)
    heard = np.asarray(gate.as_scipy(csr, copy=False) @ problem.given).take(free, axis=0)
    strengths = graph_kernels.out_strengths(csr, run)[free]
    votes = solve(graph_kernels.induced(csr, free, run), strengths, 1, heard.T, 1e-14, run).clip(0)
    chances = problem.given.copy()
    chances[~reached] = problem.prior
    chances[free] = (votes / votes.sum(axis=0)).T
    return chances
