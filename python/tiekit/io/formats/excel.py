"""Excel workbooks. A sheet is turned into CSV, so that it is read by the same rules."""

import csv
import dataclasses
import datetime
import functools
import io
import warnings
import zipfile
import zlib
from collections.abc import Container
from typing import Any

from tiekit.base import checks
from tiekit.io import headers
from tiekit.io.draft import Draft
from tiekit.io.matrices import table_draft
from tiekit.io.numeric_headers import refuse_numeric_header
from tiekit.io.options import Options, choose_part
from tiekit.io.table import Table, read_table

_EDGE_SHEETS = ("edges", "links", "ties", "edgelist", "connections")
_NODE_SHEETS = ("nodes", "vertices", "nodelist", "elements")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    KeyError,
    IndexError,
    SyntaxError,
    TypeError,
)


def _cell(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat()
    return value.strip() if isinstance(value, str) else value


def _as_csv(sheet: Any) -> bytes:
    sheet.reset_dimensions()
    rows = []
    for row in sheet.iter_rows(values_only=True):
        cells = list(map(_cell, row))
        while cells and cells[-1] in (None, ""):
            cells.pop()
        rows.append(tuple(cells))  # Unlike lists, these soon cost the collector nothing.
    width = max(map(len, rows), default=0)
    checks.fits_in_memory(
        16 * width * len(rows), f"{len(rows):,} rows of {width:,} cells", "trim the sheet"
    )
    text = io.StringIO()
    csv.writer(text).writerows(row and row + (None,) * (width - len(row)) for row in rows)
    return text.getvalue().encode()


def _sheets(data: bytes) -> dict[str, bytes]:
    """Return the visible sheets that hold anything."""
    if not data.startswith(b"PK"):
        raise ValueError("it is not an .xlsx workbook; save it as one, with no password, or as CSV")
    # openpyxl guards against XML entities only if this is installed.
    checks.require("defusedxml", "excel")
    openpyxl = checks.require("openpyxl", "excel")
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            texts = {s.title: _as_csv(s) for s in book.worksheets if s.sheet_state == "visible"}
    except _DAMAGE as error:
        raise ValueError(f"the workbook is cut off or damaged ({error})") from None
    return {title: text for title, text in texts.items() if text.strip()}


def _choose(sheets: dict[str, bytes], usual: tuple[str, ...], options: Options) -> str:
    named = [title for title in sheets if headers.key(title) in usual]
    titles = named if len(named) == 1 and options.part is None else list(sheets)
    if len(titles) > 1 and options.part is None and usual is _EDGE_SHEETS:
        first_rows = {t: sheets[t].lstrip().partition(b"\r")[0].decode().split(",") for t in titles}
        titles = [
            t for t in titles if any(e.sure for e in headers.named_ends(first_rows[t]))
        ] or titles
    return titles[choose_part(options, titles, "sheet")]


def _table(text: bytes, options: Options, known: Container[str] | None = None) -> Table:
    return read_table(text, dataclasses.replace(options, separator=","), ",", known)[0]


def node_table(data: bytes, options: Options, known: Container[str]) -> Table:
    """Return the node table in a workbook."""
    sheets = _sheets(data)
    return _table(sheets[_choose(sheets, _NODE_SHEETS, options)], options, known)


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a workbook: its sheet of edges, and its sheet "nodes" if it has one."""
    sheets = _sheets(data)
    title = _choose(sheets, _EDGE_SHEETS, options)
    table = _table(sheets[title], options)
    draft = table_draft(table, options)
    if draft.end_names == ("", "") and options.header is None:
        refuse_numeric_header(table, sheets[title])
    if len(sheets) > 1:
        draft.notes.append(f"read from the sheet {title!r}")
    for other, text in sheets.items():
        if other != title and headers.key(other) in _NODE_SHEETS:
            draft.node_table = (
                f"{name}, sheet {other!r}",
                functools.partial(_table, text, Options()),
            )
    return draft
