"""Telling a footer, such as "Total,123", from the last row of a table."""

import re
from collections.abc import Container

from tiekit.io import headers
from tiekit.io.layout import Layout
from tiekit.io.numerals import is_number
from tiekit.io.options import Options, listed
from tiekit.io.separators import split_cells
from tiekit.io.texts import line_at

_TOTAL = re.compile(
    r"(?:(?:grand|sub)?totals?|count|sum|summe|gesamt|totale|totaal)"
    r"(?:of)?(?:rows|edges|ties|links|records|weights?)?\d*"
)
_COUNTED = re.compile(r"\(?\d[\d,.]* (?:rows?|edges|ties|links|records|lines)\b.*", re.IGNORECASE)
_NO_CONTENT = b" \t\r\n,;|"
# Only so much of each end of the table is looked at.
_NEAR = 2000


def without_footer(
    data: bytes, layout: Layout, options: Options, known_ids: Container[str] | None
) -> bytes:
    """Return a table's text up to its footer, or refuse if nothing tells whether it has one."""
    if options.footer is False or (layout.own_direction and not options.footer):
        return data
    tail_begin = max(layout.start, len(data) - (_NEAR if options.footer is None else len(data)))
    tail = data[tail_begin:].rstrip(_NO_CONTENT)
    last = tail[max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1 :]
    begin = tail_begin + len(tail) - len(last)
    if options.footer:
        return data[:begin]
    if begin == tail_begin or (last[:1].isdigit() and last[-1:].isdigit()):
        return data
    row = split_cells(last.decode(), layout.separator)
    verdict = _weigh(row, data, begin, layout, known_ids)
    if verdict is None:
        remedy = "give footer=True to pass over it" if known_ids is None else "remove it"
        raise ValueError(
            f"{line_at(data, begin)}: the row {listed(row)} may be a footer; {remedy}, or "
            "give footer=False if it is data"
        )
    if verdict:
        layout.notes.append(f"the footer on {line_at(data, begin)} is left out")
    return data[:begin] if verdict else data


def _weigh(
    row: list[str], data: bytes, begin: int, layout: Layout, known_ids: Container[str] | None
) -> bool | None:
    """Return whether the last row is a footer, if anything tells."""
    filled = list(filter(None, row))
    if not filled or filled[0].startswith(("#", "%")):
        return False
    word, *figures = filled
    is_total = bool(_TOTAL.fullmatch(headers.key(word))) and all(
        is_number(cell) or _COUNTED.fullmatch(cell) for cell in figures
    )
    is_count = bool(_COUNTED.fullmatch(" ".join(filled)))
    among_integers = known_ids is None and data[layout.start : layout.start + 1].isdigit()
    if not (is_total or is_count or among_integers):
        return False
    above = _kinds_above(data, begin, layout)
    if is_total or is_count:
        if word in (known_ids or ()) or (is_total and _is_cell(word, data, layout.start, begin)):
            return False
        return True if above and _kinds(row) not in above else None
    # One row of text would turn every id into text.
    is_odd = len(above) > 2 and set(above) == {("number", "number")} and _kinds(row)[0] == "text"
    return None if is_odd and len(row) == layout.width else False


def _kinds(row: list[str]) -> tuple[str, ...]:
    ends = [*row, ""][:2]
    return tuple("number" if is_number(cell) else "text" if cell else "" for cell in ends)


def _kinds_above(data: bytes, begin: int, layout: Layout) -> list[tuple[str, ...]]:
    """Return what the first two cells hold, in the first rows and in those before the last."""
    if begin - layout.start <= 2 * _NEAR:
        lines = data[layout.start : begin].splitlines()
    else:
        lines = data[layout.start : layout.start + _NEAR].splitlines()[:-1]
        lines += data[begin - _NEAR : begin].splitlines()[1:]
    rows = (split_cells(line.decode(), layout.separator) for line in lines)
    return [_kinds(row) for row in rows if any(row) and not row[0].startswith(("#", "%"))]


def _is_cell(word: str, data: bytes, begin: int, end: int) -> bool:
    found = re.compile(rb'%b(?=[\s,;|"])' % re.escape(word.encode())).finditer(data, begin, end)
    return any(data[match.start() - 1] in b' \t\r\n,;|"' or not match.start() for match in found)
