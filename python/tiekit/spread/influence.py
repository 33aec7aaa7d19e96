"""From a model's name and a user's probabilities to what the cascade kernels take."""

from collections.abc import Callable
from numbers import Real
from typing import Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import spread as kernels
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Floats, PerEdge, PerNode, Weight
from tiekit.graph import Graph, gate

T = TypeVar("T")
Model: TypeAlias = Literal["ic", "lt"]
#: One number for all edges, a column's name, or one number an edge.
Probability: TypeAlias = float | PerEdge | None

# A node listens to one in-arc at most, so the weights of repeated rows add up.
THRESHOLD_WEIGHT = gate.PROBABILITY._replace(combine=Combine.SUM)
# Leaves room for weights that were rounded when they were written to a file.
MOST_THRESHOLD_WEIGHT = 1 + 1e-4
_NO_STARTS = np.empty(0)


class Influence(NamedTuple):
    """The first three arguments of a cascade kernel. See cpp/spread/influence.hpp."""

    csr: Csr
    common: float
    starts: Floats


def influence(
    g: Graph, model: Model, probability: Probability, weight: Weight, run: Run
) -> Influence:
    """Return each arc's checked chance, without self-loops."""
    gate.rows_of(g)
    threshold = checks.choice("model", model, ("ic", "lt")) == "lt"
    weight = gate.chosen_weight(g, weight)
    common = 0.0
    if probability is None:
        csr = in_shares(g, weight, run)
    elif weight is not None:
        raise ValueError("give probability= or weight=, not both: weights only set the default")
    elif isinstance(probability, float | Real):
        common = checks.real("probability", probability, 0, 1)
        csr = _with_repeats(g, common, threshold)
    else:
        quantity = THRESHOLD_WEIGHT if threshold else gate.PROBABILITY
        csr = gate.valued_csr(g, probability, quantity, loops=False)
    if not threshold:
        return Influence(csr, common, _NO_STARTS)

    def starts() -> Floats:
        found, heaviest, total = kernels.threshold_starts(csr, common, run)
        if total > MOST_THRESHOLD_WEIGHT:
            raise ValueError(
                f"the threshold weights into node {brief(g.labels[heaviest])} sum to "
                f"{total:.6g}, and must sum to at most 1; in place of probability=, "
                "give them as weight= to have them scaled"
            )
        return found

    return Influence(csr, common, _kept(g, "threshold starts", (probability, weight), starts))


def in_shares(g: Graph, weight: PerEdge | None, run: Run) -> Csr:
    """Return each arc's share of the weight into its target."""

    def build() -> Csr:
        return kernels.in_shares(gate.strength_csr(g, weight, loops=False), run)

    return _kept(g, "in shares", (weight,), build)


def number_or_per_node(
    g: Graph, values: float | PerNode, name: str, low: float = -1e100, high: float = 1e100
) -> Floats:
    """Return one number for all nodes, or a per-node argument, as a checked array."""
    if isinstance(values, Real):
        return np.full(g.num_nodes, checks.real(name, values, low, high))
    return gate.node_numbers(g, values, name, low=low, high=high)


def _kept(g: Graph, what: str, arguments: tuple[object, ...], build: Callable[[], T]) -> T:
    """Return a form, which stays on the graph if it depends on columns alone."""
    if all(given is None or isinstance(given, str) for given in arguments):
        return gate.rows_of(g).derived((what, *arguments), build)
    return build()


def _with_repeats(g: Graph, common: float, threshold: bool) -> Csr:
    """Return the bare structure or, if rows repeat, each arc's chance over all its rows."""
    rows = gate.rows_of(g)
    if rows.num_rows == rows.num_edges:
        return gate.as_csr(g, loops=False)
    how = Combine.SUM if threshold else Combine.CHANCE
    chances = rows.combine(np.full(rows.num_rows, common), how)
    return gate.valued_csr(g, chances, gate.STRENGTH, loops=False)
