"""The file formats, and how a file's name or first bytes tell which it is."""

import functools
import importlib
import re
from typing import Any, NamedTuple

from tiekit.io.options import Options
from tiekit.io.source import plain_name


class Format(NamedTuple):
    """A module in `formats`, the endings of its files, and a pattern for their first bytes."""

    module: str
    endings: str = ""
    start: bytes | None = None
    #: False where the parser takes bytes as they are, not as UTF-8.
    is_text: bool = True
    writable: bool = False


_XML = rb"(?s:(?=\s*<).*?)<(?:\w+:)?%b[\s>]"
FORMATS = {
    "csv": Format("text_table", "csv", writable=True),
    "tsv": Format("text_table", "tsv tab", writable=True),
    "edgelist": Format("text_table", "txt edges edgelist el ncol", writable=True),
    "matrix": Format("text_table"),
    "incidence": Format("text_table"),
    "konect": Format("text_table", "konect"),
    "tntp": Format("text_table", "tntp"),
    "adjlist": Format("adjacency_list", "adjlist adj"),
    "parquet": Format("parquet", "parquet pq", rb"PAR1\x15", is_text=False, writable=True),
    "npz": Format("snapshot", "npz", rb"PK\x03\x04(?s:.{26})\w+\.npy", False, writable=True),
    "excel": Format("excel", "xlsx xlsm xls", rb"PK\x03\x04|\xd0\xcf\x11\xe0", is_text=False),
    "graphml": Format("graphml", "graphml graphmlz", _XML % b"graphml", False, writable=True),
    "gexf": Format("gexf", "gexf", _XML % b"gexf", is_text=False, writable=True),
    "gml": Format("gml", "gml", rb"(?:\s*(?:#|Creator|Version).*\n)*+\s*graph\s*\[", writable=True),
    "pajek": Format(
        "pajek", "net paj pajek", rb"(?:\s*%.*\n)*+\s*\*(?i:vertices|network)\s", writable=True
    ),
    "dl": Format("dl", "dl", rb"(?i:\s*dl[\s,]+(?:n[rcm]?\s*=|n\s+\d|format\b))"),
    "mtx": Format("matrix_market", "mtx mm", rb"(?i:%%?MatrixMarket)"),
    "metis": Format("metis", "graph metis"),
    "dimacs": Format("dimacs", "gr dimacs col clq", rb"(?:c\b.*\n|\s*\n)*+p (?:sp|edge) +\d+ +\d"),
    "json": Format("node_link", "json", rb'\s*\{\s*"\w+"\s*:', writable=True),
}
#: Files that are not read, and could pass for a wrong list of edges.
_FOREIGN = (".sif", ".tgf", ".lgl", ".dot", ".gv", ".gdf", ".vna", ".xgmml", ".gw")
_BY_ENDING = {ending: name for name, kind in FORMATS.items() for ending in kind.endings.split()}


@functools.cache
def format_module(name: str) -> Any:
    """Return a module of `formats`. Each is loaded on first use, as some need heavy libraries."""
    return importlib.import_module(f"tiekit.io.formats.{name}")


@functools.lru_cache(16)
def named_format(path: str) -> str | None:
    """Return the format that a file's name stands for."""
    stem, _, ending = plain_name(path).rpartition(".")
    return _BY_ENDING.get(ending) if stem else None


@functools.cache
def _starts() -> re.Pattern[bytes]:
    groups = (b"(?P<%b>%b)" % (name.encode(), f.start) for name, f in FORMATS.items() if f.start)
    return re.compile(b"|".join(groups))


def format_to_read(path: str, data: bytes, options: Options) -> Format:
    """Return the format that was asked for, or else the name's, or else that of the first bytes."""
    name = options.format or named_format(path)
    # Files of every format are saved as .txt.
    if options.format is None and name in (None, "edgelist") and not data[:1].isdigit():
        top = data[: 1 << 14].removeprefix(b"\xef\xbb\xbf")
        name = found.lastgroup if (found := _starts().match(top)) else name
    if name is None and options.source is None and plain_name(path).endswith(_FOREIGN):
        raise ValueError(
            "tiekit does not read this format; export it as GraphML or CSV or, if it has one row "
            "an edge, give source= and target="
        )
    kind = FORMATS[name or "edgelist"]
    if kind.module not in ("text_table", "parquet", "excel"):
        for argument in ("source", "target", "header", "footer"):
            if getattr(options, argument) is not None:
                raise ValueError(f"{argument}= is for tables, and this is read as {name}")
    return kind
