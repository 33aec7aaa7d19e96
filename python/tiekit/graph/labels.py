"""Node labels: numbering the ids of an edge list, and finding a label's position."""

import collections
import itertools
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from tiekit._core import graph as kernels
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.steps import interruptible, slices
from tiekit.base.types import Array, Ints, Label, Labels, Nodes, PerNode

MAX_NODES = 2**31 - 2
# Ctrl-C is heard between steps.
_LABELS_PER_STEP = 1 << 17


def object_array(items: Collection[Any]) -> Array:
    """Return the items as a flat array, even when they are tuples."""
    count = len(items)
    if count <= _LABELS_PER_STEP:
        return np.fromiter(items, object, count)
    rest = iter(items)
    steps = (itertools.islice(rest, _LABELS_PER_STEP) for _ in slices(count, _LABELS_PER_STEP))
    return np.fromiter(itertools.chain.from_iterable(steps), object, count)


def label_array(items: Collection[Label]) -> Array:
    """Return labels as int64 (uint64 if they need it) when all are integers, else as objects."""
    if isinstance(items, np.ndarray) and items.dtype.kind in "iu":
        huge = items.dtype.kind == "u" and items.size and items.max() >= 2**63
        return items.astype(np.uint64 if huge else np.int64)
    if isinstance(items, list | np.ndarray) and len(items) > _LABELS_PER_STEP:
        parts = [label_array(items[part]) for part in slices(len(items), _LABELS_PER_STEP)]
        # Where the types differ, only all the items together can settle it.
        if len({part.dtype for part in parts}) == 1:
            return np.concatenate(parts)
    kinds = set(map(type, items))
    plain: Collection[Any] = items
    if any(issubclass(kind, np.generic) for kind in kinds):
        plain = [x.item() if isinstance(x, np.number | np.str_) else x for x in items]
        kinds = set(map(type, plain))
    if kinds <= {int}:
        low, high = min(plain, default=0), max(plain, default=0)
        for dtype in (np.int64, np.uint64):
            if np.iinfo(dtype).min <= low and high <= np.iinfo(dtype).max:
                return np.fromiter(plain, dtype=dtype, count=len(plain))
    return object_array(plain)


def label_lists(labels: Array, members: Nodes, ends: Ints) -> list[list[Any]]:
    """Return groups of positions, laid end to end, as lists of labels."""
    if len(members) <= _LABELS_PER_STEP:
        return kernels.split_list(labels.take(members).tolist(), ends)
    lists: list[list[Any]] = []
    unused: list[Any] = []
    used = 0
    for part in slices(len(members), _LABELS_PER_STEP):
        unused += labels.take(members[part]).tolist()
        cuts = ends[len(lists) : ends.searchsorted(part.stop, "right")] - used
        if len(cuts):
            lists += kernels.split_list(unused, cuts)
            del unused[: cuts[-1]]
            used += cuts[-1]
    return lists


def number_ids(ids: Array) -> tuple[Array, Nodes]:
    """Return the distinct ids as labels, and an array of positions in the shape of `ids`.

    Integers are sorted; anything else keeps the order of first appearance.
    """
    if ids.dtype.kind in "iu":
        distinct: Array
        if ids.dtype == np.uint64:
            distinct, positions = kernels.number_uint64(ids, Run())
        elif np.can_cast(ids.dtype, np.int32):
            distinct, positions = kernels.number_int32(ids, Run())
        else:
            distinct, positions = kernels.number_int64(ids, Run())
        return label_array(distinct), positions.reshape(ids.shape)
    flat = ids.ravel()
    # The kernel is faster than a dict, which is also deaf to Ctrl-C while it grows.
    if flat.size and type(flat[0]) is int and (whole := label_array(flat)).dtype != object:
        return number_ids(whole.reshape(ids.shape))
    seen: dict[Label, int] = collections.defaultdict(itertools.count().__next__)
    positions = np.empty(len(flat), dtype=np.int32)
    for part in slices(len(flat), _LABELS_PER_STEP):
        items = flat[part].tolist()
        positions[part] = np.fromiter(map(seen.__getitem__, items), np.int32, len(items))
    labels = label_array(seen)
    if labels.dtype.kind in "iu":
        labels, rank = number_ids(labels)
        positions = rank[positions]
    return labels, positions.reshape(ids.shape)


def are_distinct(labels: Array) -> bool:
    """Return whether values can be labels: all hashable, and no two equal."""
    if labels.dtype.kind in "iu":
        return bool((labels[1:] > labels[:-1]).all()) or len(number_ids(labels)[0]) == len(labels)
    try:
        return len(set(labels.tolist())) == len(labels)
    except TypeError:
        return False


def is_missing(value: Any) -> bool:
    """Return whether a value is None, NaN, NaT or pandas' NA."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


class LabelIndex:
    """Distinct labels, and the way back from a label to its position.

    `rising` promises that they rise if they are integers, which saves checking it.
    """

    def __init__(self, labels: Array, *, rising: bool = False) -> None:
        labels.flags.writeable = False
        self.labels = labels
        self._sorted = labels.dtype.kind in "iu" if rising else None
        self._positions: dict[Label, int] | None = None

    def _is_sorted_integers(self) -> bool:
        if self._sorted is None:
            labels = self.labels
            self._sorted = labels.dtype.kind in "iu" and bool((labels[:-1] < labels[1:]).all())
        return self._sorted

    def find(self, label: Any) -> int:
        """Return a label's position, or -1."""
        labels = self.labels
        if isinstance(label, int | np.integer) and labels.dtype.kind in "iu":
            number = int(label)
            if 0 <= number < len(labels) and labels.item(number) == number:
                return number
            if self._sorted is not False:
                # A hit is right whatever the order, so only a miss needs the order checked.
                if len(labels) and labels.item(0) <= number <= labels.item(-1):
                    at = int(labels.searchsorted(labels.dtype.type(number)))
                    if at < len(labels) and labels.item(at) == number:
                        return at
                if self._is_sorted_integers():
                    return -1
        if self._positions is None:
            # Unlike dict(), a comprehension hears Ctrl-C.
            self._positions = {name: at for at, name in enumerate(labels.tolist())}
        try:
            return self._positions.get(label, -1)
        except TypeError:
            return -1

    def position(self, label: Label) -> int:
        """Return one label's position."""
        if (at := self.find(label)) < 0:
            raise self._unknown(label)
        return at

    def is_single(self, labels: Labels) -> bool:
        """Return whether an argument is one label rather than a collection of them."""
        if isinstance(labels, tuple | frozenset):
            return self.labels.dtype == object and self.find(labels) >= 0
        return isinstance(labels, str | bytes | int) or not isinstance(labels, Iterable)

    def positions(self, labels: Labels) -> Nodes:
        """Return the positions of one label or many. An array keeps its shape."""
        if self.is_single(labels):
            return np.array([self.position(labels)], dtype=np.int32)
        wanted = np.asarray(labels) if hasattr(labels, "__array__") else label_array(list(labels))
        if wanted.dtype.kind == "b":
            raise ValueError("expected node labels, not a mask: pass g.labels[mask]")
        if self._are_own_positions(wanted):
            return wanted.astype(np.int32, order="C")
        found = self.find_all(wanted)
        if found.size and found.flat[found.argmin()] < 0:
            raise self._unknown(wanted.flat[found.argmin()])
        return found

    def _are_own_positions(self, wanted: Array) -> bool:
        """Return whether the labels are known to be 0 to n - 1, and hold all those wanted."""
        labels, n = self.labels, len(self.labels)
        if not (self._sorted and n and wanted.size and wanted.dtype.kind in "iu"):
            return False
        if labels.item(0) != 0 or labels.item(-1) != n - 1:
            return False
        return bool(wanted.item(wanted.argmin()) >= 0 and wanted.item(wanted.argmax()) < n)

    def find_all(self, wanted: Array) -> Nodes:
        """Return the positions of an array of labels, in its shape, with -1 for unknown ones."""
        if wanted.dtype.kind in "iu" and wanted.dtype != np.int64:
            wanted = label_array(wanted)
        flat, found = wanted.ravel(), None
        if flat.dtype == self.labels.dtype and flat.dtype.kind in "iu" and len(self.labels):
            found = self._search_integers(flat)
        if found is None:
            found = np.fromiter(map(self.find, flat.tolist()), np.int32, flat.size)
        return found.reshape(wanted.shape)

    def _search_integers(self, wanted: Array) -> Nodes | None:
        """Search as if the labels rose; None if that misses some and they do not."""
        if self._sorted is False:
            return None
        labels, last = self.labels, len(self.labels) - 1
        consecutive = labels.item(-1) - labels.item(0) == last
        if consecutive:
            found = wanted - labels[0] if labels.item(0) else wanted
        else:
            found = interruptible(lambda: labels.searchsorted(wanted), len(wanted))
        # Checking the hits is the cheaper proof while they are few.
        if consecutive and (self._sorted or len(wanted) > last // 4):
            if not self._is_sorted_integers():
                return None
            known = found.view(np.uint64) <= last
        else:
            found = np.minimum(found.view(np.uint64), last).view(np.int64)
            known = labels.take(found) == wanted
        positions: Nodes = found.astype(np.int32)
        if known.all():
            return positions
        positions[~known] = -1
        return positions if self._is_sorted_integers() else None

    def align(self, values: PerNode, name: str, default: Any = ...) -> Array:
        """Return a per-node argument as an array in node order.

        A dict or Series may leave nodes out only if there is a `default` for them.
        """
        n = len(self.labels)
        if not (isinstance(values, Mapping) or hasattr(values, "reindex")):
            array = as_column(values)
            if array.ndim == 0 or len(array) != n:
                given = f"{len(array):,}" if array.ndim else brief(values)
                raise ValueError(f"{name} needs one value for each of {n:,} nodes, but got {given}")
            return array
        if isinstance(values, Mapping):
            keys, given_values = list(values), as_column(list(values.values()))
        else:
            keys, given_values = values.index.tolist(), as_column(values)
        at = self.positions(keys)
        counts = np.bincount(at, minlength=n)
        if n and counts.max() > 1:
            raise ValueError(f"{name} names node {brief(self.labels[counts.argmax()])} twice")
        if len(at) < n:
            if default is ...:
                missing = brief(self.labels[counts.argmin()])
                raise ValueError(f"{name} has no value for node {missing}")
            given_values = np.concatenate([given_values, as_column([default])])
        source = np.full(n, -1)
        source[at] = np.arange(len(at))
        return given_values.take(source, axis=0)

    def _unknown(self, label: Any) -> KeyError:
        return KeyError(f"no node is labelled {brief(label)}; the labels are {brief(self.labels)}")


def as_column(values: Any) -> Array:
    """Return values as an array, with text as objects and nothing turned into text.

    Lists of unequal lengths stay lists, one a cell.
    """
    try:
        array = np.asarray(values)
    except ValueError:
        return object_array(values)
    return np.array(values, dtype=object) if array.dtype.kind in "UST" else array
