"""Numbers as people write them: with a decimal comma, or with marks between the thousands."""

import math
import re

import numpy as np

from tiekit.base.types import Floats
from tiekit.io.options import Place, shown
from tiekit.io.texts import Spelling, Texts

MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "\\n"])


def _grammar(point: str, thousands: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands} \u00a0\u202f\u2009'’]\d{{3}})+"
    return re.compile(rf"([-+−]?)({whole})?(?:[{point}](\d*))?([eE][-+]?\d+)?")


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


def value_of(text: str, decimal: str) -> float:
    """Return a number written with the given decimal mark, or NaN."""
    match = _GRAMMARS[decimal].fullmatch(text.strip())
    if not match or not (match[2] or match[3]):
        return math.nan
    sign, whole, fraction, exponent = match.groups("")
    whole = "".join(filter(str.isdecimal, whole))
    return float(f"{sign.replace('−', '-')}0{whole}.{fraction}{exponent}")


def is_number(text: str) -> bool:
    """Return whether text is a number under either decimal mark."""
    if text[:1].isalpha():
        return False
    return text.isdecimal() or any(not math.isnan(value_of(text, mark)) for mark in ".,")


def read_numbers(cells: Texts, name: str, place: Place, decimal: str | None) -> Floats:
    """Return a column's numbers, with NaN for cells that are missing.

    `decimal` is the mark; None leaves it to the cells, and ";" adds that a point is in doubt.
    """
    values, spellings = cells.parsed
    doubtful = spellings == Spelling.OTHER
    if decimal in (",", ";"):
        doubtful |= spellings == Spelling.REAL
    if not doubtful.any():
        return values
    rows = np.flatnonzero(doubtful | (spellings == Spelling.REAL))
    distinct, codes = cells.take(rows).distinct()
    texts = distinct.tolist()
    readings = np.empty((len(texts), 2))
    for i, text in enumerate(texts):
        readings[i] = [
            value_of(text, m) if decimal != other else math.nan for m, other in (".,", ",.")
        ]
        if np.isnan(readings[i]).all():
            if np.isinf(distinct.parsed[0][i]):
                readings[i] = distinct.parsed[0][i]
            elif text.strip().lower() not in MISSING:
                row = rows[(codes == i).argmax()]
                raise ValueError(f"{place(row)}: {name} is {shown(text)}, which is not a number")
    by_point, by_comma = readings.T
    point_only, comma_only = (np.isnan(a) & ~np.isnan(b) for a, b in (readings.T[::-1], readings.T))
    either = by_point != by_comma
    either &= ~np.isnan(readings).any(axis=1)
    if either.any() and point_only.any() == comma_only.any():
        i = int(either.argmax())
        if decimal == ";" or any("," in text for text in texts):
            raise ValueError(
                f"{place(rows[(codes == i).argmax()])}: {name} is {shown(texts[i])}, which may be "
                f"{by_point[i]:g} or {by_comma[i]:g}; give decimal='.' or decimal=','"
            )
    values = values.copy()
    values[rows] = np.where(comma_only | (either & comma_only.any()), by_comma, by_point)[codes]
    return values
