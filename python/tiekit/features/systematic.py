"""Features made of a set of nodes, an operator and an aggregate."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.looping import in_steps, looping
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Floats, Labels, Nodes, Progress
from tiekit.features import sets
from tiekit.features.sets import AGGREGATES, OPERATORS
from tiekit.features.table import Features
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import distinct
from tiekit.links.arguments import node_mask

#: The (aggregate, operator) of the seven values that the two ends of a pair compare.
END_VALUES = (
    *(("sum", "reach"), ("sum", "tie"), ("mean", "tie"), ("mean", "distance")),
    *(("sum", "brokerage"), ("mean", "degree"), ("max", "degree")),
)
COMBINATIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "mean": lambda a, b: (a + b) / 2,
    "gap": lambda a, b: np.abs(a - b),
    "product": np.multiply,
    "ratio": lambda a, b: ratio(np.minimum(a, b), np.maximum(a, b)),
    "larger": np.maximum,
    "smaller": np.minimum,
}
PAIR_OPERATORS = ("tie", "distance", "reach", "shortcut", "degree")
PAIR_SETS = ("shared", "joint", "shared/joint", "joint-shared")


def node_names(radius: int | None, ratios: bool) -> tuple[str, ...]:
    """Return the columns of :func:`nodes`."""
    near, far = "neighbors", _far_name(radius)
    names = [near, far, f"positive {near}", f"positive {far}"]
    names += [f"positive/all {near}", f"positive/all {far}"] * ratios
    return tuple(
        f"{a} {o} in {s}" for s, o, a in itertools.product(names, OPERATORS[:4], AGGREGATES)
    )


def pair_names(kind: str, radius: int | None) -> tuple[str, ...]:
    """Return the columns of :func:`pairs`."""
    around = ("neighbors", "nodes within 2", _far_name(radius))
    ends = itertools.product(around, END_VALUES, COMBINATIONS)
    both = itertools.product((1, 2), PAIR_SETS, PAIR_OPERATORS, AGGREGATES)
    return (
        *(f"{c} of {a} {o} in {s}" for s, (a, o), c in ends if kind != "sets"),
        *(f"{a} {o} in {s} within {r}" for r, s, o, a in both if kind != "ends"),
    )


def nodes(
    g: Graph,
    positive: Any = None,
    *,
    nodes: Labels = None,
    radius: int | None = None,
    ratios: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Features:
    """Return 64 features of each node: four aggregates of four operators over four sets [1]_.

    The sets are the node's neighbours, all the nodes it can reach, and the positive ones of each.
    The operators are "tie" (whether a pair of the set is adjacent), "distance" (between such a
    pair), "reach" (a member's distance from the node) and "brokerage" (the share of a pair's
    shortest paths that pass the node). So "mean tie in neighbors" is clustering, and "sum brokerage
    in reachable" is betweenness. An empty list gives 0. Direction, weights and self-loops are
    ignored.

    Parameters
    ----------
    g : Graph
    positive : mask or list of labels, optional
        The training nodes of the class to be found; never a test node. Without any, the last
        32 columns are 0. A node is in none of its own sets, and a learner can spot that gap: train
        on other nodes than these, or let `NodeFeatures` see to it.
    nodes : list of labels, optional
        The rows wanted; by default every node.
    radius : int, optional
        Use the nodes within this many hops in place of all that can be reached, which costs a
        search from every node.
    ratios : bool
        Add 32 columns: each feature of the positive nodes over that of all.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Features

    References
    ----------
    .. [1] Karamon, Matsuo and Ishizuka, 2008.

    Examples
    --------
    >>> table = tk.features.nodes(tk.datasets.karate(), positive=[1, 2, 33])
    >>> table.shape, float(table["sum reach in positive neighbors"][0])
    ((34, 64), 2.0)
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    chosen = node_mask(g, [] if positive is None else positive, "positive")
    wanted = np.arange(g.num_nodes) if nodes is None else gate.positions(g, nodes)
    radius = _checked_radius(radius)
    names = node_names(radius, bool(ratios))
    values = np.zeros((len(wanted), len(names)))
    # A node without ties is in no set, and its own are empty.
    tied = np.diff(csr.offsets) > 0
    rows = np.flatnonzero(tied[wanted])
    kept = np.flatnonzero(tied).astype(np.int32)
    wanted, chosen = kept.searchsorted(wanted[rows]).astype(np.int32), chosen[kept]
    outer = Run(threads, progress, "node features")
    with in_steps(outer):
        run = Run(threads, lambda done: outer.report(done % 1))
        csr = graph_kernels.induced(csr, kept, run)
        if radius is None:
            near = sets.within(csr, np.arange(len(kept), dtype=np.int32), 1, chosen, run)
            near, far = near[wanted], sets.reachable(csr, near, chosen, run)[wanted]
        else:
            near, far = (sets.within(csr, wanted, hops, chosen, run) for hops in (1, radius))
    for part in row_slices(len(rows), len(names)):
        table = np.stack([near[part], far[part]], axis=2)[..., :4, :].reshape(-1, 2, 32)
        blocks = [table[:, 0], table[:, 1]] + [ratio(table[:, 1], table[:, 0])] * bool(ratios)
        values[rows[part]] = np.hstack(blocks)
    return Features(names, values)


def pairs(
    g: Graph,
    pairs: Any,
    *,
    kind: str = "all",
    radius: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Features:
    """Return 286 features of each pair, made as those of :func:`nodes` are.

    126 combine a value of each end, such as "product of sum reach in neighbors", which is
    preferential attachment. 160 aggregate over the nodes near both ends ("shared") or either
    ("joint"): "sum reach in shared within 1" is the common neighbours. There "reach" is to the
    nearer end, and "shortcut" says whether a link between the ends would lie on a shortest path.
    The columns are after Karamon, Matsuo and Ishizuka, not the same as theirs.

    Parameters
    ----------
    g : Graph
    pairs : sequence of pairs of labels
        Absent links share their searches. A linked pair is judged with its edge removed, which
        costs as much as a call of its own.
    kind : {"all", "ends", "sets"}
        All the columns, the 126 or the 160.
    radius, threads, progress
        As for :func:`nodes`.

    Returns
    -------
    Features

    Examples
    --------
    >>> table = tk.features.pairs(tk.datasets.karate(), [(0, 33)])
    >>> table.shape, table["sum reach in shared within 1"].tolist()
    ((1, 286), [4.0])
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    ends = gate.pair_positions(g, pairs)
    radius = _checked_radius(radius)
    names = pair_names(checks.choice("kind", kind, ("all", "ends", "sets")), radius)
    checks.fits_in_memory(32 * len(names) * len(ends), f"{len(ends):,} rows", "give fewer pairs")
    values = np.empty((len(ends), len(names)))
    with looping(threads, progress, "pair features") as (run, report):
        # A node without ties is in no set of another.
        nodes = distinct(np.append(np.flatnonzero(np.diff(csr.offsets)), ends)).astype(np.int32)
        csr, ends = (
            graph_kernels.induced(csr, nodes, run),
            nodes.searchsorted(ends).astype(np.int32),
        )
        linked = graph_kernels.find_arcs(csr, ends, run) >= 0
        if not linked.all():
            values[~linked] = _of_absent(csr, ends[~linked], kind, radius, run)
        arcs = graph_kernels.arc_ends(csr, run)
        for done, row in enumerate(ties := np.flatnonzero(linked)):
            report(done / len(ties))
            kept = arcs[(arcs[:, 0] < arcs[:, 1]) & (arcs != np.sort(ends[row])).any(axis=1)]
            rest = graph_kernels.build_csr(len(nodes), kept, np.empty(0), False, Combine.SUM, run)
            values[row] = _of_absent(rest, ends[[row]], kind, radius, run)[0]
    return Features(names, values)


def _far_name(radius: int | None) -> str:
    return "reachable" if radius is None else f"radius {radius}"


def _checked_radius(radius: int | None) -> int | None:
    return None if radius is None else checks.integer("radius", radius, 1, 2**31 - 1)


def _of_absent(csr: Csr, ends: Nodes, kind: str, radius: int | None, run: Run) -> Floats:
    blocks = [] if kind == "sets" else [_of_ends(csr, ends, radius, run)]
    if kind != "ends":
        shared, joint = sets.around_pairs(csr, ends, run).transpose(2, 0, 1, 3)
        blocks.append(np.stack([shared, joint, ratio(shared, joint), joint - shared], axis=2))
    return np.hstack([block.reshape(len(ends), -1) for block in blocks])


def _of_ends(csr: Csr, ends: Nodes, radius: int | None, run: Run) -> Floats:
    centres, place = np.unique(ends, return_inverse=True)
    nobody = np.zeros(csr.num_nodes, dtype=bool)
    tables = [sets.within(csr, centres, hops, nobody, run) for hops in (1, 2)]
    if radius is None:
        near = sets.within(csr, np.arange(csr.num_nodes, dtype=np.int32), 1, nobody, run)
        tables.append(sets.reachable(csr, near, nobody, run)[centres])
    else:
        tables.append(sets.within(csr, centres, radius, nobody, run))
    columns = [
        table[:, 0, OPERATORS.index(operator), AGGREGATES.index(aggregate)]
        for table in tables
        for aggregate, operator in END_VALUES
    ]
    first, second = np.column_stack(columns)[place.reshape(-1, 2).T]
    return np.stack([combine(first, second) for combine in COMBINATIONS.values()], axis=2)
