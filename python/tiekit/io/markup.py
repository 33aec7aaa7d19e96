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
from tiekit.io.columns import column_of, missing, scatter, typed
from tiekit.io.draft import Draft, declared_draft
from tiekit.io.escapes import encode_entities
from tiekit.io.numerals import MISSING
from tiekit.io.options import Options, Place, shown
from tiekit.io.source import as_utf8
from tiekit.io.texts import Spelling, Texts, line_at

_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_DOCTYPE = re.compile(rb"(?:\s|<\?.*?\?>|<!--.*?-->)*+(<!DOCTYPE[^\[>]*(>)?)", re.DOTALL)
_UNSAFE = re.compile(r'[&<>"\t\n\r\x85\u2028]')
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_INTEGERS = ("int", "integer", "long", "short", "byte", "biginteger")
_REALS = ("float", "double", "long double", "bigdecimal")
_NOT_TEXT = frozenset([*_INTEGERS, *_REALS, "boolean", "bool"])


class Values(NamedTuple):
    """Some elements, in document order, with one text each."""

    elements: Ints
    texts: Texts

    def take(self, chosen: Any) -> "Values":
        """Return those that a mask or positions choose."""
        return Values(self.elements[chosen], self.texts.take(chosen))


_NO_VALUES = Values(np.empty(0, np.int64), Texts.of([]))
#: What `Document.owned` gives for an attribute that nothing has.
UNUSED = _NO_VALUES.elements, _NO_VALUES


class Document:
    """A parsed XML file. Names have no prefix, so every version of a namespace reads alike."""

    def __init__(self, data: bytes, root: str, options: Options) -> None:
        self._data = bytes(_without_doctype(as_utf8(data, _encoding(data, options))))
        self._tree = kernels.parse_xml(self._data, Run())
        #: How many elements each key has; see cpp/io/xml_tree.hpp.
        self.sizes = self._tree.sizes()
        self._value_keys = [key for key in self.sizes if "=" in key]
        self.parents = self._tree.parents()
        if next(iter(self.sizes)) != root:
            raise ValueError(f"{self.place(0)}: the root element is not <{root}>")

    def get(self, key: str) -> Values:
        """Return each "desc" element's text, or an attribute for such a key as "node id"."""
        if key not in self.sizes:
            return _NO_VALUES
        return Values(self._tree.elements(key), self._cells(key))

    def _cells(self, key: str) -> Texts:
        text, offsets = self._tree.cells(key)
        return Texts(text, offsets[:-1], offsets[1:])

    def texts(self, key: str) -> dict[int, str]:
        """Return the same by element."""
        return self._tree.texts(key) if key in self.sizes else {}

    def elements(self, key: str) -> Ints:
        """Return the elements of one name, or those that have an attribute."""
        return self._tree.elements(key) if key in self.sizes else _NO_VALUES.elements

    def under(self, among: Ints, key: str, levels: int = 1) -> Ints:
        """Return a key's elements that are `levels` below some others."""
        found = self.elements(key)
        if not len(found):
            return found
        above = self._ancestors(found, levels)
        if len(among) == 1 and _same(above, among.repeat(len(above))):
            return found
        return found[self.positions(among, above) >= 0]

    def owned(self, among: Ints, found: Values, levels: int) -> tuple[Ints, Values]:
        """Return the values that are `levels` below some elements, after the owner of each."""
        above = self._ancestors(found.elements, levels)
        if _same(above, among):
            return np.arange(len(among)), found
        at = self.positions(among, above)
        inside = at >= 0
        return (at, found) if inside.all() else (at[inside], found.take(inside))

    def values(self, prefix: str, among: Ints, levels: int) -> dict[str, tuple[Ints, Values]]:
        """Return `owned` for each attribute that is used under such a prefix as "node/data="."""
        used = {}
        for key in self._value_keys:
            if key.startswith(prefix) and len((own := self.owned(among, self.get(key), levels))[0]):
                used[key.removeprefix(prefix)] = own
        return used

    def defaults(self) -> dict[int, Values]:
        """Return each <default> by the element that it is in."""
        if "default" not in self.sizes:
            return {}
        found = self.get("default")
        return {e: found.take([i]) for i, e in enumerate(self.parents[found.elements].tolist())}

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
        return self.positions(among, self._ancestors(elements, levels))

    def _ancestors(self, elements: Ints, levels: int) -> Ints:
        if levels == 1:
            return self.parents[elements]
        for _ in range(levels):
            # The root has the parent -1, which clipping takes back to the root.
            elements = self.parents.take(elements, mode="clip")
        return elements

    def required(self, name: str, attribute: str, elements: Ints) -> Texts:
        """Return an attribute that each of the elements must have."""
        key = f"{name} {attribute}"
        if self.sizes.get(key) == self.sizes.get(name, 0) == len(elements):
            return self._cells(key)
        at, found = self.of(key, elements)
        if len(at) < len(elements):
            lacking = np.setdiff1d(elements, found.elements)[0]
            raise ValueError(f"{self.place(lacking)}: the {name} has no {attribute}")
        return found.texts

    def place(self, element: Any) -> str:
        """Return "line 12" for an element."""
        return _line_of(self._data, element)

    def places(self, elements: Ints) -> Place:
        """Return what names the line of each of the elements, and lets the tree be freed."""
        data, own = self._data, elements.copy()
        return lambda i: _line_of(data, own[i])

    def repeats(self, key: str, other: str) -> bool:
        """Return whether two attributes have the same texts."""
        if key not in self.sizes or self.sizes[key] != self.sizes.get(other):
            return False
        (text, offsets), (other_text, other_offsets) = map(self._tree.cells, (key, other))
        return np.array_equal(offsets, other_offsets) and np.array_equal(text, other_text)

    def draft(self, nodes: Ints, edges: Ints) -> Draft:
        """Return the draft of <node id> and <edge source target> elements."""
        ids = self.required("node", "id", nodes)
        sources = self.required("edge", "source", edges)
        targets = self.required("edge", "target", edges)
        return declared_draft(
            ids, sources, targets, lambda i: self.place(nodes[i]), self.places(edges)
        )

    def column(
        self, owners: Ints, found: Values, size: int, kind: str, default: Values | None = None
    ) -> Array:
        """Return a column of a declared type, from each owner's first value or the default."""
        if not np.count_nonzero(owners[1:] <= owners[:-1]):
            if len(owners) == size:
                return self._convert(found, kind)
        else:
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
        if kind not in _NOT_TEXT:
            return texts.objects() if kind else typed(texts)
        if kind in _REALS and texts.are_all(*range(Spelling.OTHER)):
            return texts.parsed[0]
        if kind in _INTEGERS and texts.are_all(Spelling.INTEGER):
            return texts.parsed[0].astype(np.int64)
        distinct, codes = texts.distinct()
        converted = []
        for i, text in enumerate(distinct.tolist()):
            try:
                converted.append(_value(text.strip().lower(), kind))
            except (ValueError, OverflowError):
                place = self.place(found.elements[(codes == i).argmax()])
                raise ValueError(f"{place}: {shown(text)} is not of the type {kind}") from None
        return column_of(converted)[codes]


def _line_of(data: bytes, element: Any) -> str:
    """Parse a file again, to find an element's line."""
    parser, numbers, lines = pyexpat.ParserCreate("UTF-8"), itertools.count(), []

    def note_line(*_: object) -> None:
        if next(numbers) == element:
            lines.append(parser.CurrentLineNumber)
            parser.StartElementHandler = None

    parser.StartElementHandler = note_line
    parser.Parse(data, True)
    return f"line {lines[0]}"


def _same(a: Ints, b: Ints) -> bool:
    return len(a) == len(b) and a.tobytes() == b.tobytes()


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
