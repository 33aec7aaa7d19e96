"""The six measures of community similarity of Spertus, Sahami and Buyukkokten."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core import Combine
from tiekit._core import graph as graph_kernels
from tiekit._core import links as kernels
from tiekit.base import checks, sorting
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.steps import CELLS_AT_ONCE, end_to_end
from tiekit.base.types import Floats, Labels
from tiekit.graph.arrays import id_pairs
from tiekit.graph.labels import LabelIndex
from tiekit.links.groups import Incidence, incidence
from tiekit.links.ranking import Links
from tiekit.links.scorer import in_batches


def _information(cell: Floats, row: Floats, column: Floats, users: int) -> Floats:
    return cell / users * np.log2(np.where(cell > 0, ratio(cell * users, row * column), 1))


def _log_odds(b: Floats, r: Floats, x: Floats, users: int) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log2(x / np.where(b > 0, b - x, 1))


#: Each takes the sizes of the base, the candidate and their overlap, and the number of users.
MEASURES: dict[str, Callable[[Floats, Floats, Floats, int], Floats]] = {
    "l1": lambda b, r, x, u: ratio(x, b * r),
    "l2": lambda b, r, x, u: ratio(x, np.sqrt(b * r)),
    "mi1": lambda b, r, x, u: _information(x, b, r, u),
    "mi2": lambda b, r, x, u: (
        _information(x, b, r, u) + _information(u - b - r + x, u - b, u - r, u)
    ),
    "idf": lambda b, r, x, u: ratio(x, b) * np.log2(u / np.maximum(r, 1)),
    "log_odds": _log_odds,
}


def _measure(table: Incidence, method: str, users: int | None) -> Callable[..., Floats]:
    name = method.lower().replace("logodds", "log_odds") if isinstance(method, str) else method
    formula = MEASURES[checks.choice("method", name, MEASURES)]
    members, sizes = len(table.members.labels), table.matrix.sum(axis=1)
    total = max(members, 1) if users is None else checks.integer("users", users, max(members, 1))
    return lambda base, other, shared: formula(sizes[base], sizes[other], shared, total)


def similarity(groups: Any, pairs: Any, method: str = "l2", *, users: int | None = None) -> Floats:
    """Return how well the second community of each pair suits the members of the first [1]_.

    With b members in the base, r in the candidate, x in both and y in neither, out of U users:

    ========== =====================================================
    "l1"       x / (b r)
    "l2"       x / sqrt(b r)
    "mi1"      (x / U) log2(x U / (b r))
    "mi2"      that, plus (y / U) log2(y U / ((U - b) (U - r)))
    "idf"      (x / b) log2(U / r)
    "log_odds" log2(x / (b - x)); infinite if x is b
    ========== =====================================================

    Parameters
    ----------
    groups : dict of lists, list of lists, or two-mode Graph
        The members of each community. A graph's side 1 are the communities.
    pairs : sequence of pairs of communities
    method : str
    users : int, optional
        By default, the number of distinct members.

    Returns
    -------
    numpy.ndarray

    References
    ----------
    .. [1] E. Spertus, M. Sahami and O. Buyukkokten, "Evaluating similarity measures: a large-scale
       study in the Orkut social network", KDD 2005.

    Examples
    --------
    >>> tk.recommend.similarity({"tea": [1, 2, 3, 4], "cake": [4]}, [("tea", "cake")]).tolist()
    [0.5]
    """
    table = incidence(groups)
    ends = LabelIndex(table.groups).positions(id_pairs(pairs))
    measure, cells, run = _measure(table, method, users), table.matrix.tocoo(), Run()
    # The members are numbered after the groups, whose common neighbours they then are.
    ties = np.column_stack([cells.row, cells.col + len(table.groups)])
    csr = graph_kernels.build_csr(sum(cells.shape), ties, np.empty(0), False, Combine.SUM, run)
    return measure(*ends.T, kernels.overlap_scores(csr, kernels.OverlapKind.COMMON, ends, run))


def related(
    groups: Any, method: str = "l2", k: int = 10, *, of: Labels = None, users: int | None = None
) -> Links:
    """Return, for each community, the k most similar among those that share a member with it.

    Parameters
    ----------
    groups, method, users
        As for :func:`similarity`.
    k : int
    of : community or list of them, optional
        By default every community.

    Returns
    -------
    tiekit.links.Links
        Base after base, and best first in each.

    Examples
    --------
    >>> tk.recommend.related({"tea": [1, 2, 3, 4], "cake": [4], "jam": [5]}, of="tea")
    source  target  score
    tea     cake      0.5
    """
    table, k = incidence(groups), checks.integer("k", k)
    measure, of_member = _measure(table, method, users), table.matrix.T.tocsr()
    bases = np.arange(len(table.groups)) if of is None else LabelIndex(table.groups).positions(of)
    work = np.minimum(table.matrix @ of_member.sum(axis=1), len(table.groups))[bases]
    pairs, scores = [], []
    # Each product also takes a pass over all the groups.
    for block in in_batches(bases, work, max(CELLS_AT_ONCE, len(table.groups) // 8)):
        overlap = (table.matrix[block] @ of_member).tocoo()
        others = block[overlap.row] != overlap.col
        row, other = overlap.row[others], overlap.col[others]
        value = measure(block[row], other, overlap.data[others])
        order = sorting.lexsort(other, -value, row)
        order = order[np.arange(len(row)) - row[order].searchsorted(row[order]) < k]
        pairs.append(table.groups[np.column_stack([block[row[order]], other[order]])])
        scores.append(value[order])
    return Links(end_to_end(pairs), end_to_end(scores))
