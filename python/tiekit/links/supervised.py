"""Learning which pairs become links, from the way that a graph itself has grown."""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit._core.links import OverlapKind
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Floats, Mask, Nodes
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.ranking import largest
from tiekit.links import learning
from tiekit.links.methods import given_scorer, make_scorer
from tiekit.links.pair_features import PairTable
from tiekit.links.periods import Task, make_task, rehearsal
from tiekit.links.ranking import Links, labelled, links_wanted
from tiekit.links.scorer import absent_pairs
from tiekit.links.two_mode import Sides

NEGATIVES_PER_LINK = 5
MOST_LINKS_LEARNT = 50_000
#: Up to this many absent links, `top` scores them all.
MOST_SCORED = 2_000_000
SHORTLIST = 50_000
MEAN_FIELD_ROUNDS = 30
COUPLINGS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)


class Predictor:
    """A fitted estimator, and the graph on which it judges pairs."""

    def __init__(self, table: PairTable, estimator: Any, offset: float) -> None:
        self.table = table
        self.estimator = estimator
        #: Turns odds among the sampled pairs into odds among all pairs.
        self.offset = offset
        self.coupling = 0.0
        self.expected: Graph | None = None

    def log_odds(self, pairs: Nodes, run: Run) -> Floats:
        """Return what the pair's own features say."""
        import scipy.special

        if not len(pairs):
            return np.empty(0)
        chance = self.estimator.predict_proba(self.table.matrix(pairs, run))[:, 1]
        odds: Floats = scipy.special.logit(chance.clip(1e-15, 1 - 1e-15)) + self.offset
        return odds

    def chances(self, pairs: Nodes, run: Run) -> Floats:
        """Return each pair's probability of a link."""
        odds = self.log_odds(pairs, run)
        if self.expected is not None:
            odds += self.coupling * _triangles(self.expected, pairs, run)
        return _sigmoid(odds)


class LinkModel(Result):
    """A learnt link predictor. Call it, or its `score`, on pairs of labels.

    Attributes
    ----------
    graph : Graph
    importance : Ranking
        The features, by the size of their standardised coefficients or by a tree's importances;
        empty for an estimator that has neither.
    coupling : float
        The log-odds that each expected triangle adds; 0 unless the model is collective.
    """

    graph: Graph
    importance: Ranking
    coupling: float
    predictor: dataclasses.InitVar[Predictor]

    def __post_init__(self, predictor: Predictor) -> None:
        self.__dict__["_predictor"] = predictor

    @property
    def estimator(self) -> Any:
        """The fitted estimator."""
        return self.__dict__["_predictor"].estimator

    def score(self, pairs: Any) -> Floats:
        """Return each pair's chance of a link, over a period like the one learnt from."""
        return self._chances(gate.pair_positions(self.graph, pairs))

    __call__ = score

    def top(self, k: int = 10) -> Links:
        """Return the k likeliest absent links.

        Past two million absent links, only the best 50,000 + k by each of Adamic-Adar, resource
        allocation and preferential attachment are scored.
        """
        g, csr = self.graph, gate.as_csr(self.graph, loops=False)
        k = links_wanted(csr, k)
        if k and g.num_nodes**2 <= MOST_SCORED * (1 if g.directed else 2):
            return labelled(g, given_scorer(g, self._chances, Run()).top(k))
        methods = ("adamic_adar", "resource_allocation", "preferential_attachment")
        pairs = np.unique(
            np.vstack([_shortlist(g, m, SHORTLIST + k, Run()) for m in methods]), axis=0
        )
        chances = self._chances(pairs)
        best = largest(chances, k)
        return labelled(g, (pairs[best], chances[best]))

    def _chances(self, pairs: Nodes) -> Floats:
        predictor: Predictor = self.__dict__["_predictor"]
        return predictor.chances(pairs, Run())

    def __repr__(self) -> str:
        leading = ", ".join(self.importance.labels[:3])
        return f"LinkModel(leading features: {leading or 'unknown'}; coupling {self.coupling:.3g})"


class CrossValidation(Result):
    """Means over the folds, on as many sampled non-links as links.

    Attributes
    ----------
    accuracy, precision, recall, f1, auc : float
    base_rate : float
        The share of links among all the candidates, where this sample has one half.
    """

    accuracy: float
    precision: float
    recall: float
    f1: float
    auc: float
    base_rate: float


def train(
    g: Graph,
    *,
    attributes: Any = None,
    features: Callable[..., Any] | None = None,
    estimator: Any = None,
    collective: bool = False,
    coupling: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> LinkModel:
    """Learn to predict a graph's next links from its own last ones [1]_.

    The last quarter of the rows, or a random fifth of the edges if there are no times, is hidden.
    The estimator learns to tell those links from other absent pairs, by features of the rest. It is
    then applied to the features of the whole graph. Nothing outside `g` is seen, so a later period
    is a fair test: pass the model to :func:`evaluate`.

    Parameters
    ----------
    g : Graph
    attributes : str, list of str or dict, optional
        Node columns, or a dict of per-node values: categories, numbers, sets of keywords, or the
        rows of a matrix. They must not come from after `g`.
    features : callable, optional
        ``features(graph, pairs)`` gives more columns, as :func:`tiekit.features.pairs` does.
    estimator : object with fit and predict_proba, optional
        It is copied. The default is logistic regression on standardised features.
    collective : bool
        Let candidate links support each other through the triangles they would close, by mean
        field (after [2]_).
    coupling : float, optional
        The weight of those triangles; by default it is fitted on the hidden links.
    seed, threads
        See :mod:`tiekit`.

    Returns
    -------
    LinkModel

    References
    ----------
    .. [1] M. Al Hasan, V. Chaoji, S. Salem and M. Zaki, "Link prediction using supervised
       learning", SDM Workshop on Link Analysis, 2006.
    .. [2] B. Taskar, M.-F. Wong, P. Abbeel and D. Koller, "Link prediction in relational data",
       NIPS 2003.

    Examples
    --------
    >>> model = tk.links.train(tk.datasets.karate(), attributes="club", seed=0)
    >>> within, across = model.score([(1, 4), (4, 26)])
    >>> bool(within > across)
    True
    """
    run = Run(threads)
    columns = learning.node_attributes(g, attributes)
    fitted = learning.classifier(estimator, seed)
    earlier, task = rehearsal(g, seed)
    pairs, linked = _examples(task, NEGATIVES_PER_LINK, seed)
    table = PairTable(earlier, columns, features, run)
    named = table.columns(pairs, run)
    fitted.fit(np.column_stack(list(named.values())), linked.astype(int))
    odds = len(task.new) / (task.candidates - len(task.new))
    offset = float(np.log(odds * (~linked).sum() / linked.sum()))
    predictor = Predictor(PairTable(g, columns, features, run), fitted, offset)
    if coupling is not None:
        predictor.coupling = checks.real("coupling", coupling)
    elif collective:
        predictor.coupling = _best_coupling(Predictor(table, fitted, offset), task, run)
    if predictor.coupling:
        pairs = _shortlist(g, "adamic_adar", SHORTLIST, run)
        predictor.expected = _settle(
            g, pairs, predictor.log_odds(pairs, run), predictor.coupling, run
        )[0]
    return LinkModel(g, learning.importance(fitted, list(named)), predictor.coupling, predictor)


def cross_validate(
    past: Graph,
    future: Graph,
    *,
    attributes: Any = None,
    features: Callable[..., Any] | None = None,
    estimator: Any = None,
    folds: int = 5,
    min_events: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> CrossValidation:
    """Tell the future's new links from as many random non-links, by features of the past.

    This is how supervised predictors are usually published. A balanced sample makes precision look
    far better than it is among all pairs: :func:`evaluate` gives the figures to plan by.

    Parameters
    ----------
    past, future, min_events
        As for :func:`evaluate`.
    attributes, features, estimator, seed, threads
        As for :func:`train`.
    folds : int

    Returns
    -------
    CrossValidation

    Examples
    --------
    >>> past, future = tk.links.holdout(tk.datasets.les_miserables(), 0.2, seed=0)
    >>> tk.links.cross_validate(past, future, seed=0).auc > 0.8
    True
    """
    task = make_task(past, future, min_events)
    pairs, linked = _examples(task, 1, seed)
    if checks.integer("folds", folds, 2) > (fewest := min(linked.sum(), (~linked).sum())):
        raise ValueError(f"{folds} folds need as many new links and non-links, not {fewest}")
    run = Run(threads)
    table = PairTable(past, learning.node_attributes(past, attributes), features, run)
    x, metrics = table.matrix(pairs, run), learning.sklearn("metrics")
    figures = []
    for fit, test in learning.sklearn("model_selection").StratifiedKFold(folds).split(x, linked):
        fitted = learning.classifier(estimator, seed)
        fitted.fit(x[fit], linked[fit].astype(int))
        chance, truth = fitted.predict_proba(x[test])[:, 1], linked[test]
        found = metrics.precision_recall_fscore_support(
            truth, chance > 0.5, average="binary", zero_division=0
        )
        accuracy = np.mean((chance > 0.5) == truth)
        figures.append([accuracy, *found[:3], metrics.roc_auc_score(truth, chance)])
    accuracy, precision, recall, f1, auc = np.mean(figures, axis=0).tolist()
    return CrossValidation(accuracy, precision, recall, f1, auc, len(task.new) / task.candidates)


def _examples(task: Task, per_link: int, seed: int | None) -> tuple[Nodes, Mask]:
    """Return new links and random non-links among the core, each in random order."""
    rng = np.random.default_rng(checks.seed_bits(seed))
    links = rng.permutation(task.new)[:MOST_LINKS_LEARNT]
    wanted, available = per_link * len(links), task.candidates - len(task.new)
    if not available:
        raise ValueError("every candidate pair becomes a link, so there is a single class to learn")
    core, once = np.flatnonzero(task.core).astype(np.int32), not task.linked.directed
    if task.sides is not None:
        others = _non_links_across(task, task.sides, wanted, rng)
    elif len(core) ** 2 < 4 * (task.linked.num_arcs + wanted):
        others = absent_pairs(task.linked, core, task.core, once=once)
    else:
        # At least three quarters of the draws are usable, and few of them repeat.
        draws = rng.choice(core, (2 * wanted + 64, 2))
        draws = np.unique(np.sort(draws, axis=1) if once else draws, axis=0)
        usable = graph_kernels.find_arcs(task.linked, draws, Run()) < 0
        others = draws[usable & (draws[:, 0] != draws[:, 1])]
    pairs = np.concatenate([links, rng.permutation(others)[:wanted]])
    return pairs, np.arange(len(pairs)) < len(links)


def _non_links_across(task: Task, sides: Sides, wanted: int, rng: np.random.Generator) -> Nodes:
    """Return distinct unlinked candidates of a two-mode graph: all, or `wanted` at least."""
    first, second = (np.flatnonzero(task.core & side) for side in (sides.first, ~sides.first))
    total = sides.count(task.core)
    linked = total - task.candidates + len(task.new)
    drawn = rng.choice(total, min(total, wanted + linked), replace=False)
    back, x, y = np.unravel_index(drawn, (2, len(first), len(second)))
    pairs = np.column_stack([first[x], second[y]]).astype(np.int32)
    pairs[back == 1] = pairs[back == 1, ::-1]
    return pairs.compress(graph_kernels.find_arcs(task.linked, pairs, Run()) < 0, axis=0)


def _sigmoid(odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -odds))


def _shortlist(g: Graph, method: str, k: int, run: Run) -> Nodes:
    scorer = make_scorer(g, method, None, {}, run)
    pairs, scores = scorer.top(max(links_wanted(scorer.csr, k), 1))
    return pairs[scores > 0]


def _triangles(expected: Graph, pairs: Nodes, run: Run) -> Floats:
    csr = gate.strength_csr(expected, "weight", loops=False)
    return kernels.overlap_scores(csr, OverlapKind.COMMON, pairs, run)


def _settle(
    g: Graph, pairs: Nodes, odds: Floats, coupling: float, run: Run
) -> tuple[Graph, Floats]:
    """Return the graph with the candidates at their settled chances, and their log-odds."""
    edges = np.concatenate([g.edges, pairs])
    chances = _sigmoid(odds)
    for _ in range(MEAN_FIELD_ROUNDS):
        weight = np.concatenate([np.ones(g.num_edges), chances])
        expected = Graph.from_edges(
            edges, directed=g.directed, weight=weight, num_nodes=g.num_nodes
        )
        joint = odds + coupling * _triangles(expected, pairs, run)
        step = _sigmoid(joint) - chances
        if np.abs(step).max(initial=0) < 1e-4:
            break
        chances += 0.7 * step
    return expected, joint


def _best_coupling(predictor: Predictor, task: Task, run: Run) -> float:
    g = predictor.table.g
    pairs = _shortlist(g, "adamic_adar", SHORTLIST, run)
    odds = predictor.log_odds(pairs, run)
    sign = np.where(graph_kernels.find_arcs(task.linked, pairs, run) >= 0, 1, -1)

    def loss(coupling: float) -> float:
        return float(np.logaddexp(0, -sign * _settle(g, pairs, odds, coupling, run)[1]).sum())

    # Strong couplings are slow to settle, so the search goes outwards and stops when it worsens.
    best, least = 0.0, loss(0)
    for side in (1, -1):
        for size in COUPLINGS:
            if (found := loss(side * size)) >= least:
                break
            best, least = side * size, found
    return best
