"""Lines of words, for the formats that separate their fields with blanks."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.result import counted
from tiekit.base.types import Array, Floats, Ints, Mask, Nodes
from tiekit.graph.arrays import node_count
from tiekit.io.options import Place, shown
from tiekit.io.texts import Decoder, Spelling, Texts, as_array, line_at, run_for


@dataclasses.dataclass(slots=True)
class Lines:
    """Line i holds ``counts[i]`` of the `words`, from ``first[i]`` on, and is ``numbers[i]``."""

    words: Texts
    first: Ints
    counts: Ints
    numbers: Ints

    @classmethod
    def split(
        cls,
        data: bytes,
        start: int = 0,
        also: str = " ",
        decode: Decoder | None = None,
        stop: int | None = None,
    ) -> "Lines":
        """Split text into all its lines, empty ones too, at blanks and at `also`."""
        text = as_array(data)
        begins, ends, first, counts = kernels.split_words(
            text[:stop], start, also, run_for(len(data))
        )
        top = kernels.line_at(text, start)
        return cls(
            Texts(text, begins, ends, decode), first, counts, np.arange(top, top + len(first))
        )

    def __len__(self) -> int:
        return len(self.first)

    def take(self, chosen: Any) -> "Lines":
        """Return the lines that a slice, a mask or positions choose."""
        return Lines(self.words, self.first[chosen], self.counts[chosen], self.numbers[chosen])

    def place(self, i: Any) -> str:
        """Return "line 12" for one of these lines."""
        return f"line {self.numbers[i]}"

    def row(self, i: Any) -> list[str]:
        """Return one line's words."""
        return self.words.take(slice(self.first[i], self.first[i] + self.counts[i])).tolist()

    def starting(self, marks: str) -> Mask:
        """Return which lines begin with one of the marks, outside quotes."""
        if not (marks and len(self.words)):
            return np.zeros(len(self), dtype=bool)
        return (self.counts > 0) & begin_with(self.words, self.first, marks)

    def content(self, comments: str) -> "Lines":
        """Return the lines that are neither empty nor comments."""
        keep = (self.counts > 0) & ~self.starting(comments) if comments else self.counts
        return self if np.count_nonzero(keep) == len(keep) else self.take(keep > 0)

    def without(self, k: Any) -> "Lines":
        """Return the lines without their first k words."""
        return Lines(self.words, self.first + k, np.maximum(self.counts - k, 0), self.numbers)

    def column(self, k: int) -> Texts:
        """Return word k of each line. Every line must have one."""
        return self.words.take(self.first + k)

    def flat(self) -> tuple[Texts, Ints]:
        """Return all the lines' words in order, and the line of each."""
        owners = np.arange(len(self)).repeat(self.counts)
        shifts = self.first - (self.counts.cumsum() - self.counts)
        if len(owners) and (shifts == shifts[0]).all():
            return self.words.take(slice(shifts[0], shifts[0] + len(owners))), owners
        return self.words.take(np.arange(len(owners)) + shifts[owners]), owners

    def expect(self, low: int, high: float, shape: str) -> None:
        """Refuse a line with too few or too many words."""
        wrong = (self.counts < low) | (self.counts > high)
        if np.count_nonzero(wrong):
            i = wrong.argmax()
            found = counted(int(self.counts[i]), "field")
            raise ValueError(f"{self.place(i)}: expected {shape}, but found {found}")


def row_places(data: bytes, start: int) -> Place:
    """Return what names the line of a row that a kernel has read, from the byte `start` on."""
    return lambda row: Lines.split(data, start).content("#%").place(row)


def begin_with(words: Texts, chosen: Any, marks: str) -> Mask:
    """Return which of the chosen words begin with one of the marks, outside quotes."""
    begins = words.begins.take(chosen, mode="clip")
    found: Mask = _is_mark(marks).take(words.data.take(begins, mode="clip"))
    if len(at := begins[found]):
        found[found] = (at == 0) | (words.data[at - 1] != ord('"'))
    return found


@functools.lru_cache(16)
def _is_mark(marks: str) -> Mask:
    return np.isin(np.arange(256), list(marks.encode()))


def refuse_word(words: Texts, wrong: Array, cause: str) -> None:
    """Refuse the first word that is wrong, if there is one."""
    if np.count_nonzero(wrong):
        i = wrong.argmax()
        raise ValueError(f"{line_at(words.data, words.begins[i])}: {shown(words.item(i))} {cause}")


def real_numbers(words: Texts) -> Floats:
    """Return words as finite numbers."""
    values = words.parsed[0]
    refuse_word(words, ~np.isfinite(values), "is not a number")
    return values


def node_positions(words: Texts, n: int) -> Nodes:
    """Return node numbers from 1 to n as positions."""
    values, spellings = words.parsed
    right = (values >= 1) & (values <= n) & (spellings != Spelling.REAL)
    refuse_word(words, ~right, f"is not a node; the file declares 1 to {n:,}")
    return values.astype(np.int32) - 1


def plain_entries(
    data: bytes, start: int, sizes: Sequence[int], *, valued: bool
) -> tuple[Nodes, Floats] | None:
    """Return rows of two node numbers, as positions, and a value; None unless all are plain."""
    ends, values = kernels.plain_entries(
        as_array(data), start, sizes[0], sizes[1], valued, run_for(len(data))
    )
    return (ends.reshape(-1, 2), values) if len(ends) else None


def declared_count(word: str, place: str, what: str = "the number of nodes") -> int:
    """Return a count from a header. A count of nodes must be one that can be held."""
    if not (word.isascii() and word.isdecimal() and len(word) < 100):
        raise ValueError(f"{place}: {what} must be a whole number, not {shown(word)}")
    return node_count(f"{place}: {what}", int(word)) if what.endswith("nodes") else int(word)


def check_count(found: int, declared: int, noun: str, place: str) -> None:
    """Refuse a file that holds more or less than the header at `place` declares."""
    if found != declared:
        doubt = "; it may be cut off" * (found < declared)
        raise ValueError(
            f"{place}: the file declares {counted(declared, noun)}, but holds {found:,}{doubt}"
        )
