"""A table from any source, and reading one from text."""

import ast
import dataclasses
import functools
import re
import unicodedata
from collections.abc import Container
from typing import Any

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.result import counted
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Array
from tiekit.io.columns import Column, record_columns, typed, unused_name
from tiekit.io.escapes import decode_entities, unguard_formula
from tiekit.io.footers import without_footer
from tiekit.io.layout import Layout, find_layout
from tiekit.io.options import Options, Place, row_place, shown
from tiekit.io.separators import BLANKS
from tiekit.io.texts import Decoder, Numbered, Spelling, Texts, as_array, line_at
from tiekit.io.words import Lines, begin_with, row_places

#: A row of a CSV file must fit in one of pyarrow's blocks.
MAX_ROW_BYTES = 1 << 22
MAX_TABLE_WIDTH = 100_000
# A wider table that begins with text is more likely a matrix, whose second column holds no ids.
_MOST_VALUES = 3


@dataclasses.dataclass
class Table:
    """Columns of one length. A column with no name has an empty one."""

    names: list[str]
    columns: list[Column]
    place: Place = row_place
    #: Whether text is known to be text, as in a data frame.
    typed: bool = False
    #: Whether the names were a row of the file, which files joined end to end would repeat.
    has_header: bool = False
    #: The first two columns row by row, where they already lie side by side.
    pairs: Column | None = None
    #: See `read_numbers`.
    decimal: str | None = None
    notes: list[str] = dataclasses.field(default_factory=list)

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0


def column_names(table: Table) -> list[str]:
    """Return a distinct name for each column."""
    names: dict[str, None] = {}
    for i, name in enumerate(table.names):
        own = name or f"column_{i}"
        names[unused_name(f"{own}_{i}", names) if own in names else own] = None
    return list(names)


def kept_column(table: Table, i: int) -> Column | None:
    """Return a column as a draft holds it; None for one with no name and nothing to say."""
    column = table.columns[i]
    if isinstance(column, Texts) and not table.names[i] and (column.begins == column.ends).all():
        return None if len(column) else column
    if table.typed and isinstance(column, Texts):
        values = column.objects()
        values[column.begins == column.ends] = None
        return values
    return column


def is_row_number(table: Table, i: int) -> bool:
    """Return whether a column is the unnamed index that pandas and R write first."""
    name = table.names[i]
    if not (name.startswith("Unnamed: 0") or (i == 0 and not name and all(table.names[1:3]))):
        return False
    values = typed(table.columns[i])
    return values.dtype.kind == "i" and bool((np.diff(values) == 1).all())


def read_table(
    data: bytes, options: Options, usual: str, known_ids: Container[str] | None = None
) -> tuple[Table, Layout]:
    """Return the table in a text, and its layout. See `find_layout`."""
    layout = find_layout(data, options, usual, known_ids)
    if layout.width > MAX_TABLE_WIDTH:
        place = line_at(data, layout.start)
        raise ValueError(f"{place}: a table can have at most {MAX_TABLE_WIDTH:,} columns")
    data = without_footer(data, layout, options, known_ids)
    table = _plain_table(data, layout, options, of_edges=known_ids is None)
    if table is None and (layout.separator == BLANKS or layout.has_dicts):
        table = _word_table(data, layout, options)
    elif table is None:
        table = _delimited_table(data, layout, options)
    table.notes, table.has_header = layout.notes, layout.has_header
    return table, layout


def _decoder(data: bytes, layout: Layout) -> Decoder | None:
    if layout.separator != BLANKS:
        return _cell_decoder(data)
    return decode_entities if layout.own_direction else None


def _names(data: bytes, layout: Layout) -> list[str]:
    if layout.names is None:
        return [""] * layout.width
    decode = _decoder(data, layout)
    return decode(layout.names) if decode else list(map(unguard_formula, layout.names))


def _plain_table(data: bytes, layout: Layout, options: Options, *, of_edges: bool) -> Table | None:
    """Return a table of two ids and then numbers, if it has no quotes and no gaps."""
    extra, separator = layout.width - 2, layout.separator
    if not 0 <= extra < 1000 or options.comments is not None or options.decimal == ",":
        return None
    arguments = as_array(data), layout.start, separator, extra, Run()
    columns: list[Column]
    pairs: Column
    for parse in (kernels.plain_rows_int32, kernels.plain_rows_int64):
        plain, ids, values, is_real = parse(*arguments)
        if plain:
            pairs = ids.reshape(-1, 2)
            columns = [pairs[:, 0], pairs[:, 1]]
            break
    else:
        if layout.has_dicts or extra > _MOST_VALUES:
            return None
        (plain, codes, values, is_real), names, offsets = kernels.plain_text_rows(*arguments)
        words = Texts(names, offsets[:-1], offsets[1:], _decoder(data, layout))
        pairs = Numbered(words, codes, in_order=True)
        columns = [pairs.take(slice(k, None, 2)) for k in (0, 1)]
    # In other tables any column may hold ids, and as floats 1.1 and 1.10 would be one.
    if not plain or ((separator == ";" or not of_edges) and is_real.any()):
        return None
    columns += [values[k::extra].astype(float if is_real[k] else np.int64) for k in range(extra)]
    decimal, place = ";" if separator == ";" else None, row_places(data, layout.start)
    return Table(_names(data, layout), columns, place, pairs=pairs, decimal=decimal)


def content_lines(lines: Lines, comments: str | None, width: int | None = None) -> Lines:
    """Return the lines that hold data, each cut short at a lone "#".

    Unless the user names the `comments`, "#tag" opens a row of data where such ids occur elsewhere.
    """
    words, marks = lines.words, "#%" if comments is None else comments
    marked = lines.starting(marks)
    if comments is None and marked.any() and width is not None:
        marked &= ~_hashtag_rows(lines, marked, width)
    if "#" in marks:
        single = np.flatnonzero(words.ends - words.begins == 1)[::-1]
        lone = single[begin_with(words, single, "#")]
        owners = np.searchsorted(lines.first + lines.counts, lone, side="right")
        lines = dataclasses.replace(lines, counts=lines.counts.copy())
        lines.counts[owners] = lone - lines.first[owners]
    keep = ~marked & (lines.counts > 0)
    return lines if keep.all() else lines.take(keep)


def _hashtag_rows(lines: Lines, marked: Array, width: int) -> Array:
    heads = lines.words.take(np.minimum(lines.first, len(lines.words) - 1))
    second_letter = heads.data.take(heads.begins + 1, mode="clip")
    like_data: Array = marked & (lines.counts == width) & (heads.ends - heads.begins > 1)
    like_data &= ~np.isin(second_letter, list(b"#%-=*!"))
    if not like_data.any():
        return like_data
    plain = lines.take(~marked & (lines.counts > 0))
    if len(plain) and (plain.column(0).parsed[1] != Spelling.OTHER).all():
        return like_data & False
    rows = lines.take((like_data | ~marked) & (lines.counts > 1))
    if len(plain) and not begin_with(rows.words, rows.first + 1, "#%").any():
        i = like_data.argmax()
        raise ValueError(
            f"{lines.place(i)}: {shown(heads.item(i))} may begin a comment or be an id; "
            "give comments='#%' or comments=''"
        )
    return like_data


def _word_table(data: bytes, layout: Layout, options: Options) -> Table:
    decode = None if layout.has_dicts else _decoder(data, layout)
    lines = Lines.split(data, layout.start, decode=decode)
    width, words = layout.width, lines.words
    has_marks = any(
        data.find(mark, layout.start) >= 0 for mark in (options.comments or "#%").encode()
    )
    if has_marks or not lines.counts.all():
        lines = content_lines(lines, options.comments, width)
    if layout.has_dicts:
        return _dict_table(lines, layout.separator)
    wrong = lines.counts != layout.width
    if wrong.any():
        i = wrong.argmax()
        count = int(lines.counts[i])
        advice = "for an adjacency list give format='adjlist', and quote a name that has spaces"
        raise ValueError(
            f"{lines.place(i)}: an edge has a missing end"
            if count == 1
            else f"{lines.place(i)}: the row has {counted(count, 'field')}, but others have "
            f"{layout.width}; {advice}"
        )
    if len(words) != width * len(lines):
        words = lines.flat()[0]
    columns: list[Column] = [words.take(slice(k, None, width)) for k in range(width)]
    return Table(_names(data, layout), columns, lines.place, pairs=words if width == 2 else None)


def _dict_table(lines: Lines, separator: str) -> Table:
    """Return NetworkX's edge list, in which the ends are followed by a Python dict."""
    words = lines.words

    def from_word(k: int) -> Texts:
        last = lines.first + lines.counts - 1
        return Texts(words.data, words.begins[lines.first + k], words.ends[last])

    if separator == BLANKS:
        lines.expect(3, np.inf, "two nodes and a dict")
        sources, targets, dicts = lines.column(0), lines.column(1), from_word(2)
    else:
        rows = [[*text.split(separator, 2), "", ""] for text in from_word(0).tolist()]
        sources, targets, dicts = (Texts.of([row[k].strip() for row in rows]) for k in range(3))
    distinct, codes = dicts.distinct()
    records = []
    for i, text in enumerate(distinct.tolist()):
        try:
            record = ast.literal_eval(re.sub(r"(?<=: )np\.\w+\(([^()]*)\)", r"\1", text))
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            record = None
        if not isinstance(record, dict):
            place = lines.place((codes == i).argmax())
            raise ValueError(f"{place}: {shown(text)} is not a dict of plain values")
        records.append(record)
    found = {name: values[codes] for name, values in record_columns(records).items()}
    if "weight" in found and found["weight"].dtype.kind == "f":
        found["weight"][np.array(["weight" not in record for record in records])[codes]] = 1
    columns: list[Column] = [sources, targets, *found.values()]
    return Table(["", "", *found], columns, lines.place)


def _cell_decoder(data: bytes) -> Decoder:
    """Return what evens out typed text. A cell in quotes is exact."""

    @functools.cache
    def quoted() -> set[str]:
        cells = re.findall(r'"((?:[^"]++|"")*+)"', data.decode())
        return {cell.replace('""', '"') for cell in cells}

    def tidy(text: str) -> str:
        even = unicodedata.normalize("NFC", text).replace("\xa0", " ").strip()
        return unguard_formula(text if even == text or text in quoted() else even)

    def decode(texts: list[str]) -> list[str]:
        return [text if text.isascii() and text[:1] != "'" else tidy(text) for text in texts]

    return decode


def _delimited_table(data: bytes, layout: Layout, options: Options) -> Table:
    import pyarrow

    separator = layout.separator
    if options.comments:
        marks = re.escape(options.comments.encode())
        body = re.sub(rb"(?<![^\r\n])[%b][^\r\n]*" % marks, b"", data[layout.start :])
        data = data[: layout.start] + body

    def tidied() -> tuple[Array, Array]:
        return kernels.tidy_rows(as_array(data), layout.start, separator, layout.width, Run())

    def parse(text: Any, has_quotes: bool) -> list[Texts]:
        return [Texts.of_arrow(c, decode) for c in _parse_csv(text, layout, has_quotes)]

    decode = _cell_decoder(data)
    has_quotes = data.find(b'"', layout.start) >= 0
    padding = (b" ", b"\t") if separator != "\t" else (b" ",)
    columns = None
    if not has_quotes and all(data.find(mark, layout.start) < 0 for mark in padding):
        try:
            columns = parse(memoryview(data)[layout.start :], False)
        except pyarrow.ArrowInvalid:
            columns = None
    if columns is None or (columns[0].begins == columns[0].ends).any():
        columns = parse(tidied()[0], has_quotes)
    return Table(
        _names(data, layout),
        list(columns),
        lambda row: line_at(data, tidied()[1][row]),
        decimal=";" if separator == ";" else None,
    )


def _parse_csv(text: Any, layout: Layout, has_quotes: bool) -> list[Any]:
    import pyarrow
    from pyarrow import csv

    if not len(text):
        return [[]] * layout.width
    names = list(map(str, range(layout.width)))
    threaded = len(text) > MAX_ROW_BYTES and Run().threads > 1
    read = functools.partial(
        csv.read_csv,
        pyarrow.BufferReader(pyarrow.py_buffer(text)),
        csv.ReadOptions(column_names=names, block_size=MAX_ROW_BYTES, use_threads=threaded),
        csv.ParseOptions(delimiter=layout.separator, newlines_in_values=has_quotes),
        csv.ConvertOptions(
            column_types=dict.fromkeys(names, pyarrow.large_string()), check_utf8=False
        ),
    )
    # On one thread, Arrow hears Ctrl-C late.
    columns: list[Any] = (read() if threaded else interruptible(read, len(text) // 32)).columns
    return columns
