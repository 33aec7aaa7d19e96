"""How much of a graph its leading singular vectors hold."""

import numpy as np

from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Floats, Weight
from tiekit.extract.singular import top_singular
from tiekit.graph import Graph, gate


class LowRank(TableResult):
    """The leading singular triplets of an adjacency matrix.

    Attributes
    ----------
    values, energy : numpy.ndarray
        The singular values, largest first, and the share of the matrix's squared norm that they
        hold up to each. The best approximation of that rank has relative error sqrt(1 - energy).
    left, right : numpy.ndarray
        One row a node and one column a value: the nodes as senders and as recipients.
    effective_rank : int or None
        The least rank that reaches the wanted energy; None if that takes more than k.
    """

    values: Floats
    energy: Floats
    left: Floats
    right: Floats
    effective_rank: int | None

    @property
    def sender_coordinates(self) -> Floats:
        """Each node's place in the plane of the first two left vectors."""
        return self.left[:, :2] * self.values[:2]

    @property
    def recipient_coordinates(self) -> Floats:
        """Each node's place in the plane of the first two right vectors."""
        return self.right[:, :2] * self.values[:2]


def low_rank(
    g: Graph, k: int = 10, *, weight: Weight = ..., values: str = "counts", energy: float = 0.9
) -> LowRank:
    """Return the top singular values and vectors of the adjacency matrix, without centring.

    Self-loops are dropped. Each left vector's largest entry is positive; equal singular values fix
    only a subspace. O(k m) an iteration.

    Parameters
    ----------
    g : Graph
    k : int
        How many, up to the number of nodes.
    weight : str or array, optional
        Each edge's count; by default the column "weight" if there is one, and else its rows.
    values : {"counts", "log", "binary"}
        The matrix holds each count, ln(1 + count), or 1. The choice changes the picture.
    energy : float
        The share that defines the effective rank.

    Returns
    -------
    LowRank

    Examples
    --------
    >>> star = tk.Graph.from_edges([(0, leaf) for leaf in range(1, 10)])
    >>> found = tk.summarize.low_rank(star, 3)
    >>> found.values.round(6).tolist(), found.effective_rank
    ([3.0, 3.0, 0.0], 2)
    """
    a = gate.as_scipy(gate.strength_csr(g, counts_of(g, weight), loops=False))
    k, energy = min(checks.integer("k", k), g.num_nodes), checks.real("energy", energy, 0, 1)
    if checks.choice("values", values, ("counts", "log", "binary")) != "counts":
        a.data = np.log1p(a.data) if values == "log" else np.sign(a.data)
    scale = a.data.max(initial=0) or 1.0
    a.data /= scale
    left, sigma, right = top_singular(a, k, Run(), symmetric=not g.directed)
    total = np.square(a.data).sum()
    held = np.minimum(np.cumsum(sigma**2) / total, 1) if total else np.ones(k)
    reached = np.flatnonzero(held >= energy - 1e-9)
    rank = 0 if not total else int(reached[0]) + 1 if len(reached) else None
    return LowRank(sigma * scale, held, left, right, rank)


def counts_of(g: Graph, weight: Weight) -> Weight:
    """Return `weight`, with ``...`` settled as the weight column or else the count of rows."""
    return gate.chosen_weight(g, weight) or "count" if weight is ... else weight
