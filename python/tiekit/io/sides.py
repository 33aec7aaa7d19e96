"""The two kinds of node in a two-mode graph."""

import numpy as np

from tiekit.base.types import Array
from tiekit.graph.labels import number_ids, object_array
from tiekit.io.columns import Column, missing, typed
from tiekit.io.draft import Draft
from tiekit.io.options import shown

#: NetworkX's name for the sides, under which they are written.
BIPARTITE = "bipartite"
SIDE_NAMES = (BIPARTITE, "side", "type", "mode")


def two_values(column: Column) -> Array | None:
    """Return a column as 0 and 1, if it is complete and holds just those or two other values."""
    values = typed(column)
    if values.ndim != 1 or missing(values).any():
        return None
    if values.dtype != object and np.isin(values, (0, 1)).all():
        return values.astype(np.int64)
    kinds, codes = number_ids(values if values.dtype.kind in "iu" else values.astype(str))
    return codes.astype(np.int64) if len(kinds) == 2 else None


def find_declared(draft: Draft, *, insist: bool) -> None:
    """Take the sides from a node column, if every edge joins its two values.

    NetworkX's "bipartite" and igraph's boolean "type" declare sides; others only if we `insist`.
    """
    if not (insist or draft.may_find_sides):
        return
    for name, column in list(draft.node_columns.items()):
        if draft.side is not None or name.lower() not in SIDE_NAMES or not len(draft.ids):
            continue
        if insist or name == BIPARTITE or (name == "type" and typed(column).dtype == bool):
            side = two_values(column)
            if side is not None and (side[draft.ends[:, 0]] != side[draft.ends[:, 1]]).all():
                draft.side = side
                if typed(column).dtype != object:
                    del draft.node_columns[name]


def prefixed(ids: Array, side: Array, clashes: Array) -> Array:
    """Return the ids as text, with "0:" or "1:" before those that clash."""
    names = list(map(str, ids.tolist()))
    taken = set(names)
    for i in np.flatnonzero(clashes).tolist():
        while names[i] in taken:
            names[i] = f"{side[i]}:{names[i]}"
        taken.add(names[i])
    return object_array(names)


def join_sides(first: Array, second: Array) -> tuple[Array, Array]:
    """Return the ids and sides of a graph with these two kinds of node."""
    if first.dtype != second.dtype:
        first, second = (object_array(list(map(str, ids.tolist()))) for ids in (first, second))
    ids = np.concatenate([first, second])
    side = np.repeat(np.arange(2, dtype=np.int64), [len(first), len(second)])
    codes = number_ids(ids)[1]
    clashes = np.bincount(codes)[codes] > 1
    return prefixed(ids, side, clashes) if clashes.any() else ids, side


def split_by_ends(draft: Draft) -> None:
    """Make the sources one side and the targets the other."""
    n = len(draft.ids)
    used = np.zeros((2, n), dtype=bool)
    for side in (0, 1):
        used[side, draft.ends[:, side]] = True
    both = used.all(axis=0)
    unclear = ~used.any(axis=0) | (both & bool(draft.node_columns))
    if unclear.any():
        raise ValueError(
            f"with two_mode=True, the side of the node {shown(draft.ids[unclear.argmax()])} is "
            f"unclear; give the nodes a column {BIPARTITE!r} of 0 and 1"
        )
    if not both.any():
        draft.side = used[1].astype(np.int64)
        return
    draft.ids, draft.side = join_sides(draft.ids[used[0]], draft.ids[used[1]])
    position = (np.cumsum(used, dtype=np.int32) - 1).reshape(2, n)
    draft.ends = np.column_stack([position[side, draft.ends[:, side]] for side in (0, 1)])
    draft.notes.append("ids on both sides have the prefix 0: or 1:")
