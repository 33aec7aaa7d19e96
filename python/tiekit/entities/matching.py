"""Matching the nodes of two graphs by their names and their neighbours."""

from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.steps import interruptible, row_slices
from tiekit.base.types import Floats, Ints, Nodes, PerNode
from tiekit.entities.names import Similarity, comparer
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import id_pairs
from tiekit.links.ranking import Links

ROUNDS = 30


def match(
    g: Graph,
    other: Graph,
    *,
    names: PerNode = None,
    other_names: PerNode = None,
    alpha: float = 0.5,
    threshold: float = 0.4,
    similarity: Similarity | None = None,
    known: Any = (),
    threads: int | None = None,
) -> Links:
    """Pair the nodes of two graphs one to one, such as the fields of two schemas.

    A pair scores (1 - alpha) times the similarity of its names, plus alpha times the Jaccard index
    of its neighbours under the current matching. The best assignment is found and the scores are
    renewed, until it repeats: a local optimum. The table of all pairs must fit in memory.

    Parameters
    ----------
    g, other : Graph
        If both are directed, in- and out-neighbours are compared apart.
    names, other_names : per-node values or node column name, optional
        By default the labels.
    alpha : float
    threshold : float
        Pairs that score less are left unmatched.
    similarity : callable, optional
        Compares two names, from 0 to 1; the default is :func:`name_similarity`.
    known : list of pairs, optional
        A label of `g` and one of `other` that certainly match.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    tiekit.links.Links
        A label of each graph a row, best first.

    Examples
    --------
    >>> old = tk.Graph.from_edges([("Customer", "name"), ("Customer", "zip"), ("Order", "date")])
    >>> new = tk.Graph.from_edges([("customers", "Name"), ("customers", "postcode")])
    >>> dict(tk.entities.match(old, new).pairs.tolist())
    {'name': 'Name', 'Customer': 'customers', 'zip': 'postcode'}
    """
    n, m = gate.as_csr(g).num_nodes, gate.as_csr(other).num_nodes
    alpha = checks.real("alpha", alpha, 0, 1)
    threshold = checks.real("threshold", threshold, 0, 1)
    checks.fits_in_memory(24 * n * m, f"matching {n:,} nodes with {m:,}", "match subgraphs")
    spelt = [
        *(g.labels if names is None else gate.node_values(g, names, "names", None)),
        *(
            other.labels
            if other_names is None
            else gate.node_values(other, other_names, "other_names", None)
        ),
    ]
    compare, run = comparer(spelt, similarity), Run(threads)
    by_name, scores = np.empty((n, m)), np.empty((n, m))
    for part in row_slices(n, m):
        pairs = np.empty((len(scores[part]), m, 2), dtype=np.int32)
        pairs[..., 0], pairs[..., 1] = np.arange(n)[part, None], np.arange(n, n + m)
        by_name[part] = scores[part] = compare(pairs.reshape(-1, 2), run).reshape(pairs.shape[:2])
    certain = id_pairs(known)
    fixed = np.stack([gate.positions(g, certain[:, 0]), gate.positions(other, certain[:, 1])])
    if any(len(set(side)) < len(side) for side in fixed.tolist()):
        raise ValueError("known must match each node at most once")
    directed = g.directed and other.directed
    ours, theirs = (
        gate.as_scipy(gate.as_csr(h, symmetric=not directed, loops=False)) for h in (g, other)
    )
    views = [(ours, theirs)] + [(ours.T.tocsr(), theirs.T.tocsr())] * directed
    degrees: list[Floats] = [a.sum(axis=1) + directed * a.sum(axis=0) for a in (ours, theirs)]

    def rescore(matching: Ints) -> None:
        matched = [(a[:, matching[0]], b[:, matching[1]].T.tocsr()) for a, b in views]
        for part in row_slices(n, m):
            shared = sum((a[part] @ b).toarray() for a, b in matched)
            sizes = np.add.outer(degrees[0][part], degrees[1])
            mixed = (1 - alpha) * by_name[part] + alpha * ratio(shared, sizes - shared)
            # Two nodes without neighbours have only their names to go by.
            scores[part] = np.where(sizes > 0, mixed, by_name[part])

    seen: dict[bytes, tuple[Ints, Floats]] = {}
    matching = _assign(scores, fixed, 0.8)
    while matching.tobytes() not in seen and len(seen) < ROUNDS:
        rescore(matching)
        seen[matching.tobytes()] = matching, scores[*matching]
        matching = _assign(scores, fixed, threshold)
    # The rounds may end in a cycle, so the best of them is taken.
    matching, found = max(seen.values(), key=lambda state: (state[1] - threshold).clip(0).sum())
    order = np.argsort(-found, kind="stable")
    order = order[(found[order] >= threshold) | np.isin(matching[0, order], fixed[0])]
    ends = [g.labels[matching[0, order]], other.labels[matching[1, order]]]
    if ends[0].dtype != ends[1].dtype:
        ends = [labels.astype(object) for labels in ends]
    return Links(np.column_stack(ends), found[order])


def _assign(scores: Floats, fixed: Nodes, least: float) -> Ints:
    """Return the one-to-one pairs that gain most over `least`, the fixed ones among them.

    The scores are overwritten, so that SciPy needs no table of its own.
    """
    import scipy.optimize

    for part in row_slices(*scores.shape):
        scores[part] = np.where(scores[part] >= least, least - scores[part] - 1e-9, 0)
        scores[part, fixed[1]] = 0
    scores[fixed[0]] = 0
    scores[*fixed] = -1
    matching = np.stack(
        interruptible(lambda: scipy.optimize.linear_sum_assignment(scores), scores.size)
    )
    return matching[:, scores[*matching] < 0]
