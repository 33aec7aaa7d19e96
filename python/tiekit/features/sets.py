"""The aggregates of the operators over the sets around nodes, in loop-free undirected graphs.

A table of nodes is indexed by node, by set (all, then the chosen), by operator and by aggregate.
"""

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import mining as kernels
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Mask, Nodes
from tiekit.centrality.betweenness import ALL_PAIRS, csr_betweenness
from tiekit.graph import gate
from tiekit.links.pair_features import sums_from_everyone
from tiekit.links.scorer import in_batches

OPERATORS = ("tie", "distance", "reach", "brokerage", "degree")
AGGREGATES = ("sum", "mean", "max", "min")
TIE, DISTANCE, REACH, BROKERAGE, DEGREE = range(5)
SUM, MEAN, MAX, MIN = range(4)
#: How many members of sets a kernel is given at once.
MEMBERS_AT_ONCE = 2**24


def ball_sizes(csr: Csr, radius: int) -> Floats:
    """Return a bound on the number of nodes within `radius` of each node."""
    adjacency, sizes = gate.as_scipy(csr), np.ones(csr.num_nodes)
    for _ in range(min(radius, csr.num_nodes.bit_length())):
        sizes = np.minimum(sizes + adjacency @ sizes, csr.num_nodes)
    return sizes


def within(csr: Csr, centres: Nodes, radius: int, chosen: Mask, run: Run) -> Floats:
    """Aggregate over the other nodes within `radius` of each centre."""
    batches = in_batches(centres, ball_sizes(csr, radius)[centres], MEMBERS_AT_ONCE)
    parts = [kernels.ball_statistics(csr, batch, radius, chosen, run) for batch in batches]
    return np.concatenate(parts).reshape(len(centres), 2, len(OPERATORS), len(AGGREGATES))


def around_pairs(csr: Csr, ends: Nodes, run: Run) -> Floats:
    """Aggregate over the nodes near both ends and near either: by pair, radius, set and column."""
    batches = in_batches(ends, ball_sizes(csr, 2)[ends].sum(axis=1), MEMBERS_AT_ONCE)
    parts = [kernels.pair_statistics(csr, batch, run) for batch in batches]
    return np.concatenate(parts).reshape(len(ends), 2, 2, len(OPERATORS) * len(AGGREGATES))


def reachable(csr: Csr, neighbors: Floats, chosen: Mask, run: Run) -> Floats:
    """Aggregate over the rest of each node's component, given `within` at radius 1 for all."""
    n, everyone = csr.num_nodes, np.ones(csr.num_nodes, dtype=bool)
    component = graph_kernels.weak_components(csr, run)
    # No pair depends on a node more than two of its neighbours do.
    most = neighbors[:, 0, BROKERAGE, MAX]
    of_chosen = kernels.chosen_statistics(csr, component, chosen, most, run).reshape(n, 8)

    size, total, _, farthest = sums_from_everyone(csr, run)
    diameter = _most(component, farthest)
    rim = farthest == diameter
    on_rim = kernels.chosen_statistics(csr, component, rim, np.zeros(n), run).reshape(n, 8)
    degree = np.diff(csr.offsets)
    other_ties = np.bincount(component, degree)[component] / 2 - degree
    # Beyond a node's neighbours there is always an adjacent pair, which does not need it.
    least = np.where(degree == size, neighbors[:, 0, BROKERAGE, MIN], 0)
    of_all = np.column_stack(
        [
            *(total, farthest, size > 0),
            np.maximum(on_rim[:, 3], diameter - 1) * (size > 1),
            np.where(other_ties > 0, 1, 2) * (size > 1),
            csr_betweenness(csr, False, False, ALL_PAIRS, run),
            *(most, least),
        ]
    )
    tables = [_table(csr, component, *given) for given in ((everyone, of_all), (chosen, of_chosen))]
    return np.stack(tables, axis=1)


def _most(component: Nodes, values: Array) -> Floats:
    best = np.full(len(component), -np.inf)
    np.maximum.at(best, component, values)
    return best[component]


def _most_of_others(component: Nodes, values: Floats) -> Floats:
    """Return the largest value among the rest of each node's component; 0 if none is finite."""
    best = _most(component, values)
    leads = values == best
    alone = leads & (np.bincount(component, leads)[component] == 1)
    best = np.where(alone, _most(component, np.where(leads, -np.inf, values)), best)
    return np.where(np.isfinite(best), best, 0)


def _table(csr: Csr, component: Nodes, chosen: Mask, figures: Floats) -> Floats:
    """Complete the eight figures that chosen_statistics gives with those that follow from sums."""

    def in_component(values: Array) -> Floats:
        return np.asarray(np.bincount(component, values * chosen)[component], dtype=float)

    reach, far, near, widest, closest, brokerage, most, least = figures.T
    size = in_component(np.ones(len(chosen))) - chosen
    pairs = size * (size - 1) / 2
    chosen_neighbors = gate.as_scipy(csr) @ (chosen * 1.0)
    ties = in_component(chosen_neighbors) / 2 - chosen * chosen_neighbors
    distance = in_component(reach) / 2 - chosen * reach
    degree = np.diff(csr.offsets) * 1.0
    degrees = in_component(degree) - chosen * degree
    highest, lowest = (
        _most_of_others(component, np.where(chosen, v, -np.inf)) for v in (degree, -degree)
    )
    rows = [
        (ties, ratio(ties, pairs), ties > 0, (ties == pairs) & (ties > 0)),
        (distance, ratio(distance, pairs), widest, closest),
        (reach, ratio(reach, size), far, near),
        (brokerage, ratio(brokerage, pairs), most, least),
        (degrees, ratio(degrees, size), highest, np.abs(lowest)),
    ]
    return np.array(rows, dtype=float).transpose(2, 0, 1)
