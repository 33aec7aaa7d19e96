"""Propagation of trust and distrust, and how well it predicts hidden ratings."""

import math
from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from tiekit._core import graph as graph_kernels
from tiekit._core import trust as kernels
from tiekit.base import checks
from tiekit.base.result import Result, TableResult, brief
from tiekit.base.run import Run
from tiekit.base.trials import mean_and_stderr
from tiekit.base.types import Array, Floats, Label, Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.trust.ratings import ratings_csr

Distrust: TypeAlias = Literal["ignore", "one_step", "propagated"]
Rounding: TypeAlias = Literal["global", "local", "majority"]
ROUNDINGS = ("global", "local", "majority")
ALPHA = (0.4, 0.4, 0.1, 0.1)


class Beliefs(TableResult):
    """What one node should think of each node.

    Attributes
    ----------
    label : numpy.ndarray
    score : numpy.ndarray
        Scores grow with the steps, so only their order and sign have meaning.
    verdict : numpy.ndarray
        1 for trust and -1 for distrust; 0 for the source and for other components. The source's
        own ratings stand.
    exponent : int
        0, unless the scores would overflow or vanish: they are then divided by 2 to this power.
    """

    label: Array
    score: Floats
    verdict: Array
    exponent: int


class SignEvaluation(Result):
    """How well the signs of hidden ratings were predicted.

    Attributes
    ----------
    accuracy, baseline : float
        The share predicted rightly, and that of always guessing the commoner sign.
    balanced_accuracy : float
        The mean of the accuracy on trust and on distrust. Always guessing one sign scores 0.5.
    accuracy_stderr, baseline_stderr, balanced_accuracy_stderr : float
    coverage : float
        The share whose two ends were still connected. The rest get the commoner sign.
    pairs, actual, predicted : numpy.ndarray
        The ratings hidden, as labels, with their true and predicted signs.
    """

    accuracy: float
    accuracy_stderr: float
    baseline: float
    baseline_stderr: float
    balanced_accuracy: float
    balanced_accuracy_stderr: float
    coverage: float
    pairs: Array
    actual: Array
    predicted: Array


def propagate(
    g: Graph,
    source: Label,
    *,
    weight: Weight = ...,
    magnitudes: bool = False,
    distrust: Distrust = "one_step",
    alpha: Sequence[float] = ALPHA,
    steps: int = 20,
    discount: float | None = None,
    rounding: Rounding = "majority",
    threads: int | None = None,
    progress: Progress = None,
) -> Beliefs:
    """Infer whom one node should trust and distrust, in O(steps * (n + m)) [1]_.

    Parameters
    ----------
    g : Graph
        An arc is a rating of its target.
    source : label
    weight : str or array, optional
        The ratings: trust above zero and distrust below. By default the "weight" column.
    magnitudes : bool
        Whether the size of a rating counts, or its sign alone.
    distrust : {"one_step", "propagated", "ignore"}
        Whether distrust counts only as the last step, travels as trust does, or does not count.
    alpha : four numbers
        The weights of the ways in which trust moves. Direct: to those trusted by those I trust.
        Co-citation: to those trusted along with those I trust. Transposed: to those who trust those
        I trust. Coupling: to those who trust the same people as those I trust.
    steps : int
    discount : float, optional
        Add up all the steps, step k times ``discount ** k``. By default only the last counts.
    rounding : {"majority", "global", "local"}
        From scores to verdicts: follow the source's own ratings of the nodes nearest in score; or
        trust the best-scored nodes, in the share that trust has among all ratings, or among the
        source's.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Beliefs

    References
    ----------
    .. [1] R. Guha, R. Kumar, P. Raghavan and A. Tomkins, "Propagation of trust and distrust",
       WWW 2004.

    Examples
    --------
    >>> edges = [(0, 1), (1, 2), (3, 1), (3, 2), (2, 3)]
    >>> g = tk.Graph.from_edges(edges, weight=[1, 1, 1, 1, -1], directed=True)
    >>> tk.trust.propagate(g, 0, steps=2).score.round(2).tolist()
    [0.0, 0.17, 0.56, -0.36]
    """
    csr = ratings_csr(g, weight, signs_only=not magnitudes)
    how = _settings(distrust, alpha, steps, discount, rounding)
    run = Run(threads, progress, "trust propagation")
    scores, exponent, verdicts = kernels.propagate_trust(csr, how, gate.position(g, source), run)
    if abs(exponent + math.frexp(abs(scores).max())[1]) < 900:
        scores, exponent = np.ldexp(scores, exponent), 0
    return Beliefs(g.labels, scores, verdicts, exponent)


def evaluate(
    g: Graph,
    *,
    samples: int | None = 3000,
    weight: Weight = ...,
    magnitudes: bool = False,
    distrust: Distrust = "one_step",
    alpha: Sequence[float] = ALPHA,
    steps: int = 20,
    discount: float | None = None,
    rounding: Rounding = "majority",
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> SignEvaluation:
    """Hide one rating at a time, and predict its sign from all the others.

    Parameters
    ----------
    samples : int or None
        How many ratings to try, drawn without replacement. ``None`` tries them all.
    g, weight, magnitudes, distrust, alpha, steps, discount, rounding
        As for :func:`propagate`.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    SignEvaluation

    Examples
    --------
    Everyone trusts their own camp and distrusts the other:

    >>> edges = [(u, v) for u in range(10) for v in range(10) if u != v]
    >>> signs = [1 if u % 2 == v % 2 else -1 for u, v in edges]
    >>> g = tk.Graph.from_edges(edges, weight=signs, directed=True)
    >>> found = tk.trust.evaluate(g, rounding="global")
    >>> found.accuracy, round(found.baseline, 2)
    (1.0, 0.56)
    """
    csr = ratings_csr(g, weight, signs_only=not magnitudes)
    how = _settings(distrust, alpha, steps, discount, rounding)
    run = Run(threads, progress, "leave-one-out")
    ends = graph_kernels.arc_ends(csr, run)
    signs = (np.sign(csr.values) if csr.weighted else np.ones(len(ends))).astype(np.int8)
    commoner = 1 if signs.sum() >= 0 else -1
    hidden = np.flatnonzero(signs)
    random = np.random.default_rng(checks.seed_bits(seed))
    if samples is not None and checks.integer("samples", samples, 1) < len(hidden):
        hidden = np.sort(random.choice(hidden, samples, replace=False))
    verdicts = kernels.leave_one_out(csr, how, ends.take(hidden, axis=0), run)
    actual, predicted = signs[hidden], np.where(verdicts == 0, commoner, verdicts)
    right = actual == predicted
    (on_trust, trust_error), (on_distrust, distrust_error) = (
        mean_and_stderr(right[actual == sign]) for sign in (1, -1)
    )
    return SignEvaluation(
        *mean_and_stderr(right),
        *mean_and_stderr(actual == commoner),
        (on_trust + on_distrust) / 2,
        math.hypot(trust_error, distrust_error) / 2,
        mean_and_stderr(verdicts != 0)[0],
        g.labels[ends[hidden]],
        actual,
        predicted,
    )


def _settings(
    distrust: Distrust,
    alpha: Sequence[float],
    steps: int,
    discount: float | None,
    rounding: Rounding,
) -> kernels.Propagation:
    checks.choice("distrust", distrust, ("one_step", "propagated", "ignore"))
    shares = numbers("alpha", alpha)
    if shares.shape != (4,) or not (shares.min() >= 0 and 0 < shares.max() <= 1e6):
        raise ValueError(f"alpha must be four weights from 0 to 1e6, not all 0, not {brief(alpha)}")
    direct, cocitation, transposed, coupling = shares.tolist()
    return kernels.Propagation(
        direct,
        cocitation,
        transposed,
        coupling,
        checks.integer("steps", steps, 1, 10**6),
        0 if discount is None else checks.real("discount", discount, 1e-50, 1),
        distrust == "propagated",
        distrust == "one_step",
        ROUNDINGS.index(checks.choice("rounding", rounding, ROUNDINGS)),
    )
