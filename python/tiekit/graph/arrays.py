"""Users' edge lists and matrices, checked and turned into rows."""

from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.types import Array, Floats, Mask, Nodes
from tiekit.graph.labels import MAX_NODES, is_missing, number_ids, object_array
from tiekit.graph.rows import TIME, WEIGHT, Rows
from tiekit.graph.times import time_column

# The labels, the CSR offsets and the first results.
BYTES_PER_NODE = 32


def node_count(name: str, value: Any) -> int:
    """Check a declared number of nodes before anything is allocated for them."""
    count = checks.integer(name, value, 0, MAX_NODES)
    checks.fits_in_memory(count * BYTES_PER_NODE, f"{count:,} nodes", "declare fewer")
    return count


def numbers(name: str, values: Any) -> Floats:
    """Return values as float64, without a copy if they already are."""
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold numbers, not {brief(values)}") from None


def are_exact_integers(values: Array) -> Mask:
    """Return which floats are whole numbers that cannot have been rounded."""
    small = np.abs(values) <= 2.0 ** (np.finfo(values.dtype).nmant + 1)
    return np.asarray(small & (values == np.rint(values)))


def id_pairs(edges: Any) -> Array:
    """Return an array or a sequence of pairs as an (m, 2) array of integers or objects."""
    if hasattr(edges, "__array__"):
        ids = np.asarray(edges)
    else:
        pairs = list(edges)
        for row, pair in enumerate(pairs):
            if isinstance(pair, str | bytes) or not hasattr(pair, "__len__") or len(pair) != 2:
                raise ValueError(
                    f"edge {row:,} is {brief(pair)}, not a pair; give values as weight= or time="
                )
        ids = object_array([end for pair in pairs for end in pair]).reshape(-1, 2)
    if ids.size == 0:
        return np.empty((0, 2), dtype=np.int64)
    if ids.ndim != 2 or ids.shape[1] != 2:
        raise ValueError(f"edges must have the shape (m, 2), not {ids.shape}")
    if ids.dtype.kind == "f":
        exact = are_exact_integers(ids)
        if not exact.all():
            row = int(exact.argmin()) // 2
            raise ValueError(f"edge {row:,} is {brief(ids[row])}; ids are whole numbers or text")
        return ids.astype(np.int64)
    return ids


def rows_from_edges(
    edges: Any, directed: bool, weight: Any, time: Any, num_nodes: int | None
) -> tuple[Array, Rows]:
    """Return the labels and rows of an edge list."""
    ids = id_pairs(edges)
    if num_nodes is None or ids.dtype.kind not in "iu":
        labels, ends = number_ids(ids)
        if labels.dtype == object:
            _refuse_missing(labels, ends)
    if num_nodes is not None:
        positions = ids if ids.dtype.kind in "iu" else labels[ends]
        labels = np.arange(node_count("num_nodes", num_nodes), dtype=np.int64)
        ends = _within(positions, len(labels))
    columns: dict[str, Array] = {}
    if weight is not None:
        columns[WEIGHT] = _flat("weight", numbers("weight", weight).copy())
    if time is not None:
        columns[TIME] = time_column(_flat("time", np.asarray(time)))
    return labels, Rows(len(labels), ends, columns, directed=bool(directed), fold_mirrored=True)


def _flat(name: str, values: Array) -> Array:
    if values.ndim != 1:
        raise ValueError(f"{name} needs one value for each row of edges")
    return values


def _refuse_missing(labels: Array, ends: Nodes) -> None:
    for position, label in enumerate(labels.tolist()):
        if type(label) is not str and is_missing(label):
            raise ValueError(f"edge {(ends == position).argmax() // 2:,} has a missing end")


def _within(ids: Array, n: int) -> Nodes:
    if ids.dtype.kind not in "iu":
        raise ValueError("with num_nodes=, ids are positions and must be integers")
    if ids.size and (ids.min() < 0 or int(ids.max()) >= n):
        row = ((ids < 0) | (ids >= n)).argmax() // 2
        raise ValueError(f"edge {row:,} is {brief(ids[row])}, but the nodes are 0 to {n - 1:,}")
    return ids.astype(np.int32, order="C")


def _check_offsets(offsets: Array, count: int) -> None:
    ends_right = len(offsets) and offsets[0] == 0 and offsets[-1] == count
    if not ends_right or (offsets[1:] < offsets[:-1]).any():
        raise ValueError(f"indptr must rise from 0 to the number of indices, {count:,}")


def rows_from_csr(indptr: Any, indices: Any, data: Any, directed: bool | None) -> Rows:
    """Return the rows of a square matrix. A symmetric one is undirected unless told otherwise."""
    offsets, targets = np.asarray(indptr), np.asarray(indices)
    if targets.size == 0:
        targets = np.empty(0, dtype=np.int32)
    for name, array in (("indptr", offsets), ("indices", targets)):
        if array.ndim != 1 or array.dtype.kind not in "iu":
            raise ValueError(f"{name} must be a flat array of integers")
    _check_offsets(offsets, len(targets))
    n = node_count("the number of rows", len(offsets) - 1)
    sources = np.repeat(np.arange(n, dtype=np.int32), np.diff(offsets).astype(np.int64))
    wide = targets.astype(np.int64) if targets.dtype == np.uint64 else targets
    ends = _within(np.column_stack([sources, wide]), n)
    columns = {} if data is None else {WEIGHT: _flat("data", numbers("data", data).copy())}
    if not directed:
        rows = Rows(n, ends, columns, directed=False, fold_mirrored=True)
        if directed is not None or rows.folded or rows.num_edges == rows.census.loops:
            return rows
    return Rows(n, ends, columns, directed=True)


def rows_from_matrix(matrix: Any, directed: bool | None) -> Rows:
    """Return the rows of a SciPy or NumPy adjacency matrix, in which zero means no edge."""
    import scipy.sparse

    if hasattr(matrix, "tocsr"):
        # SciPy converts without checking. Copying checks coordinates, and leaves the user's alone.
        matrix = matrix.copy()
        if hasattr(matrix, "indptr"):
            matrix.check_format()
            _check_offsets(matrix.indptr, len(matrix.indices))
    a = scipy.sparse.csr_array(matrix)
    if a.ndim != 2 or a.shape[0] != a.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not {a.shape}")
    a.sum_duplicates()
    a.eliminate_zeros()
    return rows_from_csr(a.indptr, a.indices, None if (a.data == 1).all() else a.data, directed)


def distinct(integers: Array) -> Array:
    """Return what ``np.unique`` does, whose hash table takes many times as long as a sort."""
    if integers.size < 2:
        return integers.ravel()
    ordered = np.sort(integers, axis=None)
    repeats = ordered[1:] == ordered[:-1]
    return np.delete(ordered, repeats.nonzero()) if repeats.any() else ordered
