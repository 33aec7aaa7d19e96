"""Ids in a text file that are no ids, and would give a wrong graph without a word."""

import re
from collections.abc import Iterator

import numpy as np

from tiekit.io.draft import Draft
from tiekit.io.numerals import is_number
from tiekit.io.options import shown

FAILED_FORMULAS = ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NV", "#BEZUG!")
_ROUNDED = re.compile(r"\d[.,]\d{1,5}E\+\d\d")
# With an exponent, or in digits other than ASCII.
_RESPELLED = re.compile(r"\d(\.\d+)?[eE][-+]\d+|[^\D0-9]+")
_WITH_POINT = re.compile(r"-?\d+\.0")
_PUNCTUATION = re.compile(r"[(\[{][^)\]}]*|\{('.*)?\}|:?---+:?")
_ADDRESSES = re.compile(r"@[\w.-]+>? *[;,][^@\n]*@")
_AS_IT_IS = "if it is an id, put it in quotes"


def refuse_damaged_ids(draft: Draft, data: bytes) -> None:
    """Refuse what a spreadsheet, R, pandas or another notation left in place of an id."""
    if draft.ids.dtype != object or not len(draft.ends):
        return
    for label, cause in _suspects(draft, data):
        if not cause.endswith(_AS_IT_IS) or f'"{label}"'.encode() not in data:
            for row in np.flatnonzero(draft.ends == draft.ids.tolist().index(label))[:1] // 2:
                raise ValueError(f"{draft.place(int(row))}: {shown(label)} {cause}")


def _suspects(draft: Draft, data: bytes) -> Iterator[tuple[str, str]]:
    """Return each doubtful id with what it seems to be."""
    labels = draft.ids
    # R quotes all text, its header too, and so a bare NA is none.
    from_r = draft.end_names is not None and f'"{draft.end_names[0] or "?"}"'.encode() in data[:200]
    if stand_ins := FAILED_FORMULAS * (b"#" in data) + ("NA",) * from_r:
        for label in filter(labels.tolist().__contains__, stand_ins):
            yield label, f"stands for a missing end; {_AS_IT_IS}"
    if b"@" in data and (";" in (joined := "".join(labels)) or "," in joined):
        for label in filter(_ADDRESSES.search, labels):
            yield label, "holds several addresses; give each a row of its own"
    first = draft.ids[draft.ends[:20]]
    for label in filter(_PUNCTUATION.fullmatch, first[:2].ravel()):
        yield label, f"is part of a notation that is not read, such as (u, v); {_AS_IT_IS}"
    if all(label.endswith(":") for label in first[:, 0]):
        yield first[0, 0], f"may open a list of neighbours: give format='adjlist' or, {_AS_IT_IS}"
    if all(is_number(label) for label in first.ravel()):
        for label in filter(_ROUNDED.fullmatch, labels):
            yield label, f"is a number whose last digits a spreadsheet dropped; {_AS_IT_IS}"
        # Among integers 1.0 may be a section's number, but not if it fills a column.
        has_floats = any(all(label.endswith(".0") for label in column) for column in first.T)
        known = set(labels)
        for label in labels:
            respelled = _RESPELLED.fullmatch(label) or (has_floats and _WITH_POINT.fullmatch(label))
            if respelled and (plain := f"{float(label):.15g}") in known and plain != label:
                yield label, f"and {plain!r} are one number spelled two ways; {_AS_IT_IS}"
