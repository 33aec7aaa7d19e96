"""The references whose company alone makes them likely to be one entity."""

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import mining as kernels
from tiekit.base import sorting
from tiekit.base.run import Run
from tiekit.base.types import Array, Ints, Mask, Nodes

#: The most that a tie's chance, times the other pairs of full names it could stand for, may be.
MOST_RISK = 2


def same_company(ties: Csr, name_of: Array, run: Run) -> Nodes:
    """Pair the references that have one name, and each a neighbour with one other name.

    A reference without a name has -1.
    """
    holders, first, tie_of = _name_ties(ties, name_of, run)
    return np.column_stack([holders[first[tie_of], 0], holders[:, 0]])


def similar_company(
    ties: Csr, name_of: Array, block_of: Array, in_full: Mask, bearer: Ints, run: Run
) -> Nodes:
    """Do as `same_company` with an initial standing for a name, and then add the rare triangles.

    `block_of` numbers each reference's surname and initial, and `bearer` is a reference with each
    name. A tie between two blocks is no evidence if it is made by two different full names of
    either, or if namesakes could well make it.
    """
    holders, first, tie_of = _name_ties(ties, block_of, run)
    own = holders[:, 0]
    full = in_full[name_of[own]]
    any_name = np.zeros(len(first), dtype=name_of.dtype)
    any_name[tie_of[full]] = name_of[own[full]]
    doubtful = np.zeros(len(first), dtype=bool)
    doubtful[tie_of[full & (name_of[own] != any_name[tie_of])]] = True
    # The ties are in rising order, and so are this graph's arcs.
    ends = block_of[holders[first]].astype(np.int32)
    blocks = graph_kernels.build_csr(ties.num_nodes, ends, np.empty(0), False, Combine.SUM, run)
    doubtful |= doubtful[graph_kernels.find_arcs(blocks, ends[:, ::-1], run)]
    one_of_each = bearer[in_full]
    full_names = np.bincount(block_of[one_of_each] + 1, minlength=ties.num_nodes + 1)[1:].clip(1)
    rivals = full_names[ends].prod(axis=1, dtype=float) - 1
    # At random, two blocks are tied with a chance of their degrees' product over the arcs.
    doubtful |= rivals * np.diff(blocks.offsets)[ends].prod(axis=1) > MOST_RISK * len(ends)
    pairs = np.column_stack([own[first[tie_of]], own])[~doubtful[tie_of]]
    closing = kernels.rare_triangles(blocks, np.where(doubtful, -1, own[first]), run)
    return np.concatenate([pairs, closing])


def _name_ties(ties: Csr, name_of: Array, run: Run) -> tuple[Nodes, Ints, Ints]:
    """Return the arcs between two names, the first for each pair of names, and each arc's pair."""
    arcs = graph_kernels.arc_ends(ties, run)
    own, other = (name_of.take(end) for end in arcs.T)
    usable = (own != other) & (own >= 0) & (other >= 0)
    keys = own.compress(usable).astype(np.int64, copy=False)
    keys <<= 32
    keys |= other.compress(usable)
    _, first, tie_of = sorting.unique(keys, return_index=True, return_inverse=True)
    return arcs.compress(usable, axis=0), first, tie_of
