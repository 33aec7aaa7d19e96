"""Telling titles and a header from data, in the first rows of a table."""

import dataclasses
import itertools
import re
from collections.abc import Container
from typing import NamedTuple

from tiekit.io import headers
from tiekit.io.dates import is_date
from tiekit.io.numerals import MISSING, is_number
from tiekit.io.options import Options, listed
from tiekit.io.separators import BLANKS, usual_width
from tiekit.io.texts import line_at

MAX_TITLE_ROWS = 20


class Row(NamedTuple):
    """A line near the top of the file, with its first byte and that of the next line."""

    begin: int
    end: int
    text: str
    cells: list[str]

    @property
    def filled(self) -> int:
        """The number of cells that are not empty."""
        return sum(map(bool, self.cells))


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _is_matrix_row(row: Row) -> bool:
    return all(is_number(c) or c.lower() in MISSING or c in ("-", "x", "X") for c in row.cells[1:])


def _above_numbers(cells: list[str], body: list[Row]) -> bool:
    """Return whether the cells are all text, and one of them stands above numbers or dates."""
    if any(map(_is_value, cells)):
        return False
    columns = itertools.zip_longest(*(row.cells for row in body[:9]), fillvalue="")
    for name, column in zip(cells, columns, strict=False):
        below = list(filter(None, column))
        if name.lower() not in MISSING and 2 * sum(map(_is_value, below)) > len(below):
            return True
    return False


def _has_numbers_as_ids(rows: list[Row]) -> bool:
    return bool(rows) and all(is_number(cell) for row in rows[:9] for cell in row.cells[:2])


def _heads_a_matrix(row: Row, body: list[Row]) -> bool:
    labels, corner = {below.cells[0] for below in body}, row.cells[0]
    if not body or len(labels) < len(body) or len(body[0].cells) < 3:
        return False
    names_the_rows = set(map(str.casefold, labels)) <= set(map(str.casefold, row.cells[1:]))
    if not corner and names_the_rows:
        return True
    if not all(map(_is_matrix_row, body[:5])):
        return False
    if len(row.cells) == len(body[0].cells) - 1:
        return labels <= set(row.cells) and not is_number(corner)
    if {cell.lower() for below in body for cell in below.cells[1:]} == {"", "x"}:
        return all(row.cells[1:])
    if names_the_rows:
        return not is_number(corner)
    return not corner and not all(map(is_number, [*labels, *row.cells[1:]]))


def _heads_a_frame(cells: list[str], body: list[Row]) -> bool:
    """Return whether a row is a data frame's header, with its index or with numbers for names."""
    if not body or len(cells) < 2:
        return False
    if cells[0]:
        ends = (cell for row in body for cell in row.cells[:2])
        return _count_from(0, cells) and not any(map(is_number, ends))
    names, index = cells[1:], {row.cells[0] for row in body}
    if len(names) < 2 or len(index) < len(body) or not all(map(str.isdecimal, index)):
        return False
    return _count_from(0, names) or all(name and not _is_value(name) for name in names)


def _count_from(first: int, cells: list[str]) -> bool:
    return all(cell == str(i) for i, cell in enumerate(cells, first))


def heads_numbered_rows(header: Row, body: list[Row]) -> bool:
    """Return whether a header has no name for the row numbers below it, as R writes it."""
    if not body or any(len(row.cells) != len(header.cells) + 1 for row in body):
        return False
    labels = [row.cells[0] for row in body]
    if body[0].text.startswith('"'):
        return all(map(str.isdecimal, labels))
    return _count_from(1, labels) and bool(headers.named_ends(header.cells))


def _counts_on(first: Row, body: list[Row]) -> bool:
    """Return whether the first two rows hold such ids as n1, n2 and n3, n4."""
    stems = {cell.rstrip("0123456789") for row in (first, *body[:1]) for cell in row.cells[:2]}
    return bool(body) and len(stems) == 1


@dataclasses.dataclass
class FirstRows:
    """Weighs the evidence in an edge table or matrix; with `known_ids`, in a node table."""

    data: bytes
    options: Options
    separator: str
    known_ids: Container[str] | None
    notes: list[str]

    def count_titles(self, rows: list[Row]) -> int:
        """Return how many rows stand above the table."""
        width = usual_width([row.cells for row in rows])[0]
        for top in range(min(len(rows), MAX_TITLE_ROWS) if self.options.header is not False else 0):
            if self._has_known_names(rows[top], rows[:top], width):
                return top
        top = 0
        while (
            width > 1 and top + 1 < len(rows) and self._is_title(rows[top], rows[top + 1 :], width)
        ):
            top += 1
        return top

    def is_header(self, first: Row, body: list[Row]) -> bool:
        """Return whether the first row names the columns, or refuse if nothing tells."""
        cells, options = first.cells, self.options
        keys = set(map(headers.key, cells))
        if self.known_ids is not None:
            if not keys.isdisjoint(headers.NODE_ID_NAMES):
                return True
            return not (is_number(cells[0]) or any(cell in self.known_ids for cell in cells[:2]))
        asked = [options.source, options.target, options.weight, options.time]
        if keys & {headers.key(name) for name in asked if isinstance(name, str)}:
            return True
        if self._names_ends(cells) and (self.separator != BLANKS or not self._recurs(first)):
            return True
        if _heads_a_matrix(first, body) or _heads_a_frame(cells, body):
            return True
        if options.format in ("matrix", "incidence"):
            return not (cells[0] and _is_matrix_row(first))
        verdict = self._weigh(first, body)
        if verdict is None:
            raise ValueError(
                f"{line_at(self.data, first.begin)}: the row {listed(cells)} may be a header or an "
                "edge; give header=True or header=False"
            )
        return verdict

    def _weigh(self, first: Row, body: list[Row]) -> bool | None:
        """Return whether a row with no known names for the ends is a header, if anything tells."""
        cells = first.cells
        if all(map(_is_value, cells[:2])) or len(cells) < 2 or not all(cells[:2]):
            return not cells[0] and _above_numbers(cells, body)
        recurs, has_value = self._recurs(first), any(map(_is_value, cells))
        names_a_value = not headers.VALUE_NAMES.isdisjoint(map(headers.key, cells[2:]))
        if _above_numbers(cells[:2] if has_value else cells, body) and not (recurs and has_value):
            return True if names_a_value or not recurs else None
        if recurs:
            return False
        if _counts_on(first, body):
            return False
        if not has_value and (
            names_a_value or headers.named_ends(cells) or headers.name_nodes(cells[:2])
        ):
            return True
        stands_apart = len(body) > 1 and body[0].begin > first.end and body[1].begin == body[0].end
        if stands_apart or (len(body) > 2 and _has_numbers_as_ids(body)):
            return None
        if has_value:
            return False
        # Lists with blanks between their fields are published without a header.
        if self.separator == BLANKS or not body:
            self.notes.append("the first row is read as data")
            return False
        return None

    def _names_ends(self, cells: list[str]) -> bool:
        asked = [n for n in (self.options.source, self.options.target) if isinstance(n, str)]
        if asked and set(map(headers.key, asked)) <= set(map(headers.key, cells)):
            return True
        return any(ends.sure for ends in headers.named_ends(cells))

    def _has_known_names(self, row: Row, above: list[Row], width: int) -> bool:
        """Return whether a row is a header for sure, and what is above it is not the same table."""
        cells = row.cells
        if self.known_ids is not None:
            return len(cells) >= width and headers.key(cells[0]) in headers.NODE_ID_NAMES[:4]
        fits = len(cells) >= width - 1 and (self.separator != BLANKS or len(cells) <= width + 1)
        if not fits or cells[0].isdecimal() or not self._names_ends(cells):
            return False
        like_data = (r for r in above if len(r.cells) == width and all(r.cells[:2]))
        return not any(self._recurs(r._replace(end=row.end)) for r in like_data)

    def _is_title(self, row: Row, below: list[Row], width: int) -> bool:
        words = [cell for cell in row.cells if cell and not _is_value(cell)]
        if not row.cells[0] or not words or self._recurs(row._replace(cells=words)):
            return False
        if headers.named_ends(row.cells) and heads_numbered_rows(row, below):
            return False
        after, *rest = below
        apart = after.begin > row.end
        above_header = _above_numbers(after.cells, rest) or _heads_a_matrix(after, rest)
        if apart and above_header:
            return True
        if self.separator == BLANKS:
            odd = len(row.cells) != width
        else:
            odd = row.filled == 1 or (row.filled < width and row.cells[0].endswith(":"))
        # Straight above rows like it, an odd row is one with a cell missing.
        unlike = after.filled == 1 or (not _is_value(row.cells[0]) and _has_numbers_as_ids(below))
        return odd and (apart or above_header or unlike or bool(self.options.header))

    def _recurs(self, row: Row) -> bool:
        """Return whether one of the row's first two cells is a cell further down the file."""
        marks = b" \t" if self.separator == BLANKS else re.escape(self.separator.encode())
        edge = rb'[\r\n"%b]' % marks
        opens = re.compile(rb"%b[ \t]*\Z" % edge)
        for cell in (cell for cell in row.cells[:2] if 0 < len(cell) < 10_000):
            closed = re.compile(
                rb"%b(?=[ \t]*+(?:%b|\Z)|%b)" % (re.escape(cell.encode()), edge, edge)
            )
            found = (match.start() for match in closed.finditer(self.data, row.end))
            if any(opens.search(self.data, max(at - 16, 0), at) for at in found):
                return True
        return False
