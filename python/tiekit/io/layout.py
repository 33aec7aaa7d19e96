"""Where a text table begins, what separates its cells, and whether it has a header."""

import collections
import csv
import dataclasses
import itertools
import re
from collections.abc import Callable, Container
from typing import NamedTuple

from tiekit.io import headers
from tiekit.io.dates import is_date
from tiekit.io.numerals import MISSING, is_number
from tiekit.io.options import Options, listed
from tiekit.io.texts import line_at

#: As a separator, any run of spaces and tabs.
BLANKS = " "
SAMPLE_LINES = 60
#: The comment with which tiekit begins an edge list.
OWN_LIST = re.compile(r"# tiekit edge list: (directed|undirected)")

_LINE = re.compile(rb"[ \t\r\n]*+([^\r\n]*)(?:\r\n?|\n)?")
_COMMENT = re.compile(r"([#%])(\1|\s|$|[-=*!])")
_WORD = re.compile(r'"(.*?)"(?=\s|$)|(\S+)')
_NUMBERS = re.compile(r"[-+.\deE \t]*")
_PLAIN_START = re.compile(
    rb"((?:[#%] [^\r\n]*\r?\n)*)(\d+[ \t]\d+\r?\n\d+[ \t]\d+\r?\n\d+[ \t]\d+\r?\n)"
)
_DICT_ROW = re.compile(r"""(?:(?:"[^"]*"|[^\s"]+) +){2}\{(?:\s*['"\d].*)?\}""")


class Row(NamedTuple):
    """A line near the top of the file."""

    begin: int
    end: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> int:
        """The number of cells that are not empty."""
        return sum(map(bool, self.cells))


@dataclasses.dataclass
class Layout:
    """How to read a text table, whose first row of data is at the byte `start`."""

    separator: str
    start: int
    width: int
    names: list[str] | None
    #: The comments and titles above the table, each with its first byte.
    preamble: list[tuple[int, str]]
    #: The numbers of a first line that gives the size, with its first byte.
    size: tuple[int, list[int]] | None = None
    has_header: bool = False
    notes: list[str] = dataclasses.field(default_factory=list)


def find_layout(
    data: bytes, options: Options, usual: str, known_ids: Container[str] | None = None
) -> Layout:
    """Return the layout of an edge table or matrix; with `known_ids`, of a node table.

    `usual` is the separator that the file's name suggests.
    """
    plain = _PLAIN_START.match(data)
    if plain and not options.header and options.separator is None and options.comments is None:
        above = [(m.start(), m[0].decode()) for m in re.finditer(rb"[^\r\n]+", plain[1])]
        return Layout(BLANKS, plain.start(2), 2, _commented_names(above, 2, BLANKS), above)
    preamble, lines = _top_lines(data, options.comments)
    if (
        lines
        and all(_DICT_ROW.fullmatch(lines[i].text.strip()) for i in (0, -1))
        and not options.separator
    ):
        return Layout(BLANKS, lines[0].begin, 3, None, preamble)
    separator = options.separator or _separator(preamble, lines, usual)
    if (
        known_ids is not None
        and lines
        and not options.separator
        and usual != BLANKS
        and separator == BLANKS
    ):
        # A lone column of names may have spaces.
        separator = usual if len(lines[0].text.split()) == 1 else separator
    rows = [row._replace(cells=_cells(row.text, separator)) for row in lines]
    rows = [row for row in rows if row.filled and not row.text.lower().startswith("sep=")]
    if not rows:
        if not preamble:
            raise ValueError("it is empty")
        names = _commented_names(preamble, None, separator)
        return Layout(separator, len(data), len(names or "uv"), names, preamble)
    return _Finder(data, options, separator, rows, preamble, known_ids).layout()


def _top_lines(data: bytes, comments: str | None) -> tuple[list[tuple[int, str]], list[Row]]:
    """Return the comments at the top, and the first lines that are not comments."""
    preamble: list[tuple[int, str]] = []
    lines: list[Row] = []
    at = 0
    while at < len(data) and len(lines) < SAMPLE_LINES:
        match = _LINE.match(data, at)
        assert match is not None
        # A tab that opens the line may be a separator.
        begin = max(data.rfind(end, at, match.start(1)) + 1 for end in b"\r\n") or at
        text, at = data[begin : match.end(1)].decode(), match.end()
        bare = text.strip()
        if not bare:
            continue
        if not (_COMMENT.match(bare) if comments is None else bare[0] in comments):
            lines.append(Row(begin, at, text, []))
        elif not lines:
            preamble.append((begin, bare))
    return preamble, lines


def _cells(text: str, separator: str) -> list[str]:
    if separator == BLANKS:
        words = text.split() if '"' not in text else [a or b for a, b in _WORD.findall(text)]
        return words[: words.index("#", 2)] if "#" in words[2:] and '"#"' not in text else words
    if '"' in text:
        try:
            return [
                c.strip()
                for c in next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            ]
        except csv.Error:
            pass
    return [cell.strip() for cell in text.split(separator)]


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """Return the commonest number of cells above one, and how many rows have it."""
    widths = collections.Counter(len(row) for row in reversed(rows) if len(row) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _separator(preamble: list[tuple[int, str]], lines: list[Row], usual: str) -> str:
    texts = [line.text for line in lines]
    if not texts:
        return usual
    if told := re.fullmatch(r'"?sep=([\t,;|])"?[\t,;]*', texts[0], re.IGNORECASE):
        return told[1]
    if preamble and OWN_LIST.match(preamble[0][1]):
        return BLANKS
    if usual == BLANKS and all(map(_NUMBERS.fullmatch, texts)):
        return BLANKS
    scores: dict[str, tuple[bool, int]] = {}
    for mark in "\t;,|":
        if any(mark in text for text in texts):
            rows = [_cells(text, mark) for text in texts]
            width, count = _usual_width(rows)
            named = any(len(row) > 1 and headers.named_ends(row) for row in rows[:20])
            if width > 1:
                scores[mark] = named, count
    if sum(",\t" in text for text in texts) * 2 > len(texts) and "," in scores:
        scores.pop("\t", None)
    width, count = _usual_width([_cells(text, BLANKS) for text in texts])
    if not scores:
        return BLANKS if width > 1 or usual == BLANKS else usual
    best = max(scores, key=scores.__getitem__)
    named, rows_with_it = scores[best]
    if best == "\t":
        # Tabs may only line up the columns.
        padded = all(re.search(r"^\t|\t\t", text) for text in texts) and not named
        return (
            BLANKS
            if count > rows_with_it
            or (
                padded and count == len(texts) and usual == BLANKS and not texts[0].startswith("\t")
            )
            else best
        )
    if named or usual != BLANKS:
        return best
    decimal_commas = width > 2 and not any(re.search(r"[;|]|(?<!\d),|,(?!\d)", t) for t in texts)
    decimal_commas = decimal_commas and all(
        is_number(w) for t in texts for w in t.split() if "," in w
    )
    return (
        BLANKS
        if decimal_commas or (2 * rows_with_it < len(texts) and count > rows_with_it)
        else best
    )


def _commented_names(
    preamble: list[tuple[int, str]], width: int | None, separator: str
) -> list[str] | None:
    """Return the header from the last comment, as SNAP writes it."""
    if not preamble:
        return None
    text = preamble[-1][1].lstrip("#% \t")
    for mark in (separator, "\t", BLANKS, ","):
        names = _cells(text, mark)
        if width in (None, len(names)) and any(e.sure for e in headers.named_ends(names)):
            return names
    return None


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def is_matrix_row(cells: list[str]) -> bool:
    """Return whether a row is a label followed by numbers and blanks."""
    return all(is_number(c) or c.lower() in MISSING or c in ("-", "x", "X") for c in cells[1:])


@dataclasses.dataclass
class _Finder:
    data: bytes
    options: Options
    separator: str
    rows: list[Row]
    preamble: list[tuple[int, str]]
    known_ids: Container[str] | None

    def layout(self) -> Layout:
        found = Layout(self.separator, 0, 0, None, self.preamble)
        self._drop_tight_comments()
        found.size = self._take_size_line()
        self._drop_titles(found)
        first, *body = self.rows
        header = self.options.header
        if header is None:
            header = self._is_header(first, body, found)
        if not header:
            found.start, found.width = first.begin, self._width(self.rows)
            found.names = _commented_names(self.preamble, found.width, self.separator)
            return found
        names = first.cells
        if body and all(len(row.cells) == len(names) + 1 and row.cells[-1] for row in body):
            # R leaves the column of row names out of the header.
            labels = [row.cells[0] for row in body]
            counted = labels == [str(i + 1) for i in range(len(body))] and '"' in body[0].text
            if (
                counted
                or set(labels) <= set(names)
                or (not headers.named_ends(names) and len(names) > 2)
            ):
                names = ["", *names]
        named = max(i + 1 for i, name in enumerate(names) if name)
        found.start, found.width = first.end, max(named, min(len(names), self._width(body)))
        found.names, found.has_header = names[: found.width], True
        return found

    def _width(self, rows: list[Row]) -> int:
        """Return the usual number of cells, without columns at the end that are always empty."""
        if not rows:
            return 0
        # The first row decides a tie, so that the odd one is a later row.
        usual = collections.Counter(len(row.cells) for row in rows).most_common(1)[0][0]
        used = max(i + 1 for row in rows for i, cell in enumerate(row.cells) if cell)
        return max(min(usual, used), 1 if self.known_ids is not None else 2)

    def _drop_tight_comments(self) -> None:
        """Drop a top line such as "#source target", unless it may be a row with a hashtag."""
        while self.options.comments is None and len(self.rows) > 1:
            first, *rest = self.rows
            if not first.text.startswith(("#", "%")):
                return
            plain = [row for row in rest if not row.text.startswith(("#", "%"))]
            fits = len(first.cells) == self._width(plain or rest)
            numeric = bool(plain) and all(is_number(row.cells[0]) for row in plain)
            if fits and not numeric and not headers.named_ends(first.cells):
                return
            self.preamble.append((first.begin, first.text))
            self.rows = rest

    def _take_size_line(self) -> tuple[int, list[int]] | None:
        first, *body = self.rows
        if (
            self.separator != BLANKS
            or not body
            or self.known_ids is not None
            or self.options.header
        ):
            return None
        counts = len(first.cells) <= 3 and all(c.isdecimal() and len(c) < 20 for c in first.cells)
        if not counts or len(body) < 2 or any(len(r.cells) == len(first.cells) for r in body):
            return None
        if len({len(row.cells) for row in body}) > 1:
            return None
        self.rows = body
        return first.begin, list(map(int, first.cells))

    def _drop_titles(self, found: Layout) -> None:
        rows = self.rows
        width = _usual_width([row.cells for row in rows])[0]
        top = next((i for i in range(min(len(rows), 20)) if self._heads_the_table(i, width)), None)
        if top is None:
            top = 0
            while top + 1 < len(rows) and width > 1 and self._is_title(top, width):
                top += 1
        if top:
            self.preamble += [(row.begin, row.text) for row in rows[:top]]
            self.rows = rows[top:]
            found.notes.append(f"the table begins on {line_at(self.data, rows[top].begin)}")

    def _heads_the_table(self, i: int, width: int) -> bool:
        """Return whether row i has known names, and what is above it is not the same table."""
        cells = self.rows[i].cells
        if self.options.header is False or len(cells) < width - 1:
            return False
        if self.known_ids is not None:
            return len(cells) >= width and headers.key(cells[0]) in headers.NODE_ID_NAMES[:4]
        if i == 0:
            return self._names_ends(cells) and len(cells) <= width + 1 + cells.count("")
        if not self._names_ends(cells):
            return False
        like_data = [r for r in self.rows[:i] if len(r.cells) == width and all(r.cells[:2])]
        return not any(self._recurs(row, self.rows[i].end) for row in like_data)

    def _names_ends(self, cells: list[str]) -> bool:
        asked = [n for n in (self.options.source, self.options.target) if isinstance(n, str)]
        if asked and {headers.key(n) for n in asked} <= set(map(headers.key, cells)):
            return True
        return any(ends.sure for ends in headers.named_ends(cells))

    def _is_title(self, i: int, width: int) -> bool:
        row, after = self.rows[i], self.rows[i + 1]
        lone = row.filled == 1 and bool(row.cells[0])
        if self.separator == BLANKS:
            if len(row.cells) == width or all(map(is_number, row.cells)):
                return False
            if len(row.cells) == width - 1 and after.cells[0] in row.cells and not lone:
                return False
        elif not lone and not (row.filled == 2 < width and row.cells[0].endswith(":")):
            return False
        if self._recurs(
            row._replace(cells=[c for c in row.cells[:2] if not _is_value(c)]), row.end
        ):
            return False
        if lone and is_number(row.cells[0]):
            return False
        if (
            after.begin > row.end
            or after.filled == 1
            or (len(row.cells) != width and " " in row.text.strip())
        ):
            return True
        # One word above rows of data is a row with a missing end.
        rest = self.rows[i + 2 :]
        return (
            bool(self.options.header)
            or self._above_numbers(after, rest)
            or self._is_matrix(after, rest)
        )

    def _recurs(self, row: Row, start: int) -> bool:
        """Return whether one of the row's first two cells is also a cell from `start` on."""
        edge = (
            rb'[\s"]'
            if self.separator == BLANKS
            else rb'[\r\n"%b]' % re.escape(self.separator.encode())
        )
        after = re.compile(rb"[ \t]*(?:%b|\Z)" % edge)
        before = re.compile(rb"%b[ \t]*\Z" % edge)
        for cell in filter(None, map(str.encode, row.cells[:2])):
            at = start - 1
            while (at := self.data.find(cell, at + 1)) >= 0:
                if after.match(self.data, at + len(cell)) and before.search(
                    self.data[max(at - 16, 0) : at]
                ):
                    return True
        return False

    def _above_numbers(self, row: Row, body: list[Row]) -> bool:
        """Return whether the row is all text, and some cell of it stands above numbers."""
        if not body or any(map(_is_value, row.cells)):
            return False
        columns = itertools.zip_longest(*(r.cells for r in body[:20]), fillvalue="")
        return any(
            name and name.lower() not in MISSING and _mostly(_is_value, [c for c in below if c])
            for name, below in zip(row.cells, columns, strict=False)
        )

    def _is_matrix(self, row: Row, body: list[Row]) -> bool:
        """Return whether the row holds the column labels of a matrix."""
        if (
            not body
            or self.known_ids is not None
            or not all(is_matrix_row(r.cells) for r in body[:5])
        ):
            return False
        labels, corner = {r.cells[0] for r in body}, row.cells[0]
        if len(labels) < len(body) or len(body[0].cells) < 3:
            return False
        if len(row.cells) == len(body[0].cells) - 1:
            return labels <= set(row.cells) and not is_number(corner)
        if {cell.lower() for r in body for cell in r.cells[1:]} == {"", "x"}:
            return all(row.cells[1:])
        if labels <= set(row.cells[1:]):
            return not is_number(corner)
        return not corner and not all(map(is_number, [*labels, *row.cells[1:]]))

    def _is_header(self, first: Row, body: list[Row], found: Layout) -> bool:
        cells, keys = first.cells, set(map(headers.key, first.cells))
        if self.known_ids is not None:
            if keys & set(headers.NODE_ID_NAMES):
                return True
            return not (is_number(cells[0]) or any(cell in self.known_ids for cell in cells))
        if self.preamble and OWN_LIST.match(self.preamble[0][1]):
            return False
        options = self.options
        asked = [options.source, options.target, options.weight, options.time]
        if keys & {headers.key(name) for name in asked if isinstance(name, str)}:
            return True
        if options.format in ("matrix", "incidence"):
            return not is_matrix_row(cells) or self._is_matrix(first, body) or not cells[0]
        if self._is_matrix(first, body):
            return True
        if self._names_ends(cells) and (
            self.separator != BLANKS or not self._recurs(first, first.end)
        ):
            return True
        if any(map(_is_value, cells[:2])):
            return False
        recurs = self._recurs(first, first.end)
        if any(map(_is_value, cells)) and (
            recurs or not self._above_numbers(first._replace(cells=cells[:2]), body)
        ):
            return False
        above_numbers = self._above_numbers(
            first._replace(cells=cells[: 2 if any(map(_is_value, cells)) else None]), body
        )
        names_a_value = bool(set(map(headers.key, cells[2:])) & headers.VALUE_NAMES)
        if above_numbers and (not recurs or names_a_value):
            return True
        if recurs and not above_numbers:
            return False
        if (
            not recurs
            and (names_a_value or headers.named_ends(cells))
            and not self._counts_on(first, body)
        ):
            return True
        stands_apart = len(body) > 1 and body[0].begin > first.end and body[1].begin == body[0].end
        if (
            not above_numbers
            and not stands_apart
            and (
                not body
                or self.separator == BLANKS
                or not all(cells[:2])
                or self._counts_on(first, body)
            )
        ):
            found.notes.append("the first row is read as data")
            return False
        raise ValueError(
            f"{line_at(self.data, first.begin)}: the row {listed(cells)} may be a header or an "
            "edge; give header=True or header=False"
        )

    def _counts_on(self, first: Row, body: list[Row]) -> bool:
        """Return whether the first two rows hold such ids as n1, n2 and n3, n4."""
        stems = {cell.rstrip("0123456789") for row in (first, *body[:1]) for cell in row.cells[:2]}
        return bool(body) and len(stems) == 1


def _mostly(test: Callable[[str], bool], cells: list[str]) -> bool:
    return 2 * sum(map(test, cells)) > len(cells)
