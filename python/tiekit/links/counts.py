"""How many links a node has, or will gain (a task named by Getoor 2003; the methods are ours)."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import Result, TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Mask, PerNode, Progress
from tiekit.centrality import pagerank
from tiekit.graph import Graph, gate
from tiekit.graph.labels import object_array
from tiekit.links import learning
from tiekit.links.arguments import node_mask, node_matrix
from tiekit.links.periods import is_timed, make_task, rehearsal, split_last
from tiekit.structure import degree


class CountErrors(TableResult):
    """A row for the model and one for the baseline.

    Attributes
    ----------
    method, absolute_error, deviance, spearman : numpy.ndarray
        The mean absolute error, the mean Poisson deviance and the rank correlation.
    """

    method: Array
    absolute_error: Floats
    deviance: Floats
    spearman: Floats


class Cardinality(Result):
    """Expected numbers of links.

    Attributes
    ----------
    expected, baseline : numpy.ndarray
        One number a node.
    errors : CountErrors or None
        None if there was nothing to compare with.
    """

    expected: Floats
    baseline: Floats
    errors: CountErrors | None = dataclasses.field(repr=False)

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.errors or ''}".rstrip()


class PathCounts(TableResult):
    """For each node, the `paths` that leave it and the distinct nodes `reached` by them."""

    paths: Floats
    reached: Ints


def cardinality(
    g: Graph, x: Any, *, counts: PerNode = None, known: Any = None, estimator: Any = None
) -> Cardinality:
    """Estimate each node's number of links from its features, by Poisson regression.

    Parameters
    ----------
    g : Graph
    x : array, sparse matrix or list of node column names
    counts : per-node values, optional
        What to estimate, such as in-degrees or :func:`path_counts`. The default is the degree.
    known : mask or list of labels, optional
        The nodes to learn from; errors are then measured on the others. The baseline is the mean.
    estimator : object with fit and predict, optional

    Returns
    -------
    Cardinality

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> round(float(tk.links.cardinality(g, tk.core_number(g)).expected.sum()))
    156
    """
    target = gate.node_numbers(g, degree(g) if counts is None else counts, "counts", low=0)
    mask = np.ones(g.num_nodes, bool) if known is None else node_mask(g, known, "known")
    features = node_matrix(g, x)
    if not mask.any():
        raise ValueError("no node is known, so there is nothing to learn from")
    expected = _regress(features[mask], target[mask], features, estimator)
    baseline = np.full(g.num_nodes, target[mask].mean())
    judged = mask if mask.all() else ~mask
    return Cardinality(expected, baseline, _errors(target, expected, baseline, judged))


def gains(
    g: Graph, future: Graph | None = None, *, estimator: Any = None, seed: int | None = None
) -> Cardinality:
    """Estimate how many new links each node will gain with nodes that already have ties.

    A Poisson regression learns from the graph's own last period, as :func:`train` does, on the
    logarithms of degree, PageRank and the links gained lately. The baseline shares out the same
    total in proportion to degree + 1. Nodes without ties get 0.

    Parameters
    ----------
    g : Graph
    future : Graph, optional
        To measure errors against. Both estimates are then scaled to its number of new links, which
        is all that they take from it.
    estimator : object with fit and predict, optional
    seed : int, optional
        For the hold-out, if there are no times.

    Returns
    -------
    Cardinality

    Examples
    --------
    >>> past, future = tk.links.holdout(tk.datasets.les_miserables(), 0.2, seed=0)
    >>> bool(tk.links.gains(past, future, seed=0).errors.spearman[0] > 0.5)
    True
    """
    earlier, task = rehearsal(g, seed)
    gained = np.bincount(task.new.ravel(), minlength=g.num_nodes)
    ties = _ties(g)
    active = ties > 0
    expected = np.zeros(g.num_nodes)
    expected[active] = _regress(
        _growth_features(earlier), gained[task.core], _growth_features(g), estimator
    )
    baseline = (ties + 1.0) * active
    if future is None:
        return Cardinality(expected, baseline * expected.sum() / baseline.sum(), None)
    truth = np.bincount(make_task(g, future, 0).new.ravel(), minlength=g.num_nodes).astype(float)
    expected, baseline = (ratio(v * truth.sum(), v.sum()) for v in (expected, baseline))
    return Cardinality(expected, baseline, _errors(truth, expected, baseline, active))


def path_counts(
    g: Graph,
    steps: int | Sequence[Graph] = 2,
    *,
    through: Sequence[Any] | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> PathCounts:
    """Count the walks from each node along a series of relations, and the nodes they end at.

    Parameters
    ----------
    g : Graph
    steps : int or list of Graph
        So many steps along `g`, or one step along each graph. Those have the nodes of `g`, as
        ``g.reverse()`` and ``g.filter_edges(...)`` do. Self-loops are not followed.
    through : list, optional
        For each step, the nodes it may end at, as labels or a mask; None allows all.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    PathCounts

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (0, 2), (1, 3), (2, 3)], directed=True)
    >>> counts = tk.links.path_counts(g, 2)
    >>> counts.paths.tolist(), counts.reached.tolist()
    ([2.0, 0.0, 0.0, 0.0], [1, 0, 0, 0])
    """
    gate.rows_of(g)
    relations = (
        list(steps)
        if isinstance(steps, Sequence)
        else [g] * checks.integer("steps", steps, 1, 1000)
    )
    filters = [None] * len(relations) if through is None else through
    if not relations or len(filters) != len(relations):
        raise ValueError("there must be at least one step, and one entry of through for each")
    arcs = [_step(g, *step, threads) for step in zip(relations, filters, strict=True)]
    return PathCounts(*kernels.count_walks(arcs, Run(threads, progress, "path counts")))


def _step(g: Graph, relation: Graph, allowed: Any, threads: int | None) -> Csr:
    csr = gate.as_csr(relation, loops=False)
    if relation.labels is not g.labels and not np.array_equal(relation.labels, g.labels):
        raise ValueError("each of the steps must have the nodes of g, in the same order")
    if allowed is None:
        return csr
    run, kept = Run(threads), node_mask(g, allowed, "through")[csr.targets]
    arcs = graph_kernels.arc_ends(csr, run).compress(kept, axis=0)
    return graph_kernels.build_csr(g.num_nodes, arcs, np.empty(0), True, Combine.SUM, run)


def _ties(g: Graph) -> Ints:
    edges = g.edges[g.edges[:, 0] != g.edges[:, 1]]
    return np.bincount(edges.ravel(), minlength=g.num_nodes)


def _growth_features(g: Graph) -> Floats:
    """Return a row for each node with ties. The others may only be known from the future."""
    g = g.subgraph(_ties(g) > 0)
    ties = _ties(g)
    columns = [np.log1p(ties), np.log(g.num_nodes * pagerank(g, weight=None))]
    if is_timed(g):
        columns.append(np.log1p(ties - _ties(split_last(g, 0.25)[0])))
    return np.column_stack(columns)


def _regress(x: Any, target: Array, wanted: Any, estimator: Any) -> Floats:
    if estimator is None:
        if not target.any():
            return np.zeros(wanted.shape[0])
        poisson = learning.sklearn("linear_model").PoissonRegressor
        estimator = poisson(alpha=1e-6, solver="newton-cholesky", tol=1e-8)
    fitted = learning.fresh(estimator, "predict")
    # The Poisson loss runs under OpenMP, whose threads hang a forked child.
    with learning.thread_pools().limit(limits=1, user_api="openmp"):
        learning.fit(fitted, x, target)
        return np.asarray(learning.predict(fitted, wanted), dtype=float).clip(min=0)


def _errors(truth: Floats, expected: Floats, baseline: Floats, judged: Mask) -> CountErrors:
    import scipy.special
    import scipy.stats

    truth, estimates = truth[judged], np.stack([expected, baseline])[:, judged]
    varied = [np.ptp(estimate) > 0 and np.ptp(truth) > 0 for estimate in estimates]
    return CountErrors(
        object_array(["model", "baseline"]),
        np.abs(estimates - truth).mean(axis=1),
        2 * scipy.special.kl_div(truth, estimates).mean(axis=1),
        np.array(
            [
                scipy.stats.spearmanr(estimate, truth).statistic if usable else np.nan
                for estimate, usable in zip(estimates, varied, strict=True)
            ]
        ),
    )
