"""How well each predictor ranks the links that came next, among all that could have."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.looping import in_steps
from tiekit.base.result import TableResult, brief
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Nodes, PerEdge, Progress
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.labels import object_array
from tiekit.links.methods import (
    LOCAL,
    METHODS,
    check_ranks,
    given_scorer,
    make_scorer,
    method_name,
    options_of,
    ranking_methods,
)
from tiekit.links.periods import Task, holdout, make_task
from tiekit.links.scorer import Scorer
from tiekit.links.supervised import train

#: Scores this close, relative to their size, differ by rounding alone.
TIE = 1e-11
#: Core nodes times graph size, up to which the default includes a search from each core node.
SEARCH_BUDGET = 3e8
LEARNT = ("supervised", "collective")
SEARCHING = ("distance", "katz", "rooted_pagerank")


class Evaluation(TableResult):
    """One row a predictor, and a last for guessing at random.

    Attributes
    ----------
    nodes, min_events : int
        The size of the core, and the events that a node needed in each period to be in it.
    candidates, new_links : int
        The pairs of core nodes that the past does not link, and how many of them the future does.
    base_rate : float
        ``new_links / candidates``.
    k : int
    method : numpy.ndarray
    hits, precision, lift : numpy.ndarray
        The new links among the top k; that over k; and that over the base rate.
    average_precision, auc : numpy.ndarray
    curves : dict
        For each predictor, recall and precision at each score that a new link has, best first.
    """

    nodes: int
    min_events: int
    candidates: int
    new_links: int
    base_rate: float
    k: int
    method: Array
    hits: Floats
    precision: Floats
    lift: Floats
    average_precision: Floats
    auc: Floats
    curves: dict[str, tuple[Floats, Floats]] = dataclasses.field(repr=False)


def evaluate(
    past: Graph,
    future: Graph | None = None,
    methods: str | Iterable[str] | Mapping[str, Any] | None = None,
    *,
    k: int | None = None,
    min_events: int | None = None,
    weight: PerEdge | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Evaluation:
    """Score every absent link from the past alone, and compare the ranking with the future.

    This is the protocol of [1]_. No negatives are sampled, which would flatter every predictor.
    Ties earn what a random order within them would in the top k, count half in the AUC, and share
    one precision in the average precision.

    Parameters
    ----------
    past, future : Graph
        Their nodes are matched by label. Without a future, a tenth of the edges is held out.
        Directed graphs are judged on ordered pairs, and a two-mode past on pairs across its sides.
    methods : str, list of str or dict, optional
        Names that :func:`score` takes, "all" of those, and "supervised" or "collective" for
        :func:`train` on the past. A dict maps your own names to those, to a `LinkModel`, or to any
        function from a (k, 2) array of labels to k scores.
        The default is the five scores from neighbours, with distance, Katz and rooted PageRank if
        the core's size times the graph's is at most 3e8.
    k : int, optional
        How many links each predictor names. The default is the number of new links.
    min_events : int, optional
        Only nodes with this many rows in each period are judged; 0 means all with a tie in the
        past. When the periods follow one another in time the default is 3, or 1 or 0 if that leaves
        no new link. Otherwise it is 0.
    weight, **options
        As for :func:`score`; each goes to the methods that take it.
    seed : int, optional
        For the hold-out and the supervised model.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Evaluation

    References
    ----------
    .. [1] D. Liben-Nowell and J. Kleinberg, "The link-prediction problem for social networks",
       JASIST 58(7), 1019-1031, 2007.

    Examples
    --------
    >>> past = tk.Graph.from_edges([("a", "b"), ("b", "c"), ("c", "d"), ("d", "e")])
    >>> result = tk.links.evaluate(past, tk.Graph.from_edges([("c", "a")]), "jaccard")
    >>> result.candidates, result.hits.tolist()
    (6, [0.5, 0.16666666666666666])
    """
    if future is None:
        past, future = holdout(past, seed=seed)
    task = make_task(past, future, min_events)
    k = len(task.new) if k is None else min(checks.integer("k", k, 1), task.candidates)
    chosen = _chosen(past, task, methods)
    given = dict(options) if weight is None else {"weight": weight, **options}
    taken = {name: options_of(m) if m in list(METHODS) else () for name, m in chosen.items()}
    if unused := given.keys() - {option for names in taken.values() for option in names}:
        raise ValueError(f"none of the chosen methods takes {', '.join(sorted(unused))}")
    run = Run(threads, progress, "evaluating")
    base_rate = len(task.new) / task.candidates
    figures, curves = [], {}
    with in_steps(run):
        for done, (name, method) in enumerate(chosen.items()):
            step = Run(run.threads, _part_of(run, done, len(chosen)))
            own = {option: given[option] for option in taken[name] if option in given}
            judged, curves[name] = _judge(_scorer(past, name, method, own, seed, step), task, k)
            figures.append(judged)
    hits, average_precision, auc = np.array([*figures, (k * base_rate, base_rate, 0.5)]).T.copy()
    return Evaluation(
        int(task.core.sum()),
        task.min_events,
        task.candidates,
        len(task.new),
        base_rate,
        k,
        object_array([*chosen, "random"]),
        hits,
        hits / k,
        hits / k / base_rate,
        average_precision,
        auc,
        curves,
    )


def _part_of(run: Run, done: int, count: int) -> Callable[[float], None]:
    furthest = 0.0

    def report(share: float) -> None:
        nonlocal furthest
        # A method takes several passes, and the end of one is not the end of all.
        furthest = max(furthest, share % 1)
        run.report((done + furthest) / count)

    return report


def default_methods(past: Graph, task: Task) -> list[str]:
    """Return the predictors that take seconds at most."""
    work = int(task.core.sum()) * (past.num_nodes + gate.as_csr(past).num_arcs)
    return [*LOCAL, *(SEARCHING if work <= SEARCH_BUDGET else ())]


def _chosen(past: Graph, task: Task, methods: Any) -> dict[str, Any]:
    if methods is None:
        methods = default_methods(past, task)
    elif isinstance(methods, str):
        methods = ranking_methods(past) if methods == "all" else [methods]
    elif callable(methods):
        methods = [methods]
    if not isinstance(methods, Mapping):
        methods = _by_name(methods)
    return {
        name: method if callable(method) or method in LEARNT else method_name(method)
        for name, method in methods.items()
    }


def _by_name(methods: Iterable[Any]) -> dict[str, Any]:
    """Name each predictor, and number those that would share a name, as lambdas and models do."""
    named: dict[str, Any] = {}
    for method in methods:
        name = getattr(method, "__name__", str(method).partition("(")[0])
        if callable(method) and name in named:
            name = f"{name} {len(named) + 1}"
        named[name] = method
    return named


def _scorer(
    past: Graph, name: str, method: Any, options: dict[str, Any], seed: int | None, run: Run
) -> Scorer:
    if method in LEARNT:
        method = train(past, collective=method == "collective", seed=seed, threads=run.threads)
    if not callable(method):
        weight = options.pop("weight", None)
        check_ranks(past, method)
        return make_scorer(past, method, weight, options, run, ranks_all=True)

    def checked(pairs: Nodes) -> Floats:
        scores = numbers(f"the scores of {name}", method(past.labels[pairs]))
        if scores.shape != (len(pairs),) or np.isnan(scores).any():
            raise ValueError(f"{name} must give one score a pair and no NaN, not {brief(scores)}")
        return scores

    return given_scorer(past, checked, run)


def _judge(scorer: Scorer, task: Task, k: int) -> tuple[tuple[float, ...], tuple[Floats, Floats]]:
    """Return hits, average precision and AUC, and the curve, from where the non-links fall."""
    scores = np.sort(scorer.pairs(task.new, scorer.run))
    low = scores * (1 - TIE * np.sign(scores))
    # Nothing is at or above NaN, so the last cut may be one when a score is infinite.
    high = np.nextafter(scores * (1 + TIE * np.sign(scores)), np.inf)
    high[scores == np.inf] = np.nan
    starts = np.flatnonzero(np.concatenate([[True], low[1:] >= high[:-1]]))
    sizes = np.diff(starts, append=len(scores))
    cuts = np.column_stack([low[starts], high[starts + sizes - 1]]).ravel()
    non_links = task.candidates - len(scores)
    counts = np.zeros(len(cuts) + 1)
    cuts = cuts[~np.isnan(cuts)]
    counts[: len(cuts) + 1] = scorer.tally(task.linked, task.core, cuts, non_links)
    # From here on the groups of tied links run from the best to the worst.
    links, tied = sizes[::-1], counts[-2::-2]
    above = np.cumsum(counts[::-1])[:-1:2]
    found = np.cumsum(links)
    share_in_top = np.clip((k - (above + found - links)) / (links + tied), 0, 1)
    precision = found / (found + above + tied)
    average_precision = (links * precision).sum() / len(scores)
    beaten = (links * (non_links - above - tied / 2)).sum() / len(scores)
    auc = beaten / non_links if non_links else np.nan
    return (links @ share_in_top, average_precision, auc), (found / len(scores), precision)
