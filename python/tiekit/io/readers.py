"""Choosing the reader for a file, and making a graph of what it finds."""

from typing import Any

from tiekit.base import checks
from tiekit.graph.graph import Graph
from tiekit.io.assemble import assemble
from tiekit.io.catalogue import FORMATS, format_module, format_to_read
from tiekit.io.escapes import TEXT_IDS
from tiekit.io.options import Options, naming
from tiekit.io.source import as_utf8, load, name_of

_TEXT_IDS = TEXT_IDS.encode()


def read_graph(path: Any, options: Options) -> Graph:
    """Do the work of :func:`tiekit.read`."""
    if options.format is not None:
        checks.choice("format", options.format, FORMATS)
    with naming(name_of(path)):
        data, name, options = load(path, options)
        kind = format_to_read(name, data, options)
        data = as_utf8(data, options.encoding) if kind.is_text else data
        draft = format_module(kind.module).parse(data, name, options)
        if isinstance(draft, Graph):
            return draft
        draft.text_ids |= data.find(_TEXT_IDS, 0, 200) >= 0
        del data
        return assemble(draft, options)
