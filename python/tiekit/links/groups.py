"""Groups of members, in any of the forms that users hold them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from tiekit.base import checks
from tiekit.base.algebra import sparse_matrix
from tiekit.base.result import brief
from tiekit.base.spans import spanned
from tiekit.base.types import Array, Ints, Nodes
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.graph import SIDE
from tiekit.graph.labels import LabelIndex, label_array, number_ids, object_array
from tiekit.links.arguments import missing


class Incidence(NamedTuple):
    """Who is in which group."""

    groups: Array
    members: LabelIndex
    #: Sparse, with a row a group, and 1 for each member.
    matrix: Any


def listed(lists: Any, what: str) -> tuple[Array, Ints]:
    """Return the items of some lists one after another, and the size of each list."""
    items: list[Any] = []
    sizes: list[int] = []
    for one in lists:
        members = one if type(one) is list else _as_list(one, what)
        items += members
        sizes.append(len(members))
    values, counts = object_array(items), np.array(sizes, dtype=np.int64)
    if (absent := missing(values)).any():
        at = counts.cumsum().searchsorted(absent.argmax(), "right")
        raise ValueError(f"{what} {at:,} (counting from 0) has a missing value")
    return values, counts


def _as_list(one: Any, what: str) -> list[Any]:
    if isinstance(one, str | bytes) or not hasattr(one, "__iter__"):
        raise ValueError(f"each {what} must be a list, not {brief(one)}")
    # A set has no order of its own that would repeat in another process.
    return sorted(one, key=repr) if isinstance(one, set | frozenset) else list(one)


def incidence(groups: Any) -> Incidence:
    """Take lists of members, a dict of them, a Partition, or a two-mode graph's side 1."""
    if isinstance(groups, Graph):
        if not groups.two_mode:
            raise ValueError("a graph of groups must be two-mode; read it with two_mode=True")
        is_group = groups.node_data[SIDE] == 1
        ties = gate.as_scipy(gate.as_csr(groups, symmetric=True))
        matrix = ties[np.flatnonzero(is_group)][:, np.flatnonzero(~is_group)]
        return Incidence(groups.labels[is_group], LabelIndex(groups.labels[~is_group]), matrix)
    if hasattr(groups, "reindex") and hasattr(groups, "columns"):
        raise ValueError("make a table of memberships a two-mode graph, or a dict of lists")
    lists: Any = groups.groups if isinstance(groups, Partition) else groups
    keyed = isinstance(lists, Mapping) or hasattr(lists, "reindex")
    items, sizes = listed((one for _, one in lists.items()) if keyed else lists, "group")
    names = label_array(list(lists.keys())) if keyed else np.arange(len(sizes))
    labels, codes = number_ids(items)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    matrix = sparse_matrix(np.ones(len(codes)), rows, codes, (len(sizes), len(labels)))
    matrix.data[:] = 1
    return Incidence(names, LabelIndex(labels), matrix)


def row_of(matrix: Any, row: int) -> Array:
    """Return the columns that one row of a CSR matrix holds."""
    return np.asarray(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]])


def pairs_within(starts: Array) -> tuple[Nodes, Nodes]:
    """Return each pair of places within runs that begin at `starts`, and the pair's run."""
    sizes = np.diff(starts).astype(np.int64)
    count = int((sizes * (sizes - 1) // 2).sum())
    checks.fits_in_memory(
        100 * count,
        f"the {count:,} pairs within groups of up to {sizes.max(initial=0):,}",
        "leave out or split the largest",
    )
    places = np.arange(starts[-1])
    run_of = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    later = starts[1:][run_of] - places - 1
    first = np.repeat(places, later)
    second = spanned(places + 1, later)
    return np.column_stack([first, second]).astype(np.int32), run_of[first]
