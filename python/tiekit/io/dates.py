"""Dates and times of day in their usual spellings."""

import contextlib
import datetime
import functools
import re

import numpy as np

from tiekit.base.types import Array
from tiekit.io.numerals import MISSING
from tiekit.io.options import Place, shown
from tiekit.io.texts import Texts

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:?\d\d)?)?")
CLOCK = re.compile(
    r"(?:T|(?<![\d:]))(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)?"
    r"\s?(?:Z|UTC?|GMT)?(?:([-+])(\d\d):?(\d\d)?)?(?: \(\w+\))?",
    re.IGNORECASE,
)
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:size]: number for number, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)
}
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|at|of)\b"
    r"|(?<=\d)(?:st|nd|rd|th)\b"
)
_FIELD_BREAK = re.compile(r"[-/.,\s年月日]+")
_NOT_A_DAY = np.iinfo(np.int64).min
_EPOCH = datetime.date(1970, 1, 1).toordinal()


def _day(year: str, month: str | int, day: str) -> int:
    """Return the days since 1970."""
    with contextlib.suppress(ValueError, OverflowError):
        if len(year) in (2, 4):
            full = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 69 else 1900)
            return datetime.date(full, int(month), int(day)).toordinal() - _EPOCH
    return _NOT_A_DAY


@functools.lru_cache(maxsize=1 << 14)
def _days(text: str) -> tuple[int, int]:
    """Return a date read with its day first, and with its month first."""
    fields = _FIELD_BREAK.sub(" ", _FILLER.sub(" ", text.lower())).split()
    months = [_MONTH_NUMBERS[field] for field in fields if field in _MONTH_NUMBERS]
    parts = [field for field in fields if field not in _MONTH_NUMBERS]
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    if len(parts) + len(months) == 2 and parts and len(parts[0]) == 4 and "." not in text:
        parts.append("1")
    day = _NOT_A_DAY
    if len(months) == 1 and len(parts) == 2:
        year, date = parts if len(parts[0]) == 4 else parts[::-1]
        day = _day(year, months[0], date)
    elif not months and len(parts) == 3:
        a, b, c = parts
        if len(a) != 4:
            return _day(c, b, a), _day(c, a, b)
        day = _day(a, b, c)
    return day, day


def _split(text: str) -> tuple[int, int, int]:
    """Return the two readings of the date, and the microseconds from its start in UTC."""
    clock = CLOCK.search(text) if ":" in text and len(text) < 80 else None
    if not clock:
        return *_days(text[:80]), 0
    hour, minute, second, half, sign, zone_hours, zone_minutes = clock.groups("0")
    hours, seconds = int(hour), float(second.replace(",", "."))
    if hours > (24 if half == "0" else 12) or int(minute) > 59 or seconds >= 61:
        return _NOT_A_DAY, _NOT_A_DAY, 0
    if half != "0":
        hours = hours % 12 + 12 * (half in "pP")
    zone = (int(zone_hours) * 60 + int(zone_minutes)) * (-1 if sign == "-" else 1)
    micros = (hours * 60 + int(minute) - zone) * 60_000_000 + round(seconds * 1e6)
    return *_days(f"{text[: clock.start()]} {text[clock.end() :]}"), micros


def is_date(text: str) -> bool:
    """Return whether text is a date under either order of day and month."""
    return not text.isdecimal() and max(_split(text)[:2]) != _NOT_A_DAY


def _plain_iso(cells: Texts) -> Array | None:
    """Return a column of one ISO 8601 layout with no zone, without making Python strings."""
    first = ISO_DATE.fullmatch(cells.item(0))
    if not first or first[4] or (cells.ends - cells.begins != first.end()).any():
        return None
    letters = np.lib.stride_tricks.sliding_window_view(cells.data, first.end())[cells.begins]
    marks = (letters[0] < ord("0")) | (letters[0] > ord("9"))
    if (
        not ((letters - ord("0") < 10) != marks).all()
        or (letters[:, marks] != letters[0, marks]).any()
    ):
        return None
    try:
        return letters.view(f"S{first.end()}").ravel().astype("datetime64[us]")
    except ValueError:
        return None


class AmbiguousDateError(ValueError):
    """Nothing in a column tells whether the day or the month comes first."""


def read_dates(cells: Texts, name: str, place: Place, dayfirst: bool | None) -> Array:
    """Return a column as datetime64, in UTC where it has zones, with NaT for missing cells."""
    if len(cells) and (quick := _plain_iso(cells)) is not None:
        return quick
    distinct, codes = cells.distinct()
    texts = distinct.tolist()
    given = np.array([text.strip().lower() not in MISSING for text in texts], dtype=bool)

    def about(i: int) -> str:
        return f"{place(int((codes == i).argmax()))}: {name} is {shown(texts[i])}"

    table = np.zeros((len(texts), 3), dtype=np.int64)
    for i in np.flatnonzero(given).tolist():
        table[i] = found = _split(texts[i])
        if max(found[:2]) == _NOT_A_DAY:
            raise ValueError(f"{about(i)}, which is not a date")
    wrong = table[:, :2] == _NOT_A_DAY
    if dayfirst is None:
        differ = table[:, 0] != table[:, 1]
        if differ.any() and not wrong.any():
            raise AmbiguousDateError(
                f"{about(int(differ.argmax()))}, which may have the day or the month first; "
                "give dayfirst=True or dayfirst=False"
            )
        # The first date that can be read in only one way sets the order for the rest.
        dayfirst = not wrong.any() or bool(wrong.argmax() % 2)
    order = 0 if dayfirst else 1
    if wrong[:, order].any():
        first = "day" if dayfirst else "month"
        raise ValueError(f"{about(int(wrong[:, order].argmax()))}, but the {first} should be first")
    micros = np.where(given, table[:, order] * 86_400_000_000 + table[:, 2], _NOT_A_DAY)
    return micros.view("datetime64[us]")[codes]
