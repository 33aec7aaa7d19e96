"""The effects of the actor-oriented model, and simulating it."""

from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import models as kernels
from tiekit._core.models import TermKind
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Progress
from tiekit.graph import Graph
from tiekit.models.inputs import ties_of, with_ties
from tiekit.models.terms import Builder, Covariates, Formula, Model, Statistic, Subject, build_model

MAX_RATE = 1e6


def _centered(subject: Subject, attribute: str) -> Floats:
    values = subject.numbers(attribute)
    return values - values.mean() if len(values) else values


def _similarity(subject: Subject, attribute: str) -> Statistic:
    values = subject.numbers(attribute)
    n = len(values)
    if n == 0 or np.ptp(values) == 0:
        raise ValueError(f"every node has the same {attribute}")
    mean_gap = np.sort(values) @ np.arange(1 - n, n, 2) / (n * (n - 1) / 2)
    return Statistic(TermKind.GAP, np.append(values, np.array([mean_gap, -1]) / np.ptp(values)))


def _dyadic(subject: Subject, name: str) -> Statistic:
    matrix = subject.matrix(name)
    return Statistic(TermKind.MATRIX, matrix - matrix.sum() / max(matrix.size - len(matrix), 1))


_EFFECTS: dict[str, Builder] = {
    "outdegree": lambda s: s.by_ends(1.0, 0.0),
    "reciprocity": lambda s: Statistic(TermKind.MUTUAL),
    "transitive_triplets": lambda s: Statistic(TermKind.TRIPLETS),
    "three_cycles": lambda s: Statistic(TermKind.CYCLES),
    "popularity": lambda s: Statistic(TermKind.POPULARITY),
    "activity": lambda s: Statistic(TermKind.ACTIVITY),
    "ego": lambda s, attribute: s.by_ends(_centered(s, attribute), 0.0),
    "alter": lambda s, attribute: s.by_ends(0.0, _centered(s, attribute)),
    "same": lambda s, attribute: Statistic(TermKind.MATCH, s.categories(attribute)[1]),
    "similarity": _similarity,
    "dyadic": _dyadic,
}


def arcs_of(g: Graph) -> Csr:
    """Return the ties of a graph in which each actor decides on their own."""
    csr = ties_of(g)
    if not g.directed:
        raise ValueError(
            "the actor-oriented model needs a directed graph: actors choose their arcs"
        )
    return csr


def effect_model(g: Graph, effects: Formula, covariates: Covariates) -> Model:
    """Return the statistics that the effects stand for."""
    return build_model(g, effects, covariates, _EFFECTS)


def actor_statistics(
    g: Graph,
    effects: Formula,
    *,
    covariates: Covariates = None,
    threads: int | None = None,
    progress: Progress = None,
) -> dict[str, float]:
    """Return each effect of the actor-oriented model, summed over the actors.

    Parameters
    ----------
    g : Graph
        Directed.
    effects, covariates
        As for :func:`actor_model`.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 0), (1, 2)], directed=True)
    >>> tk.models.actor_statistics(g, ["outdegree", "reciprocity"])
    {'outdegree': 3.0, 'reciprocity': 2.0}
    """
    csr, model = arcs_of(g), effect_model(g, effects, covariates)
    totals = kernels.actor_statistics(csr, model.for_kernel(), Run(threads, progress, "effects"))
    return dict(zip(model.names, totals.tolist(), strict=True))


def actor_simulate(
    g: Graph,
    effects: Formula,
    coefficients: Any,
    *,
    rate: float,
    covariates: Covariates = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return the network one period later under the actor-oriented model.

    At each turn an actor adds one tie, drops one or does nothing, with a chance proportional to
    the exponential of their weighted effects afterwards.

    Parameters
    ----------
    g : Graph
        Directed.
    effects, covariates
        As for :func:`actor_model`.
    coefficients : list of float
        One for each effect.
    rate : float
        The turns that an actor gets in the period, on average.
    seed, threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> strangers = tk.Graph.from_edges([], num_nodes=30, directed=True)
    >>> tk.models.actor_simulate(strangers, "outdegree + reciprocity", [-2, 2], rate=5, seed=0)
    Graph(30 nodes, ... edges, directed)
    """
    csr, model = arcs_of(g), effect_model(g, effects, covariates)
    weights, rate = model.coefficients(coefficients), checks.real("rate", rate, 0, MAX_RATE)
    bits, run = checks.seed_bits(seed), Run(threads, progress, "actor-oriented model")
    return with_ties(g, kernels.actor_evolve(csr, model.for_kernel(), weights, rate, bits, run))
