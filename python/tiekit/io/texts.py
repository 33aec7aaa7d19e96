"""Columns of text that stay in their file's bytes until they are numbered or parsed."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Nodes
from tiekit.graph.labels import object_array

#: Undoes a format's escapes in distinct texts. It returns its argument if it finds none.
Decoder: TypeAlias = Callable[[list[str]], list[str]]
_Cells: TypeAlias = tuple[Array, ...]
# Cells that show whether a column repeats itself.
_SAMPLE = 1000
_ONE_TASK = 4096
_ALONE = Run(1)


class Spelling:
    """How a cell is written; see cpp/io/text.hpp. No enum, which NumPy is slow to compare with."""

    EMPTY = 0
    INTEGER = 1
    REAL = 2
    LONG = 3
    PADDED = 4
    OTHER = 5


class Texts:
    """Cell i is the UTF-8 text from ``begins[i]`` up to ``ends[i]`` in `data`."""

    _numbers: tuple[Floats, Array, int] | None = None

    def __init__(
        self, data: Array, begins: Ints, ends: Ints, decode: Decoder | None = None
    ) -> None:
        self.data, self.begins, self.ends, self.decode = data, begins, ends, decode

    @classmethod
    def of(cls, items: Sequence[str], decode: Decoder | None = None) -> "Texts":
        """Return Python strings as a column."""
        joined = "".join(items)
        sizes = map(len, items if joined.isascii() else map(str.encode, items))
        offsets = np.zeros(len(items) + 1, dtype=np.int64)
        np.add.accumulate(np.fromiter(sizes, np.int64, len(items)), out=offsets[1:])
        return cls(as_array(joined.encode()), offsets[:-1], offsets[1:], decode)

    @classmethod
    def of_arrow(cls, column: Any, decode: Decoder | None = None) -> "Texts":
        """Return a chunked Arrow column of large strings with no nulls."""
        if not len(column):
            return cls.of([], decode)
        array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
        _, offset_bytes, data = array.buffers()
        offsets = np.frombuffer(offset_bytes, np.int64, len(array) + 1, 8 * array.offset)
        return cls(as_array(data or b""), offsets[:-1], offsets[1:], decode)

    @classmethod
    def joined(cls, parts: Sequence["Texts"]) -> "Texts":
        """Return columns end to end. Cells of one text stay where they are."""
        parts = [part for part in parts if len(part)] or parts[:1]
        if len({part.decode for part in parts}) > 1:
            parts = [cls.of(part.tolist()) if part.decode else part for part in parts]
        data, begins, ends = parts[0].data, [p.begins for p in parts], [p.ends for p in parts]
        if any(part.data is not data for part in parts):
            data = np.concatenate([part.data for part in parts])
            shifts = np.cumsum([0, *(len(part.data) for part in parts[:-1])])
            begins, ends = (list(map(np.add, marks, shifts)) for marks in (begins, ends))
        return cls(data, np.concatenate(begins), np.concatenate(ends), parts[0].decode)

    def __len__(self) -> int:
        return len(self.begins)

    def cells(self) -> _Cells:
        """Return the column as kernels take it."""
        return self.data, self.begins, self.ends

    #: The same for ``join_cells``, which takes codes too.
    coded_cells = cells

    def take(self, chosen: Any) -> "Texts":
        """Return the cells that a slice, a mask or positions choose."""
        return Texts(self.data, self.begins[chosen], self.ends[chosen], self.decode)

    def item(self, i: Any) -> str:
        """Return one cell."""
        return self.take([i]).tolist()[0]

    def tolist(self) -> list[str]:
        """Return the cells as Python strings."""
        items = kernels.strings(self.data, self.begins, self.ends)
        return self.decode(items) if self.decode else items

    def array(self) -> Array:
        """Return the cells as an array of strings."""
        if self.decode:
            return object_array(self.tolist())
        return kernels.string_array(self.data, self.begins, self.ends)

    def objects(self) -> Array:
        """Return the cells as an array of strings, which a column with many repeats shares."""
        if len(self) <= _SAMPLE or len(set(self.take(slice(_SAMPLE)).tolist())) == _SAMPLE:
            return self.array()
        distinct, codes = self.distinct()
        return distinct.array()[codes]

    def _parse(self) -> tuple[Floats, Array, int]:
        self._numbers = kernels.parse_numbers(
            self.data, self.begins, self.ends, run_for(len(self.begins))
        )
        return self._numbers

    @property
    def parsed(self) -> tuple[Floats, Array]:
        """Each cell's number, or NaN, and its `Spelling`."""
        return (self._numbers or self._parse())[:2]

    def are_all(self, *spellings: int) -> bool:
        """Return whether every cell has one of these spellings."""
        found = (self._numbers or self._parse())[2]
        for spelling in spellings:
            found &= ~(1 << spelling)
        return not found

    def distinct(self, second: "Texts | None" = None) -> tuple["Texts", Nodes]:
        """Return the distinct texts in order of first appearance, and each cell's position.

        With a `second` column, the cells are read row by row.
        """
        if second is None:
            return self._distinct(self.cells(), (), ())
        return self._distinct((), self.cells(), second.cells())

    def distinct_with(self, left: "Texts", right: "Texts") -> tuple["Texts", Nodes]:
        """Return `distinct` of these cells followed by those of two columns, row by row."""
        return self._distinct(self.cells(), left.cells(), right.cells())

    def _distinct(self, single: _Cells, left: _Cells, right: _Cells) -> tuple["Texts", Nodes]:
        data, offsets, codes = kernels.number_text(single, left, right, Run())
        return self._decoded(Texts(data, offsets[:-1], offsets[1:]), codes)

    def _decoded(self, found: "Texts", codes: Nodes) -> tuple["Texts", Nodes]:
        """Return distinct texts without their escapes, which may make some of them one."""
        if self.decode is None or not _may_be_escaped(found.data.tobytes()):
            return found, codes
        raw = found.tolist()
        decoded = self.decode(raw)
        if decoded is raw or decoded == raw:
            return found, codes
        merged = dict(zip(dict.fromkeys(decoded), itertools.count()))
        renumbered = np.fromiter(map(merged.__getitem__, decoded), np.int32, len(decoded))
        return Texts.of(list(merged)), renumbered[codes]


class Numbered(Texts):
    """Cell i is ``words[codes[i]]``. With `in_order`, the words are as `distinct` finds them."""

    def __init__(self, words: Texts, codes: Nodes, *, in_order: bool = False) -> None:
        self.data, self.decode = words.data, words.decode
        self._words, self._codes, self._in_order = words, codes, in_order

    @functools.cached_property
    def begins(self) -> Ints:  # type: ignore[override]
        """Where each cell begins."""
        return self._words.begins.take(self._codes)

    @functools.cached_property
    def ends(self) -> Ints:  # type: ignore[override]
        """Where each cell ends."""
        return self._words.ends.take(self._codes)

    def __len__(self) -> int:
        return len(self._codes)

    def coded_cells(self) -> _Cells:
        """Return the words and the codes."""
        return self.data, self._words.begins, self._words.ends, self._codes

    def take(self, chosen: Any) -> Texts:
        """Return the cells that a slice, a mask or positions choose."""
        return Numbered(self._words, self._codes[chosen])

    def distinct(self, second: Texts | None = None) -> tuple[Texts, Nodes]:
        """Return the distinct texts in order of first appearance, and each cell's position."""
        if second is not None or not self._in_order:
            return super().distinct(second)
        return self._decoded(Texts(self.data, self._words.begins, self._words.ends), self._codes)


def _may_be_escaped(text: bytes) -> bool:
    return not text.isascii() or b"&" in text or b"'" in text


def run_for(size: int) -> Run:
    """Return the Run for a kernel on so many cells or bytes. Counting cores is dear beside few."""
    return _ALONE if size <= _ONE_TASK else Run()


def as_array(data: Any) -> Array:
    """Return bytes as kernels take them, without a copy."""
    return np.frombuffer(data, dtype=np.uint8)


def line_at(data: Any, offset: Any) -> str:
    """Return "line 12" for a byte of a file."""
    return f"line {kernels.line_at(as_array(data), int(offset))}"


def grouped(keys: Texts) -> Iterator[tuple[str, Ints]]:
    """Return each distinct key with its positions."""
    distinct, codes = keys.distinct()
    if len(distinct) <= 1:
        return zip(distinct.tolist(), [np.arange(len(codes))], strict=False)
    order = np.argsort(codes.astype(np.int16) if len(distinct) < 2**15 else codes, kind="stable")
    return zip(distinct.tolist(), np.split(order, np.cumsum(np.bincount(codes))), strict=False)
