from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tiekit._core import Run
from tiekit.base.types import Floats, Ints, Nodes

_Bytes: TypeAlias = NDArray[np.uint8]

def plain_rows_int32(
    text: _Bytes, start: int, separator: str, extra: int, run: Run, /
) -> tuple[bool, Nodes, Floats, _Bytes]: ...
def plain_rows_int64(
    text: _Bytes, start: int, separator: str, extra: int, run: Run, /
) -> tuple[bool, Ints, Floats, _Bytes]: ...
def plain_text_rows(
    text: _Bytes, start: int, separator: str, extra: int, run: Run, /
) -> tuple[tuple[bool, Nodes, Floats, _Bytes], _Bytes, Ints]: ...
def split_words(text: _Bytes, start: int, also: str, run: Run, /) -> tuple[Ints, Ints, Ints]: ...
def parse_numbers(text: _Bytes, begins: Ints, ends: Ints, run: Run, /) -> tuple[Floats, _Bytes]: ...
def number_text(
    text: _Bytes,
    begins: Ints,
    ends: Ints,
    second_text: _Bytes,
    second_begins: Ints,
    second_ends: Ints,
    run: Run,
    /,
) -> tuple[_Bytes, Ints, Nodes]: ...
def tidy_rows(
    text: _Bytes, start: int, separator: str, width: int, run: Run, /
) -> tuple[_Bytes, Ints]: ...
def parse_gml(
    text: _Bytes, wanted: int, run: Run, /
) -> tuple[int, _Bytes, Ints, Ints, Ints, Ints]: ...
def strings(text: _Bytes, begins: Ints, ends: Ints, /) -> list[str]: ...
def line_at(text: _Bytes, offset: int, /) -> int: ...
