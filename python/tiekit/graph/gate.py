"""The one input gate: from a Graph and a user's arguments to what kernels take, and back.

Everything here checks its input and names the cause of a refusal. Forms that come from a named
column are kept on the graph.
"""

import sys
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as kernels
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import (
    Array,
    Distance,
    Floats,
    Label,
    Labels,
    Nodes,
    PerEdge,
    PerNode,
    Weight,
)
from tiekit.graph.arrays import distinct, id_pairs, numbers
from tiekit.graph.graph import Graph
from tiekit.graph.rows import COUNT, WEIGHT, Rows

if TYPE_CHECKING:
    import scipy.sparse


class Quantity(NamedTuple):
    """What a per-edge argument means: its name, how repeats combine, and its allowed range."""

    argument: str
    combine: Combine
    low: float
    high: float
    rule: str


_HUGE = sys.float_info.max
STRENGTH = Quantity("weight", Combine.SUM, 0, _HUGE, "finite and not negative")
SIGNED_STRENGTH = Quantity("weight", Combine.SUM, -_HUGE, _HUGE, "finite")
LENGTH = Quantity("distance", Combine.MIN, 0, _HUGE, "finite and not negative")
POSITIVE_LENGTH = Quantity("distance", Combine.MIN, 5e-324, _HUGE, "finite and above zero")
SIGNED_LENGTH = Quantity("distance", Combine.MIN, -_HUGE, _HUGE, "finite")
PROBABILITY = Quantity("probability", Combine.CHANCE, 0, 1, "from 0 to 1")


def rows_of(g: Graph) -> Rows:
    """Return a graph's rows, after checking that it is a graph."""
    if not isinstance(g, Graph):
        raise TypeError(
            f"expected a tiekit Graph, not {type(g).__module__}.{type(g).__qualname__}; "
            "make one with tk.read or one of the tk.Graph.from_ methods"
        )
    return g._rows


def edge_name(g: Graph, ends: Any) -> str:
    """Return a pair of positions as an error message names it."""
    return f" {'->' if g.directed else '-'} ".join(brief(g.labels[end]) for end in ends)


def edge_values(g: Graph, given: PerEdge, quantity: Quantity) -> Floats:
    """Return a column name or a per-edge array as one checked number an edge."""
    rows = rows_of(g)
    name = quantity.argument
    if not isinstance(given, str):
        values = numbers(name, given)
        if values.shape != (g.num_edges,):
            raise ValueError(
                f"{name} must be a column name or one number for each of {g.num_edges:,} edges, "
                f"not {brief(values) if values.ndim else brief(given)}"
            )
        return _in_range(g, values, quantity, per_row=False)
    if given in rows.names:
        values = numbers(f"the column {given!r}", rows.columns[given])
        if values.ndim != 1:
            raise ValueError(f"the column {given!r} must hold one number a row")
        return rows.combine(_in_range(g, values, quantity, per_row=True), quantity.combine)
    if given == COUNT and quantity.combine is Combine.SUM:
        return rows.combine(np.ones(rows.num_rows), Combine.SUM)
    columns = ", ".join(map(repr, rows.names)) or "none"
    raise KeyError(f"{name}={given!r} names no edge column; the columns are: {columns}")


def _in_range(g: Graph, values: Floats, quantity: Quantity, *, per_row: bool) -> Floats:
    if not len(values):
        return values
    # Quicker than min and max on a small array, and they too find a NaN.
    low, high = values.item(values.argmin()), values.item(values.argmax())
    if not quantity.low <= low <= high <= quantity.high:
        at = ((values >= quantity.low) & (values <= quantity.high)).argmin()
        ends = g._rows.ends if per_row else g.edges
        hint = "; weight=None ignores weights" if quantity is STRENGTH else ""
        raise ValueError(
            f"the edge {edge_name(g, ends[at])} has {quantity.argument} {values[at]}, "
            f"which must be {quantity.rule}{hint}"
        )
    if max(high, -low) * 4 * len(values) > _HUGE:
        raise ValueError(f"the {quantity.argument} values are too large to add up; rescale them")
    return values


def valued_csr(
    g: Graph,
    given: PerEdge | None,
    quantity: Quantity,
    *,
    symmetric: bool = False,
    loops: bool = True,
) -> Csr:
    """Return the CSR with `given` along its arcs, or with no values for ``None``.

    `symmetric` makes one edge of each linked pair, and ``loops=False`` drops self-loops.
    """
    rows = rows_of(g)
    symmetric = symmetric and rows.csr.directed
    loops = loops or rows.census.loops == 0
    if given is None and loops and not symmetric:
        return rows.csr

    def build() -> Csr:
        if not loops:
            return kernels.without_loops(valued_csr(g, given, quantity, symmetric=symmetric), Run())
        if symmetric:
            return kernels.symmetrize(valued_csr(g, given, quantity), quantity.combine, Run())
        assert given is not None
        values = edge_values(g, given, quantity)
        return kernels.with_edge_values(rows.csr, values, rows.index.edge_of_arc, Run())

    if given is None or isinstance(given, str):
        return rows.derived((given, given is None or quantity, symmetric, loops), build)
    return build()


def as_csr(g: Graph, *, symmetric: bool = False, loops: bool = True) -> Csr:
    """Return the bare structure."""
    return valued_csr(g, None, STRENGTH, symmetric=symmetric, loops=loops)


def chosen_weight(g: Graph, weight: Weight) -> PerEdge | None:
    """Return `weight`, with ``...`` settled as the weight column or no weights."""
    if weight is ...:
        return WEIGHT if WEIGHT in rows_of(g).names else None
    return weight


def strength_csr(
    g: Graph, weight: Weight, *, symmetric: bool = False, loops: bool = True, signed: bool = False
) -> Csr:
    """Return the CSR with tie strengths. Without weights, a mutual pair made symmetric counts 1."""
    quantity = SIGNED_STRENGTH if signed else STRENGTH
    return valued_csr(g, chosen_weight(g, weight), quantity, symmetric=symmetric, loops=loops)


def length_csr(
    g: Graph, distance: Distance, *, symmetric: bool = False, positive: bool = False
) -> Csr:
    """Return the CSR with edge lengths and no self-loops."""
    quantity = POSITIVE_LENGTH if positive else LENGTH
    return valued_csr(g, distance, quantity, symmetric=symmetric, loops=False)


def per_edge(g: Graph, csr: Csr, per_arc: Array, absent: Any = 0) -> Array:
    """Return one value an edge from one an arc of `csr`; `absent` for dropped self-loops."""
    arcs = kernels.find_arcs(csr, g.edges, Run())
    return np.append(per_arc, np.array(absent, dtype=per_arc.dtype))[arcs]


def as_scipy(csr: Csr, *, copy: bool = True) -> "scipy.sparse.csr_array[np.float64]":
    """Return a CSR as a SciPy matrix; without `copy`, one that shares its read-only arrays."""
    import scipy.sparse

    index: Any = np.int32 if csr.num_arcs < 2**31 else np.int64
    data = np.array(csr.values, copy=copy) if csr.weighted else np.ones(csr.num_arcs)
    parts = (data, csr.targets.astype(index, copy=copy), csr.offsets.astype(index, copy=copy))
    return scipy.sparse.csr_array(parts, shape=(csr.num_nodes, csr.num_nodes))


def position(g: Graph, label: Label) -> int:
    """Return one label's position."""
    return g._index.position(label)


def is_one_node(g: Graph, labels: Labels) -> bool:
    """Return whether an argument is one label rather than a collection of them."""
    return g._index.is_single(labels)


def positions(g: Graph, labels: Labels) -> Nodes:
    """Return the positions of one label or many, as a flat array."""
    return g._index.positions(labels).ravel()


def distinct_positions(g: Graph, labels: Labels) -> Nodes:
    """Return the positions of some nodes, each once, in node order."""
    return distinct(positions(g, labels))


def pair_positions(g: Graph, pairs: Any) -> Nodes:
    """Return pairs of labels as a (k, 2) array of positions."""
    return g._index.positions(id_pairs(pairs))


def node_values(g: Graph, values: PerNode, name: str, default: Any = ...) -> Array:
    """Return a node column's name, an array, a dict or a Series as an array in node order."""
    rows_of(g)
    if not isinstance(values, str):
        return g._index.align(values, name, default)
    if values not in g.node_data:
        columns = ", ".join(map(repr, g.node_data)) or "none"
        raise KeyError(f"{name}={values!r} names no node column; the columns are: {columns}")
    return g.node_data[values]


def node_numbers(
    g: Graph,
    values: PerNode,
    name: str,
    default: Any = ...,
    *,
    low: float = -_HUGE,
    high: float = _HUGE,
) -> Floats:
    """Return a per-node argument as finite numbers from `low` to `high`."""
    array = numbers(name, node_values(g, values, name, default))
    if array.ndim != 1:
        raise ValueError(f"{name} must be one number a node")
    allowed = (array >= low) & (array <= high)
    if not allowed.all():
        at = allowed.argmin()
        rule = (
            "finite" + f", at least {low}" * (low > -_HUGE) + f", at most {high}" * (high < _HUGE)
        )
        raise ValueError(f"node {brief(g.labels[at])} has {name} {array[at]}; it must be {rule}")
    return array
