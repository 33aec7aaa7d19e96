"""Where a text table begins, what separates its cells, and what its columns are called."""

import collections
import dataclasses
import re
from collections.abc import Container

from tiekit.io import headers
from tiekit.io.first_rows import FirstRows, Row, heads_numbered_rows
from tiekit.io.numerals import is_number
from tiekit.io.options import Options
from tiekit.io.separators import BLANKS, SEP_LINE, find_separator, split_cells
from tiekit.io.texts import line_at

SAMPLE_LINES = 60

_OWN_LIST = re.compile(r"# tiekit edge list: (directed|undirected)")
_LINE = re.compile(rb"([^\r\n]+)(?:\r\n?|\n)?")
_FILLED_LINE = re.compile(rb"[^\r\n]+")
_COMMENT = re.compile(r"([#%])(\1|\s|$|[-=*!])")
_PLAIN_CSV = re.compile(
    rb"(?:\d+,\d+\r?\n){3}"
    rb"|(\w+,\w+(,\w+)?\r?\n)(?:\w[\w .@-]*,\w[\w .@-]*(?(2),[\d.]+)\r?\n){3}"
)
_PLAIN_LIST = re.compile(rb"((?:[#%] [^\r\n]*\r?\n)*+)(?:\d+[ \t]\d+\r?\n){3}")
_PLAIN_NUMBERS = re.compile(rb"(?:\d++(?: \d++(?:\.\d++)?+){2,}+\r?\n){3}")
PLAIN_ROW = re.compile(rb"\w+([ ,\t])\w+(\1[\d.]+)?\r?\n")
_DICT_ROW = re.compile(
    r"""(?:(?:(?:"[^"]*"|[^\s"]+) +){2}|[^\t,;"]+([\t,;])[^\t,;"]+\1)\{(?:\s*['"\d].*)?\}\s*"""
)

#: The comments and titles above a table, each with its first byte.
Preamble = list[tuple[int, str]]


@dataclasses.dataclass
class Layout:
    """How to read a text table, whose first row of data is at the byte `start`."""

    separator: str
    start: int
    width: int
    preamble: Preamble
    names: list[str] | None = None
    has_header: bool = False
    #: Whether each row ends in a Python dict, as NetworkX writes.
    has_dicts: bool = False
    #: The numbers of a first line that gives the size, with its first byte.
    size: tuple[int, list[int]] | None = None
    #: Whether it goes by the first row alone, and holds only if the others prove to be plain.
    is_guess: bool = False
    notes: list[str] = dataclasses.field(default_factory=list)

    @property
    def own_direction(self) -> str | None:
        """What the first comment says, in an edge list that tiekit wrote."""
        found = _OWN_LIST.match(self.preamble[0][1]) if self.preamble else None
        return found[1] if found else None

    @property
    def is_own_csv(self) -> bool:
        """Whether the columns are named as in a table of edges that tiekit wrote."""
        names = self.names or []
        return names[:2] == ["source", "target"] and names[-1] in headers.DIRECTION_NAMES


def find_layout(
    data: bytes, options: Options, usual: str, known_ids: Container[str] | None = None
) -> Layout:
    """Return the layout of an edge table or matrix; with `known_ids`, of a node table.

    `usual` is the separator that the file's name suggests.
    """
    plain = plain_layout(data, options)
    if plain and not plain.is_guess and not (plain.has_header and known_ids is not None):
        return plain
    preamble, lines = _top_lines(data, options.comments)
    layout = Layout(options.separator or BLANKS, len(data), 0, preamble)
    if lines and not options.separator and not layout.own_direction:
        if (found := _DICT_ROW.fullmatch(lines[0].text)) and _DICT_ROW.fullmatch(lines[-1].text):
            return Layout(found[1] or BLANKS, lines[0].begin, 3, preamble, has_dicts=True)
        layout.separator = find_separator([line.text for line in lines], usual)
        # A node table may be one column of names with spaces.
        if known_ids is not None and layout.separator == BLANKS and len(lines[0].text.split()) == 1:
            layout.separator = usual
    for row in lines:
        row.cells.extend(split_cells(row.text, layout.separator))
    rows = [row for row in lines if any(row.cells) and not SEP_LINE.fullmatch(row.text)]
    if not rows and not preamble:
        raise ValueError("it is empty")
    if rows and layout.own_direction:
        layout.start, layout.width = rows[0].begin, len(rows[0].cells)
    elif rows:
        _place_table(
            layout, rows, FirstRows(data, options, layout.separator, known_ids, layout.notes)
        )
    return layout if layout.has_header else _named_by_comment(layout)


def plain_layout(data: bytes, options: Options) -> Layout | None:
    """Return the layout of the commonest files of all, which need no closer look."""
    if options.header or not (options.separator is options.comments is None):
        return None
    if found := _PLAIN_LIST.match(data):
        if not found[1]:
            return Layout(BLANKS, 0, 2, [])
        above = [(m.start(), m[0].decode()) for m in _FILLED_LINE.finditer(found[1])]
        return _named_by_comment(Layout(BLANKS, found.end(1), 2, above))
    if found := _PLAIN_NUMBERS.match(data):
        widths = {row.count(b" ") + 1 for row in found[0].splitlines()}
        return Layout(BLANKS, 0, widths.pop(), []) if len(widths) == 1 else None
    if found := _PLAIN_CSV.match(data):
        if not found[1]:
            return Layout(",", 0, 2, [])
        names = found[1].decode().strip().split(",")
        if options.header is None and (named := headers.named_ends(names)) and named[0].sure:
            return Layout(",", found.end(1), len(names), [], names, has_header=True)
    found = PLAIN_ROW.match(data)
    return found and Layout(found[1].decode(), 0, 2 + bool(found[2]), [], is_guess=True)


def _top_lines(data: bytes, comments: str | None) -> tuple[Preamble, list[Row]]:
    """Return the comments at the top, and the first lines that are not comments."""
    preamble: Preamble = []
    lines: list[Row] = []
    for match in _LINE.finditer(data):
        text = match[1].decode()
        if not (bare := text.strip()):
            continue
        if not (_COMMENT.match(bare) if comments is None else bare[0] in comments):
            lines.append(Row(match.start(), match.end(), text, []))
            if len(lines) == SAMPLE_LINES:
                break
        elif not lines:
            preamble.append((match.start(), bare))
    return preamble, lines


def _place_table(layout: Layout, rows: list[Row], judge: FirstRows) -> None:
    options, of_edges = judge.options, judge.known_ids is None
    while options.comments is None and len(rows) > 1 and _is_tight_comment(rows[0], rows[1:]):
        layout.preamble.append((rows[0].begin, rows[0].text))
        rows = rows[1:]
    if of_edges and layout.separator == BLANKS and not options.header and _is_size_line(*rows):
        layout.size, rows = (rows[0].begin, list(map(int, rows[0].cells))), rows[1:]
    if top := judge.count_titles(rows):
        layout.preamble += [(row.begin, row.text) for row in rows[:top]]
        layout.notes.append(f"the table begins on {line_at(judge.data, rows[top].begin)}")
    first, *body = rows[top:]
    if not (judge.is_header(first, body) if options.header is None else options.header):
        layout.start, layout.width = first.begin, max(_width([first, *body]), 1 + of_edges)
        return
    names = ["", *first.cells] if _lacks_row_names(first, body, options) else first.cells
    named = max(i + 1 for i, name in enumerate(names) if name)
    layout.start, layout.width = first.end, max(named, min(len(names), _width(body)))
    layout.names, layout.has_header = names[: layout.width], True


def _width(rows: list[Row]) -> int:
    """Return the usual number of cells, without columns at the end that are always empty."""
    if not rows:
        return 0
    # The first row decides a tie, so that the odd one is a later row.
    usual = collections.Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    # Rows further down may yet fill the last columns of an edge table.
    if len(rows) > SAMPLE_LINES / 2 > usual:
        return usual
    return min(usual, max(i + 1 for row in rows for i, cell in enumerate(row.cells) if cell))


def _is_tight_comment(first: Row, rest: list[Row]) -> bool:
    """Return whether a row is a comment such as "#source target", and not one with a hashtag."""
    if not first.text.startswith(("#", "%")):
        return False
    plain = [row for row in rest if not row.text.startswith(("#", "%"))]
    numeric = bool(plain) and all(is_number(row.cells[0]) for row in plain)
    return (
        numeric
        or len(first.cells) != _width(plain or rest)
        or bool(headers.named_ends(first.cells))
    )


def _is_size_line(first: Row, *body: Row) -> bool:
    """Return whether a row is up to three counts, above rows that all have another width."""
    widths = {len(row.cells) for row in body}
    counts = len(first.cells) <= 3 and all(c.isdecimal() and len(c) < 20 for c in first.cells)
    return counts and len(body) > 1 and len(widths) == 1 and len(first.cells) not in widths


def _lacks_row_names(header: Row, body: list[Row], options: Options) -> bool:
    """Return whether the header leaves out a first column of row names, as R does."""
    if not body or any(
        len(row.cells) != len(header.cells) + 1 or not row.cells[-1] for row in body
    ):
        return False
    named = {row.cells[0] for row in body} <= set(header.cells)
    return named or heads_numbered_rows(header, body) or options.format == "incidence"


def _named_by_comment(layout: Layout) -> Layout:
    """Take the names from the last comment, where SNAP has them."""
    text = layout.preamble[-1][1].lstrip("#% \t") if layout.preamble else ""
    for mark in dict.fromkeys(["\t", layout.separator, ",", BLANKS] if text else []):
        names = split_cells(text, mark)
        if layout.width in (0, len(names)) and any(e.sure for e in headers.named_ends(names)):
            layout.names, layout.width = names, len(names)
            break
    layout.width = layout.width or 2
    return layout
