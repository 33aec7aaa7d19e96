"""What the models take besides terms: a one-mode graph, waves of one, and values for pairs."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.types import Floats, Nodes
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.rows import Rows


def ties_of(g: Graph) -> Csr:
    """Return the ties of a graph in which any two nodes could be linked."""
    csr = gate.as_csr(g, loops=False)
    if g.two_mode:
        raise ValueError(
            "this model lets any two nodes be tied, which a two-mode graph does not; "
            "fit it to tk.project(g)"
        )
    return csr


def with_ties(g: Graph, edges: Nodes) -> Graph:
    """Return g's nodes and node columns with other edges."""
    return g._like(Rows(g.num_nodes, edges, {}, directed=g.directed))


def aligned(graphs: Iterable[Graph], name: str, at_least: int) -> list[Graph]:
    """Return graphs on the same nodes, each in the order of the first."""
    listed = list(graphs) if isinstance(graphs, Iterable) else []
    if len(listed) < at_least:
        raise ValueError(f"{name} must be a list of {at_least} or more graphs, in time order")
    first, result = listed[0], []
    for number, g in enumerate(listed):
        ties_of(g)
        if not np.array_equal(g.labels, first.labels):
            if odd := set(g.labels.tolist()) ^ set(first.labels.tolist()):
                raise ValueError(
                    f"{name} must have the same nodes, but {brief(min(odd, key=repr))} is in only "
                    f"one of {name}[0] and {name}[{number}]; g.between(start, end) keeps every node"
                )
            edges = gate.positions(first, g.labels)[g.edges]
            g = first._like(Rows(g.num_nodes, edges, {}, directed=g.directed))
        result.append(g)
    return result


def check_square_fits(n: int, copies: float, what: str) -> None:
    """Refuse work that holds this many n x n tables of numbers, if they cannot fit."""
    checks.fits_in_memory(8 * copies * n * n, f"{what} for {n:,} nodes", "use a subgraph")


def pair_matrix(g: Graph, given: Any, name: str, *, symmetric: bool) -> Floats:
    """Return a matrix in node order, or a Graph or data frame by label, with a zero diagonal."""
    n = g.num_nodes
    check_square_fits(n, 3, f"the table {name}")
    if isinstance(given, Graph):
        at = gate.positions(g, given.labels)
        matrix = np.zeros((n, n))
        matrix[np.ix_(at, at)] = given.to_scipy().toarray()
    elif hasattr(given, "reindex"):
        matrix = numbers(name, given.reindex(index=g.labels, columns=g.labels)).copy()
    else:
        matrix = numbers(name, given.toarray() if hasattr(given, "toarray") else given).copy()
    if matrix.shape != (n, n):
        raise ValueError(f"{name} must be {n} x {n}, one value a pair, not {matrix.shape}")
    np.fill_diagonal(matrix, 0)
    for pair in np.argwhere(~np.isfinite(matrix))[:1]:
        raise ValueError(f"{name} has no finite value for the pair {gate.edge_name(g, pair)}")
    if symmetric:
        for pair in np.argwhere(~np.isclose(matrix, matrix.T, rtol=1e-9, atol=0))[:1]:
            raise ValueError(
                f"{name} must be symmetric in an undirected graph, but has two values for "
                f"{gate.edge_name(g, pair)}"
            )
        matrix = (matrix + matrix.T) / 2
    return matrix
