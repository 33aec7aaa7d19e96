"""Learning which pairs become links, from the way that a graph itself has grown."""

import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Floats, Nodes
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.ranking import largest
from tiekit.links import learning, mean_field
from tiekit.links.arguments import node_attributes
from tiekit.links.examples import examples
from tiekit.links.methods import given_scorer, make_scorer
from tiekit.links.pair_features import PairTable, as_matrix
from tiekit.links.periods import make_task, rehearsal
from tiekit.links.ranking import Links, labelled, links_wanted
from tiekit.links.scorer import distinct_pairs

NEGATIVES_PER_LINK = 5
#: Up to this many absent links, `top` scores them all.
MOST_SCORED = 2_000_000
SHORTLIST = 50_000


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
        chance = learning.chances(self.estimator, as_matrix(self.table.columns(pairs, run)))[:, 1]
        odds: Floats = scipy.special.logit(chance.clip(1e-15, 1 - 1e-15)) + self.offset
        return odds

    def chances(self, pairs: Nodes, run: Run) -> Floats:
        """Return each pair's probability of a link."""
        import scipy.special

        odds = self.log_odds(pairs, run)
        if self.expected is not None:
            cycles = mean_field.closed_cycles(self.table.g, self.expected, pairs, run)
            odds += self.coupling * cycles
        return scipy.special.expit(odds)


class LinkModel(Result):
    """A learnt link predictor. Call it, or its `score`, on pairs of labels.

    Attributes
    ----------
    graph : Graph
    importance : Ranking
        The features, by the size of their standardised coefficients or by a tree's importances;
        empty for an estimator that has neither.
    coupling : float
        The log-odds that each expected triangle, or square, adds; 0 unless the model is collective.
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
        pairs = distinct_pairs(
            np.vstack([_shortlist(g, m, SHORTLIST + k, Run()) for m in methods])
        )[0]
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
        Let candidate links support each other through the triangles they would close (the squares,
        in a two-mode graph), by mean field (after [2]_).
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
    columns = node_attributes(g, attributes)
    fitted = learning.classifier(estimator, seed)
    earlier, task = rehearsal(g, seed)
    pairs, linked = examples(task, NEGATIVES_PER_LINK, seed)
    table = PairTable(earlier, columns, features, run)
    named = table.columns(pairs, run)
    learning.fit(fitted, as_matrix(named), linked.astype(int))
    odds = len(task.new) / (task.candidates - len(task.new))
    offset = float(np.log(odds * (~linked).sum() / linked.sum()))
    predictor = Predictor(PairTable(g, columns, features, run), fitted, offset)
    if coupling is not None:
        predictor.coupling = checks.real("coupling", coupling)
    elif collective:
        pairs = _shortlist(earlier, "adamic_adar", SHORTLIST, run)
        own = Predictor(table, fitted, offset).log_odds(pairs, run)
        linked = graph_kernels.find_arcs(task.linked, pairs, run) >= 0
        predictor.coupling = mean_field.best_coupling(earlier, pairs, own, linked, run)
    if predictor.coupling:
        pairs = _shortlist(g, "adamic_adar", SHORTLIST, run)
        own = predictor.log_odds(pairs, run)
        predictor.expected = mean_field.settle(g, pairs, own, predictor.coupling, run)[0]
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
    pairs, linked = examples(task, 1, seed)
    if checks.integer("folds", folds, 2) > (fewest := min(linked.sum(), (~linked).sum())):
        raise ValueError(f"{folds} folds need as many new links and non-links, not {fewest}")
    run = Run(threads)
    table = PairTable(past, node_attributes(past, attributes), features, run)
    x, metrics = as_matrix(table.columns(pairs, run)), learning.sklearn("metrics")
    figures = []
    for fit, test in learning.sklearn("model_selection").StratifiedKFold(folds).split(x, linked):
        fitted = learning.classifier(estimator, seed)
        learning.fit(fitted, x[fit], linked[fit].astype(int))
        chance, truth = learning.chances(fitted, x[test])[:, 1], linked[test]
        found = metrics.precision_recall_fscore_support(
            truth, chance > 0.5, average="binary", zero_division=0
        )
        accuracy = np.mean((chance > 0.5) == truth)
        figures.append([accuracy, *found[:3], metrics.roc_auc_score(truth, chance)])
    accuracy, precision, recall, f1, auc = np.mean(figures, axis=0).tolist()
    return CrossValidation(accuracy, precision, recall, f1, auc, len(task.new) / task.candidates)


def _shortlist(g: Graph, method: str, k: int, run: Run) -> Nodes:
    scorer = make_scorer(g, method, None, {}, run)
    pairs, scores = scorer.top(max(links_wanted(scorer.csr, k), 1))
    return pairs[scores > 0]
