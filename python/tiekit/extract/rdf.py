"""RDF files, parsed so that no document can reach the network or another file."""

import array
import collections
import itertools
import json
import re
import xml.parsers.expat
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import printable
from tiekit.base.types import Array

FORMATS = ("xml", "turtle", "n3", "nt", "nquads", "trig", "json-ld")
_BY_SUFFIX = {
    ".n3": "n3",
    ".nq": "nquads",
    ".trig": "trig",
    ".jsonld": "json-ld",
    ".json": "json-ld",
}
_XML_START = re.compile(rb"\W*<(?:[?!]|[\w.:-]+\s)|\xff\xfe|\xfe\xff")
_JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?[\s\[]*\{")
_NESTED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);|#)")
MAX_ENTITY_LENGTH = 1000


def parse_rdf(path: Path, format: str | None) -> tuple[list[str | None], dict[str, Array]]:
    """Return a file's terms, with None for a blank node, and its triples, also of named graphs.

    The triples are by predicate, as rows of the subject's and the value's positions.
    """
    rdflib = checks.require("rdflib", "foaf")
    position: dict[Any, int] = collections.defaultdict(itertools.count().__next__)
    # Arrays, unlike lists, give the collector nothing to visit.
    found: dict[Any, array.array[int]] = collections.defaultdict(lambda: array.array("q"))

    def keep(triple: tuple[Any, ...], context: Any, quoted: bool = False) -> None:
        if not quoted:
            found[triple[1]].extend((position[triple[0]], position[triple[2]]))

    data = path.read_bytes()
    if format is None:
        # FOAF files are saved under any suffix, and N-Triples is a part of Turtle.
        sniffed = (
            "xml" if _XML_START.match(data) else "json-ld" if _JSON_START.match(data) else "turtle"
        )
        format = _BY_SUFFIX.get(path.suffix.lower(), sniffed)
    graph = rdflib.Graph()
    # The store's own indexes would take most of the time and memory.
    graph.store.add = keep
    try:
        if format == "xml":
            _refuse_entities(data)
        else:
            data = data.decode("utf-8-sig").encode()
        if format == "json-ld":
            json.loads(data, object_pairs_hook=_refuse_remote_context)
        graph.parse(data=data, format=format, publicID=path.resolve().as_uri())
    except MemoryError:
        raise
    except Exception as error:  # Each of rdflib's parsers has errors of its own.
        cause = printable(" ".join(str(error).split())[:300])
        raise ValueError(f"{path} cannot be read as {format}: {cause}") from None
    terms = [None if type(node) is rdflib.BNode else str(node).strip() for node in position]
    # The parser's own objects wait for the collector, and would hold these until then.
    position.clear()
    named = [name for name in found if isinstance(name, rdflib.URIRef)]
    return terms, {str(name): _by_value(found.pop(name)) for name in named}


def _by_value(positions: Sequence[int]) -> Array:
    """Return them in pairs, with those of one value together, in order of first mention."""
    rows = np.array(positions).reshape(-1, 2)
    _, first, value = np.unique(rows[:, 1], return_index=True, return_inverse=True)
    return rows.take(first[value].argsort(kind="stable"), axis=0)


def _refuse_entities(data: bytes) -> None:
    """Allow only the short, plain entities with which RDF/XML abbreviates its namespaces."""

    def declared(name: str, is_parameter: bool, value: str | None, *_: Any) -> None:
        if value is None or is_parameter:
            raise ValueError(f"the entity {name!r} can refer to another file, which is never read")
        if len(value) > MAX_ENTITY_LENGTH or _NESTED_ENTITY.search(value):
            raise ValueError(
                f"the entity {name!r} holds other entities or over {MAX_ENTITY_LENGTH:,} characters"
            )

    def doctype(name: str, system: str | None, *_: Any) -> None:
        if system is not None:
            raise ValueError(f"its DOCTYPE refers to {system!r}, which is never read")

    parser = xml.parsers.expat.ParserCreate()
    parser.EntityDeclHandler = declared
    parser.StartDoctypeDeclHandler = doctype
    parser.Parse(data, True)


def _refuse_remote_context(members: list[tuple[str, Any]]) -> dict[str, Any]:
    waiting = [value for key, value in members if key in ("@context", "@import")]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            raise ValueError(f"its context {value!r} is never fetched; paste it into the file")
        if isinstance(value, list):
            waiting.extend(value)
    return dict(members)
