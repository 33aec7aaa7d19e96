"""Splitting the first lines of a table into cells, and telling what separates them."""

import collections
import contextlib
import csv
import re

from tiekit.io import headers
from tiekit.io.numerals import is_number

#: As a separator, any run of spaces and tabs.
BLANKS = " "
#: Excel's way to name the separator.
SEP_LINE = re.compile(r'"?sep=([\t,;|])"?[\t,;]*', re.IGNORECASE)

_WORD = re.compile(r'"([^"]*)"(?![^ \t])|(#(?![^ \t]).*)|([^ \t]+)')
_NUMBERS = re.compile(r"[-+.\deE \t]*")


def split_cells(text: str, separator: str) -> list[str]:
    """Return the cells of one line."""
    if separator == BLANKS:
        if '"' not in text and "#" not in text:
            return list(filter(None, text.replace("\t", " ").split(" ")))
        return [quoted or bare for quoted, comment, bare in _WORD.findall(text) if not comment]
    cells = text.split(separator)
    if '"' in text:
        with contextlib.suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    return list(map(str.strip, cells))


def usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """Return the commonest number of cells above one, and how many rows have it."""
    widths = collections.Counter(map(len, reversed(rows)))
    del widths[0], widths[1]
    return widths.most_common(1)[0] if widths else (1, 0)


def _marks(lines: list[str]) -> dict[str, tuple[bool, int]]:
    """Return, for each mark, whether it gives known column names, and how many rows agree."""
    found, text = {}, "".join(lines)
    for mark in "\t;,|":
        if mark in text:
            rows = [split_cells(line, mark) for line in lines]
            if agreeing := usual_width(rows)[1]:
                found[mark] = any(map(headers.named_ends, rows[:20])), agreeing
    if "," in found and 2 * sum(",\t" in line for line in lines) > len(lines):
        found.pop("\t", None)
    return found


def find_separator(lines: list[str], usual: str) -> str:
    """Return the separator of some lines. `usual` is the one that the file's name suggests."""
    if told := SEP_LINE.fullmatch(lines[0]):
        return told[1]
    if usual == BLANKS and all(map(_NUMBERS.fullmatch, lines)):
        return BLANKS
    marks = _marks(lines)
    best = max(marks, key=marks.__getitem__, default=usual)
    named, agreeing = marks.get(best, (False, 0))
    if marks and best != "\t" and (named or usual != BLANKS):
        return best
    words = [split_cells(line, BLANKS) for line in lines]
    width, by_blanks = usual_width(words)
    if not marks:
        return BLANKS if width > 1 else usual
    if best == "\t":
        # Tabs may only line up the columns.
        padded = usual == BLANKS and not named and all("\t\t" in line for line in lines)
        return BLANKS if by_blanks > agreeing or (padded and by_blanks == len(lines)) else best
    in_numbers = all(
        is_number(word) and word[-1] != "," for row in words for word in row if "," in word
    )
    decimal_commas = best == "," and width > 2 and in_numbers
    return (
        BLANKS if decimal_commas or (2 * agreeing < len(lines) and by_blanks > agreeing) else best
    )
