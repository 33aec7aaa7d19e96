"""XML documents as columns, and the typed attributes that GraphML and GEXF share."""

import itertools
import pyexpat
import re
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import xml as kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Ints
from tiekit.io.cells import Style
from tiekit.io.columns import column_of, id_array, missing, scatter, typed
from tiekit.io.draft import Direction, Draft, link_declared
from tiekit.io.escapes import encode_entities
from tiekit.io.numerals import MISSING
from tiekit.io.options import Options, Place, shown
from tiekit.io.source import as_utf8
from tiekit.io.texts import Spelling, Texts, as_array, line_at

_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_DOCTYPE = re.compile(rb"(?:\s|<\?.*?\?>|<!--.*?-->)*+(<!DOCTYPE[^\[>]*(>)?)", re.DOTALL)
_UNSAFE = re.compile(r'[&<>"\t\n\r\x85\u2028]')
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_INTEGERS = ("int", "integer", "long", "short", "byte", "biginteger")
_REALS = ("float", "double", "long double", "bigdecimal")


class Values(NamedTuple):
    """Some elements, in document order, with one text each."""

    elements: Ints
    texts: Texts

    def take(self, chosen: Any) -> "Values":
        """Return those that a mask or positions choose."""
        if getattr(chosen, "dtype", None) == np.bool_ and chosen.all():
            return self
        return Values(self.elements[chosen], self.texts.take(chosen))

    def as_dict(self) -> dict[int, str]:
        """Return the texts by element."""
        if self is _NO_VALUES:
            return {}
        return dict(zip(self.elements.tolist(), self.texts.tolist(), strict=True))


_NO_VALUES = Values(np.empty(0, np.int64), Texts.of([]))


class Document:
    """A parsed XML file. Names have no prefix, so every version of a namespace reads alike."""

    def __init__(self, data: bytes, root: str, options: Options) -> None:
        self._data = _without_doctype(as_utf8(data, _encoding(data, options)))
        columns, text, self.parents = kernels.parse_xml(as_array(self._data), Run())
        self._values = {
            key: Values(elements, Texts(text, begins, ends))
            for key, elements, begins, ends in columns
        }
        if not (self.elements(root) == 0).any():
            raise ValueError(f"{self.place(0)}: the root element is not <{root}>")

    def get(self, key: str) -> Values:
        """Return each "node" element's text, or its attribute for such a key as "node id"."""
        return self._values.get(key) or _NO_VALUES

    def elements(self, name: str) -> Ints:
        """Return the elements of one name."""
        return self.get(name).elements

    def of(self, key: str, elements: Ints) -> tuple[Ints, Values]:
        """Return where among some elements are those that have a key, and their values."""
        found = self.get(key)
        if not len(found.elements) or _same(found.elements, elements):
            return np.arange(len(found.elements)), found
        at = self.positions(elements, found.elements)
        return at[at >= 0], found.take(at >= 0)

    def positions(self, among: Ints, elements: Ints) -> Ints:
        """Return each element's position among others, or -1."""
        if _same(among, elements):
            return np.arange(len(among))
        if len(among) == 1:
            return np.where(elements == among[0], 0, -1)
        table = np.full(len(self.parents) + 1, -1)
        table[among] = np.arange(len(among))
        return table[elements]

    def owners(self, among: Ints, elements: Ints, levels: int) -> Ints:
        """Return the position of each element's ancestor that is `levels` up, or -1."""
        if not len(elements):
            return elements
        for _ in range(levels):
            # The root has the parent -1, which clipping takes back to the root.
            elements = self.parents.take(elements, mode="clip")
        return self.positions(among, elements)

    def required(self, name: str, attribute: str, elements: Ints) -> Texts:
        """Return an attribute that each of the elements must have."""
        at, found = self.of(f"{name} {attribute}", elements)
        if len(at) < len(elements):
            lacking = np.setdiff1d(elements, found.elements)[0]
            raise ValueError(f"{self.place(lacking)}: the {name} has no {attribute}")
        return found.texts

    def place(self, element: Any) -> str:
        """Return "line 12" for an element. This parses the file again."""
        parser, numbers, lines = pyexpat.ParserCreate("UTF-8"), itertools.count(), []

        def note_line(*_: object) -> None:
            if next(numbers) == element:
                lines.append(parser.CurrentLineNumber)
                parser.StartElementHandler = None

        parser.StartElementHandler = note_line
        parser.Parse(self._data, True)
        return f"line {lines[0]}"

    def places(self, elements: Ints) -> Place:
        """Return what names the line of each of the elements."""
        return lambda i: self.place(elements[i])

    def draft(self, nodes: Ints, edges: Ints) -> Draft:
        """Return the draft of <node id> and <edge source target> elements."""
        ids = self.required("node", "id", nodes)
        sources, targets = (self.required("edge", end, edges) for end in ("source", "target"))
        ends = link_declared(ids, sources, targets, self.places(nodes), self.places(edges))
        return Draft(id_array(ids), ends, Direction.UNKNOWN, place=self.places(edges))

    def column(
        self, owners: Ints, found: Values, size: int, kind: str, default: Values | None = None
    ) -> Array:
        """Return a column of a declared type, from each owner's first value or the default."""
        if (owners[1:] <= owners[:-1]).any():
            owners, first = np.unique(owners, return_index=True)
            found = found.take(first)
        column = scatter(self._convert(found, kind), owners, size)
        if default is None or len(owners) == size:
            return column
        filled = np.full(size, self._convert(default, kind).tolist()[0], dtype=object)
        filled[owners] = self._convert(found, kind)
        return filled if kind == "string" else column_of(filled.tolist())

    def _convert(self, found: Values, kind: str) -> Array:
        texts, kind = found.texts, kind.lower()
        if kind not in (*_INTEGERS, *_REALS, "boolean", "bool"):
            return texts.objects() if kind else typed(texts)
        values, spellings = texts.parsed
        if kind in _REALS and (spellings != Spelling.OTHER).all():
            return values
        if kind in _INTEGERS and (spellings == Spelling.INTEGER).all():
            return values.astype(np.int64)
        distinct, codes = texts.distinct()
        converted = []
        for i, text in enumerate(distinct.tolist()):
            try:
                converted.append(_value(text.strip().lower(), kind))
            except (ValueError, OverflowError):
                place = self.place(found.elements[(codes == i).argmax()])
                raise ValueError(f"{place}: {shown(text)} is not of the type {kind}") from None
        return column_of(converted)[codes]


def _same(a: Ints, b: Ints) -> bool:
    return len(a) == len(b) and not np.count_nonzero(a != b)


def _value(text: str, kind: str) -> Any:
    if text in MISSING:
        return None
    if kind.startswith("bool"):
        return bool(["false", "true", "0", "1"].index(text) % 2)
    if kind in _INTEGERS and text.lstrip("+-").isdecimal():
        return int(text)
    # graph-tool writes floats in hexadecimal.
    return float.fromhex(text) if "0x" in text else float(text.replace("_", "?"))


def _encoding(data: bytes, options: Options) -> str:
    """Return the encoding that the user gave, or else the one that XML's own rules give."""
    if options.encoding != Options.encoding:
        return options.encoding
    declared = _ENCODING.match(data)
    if declared and not declared[1].lower().startswith(b"utf"):
        return declared[1].decode()
    return "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else options.encoding


def _without_doctype(data: bytes) -> bytes:
    """Blank a reference to a DTD, and refuse declarations: then no entity can be defined."""
    if found := _DOCTYPE.match(data):
        data = data[: found.start(1)] + re.sub(rb"[^\r\n]", b" ", found[1]) + data[found.end(1) :]
        if not found[2] or _DOCTYPE.match(data):
            raise ValueError(
                f"{line_at(data, found.start(1))}: the DOCTYPE may define entities, which tiekit "
                "does not expand; remove it"
            )
    if data[:1].isspace() and data.lstrip().startswith(b"<?xml "):
        # Blank lines before the declaration are moved behind it.
        declaration, _, rest = data.lstrip().partition(b"?>")
        data = declaration + b"?>" + data[: data.index(b"<")] + rest
    return data


def escaped(text: str) -> str:
    """Return text as it stands in an attribute or an element."""
    if _NOT_XML.search(text):
        raise ValueError(f"XML cannot hold the control character in {shown(text)}; use GML or .npz")
    return encode_entities(text, _UNSAFE)


def type_name(column: Array) -> str:
    """Return the type that GraphML and GEXF declare for a column."""
    kind = column.dtype.kind
    if column.dtype == object:
        kind = column_of(column[~missing(column)].tolist() or [""]).dtype.kind
    if kind == "u" and column[~missing(column)].max(initial=0) >= 2**63:
        return "string"
    return {"b": "boolean", "i": "long", "u": "long", "f": "double"}.get(kind, "string")


XML = Style(escaped, infinities=("INF", "-INF"))
